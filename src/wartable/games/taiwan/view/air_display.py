"""S22.1: the air display, with the bases, the air defences and whatever is in the air."""

from collections.abc import Iterable, Iterator

from wartable.engine.views.skies import AirDisplay, Base, Errand, Facility, Shelf
from wartable.engine.wording import capital
from wartable.games.taiwan.advanced.air import bases, superiority
from wartable.games.taiwan.advanced.strikes import targets
from wartable.games.taiwan.events.wording import MODES, at_place, the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import NO_UNIT, TRACKS, Mission, Order, Target, Task
from wartable.games.taiwan.places import GUAM, TAIWAN, Place
from wartable.games.taiwan.sides import PRC, SIDES, Side
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import dogfights, spots, war_tracks

TASKS = {
    "missile": "A cruise missile at",
    "ship": "A salvo at",
    "recon": "Reconnaissance of",
    "targeting": "Targeting of",
    "raid": "A raid on",
}


def air_display(state: State, viewer: str | None) -> AirDisplay:
    """S1.0-f: sorties that have been chosen are shown to their owner alone."""
    sent = {unit for side, units in state.sorties.items() if side == viewer for unit in units}
    mission = state.mission
    flying = (*mission.units, *mission.weasels, *mission.escorts) if mission else ()
    away = sent | {unit for unit in flying if state.air_box(unit) != "aborted"}
    return AirDisplay(
        bases=[base for side in SIDES for base in (*_ashore(state, side, away), *_afloat(state, side, away))]
        + [base for side in SIDES for base in _teams(state, side)],
        defences=[_defences(state, side) for side in SIDES],
        tracks=[*war_tracks.air_defences(state), war_tracks.superiority(state), war_tracks.awacs(state)],
        aloft=[_aloft(state, side, sent, away) for side in SIDES],
        fights=dogfights.fights(state),
        fighting=dogfights.under_way(state),
        mission=flight(state, state.mission) if state.mission else None,
        orders=[_declared(state, order) for order in state.orders],
    )


def _aloft(state: State, side: Side, sent: set[UnitNumber], away: set[UnitNumber]) -> Shelf:
    chosen = [unit for unit in state.kit.aircraft[side] if unit in sent]
    name = "Chosen in secret" if chosen else side
    return Shelf(
        name,
        _in_order(state, [*chosen, *(unit for unit in superiority.in_the_box(state, side) if unit not in away)]),
        side,
    )


def _in_order(state: State, units: Iterable[UnitNumber]) -> list[str]:
    """By nation, and then from the best fighters to the bombers."""
    counters = state.kit.units
    return state.kit.ids(
        sorted(units, key=lambda n: (counters[n].nation, -counters[n].faces[0].rating, counters[n].type))
    )


def _shelves(state: State, units: Iterable[UnitNumber], away: set[UnitNumber], resting: bool = False) -> list[Shelf]:
    held: dict[str, list[UnitNumber]] = {box: [] for box in ("ready", "flown", "aborted", *["recovery"] * resting)}
    for unit in units:
        if unit not in away and (box := state.air_box(unit)) != "superiority":
            held.setdefault(box, []).append(unit)
    return [Shelf(box.capitalize(), _in_order(state, members)) for box, members in held.items()]


def _base_note(state: State, place: Place) -> str:
    defences, lost = state.kit.display.areas[place].defences, state.bases_lost.get(place)
    notes = [f"Defences: {spots.levels(defences)} (13.6-a)"] if defences else []
    return ". ".join(notes + [f"Bases lost since the last sorties: {lost} (S22.6.1-b)"] * bool(lost))


def _ashore(state: State, side: Side, away: set[UnitNumber]) -> Iterator[Base]:
    kit = state.kit
    for place in bases.BASES:
        units, own = bases.at_base(state, place, side), targets.box_owner(state, place) == side
        if place in kit.options and (units or own):
            boxed = own and (place != TAIWAN or kit.terms.air_naval_only)
            sites = kit.display.areas[place].facilities * boxed
            facilities = [Facility(spots.facility(state, place, site), site.capitalize()) for site in sites]
            shelves = _shelves(state, units, away, place == GUAM and kit.switches.long_range_bombers)
            yield Base(kit.label(place), side, shelves, _base_note(state, place), facilities)


def _afloat(state: State, side: Side, away: set[UnitNumber]) -> Iterator[Base]:
    """A PRC carrier is a base only while it has aircraft."""
    kit = state.kit
    for ship in filter(state.in_play, kit.ships[side]):
        counter = kit.units[ship]
        if counter.type in ("CV", "CVN") and ((wing := state.wing(ship)) or side != PRC):
            note = at_place(kit, state.at[ship]) + f", damage {state.damage.get(ship)}" * (ship in state.damage)
            yield Base(counter.name, side, _shelves(state, wing, away), capital(note))


def _teams(state: State, side: Side) -> Iterator[Base]:
    if teams := [*filter(state.in_play, state.kit.teams[side])]:
        free = [team for team in teams if team not in state.missions]
        used = [team for team in teams if team in state.missions]
        yield Base(
            spots.teams(side), side, [Shelf("Available", state.kit.ids(free)), Shelf("Used", state.kit.ids(used))]
        )


def _defences(state: State, side: Side) -> Base:
    facilities = [Facility(spots.track(side, track), targets.TRACK_NAMES[track]) for track in TRACKS]
    stock = Facility(spots.missiles(side), f"Missile points: {state.missiles.get(side, 0)}")
    return Base(spots.track(side), side, [], facilities=[*facilities, stock])


def flight(state: State, mission: Mission) -> Errand:
    kit = state.kit
    if mission.kind == "strike":
        aim = targets.name(state, mission.target) if mission.target else the_place(kit, mission.place)
        text, party = f"A {'stand-off ' * mission.standoff}strike on {aim}", "Strike"
    elif mission.kind == "support":
        text, party = f"Support for the combat {at_place(kit, mission.place)}", "Support"
    else:
        text, party = f"{MODES[mission.kind]} to {the_place(kit, mission.place)}", "Troops"
    parties = {party: mission.units, "Wild Weasels": mission.weasels, "Escort": mission.escorts}
    shelves = [Shelf(name, kit.ids(units)) for name, units in parties.items() if units]
    return Errand(mission.side, text, spots.where(state, mission.place), shelves)


def aimed(state: State, task: Task, target: Target) -> str:
    return f"{TASKS[task]} {targets.name(state, target)}"


def _declared(state: State, order: Order) -> Errand:
    text = aimed(state, order.task, order.target)
    parties = [Shelf("", state.kit.ids((order.unit,)))] if order.unit != NO_UNIT else []
    return Errand(order.side, text, spots.where(state, order.target.place), parties)
