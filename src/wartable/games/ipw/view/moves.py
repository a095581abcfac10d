"""The questions of movement, flight and landing, laid on the board."""

from collections.abc import Callable
from typing import Any

from wartable.board import grid
from wartable.engine.decisions import Decision
from wartable.engine.layout import each, warn_before_ending
from wartable.engine.views import Choice, Look, Prompt
from wartable.engine.wording import listed
from wartable.games.ipw.boxes import BOX_NAMES, LAST_BOX, Place
from wartable.games.ipw.events.movement import Mode
from wartable.games.ipw.events.wording import hexes, named
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.theatre import Base
from wartable.games.ipw.rules import airfields, combat, flight, impulses, landing, movement, movers, stacking
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.rules.supply import Supply
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import MOVED, State

Asked = Decision[Any]

FEW_PLACES = 4

WAYS: dict[Mode, tuple[Look | None, str]] = {
    "march": (None, ""),
    "minimum": (None, "It costs more than the unit has, but one hex is always allowed (5.1-c)."),
    "rail": ("rail", "Along friendly railway (5.3-c)."),
    "drop": ("drop", "An airborne move (10.3-a)."),
    "landing": ("sea", "A landing from the sea (10.4-b)."),
    "assault": ("sea", "It stays at sea and must attack the coast. If that fails, it breaks or is lost (10.4-d)."),
    "join": ("drop", "The supply unit is shifted there (5.4-b)."),
    "edge": (None, "It moves no more in this turn (5.5-d)."),
    "exit": (None, "Off the map edge (5.5-b)."),
    "box": (None, "This is its whole move (5.5-g)."),
    "ashore": ("base", "It deploys from the Far East (16.2-d)."),
    "withdraw": (None, "This is its whole move (16.2-g)."),
    "sail": ("range", ""),
}
VERBS: dict[Mode, str] = {"rail": "By rail to", "drop": "By air to", "landing": "Land at", "assault": "Assault from"}


def put(choice: Choice, place: Place) -> None:
    if place > LAST_BOX:
        choice.hex = grid.name(place)
    else:
        choice.box = BOX_NAMES[place]


def focus(state: State, shown: Prompt, unit: UnitNumber) -> None:
    shown.asks_for, shown.counter = "hex", state.kit.units[unit].id
    shown.hex = next(iter(hexes([state.position_of(state.at[unit])])), None)


def supply_warning(state: State) -> str:
    """Who will break if the side's turn ends as things stand. Before its last impulse, only those with no later one."""
    supply, later = Supply(state), state.impulse + 1
    units = [unit for unit in state.kit.forces[state.phasing] if impulses.in_play(state, unit)]
    if impulses.has_impulse(state, later):
        units = [unit for unit in units if movers.ready(state, unit) and not impulses.qualified(state, unit, later)]
    cut_off = [unit for unit in units if not state.broken(unit) and not supply.has(unit)]
    return f"Cut off, and will break in Logistics (9.2-g): {named(state.kit, cut_off)}." if cut_off else ""


def stacking_warning(state: State, side: Side) -> str:
    crowds = [*stacking.crowded(state), *stacking.crowded_air(state, True), *stacking.crowded_air(state, False)]
    ours = [
        hex for hex, units in crowds if state.kit.units[units[0]].side == side and not all(map(state.broken, units))
    ]
    places = listed([*dict.fromkeys(map(state.kit.label, ours))])
    return f"Overstacked, so that all there will break (6.0-d): {places}." if ours else ""


def crowding(state: State, side: Side, hex: Place, coming: int) -> str:
    """A warning if this many more land units would overstack a hex that is occupied already."""
    there = len(state.stack(hex, side))
    room = state.kit.numbers.stacking - there
    if not there or coming <= room:
        return ""
    fullness = f"has room for {room} more" if room > 0 else "is full"
    return f"The hex {fullness}: all there break if it is overstacked when the segment ends (6.0-d)."


