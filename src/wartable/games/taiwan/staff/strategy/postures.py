"""How a plan changes the staff's weights."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import ALLIES, PRC, Side
from wartable.games.taiwan.staff.weights import Weights, weights_for

Stance = Literal["steady", "bold", "wary", "massed", "spread", "airborne", "attrition", "quays"]
Factors = dict[str, float]  # each multiplies the weight of that name

STANCES: dict[Stance, Factors] = {
    "steady": {},
    "bold": {"caution": 0.3, "dread": 0.6, "offence": 1.6, "sortie": 0.3, "last_turn": 0.2, "least_odds": 0.7},
    "wary": {"caution": 1.6, "dread": 1.5, "offence": 0.6, "aggression": 0.8, "descent": 1.8, "roots": 2},
    "massed": {"thrift": 0.3, "storming": 1.5, "ambition": 0.3, "foothold": 1.5, "sortie": 0.3},
    "spread": {"thrift": 1.6, "rashness": 1.8, "ambition": 2.2, "effort": 2},
    "airborne": {"readiness": 0.1, "link_up": 3, "rashness": 1.6},
    "attrition": {"aggression": 1.7, "push": 2.5, "foothold": 1.6, "sortie": 0.5},
    "quays": {"level": 3, "beachhead": 1.6, "port": 2, "lodgement": 1.6, "blockade": 2},
}

# What the general always does otherwise than the staff in a short scenario, from benchmarks/taiwan_schooling.py.
SCHOOLING: dict[Side, Factors] = {
    PRC: {
        "objective": 2.2,
        "aggression": 1.25,
        "offence": 1.3,
        "foothold": 1.35,
        "thrift": 0.72,
        "sortie": 2,
        "caution": 0.7,
        "dread": 0.9,
        "roots": 0.6,
        "link_up": 0.8,
    },
    ALLIES: {
        "objective": 1.7,
        "level": 0.4,
        "port": 0.6,
        "aggression": 0.75,
        "foothold": 0.75,
        "sortie": 0.5,
        "caution": 0.6,
        "pace": 1.5,
        "descent": 1.5,
        "foresight": 0.8,
    },
}


class Posture(Struct, frozen=True):
    stance: Stance = "steady"
    focus: Place = NOWHERE
    shore: str = ""
    temper: int = 0  # the staff's seed: a plan is carried out by the same staff that rehearsed it

    def weights(self, side: Side, short: bool) -> Weights:
        return _weights(self, side, short)


def scaled(weights: Weights, factors: Factors) -> Weights:
    moved = replace(weights, **{name: getattr(weights, name) * factor for name, factor in factors.items()})
    return replace(moved, link_up=round(moved.link_up))


@lru_cache(maxsize=256)
def _weights(posture: Posture, side: Side, short: bool) -> Weights:
    schooled = scaled(weights_for(side, posture.temper), SCHOOLING[side] if short else {})
    return replace(scaled(schooled, STANCES[posture.stance]), focus=posture.focus, shore=posture.shore)
