"""S8.0: a movement segment."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from wartable.board import answers
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.wording import MODES, the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.forces import SEGMENTS
from wartable.games.taiwan.kit.terrain import points
from wartable.games.taiwan.places import ABOARD, LAST_AREA, PRC_BOX
from wartable.games.taiwan.rules import (
    access,
    arrivals,
    beachheads,
    boarding,
    helicopters,
    journeys,
    landings,
    lifts,
    marches,
    readiness,
    ships,
    stacking,
)
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.rules.questions import (
    Bar,
    about_place,
    about_unit,
    as_many_as_fit,
    place_options,
    refuse_place,
    refuse_unit,
)
from wartable.games.taiwan.state import LIFTED, MOVED, OUT_OF_PLAY, Mode, State, Units


class Waypoint(Struct, frozen=True):
    """Go there and keep the move open. It is a free-form answer, so that no listed option leads in a circle."""

    hex: Hex


class Together(Struct, frozen=True):
    """An answer with "+ID" added for each unit that goes along. It is free-form: each could go there by itself."""

    hex: Hex
    units: Units


class LiftBeachhead(Struct, frozen=True):
    hex: Hex


Goal = Hex | Mode | Waypoint | Together | boarding.Board | None

STOP: Option[None] = Option("stop", "Stop here", None)
MODE_OPTIONS = {mode: Option(mode, MODES[mode], mode) for mode in lifts.MODES}


def can_move(state: State, unit: UnitNumber) -> bool:
    if readiness.idle(state, unit):
        return False
    kind, here = state.kit.units[unit].kind, state.at[unit]
    if kind == "ship":
        return ships.can_sail(state, unit) or ships.has_work(state, unit)
    if kind == "helicopter":
        return helicopters.can_rebase(state, unit)
    if here == ABOARD:
        return landings.can_go_ashore(state, unit)
    if here > LAST_AREA and marches.can_march(state, unit):
        return True
    if readiness.fresh(state, unit) and not state.stormy(here):
        for mode in reversed(lifts.modes_for(state, unit)):
            if lifts.open_to(state, unit, mode):
                return True
    return boarding.can_board(state, unit)


def movable(state: State) -> list[UnitNumber]:
    """Like pieces that are together and in the same condition have the same answer, so only one is asked about."""
    kit, at, status, holds, found = state.kit, state.at, state.status, state.index.holds, []
    likeness, apart = kit.likeness, {*state.left, *state.damage, *state.missions}
    known: dict[object, bool] = {}
    sailing: dict[object, bool] = {}
    for unit in (kit.pieces if readiness.ships_move(state) else kit.marchers)[state.actor]:
        if (here := at[unit]) in OUT_OF_PLAY or status[unit] & MOVED:
            continue
        case: object = unit if unit in apart else (likeness[unit], here, status[unit])
        if here == ABOARD:
            case = case, at[state.aboard[unit]], status[state.aboard[unit]]
        if unit in holds and not readiness.idle(state, unit):  # its cargo makes a ship unlike others, but not at sea
            if (able := sailing.get(case)) is None:
                able = sailing[case] = ships.can_sail(state, unit)
            able = able or ships.has_work(state, unit)
        elif (able := known.get(case)) is None:
            able = known[case] = can_move(state, unit)
        if able:
            found.append(unit)
    return found


def must_spread_out(state: State) -> list[Hex]:
    """S8.1-b: the overstacked hexes from which a unit could still march."""
    side, units, limits, found = state.actor, state.kit.units, state.kit.island.stacking, []
    for hex, stack in state.index.stacks.items():
        crowded = hex > LAST_AREA and units[stack[0]].side == side and state.weight(stack) > limits[hex]
        if crowded and any(not readiness.idle(state, unit) and marches.can_march(state, unit) for unit in stack):
            found.append(hex)
    return sorted(found)


async def move_or_end(state: State) -> bool:
    kit, side = state.kit, state.actor
    if state.step in SEGMENTS and await arrivals.enter_next(state):
        return False

    def options() -> list[Option[UnitNumber | LiftBeachhead | None]]:
        lifting = [
            Option(f"lift:{hex:04d}", f"Lift the beachhead at {kit.label(hex)}", LiftBeachhead(hex), anytime=True)
            for hex in (access.beachheads(state, side) if state.beachheads else ())
        ]
        return [*map(kit.unit_options.__getitem__, movable(state)), *[END] * (not must_spread_out(state)), *lifting]

    def why(answer: str) -> IllegalAction | None:
        if answer == END.id:
            return refuse_place(state, must_spread_out(state)[0], ("is overstacked: move a unit out", "S8.1-b"))
        return about_unit(state, side, lambda unit: stuck(state, unit))(answer)

    choice = await ask(
        side,
        "move",
        state.now.rule,
        "Choose a unit to move",
        options,
        why,
        confirm=any(map((MOVED | LIFTED).__and__, {state.status[unit] for unit in kit.pieces[side]})),
        skipped=f"No unit of the {side} can move.",
    )
    if isinstance(choice, LiftBeachhead):
        beachheads.lift(state, choice.hex)
    elif choice is not None:
        await _move(state, choice)
    return choice is None


def stuck(state: State, unit: UnitNumber) -> Bar:
    """Why a piece cannot be chosen."""
    counter, here = state.kit.units[unit], state.whereabouts(unit)
    if (bar := readiness.idle(state, unit)) or can_move(state, unit):
        return bar
    if counter.kind == "helicopter":
        return helicopters.grounded(state, unit, here) or ("has no other base within reach", "S6.4-b")
    if counter.kind == "ship":
        return "has no waters that it may enter", "S4.1-d" if state.stormy(here) else "S8.5.6-a"
    if unit in state.aboard:
        return landings.cannot_land(state, unit)
    if here > LAST_AREA:
        return "has no hex that it can enter", "S8.3-a"
    reasons = []
    for mode in lifts.MODES:
        bar = lifts.cannot_use(state, unit, mode)
        reasons.append(f"{MODES[mode].lower()}: {f'it {bar[0]} ({bar[1]})' if bar else 'no destination is open'}")
    rule = "6.5.1-b" if here == PRC_BOX else "S8.5-a"
    return f"has no way out of {the_place(state.kit, here)}. By {'; by '.join(reasons)}", rule


async def _move(state: State, unit: UnitNumber) -> None:
    kind = state.kit.units[unit].kind
    if kind == "ship":
        await ships.command(state, unit)
    elif kind == "helicopter":
        await helicopters.rebase(state, unit)
    elif unit in state.aboard:
        await landings.put_ashore(state, (unit,))
    else:
        await _move_ground(state, unit)


def _marches(state: State) -> Callable[[UnitNumber], March]:
    """Each unit's march is worked out once, when it is first wanted. They hold until something moves."""
    known: dict[UnitNumber, March] = {}
    return lambda unit: known.get(unit) or known.setdefault(unit, March(state, unit))


