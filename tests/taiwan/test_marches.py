"""S8.1 to S8.3: marching, stacking and zones of control."""

from random import Random

import pytest

from tests.tables import chain
from tests.taiwan.field import field
from tests.taiwan.positions import position
from wartable.board import grid

ALLIES_MOVE = "second_movement"
CLASSES = ("inf", "alpine", "light", "motor", "mech")
# For each hex: what it holds, and its cost to each class in fair weather and in a storm.
CHART = {
    "1405": ("flat_woods", "2 2 1 2 2", "2 2 1 3 3"),
    "1406": ("rough", "2 2 2 3 3", "3 3 2 5 4"),
    "1504": ("rough_woods", "2 2 2 3 4", "3 3 2 5 5"),
    "1506": ("highland", "3 2 2 4 6", "4 3 3 6 8"),
    "1605": ("highland_woods", "3 2 2 6 8", "4 3 3 6 8"),
    "1606": ("marsh", "3 3 2 6 8", "P P 4 P P"),
    "1409": ("mountain", "4 2 3 P P", "4 3 4 P P"),
    "1410": ("high_mountain", "P P P P P", "P P P P P"),
    "1508": ("urban", "1 1 1 2 2", "1 1 1 2 2"),
    "1510": ("flat factory", "2 2 2 3 3", "2 2 2 4 4"),
    "1609": ("rough beach", "2 2 2 3 3", "3 3 2 5 4"),
    "1610": ("flat", "1 1 1 1 1", "1 1 1 2 2"),
}


@pytest.mark.rule("taiwan", "S8.3.1-a", "S2.1-b", "S8.3.1.7-a")
@pytest.mark.parametrize("weather", ["clear", "storm"])
def test_each_class_pays_the_charts_cost(weather):
    units = ",".join(f"R{make}{hex} {make} {hex}" for make in CLASSES for hex in ("1505", "1509"))
    t = field(units, ALLIES_MOVE, ground={hex: row[0] for hex, row in CHART.items()}, weather=weather)
    reach = {(make, hex): t.reach(f"R{make}{hex}") for make in CLASSES for hex in ("1505", "1509")}
    for hex, (ground, fair, storm) in CHART.items():
        start = "1505" if hex[2:] < "08" else "1509"
        costs = " ".join(reach[make, start].get(hex, "P") for make in CLASSES)
        assert costs == (storm if weather == "storm" else fair), ground


ROADS = {"1504-1505": "secondary_road", "1505-1506": "primary_road", "1505-1606": "highway"}
HILLS = {"1504": "rough", "1506": "rough", "1606": "rough"}


def road_costs(make="mech", **more):
    reach = field(f"P1 {make} 1505", ground=HILLS, sides=ROADS, **more).reach("P1")
    return " ".join(reach[hex] for hex in HILLS)


@pytest.mark.rule("taiwan", "S8.3.1-b")
def test_a_road_has_its_own_rate():
    assert road_costs() == "1 ½ ⅓"
    assert road_costs("inf") == "1 ½ ½"
    assert road_costs(weather="storm") == "1 1 ½"


@pytest.mark.rule("taiwan", "17.9-a", "17.9-b", "17.9-c")
@pytest.mark.parametrize(("turn", "costs"), [(1, "3 1 ½"), (2, "1 1 ⅓"), (3, "1 1 ⅓"), (4, "1 ½ ⅓")])
def test_refugees_clog_the_roads_for_three_turns(turn, costs):
    assert road_costs(turn=turn, options={"refugees": True}) == costs


@pytest.mark.rule("taiwan", "17.9-a", "17.9-b")
def test_the_log_tells_of_the_refugees():
    t = field("", "weather", turn=1, options={"refugees": True}, fixed_seas=True).until("basic_movement", 4)
    assert [len(t.lines(rule)) for rule in ("17.9-a", "17.9-b")] == [1, 2]


@pytest.mark.rule("taiwan", "S8.3.1-b")
def test_mountains_need_a_road_that_leads_into_them():
    ground = {"1506": "mountain", "1504": "high_mountain", "1606": "mountain", "1605": "high_mountain"}
    t = field("P1 mech 1505, P2 inf 1505", ground=ground, sides=chain("secondary_road", "1504", "1505", "1506"))
    assert t.reach("P1").keys() & ground.keys() == {"1504", "1506"}
    assert t.reach("P2").keys() & ground.keys() == {"1504", "1506", "1606"}
    t.do("unit:P1")
    assert t.refusal("hex:1606") == "S8.3.1-b"
    assert field("P1 mech 1505", ground={"1507": "mountain"}).do("unit:P1").refusal("hex:1507") == "S8.3.1-a"


