"""What a player is shown, in shapes that suit any game. The client draws these and holds no rule."""

from typing import Literal

from msgspec import Struct

from wartable.board.plane import Point
from wartable.board.sheet import Display, Sheet
from wartable.engine.listings import Listing
from wartable.engine.skies import AirDisplay
from wartable.engine.tabletop import Field, Forecast, Handling, Stance, Tabletop, Tracer, Track
from wartable.engine.tracks import Arrival, Gauge, Segment
from wartable.packs.tables import Provenance


class Result(Struct, frozen=True):
    """How a game ended. The difference between the scores is the margin."""

    winner: str | None
    level: str
    scores: dict[str, int]
    reason: str = ""


# What never changes during a game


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


# The position


class Supply(Struct, frozen=True):
    """How a unit would fare if its supply were checked now."""

    supplied: bool
    text: str
    rule: str
    line: list[str]  # from the unit's hex to its source; empty if it needs none or has none


class Imprint(Struct, frozen=True, omit_defaults=True):
    """What a modern counter shows besides its symbol and ratings."""

    nation: str
    formation: str = ""  # a crowded box stacks each formation's counters together
    colour: str = ""  # the formation's, which fills the symbol
    efficiency: int | None = None
    stacking: str = ""
    gait: str = ""  # leg, light, motorized or mechanized: the shape behind the last rating
    captions: list[str] = []  # a word under each rating, where they are not attack, defence and movement
    damage: int = 0
    ship: bool = False
    corners: tuple[str, str] | None = None  # an air unit's figures on either side of its silhouette


class Counter(Struct, frozen=True):
    id: str
    side: str
    name: str
    hex: str | None
    box: str | None  # the name of the off-map box that holds it when `hex` is None; it may not be on the table
    symbol: str  # its type, which web/src/map/symbols.tsx draws
    size: str  # brigade, division, or empty
    ratings: list[int | str]  # as printed
    boxed: bool  # the last rating has a red box: a mobile unit
    reduced: bool
    badge: str | None  # a corner figure, such as a SAM's range
    spent: bool  # has nothing more to do in this phase
    tags: list[str]  # states in the players' words: Moved, Fired
    detail: list[str]  # lines for the inspector
    label: str = ""  # a few letters printed on it to tell it from its like
    colours: tuple[str, str] | None = None  # its ground and its ink, if they are not its side's
    aircraft: Literal["flying", "parked"] | None = None
    supply: Supply | None = None
    source: bool = False  # of supply, or a link in a chain of it
    stance: Stance | None = None  # on an open table
    aboard: str | None = None  # the id of the ship that carries it, whose hex or box it is given
    imprint: Imprint | None = None
    on_air_display: bool = False  # its box is there, and not on the table
    chits: list[str] = []  # the markers that it wears, which web/src/map/war-chits.tsx draws


class MapMarker(Struct, frozen=True):
    """A marker in a hex or, when `across` names the other bank, on a hexside."""

    kind: str  # web/src/map/Markers.tsx draws it
    label: str
    hex: str  # or the name of a box on a display
    across: str | None = None
    side: str | None = None  # whose it is
    value: str | None = None  # the figure on it
    of: str = ""  # the kind of installation that it lies on


class Token(Struct, frozen=True):
    """A marker off the map, such as support fire. A face-down one has no `value`."""

    side: str
    symbol: str  # artillery, aircraft, nuclear, unknown
    value: str | None
    label: str


class Panel(Struct, frozen=True):
    """One side's off-map holdings."""

    side: str
    title: str
    rule: str
    lines: list[str]
    tokens: list[Token]


class Objective(Struct, frozen=True):
    name: str
    hex: str
    held_by: str | None
    points: int | None = None  # in a game that is won on points


class Goal(Struct, frozen=True):
    side: str
    text: str
    have: int
    need: int | None  # None: `have` is a score
    objectives: list[Objective]


class Standing(Struct, frozen=True):
    verdict: str  # how the game would be judged now
    rule: str
    goals: list[Goal]
    notes: list[str]


