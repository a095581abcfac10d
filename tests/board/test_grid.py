from hypothesis import given, settings
from hypothesis import strategies as st

from wartable.board import grid
from wartable.board.reach import BLOCKED, path_to, search

FIELD = [100 * a + b for a in range(1, 8) for b in range(1, 8)]
seeded = settings(derandomize=True, database=None, deadline=None)


def test_odd_lines_sit_toward_higher_numbers():
    assert grid.around(3719) == (3619, 3620, 3718, 3720, 3819, 3820)
    assert grid.around(3819) == (3718, 3719, 3818, 3820, 3918, 3919)
    assert grid.name(915) == "0915"


def test_distance_is_the_number_of_steps():
    for start in (2020, 2120):
        ring, seen = {start}, {start}
        for far in range(9):
            assert {(grid.distance(start, hex), grid.distance(hex, start)) for hex in ring} == {(far, far)}
            assert grid.within(start, far) == seen
            ring = {near for hex in ring for near in grid.around(hex)} - seen
            seen |= ring


@seeded
@given(
    st.lists(st.integers(1, 6), min_size=len(FIELD), max_size=len(FIELD)),
    st.dictionaries(st.sampled_from(FIELD), st.sampled_from([1, 2, BLOCKED, BLOCKED + 1]), max_size=20),
    st.integers(0, 14),
    st.integers(0, 6),
    st.booleans(),
)
def test_search_agrees_with_plain_relaxation(prices, hazardous, budget, toll, halts):
    start, price = 404, dict(zip(FIELD, prices, strict=True))
    steps = [tuple((n, price[n]) for n in grid.around(hex) if n in price) for hex in range(900)]
    hazards = bytearray(hazardous.get(hex, 0) for hex in range(900))
    expected = {start: 0}
    for _ in range(budget):
        for here, spent in list(expected.items()):
            for there, cost in steps[here] if here == start or not (halts and hazards[here]) else ():
                total = spent + cost + toll * bool(hazards[there])
                if hazards[there] < BLOCKED and total <= budget:
                    expected[there] = min(total, expected.get(there, total))
    costs, came_from = search(steps, start, budget, hazards, toll, halts)
    assert costs == expected
    for goal, cost in costs.items():
        path = path_to(goal, came_from)
        assert path[0] == start and sum(price[hex] + toll * bool(hazards[hex]) for hex in path[1:]) == cost
