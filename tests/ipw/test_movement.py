"""5.0 to 5.4: moving over a map."""

import pytest

from tests.ipw.positions import SPARE, position
from tests.tables import chain

# Six kinds of ground round 1010, six kinds of hexside round 1203, and a road or a track into bad ground round 0410.
LAND = {
    "ground": {
        "1009": "rough",
        "1109": "forest",
        "1110": "desert",
        "1011": "salt_marsh",
        "0910": "mountain",
        "0909": "glacier",
        "1214": "sea",
        "1313": "neutral",
        "1212": "clear city",
        "1103": "rough",
        "0409": "mountain",
        "0509": "mountain",
        "0510": "mountain",
        "0411": "forest",
    },
    "sides": {
        "1202-1203": "minor_river",
        "1203-1302": "main_river",
        "1203-1303": "sea_hexside",
        "1203-1204": "main_river bridge",
        "1103-1203": "minor_river",
        "1102-1203": "main_river track bridge",
        "0409-0410": "road",
        "0410-0509": "track",
        "0410-0510": "railway",
        "0310-0410": "track",
        "0410-0411": "main_river road bridge",
    },
}
# From 0901 down line 09 and back up line 10: 0901 to 1010 is 20 hexes. A branch runs from 0905 into Pakistan.
RAILS = {
    "sides": chain("railway", *(f"09{row:02d}" for row in range(1, 16)), "1015", "1014", "1013", "1012", "1011", "1010")
    | chain("railway", "1010", "1109")
    | chain("railway", "0905", "0805", "0705", "0605", "0505", "0405")
}


def steps(unit, *hexes, **more):
    """What one step into each hex costs, or None if the unit cannot go straight there."""
    t = position(f"{unit}, {SPARE}", **LAND, **more)
    choices = t.do("unit:I1").prompt["choices"] if "unit:I1" in t.options else []
    direct = {choice["hex"]: choice.get("cost") for choice in choices if len(choice.get("path", ())) == 2}
    return [direct.get(hex) and int(direct[hex]) for hex in hexes]


@pytest.mark.rule("ipw", "5.0-a")
def test_all_some_or_none_of_the_units_move():
    t = position(f"I1 inf_div 1210, I2 inf_div 1212, {SPARE}")
    assert t.copy().do("end").asks == t.move("I1", "1211").do("end").asks == ("India", "attack")
    assert (t.at("I1"), t.at("I2")) == ("1211", "1212")


@pytest.mark.rule("ipw", "5.0-b")
def test_a_unit_goes_hex_by_hex_as_far_as_its_allowance():
    t = position("I1 inf_div 1010").do("unit:I1")
    assert (len(t.ends), t.refusal("hex:1014"), t.refusal("hex:1010")) == (6 + 12 + 18, "5.0-b", "5.0-b")
    assert t.reason("hex:1014") == "1014 costs 4 MP, and I1 has 3"
    assert t.do("hex:1013").lines("5.0-b")[0].path == ["1010", "1011", "1012", "1013"]


@pytest.mark.rule("ipw", "5.0-b", "5.1-c")
def test_a_waypoint_leaves_only_the_rest_of_the_allowance_and_no_minimum_move():
    t = position("I1 inf_div 1005", **LAND).do("unit:I1", "via:1007")
    assert (set(t.reach().values()), len(t.ends), t.refusal("hex:1009")) == ({"1"}, 6, "5.0-b")
    t = position("I1 inf_div 1013", **LAND).do("unit:I1", "via:1012")
    assert (t.refusal("hex:1011"), t.do("stop").refusal("unit:I1")) == ("5.0-b", "5.0-c")


@pytest.mark.rule("ipw", "5.0-b")
def test_a_stack_moves_together_no_further_than_its_slowest_unit():
    t = position("I1 arm_div 1010, I2 inf_div 1010, I3 inf_div 1011").do("unit:I1")
    assert [t.refusal(answer) for answer in ("hex:1014+I2", "hex:1012+I3")] == ["5.0-b"] * 2
    assert (t.do("hex:1013+I2").at("I2"), t.options) == ("1013", ["unit:I3", "end"])


@pytest.mark.rule("ipw", "5.0-c", "5.0-d")
def test_a_move_is_final_and_what_is_left_of_it_is_lost():
    t = position("I1 inf_div 1010, I2 inf_div 1010", doctrine={"India": 2}).move("I1", "1011")
    assert (t.refusal("unit:I1"), max(t.reach("I2").values())) == ("5.0-c", "3")
    assert max(t.do("end").reach("I1").values()) == max(t.reach("I2").values()) == "3"