async def _move_ground(state: State, unit: UnitNumber) -> None:
    goal = await _ask_where(state, unit, march := _marches(state), begun=False)
    while isinstance(goal, Waypoint):
        await marches.go(march(unit), goal.hex, pause=True)
        goal = await _ask_where(state, unit, march := _marches(state), begun=True)
    if goal is None:
        state.status[unit] |= MOVED
    elif isinstance(goal, str):
        await journeys.arrange(state, unit, goal)
    elif isinstance(goal, boarding.Board):
        boarding.embark(state, (unit,), goal.ship)
    else:
        hex, along = (goal.hex, goal.units) if isinstance(goal, Together) else (goal, ())
        for each in [*map(march, (unit, *along))]:
            await marches.go(each, hex)


def companions(state: State, unit: UnitNumber) -> list[UnitNumber]:
    """The others of its stack that could march with it."""
    here = state.at[unit]
    stack = state.stack(here, state.actor) + state.supply_units(here, state.actor) if here > LAST_AREA else ()
    return [other for other in stack if other != unit and not readiness.idle(state, other)]


async def _ask_where(state: State, unit: UnitNumber, march: Callable[[UnitNumber], March], begun: bool) -> Goal:
    kit, side = state.kit, state.actor

    def options() -> list[Option[Goal]]:
        return [
            *place_options(state, march(unit).ends()),
            *[boarding.option(state, ship) for ship in boarding.ships_for(state, unit)],
            *[MODE_OPTIONS[mode] for mode in lifts.modes_for(state, unit) if lifts.open_to(state, unit, mode)],
            *[STOP] * begun,
        ]

    def free_form(answer: str) -> Option[Goal] | None:
        if (hex := answers.named_hex(answer, "via:")) and march(unit).can_pause(hex):
            return Option(f"via:{hex:04d}", f"By way of {kit.label(hex)}", Waypoint(hex))
        found = None if begun else _together(state, unit, answer, march)
        return Option(answer, "Together", found) if isinstance(found, Together) else None

    def why(answer: str) -> IllegalAction | None:
        if mode := next((mode for mode in lifts.MODES if mode == answer), None):
            bar = lifts.cannot_use(state, unit, mode)
            return refuse_unit(state, unit, bar or ("has nowhere to go", lifts.RULES[mode]))
        if answer.startswith("via:"):
            return about_place(state, march(unit).no_pause)(answer)
        ship = kit.unit_numbers.get(answer.removeprefix("board:")) if answer.startswith("board:") else None
        if ship is not None:
            return refuse_unit(state, unit, boarding.cannot_board(state, unit, ship))
        found = None if begun else _together(state, unit, answer, march)
        return found if isinstance(found, IllegalAction) else about_place(state, march(unit).bar)(answer)

    on_map = f": {points(readiness.points_left(state, unit))} movement points" * (state.at[unit] > LAST_AREA)
    prompt = f"Move {kit.units[unit]}{on_map}{' left' * (unit in state.left)}"
    return await ask(
        side, "destination", "S8.3-a", prompt, options, why, free_form=free_form, about=unit, confirm=not begun
    )


def _together(
    state: State, unit: UnitNumber, answer: str, march: Callable[[UnitNumber], March]
) -> Together | IllegalAction | None:
    first, *ids = answer.split("+", len(state.kit.units))
    hex = state.kit.places.get(first)
    if not ids or not hex:
        return None
    along = tuple(other for other in companions(state, unit) if state.kit.units[other].id in ids)
    if len(along) != len(ids):
        return refuse_unit(state, unit, ("can take along only units of its own stack that may move", "S8.3-a"))
    bars = [march(each).bar(hex) for each in (unit, *along)]
    if not any(bars) and not {*along} <= {*followers(state, unit, hex, march)}:
        bars.append(("has no room for the whole stack, so move these units one at a time", "S8.1-a"))
    return refuse_place(state, hex, next(filter(None, bars), None)) or Together(hex, along)


def followers(state: State, unit: UnitNumber, hex: Hex, march: Callable[[UnitNumber], March]) -> Units:
    """The companions that can reach a hex too, as far as it has room for them."""
    able = [other for other in companions(state, unit) if hex in march(other).costs]
    fitting = as_many_as_fit(able, lambda units: stacking.crowding(state, units, hex), (unit,))
    return tuple(other for other in fitting if other != unit)
