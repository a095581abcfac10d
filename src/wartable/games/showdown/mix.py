"""The counter sheet, for printing."""

from wartable.engine.mix import Chits, Mix
from wartable.games.showdown.sides import INDIA, SIDES
from wartable.games.showdown.state import State
from wartable.games.showdown.view.position import position, token


def mix(state: State) -> Mix:
    kit = state.kit
    state.steps = [1] * len(kit.units)
    return Mix(
        [counter for counter in position(state, None).counters if counter.reduced],
        [token(state, side, id) for side in SIDES for id in kit.markers.pools[side]],
        [
            *(Chits(8, "Nuclear", "nuclear", side=side, concealed=True) for side in SIDES),
            Chits(12, "Irradiated", "irradiated"),
            Chits(8, "Blown", "bridge_demolished"),
            Chits(len(kit.engineers), "Bridge", "temporary_bridge", side=INDIA),
        ],
    )