@pytest.mark.rule("taiwan", "S8.3.1-a", "S8.3.1-b", "S8.3.1-c")
def test_rivers_cost_more_or_bar_the_way_unless_a_road_bridges_them():
    sides = {"1505-1405": "minor_river", "1505-1406": "minor_river", "1505-1504": "minor_river secondary_road"}
    sides |= {"1505-1506": "major_river", "1505-1605": "water_hexside", "1505-1606": "major_river secondary_road"}
    t = field("P1 inf 1505, P2 mech 1505", sides=sides)
    foot, tracks = t.reach("P1"), t.reach("P2")
    assert [foot[hex] for hex in ("1406", "1504", "1606", "1506", "1605")] == ["2", "1", "1", "2", "2"]
    assert tracks["1406"] == "3"


@pytest.mark.rule("taiwan", "S8.3.1-c")
def test_a_hex_that_must_be_cleared_denies_the_roads_rate_unless_the_road_is_the_only_way_in():
    ground = {"1506": "urban", "1504": "mountain city", "1606": "urban", "1405": "urban", "1605": "urban"}
    sides = {f"1505-{hex}": "highway" for hex in ground}
    sides |= {"1505-1606": "highway major_river", "1505-1605": "highway minor_river"}
    reach = field("P1 mech 1505", ground=ground, sides=sides, control={"1405": "PRC"}).reach("P1")
    assert [reach[hex] for hex in ground] == ["2", "⅓", "⅓", "⅓", "2"]


@pytest.mark.rule("taiwan", "S8.3-a")
def test_a_unit_spends_up_to_its_allowance_once_a_segment_and_avoids_the_enemy():
    t = field("P1 inf 1505, R1 inf 1605", "initiative_movement").do("unit:P1")
    assert max(grid.distance(1505, int(hex)) for hex in t.ends) == 4
    assert [t.refusal(f"hex:{hex}") for hex in ("1510", "1605", "1505", "1502")] == [*["S8.3-a"] * 3, "S8.3.1-a"]
    assert "enemy units" in t.reason("hex:1605")
    t.do("hex:1507")
    assert t.says("S8.3-a") == "P1 moves from 1505 to 1507 for 2 MP.\n1506: 1, 1507: 1"
    assert (t.refusal("unit:P1"), t.refusal("unit:R1")) == ("S8.3-a", "S3.0-b")
    assert max(t.until("exploitation_movement").reach("P1").values()) == "4"


@pytest.mark.rule("taiwan", "S8.3-a")
@pytest.mark.parametrize(("last_road", "cost"), [("highway", "8"), ("primary_road", None)])
def test_an_allowance_can_be_spent_exactly_but_not_overspent_by_a_fraction(last_road, cost):
    """Down a valley with 8 MP: 6 + 1 + ⅓ + ⅓, and then ⅓ or ½."""
    ground = {f"{row}{column:02}": "high_mountain" for row in (14, 16) for column in range(3, 13)}
    sides = chain("highway", "1505", "1506", "1507") | {"1507-1508": last_road}
    reach = field("P1 mech 1503", ground=ground | {"1504": "highland"}, sides=sides).reach("P1")
    assert (reach["1507"], reach.get("1508")) == ("7⅔", cost)


@pytest.mark.rule("taiwan", "S8.3-a")
def test_a_waypoint_keeps_the_move_open_with_what_is_left():
    t = field("P1 inf 1505").do("unit:P1")
    assert "would have to end" in t.reason("via:1509")
    t.do("via:1508")
    assert t.ends == set(grid.names(grid.around(1508)))
    assert t.copy().do("stop").refusal("unit:P1") == "S8.3-a"
    assert t.do("hex:1507").at("P1") == "1507"


@pytest.mark.rule("taiwan", "S8.3-a", "S8.1-a")
def test_a_stack_moves_together_as_far_as_each_can_go_and_there_is_room():
    t = field("P1 mech 1505, P2 inf 1505, P3 inf 1604, P4 mech 1507").do("unit:P1")
    assert [t.refusal(answer) for answer in ("hex:1510+P2", "hex:1506+P3", "hex:1507+P2")] == [
        "S8.3-a",
        "S8.3-a",
        "S8.1-a",
    ]
    t.do("hex:1508+P2")
    assert (t.at("P1"), t.at("P2"), t.refusal("unit:P2")) == ("1508", "1508", "S8.3-a")


