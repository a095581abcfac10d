"""How a plan changes the staff's weights."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import ALLIES, PRC, Side
from wartable.games.taiwan.staff.weights import Weights, weights_for

Stance = Literal["steady", "bold", "wary", "massed", "spread", "airborne", "attrition"]
Factors = dict[str, float]  # each multiplies the weight of that name

STANCES: dict[Stance, Factors] = {
    "steady": {},
    "bold": {"caution": 0.3, "dread": 0.6, "offence": 1.6, "sortie": 0.3, "last_turn": 0.2, "least_odds": 0.7},
    "wary": {"caution": 1.6, "dread": 1.5, "offence": 0.6, "aggression": 0.8, "descent": 1.8, "roots": 2},
    "massed": {"thrift": 0.3, "storming": 1.5, "ambition": 0.3, "foothold": 1.5, "sortie": 0.3},
    "spread": {"thrift": 1.6, "rashness": 1.8, "ambition": 2.2, "effort": 2},
    "airborne": {"readiness": 0.1, "link_up": 4, "rashness": 1.6},
    "attrition": {"aggression": 1.7, "push": 2.5, "foothold": 1.6, "sortie": 0.5},
}

# What the general always does otherwise than the staff in a short scenario.
SCHOOLING: dict[Side, Factors] = {PRC: {}, ALLIES: {}}


class Posture(Struct, frozen=True):
    stance: Stance = "steady"
    focus: Place = NOWHERE
    shore: str = ""
    temper: int = 0  # the staff's seed: a plan is carried out by the same staff that rehearsed it

    def weights(self, side: Side, short: bool) -> Weights:
        return _weights(self, side, short)


def scaled(weights: Weights, factors: Factors) -> Weights:
    return replace(weights, **{name: getattr(weights, name) * factor for name, factor in factors.items()})


@lru_cache(maxsize=256)
def _weights(posture: Posture, side: Side, short: bool) -> Weights:
    schooled = scaled(weights_for(side, posture.temper), SCHOOLING[side] if short else {})
    return replace(scaled(schooled, STANCES[posture.stance]), focus=posture.focus, shore=posture.shore)
