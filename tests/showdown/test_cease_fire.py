"""13.0: cease fire hexes."""

import pytest

from tests.showdown.positions import CORRIDOR, position

STRIP = {"lines": CORRIDOR, "ground": {"1011": "mountain cease_fire", "1012": "clear cease_fire"}}


@pytest.mark.rule("showdown", "13.0-a", "13.0-b", "13.0-d")
@pytest.mark.parametrize("phase", ["movement", "mobile_movement"])
@pytest.mark.parametrize(("side", "unit"), [("India", "IN-ARM1"), ("Pakistan", "PA-ARM1")])
def test_the_die_is_the_whole_price_and_the_unit_goes_on_with_what_is_left(phase, side, unit):
    t = position(f"{unit} 1009", phase, phasing=side, sides={"1010-1011": "river"}, **STRIP).move(unit, "1011")
    assert t.asks == ("chance", "13.0-a")
    assert "rolls 2 to enter the cease fire hex 1011, and has 3 MP left" in t.do(2).says("13.0-a")
    assert t.do("hex:1012", 1).reach() == {"1011": "d6", "1013": "1", "1014": "2"}


@pytest.mark.rule("showdown", "13.0-a")
@pytest.mark.parametrize("unit", ["IN-INF1", "IN-MTN1"])
def test_neither_a_road_nor_mountain_training_spares_the_roll(unit):
    t = position(f"{unit} 1010", sides={"1010-1011": "road"}, **STRIP)
    assert "has 1 MP left" in t.move(unit, "1011").do(2).says("13.0-a")


@pytest.mark.rule("showdown", "13.0-c", "13.0-e")
@pytest.mark.parametrize("die", [3, 4, 6])
def test_a_unit_enters_and_stops_on_a_roll_that_takes_all_it_has_or_more(die):
    t = position("IN-INF1 1010", **STRIP).move("IN-INF1", "1011").do(die)
    assert (t.at("IN-INF1"), t.asks, t.options) == ("1011", ("India", "move"), ["end"])
    assert "(13.0-c, 13.0-e)" in t.says("13.0-a")


@pytest.mark.rule("showdown", "13.0-c")
def test_a_unit_needs_some_movement_left_and_names_one_hex_at_a_time():
    assert position("IN-INF1 1007", **STRIP).do("unit:IN-INF1").refusal("hex:1011") == "13.0-c"
    t = position("IN-INF1 1007", sides={"1007-1008": "road"}, **STRIP).do("unit:IN-INF1")
    assert (t.reach()["1011"], "1012" in t.reach()) == ("2½+d6", False)


@pytest.mark.rule("showdown", "13.0-f")
def test_every_entry_is_rolled_for_afresh():
    t = position("IN-ARM1 1010, IN-ARM2 1009", **STRIP).move("IN-ARM1", "1011").do(1, "hex:1012", 1, "hex:1011")
    assert t.asks == ("chance", "13.0-a")
    t.do(2, "hex:1010").move("IN-ARM2", "1011").do(4)
    assert [line.dice for line in t.lines("13.0-a")] == [[1], [1], [2], [4]]


@pytest.mark.rule("showdown", "13.0-c", "6.1-f", "6.1-a")
def test_an_enemy_zone_in_the_strip_costs_its_surcharge_after_the_die_or_halts():
    t = position("IN-ARM1 1010, PA-INF1 1012", **STRIP).move("IN-ARM1", "1011")
    assert "has 1 MP left" in t.copy().do(2).says("13.0-a")
    assert t.do(6).at("IN-ARM1") == "1011"
    assert position("IN-INF1 1010, PA-INF1 1012", **STRIP).move("IN-INF1", "1011").do(1).asks == ("India", "move")


@pytest.mark.rule("showdown", "5.3-c")
def test_a_cease_fire_hex_that_a_friend_holds_is_not_entered():
    assert position("IN-ARM1 1010, IN-INF1 1011", **STRIP).do("unit:IN-ARM1").refusal("hex:1011") == "5.3-c"


@pytest.mark.rule("showdown", "5.2-j")
def test_retreats_and_advances_make_no_roll():
    t = position("IN-INF1 1013, PA-INF1 1012", "combat", result="D2", **STRIP).attack("1012", "IN-INF1")
    t.do("retreat:1011-1010").move("IN-INF1", "1011")
    assert (t.at("IN-INF1"), t.at("PA-INF1"), t.lines("13.0-a")) == ("1011", "1010", [])


@pytest.mark.rule("showdown", "13.0-c", "6.1-a")
def test_a_leg_unit_that_has_halted_in_a_zone_rolls_for_no_hex_beyond_but_one_that_starts_there_may():
    where = {"lines": (9, 10), "ground": {"1011": "clear cease_fire", "0909": "sea", "0910": "sea"}}
    units = "IN-INF1 1013, IN-INF2 1012, IN-ARM1 1014, PA-INF1 0912"
    t = position(units, **where)
    assert ["1011" in t.reach(unit) for unit in ("IN-INF1", "IN-INF2", "IN-ARM1")] == [False, True, False]
    t = position("IN-INF1 1013, IN-ARM1 1012, PA-INF1 0911", **where)
    assert (t.do("unit:IN-INF1").blame("hex:1011"), t.reach().get("1011")) == ("6.1-a 1012", None)
    assert position("IN-ARM1 1013, PA-INF1 0911", **where).reach("IN-ARM1")["1011"] == "4+d6"


@pytest.mark.rule("showdown", "13.0-c", "13.0-d")
def test_a_cease_fire_hex_is_entered_from_its_cheapest_neighbour_and_nothing_beyond_it_is_planned():
    t = position("IN-ARM1 1013", ground={"1011": "clear cease_fire"}).do("unit:IN-ARM1")
    assert (t.reach()["1011"], t.do("hex:1011", 1).lines("13.0-a")[0].path) == ("1+d6", ["1012", "1011"])
    t = position("IN-ARM1 1010", **STRIP).do("unit:IN-ARM1")
    assert [t.blame(f"hex:{hex}") for hex in ("1012", "1013")] == ["5.1-b 1012", "5.1-b 1013"]
    assert t.do("hex:1011", 1).blame("hex:1011") == "5.1-b 1011"


@pytest.mark.rule("showdown", "13.0-c")
def test_the_last_point_must_not_be_spent_on_the_way_whatever_other_hex_is_nearer():
    ground = {"1011": "clear cease_fire", "1006": "clear cease_fire"}
    t = position("IN-INF1 1007", lines=CORRIDOR, ground=ground).do("unit:IN-INF1")
    assert (set(t.reach()), t.blame("hex:1011")) == ({"1006", "1008", "1009", "1010"}, "13.0-c 1011")


@pytest.mark.rule("showdown", "6.1-h")
def test_no_roll_takes_a_unit_from_zone_to_zone_over_mines():
    where = {"lines": (10, 11), "ground": {"1110": "clear cease_fire", "1111": "sea"}}
    t = position("IN-INF1 1011, PA-INF1 1010", sides={"1011-1110": "minefield"}, **where)
    assert t.do("unit:IN-INF1").blame("hex:1110") == "6.1-h 1110"