@pytest.mark.rule("taiwan", "S8.3.1-d")
def test_one_hex_is_always_allowed_to_a_unit_that_can_move_at_all():
    ground, sides = {"1506": "mountain", "1507": "mountain"}, {"1505-1506": "minor_river"}
    t = field("P1 inf 1505, P2 guard 1805", ground=ground, sides=sides)
    assert t.refusal("unit:P2") == "S8.3-a"
    t.do("unit:P1")
    assert (t.reach()["1506"], t.refusal("via:1506")) == ("4", "S8.3.1-d")
    assert "1506" not in t.copy().do("via:1406").ends
    assert "S8.3.1-d" in t.do("hex:1506").says("S8.3-a")


@pytest.mark.rule("taiwan", "S8.1-a")
def test_a_hex_holds_four_points_and_a_mountain_three_but_a_full_hex_can_be_crossed():
    units = "P1 inf 1505, P2 big 1506, P3 big 1506, P4 big 1504, P5 inf 1504, P6 big 1605, P7 inf 1605, P8 big 1405"
    ground = {"1605": "mountain", "1405": "mountain", "1606": "high_mountain"}
    t = field(f"{units}, P9 big 1606, P10 inf 1606", ground=ground, sides={"1505-1606": "highway"}).do("unit:P1")
    assert {"1504", "1405"} <= t.ends
    assert t.reach()["1507"] == "2"
    assert [t.refusal(answer) for answer in ("hex:1506", "hex:1605", "hex:1606", "via:1506")] == ["S8.1-a"] * 4


@pytest.mark.rule("taiwan", "S8.1-b")
def test_an_overstacked_hex_must_be_thinned_if_it_can_be():
    t = field("P1 big 1505, P2 big 1505, P3 inf 1505")
    assert (t.refusal("end"), t.efficiency("P1")) == ("S8.1-b", 3)
    assert ("end" in t.move("P3", "1506").options, t.efficiency("P1")) == (True, 5)
    assert "end" in field("P1 guard 1505, P2 guard 1505, P3 guard 1505").options


def zone(t, side="PRC"):
    state = t.game.state
    return {grid.name(hex) for hex in state.kit.island.land if state.in_enemy_zone(hex, side)}


@pytest.mark.rule("taiwan", "S8.2-a")
def test_two_stacking_points_exert_a_zone():
    t = field("R1 inf 1505, R2 militia 1505, R3 militia 1504, R4 big 1808 reduced", ALLIES_MOVE)
    assert zone(t) == set()
    assert zone(t.move("R3", "1505")) == {"1405", "1406", "1504", "1506", "1605", "1606"}
    assert zone(t, "Allies") == set()
    assert zone(t.move("R1", "1506")) == set()


@pytest.mark.rule("taiwan", "S8.2-b")
def test_a_zone_stops_at_water_great_rivers_cities_and_mountains():
    ground = {"1405": "urban", "1406": "flat city", "1504": "mountain", "1506": "high_mountain", "1605": "flat town"}
    sides = {"1509-1409": "water_hexside", "1509-1410": "major_river", "1509-1508": "major_river highway"}
    t = field("R1 big 1505, R2 big 1509", ground=ground, sides=sides | {"1509-1510": "minor_river"})
    assert zone(t) == {"1605", "1606", "1508", "1510", "1609", "1610"}


@pytest.mark.rule("taiwan", "S8.2-c")
def test_a_unit_stops_in_an_enemy_zone():
    walls = {f"{row}05": "high_mountain" for row in (11, 12, 13, 14, 16, 17, 18, 19)}
    t = field("P1 mech 1504, R1 big 1606", ground=walls).do("unit:P1")
    assert (t.reach()["1505"], t.refusal("hex:1506"), t.refusal("via:1505")) == ("1", "S8.2-c", "S8.2-c")
    assert "S8.2-c" in t.do("hex:1505").says("S8.3-a")


@pytest.mark.rule("taiwan", "S8.2-c")
def test_a_unit_steps_from_zone_to_zone_only_to_join_a_friend():
    t = field("P1 inf 1505, P2 inf 1606, R1 big 1506", ground={"1405": "high_mountain", "1504": "mountain"})
    t.do("unit:P1")
    assert (t.reach()["1606"], t.reach()["1605"], t.refusal("hex:1406")) == ("1", "1", "S8.2-c")


@pytest.mark.rule("taiwan", "S8.2-d")
def test_light_infantry_slips_through_zones_for_a_point_more():
    reach = field("P1 light 1505, R1 big 1506").reach("P1")
    assert [reach[hex] for hex in ("1405", "1406", "1407")] == ["1", "2", "4"]


