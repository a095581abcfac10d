"""What a player is shown of an open table, where stands have a place and a facing and there is no grid.

Points are whole metres, x east and y north. Facings are whole degrees clockwise from north. A range is the gap
between two stands, so a band is drawn `stand_size` further out from a stand's centre than its figure says.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.board.plane import Box, Point

Edge = Literal["south", "north"]
Coordinate = Annotated[int, Meta(ge=-200_000, le=200_000)]


# What changes only before play. `Field.key` says when to fetch the board again.


class Patch(Struct, frozen=True):
    """One piece of terrain. Later ones lie on top of earlier ones."""

    number: int
    kind: str  # as in the board's terrain key
    name: str
    major: bool
    centre: Point
    width: int
    depth: int
    angle: int  # of its width, clockwise from east
    outline: list[Point]
    contours: list[list[Point]]  # of high ground: the outline, then each level above it
    crest: tuple[Point, Point] | None
    trees: Literal["wood", "jungle"] | None
    town: bool


class Band(Struct, frozen=True):
    label: str
    metres: int


class StandKind(Struct, frozen=True):
    name: str
    lines: list[str]  # for the inspector
    bands: list[Band]  # its weapons' ranges
    shoots: Literal["all round", "front and sides", "front"]
    flanks: bool  # it is weaker from the side and the rear; each arc is a quarter of the circle


class Scale(Struct, frozen=True):
    """How long a stand's side is on a real table."""

    models: str
    length: float
    unit: Literal["in", "cm"]


class Tabletop(Struct, frozen=True):
    key: str
    width: int
    depth: int
    zone: str  # desert, steppe, tropical, temperate or cold; empty until it is known
    square: int  # the side of the squares that terrain is diced for
    patches: list[Patch]
    roads: list[list[Point]]
    road_width: int
    river: list[Point]
    river_width: int
    bridges: list[tuple[Point, Point]]  # from bank to bank
    stand_size: int
    kinds: dict[str, StandKind]
    scales: list[Scale]


# The position


class Stance(Struct, frozen=True, omit_defaults=True):
    """What a counter adds to be a stand. Its `symbol` names its model, and its `box` says where it is if not here."""

    kind: str
    group: str
    grade: str
    at: Point | None = None  # none off the table and in a carrier; a destroyed stand keeps its place as a wreck
    facing: int = 0
    hq: Literal["flag", "model"] | None = None  # shown by a pennant, or by a small command stand of its own
    insignia: str = ""
    suppression: int = 0
    pinned: bool = False
    repulsed: bool = False
    fire: bool = False  # its FIRE marker
    moving: bool = False
    dug_in: bool = False
    destroyed: bool = False
    broken: bool = False  # its group has failed its morale test
    carrier: str | None = None
    passenger: str | None = None
    tactical_points: int | None = None  # left in this turn
    orders: tuple[str, str] | None = None  # on return fire and on retreat; only its owner sees them


class GroupStatus(Struct, frozen=True):
    id: str
    side: str
    name: str
    grade: str
    hq: str
    command_points: int | None  # left in this turn; none in the other side's
    shaken: int  # stands that count towards a morale test
    tests_at: int
    morale: str
    state: Literal["waiting", "acting", "finished", "broken"]


class Mark(Struct, frozen=True):
    """Smoke and obstacles are rectangles, and light is a circle `width` across."""

    kind: Literal["smoke", "light", "obstacle", "anti-tank", "anti-personnel"]
    label: str
    side: str
    centre: Point
    width: int
    depth: int
    angle: int = 0
    number: int = 0  # of an obstacle


class Field(Struct, frozen=True):
    key: str
    edges: dict[str, Edge]  # by side
    armies: dict[str, str]  # names, by side
    groups: list[GroupStatus]
    marks: list[Mark]
    light: Literal["day", "twilight", "night"]
    adverse: bool
    conditions: str  # the time, the light and the weather in words


class Track(Struct, frozen=True):
    """A stand's move, from where it was."""

    counter: str
    points: list[Point]
    facing: int


class Tracer(Struct, frozen=True):
    """A shot. An end that is off the table lies on its base edge."""

    start: Point
    end: Point
    result: Literal["", "pinned", "repulsed", "destroyed"]


# Odds


class Modifier(Struct, frozen=True):
    label: str
    value: int
    rule: str


