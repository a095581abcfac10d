"""8.4 and the results of the combat tables: losses, retreats and the advance."""

import pytest

from tests.ipw.positions import SPARE, position

# Round 0410: the attacker's hex to the south, then sea, a neutral country, a mountain, a main river and a sea hexside.
LAND = {
    "ground": {"0310": "sea", "0309": "neutral", "0409": "mountain"},
    "sides": {"0410-0509": "main_river", "0410-0510": "sea_hexside"},
}
MIXED = "I1 inf_div 1011, P1 inf_div 1010, P2 arm_div 1010, P3 inf_div 1010 broken"


def fight(units, result, hex="1010", **more):
    return position(f"{units}, {SPARE}", "combat", result=result, **LAND, **more).attack(hex)


@pytest.mark.rule("ipw", "CRT-a")
def test_on_s_each_unit_rolls_against_its_own_survival_which_is_the_same_on_both_faces():
    t = fight(MIXED, "-/S")
    assert t.copy().do(4, 2, 4).health("P1", "P2", "P3") == "effective effective broken"
    assert t.do(5, 3, 5).health("P1", "P2", "P3") == "broken broken eliminated"
    assert [line.text for line in t.lines("CRT-a")][2:4] == [
        "P2 rolls 3 for survival, needing 1-2, and is hit.",
        "P2 is broken.",
    ]
    assert (t.at("P1"), t.asks) == ("1010", ("India", "attack"))


@pytest.mark.rule("ipw", "CRT-a", "8.1-b")
def test_only_the_units_that_attacked_take_the_attackers_result():
    t = position(f"I1 inf_div 1011, I2 inf_div 1011, P1 inf_div 1010, {SPARE}", "combat", result="S/-")
    assert (t.attack("1010", "I1").do(6).health("I1", "I2", "P1"), t.asks[1]) == (
        "effective broken effective",
        "attack",
    )


@pytest.mark.rule("ipw", "CRT-b", "8.4-a")
def test_on_o_the_whole_stack_retreats_unharmed_or_stands_and_rolls():
    t = fight(MIXED, "-/O")
    assert (t.asks, t.options) == (("Pakistan", "stand"), ["stand", "retreat"])
    stood = t.copy().do("stand", 5, 1, 1)
    assert (stood.health("P1", "P2"), stood.at("P1"), stood.asks[1]) == ("broken effective", "1010", "attack")
    t.do("retreat", "hex:1009+P3", "hex:0909")
    assert ([*map(t.at, ("P1", "P2", "P3"))], t.health("P1", "P3")) == (["1009", "0909", "1009"], "effective broken")
    assert (t.says("CRT-b"), t.says("8.4-a")) == ("Pakistan chooses to retreat.", "P2 retreats to 0909.")


@pytest.mark.rule("ipw", "CRT-c")
@pytest.mark.parametrize(
    ("result", "health", "next"),
    [
        ("-/B", "effective broken broken eliminated", "attack"),
        ("B/-", "broken effective effective broken", "attack"),
        ("-/BR", "effective broken broken eliminated", "retreat"),
        ("-/E", "effective eliminated eliminated eliminated", "advance"),
    ],
)
def test_b_hits_every_unit_e_eliminates_and_r_adds_a_retreat(result, health, next):
    t = fight(MIXED, result)
    assert (t.health("I1", "P1", "P2", "P3"), t.asks[1], bool(t.lines("CRT-c"))) == (health, next, True)


@pytest.mark.rule("ipw", "CRT-c", "8.4-a")
def test_the_defender_rolls_and_retreats_while_the_attacker_still_has_its_zone():
    t = fight("I1 inf_div 1011, P1 inf_div 1010", "B/SR").do(1)
    assert (t.options.count("stand"), t.do("hex:1110").asks, t.health("I1")) == (0, ("chance", "7.5-d"), "effective")
    assert (t.do(1).health("I1"), t.do("advance").at("I1")) == ("broken", "1010")


