"""What never changes during a game: the sides, the sheets, the boxes and the charts."""

from msgspec import Struct

from wartable.board.sheet import Display, Sheet
from wartable.engine.views.tabletop import Tabletop
from wartable.packs.tables import Provenance


class SideStyle(Struct, frozen=True):
    name: str
    letter: str  # tells the side without colour
    colour: str
    article: bool = False  # a sentence says "the" before its name
    plural: bool = False


class ChartCell(Struct, frozen=True):
    text: str
    provenance: Provenance | None = None


class Chart(Struct, frozen=True):
    title: str
    rule: str
    head: list[list[ChartCell]]
    rows: list[list[ChartCell]]
    notes: list[str]


class TerrainEntry(Struct, frozen=True):
    """One line of the terrain key, for a hex's terrain or feature or a hexside's kind."""

    terrain: str
    name: str
    effect: str


class Box(Struct, frozen=True):
    """A holding box that lies on the table beside the sheets. Counters and choices name it."""

    name: str
    side: str
    rule: str
    note: str


class Branch(Struct, frozen=True):
    """A part of the game that a player can hand to the staff."""

    id: str
    name: str
    help: str  # one line


class Lens(Struct, frozen=True):
    """An overlay that a player can switch on."""

    id: str
    name: str
    help: str
    traces: bool = False  # it shows the counters' supply lines too


class Board(Struct, frozen=True):
    title: str
    scenario: str
    sides: list[SideStyle]
    sheets: list[Sheet]  # from left to right; no two share a hex number
    terrain: list[TerrainEntry]
    charts: list[Chart]
    house: list[str]  # which components hold house values, a sentence each
    boxes: list[Box] = []
    tabletop: Tabletop | None = None  # in place of sheets
    displays: list[Display] = []  # the boxes that these give no berth lie in a column beside the first sheet
    opening: list[str] = []  # the hexes and boxes that the first view shows, if not the whole play area
    lenses: list[Lens] = []
    die: int = 6  # its faces
    provenances: dict[str, Provenance] = {}  # of each rule that is not printed; the server fills it in
    branches: list[Branch] = []  # the server fills it in
    hints: dict[str, str] = {}  # by kind of question, for the first time that it is put; the server fills it in
