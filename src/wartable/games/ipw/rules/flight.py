"""12.0 to 12.4 and 13.1: where an aircraft can fly, and where it can land."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from wartable.board import grid
from wartable.games.ipw.boxes import CENTRAL_INDIA, FAR_EAST, FLEET, LAST_BOX, USSR, Place
from wartable.games.ipw.events.air import Flown, Route
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.kit.masks import Mask, has, mask_of, places_in
from wartable.games.ipw.kit.ranges import Airspace, Range, airspace, anywhere, range_in
from wartable.games.ipw.kit.theatre import Base, Theatre
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.rules.awacs import has_awacs, warning_of
from wartable.games.ipw.sides import ENEMY, SOVIET, Side
from wartable.games.ipw.soundness import admits
from wartable.games.ipw.state import State


def costs_from(state: State, side: Side, place: Place, radius: int) -> Range:
    start = state.position_of(place)
    if radius == UNLIMITED and start in (costs := anywhere(state.kit.theatre, state.barred(side))):
        return costs
    return range_in(_airspace(state, side, start, radius), start, radius)


def _airspace(state: State, side: Side, start: Place, radius: int) -> Airspace:
    """12.1-g, 12.2-m: only barred ground and the enemy's air defence are in the way."""
    near = [
        hex
        for unit in state.kit.air_defence[ENEMY[side]]
        if (hex := state.at[unit]) > LAST_BOX and (start <= LAST_BOX or grid.distance(start, hex) <= radius + 1)
    ]
    return airspace(state.kit.theatre, state.barred(side), tuple(near))


def route_to(state: State, unit: UnitNumber, place: Place, radius: int) -> Route | None:
    """The cheapest within a limited radius."""
    start, goal = state.position_of(state.at[unit]), state.position_of(place)
    return _route(state.kit.theatre, _airspace(state, state.kit.units[unit].side, start, radius), start, goal, radius)


@lru_cache(maxsize=1024)
def _route(theatre: Theatre, air: Airspace, start: Place, goal: Place, radius: int) -> Route | None:
    costs = range_in(air, start, radius)
    if goal not in costs:
        return None
    if min(start, goal) > LAST_BOX and costs[goal] == grid.distance(start, goal):
        return Route(costs[goal], 0, 0, ())
    spent = air.path(costs, start, goal)
    dear = [(b, price) for a, b in pairwise(spent) if min(a, b) > LAST_BOX and (price := spent[b] - spent[a]) > 1]
    high = sum(theatre.terrain[hex].radius == price for hex, price in dear)
    return Route(spent[goal], high, len(dear) - high, tuple([box for box in spent if box <= LAST_BOX]))


def intercepts(state: State, unit: UnitNumber) -> bool:
    return state.kit.units[unit].side != state.phasing and unit not in state.flying


def radius_of(state: State, unit: UnitNumber) -> int:
    """For the flight that the aircraft would make now. 13.1-c: an interception has half."""
    counter = state.kit.units[unit]
    radius = counter.make.radius
    halved = intercepts(state, unit) and radius != UNLIMITED and not has_awacs(state, counter.side)
    return radius // 2 if halved else radius


def costs_for(state: State, unit: UnitNumber) -> Range:
    return costs_from(state, state.kit.units[unit].side, state.at[unit], radius_of(state, unit))


def bases_from(state: State, unit: UnitNumber, costs: Range) -> dict[Place, int]:
    """12.2: each working base within the costs that takes the aircraft.

    12.2-b: an airfield takes any kind. 12.4-c: Central India always works.
    """
    counter = state.kit.units[unit]
    boxes = {box: costs[where] for box in _boxes(state.kit, unit) if (where := state.position_of(box)) in costs}
    return boxes | {hex: costs[hex] for hex in places_in(airfields.working_mask(state, counter.side) & costs.places)}


def count_bases(state: State, units: list[UnitNumber]) -> list[int]:
    """For each of one side's aircraft in the air, how many bases it has within reach: 0, 1, or 2 for several."""
    working = airfields.working_mask(state, state.kit.units[units[0]].side) if units else 0

    def count(unit: UnitNumber) -> int:
        costs = costs_for(state, unit)
        if (fields := (working & costs.places).bit_count()) > 1:
            return 2
        return min(2, fields + sum([state.position_of(box) in costs for box in _boxes(state.kit, unit)]))

    return [*map(count, units)]


@lru_cache(maxsize=1024)
def _boxes(kit: Kit, unit: UnitNumber) -> tuple[Place, ...]:
    return tuple([box for box in (CENTRAL_INDIA, USSR, FAR_EAST, FLEET) if admits(box, kit.units[unit])])


def calls(state: State) -> Mask:
    """5.6-d, 5.6-e: the hexes that the side out of turn may intercept in."""
    return state.facing(ENEMY[state.phasing]) | mask_of([state.at[unit] for unit in state.airborne(state.phasing)])


