"""Sight, cover and the score for detection. Nothing here changes the state, and the stands may be imagined ones."""

from functools import lru_cache

from msgspec import Struct

from wartable.board.plane import Point, Shape, between, distance, rectangle
from wartable.games.ww3.ground.sight import CLEAR, Blocker, Sightline, sightline
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.rules.conditions import smoke_works
from wartable.games.ww3.state import Screen, Stand, State

EXCUSED = 0  # as the score for detection
NEEDS_NO_DETECTION = frozenset(("AS", "EWAC", "AD_SAM", "C_BATTERY"))  # types-r
PRESENT = ("table", "raid")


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
