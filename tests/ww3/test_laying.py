"""Diced tables keep the rulebook's limits. WARTABLE_SOAK multiplies their number."""

from functools import cache
from itertools import combinations, pairwise
from math import dist
from random import Random
from zlib import crc32

import msgspec
import pytest

import wartable
from tests.ww3.grounds import SOAK, army, tabletop, undeployed, undiced
from tests.ww3.positions import feature
from wartable.board.plane import Shape, between, crossing, from_line
from wartable.games.ww3.ground import laying
from wartable.games.ww3.ground.walking import Pace, walk
from wartable.games.ww3.ground.ways import river

ZONES = ("desert", "steppe", "tropical", "temperate", "cold")
MAJOR, MINOR = ("H", "LFA", "LFA_jungle", "SFH", "SFH_jungle"), ("wood", "BUA", "rise")
SIZES = ((6000, 6000), (9000, 6000), (12_000, 9000))
WHEELS = Pace("wheeled_or_half_track", (1000, 500), "move-b")


@cache
def games():
    found = []
    for seed in range(20 * SOAK):
        width, depth = SIZES[seed % 3]
        optional = ["river"] * (seed % 2) + ["jungle"] * (seed % 4 < 2)
        table = {"zone": ZONES[seed % 5], "width": width, "depth": depth, "optional": optional}
        found.append(undeployed(army("m109"), army("m109"), features=None, terrain_seed=seed, **table))
    return [(t, tabletop(t)) for t in found]


def patches(*kinds):
    found = [patch for _, table in games() for patch in table.patches if patch.kind in kinds]
    assert found
    return found


def rivers():
    return [table for _, table in games() if table.river]


def from_the_river(table, patch):
    shape = Shape(patch.outline)
    lines = [line for line in pairwise(table.river) if dist(line[0], patch.centre) < patch.width + 500]
    ends = [0 if shape.crossed(*line) else min(map(shape.away, line)) for line in lines]
    return min([9999, *ends, *(from_line(corner, *line) for corner in patch.outline for line in lines)])


def by_road(table, start):
    """A way to every end of a road that can be reached from the start."""
    ways, waiting = {start: [start]}, [start]
    while waiting:
        here = waiting.pop()
        for road in (way for each in table.roads for way in (each, each[::-1])):
            if road[0] == here and road[-1] not in ways:
                ways[road[-1]] = ways[here] + road[1:]
                waiting.append(road[-1])
    return ways


def check_roads(t, table):
    ends = [end for road in table.roads for end in (road[0], road[-1])]
    ways = by_road(table, next(end for end in ends if end[1] == 0))
    assert {*ends, *(patch.centre for patch in table.patches if patch.town)} <= ways.keys()
    across = next(way for end, way in ways.items() if end[1] == table.depth)
    assert walk(t.game.state.ground, across, WHEELS, limit=999).stop is None


