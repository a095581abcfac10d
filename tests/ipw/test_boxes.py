"""5.5: the holding boxes."""

import pytest

from tests.ipw.positions import SPARE, position
from wartable import BadFile

EDGES = {
    "maps": ["west", "east"],
    "ground": {
        "1505": "clear exit_edge",
        "5103": "clear exit_edge",
        "1510": "mountain",
        "1210": "clear airfield",
        "0404": "clear airfield",
        "5604": "clear port",
        "0101": "sea",
    },
}
WEST_EDGE, EAST_EDGE = {f"15{row:02d}" for row in range(1, 16)}, {f"51{row:02d}" for row in range(1, 8)}


def boxes(t, unit):
    return [option for option in t.copy().do(f"unit:{unit}").options if option.startswith("box:")]


@pytest.mark.rule("ipw", "5.5-a", "5.5-b")
def test_only_indias_side_leaves_for_central_india():
    t = position("I1 inf_div 1505, M1 inf_bde 5103, S1 su_tank 1505", **EDGES)
    assert [boxes(t, unit) for unit in ("I1", "M1", "S1")] == [["box:central_india"]] * 3
    t.do("unit:I1", "box:central_india")
    assert (t.at("I1"), t.says("5.5-b")) == ("Central India", "I1 leaves the map from 1505 to Central India.")
    t = position("P1 inf_div 1505, U1 us_air_cavalry 1505", phasing="Pakistan", **EDGES)
    assert [t.copy().do(f"unit:{unit}").refusal("box:central_india") for unit in ("P1", "U1")] == ["5.5-a"] * 2


@pytest.mark.rule("ipw", "5.5-b", "5.5-c")
def test_a_unit_must_start_on_a_linking_edge_and_on_a_route_unless_it_is_a_helicopter():
    may = "I1 heli_lift 1507, I2 heli_lift 5106"
    may_not = "I3 inf_div 1507, I4 inf_div 1405, I5 heli_lift 1407, I6 heli_lift 0107, I7 heli_lift 5706"
    t = position(f"{may}, {may_not}", **EDGES)
    assert [n for n in range(1, 8) if boxes(t, f"I{n}")] == [1, 2]
    assert t.do("unit:I4", "via:1505").refusal("box:central_india") == "5.5-b"


@pytest.mark.rule("ipw", "5.5-b", "5.3-f", "5.3-g")
@pytest.mark.parametrize(("marker", "rule"), [("interdicted", "5.3-f"), ("destroyed", "5.3-g")])
def test_a_marker_closes_the_route_off_the_map(marker, rule):
    t = position("I1 inf_div 1505", **EDGES, **{marker: ["1505"]})
    assert t.do("unit:I1").refusal("box:central_india") == rule


@pytest.mark.rule("ipw", "5.5-c", "5.5-d")
def test_a_unit_comes_from_central_india_to_any_open_hex_of_either_linking_edge():
    t = position("I1 arm_div central_india, P1 inf_div 1501", **EDGES).do("unit:I1")
    assert t.ends == (WEST_EDGE | EAST_EDGE) - {"1501", "1510"}
    assert [t.refusal(f"hex:{hex}") for hex in ("1405", "5703", "1510", "1501")] == ["5.5-c", "5.5-c", "5.2-b", "5.2-a"]


@pytest.mark.rule("ipw", "5.5-d")
def test_a_unit_from_central_india_may_attack_but_moves_no_more_in_the_whole_turn():
    units = "I1 arm_div central_india, I2 inf_div 5307, P1 inf_div 5102"
    t = position(units, result="-/-", **EDGES).move("I1", "5103").do("end").attack("5102")
    assert (t.seen()["stage"], t.refusal("unit:I1")) == ("Impulse 2", "5.5-d")
    assert t.says("5.5-d") == "I1 enters the map from Central India to 5103, and moves no more this turn."
    assert "unit:I1" in t.pass_to("India", "Movement", 2).options


@pytest.mark.rule("ipw", "5.5-e", "10.3-g")
def test_an_airborne_unit_flies_to_central_india_from_a_working_air_base():
    t = position("I1 para_bde 1210, I2 para_bde 1211, I3 inf_div 1210, S1 su_airborne 1210, I4 para_bde 5203", **EDGES)
    assert [unit for unit in ("I1", "I2", "I3", "S1") if boxes(t, unit) == ["box:central_india"]] == ["I1", "S1"]
    assert t.copy().do("unit:I2").refusal("box:central_india") == "5.5-e"
    assert t.do("unit:I1", "box:central_india").at("I1") == "Central India"


@pytest.mark.rule("ipw", "5.5-f", "5.5-g")
@pytest.mark.parametrize(("soviet", "era"), [("S", "1971"), ("R", "1990s")])
def test_only_soviet_units_pass_between_the_ussr_and_central_india(soviet, era):
    units = f"{soviet}1 su_tank ussr, {soviet}2 su_tank central_india, {soviet}3 su_tank 1505, I1 inf_div central_india"
    t = position(units, era=era, **EDGES)
    assert t.copy().do("unit:I1").refusal("box:ussr") == "5.5-f"
    assert t.copy().do(f"unit:{soviet}3").refusal("box:ussr") == "5.5-g"
    assert t.do(f"unit:{soviet}1").refusal("hex:1505") == "5.5-g"
    t.do("box:central_india", f"unit:{soviet}2", "box:ussr")
    assert (t.at(f"{soviet}1"), t.at(f"{soviet}2"), len(t.lines("5.5-g"))) == ("Central India", "USSR", 2)