@pytest.mark.rule("ipw", "8.4-a")
@pytest.mark.parametrize(("make", "exits"), [("inf_div", {"0409", "0509"}), ("heli_lift", {"0409", "0509", "0510"})])
def test_a_retreat_is_one_hex_that_the_unit_could_enter_whatever_the_cost(make, exits):
    t = fight(f"I1 inf_div 0411, P1 {make} 0410", "-/BR", "0410")
    assert (t.ends, t.refusal("hex:0408"), t.refusal("hex:0309")) == (exits, "8.4-a", "5.2-b")


@pytest.mark.rule("ipw", "8.4-a", "5.3-i")
def test_a_unit_with_nowhere_to_retreat_is_eliminated():
    t = fight("I1 inf_div 0411, P1 arm_div 0410, P2 inf_div 0410", "-/BR", "0410", contaminated=["0509"])
    assert (t.health("P1", "P2"), t.at("P2")) == ("eliminated broken", "0409")
    assert t.lines("8.4-a")[0].text.startswith("P1 has nowhere to retreat and is eliminated.")


@pytest.mark.rule("ipw", "8.4-b", "5.4-a")
def test_a_unit_with_no_allowance_is_eliminated_if_it_must_retreat():
    t = fight("I1 inf_div 1011, P1 depot 1010, P2 air_supply 1010, P3 general_support 1010", "-/O")
    assert t.copy().do("stand", 1, 1, 1).health("P1", "P2") == "effective effective"
    assert t.do("retreat").health("P1", "P2", "P3") == "eliminated eliminated effective"
    assert t.says("8.4-b").startswith("P2 cannot retreat and is eliminated.")


@pytest.mark.rule("ipw", "8.4-c", "8.2-a")
def test_a_unit_that_has_retreated_defends_again_at_its_strength_now():
    t = fight("I1 inf_div 1011, I2 inf_div 1008, P1 inf_div 1010, P2 inf_bde 1009", "-/BR").do("hex:1009", 1, "stay")
    assert t.attack("1009").battle[1] == 2 + 2


@pytest.mark.rule("ipw", "8.4-c", "6.0-c", "6.1-a")
def test_a_retreat_may_overstack_which_leaves_an_excess_now_and_breaks_the_hex_when_the_segment_ends():
    four = ", ".join(f"P{n} inf_bde 1009" for n in range(2, 6))
    t = fight(f"I1 inf_div 1011, I2 inf_div 1008, P1 inf_div 1010, {four}", "-/O").do("retreat", "hex:1009", 1, "stay")
    assert t.copy().do("hex:1009", "attack", "unit:P2", 1).battle[1] == 4 + 3 * 2
    assert (t.health("P1", "P2"), t.do("end").health("P1", "P2")) == ("effective effective", "broken broken")


@pytest.mark.rule("ipw", "8.4-c")
def test_a_unit_that_was_excess_counts_again_where_it_has_retreated_to():
    five = ", ".join(f"P{n} inf_bde 1010" for n in range(1, 6))
    t = position(f"I1 inf_div 1011, I2 inf_div 1008, {five}, {SPARE}", "combat", result="-/O")
    t.do("hex:1010", "attack", "unit:P1", 1, "retreat", "hex:1009+P2+P3+P4+P5", 1, 1, 1, 1, 1, "stay")
    assert t.do("hex:1009", "attack", "unit:P2", 1).battle[1] == 4 * 2


@pytest.mark.rule("ipw", "8.4-d")
def test_any_of_the_attackers_may_advance_into_an_emptied_hex_and_no_other_unit():
    units = "I1 inf_div 1011, I2 inf_div 1110, I3 inf_div 1110, I4 inf_div 1011, P1 inf_div 1010"
    t = position(f"{units}, {SPARE}", "combat", result="-/E").attack("1010", "I4")
    assert (t.refusal("unit:I4"), t.copy().do("stay").at("I1")) == ("8.4-d", "1011")
    t.do("leave:I2", "advance")
    assert [t.at(f"I{n}") for n in range(1, 5)] == ["1010", "1110", "1010", "1011"]
    assert t.says("8.4-d") == "I3 advances into 1010."


