"""One movement segment: a plan's tasks, turned into a destination for every unit."""

from collections.abc import Collection

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import CENTRAL_INDIA, LAST_BOX, USSR, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import impulses, movement
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.staff import quartermaster, sorties
from wartable.games.ipw.staff.aims import Plan
from wartable.games.ipw.staff.assaults import Assaults
from wartable.games.ipw.staff.ground import Ground
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.orders import Order
from wartable.games.ipw.staff.sky import Sky
from wartable.games.ipw.staff.stakes import Stakes


def orders(stakes: Stakes, plan: Plan) -> list[Order]:
    """Aircraft go first, while their bases are held, and supply units last, when their friends are in place."""
    state, kit, side = stakes.state, stakes.kit, stakes.side
    ground, sky = Ground(stakes, plan), Sky(stakes)
    ready = [unit for unit in kit.armies[side] if movement.ready(state, unit)]
    reach = {unit: {state.at[unit], *Reach(state, unit).modes} for unit in ready if state.face(unit).move}
    ground.chokes = _chokes(stakes, [reach[unit] for unit in reach if state.has_zone(unit)])
    _settle(ground, reach, ())
    assaults = Assaults(ground, sky, reach)
    assaults.mount()
    _settle(ground, reach, assaults.committed)
    lifts = quartermaster.bring_up(ground, [unit for unit in ready if kit.units[unit].make.role], reach)
    marches = [Order(unit, ground.where[unit]) for unit in reach if ground.where[unit] != state.at[unit]]
    return [*sorties.orders(sky, ground, assaults.support), *marches, *lifts]


def _chokes(stakes: Stakes, reaches: list[set[Place]]) -> dict[Hex, float]:
    """Where we cut the enemy's supply already, and where we could."""
    if not stakes.turns_left[stakes.enemy] or not reaches:
        return {}
    lines, reachable = Lines(stakes, stakes.enemy), set().union(*reaches)
    harm = lines.weak_points(reachable.__contains__) | lines.blockers()
    return {hex: each * stakes.weights.siege for hex, each in harm.items()}


def _settle(ground: Ground, reach: dict[UnitNumber, set[Place]], committed: Collection[UnitNumber]) -> None:
    """Each free unit in turn goes where it is worth most. The weakest choose first, so that they take guard duty."""
    stakes = ground.stakes
    state, sea = stakes.state, stakes.kit.theatre.sea
    for unit in sorted(reach, key=lambda unit: state.face(unit).combat):
        if unit in committed:
            continue
        at = state.at[unit]
        if at == USSR and impulses.in_play(state, unit) and unit in ground.plan and len(reach[unit]) == 2:
            ground.put(unit, CENTRAL_INDIA)
        else:
            places = sorted([place for place in reach[unit] - sea if place > LAST_BOX or place == at])
            ground.put(unit, ground.best(unit, places))
