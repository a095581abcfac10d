"""The state of a game of World War 3. A stand's number is its place in `units` and in `stands`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wartable.board.buckets import Crowd
from wartable.board.plane import Point, distance
from wartable.engine.armies import ArmyList
from wartable.engine.state import GameState
from wartable.games.ww3.ground.features import Layout
from wartable.games.ww3.ground.terrain import Ground, ground
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import Light
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.sides import BLUE, SIDES, Side

Place = Literal["waiting", "table", "carried", "reserve", "station", "raid", "destroyed", "gone"]
Phase = Literal[
    "muster",
    "climate",
    "dicing",
    "terrain",
    "edges",
    "conditions",
    "deploy",
    "command",
    "march",
    "air",
    "raid",
    "tactical",
]
Order = Literal["reply", "hold", "ask"]
ObstacleKind = Literal["anti-tank", "anti-personnel"]
Count = Annotated[int, Meta(ge=0, le=9999)]

NOWHERE: Point = (-1, -1)
OUT: tuple[Place, ...] = ("destroyed", "gone")
TURN: tuple[Phase, ...] = ("command", "march", "air", "raid", "tactical")


class Army(Struct, frozen=True):
    name: str
    zone: str = ""
    home: str = ""
    insignia: str = ""
    dug_in: Count = 0
    obstacles: Count = 0


class Group(Struct, frozen=True):
    id: str
    side: Side
    name: str
    grade: Literal["A", "B", "C", "D"]
    traits: tuple[str, ...]
    members: tuple[int, ...]
    support: bool  # army-h
    command_stand: bool


class Unit(Struct, frozen=True):
    """What never changes about a stand."""

    id: str
    side: Side
    group: int
    make: Make

    @property
    def name(self) -> str:
        """Events keep this, and read the id back from its end."""
        return f"{self.make.name} {self.id}"


class Command(Struct, frozen=True, omit_defaults=True, gc=False):
    hq: int
    points: Count = 0
    broken: bool = False
    finished: bool = False  # its tactical moves in this turn


class Stand(Struct, frozen=True, omit_defaults=True, gc=False):
    n: int
    place: Place
    at: Point = NOWHERE  # a wreck keeps its place
    facing: Annotated[int, Meta(ge=0, le=359)] = 0
    carrier: int | None = None  # that it is in, or is still beside (tactical-o)
    passenger: int | None = None
    markers: Count = 0
    pinned: bool = False
    repulsed: bool = False
    hit: bool = False  # pinned or repulsed since its side's last turn began
    fire: bool = False
    has_fired: bool = False  # ever (types-s)
    dug_in: bool = False
    sorties: Count = 0
    smoke: tuple[int, ...] = ()  # the rounds in which it has fired smoke
    light: tuple[int, ...] = ()
    # These last until its side's next turn begins.
    moved: bool = False
    spent: Count = 0  # tactical points
    marched: bool = False
    unloaded: bool = False
    done: bool = False


class Obstacle(Struct, frozen=True):
    at: Point
    known: bool = False


class Screen(Struct, frozen=True):
    """Smoke, or a lit circle."""

    kind: Literal["smoke", "light"]
    at: Point
    width: Annotated[int, Meta(ge=10, le=5000)]
    depth: Annotated[int, Meta(ge=10, le=5000)]
    angle: int = 0
    lingering: bool = False  # smoke that was laid in the turn before this one


class Index:
    __slots__ = ("crowds", "ground", "numbers")

    def __init__(self, ground: Ground, crowds: tuple[Crowd, Crowd], numbers: dict[str, int]) -> None:
        self.ground = ground
        self.crowds = crowds  # each side's stands on the table
        self.numbers = numbers  # by id

    @classmethod
    def of(cls, state: "State", kit: Kit) -> "Index":
        crowds = Crowd(), Crowd()
        for unit, stand in zip(state.units, state.stands, strict=True):
            if stand.place == "table":
                crowds[unit.side].add(stand.n, stand.at)
        numbers = {unit.id: n for n, unit in enumerate(state.units)}
        return cls(ground(state.layout, kit.charts), crowds, numbers)

    def copy(self) -> "Index":
        return Index(self.ground, (self.crowds[0].copy(), self.crowds[1].copy()), self.numbers)


class _Beside:
    __slots__ = ()

    kit: Kit
    index: Index


class State(_Beside, GameState, kw_only=True):
    phase: Phase
    turn: Count = 0  # the round
    phasing: Side = BLUE  # also who musters, lays out the table or deploys
    first: Side = BLUE
    south: Side = BLUE  # holds the base edge at y = 0
    layout: Layout
    season: str = ""
    start: Count | None = None  # minutes after midnight
    light: Light = "day"
    adverse: bool | None = None

    armies: tuple[Army, ...] = ()
    groups: tuple[Group, ...] = ()
    units: tuple[Unit, ...] = ()
    stands: list[Stand] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)  # by group
    acting: int | None = None  # the group that has begun its tactical moves
    stations: list[int] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    screens: list[Screen] = field(default_factory=list)

    # Secrets
    lists: list[ArmyList] = field(default_factory=list)  # until both are complete
    obstacle_kinds: list[ObstacleKind] = field(default_factory=list)
    orders: dict[int, Order] = field(default_factory=dict)  # only those that have been changed
    picks_retreat: dict[int, bool] = field(default_factory=dict)

    def put(self, stand: Stand) -> Stand:
        """The one way that a stand changes."""
        n, old = stand.n, self.stands[stand.n]
        if old.at != stand.at or old.place != stand.place:
            crowd = self.index.crowds[self.units[n].side]
            if old.place == "table":
                crowd.remove(n, old.at)
            if stand.place == "table":
                crowd.add(n, stand.at)
            if "station" in (old.place, stand.place):
                self.stations = sorted({*self.stations} ^ {n})
        self.stands[n] = stand
        return stand

    def reindex(self) -> None:
        """After the table or the armies have changed."""
        self.index = Index.of(self, self.kit)

    @property
    def ground(self) -> Ground:
        return self.index.ground

    def make(self, stand: Stand) -> Make:
        return self.units[stand.n].make

    def side(self, stand: Stand) -> int:
        return self.units[stand.n].side

    def name(self, stand: Stand) -> str:
        return self.units[stand.n].name

    def group(self, stand: Stand) -> Group:
        return self.groups[self.units[stand.n].group]

    def command(self, stand: Stand) -> Command:
        return self.commands[self.units[stand.n].group]

    def groups_of(self, side: int) -> list[int]:
        return [n for n, group in enumerate(self.groups) if group.side == side]

    def members(self, group: int) -> list[Stand]:
        return [self.stands[n] for n in self.groups[group].members]

    def stands_of(self, side: int) -> Iterator[Stand]:
        return (self.stands[n] for group in self.groups if group.side == side for n in group.members)

    def point_of(self, stand: Stand) -> Point | None:
        """A passenger is where its carrier is."""
        at = self.stands[stand.carrier].at if stand.place == "carried" and stand.carrier is not None else stand.at
        return None if at == NOWHERE else at

    def gap(self, a: Point, b: Point) -> int:
        """army-e: between the edges of two stands."""
        gap = distance(a, b) - self.kit.numbers.stand_m
        return gap if gap > 0 else 0

    def near(self, side: int, point: Point, gap: int) -> list[Stand]:
        """A side's stands on the table, within a gap of a stand at the point."""
        return [self.stands[n] for n in self.index.crowds[side].within(point, gap + self.kit.numbers.stand_m)]

    def nearest_enemy(self, side: int, point: Point) -> Point:
        """With none on the table, the enemy's base edge stands for them."""
        n = self.index.crowds[1 - side].nearest(point)
        return (point[0], self.edge(1 - side)) if n is None else self.stands[n].at

    def edge(self, side: int) -> int:
        """The y of a side's base edge."""
        return 0 if side == self.south else self.layout.depth

    def forward(self, side: int) -> int:
        return 0 if side == self.south else 180

    def order(self, n: int) -> Order:
        return self.orders.get(n, "ask" if self.kit.terms.ask else "reply")

    def asks_retreat(self, n: int) -> bool:
        return self.picks_retreat.get(n, self.kit.terms.ask)

    @property
    def minutes(self) -> int:
        """time-b: the time of day."""
        turns = len(SIDES) * max(0, self.turn - 1) + (self.turn > 0 and self.phasing != self.first)
        return ((self.start or 0) + turns * self.kit.numbers.turn_minutes) % (24 * 60)