def suppressed(state: State, unit: UnitNumber) -> bool:
    """12.3-e."""
    return state.at[unit] > LAST_BOX and bool(state.overhead(state.at[unit], ENEMY[state.kit.units[unit].side]))


def too_far_east(state: State, unit: UnitNumber) -> bool:
    """12.4-h: whatever its range, an aircraft parked on the east map does not transfer to the USSR."""
    return unit not in state.flying and state.kit.theatre.map_of.get(state.at[unit]) == "east"


class Sortie:
    """Where a parked aircraft can fly now: the hexes of its `missions`, and the `bases` that it can transfer to."""

    def __init__(self, state: State, unit: UnitNumber) -> None:
        counter, base, map_of = state.kit.units[unit], state.at[unit], state.kit.theatre.map_of
        self.radius = radius_of(state, unit)
        self.costs: Mapping[Place, int] = {}
        self.missions: Mask = 0
        self.bases: dict[Place, int] = {}
        works = airfields.works(state, counter.side, base)
        if not works and (counter.side != state.phasing or not airfields.is_open(state, base)):
            return
        self.costs = costs = costs_for(state, unit)
        maps = impulses.open_maps(state, unit)
        if counter.side != state.phasing:
            self.missions = _interceptions(state, unit, calls(state))
            return
        if works:  # 12.2-c: from an airfield abroad that no friend holds, an aircraft can only get away
            self.missions = costs.places & _open_skies(state, unit)
        bases = bases_from(state, unit, costs)
        if base == FAR_EAST:
            bases = bases_from(state, unit, costs_from(state, counter.side, base, UNLIMITED))
        elif counter.nation == "USA":
            bases[FAR_EAST] = 0
        elif counter.nation in SOVIET and base in (CENTRAL_INDIA, USSR):
            bases |= {CENTRAL_INDIA: 0, USSR: 0}
        elif too_far_east(state, unit):
            bases.pop(USSR, None)
        self.bases = {
            place: bases[place] for place in sorted(bases) if place != base and map_of.get(place) in (None, *maps)
        }


def _open_skies(state: State, unit: UnitNumber) -> Mask:
    return sum(map(state.kit.theatre.map_mask.__getitem__, impulses.open_maps(state, unit)))


def _interceptions(state: State, unit: UnitNumber, wanted: Mask) -> Mask:
    hexes = 1 << state.at[unit] if has(wanted, state.at[unit]) and suppressed(state, unit) else wanted
    hexes = hexes and hexes & costs_for(state, unit).places
    return hexes and hexes & _open_skies(state, unit)


def can_intercept(state: State, unit: UnitNumber, wanted: Mask) -> bool:
    """`wanted` are the calls."""
    side = state.kit.units[unit].side
    return bool(wanted and airfields.works(state, side, state.at[unit]) and _interceptions(state, unit, wanted))


def can_fly(state: State, unit: UnitNumber) -> bool:
    """For a phasing aircraft."""
    base, side = state.at[unit], state.phasing
    if base > LAST_BOX and base not in state.barred(side) and airfields.works(state, side, base):
        return True
    if base <= LAST_BOX and costs_for(state, unit).places & _open_skies(state, unit):
        return True
    sortie = Sortie(state, unit)
    return bool(sortie.missions or sortie.bases)


def take_off(state: State, unit: UnitNumber, goal: Place | Base) -> None:
    """A flight that its Sortie allows: over a hex, or to another base."""
    origin, radius = state.at[unit], radius_of(state, unit)
    if isinstance(goal, Base):
        ends = {origin, goal.place}
        if FAR_EAST in ends or ends == {CENTRAL_INDIA, USSR}:
            rule = "12.4-i" if origin == FAR_EAST else "16.2-g" if FAR_EAST in ends else "12.4-g"
            state.tell(Flown(rule, unit, origin, goal.place, True, Route(), radius))
            state.place(unit, goal.place)
        else:
            touch_down(state, unit, goal.place, "17.1-a" if FLEET in ends else "12.0-c")
        return
    warning = warning_of(state, state.kit.units[unit].side) if intercepts(state, unit) else ""
    rule = "13.2-a" if warning else "12.0-a"
    state.tell(Flown(rule, unit, origin, goal, False, _route_flown(state, unit, goal), radius, warning))
    state.flying[unit] = origin
    state.place(unit, goal)


def touch_down(state: State, unit: UnitNumber, base: Place, rule: str) -> None:
    state.tell(Flown(rule, unit, state.at[unit], base, True, _route_flown(state, unit, base), radius_of(state, unit)))
    state.flying.pop(unit, None)
    state.place(unit, base)


def _route_flown(state: State, unit: UnitNumber, place: Place) -> Route:
    radius = radius_of(state, unit)
    return (None if radius == UNLIMITED else route_to(state, unit, place, radius)) or Route()
