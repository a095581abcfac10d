"""14.0: demolition. A road runs along line 10 and bridges a river between 1009 and 1010."""

import pytest

from tests.showdown.positions import CORRIDOR, position
from tests.tables import chain

BRIDGE = "1009-1010"
ROAD = chain("road", "1007", "1008", "1009", "1010", "1011", "1012") | {BRIDGE: "road river"}


def river(units="IN-ARM1 1012, PA-ARM1 1004", phase="movement", sides=ROAD, **more):
    return position(units, phase, sides=sides, lines=CORRIDOR, **more)


@pytest.mark.rule("showdown", "14.0-a", "14.0-f")
def test_a_move_halts_on_the_bank_while_pakistan_decides():
    t = river().move("IN-ARM1", "1008")
    assert (t.asks, t.at("IN-ARM1")) == (("Pakistan", "demolition"), "1010")
    assert (t.prompt["hex"], t.prompt["across"]) == ("1009", "1010")
    assert t.do("blow", 4).reach()["1008"] == "1"
    assert t.do("hex:1008").at("IN-ARM1") == "1008"


@pytest.mark.rule("showdown", "14.0-a")
def test_only_an_indian_entry_into_a_pakistani_bank_allows_a_try():
    border = {"1012-1013": "road river"}
    assert river("IN-ARM1 1015, PA-ARM1 1008", sides=border).move("IN-ARM1", "1013").asks == ("India", "move")
    assert river("IN-ARM1 1015, PA-ARM1 1008", sides=border).move("IN-ARM1", "1012").asks == ("Pakistan", "demolition")
    assert river().move("IN-ARM1", "1011").asks == ("India", "move")
    assert river("PA-ARM1 1007", phasing="Pakistan").move("PA-ARM1", "1011").asks == ("Pakistan", "move")


@pytest.mark.rule("showdown", "14.0-b")
@pytest.mark.parametrize(
    ("sapper", "may"),
    [
        ("PA-ARM1 1004", True),
        ("PA-ARM1 1003", False),
        ("PA-GAR1 1008", True),
        ("PA-GAR1 1007", False),
        ("PA-SAM1 1008", False),
    ],
)
def test_a_unit_other_than_a_sam_must_be_within_its_allowance_in_hexes_of_the_hex_entered(sapper, may):
    t = river(f"IN-ARM1 1012, {sapper}", ground={"1005": "sea"}).move("IN-ARM1", "1010")
    assert t.asks == (("Pakistan", "demolition") if may else ("India", "move"))
    assert may or "(14.0-b)" in t.says("5.1-b")


@pytest.mark.rule("showdown", "14.0-c", "14.0-f")
def test_pakistan_may_decline_and_is_asked_again_at_the_next_entry():
    t = river().move("IN-ARM1", "1008").do("leave")
    assert (t.asks, t.at("IN-ARM1")) == (("Pakistan", "demolition"), "1009")
    assert (t.do("leave").at("IN-ARM1"), t.markers("bridge_demolished"), len(t.lines("14.0-c"))) == ("1008", [], 2)


@pytest.mark.rule("showdown", "14.0-d")
@pytest.mark.parametrize("bank", ["1009", "1010"])
def test_a_bridge_that_began_the_turn_beside_an_indian_unit_is_safe_for_that_turn_only(bank):
    t = river(f"IN-ARM1 1012, IN-INF1 {bank}, PA-ARM1 1004", phasing="Pakistan", bridges={"guarded": []})
    t.pass_to("India", "Movement").move("IN-INF1", "1013").move("IN-ARM1", "1008")
    assert (t.at("IN-ARM1"), "(14.0-d)" in t.says("5.1-b")) == ("1008", True)
    assert t.pass_to("India", "Movement", 3).move("IN-INF1", "1010").asks == ("Pakistan", "demolition")


