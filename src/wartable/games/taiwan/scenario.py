"""The format of a scenario file. docs/taiwan-scenarios.md explains it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from wartable.games.taiwan.missions import AirBox
from wartable.games.taiwan.politics import Notice, Politics, Posture
from wartable.games.taiwan.sides import Nation, Side
from wartable.packs.scenarios import FORMAT, HexText

Count = Annotated[int, Meta(ge=0, le=99)]
Turn = Annotated[int, Meta(ge=1, le=99)]
Level = Annotated[int, Meta(ge=0, le=9)]
Points = Annotated[int, Meta(ge=0, le=999)]


class Way(Struct, forbid_unknown_fields=True):
    """How a reinforcement comes, if not as its nation's do."""

    entry: str
    step: str = ""
    edge: str = ""
    left: Points = 0
    group: str = ""
    by_india: bool = False


class UnitEntry(Struct, forbid_unknown_fields=True):
    """A counter of the pack by its id, or under a new id a copy of the one that it is `like`."""

    at: HexText | None = None  # a hex, a place's or an area's name, or the ship that it is aboard
    like: str | None = None
    name: str | None = None
    turn: Turn | None = None  # of its arrival as a reinforcement, if it is not `at` anywhere
    arrives: HexText | None = None  # where, if not as its nation's reinforcements do
    way: Way | None = None
    ratings: dict[str, Count] = {}  # in place of the counter's
    status: list[str] = []
    left: Points | None = None  # sixths of a movement point
    assaults: HexText | None = None  # the beach that Marines afloat must attack
    damage: Annotated[int, Meta(ge=0, le=2)] = 0
    missions: Annotated[int, Meta(ge=0, le=2)] = 0  # in this turn, or an HQ's uses
    box: AirBox = "ready"  # of an air unit
    held: bool = False  # it waits for its nation to go further
    marker: Literal["", "detected", "target_1", "target_2", "area", "point"] = ""  # the last two are for a ship


class Tracks(Struct, forbid_unknown_fields=True):
    detection: Annotated[int, Meta(ge=0, le=10)] = 0
    sam: Annotated[int, Meta(ge=0, le=10)] = 0
    aaa: Annotated[int, Meta(ge=0, le=3)] = 0


class Surprise(Struct, forbid_unknown_fields=True):
    """An advanced scenario's special rules for its opening."""

    missile_strikes: Count = 0
    naval_detection: bool = False
    ships_detected: bool = False  # the Allies', inshore and in the sea hexes
    half_flown: bool = False
    japan_grounded: bool = False
    double_sof: bool = False
    allied_sof_on_tracks: bool = False


class Air(Struct, forbid_unknown_fields=True):
    scale: Annotated[int, Meta(ge=1, le=9)] = 1
    fixed: dict[str, Annotated[list[Count], Meta(min_length=1)]] = {}  # by side and turn; none: they are rolled
    interdiction_cost: Count = 0
    points: dict[str, Count] = {}  # in hand in the position's turn
    level: Annotated[int, Meta(ge=-3, le=3)] = 0  # the PRC's
    lost: dict[str, Count] = {}


class Objectives(Struct, forbid_unknown_fields=True):
    """A short scenario's victory conditions."""

    major: Count
    minor: Count
    rule: str = "18.2.1-e"
    as_urban: list[HexText] = []
    also: list[HexText] = []
    as_one_port: list[HexText] = []


class Site(Struct, forbid_unknown_fields=True):
    """A damaged installation."""

    hex: HexText
    kind: str
    damage: Annotated[int, Meta(ge=0, le=3)]
    ruined: bool = False  # it was destroyed, and is under repair
    owed: Literal["PRC", "Allies", "none"] = "Allies"  # whose ASW level or submarine threat a mended port gives back