class Volley(Struct, frozen=True):
    """One stand's part in an exchange. The chances are overall: they allow for detection and initiative."""

    shooter: str
    weapon: str | None  # none if it cannot shoot, and `note` says why
    note: str
    rule: str
    detection: str  # what it needs, in words
    detects: float
    fires: float
    pins: float
    repulses: float
    destroys: float
    initiative: list[Modifier]  # apart from the bonus for detection
    score: list[Modifier]  # needed for effect: the table's figure, then what is added to it
    result: list[Modifier]  # to the result die, apart from the margin of the effect die


class Forecast(Struct, frozen=True):
    target: str
    gap: int | None
    out: Volley
    back: Volley | None  # none if there is no reply to this kind of fire
    notes: list[str]


class Sight(Struct, frozen=True):
    """One enemy as seen from a point."""

    counter: str
    gap: int
    blocked_at: Point | None
    blocker: str  # what is in the way, if anything
    rule: str
    cover: str  # the enemy's, in words
    own_cover: str
    shot: Forecast | None  # the viewer's best shot from there
    shot_note: str  # which option that shot is, or why it cannot be made
    no_shot: str  # why there is none, in two or three words
    waits: str  # why no shot can be made from there just now, so that `shot` is that of a halted stand later
    threat: Volley | None  # that enemy's shot in its own turn, if it halts and fires


# The question


class Reach(Struct, frozen=True):
    """What it costs to come to each point of a lattice, row by row from the south-west, in thousandths of a move."""

    origin: Point
    step: int
    columns: int
    costs: list[int]  # -1 where it cannot go
    levels: list[int]  # the costs to outline: a half move and a full one, or a march


class Circle(Struct, frozen=True):
    centre: Point
    radius: int


class Tool(Struct, frozen=True):
    """Something that a click on the table can do. Its id goes in a gesture."""

    id: str
    label: str
    hint: str


class Muster(Struct, frozen=True):
    """The terms of an army list. The answer is `army:` and the list as JSON."""

    points: int
    defends: bool  # may buy field works
    traits: bool  # may give its groups traits


class Handling(Struct, omit_defaults=True):
    """How a question is answered on the table, apart from its listed choices."""

    tools: list[Tool] = []  # the first is the default
    reach: Reach | None = None
    zone: Box | None = None  # where things may be placed
    barred: list[int] = []  # patches that the stand cannot enter off road
    river_barred: bool = False
    bans: list[Circle] = []  # where its centre may not go
    ranges: list[Circle] = []  # where its targets must be
    link: list[str] = []  # stands that march with the leader unless the player says otherwise
    linkable: list[str] = []
    muster: Muster | None = None


class Gesture(Struct, forbid_unknown_fields=True):
    """What the pointer is doing. The rules turn it into a preview, so the client need know none of them."""

    tool: Annotated[str, Meta(max_length=40)] = ""  # "look" works at any time, for any stand; none is the default
    points: Annotated[list[tuple[Coordinate, Coordinate]], Meta(max_length=24)] = []  # waypoints, then the pointer
    facing: Annotated[int, Meta(ge=0, le=359)] | None = None  # none: towards the nearest enemy
    over: Annotated[str, Meta(max_length=40)] | None = None  # the stand under the pointer
    stands: Annotated[list[str], Meta(max_length=400)] | None = None  # that look, are placed, or are linked
    number: Annotated[int, Meta(ge=0, le=99_999)] | None = None  # the patch or obstacle that is held
    size: tuple[Coordinate, Coordinate] | None = None  # its new width and depth; `facing` is its new angle
    snap: bool = True  # to roads, crests, edges of cover and contact


class Offer(Struct, frozen=True):
    answer: str
    label: str
    cost: str = ""
    note: str = ""
    forecast: Forecast | None = None
    final: bool = False  # cannot be undone


class Preview(Struct, omit_defaults=True):
    """What a click would do. With several offers the player picks one; with none, `reason` says why."""

    offers: list[Offer] = []
    reason: str = ""  # also why a path stops short of the pointer
    rule: str | None = None
    tracks: list[Track] = []
    left_behind: list[str] = []  # linked stands that cannot follow
    marks: list[Mark] = []
    outline: list[Point] = []  # of the terrain that is being placed
    ground: str = ""  # at the end of the path: terrain, level, going and cover
    sights: list[Sight] = []
