"""8.2.4-l: step losses and elimination."""

from wartable.board.grid import NOWHERE
from wartable.games.showdown.events.combat import Depleted, Eliminated
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import engineers
from wartable.games.showdown.state import State


def lose_step(state: State, unit: UnitNumber, rule: str) -> None:
    if state.steps[unit] == 1:
        eliminate(state, unit, rule)
        return
    state.steps[unit] -= 1
    state.tell(Depleted(rule, unit, state.at[unit]))
    engineers.check_range(state, unit)


def eliminate(state: State, unit: UnitNumber, rule: str) -> None:
    state.tell(Eliminated(rule, unit, state.at[unit]))
    state.place(unit, NOWHERE)
    state.steps[unit] = state.status[unit] = 0
    engineers.check_range(state, unit)
