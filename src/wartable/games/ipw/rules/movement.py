"""5.0, 5.6 and 13.0: the movement segment, and the enemy's reaction to it."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from msgspec import Struct

from wartable.board import answers, grid
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, Why, ask
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.events.movement import MODES, Marched, Reacted, Travelled
from wartable.games.ipw.events.turn import SegmentEnded
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.masks import Mask
from wartable.games.ipw.kit.theatre import Base, Theatre
from wartable.games.ipw.rules import (
    cease_fire,
    combat,
    flight,
    flight_refusals,
    impulses,
    losses,
    marches,
    strikes,
)
from wartable.games.ipw.rules.move_refusals import why_stuck, why_unreachable
from wartable.games.ipw.rules.movers import companions, movable, ready
from wartable.games.ipw.rules.questions import (
    Together,
    about_place,
    about_unit,
    refuse_unit,
    together,
    why_not_together,
)
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import COMPLETE, HALTED, MOVED, State


class Waypoint(Struct, frozen=True):
    """Go there and keep the move open. It is a free-form answer, so that no listed option leads in a circle."""

    hex: Hex


class Pass(Struct, frozen=True):
    """Neither move nor fight in this impulse."""


class Moving(Struct, frozen=True):
    """What a question about a destination is `about`."""

    unit: UnitNumber
    left: int | None = None  # movement points, after a waypoint


STOP: Option[None] = Option("stop", "Stop here", None)
PASS = Option("pass", "Pass the impulse", Pass())


def mover(state: State) -> Side:
    return state.phasing if state.segment == "movement" else ENEMY[state.phasing]


def can_fight(state: State) -> bool:
    return bool(combat.targets(state) or strikes.targets(state))


async def move_or_end(state: State) -> bool:
    side, options, reacting = mover(state), state.kit.unit_options, state.segment == "reaction"

    def choices() -> list[Option[UnitNumber | Pass | cease_fire.Offer | None]]:
        # 5.6-h: with no move made, going on to fight lets enemy land units react, and passing does not.
        provokes = not reacting and not state.moved and can_fight(state) and movable(state, ENEMY[side])
        return [*[options[unit] for unit in movable(state, side)], END, *([PASS] if provokes else [])]

    choice = await ask(
        side,
        "react" if reacting else "move",
        "5.6-a" if reacting else "5.0-a",
        "Choose a unit to react, or let the enemy go on" if reacting else "Choose a unit to move",
        choices,
        cease_fire.explained(state, side, about_unit(state, side, lambda unit: _why_not(state, unit))),
        free_form=cease_fire.offer(state, side),
        confirm=any(map(MOVED.__and__, state.kit.of_forces[side](state.status))),
        skipped=f"{side} has no unit that can {'react' if reacting else 'move'}.",
    )
    if isinstance(choice, cease_fire.Offer):
        await cease_fire.propose(state, side)
    elif isinstance(choice, int):
        await (fly if state.kit.units[choice].aircraft else move)(state, choice)
    else:
        state.passed = not reacting and not state.moved and (choice is not None or not can_fight(state))
        if not state.passed:
            state.tell(SegmentEnded("2.0-c", side, state.segment))
        return True
    return False


def _why_not(state: State, unit: UnitNumber) -> IllegalAction | None:
    counter, status, reacting = state.kit.units[unit], state.status[unit], state.segment == "reaction"
    if counter.side != mover(state):
        return refuse_unit(state, unit, f"is not {mover(state)}'s to move", "5.6-a" if reacting else "2.0-c")
    if reacting and not counter.may_react:
        return refuse_unit(state, unit, "is not of a kind that may react", "5.6-b")
    if status & MOVED or unit in state.flying:
        return refuse_unit(state, unit, "has already moved in this impulse", "5.0-c")
    if refusal := impulses.why_idle(state, unit):
        return refusal
    if status & HALTED:
        return refuse_unit(state, unit, "came from Central India, and moves no more in this turn", "5.5-d")
    if not ready(state, unit):
        if counter.aircraft:
            return refuse_unit(state, unit, "cannot intercept, because the enemy has moved nothing", "13.1-b")
        return refuse_unit(state, unit, "is in an enemy zone of control, so cannot react", "5.6-f")
    if unit in movable(state, counter.side, [unit]):
        return None
    return flight_refusals.why_grounded(state, unit) if counter.aircraft else why_stuck(state, unit)


async def move(state: State, unit: UnitNumber) -> None:
    """A land or naval unit, and any of its stack that go along."""
    left: int | None = None
    reaches: dict[UnitNumber, Reach]
    while (goal := await _ask_where(state, Moving(unit, left), reaches := {})) is not None:
        if isinstance(goal, Together):
            place = next(place for place, option in state.kit.theatre.options.items() if option.id == goal.answer)
            for each, reach in [(each, Reach(state, each)) for each in (unit, *goal.units)]:
                _go(state, each, reach, place)
            return
        reach = reaches.get(unit) or Reach(state, unit, left)
        _go(state, unit, reach, goal.hex if isinstance(goal, Waypoint) else goal)
        if not isinstance(goal, Waypoint):
            return
        left = reach.allowance - reach.march.costs[goal.hex]


async def _ask_where(
    state: State, moving: Moving, reaches: dict[UnitNumber, Reach]
) -> Place | Waypoint | Together | None:
    """Each reach that the question needs is worked out once, and left in `reaches`."""
    unit, left, kit = moving.unit, moving.left, state.kit

    def reach(each: UnitNumber) -> Reach:
        if each not in reaches:
            reaches[each] = Reach(state, each, left)
        return reaches[each]

    def destinations() -> list[Option[Place | Waypoint | Together | None]]:
        places: list[Option[Any]] = reach(unit).options()
        return places if left is None else [*places, STOP]

    def can_go(each: UnitNumber, answer: str) -> bool:
        return any(kit.theatre.options[place].id == answer for place in reach(each).modes)

    def along() -> list[UnitNumber]:
        return companions(state, unit) if left is None else []

    def free_form(answer: str) -> Option[Waypoint | Together] | None:
        hex = answers.named_hex(answer, "via:")
        if hex and can_pause(reach(unit), hex):
            return Option(f"via:{grid.name(hex)}", f"By way of {kit.label(hex)}", Waypoint(hex))
        return together(state, answer, along(), can_go, unit)

    def why(each: UnitNumber) -> Why:
        return about_place(state, lambda place: why_unreachable(state, each, place, left))

    points = state.face(unit).move if left is None else left
    allowance = f": {points} movement points{'' if left is None else ' left'}"
    return await ask(
        kit.units[unit].side,
        "destination",
        "5.0-b",
        f"Move {kit.units[unit]}{allowance if points and kit.units[unit].land and state.at[unit] > LAST_BOX else ''}",
        destinations,
        lambda answer: why_not_together(state, answer, along(), why, unit, "5.0-b"),
        free_form=free_form,
        about=moving,
        confirm=left is None,
    )


def can_pause(reach: Reach, hex: Hex) -> bool:
    return reach.modes.get(hex) == "march" and reach.march.costs[hex] < reach.allowance


def _go(state: State, unit: UnitNumber, reach: Reach, place: Place) -> None:
    mode, path = reach.mode(place), tuple(reach.path(place))
    rule = MODES[mode][1]
    if mode == "march":
        state.tell(_marched(state, unit, reach.march, path))
    else:
        if mode == "join":
            rule = "9.2-e" if "airborne" in state.kit.units[unit].categories else "9.2-f"
        state.tell(Travelled(rule, unit, mode, path))
    if place > LAST_BOX and state.kit.units[unit].land:
        losses.enter(state, unit, *path[1:])
    else:
        state.place(unit, place)
    state.status[unit] |= HALTED * (mode == "edge")
    _note_move(state, unit)


def _marched(state: State, unit: UnitNumber, march: marches.March, path: tuple[Hex, ...]) -> Marched:
    side, paid = state.kit.units[unit].side, march.hazards
    hazards = state.index.hazards[side]
    hostile = [hex for hex in path if hazards[hex]]
    return Marched(
        "5.6-c" if state.segment == "reaction" else "5.0-b",
        unit,
        path,
        spent=tuple([march.costs[hex] for hex in path[1:]]),
        interdicted=tuple(filter(state.interdicted.__contains__, path)),
        destroyed=tuple(filter(state.destroyed.__contains__, path)),
        zoned=tuple([hex for hex in hostile if paid[hex]]),
        spared=tuple([hex for hex in hostile if not paid[hex] and state.in_enemy_zone(hex, side)]),
        held=tuple([hex for hex in hostile if state.stack(hex, ENEMY[side])]),
    )


def _note_move(state: State, unit: UnitNumber) -> None:
    if state.segment == "movement":
        state.moved = True
    elif not state.status[unit] & MOVED:
        state.reactions[unit] += 1
        if not state.status[unit] & COMPLETE:
            state.status[unit] |= COMPLETE
            state.tell(Reacted("13.2-c" if state.kit.units[unit].aircraft else "5.6-j", unit))
    state.status[unit] |= MOVED


def flights(state: State, sortie: flight.Sortie) -> list[Option[Place | Base]]:
    theatre = state.kit.theatre
    return [*_hex_options(theatre, sortie.missions), *map(theatre.base_options.__getitem__, sortie.bases)]


@lru_cache(maxsize=256)
def _hex_options(theatre: Theatre, hexes: Mask) -> tuple[Option[Place], ...]:
    return tuple(theatre.options_for(hexes))


async def fly(state: State, unit: UnitNumber) -> None:
    counter, intercepting = state.kit.units[unit], state.segment == "reaction"

    def option(each: UnitNumber, answer: str) -> Option[Place | Base] | None:
        return next((option for option in flights(state, flight.Sortie(state, each)) if option.id == answer), None)

    def why(each: UnitNumber) -> Why:
        def explain(answer: str) -> IllegalAction | None:
            lands = answer.startswith("base:")
            return about_place(state, lambda place: flight_refusals.why_no_flight(state, each, place, lands))(answer)

        return explain

    goal: Place | Base | Together = await ask(
        counter.side,
        "intercept" if intercepting else "flight",
        "5.6-d" if intercepting else "12.0-a",
        f"Choose where {counter} intercepts" if intercepting else f"Fly {counter} over a target, or to another base",
        lambda: [*flights(state, flight.Sortie(state, unit))],
        lambda answer: why_not_together(state, answer, companions(state, unit), why, unit, "12.0-a"),
        free_form=lambda answer: together(
            state, answer, companions(state, unit), lambda u, a: bool(option(u, a)), unit
        ),
        about=Moving(unit),
        confirm=True,
    )
    units = [unit]
    if isinstance(goal, Together):
        units += goal.units
        found = option(unit, goal.answer)
        assert found
        goal = found.value
    for each in units:
        flight.take_off(state, each, goal)
        _note_move(state, each)
