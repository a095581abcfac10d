"""What a stand could do from a point, and what could be done to it there. It is a quick estimate, for many points."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Point, bearing, distance, rectangle, turn
from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.kit.makes import ATGW, Make
from wartable.games.ww3.rules import aiming, odds
from wartable.games.ww3.staff.stakes import Harm, Stakes, expected
from wartable.games.ww3.state import Stand, State

WATCHED = 10  # the nearest enemies that are thought about
ANSWERING = 0.6  # of replies get past the initiative
CALLED = 0.5  # of a battery's worth goes to any one spotter
THROUGH_SMOKE = 0.2  # of a danger is left, since the enemy may go round
Blow = tuple[int, odds.Chances]  # a weapon's range, and its results


@lru_cache(maxsize=20_000)
def blows(charts: Charts, shooter: Make, target: Make, grade: str, cover: str, score: int) -> tuple[Blow, ...]:
    """The best first. `score` is every modifier but cover's."""
    found, values = [], charts.modifiers
    for name in shooter.weapons:
        weapon = charts.weapons[name]
        if base := weapon.scores.get(target.special) or weapon.scores.get(target.column):
            shelter = values["hard_cover" if cover == "hard" else "cover"] + values["atgw_cover"] * (name in ATGW)
            found.append((base + score + shelter * bool(cover), weapon.range or 10**6))
    return tuple((reach, odds._chances(charts, grade, needed, 0)) for needed, reach in sorted(found))


def reach_against(charts: Charts, shooter: Make, target: Make) -> int:
    return max((reach for reach, _ in blows(charts, shooter, target, "C", "", 0)), default=0)


def _landed(weapons: tuple[Blow, ...], gap: int, harm: Harm) -> float:
    for reach, chances in weapons:
        if gap <= reach:
            return expected(chances, harm)
    return 0


def batteries(state: State, group: int) -> list[Make]:
    ready = [stand for stand in state.members(group) if stand.place == "reserve"]
    return [
        make for stand in ready if (make := state.make(stand)).kind == "battery" and "C_BATTERY" not in make.weapons
    ]


class Foe(Struct, frozen=True, gc=False):
    stand: Stand
    make: Make
    grade: str
    harm: Harm
    cover: str
    bands: tuple[tuple[int, int], tuple[int, int]]  # within which it is seen, in the open and in cover
    hindrance: int  # to its own shots
    lunge: int  # metres that it can move and still fire
    guns: Make | None


class View(Struct, frozen=True, gc=False):
    prospect: float = 0  # its best shot from there in the next turn
    moving: float = 0  # its best shot on the move
    danger: float = 0
    threat: Point | None = None  # the enemy to face


