"""The rulebook's tables, read from a pack."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal, TypeVar

from msgspec import Struct

from wartable.engine.views.tabletop import Scale
from wartable.errors import BadFile
from wartable.packs import keys as tables
from wartable.packs.numbers import read_numbers
from wartable.packs.pack import Pack
from wartable.packs.tables import Row
from wartable.packs.words import keyword, plain

K = TypeVar("K", bound=str)

Effect = Literal["", "pinned", "repulsed", "destroyed"]
Light = Literal["day", "twilight", "night"]

EFFECTS: dict[str, Effect] = {"-": "", "P": "pinned", "R": "repulsed", "D": "destroyed"}
DASHES = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}")
FACES = ("1", "2", "3", "4", "5", "6")
GRADES = ("A", "B", "C", "D")
ZONES = ("desert", "steppe", "tropical", "temperate", "cold")
SEASONS = ("spring", "summer", "autumn", "winter")
COLUMNS = ("INF", "SMT", "LA", "MA", "HA", "XA", "ART", "ACH", "SAM")
WEAPONS = (
    *("OBS", "RG", "IG", "MORTARS", "HMG", "AC_VLG", "L_GUN", "M_GUN", "H_GUN", "L_ATGW", "M_ATGW", "H_ATGW"),
    *("L_BAR", "M_BAR", "H_BAR", "C_BATTERY", "SALVO_RL", "STRIKE", "CAS", "AS", "AAA", "PD_SAM", "AD_SAM", "EWAC"),
)
MOBILITIES = ("foot", "wheeled", "half_track", "slow", "medium", "fast", "very_fast", "helicopter")
TERRAINS = ("open", "H", "LFA", "LFA_jungle", "SFH", "SFH_jungle", "wood", "BUA", "MBUA", "rise", "river")
GAITS = ("foot", "jungle_trained_foot", "wheeled_or_half_track", "tracked")
GOINGS = ("good", "bad", "impassable")
GOOD, BAD, IMPASSABLE = range(3)
COSTS = ("march", "station_as_or_ewac", "strike_attack", "cas_attack", "tactical_option", "halt_retreating_stand")
MODIFIERS = {
    "command_total": ("mobile", "cautious"),
    "tactical_points": ("mobile",),
    "detection_die": ("halted_or_fire_marker",),
    "initiative_die": ("higher_grade", "opponent_fire_marker", "detected", "own_suppression", "harmless"),
    "effect_score": (
        *("moving_fire", "cover", "shooter_pinned", "atgw_cover", "hard_cover", "shooter_repulsed"),
        *("flank", "flank_skirts_infantry", "flank_skirts_other", "rear"),
    ),
    "result_die": (
        *("shortfall", "excess", "armoured_aircraft", "ew", "light_mortars", "target_suppression", "transport"),
        "night_no_radar",
    ),
    "obstacle_die": ("suppressed", "heavily_suppressed"),
}
FAR = 99_999  # metres


class Numbers(Struct, frozen=True):
    group_size: int
    stand_m: int
    call_m: int
    support_score: int
    frontage_m: int
    least_table_m: int
    turn_minutes: int
    square_m: int
    minor_m: int
    minor_apart_m: int
    major_town_m: int
    edge_m: int
    close_sight_m: int
    highland_levels: int
    rise_levels: int
    hover_m: int
    river_m: int
    road_m: int
    deploy_m: int
    rear_zone_m: int
    march_ban_m: int
    no_radio_divisor: int
    marker_score: int
    link_m: int
    strike_sorties: int
    cas_sorties: int
    contact_m: int
    dismount_m: int
    near_score: int
    far_score: int
    sole_lead: int
    pinned_markers: int
    repulsed_markers: int
    retreat_m: int
    test_repulsed: int
    test_pinned: int
    reveal_m: int
    obstacle_score: int
    heavy_markers: int
    draw_margin: int


# Outside these a table cannot be laid out, or a rule cannot be applied.
BOUNDS = {
    "group_size": (1, 24),
    "stand_m": (50, 500),
    "frontage_m": (1000, 6000),
    "least_table_m": (3000, 30_000),
    "square_m": (2000, 6000),
    "minor_m": (300, 1500),
    "major_town_m": (500, 3000),
    "highland_levels": (1, 10),
    "rise_levels": (1, 10),
    "river_m": (50, 500),
    "road_m": (20, 500),
    "deploy_m": (1000, 6000),
    "no_radio_divisor": (1, 6),
    "retreat_m": (1, 5000),
    **dict.fromkeys(("turn_minutes", "sole_lead", "strike_sorties", "cas_sorties"), (1, 99)),
}


class Grade(Struct, frozen=True):
    dice: int
    kept: int
    tactical_points: int
    morale: int
    multiplier: float


class Weapon(Struct, frozen=True):
    name: str
    scores: dict[str, int]  # by column, without the dashes
    range: int | None  # none: from off the table


class Terrain(Struct, frozen=True):
    name: str
    going: dict[str, int]  # by gait
    on_road: int
    cover: str


class Tactic(Struct, frozen=True):
    """One of the options A to G. The moves are shares of a tactical move."""

    points: int
    before: float
    after: float


class Cost(Struct, frozen=True):
    points: int
    step: int  # one more for each whole step from the HQ; 0 for no such charge


class Zone(Struct, frozen=True):
    majors: tuple[str, ...]  # by die
    town_score: int
    minor_dice: int
    weather: dict[str, int]  # by season


class Visibility(Struct, frozen=True):
    factor: float
    cap_open: int
    cap_cover: int
    smoke_works: bool


class Mission(Struct, frozen=True):
    width: int
    depth: int
    turns: int


def keyed(pack: Pack, file: str, key: str, keys: Collection[K], *columns: str) -> dict[K, Row]:
    """Exactly one row for each key."""
    return tables.one_each(file, pack.table(file, key, *columns), key, keys)


def _metres(row: Row, column: str, least: int = 0) -> int:
    return row.number(column, least, FAR)


def _share(row: Row, column: str, most: int) -> float:
    if not 0 <= (value := row.decimal(column)) <= most:
        raise row.fault(column, f"{row.text(column)!r} is not a number from 0 to {most}")
    return value


def _faces(text: str) -> frozenset[str] | None:
    """`1 2`, `1,2` and `1/2` are lists, and `1-3` is a run. A spreadsheet may have given a lone face decimals."""
    text = re.sub(r"[.,]0+$", "", plain(text))
    if run := re.fullmatch(r"([1-6]) ?- ?([1-6])", text):
        return frozenset(FACES[int(min(run.groups())) - 1 : int(max(run.groups()))])
    faces = frozenset(re.split(r"[\s.,;/-]+", text))
    return faces if faces <= {*FACES} else None


def _scale(row: Row) -> Scale:
    """area-c."""
    if not (length := _share(row, "length", 99)):
        raise row.fault("length", "a stand must have some length")
    return Scale(row.name("models"), length, "cm" if row.word("unit", ("in", "cm")) == "cm" else "in")


def _mission(row: Row) -> tuple[str, str]:
    return row.word("mission", ("smoke", "light")), row.word("firer", ("artillery", "mortars"))


class Charts:
    def __init__(self, pack: Pack) -> None:
        self.numbers = read_numbers(pack, "numbers.csv", Numbers, BOUNDS)
        self._read_terrain(pack)
        self._read_command(pack)
        self._read_fire(pack)
        self._read_conditions(pack)
        self.scales = [*map(_scale, pack.table("ground_scale.csv", "models", "length", "unit"))]
        if not self.scales:
            raise BadFile("ground_scale.csv lists no scale")

    def _read_terrain(self, pack: Pack) -> None:
        self.climates = [row.word("zone", ZONES) for row in keyed(pack, "climate.csv", "die", FACES, "zone").values()]
        dice = [f"die_{face}" for face in FACES]
        weather = keyed(pack, "weather.csv", "zone", ZONES, *SEASONS)
        self.zones = {
            zone: Zone(
                tuple(row.word(die, ("O", "H", "LFA", "SFH")) for die in dice),
                row.number("mbua_on", 1, 7),
                row.number("minor_dice", 0, 3),
                {season: weather[zone].number(season, 1, 7) for season in SEASONS},
            )
            for zone, row in keyed(pack, "major_terrain.csv", "zone", ZONES, *dice, "mbua_on", "minor_dice").items()
        }
        minors = keyed(pack, "minor_terrain.csv", "die", FACES, "feature")
        self.minors = [row.word("feature", ("wood", "BUA", "rise")) for row in minors.values()]
        self.terrain = {
            kind: Terrain(
                row.name("name"),
                {gait: GOINGS.index(row.word(gait, GOINGS[:1] if kind == "open" else GOINGS)) for gait in GAITS},
                GOINGS.index(row.word("on_road", GOINGS[:2])),
                row.word("cover", ("none", "crest", "cover", "hard")),
            )
            for kind, row in keyed(pack, "going.csv", "terrain", TERRAINS, "name", *GAITS, "on_road", "cover").items()
        }
        moves = ("march_good_m", "march_bad_m", "tactical_good_m", "tactical_bad_m")
        rows = keyed(pack, "movement.csv", "mobility", MOBILITIES, *moves)
        self.marches = {name: (_metres(row, moves[0], 1), _metres(row, moves[1], 1)) for name, row in rows.items()}
        self.moves = {name: (_metres(row, moves[2], 1), _metres(row, moves[3], 1)) for name, row in rows.items()}

    def _read_command(self, pack: Pack) -> None:
        columns = ("command_dice_thrown", "lowest_dice_kept", "tactical_points", "morale_pass_on", "price_multiplier")
        self.grades = {
            grade: Grade(
                row.number(columns[0], 1, 9),
                row.number(columns[1], 1, 9),
                row.number(columns[2]),
                row.number(columns[3], 1, 7),
                _share(row, columns[4], 99),
            )
            for grade, row in keyed(pack, "grades.csv", "grade", GRADES, *columns).items()
        }
        step = "extra_cp_per_m_from_hq"
        self.costs = {
            action: Cost(row.number("cp", 1), _metres(row, step) if row.text(step) else 0)
            for action, row in keyed(pack, "command_costs.csv", "action", COSTS, "cp", step).items()
        }
        columns3 = ("tactical_points", "move_before", "move_after")
        self.tactics = {
            letter: Tactic(row.number(columns3[0], 1), _share(row, columns3[1], 9), _share(row, columns3[2], 9))
            for letter, row in keyed(pack, "tactical_options.csv", "option", tuple("ABCDEFG"), *columns3).items()
        }

    def _read_fire(self, pack: Pack) -> None:
        columns = [column.lower() for column in COLUMNS]
        self.weapons = {
            id: Weapon(
                row.name("name"),
                {column.upper(): row.number(column, 1, 9) for column in columns if row.text(column) not in DASHES},
                None if keyword(row.text("range_m")) == "ot" else _metres(row, "range_m", 1),
            )
            for id, row in keyed(pack, "effect.csv", "shooter", WEAPONS, "name", *columns, "range_m").items()
        }
        rows = keyed(pack, "results.csv", "modified_die", tuple("12345678"), *map(str.lower, GRADES)).values()
        self.results: dict[str, tuple[Effect, ...]] = {
            grade.upper(): tuple("" if row.text(grade) in DASHES else EFFECTS[row.word(grade, "PRD")] for row in rows)
            for grade in map(str.lower, GRADES)
        }
        found: dict[str, dict[str, int]] = {table: {} for table in MODIFIERS}
        for row in pack.table("modifiers.csv", "applies_to", "key", "value"):
            table = row.word("applies_to", MODIFIERS)
            if (key := row.word("key", MODIFIERS[table])) in found[table]:
                raise row.fault("key", f"{key} is listed twice")
            found[table][key] = row.number("value", -9, 9)
        if missing := [key for table, keys in MODIFIERS.items() for key in keys if key not in found[table]]:
            raise BadFile(f"modifiers.csv has no row for {', '.join(missing)}")
        self.mobile_points = found.pop("tactical_points")["mobile"]
        self.modifiers = {key: value for table in found.values() for key, value in table.items()}

        targets = ("infantry", "vehicle_or_helicopter", "aircraft")
        self.detection: dict[tuple[str, bool, bool], tuple[int, int]] = {}  # by target, cover and movement
        for row in pack.table("detection.csv", "target", "position", "state", "need_2_within_m", "need_5_within_m"):
            covered = row.word("position", ("cover", "open")) == "cover"
            case = row.word("target", targets), covered, row.word("state", ("moving", "stationary")) == "moving"
            if case in self.detection:
                raise row.fault("state", "this case is listed twice")
            near = _metres(row, "need_2_within_m")
            self.detection[case] = near, _metres(row, "need_5_within_m", near)
        needed = [(target, a, b) for target in targets[:2] for a in (True, False) for b in (True, False)]
        if any(case not in self.detection for case in (*needed, ("aircraft", False, True))):
            raise BadFile("detection.csv needs four rows for infantry, four for vehicles and one for aircraft")
        self.farthest_detection = max(far for _, far in self.detection.values())

    def _read_conditions(self, pack: Pack) -> None:
        hours = ("dawn_from", "dawn_to", "dusk_from", "dusk_to")
        rows = keyed(pack, "seasons.csv", "season", SEASONS, "die", *hours)
        self.hours = {season: tuple(row.number(hour, 0, 24) for hour in hours) for season, row in rows.items()}
        faces: dict[str, str] = {}
        for season, row in rows.items():
            if list(self.hours[season]) != sorted(self.hours[season]):
                raise row.fault("dawn_from", "dawn and dusk must each begin before they end, and dawn must come first")
            for face in row.read("die", _faces, "a list of the die's faces, such as 1 2"):
                if faces.setdefault(face, season) != season:
                    raise row.fault("die", f"a {face} already gives {faces[face]}")
        if missing := [face for face in FACES if face not in faces]:
            raise BadFile(f"seasons.csv must give a season to each face of the die, and has none for {missing[0]}")
        self.seasons = [faces[face] for face in FACES]
        halves = keyed(pack, "start_time.csv", "die", FACES, "hours_added")
        self.hours_added = [row.number("hours_added", 0, 23) for row in halves.values()]
        conditions = ("day", "dawn_or_dusk", "night", "adverse_weather")
        columns = ("detection_range_factor", "cap_open_m", "cap_cover_m", "smoke_works")
        self.visibility = {
            "twilight" if name == "dawn_or_dusk" else name: Visibility(
                _share(row, columns[0], 1),
                _metres(row, columns[1]) if row.text(columns[1]) else FAR,
                _metres(row, columns[2]) if row.text(columns[2]) else FAR,
                row.flag(columns[3]),
            )
            for name, row in keyed(pack, "visibility.csv", "condition", conditions, *columns).items()
        }
        listed = pack.table("smoke_and_light.csv", "mission", "firer", "width_m", "depth_m", "turns_of_ammunition")
        self.missions = {
            kind: Mission(
                row.number("width_m", 10, 5000), row.number("depth_m", 10, 5000), row.number("turns_of_ammunition")
            )
            for kind, row in tables.keyed(listed, "firer", _mission).items()
        }

    def result(self, grade: str, modified: int) -> Effect:
        """results-b."""
        column = self.results[grade]
        return column[min(max(modified, 1), len(column)) - 1]


@lru_cache(maxsize=8)
def charts(pack: Pack) -> Charts:
    pack.check_game("ww3")
    return Charts(pack)