@pytest.mark.rule("showdown", "14.0-e")
def test_a_failed_try_is_repeated_next_turn_and_not_before():
    t = river("IN-ARM1 1012, IN-ARM2 1013, PA-ARM1 1004").move("IN-ARM1", "1010").do("blow", 6, "hex:1008")
    assert (t.at("IN-ARM1"), "(14.0-e)" in t.says("5.1-b")) == ("1008", True)
    assert t.pass_to("India", "Movement", 2).move("IN-ARM2", "1010").asks == ("Pakistan", "demolition")


@pytest.mark.rule("showdown", "14.0-g")
@pytest.mark.parametrize("die", range(1, 7))
def test_one_to_three_blows_the_bridge(die):
    t = river().move("IN-ARM1", "1010").do("blow", die)
    assert t.markers("bridge_demolished") == ([BRIDGE] if die <= 3 else [])
    assert (t.lines("14.0-g")[-1].dice, "blown on 1-3" in t.says("14.0-g")) == ([die], True)


@pytest.mark.rule("showdown", "14.0-h", "14.0-i")
def test_a_blown_bridge_is_a_river_at_once_and_stays_one_for_both_sides():
    t = river().move("IN-ARM1", "1010").do("blow", 3)
    assert t.reach()["1009"] == "2"
    assert "(14.0-i)" in t.copy().do("hex:1009").says("5.1-b")
    t.do("hex:1012").pass_to("Pakistan", "Movement", 3)
    assert (t.markers("bridge_demolished"), t.reach("PA-ARM1")["1009"], t.reach("PA-ARM1")["1010"]) == (
        [BRIDGE],
        "4",
        "6",
    )


@pytest.mark.rule("showdown", "14.0-i")
@pytest.mark.parametrize(("die", "column"), [(3, 5), (4, 7)])
def test_an_attack_over_a_blown_bridge_is_on_the_river_row(die, column):
    t = river("IN-ARM1 1012, PA-INF1 1009", result="NE").move("IN-ARM1", "1010").do("blow", die, "stop")
    assert t.pass_to("India", "Combat").attack("1009", "IN-ARM1").combat == (6, 4, column)


@pytest.mark.rule("showdown", "14.0-a", "14.0-c")
def test_each_bridge_of_a_hex_is_a_choice_of_its_own():
    t = river("IN-ARM1 1012, PA-ARM1 1005", sides=ROAD | {"1010-1011": "road river"}).move("IN-ARM1", "1010")
    t.do("leave", "blow", 1, "leave")  # one bridge on entering 1011, and both on entering 1010
    assert (t.markers("bridge_demolished"), len(t.lines("14.0-c"))) == ([BRIDGE], 2)


@pytest.mark.rule("showdown", "14.0-a")
def test_an_advance_a_retreat_a_displacement_and_a_cease_fire_entry_all_allow_a_try():
    t = river("IN-INF1 1012, PA-ARM1 1011", "combat", result="D2").attack("1011", "IN-INF1")
    assert t.do("retreat:1010-1009").move("IN-INF1", "1010").asks == ("Pakistan", "demolition")
    t = river("IN-INF1 1008, PA-ARM1 1007", "combat", result="A1").attack("1007", "IN-INF1")
    assert t.do("retreat:1009").asks == ("Pakistan", "demolition")
    t = river("IN-INF1 1007, IN-INF2 1008, PA-ARM1 1006", "combat", result="A1").attack("1006", "IN-INF1")
    assert t.do("retreat:1008", "hex:1009").asks == ("Pakistan", "demolition")
    assert river(ground={"1010": "clear cease_fire"}).move("IN-ARM1", "1010").do(6).asks == ("Pakistan", "demolition")


@pytest.mark.rule("showdown", "5.3-a", "5.3-c")
def test_a_unit_caught_on_a_friend_by_a_demolition_moves_off_or_goes_back():
    units, unguarded = "IN-INF2 1010, PA-ARM1 1004", {"guarded": []}
    t = river(f"IN-ARM1 1012, {units}", bridges=unguarded).move("IN-ARM1", "1009").do("blow", 1)
    assert t.refusal("stop") == "5.3-c"
    t = river(f"IN-INF1 1013, {units}", sides={BRIDGE: "road river", "1012-1013": "road"}, bridges=unguarded)
    t.move("IN-INF1", "1009").do("blow", 1)
    assert (t.at("IN-INF1"), t.at("IN-INF2"), t.asks) == ("1011", "1010", ("India", "move"))
    assert "goes back to 1011" in t.says("5.3-c")


