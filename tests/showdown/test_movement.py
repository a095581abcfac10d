"""2.3 and 5.0: counters and movement."""

import pytest

from tests.showdown.positions import CORRIDOR, position
from tests.tables import chain

ROAD = chain("road", "1010", "1011", "1012", "1013")


@pytest.mark.rule("showdown", "2.3-a", "2.3-b")
def test_a_unit_plays_by_the_ratings_of_the_face_that_shows():
    t = position("IN-ARM1 1011 depleted, IN-BDE1 1009, PA-INF1 1010 depleted, PA-INF2 0101", "combat", result="NE")
    assert [t.counter(id)["ratings"] for id in ("IN-ARM1", "IN-BDE1", "PA-INF2")] == [[3, 2, 6], [2, 2, 7], [2, 4, 3]]
    assert t.attack("1010", "IN-ARM1", "IN-BDE1").combat[:2] == (3 + 2, 2)


@pytest.mark.rule("showdown", "5.1-a", "5.4-a")
def test_a_unit_goes_any_way_for_a_point_a_hex():
    reach = position("IN-INF1 1010").reach("IN-INF1")
    assert {hex for hex, cost in reach.items() if cost == "1"} == {"0909", "0910", "1009", "1011", "1109", "1110"}
    assert sorted(reach.values()) == ["1"] * 6 + ["2"] * 12 + ["3"] * 18


@pytest.mark.rule("showdown", "5.1-a")
@pytest.mark.parametrize("movers", [(), ("IN-INF2",), ("IN-INF2", "IN-INF1")])
def test_all_some_or_none_may_move(movers):
    t = position("IN-INF1 1010, IN-INF2 1015, PA-INF1 0101")
    goals = {"IN-INF1": "1009", "IN-INF2": "1016"}
    for unit in movers:
        t.move(unit, goals[unit])
    assert t.do("end").when == (1, "Pakistan", "Movement")
    assert {unit for unit, hex in goals.items() if t.at(unit) == hex} == set(movers)


@pytest.mark.rule("showdown", "5.1-b", "5.2-b")
def test_a_move_by_a_waypoint_pays_for_every_hex_and_no_other_unit_moves_meanwhile():
    t = position("IN-ARM1 1010, IN-INF2 0101", ground={"1012": "rough"}).do("unit:IN-ARM1", "via:1012")
    assert t.lines("5.1-b")[-1].path == ["1010", "1011", "1012"]
    assert t.says("5.1-b").splitlines() == [
        "IN-ARM1 moves from 1010 to 1012 for 3 MP.",
        "1011: 1 for clear (5.4-a)",
        "1012: 2 for rough (5.4-b)",
    ]
    assert "unit:IN-INF2" not in t.options
    assert t.reach()["1009"] == "3"
    assert t.refusal("hex:1008") == "5.2-d"


@pytest.mark.rule("showdown", "5.2-a")
def test_a_side_moves_only_its_own_units_in_its_own_movement_phases():
    t = position("IN-INF1 1011, PA-INF1 1010")
    assert t.refusal("unit:PA-INF1") == "5.2-a"
    assert t.game.view("Pakistan")["prompt"] is None
    assert t.do("end").options == ["hex:1010", "end"]
    assert t.pass_to("Pakistan", "Movement").refusal("unit:IN-INF1") == "5.2-a"


@pytest.mark.rule("showdown", "5.2-b", "5.2-c")
def test_points_left_over_are_neither_lent_nor_saved():
    t = position("IN-INF1 1005, IN-INF2 1015", lines=CORRIDOR).do("unit:IN-INF1", "via:1006", "stop")
    assert "2 MP are lost" in t.says("5.2-c")
    assert set(t.reach("IN-INF2")) == {"1012", "1013", "1014", "1016", "1017", "1018"}
    assert set(t.pass_to("India", "Movement", 2).reach("IN-INF1")) == {"1003", "1004", "1005", "1007", "1008", "1009"}


