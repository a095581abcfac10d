"""6.0: four land units to a hex."""

import pytest

from tests.ipw.positions import SPARE, position
from wartable import BadFile


def stack(count, hex, nation="I", make="inf_bde"):
    return ", ".join(f"{nation}{n} {make} {hex}" for n in range(1, count + 1))


@pytest.mark.rule("ipw", "6.0-a")
def test_four_land_units_share_a_hex_with_aircraft_besides():
    t = position(f"{stack(3, 1210)}, I4 inf_bde 1211, I5 hunter 1210, {SPARE}", ground={"1210": "clear airfield"})
    assert t.move("I4", "1210").do("end").health("I1", "I4", "I5") == "effective effective effective"


@pytest.mark.rule("ipw", "6.0-a", "6.0-c", "6.0-d")
def test_a_fifth_unit_breaks_them_all_as_the_segment_ends_and_never_eliminates():
    t = position(f"{stack(3, 1210)}, I4 depot 1210 broken, I5 inf_bde 1211, {SPARE}").move("I5", "1210")
    assert t.health("I1", "I5") == "effective effective"
    assert t.copy().move("I1", "1209").do("end").health("I1", "I2", "I5") == "effective effective effective"
    assert t.do("end").health("I1", "I2", "I3", "I4", "I5") == "broken broken broken broken broken"
    assert t.lines("6.0-d")[0].text == "There are 5 land units in 1210, and the limit is 4."


@pytest.mark.rule("ipw", "6.0-c")
def test_logistics_is_no_segment_of_an_impulse_so_units_that_recover_there_break_only_later():
    t = position(f"{stack(4, '1210 broken')}, I5 depot 1210 broken, P1 inf_div 0410", "logistics").do(1, 1, 1, 1, 1)
    assert (t.when[1:], t.health("I1")) == (("Pakistan", "Movement"), "effective")
    assert t.do("end").health("I1") == "broken"


@pytest.mark.rule("ipw", "6.0-c", "6.0-d")
def test_a_reaction_can_overstack():
    t = position(f"{stack(4, '0410', 'P')}, P5 heli_lift 0412, {SPARE}", "reaction").move("P5", "0410")
    assert t.do("end").health("P1", "P5") == "broken broken"


@pytest.mark.rule("ipw", "6.0-b")
def test_no_position_has_both_sides_in_a_hex():
    with pytest.raises(BadFile, match=r"both sides have land units in 1010 \(6.0-b\)"):
        position("I1 inf_div 1010, P1 depot 1010")


@pytest.mark.rule("ipw", "6.1-a", "6.1-b")
def test_the_attacker_names_its_excess_units_which_add_nothing():
    t = position(f"{stack(4, 1011)}, I5 inf_div 1011, I6 arm_div 1011, P1 inf_bde 1010, {SPARE}", "combat")
    assert (t.do("hex:1010").asks, t.refusal("unit:I9")) == (("India", "excess"), "6.1-b")
    assert t.copy().do("unit:I1", "unit:I2", "attack", 1).battle[0] == 2 + 2 + 4 + 6
    assert t.do("unit:I5", "unit:I6", "attack", 1).battle[0] == 4 * 2
    assert ("I6, excess: 0 (6.1-a)" in t.says("8.2-j"), t.says("6.1-b")) == (
        True,
        "I6 is excess, and adds no strength.",
    )


@pytest.mark.rule("ipw", "6.1-a", "6.1-b", "8.1-c")
def test_the_defender_names_its_own_which_still_shares_the_result():
    t = position(f"I1 inf_div 1011, {stack(4, 1010, 'P')}, P5 inf_div 1010, {SPARE}", "combat", result="-/E")
    odds = t.do("hex:1010").prompt["choices"][0]["odds"]
    assert ([column["heading"] for column in odds["columns"]], odds["ratio"]) == (["1:3", "1:2"], "1:3")
    assert t.do("attack").asks == ("Pakistan", "excess")
    assert (t.do("unit:P5", 1).battle, t.health("P5")) == ((4, 8, "1:2"), "eliminated")


@pytest.mark.rule("ipw", "6.1-a")
def test_an_excess_unit_counts_for_nothing_in_the_next_battle_unless_its_hex_is_back_within_the_limit():
    t = position(f"{stack(5, 1011)}, P1 inf_bde 1010, P2 inf_bde 1012, {SPARE}", "combat", result="-/E")
    t.do("hex:1010", "unit:I5", "leave:I5", "attack", 1)
    assert t.copy().do("stay").attack("1012").battle == (0, 2, "1:3")
    assert (t.do("advance").tags("I5"), t.attack("1012").battle) == ([], (2, 2, "1:1"))


@pytest.mark.rule("ipw", "6.1-a", "6.1-b")
def test_the_excess_is_named_afresh_in_each_segment():
    t = position(f"{stack(5, 1011)}, P1 inf_bde 1010", "combat", result="-/-", doctrine={"India": 2})
    assert t.do("hex:1010", "unit:I5", "attack", 1, "end", "hex:1010").asks == ("India", "excess")


@pytest.mark.rule("ipw", "6.2-a")
def test_a_box_holds_any_number():
    t = position(f"{stack(6, 'central_india')}, I7 heli_lift 1510, {SPARE}").do("unit:I7", "box:central_india", "end")
    assert t.health("I1", "I7") == "effective effective"


@pytest.mark.rule("ipw", "6.1-a", "6.1-b")
def test_the_excess_of_a_hex_that_attacked_or_defended_is_freed_when_losses_bring_it_within_the_limit():
    t = position(f"I1 inf_div 1011, {stack(4, 1010, 'P')}, P5 inf_div 1010 broken, {SPARE}", "combat", result="-/B")
    assert t.do("hex:1010", "attack", "unit:P1").tags("P1") == ["Excess"]
    assert (t.do(1).health("P5"), t.tags("P1")) == ("eliminated", [])


@pytest.mark.rule("ipw", "6.0-d")
def test_a_full_hex_beside_an_overstacked_one_is_unharmed():
    t = position(f"{stack(5, 1210)}, {stack(4, 1211, 'M')}, {SPARE}").do("end")
    assert t.health("I1", "M1") == "broken effective"


@pytest.mark.rule("ipw", "6.1-b")
def test_the_defender_names_its_excess_only_once_the_attack_is_declared_even_under_aircraft():
    t = position(f"I1 inf_div 1011, I2 canberra 1010 from:1210, {stack(5, 1010, 'P')}", "combat")
    assert (t.do("hex:1010").asks, t.do("attack").asks) == (("India", "attackers"), ("Pakistan", "excess"))
