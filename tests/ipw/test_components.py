"""1.0: the scale, the maps and the counters."""

import pytest

import wartable
from tests.ipw.positions import SPARE, Table, position
from wartable.board import grid


@pytest.fixture(scope="module")
def war():
    return Table(wartable.new_game("ipw", "1971", seed=1, dice="manual"))


@pytest.mark.rule("ipw", "1.1-a")
def test_a_turn_is_two_days_and_a_hex_thirty_kilometres(war):
    dates = [position(SPARE, start="1965-09-26", turn=turn).seen()["date"] for turn in (1, 2, 3)]
    assert dates == ["26-27 September 1965", "28-29 September 1965", "30 September-1 October 1965"]
    places = war.game.state.kit.theatre.places
    # Lahore to Karachi is 1,030 km as the crow flies, and a path of hexes is up to 15% longer than a straight line.
    assert 1000 <= 30 * grid.distance(places["Lahore"], places["Karachi"]) <= 1200


@pytest.mark.rule("ipw", "1.3-a")
def test_no_march_leads_from_one_map_to_the_other():
    t = position("I1 heli_lift 1503", maps=["west", "east"]).do("unit:I1")
    assert (max(t.ends), t.refusal("hex:5103"), t.offers("box:central_india")) == ("1509", "1.3-a", True)
    assert position("I1 heli_lift 1503").do("unit:I1").refusal("hex:5103") == "1.3-a"


@pytest.mark.rule("ipw", "1.3-b")
def test_kashmir_is_india_as_far_as_the_cease_fire_line(war):
    theatre = war.game.state.kit.theatre
    towns = ("Srinagar", "Jammu", "Leh", "Muzaffarabad", "Gilgit", "Lahore")
    assert [town for town in towns if theatre.places[town] in theatre.home["India"]] == ["Srinagar", "Jammu", "Leh"]
    assert [town for town in towns if theatre.places[town] not in theatre.region("Kashmir")] == ["Lahore"]


@pytest.mark.rule("ipw", "1.4-a", "1.4-c")
def test_a_broken_unit_fights_and_moves_by_its_other_face():
    t = position("I1 arm_div 1210, I2 arm_div 1410 broken, I3 arm_div 0402 broken, P1 inf_div 0401 broken")
    assert [t.counter(unit)["ratings"] for unit in ("I1", "I2")] == [[6, 2, 5], [3, 2, 3]]
    assert [max(t.reach(unit).values()) for unit in ("I1", "I2")] == ["5", "3"]
    assert t.do("end").attack("0401").battle[:2] == (3, 2)


@pytest.mark.rule("ipw", "1.4-b")
@pytest.mark.parametrize("unit", ["garrison_strong 1011", "inf_bde_weak 1011 broken"])
def test_a_strength_in_brackets_cannot_attack(unit):
    t = position(f"I1 {unit}, P1 inf_div 1010, {SPARE}", "combat")
    assert (t.counter("I1")["ratings"][0][0], t.refusal("hex:1010"), t.refusal("unit:I1")) == ("(", "1.4-b", "1.4-b")


@pytest.mark.rule("ipw", "1.4-b")
def test_a_strength_in_brackets_defends():
    assert position("I1 inf_div 1011, P1 garrison_strong 1010", "combat").attack("1010").battle == (4, 2, "2:1")


@pytest.mark.rule("ipw", "1.4-d")
def test_an_aircraft_has_four_ratings():
    t = position("I1 mig21 central_india, I2 mig21 central_india broken, U1 us_b52 far_east")
    assert [t.counter(unit)["ratings"] for unit in ("I1", "I2", "U1")] == [[4, 2, 3, 12], [2, 1, 3, 12], [0, 8, 4, "U"]]


@pytest.mark.rule("ipw", "1.4-e")
def test_six_nations_fight_on_two_sides():
    t = position("I1 inf_bde 1210, M1 inf_bde 1210, S1 inf_bde 1210, P1 inf_bde 0410, K1 inf_bde 0410, U1 inf_bde 0410")
    assert t.options == ["unit:I1", "unit:M1", "unit:S1", "end"]
    assert t.pass_to("Pakistan", "Movement").options == ["unit:P1", "unit:K1", "unit:U1", "end"]
    assert len({str(t.counter(unit)["colours"]) for unit in ("I1", "M1", "S1", "K1", "U1")}) == 5
    assert position("R1 inf_bde 1210", era="1990s").counter("R1")["side"] == "India"


@pytest.mark.rule("ipw", "1.4-f")
def test_a_paratrooper_is_both_airborne_and_light():
    t = position("I1 para_bde central_india, P1 inf_bde 1010", ground={"1010": "rough"})
    assert t.move("I1", "1011").do("end").attack("1010").battle[0] == 4


@pytest.mark.rule("ipw", "1.5-a", "8.2-j")
def test_a_six_with_a_modifier_of_two_is_read_as_eight():
    t = position("I1 arm_bde 1011, I2 inf_bde_weak 1009, P1 inf_div 1010", "combat").attack("1010", die=6)
    assert "4 against 4 is 1:1, column 3. Die 6 +2 = 8: -/BR" in t.says("8.2-j")  # 6 is S/SR and 7 is -/SR
