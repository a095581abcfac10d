"""16.0: setting up."""

from collections.abc import Mapping
from itertools import count, filterfalse

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.errors import IllegalAction
from wartable.games.showdown.events.turn import SetUp, SetUpLeftToPlan
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.questions import about_hex, about_unit, why_closed
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, Side
from wartable.games.showdown.state import State

ALTERNATION: tuple[Side, ...] = (PAKISTAN, INDIA, INDIA)
AUTOMATIC: Option[None] = Option("automatic", "Set up the rest for me", None)


def waiting(state: State, side: Side) -> list[UnitNumber]:
    at, steps = state.at, state.steps
    return [unit for unit in state.kit.armies[side] if not at[unit] and steps[unit]]


def free_hexes(state: State, side: Side) -> list[Hex]:
    vacant = filterfalse(state.index.occupant.__contains__, state.kit.setup_areas[side])
    return [hex for hex in vacant if hex not in state.irradiated] if state.irradiated else list(vacant)


def _is_free(state: State, side: Side, hex: Hex) -> bool:
    return hex not in state.index.occupant and hex not in state.irradiated and hex in state.kit.setup_areas[side]


async def place_unit(state: State, plan: Mapping[UnitNumber, Hex]) -> bool:
    """16.0-f, 16.0-g: one Pakistani unit, then two Indian, until a side has none left."""
    kit = state.kit
    side = ALTERNATION[state.placements % len(ALTERNATION)]
    if not (units := waiting(state, side)):
        side = ENEMY[side]
        units = waiting(state, side)
    if not units:
        return True
    unit = None
    if side not in state.automatic:
        unit = await ask(
            side,
            "setup_unit",
            "16.0-f",
            f"Choose a unit to set up ({len(units)} left)",
            lambda: [*map(kit.unit_options.__getitem__, units), AUTOMATIC],
            about_unit(state, lambda unit: _why_not_unit(state, side, unit)),
        )
        if unit is None:
            state.automatic += (side,)
            state.tell(SetUpLeftToPlan("16.0-f", side))
    if unit is None:
        unit, hex = _planned(state, side, units, plan)
    else:
        hex = await ask(
            side,
            "setup_hex",
            "16.0-e",
            f"Place {state.id(unit)} in {side}",
            lambda: kit.options_for(free_hexes(state, side)),
            about_hex(state, lambda hex: _why_not_hex(state, side, hex), "16.0-e"),
            about=unit,
            confirm=True,
        )
    state.place(unit, hex)
    state.placements += 1
    state.tell(SetUp("16.0-e", unit, hex))
    return False


def _planned(
    state: State, side: Side, units: list[UnitNumber], plan: Mapping[UnitNumber, Hex]
) -> tuple[UnitNumber, Hex]:
    """The plan's next unit, in its hex or the nearest free one. A unit that it omits goes near a Pakistani city."""
    unit = next(filter(set(units).__contains__, plan), units[0])
    if unit in plan and _is_free(state, side, plan[unit]):
        return unit, plan[unit]
    free = free_hexes(state, side)
    marks = [plan[unit]] if unit in plan else state.kit.objectives[INDIA] or free[:1]
    rings = (frozenset[Hex]().union(*(grid.within(mark, radius) for mark in marks)) for radius in count())
    return unit, next(min(near) for ring in rings if (near := ring.intersection(free)))


def _why_not_unit(state: State, side: Side, unit: UnitNumber) -> IllegalAction:
    if state.side_of(unit) != side:
        return refuse(f"It is {side}'s turn to place a unit, and {state.id(unit)} is not {side}'s", "16.0-f")
    if not state.steps[unit]:
        return refuse(f"{state.id(unit)} is not in play", "10.3-a")
    return refuse(f"{state.id(unit)} is already set up", "16.0-f", state.at[unit])


def _why_not_hex(state: State, side: Side, hex: Hex) -> IllegalAction:
    label = state.kit.map.label(hex)
    if hex in state.index.occupant:
        return refuse(f"{label} already holds {state.id(state.index.occupant[hex])}", "16.0-c", hex)
    if hex in state.kit.going.cease_fire:
        return refuse(f"{label} is in the cease fire zone, where nobody sets up", "16.0-d", hex)
    return why_closed(state, hex, "5.2-f") or refuse(f"{label} is not in {side}", "16.0-e", hex)
