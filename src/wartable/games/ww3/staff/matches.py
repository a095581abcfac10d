"""What two stands could do to each other at each range, wherever they are. It is a quick estimate, kept as a table."""

from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct

from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.kit.makes import ATGW, Make
from wartable.games.ww3.rules import odds
from wartable.games.ww3.rules.aiming import ANY_RANGE
from wartable.games.ww3.staff.stakes import Harm, expected

ANSWERING = 0.6  # of replies get past the initiative
CALLED = 0.5  # of a battery's worth goes to any one spotter
THROUGH_SMOKE = 0.2  # of a danger is left, since the enemy may go round
CLEAR, THINNING, SCREENED = range(3)  # no smoke; smoke that clears before the enemy's turn; smoke that lasts through it

Blow = tuple[int, odds.Chances]  # a weapon's range, and its results
Bands = tuple[tuple[int, int], tuple[int, int]]  # within which a stand is seen, in the open and in cover
Outcome = tuple[float, float, float, float, float]  # a halted shot, one on the move, spotting, danger, being shelled


@lru_cache(maxsize=20_000)
def blows(charts: Charts, shooter: Make, target: Make, grade: str, cover: str, score: int) -> tuple[Blow, ...]:
    """The best first. `score` is every modifier but cover's."""
    found, values = [], charts.modifiers
    for name in shooter.weapons:
        weapon = charts.weapons[name]
        if base := weapon.scores.get(target.special) or weapon.scores.get(target.column):
            shelter = values["hard_cover" if cover == "hard" else "cover"] + values["atgw_cover"] * (name in ATGW)
            found.append((base + score + shelter * bool(cover), weapon.range or ANY_RANGE))
    return tuple((reach, odds._chances(charts, grade, needed, 0)) for needed, reach in sorted(found))


def _landed(weapons: tuple[Blow, ...], gap: int, harm: Harm) -> float:
    for reach, chances in weapons:
        if gap <= reach:
            return expected(chances, harm)
    return 0


class Own(Struct, frozen=True, cache_hash=True):
    make: Make
    grade: str
    harm: Harm
    bands: tuple[Bands, Bands]  # halted, and after a move
    guns: Make | None  # that it can spot for
    reply: float  # the weights of those names
    unturned: float
    rush: float
    deterrence: float
    boldness: float


class Enemy(Struct, frozen=True, cache_hash=True):
    make: Make
    grade: str
    harm: Harm
    bands: Bands
    guns: Make | None
    hindrance: int  # to its own shots
    lunge: int  # metres that it can move and still fire
    fire: bool


class Match:
    """Nothing changes between one of its `steps` of range and the next, and nothing happens beyond its `horizon`."""

    __slots__ = ("_known", "charts", "enemy", "horizon", "own", "reach", "steps")

    def __init__(self, charts: Charts, own: Own, enemy: Enemy) -> None:
        self.charts, self.own, self.enemy = charts, own, enemy
        self._known: dict[tuple[int, bool, str, str, int, int], Outcome] = {}
        seen, sees = [*own.bands[0][0], *own.bands[0][1], *own.bands[1][0], *own.bands[1][1]], sum(enemy.bands, ())
        mine = [reach for reach, _ in blows(charts, own.make, enemy.make, enemy.grade, "", 0)]
        theirs = [reach for reach, _ in blows(charts, enemy.make, own.make, own.grade, "", 0)]
        self.steps = sorted({*seen, *sees, *mine, *theirs, *[gap + enemy.lunge for gap in seen + theirs]})
        self.reach = max(mine, default=-1)  # of its own weapons
        self.horizon = max(
            min(max(sees), ANY_RANGE if own.guns else self.reach),
            min(max(seen), max(theirs)) + enemy.lunge if theirs else -1,
            max(seen) if enemy.guns else -1,
        )

    def at(self, gap: int, moved: bool, mine: str, theirs: str, arc: int, smoke: int) -> Outcome:
        """`mine` and `theirs` are the cover of each, and `arc` is the modifier for the side that the enemy shows."""
        if (known := self._known.get(key := (bisect_left(self.steps, gap), moved, mine, theirs, arc, smoke))) is None:
            known = self._known[key] = self.work_out(gap, moved, mine, theirs, arc, smoke)
        return known

    def work_out(self, gap: int, moved: bool, mine: str, theirs: str, arc: int, smoke: int) -> Outcome:
        charts, own, foe, make = self.charts, self.own, self.enemy, self.own.make
        halted, on_the_move = charts.modifiers["halted_or_fire_marker"], charts.modifiers["moving_fire"]
        seen_within, sees_within = own.bands[moved][bool(mine)], foe.bands[bool(theirs)]
        seen, sees = self._detects(gap, seen_within, halted), self._detects(gap, sees_within, halted)
        hidden = mine and foe.make.kind == "vehicle" and "remote_launcher" in make.features
        taken = 0 if hidden else _landed(blows(charts, foe.make, make, own.grade, mine, foe.hindrance), gap, own.harm)
        dealt = prospect = moving = spotting = shelled = 0.0
        if sees:
            dealt = _landed(blows(charts, make, foe.make, foe.grade, theirs, arc), gap, foe.harm)
            if dealt and arc:
                ahead = _landed(blows(charts, make, foe.make, foe.grade, theirs, 0), gap, foe.harm)
                dealt = ahead + (dealt - ahead) * own.unturned
            if dealt:
                reply = taken * seen * ANSWERING * own.reply / own.boldness
                rushed = _landed(blows(charts, make, foe.make, foe.grade, theirs, arc + on_the_move), gap, foe.harm)
                rushed *= smoke == CLEAR and self._detects(gap, sees_within, halted * foe.fire)
                prospect, moving = dealt * sees - reply, rushed - reply
            if own.guns:
                spotting = _landed(blows(charts, own.guns, foe.make, foe.grade, theirs, 0), 0, foe.harm) * sees * CALLED
        if smoke == SCREENED:
            seen *= THROUGH_SMOKE
        danger = taken * seen
        if foe.lunge and not hidden and smoke != SCREENED:
            nearer = max(0, gap - foe.lunge)
            rush = blows(charts, foe.make, make, own.grade, mine, foe.hindrance + on_the_move)
            danger = max(danger, _landed(rush, nearer, own.harm) * self._detects(nearer, seen_within, 0) * own.rush)
        if foe.guns and seen:
            shelled = _landed(blows(charts, foe.guns, make, own.grade, mine, 0), 0, own.harm) * seen * CALLED
        return prospect, moving, spotting, max(danger / 4, danger - dealt * sees * own.deterrence), shelled

    def _detects(self, gap: int, bands: tuple[int, int], bonus: int) -> float:
        if gap > bands[1]:
            return 0
        numbers = self.charts.numbers
        return min(6, 7 + bonus - (numbers.near_score if gap <= bands[0] else numbers.far_score)) / 6


match = lru_cache(maxsize=4096)(Match)
