"""Dice as a keyed hash: a roll depends on where it falls in the game, and on nothing that a player drew."""

import hashlib
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate


def outcome(seed: int, act: int, rule: str, occurrence: int, weights: Sequence[int]) -> int:
    """Which of the weighted outcomes comes up for this occurrence of a rule's roll within an act."""
    digest = hashlib.sha256(f"{seed}/{act}/{rule}/{occurrence}".encode()).digest()
    totals = list(accumulate(weights))
    return bisect_right(totals, int.from_bytes(digest) % totals[-1])
