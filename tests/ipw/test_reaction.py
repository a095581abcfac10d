"""5.6: moving in the enemy's turn."""

import pytest

from tests.ipw.positions import SPARE, position
from tests.tables import chain

FIELDS = {
    "ground": {"0610": "clear airfield", "1210": "clear airfield"},
    "sides": chain("railway", *(f"02{row:02d}" for row in range(1, 16))),
}
HELICOPTER = "P1 heli_lift 0410, P2 inf_div 0411, P8 depot 0410"


def shuffle(t, unit="I1"):
    """The phasing side moves a unit one hex, and ends its movement."""
    return t.move(unit, f"{int(t.at(unit)) + 1:04d}").do("end")


@pytest.mark.rule("ipw", "5.6-a", "5.6-j")
def test_the_other_side_reacts_once_movement_is_over_and_before_combat():
    t = position(f"I1 inf_div 0710, {HELICOPTER}").move("I1", "0611")
    assert t.asks == ("India", "move")
    t.do("end").move("P1", "0612")
    assert (t.tags("P1"), t.refusal("unit:P1")) == (["Moved", "Op. Complete"], "5.0-c")
    assert t.says("5.6-j") == "P1 is marked Operation Complete, and loses its next turn."
    assert (t.do("end").asks, t.ends) == (("India", "attack"), {"0612"})


@pytest.mark.rule("ipw", "5.6-b")
@pytest.mark.parametrize(
    ("more", "reacting"),
    [({}, "P1 P3"), ({"era": "1990s"}, "P1 P3 U1"), ({"reacting": ["P2"]}, "P1 P2 P3")],
)
def test_aircraft_react_and_the_land_units_that_the_table_or_the_scenario_lists(more, reacting):
    units = f"{HELICOPTER}, P3 sabre 0610, P4 arm_div 0402, U1 us_mech 0402, I1 inf_div 0413, I2 hunter 0710 from:1210"
    t = position(units, "reaction", **FIELDS, **more)
    assert (t.options, t.refusal("unit:P4")) == ([*(f"unit:{id}" for id in reacting.split()), "end"], "5.6-b")


@pytest.mark.rule("ipw", "5.6-c")
def test_a_reaction_pays_as_a_move_does_and_goes_by_neither_rail_nor_parachute():
    units = "P1 arm_div 0202, P2 para_bde 0610, I1 inf_div 0204 broken, I2 inf_div 0402"
    t = position(units, "reaction", reacting=["P1", "P2"], **FIELDS)
    own_turn = position(units, phasing="Pakistan", **FIELDS)
    for unit in ("P1", "P2"):
        assert t.reach(unit) == {hex: cost for hex, cost in own_turn.reach(unit).items() if cost}
    assert t.move("P1", "0302").says("5.6-c").endswith("and 1 for entering an enemy zone (7.4-a).")
    t = position("P1 arm_div 0202, I1 inf_div 1210", "reaction", reacting=["P1"], **FIELDS)
    assert t.do("unit:P1").refusal("hex:0212") == "5.6-c"


@pytest.mark.rule("ipw", "5.6-d", "5.6-e")
def test_an_interceptor_flies_to_a_friend_beside_the_enemy_or_to_enemy_aircraft():
    land = "P2 inf_div 0810, I1 depot 0910, P3 inf_div 0608, I2 inf_div 0606"
    t = position(f"P1 sabre 0610, {land}, I3 hunter 0712 from:1210, I4 hunter 1210", "reaction", **FIELDS).do("unit:P1")
    assert (t.ends, t.refusal("hex:0608"), t.refusal("hex:0910")) == ({"0810", "0712"}, "5.6-d", "5.6-d")


@pytest.mark.rule("ipw", "5.6-f")
def test_a_helicopter_cannot_react_out_of_a_zone_but_can_pass_through_and_into_one():
    t = position("P1 heli_lift 1009, P2 heli_lift 1007, P3 heli_lift 0403, I1 inf_div 1010, I2 depot 0404", "reaction")
    assert (t.options, t.refusal("unit:P1")) == (["unit:P2", "unit:P3", "end"], "5.6-f")
    assert t.do("unit:P2", "via:1009", "hex:1011").at("P2") == "1011"


@pytest.mark.rule("ipw", "5.6-f", "5.6-c")
def test_any_other_unit_may_pay_its_way_out_of_a_zone():
    assert position("U1 us_mech 1009, I1 inf_div 1010", "reaction", era="1990s").reach("U1")["1008"] == "2"


@pytest.mark.rule("ipw", "5.6-f")
def test_the_outer_ring_of_a_zone_holds_a_helicopter_too():
    t = position("I1 heli_lift 1008, I2 heli_lift 1007, U1 us_air_cavalry 1010", "reaction", phasing="Pakistan")
    assert t.refusal("unit:I1") == "5.6-f"


@pytest.mark.rule("ipw", "5.6-g")
@pytest.mark.parametrize("waits", [0, 1, 2])
def test_a_level_one_unit_reacts_once_in_whichever_of_three_impulses_its_owner_likes(waits):
    t = position(f"I1 inf_div 1201, {HELICOPTER}, P3 heli_lift 0402", doctrine={"India": 3})
    for _ in range(waits):
        shuffle(t).do("end")
    shuffle(t).move("P1", "0409").do("end")
    for _ in range(2 - waits):
        assert shuffle(t).refusal("unit:P1") == "5.6-g"
        t.do("end")
    assert t.when[1] == "Pakistan"


