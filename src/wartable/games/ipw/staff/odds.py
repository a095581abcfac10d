"""The expected worth of a land battle, from the combat table's own cells."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import LandResult, Table
from wartable.games.ipw.kit.tables import Crt
from wartable.games.ipw.rules import strengths
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.state import BROKEN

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
        return bisect_right(self._least, ratio + 1e-9) or 1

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


class Exposure:
    """What a stack stands to lose in a battle."""

    __slots__ = ("_sums",)

    def __init__(self, stakes: Stakes, units: Iterable[UnitNumber]) -> None:
        rolled = struck = eliminated = abandoned = hemmed_in = 0.0
        rolled_away = struck_away = 1.0  # the chances that nothing is left
        losses, statuses, faces = stakes.losses, stakes.state.status, stakes.faces
        for unit in units:
            broken = statuses[unit] & BROKEN
            roll, hit, lost = losses[unit][broken]
            rolled += roll
            struck += hit
            eliminated += lost
            if faces[unit].move:
                hemmed_in += 1.5 * roll  # a second roll, and it may have been broken by the first
            else:
                abandoned += lost
            if broken:
                rolled_away *= roll / hit if hit else 0
            else:
                rolled_away = struck_away = 0
        self._sums = rolled, struck, eliminated, abandoned, hemmed_in, rolled_away, struck_away

    def toll(self, chances: Chances, hex_worth: float = 0, hemmed_in: bool = False) -> float:
        """Its expected loss, with that of its hex. Given the option, it stands or retreats, whichever costs less."""
        roll, hit, eliminated, option, retreat = chances
        rolled, struck, lost, abandoned, second_roll, rolled_away, struck_away = self._sums
        retreating = abandoned + second_roll * hemmed_in + hex_worth
        standing = rolled + rolled_away * hex_worth
        retreat *= 1 - struck_away / 2
        wiped_out = roll * rolled_away + hit * struck_away - retreat
        return (
            roll * rolled
            + hit * struck
            + eliminated * (lost + hex_worth)
            + option * (standing if standing < retreating else retreating)
            + retreat * retreating
            + (wiped_out * hex_worth if wiped_out > 0 else 0.0)
        )


class Fight:
    """A battle for one hex, as its attacker sees it. `prize` is what clearing the hex is worth."""

    def __init__(self, stakes: Stakes, hex: Hex, defenders: Sequence[UnitNumber], prize: float) -> None:
        self.stakes, self.hex, self.defenders, self.prize = stakes, hex, defenders, prize
        state, ground = stakes.state, stakes.kit.theatre.ground[hex]
        self.air_cover = sum(strengths.bombing_strength(state, n) for n in strengths.defending_aircraft(state, hex))
        hazards = state.index.hazards[ENEMY[state.phasing]]
        self._exits = {near for near, _ in stakes.atlas.steps("foot")[hex] if not hazards[near]}
        self._open = ground.terrain in stakes.kit.tables.modifiers["combined_arms"].terrains
        self._open &= "city" not in ground.features
        self._exposure = Exposure(stakes, defenders)
        self._approaches: dict[frozenset[Hex], tuple[int, int, bool]] = {}
        self._gains: dict[tuple[Chances, bool], float] = {}
        self._light, self._swing = stakes.kit.theatre.terrain[hex].light_attack, stakes.swing(hex)
        self.ceiling = self._gain(Chances(0, 0, 1, 0, 0), False)  # if every defender were eliminated

    def _approach(self, posts: Mapping[UnitNumber, Hex]) -> tuple[int, int, bool]:
        """The land defence, the modifier for envelopment, and whether every exit is in a zone."""
        if (found := self._approaches.get(hexes := frozenset(posts.values()))) is None:
            stakes = self.stakes
            origins, enveloped, commanded = stakes.atlas.approach(self.hex, hexes)
            found = self._approaches[hexes] = (
                stakes.defence(self.defenders, self.hex, origins),
                stakes.kit.tables.modifiers["envelopment"].drm * enveloped,
                self._exits <= commanded,
            )
        return found

    def totals(self, posts: Mapping[UnitNumber, Hex]) -> tuple[int, int, int, bool]:
        """The attack without its aircraft, the defence with its own, the modifier, and whether it is hemmed in."""
        faces, kit, status = self.stakes.faces, self.stakes.kit, self.stakes.state.status
        defence, drm, hemmed_in = self._approach(posts)
        attack, armour, infantry = 0, False, False
        for unit in posts:
            categories = kit.units[unit].categories
            attack += faces[unit].combat * self._light if "light" in categories else faces[unit].combat
            if self._open and not status[unit] & BROKEN:
                armour, infantry = armour or "mechanized" in categories, infantry or "conventional" in categories
        if armour and infantry:
            drm += kit.tables.modifiers["combined_arms"].drm
        return attack, defence + self.air_cover, drm, hemmed_in

    def values(
        self, posts: Mapping[UnitNumber, Hex], supports: Iterable[int], crt: Crt | None = None, cover: float = 0
    ) -> list[float]:
        """Of an attack by land units from their posts, with each strength of aircraft.

        With no table it is on the likelier one. `cover` is close support that the defenders have yet to get.
        """
        stakes, sea = self.stakes, self.stakes.kit.theatre.sea
        if crt is None:
            crt = strengths.open_tables(stakes.state, [*posts])[0] if stakes.state.intervened else "combined_arms"
        odds, exposure = odds_on(stakes.kit.tables.crts[crt]), Exposure(stakes, posts)
        attack, defence, drm, hemmed_in = self.totals(posts)
        afloat = 0.0
        if not sea.isdisjoint(posts.values()):
            afloat = sum([stakes.prices(unit)[1] for unit, post in posts.items() if post in sea])  # 10.4-g
        retaken = self._swing and self._swing * stakes.future / (1 + (attack / stakes.weights.grip) ** 2)
        rolling, struck = self._unguarded(posts) if stakes.weights.duty else (0.0, 0.0)
        values, column, value = [], 0, 0.0
        for support in supports:
            if column != (column := odds.column((attack + support) / (defence + cover or 0.01))):
                ours, theirs = odds.exact(column, drm)
                cleared = theirs.retreat + theirs.eliminated
                cost = exposure.toll(ours) + afloat * (1 - cleared) + retaken * cleared
                cost += rolling * ours.roll + struck * ours.hit
                value = self._gain(theirs, hemmed_in) - cost
            values.append(value)
        return values

    def _unguarded(self, posts: Mapping[UnitNumber, Hex]) -> tuple[float, float]:
        """What is put at risk in the objectives that the attackers stand in, by a survival roll and by a hit."""
        stakes, rolling, struck = self.stakes, 0.0, 0.0
        for unit, post in posts.items() if stakes.turns_left[stakes.enemy] else ():
            if swing := stakes.swing(post):
                lost = stakes.weights.duty * swing / max(1, len(stakes.state.stack(post, stakes.side)))
                lost *= 1 if stakes.state.broken(unit) else 0.5
                rolling, struck = rolling + lost * max(0, 6 - stakes.kit.units[unit].stamina) / 6, struck + lost
        return rolling, struck

    def value(self, posts: Mapping[UnitNumber, Hex], support: int = 0, crt: Crt | None = None) -> float:
        return self.values(posts, [support], crt)[0]

    def _gain(self, chances: Chances, hemmed_in: bool) -> float:
        """The defender's losses and the hex, or a foothold toward an objective if its garrison stays but breaks."""
        if (gain := self._gains.get((chances, hemmed_in))) is None:
            stakes, weights = self.stakes, self.stakes.weights
            weakened = (chances.hit + (chances.roll + chances.option) / 3) * (1 - chances.retreat)
            foothold = weakened * weights.foothold * stakes.future * self._swing
            toll = self._exposure.toll(chances, self.prize / weights.aggression, hemmed_in)
            gain = self._gains[chances, hemmed_in] = toll * weights.aggression + foothold
        return gain
