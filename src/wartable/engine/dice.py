"""Dice as a keyed hash: a roll depends on where it falls in the game, and on nothing that a player drew."""

import hashlib
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from msgspec import Struct

Good = Literal["high", "low"] | None
Sums = dict[tuple[str, str, Good], tuple[int, float, float, float]]  # rolls, their total, its expectation and variance


class Throw(Struct, frozen=True):
    """One die, as it counts towards a side's luck."""

    side: str
    what: str  # it was rolled for
    face: int
    good: Good  # for that side
    faces: int = 6
    lowest: int = 1

    @property
    def expected(self) -> float:
        return self.lowest + (self.faces - 1) / 2


def outcome(seed: int, act: int, rule: str, occurrence: int, weights: Sequence[int]) -> int:
    """Which of the weighted outcomes comes up for this occurrence of a rule's roll within an act."""
    digest = hashlib.sha256(f"{seed}/{act}/{rule}/{occurrence}".encode()).digest()
    if weights.count(1) == len(weights):  # a fair die
        return int.from_bytes(digest) % len(weights)
    totals = list(accumulate(weights))
    return bisect_right(totals, int.from_bytes(digest) % totals[-1])


def aside(seed: int, purpose: str) -> int:
    """A seed for something other than dice, which nobody can foresee and which says nothing of the game's own."""
    return int.from_bytes(hashlib.sha256(f"aside/{purpose}/{seed}".encode()).digest()[:8])