@pytest.mark.rule("ipw", "5.6-g")
def test_a_level_two_unit_reacts_twice_despite_its_marker_and_a_waypoint_is_no_second_reaction():
    t = position(f"I1 inf_div 1201, {HELICOPTER}, P3 heli_lift 0402", doctrine={"India": 3, "Pakistan": 2})
    shuffle(t).do("unit:P1", "via:0409", "hex:0408", "end")
    shuffle(t).move("P1", "0407").do("end")
    assert shuffle(t).refusal("unit:P1") == "5.6-g"


@pytest.mark.rule("ipw", "5.6-g")
def test_a_soviet_unit_reacts_once():
    t = position("U1 us_marine 0401, S1 su_heli 1210, S2 su_heli 1212", phasing="Pakistan")
    shuffle(t, "U1").move("S1", "1209").do("end")
    assert shuffle(t, "U1").refusal("unit:S1") == "5.6-g"


@pytest.mark.rule("ipw", "5.6-h", "5.6-i")
def test_against_soviets_who_act_only_in_the_third_impulse_a_level_two_unit_reacts_once():
    t = position(f"S1 su_tank 1201, {HELICOPTER}", doctrine={"Pakistan": 2}).do("end", "end")
    assert t.says("5.6-h") == "India neither moves nor fights in impulse 2, so nothing may react."
    assert shuffle(t, "S1").move("P1", "0409").do("end").asks == ("Pakistan", "move")


@pytest.mark.rule("ipw", "5.6-h")
def test_with_no_move_made_going_on_to_fight_opens_reaction_and_passing_does_not():
    t = position(f"{HELICOPTER}, {SPARE}")
    assert (t.copy().do("end").asks, t.copy().do("pass").asks) == (("Pakistan", "react"), ("Pakistan", "move"))
    assert "pass" not in t.move("I9", "1503").options


@pytest.mark.rule("ipw", "5.6-i")
def test_reactions_are_counted_afresh_in_each_enemy_turn():
    units = f"I1 inf_div 1201, I8 depot 1203, {HELICOPTER}, P3 heli_lift 0411"
    t = shuffle(position(units, doctrine={"India": 2})).move("P1", "0409").pass_to("India", "Movement", 2)
    shuffle(t).move("P1", "0410").move("P3", "0410").do("end")
    assert (shuffle(t).asks, len(t.lines("5.6-c"))) == (("Pakistan", "move"), 3)


@pytest.mark.rule("ipw", "5.6-k", "9.1-a")
def test_a_unit_that_reacted_defends_but_loses_its_next_turn_and_no_more():
    t = position(f"I1 inf_div 0609, I8 depot 0709, {HELICOPTER}, {SPARE}, P7 depot 1501", result="-/-")
    shuffle(t).move("P1", "0510").do("end")
    assert t.attack("0510").battle[1] == 1
    assert t.pass_to("Pakistan", "Movement").refusal("unit:P1") == "5.6-k"
    t.move("P2", "0412").pass_to("Pakistan", "Land Combat")
    assert t.refusal("hex:0610") == "5.6-k"
    assert "unit:P1" in t.pass_to("Pakistan", "Movement", 2).options


@pytest.mark.rule("ipw", "5.6-c", "10.2-h")
def test_a_reacting_helicopter_may_come_from_a_box_or_go_to_one_but_never_stops_under_enemy_aircraft():
    units = "I1 heli_lift central_india, I2 heli_lift 1508, P1 sabre 1509 from:0610, P2 sabre 0610"
    t = position(units, "reaction", phasing="Pakistan", **FIELDS)
    assert [t.copy().do(f"unit:{unit}").refusal("hex:1509") for unit in ("I1", "I2")] == ["10.2-h"] * 2
    assert t.reach("I2")["1510"] == "2"
    t.move("I1", "1510").do("unit:I2", "box:central_india")
    assert (t.at("I1"), t.at("I2")) == ("1510", "Central India")


@pytest.mark.rule("ipw", "5.6-h", "5.6-a")
def test_passing_is_offered_only_when_a_fight_would_let_something_react():
    assert "pass" not in position(SPARE).options
    assert "pass" not in position(f"{HELICOPTER}, I1 inf_div 1210").options
    t = position(f"{HELICOPTER}, {SPARE}")
    assert t.copy().do("pass").lines("2.0-c")[1].text == "Pakistan, impulse 1: Movement"
    assert "pass" not in t.do("end").options
    assert (t.do("end").asks, t.lines("5.6-h")) == (("India", "attack"), [])


@pytest.mark.rule("ipw", "5.6-h")
def test_stand_off_fire_alone_counts_as_fighting():
    t = position(f"{HELICOPTER}, I1 missile_90 0910", era="1990s", reacting=["P1"])
    assert ("pass" in t.options, t.do("end").asks) == (True, ("Pakistan", "react"))


@pytest.mark.rule("ipw", "5.6-a", "5.6-b")
def test_there_is_no_reaction_segment_for_a_side_with_nothing_in_play_that_could_react():
    t = shuffle(position("I1 inf_div 1201, P1 heli_lift eliminated, P2 inf_div 0410"))
    assert not any("Reaction" in line.text for line in t.game.log())
    t = position(f"{HELICOPTER}, I1 inf_div 1201", "reaction")
    assert (
        t.unexplained({"hex:1201": "5.6-a 1201 not Pakistan's", "hex:0410": "5.6-a answer", "hex:0505": "5.6-a answer"})
        == {}
    )