@pytest.mark.rule("showdown", "5.2-d", "5.2-i", "5.4-d")
def test_a_step_that_cannot_be_paid_for_is_not_taken_even_as_the_only_one():
    ground = {"1009": "mountain", "1011": "rough", "1004": "rough"}
    t = position(
        "PA-GAR1 1010, PA-INF1 1002",
        phasing="Pakistan",
        lines=CORRIDOR,
        ground=ground,
        sides={"1010-1011": "river", "1003-1004": "river"},
    )
    assert t.refusal("unit:PA-GAR1") == "5.2-i"
    assert t.do("unit:PA-INF1").refusal("hex:1004") == "5.2-d"


@pytest.mark.rule("showdown", "5.2-e")
def test_an_enemy_hex_is_neither_entered_nor_passed():
    t = position("IN-ARM1 1011, PA-SAM1 1010", lines=CORRIDOR).do("unit:IN-ARM1")
    assert (t.refusal("hex:1010"), t.refusal("hex:1009")) == ("5.2-e", "5.2-e")


@pytest.mark.rule("showdown", "5.2-f")
@pytest.mark.parametrize(
    "barrier",
    [{"ground": {"1011": "sea"}}, {"ground": {"1011": "clear prohibited"}}, {"sides": {"1010-1011": "cliff"}}],
)
def test_prohibited_hexes_and_hexsides_stop_a_move(barrier):
    t = position("IN-ARM1 1010", lines=CORRIDOR, **barrier).do("unit:IN-ARM1")
    assert max(t.reach()) == "1009"
    assert t.refusal("hex:1011") == "5.2-f"


@pytest.mark.rule("showdown", "5.2-g")
def test_no_unit_leaves_the_map_or_the_play_area():
    t = position("IN-INF1 1019", lines=CORRIDOR).do("unit:IN-INF1")
    assert set(t.reach()) == {"1016", "1017", "1018"}
    assert (t.refusal("hex:1020"), t.refusal("hex:1119")) == ("5.2-g", "5.2-g")


@pytest.mark.rule("showdown", "5.2-h")
def test_a_finished_move_is_not_taken_up_again():
    assert position("IN-ARM1 1010").move("IN-ARM1", "1011").refusal("unit:IN-ARM1") == "5.2-h"


@pytest.mark.rule("showdown", "5.2-j")
def test_a_retreat_is_free_and_leaves_a_mobile_unit_its_whole_move():
    ground = dict.fromkeys(("1012", "1013", "1014"), "mountain")
    t = position("IN-ARM1 1011, PA-INF1 1010", "combat", result="A3", lines=CORRIDOR, ground=ground)
    t.attack("1010", "IN-ARM1").do("retreat:1012-1013-1014")
    assert t.when == (1, "India", "Mobile Movement")
    assert t.reach("IN-ARM1")["1012"] == "6"


@pytest.mark.rule("showdown", "5.2-j")
def test_an_advance_is_free_and_open_to_a_unit_that_has_moved():
    ground = dict.fromkeys(("1010", "1009"), "mountain")
    t = position("IN-INF1 1014, PA-INF1 1010", result="D2", lines=CORRIDOR, ground=ground)
    t.move("IN-INF1", "1011").do("end").attack("1010", "IN-INF1").do("retreat:1009-1008").move("IN-INF1", "1009")
    assert t.at("IN-INF1") == "1009"


@pytest.mark.rule("showdown", "5.3-a", "5.3-b", "5.3-c")
def test_a_unit_passes_through_friends_for_nothing_but_never_stops_on_one():
    t = position("IN-INF1 1001, IN-INF2 1002", lines=CORRIDOR).do("unit:IN-INF1")
    assert t.reach() == {"1003": "2", "1004": "3"}
    assert (t.refusal("hex:1002"), t.refusal("via:1002")) == ("5.3-c", "5.3-c")