@pytest.mark.rule("ipw", "5.0-e")
def test_both_sides_see_every_unit_in_full():
    t = position("I1 arm_div 1010, I2 inf_div 1010 broken, I3 mig21 central_india, P1 inf_bde 0410, P2 depot 0410")
    assert t.seen("India") == t.seen("Pakistan") == t.seen()
    assert [counter["ratings"][0] for counter in t.seen("Pakistan")["counters"]] == [6, 2, 4, 2, "(1)"]


@pytest.mark.rule("ipw", "5.1-a", "5.2-b", "5.4-c", "10.1-a", "10.2-b")
@pytest.mark.parametrize(
    ("make", "costs"),
    [
        ("inf_div", [2, 2, 2, 3, 3, None]),
        ("mtn_div", [1, 1, 2, 2, 2, 3]),
        ("arm_div", [2, 3, 1, None, None, None]),
        ("heli_lift", [1, 1, 1, 1, 2, 2]),
    ],
)
def test_the_cost_of_rough_forest_desert_marsh_mountain_and_glacier(make, costs):
    assert steps(f"I1 {make} 1010", "1009", "1109", "1110", "1011", "0910", "0909") == costs


@pytest.mark.rule("ipw", "5.1-a", "5.1-b", "5.4-c")
def test_the_log_prices_each_step():
    t = position("I1 arm_div 1008, I2 inf_div 1203", **LAND).do("unit:I1", "via:1009", "via:1010", "hex:1110")
    assert [line.detail for line in t.move("I2", "1202").lines("5.0-b")] == [
        ["1009: rough, 2 MP (5.1-a)."],
        ["1010: clear, 1 MP (5.1-a)."],
        ["1110: desert, 1 MP (5.4-c)."],
        ["1202: clear and minor river, 2 MP (5.1-b)."],
    ]


@pytest.mark.rule("ipw", "5.1-b", "5.2-b", "5.3-a", "10.2-c")
@pytest.mark.parametrize(
    ("make", "costs"), [("inf_div", [2, 3, None, 1]), ("arm_div", [2, 4, None, 1]), ("heli_lift", [1, 1, 1, 1])]
)
def test_the_cost_of_a_minor_river_a_main_river_a_sea_hexside_and_a_bridge(make, costs):
    hexes = ["1202", "1302", "1303", "1204"]
    # Each is tried with the others closed, so that there is no cheaper way round.
    ring = {*hexes, "1102", "1103"}
    assert [steps(f"I1 {make} 1203", hex, contaminated=sorted(ring - {hex}))[0] for hex in hexes] == costs


@pytest.mark.rule("ipw", "5.1-c")
def test_one_hex_is_allowed_whatever_it_costs():
    t = position("I1 inf_div 1010 broken", **LAND).do("unit:I1")  # two points, and the mountain costs three
    assert t.do("hex:0910").says("5.1-c") == "I1 makes its minimum move from 1010 to 0910."
    assert (t.at("I1"), t.refusal("unit:I1")) == ("0910", "5.0-c")


@pytest.mark.rule("ipw", "5.1-d", "5.2-b")
def test_the_minimum_move_opens_no_closed_hex():
    assert position("I1 inf_div 1010 broken", **LAND).do("unit:I1").refusal("hex:0909") == "5.2-b"
    t = position("I1 inf_div 1213 broken, P1 garrison 1212", **LAND).do("unit:I1")
    assert [t.refusal(f"hex:{hex}") for hex in ("1214", "1313", "1212")] == ["5.2-b", "5.2-b", "5.2-a"]


@pytest.mark.rule("ipw", "5.1-d")
def test_the_minimum_move_does_not_go_from_zone_to_zone():
    assert position("I1 inf_div 1011 broken, P1 inf_div 1010").do("unit:I1").refusal("hex:1110") == "5.1-d"


@pytest.mark.rule("ipw", "5.2-a", "6.0-b")
@pytest.mark.parametrize("enemy", ["garrison 1011", "depot 1011", "inf_div 1011 broken"])
def test_an_enemy_unit_of_any_kind_bars_its_hex_and_a_friend_does_not(enemy):
    t = position(f"I1 inf_div 1010, I2 inf_div 1009, P1 {enemy}").do("unit:I1")
    assert (t.refusal("hex:1011"), t.reach()["1012"], t.reach()["1008"]) == ("5.2-a", "3", "2")


