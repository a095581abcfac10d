"""What one stand could do to another: its weapons, its arcs, the score for effect and the initiative.

Nothing here changes the state, and the stands may be imagined ones. Previews and the dice both use it.
"""

from functools import lru_cache

from msgspec import Struct

from wartable.board.plane import Point, bearing, turn
from wartable.games.ww3.events.wording import COLUMNS, Mods, total
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.kit.makes import ATGW, BARRAGES, SAMS, Make
from wartable.games.ww3.rules import spotting
from wartable.games.ww3.rules.spotting import EXCUSED, NEEDS_NO_DETECTION, PRESENT, Look
from wartable.games.ww3.state import Stand, State

ANY_RANGE = 10**6
PLUNGING = (*BARRAGES, "MORTARS", "C_BATTERY")  # these ignore the target's arcs
REACHES = {"station": ("AS", *SAMS), "reserve": ("STRIKE", "CAS", "C_BATTERY", "EWAC")}  # off the table
FRONT, SIDE = 45, 135  # degrees from dead ahead, at most


class Shot(Struct, frozen=True, gc=False):
    weapon: str
    column: str
    base: int
    score: Mods
    result: Mods

    @property
    def needed(self) -> int:
        return self.base + total(self.score)


class Aim(Struct, frozen=True, gc=False):
    shooter: Stand
    target: Stand
    gap: int
    look: Look  # by the shooter, or by its spotter
    shots: tuple[Shot, ...]  # the best first
    bar: Bar | None  # why there are none


def look(state: State, watcher: Stand, target: Stand, halted: bool = False) -> Look:
    """detection-a to detection-g, ground-f, ground-g, types-r, types-u."""
    make = state.make(watcher)
    if target.place == "reserve" and make.kind not in ("aircraft", "battery"):
        bar = Bar(f"{state.name(target)} is off the table.", "types-q")
        return Look(watcher, spotting.gap_between(state, watcher, target), "", None, bar=bar)
    if target.place != "reserve" and not any(
        weapon in NEEDS_NO_DETECTION and column_for(state, weapon, target) for weapon in make.weapons
    ):
        return spotting.spot(state, watcher, target, halted)
    masked = state.make(target).kind == "helicopter" and spotting.sight(state, watcher, target).masked[1]
    return Look(
        watcher, spotting.gap_between(state, watcher, target), spotting.cover_of(state, target, make, masked), EXCUSED
    )


def column_for(state: State, weapon: str, target: Stand) -> str | None:
    """effect-c, types-h, types-j to types-p: the column that a weapon reads, or None for a dash."""
    make, scores = state.make(target), state.kit.charts.weapons[weapon].scores
    if make.special in scores:
        return make.special
    return make.column if make.column in scores and (target.place != "reserve" or not make.special) else None


@lru_cache(maxsize=20_000)
def reach_against(charts: Charts, shooter: Make, target: Make) -> int:
    """On the table: the range of the longest weapon that can harm it, or 0."""
    weapons = [charts.weapons[name] for name in shooter.weapons]
    harmful = (weapon for weapon in weapons if target.special in weapon.scores or target.column in weapon.scores)
    return max((weapon.range or ANY_RANGE for weapon in harmful), default=0)


def arc(stand: Stand, toward: Point) -> str:
    """arcs-a. A bearing on a line belongs to the more forward arc."""
    off = turn(stand.facing, bearing(stand.at, toward))
    return "front" if off <= FRONT else "side" if off <= SIDE else "rear"


def usable(state: State, shooter: Stand, target: Stand, gap: int) -> list[tuple[str, str]] | Bar:
    """effect-b, effect-c: each weapon that reaches and can harm the target, with its column."""
    make, weapons = state.make(shooter), state.kit.charts.weapons
    harmful = [(weapon, column) for weapon in make.weapons if (column := column_for(state, weapon, target))]
    if not harmful:
        other = state.make(target)
        what = COLUMNS[other.special if target.place == "reserve" and other.special else other.column][0]
        return Bar(
            f"{state.name(shooter)} has nothing that harms {what}.",
            "types-h" if "C_BATTERY" in make.weapons else "effect-c",
        )
    if target.place not in PRESENT:
        harmful = [pair for pair in harmful if pair[0] in REACHES.get(target.place, ())]
        if not harmful:
            return Bar(f"{state.name(target)} is not on the table.", "types-q")
    named = target.place == "reserve" and make.weapons[0] != "EWAC"  # types-u
    reaching = [pair for pair in harmful if named or (reach := weapons[pair[0]].range) is None or gap <= reach]
    if not reaching:
        longest = max(weapons[weapon].range or 0 for weapon, _ in harmful)
        return Bar(f"The range is {gap:,} m, and {state.name(shooter)} reaches {longest:,} m against it.", "effect-b")
    return reaching


