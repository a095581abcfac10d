"""10.4: landings and assaults from the sea."""

import pytest

from tests.ipw.positions import SPARE, position

# Line 01 is sea from 0104 to 0107. 0206 is beside 0105 and 0106, and 0205 beside 0104 and 0105.
LAND = {"ground": dict.fromkeys(["0104", "0105", "0106", "0107"], "sea") | {"0208": "glacier"}}
COAST = {"0103", "0204", "0205", "0206", "0207", "0108"}  # and the glacier


def play(units, segment="movement", **more):
    return position(f"{units}, {SPARE}", segment, **LAND, **more)


@pytest.mark.rule("ipw", "10.4-a", "10.4-b")
@pytest.mark.parametrize(
    ("marine", "enemy", "side"),
    [("I1 marine_bde central_india", "P1", "India"), ("U1 us_marine far_east", "I1", "Pakistan")],
)
def test_from_its_box_a_marine_lands_on_a_free_coast_or_stops_at_sea_beside_an_enemy(marine, enemy, side):
    t = play(f"{marine}, {enemy} inf_div 0206", phasing=side).do(f"unit:{marine[:2]}")
    assert {hex for hex in t.ends if hex < "15"} == COAST - {"0206"} | {"0105", "0106"}
    assert [t.refusal(f"hex:{hex}") for hex in ("0206", "0104", "0208")] == ["5.2-a", "10.4-b", "5.2-b"]
    assert t.do("hex:0205").says("10.4-b").endswith("to 0205.")


@pytest.mark.rule("ipw", "10.4-a")
def test_nothing_goes_by_sea_from_the_map_and_nothing_that_is_not_amphibious():
    t = play("I1 marine_bde 0103, I2 inf_bde central_india")
    assert (t.copy().do("unit:I1").refusal("hex:0108"), COAST & {*t.reach("I2")}) == ("10.4-a", set())


@pytest.mark.rule("ipw", "10.4-b", "10.4-d")
@pytest.mark.parametrize("unit", ["marine_bde central_india broken", "amphibious_supply central_india"])
def test_a_unit_that_cannot_attack_lands_but_does_not_stop_at_sea(unit):
    t = play(f"I1 {unit}, P1 inf_div 0206").do("unit:I1")
    assert ("0205" in t.ends, t.refusal("hex:0105")) == (True, "10.4-b")


@pytest.mark.rule("ipw", "10.4-b", "SCN-a")
def test_no_unit_stops_at_sea_off_a_hex_that_it_could_not_attack():
    assert play("I1 marine_bde central_india, P1 mtn_div 0208").do("unit:I1").refusal("hex:0107") == "10.4-b"
    t = play("I1 marine_bde central_india, P1 inf_div 0206", kashmir_only_until=1).do("unit:I1")
    assert (min(t.ends)[:2], t.refusal("hex:0205")) == ("15", "SCN-a")


@pytest.mark.rule("ipw", "10.4-c")
def test_a_unit_that_has_landed_moves_no_further_and_fights_as_any_other():
    t = play("I1 marine_bde central_india, P1 inf_div 0206", result="-/-", doctrine={"India": 2}).do("unit:I1")
    assert (t.offers("via:0205"), t.do("hex:0205").refusal("unit:I1")) == (False, "5.0-c")
    assert "end" in t.do("end").options
    assert (t.attack("0206").health("I1"), t.at("I1"), "unit:I1" in t.do("end").options) == ("effective", "0205", True)


@pytest.mark.rule("ipw", "10.4-d")
def test_a_unit_at_sea_must_attack_and_must_join_an_attack_on_its_only_target():
    t = play("I1 marine_bde central_india, I2 inf_div 0306, P1 inf_div 0206").move("I1", "0106").do("end")
    assert (t.refusal("end"), t.do("hex:0206").refusal("leave:I1")) == ("10.4-d", "10.4-d")


@pytest.mark.rule("ipw", "10.4-d")
def test_with_two_targets_it_may_leave_one_to_others_but_must_then_attack_the_second():
    t = play("I1 marine_bde 0105, I2 inf_div 0306, P1 inf_div 0206, P2 inf_div 0205", "combat", result="-/-")
    assert (t.attack("0206", "I1").at("I1"), t.refusal("end")) == ("0105", "10.4-d")


@pytest.mark.rule("ipw", "10.4-d", "10.4-e")
def test_a_unit_left_with_nothing_to_attack_lands_beside_it_or_sails_back():
    t = play("I1 marine_bde 0106", "combat").do("end")
    assert (t.options, t.refusal("hex:0205")) == (["hex:0206", "hex:0207", "back"], "10.4-b")
    assert (t.copy().do("hex:0207").at("I1"), t.do("back").at("I1")) == ("0207", "Central India")
    assert (t.health("I1"), t.says("10.4-d")) == ("effective", "I1 sails back to Central India.")


