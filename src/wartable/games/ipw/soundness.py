"""Whether a state, read from a file or corrected by hand, is one that the components allow."""

from wartable.board.grid import NOWHERE, Hex
from wartable.games.ipw.boxes import BOX_NAMES, CENTRAL_INDIA, ELIMINATED, FAR_EAST, FLEET, USSR, Place
from wartable.games.ipw.kit import Kit, Unit
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.sides import INDIA, SIDE_OF, SIDES, SOVIET, Nation, Side
from wartable.games.ipw.state import State


def admits(box: Place, unit: Unit) -> bool:
    return holds(box, unit.nation, unit.make)


def holds(box: Place, nation: Nation, make: Make) -> bool:
    """5.5-a, 5.5-f, 5.5-h, 5.5-i, 17.0-e."""
    if box == CENTRAL_INDIA:
        return SIDE_OF[nation] == INDIA
    if box == USSR:
        return nation in SOVIET
    american = nation == "USA" and make.domain != "naval"
    return american and (box == FAR_EAST or (box == FLEET and make.domain == "air" and "naval" in make.categories))


def misplaced(kit: Kit, unit: Unit, place: Place, flying: bool = False) -> str | None:
    """Why a unit can never be in a place, if that is so."""
    theatre = kit.theatre
    if place in (NOWHERE, ELIMINATED):
        return f"{unit.id} cannot fly off the map" if flying else None
    if place in BOX_NAMES:
        fits = admits(place, unit) and not flying and (place != FLEET or kit.task_force is not None)
    elif place not in theatre.ground:
        return f"{unit.id} is off the map"
    elif unit.aircraft:
        fits = place not in theatre.neutral if flying else place in theatre.airfields
    elif flying or place in theatre.neutral:
        fits = False
    else:
        fits = (unit.land and "amphibious" in unit.categories) or (place in theatre.sea) != unit.land
    return None if fits else f"{unit.id} cannot {'fly over' if flying else 'be in'} {kit.label(place)}"


def check(state: State, kit: Kit) -> None:
    def need(holds: bool, problem: str) -> None:
        if not holds:
            raise ValueError(problem)

    numbers, ground = range(len(kit.units)), kit.theatre.ground
    need(len(state.at) == len(state.status) == len(state.reactions) == len(numbers), "its units are not its scenario's")
    need(1 <= state.turn <= kit.turns and 0 <= state.d_day <= kit.turns, "its turn is off the turn track")
    need(1 <= state.impulse <= 3 and state.step in (0, 1), "it is at no step of the sequence of play")
    need(len(state.points) == len(state.specials) == len(SIDES), "a side's score is missing")
    need(bool(state.d_day) == bool(state.intervened), "an intervention needs a D-Day, and a D-Day an intervention")
    marked = (*state.interdicted, *state.destroyed, *state.contaminated, *state.resolved)
    need(all(hex in ground for hex in marked), "a marker is off the map")
    need({*state.interdicted}.isdisjoint(state.destroyed), "a hex is both interdicted and destroyed")
    for unit, base in state.flying.items():
        need(unit in numbers and kit.units[unit].aircraft, "a unit that is no aircraft is flying")
        need(base in BOX_NAMES or base in ground, "an aircraft's base is off the map")
    holders: dict[Hex, Side] = {}
    for number, (counter, place) in enumerate(zip(kit.units, state.at, strict=True)):
        if problem := misplaced(kit, counter, place, number in state.flying):
            raise ValueError(problem)
        if counter.land and place in ground and holders.setdefault(place, counter.side) != counter.side:
            raise ValueError(f"both sides have land units in {kit.label(place)} (6.0-b)")
    if battle := state.battle:
        tally = battle.tally
        known = all(share.unit in numbers for share in tally.attack + tally.defence) and tally.hex in ground
        need(known and 1 <= tally.column <= len(kit.tables.crts[tally.crt].columns), "its battle is impossible")
