"""What it is worth to a unit to end its move in a hex."""

from functools import cached_property

from wartable.ai.fields import FAR, Field, flood
from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED, search
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.reach import zone_toll
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.aims import Aim, may_move, muster
from wartable.games.showdown.staff.atlas import ON_TRACKS
from wartable.games.showdown.staff.danger import Danger
from wartable.games.showdown.staff.roads import Roads
from wartable.games.showdown.staff.stakes import Stakes, fighters

SCREEN_DEPTH = 3  # hexes from an objective within which its defenders stand


class Ground:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.state = stakes, stakes.state
        self.roads = Roads(stakes)
        self.aims = muster(stakes, self.roads)
        self.danger = Danger(stakes)
        self._returns: dict[Hex, bool] = {}
        self._screens: dict[tuple[Hex, Hex], float] = {}

    def values(self, unit: UnitNumber, hexes: list[Hex]) -> dict[Hex, float]:
        state, stakes, weights = self.state, self.stakes, self.stakes.weights
        counter, aim = state.kit.units[unit], self.aims.get(unit)
        values = self._umbrella(unit, hexes) if counter.type == "sam" else self._purpose(unit, aim, hexes)
        caution = weights.caution * self._future
        if counter.type in ("sam", "engineer") or (aim and aim.task == "lurk"):
            caution *= 2
        loss, prizes = self.danger.loss, stakes.prizes
        for hex in hexes:
            values[hex] -= caution * loss(unit, hex)
            if hex in prizes:
                values[hex] += self._occupation(unit, hex)
        if counter.type == "engineer" and stakes.side == INDIA:
            for side in state.blown:
                for hex in hexes:
                    if grid.distance(hex, side[0]) <= state.face(unit).move:
                        values[hex] += weights.works / len(state.blown)
        if state.at[unit] in values:
            values[state.at[unit]] += weights.inertia
        return values

    @cached_property
    def _future(self) -> float:
        """Pakistan moves last, so nothing can answer its last move."""
        return 0.0 if self.stakes.side == PAKISTAN and not self.stakes.left else 1.0

    def _purpose(self, unit: UnitNumber, aim: Aim | None, hexes: list[Hex]) -> dict[Hex, float]:
        if aim is None:
            return dict.fromkeys(hexes, 0.0)
        state, weights, goal = self.state, self.stakes.weights, aim.hex
        budget = max(1, 2 * state.face(unit).move)
        pace = weights.pace / budget
        printed = self.stakes.printed(unit, goal)
        if aim.task == "lurk":
            cover = self.stakes.atlas.cover
            return {
                hex: weights.cover * cover[hex] - pace * max(0, min(printed[hex], 99) - budget / 2) / 2 for hex in hexes
            }
        field = self.roads.field(unit, goal)
        here = field[state.at[unit]]
        if here == FAR:  # cut off by a river that it cannot ford: as near as it can get
            return {hex: -weights.pace * grid.distance(hex, goal) / budget for hex in hexes}
        if aim.task != "defend" and self.stakes.horizon <= here / budget + 1:
            pace *= 2
        off = printed[state.at[unit]]
        costs = {hex: field[hex] if field[hex] < FAR else here + max(2, printed[hex] - off) for hex in hexes}
        if aim.task == "defend":
            return {hex: self._screen(goal, hex) - pace * max(0, cost - SCREEN_DEPTH) for hex, cost in costs.items()}
        return {hex: -pace * cost * (2 if aim.task == "garrison" else 1) for hex, cost in costs.items()}

    def _screen(self, goal: Hex, hex: Hex) -> float:
        """A defender's hex lies on the enemy's way to the objective, in cover or behind a river, beside friends."""
        far = grid.distance(goal, hex)
        if far > SCREEN_DEPTH:
            return 0.0
        stakes, weights, atlas = self.stakes, self.stakes.weights, self.stakes.atlas
        if (goal, hex) not in self._screens:
            approach = self._approach
            detour = approach[hex] + atlas.to(goal, ON_TRACKS)[hex] - approach[goal]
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
        return flood(stakes.atlas.steps(state, fastest), [state.at[unit] for unit in enemies])

    def _umbrella(self, sam: UnitNumber, hexes: list[Hex]) -> dict[Hex, float]:
        """A SAM covers the friends that are most exposed and least covered, or makes its way toward them."""
        state, stakes, units = self.state, self.stakes, self.state.kit.units
        others = [other for other in state.kit.sams[stakes.side] if other != sam and state.at[other]]
        charges = []
        for friend in fighters(state, stakes.side):
            at = state.at[friend]
            covered = sum(grid.distance(state.at[other], at) <= units[other].sam_range for other in others)
            need = 0.1 + self.danger.exposed(at) + state.in_enemy_zone(at, stakes.side) + (at in stakes.prizes) / 2
            charges.append((at, stakes.weights.umbrella * need / (1 + 2 * covered)))
        reach, here = units[sam].sam_range - 1, state.at[sam]
        charges = sorted(charges, key=lambda c: -c[1] / (3 + grid.distance(here, c[0])))[:6]
        return {hex: sum(need * 0.8 ** max(0, grid.distance(hex, at) - reach) for at, need in charges) for hex in hexes}

    def _occupation(self, unit: UnitNumber, hex: Hex) -> float:
        """What it is worth to stand in an objective."""
        stakes, weights = self.stakes, self.stakes.weights
        prize, sam = stakes.prizes[hex], self.state.kit.units[unit].type == "sam"
        garrisoned = Aim("garrison", hex) in self.aims.values()
        if stakes.side == INDIA and hex in stakes.cities:
            if self.entering:
                return -weights.city if sam else prize
            denial = weights.relapse + weights.denial * prize if prize and self._open_to_return(hex) else 0.0
            return denial if sam else denial - weights.release_fear  # a SAM does not count for the roll
        if sam:
            return -weights.city if garrisoned or stakes.side == PAKISTAN else weights.denial * prize / 2
        if stakes.side == PAKISTAN and hex in stakes.places:
            # A raid made too soon is only a gift.
            doomed = stakes.horizon > 1 and hex != self.state.at[unit] and self.danger.loss(unit, hex) > 0
            return prize * (0.3 if doomed else 1.0)
        return prize if garrisoned else 0.0

    def _open_to_return(self, city: Hex) -> bool:
        """Whether the enemy could walk back into a city that we left empty, with its garrison waiting beside it."""
        if city not in self._returns:
            state, stakes = self.state, self.stakes
            hazards = state.index.hazards[stakes.enemy].copy()
            if state.unit_at(city, stakes.side) is not None:
                for near in state.kit.neighbours[city]:
                    hazards[near] -= hazards[near] % BLOCKED > 0
            hazards[city] = 1

            def reaches(unit: UnitNumber) -> bool:
                steps, budget = stakes.atlas.steps(state, unit), 2 * state.face(unit).move
                halts = not state.kit.units[unit].mobile
                return city in search(steps, state.at[unit], budget, hazards, zone_toll(state, unit), halts)[0]

            self._returns[city] = any(reaches(unit) for unit in stakes.theirs if stakes.turns(unit, city) <= 1)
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
        ready = [
            aim.hex
            for unit, aim in self.aims.items()
            if aim.task == "garrison"
            and aim.hex in stakes.cities
            and stakes.turns(unit, aim.hex) <= 0.7 * may_move(state, unit)
        ]
        return len(ready) >= needs and not held(state, PAKISTAN)
