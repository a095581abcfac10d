"""What a stand could do from a point, and what could be done to it there. It is a quick estimate, for many points."""

import math

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Point, bearing, distance, rectangle, turn
from wartable.games.ww3.ground.sight import sightline
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.rules import aiming, spotting
from wartable.games.ww3.rules.aiming import reach_against
from wartable.games.ww3.staff.matches import CLEAR, SCREENED, THINNING, Bands, Enemy, Match, Own, match
from wartable.games.ww3.staff.stakes import Stakes
from wartable.games.ww3.state import Stand, State

WATCHED = 10  # the nearest enemies that are thought about


def _battery(state: State, group: int) -> Make | None:
    for n in state.groups[group].members:
        make = state.units[n].make
        if make.kind == "battery" and state.stands[n].place == "reserve" and "C_BATTERY" not in make.weapons:
            return make
    return None


def _bands(state: State, stand: Stand) -> Bands:
    """On the table they are the same for every watcher."""
    make = state.make(stand)
    return spotting.bands(state, make, stand, False), spotting.bands(state, make, stand, True)


class Foe(Struct, frozen=True, gc=False):
    stand: Stand
    cover: str
    enemy: Enemy


def _foe(stakes: Stakes, stand: Stand) -> Foe:
    state, charts = stakes.state, stakes.state.kit.charts
    make, group, values = state.make(stand), state.group(stand), charts.modifiers
    points = charts.grades[group.grade].tactical_points + charts.mobile_points * ("mobile" in group.traits)
    stride = max([0, *[tactic.before for tactic in map(charts.tactics.__getitem__, "BCE") if tactic.points <= points]])
    enemy = Enemy(
        make,
        group.grade,
        stakes.harm(stand),
        _bands(state, stand),
        _battery(state, state.units[stand.n].group),
        values["shooter_pinned"] * stand.pinned + values["shooter_repulsed"] * stand.repulsed,
        0 if stand.pinned or stand.repulsed else round(charts.moves[make.mobility][0] * stride),
        stand.fire,
    )
    return Foe(stand, spotting.cover_of(state, stand, make, False), enemy)


class View(Struct, frozen=True, gc=False):
    prospect: float = 0  # its best shot from there in the next turn
    moving: float = 0  # its best shot on the move
    danger: float = 0
    threat: Point | None = None  # the enemy to face


class Outlook:
    """One stand's, for points within `stride` of a centre."""

    def __init__(self, stakes: Stakes, stand: Stand, centre: Point, stride: int = 0) -> None:
        self.stakes, self.stand, self.state = stakes, stand, stakes.state
        state, charts, known = self.state, self.state.kit.charts, stakes.foes
        self.make = make = state.make(stand)
        near = state.near(1 - state.side(stand), centre, stride + charts.farthest_detection)
        near = [enemy for enemy in near if not state.command(enemy).broken]
        near.sort(key=lambda enemy: distance(centre, enemy.at))
        armed = [e for e in near[WATCHED:] if reach_against(charts, state.make(e), make) > charts.numbers.march_ban_m]
        self.foes: list[Foe] = [
            known.get(enemy.n) or known.setdefault(enemy.n, _foe(stakes, enemy))
            for enemy in (*near[:WATCHED], *armed[: WATCHED // 3])
        ]
        self._matches: list[tuple[int, int, Foe, Match, tuple[str, str]]] = []
        if self.foes:
            own, flying = self._own(), "helicopter"
            for foe in self.foes:
                kinds = flying * (make.kind == flying), flying * (foe.enemy.make.kind == flying)
                self._matches.append((*foe.stand.at, foe, match(charts, own, foe.enemy), kinds))

    def _own(self) -> Own:
        state, stakes, stand = self.state, self.stakes, self.stand
        return Own(
            self.make,
            state.group(stand).grade,
            stakes.harm(stand),
            (_bands(state, replace(stand, moved=False)), _bands(state, replace(stand, moved=True))),
            _battery(state, state.units[stand.n].group),
            stakes.weights.reply,
            stakes.weights.unturned,
            stakes.weights.rush,
            stakes.weights.deterrence,
            max(1, stakes.boldness),
        )

    def _arc(self, foe: Foe, at: Point) -> int:
        if (off := turn(foe.stand.facing, bearing(foe.stand.at, at))) <= aiming.FRONT:
            return 0
        skirts = "flank_skirts_infantry" if self.make.kind == "foot" else "flank_skirts_other"
        key = "rear" if off > aiming.SIDE else skirts if "skirts" in foe.enemy.make.features else "flank"
        return self.state.kit.charts.modifiers[key]

    def _smoke(self, a: Point, b: Point, kinds: tuple[str, str]) -> int:
        """Smoke that was laid in this turn will last through the enemy's. Any is gone by its own next turn."""
        if not spotting.sight_between(self.state, a, b, kinds).blocker:
            return CLEAR
        fresh = (screen for screen in self.state.screens if screen.kind == "smoke" and not screen.lingering)
        lasts = any(rectangle(each.at, each.width, each.depth, each.angle).crossed(a, b) for each in fresh)
        return SCREENED if lasts else THINNING

    def at(self, point: Point, moved: bool) -> View:
        if not self.foes:
            return View()
        state, make, weights, (px, py) = self.state, self.make, self.stakes.weights, point
        ground, size, flying = state.ground, state.kit.numbers.stand_m, make.kind == "helicopter"
        shelter = "" if flying else "hard" if self.stand.dug_in and not moved else ground.place(point)[1]
        seen_within = self._matches[0][3].own.bands[moved][bool(shelter)][1]
        prospect = moving = worst = shelled = every = unseen = 0.0
        threat, threats = None, list[tuple[float, Point]]()
        for x, y, foe, pair, kinds in self._matches:
            gap = int(math.sqrt((x - px) * (x - px) + (y - py) * (y - py)) + 0.5) - size
            enemy = foe.enemy
            if gap > pair.horizon or (gap - enemy.lunge > seen_within and gap > enemy.bands[foe.cover != ""][1]):
                continue
            line = sightline(ground, point, at := foe.stand.at, kinds)
            if line.blocker:
                if weights.corners and enemy.lunge and not ground.place(point)[2]:
                    unseen = max(unseen, pair.at(max(0, gap), moved, shelter, foe.cover, 0, CLEAR)[3])
                continue
            halted, rushed, spotting, danger, shells = pair.at(
                gap if gap > 0 else 0,
                moved,
                shelter or "cover" * line.masked[0],
                foe.cover or "cover" * line.masked[1],
                self._arc(foe, point) if gap <= pair.reach and enemy.make.kind == "vehicle" else 0,
                self._smoke(point, at, kinds) if state.screens else CLEAR,
            )
            if halted > prospect or spotting > prospect:
                prospect = max(halted, spotting)
            if rushed > moving:
                moving = rushed
            if shells > shelled:
                shelled = shells
            if danger:
                threats.append((danger, at))
                every += danger
                if danger > worst:
                    worst, threat = danger, at
        if threat and len(threats) > 1 and make.kind == "vehicle":
            front = bearing(point, threat)
            flanking = [danger for danger, at in threats if turn(front, bearing(point, at)) > aiming.FRONT]
            every += (weights.outflanked - 1) * sum(flanking)
        danger = worst + weights.crossfire * min(every - worst + shelled, 4 * max(worst, shelled))
        return View(prospect, moving, max(danger, weights.corners * unseen), threat)
