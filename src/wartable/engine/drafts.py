"""A scenario and its ground while they are being edited, in shapes that suit any game."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.board.hexmap import Grid
from wartable.board.plane import Point
from wartable.board.sheet import Hexside, Sheet
from wartable.engine.forms import BlankChoice
from wartable.engine.views import Box, Counter, MapMarker
from wartable.engine.views.tabletop import Tabletop

if TYPE_CHECKING:
    from wartable.engine.rules import Setup

Value = bool | int | str | list[str] | None  # None: not stated
Values = dict[str, Value]  # by the id of a detail
Way = Annotated[list[Point], Meta(max_length=2000)]


# What is edited


class DraftSheet(Struct):
    """One map folder of a pack."""

    folder: str
    grid: Grid
    sheet: Sheet
    hex_details: dict[str, dict[str, str]] = {}  # by hex: the game's own columns of hexes.csv
    place_details: dict[str, dict[str, str]] = {}  # by hex: those of places.csv


class DraftPatch(Struct):
    """A piece of terrain on an open table."""

    kind: str
    at: Point
    width: int
    depth: int
    angle: int = 0
    values: Values = {}


class DraftTable(Struct):
    """An open table. Its size is among the settings."""

    patches: Annotated[list[DraftPatch], Meta(max_length=4000)] = []
    roads: Annotated[list[Way], Meta(max_length=2000)] = []
    river: Way = []


class DraftGroup(Struct):
    id: str
    side: str
    values: Values = {}


class DraftUnit(Struct):
    """A unit that the editor adds has a new id, and a copy of its template's values."""

    id: str
    template: str
    place: str | None = None  # a hex's number or a box's name, where it is or will arrive; None: not yet placed
    turn: int | None = None  # of its arrival; None: it is there from the start
    values: Values = {}
    at: Point | None = None  # on an open table, in place of `place`
    facing: int = 0
    group: str | None = None
    kept: dict[str, Any] = {}  # JSON that only the game reads


class Draft(Struct):
    settings: Values  # every game has "title"
    units: Annotated[list[DraftUnit], Meta(max_length=2000)]
    sheets: Annotated[list[DraftSheet], Meta(max_length=4)] = []
    table: DraftTable | None = None
    groups: Annotated[list[DraftGroup], Meta(max_length=100)] = []
    kept: dict[str, Any] = {}  # JSON that only the game reads: the rest of the position


# What it is edited with


class Detail(Struct, frozen=True):
    """A value to fill in. `many` is a list of choices, and `hexes` a list of hex numbers, picked on the map."""

    id: str
    label: str
    kind: Literal["text", "prose", "number", "flag", "choice", "many", "hexes"]
    choices: list[BlankChoice] = []
    low: int = 0
    high: int = 99
    optional: bool = False  # it may be left empty, which is None
    help: str = ""
    heading: str = ""  # that it is folded under; the main ones have none


class Brush(Struct, frozen=True):
    """Something to put on the ground. A hexside has at most one `river`; a `line` runs along it too."""

    id: str  # as the pack's files have it
    name: str
    layer: Literal["terrain", "feature", "river", "line", "route", "place", "patch"]
    terrain: str | None = None  # that a place gives its hex
    feature: str | None = None  # likewise
    details: list[Detail] = []  # a feature's columns of hexes.csv, a place's of places.csv, or a patch's values
    size: tuple[int, int] = (600, 400)  # of a new patch


class Template(Struct, frozen=True):
    """A kind of unit. The editor names a new one by `prefix` and a number, unless it is `unique`."""

    id: str
    heading: str  # that it is listed under, such as its nation
    counter: Counter  # its face, side and name
    prefix: str = "U"
    unique: bool = False  # a particular counter: its unit takes the template's id, and there is at most one
    values: Values = {}
    details: list[str] = []  # the ids of the palette's unit details that it has; empty for all
    arrives: bool = True  # it can be a reinforcement
    stands: bool = True  # on an open table: it is put there when its group is laid out


class Palette(Struct, frozen=True):
    settings: list[Detail]
    brushes: list[Brush]  # the first terrain fills a blank sheet
    templates: list[Template]
    unit_details: list[Detail]
    group_details: list[Detail] = []
    countries: list[str] = []  # those that the rules know; any other may be typed
    boxes: list[Box] = []  # the places that are not hexes
    unplaced: str = "Not placed"  # what it means for a unit to have no place
    bridge: str | None = None  # the kind of hexside that is added where a route is drawn over a river
    border: str | None = None  # the kind that is added between two countries


class DraftFault(Struct, frozen=True):
    text: str
    hex: str | None = None
    unit: str | None = None
    setting: str | None = None
    warning: bool = False  # the scenario can be played in spite of it


class Appearance(Struct, frozen=True):
    """How a draft is drawn, beside its sheets."""

    counters: list[Counter]  # one for each unit, with its id; the editor puts it in its place
    markers: list[MapMarker] = []
    out_of_play: list[str] = []  # hexes
    tabletop: Tabletop | None = None  # its patches are in the draft's order
    hexsides: list[Hexside] = []  # that the scenario draws on the first sheet


class Drafter(ABC):
    """What a game gives the editor. It is bound to the sound setup that a draft began from.

    A draft comes from a browser and may be half made. Only `files` may refuse one, with a WartableError.
    """

    def __init__(self, setup: "Setup") -> None:
        self.setup = setup

    @abstractmethod
    def draft(self) -> Draft:
        """The setup's scenario. `map_drafts.read_sheet` gives its sheets."""

    @abstractmethod
    def draft_at(self, state: Any) -> Draft:
        """The position of a state that lies between two acts."""

    @abstractmethod
    def starter(self, sheets: list[DraftSheet]) -> Draft:
        """A playable beginning on any ground. It may add to the sheets what the rules need. An open table gets none."""

    @abstractmethod
    def palette(self) -> Palette: ...

    @abstractmethod
    def appearance(self, draft: Draft) -> Appearance: ...

    @abstractmethod
    def files(self, draft: Draft, name: str) -> dict[str, str]:
        """scenarios/NAME.toml, and any table that must change with it, apart from those of the map folders."""

    def faults(self, draft: Draft) -> list[DraftFault]:
        """Those that can be pointed at. The editor also loads the files, and shows what that refuses."""
        return []
