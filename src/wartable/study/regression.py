"""The effects of several things that were varied at once."""

from collections import Counter
from math import sqrt

import numpy as np

from wartable.study.statistics import Estimate, student_reach, student_tail


def fit(rows: list[list[float]], seen: list[Counter[int]]) -> list[tuple[Estimate | None, float]]:
    """Least squares: each column's effect, and the chance of one so large from noise alone."""
    design = np.array(rows)
    counts = np.array([each.total() for each in seen])
    sums = np.array([sum(value * count for value, count in each.items()) for each in seen])
    squares = sum(value * value * count for each in seen for value, count in each.items())
    normal = design.T @ (design * counts[:, None])
    inverse = np.linalg.pinv(normal, 1e-9, hermitian=True)
    effects, known = inverse @ design.T @ sums, np.diag(inverse @ normal)
    freedom = int(counts.sum()) - round(known.sum())
    if freedom < 1:
        return [(None, 1.0)] * len(effects)
    if not squares:  # no pair differed, which says nothing of how often one might
        return [(Estimate(0.0, None), 1.0)] * len(effects)
    variance = max(1e-12, (squares - effects @ design.T @ sums) / freedom)
    found: list[tuple[Estimate | None, float]] = []
    for effect, spread, whole in zip(effects.tolist(), np.diag(inverse).tolist(), known > 0.999, strict=True):
        if whole:
            error = sqrt(variance * spread)
            found.append(
                (Estimate.around(effect, error * student_reach(freedom)), student_tail(effect / error, freedom))
            )
        else:
            found.append((None, 1.0))
    return found
