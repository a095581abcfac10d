"""The number that each scenario gives to the special rules which they share."""

from typing import Literal

from wartable.games.taiwan.state import State

Special = Literal["half_flown", "japan_grounded", "search", "missiles", "double_sof"]

SCENARIOS = ("strategic_surprise", "tactical_surprise", "extended_reinforcements")
NUMBERS: dict[Special, tuple[str, ...]] = {
    "half_flown": ("18.3.4-h", "18.3.5-k"),
    "japan_grounded": ("18.3.4-i", "18.3.5-l"),
    "search": ("18.3.4-j", "18.3.5-i", "18.3.6-i"),
    "missiles": ("18.3.4-k", "18.3.5-j", "18.3.6-j"),
    "double_sof": ("18.3.4-l", "18.3.5-m"),
}


def number(state: State, special: Special) -> str:
    numbers = NUMBERS[special]
    return dict(zip(SCENARIOS, numbers, strict=False)).get(state.kit.terms.warning or "", numbers[0])
