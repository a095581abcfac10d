"""The counter sheet, for printing."""

from wartable.engine.mix import Chits, Mix
from wartable.games.taiwan.sides import PRC, SIDES
from wartable.games.taiwan.state import FLIPPED, State
from wartable.games.taiwan.view.counters import counters

ADVANCED = (
    *(Chits(12, "Strike", "damage", points) for points in "12"),
    *(Chits(6, "Target", f"target_{mark}") for mark in "12"),
    Chits(12, "Destroyed", "target_destroyed"),
    Chits(12, "Detected", "detected"),
    Chits(6, "Area", "area_detected"),
    Chits(6, "Point", "point_detected"),
    Chits(6, "Interdiction", "interdiction"),
    Chits(6, "Isolated", "isolated"),
    Chits(12, "Out of supply"),
)


def mix(state: State) -> Mix:
    kit = state.kit
    two_faced = [len(unit.faces) > 1 for unit in kit.units]
    state.status = [status | FLIPPED * turns for status, turns in zip(state.status, two_faced, strict=True)]
    cup = kit.tables.clearing_markers
    return Mix(
        [counter for counter, turns in zip(counters(state), two_faced, strict=True) if turns],
        chits=[
            *(Chits(count, "Clearing", "clearing", str(number), concealed=True) for number, count in cup.items()),
            Chits(24, "Control", "control", side=PRC),
            *(Chits(3, "Beachhead", "beachhead", side=side) for side in SIDES),
            *(Chits(3, "Mines", "mines", density) for density in "1234"),
            Chits(2, "Overcast", "overcast"),
            Chits(2, "Storm", "storm"),
            *ADVANCED * kit.advanced,
        ],
    )