@pytest.mark.rule("ww3", "terrain-e")
def test_a_major_feature_lies_in_its_square_and_fills_a_third_of_it():
    for patch in patches(*MAJOR):
        assert len({(x // 3000, y // 3000) for x, y in patch.outline}) == 1
        assert Shape(patch.outline).area >= 3000 * 3000 / 3


@pytest.mark.rule("ww3", "minor-c", "towns-b")
def test_minor_features_and_towns_are_no_larger_than_allowed():
    assert 700 < max(max(patch.width, patch.depth) for patch in patches(*MINOR)) <= 750
    assert 1500 < max(max(patch.width, patch.depth) for patch in patches("MBUA")) <= 2000
    for patch in patches(*MINOR, "MBUA"):
        assert Shape(patch.outline).area <= patch.width * patch.depth * 1.01


@pytest.mark.rule("ww3", "minor-d")
def test_minor_features_are_250_metres_apart_and_everything_is_on_the_table():
    for _, table in games():
        minors = [patch for patch in table.patches if patch.kind in MINOR]
        near = [pair for pair in combinations(minors, 2) if dist(pair[0].centre, pair[1].centre) < 1300]
        assert all(Shape(a.outline).apart(Shape(b.outline)) >= 250 for a, b in near)
        assert all(0 <= x <= table.width and 0 <= y <= table.depth for patch in table.patches for x, y in patch.outline)


@pytest.mark.rule("ww3", "minor-e", "towns-a")
def test_minor_features_and_towns_are_laid_on_major_ones():
    on_top = {
        patch.kind
        for _, table in games()
        for shape in [Shape(major.outline) for major in table.patches if major.kind in MAJOR]
        for patch in table.patches
        if shape.holds(patch.centre)
    }
    assert on_top >= {*MINOR, "MBUA"}


@pytest.mark.rule("ww3", "ground-h", "ground-i")
def test_high_ground_has_its_contours():
    highland, forested, rises = (
        {len(patch.contours) for patch in patches(*kinds)} for kinds in (["H"], ["SFH", "SFH_jungle"], ["rise"])
    )
    assert min(highland) >= 4 and min(forested) > max(highland) and rises == {1, 2}
    assert not any(patch.contours for patch in patches("LFA", "wood", "BUA", "MBUA"))


@pytest.mark.rule("ww3", "towns-c")
def test_roads_join_every_town_and_both_edges_so_that_wheels_can_cross_the_table():
    for t, table in games():
        check_roads(t, table)


def test_a_table_with_no_town_has_a_road_across_it():
    t = undiced(options={"terrain": "Blue"}, zone="cold").do(*(1, 1, 1, 1) * 4)
    check_roads(t, tabletop(t))


@pytest.mark.rule("ww3", "ground-m")
def test_the_river_runs_from_side_to_side_across_the_middle_or_on_the_diagonal():
    diagonals = set()
    for table in rivers():
        (west, start), (east, end) = table.river[0], table.river[-1]
        assert (west, east) == (0, table.width)
        middle, diagonal = (
            max(abs(y - table.depth * (0.5 + slope * (x / table.width - 0.5))) for x, y in table.river)
            for slope in (0, 1)
        )
        assert min(middle, diagonal) <= 3000, "it strays by a square at most, to go round what is in it"
        diagonals.add(end - start > table.depth / 2)
    assert diagonals == {False, True}


@pytest.mark.rule("ww3", "ground-n")
def test_the_river_goes_round_high_ground():
    for table in rivers():
        assert all(from_the_river(table, patch) >= 125 for patch in table.patches if patch.contours)


@pytest.mark.rule("ww3", "ground-o")
def test_there_is_a_bridge_wherever_a_road_meets_the_river_and_at_least_three():
    for table in rivers():
        legs = [leg for road in table.roads for leg in pairwise(road)]
        meetings = {
            between(*leg, share)
            for line in pairwise(table.river)
            for leg in legs
            if (share := crossing(*leg, *line)) is not None
        }
        assert all(any(from_line(point, *bridge) <= 2 for bridge in table.bridges) for point in meetings)
        assert any(min(dist(*pair) for pair in combinations(three, 2)) > 500 for three in combinations(meetings, 3))


@pytest.mark.rule("ww3", "ground-n", "towns-c")
def test_the_river_and_the_roads_are_laid_anew_round_a_players_changes():
    for seed in range(5, 5 + 2 * SOAK):  # in the first, only a corner of a rise reaches the bank
        t, random = undiced(options={"terrain": "Blue"}, zone="cold", optional=["river"]), Random(seed)
        while t.asks[0] == "chance":
            t.do(random.randint(1, 6))
        changes = 0
        for _ in range(12):
            x, y = (part + random.randint(-450, 450) for part in random.choice(tabletop(t).river))
            try:
                t.game.apply(f"add:{random.choice(['rise', 'rise', 'BUA'])}:{x},{y}@{random.randrange(180)}:400x300")
            except wartable.IllegalAction as refusal:
                assert refusal.rule in ("minor-d", "placement-a", "ground-n")
                continue
            changes, table = changes + 1, tabletop(t)
            assert all(from_the_river(table, patch) >= 125 for patch in table.patches if patch.contours)
            check_roads(t, table)
        assert changes


def test_a_seed_gives_the_table_that_saved_games_were_played_on():
    """No rule fixes these shapes. But a record is verified by dicing its table again, so they must never change."""
    assert crc32(msgspec.json.encode([t.game.state.layout for t, _ in games()[:20]])) == 4184949540


@pytest.mark.rule("ww3", "ground-m")
def test_the_river_keeps_near_its_line_over_open_ground_from_one_side_to_the_other():
    bare = undeployed(width=12_000, depth=12_000).game.state.ground
    for diagonal in (False, True):
        course = river(bare, diagonal)
        assert (course[0][0], course[-1][0]) == (0, 12_000) and all(a[0] <= b[0] for a, b in pairwise(course))
        assert all(abs(y - (1200 + 0.8 * x if diagonal else 6000)) <= 1000 for x, y in course)
        assert max(dist(a, b) for a, b in pairwise(course)) <= 354


@pytest.mark.rule("ww3", "ground-o")
def test_a_road_that_crosses_the_river_twice_has_two_bridges_and_one_at_a_bend_has_one():
    loop = [(0, 3000), (2000, 2000), (4000, 2000), (4000, 4000), (0, 4000)]
    ground = undeployed(river=loop, roads=[[(2000, 0), (2000, 6000)]]).game.state.ground
    assert [(round(a[1], -2), round(b[1], -2)) for a, b in ground.bridges] == [(1900, 2100), (3900, 4100)]


@pytest.mark.rule("ww3", "ground-h")
def test_each_contour_lies_within_the_last_and_the_crest_runs_from_end_to_end():
    for width, depth, ends in (
        (2000, 1000, [(2000, 3000), (4000, 3000)]),
        (1000, 2000, [(3000, 2000), (3000, 4000)]),
        (1000, 1000, [(2500, 3000), (3500, 3000)]),
    ):
        ground = undeployed(features=[feature("H", (3000, 3000), width, depth, levels=4)]).game.state.ground
        assert sorted(ground.pieces[0].crest) == ends
        for dx, dy in ((1, 0), (0, 1)):
            levels = [ground.place((3000 + dx * n, 3000 + dy * n))[0] for n in range(0, 1100, 10)]
            assert levels == sorted(levels, reverse=True) and set(levels) == {0, 1, 2, 3, 4}


@pytest.mark.rule("ww3", "ground-m")
@pytest.mark.parametrize(("first", "diagonal"), [((6, 3), False), ((6, 4), True), ((4, 6), True), ((3, 6), False)])
def test_the_first_squares_two_dice_send_the_river_along_the_diagonal_on_ten(first, diagonal):
    bare = undeployed(zone="desert").game.state.ground
    other = (3, 3) if diagonal else (6, 5)
    dice = [
        laying.Square(*at, *(other if n else first), (1,), (1,))
        for n, at in enumerate(laying.squares(bare.layout, bare.charts))
    ]
    course = laying.lay_out(bare.layout, bare.charts, dice, True, False).river
    assert (course[-1][1] - course[0][1] > 3000) == diagonal


@pytest.mark.rule("ww3", "terrain-g")
def test_a_table_from_a_seed_is_diced_with_fair_dice():
    bare = undeployed(width=60_000, depth=30_000).game.state.ground
    dice = laying.seeded_dice(bare.layout, bare.charts, 1)
    assert (
        all(len(square.count) == 2 and len(square.minors) == sum(square.count) for square in dice) and len(dice) == 200
    )
    for faces in (
        [s.major for s in dice],
        [s.town for s in dice],
        [s.count[0] for s in dice],
        [s.minors[0] for s in dice],
    ):
        assert set(faces) == {1, 2, 3, 4, 5, 6}
