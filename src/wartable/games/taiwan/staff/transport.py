"""Troops that cross by sea or air transport, and helicopters that change their bases."""

from collections.abc import Callable

from wartable.board import grid
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import helicopters, journeys, lifts, readiness
from wartable.games.taiwan.rules.questions import as_many_as_fit
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.staff import air, beaches, command
from wartable.games.taiwan.staff.aims import Aims
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Lift, Mode

TRANSPORTS: tuple[Mode, ...] = ("air_transport", "sea_transport")
TOO_RISKY = 0.8


def _passengers(stakes: Stakes, airborne: bool) -> list[UnitNumber]:
    """The strongest first. A land area keeps one unit."""
    state, kit, units = stakes.state, stakes.kit, stakes.in_the_rear(stakes.side)
    for land in kit.display.lands:
        if state.owner(land) == stakes.side and not state.stack(land, stakes.enemy):
            units += sorted(state.stack(land, stakes.side), key=stakes.strength)[land == kit.display.lands[0] :]
    units = [n for n in units if not readiness.idle(state, n) and (airborne or "airborne" not in kit.units[n].traits)]
    units.sort(key=lambda unit: -stakes.strength(unit))
    if not kit.advanced:
        return units
    hqs = [hq for hq in kit.hqs[stakes.side] if state.at[hq] in kit.display.boxes and not readiness.idle(state, hq)]
    hqs = [hq for hq in hqs if command.is_wanted(stakes, hq)]
    return [unit for unit in (*units[:1], *hqs, *units[1:]) if stakes.lines.can_keep(unit)]


def crossing(stakes: Stakes, airborne: bool) -> Order | None:
    """The next load for the island. Airborne units go this way only if they are named."""
    state, passengers = stakes.state, _passengers(stakes, airborne)
    for mode in TRANSPORTS:
        for unit in passengers:
            if lifts.cannot_use(state, unit, mode):
                continue
            risks = {
                goal: _risk(stakes, Lift(mode, (unit,), state.at[unit], goal))
                for goal in lifts.goals(state, unit, mode)
                if goal > LAST_AREA and not _starves(stakes, unit, goal)
            }
            if goals := [goal for goal, risk in risks.items() if risk < TOO_RISKY]:
                merit, worth = _merit(stakes, unit), stakes.strength(unit)
                goal = max(goals, key=lambda at: merit(at) - worth * risks[at])
                return _load(stakes, Lift(mode, (unit,), state.at[unit], goal), passengers)
    return None


def _starves(stakes: Stakes, unit: UnitNumber, goal: Place) -> bool:
    """The ROC's allies wait until they can be supplied. The PRC cannot afford to."""
    return stakes.side == ALLIES and not stakes.kit.units[unit].hq and stakes.hunger(unit, goal) > 0


def _merit(stakes: Stakes, unit: UnitNumber) -> Callable[[Place], float]:
    if stakes.kit.units[unit].hq:
        return command.Post(Ground(stakes), unit).worth
    aims = Aims(Ground(stakes))
    return lambda at: aims.ground.joining(unit, at) + aims.best(unit, at)[1] - stakes.hunger(unit, at)


def _risk(stakes: Stakes, lift: Lift) -> float:
    state = stakes.state
    if lift.mode == "sea_transport":
        return beaches.mishap(state, journeys.voyage_of(state, lift))
    return air.turned_back(state, lift)


def _load(stakes: Stakes, lift: Lift, passengers: list[UnitNumber]) -> Order:
    state, unit = stakes.state, lift.units[0]
    fellows = lifts.fellows(state, unit, lift.mode, lift.goal)
    party = as_many_as_fit(
        [other for other in passengers if other in fellows],
        lambda units: lifts.overloaded(state, Lift(lift.mode, units, lift.origin, lift.goal)),
        lift.units,
    )
    return Order(unit, lift.goal, lift.mode, party)


def best_base(ground: Ground, helicopter: UnitNumber, places: list[Place]) -> Place:
    """Within range of the fighting, and out of the enemy's reach."""
    stakes, state = ground.stakes, ground.state
    front = [
        hex
        for hex in state.held_by(stakes.enemy)
        if any(grid.distance(hex, ours) <= 3 for ours in state.held_by(stakes.side))
    ]

    def worth(place: Place) -> float:
        reach = sum(helicopters.in_reach(state.kit, place, hex, stakes.kit.units[helicopter].range) for hex in front)
        guarded = place > LAST_AREA and bool(state.stack(place, stakes.side))
        return (
            reach / max(1, len(front)) - ground.exposure(place) / (1 + guarded) + 0.35 * (place == state.at[helicopter])
        )

    return max(places, key=worth)


def rebasing(stakes: Stakes) -> Order | None:
    state, ground = stakes.state, None
    for unit in stakes.kit.helicopters[stakes.side]:
        if (
            not readiness.idle(state, unit)
            and unit not in state.aboard
            and (places := helicopters.rebasings(state, unit))
        ):
            ground = ground or Ground(stakes)
            if (base := best_base(ground, unit, [state.at[unit], *places])) != state.at[unit]:
                return Order(unit, base)
    return None
