"""6.0: zones of control."""

import pytest

from tests.showdown.positions import CORRIDOR, position

RING = {"0909", "0910", "1009", "1011", "1109", "1110"}


def zoned(table, unit):
    """The hexes in reach that the board warns are in an enemy zone."""
    choices = table.copy().do(f"unit:{unit}").prompt["choices"]
    return {choice["hex"] for choice in choices if "enemy zone" in choice.get("note", "")}


@pytest.mark.rule("showdown", "6.0-a")
@pytest.mark.parametrize("phase", ["movement", "mobile_movement"])
@pytest.mark.parametrize(
    ("side", "mover", "enemy"), [("India", "IN-MEC1", "PA-INF1"), ("Pakistan", "PA-MEC1", "IN-INF1")]
)
def test_a_zone_is_the_six_neighbours_in_every_phase(phase, side, mover, enemy):
    found = set()
    for start in ("1008", "1012"):
        found |= zoned(position(f"{mover} {start}, {enemy} 1010", phase, phasing=side), mover)
    assert found == RING


@pytest.mark.rule("showdown", "6.0-a")
def test_a_zone_goes_with_its_unit_and_ends_with_it():
    t = position("IN-INF1 1011, IN-ARM1 1013, PA-INF1 1010", "combat", lines=CORRIDOR, result="De")
    assert t.attack("1010", "IN-INF1").reach("IN-ARM1")["1009"] == "4"
    t = position("IN-INF1 1011, PA-ARM1 1008", lines=CORRIDOR).move("IN-INF1", "1013").pass_to("Pakistan", "Movement")
    assert t.reach("PA-ARM1")["1011"] == "3"


@pytest.mark.rule("showdown", "6.0-b")
@pytest.mark.parametrize(("ground", "side"), [("city", "river"), ("mountain", "cliff"), ("clear town", "minefield")])
def test_a_zone_reaches_into_any_terrain_over_any_hexside(ground, side):
    sides = {"1010-1011": side, "1011-1012": "road"}
    t = position("IN-ARM1 1012, PA-INF1 1010", ground={"1011": ground}, sides=sides)
    assert t.reach("IN-ARM1")["1011"] == "3½"


@pytest.mark.rule("showdown", "6.0-c", "6.0-d")
def test_neither_a_friend_nor_its_zone_cancels_an_enemy_zone():
    t = position("IN-INF1 1012, IN-INF2 1011, IN-ARM1 1111, PA-INF1 1010", lines=(10, 11))
    assert t.reach("IN-ARM1")["1110"] == "4"
    t = position("IN-INF1 1012, IN-INF2 1011, PA-INF1 0910", lines=(9, 10), ground={"0911": "sea"})
    assert "1010" not in t.reach("IN-INF1")


@pytest.mark.rule("showdown", "6.0-e", "11.0-b")
def test_a_sam_has_no_zone_but_obeys_the_enemys():
    t = position("IN-INF1 1011, IN-SAM1 1015, PA-SAM1 1110, PA-INF1 1017")
    assert t.reach("IN-INF1")["1008"] == "3"
    assert t.reach("IN-SAM1")["1016"] == "3"


@pytest.mark.rule("showdown", "6.1-a")
def test_a_leg_unit_halts_in_a_zone():
    t = position("IN-INF1 1012, PA-INF1 0910", lines=(9, 10), ground={"0911": "sea"}).do("unit:IN-INF1")
    assert (t.reach()["1011"], t.refusal("hex:1010")) == ("1", "6.1-a")
    t.game.apply("via:1011")
    assert t.asks == ("India", "move")
    assert "halts in an enemy zone" in t.says("6.1-a")


@pytest.mark.rule("showdown", "6.1-b")
def test_a_leg_unit_goes_from_zone_to_zone_for_its_whole_allowance():
    t = position("IN-INF1 1011, PA-INF1 1010", lines=(10, 11))
    assert t.reach("IN-INF1")["1110"] == "3"
    assert "1109" not in t.reach("IN-INF1")
    assert "for 3 MP" in t.move("IN-INF1", "1110").says("6.1-b")


@pytest.mark.rule("showdown", "6.1-c")
@pytest.mark.parametrize(
    ("ground", "side", "allowed"), [("mountain", "", True), ("mountain", "river", False), ("sea", "", False)]
)
def test_the_step_from_zone_to_zone_must_be_passable_and_affordable(ground, side, allowed):
    t = position("IN-INF1 1011, PA-INF1 1010", ground={"1110": ground}, sides={"1011-1110": side})
    assert ("1110" in t.reach("IN-INF1")) is allowed


@pytest.mark.rule("showdown", "6.1-d")
@pytest.mark.parametrize(("unit", "farthest", "cost"), [("IN-INF1", "1014", "3"), ("IN-ARM1", "1017", "6")])
def test_leaving_a_zone_costs_nothing_extra(unit, farthest, cost):
    reach = position(f"{unit} 1011, PA-INF1 1010").reach(unit)
    assert (reach["1012"], reach[farthest]) == ("1", cost)