@pytest.mark.rule("showdown", "5.4-b", "5.4-c", "5.4-d", "5.4-e")
@pytest.mark.parametrize(
    ("ground", "side", "cost", "rule"),
    [
        ("jungle", "", "3", "5.4-b"),  # the rulebook's three examples
        ("clear", "river", "2", "5.4-d"),
        ("clear village", "river", "3", "5.4-d"),
        ("rough village", "", "3", "5.4-e"),
        ("rough jungle", "", "3", "5.4-b"),
        ("jungle rough", "", "3", "5.4-b"),
    ],
)
def test_what_a_hex_costs(ground, side, cost, rule):
    t = position("IN-ARM1 1010", lines=CORRIDOR, ground={"1011": ground}, sides={"1010-1011": side})
    assert t.reach("IN-ARM1")["1011"] == cost
    said = t.move("IN-ARM1", "1011").says("5.1-b")
    assert f"for {cost} MP" in said
    assert f"({rule})" in said


@pytest.mark.rule("showdown", "5.4.1-a")
def test_a_road_costs_half_a_point_over_mountains_and_rivers():
    ground = {"1011": "mountain", "1012": "rough village"}
    t = position("IN-INF1 1010", ground=ground, sides=ROAD | {"1011-1012": "road river"})
    assert [t.reach("IN-INF1")[hex] for hex in ("1011", "1012", "1013", "1014")] == ["½", "1", "1½", "2½"]
    assert "1012: ½ for road (5.4.1-a)" in t.move("IN-INF1", "1013").says("5.1-b")


@pytest.mark.rule("showdown", "5.4.1-b")
def test_a_road_is_no_help_unless_it_crosses_the_hexside():
    sides = {"1009-1010": "road", "1011-1012": "road"}
    t = position("IN-ARM1 1010", lines=CORRIDOR, ground={"1011": "mountain"}, sides=sides)
    assert t.reach("IN-ARM1")["1011"] == "3"


@pytest.mark.rule("showdown", "5.4.2-a")
def test_a_trail_costs_one_point_along_it_whatever_the_ground():
    ground = dict.fromkeys(("1011", "1012"), "mountain")
    t = position(
        "IN-ARM1 1010", lines=CORRIDOR, ground=ground, sides={"1010-1011": "trail river", "1012-1013": "trail"}
    )
    assert [t.reach("IN-ARM1")[hex] for hex in ("1011", "1012")] == ["1", "4"]
    assert "(5.4.2-a)" in t.move("IN-ARM1", "1011").says("5.1-b")


@pytest.mark.rule("showdown", "5.5-a", "5.5-b", "2.3.2-a")
def test_only_mobile_units_that_have_not_moved_move_in_mobile_movement():
    t = position("IN-ARM1 1010, IN-ARM2 1210, IN-INF1 1410").move("IN-ARM1", "1011").do("end")
    assert (t.when, t.options) == ((1, "India", "Mobile Movement"), ["unit:IN-ARM2", "end"])
    assert (t.refusal("unit:IN-ARM1"), t.refusal("unit:IN-INF1")) == ("5.5-a", "5.5-b")
    assert (t.counter("IN-ARM1")["boxed"], t.counter("IN-INF1")["boxed"]) == (True, False)
    assert "unit:IN-ARM1" in t.pass_to("India", "Movement", 2).options


@pytest.mark.rule("showdown", "5.5-c")
def test_mobile_movement_pays_the_ordinary_prices():
    t = position(
        "IN-ARM1 1010, PA-INF1 1007", "mobile_movement", lines=CORRIDOR, ground={"1014": "mountain"}, sides=ROAD
    )
    assert t.reach("IN-ARM1") == {
        "1008": "5", "1009": "1", "1011": "½", "1012": "1", "1013": "1½", "1014": "4½", "1015": "5½",
    }  # fmt: skip


@pytest.mark.rule("showdown", "9.0-a")
def test_a_surrounded_unit_is_as_strong_as_ever():
    t = position("PA-ARM1 1010, IN-INF1 1009, IN-INF2 1011", result="NE").pass_to("India", "Combat", 3)
    assert t.attack("1010", "IN-INF1").combat[:2] == (3, 3)
    assert t.pass_to("Pakistan", "Movement").reach("PA-ARM1")["1310"] == "6"
    assert t.pass_to("Pakistan", "Combat").attack("1009", "PA-ARM1").combat[:2] == (5, 4)


