"""8.5: advance after combat."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.engine.events import Skipped
from wartable.errors import IllegalAction
from wartable.games.showdown.events.combat import Advanced
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import bridges, engineers
from wartable.games.showdown.rules.questions import about_hex, about_unit
from wartable.games.showdown.rules.support import current
from wartable.games.showdown.sides import ENEMY, PAKISTAN
from wartable.games.showdown.state import ADVANCED, State, TemporaryBridge

HOLD: Option[None] = Option("hold", "No further advance", None)


class Advance(Struct, frozen=True):
    """What an advance question is about."""

    path: tuple[Hex, ...]
    unit: UnitNumber | None = None


def stops(state: State, path: Sequence[Hex]) -> list[Hex]:
    """8.5-i to 8.5-k: the vacant hexes of the path, as far as the first enemy unit or closed ground."""
    found = []
    for hex in path:
        if state.unit_at(hex, ENEMY[state.phasing]) is not None or hex in state.kit.going.closed:
            break
        if hex not in state.index.occupant:
            found.append(hex)
    return found


async def advance(state: State, attackers: Sequence[UnitNumber], path: list[Hex]) -> list[TemporaryBridge]:
    """Returns the temporary bridges that Pakistani units crossed."""
    if not path:
        state.tell(Skipped("8.4-e", state.phasing, "There is no advance after stiff resistance."))
    crossed: list[TemporaryBridge] = []
    waiting = list(attackers)
    while waiting and stops(state, path):
        unit = await _ask_unit(state, waiting, path)
        if unit is None:
            who = "no more units" if len(waiting) < len(attackers) else "no unit"
            state.tell(Skipped("8.5-h", state.phasing, f"{state.phasing} advances {who}."))
            break
        hex = await _ask_hex(state, unit, path)
        trail = (state.at[unit], *path[: path.index(hex) + 1])
        state.place(unit, hex)
        state.status[unit] |= ADVANCED
        state.tell(Advanced("8.5-f", unit, trail))
        if state.phasing == PAKISTAN:
            crossed += [bridge for a, b in pairwise(trail) if (bridge := state.temporary_over(a, b))]
        engineers.check_range(state, unit)
        await bridges.after_entering(state, unit, trail[1:])
        waiting = [other for other in waiting if other != unit]
    return crossed


def explain_no_advance(state: State) -> None:
    """The defender's hex has been emptied, and somebody stands next to it who might expect to go in."""
    combat = current(state)
    if state.unit_at(combat.hex, ENEMY[state.phasing]) is not None or not state.beside(combat.hex, state.phasing):
        return
    if combat.attackers:
        state.tell(Skipped("8.5-a", state.phasing, "There is no advance: only a retreat opens one."))
    else:
        state.tell(Skipped("8.5-c", state.phasing, "There is no advance after a bombardment."))


async def _ask_unit(state: State, waiting: list[UnitNumber], path: list[Hex]) -> UnitNumber | None:
    def options() -> list[Option[UnitNumber | None]]:
        return [*(state.kit.unit_options[unit] for unit in waiting), HOLD]

    def why(unit: UnitNumber) -> IllegalAction:
        if state.side_of(unit) != state.phasing:
            return refuse("A defending unit never advances", "8.5-b")
        return refuse("Only the units that made this attack may advance, once each", "8.5-f", state.at[unit])

    prompt = "Choose a unit to advance along the path of retreat; it does nothing more this turn"
    return await ask(
        state.phasing, "advance", "8.5-h", prompt, options, about_unit(state, why), about=Advance(tuple(path))
    )


async def _ask_hex(state: State, unit: UnitNumber, path: list[Hex]) -> Hex:
    def why(hex: Hex) -> IllegalAction:
        label = state.kit.map.label(hex)
        if hex not in path:
            return refuse(f"{label} is not on the path of retreat", "8.5-j", hex)
        if state.unit_at(hex, state.phasing) is not None:
            return refuse(f"{label} already holds a unit", "8.5-k", hex)
        return refuse(f"An enemy unit or closed ground stops the advance short of {label}", "8.5-j", hex)

    return await ask(
        state.phasing,
        "advance_hex",
        "8.5-j",
        f"Advance {state.id(unit)} to any hex on the path of retreat",
        lambda: [state.kit.hex_options[hex] for hex in stops(state, path)],
        about_hex(state, why),
        about=Advance(tuple(path), unit),
    )
