"""The questions of ground movement and of lifts by air and sea, laid on the board."""

from collections.abc import Callable
from functools import cache, partial

from wartable.board import grid
from wartable.engine.layout import each, warn_before_ending
from wartable.engine.views import Choice, Look, Prompt
from wartable.engine.wording import count
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber, stacking_points
from wartable.games.taiwan.kit.terrain import SIXTHS, points
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import boarding, clearing, control, lifts, movement, scoring, stacking, supply
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.state import DROPPED, Lift, Mode, State, Units
from wartable.games.taiwan.view import guide, risks
from wartable.games.taiwan.view.laying import (
    Asked,
    at_risk,
    commits,
    focus,
    group,
    names,
    price,
    say,
    size,
    some,
    supposing,
)
from wartable.games.taiwan.view.questions.flak import Lifts

HALTS = {
    "S8.2-c": "It must stop in this enemy zone (S8.2-c).",
    "S8.3.1-d": "It costs more than the unit has, but one hex is always allowed (S8.3.1-d).",
}
LOOKS: dict[Mode, Look] = {"sea_transport": "base", "air_transport": "base", "paradrop": "drop", "airmobile": "drop"}
VERBS: dict[Mode, str] = {
    "sea_transport": "Sail to",
    "air_transport": "Fly to",
    "paradrop": "Drop on",
    "airmobile": "Fly to",
}


def _prize(state: State, side: Side, place: Place) -> str:
    if state.owner(place) == side:
        return ""
    if aims := state.kit.aims:
        return "It is an objective." * (place in aims.urban | aims.ports)
    worth = scoring.worth_of_place(state.kit, place)
    return f"It is worth {worth} VP (S12.1.1-a)." * bool(worth)


def _must_clear(state: State, place: Place) -> str:
    return (
        f"It must be cleared at the end of the turn, safely with {clearing.safe_stack(state.kit, place)} SP (S8.4.1-c)."
    )


def _flushed(state: State, side: Side, path: list[Place]) -> str:
    pieces = (*state.kit.helicopters[ENEMY[side]], *state.kit.ships[ENEMY[side]])
    caught = [piece for piece in pieces if state.at[piece] in path and state.at[piece] > LAST_AREA]
    return f"{names(state, caught)} must flee (S2.3-b)." if caught else ""


def on_entering(state: State, shown: Prompt, choice: Choice, units: Units, place: Place) -> None:
    """What follows when ground units come into a place."""
    side = state.kit.units[units[0]].side
    fighting = bool(state.troops(units))
    say(choice, _prize(state, side, place) * fighting)
    if state.supply_units(place, ENEMY[side]):
        say(choice, f"It overruns {names(state, state.supply_units(place, ENEMY[side]))} (S19.4-d).")
    if state.beachheads.get(place) == ENEMY[side]:
        say(choice, "It overruns the beachhead (S8.5.8-f).")
    if fighting and control.needs_clearing(state, side, place):
        stack = (*state.stack(place, side), *units)
        say(choice, _must_clear(state, place))
        at_risk(shown, choice, risks.to_clear(state, place, stack, f"Clearing with {size(state, stack)}"))
    say(choice, _flushed(state, side, [*map(int, choice.path[1:])] or [place]))


def _needs_supply(state: State) -> bool:
    return state.kit.switches.supply or (state.kit.advanced and not state.kit.terms.air_naval_only)


