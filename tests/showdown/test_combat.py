"""8.0 and 8.2: who attacks, and on which row and column."""

import pytest

from tests.showdown.positions import CORRIDOR, position

RING = "IN-INF1 1011, IN-INF2 1110, IN-INF3 1109, IN-INF4 1009, IN-INF5 0909, IN-INF6 0910"
TWO_TARGETS = "IN-ARM1 1011, IN-ARM2 1110, PA-INF1 1010, PA-INF2 1111"  # each next to both attackers


def fight(units, result="NE", **more):
    return position(units, "combat", result=result, **more)


@pytest.mark.rule("showdown", "8.0-a")
def test_the_phasing_side_attacks():
    t = fight("IN-ARM1 1011, PA-INF1 1010", phasing="Pakistan")
    assert (t.asks, t.options) == (("Pakistan", "attack"), ["hex:1011", "end"])
    assert t.do("hex:1011").refusal("with:IN-ARM1") == "8.0-a"
    assert t.do("with:PA-INF1", 1).combat[:2] == (2, 5)


@pytest.mark.rule("showdown", "8.0-b")
def test_attacking_is_optional_and_the_defender_is_not_asked():
    t = fight("IN-INF1 1011, PA-INF1 1010")
    assert t.copy().declare("1010", "IN-INF1").asks == ("chance", "8.2.1-h")
    assert (t.do("end").when, t.lines("8.2.1-a")) == ((1, "Pakistan", "Movement"), [])


@pytest.mark.rule("showdown", "8.0-c")
def test_a_unit_suffers_one_attack_in_each_of_the_three_phases():
    t = position(TWO_TARGETS, "bombardment", india="artillery+2 artillery+2", result="NE")
    assert t.bombard("1010", "artillery+2").do(1).refusal("hex:1010") == "8.0-c"
    t.bombard("1111", "artillery+2").do(1).attack("1010", "IN-ARM1")
    assert t.refusal("hex:1010") == "8.0-c"
    t.pass_to("India", "Mobile Combat").attack("1010", "IN-ARM2")
    assert len(t.lines("8.2.1-h")) == 2


@pytest.mark.rule("showdown", "8.0-c")
def test_the_limit_follows_a_unit_that_has_retreated():
    t = position("IN-INF1 1919, PA-INF1 1010", "bombardment", india="aircraft+3 aircraft+3", result="D2")
    assert t.bombard("1010", "aircraft+3").do(1, "retreat:1009-1008").refusal("hex:1008") == "8.0-c"


@pytest.mark.rule("showdown", "8.0-d", "8.2-h")
def test_an_attack_has_one_target_and_takes_each_rating_whole():
    t = fight(TWO_TARGETS, "De")
    assert (t.options, t.refusal("hex:1012")) == (["hex:1010", "hex:1111", "end"], "8.0-d")
    t.attack("1010", "IN-ARM1")
    assert (t.combat[:2], t.health("PA-INF1", "PA-INF2")) == ((6, 4), "eliminated full")


@pytest.mark.rule("showdown", "8.0-e", "8.2-c", "8.2-e")
@pytest.mark.parametrize(("first", "second"), [("1010", "1111"), ("1111", "1010")])
def test_attacks_come_in_any_order_and_each_unit_joins_one(first, second):
    t = fight(TWO_TARGETS).attack(first, "IN-ARM1").do(f"hex:{second}")
    assert (t.options, t.refusal("with:IN-ARM1,IN-ARM2")) == (["with:IN-ARM2"], "8.2-c")
    assert t.do("with:IN-ARM2", 1).lines("8.2.1-h")[-1].hexes == [second]


@pytest.mark.rule("showdown", "8.0-f", "8.5-g")
def test_retreat_and_advance_are_settled_before_the_next_attack_and_not_offered_again():
    t = fight("IN-INF1 1011, IN-INF2 1016, PA-INF1 1010, PA-INF2 1015", "D2", lines=CORRIDOR).attack("1010", "IN-INF1")
    assert t.asks == ("Pakistan", "retreat")
    assert t.do("retreat:1009-1008").options == ["unit:IN-INF1", "hold"]
    assert t.do("hold").options == ["hex:1015", "end"]


@pytest.mark.rule("showdown", "8.2-a")
def test_every_attacker_is_next_to_the_target():
    t = fight("IN-INF1 1011, IN-INF2 1012, PA-INF1 1010, PA-INF2 1014")
    assert t.refusal("hex:1014") == "8.2-a"
    assert t.do("hex:1010").refusal("with:IN-INF1,IN-INF2") == "8.2-a"


@pytest.mark.rule("showdown", "8.2-b")
def test_any_group_of_the_six_neighbours_may_attack():
    t = fight(f"{RING}, PA-INF1 1010").do("hex:1010")
    assert len({tuple(choice["picks"]) for choice in t.prompt["choices"]}) == 2**6 - 1
    assert t.do("with:IN-INF1,IN-INF2,IN-INF3,IN-INF4,IN-INF5,IN-INF6", 1).combat[:2] == (18, 4)


