"""12.0 to 12.4 and 13.1: where an aircraft can fly, and where it can land."""

from collections.abc import Mapping
from functools import lru_cache

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.board.reach import MAX_BUDGET, search
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import CENTRAL_INDIA, ELIMINATED, FAR_EAST, FLEET, LAST_BOX, USSR, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.kit.going import air_steps
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.rules.questions import refuse_unit, why_barred
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SOVIET, Side
from wartable.games.ipw.soundness import admits
from wartable.games.ipw.state import State

Costs = Mapping[Place, int]  # radius points to each place within reach


def costs_from(state: State, side: Side, place: Place, radius: int) -> Costs:
    if radius == UNLIMITED:
        return _anywhere(state.kit.theatre, state.barred(side))
    start = state.position_of(place)
    guns = [hex for unit in state.kit.air_defence[ENEMY[side]] if (hex := state.at[unit]) > LAST_BOX]
    near = tuple(hex for hex in guns if start <= LAST_BOX or grid.distance(start, hex) <= radius + 1)
    return _within(state.kit.theatre, state.barred(side), near, start, radius)


@lru_cache(maxsize=16)
def _anywhere(theatre: Theatre, barred: frozenset[Hex]) -> Costs:
    hexes = [hex for hex in theatre.ground if hex not in theatre.neutral and hex not in barred]
    return dict.fromkeys((CENTRAL_INDIA, USSR, FAR_EAST, *hexes), 0)


@lru_cache(maxsize=256)
def _within(theatre: Theatre, barred: frozenset[Hex], guns: tuple[Hex, ...], start: Place, radius: int) -> Costs:
    boxes = bytearray(theatre.size)
    boxes[CENTRAL_INDIA] = boxes[USSR] = 1  # a flight can end in one, but cannot pass through
    return search(air_steps(theatre, barred, guns), start, radius, boxes, 0, True)[0]


def has_awacs(state: State, side: Side) -> bool:
    """13.1-d, 13.1-e. A superpower lends its AWACS to its side once it has come in."""
    if side == INDIA and PAKISTAN in state.intervened:
        return False
    allies = (("USA",) if side == PAKISTAN else SOVIET) if side in state.intervened else ()
    return not state.kit.awacs.isdisjoint((side, *allies))


def radius_of(state: State, unit: UnitNumber) -> int:
    """For the flight that the aircraft would make now. 13.1-c: an interception has half."""
    counter = state.kit.units[unit]
    radius, intercepting = counter.make.radius, counter.side != state.phasing and unit not in state.flying
    return radius // 2 if intercepting and radius != UNLIMITED and not has_awacs(state, counter.side) else radius


def costs_for(state: State, unit: UnitNumber) -> Costs:
    return costs_from(state, state.kit.units[unit].side, state.at[unit], radius_of(state, unit))


def bases_from(state: State, unit: UnitNumber, costs: Costs) -> dict[Place, int]:
    """12.2: each working base within the costs that takes the aircraft."""
    counter = state.kit.units[unit]
    boxes = [box for box in (CENTRAL_INDIA, USSR, FAR_EAST, FLEET) if admits(box, counter)]
    places = (*boxes, *airfields.working(state, counter.side))
    return {place: costs[where] for place in places if (where := state.position_of(place)) in costs}


def calls(state: State) -> set[Hex]:
    """5.6-d, 5.6-e: the hexes that the side out of turn may intercept in."""
    side, neighbours = ENEMY[state.phasing], state.kit.theatre.neighbours
    threatened = {near for hex in state.held_by(state.phasing) for near in neighbours[hex]}
    return threatened.intersection(state.held_by(side)) | {state.at[unit] for unit in state.airborne(state.phasing)}


def suppressed(state: State, unit: UnitNumber) -> bool:
    """12.3-e."""
    return state.at[unit] > LAST_BOX and bool(state.overhead(state.at[unit], ENEMY[state.kit.units[unit].side]))


