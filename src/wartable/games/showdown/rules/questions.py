"""What several chapters' questions share."""

from __future__ import annotations

from collections.abc import Callable

from wartable.board import answers, grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import Why
from wartable.errors import IllegalAction
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.state import State


def about_hex(state: State, why: Callable[[Hex], IllegalAction | None], off_map_rule: str = "5.2-g") -> Why:
    """Explain a refused answer that names a hex, or a counter standing in one."""

    def explain(answer: str) -> IllegalAction | None:
        unit = state.kit.unit_named(answer)
        hex = state.at[unit] if unit is not None else answers.named_hex(answer) or answers.named_hex(answer, "via:")
        if not hex:
            return None
        if hex not in state.kit.neighbours:
            return refuse(f"{grid.name(hex)} is outside the play area", off_map_rule)
        return why(hex)

    return explain


def about_unit(state: State, why: Callable[[UnitNumber], IllegalAction | None]) -> Why:
    """Explain a refused answer that names a counter, or the hex that one stands in."""

    def explain(answer: str) -> IllegalAction | None:
        unit = state.kit.unit_named(answer)
        if unit is None:
            unit = state.index.occupant.get(answers.named_hex(answer) or grid.NOWHERE)
        return None if unit is None else why(unit)

    return explain


def name_the_hex(state: State, hex: Hex, rule: str) -> IllegalAction:
    """For a legal hex that was named by its counter, or as a waypoint."""
    return refuse(f"To choose {state.kit.map.label(hex)}, answer {answers.hex_answer(hex)}", rule, hex)


def why_closed(state: State, hex: Hex, rule: str) -> IllegalAction | None:
    label = state.kit.map.label(hex)
    if hex in state.irradiated:
        return refuse(f"{label} is irradiated and closed to every unit", "12.3-d", hex)
    if hex in state.kit.going.closed:
        return refuse(f"{label} is prohibited terrain", rule, hex)
    return None
