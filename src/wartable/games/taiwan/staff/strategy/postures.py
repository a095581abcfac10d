"""How a plan changes the staff's weights."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.staff.weights import Weights, for_the_advanced_game, weights_for

Stance = Literal["steady", "bold", "wary", "massed", "spread", "airborne", "attrition", "quays", "rush", "wait"]
War = Literal["short", "standard", "advanced", "air and sea"]  # the last three are campaigns
Factors = dict[str, float]  # each multiplies the weight of that name

STANCES: dict[Stance, Factors] = {
    "steady": {},
    "bold": {"caution": 0.1, "dread": 0.4, "offence": 2.5, "roots": 0.2, "last_turn": 0.2, "least_odds": 0.7},
    "wary": {"caution": 3, "dread": 1.7, "offence": 0.4, "aggression": 0.7, "descent": 1.8, "roots": 3},
    "massed": {"thrift": 0.1, "storming": 2, "ambition": 0.1, "foothold": 2, "sortie": 0.3},
    "spread": {"thrift": 2, "rashness": 1.9, "ambition": 2.5, "effort": 3},
    "airborne": {"readiness": 0.1, "link_up": 4, "rashness": 1.6},
    "attrition": {"aggression": 2.5, "push": 4, "foothold": 1.6, "sortie": 0.5},
    "quays": {"level": 4, "beachhead": 2, "port": 3, "lodgement": 2, "blockade": 3},
}
CROSSINGS: dict[Stance, Factors] = {"rush": {"hazard": 2.5}, "wait": {"hazard": 0.4}}  # where there is no ground war

# What the general always does otherwise than the staff in a short scenario. benchmarks/taiwan_schooling.py writes it.
SCHOOLING_FILE = Path(__file__).with_name("schooling.json")
SCHOOLING = json.decode(SCHOOLING_FILE.read_bytes(), type=dict[Side, Factors])
# The same in a campaign with a ground war. benchmarks/taiwan_campaigns.py writes it.
CAMPAIGNS_FILE = Path(__file__).with_name("campaigns.json")
CAMPAIGNS = json.decode(CAMPAIGNS_FILE.read_bytes(), type=dict[War, dict[Side, Factors]])


def war_of(kit: Kit) -> War:
    if kit.aims:
        return "short"
    return "air and sea" if kit.terms.air_naval_only else "advanced" if kit.advanced else "standard"


class Posture(Struct, frozen=True):
    stance: Stance = "steady"
    focus: Place = NOWHERE
    shore: str = ""
    temper: int = 0  # the staff's seed: a plan is carried out by the same staff that rehearsed it

    def weights(self, side: Side, war: War) -> Weights:
        return _weights(self, side, war)


def scaled(weights: Weights, factors: Factors) -> Weights:
    moved = replace(weights, **{name: getattr(weights, name) * factor for name, factor in factors.items()})
    return replace(moved, link_up=round(moved.link_up), front=round(moved.front))


def schooled(side: Side, seed: int, factors: Factors) -> Weights:
    return replace(scaled(weights_for(side, seed), factors), shrewd=True)


def plain(side: Side, seed: int, war: War) -> Weights:
    return for_the_advanced_game(weights_for(side, seed)) if war == "advanced" else weights_for(side, seed)


def _usual(side: Side, seed: int, war: War) -> Weights:
    if war == "short":
        return schooled(side, seed, SCHOOLING[side])
    if war == "air and sea":
        return weights_for(side, seed)
    return replace(scaled(plain(side, seed, war), CAMPAIGNS[war][side]), farsighted=True)


@lru_cache(maxsize=256)
def _weights(posture: Posture, side: Side, war: War) -> Weights:
    usual = _usual(side, posture.temper, war)
    return replace(scaled(usual, (STANCES | CROSSINGS)[posture.stance]), focus=posture.focus, shore=posture.shore)
