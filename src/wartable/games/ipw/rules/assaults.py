"""10.4: what becomes of amphibious units that are still at sea."""

from collections.abc import Sequence

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.ipw.events.combat import Advanced, SailedBack
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import lifts, losses
from wartable.games.ipw.rules.questions import about_hex
from wartable.games.ipw.state import State

SAIL_BACK: Option[None] = Option("back", "Sail back", None)


def afloat(state: State) -> list[UnitNumber]:
    sea, at = state.kit.theatre.sea, state.at
    if not state.index.held[state.phasing] & state.kit.theatre.sea_mask:
        return []
    return [unit for unit in state.kit.armies[state.phasing] if at[unit] in sea]


def end_assault(state: State, attackers: Sequence[UnitNumber], cleared: bool) -> None:
    for unit in afloat(state):
        if unit not in attackers:
            continue
        if cleared:
            _sail_back(state, unit, "10.4-e")
        elif state.broken(unit):
            losses.eliminate(state, unit, "10.4-f")
        else:
            losses.break_down(state, unit, "10.4-g")
            _sail_back(state, unit, "10.4-g")


async def leave_the_sea(state: State) -> None:
    """A unit that was left with nothing to attack lands on a free coast hex beside it, or goes back."""
    for unit in afloat(state):
        here = state.at[unit]
        if (beach := await _choose_beach(state, unit)) is None:
            _sail_back(state, unit, "10.4-d")
        else:
            state.tell(Advanced("10.4-e", unit, (here, beach)))
            losses.enter(state, unit, beach)


async def _choose_beach(state: State, unit: UnitNumber) -> Hex | None:
    theatre = state.kit.theatre
    beaches = sorted(lifts.vacant(state, unit, theatre.neighbours[state.at[unit]]))
    options: list[Option[Hex | None]] = [*[theatre.options[hex] for hex in beaches], SAIL_BACK]
    return await ask(
        state.phasing,
        "beach",
        "10.4-e",
        f"{state.kit.units[unit]} has nothing to attack. Choose where it lands",
        lambda: options,
        about_hex(state, lambda hex: refuse("It can land only on a free coast hex beside it", "10.4-b", hex), "10.4-b"),
        about=unit,
    )


def _sail_back(state: State, unit: UnitNumber, rule: str) -> None:
    box = lifts.home_box(state.kit.units[unit])
    if box is None:
        losses.eliminate(state, unit, rule)
    else:
        state.tell(SailedBack(rule, unit, box))
        state.place(unit, box)
