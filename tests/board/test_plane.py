"""The geometry of an open table, and the indexes of what is on it."""

import math
from decimal import Decimal, localcontext
from fractions import Fraction
from random import Random

import pytest

from wartable.board import plane
from wartable.board.buckets import Buckets, Crowd
from wartable.board.plane import Shape

PI = Decimal("3.14159265358979323846264338327950288419716939937510")
SQUARE = Shape([(0, 0), (100, 0), (100, 100), (0, 100), (50, 50), (50, 0)])


def points(random, count, size=1000):
    return [(random.randint(-size, size), random.randint(-size, size)) for _ in range(count)]


def sine(degrees):
    """To forty places, with no maths library."""
    with localcontext(prec=50):
        x = total = term = PI * Decimal(degrees) / 180
        for n in range(2, 80, 2):
            total += (term := -term * x * x / (n * (n + 1)))
        return Fraction(total)


def test_every_machine_has_the_same_sines():
    """None is within a hundred last digits of rounding the other way."""
    for degrees, value in enumerate(plane.SINES):
        billionths = sine(degrees) * 10**9
        assert value == round(billionths) / 10**9
        assert abs(billionths % 1 - Fraction(1, 2)) / 10**9 > 1e-13


def test_every_machine_has_the_same_bearings():
    """On the largest table, the line that comes nearest to each half degree is still twenty last digits from it."""
    for degrees in range(45):
        tangent = sine(degrees + 0.5) / sine(89.5 - degrees)
        nearest = tangent.limit_denominator(200_000)
        assert math.degrees(abs(nearest - tangent) / (1 + tangent**2)) > 20 * math.ulp(180)
        assert plane.bearing((0, 0), nearest.as_integer_ratio()) == degrees + (nearest > tangent)


def test_bearings_run_clockwise_from_north():
    around = [(0, 9), (9, 9), (9, 0), (9, -9), (0, -9), (-9, -9), (-9, 0), (-9, 9), (-1, 1000)]
    assert [plane.bearing((0, 0), point) for point in around] == [0, 45, 90, 135, 180, 225, 270, 315, 0]
    assert [plane.turn(*pair) for pair in ((10, 350), (350, 10), (0, 180), (90, 271), (5, 5))] == [20, 20, 180, 179, 0]
    assert [plane.step((5, 5), heading, 1000) for heading in (30, -90, 540)] == [(505, 871), (-995, 5), (5, -995)]
    assert [plane.turned((5, 5), angle, 100, 10) for angle in (0, 90)] == [(105, 15), (15, -95)]


def test_a_step_goes_its_distance_on_its_bearing():
    for heading in range(360):
        end = plane.step((7, -3), heading, 500)
        assert plane.bearing((7, -3), end) == heading and abs(plane.length((7, -3), end) - 500) < 0.71


def test_lengths_are_to_the_nearest_metre_and_a_path_is_rounded_once():
    assert [plane.distance((0, 0), end) for end in ((300, -400), (1000, 31), (1000, 32))] == [500, 1000, 1001]
    assert [plane.path_length([(n, n) for n in range(count)]) for count in (1, 2, 4)] == [0, 1, 4]


def test_a_path_is_cut_at_a_length():
    path = (0, 0), (100, 0), (100, 100)
    cuts = [plane.cut(path, metres) for metres in (-5, 0.4, 30, 100, 150, 999)]
    assert cuts == [path[:1], path[:1], ((0, 0), (30, 0)), path[:2], (*path[:2], (100, 50)), path]


def test_the_distance_from_a_line_is_from_its_end_beyond_its_end():
    assert [plane.from_line(point, (0, 0), (100, 0)) for point in ((50, 7), (-3, 4), (106, -8))] == [7, 5, 10]
    assert plane.from_line((3, 4), (0, 0), (0, 0)) == 5


def test_lines_meet_at_their_ends_too_but_not_when_parallel():
    others = [((25, -5), (25, 5)), ((100, 0), (100, 5)), ((101, -5), (101, 5)), ((25, 1), (25, 5)), ((0, 0), (50, 0))]
    assert [plane.crossing((0, 0), (100, 0), *other) for other in others] == [0.25, 1, None, None, None]


def test_a_line_through_a_circle():
    spans = [plane.through_circle((0, 0), (100, 0), at, 25) for at in ((50, 15), (50, 25), (50, 26), (0, 0), (126, 0))]
    assert spans == [(0.3, 0.7), (0.5, 0.5), None, (0, 0.25), None]
    assert [plane.through_circle((x, 0), (x, 0), (0, 0), 25) for x in (25, 26)] == [(0, 1), None]


