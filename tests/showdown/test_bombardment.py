"""8.1 and 15.1: bombardment."""

import pytest

from tests.showdown.positions import CORRIDOR, position

HAND = "artillery+2 artillery+3 aircraft+3 aircraft+5 aircraft+5"


def shelling(units, india=HAND, **more):
    return position(units, "bombardment", india=india, **more)


@pytest.mark.rule("showdown", "8.1-a", "8.0-a")
def test_only_the_phasing_side_bombards_and_only_in_its_bombardment_phase():
    t = position("IN-ARM1 1015, PA-ARM1 1005", india=HAND, pakistan="aircraft+4")
    offers = []
    while t.when[0] == 1:
        offers += [(t.game.decision.side, *t.when[1:], id) for id in t.options if id.startswith("hex:")]
        t.do("end")
    assert offers == [
        ("India", "India", "Bombardment", "hex:1005"),
        ("Pakistan", "Pakistan", "Bombardment", "hex:1015"),
    ]


@pytest.mark.rule("showdown", "8.1-b", "8.1.1-a", "15.1-b")
def test_aircraft_bombard_the_far_corner_of_the_map():
    t = shelling("IN-INF1 1919, PA-INF1 0101", result="De").bombard("0101", "aircraft+3").do(1)
    assert t.health("PA-INF1") == "eliminated"


@pytest.mark.rule("showdown", "15.1-c", "8.1-b")
@pytest.mark.parametrize("spotter", ["IN-INF1", "IN-SAM1"])
def test_artillery_reaches_two_hexes_from_any_friendly_unit(spotter):
    units = f"{spotter} 1012, PA-INF1 1010, PA-INF2 1015"
    t = shelling(units, "artillery+2")
    assert (t.options, t.refusal("hex:1015")) == (["hex:1010", "end"], "15.1-c")
    t = shelling(units, "artillery+2 aircraft+3").do("hex:1015")
    assert (t.options, t.refusal("markers:artillery+2")) == (["markers:aircraft+3"], "15.1-c")


@pytest.mark.rule("showdown", "8.1-d")
def test_the_target_is_an_enemy_unit():
    t = shelling("IN-INF1 1011, PA-INF1 1010")
    assert (t.options, t.refusal("hex:1009"), t.refusal("hex:1011")) == (["hex:1010", "end"], "8.1-d", "8.1-d")


@pytest.mark.rule("showdown", "8.1-e", "15.1-a")
def test_any_one_or_two_markers_may_be_picked_but_not_three():
    t = shelling("IN-INF1 1011, PA-INF1 1010", "artillery+2 aircraft+5 aircraft+5").do("hex:1010")
    assert set(t.options) == {
        "markers:artillery+2",
        "markers:aircraft+5",
        "markers:artillery+2,aircraft+5",
        "markers:aircraft+5,aircraft+5",
    }
    assert t.refusal("markers:artillery+2,aircraft+5,aircraft+5") == "8.1-e"


@pytest.mark.rule("showdown", "8.1-e")
def test_a_hex_takes_two_markers_in_a_turn_even_with_a_new_occupant():
    t = shelling("IN-INF1 1919, PA-INF1 1010, PA-INF2 0101", bombarded=["1010", "1010", "0101"])
    assert t.refusal("hex:1010") == "8.1-e"
    assert t.do("hex:0101").options == ["markers:aircraft+3", "markers:aircraft+5"]


@pytest.mark.rule("showdown", "8.1-e")
def test_a_unit_pushed_into_a_hex_that_has_had_its_two_markers_is_safe_until_the_next_turn():
    t = shelling(
        "IN-INF1 1019, PA-INF1 1010, PA-INF2 1013, PA-INF3 1011",
        "aircraft+3 aircraft+3 aircraft+5 aircraft+5",
        result="D2",
        lines=CORRIDOR,
        ground={"1014": "sea"},
        allotments=[(10, 0)] * 2,
    )
    t.bombard("1010", "aircraft+5", "aircraft+5").do(1, "retreat:1009-1008")
    t.bombard("1013", "aircraft+3").do(1, "retreat:1012-1011", "hex:1010")
    assert (t.at("PA-INF3"), t.refusal("hex:1010")) == ("1010", "8.1-e")
    assert "hex:1010" in t.pass_to("India", "Bombardment", 2).options


