"""Lines of supply: where a side's reach, who blocks them, and where they can be cut."""

from collections.abc import Callable, Collection
from functools import cached_property

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.masks import Mask, mask_of
from wartable.games.ipw.rules import supply
from wartable.games.ipw.rules.supply import Network, blocked
from wartable.games.ipw.sides import ENEMY, Nation, Side
from wartable.games.ipw.staff.stakes import Stakes


class Lines:
    """One side's supply as the position stands."""

    def __init__(self, stakes: Stakes, side: Side) -> None:
        self._stakes, self._side = stakes, side
        self._networks: dict[Nation, Network] = {}

    @cached_property
    def closed(self) -> Mask:
        return blocked(self._stakes.state, self._side)

    def _network(self, supplier: Nation) -> Network:
        if supplier not in self._networks:
            self._networks[supplier] = supply.network(self._stakes.state, supplier, self.closed)
        return self._networks[supplier]

    def reaches(self, supplier: Nation, hex: Hex) -> bool:
        return (self._networks.get(supplier) or self._network(supplier)).reaches(hex)

    def depends_on(self, unit: UnitNumber) -> bool:
        """Whether any line could now run through a supply unit."""
        counter, place = self._stakes.kit.units[unit], self._stakes.state.at[unit]
        return place > LAST_BOX and (counter.make.role == "source" or place in self._network(counter.supplier).relays)

    def needs_line(self, unit: UnitNumber, place: Hex) -> bool:
        counter = self._stakes.kit.units[unit]
        exempt = counter.make.role or (counter.irregular and place in counter.friendly_country)
        return place > LAST_BOX and not exempt and counter.make.domain != "naval"

    def feeds(self, unit: UnitNumber, hex: Hex) -> bool:
        """Whether the unit would be in supply in a hex."""
        return not self.needs_line(unit, hex) or self.reaches(self._stakes.kit.units[unit].supplier, hex)

    def blockers(self) -> dict[Hex, float]:
        """The enemy stacks that stand on the lines which cut-off units would have, and the harm that each does."""
        stakes, found = self._stakes, dict[Hex, float]()
        state, neighbours, enemy = stakes.state, stakes.kit.theatre.neighbours, ENEMY[self._side]
        for unit in stakes.on_map(self._side) if stakes.future else ():
            if not self.feeds(unit, state.at[unit]):
                unblocked = supply.network(state, stakes.kit.units[unit].supplier, mask_of(state.contaminated))
                beside = {near for hex in unblocked.line(state.at[unit])[1:] for near in (hex, *neighbours[hex])}
                stacks = [hex for hex in sorted(beside.intersection(state.index.stacks)) if state.holder(hex) == enemy]
                stacks = [hex for hex in stacks if any(map(state.has_zone, state.index.stacks[hex]))]
                for hex in stacks:
                    found[hex] = found.get(hex, 0) + stakes.breakage(unit) / len(stacks)
        return found

    def weak_points(self, tenable: Callable[[Hex], bool], peril: Callable[[Hex], float]) -> dict[Hex, float]:
        """Hexes where one more enemy zone would cut units off, and the harm. The safer hexes are tried first."""
        stakes = self._stakes
        state, units, neighbours = stakes.state, stakes.kit.units, stakes.kit.theatre.neighbours
        touched: dict[Hex, set[UnitNumber]] = {}
        harm = {n: stakes.breakage(n) for n in stakes.on_map(self._side) if self.needs_line(n, state.at[n])}
        for unit in harm:
            line = self._network(units[unit].supplier).line(state.at[unit])[1:]
            for near in {near for hex in (*line[2:6], *line[-1:]) for near in neighbours[hex]}:
                touched.setdefault(near, set()).add(unit)
        hopes = {hex: sum(map(harm.__getitem__, sorted(touched[hex]))) for hex in touched}
        found, tried = {}, list[Collection[UnitNumber]]()
        for hex in sorted(hopes, key=lambda hex: (-hopes[hex] / (1 + peril(hex) / 10), hex)):
            victims = touched[hex]
            if len(tried) >= stakes.weights.probes:
                break
            if not any(2 * len(victims.intersection(each)) > len(victims) for each in tried) and tenable(hex):
                tried.append(victims)
                supplier = units[min(victims)].supplier
                network = supply.network(state, supplier, self.closed | mask_of((hex, *neighbours[hex])))
                cut = [n for n in sorted(victims) if units[n].supplier == supplier and not network.reaches(state.at[n])]
                if cut:
                    found[hex] = sum(harm[unit] for unit in cut)
        return found