@pytest.mark.rule("showdown", "8.2-d")
def test_a_mobile_unit_attacks_in_one_combat_phase_of_its_turn():
    t = fight(TWO_TARGETS).attack("1010", "IN-ARM1").pass_to("India", "Mobile Combat").do("hex:1111")
    assert t.refusal("with:IN-ARM1") == "8.2-d"
    t.do("with:IN-ARM2", 1).pass_to("India", "Combat", 2)
    assert t.attack("1010", "IN-ARM1", "IN-ARM2").combat[:2] == (12, 4)


@pytest.mark.rule("showdown", "8.2-f")
def test_no_attack_crosses_a_prohibited_hexside_or_enters_a_prohibited_hex():
    t = fight(
        "IN-INF1 1011, IN-INF2 1110, PA-INF1 1010, PA-MAR1 1012", sides={"1010-1011": "cliff"}, ground={"1012": "sea"}
    )
    assert t.refusal("hex:1012") == "8.2-f"
    assert t.do("hex:1010").refusal("with:IN-INF1") == "8.2-f"


@pytest.mark.rule("showdown", "8.2-g", "8.2.2-a")
@pytest.mark.parametrize("ground", ["mountain", "city", "clear town", "rough cease_fire", "clear fortification"])
def test_the_attackers_own_ground_changes_nothing(ground):
    t = fight("IN-INF1 1011, PA-INF1 1010", ground={"1011": ground}, sides={"1011-1012": "river", "1009-1010": "river"})
    assert t.attack("1010", "IN-INF1").combat == (3, 4, 5)


@pytest.mark.rule("showdown", "8.2.2-a", "8.2.2-b", "8.2.2-c", "8.2.2-d", "8.2.2-e")
@pytest.mark.parametrize(
    ("ground", "one_side", "other_side", "column", "row", "rule"),
    [
        ("clear", "", "", 8, "Clear", "8.2.2-a"),
        ("clear", "river", "river", 5, "City, Rough, River", "8.2.2-b"),
        ("clear", "river", "", 8, "Clear", "8.2.2-a"),
        ("clear", "river", "river road bridge", 7, "Bridge", "8.2.2-c"),
        ("clear", "river road", "river road", 7, "Bridge", "8.2.2-c"),
        ("clear", "river road", "", 8, "Clear", "8.2.2-a"),
        ("clear town", "river road", "river", 6, "Town", "8.2.2-a"),
        ("clear town", "river", "river", 5, "City, Rough, River", "8.2.2-b"),
        ("rough town", "", "", 5, "City, Rough, River", "8.2.2-a"),
        ("mountain town", "river", "river", 4, "Mountain", "8.2.2-a"),
    ],
)
def test_the_defender_has_the_best_row_that_applies(ground, one_side, other_side, column, row, rule):
    sides = {"1010-1011": one_side, "1010-1110": other_side}
    t = fight("IN-INF1 1011, IN-INF2 1110, PA-INF1 1010", ground={"1010": ground}, sides=sides)
    shown = t.prompt["choices"][0]["odds"]
    assert t.attack("1010", "IN-INF1", "IN-INF2").combat == (6, 4, column)
    said = t.lines("8.2.1-h")[-1].detail[3]
    assert (said.startswith(f"Row {row}:"), said.endswith(f"({rule})")) == (True, True)
    assert (shown["likely"], shown["terrain_rule"]) == ([column, column], rule)


@pytest.mark.rule("showdown", "8.2.2-b")
def test_a_neighbour_that_stays_out_does_not_cancel_the_river():
    t = fight("IN-INF1 1011, IN-INF2 1110, PA-INF1 1010", sides={"1010-1011": "river"})
    assert t.attack("1010", "IN-INF1").combat == (3, 4, 2)


@pytest.mark.rule("showdown", "8.2.3-a", "8.2.3-b", "8.2.3-c")
def test_a_fortification_doubles_the_unit_and_halves_each_attacking_marker_only():
    hands = {"india": "artillery+3 aircraft+5", "pakistan": "aircraft+4"}
    t = position(
        "IN-INF1 1011, PA-INF1 1010", "bombardment", result="NE", ground={"1010": "clear fortification"}, **hands
    )
    assert t.copy().bombard("1010", "artillery+3", "aircraft+5").do(1).combat[:2] == (1 + 2, 8)
    t.do("end").declare("1010", "IN-INF1").do("marker:artillery+3", "marker:aircraft+4", "marker:aircraft+5", 1)
    assert t.combat[:2] == (3 + 1 + 2, 8 + 4)
    assert "aircraft 2 (halved, 8.2.3-b)" in t.says("8.2.1-h")
    assert "PA-INF1 8 (doubled, 8.2.3-a) + aircraft 4" in t.says("8.2.1-h")


@pytest.mark.rule("showdown", "10.4.1-b")
@pytest.mark.parametrize(
    ("attackers", "ground", "side", "expected"),
    [
        ("IN-MTN1", "mountain", "", (4, 4, 6)),
        ("IN-INF1 IN-MTN1", "mountain", "", (7, 4, 4)),
        ("IN-MTN1", "mountain town", "", (4, 4, 4)),
        ("IN-MTN1", "mountain", "river", (4, 4, 3)),
        ("IN-MTN1", "rough", "", (4, 4, 3)),
    ],
)
def test_mountain_units_on_their_own_attack_mountains_as_clear(attackers, ground, side, expected):
    t = fight("IN-MTN1 1011, IN-INF1 1110, PA-INF1 1010", ground={"1010": ground}, sides={"1010-1011": side})
    assert t.attack("1010", *attackers.split()).combat == expected
    assert ("(10.4.1-b)" in t.says("8.2.1-h")) is (expected[2] == 6)