@pytest.mark.rule("ipw", "5.5-h")
def test_the_5th_fleet_box_takes_only_the_task_forces_aircraft():
    units = "U1 us_task_force 0101, U2 us_naval_fighter 0404, U3 us_f4 0404, U4 us_marine 0404, P1 inf_div 0404"
    t = position(units, phasing="Pakistan", **EDGES)
    assert [unit for unit in ("U2", "U3", "U4", "P1") if "box:5th_fleet" in boxes(t, unit)] == ["U2"]
    assert t.do("unit:P1").refusal("box:5th_fleet") == "5.5-h"
    with pytest.raises(BadFile, match="P1 cannot be in 5th Fleet"):
        position("U1 us_task_force 0101, P1 us_naval_fighter 5th_fleet", **EDGES)


@pytest.mark.rule("ipw", "5.5-i")
def test_americans_arrive_in_the_far_east_and_deploy_to_either_map():
    t = position("U1 us_mech far_east turn:1, P1 inf_div 0404", "reinforcement", phasing="Pakistan", **EDGES)
    assert (t.at("U1"), set(t.reach("U1"))) == ("Far East", {"0404", "5604"})
    assert t.copy().do("unit:P1").refusal("box:far_east") == "5.5-i"
    assert t.move("U1", "5604").at("U1") == "5604"


@pytest.mark.rule("ipw", "5.5-i")
def test_a_stack_leaves_for_the_far_east_together_with_the_supply_unit_that_is_its_port():
    t = position("U1 amphibious_supply 0102, U2 us_mech 0102", phasing="Pakistan", **EDGES)
    t.do("unit:U1", "box:far_east+U2")
    assert (t.at("U1"), t.at("U2")) == ("Far East", "Far East")


@pytest.mark.rule("ipw", "5.5-j")
def test_an_eliminated_unit_goes_to_its_box_and_stays_there():
    t = position(f"I1 inf_div 1011, P1 inf_div 1010, {SPARE}", "combat", result="-/E").attack("1010")
    t.pass_to("Pakistan", "Movement", 2)
    assert (t.at("P1"), t.refusal("unit:P1")) == ("Eliminated", "5.5-j")
    assert t.do("unit:P9").refusal("box:eliminated") == "5.5-j"


@pytest.mark.rule("ipw", "5.5-d", "16.2-d")
def test_a_unit_in_a_box_with_no_way_onto_the_map_is_told_so():
    t = position(f"I1 inf_div central_india, {SPARE}", contaminated=sorted(WEST_EDGE - {"1501", "1502"}))
    assert set(t.reach("I1")) == {"1502"}
    t = position("I1 inf_div central_india, I2 inf_div 1010", contaminated=sorted(WEST_EDGE))
    assert t.unexplained({"unit:I1": "5.5-d nowhere to enter"}) == {}
    assert position("U1 us_mech far_east, P1 inf_div 0410", phasing="Pakistan").blame("unit:U1") == "16.2-d"


@pytest.mark.rule("ipw", "5.5-b", "5.4-a", "5.3-g")
def test_only_a_marker_on_the_exit_that_a_mobile_unit_stands_in_is_the_reason_that_it_cannot_leave():
    units = "I1 inf_div 1507, I2 heli_lift 1407, I3 air_supply 1505, I4 heli_lift 1505"
    t = position(units, destroyed=["1505", "1507"], **EDGES)
    reasons = [t.copy().do(f"unit:{unit}").reason("box:central_india") for unit in ("I1", "I2", "I3")]
    assert (boxes(t, "I4"), reasons) == (
        ["box:central_india"],
        [
            "I1 must start on the linking map edge, where a road or railway leaves it",
            "I2 must start on the linking map edge",
            "I3 must start at a working air base to fly there",
        ],
    )
    assert boxes(position("I1 air_supply 1505, I2 inf_div 1010", **EDGES), "I1") == []


@pytest.mark.rule("ipw", "5.6-c", "5.4-b")
def test_a_supply_unit_is_not_shifted_in_a_reaction():
    units = "U1 amphibious_supply far_east, P1 heli_lift 0404"
    t = position(units, "reaction", reacting=["U1"], **EDGES)
    assert t.unexplained({"unit:U1": "9.2-d no movement allowance"}) == {}
    assert set(position(units, phasing="Pakistan", **EDGES).reach("U1")) >= {"0404", "5604"}


@pytest.mark.rule("ipw", "8.0-a", "12.2-p")
def test_nothing_attacks_or_fires_from_a_box():
    t = position(f"I1 inf_div central_india, {SPARE}", "combat", **EDGES)
    assert t.unexplained({"unit:I1": "8.0-a off the map", "box:ussr": "12.2-p a box"}) == {}