class Outlook:
    """One stand's, for points within `stride` of a centre."""

    def __init__(self, stakes: Stakes, stand: Stand, centre: Point, stride: int = 0) -> None:
        self.stakes, self.stand, self.state = stakes, stand, stakes.state
        state = self.state
        self.make, self.grade, self.harm = state.make(stand), state.group(stand).grade, stakes.harm(stand)
        near = state.near(1 - state.side(stand), centre, stride + state.kit.charts.farthest_detection)
        near = sorted((e for e in near if not state.command(e).broken), key=lambda enemy: distance(centre, enemy.at))
        armed = [enemy for enemy in near[WATCHED:] if self._far_reaching(enemy)]
        self.foes = [self._foe(enemy) for enemy in (*near[:WATCHED], *armed[: WATCHED // 3])]
        guns = batteries(state, state.units[stand.n].group) if self.foes else []
        self.guns = guns[0] if guns else None
        self._bands = {
            moved: [aiming.bands(state, self.make, replace(stand, moved=moved), hid) for hid in (False, True)]
            for moved in (False, True)
            if self.foes
        }

    def _far_reaching(self, enemy: Stand) -> bool:
        charts = self.state.kit.charts
        return reach_against(charts, self.state.make(enemy), self.make) > charts.numbers.march_ban_m

    def _foe(self, enemy: Stand) -> Foe:
        state, charts = self.state, self.state.kit.charts
        make, group, values = state.make(enemy), state.group(enemy), charts.modifiers
        points = charts.grades[group.grade].tactical_points + charts.mobile_points * ("mobile" in group.traits)
        stride = max(
            (tactic.before for tactic in map(charts.tactics.__getitem__, "BCE") if tactic.points <= points), default=0
        )
        guns = batteries(state, state.units[enemy.n].group)
        return Foe(
            enemy,
            make,
            group.grade,
            self.stakes.harm(enemy),
            aiming.cover_of(state, enemy, self.make, False),
            (aiming.bands(state, self.make, enemy, False), aiming.bands(state, self.make, enemy, True)),
            values["shooter_pinned"] * enemy.pinned + values["shooter_repulsed"] * enemy.repulsed,
            0 if enemy.pinned or enemy.repulsed else round(charts.moves[make.mobility][0] * stride),
            guns[0] if guns else None,
        )

    def _detects(self, gap: int, bands: tuple[int, int], bonus: int) -> float:
        numbers = self.state.kit.numbers
        return (
            0
            if gap > bands[1]
            else min(6, 7 + bonus - (numbers.near_score if gap <= bands[0] else numbers.far_score)) / 6
        )

    def _arc(self, foe: Foe, at: Point) -> int:
        if foe.make.kind != "vehicle" or (off := turn(foe.stand.facing, bearing(foe.stand.at, at))) <= aiming.FRONT:
            return 0
        skirts = "flank_skirts_infantry" if self.make.kind == "foot" else "flank_skirts_other"
        key = "rear" if off > aiming.SIDE else skirts if "skirts" in foe.make.features else "flank"
        return self.state.kit.charts.modifiers[key]

    def _screened(self, a: Point, b: Point) -> bool:
        """By smoke that was laid in this turn, and so will last through the enemy's."""
        fresh = (screen for screen in self.state.screens if screen.kind == "smoke" and not screen.lingering)
        return any(rectangle(each.at, each.width, each.depth, each.angle).crossed(a, b) for each in fresh)

    def at(self, point: Point, moved: bool) -> View:
        if not self.foes:
            return View()
        state, make, stand, weights = self.state, self.make, self.stand, self.stakes.weights
        charts, size = state.kit.charts, state.kit.numbers.stand_m
        halted, on_the_move = charts.modifiers["halted_or_fire_marker"], charts.modifiers["moving_fire"]
        flying = make.kind == "helicopter"
        shelter = "" if flying else "hard" if stand.dug_in and not moved else state.ground.place(point)[1]
        prospect = moving = spotting = worst = shelled = 0.0
        threat, threats = None, list[tuple[float, Point]]()
        for foe in self.foes:
            gap = max(0, distance(point, foe.stand.at) - size)
            if gap > foe.bands[bool(foe.cover)][1] and gap - foe.lunge > self._bands[moved][bool(shelter)][1]:
                continue
            line = aiming.sight_between(state, point, foe.stand.at, (make.kind, foe.make.kind))
            smoked = bool(line.blocker and line.blocker.what == "smoke")  # gone by its own next turn
            if line.blocker and not smoked:
                continue
            mine, theirs = shelter or "cover" * line.masked[0], foe.cover or "cover" * line.masked[1]
            seen_within, sees_within = self._bands[moved][bool(mine)], foe.bands[bool(theirs)]
            seen, sees = self._detects(gap, seen_within, halted), self._detects(gap, sees_within, halted)
            hidden = mine and foe.make.kind == "vehicle" and "remote_launcher" in make.features
            against = () if hidden else blows(charts, foe.make, make, self.grade, mine, foe.hindrance)
            taken = _landed(against, gap, self.harm)
            dealt = 0.0
            if sees:
                arc = self._arc(foe, point)
                dealt = _landed(blows(charts, make, foe.make, foe.grade, theirs, arc), gap, foe.harm)
                reply = taken * seen * ANSWERING * weights.reply / max(1, self.stakes.boldness)
                if dealt and arc:
                    ahead = _landed(blows(charts, make, foe.make, foe.grade, theirs, 0), gap, foe.harm)
                    dealt = ahead + (dealt - ahead) * weights.unturned
                if dealt:
                    prospect = max(prospect, dealt * sees - reply)
                    rushed = _landed(blows(charts, make, foe.make, foe.grade, theirs, arc + on_the_move), gap, foe.harm)
                    rushed *= not smoked and self._detects(gap, sees_within, halted * foe.stand.fire)
                    moving = max(moving, rushed - reply)
                if self.guns:
                    shells = _landed(blows(charts, self.guns, foe.make, foe.grade, theirs, 0), 0, foe.harm)
                    spotting = max(spotting, shells * sees * CALLED)
            if smoked and self._screened(point, foe.stand.at):
                seen *= THROUGH_SMOKE
                against = ()
            danger = taken * seen
            if foe.lunge and against:
                nearer = max(0, gap - foe.lunge)
                rush = blows(charts, foe.make, make, self.grade, mine, foe.hindrance + on_the_move)
                danger = max(
                    danger, _landed(rush, nearer, self.harm) * self._detects(nearer, seen_within, 0) * ANSWERING
                )
            danger = max(danger / 4, danger - dealt * sees * ANSWERING / 2)
            threats.append((danger, foe.stand.at))
            if danger > worst:
                worst, threat = danger, foe.stand.at
            if foe.guns and seen:
                shells = _landed(blows(charts, foe.guns, make, self.grade, mine, 0), 0, self.harm)
                shelled = max(shelled, shells * seen * CALLED)
        every = sum(danger for danger, _ in threats)
        if threat and make.kind == "vehicle":
            front = bearing(point, threat)
            flanking = (danger for danger, at in threats if danger and turn(front, bearing(point, at)) > aiming.FRONT)
            every += (weights.outflanked - 1) * sum(flanking)
        danger = worst + weights.crossfire * min(every - worst + shelled, 4 * max(worst, shelled))
        return View(max(prospect, spotting), moving, danger, threat)
