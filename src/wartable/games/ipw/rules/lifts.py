"""5.5, 9.2, 10.3, 10.4 and 16.2: the moves that count no hexes, by air, by sea and through the boxes."""

from collections.abc import Iterable, Iterator

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import CENTRAL_INDIA, FAR_EAST, LAST_BOX, USSR, Place
from wartable.games.ipw.events.movement import Mode
from wartable.games.ipw.kit import Unit, UnitNumber
from wartable.games.ipw.kit.masks import Mask, fixed_mask, has, mask_of, places_in
from wartable.games.ipw.rules import airfields, impulses, marches
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SOVIET
from wartable.games.ipw.state import State

Lift = tuple[Mode, Mask]


def home_box(counter: Unit) -> Place | None:
    """Where a unit's amphibious moves begin, and where it can be flown back to."""
    return FAR_EAST if counter.nation == "USA" else CENTRAL_INDIA if counter.side == INDIA else None


def lifts(state: State, unit: UnitNumber) -> Iterator[Lift]:
    """Each way open to a land unit, and where it leads. Of two ways to one place, the later costs the unit less.

    5.4-b: these need no movement allowance.
    """
    yield from _through_boxes(state, unit)
    if state.segment == "movement":
        categories = state.kit.units[unit].categories
        if "amphibious" in categories:
            yield from _by_sea(state, unit)
        if "airborne" in categories:
            yield from _by_air(state, unit)


def vacant(
    state: State, unit: UnitNumber, hexes: Iterable[Hex] | None = None, maps: list[str] | None = None
) -> set[Hex]:
    """Those of the hexes, or of all, where the unit may be put down."""
    return set(places_in(_vacant(state, unit, maps) & (-1 if hexes is None else mask_of(hexes))))


def _vacant(state: State, unit: UnitNumber, maps: list[str] | None = None) -> Mask:
    counter, theatre = state.kit.units[unit], state.kit.theatre
    ground = sum([theatre.map_mask[map] for map in (impulses.open_maps(state, unit) if maps is None else maps)])
    shut = state.barred_mask(counter.side) | fixed_mask(state.contaminated)
    return ground & theatre.open_mask[counter.make.gait] & ~(shut | state.index.held[ENEMY[counter.side]])


def gateways(state: State) -> set[Hex]:
    """16.2-d: where Americans come ashore from the Far East, and leave for it."""
    units = state.kit.units
    docks = [state.at[n] for n in state.kit.armies[PAKISTAN] if {"amphibious", "logistical"} <= units[n].categories]
    return {*airfields.working(state, PAKISTAN), *airfields.ports(state, PAKISTAN), *docks}


def can_leave_for_central_india(state: State, unit: UnitNumber) -> bool:
    """5.5-b: by a road or railway that runs off the linking edge, or by helicopter from anywhere on it."""
    hex, theatre = state.at[unit], state.kit.theatre
    if not has(theatre.linking_mask, hex):
        return False
    if state.kit.units[unit].make.gait == "helicopter":
        return True
    return "exit_edge" in theatre.ground[hex].features and hex not in state.interdicted and hex not in state.destroyed


def _through_boxes(state: State, unit: UnitNumber) -> Iterator[Lift]:
    counter, here = state.kit.units[unit], state.at[unit]
    mobile = state.face(unit).move > 0
    if not mobile and (state.segment != "movement" or counter.categories.isdisjoint(("airborne", "amphibious"))):
        return

    def entries(hexes: Mask) -> Mask:
        hexes &= _vacant(state, unit)
        if state.segment == "reaction":
            return mask_of(hex for hex in places_in(hexes) if not marches.under_aircraft(state, unit, hex))
        return hexes

    if counter.nation in SOVIET and here in (CENTRAL_INDIA, USSR):
        yield "box", mask_of([USSR if here == CENTRAL_INDIA else CENTRAL_INDIA])
    if mobile and here == CENTRAL_INDIA:
        yield "edge", entries(state.kit.theatre.linking_mask)
    elif mobile and counter.side == INDIA and can_leave_for_central_india(state, unit):
        yield "exit", mask_of([CENTRAL_INDIA])
    elif counter.nation == "USA":
        if here == FAR_EAST:
            yield "ashore", entries(mask_of(gateways(state)))
        elif here in gateways(state):
            yield "withdraw", mask_of([FAR_EAST])


def beachheads(state: State, unit: UnitNumber) -> list[Hex]:
    """The enemy-held coast hexes that the unit could assault."""
    counter, theatre, maps = state.kit.units[unit], state.kit.theatre, impulses.open_maps(state, unit)
    return [
        hex
        for hex in theatre.coast
        if state.stack(hex, ENEMY[counter.side])
        and hex in theatre.open_to[counter.make.gait]
        and hex not in state.barred(counter.side)
        and theatre.map_of[hex] in maps
    ]


def _by_sea(state: State, unit: UnitNumber) -> Iterator[Lift]:
    """17.4-a: from its box, a unit may go to any coast."""
    counter, theatre, box = state.kit.units[unit], state.kit.theatre, home_box(state.kit.units[unit])
    if state.at[unit] == box:
        yield "landing", _vacant(state, unit) & theatre.coast_mask
        if state.face(unit).may_attack and not impulses.at_level_zero(state, unit):
            offshore = {near for hex in beachheads(state, unit) for near in theatre.neighbours[hex]}
            yield "assault", mask_of(offshore & theatre.sea)
    if "logistical" in counter.categories and box:
        yield "join", mask_of([box]) | _friends(state, unit) & theatre.coast_mask


def _by_air(state: State, unit: UnitNumber) -> Iterator[Lift]:
    """10.3-c: a drop takes no notice of zones. 10.3-f, 10.3-g, 10.3-j, 16.2-e: who may go between maps and boxes."""
    counter, here, theatre = state.kit.units[unit], state.at[unit], state.kit.theatre
    if airfields.works(state, counter.side, here):
        own_map = [theatre.map_of[here]] if here > LAST_BOX and counter.nation != "USA" else None
        aircraft = mask_of([state.at[each] for each in state.kit.aircraft[ENEMY[counter.side]]])
        yield "drop", _vacant(state, unit, own_map) & ~aircraft
        if here > LAST_BOX and (box := home_box(counter)):
            yield "drop", mask_of([box])
    if "logistical" in counter.categories:
        yield "join", _friends(state, unit)


def _friends(state: State, unit: UnitNumber) -> Mask:
    """9.2-e: the hexes ashore that hold a friendly land unit. 10.3-i: a Pakistani unit keeps to its map."""
    counter, here, theatre = state.kit.units[unit], state.at[unit], state.kit.theatre
    maps = impulses.open_maps(state, unit) if home_box(counter) else [theatre.map_of[here]]
    return state.index.held[counter.side] & sum([theatre.map_mask[map] for map in maps]) & ~theatre.sea_mask
