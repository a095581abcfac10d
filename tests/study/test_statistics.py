import statistics
from collections import Counter
from random import Random

import pytest

from wartable.study.statistics import holm, mean, paired_share, quantile, student_reach, wilson


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1))]
)
def test_intervals_of_shares_are_wilsons(wins, games, interval):
    assert wilson(wins, games) == interval


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (10**6, 1.96)])
def test_students_reach_is_that_of_the_tables(freedom, t):
    assert student_reach(freedom) == pytest.approx(t, abs=0.002)


def test_a_mean_has_students_interval_and_one_game_has_none():
    assert mean(Counter([1, 2, 3])).interval == pytest.approx((2 - 4.3027 / 3**0.5, 2 + 4.3027 / 3**0.5), abs=0.001)
    assert (mean(Counter([5])).interval, mean(Counter())) == (None, None)


def test_quartiles_are_those_of_the_sorted_values():
    random = Random(1)
    for size in range(2, 30):
        values = [random.randrange(-4, 5) for _ in range(size)]
        expected = [min(values), *statistics.quantiles(values, method="inclusive"), max(values)]
        assert [quantile(Counter(values), part / 4) for part in range(5)] == pytest.approx(expected)


def test_a_paired_shares_interval_covers_the_truth_and_is_never_a_point():
    random = Random(1)
    samples = [paired_share(Counter(random.choices((-1, 0, 1), (1, 7, 2), k=40))) for _ in range(1000)]
    assert 930 <= sum(each.interval[0] <= 0.1 <= each.interval[1] for each in samples) <= 980
    assert paired_share(Counter({0: 10})).interval == (-0.231, 0.231)


def test_holm_allows_for_the_number_of_tests():
    assert holm([0.04, 0.001, 0.03, 0.015]) == [False, True, False, True]