@pytest.mark.rule("showdown", "8.1-c", "8.1.2-a", "8.1.2-b", "8.1.2-d")
def test_the_markers_alone_are_set_against_the_units_defense_alone():
    t = shelling("IN-ARM1 1011, PA-INF1 1010, PA-INF2 1009", pakistan="artillery+6").bombard(
        "1010", "aircraft+5", "aircraft+5"
    )
    assert t.says("8.1.2-a", "Pakistan") == "India bombards PA-INF1 in 1010 with +5 aircraft, +5 aircraft."
    assert t.asks == ("chance", "8.1.2-d")
    assert t.do(1).says("8.1.2-d").splitlines() == [
        "10 against 4 is +6, column 10. Die 1: D3, the defender retreats three hexes.",
        "Attack 10: aircraft 5 + aircraft 5 (8.1.2-a)",
        "Defense 4: PA-INF1 4 (8.1.2-b)",
        "Differential +6 (8.1.2-b)",
        "Row Clear: clear (8.1.2-c)",
        "Column 10, headed +6 to +7 (CRT-c)",
        "Die 1 gives D3: the defender retreats three hexes (8.2.4-b)",
    ]
    assert t.asks == ("Pakistan", "retreat")


@pytest.mark.rule("showdown", "8.1.2-c")
@pytest.mark.parametrize(("ground", "column"), [("clear", 5), ("clear town", 3), ("city", 2), ("mountain", 1)])
def test_the_row_is_the_hexs_own_whatever_the_hexside_or_the_units_beside_it(ground, column):
    t = shelling("IN-MTN1 1011, PA-INF1 1010", ground={"1010": ground}, sides={"1010-1011": "river"})
    assert t.bombard("1010", "artillery+3").do(1).combat == (3, 4, column)


@pytest.mark.rule("showdown", "8.1.4-a")
def test_nothing_in_between_blocks_a_bombardment():
    t = shelling(
        "IN-INF1 1012, PA-INF2 1011, PA-INF1 1010",
        lines=CORRIDOR,
        ground={"1011": "mountain"},
        sides={"1010-1011": "cliff"},
    )
    assert t.bombard("1010", "artillery+3").do(1).combat == (3, 4, 5)


@pytest.mark.rule("showdown", "8.1.3-a")
@pytest.mark.parametrize("result", ["Ae", "A1", "A2", "A3", "Ex"])
def test_the_attackers_results_and_an_exchange_do_nothing(result):
    t = shelling("IN-INF1 1011, PA-INF1 1010", result=result).bombard("1010", "artillery+3").do(1)
    assert (t.health("IN-INF1", "PA-INF1"), t.at("IN-INF1"), t.asks) == ("full full", "1011", ("India", "bombard"))
    assert "no effect in a bombardment (8.1.3-a)" in t.says("8.1.2-d")


@pytest.mark.rule("showdown", "8.1.3-b")
def test_friendly_fire_falls_on_one_adjacent_unit_of_the_bombarders_choice():
    t = (
        shelling("IN-INF1 1011, IN-SAM1 1110, IN-INF2 1012, PA-INF1 1010", result="(A)")
        .bombard("1010", "artillery+3")
        .do(1)
    )
    assert (t.asks, t.options) == (("India", "loss"), ["unit:IN-INF1", "unit:IN-SAM1"])
    assert t.do("unit:IN-INF1").health("IN-INF1", "IN-SAM1", "PA-INF1") == "depleted full full"
    assert "friendly fire" in t.says("8.1.3-b")


@pytest.mark.rule("showdown", "8.1.3-b")
def test_there_is_no_friendly_fire_with_no_friend_adjacent():
    t = shelling("IN-INF1 1012, PA-INF1 1010, PA-INF2 1009", result="(A)").bombard("1010", "artillery+3").do(1)
    assert t.health("IN-INF1", "PA-INF1", "PA-INF2") == "full full full"
    assert "no effect with no friend adjacent (8.1.3-b)" in t.says("8.1.2-d")


@pytest.mark.rule("showdown", "8.1.3-c", "8.5-c")
@pytest.mark.parametrize(
    ("result", "route", "end"), [("D2", "1009-1008", "1008"), ("D3", "1009-1008-1007", "1007"), ("De", None, None)]
)
def test_the_defenders_results_apply_and_nobody_advances(result, route, end):
    t = shelling("IN-INF1 1011, PA-INF1 1010", result=result, lines=CORRIDOR).bombard("1010", "artillery+3").do(1)
    if route:
        t.do(f"retreat:{route}")
    assert (t.at("PA-INF1"), t.at("IN-INF1"), t.asks) == (end, "1011", ("India", "bombard"))
    assert "no advance" in t.says("8.5-c")


@pytest.mark.rule("showdown", "8.1.5-a")
def test_a_retreat_from_bombardment_obeys_zones_and_is_cut_short_as_any_other():
    t = (
        shelling("IN-INF1 1011, IN-INF2 1007, PA-INF1 1010", result="D3", lines=CORRIDOR)
        .bombard("1010", "artillery+3")
        .do(1)
    )
    assert t.options == ["retreat:1009", "stand"]
    assert t.do("retreat:1009").health("PA-INF1") == "depleted"