class Term(Struct, frozen=True):
    """One part of a total. `low` and `high` differ while the value is hidden."""

    label: str
    low: int
    high: int
    rule: str


class Outcome(Struct, frozen=True):
    code: str
    meaning: str
    faces: list[int]  # of the die, before any modifier
    chance: float
    favours: Literal["attacker", "defender", "neither"]


class Column(Struct, frozen=True):
    number: int
    heading: str
    outcomes: list[Outcome]


class Odds(Struct, frozen=True):
    attack: list[Term]
    defence: list[Term]
    differential: tuple[int, int] | None  # lowest and highest that the terms allow; None unless the table uses it
    terrain: str  # the table or its row, and why
    terrain_rule: str
    columns: list[Column]  # every column that the combat can still end on, lowest first
    likely: tuple[int, int]  # the lowest and highest column number if nothing more is committed
    notes: list[str]
    ratio: str | None = None  # such as 3:1. With no ratio and no differential, the attack's total alone is read
    modifiers: list[Term] = []  # to the die
    shifts: list[Term] = []  # of the column, to the right
    summary: str = ""  # the chances in a sentence


class Battle(Struct, frozen=True):
    """The combat in progress."""

    title: str
    hex: str
    attackers: list[str]  # counter ids
    tokens: list[Token]
    odds: Odds | None
    outcome: str | None  # the die and its result, once rolled


class Position(Struct, frozen=True):
    turn: int
    last_turn: int
    turns: int  # boxes on the turn track
    phasing: str | None
    phase: str
    phases: list[str]  # the player turn's phases, in order
    counters: list[Counter]
    markers: list[MapMarker]
    panels: list[Panel]
    standing: Standing
    battle: Battle | None
    date: str = ""  # of the turn, in a historical scenario
    stage: str = ""  # the part of the player turn that the phases belong to, such as an impulse
    field: Field | None = None  # on an open table
    gauges: list[Gauge] = []
    sequence: list[Segment] = []  # the whole of this turn
    arrivals: list[Arrival] = []
    air: AirDisplay | None = None


class Zone(Struct, frozen=True):
    """Some hexes that an overlay tints alike."""

    label: str
    rule: str
    tone: Literal["good", "fair", "poor", "bad"]
    hexes: list[str]
    centres: list[str] = []  # the hexes that it spreads from
    counter: str | None = None  # it is drawn alone while this is pointed at


class Overlay(Struct, frozen=True):
    """What one side's supply, command or the like reaches. It is worked out only when it is asked for."""

    zones: list[Zone]
    note: str = ""


# The question


Look = Literal["range", "target", "base", "rail", "drop", "sea"]


class Chance(Struct, frozen=True):
    label: str
    chance: float
    tone: Literal["good", "poor", "bad"]


class Risk(Struct, frozen=True):
    """A roll that a choice will or may bring."""

    title: str
    rule: str
    chances: tuple[Chance, ...]
    modifiers: tuple[Term, ...] = ()


class Shortcut(Struct, frozen=True):
    """A button that gives some answers in a row, as that many clicks would."""

    label: str
    answers: list[str]


class Hint(Struct, frozen=True):
    text: str
    shortcuts: list[Shortcut] = []


class Guide(Struct, frozen=True):
    """Help with a procedure that takes several moves."""

    title: str
    hints: list[Hint]
    steps: list[str] = []
    step: str | None = None  # the present one


class Pick(Struct, frozen=True):
    """Something to toggle when the answer is a group. Two alike markers are two picks with one id."""

    id: str
    label: str
    counter: str | None = None
    token: Token | None = None
    answer: str | None = None  # for a group too large to list: toggling sends this, and the question comes again
    on: bool = False  # with `answer`: it is in the group now
    barred: str | None = None  # why it cannot join the group as it stands