@pytest.mark.rule("ipw", "8.4-d", "6.0-c")
def test_the_strongest_four_are_proposed_and_a_fifth_may_go_too_at_the_price_of_overstacking():
    units = "I1 inf_bde 1011, I2 inf_div 1011, I3 inf_div 1011, I4 inf_div 1110, I5 inf_div 1110, P1 inf_div 1010"
    t = fight(units, "-/E")
    assert [*map(t.copy().do("advance").at, ("I1", "I2", "I5"))] == ["1011", "1010", "1010"]
    assert t.do("add:I1", "advance", "end").lines("6.0-d")[0].text.startswith("There are 5 land units in 1010")


@pytest.mark.rule("ipw", "8.4-d")
def test_an_eliminated_attacker_does_not_advance():
    t = fight("I1 inf_div 1011, I2 inf_div 1011 broken, P1 inf_div 1010", "B/E")
    assert (t.reason("unit:I2"), t.do("advance").at("I2")) == ("I2 has been eliminated", "Eliminated")


@pytest.mark.rule("ipw", "8.4-e")
def test_an_advance_costs_nothing_and_ignores_zones_even_after_a_whole_move():
    t = position(f"I1 inf_div 0407 broken, P1 inf_div 0409 broken, P2 inf_div 0410, {SPARE}", result="-/E", **LAND)
    t.do("unit:I1", "via:0507", "hex:0508", "end").attack("0409").do("advance")
    assert (t.at("I1"), t.health("I1"), t.asks) == ("0409", "broken", ("India", "attack"))


@pytest.mark.rule("ipw", "8.4-a", "7.5-c")
def test_a_stack_retreats_together_only_where_each_could_go_and_a_refusal_says_who_cannot():
    t = fight("I1 inf_div 0411, P1 inf_div 0410, P2 arm_div 0410, P3 inf_div 0411 turn:5", "-/O", "0410").do("retreat")
    said = {
        "hex:0409+P2": "5.2-b 0410 P2 cannot enter",
        "hex:0409+P9": "8.4-a cannot go along",
        "hex:0408": "8.4-a 0410 exactly one hex",
        "hex:0310": "5.2-b 0310 cannot stop at sea",
        "box:ussr": "8.4-a a box",
    }
    assert t.unexplained(said) == {}
    assert [*map(t.do("hex:0509+P2").at, ("P1", "P2"))] == ["0509", "0509"]


@pytest.mark.rule("ipw", "8.4-a", "CRT-c")
def test_attackers_retreat_each_from_its_own_hex_and_a_plain_retreat_is_plainly_told():
    t = fight("I1 inf_div 1011, I2 inf_div 1009, P1 depot 1010", "BR/-")
    assert t.unexplained({"hex:1012+I2": "8.4-a cannot go along"}) == {}
    assert (t.do("hex:1012", "hex:1008").says("8.4-a"), t.lines("8.4-a")[0].path) == (
        "I2 retreats to 1008.",
        ["1011", "1012"],
    )


@pytest.mark.rule("ipw", "8.4-d", "CRT-b")
def test_one_unit_at_least_advances_or_the_log_says_that_none_did():
    t = fight("I1 inf_div 1011, I2 inf_div 1008, P1 inf_div 1010", "-/E")
    said = {
        "leave:I1": "8.4-d 1011 the last one",
        "unit:I2": "8.4-d 1008 not a land unit that",
        "unit:I1": "8.4-d answer",
    }
    assert (t.unexplained(said), t.do("stay").says("8.4-d")) == ({}, "India does not advance.")
    assert fight("I1 inf_div 1011 broken, P1 inf_div 1010", "B/E").asks == ("India", "attack")
    assert fight(MIXED, "-/O").do("stand").says("CRT-b") == "Pakistan chooses to stand."


@pytest.mark.rule("ipw", "5.5-j")
def test_an_eliminated_unit_keeps_no_marker():
    t = fight("I1 inf_div 1011, P1 inf_div 1010 broken complete", "-/B")
    assert (t.tags("P1"), t.counter("P1")["reduced"]) == ([], False)
