"""The expected worth of a land battle, from the combat table's own cells."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import LandResult, Table
from wartable.games.ipw.kit.tables import Crt
from wartable.games.ipw.rules import strengths
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.staff.stakes import Stakes

FACES = range(1, 7)
GRAIN = 4  # a guessed ratio is rounded to quarters


class Chances(NamedTuple):
    """Of each thing that the table can do to one side."""

    roll: float
    hit: float
    eliminated: float
    option: float  # to stand or retreat
    retreat: float  # after a roll or a hit


def _chances(codes: Sequence[str]) -> Chances:
    first = Counter(code[0] for code in codes)
    counts = *(first[letter] for letter in "SBEO"), sum(code.endswith("R") for code in codes)
    return Chances(*(count / len(codes) for count in counts))


class Odds:
    """One combat table, as the attacker's and the defender's chances."""

    def __init__(self, table: Table[LandResult]) -> None:
        self._table = table
        self._least = [float(column.least) for column in table.columns]
        self.exact = lru_cache(maxsize=None)(self._exact)
        self._guessed = [self._guess(n / GRAIN) for n in range(int(2 * GRAIN * self._least[-1]) + 1)]

    def column(self, ratio: float) -> int:
        return max(1, bisect_right(self._least, ratio + 1e-9))

    def _exact(self, column: int, drm: int) -> tuple[Chances, Chances]:
        return self._over([self._table.result(column, die + drm) for die in FACES])

    def _guess(self, ratio: float) -> tuple[Chances, Chances]:
        trials = (0.6, 0), (0.8, 1), (1.0, 0), (1.1, 1)
        return self._over([self._table.result(self.column(ratio * x), die + drm) for x, drm in trials for die in FACES])

    def guessed(self, ratio: float) -> tuple[Chances, Chances]:
        """For an attack that has yet to form, and may come weaker than it could, or with a modifier."""
        return self._guessed[min(len(self._guessed) - 1, round(ratio * GRAIN))]

    @staticmethod
    def _over(results: list[LandResult]) -> tuple[Chances, Chances]:
        return _chances([result.attacker for result in results]), _chances([result.defender for result in results])


odds_on = lru_cache(maxsize=16)(Odds)


def toll(stakes: Stakes, units: Iterable[UnitNumber], chances: Chances, hex_worth: float, hemmed_in: bool) -> float:
    """What a stack expects to lose in a battle, its hex included. It stands or retreats, whichever costs less."""
    rolled = struck = eliminated = abandoned = 0.0
    rolled_away = struck_away = 1.0  # the chances that nothing is left
    state = stakes.state
    for unit in units:
        roll, hit, lost = stakes.prices(unit)
        rolled, struck, eliminated = rolled + roll, struck + hit, eliminated + lost
        abandoned += lost if not state.face(unit).move else 1.5 * roll if hemmed_in else 0
        if state.broken(unit):
            rolled_away *= roll / hit if hit else 0
        else:
            rolled_away = struck_away = 0
    retreating = abandoned + hex_worth
    wiped_out = chances.roll * rolled_away + chances.hit * struck_away
    return (
        chances.roll * rolled
        + chances.hit * struck
        + chances.eliminated * (eliminated + hex_worth)
        + chances.option * min(rolled + rolled_away * hex_worth, retreating)
        + chances.retreat * retreating * (1 - struck_away / 2)
        + max(wiped_out - chances.retreat * (1 - struck_away / 2), 0) * hex_worth
    )


class Fight:
    """A battle for one hex, as its attacker sees it. `prize` is what clearing the hex is worth."""

    def __init__(self, stakes: Stakes, hex: Hex, defenders: Sequence[UnitNumber], prize: float) -> None:
        self.stakes, self.hex, self.defenders, self.prize = stakes, hex, defenders, prize
        state, theatre = stakes.state, stakes.kit.theatre
        self.air_cover = sum(strengths.bombing_strength(state, n) for n in strengths.defending_aircraft(state, hex))
        hazards = state.index.hazards[ENEMY[state.phasing]]
        self._exits = [near for near, _ in stakes.atlas.steps("foot")[hex] if not hazards[near]]
        ground = theatre.ground[hex]
        self._open = ground.terrain in stakes.kit.tables.modifiers["combined_arms"].terrains
        self._open &= "city" not in ground.features

    def column_and_drm(self, posts: Mapping[UnitNumber, Hex], support: int, crt: Crt) -> tuple[int, int]:
        stakes, hex = self.stakes, self.hex
        state, kit = stakes.state, stakes.kit
        origins, light = tuple(sorted(set(posts.values()))), kit.theatre.terrain[hex].light_attack
        attack, arms = support, set[str]()
        for unit in posts:
            categories = kit.units[unit].categories
            attack += state.face(unit).combat * (light if "light" in categories else 1)
            if not state.broken(unit):
                arms |= categories
        defence = sum(state.face(n).combat * stakes.atlas.cover(state, n, hex, origins) for n in self.defenders)
        drm = kit.tables.modifiers["combined_arms"].drm * (self._open and {"mechanized", "conventional"} <= arms)
        if len(origins) > 2 or any(grid.opposite(hex, a, b) for a, b in combinations(origins, 2)):
            drm += kit.tables.modifiers["envelopment"].drm
        return odds_on(kit.tables.crts[crt]).column(attack / ((defence + self.air_cover) or 0.01)), drm

    def value(self, posts: Mapping[UnitNumber, Hex], support: int = 0, crt: Crt | None = None) -> float:
        """Of an attack by land units from their posts, with aircraft of that strength. None: on the better table."""
        stakes = self.stakes
        if crt is None:
            return max(self.value(posts, support, each) for each in strengths.open_tables(stakes.state, [*posts]))
        ours, theirs = odds_on(stakes.kit.tables.crts[crt]).exact(*self.column_and_drm(posts, support, crt))
        neighbours, weights = stakes.kit.theatre.neighbours, stakes.weights
        zones = {near for post in posts.values() for near in (post, *neighbours[post])}
        gain = toll(stakes, self.defenders, theirs, self.prize / weights.aggression, zones.issuperset(self._exits))
        weakened = (theirs.hit + (theirs.roll + theirs.option) / 3) * (1 - theirs.retreat)
        gain = gain * weights.aggression + weakened * weights.foothold * stakes.future * stakes.swing(self.hex)
        return gain - toll(stakes, posts, ours, 0, False) - self._afloat(posts) * (1 - theirs.retreat)

    def _afloat(self, posts: Mapping[UnitNumber, Hex]) -> float:
        """10.4-g: an assault from the sea that fails breaks its units."""
        sea = self.stakes.kit.theatre.sea
        return sum(self.stakes.prices(unit)[1] for unit, post in posts.items() if post in sea)