def warn(shown: Prompt, *warnings: str) -> None:
    if any(warnings):
        warn_before_ending(shown, " ".join(filter(None, warnings)))


def move(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.supply_check = "unit", True
    warn(shown, stacking_warning(state, state.phasing), supply_warning(state))
    for choice in shown.choices:
        if choice.id == movement.PASS.id:
            choice.note = "You make no attack in this impulse, and the enemy cannot react (5.6-h)."


def react(state: State, decision: Asked, shown: Prompt) -> None:
    side = ENEMY[state.phasing]
    shown.asks_for, shown.suggested = "unit", "end"
    warn(shown, stacking_warning(state, side))
    free = state.turn == state.kit.turns and side == state.kit.first
    for choice in shown.choices:
        if choice.counter:
            choice.note = (
                "You have no turn left to lose." if free else "A unit that reacts loses its next turn (5.6-k)."
            )
        elif not any(state.reactions[unit] for unit in state.kit.reactors[side]):
            choice.label = "No reaction"
    raids = sorted({state.at[unit] for unit in state.airborne(state.phasing)})
    threats = {"Enemy aircraft are over": raids, "The enemy can attack": combat.targets(state)}
    notes = [f"{words} {_some(state, places)}." for words, places in threats.items() if places]
    next(choice for choice in shown.choices if choice.ends_phase).note = " ".join(notes) or None
    if not any(state.status[unit] & MOVED for unit in state.kit.reactors[side]):
        shown.hex = next(iter(hexes(raids or combat.targets(state))), None)


def _some(state: State, places: list[Place]) -> str:
    names, more = [state.kit.label(place) for place in places[:FEW_PLACES]], len(places) - FEW_PLACES
    return listed([*names, f"{more} more"] if more > 0 else names)


def _offer_company(
    state: State, shown: Prompt, units: list[UnitNumber], answers: Callable[[UnitNumber], set[str]]
) -> None:
    shown.companions = state.kit.ids(units)
    open_to = {state.kit.units[unit].id: answers(unit) for unit in units}
    for choice in shown.choices if units else ():
        choice.along = [id for id in open_to if choice.id in open_to[id]]


def destination(state: State, decision: Asked, shown: Prompt) -> None:
    kit, unit, left = state.kit, decision.about.unit, decision.about.left
    counter, reach, supply = kit.units[unit], Reach(state, unit, left), Supply(state)
    focus(state, shown, unit)
    shown.tentative, shown.supply_check = left is None, counter.side == state.phasing
    network, needs_line = supply.network(counter.supplier), counter.land and "logistical" not in counter.categories
    company = movers.companions(state, unit) if left is None else []
    enemy_aircraft = {state.at[n] for n in kit.aircraft[ENEMY[counter.side]] if n not in state.flying}
    for place, choice in each(decision, shown):
        if place is None:
            continue
        mode = reach.modes[place]
        put(choice, place)
        (choice.look, words), path = WAYS[mode], reach.path(place)
        choice.label, notes = f"{VERBS.get(mode, 'Move to')} {choice.label}", [words]
        if mode in ("march", "minimum", "rail"):
            choice.path = grid.names(path)
        if mode == "march":
            choice.cost = str(reach.march.costs[place])
            choice.waypoint = f"via:{grid.name(place)}" if movement.can_pause(reach, place) else None
        if place > LAST_BOX and counter.land:
            notes.append(crowding(state, counter.side, place, 1 + len(company)))
            if not enemy_aircraft.isdisjoint(path[1:]):
                notes.append("It overruns parked aircraft (12.2-j).")
            at_home = counter.irregular and place in counter.friendly_country
            if needs_line and mode != "assault" and not at_home and not network.reaches(place):
                choice.unsupplied = True
        choice.note = " ".join(filter(None, notes)) or None
    _offer_company(state, shown, company, lambda n: {kit.theatre.options[p].id for p in Reach(state, n).modes})


def _base(state: State, side: Side, choice: Choice, place: Place, coming: int = 1) -> None:
    put(choice, place)
    choice.look, room = "base", state.kit.numbers.airfield_capacity - len(state.parked(place, side))
    if not airfields.has_room(state, side, place):
        choice.note = "The airfield is full: every aircraft there will break (12.2-h)."
    elif place > LAST_BOX and room < coming:
        choice.note = f"The airfield has room for {room}: with more, every aircraft there breaks (12.2-h)."


def sortie(state: State, decision: Asked, shown: Prompt) -> None:
    kit, unit = state.kit, decision.about.unit
    side, found = kit.units[unit].side, flight.Sortie(state, unit)
    focus(state, shown, unit)
    shown.tentative = True
    enemy, company = ENEMY[side], movers.companions(state, unit)
    worth = {*state.held_by(enemy), *(state.at[n] for n in kit.aircraft[enemy])} - {*state.held_by(side)}
    ours = [state.at[n] for n in state.airborne(side)]
    for goal, choice in each(decision, shown):
        if isinstance(goal, Base):
            _base(state, side, choice, goal.place, 1 + len(company))
            continue
        choice.look, notes = "range", []
        if goal in worth or side != state.phasing:
            choice.look, choice.label = "target", f"Fly over {choice.label}"
            notes += [f"{found.costs[goal]} of {found.radius} radius points."] * bool(found.costs[goal])
            notes += _opposition(state, unit, goal)
        elif goal in found.bases:
            choice.label = f"Fly over {choice.label}"
        if (room := kit.numbers.air_stacking - ours.count(goal)) <= 0:
            notes.append("The air there is full: all your aircraft over it will break (12.3-c).")
        elif room <= len(company) and (goal in ours or choice.look == "target"):
            notes.append(f"The air there has room for {room}: with more, all your aircraft over it break (12.3-c).")
        choice.note = " ".join(notes) or None
    _offer_company(
        state,
        shown,
        company,
        lambda n: {option.id for option in movement.flights(state, flight.Sortie(state, n))},
    )


def _opposition(state: State, unit: UnitNumber, hex: Place) -> list[str]:
    kit, side = state.kit, state.kit.units[unit].side
    enemy, notes = ENEMY[side], []
    if foes := state.overhead(hex, enemy):
        ours = sum(state.face(n).air_superiority for n in (unit, *state.overhead(hex, side)))
        notes.append(f"Air superiority {ours} against {sum(state.face(n).air_superiority for n in foes)} (14.1-b).")
    if side != state.phasing and state.stack(hex, side) and "strategic" not in kit.units[unit].categories:
        notes.append(f"It adds {state.face(unit).strike} to the defence (14.3-c).")
    near = (hex, *kit.theatre.neighbours[hex])
    if guns := [n for n in kit.air_defence[enemy] if state.at[n] in near and not state.broken(n)]:
        notes.append(f"{named(kit, guns)} can fire on it (14.2-c).")
    return notes


def land(state: State, decision: Asked, shown: Prompt) -> None:
    kit, side = state.kit, state.phasing if state.airborne(state.phasing) else ENEMY[state.phasing]
    shown.asks_for, shown.suggested = "unit", landing.ALL_HOME.id
    plan = landing.homes(state, side)
    diverted = [
        f"{kit.units[unit]} goes to {kit.label(base)}." for unit, base in plan.items() if base != state.flying[unit]
    ]
    rest = [f"Each{' other' * bool(diverted)} goes back to the base that it left."] * (len(diverted) < len(plan))
    shown.choices[0].note = " ".join(diverted + rest)


def base(state: State, decision: Asked, shown: Prompt) -> None:
    focus(state, shown, decision.about)
    shown.tentative = state.segment == "landing"
    for goal, choice in each(decision, shown):
        _base(state, state.kit.units[decision.about].side, choice, goal.place)


def hex_for_unit(state: State, decision: Asked, shown: Prompt) -> None:
    focus(state, shown, decision.about)
    for hex, choice in each(decision, shown):
        choice.look = "sea" if hex in state.kit.theatre.sea else None
