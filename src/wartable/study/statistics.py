"""Intervals and tests. Their sums are of whole numbers, so the order of the games cannot change a figure."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist

from msgspec import Struct

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
MOST_FREEDOM = 2000  # beyond it Student's distribution no longer changes by a part in a thousand


class Estimate(Struct, frozen=True):
    mean: float
    interval: tuple[float, float] | None  # none from a single game

    @classmethod
    def around(cls, mean: float, reach: float) -> "Estimate":
        return cls(round(mean, 4) + 0, (round(mean - reach, 4) + 0, round(mean + reach, 4) + 0))

    @property
    def excludes_zero(self) -> bool:
        return self.interval is not None and (self.interval[0] > 0 or self.interval[1] < 0)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound for few trials and for shares near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    centre = successes + Z * Z / 2
    spread = Z * sqrt(successes * (trials - successes) / trials + Z * Z / 4)
    return round(max(0.0, centre - spread) / (trials + Z * Z), 4), round((centre + spread) / (trials + Z * Z), 4)


def mean(counts: Counter[int]) -> Estimate | None:
    """Of the values that were counted, with Student's interval."""
    n, total = counts.total(), sum(value * count for value, count in counts.items())
    if n < 2:
        return Estimate(total, None) if n else None
    squares = sum(value * value * count for value, count in counts.items())
    return Estimate.around(total / n, student_reach(n - 1) * sqrt((n * squares - total * total) / (n * n * (n - 1))))


def quantile(counts: Counter[int], share: float) -> float:
    """Between the two nearest values, as a spreadsheet has it."""
    place, passed, below = share * (counts.total() - 1), 0, None
    for value in sorted(counts):
        passed += counts[value]
        if below is None and passed > int(place):
            below = value
        if below is not None and passed - 1 >= place:
            return below + (value - below) * (place % 1)
    raise ValueError("there are no values")


def paired_share(differences: Counter[int]) -> Estimate | None:
    """From each pair's -1, 0 or 1. The interval is Bonett and Price's, which stays open where no pair differs."""
    if not (pairs := differences.total()):
        return None
    gained, lost, n = differences[1] + 1, differences[-1] + 1, pairs + 2
    centre, reach = (gained - lost) / n, Z * sqrt(gained + lost - (gained - lost) ** 2 / n) / n
    interval = round(max(-1.0, centre - reach), 4), round(min(1.0, centre + reach), 4)
    return Estimate(round((gained - lost) / pairs, 4), interval)


def student_tail(t: float, freedom: int) -> float:
    """The chance of a value further from zero than t, by the finite series for whole degrees of freedom."""
    freedom = min(freedom, MOST_FREEDOM)
    angle, odd = atan(abs(t) / sqrt(freedom)), freedom % 2
    term, total, shrink = cos(angle) if odd else 1.0, 0.0, cos(angle) ** 2
    for k in range(odd, freedom - 1, 2):
        total += term
        term *= shrink * (k + 1) / (k + 2)
    return max(0.0, 1 - (2 / pi * (angle + sin(angle) * total) if odd else sin(angle) * total))


@cache
def student_reach(freedom: int, tail: float = 1 - CONFIDENCE) -> float:
    """How many standard errors an interval reaches to each side."""
    low, high = 0.0, 1e6
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if student_tail(middle, freedom) > tail else (low, middle)
    return high


def holm(chances: Sequence[float]) -> list[bool]:
    """Which of many tests stand, with at most a 5% chance that any of them is noise."""
    stands = [False] * len(chances)
    for rank, test in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        if chances[test] * (len(chances) - rank) > 1 - CONFIDENCE:
            break
        stands[test] = True
    return stands
