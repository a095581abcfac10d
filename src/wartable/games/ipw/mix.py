"""The counter sheet, for printing."""

from wartable.engine.mix import Chits, Mix
from wartable.games.ipw.state import BROKEN, State
from wartable.games.ipw.view.position import position


def mix(state: State) -> Mix:
    state.status = [status | BROKEN for status in state.status]
    afloat = {unit.id for unit in state.kit.units if unit.make.domain == "naval"}
    return Mix(
        [counter for counter in position(state).counters if counter.id not in afloat],
        chits=[
            Chits(12, "Interdiction", "interdiction"),
            Chits(8, "Destroyed", "target_destroyed"),
            Chits(4, "Contaminated", "contaminated"),
            Chits(24, "Op. Complete"),
        ],
    )