@pytest.mark.rule("showdown", "10.4.1-c")
def test_a_mountain_unit_defends_on_the_mountain_row():
    t = fight("IN-MTN1 1011, PA-ARM1 1010", phasing="Pakistan", ground={"1011": "mountain"})
    assert t.attack("1011", "PA-ARM1").combat == (5, 4, 3)


@pytest.mark.rule("showdown", "8.2.1-h")
@pytest.mark.parametrize(("die", "result"), list(enumerate(["Ex", "NE", "A2", "A3", "(A)", "(A)"], 1)))
def test_the_die_picks_the_result_that_the_preview_showed_for_it(die, result):
    t = fight("IN-INF1 1011, PA-INF1 1010", None).do("hex:1010")
    (column,) = t.prompt["choices"][0]["odds"]["columns"]
    assert [outcome["code"] for outcome in column["outcomes"] if die in outcome["faces"]] == [result]
    assert f"Die {die} gives {result}:" in t.do("with:IN-INF1", die).says("8.2.1-h")


@pytest.mark.rule("showdown", "8.2-c", "11.0-c")
def test_a_click_on_ones_own_unit_says_why_it_cannot_attack_or_that_the_target_comes_first():
    t = fight("IN-INF1 1011, IN-INF2 1110 attacked, IN-SAM1 1109, PA-INF1 1010")
    clicks = ("hex:1011", "unit:IN-INF1", "hex:1110", "unit:IN-SAM1", "hex:2020", "unit:IN-INF6", "nonsense")
    assert [*map(t.blame, clicks)] == [
        "8.0-d 1011",
        "8.0-d 1011",
        "8.2-c 1110",
        "11.0-c 1109",
        "5.2-g",
        "8.0-e",
        "8.0-e",
    ]
    assert "first" in t.reason("hex:1011")


@pytest.mark.rule("showdown", "8.5-l", "8.3.1-h", "8.2-c")
@pytest.mark.parametrize(("status", "rule"), [("advanced", "8.5-l"), ("displaced", "8.3.1-h"), ("attacked", "8.2-c")])
def test_a_unit_that_has_done_for_the_turn_opens_no_target_and_joins_no_attack(status, rule):
    t = fight(f"IN-ARM1 1011 {status}, IN-INF1 1009, PA-INF1 1010, PA-INF2 1012")
    assert (t.options, t.blame("hex:1012")) == (["hex:1010", "end"], f"{rule} 1011")
    assert (t.do("hex:1010").options, t.refusal("with:IN-INF1,IN-ARM1")) == (["with:IN-INF1"], rule)


@pytest.mark.rule("showdown", "8.2-b")
def test_attackers_are_named_in_any_order_and_the_combat_leaves_the_table_when_it_is_over():
    t = fight(TWO_TARGETS).do("hex:1010")
    assert t.options == ["with:IN-ARM1,IN-ARM2", "with:IN-ARM1", "with:IN-ARM2"]
    assert [t.refusal(answer) for answer in ("unit:IN-ARM1", "with:", "with:IN-ARM1,NOBODY")] == ["8.2-b"] * 3
    t.game.apply("with:IN-ARM2,IN-ARM1")
    assert (t.seen()["battle"]["attackers"], t.do(1).seen()["battle"]) == (["IN-ARM1", "IN-ARM2"], None)
    assert t.says("8.2.1-a").startswith("India attacks")
    assert fight(TWO_TARGETS).do("end").lines("4.1-d")[0].text == "India ends Combat."


@pytest.mark.rule("showdown", "8.2.2-b")
def test_a_river_that_no_attacker_crosses_or_that_has_no_row_is_no_help():
    t = fight("IN-INF1 1011, PA-INF1 1010", ground={"1010": "clear village"}, sides={"1009-1010": "river"})
    assert t.attack("1010", "IN-INF1").combat == (3, 4, 5)


@pytest.mark.rule("showdown", "12.2-a", "8.3.1-f")
def test_a_legal_hex_that_is_named_by_its_counter_is_asked_for_by_its_number():
    units = "IN-INF1 1011, PA-INF1 1010, PA-INF2 1009, PA-INF3 1008, PA-INF4 1007"
    bombarding = position(units, "bombardment", india="aircraft+3")
    striking = fight(units, pakistan={"strikes": 1}).do("strike")
    for t in (fight(units), bombarding, striking):
        assert t.reason("unit:PA-INF1") == "To choose 1010, answer hex:1010"
    pushing = fight(units, "D2", lines=CORRIDOR).attack("1010", "IN-INF1").do("retreat:1009-1008")
    assert pushing.reason("unit:PA-INF4") == "To choose 1007, answer hex:1007"
