"""What one stand could do to another: sight, cover, detection and the score for effect.

Nothing here changes the state, and the stands may be imagined ones. Previews and the dice both use it.
"""

from functools import lru_cache

from msgspec import Struct

from wartable.board.plane import Point, Shape, bearing, between, distance, rectangle, turn
from wartable.games.ww3.events.wording import COLUMNS, Mods, total
from wartable.games.ww3.ground.sight import CLEAR, Blocker, Sightline, sightline
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.kit.makes import ATGW, BARRAGES, SAMS, Make
from wartable.games.ww3.rules.conditions import smoke_works
from wartable.games.ww3.state import Screen, Stand, State

ANY_RANGE = 10**6
EXCUSED = 0  # as the score for detection
NEEDS_NO_DETECTION = frozenset(("AS", "EWAC", "AD_SAM", "C_BATTERY"))  # types-r
PLUNGING = (*BARRAGES, "MORTARS", "C_BATTERY")  # these ignore the target's arcs
REACHES = {"station": ("AS", *SAMS), "reserve": ("STRIKE", "CAS", "C_BATTERY", "EWAC")}  # off the table
PRESENT = ("table", "raid")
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


class Look(Struct, frozen=True, gc=False):
    """One stand's chance to detect another."""

    watcher: Stand
    gap: int
    cover: str  # the target's: "", "cover" or "hard"
    score: int | None  # none if it cannot, and `bar` says why
    bonus: int = 0
    bands: tuple[int, int] = (0, 0)
    bar: Bar | None = None
    contested: bool = False  # types-v: it must beat the target's initiative instead

    @property
    def chance(self) -> float:
        return 0 if self.score is None else min(6, max(0, 7 - self.score + self.bonus)) / 6


class Aim(Struct, frozen=True, gc=False):
    shooter: Stand
    target: Stand
    gap: int
    look: Look  # by the shooter, or by its spotter
    shots: tuple[Shot, ...]  # the best first
    bar: Bar | None  # why there are none


def ends(state: State, a: Stand, b: Stand) -> tuple[Point, Point]:
    """A stand off the table counts as being at the nearest point of its base edge."""
    if a.place in PRESENT and b.place in PRESENT:
        return a.at, b.at
    x = a.at[0] if a.place in PRESENT else b.at[0] if b.place in PRESENT else state.layout.width // 2
    return (
        a.at if a.place in PRESENT else (x, state.edge(state.side(a))),
        b.at if b.place in PRESENT else (x, state.edge(state.side(b))),
    )


