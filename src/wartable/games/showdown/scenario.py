"""The format of a scenario file. One can state any position between acts; docs/showdown.md explains it."""

from typing import Annotated

from msgspec import Meta, Struct, field

from wartable.games.showdown.sides import INDIA
from wartable.packs.scenarios import FORMAT, HexText

Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]


class UnitEntry(Struct, forbid_unknown_fields=True):
    hex: HexText | None = None  # none: still to be set up
    depleted: bool = False
    eliminated: bool = False
    status: list[str] = []
    turn: Positive | None = None  # of its arrival
    like: str | None = None  # the counter of which it is a copy
    ratings: dict[str, Count] = {}


class Holdings(Struct, forbid_unknown_fields=True):
    hand: list[str] | None = None  # none: the turn's allotment
    spent: list[str] = []
    lost: list[str] = []
    stock: Count | None = None  # none: rolled
    strikes: Count = 0


class Bridges(Struct, forbid_unknown_fields=True):
    blown: list[str] = []
    temporary: dict[str, str] = {}  # by engineer
    guarded: list[str] | None = None  # none: those with an Indian unit on a bank now
    demolition_tried: list[str] = []
    repair_tried: list[str] = []
    mended: list[str] = []


class ScenarioFile(Struct, forbid_unknown_fields=True):
    game: str
    format: int = FORMAT
    title: str = ""
    description: str = ""
    map: str = "map"  # the pack's folder
    lines: tuple[int, int] = (1, 99)
    turn: int = 1
    last_turn: Positive | None = None
    india_needs: Positive | None = None  # none: as in numbers.csv
    pakistan_needs: Positive | None = None
    india_edge: str = "east"
    phasing: str = INDIA
    phase: str | None = None  # none: set-up while a unit has no hex, or else the top of the turn
    moves_begun: bool = False
    released: bool = False
    irradiated: list[HexText] = []
    bombarded: list[HexText] = []
    units: dict[str, HexText | UnitEntry] | None = None  # none: the whole counter sheet
    plan: dict[str, HexText] = {}  # the automatic set-up
    bridges: Bridges = field(default_factory=Bridges)
    india: Holdings = field(default_factory=Holdings)
    pakistan: Holdings = field(default_factory=Holdings)
