"""The ways in which a plan may bend the staff's play."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.grid import NOWHERE, Hex
from wartable.games.showdown.sides import INDIA, PAKISTAN, Side
from wartable.games.showdown.staff.weights import Weights, weights_for

Tempo = Literal["steady", "bold", "careful"]
Support = Literal["measured", "lavish", "sparing"]
Mass = Literal["even", "massed", "spread"]
Guard = Literal["light", "strong", "full"]
Entry = Literal["together", "now", "later"]
Raiding = Literal["when due", "now", "later", "never"]


class Posture(Struct, frozen=True):
    """With every default, it is the plain staff's."""

    schooled: bool = False  # it has the abilities that the plain staff lacks
    tempo: Tempo = "steady"
    support: Support = "measured"
    mass: Mass = "even"
    city: Hex = NOWHERE  # the one that India leaves alone, or that Pakistan holds hardest
    # India's
    guard: Guard = "light"
    entry: Entry = "together"
    # Pakistan's
    raiding: Raiding = "when due"
    raid: Hex = NOWHERE  # the Indian place that comes first

    def weights(self, side: Side, seed: int) -> Weights:
        """Each factor multiplies the weight of its name."""
        weights = weights_for(side, seed)
        bends = [_TEMPOS[self.tempo], _SUPPORT[self.support], _MASSES[self.mass], _GUARDS[self.guard]]
        if self.schooled:
            weights = replace(weights, **_ABILITIES[side])
            bends.append(_LESSONS[side])
        for factors in bends:
            weights = replace(weights, **{name: getattr(weights, name) * factor for name, factor in factors.items()})
        return replace(weights, chosen_city=self.city, entry=self.entry, raiding=self.raiding, first_raid=self.raid)


PLAIN = Posture()

_ABILITIES: dict[Side, dict[str, Any]] = {
    INDIA: {"recapture": 0.7, "vigil": 2.0, "doorkeeper": 4.0, "dread": 15.0, "wary": 4, "pounce": True},
    PAKISTAN: {"dash": True, "restraint": True},
}
_LESSONS: dict[Side, dict[str, float]] = {
    INDIA: {"aggression": 1.6, "caution": 0.7, "pace": 1.5, "home_front": 2, "hunt": 0.5, "reserve": 0.65},
    PAKISTAN: {"mobility": 0.5},
}
_TEMPOS: dict[Tempo, dict[str, float]] = {
    "steady": {},
    "bold": {"aggression": 1.4, "caution": 0.5, "pace": 1.3, "detour": 0.6},
    "careful": {"aggression": 0.7, "caution": 1.8, "cover": 1.5},
}
_SUPPORT: dict[Support, dict[str, float]] = {
    "measured": {},
    "lavish": {"reserve": 0.3, "aircraft": 0.5},
    "sparing": {"reserve": 2.2, "aircraft": 1.5},
}
_MASSES: dict[Mass, dict[str, float]] = {
    "even": {},
    "massed": {"superiority": 1.5, "storming": 1.8, "crowd": 1.5, "parity": 1.6, "persistence": 1.3},
    "spread": {"superiority": 0.7, "storming": 0.6, "crowd": 0.7, "parity": 0.6, "hunt": 2},
}
_GUARDS: dict[Guard, dict[str, float]] = {
    "light": {},
    "strong": {"border_guard": 2, "home_front": 2.5},
    "full": {"border_guard": 4, "home_front": 5},
}
