"""The standing orders of Indo-Pakistani Wars."""

from typing import Any

from wartable.engine.decisions import Decision, Option
from wartable.engine.topics import Preset, Topic, by_kind, either, first, least, named
from wartable.games.ipw.rules import results
from wartable.games.ipw.state import State


def _scramble(state: State, decision: Decision[Any]) -> Option[Any] | None:
    """The best fighter that can still react."""
    units = [each for each in decision.options if isinstance(each.value, int) and state.kit.units[each.value].aircraft]
    fighters = [each for each in units if state.face(each.value).air_superiority]
    return max(fighters, key=lambda each: state.face(each.value).air_superiority, default=None)


def _least_covered(state: State, decision: Decision[Any]) -> Option[Any] | None:
    return least(lambda state, hex: len(state.overhead(hex, decision.side)))(state, decision)


def _way_back(state: State, decision: Decision[Any]) -> Option[Any] | None:
    """Out of enemy zones, and then into the emptiest hex."""
    unit = decision.about.unit
    side = state.kit.units[unit].side
    return least(lambda state, hex: (results.must_roll(state, unit, hex), len(state.stack(hex, side))))(state, decision)


def _stand_if_whole(state: State, decision: Decision[Any]) -> Option[Any] | None:
    return decision.find("retreat" if any(map(state.broken, decision.about)) else "stand")


_WEAKEST = least(lambda state, unit: (state.face(unit).combat, state.face(unit).air_superiority))

TOPICS = (
    Topic(
        "reaction",
        "Reaction and interception",
        "Your land units and aircraft that may answer the enemy's moves (5.6, 13.0).",
        ("react", "destination", "intercept"),
        (
            Preset("none", "Do not react", named("end")),
            Preset(
                "fighters",
                "Intercept with every fighter; land units stay",
                by_kind(react=either(_scramble, named("end")), intercept=_least_covered),
            ),
        ),
    ),
    Topic(
        "air_defence",
        "Air defence",
        "Fire at the aircraft over your units (14.2).",
        ("air_defence",),
        (Preset("fire", "Fire with the best unit at every hex", first), Preset("hold", "Hold fire", named("end"))),
    ),
    Topic(
        "retreat",
        "Stand or retreat",
        "A result that leaves you the choice, and the hex that you retreat to (8.4).",
        ("stand", "retreat"),
        (
            Preset("stand", "Always stand", by_kind(stand=named("stand"), retreat=_way_back)),
            Preset("whole", "Stand, unless a unit is broken", by_kind(stand=_stand_if_whole, retreat=_way_back)),
            Preset("retreat", "Always retreat", by_kind(stand=named("retreat"), retreat=_way_back)),
        ),
    ),
    Topic(
        "landing",
        "Landing",
        "Where your interceptors land after the enemy's impulse (12.0).",
        ("landing", "base"),
        (Preset("home", "Land at home, or at the nearest base with room", first),),
    ),
    Topic(
        "stacking",
        "Overstacked hexes",
        "Which units count for nothing, and which aircraft go home (6.1, 12.3).",
        ("excess",),
        (Preset("weakest", "Leave out the weakest", _WEAKEST),),
    ),
    Topic(
        "superpowers",
        "Support against a superpower",
        "Air support that risks a world war (14.3).",
        ("support",),
        (Preset("withhold", "Hold the aircraft back", named("withhold")), Preset("give", "Give it", named("support"))),
    ),
    Topic(
        "cease_fire",
        "Cease-fire offers",
        "The enemy offers to end the war as it stands (2.0).",
        ("cease_fire",),
        (Preset("refuse", "Fight on", named("refuse")),),
    ),
)