@pytest.mark.rule("ipw", "5.2-b")
def test_no_road_opens_the_sea_or_a_neutral_country():
    t = position(
        "I1 inf_div 1010", ground={"1009": "sea", "1011": "neutral"}, sides=chain("road", "1009", "1010", "1011")
    )
    assert [t.copy().do("unit:I1").refusal(f"hex:{hex}") for hex in ("1009", "1011")] == ["5.2-b"] * 2


@pytest.mark.rule("ipw", "5.2-b")
def test_a_unit_with_no_open_hex_beside_it_is_told_so():
    t = position(f"I1 inf_div 0101, P1 garrison 0102, {SPARE}", contaminated=["0201", "0202"])
    assert (t.refusal("unit:I1"), "shut in" in t.reason("unit:I1")) == ("5.2-b", True)


@pytest.mark.rule("ipw", "5.3-a", "5.3-b")
@pytest.mark.parametrize("make", ["inf_div", "arm_div"])
def test_a_road_or_railway_costs_one_and_a_track_at_most_two_even_abroad_and_into_closed_ground(make):
    assert steps(f"I1 {make} 0410", "0409", "0510", "0411", "0509", "0310") == [1, 1, 1, 2, 1]


@pytest.mark.rule("ipw", "5.3-a", "5.3-b")
def test_a_route_serves_only_across_its_own_hexside():
    assert steps("I1 inf_div 0408", "0409") == [3]
    t = position("I1 arm_div 0410, I2 arm_div 0410", **LAND).move("I1", "0409").move("I2", "0509")
    assert [line.detail for line in t.lines("5.0-b")] == [["0409: road, 1 MP (5.3-a)."], ["0509: track, 2 MP (5.3-b)."]]


@pytest.mark.rule("ipw", "5.3-c")
def test_a_train_goes_twenty_hexes_and_is_the_whole_move():
    t = position("I1 inf_div 0901, I2 inf_div 1002", **RAILS)
    assert "0910" not in t.reach("I2")
    t.do("unit:I1")
    assert (t.refusal("hex:1109"), t.refusal("hex:1009"), t.offers("via:0910")) == ("5.3-c", "5.0-b", False)
    assert t.do("hex:1010").says("5.3-c") == "I1 goes by rail from 0901 to 1010."
    assert (len(t.lines("5.3-c")[0].path), t.refusal("unit:I1")) == (21, "5.0-c")


@pytest.mark.rule("ipw", "5.3-c")
def test_no_train_runs_on_a_road():
    t = position("I1 inf_div 0901", sides=chain("road", "0901", "0902", "0903", "0904", "0905"))
    assert t.do("unit:I1").refusal("hex:0905") == "5.0-b"


@pytest.mark.rule("ipw", "5.3-d")
def test_a_side_uses_only_the_railways_of_its_own_country():
    t = position("I1 inf_div 0912, I2 inf_div 0505, P1 inf_div 0405 broken", **RAILS)
    assert [t.copy().do("unit:I1").refusal("hex:0805"), t.do("unit:I2").refusal("hex:0912")] == ["5.3-d"] * 2
    t = position("P1 inf_div 0405", phasing="Pakistan", **RAILS).do("unit:P1")
    assert ("0805" in t.ends, t.refusal("hex:0905")) == (True, "5.3-d")


@pytest.mark.rule("ipw", "5.3-e")
@pytest.mark.parametrize(
    ("enemy", "marker"),
    [("P1 garrison 0908", ""), ("P1 inf_div 0808", ""), ("", "interdicted"), ("", "destroyed"), ("", "contaminated")],
)
def test_a_train_stops_short_of_an_enemy_a_zone_or_a_marker(enemy, marker):
    t = position(f"I1 inf_div 0915, {enemy}", **RAILS, **({marker: ["0908"]} if marker else {})).do("unit:I1")
    assert min(hex for hex in t.ends if hex.startswith("09")) == "0909"
    assert (t.refusal("hex:0902"), t.refusal("hex:0908") in ("5.3-e", "5.2-a", "5.3-i")) == ("5.3-c", True)


@pytest.mark.rule("ipw", "5.3-e")
def test_a_train_stops_short_of_parked_enemy_aircraft():
    t = position("I1 inf_div 0915, P1 sabre 0908", ground={"0908": "clear airfield"}, sides=RAILS["sides"])
    assert min(hex for hex in t.do("unit:I1").ends if hex.startswith("09")) == "0909"