@pytest.mark.rule("showdown", "8.1.5-b")
def test_it_goes_away_from_the_nearest_enemy_rather_than_toward_its_own_edge():
    t = (
        shelling("IN-INF1 1005, IN-INF2 1016, PA-INF1 1010", result="D2", lines=CORRIDOR)
        .bombard("1010", "aircraft+3")
        .do(1)
    )
    assert (t.ends, t.refusal("hex:1008")) == ({"1012"}, "8.1.5-b")


@pytest.mark.rule("showdown", "8.1.5-b")
def test_it_goes_away_from_all_the_enemies_that_are_equally_near():
    t = shelling("IN-INF1 1005, IN-INF2 1015, PA-INF1 1010", result="D2")
    assert t.bombard("1010", "aircraft+3").do(1).ends == {"0810", "1210"}


@pytest.mark.rule("showdown", "8.1.5-b")
@pytest.mark.parametrize(("enemies", "ground"), [("IN-INF1 1005", {"1011": "sea"}), ("IN-INF1 1005, IN-INF2 1015", {})])
def test_when_it_cannot_get_farther_from_the_nearest_enemies_it_still_retreats(enemies, ground):
    t = shelling(f"{enemies}, PA-INF1 1010", result="D2", lines=CORRIDOR, ground=ground)
    assert t.bombard("1010", "aircraft+3").do(1).ends == {"1008"}


@pytest.mark.rule("showdown", "8.1.5-c")
def test_with_no_enemy_on_the_map_it_goes_toward_the_nearest_friend():
    t = (
        shelling("PA-INF1 1010, PA-INF2 1015, PA-INF3 1001", result="D2", lines=CORRIDOR)
        .bombard("1010", "aircraft+3")
        .do(1)
    )
    assert (t.ends, t.refusal("hex:1008")) == ({"1012"}, "8.1.5-c")


def test_a_fair_copy_of_a_fair_copy_shows_neither_the_target_in_hand_nor_a_true_secret():
    game = shelling("IN-ARM1 1015, PA-ARM1 1005, PA-ARM2 1007").do("hex:1005").game
    game.loop.redraw({"stocks": {"India": 5, "Pakistan": 99}})
    for seed in range(3):
        indias = game.fair_copy("India", seed)
        pakistans = indias.fair_copy("Pakistan", 1).clone()
        assert (indias.decision.kind, pakistans.decision.kind) == ("bombard_markers", "bombard")
        assert pakistans.state.stocks["Pakistan"] == indias.state.stocks["Pakistan"] != 99


@pytest.mark.rule("showdown", "8.1-e", "7.2-a")
def test_markers_are_named_in_either_order_and_each_must_be_in_hand():
    t = shelling("IN-INF1 1011, PA-INF1 1010", "artillery+2 aircraft+5", result="NE").do("hex:1010")
    wrong = ("markers:artillery+2,artillery+2", "markers:artillery+2,artillery+6", "artillery+2", "with:IN-INF1")
    assert [t.refusal(answer) for answer in wrong] == ["7.2-a", "7.2-a", "8.1-e", "8.1-e"]
    t.game.apply("markers:aircraft+5,artillery+2")
    assert t.do(1).combat[:2] == (7, 4)


@pytest.mark.rule("showdown", "8.1-d", "8.1.2-a", "7.2-a")
def test_targets_come_in_order_and_a_bombardment_shows_and_spends_its_markers():
    t = shelling("IN-INF1 1919, PA-INF1 1010, PA-INF2 0101, PA-INF3 0505", result="NE")
    assert t.options == ["hex:0101", "hex:0505", "hex:1010", "end"]
    t.bombard("1010", "aircraft+5")
    assert ([token["value"] for token in t.seen()["battle"]["tokens"]], t.lines("8.2.1-e")) == (["+5"], [])
    assert (t.do(1).seen()["battle"], t.notes("India", "Support markers")[1]) == (None, "Spent: +5 aircraft")
    assert t.do("end").lines("4.1-d")[0].text == "India ends Bombardment."


@pytest.mark.rule("showdown", "8.1-e", "15.1-c")
def test_a_hex_that_has_had_one_marker_may_take_one_more_if_it_is_in_range():
    t = shelling("IN-INF1 1011, PA-INF1 1010, PA-INF2 0101", "artillery+2 artillery+3", bombarded=["1010", "0101"])
    assert t.blame("hex:0101") == "15.1-c 0101"
    assert t.do("hex:1010").refusal("markers:artillery+2,artillery+3") == "8.1-e"


@pytest.mark.rule("showdown", "8.1.5-c")
def test_with_two_friends_equally_near_it_may_go_toward_either():
    t = shelling("PA-INF1 1010, PA-INF2 1510, PA-INF3 0510", result="D2").bombard("1010", "aircraft+3").do(1)
    assert {"1209", "0809"} <= t.ends