@pytest.mark.rule("taiwan", "6.5.1-b")
def test_nobody_walks_into_or_out_of_the_prc_box():
    t = field("P1 inf 1503, P2 inf prc-box")
    assert t.refusal("unit:P2") == "6.5.1-b"
    assert t.do("unit:P1").refusal("box:prc_box") == "6.5.1-b"
    assert t.reason("box:prc_box").startswith("The PRC Box cannot be reached on foot")


@pytest.mark.rule("taiwan", "2.8-a")
@pytest.mark.parametrize(
    "starts",
    [{"4808": "4708", "4315": "4314", "3716": "3715"}, {"1121": "1120", "1021": "1020", "4006": "4007"}],
)
def test_the_unplayable_hexes_cannot_be_entered(starts):
    t = position({f"ROC-6-R{n}": start for n, start in enumerate(starts.values(), 1)}, step=ALLIES_MOVE)
    for n, hex in enumerate(starts, 1):
        assert t.copy().do(f"unit:ROC-6-R{n}").refusal(f"hex:{hex}") == "2.8-a"


@pytest.mark.rule("taiwan", "2.8-a")
def test_an_unplayable_hex_is_barred_even_if_the_map_gives_it_dry_ground():
    assert field("P1 inf 1505", ground={"1506": "flat prohibited"}).do("unit:P1").refusal("hex:1506") == "2.8-a"


@pytest.mark.rule("taiwan", "2.8-b", "2.8-c")
def test_4809_is_joined_to_4708_by_its_road_and_not_to_4709():
    t = position({"ROC-6-B": "4809", "ROC-6-C": "4709"}, step=ALLIES_MOVE)
    assert t.reach("ROC-6-B")["4708"] == "1"
    for unit, goal in (("ROC-6-B", "4709"), ("ROC-6-C", "4809")):
        path = next(c["path"] for c in t.copy().do(f"unit:{unit}").prompt["choices"] if c["id"] == f"hex:{goal}")
        assert len(path) > 2
    t = position({"PRC-BDE3": "4809", "ROC-6-B": "4708", "ROC-6-C": "4709"}, step="basic_combat")
    assert (t.ends, t.refusal("hex:4709")) == ({"4708"}, "2.8-b")
    t = field("P1 inf 1505", sides={"1505-1506": "impassable"}, ground={"1406": "mountain", "1606": "mountain"})
    assert t.do("unit:P1").refusal("hex:1506") == "2.8-c"


@pytest.mark.rule("taiwan", "18.2-b")
def test_a_unit_outside_the_play_area_can_only_move_in():
    units = "R1 big 1605, R2 inf 1507, P1 inf 1505"
    t = field(units, ALLIES_MOVE, rows=[11, 15])
    assert (zone(t), max(t.reach("R1"))[:2]) == (set(), "15")
    assert t.do("unit:R2").refusal("hex:1607") == "18.2-b"
    assert field(units, "basic_combat", rows=[11, 15]).refusal("hex:1605") == "18.2-b"
    assert field(units, "second_combat", rows=[11, 15]).refusal("hex:1505") == "18.2-b"


# A plain search of every path, with its own copy of the chart, in sixths of a point.
COSTS = {
    "inf": {"flat": 6, "rough": 12, "urban": 6, "mountain": 24, "river": 6, "highway": 3, "allowance": 24},
    "light": {"flat": 6, "rough": 12, "urban": 6, "mountain": 18, "river": 6, "highway": 3, "allowance": 24},
    "motor": {"flat": 6, "rough": 18, "urban": 12, "mountain": None, "river": 12, "highway": 2, "allowance": 36},
}


def every_path(make, start, ground, sides, friends, foes):
    chart, best = COSTS[make], {}
    zones = {hex for foe in foes for hex in grid.around(foe) if ground.get(hex) in ("flat", "rough")}

    def walk(here, spent):
        for there in (ground.keys() & grid.around(here)) - {start, *foes}:
            side, cost = sides.get(grid.hexside(here, there)), chart[ground[there]]
            if side == "highway" and ground[there] != "urban":
                cost = chart["highway"]
            if cost is None or (make != "light" and {here, there} <= zones and there not in friends):
                continue
            cost += spent + chart["river"] * (side == "minor_river") + 6 * (make == "light" and there in zones)
            if (cost <= chart["allowance"] or here == start) and cost < best.get(there, 99):
                best[there] = cost
                if ground[there] != "urban" and (make == "light" or there not in zones):
                    walk(there, cost)

    walk(start, 0)
    return {hex: min(cost, chart["allowance"]) for hex, cost in best.items()}