@pytest.mark.rule("showdown", "6.1-e")
def test_a_leg_unit_that_left_a_zone_halts_in_the_next():
    t = position("IN-INF1 1011, PA-INF1 1010, PA-INF2 0913", lines=(9, 10), ground={"0912": "sea"}).do("unit:IN-INF1")
    assert (t.reach()["1013"], t.refusal("hex:1014")) == ("2", "6.1-a")


@pytest.mark.rule("showdown", "6.1-f")
def test_a_mobile_unit_of_allowance_seven_pays_three_more_once_for_each_hex():
    t = position("IN-BDE1 1012, PA-INF1 1010, PA-INF2 1110", ground={"1011": "rough"}, sides={"1012-1111": "road"})
    assert (t.reach("IN-BDE1")["1011"], t.reach("IN-BDE1")["1111"]) == ("5", "3½")
    assert "2 for rough (5.4-b), and 3 for an enemy zone (6.1-f)" in t.move("IN-BDE1", "1011").says("5.1-b")


@pytest.mark.rule("showdown", "6.1-f", "6.1-g")
def test_a_mobile_unit_goes_on_through_zones_while_it_can_pay():
    roads = {"1011-1012": "road", "1010-1011": "road"}
    where = {"lines": (9, 10), "ground": {"0911": "sea"}}
    assert position("IN-BDE1 1012, PA-INF1 0910", sides=roads, **where).reach("IN-BDE1")["1010"] == "7"
    assert position("IN-BDE1 1012, PA-INF1 0910", **where).do("unit:IN-BDE1").refusal("hex:1010") == "6.1-f"


@pytest.mark.rule("showdown", "6.1-h")
@pytest.mark.parametrize(
    ("ground", "side"), [("clear fortification", ""), ("clear", "minefield")], ids=["fortification", "minefield"]
)
def test_only_commandos_go_from_zone_to_zone_into_a_fort_or_over_mines(ground, side):
    where = {"lines": (10, 11), "ground": {"1110": ground, "1111": "sea"}, "sides": {"1011-1110": side}}
    for unit in ("IN-INF1", "IN-ARM1"):
        assert position(f"{unit} 1011, PA-INF1 1010", **where).do(f"unit:{unit}").refusal("hex:1110") == "6.1-h"
    assert "1110" in position("IN-RGR1 1011, PA-INF1 1010", **where).reach("IN-RGR1")
    assert "1110" in position("IN-INF1 1011, PA-INF1 1109", **where).reach("IN-INF1")


@pytest.mark.rule("showdown", "6.1-i")
def test_commandos_pay_nothing_for_zones():
    assert position("IN-CDO1 1012, PA-INF1 1010").reach("IN-CDO1")["1011"] == "1"
    assert position("IN-RGR1 1011, PA-INF1 1010").reach("IN-RGR1")["1110"] == "1"


@pytest.mark.rule("showdown", "6.1-a", "6.1-f")
def test_a_move_refused_for_a_zone_points_at_the_first_zone_on_the_way():
    where = {"lines": (9, 10), "ground": {"0911": "sea", "0909": "sea"}}
    t = position("IN-INF1 1013, IN-INF2 1012, PA-INF1 0910", **where).do("unit:IN-INF1")
    assert t.blame("hex:1010") == "6.1-a 1011"
    t = position("IN-ARM1 1012, PA-INF1 0910", **where).do("unit:IN-ARM1")
    assert (t.blame("hex:1010"), t.reason("hex:1010")) == (
        "6.1-f 1011",
        "Each enemy-zone hex costs 3 more, which makes 8 to 1010, and IN-ARM1 has 6",
    )


@pytest.mark.rule("showdown", "6.1-b", "6.1-e", "6.1-g")
def test_only_a_leg_units_straight_step_from_zone_to_zone_takes_its_whole_allowance():
    t = position("IN-INF1 1012, IN-ARM1 1011, IN-INF2 1110, PA-INF1 1010, PA-INF2 0913", lines=(9, 11))
    assert [t.reach("IN-INF1")["1013"], t.reach("IN-INF2")["1111"], t.reach("IN-ARM1")["0910"]] == ["1", "1", "4"]
    assert "for 1 MP and halts" in t.copy().move("IN-INF1", "1013").says("6.1-a")
    assert t.do("unit:IN-ARM1", "via:0910").reach()["0911"] == "1"
    t = position("IN-INF1 1011, PA-INF1 1010, PA-INF2 1014", lines=CORRIDOR)
    assert "for 2 MP and halts" in t.move("IN-INF1", "1013").says("6.1-a")


@pytest.mark.rule("showdown", "6.1-h")
def test_mines_and_a_fort_stop_nobody_who_is_not_going_from_zone_to_zone():
    where = {"lines": CORRIDOR, "sides": {"1011-1012": "minefield", "1010-1011": "road"}}
    assert "1012" in position("IN-INF1 1011, PA-INF1 1010", **where).reach("IN-INF1")
    t = position("IN-INF1 1011, PA-INF1 1010", lines=(9, 11), sides={"1011-1110": "minefield"})
    assert {"0910", "1012"} <= set(t.reach("IN-INF1"))
