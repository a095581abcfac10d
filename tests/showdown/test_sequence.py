"""4.0 and 10.0: the sequence of play."""

import pytest

from tests.showdown.positions import position

PLAYER_TURN = ["Movement", "Bombardment", "Combat", "Mobile Movement", "Mobile Combat"]
FACING = "IN-ARM1 1011, IN-INF1 1110, PA-ARM1 1010"


@pytest.mark.rule("showdown", "4.1-a", "4.1-c", "10.2-a")
def test_every_turn_is_markers_then_indias_five_phases_then_pakistans():
    t = position(FACING, "markers", allotments=[(1, 1)] * 2)
    asked = []
    while not t.game.over:
        asked.append((t.when[0], t.game.decision.side, t.when[2]))
        t.do("end")
    assert asked == [(turn, side, phase) for turn in (1, 2) for side in ("India", "Pakistan") for phase in PLAYER_TURN]
    headings = [line.text for line in t.game.log() if line.kind in ("turn", "phase")]
    assert headings[:3] == ["Turn 1 of 2", "Support Markers", "India: Movement"]
    assert headings[12:16] == ["Pakistan: Mobile Combat", "Turn 2 of 2", "Support Markers", "India: Movement"]


@pytest.mark.rule("showdown", "4.1-b")
def test_markers_come_once_at_the_top_of_the_turn_and_last_through_both_player_turns():
    t = position(FACING, "markers", allotments=[(2, 3)] * 2, result="NE")
    assert (t.hand("India"), t.hand("Pakistan")) == ("artillery+2 artillery+2", "artillery+1 artillery+1 artillery+1")
    t.do("end").bombard("1010", "artillery+2").do(1).pass_to("Pakistan", "Movement")
    assert (t.hand("India"), len(t.lines("7.1-b"))) == ("artillery+2", 2)


@pytest.mark.rule("showdown", "4.1-d")
def test_a_phase_that_has_closed_is_not_played_again():
    t = position(FACING, india="artillery+2")
    assert "hex:1010" not in t.options
    assert t.do("end").options == ["hex:1010", "end"]
    assert "India ends Movement" in t.says("4.1-d")
    assert t.refusal("unit:IN-INF1")


@pytest.mark.rule("showdown", "4.1-e", "2.3.2-a")
def test_only_mobile_units_attack_in_mobile_combat_and_with_support_as_usual():
    t = position(FACING, "mobile_combat", india="artillery+2", result="De").do("hex:1010")
    assert (t.options, t.refusal("with:IN-INF1")) == (["with:IN-ARM1"], "4.1-e")
    t.do("with:IN-ARM1", "marker:artillery+2", 1)
    assert (t.combat[:2], t.health("PA-ARM1")) == ((8, 3), "eliminated")


@pytest.mark.rule("showdown", "4.1-f")
def test_the_turn_advances_until_the_last_has_been_played_in_full():
    t = position(FACING, "mobile_combat", phasing="Pakistan", turn=5)
    assert t.do("end").when == (6, "India", "Movement")
    assert not t.pass_to("Pakistan", "Mobile Combat").game.over
    assert t.do("end").game.over


@pytest.mark.rule("showdown", "10.3-a")
def test_no_unit_arrives_or_returns():
    t = position("IN-INF1 1011, PA-INF1 1010, PA-INF2 0101", "combat", result="De").attack("1010", "IN-INF1")
    assert t.pass_to("Pakistan", "Movement", 2).options == ["unit:PA-INF2", "end"]
    assert (t.refusal("unit:PA-INF1"), t.refusal("unit:PA-INF3")) == ("10.3-a", "10.3-a")
    t.pass_to_the_end()
    assert [counter["id"] for counter in t.seen()["counters"] if counter["hex"]] == ["IN-INF1", "PA-INF2"]


@pytest.mark.rule("showdown", "8.2-d")
@pytest.mark.parametrize("first", ["move", "attack"])
def test_a_mobile_units_move_and_attack_pair_either_way(first):
    if first == "move":
        t = position("IN-ARM1 1012, PA-INF1 1010", result="NE").move("IN-ARM1", "1011")
        t.pass_to("India", "Mobile Combat").attack("1010", "IN-ARM1")
    else:
        t = position("IN-ARM1 1011, PA-INF1 1010", "combat", result="NE").attack("1010", "IN-ARM1")
        t.move("IN-ARM1", "1110").do("end")
    assert (t.when, len(t.lines("8.2.1-h"))) == ((1, "Pakistan", "Movement"), 1)


def test_undo_goes_back_over_moves_but_not_over_a_roll():
    t = position("IN-INF1 1010, IN-INF2 1210", ground={"1211": "clear cease_fire"}).move("IN-INF1", "1011")
    t.game.undo()
    assert t.at("IN-INF1") == "1010"
    t.do("hex:1009").move("IN-INF2", "1211").do(6)
    assert t.game.view("India")["undo"]["steps"] == 0


def test_a_unit_that_a_scenario_holds_back_arrives_once_as_its_side_begins_to_move_in_its_turn():
    t = position("IN-INF1 1011, PA-INF1 0101, PA-INF2 1010 depleted turn:2", result="De")
    assert t.pass_to("India", "Movement", 2).at("PA-INF2") is None
    assert (t.pass_to("Pakistan", "Movement").at("PA-INF2"), t.health("PA-INF2")) == ("1010", "depleted")
    assert ("unit:PA-INF2" in t.options, t.counter("PA-INF2")["tags"]) == (True, [])
    t.pass_to("India", "Combat").attack("1010", "IN-INF1").pass_to("Pakistan", "Movement", 4)
    assert (t.at("PA-INF2"), sum("arrives in" in line.text for line in t.game.log())) == (None, 1)


@pytest.mark.rule("showdown", "5.3-a", "12.3-d")
@pytest.mark.parametrize(
    ("others", "more", "hex"),
    [
        ("IN-INF2 1015, IN-INF3 1014", {}, "1016"),
        ("IN-INF2 1016", {"irradiated": ["1015"]}, "1014"),
        ("PA-INF1 1015, IN-INF2 1013", {}, "1017"),
        ("IN-INF2 1001", {"moves_begun": True}, None),
        ("IN-INF2 1001, PA-ARM1 1002", {"phase": "combat"}, None),
    ],
)
def test_it_takes_the_nearest_safe_hex_at_home_if_its_own_is_closed_and_never_comes_late_in_a_turn(others, more, hex):
    assert position(f"IN-INF1 1015 turn:2, {others}", turn=2, lines=(10, 10), **more).at("IN-INF1") == hex


@pytest.mark.rule("showdown", "4.1-c", "12.1-d")
def test_each_phase_has_one_heading_under_its_own_rule():
    t = position(FACING, "markers").move("IN-ARM1", "1012").move("IN-INF1", "1111").pass_to("Pakistan", "Movement")
    rules = [line.rule for line in t.game.log() if line.kind in ("turn", "phase")]
    assert rules == ["4.1-a", "4.1-b", *["4.1-c"] * 5, "12.1-d", "4.1-c"]