class Sortie:
    """Where a parked aircraft can fly now: the hexes of its `missions`, and the `bases` that it can transfer to."""

    def __init__(self, state: State, unit: UnitNumber, wanted: set[Hex] | None = None) -> None:
        counter, base, map_of = state.kit.units[unit], state.at[unit], state.kit.theatre.map_of
        self.radius = radius_of(state, unit)
        self.costs: Costs = {}
        self.missions: list[Hex] = []
        self.bases: dict[Place, int] = {}
        if not airfields.works(state, counter.side, base):
            return
        self.costs = costs = costs_for(state, unit)
        maps = impulses.open_maps(state, unit)
        if counter.side != state.phasing:
            hexes = [base] if suppressed(state, unit) else calls(state) if wanted is None else wanted
            self.missions = sorted([hex for hex in hexes if hex in costs and map_of[hex] in maps])
            return
        self.missions = sorted([hex for hex in costs if map_of.get(hex) in maps])
        bases = bases_from(state, unit, costs)
        if base == FAR_EAST:
            bases = bases_from(state, unit, costs_from(state, counter.side, base, UNLIMITED))
        elif counter.nation == "USA":
            bases[FAR_EAST] = 0
        elif counter.nation in SOVIET and base in (CENTRAL_INDIA, USSR):
            bases |= {CENTRAL_INDIA: 0, USSR: 0}
        self.bases = {
            place: bases[place] for place in sorted(bases) if place != base and map_of.get(place) in (None, *maps)
        }


def can_fly(state: State, unit: UnitNumber, wanted: set[Hex] | None) -> bool:
    base, side = state.at[unit], state.kit.units[unit].side
    if side == state.phasing and base > LAST_BOX and base not in state.barred(side):
        return airfields.works(state, side, base)
    sortie = Sortie(state, unit, wanted)
    return bool(sortie.missions or sortie.bases)


def why_grounded(state: State, unit: UnitNumber) -> IllegalAction:
    side, base = state.kit.units[unit].side, state.at[unit]
    if refusal := airfields.why_not_working(state, side, base):
        return refuse_unit(state, unit, f"cannot take off. {refusal.reason}", refusal.rule or "12.2-c")
    if side == state.phasing:
        return refuse_unit(state, unit, "has nowhere to fly", "12.1-a")
    radius = radius_of(state, unit)
    rule = "13.1-c" if radius < state.kit.units[unit].make.radius else "5.6-d"
    return refuse_unit(state, unit, f"has no enemy aircraft or threatened friend within {radius} radius points", rule)


def why_no_flight(state: State, unit: UnitNumber, place: Place, lands: bool) -> IllegalAction | None:
    counter, theatre, label = state.kit.units[unit], state.kit.theatre, state.kit.label(place)
    hex, intercepting = place if place > LAST_BOX else None, counter.side != state.phasing and unit not in state.flying
    if not hex and not admits(place, counter):
        rules = {CENTRAL_INDIA: "12.4-b", USSR: "12.4-f", FAR_EAST: "12.4-b", FLEET: "17.0-e", ELIMINATED: "5.5-j"}
        return refuse(f"{counter} cannot be based in the {label} box", rules[place])
    if hex in theatre.neutral:
        return refuse(f"{label} is in a neutral country", "12.1-f", hex)
    if refusal := why_barred(state, counter.side, place):
        return refusal
    if intercepting:
        if suppressed(state, unit) and place != state.at[unit]:
            return refuse_unit(state, unit, "has enemy aircraft overhead, and can intercept only there", "12.3-e")
        if lands or place not in calls(state):
            return refuse(
                "An interceptor flies to enemy aircraft, or to a friend beside enemy land units", "5.6-d", hex
            )
    elif lands or not hex:
        if hex and (refusal := airfields.why_not_working(state, counter.side, hex)):
            return refusal
        if place == state.at[unit] and unit not in state.flying:
            return refuse_unit(state, unit, "is already based there", "12.0-c")
    if hex and theatre.map_of[hex] not in impulses.open_maps(state, unit):
        return refuse(f"{counter.nation}'s C-3-I level on that map does not reach this impulse", "4.0-b", hex)
    radius, goal = radius_of(state, unit), state.position_of(place)
    if goal in costs_for(state, unit):
        return None
    cost = costs_from(state, counter.side, state.at[unit], MAX_BUDGET).get(goal)
    if cost is None:
        return refuse(
            f"{counter} cannot fly a mission between {state.kit.label(state.at[unit])} and {label}", "12.4-a", hex
        )
    rule = "13.1-c" if radius < counter.make.radius else "12.1-a"
    return refuse(f"{label} is {cost} radius points away, and {counter} has {radius}", rule, hex)
