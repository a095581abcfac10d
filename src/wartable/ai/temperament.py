"""A seed gives each staff a temperament, so that two games between the same players differ in more than their dice."""

from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

W = TypeVar("W", bound=Struct)


def tempered(weights: W, side: str, seed: int, **spreads: float) -> W:
    """Each weight that is named is moved up or down by no more than that share of itself."""
    random = Random(f"temperament/{side}/{seed}")
    moved = {name: getattr(weights, name) * random.uniform(1 - spread, 1 + spread) for name, spread in spreads.items()}
    return replace(weights, **moved)