@pytest.mark.rule("showdown", "10.4.1-a")
def test_mountain_units_move_through_mountains_as_clear():
    ground = {"1011": "mountain", "1012": "mountain", "1013": "mountain", "1009": "rough"}
    t = position("IN-MTN1 1010, IN-INF1 1014", lines=CORRIDOR, ground=ground)
    assert t.reach("IN-MTN1") == {"1008": "3", "1009": "2", "1011": "1", "1012": "2", "1013": "3"}
    assert t.reach("IN-INF1")["1013"] == "3"
    assert "(10.4.1-a)" in t.move("IN-MTN1", "1013").says("5.1-b")


@pytest.mark.rule("showdown", "5.2-h")
def test_a_move_may_stop_once_it_has_begun_or_come_back_and_ends_when_its_points_do():
    t = position("IN-INF1 1010, IN-INF2 1015", lines=CORRIDOR).do("unit:IN-INF1")
    assert ("stop" in t.options, t.blame("hex:1010"), t.refusal("stop")) == (False, "5.1-b 1010", "5.1-b")
    assert t.copy().do("via:1009", "hex:1010").at("IN-INF1") == "1010"
    t.game.apply("via:1007")
    assert (t.options, t.lines("5.2-c")) == (["unit:IN-INF2", "end"], [])


@pytest.mark.rule("showdown", "5.1-a")
def test_the_only_move_is_not_made_for_the_player_nor_the_phase_ended_after_the_last():
    t = position("IN-INF1 1001", lines=CORRIDOR, ground={"1003": "sea"}).do("unit:IN-INF1")
    assert (t.options, t.do("hex:1002").options, t.when[2]) == (["hex:1002"], ["end"], "Movement")


@pytest.mark.rule("showdown", "5.2-i", "6.1-f", "10.4.1-a")
@pytest.mark.parametrize(
    ("units", "ground", "free"),
    [
        ("IN-INF1 1001", "mountain", True),
        ("IN-INF1 1001", "mountain village", False),
        ("IN-MTN1 1001, IN-INF1 1019", "mountain village", True),
        ("IN-INF1 1019, IN-MTN1 1001", "mountain village", True),
        ("IN-ARM1 1001, PA-INF1 1003", "mountain", True),
        ("IN-ARM1 1001, PA-INF1 1003", "mountain village", False),
        ("IN-INF1 1001, IN-INF2 1002", "rough", True),
        ("IN-INF1 1001, IN-INF2 1002", "mountain", False),
    ],
)
def test_a_unit_is_offered_just_when_it_can_pay_its_way_to_a_vacant_hex(units, ground, free):
    t = position(f"{units}, IN-ARM2 1015", lines=CORRIDOR, ground={"1002": ground})
    (unit,) = (words.split()[0] for words in units.split(",") if "1001" in words)
    assert (f"unit:{unit}" in t.options) is free


@pytest.mark.rule("showdown", "5.2-d", "5.2-e", "5.2-f")
def test_a_refused_move_names_what_is_in_the_way_and_the_price():
    t = position("IN-INF1 1010, PA-SAM1 1008", lines=CORRIDOR, sides={"1012-1013": "cliff"}).do("unit:IN-INF1")
    blamed = [t.blame(f"hex:{hex}") for hex in ("1008", "1007", "1006", "1013")]
    assert blamed == ["5.2-e 1008", "5.2-e 1008", "5.2-d 1006", "5.1-b 1013"]
    assert (t.reason("hex:1008"), t.reason("hex:1006")) == (
        "1008 holds an enemy unit",
        "1006 is at least 4 movement points away, and IN-INF1 has 3",
    )
    t = position("IN-INF1 1010", lines=CORRIDOR, ground={"1011": "mountain village"}).do("unit:IN-INF1")
    assert t.blame("hex:1011") == "5.2-d 1011"
