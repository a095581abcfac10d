"""7.0: zones of control."""

import pytest

from tests.ipw.positions import SPARE, position

# West of 0410 is a neutral wall, north of it the sea, and south of it a glacier.
WALLS = {
    "ground": {
        "0309": "neutral",
        "0310": "neutral",
        "0409": "sea",
        "0411": "glacier",
        "1009": "rough",
        "1011": "mountain",
    }
}


def zone(enemy, *hexes, side="I", **more):
    """Those of the hexes where a helicopter finds itself in an enemy zone, and so unable to react."""
    units = ", ".join(f"{side}{hex} heli_lift {hex}" for hex in (*hexes, "1515"))
    t = position(f"{enemy}, {units}", "reaction", phasing="Pakistan" if side == "I" else "India", **more)
    return [hex for hex in hexes if f"unit:{side}{hex}" not in t.options]


@pytest.mark.rule("ipw", "7.1-a", "7.3-e")
def test_a_zone_is_the_six_hexes_round_a_unit_whoever_stands_in_them():
    ring = ["1009", "1109", "1110", "1011", "0910", "0909"]
    assert zone("P1 inf_bde 1010", *ring, "1008", "1210", "0911") == ring


@pytest.mark.rule("ipw", "7.1-a", "7.3-a")
@pytest.mark.parametrize(
    ("enemy", "cost"),
    [("ad_1 1010", "2"), ("garrison 1010", "1"), ("general_support 1010", "1"), ("inf_div 1010 broken", "1")],
)
def test_only_an_effective_unit_that_can_attack_has_a_zone(enemy, cost):
    assert position(f"I1 inf_div 1008, P1 {enemy}").reach("I1")["1009"] == cost


@pytest.mark.rule("ipw", "7.3-a")
def test_a_zone_goes_when_its_unit_breaks_and_returns_when_it_recovers():
    units = "I1 inf_div 1011, I2 inf_div 1008, I8 depot 1007, P1 inf_div 1010, P8 depot 1010"
    t = position(units, "combat", result="-/B", doctrine={"India": 2}).attack("1010")
    assert t.reach("I2")["1009"] == "1"
    assert t.pass_to("India", "Movement", 2).reach("I2")["1009"] == "2"


@pytest.mark.rule("ipw", "7.2-a", "7.2-b", "7.2-c")
@pytest.mark.parametrize(
    ("enemy", "since"),
    [
        ("U1 us_air_cavalry", 1963),
        ("U1 us_mech", 1982),
        ("S1 su_heli", 1985),
        ("U1 us_marine", None),
        ("S1 su_tank", None),
        ("P1 heli_90", None),
        ("P1 arm_div", None),
    ],
)
def test_who_has_a_two_hex_zone_and_from_what_year(enemy, since):
    def reach(year):
        return len(zone(f"{enemy} 1010", "1009", "1008", "1007", year=year, side="P" if enemy[0] == "S" else "I"))

    assert (reach(since - 1), reach(since)) == (1, 2) if since else reach(1995) == 1


@pytest.mark.rule("ipw", "7.2-c")
def test_russian_helicopters_have_it_too():
    assert zone("R1 ru_heli_90 1010", "1008", "1007", side="P", era="1990s") == ["1008"]


@pytest.mark.rule("ipw", "7.3-a")
def test_a_broken_unit_has_no_outer_ring_either():
    assert zone("U1 us_air_cavalry 1010 broken", "1009", "1008") == []


@pytest.mark.rule("ipw", "7.3-b")
def test_aircraft_and_the_task_force_ignore_zones():
    ground = {"0410": "clear airfield", "0101": "sea", "0105": "sea"}
    t = position(
        "P1 vampire 0410, U1 us_task_force 0101, I1 inf_div 0411, I2 inf_div 0102, I3 inf_div 0104",
        phasing="Pakistan",
        ground=ground,
    )
    assert ("1410" in t.reach("P1"), "1510" in t.reach("P1")) == (True, False)  # its whole radius of 10
    assert t.move("U1", "0105").at("U1") == "0105"


@pytest.mark.rule("ipw", "7.3-c", "7.3-d", "7.3-f")
def test_a_zone_crosses_sea_closed_ground_and_enemy_units_but_no_neutral_country():
    beyond = {"0210": "neutral", "0408": "sea", "0412": "glacier", "0610": "enemy"}
    found = zone("U1 us_air_cavalry 0410, I1 garrison 0509, I2 garrison 0510", *beyond, **WALLS)
    assert [beyond[hex] for hex in found] == ["sea", "glacier", "enemy"]


@pytest.mark.rule("ipw", "7.3-d")
def test_a_zone_reaches_into_ground_that_its_unit_could_not_enter():
    assert position("I1 mtn_div 1012, P1 arm_div 1010", **WALLS).reach("I1")["1011"] == "3"


