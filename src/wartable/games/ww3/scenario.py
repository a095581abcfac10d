"""The format of a scenario file. One can state any position between acts; docs/ww3-scenarios.md explains it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wartable.engine.armies import Design
from wartable.packs.scenarios import FORMAT

Metres = Annotated[int, Meta(ge=0, le=150_000)]
Spot = tuple[Metres, Metres]
Way = Annotated[list[Spot], Meta(max_length=2000)]
Small = Annotated[int, Meta(ge=0, le=99)]
Degrees = Annotated[int, Meta(ge=-360, le=360)]
Size = Annotated[int, Meta(ge=50, le=12_000)]


class StandEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    type: str
    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,19}\Z")] | None = None
    at: Spot | None = None  # none: off the table, or in its carrier
    facing: Degrees | None = None  # none: towards the enemy's edge
    carrier: str | None = None  # with `at`, it has got out and is still beside it
    status: list[str] = []
    markers: Small = 0
    spent: Small = 0
    sorties: Small = 0
    smoke: list[Small] = []
    light: list[Small] = []
    order: Literal["reply", "hold", "ask"] | None = None
    retreat: Literal["auto", "ask"] | None = None


class GroupEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    stands: Annotated[list[StandEntry], Meta(min_length=1, max_length=24)]
    name: Annotated[str, Meta(max_length=40)] = ""
    grade: str = "C"
    traits: list[str] = []
    hq: str | None = None  # a stand's id; none is the first stand
    command_stand: bool = False
    command_points: Small = 0
    broken: bool = False
    finished: bool = False
    acting: bool = False


class SideEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(max_length=40)] = ""
    zone: str = ""
    insignia: Annotated[str, Meta(max_length=3)] = ""
    stock: dict[str, Small] = {}  # how many of each group in battle_groups.csv
    groups: Annotated[list[GroupEntry], Meta(max_length=30)] = []
    designs: Annotated[list[Design], Meta(max_length=100)] = []
    dug_in: Annotated[int, Meta(ge=0, le=999)] = 0
    obstacles: Annotated[int, Meta(ge=0, le=200)] = 0


class FeatureEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    kind: str
    at: Spot
    width: Size
    depth: Size
    angle: Degrees = 0
    levels: Annotated[int, Meta(ge=1, le=12)] | None = None
    form: Annotated[int, Meta(ge=0, le=999)] = 0


class ObstacleEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    at: Spot
    kind: Literal["anti-tank", "anti-personnel"]
    known: bool = False


class ScreenEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    kind: Literal["smoke", "light"]
    at: Spot
    width: Annotated[int, Meta(ge=10, le=5000)]
    depth: Annotated[int, Meta(ge=10, le=5000)] | None = None
    angle: Degrees = 0
    lingering: bool = False  # smoke that the other side laid in its last turn


class ScenarioFile(Struct, forbid_unknown_fields=True, omit_defaults=True):
    game: str
    format: int = FORMAT
    title: str = ""
    description: str = ""
    pick_up: bool = False  # the players bring the armies, and the table is diced
    rounds: Annotated[int, Meta(ge=1, le=99)] = 20
    optional: list[str] = []
    defender: str | None = None
    wins_at_limit: str | None = None
    short_groups: bool = False  # allows groups of fewer than twelve stands, for a lesson or a puzzle

    width: Annotated[int, Meta(ge=3000, le=150_000)] | None = None  # none: by the number of groups
    depth: Annotated[int, Meta(ge=3000, le=75_000)] | None = None
    zone: str | None = None  # none: diced
    terrain_seed: int | None = None  # the table is diced from it, in place of the next three
    features: Annotated[list[FeatureEntry], Meta(max_length=4000)] | None = None  # with no seed either: diced in play
    roads: Annotated[list[Way], Meta(max_length=2000)] = []
    river: Way = []
    season: str | None = None
    start: Annotated[str, Meta(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]\Z")] | None = None
    adverse: bool | None = None

    south: str = "Blue"
    first: str = "Blue"
    blue: SideEntry = field(default_factory=SideEntry)
    red: SideEntry = field(default_factory=SideEntry)

    phase: str | None = None  # none: the armies have yet to deploy
    round: Annotated[int, Meta(ge=1, le=99)] = 1
    phasing: str | None = None
    obstacles: Annotated[list[ObstacleEntry], Meta(max_length=200)] = []
    screens: Annotated[list[ScreenEntry], Meta(max_length=200)] = []
