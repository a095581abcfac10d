"""What the players of Showdown may correct by agreement."""

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.engine.forms import (
    Blank,
    Correction,
    Figure,
    Values,
    choice,
    correction,
    counter_forms,
    place_blank,
    put_in,
    set_a_figure,
)
from wartable.engine.wording import count
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import engineers
from wartable.games.showdown.rules.questions import why_closed
from wartable.games.showdown.state import ABSENT, State
from wartable.packs.words import hex_number


def corrections(state: State) -> list[Correction]:
    if state.phase == "setup" or state.move:
        return []
    kit, units = state.kit, list(enumerate(state.kit.units))
    in_play = {
        unit.id: f"{unit.id}, {state.face(n)}, in {kit.map.label(state.at[n])}" for n, unit in units if state.at[n]
    }
    lost = {unit.id: unit.id for n, unit in units if not (state.at[n] or state.status[n] & ABSENT)}
    where = [place_blank("hex", "Hex", "Its number, such as 2810")]
    step = [Blank("steps", "Steps left", "number", low=1, high=max(len(unit.faces) for unit in kit.units) - 1)]
    bridges = {
        grid.hexside_name(side): f"{kit.hexside_label(side)}, {'blown' if side in state.blown else 'standing'}"
        for side in sorted(kit.going.bridges)
    }
    bridge = choice("bridge", "Bridge", bridges)
    last_turn = Figure("The last turn", state.last_turn, state.turn, len(kit.turns), put_in("last_turn"))
    return [
        *counter_forms(in_play, lost, where, step, move=_move, change=_change, remove=_remove, restore=_restore),
        correction("bridge", "Blow or restore a bridge", "A blown one stands again, and the reverse.", _bridge, bridge),
        set_a_figure({"last_turn": last_turn}),
    ]


def _unit(state: State, values: Values) -> UnitNumber:
    return state.kit.unit_numbers[values["counter"]]


def _vacant(state: State, values: Values) -> Hex:
    hex = hex_number(values["hex"])
    if hex is None or hex not in state.kit.neighbours:
        raise ValueError(f"{values['hex']!r} is not a hex of the play area")
    if closed := why_closed(state, hex, "5.2-f"):
        raise ValueError(closed.reason)
    if hex in state.index.occupant:
        raise ValueError(f"{state.id(state.index.occupant[hex])} is in {state.kit.map.label(hex)}")
    return hex


def _move(state: State, values: Values) -> str:
    unit, hex, label = _unit(state, values), _vacant(state, values), state.kit.map.label
    text = f"{state.id(unit)} moves from {label(state.at[unit])} to {label(hex)}"
    state.place(unit, hex)
    engineers.check_range(state, unit)
    return text


def _change(state: State, values: Values) -> str:
    unit, steps = _unit(state, values), int(values["steps"])
    if steps >= len(faces := state.kit.units[unit].faces):
        raise ValueError(f"{state.id(unit)} has at most {count(len(faces) - 1, 'step')}")
    state.steps[unit] = steps
    engineers.check_range(state, unit)
    return f"{state.id(unit)} has {count(steps, 'step')}, and is {state.face(unit)}"


def _remove(state: State, values: Values) -> str:
    unit = _unit(state, values)
    text = f"{state.id(unit)}, in {state.kit.map.label(state.at[unit])}, is taken out of play"
    state.place(unit, NOWHERE)
    state.steps[unit] = state.status[unit] = 0
    engineers.check_range(state, unit)
    return text


def _restore(state: State, values: Values) -> str:
    unit, hex = _unit(state, values), _vacant(state, values)
    state.steps[unit] = len(state.kit.units[unit].faces) - 1
    state.place(unit, hex)
    return f"{state.id(unit)} returns to play in {state.kit.map.label(hex)}"


def _bridge(state: State, values: Values) -> str:
    side = next(side for side in state.kit.going.bridges if grid.hexside_name(side) == values["bridge"])
    state.blown = tuple(sorted({*state.blown} ^ {side}))
    return f"The bridge {state.kit.hexside_label(side)} {'is blown' if side in state.blown else 'stands again'}"