def test_the_span_in_a_strip_or_a_shape_is_where_the_line_is_in_it():
    random, met = Random(1), [0, 0]
    for _ in range(200):
        (a, (dx, dy), c, d), shape = points(random, 4, 40), Shape(points(random, 6, 60))
        b = a[0] + 20 * (dx // 4), a[1] + 20 * (dy // 4)
        strip, inside = plane.through_strip(a, b, c, d, 17.25), shape.crossed(a, b)
        for n in range(21):
            point = plane.between(a, b, n / 20)
            found = [bool(span) and span[0] - 1e-9 <= n / 20 <= span[1] + 1e-9 for span in (strip, inside)]
            assert found == [plane.from_line(point, c, d) <= 17.25, shape.holds(point)]
            met = [count + hit for count, hit in zip(met, found, strict=True)]
    assert min(met) > 300


def test_a_shape_is_the_hull_of_its_points_and_holds_its_boundary():
    assert (SQUARE.corners, SQUARE.area) == (((0, 0), (100, 0), (100, 100), (0, 100)), 10_000)
    assert [SQUARE.holds(point) for point in ((0, 0), (100, 50), (101, 50), (50, -1))] == [True, True, False, False]
    assert [SQUARE.depth(point) for point in ((50, 50), (90, 30), (50, 107))] == [50, 10, -7]
    assert [SQUARE.away(point) for point in ((50, 50), (50, 107), (-30, -40))] == [0, 7, 50]
    assert plane.rectangle((10, 10), 200, 100, 90).box == plane.box_round([(-30, -80), (50, 100)], 10)


@pytest.mark.parametrize(
    ("centre", "size", "gap"),
    [((200, 50), (100, 20), 50), ((140, 150), (20, 20), 50), ((50, 50), (10, 10), 0), ((50, 50), (400, 10), 0)],
)
def test_the_gap_between_two_shapes(centre, size, gap):
    other = plane.rectangle(centre, *size)
    assert SQUARE.apart(other) == other.apart(SQUARE) == gap


def test_buckets_find_what_a_search_of_everything_would():
    random, filed = Random(2), Buckets(300)
    boxes = [plane.box_round([point], random.randrange(400)) for point in points(random, 60)]
    for n, box in enumerate(boxes):
        filed.add(n, box)
        assert filed.along((-9000, -9000), (9000, 9000)) == list(range(n + 1))

    def meeting(west, south, east, north):
        return [
            n for n, box in enumerate(boxes) if west <= box[2] and box[0] <= east and south <= box[3] >= box[1] <= north
        ]

    for a, b in zip([*(box[:2] for box in boxes), *(box[2:] for box in boxes)], points(random, 120), strict=True):
        assert filed.at(a) == meeting(*a, *a) != []
        assert filed.along(a, b) == meeting(*plane.box_round([a, b]))


def test_a_crowd_finds_what_a_search_of_everything_would():
    random, crowd = Random(3), Crowd()
    assert crowd.nearest((0, 0)) is None
    places = dict(enumerate(points(random, 40, 9000)))
    for n, point in places.items():
        crowd.add(n, point)
    for point in points(random, 200, 12_000):
        n = random.randrange(40)
        crowd.remove(n, places[n])
        places[n] = points(random, 1, 9000)[0]
        crowd.add(n, places[n])
        gaps = [plane.distance(point, place) for place in places.values()]
        for radius in (min(gaps) - 1, min(gaps), gaps[n]):
            assert crowd.within(point, radius) == [n for n, gap in enumerate(gaps) if gap <= radius]
            assert crowd.any_within(point, radius) == (min(gaps) <= radius)
            assert {n for _, _, n in crowd.around(point, radius)} >= {*crowd.within(point, radius)}
        assert crowd.nearest(point) == min(places, key=lambda n: plane.length(point, places[n]))


def test_a_crowd_does_not_depend_on_its_history_or_on_its_copies():
    one, other, places = Crowd(), Crowd(), [(0, (2100, 0)), (1, (1900, 0)), (2, (2000, 100))]
    for first, second in zip(places, reversed(places), strict=True):
        one.add(*first)
        other.add(*second)
    twin = other.copy()
    twin.add(3, (9000, 9000))
    assert one == other != twin and one.nearest((2000, 0)) == 0
    twin.remove(3, (9000, 9000))
    assert twin == one
