"""Bringing General Support, air supply and amphibious supply up to the units that a plan leaves cut off."""

from wartable.board import grid
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import supply
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.staff.ground import FORBIDDEN, Ground
from wartable.games.ipw.staff.plans import Order
from wartable.games.ipw.state import State

TRIALS = 4  # places for each supply unit


def bring_up(ground: Ground, suppliers: list[UnitNumber], reach: dict[UnitNumber, set[Place]]) -> list[Order]:
    """It moves the units that march on the ground, and returns the orders for those that are lifted."""
    stakes, lifts = ground.stakes, []
    suppliers = [unit for unit in suppliers if unit in reach or stakes.kit.units[unit].make.type != "depot"]
    if not suppliers:
        return []
    planned = stakes.state.copy()
    planned.kit, planned.index = stakes.kit, stakes.state.index.copy()
    for unit, place in ground.where.items():
        if place != planned.at[unit]:
            planned.place(unit, place)
    for unit in sorted(suppliers, key=lambda unit: unit not in reach):
        places = reach[unit] if unit in reach else {planned.at[unit], *Reach(planned, unit).modes}
        place = _best_place(ground, planned, unit, places - stakes.kit.theatre.sea)
        if place != planned.at[unit]:
            planned.place(unit, place)
            ground.put(unit, place)
            lifts += [Order(unit, place)] * (unit not in reach)
    return lifts


def _best_place(ground: Ground, planned: State, unit: UnitNumber, places: set[Place]) -> Place:
    stakes, here = ground.stakes, planned.at[unit]
    units, supplier = stakes.kit.units, stakes.kit.units[unit].supplier

    def hungry(place: Place, among: list[UnitNumber]) -> list[UnitNumber]:
        planned.place(unit, place)
        network = supply.network(planned, supplier, ground.lines.closed)
        planned.place(unit, here)
        return [each for each in among if not network.reaches(planned.at[each])]

    ours = [n for n in stakes.kit.forces[stakes.side] if units[n].supplier == supplier]
    needy = [n for n in ours if stakes.future and ground.lines.needs_line(n, planned.at[n])]
    if not ground.lines.depends_on(unit):
        needy = [n for n in needy if not ground.lines.reaches(supplier, planned.at[n])]
    elif needy:
        needy = hungry(grid.NOWHERE, needy)
    trials = [here]
    if not stakes.state.face(unit).move:
        trials.append(ground.best(unit, sorted(places.intersection((here, *stakes.kit.objectives)))))
    if needy:
        neediest = planned.at[max(needy, key=stakes.breakage)]
        near = sorted(places.intersection(grid.within(neediest, stakes.kit.numbers.supply_hexes)))
        if units[unit].make.role == "relay":
            near = [hex for hex in near if ground.lines.reaches(supplier, hex)]
        near += [hex for hex in sorted(places.intersection(ground.stacks)) if units[unit].superpower and hex > LAST_BOX]
        values = {hex: ground.value(unit, hex) for hex in near}
        safest = sorted(values, key=values.__getitem__, reverse=True)
        trials += [neediest] * (neediest in values) + safest[: TRIALS - 1]

    def value(place: Place) -> float:
        standing = ground.value(unit, place)
        if not needy or standing == FORBIDDEN:
            return standing
        return standing - stakes.weights.hunger * sum(map(stakes.breakage, hungry(place, needy)))

    return max(dict.fromkeys(trials), key=value)