class Choice(Struct, omit_defaults=True):
    """One option and where it is on the board. With no counter, hex, box or picks it is a button."""

    id: str
    label: str
    counter: str | None = None
    hex: str | None = None  # several choices may share a hex: they differ in path
    across: str | None = None  # with `hex`, a hexside
    box: str | None = None
    look: Look | None = None  # how to shade the hex, if not as plain reach
    unsupplied: bool = False  # as things stand, the unit would be cut off there
    along: list[str] = []  # the prompt's companions that can go there too
    path: list[str] = []  # from the unit's own hex
    cost: str | None = None  # as shown on its hex: movement points, or a risk
    waypoint: str | None = None  # the answer that goes there and keeps the move open
    picks: list[str] = []  # sorted; the group of picks that this choice stands for
    token: Token | None = None
    odds: Odds | None = None
    spot: Point | None = None  # where it leads on an open table
    forecast: Forecast | None = None
    note: str | None = None  # what will or may follow
    warning: str | None = None  # to be confirmed once before sending
    ends_phase: bool = False
    final: bool = False  # cannot be undone
    risks: list[int] = []  # places in the prompt's risks
    notch: str | None = None  # its short name on the prompt's dial
    seldom: bool = False  # it is kept in the menu
    like: str = ""  # choices that share this can all be undone, or none can


class Prompt(Struct):
    """The question put to the viewer. `unit:ID` or `hex:NNNN` sent for anything else brings the reason why not."""

    kind: str
    text: str
    rule: str
    asks_for: Literal["unit", "hex", "hexside", "picks", "button", "point"]
    choices: list[Choice]
    picks: list[Pick] = []
    suggested: str | None = None  # the choice to start from
    counter: str | None = None  # the unit that the question is about
    hex: str | None = None  # where to look
    across: str | None = None
    companions: list[str] = []  # counters that may go along: "+ID" is added to the answer for each that does
    extras: list[Choice] = []  # always open and seldom wanted, such as a cease-fire offer; not among the options
    supply_check: bool = False  # what the viewer does now decides which of its units will be cut off
    tentative: bool = False  # the last answers only selected something: a click elsewhere undoes them
    secret: bool = False  # the other player must not see this question
    handling: Handling | None = None  # on an open table
    box: str | None = None  # where to look, in place of `hex`
    risks: list[Risk] = []  # which its choices share
    dial: str = ""  # what the choices that have a notch differ in: one is set, and one button sends it
    guide: Guide | None = None
    listing: Listing | None = None  # the choices or picks as a table
    branch: str | None = None  # that it wholly belongs to; the engine fills it in


class Undo(Struct, frozen=True):
    steps: int
    why_not: str | None


class View(Struct, frozen=True):
    game: str
    side: str | None
    revision: int
    position: Position
    waiting_on: str | None
    prompt: Prompt | None
    undo: Undo
    result: Result | None


# The log

LineKind = Literal["turn", "phase", "combat", "event", "pass"]


class Line(Struct, omit_defaults=True):
    """One event in words. `turn` and `phase` lines are headings; a `combat` line heads the rest of its group."""

    rule: str
    text: str
    kind: LineKind = "event"
    side: str | None = None
    detail: list[str] = []
    dice: list[int] = []
    counters: list[str] = []
    hexes: list[str] = []
    path: list[str] = []  # for an arrow
    tracks: list[Track] = []  # the same on an open table
    tracers: list[Tracer] = []
    staff: bool = False  # its side's staff did it
    number: int = 0  # its place in this viewer's log, from 0
    group: int = 0  # the number of the first line of its act


class Frame(Struct, frozen=True):
    """One act of a replay. After the first frame, `position.counters` holds only the counters that changed."""

    lines: list[Line]
    position: Position


# The rule reference


class RuleText(Struct, frozen=True):
    id: str
    section: str
    title: str  # of the section
    text: str
    dormant: bool  # enforced, but the game's own components never call on it
    rulings: list[int]
    provenance: Provenance = "printed"  # anything else is our reconstruction, and not the publisher's word


class Ruling(Struct, frozen=True):
    number: int
    title: str
    text: str
    rules: list[str]


class Reference(Struct, frozen=True):
    rules: list[RuleText]
    rulings: list[Ruling]
