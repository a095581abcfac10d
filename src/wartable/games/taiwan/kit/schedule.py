"""The entries of a schedule of reinforcements."""

from typing import Literal

from msgspec import Struct

from wartable.games.taiwan.kit.counters import Unit, UnitNumber
from wartable.games.taiwan.places import JAPAN, MALAYSIA, PHILIPPINES, PRC_BOX, TAIWAN, US_BOX, VIETNAM, Place
from wartable.games.taiwan.sides import Nation

# The last four are for aircraft: a base ashore, their carrier, and Guam's Ready and Recovery boxes.
Entry = Literal["home", "edge", "reserve", "army", "fleet", "japan", "air", "wing", "guam", "recovery"]
Grant = Literal["replacements", "reserves", "division", "group"]
Stock = Literal["replacements", "supply", "missiles", "airmobile", "sof"]

BEFORE_PLAY = 0  # as a turn
HOMES: dict[Nation, Place] = {
    "PRC": PRC_BOX,
    "ROC": TAIWAN,
    "US": US_BOX,
    "CW": US_BOX,
    "JPN": JAPAN,
    "VN": VIETNAM,
    "PH": PHILIPPINES,
    "MA": MALAYSIA,
}


class Due(Struct, frozen=True, omit_defaults=True):
    """When and how a piece is to arrive."""

    turn: int
    entry: Entry
    step: str = ""  # a movement segment; none: the Reinforcement Phase
    edge: str = ""
    left: int = 0  # sixths of a movement point, on entering at an edge
    group: str = ""
    by_india: bool = False


class Allowance(Struct, frozen=True):
    """What a side is granted in one turn's Reinforcement Phase, other than named pieces."""

    turn: int
    kind: Grant
    nation: Nation
    item: str  # a corps, or a group's letter
    count: int


class Income(Struct, frozen=True):
    """Points or special forces that a nation gains in one turn of the advanced game."""

    turn: int
    kind: Stock
    nation: Nation
    count: int
    needs: tuple[str, ...] = ()


class Group(Struct, frozen=True):
    """8.1.1-a."""

    turn: int
    members: tuple[UnitNumber, ...]
    airmobile: int
    sea_transport: int
    r_number: int
    supply: int
    cruise_missiles: int
    us_sof: int
    korea_number: int


def entry_of(unit: Unit) -> Entry:
    """8.1.3-a, 8.1.4-a, 8.1.4.1-c, 8.1.4.4-b, 17.8-b, 8.2.1.3-a, 18.1.4.3-b."""
    if unit.kind == "air" and unit.nation in ("US", "CW"):
        return "wing" if "naval_air" in unit.traits else "air"
    if unit.kind in ("air", "sof") or unit.nation not in ("ROC", "US", "JPN", "CW"):
        return "home"
    if unit.nation == "ROC":
        return "reserve"
    if unit.nation == "JPN" or "forward_based" in unit.traits:
        return "japan"
    return "army" if "army" in unit.traits else "fleet"