@pytest.mark.rule("ipw", "7.3-e", "7.4-a")
@pytest.mark.parametrize("make", ["inf_div", "mtn_div", "arm_div"])
def test_a_zone_costs_one_to_enter_however_many_units_cast_it_and_whoever_is_there(make):
    t = position(f"I1 {make} 1008, I2 inf_div 1009, P1 inf_div 1010, P2 inf_div 1109").move("I1", "1009")
    assert t.lines("5.0-b")[0].detail == ["1009: clear, 1 MP (5.1-a), and 1 for entering an enemy zone (7.4-a)."]


@pytest.mark.rule("ipw", "7.4-b", "7.4-c")
@pytest.mark.parametrize("make", ["inf_div", "mtn_div", "arm_div"])
def test_a_zone_costs_one_to_leave_and_two_to_go_straight_to_another(make):
    t = position(f"I1 {make} 1009, I2 {make} 1009, P1 inf_div 1010").move("I1", "1007").move("I2", "1109")
    assert [line.detail for line in t.lines("5.0-b")] == [
        ["1008: clear, 1 MP (5.1-a), and 1 for leaving an enemy zone (7.4-b).", "1007: clear, 1 MP (5.1-a)."],
        ["1109: clear, 1 MP (5.1-a), and 2 for going from zone to enemy zone (7.4-c)."],
    ]


@pytest.mark.rule("ipw", "7.4-a", "7.4-c")
def test_a_zone_stops_nobody_and_is_paid_for_on_a_road_and_in_the_outer_ring():
    t = position("I1 arm_div 1007, U1 us_air_cavalry 1010", sides={"1007-1008": "road", "1008-1009": "road"})
    assert [t.reach("I1")[hex] for hex in ("1008", "1009")] == ["2", "5"]


@pytest.mark.rule("ipw", "7.4-d")
@pytest.mark.parametrize(("start", "enemy"), [("1008", "1010"), ("1010", "1110")], ids=["entering", "leaving"])
def test_a_unit_that_cannot_pay_for_a_zone_has_no_minimum_move(start, enemy):
    t = position(f"I1 inf_div {start} broken, I2 inf_div {start}, P1 inf_div {enemy}", **WALLS)
    assert (t.reach("I2")["1009"], t.do("unit:I1").refusal("hex:1009")) == ("3", "7.4-d")


@pytest.mark.rule("ipw", "7.4-d")
def test_a_unit_that_can_pay_for_no_step_is_told_so():
    t = position(f"I1 inf_div 1010 broken, P1 inf_div 1009, P2 inf_div 1011, {SPARE}")
    assert t.refusal("unit:I1") == "7.4-d"


@pytest.mark.rule("ipw", "7.5-a", "8.0-a")
def test_units_in_each_others_zones_need_not_fight():
    t = position("I1 inf_div 1011, P1 inf_div 1010", "combat")
    assert t.options == ["hex:1010", "end"]
    assert (t.do("end").when, t.lines("8.1-a")) == ((1, "Pakistan", "Movement"), [])


@pytest.mark.rule("ipw", "7.5-b")
def test_a_two_hex_zone_gives_no_attack_at_two_hexes():
    t = position(f"U1 us_air_cavalry 1010, I1 inf_div 1008, {SPARE}", "combat", phasing="Pakistan")
    assert t.refusal("hex:1008") == "7.5-b"


@pytest.mark.rule("ipw", "7.5-c", "6.0-b")
def test_a_retreat_may_enter_a_zone_but_not_an_enemys_hex():
    t = position("I1 inf_div 1011, I2 depot 1009, P1 inf_div 1010", "combat", result="-/O").attack("1010").do("retreat")
    assert (t.ends, t.refusal("hex:1009")) == ({"1109", "1110", "0910", "0909"}, "5.2-a")


@pytest.mark.rule("ipw", "7.5-d", "7.3-e")
@pytest.mark.parametrize(("state", "holds", "hit"), [("", "effective", "broken"), ("broken", "broken", "eliminated")])
def test_a_retreat_into_a_zone_needs_a_roll_no_higher_than_survival(state, holds, hit):
    t = position(f"I1 inf_div 1011, P1 inf_div 1010 {state}, P2 depot 1110, {SPARE}", "combat", result="-/O")
    t.attack("1010").do("retreat")
    assert t.copy().do("hex:1109").asks == ("India", "advance")
    assert t.do("hex:1110").asks == ("chance", "7.5-d")
    assert (t.copy().do(4).health("P1"), t.do(5).health("P1")) == (holds, hit)
    assert t.lines("7.5-d")[0].text == "P1 rolls 5 for survival in an enemy zone, needing 1-4, and is hit."


@pytest.mark.rule("ipw", "7.5-d")
def test_the_outer_ring_calls_for_that_roll_and_a_helicopter_makes_it_too():
    t = position("U1 us_air_cavalry 1011, I1 heli_lift 1010", "combat", result="-/O", phasing="Pakistan")
    assert t.attack("1010").do("retreat", "hex:1009").asks == ("chance", "7.5-d")