def aim(state: State, shooter: Stand, target: Stand, option: str = "", spotted: Look | None = None) -> Aim:
    """`option` is the letter of the shooter's option; a reply has none."""
    gap = spotting.gap_between(state, shooter, target)
    seen = spotted or look(state, shooter, target, option == "B")
    weapons = usable(state, shooter, target, gap)
    if isinstance(weapons, Bar):
        return Aim(shooter, target, gap, seen, (), weapons)
    if bar := seen.bar or _cannot_bear(state, shooter, target, seen.cover, indirect=bool(spotted)):
        return Aim(shooter, target, gap, seen, (), bar)
    shots = [shot(state, shooter, target, weapon, column, seen.cover, option) for weapon, column in weapons]
    shots.sort(key=lambda shot: shot.needed - total(shot.result))
    return Aim(shooter, target, gap, seen, tuple(shots), None)


def _cannot_bear(state: State, shooter: Stand, target: Stand, cover: str, indirect: bool) -> Bar | None:
    """arcs-b to arcs-e, vehicles-c."""
    make = state.make(shooter)
    if shooter.place not in PRESENT and state.command(shooter).broken:
        return Bar("A broken group's stands off the table have ceased fire.", "morale-g")
    if cover and make.kind == "vehicle" and "remote_launcher" in state.make(target).features:
        return Bar(f"In cover, {state.name(target)} cannot be shot at by a vehicle.", "vehicles-c")
    if shooter.place != "table" or make.kind == "foot" or indirect:
        return None
    side = arc(shooter, spotting.ends(state, shooter, target)[1])
    if side != "front" and "fixed_gun" in make.features:
        return Bar(f"{state.name(shooter)} has a fixed gun, and shoots only to its front.", "arcs-d")
    return Bar(f"{state.name(shooter)} cannot shoot into its rear arc.", "arcs-b") if side == "rear" else None


def shot(state: State, shooter: Stand, target: Stand, weapon: str, column: str, cover: str, option: str) -> Shot:
    """effect-a, effect-d to effect-n, results-e to results-j. `wording.MODIFIERS` gives the rule of each key."""
    charts, own, other = state.kit.charts, state.make(shooter), state.make(target)
    score = ["moving_fire"] if option not in ("", "B") else []
    if cover:
        score += ["hard_cover" if cover == "hard" else "cover", *["atgw_cover"] * (weapon in ATGW)]
    score += ["shooter_pinned"] * shooter.pinned + ["shooter_repulsed"] * shooter.repulsed
    if other.kind == "vehicle" and target.place == "table" and weapon not in PLUNGING:
        side = arc(target, spotting.ends(state, shooter, target)[0])
        skirts = "flank_skirts_infantry" if own.kind == "foot" else "flank_skirts_other"
        score += (
            [] if side == "front" else ["rear" if side == "rear" else skirts if "skirts" in other.features else "flank"]
        )
    result = ["light_mortars"] if "light_mortars" in own.features else []
    result += ["transport"] * ("transport" in other.features)
    if other.kind == "aircraft":
        result += ["armoured_aircraft"] * ("armoured" in other.features)
        result += ["ew"] * ("ew" in other.features or _escorted(state, state.side(target)))
        result += ["night_no_radar"] * (state.light == "night" and "radar" not in own.features)
    values = charts.modifiers
    marked = (("target_suppression", values["target_suppression"] * target.markers),) if target.markers else ()
    return Shot(
        weapon,
        column,
        charts.weapons[weapon].scores[column],
        tuple([(key, values[key]) for key in score]),
        (*[(key, values[key]) for key in result], *marked),
    )


def _escorted(state: State, side: int) -> bool:
    return any(state.units[n].side == side and "EWAC" in state.units[n].make.weapons for n in state.stations)


def initiative(state: State, stand: Stand, enemy: Stand) -> Mods:
    """initiative-d, initiative-e, initiative-g, initiative-h: all but the bonus for detection."""
    values = state.kit.charts.modifiers
    times = {
        "higher_grade": state.group(stand).grade < state.group(enemy).grade,
        "opponent_fire_marker": enemy.fire,
        "own_suppression": stand.markers,
        "harmless": not any(column_for(state, weapon, enemy) for weapon in state.make(stand).weapons),
    }
    return tuple([(key, values[key] * count) for key, count in times.items() if count])