class Ledger(Struct, forbid_unknown_fields=True):
    """The lesser records of a game in progress, as the state has them."""

    skies: dict[int, Literal["clear", "overcast", "storm"]] = {}
    air_strength: dict[Side, int] = {}
    sea_lift: dict[Side, int] = {}
    airmobile_used: dict[Nation, Points] = {}
    lifted: dict[Literal["airmobile", "paradrop", "air_transport", "sea_transport"], Points] = {}
    unloaded: dict[int, Points] = {}
    resolved: tuple[int, ...] = ()
    passed: tuple[Side, ...] = ()
    second_go: bool = False  # of a step in which the sides take turns
    levels: dict[Nation, int] = {}
    politics: Politics | None = None
    bases_lost: dict[int, int] = {}
    box_damage: dict[str, int] = {}
    ports_lost: dict[Side, int] = {}
    diversions: tuple[Points, ...] = ()
    minor_lifts: dict[str, Points] = {}
    interdicted: dict[int, int] = {}
    marks: dict[str, int] = {}


class ScenarioFile(Struct, forbid_unknown_fields=True):
    game: str
    format: int = FORMAT
    title: str = ""
    description: str = ""
    rules: Literal["standard", "advanced"] = "standard"
    forces: str | None = None  # whose rows of the pack's setup.csv and schedule.csv are used
    without: list[str] = []  # the ids of those of its pieces that are left out
    turns: Turn = 16
    rows: tuple[Count, Count] = (1, 99)  # of the play area
    corps_rows: dict[str, tuple[Count, Count]] = field(  # 18.1.2.1-a
        default_factory=lambda: {"ROC-6": (40, 99), "ROC-10": (26, 39), "ROC-8": (1, 25)}
    )
    areas: list[str] | None = None  # of the naval display; none: all
    fixed_seas: bool = False
    us_level: Annotated[int, Meta(ge=0, le=4)] = 0
    japan_level: Annotated[int, Meta(ge=0, le=4)] = 0
    rolled_levels: list[Literal["US", "JPN"]] = []
    warning: Notice | None = None  # the column of postures.csv
    us_posture: Posture | None = None  # none: as the level implies
    japan_posture: Posture | None = None
    bases: dict[str, dict[str, Any]] = {}  # further keys, for each value of the option base_scenario
    victory_levels: dict[str, Annotated[int, Meta(ge=1, le=999)]] = {}  # the least lead of each; none: the pack's
    initiative_turns: list[str] = field(default_factory=lambda: ["PRC"])
    initiative_vp: Points = 11
    automatic_victory_vp: Points = 0  # 0: there is none
    surprise_turns: Count = 0
    chosen_weather_turns: Count = 1
    urban_freeze_turn: Count = 0
    mines_to_lay: Level = 0
    air: Air = field(default_factory=Air)
    objectives: Objectives | None = None
    surprise: Surprise = field(default_factory=Surprise)
    air_naval_only: bool = False  # 18.3.7
    defences: dict[str, Tracks] = {}  # at full strength

    units: dict[str, HexText | UnitEntry] = {}
    turn: Turn = 1
    step: str = "season"
    side: str | None = None  # whose go it is, in a step that both sides have
    season: str = "spring"
    weather: str = "clear"
    initiative: str | None = None  # a side or "contested"; none: as the turn's is fixed
    first: str | None = None
    alerted: bool | None = None  # none: yes, if PRC troops are on the island
    control: dict[str, str] = {}  # of hexes and areas: a side or "none"
    clearing: dict[str, Level] = {}  # each marker's number, or 0 while it is face down
    beachheads: dict[str, str] = {}
    overrun: list[HexText] = []
    mines: dict[str, Level] = {}  # by invasion zone
    sites: list[Site] = []
    submarines: dict[str, Level] = {}
    airmobile: dict[str, Count] = {}
    replacements: dict[str, Count] = {}
    worn_defences: dict[str, Tracks] = {}  # as they stand, if that is lower
    awacs: Annotated[int, Meta(ge=-4, le=4)] = 0  # the PRC's
    missiles: dict[str, Points] = {}
    supply_points: dict[str, Points] = {}
    at_war: dict[Literal["VN", "PH", "MA"], Literal["PRC", "Allies"]] = {}
    resolution: bool = False  # of the UN, which stands
    vp: dict[str, Points] = {}
    turn_vp: dict[str, Points] = {}
    ledger: Ledger | None = None
