"""What it is worth to a unit to end its move in a hex."""

from collections.abc import Collection
from functools import cache, cached_property

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.reach import zone_toll
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.aims import Aim, may_move
from wartable.games.showdown.staff.atlas import ON_TRACKS
from wartable.games.showdown.staff.briefing import Briefing, brief
from wartable.games.showdown.staff.danger import Danger
from wartable.games.showdown.staff.fields import FAR, Field, Flood
from wartable.games.showdown.staff.outlook import Outlook
from wartable.games.showdown.staff.roads import Roads, tolls_for
from wartable.games.showdown.staff.stakes import Stakes, fighters

SCREEN_DEPTH = 3  # hexes from an objective within which its defenders stand


@cache
def _fading(reach: int) -> list[float]:
    """By distance: how much of a friend's need a SAM meets."""
    return [0.8 ** max(0, far - reach) for far in range(256)]


class Ground:
    def __init__(self, stakes: Stakes, last: Briefing | None = None) -> None:
        self.stakes, self.state = stakes, stakes.state
        self.briefing = brief(stakes, last)
        self.aims, self.roads = self.briefing.aims, Roads(stakes, self.briefing.survey)
        marching = (aim for unit, aim in self.aims.items() if aim != Aim("garrison", self.state.at[unit]))
        self.roads.look_toward(aim.hex for aim in marching if aim.task != "lurk")
        self._posts = {aim.hex for aim in self.aims.values() if aim.task == "garrison"}
        self._returns: dict[Hex, bool] = {}
        self._screens: dict[tuple[Hex, Hex], float] = {}

    @cached_property
    def danger(self) -> Danger:
        return Danger(self.stakes)

    def outlook(self, unit: UnitNumber, hexes: Collection[Hex]) -> Outlook:
        state, stakes, weights = self.state, self.stakes, self.stakes.weights
        counter, aim = state.kit.units[unit], self.aims.get(unit)
        values = self._umbrella(unit, hexes) if counter.type == "sam" else self._purpose(unit, aim, hexes)
        caution = weights.caution * self._future
        if counter.type in ("sam", "engineer") or (aim and aim.task == "lurk"):
            caution *= 2
        for hex in filter(values.__contains__, stakes.prizes):
            values[hex] += self._occupation(unit, hex)
        if counter.type == "engineer" and stakes.side == INDIA:
            for side in state.blown:
                for hex in grid.within(side[0], state.face(unit).move).intersection(hexes):
                    values[hex] += weights.works / len(state.blown)
        if state.at[unit] in values:
            values[state.at[unit]] += weights.inertia
        return Outlook(unit, values, self.danger, caution)

    @cached_property
    def _future(self) -> float:
        """Pakistan moves last, so nothing can answer its last move."""
        return 0.0 if self.stakes.side == PAKISTAN and not self.stakes.left else 1.0

    def _purpose(self, unit: UnitNumber, aim: Aim | None, hexes: Collection[Hex]) -> dict[Hex, float]:
        if aim is None:
            return dict.fromkeys(hexes, 0.0)
        state, weights, goal = self.state, self.stakes.weights, aim.hex
        budget = self.stakes.budgets[unit]
        pace = weights.pace / budget
        if aim.task == "lurk":
            printed, cover = self.stakes.printed(unit, goal), self.stakes.atlas.cover
            return {
                hex: weights.cover * cover[hex] - pace * max(0, min(printed[hex], 99) - budget / 2) / 2 for hex in hexes
            }
        field = self.roads.field(unit, goal)
        here = field[state.at[unit]]
        if here == FAR:  # cut off by a river that it cannot ford: as near as it can get
            return {hex: -weights.pace * grid.distance(hex, goal) / budget for hex in hexes}
        if aim.task != "defend" and self.stakes.horizon <= here / budget + 1:
            pace *= 2
        if aim.task == "defend":
            values = {hex: pace * (SCREEN_DEPTH - field[hex]) if field[hex] > SCREEN_DEPTH else 0.0 for hex in hexes}
            for hex in grid.within(goal, SCREEN_DEPTH).intersection(hexes):
                values[hex] += self._screen(goal, hex)
            return values
        pace *= -2 if aim.task == "garrison" else -1
        return {hex: pace * field[hex] for hex in hexes}

    def _screen(self, goal: Hex, hex: Hex) -> float:
        """A defender's hex lies on the enemy's way to the objective, in cover or behind a river, beside friends."""
        stakes, weights, atlas = self.stakes, self.stakes.weights, self.stakes.atlas
        if (goal, hex) not in self._screens:
            approach, far = self._approach, grid.distance(goal, hex)
            detour = approach[hex] + atlas.to(goal)[ON_TRACKS][hex] - approach[goal]
            nearer = [near for near in atlas.beside[hex] if approach[near] < approach[hex]]
            river = 2 * (bool(nearer) and atlas.across[hex].issuperset(nearer))
            blocking = weights.screen * max(0, 8 - detour)
            self._screens[goal, hex] = (
                blocking + weights.cover * max(atlas.cover[hex], river) + (SCREEN_DEPTH - far) / 3
            )
        zones = self.state.index.hazards[stakes.enemy][hex] % BLOCKED
        return self._screens[goal, hex] + weights.shoulder * min(zones, 2)

    @cached_property
    def _approach(self) -> Field:
        state, stakes = self.state, self.stakes
        enemies = fighters(state, stakes.enemy)
        if not enemies:
            return stakes.atlas.from_home[stakes.enemy]
        fastest = max(enemies, key=lambda unit: state.face(unit).move)
        advance = Flood(stakes.atlas.ways(state, fastest), [state.at[unit] for unit in enemies])
        return stakes.atlas.lattice.floods([advance])[0]

    def _umbrella(self, sam: UnitNumber, hexes: Collection[Hex]) -> dict[Hex, float]:
        """A SAM covers the friends that are most exposed and least covered, or makes its way toward them."""
        state, stakes, units = self.state, self.stakes, self.state.kit.units
        covers = [
            grid.within(state.at[other], units[other].sam_range)
            for other in state.kit.sams[stakes.side]
            if other != sam and state.at[other]
        ]
        charges = [(at, need / (1 + 2 * sum([at in cover for cover in covers]))) for at, need in self._needs()]
        away, fading = stakes.atlas.distances(state.at[sam]), _fading(units[sam].sam_range - 1)
        values = [0.0] * len(hexes)
        for at, need in sorted(charges, key=lambda charge: -charge[1] / (3 + away[charge[0]]))[:6]:
            far = stakes.atlas.distances(at)
            values = [value + need * fading[far[hex]] for value, hex in zip(values, hexes, strict=True)]
        return dict(zip(hexes, values, strict=True))

    def _needs(self) -> list[tuple[Hex, float]]:
        """Each friend's hex, and its need of cover from the air."""
        state, stakes, exposed = self.state, self.stakes, self.danger.exposed
        hazards, umbrella = state.index.hazards[stakes.side], stakes.weights.umbrella
        return [
            (at, umbrella * (0.1 + exposed(at) + (hazards[at] > 0) + (at in stakes.prizes) / 2))
            for at in map(state.at.__getitem__, stakes.ours)
        ]

    def _occupation(self, unit: UnitNumber, hex: Hex) -> float:
        """What it is worth to stand in an objective."""
        stakes, weights = self.stakes, self.stakes.weights
        prize, sam = stakes.prizes[hex], self.state.kit.units[unit].type == "sam"
        garrisoned = hex in self._posts
        if stakes.side == INDIA and hex in stakes.cities:
            if self.entering:
                return -weights.city if sam else prize
            denial = weights.relapse + weights.denial * prize if prize and self._open_to_return(hex) else 0.0
            fear = weights.release_fear + weights.dread * len(stakes.taken)
            return denial if sam else denial - fear  # a SAM does not count for the roll
        if sam:
            return -weights.city if garrisoned or stakes.side == PAKISTAN else weights.denial * prize / 2
        if stakes.side == PAKISTAN and hex in stakes.places:
            # A raid made too soon is only a gift.
            doomed = stakes.horizon > 1 and hex != self.state.at[unit] and self.danger.loss(unit, hex) > 0
            return prize * (0.3 if doomed else 1.0)
        return prize if garrisoned else 0.0

    def _open_to_return(self, city: Hex) -> bool:
        """Whether the enemy could walk back into a city that we left empty, with its garrison waiting beside it."""
        if self.stakes.left <= self.stakes.weights.wary:
            return self.stakes.soonest(self.stakes.theirs, city) <= 1
        if city not in self._returns:
            state, stakes = self.state, self.stakes
            hazards = state.index.hazards[stakes.enemy].copy()
            if state.unit_at(city, stakes.side) is not None:
                for near in state.kit.neighbours[city]:
                    hazards[near] -= hazards[near] % BLOCKED > 0
            # A zone halts a leg unit, and a mobile one pays to enter it, the city's included.
            units = [unit for unit in stakes.theirs if stakes.turns(unit, city) <= 1]
            prices = [zone_toll(state, unit) if state.kit.units[unit].mobile else BLOCKED for unit in units]
            tolls = [tolls_for(hazards, min(price, BLOCKED), BLOCKED) for price in prices]
            for table in tolls:
                table[city] = 0
            floods = [Flood(stakes.atlas.ways(state, unit), [state.at[unit]]) for unit in units]
            fields = stakes.atlas.lattice.floods(floods, tolls, max(stakes.budgets)) if units else []
            self._returns[city] = any(
                field[city] + zone_toll(state, unit) <= stakes.budgets[unit]
                for unit, field in zip(units, fields, strict=True)
            )
        return self._returns[city]

    @cached_property
    def entering(self) -> bool:
        """Whether India should stand in the cities now. Each adds to the release roll, so it takes them together."""
        state, stakes = self.state, self.stakes
        needs = state.kit.numbers.india_needs
        if state.released or not stakes.left or len(held(state, INDIA)) >= needs:
            return True
        if stakes.weights.entry != "together":
            return stakes.weights.entry == "now"
        if stakes.weights.pounce and len(stakes.cleared) >= needs and not stakes.taken:
            return True
        ready = [
            aim.hex
            for unit, aim in self.aims.items()
            if aim.task == "garrison"
            and aim.hex in stakes.cities
            and stakes.turns(unit, aim.hex) <= 0.7 * may_move(state, unit)
        ]
        return len(ready) >= needs and not held(state, PAKISTAN)