@pytest.mark.rule("ipw", "5.3-e")
@pytest.mark.parametrize(("enemy", "marked"), [("P1 inf_div 0901", []), ("", ["0902"])])
def test_no_train_leaves_a_zone_or_a_marker(enemy, marked):
    t = position(f"I1 inf_div 0902, {enemy}", interdicted=marked, **RAILS)
    assert t.do("unit:I1").refusal("hex:0910") == "5.3-e"


@pytest.mark.rule("ipw", "5.3-f")
def test_interdiction_cancels_roads_railways_and_bridges_both_ways_and_spares_tracks():
    assert steps("I1 inf_div 0410", "0409", "0510", "0411", "0509", interdicted=["0410"]) == [3, 3, None, 2]
    assert steps("I1 inf_div 0410", "0409", "0510", interdicted=["0409"]) == [3, 1]
    t = position("I1 inf_div 0410, I2 inf_div 0410, I3 arm_div 0410", interdicted=["0410"], **LAND)
    assert t.move("I1", "0409").says("5.0-b").endswith("mountain, 3 MP (5.1-a); the route is interdicted (5.3-f).")
    assert t.move("I2", "0509").says("5.0-b").endswith("track, 2 MP (5.3-b).")
    assert t.do("unit:I3").refusal("hex:0409") == "5.2-b"


@pytest.mark.rule("ipw", "5.3-f")
def test_a_track_whose_bridge_is_interdicted_pays_for_the_river():
    walls = {"contaminated": ["1103", "1202"]}
    assert steps("I1 arm_div 1203", "1102", **walls) == [1]
    assert steps("I1 arm_div 1203", "1102", interdicted=["1203"], **walls) == [1 + 3]


@pytest.mark.rule("ipw", "5.3-g")
def test_target_destroyed_cancels_every_route_both_ways():
    assert steps("I1 inf_div 0410", "0409", "0510", "0411", "0509", destroyed=["0410"]) == [3, 3, None, 3]
    t = position("I1 inf_div 0410", destroyed=["0509"], **LAND).move("I1", "0509")
    assert t.says("5.0-b").endswith("mountain, 3 MP (5.1-a); the route is destroyed (5.3-g).")


@pytest.mark.rule("ipw", "5.3-g", "5.5-i")
def test_target_destroyed_closes_a_port_and_an_airfield():
    ground = {"0402": "clear port", "0404": "clear airfield", "0602": "clear port", "0604": "clear airfield"}
    t = position("U1 us_mech far_east", phasing="Pakistan", ground=ground, destroyed=["0602", "0604"])
    assert set(t.reach("U1")) == {"0402", "0404"}


@pytest.mark.rule("ipw", "5.3-h", "5.3-i")
def test_target_destroyed_and_contamination_stay_for_good():
    marks = {"interdicted": ["1209"], "destroyed": ["1211"], "contaminated": ["1310"]}
    t = position("I1 inf_div 1210, I8 depot 1210", "logistics", turns=2, **marks)
    assert (t.ends, t.refusal("hex:1211")) == ({"1209"}, "5.3-h")
    t.do("default").pass_to_the_end()
    assert [t.markers(kind) for kind in ("interdiction", "target_destroyed", "contaminated")] == [
        [],
        ["1211"],
        ["1310"],
    ]


@pytest.mark.rule("ipw", "5.3-i")
def test_nothing_marches_into_or_through_or_drops_on_a_contaminated_hex():
    t = position("I1 inf_div 1010, I2 para_bde central_india", contaminated=["1011"])
    assert [t.copy().do(f"unit:{unit}").refusal("hex:1011") for unit in ("I1", "I2")] == ["5.3-i"] * 2
    assert t.reach("I1")["1012"] == "3"


@pytest.mark.rule("ipw", "5.4-a", "9.2-d")
def test_a_depot_moves_neither_by_land_nor_by_rail_nor_between_boxes():
    t = position("I1 depot 0905, I2 depot central_india, S1 depot ussr, I3 inf_div 0905", **RAILS)
    assert (t.options, t.refusal("unit:I1")) == (["unit:I3", "end"], "9.2-d")
    assert t.do("unit:I3").refusal("hex:0906+I1") == "5.0-b"
    assert position("U1 depot far_east, P1 inf_div 0410", phasing="Pakistan").options == ["unit:P1", "end"]


@pytest.mark.rule("ipw", "5.4-a", "5.4-b")
def test_an_air_supply_unit_is_shifted_but_takes_no_train_and_no_step():
    assert set(position("I1 air_supply 0905, I2 depot 1410", **RAILS).reach("I1")) == {"1410"}