def gap_between(state: State, a: Stand, b: Stand) -> int:
    if a.place == b.place == "table":
        return state.gap(a.at, b.at)
    present = (a.place in PRESENT) + (b.place in PRESENT)
    return max(0, distance(*ends(state, a, b)) - present * state.kit.numbers.stand_m // 2)


@lru_cache(maxsize=256)
def _smoke(screen: Screen) -> Shape:
    return rectangle(screen.at, screen.width, screen.depth, screen.angle)


def sight_between(state: State, a: Point, b: Point, kinds: tuple[str, str]) -> Sightline:
    """The terrain, and then smoke-e."""
    flying = ("helicopter", "aircraft")
    line = sightline(state.ground, a, b, (kinds[0] * (kinds[0] in flying), kinds[1] * (kinds[1] in flying)))
    if state.screens and not line.blocker and smoke_works(state):
        for screen in state.screens:
            if screen.kind == "smoke" and (span := _smoke(screen).crossed(a, b)):
                return Sightline(Blocker(between(a, b, span[0]), "smoke", "smoke-e"), line.masked)
    return line


def sight(state: State, a: Stand, b: Stand) -> Sightline:
    return sight_between(state, *ends(state, a, b), (state.make(a).kind, state.make(b).kind))


def cover_of(state: State, target: Stand, watcher: Make, masked: bool) -> str:
    """ground-a to ground-e, ground-k, engineering-c."""
    kind = state.make(target).kind
    if target.place != "table":
        return ""
    if kind == "helicopter":
        return "cover" * (masked and watcher.kind not in ("helicopter", "aircraft"))
    return "hard" if target.dug_in else state.ground.place(target.at)[1] or "cover" * masked


def shelter(state: State, look: Look, target: Stand) -> str:
    """The rule that gives a target the cover that was found for it, if it has any."""
    if not look.cover:
        return ""
    if state.make(target).kind == "helicopter":
        return "ground-k"
    if target.dug_in:
        return "engineering-c"
    _, cover, deep = state.ground.place(target.at)
    if not cover:
        return "ground-a"
    around = [piece for piece in state.ground.pieces_at(target.at) if piece.terrain.cover == cover]
    within = deep or (look.watcher.place == "table" and any(piece.shape.holds(look.watcher.at) for piece in around))
    outside, inside = ("ground-d", "ground-e") if cover == "hard" else ("ground-b", "ground-c")
    return inside if within else outside


def visibility(state: State, look: Look, target: Stand) -> tuple[str, ...]:
    """The rules of light and weather that `bands` has applied."""
    if _on_radar(state, state.make(look.watcher), target):
        return ()
    dark = "night-e" if state.light == "twilight" else "night-g" if look.cover else "night-f"
    light = ("illumination-d" if lit(state, target) else dark,) * (state.light != "day")
    return light + ("weather-b",) * bool(state.adverse)


def _on_radar(state: State, watcher: Make, target: Stand) -> bool:
    return state.make(target).kind == "aircraft" and "radar" in watcher.features


def bands(state: State, watcher: Make, target: Stand, covered: bool) -> tuple[int, int]:
    """detection-b, in the light and the weather of the moment: night-e to night-g, illumination-d, weather-b."""
    charts, kind = state.kit.charts, state.make(target).kind
    if kind == "aircraft":
        near, far = charts.detection["aircraft", False, True]
        if _on_radar(state, watcher, target):
            return near, far
    else:
        near, far = charts.detection["infantry" if kind == "foot" else "vehicle_or_helicopter", covered, target.moved]
    if state.light == "day" and not state.adverse:
        return near, far
    conditions = [state.light] * (state.light != "day" and not lit(state, target))
    for name in conditions + ["adverse_weather"] * bool(state.adverse):
        seen = charts.visibility[name]
        cap = seen.cap_cover if covered else seen.cap_open
        near, far = int(min(near, cap) * seen.factor), int(min(far, cap) * seen.factor)
    return near, far


def lit(state: State, stand: Stand) -> bool:
    return stand.place in PRESENT and any(
        screen.kind == "light" and 2 * distance(screen.at, stand.at) <= screen.width for screen in state.screens
    )


def look(state: State, watcher: Stand, target: Stand, halted: bool = False) -> Look:
    """detection-a to detection-g, ground-f, ground-g, types-r, types-u."""
    make = state.make(watcher)
    if target.place == "reserve" and make.kind not in ("aircraft", "battery"):
        bar = Bar(f"{state.name(target)} is off the table.", "types-q")
        return Look(watcher, gap_between(state, watcher, target), "", None, bar=bar)
    if target.place != "reserve" and not any(
        weapon in NEEDS_NO_DETECTION and column_for(state, weapon, target) for weapon in make.weapons
    ):
        return spot(state, watcher, target, halted)
    masked = state.make(target).kind == "helicopter" and sight(state, watcher, target).masked[1]
    return Look(watcher, gap_between(state, watcher, target), cover_of(state, target, make, masked), EXCUSED)


def locates(state: State, stand: Stand) -> bool:
    """types-v: off the table nobody rolls to detect, so only the classes of types-r have the bonus for it."""
    return not NEEDS_NO_DETECTION.isdisjoint(state.make(stand).weapons)


def spot(state: State, watcher: Stand, target: Stand, halted: bool = True) -> Look:
    """By eye, whatever its weapons."""
    make, numbers, gap = state.make(watcher), state.kit.numbers, gap_between(state, watcher, target)
    if watcher.place == "reserve" and state.make(target).kind not in ("helicopter", "aircraft"):
        return Look(watcher, gap, "", None, bar=Bar(f"{state.name(watcher)} is off the table.", "types-q"))
    line = sight(state, watcher, target) if gap <= state.kit.charts.farthest_detection else CLEAR
    cover = cover_of(state, target, make, line.masked[1])
    if line.blocker:
        return Look(watcher, gap, cover, None, bar=Bar(f"Sight is blocked by {line.blocker.what}.", line.blocker.rule))
    near, far = bands(state, make, target, bool(cover))
    if gap > far:
        reason = f"{seen_as(state, target, cover, watcher)} can be detected within {far:,} m, and this is {gap:,} m."
        return Look(watcher, gap, cover, None, 0, (near, far), Bar(reason, "detection-e"))
    bonus = state.kit.charts.modifiers["halted_or_fire_marker"] if halted or target.fire else 0
    return Look(watcher, gap, cover, numbers.near_score if gap <= near else numbers.far_score, bonus, (near, far))


def seen_as(state: State, target: Stand, cover: str, watcher: Stand | None = None) -> str:
    """The row of the detection table, and whatever shortens it."""
    kind, pace = state.make(target).kind, "moving" if target.moved else "halted"
    if watcher and _on_radar(state, state.make(watcher), target):
        return "An aircraft on radar"
    place = "in cover" if cover else "in the open"
    row = {"aircraft": "An aircraft", "foot": f"{pace.title()} infantry {place}"}.get(kind, f"A {pace} {kind} {place}")
    light = {"day": "", "twilight": " in twilight", "night": " at night"}[state.light]
    light = " in a lit zone" if light and lit(state, target) else light
    return f"{row}{light}{' in adverse weather' * bool(state.adverse)}"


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
    gap = gap_between(state, shooter, target)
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
    side = arc(shooter, ends(state, shooter, target)[1])
    if side != "front" and "fixed_gun" in make.features:
        return Bar(f"{state.name(shooter)} has a fixed gun, and shoots only to its front.", "arcs-d")
    return Bar(f"{state.name(shooter)} cannot shoot into its rear arc.", "arcs-b") if side == "rear" else None


def shot(state: State, shooter: Stand, target: Stand, weapon: str, column: str, cover: str, option: str) -> Shot:
    """effect-a, effect-d to effect-n, results-e to results-j."""
    charts, own, other = state.kit.charts, state.make(shooter), state.make(target)
    score = ["moving_fire"] if option not in ("", "B") else []
    if cover:
        score += ["hard_cover" if cover == "hard" else "cover", *["atgw_cover"] * (weapon in ATGW)]
    score += ["shooter_pinned"] * shooter.pinned + ["shooter_repulsed"] * shooter.repulsed
    if other.kind == "vehicle" and target.place == "table" and weapon not in PLUNGING:
        side = arc(target, ends(state, shooter, target)[0])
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
