"""6.0, 12.2 and 12.3: too many units in one hex."""

from collections.abc import Iterator, Sequence

from wartable.board.grid import Hex
from wartable.engine.decisions import ask
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.events.movement import NamedExcess, Overstacked
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import landing, losses
from wartable.games.ipw.rules.questions import about_unit, refuse_unit
from wartable.games.ipw.sides import SIDES
from wartable.games.ipw.state import EXCESS, State


def crowded(state: State) -> Iterator[tuple[Hex, tuple[UnitNumber, ...]]]:
    """The hexes with too many land units. 6.2-a: a box has no limit."""
    stacks, limit = state.index.stacks, state.kit.numbers.stacking
    if max(map(len, stacks.values()), default=0) <= limit:
        return iter(())
    return ((hex, stacks[hex]) for hex in sorted([hex for hex, stack in stacks.items() if len(stack) > limit]))


def crowded_air(state: State, flying: bool) -> Iterator[tuple[Hex, tuple[UnitNumber, ...]]]:
    """The hexes with too many of one side's aircraft in the air, or on the ground.

    12.2-d, 12.2-i, 12.3-a: each side's flying and parked aircraft are counted apart, and none in a box.
    """
    limit = state.kit.numbers.air_stacking if flying else state.kit.numbers.airfield_capacity
    if flying and len(state.flying) <= limit:
        return
    for side in SIDES:
        units = [unit for unit in state.kit.aircraft[side] if (unit in state.flying) == flying]
        places = [state.at[unit] for unit in units]
        if len(places) - len(distinct := dict.fromkeys(places)) >= limit:
            for hex in distinct:
                if hex > LAST_BOX and places.count(hex) > limit:
                    yield hex, tuple([unit for unit, place in zip(units, places, strict=True) if place == hex])


async def check(state: State) -> None:
    """6.0-c: as each segment of an impulse ends."""
    numbers = state.kit.numbers
    for hex, stack in crowded(state):
        _break_all(state, hex, stack, numbers.stacking, "6.0-d")
    for hex, stack in list(crowded_air(state, flying=True)):
        _break_all(state, hex, stack, numbers.air_stacking, "12.3-c")
        side = state.kit.units[stack[0]].side
        while len(over := state.overhead(hex, side)) > numbers.air_stacking:
            unit = await _name_excess(state, hex, over, "12.3-d", "Choose an aircraft to send home")
            await landing.bring_home(state, unit, "12.3-d")
    for hex, stack in crowded_air(state, flying=False):
        _break_all(state, hex, stack, numbers.airfield_capacity, "12.2-h")


def _break_all(state: State, hex: Hex, units: tuple[UnitNumber, ...], limit: int, rule: str) -> None:
    if not all(map(state.broken, units)):
        state.tell(Overstacked(rule, hex, units, limit))
        for unit in units:
            losses.break_down(state, unit, rule)


def counted(state: State, hex: Hex) -> list[UnitNumber]:
    """6.1-a: the land units in a hex that have not been named excess. There may still be too many."""
    stack = state.index.stacks.get(hex, ())
    return [unit for unit in stack if len(stack) <= state.kit.numbers.stacking or not state.status[unit] & EXCESS]


def release_excess(state: State, hex: Hex) -> None:
    """6.1-a: a hex that is back within the limit has no excess."""
    for unit in counted(state, hex):
        state.status[unit] &= ~EXCESS


async def settle_excess(state: State, hex: Hex) -> None:
    """6.1-b. The choice stands for the segment."""
    while len(units := counted(state, hex)) > state.kit.numbers.stacking:
        state.status[await _name_excess(state, hex, units, "6.1-b", "Choose a unit to count for nothing")] |= EXCESS


async def _name_excess(state: State, hex: Hex, units: Sequence[UnitNumber], rule: str, prompt: str) -> UnitNumber:
    kit = state.kit
    side, label = kit.units[units[0]].side, kit.label(hex)
    unit = await ask(
        side,
        "excess",
        rule,
        f"{label} is overstacked. {prompt}",
        lambda: [kit.unit_options[unit] for unit in units],
        about_unit(
            state,
            side,
            lambda n: None if n in units else refuse_unit(state, n, f"is not one of those in {label}", rule),
        ),
        about=hex,
    )
    state.tell(NamedExcess(rule, unit))
    return unit
