"""What it is worth to have a stack in a place."""

from collections.abc import Iterable

from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import access, clearing, control, stacking
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.threats import Threats
from wartable.games.taiwan.state import Units

BERTH = 2 * HALVES  # the room that a regiment needs to come ashore


class Ground:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.state, self.threats = stakes, stakes.state, Threats(stakes)
        self._known: dict[tuple[Place, Units], float] = {}
        state, island = stakes.state, stakes.kit.island
        in_use = not stakes.last_turn and (stakes.kit.advanced or stakes.in_the_rear(stakes.enemy))
        ports = access.ports(state, stakes.enemy) if in_use else []
        ports = [hex for hex in ports if hex in state.control]  # those that have changed hands
        self.blockades = {
            hex: port for port in ports for hex in island.neighbours[port] if port in island.zone_of_control[hex]
        }
        self.cuts: dict[Place, float] = {}  # what it is worth to stand across the enemy's supply
        self._busy = dict.fromkeys(stakes.quays(PRC), 1.0) if self._unloading() else {}  # and how pressing each is
        for ship in {state.aboard[unit] for unit in stakes.troops(stakes.side) if unit in state.aboard}:
            for hex in self._busy.keys() & {state.at[ship], *island.neighbours.get(state.at[ship], ())}:
                self._busy[hex] = stakes.weights.alongside

    def _unloading(self) -> bool:
        stakes = self.stakes
        return stakes.side == PRC and stakes.waiting_to_cross(PRC) and stakes.moves_left(PRC) > 0

    def value(self, place: Place, units: Iterable[UnitNumber]) -> float:
        key = place, tuple(sorted(units))
        if key not in self._known:
            self._known[key] = self._value(*key)
        return self._known[key]

    def _value(self, place: Place, stack: Units) -> float:
        stakes, state, weights = self.stakes, self.state, self.stakes.weights
        prize, worth = stakes.prizes.get(place, 0), 0.0
        if place in stakes.kit.display.boxes:
            return 0
        if state.owner(place) != stakes.side:
            if not state.troops(stack) or state.stack(place, stakes.enemy):
                return 0
            if control.needs_clearing(state, stakes.side, place):
                chance = clearing.chance(state, place, stack)
                if clearing.short(state, place, stack):
                    worth -= (1 - chance) * stakes.step_costs(stack[0])[0]
                    prize *= 1 if stakes.last_turn else weights.rashness
                prize *= chance + (1 - chance) * chance * weights.second_try * (not stakes.last_turn)
            worth += prize
        if place in self.blockades and state.weight(state.troops(stack)) >= HALVES * stakes.kit.numbers.zone_points:
            worth += weights.blockade
        if stack and place in self.cuts:
            worth += self.cuts[place]
        return worth - self.crowding(place, stack) - self.threats.danger(place, stack, prize)

    def crowding(self, place: Place, stack: Units | list[UnitNumber]) -> float:
        """The cost of filling a quay at which troops are waiting to land."""
        if place not in self._busy or stacking.limit(self.state, place) - self.state.weight(stack) >= BERTH:
            return 0
        return self.stakes.weights.congestion * self._busy[place]

    def joining(self, unit: UnitNumber, place: Place, others: Iterable[UnitNumber] | None = None) -> float:
        """What a unit adds to a place: to the stack that is there, unless another is given."""
        stack = self.state.stack(place, self.stakes.side) if others is None else others
        rest = [other for other in stack if other != unit]
        return self.value(place, [*rest, unit]) - self.value(place, rest)

    def exposure(self, place: Place) -> float:
        return self.threats.to(place).entry if place > LAST_AREA else 0