@pytest.mark.rule("showdown", "14.0-b")
def test_the_log_says_why_a_bridge_is_safe_from_an_entry_by_a_cease_fire_roll():
    t = river("IN-ARM1 1011, PA-ARM1 1002", ground={"1010": "clear cease_fire"}).move("IN-ARM1", "1010").do(6)
    assert f"{BRIDGE} cannot be blown: no Pakistani unit is within" in t.says("14.0-b")


@pytest.mark.rule("showdown", "14.0-b")
def test_a_unit_that_is_off_the_map_blows_nothing():
    t = position("IN-INF1 0103, PA-ARM1 1010", sides={"0101-0102": "road river"}).move("IN-INF1", "0102")
    assert t.asks == ("India", "move")


@pytest.mark.rule("showdown", "14.0-a", "14.0-h")
def test_leaving_a_bank_is_no_entry_and_a_blown_bridge_is_not_tried_again():
    unguarded = {"guarded": []}
    assert river("IN-ARM1 1010, PA-ARM1 1004", bridges=unguarded).move("IN-ARM1", "1012").asks == ("India", "move")
    t = river("IN-INF1 1010, PA-ARM1 1011", "combat", result="D2", bridges=unguarded).attack("1011", "IN-INF1")
    assert t.do("retreat:1012-1013").move("IN-INF1", "1011").asks == ("Pakistan", "move")
    t = river(bridges={"blown": [BRIDGE]}).move("IN-ARM1", "1010")
    assert (t.asks, "cannot be blown" in t.says("5.1-b")) == (("India", "move"), False)


@pytest.mark.rule("showdown", "14.0-a")
def test_nothing_is_said_of_a_bridge_to_a_pakistani_unit_or_on_an_indian_bank():
    t = river("PA-SAM1 1008", phasing="Pakistan").move("PA-SAM1", "1010")
    assert (t.asks, "be blown" in t.says("5.1-b")) == (("Pakistan", "move"), False)
    t = river("IN-ARM1 1015, PA-ARM1 1008", sides={"1012-1013": "road river"}).move("IN-ARM1", "1013")
    assert (t.asks, "be blown" in t.says("5.1-b")) == (("India", "move"), False)
    t = river("IN-ARM1 1015", sides={"1012-1013": "road river"}).move("IN-ARM1", "1013")
    assert "be blown" not in t.says("5.1-b")


@pytest.mark.rule("showdown", "14.0-f", "5.1-b")
def test_a_move_that_pakistan_lets_pass_is_paid_for_once_and_ends_where_it_was_sent():
    t = river().move("IN-ARM1", "1008").do("leave", "leave")
    assert [(line.path, line.text[-6:]) for line in t.lines("5.1-b")] == [
        (["1012", "1011", "1010"], " 1 MP."),
        (["1010", "1009"], " ½ MP."),
        (["1009", "1008"], " ½ MP."),
    ]
    assert (t.asks, len(river().move("IN-ARM1", "1010").do("leave").lines("5.1-b"))) == (("India", "move"), 1)
    assert river().do("unit:IN-ARM1", "via:1008", "leave", "leave").reach()["1007"] == "½"


@pytest.mark.rule("showdown", "14.0-a")
@pytest.mark.parametrize("hex", ["1010", "1009", "1008"])
def test_every_bank_that_an_advance_enters_allows_a_try_the_defenders_own_hex_first(hex):
    t = river("IN-INF1 1011, PA-ARM1 1010", "combat", result="D3").attack("1010", "IN-INF1")
    t.do("retreat:1009-1008-1007").move("IN-INF1", hex).pass_to("Pakistan", "Movement")
    assert len(t.lines("14.0-c")) == (1 if hex == "1010" else 2)