@pytest.mark.rule("taiwan", "S8.2-c", "S8.2-d", "S8.3-a", "S8.3.1-a", "S8.3.1-c", "S8.4.1-a")
@pytest.mark.parametrize("seed", range(6))
def test_the_reach_is_that_of_a_plain_search_and_no_march_passes_its_allowance(seed):
    random, hexes = Random(seed), [100 * row + place for row in range(11, 20) for place in range(3, 13)]
    ground = {hex: random.choice(("flat", "flat", "flat", "rough", "urban", "mountain")) for hex in hexes}
    pairs = [(a, b) for a in hexes for b in grid.around(a) if a < b and b in ground]
    sides = {pair: random.choice(("highway", "minor_river")) for pair in random.sample(pairs, 110)}
    spots = random.sample([hex for hex in hexes if ground[hex] == "flat"], 11)
    foes, movers = spots[:5], dict(zip(spots[5:], [*COSTS] * 2, strict=True))
    t = field(
        ",".join([f"R{hex} big {hex}" for hex in foes] + [f"P{hex} {make} {hex}" for hex, make in movers.items()]),
        ground={str(hex): terrain for hex, terrain in ground.items()},
        sides={f"{a}-{b}": kind for (a, b), kind in sides.items()},
        spare=False,
    )
    for start, make in movers.items():
        wanted = every_path(make, start, ground, sides, movers, foes)
        assert t.reach(f"P{start}") == {str(hex): points(cost) for hex, cost in wanted.items()}


def points(sixths):
    return f"{sixths // 6 or ''}{['', '⅙', '⅓', '½', '⅔', '⅚'][sixths % 6]}"


@pytest.mark.rule("taiwan", "S8.3-a")
def test_an_answer_that_names_a_hex_is_taken_to_mean_the_unit_in_it():
    t = field("P1 inf 1505 moved, R1 inf 1507, P2 inf eliminated, P3 inf 1705")
    assert [t.refusal(each) for each in ("hex:1505", "hex:1507", "unit:P2")] == ["S8.3-a", "S3.0-b", "S10.0-a"]
    assert "9909 is not on the map" in t.do("unit:P3").reason("hex:9909") and "is not on the map" in t.reason(
        "via:9909"
    )


@pytest.mark.rule("taiwan", "S8.3-a", "S8.2-c")
def test_a_hex_is_too_far_unless_it_is_a_zone_that_keeps_the_unit_from_it():
    t = field("P1 inf 1503, R1 big 1408").do("unit:P1")
    assert (t.refusal("hex:1508"), t.refusal("via:1510"), t.refusal("via:1507")) == ("S8.3-a", "S8.3-a", "S8.2-c")
    assert field("P1 inf 1505, R1 big 1408").do("unit:P1").refusal("hex:1509") == "S8.3-a"
    assert field("P1 inf 1505, R1 big 1405, R2 big 1412").do("unit:P1").refusal("hex:1511") == "S8.3-a"


@pytest.mark.rule("taiwan", "S8.1-b", "S8.3-a")
def test_an_overstacked_hex_whose_units_have_all_moved_is_no_bar_and_a_stack_parts_at_a_waypoint():
    assert "end" in field("P1 big 1505 moved, P2 big 1505 moved, P3 inf 1505 moved").options
    t = field("P1 inf 1505, P2 inf 1505").do("unit:P1")
    assert "is not an answer" in t.reason("nowhere+P2")
    assert t.do("via:1506").refusal("hex:1507+P2") == "S8.3-a"


@pytest.mark.rule("taiwan", "S8.5.8-f", "S2.3-a")
def test_a_unit_overruns_a_beachhead_that_it_only_passes_through():
    t = field(
        "R1 inf 1403",
        "second_movement",
        ground={"1503": "flat beach", "1504": "mountain"},
        beachheads={"1503": "PRC"},
        control={"1503": "Allies"},
    )
    assert not t.move("R1", "1603").game.state.beachheads


@pytest.mark.rule("taiwan", "S3.0-b")
@pytest.mark.parametrize(("turn", "told"), [(1, "17.9-a roads_jammed"), (2, "17.9-b roads_slow")])
def test_a_turn_opens_with_its_heading_and_its_refugees(turn, told):
    t = field("", "weather", turn=turn, options={"refugees": True}).until("basic_movement")
    assert not t.untold("S1.0-c", told, "S4.0-a", "S3.0-b", "S3.2-a")
