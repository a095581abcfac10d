"""Bringing General Support, air supply and amphibious supply up to the units that a plan leaves cut off."""

from wartable.board import grid
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.rules.supply import Network
from wartable.games.ipw.staff.ground import FORBIDDEN, Ground
from wartable.games.ipw.staff.orders import Order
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
        network = Network(planned, supplier)
        planned.place(unit, here)
        return [each for each in among if not network.reaches(planned.at[each])]

    dependants = [
        each
        for each in stakes.kit.forces[stakes.side]
        if units[each].supplier == supplier and planned.at[each] > LAST_BOX and units[each].make.domain != "naval"
        if not units[each].make.role
        and not (units[each].irregular and planned.at[each] in units[each].friendly_country)
    ]
    needy = hungry(grid.NOWHERE, dependants) if stakes.future else []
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
        trials += [*safest[: TRIALS - 1], *([neediest] if neediest in values else [])]

    def value(place: Place) -> float:
        standing = ground.value(unit, place)
        if not needy or standing == FORBIDDEN:
            return standing
        return standing - stakes.weights.hunger * sum(map(stakes.breakage, hungry(place, needy)))

    return max(dict.fromkeys(trials), key=value)
