"""World War 3's standing orders, for the stands that a player has told to ask (house-d)."""

from typing import Any

from wartable.engine.decisions import Decision, Option
from wartable.engine.topics import Preset, Topic, by_kind, first, named
from wartable.games.ww3.state import State


def _they(state: State, decision: Decision[Any]) -> Option[Any]:
    return next(option for option in decision.options if option.id != f"first:{decision.side}")


TOPICS = (
    Topic(
        "reply",
        "Return fire",
        "A stand that you have told to ask is fired on in the enemy's turn, or can fire at a raid.",
        ("reply", "shoot", "defend"),
        (Preset("fire", "Fire with the best weapon", first), Preset("hold", "Hold fire", named("hold"))),
    ),
    Topic(
        "retreat",
        "Falling back",
        "A stand whose way back you pick is repulsed in the enemy's turn.",
        ("retreat",),
        (Preset("furthest", "Into cover if it can, and then as far from the enemy as it can", first),),
    ),
    Topic(
        "roll_offs",
        "Roll-offs",
        "Before the battle, you win the choice of climate, of table edge or of who begins.",
        ("zone", "edge", "first"),
        (
            Preset("first", "My own climate and the south edge; I begin", first),
            Preset(
                "second", "My own climate and the south edge; they begin", by_kind(zone=first, edge=first, first=_they)
            ),
        ),
    ),
)