def move(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.supply_check = "unit", _needs_supply(state)
    movable = [unit for unit, choice in each(decision, shown) if choice.counter]
    shown.guide, warning = guide.for_movement(state, movable)
    if warning:
        warn_before_ending(shown, warning)
    if crowded := movement.must_spread_out(state):
        shown.text += f". {state.kit.label(crowded[0])} is overstacked, and a unit must leave it (S8.1-b)"
    for choice in shown.choices:
        if choice.id.startswith("lift:"):
            choice.seldom = True
            choice.warning = "Nothing can unload there afterwards, until Marines land and place another (S8.5.8-f)."


def to_board(state: State, choice: Choice, goal: boarding.Board) -> None:
    choice.counter = state.kit.units[goal.ship].id
    say(choice, f"It has room for {stacking_points(boarding.berths(state, goal.ship))} SP.")


def _supplied_in(state: State, unit: UnitNumber) -> Callable[[Place], object]:
    """Whether a piece would have a supply line in a hex. An MSU needs one to a fixed source or a depot."""
    kit, counter = state.kit, state.kit.units[unit]
    if not kit.advanced:
        sources, reach = supply.sources(state, counter.nation), SIXTHS * kit.numbers.supply_range
        return lambda hex: supply.line(state, counter.side, hex, sources, reach)
    network = Network(state, counter.side)
    if counter.kind == "ground":
        return partial(network.line, unit)
    return network.covered_by(tuple(each for each in network.sources(counter.nation) if each.kind != "msu")).get


def destination(state: State, decision: Asked, shown: Prompt) -> None:
    kit, unit, march = state.kit, decision.about, cache(partial(March, state))
    begun, here = any(choice.id == movement.STOP.id for choice in shown.choices), state.at[unit]
    focus(state, shown, unit)
    shown.tentative, shown.supply_check = not begun, _needs_supply(state)
    company = [] if begun else movement.companions(state, unit)
    shown.companions = kit.ids(company)
    supplied = _supplied_in(state, unit)
    for goal, choice in each(decision, shown):
        if isinstance(goal, boarding.Board):
            to_board(state, choice, goal)
            choice.warning = f"{kit.units[unit]} leaves the island." if here > LAST_AREA else None
        elif goal in lifts.MODES:
            left = lifts.capacity(state, unit, goal)
            choice.label += f" ({stacking_points(left)} SP left)" * (left < stacking.NO_LIMIT)
            ends = lifts.goals(state, unit, goal) if goal in guide.TRANSPORTS and here <= LAST_AREA else []
            if ends and max(ends) <= LAST_AREA:
                say(choice, f"Only to {some(the_place(kit, end) for end in ends)}: nowhere on Taiwan is open to it.")
        elif goal is not None:
            choice.path, choice.cost = grid.names(march(unit).path(goal)), points(march(unit).cost(goal))
            choice.waypoint = f"via:{choice.hex}" if march(unit).can_pause(goal) else None
            along = movement.followers(state, unit, goal, march) if company else ()
            choice.along = kit.ids(along)
            choice.unsupplied = shown.supply_check and not supplied(goal)
            say(choice, HALTS.get(march(unit).halts.get(goal, ""), ""))
            on_entering(state, shown, choice, (unit,), goal)
            if along and choice.risks:
                stack = (*state.stack(goal, state.actor), unit, *along)
                at_risk(shown, choice, risks.to_clear(state, goal, stack, f"With the stack, {size(state, stack)}"))
    shown.guide = guide.for_troops(state, unit, shown) if here <= LAST_AREA else None
    if here in state.clearing:
        shown.text += ". If all leave this hex, its clearing is given up (S8.4.1-g)"


def _unloading(state: State, lift: Lift) -> str:
    side = state.kit.units[lift.units[0]].side
    most, done = lifts.quay(state, side, lift.goal), state.unloaded.get(lift.goal, 0)
    if state.weight(lift.units) > most:
        return "It is too large for the quay, and will neither move nor attack until its next move (S8.5.7.4-b)."
    return f"It can unload {stacking_points(most - done)} SP in this segment (S8.5.7.4-b)."


def _arrival(state: State, shown: Prompt, choice: Choice, lift: Lift, flights: Lifts, escort: int = 0) -> None:
    side, goal = state.kit.units[lift.units[0]].side, lift.goal
    flown = state.kit.advanced and lift.mode != "sea_transport"
    rolls, threat = flights.to(lift) if flown else (risks.of_lift(state, lift, escort), "")
    at_risk(shown, choice, *rolls)
    say(choice, threat)
    say(choice, "The way there is safe." * (not choice.risks))
    if lift.mode == "sea_transport" and goal > LAST_AREA:
        say(choice, _unloading(state, lift))
    elif lift.mode == "airmobile" and goal not in state.kit.display.boxes:
        on_entering(state, shown, choice, lift.units, goal)
    elif lift.mode == "paradrop":
        say(choice, _prize(state, side, goal))
        if control.needs_clearing(state, side, goal):
            trial, stack = supposing(state), (*state.stack(goal, side), *lift.units)
            for unit in lift.units:
                trial.status[unit] |= DROPPED
            say(choice, _must_clear(state, goal))
            at_risk(shown, choice, risks.to_clear(trial, goal, stack, f"Clearing with {size(state, stack)}, if clean"))
    if side == PRC and goal > LAST_AREA and not state.alerted:
        say(choice, "It frees the ROC's units to move (18.1.2.5-a).")


def lift(state: State, decision: Asked, shown: Prompt) -> None:
    mode, units, origin = decision.about.mode, decision.about.units, decision.about.origin
    focus(state, shown, units[0])
    shown.tentative, flights = True, Lifts(state)
    for goal, choice in each(decision, shown):
        choice.label, choice.look = f"{VERBS[mode]} {the_place(state.kit, goal)}", LOOKS[mode] if choice.hex else None
        _arrival(state, shown, choice, Lift(mode, units, origin, goal), flights)
        price(shown, choice)
    shown.guide = guide.for_lift(mode, shown)


def lift_party(state: State, decision: Asked, shown: Prompt) -> None:
    party = group(state, decision, shown)
    mode, first = party.purpose, party.chosen[0]
    journey, offers = Lift(mode, party.chosen, state.at[first], party.subject), commits(decision, shown)
    shown.tentative, shown.counter = True, state.kit.units[first].id
    left = lifts.capacity(state, first, mode)
    spare = f" of the {stacking_points(left)} that can still go this way" * (left < HALVES * 99)
    if len(offers) > 1:
        shown.dial = f"Escort, of {count(state.air_points[state.actor], 'air point')} for the turn"
    for escort, choice in offers:
        choice.label, choice.notch = (
            f"{VERBS[mode]} {the_place(state.kit, party.subject)}",
            (shown.dial and str(escort)) or None,
        )
        choice.label += f", escorted by {escort}" * bool(escort)
        say(choice, f"{size(state, party.chosen)}{spare}.")
        _arrival(state, shown, choice, journey, Lifts(state), escort)


def rebase(state: State, decision: Asked, shown: Prompt) -> None:
    focus(state, shown, decision.about)
    shown.tentative = True
    shown.text += ". It uses a mission; to support a combat it need not move"
    for goal, choice in each(decision, shown):
        if isinstance(goal, boarding.Board):
            choice.counter = state.kit.units[goal.ship].id
        elif choice.hex:
            choice.look = "base"
