"""One movement segment: a plan's tasks, turned into a destination for every unit."""

from collections.abc import Collection

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import CENTRAL_INDIA, LAST_BOX, USSR, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import movers
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.staff import quartermaster, sorties
from wartable.games.ipw.staff.assaults import Assaults
from wartable.games.ipw.staff.ground import Ground
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.plans import Order, Plan
from wartable.games.ipw.staff.sieges import Sieges
from wartable.games.ipw.staff.sky import Sky
from wartable.games.ipw.staff.stakes import Stakes

CONVOY_TRIALS = 6  # hexes for each party


def orders(stakes: Stakes, plan: Plan) -> list[Order]:
    """Aircraft go first, while their bases are held, and supply units last, when their friends are in place."""
    state, kit, side = stakes.state, stakes.kit, stakes.side
    ground, sky = Ground(stakes, plan), Sky(stakes)
    ready = [unit for unit in kit.armies[side] if movers.ready(state, unit)]
    reach = {unit: {state.at[unit], *Reach(state, unit).modes} for unit in ready if state.face(unit).move}
    ground.chokes = _chokes(ground, {unit: reach[unit] for unit in reach if state.has_zone(unit)})
    _settle(ground, reach, ())
    _relieve(ground, reach)
    if stakes.weights.convoys:
        _convoy(ground, reach)
    assaults = Assaults(ground, sky, reach)
    assaults.mount()
    _settle(ground, reach, assaults.committed)
    if stakes.weights.investment and stakes.turns_left[stakes.enemy]:
        Sieges(ground, reach, assaults.committed).lay()
    lifts = quartermaster.bring_up(ground, [unit for unit in ready if kit.units[unit].make.role], reach)
    marches = [Order(unit, ground.where[unit]) for unit in reach if ground.where[unit] != state.at[unit]]
    return [*sorties.orders(sky, ground, assaults.support), *marches, *lifts]


def _chokes(ground: Ground, reaches: dict[UnitNumber, set[Place]]) -> dict[Hex, float]:
    """Where we cut the enemy's supply already, and where we could."""
    stakes = ground.stakes
    if not stakes.turns_left[stakes.enemy] or not reaches:
        return {}
    lines, reachable = Lines(stakes, stakes.enemy), set().union(*reaches.values())

    def tenable(hex: Hex) -> bool:
        return hex in reachable and any(hex in reaches[n] and ground.lines.feeds(n, hex) for n in reaches)

    harm = lines.weak_points(tenable, ground.threats.strength) | lines.blockers()
    return {hex: each * stakes.weights.siege for hex, each in harm.items()}


def _settle(ground: Ground, reach: dict[UnitNumber, set[Place]], committed: Collection[UnitNumber]) -> None:
    """Each free unit in turn goes where it is worth most. The weakest choose first, so that they take guard duty."""
    stakes = ground.stakes
    state, sea = stakes.state, stakes.kit.theatre.sea
    for unit in sorted(reach, key=lambda unit: state.face(unit).combat):
        if unit in committed:
            continue
        at = state.at[unit]
        if reach[unit] == {USSR, CENTRAL_INDIA} and at == USSR:
            ground.put(unit, CENTRAL_INDIA)
        else:
            places = sorted([place for place in reach[unit] - sea if place > LAST_BOX or place == at])
            ground.put(unit, ground.best(unit, places))


def _convoy(ground: Ground, reach: dict[UnitNumber, set[Place]]) -> None:
    """The strongest units that share an aim try the hexes nearest to it together, since none dares go first."""
    stakes, parties = ground.stakes, dict[Hex, list[UnitNumber]]()
    for unit in sorted(reach, key=lambda unit: -stakes.faces[unit].combat):
        if unit in ground.plan and ground.progress(unit, ground.where[unit]):
            parties.setdefault(ground.plan[unit].aim.hex, []).append(unit)
    for leader, *others in parties.values():
        shared = {hex for unit in others for hex in reach[leader] & reach[unit] if hex > LAST_BOX}
        ahead = sorted(shared - stakes.kit.theatre.sea, key=lambda hex: (-ground.progress(leader, hex), hex))
        most, best = 0.0, dict[UnitNumber, Hex]()
        for hex in ahead[:CONVOY_TRIALS]:
            gain, came_from = 0.0, dict[UnitNumber, Place]()
            for unit in (leader, *others):
                if hex in reach[unit] and hex != (here := ground.where[unit]):
                    gain += ground.value(unit, hex) - ground.value(unit, here)
                    came_from[unit] = here
                    ground.put(unit, hex)
                    if gain > most:
                        most, best = gain, dict.fromkeys(came_from, hex)
            for unit, here in came_from.items():
                ground.put(unit, here)
        for unit, hex in best.items():
            ground.put(unit, hex)


def _relieve(ground: Ground, reach: dict[UnitNumber, set[Place]]) -> None:
    """Where an objective is full, a stronger unit takes the place of its weakest if that pays."""
    stakes = ground.stakes
    for hex in stakes.kit.objectives:
        stack = ground.stacks.get(hex, ())
        for weak in sorted((unit for unit in stack if unit in reach), key=lambda unit: stakes.defence([unit], hex)):
            if len(ground.stacks[hex]) < stakes.kit.numbers.stacking:
                break
            outside = [n for n in reach if hex in reach[n] and ground.where[n] != hex]
            given_up, places = ground.value(weak, hex), sorted(reach[weak] - stakes.kit.theatre.sea - {hex})
            if not places or not outside:
                continue
            refuge = ground.best(weak, places)
            gain = ground.value(weak, refuge) - given_up
            ground.put(weak, refuge)
            gains = {n: ground.value(n, hex) - ground.value(n, ground.where[n]) for n in outside}
            strong = max(gains, key=gains.__getitem__, default=weak)
            ground.put(strong if gain + gains.get(strong, 0) > 0 and refuge != hex else weak, hex)