@pytest.mark.rule("ipw", "5.4-a")
def test_an_amphibious_supply_unit_comes_from_central_india_by_sea_and_never_over_the_map_edge():
    assert set(position("I1 amphibious_supply central_india", **LAND).reach("I1")) == {
        "1213",
        "1314",
        "1215",
        "1114",
        "1113",
    }


@pytest.mark.rule("ipw", "5.0-b")
def test_a_waypoint_needs_points_left_over_and_nobody_goes_along_after_one():
    t = position("I1 inf_div 1010, I2 inf_div 1010").do("unit:I1")
    assert ("stop" in t.options, t.refusal("via:1013"), "3 movement points" in t.game.decision.prompt) == (
        False,
        "5.0-b",
        True,
    )
    t.do("via:1011")
    assert (t.reason("hex:1014"), t.game.decision.prompt) == (
        "1014 costs 3 MP, and I1 has 2",
        "Move I1: 2 movement points left",
    )
    t = position("I1 inf_div 1010, I2 inf_div 1011").do("unit:I1", "via:1011")
    assert (t.refusal("hex:1012+I2"), t.copy().do("via:1012", "hex:1013").at("I1")) == ("5.0-b", "1013")


@pytest.mark.rule("ipw", "5.0-a", "5.0-c")
def test_the_only_move_is_not_made_for_the_player_nor_the_segment_ended_after_the_last():
    t = position("I1 inf_div 0101 broken", contaminated=["0201", "0202", "0103", "0203"]).do("unit:I1")
    assert (t.options, t.do("hex:0102").options, t.when[1:]) == (["hex:0102"], ["end"], ("India", "Movement"))
    assert "India ends Movement." in [line.text for line in t.do("end").lines("2.0-c")]


@pytest.mark.rule("ipw", "5.0-b", "5.2-b", "5.3-i", "5.2-a")
def test_a_refused_step_points_at_its_hex_with_its_own_reason():
    t = position("I1 arm_div 1213, P1 garrison 1212, I2 inf_div 0101", contaminated=["1113"], **LAND).do("unit:I1")
    said = {
        "hex:1214": "5.2-b 1214 cannot stop at sea",
        "hex:1313": "5.2-b 1313 neutral country",
        "unit:P1": "5.2-a 1212 enemy land units",
        "hex:1113": "5.3-i 1113 contaminated",
        "hex:0910": "5.2-b 0910 only along an open route",
        "unit:I2": "5.0-b 0101 costs",
        "hex:1213": "5.0-b 1213 already there",
        "hex:5203": "1.3-a not on a map",
        "nonsense": "5.0-b answer",
    }
    assert t.unexplained(said) == {}
    t = position("I1 inf_div 1010", contaminated=["0102", "0201", "0202"]).do("unit:I1")
    assert t.unexplained({"hex:0101": "5.2-b 0101 no way through"}) == {}


@pytest.mark.rule("ipw", "5.3-c", "5.3-e", "5.0-b")
def test_a_refusal_speaks_of_trains_only_between_two_stations_too_far_apart_for_a_march():
    t = position("I1 inf_div 0905, I2 inf_div 1205, P1 inf_div 0808", **RAILS)
    assert t.copy().do("unit:I2").blame("hex:0912") == "5.0-b 0912"
    t.do("unit:I1")
    assert [t.blame(f"hex:{hex}") for hex in ("0908", "1210", "0909")] == ["5.0-b 0908", "5.0-b 1210", "5.3-c 0909"]
    t = position("I1 inf_div 0902", interdicted=["0902", "0910"], **RAILS).do("unit:I1")
    assert t.unexplained({"hex:0910": "5.3-e 0902 at 0902"}) == {}


@pytest.mark.rule("ipw", "5.3-e", "5.3-c")
def test_aircraft_overhead_stop_no_train_and_a_train_does_not_come_back_to_its_station():
    t = position("I1 inf_div 0915, P1 sabre 0908 from:0410", **RAILS)
    assert ("0902" in t.reach("I1"), "0915" in t.reach("I1")) == (True, False)


@pytest.mark.rule("ipw", "10.2-d")
def test_a_minimum_move_is_in_no_way_a_helicopters_passage_over_what_it_cannot_stop_in():
    ground = dict.fromkeys(("0102", "0201"), "sea")
    t = position(f"I1 heli_lift 0101, P1 garrison 0202, {SPARE}", ground=ground)
    assert not {"0102", "0201", "0202"} & set(t.reach("I1"))
