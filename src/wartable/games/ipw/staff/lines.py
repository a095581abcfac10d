"""Lines of supply: where ours reach, who blocks them, and where the enemy's can be cut."""

from collections.abc import Callable, Collection

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules.supply import Network, Supply, blocked
from wartable.games.ipw.sides import ENEMY, Nation, Side
from wartable.games.ipw.staff.stakes import Stakes

TRIALS = 4  # of a new cut, in one plan


class Lines:
    """One side's supply as the position stands."""

    def __init__(self, stakes: Stakes, side: Side) -> None:
        self._stakes, self._side = stakes, side
        self._supply = Supply(stakes.state)
        self._reached: dict[tuple[Nation, Hex], bool] = {}

    def feeds(self, unit: UnitNumber, hex: Hex) -> bool:
        """Whether the unit would be in supply in a hex."""
        counter = self._stakes.kit.units[unit]
        if counter.make.role or (counter.irregular and hex in counter.friendly_country):
            return True
        return self.reaches(counter.supplier, hex)

    def reaches(self, supplier: Nation, hex: Hex) -> bool:
        key = supplier, hex
        if key not in self._reached:
            self._reached[key] = self._supply.network(supplier).reaches(hex)
        return self._reached[key]

    def cut_off(self) -> list[UnitNumber]:
        at = self._stakes.state.at
        return [unit for unit in self._stakes.on_map(self._side) if not self.feeds(unit, at[unit])]

    def blockers(self) -> dict[Hex, float]:
        """The enemy stacks that stand on the lines which cut-off units would have, and the harm that each does."""
        stakes, found = self._stakes, dict[Hex, float]()
        state, neighbours, enemy = stakes.state, stakes.kit.theatre.neighbours, ENEMY[self._side]
        unblocked: dict[Nation, Network] = {}
        for unit in self.cut_off():
            supplier = stakes.kit.units[unit].supplier
            if supplier not in unblocked:
                unblocked[supplier] = Network(state, supplier, set(state.contaminated))
            beside = {near for hex in unblocked[supplier].line(state.at[unit])[1:] for near in (hex, *neighbours[hex])}
            stacks = sorted(hex for hex in beside if any(map(state.has_zone, state.stack(hex, enemy))))
            for hex in stacks:
                found[hex] = found.get(hex, 0) + stakes.breakage(unit) / len(stacks)
        return found

    def weak_points(self, reachable: Callable[[Hex], bool]) -> dict[Hex, float]:
        """Hexes where one more enemy zone would cut units off, and the harm that it would do."""
        stakes = self._stakes
        state, units, neighbours = stakes.state, stakes.kit.units, stakes.kit.theatre.neighbours
        touched: dict[Hex, set[UnitNumber]] = {}
        for unit in stakes.on_map(self._side):
            line = self._supply.status(unit).line
            for hex in {*line[1:4], *line[-1:]}:
                for near in neighbours[hex]:
                    touched.setdefault(near, set()).add(unit)
        harm = {unit: stakes.breakage(unit) for unit in stakes.on_map(self._side)}
        hopes = {hex: sum(map(harm.__getitem__, sorted(touched[hex]))) for hex in touched if reachable(hex)}
        closed, found, tried = blocked(state, self._side), {}, list[Collection[UnitNumber]]()
        for hex in sorted(hopes, key=lambda hex: (-hopes[hex], hex)):
            victims = touched[hex]
            if len(tried) < TRIALS and not any(2 * len(victims.intersection(each)) > len(victims) for each in tried):
                tried.append(victims)
                supplier = units[min(victims)].supplier
                network = Network(state, supplier, closed.union((hex,), neighbours[hex]))
                cut = [n for n in sorted(victims) if units[n].supplier == supplier and not network.reaches(state.at[n])]
                if cut:
                    found[hex] = sum(harm[unit] for unit in cut)
        return found