@pytest.mark.rule("ipw", "10.4-e")
def test_after_clearing_the_hex_a_unit_advances_or_sails_back_unharmed():
    t = play("I1 marine_bde 0106, I2 marine_bde 0105, P1 inf_div 0206", "combat", result="-/E").attack("0206")
    t.do("leave:I2", "advance")
    assert (t.at("I1"), t.at("I2"), t.health("I1", "I2")) == ("0206", "Central India", "effective effective")
    assert [line.text for line in t.lines("10.4-e")] == ["I1 advances into 0206.", "I2 sails back to Central India."]


@pytest.mark.rule("ipw", "10.4-f", "10.4-g")
def test_a_failed_assault_eliminates_the_broken_at_sea_and_sends_the_rest_home_broken():
    units = "U1 us_marine 0106, U2 us_marine 0106, U3 us_marine 0105 broken, U4 us_marine 0205 broken, I1 inf_div 0206"
    t = play(units, "combat", result="S/-", phasing="Pakistan").attack("0206").do(1, 6, 1, 1)
    assert t.health("U1", "U2", "U3", "U4") == "broken eliminated eliminated broken"
    assert (t.at("U1"), t.at("U4"), len(t.lines("10.4-f"))) == ("Far East", "0205", 2)
    assert t.lines("10.4-g")[0].text == "U1 is broken in the failed assault."


@pytest.mark.rule("ipw", "10.4-g")
def test_indians_go_back_to_central_india():
    t = play("I1 marine_bde 0106, P1 inf_div 0206", "combat", result="-/B").attack("0206")
    assert (t.at("I1"), t.health("I1")) == ("Central India", "broken")


@pytest.mark.rule("ipw", "10.4-g", "10.4-a")
def test_a_pakistani_unit_has_no_box_to_sail_from_or_back_to():
    t = play("P1 marine_bde 0106, I1 inf_div 0206", "combat", result="-/-", phasing="Pakistan").attack("0206")
    assert t.health("P1") == "eliminated"
    assert play("P1 marine_bde 0103", phasing="Pakistan").do("unit:P1").refusal("hex:0108") == "5.0-b"


@pytest.mark.rule("ipw", "10.4-d", "10.4-e")
def test_an_assault_is_not_made_unasked_and_a_landing_after_it_is_logged():
    t = position("I1 marine_bde 0106, P1 inf_div 0206", "combat", **LAND)
    assert (t.asks, t.options, t.blame("end")) == (("India", "attack"), ["hex:0206"], "10.4-d 0106")
    assert play("I1 marine_bde 0106", "combat").do("end", "hex:0207").lines("10.4-e")[0].path == ["0106", "0207"]


@pytest.mark.rule("ipw", "10.4-d", "8.1-d", "SCN-a")
def test_a_unit_at_sea_is_not_bound_to_an_attack_that_it_cannot_make():
    for more in ({"resolved": ["0206"]}, {"kashmir_only_until": 1}):
        assert "end" in play("I1 marine_bde 0106, P1 inf_div 0206", "combat", **more).options
    assert "end" in play("I1 marine_bde 0106 broken, P1 inf_div 0206", "combat").options
    assert "end" in play("I1 marine_bde 0107, P1 mtn_div 0208", "combat").options


@pytest.mark.rule("ipw", "10.4-b", "18.0-e", "4.0-b")
def test_no_assault_is_launched_at_level_zero_or_on_a_map_that_has_no_impulse():
    units = "I1 marine_bde central_india, P1 inf_div 0206"
    assert not {"0105", "0106"} & set(play(units, doctrine={"India": 0}).reach("I1"))
    assert {hex[0] for hex in play(units, maps=["west", "east"], impulse=2).reach("I1")} == {"5"}


@pytest.mark.rule("ipw", "10.4-a", "10.4-b")
def test_only_a_marine_in_its_box_is_told_of_assaults_and_only_supply_is_shifted():
    t = play("I1 marine_bde 0103, I2 inf_bde central_india, I3 marine_bde central_india, I4 inf_bde 0204")
    assert t.copy().do("unit:I2").unexplained({"hex:0105": "5.2-b 0105 cannot stop at sea"}) == {}
    assert t.copy().do("unit:I3").unexplained({"hex:0505": "5.5-c 0505 or on a coast"}) == {}
    assert "coast" not in t.copy().do("unit:I2").reason("hex:0505")
    assert t.copy().do("unit:I4").blame("hex:0108") == "5.0-b 0108"
    assert [*map(t.do("unit:I1").blame, ("hex:0104", "hex:0808", "box:central_india"))] == [
        "5.2-b 0104",
        "5.0-b 0808",
        "5.5-b 0103",
    ]
