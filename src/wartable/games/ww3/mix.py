"""The markers, for printing. A stand has no back."""

from wartable.engine.mix import Chits, Mix
from wartable.games.ww3.state import State


def mix(state: State) -> Mix:
    some = max(6, min(48, len(state.units) // 2))
    return Mix(
        chits=[
            Chits(some, "FIRE"),
            Chits(some, "Suppressed", "damage"),
            *(Chits(some // 2, caption) for caption in ("Pinned", "Repulsed", "Dug in")),
            Chits(some // 2, "Wreck", "ruin"),
        ]
    )
