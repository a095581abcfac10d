"""13.0: interception. A Mirage III has radius 20 and an F-16 has 24; line 05 runs north from the airfield at 0515."""

import pytest

from tests.ipw.skies import BOTH_MAPS, FRONT, modern, sky


def raid(t):
    """India's Hunter flies over 0808, and its movement ends."""
    return t.pass_to("India", "Movement").move("I1", "0808").do("end")


def next_impulse(t):
    stage = t.seen()["stage"]
    while t.seen()["stage"] == stage:
        t.pass_once()
    return t


def three_impulses(level):
    return sky("I1 hunter 1208, P1 sabre 0508, U1 us_f4 0510", doctrine={"India": 3, "Pakistan": level, "USA": 3})


@pytest.mark.rule("ipw", "13.1-a")
@pytest.mark.parametrize("level", [1, 2])
def test_an_aircraft_intercepts_in_as_many_impulses_as_its_level(level):
    t = three_impulses(level)
    for _ in range(level):
        next_impulse(raid(t).move("P1", "0808"))
    assert (raid(t).refusal("unit:P1"), t.offers("unit:U1")) == ("13.1-a", True)


@pytest.mark.rule("ipw", "13.1-a")
def test_the_owner_picks_the_impulse_and_intercepts_once_in_it():
    t = next_impulse(raid(three_impulses(1)).do("end"))
    assert raid(t).move("P1", "0808").move("U1", "0808").refusal("unit:U1") == "5.0-c"


@pytest.mark.rule("ipw", "13.1-a")
def test_level_two_gets_one_interception_against_an_enemy_with_one_impulse():
    t = sky("I1 hunter 1208, P1 sabre 0508", doctrine={"India": 2}, first="Pakistan")
    t.move("P1", "0908").do("end").move("I1", "0908").pass_to("Pakistan", "Movement", 2)
    assert [line.text for line in t.lines("13.2-a")] == ["I1 intercepts from 1208 to 0908."]
    assert t.move("P1", "0908").do("end").offers("unit:I1")


@pytest.mark.rule("ipw", "13.1-a")
def test_from_central_india_a_second_interception_is_open_on_the_level_two_map_only():
    units = "I1 canberra central_india reactions:1, I2 heli_lift 1208, P1 sabre {} from:0508"
    t = sky(units.format("1508"), "reaction", phasing="Pakistan", maps=BOTH_MAPS, reacting=["I2"])
    assert t.refusal("unit:I1") == "13.1-a"
    assert sky(units.format("5104"), "reaction", phasing="Pakistan", maps=BOTH_MAPS).offers("unit:I1")


@pytest.mark.rule("ipw", "13.1-b")
def test_an_attack_without_a_move_lets_land_units_react_but_no_aircraft():
    t = sky(f"{FRONT}, I1 inf_bde 1010, I2 gnat 1208, P1 sabre 0508, P2 arm_bde 0607", reacting=["P2"])
    still = t.copy().do("end")
    assert (still.offers("unit:P2"), still.refusal("unit:P1")) == (True, "13.1-b")
    assert t.copy().move("I1", "1011").do("end").offers("unit:P1")
    assert t.transfer("I2", "1210").do("end").offers("unit:P1")


@pytest.mark.rule("ipw", "13.1-c")
def test_an_interceptor_has_half_its_radius_out_and_all_of_it_home():
    t = sky("P1 mirage3 0515, I1 canberra 0505 from:1208, I2 canberra 0504 from:1208", "reaction").do("unit:P1")
    assert (t.hexes, t.refusal("hex:0504")) == ({"0505"}, "13.1-c")
    assert t.do("hex:0505").says("13.2-a").splitlines()[1:] == [
        "10 of 10 radius points (12.1-a).",
        "An interceptor has half its radius (13.1-c).",
    ]
    assert "14 of 14" in sky("P1 sabre 0501 from:0508", "landing").do("unit:P1", "base:0515").says("12.0-d")


@pytest.mark.rule("ipw", "13.1-c")
def test_half_a_radius_is_rounded_down():
    head = "class,type,air_superiority,strike,countermeasures,radius,standoff,broken_air_superiority,broken_strike"
    files = {"air_counters.csv": f"{head}\nodd,tactical,1,1,1,15,no,0,0"}
    units = "P1 odd 0515, P2 odd 0510, I1 odd 0507 from:1208"
    assert sky(units, "reaction", files=files).refusal("unit:P1") == "13.1-c"
    assert sky(units.replace("0507", "0508"), "reaction", files=files).offers("unit:P1")


@pytest.mark.rule("ipw", "13.1-c")
def test_unlimited_range_is_not_halved_and_nothing_less_intercepts_from_the_far_east():
    t = sky(f"{FRONT}, U1 us_b52 far_east, U2 us_f4 far_east", "reaction")
    assert (t.with_unit("U1").hexes, t.refusal("unit:U2")) == ({"0808"}, "12.4-a")


@pytest.mark.rule("ipw", "5.6-d", "5.6-e")
def test_an_interceptor_goes_only_to_enemy_aircraft_or_a_threatened_friend():
    t = sky(f"{FRONT}, P1 sabre 0508, P8 inf_div 0606, I1 gnat 0707 from:1208", "reaction").do("unit:P1")
    assert t.hexes == {"0707", "0808"}
    assert [t.refusal(answer) for answer in ("hex:0606", "hex:0908", "base:0510")] == ["5.6-d"] * 3


@pytest.mark.rule("ipw", "13.1-d")
def test_awacs_gives_a_side_its_whole_radius_and_no_more():
    units = "I1 mig21 1215, P1 b57 1203 from:0508, P2 b57 1202 from:0508"
    t = modern(units, "reaction", phasing="Pakistan").do("unit:I1")
    assert (t.hexes, t.refusal("hex:1202")) == ({"1203"}, "12.1-a")
    assert "whole radius (13.1-d)" in t.do("hex:1203").says("13.2-a")


@pytest.mark.rule("ipw", "13.1-d")
@pytest.mark.parametrize(
    ("scenario", "reaches"),
    [({}, False), ({"awacs": ["Pakistan"]}, True), ({"intervened": ["Pakistan"]}, True)],
    ids=["india's alone", "its own", "lent by the americans"],
)
def test_awacs_comes_from_the_scenario_or_from_a_superpower_that_is_in(scenario, reaches):
    units = "P1 f7 0515, P2 f7 0508, I1 jaguar 0503 from:1208, U1 us_f15 far_east d:3"
    t = modern(units, "reaction", options={"intervention": True}, **scenario)
    assert t.offers("unit:P1") == reaches


@pytest.mark.rule("ipw", "13.1-d")
@pytest.mark.parametrize(("intervened", "hexes"), [([], {"1209"}), (["India"], {"1209", "1203"})])
def test_russia_lends_its_awacs_to_india(intervened, hexes):
    units = "I1 mig21 1215, P1 b57 1209 from:0508, P2 b57 1203 from:0508"
    t = modern(units, "reaction", phasing="Pakistan", awacs=["Russia"], intervened=intervened)
    assert t.do("unit:I1").hexes == hexes


@pytest.mark.rule("ipw", "13.1-e")
@pytest.mark.parametrize(
    ("americans", "intervened"),
    [("", ["Pakistan"]), ("", ["India", "Pakistan"]), ("U1 us_marine_90 far_east", [])],
    ids=["called", "with russia in too", "set up"],
)
def test_the_americans_take_away_the_other_sides_awacs(americans, intervened):
    units = f"I1 mig21 1215, P1 b57 1209 from:0508, P2 b57 1208 from:0508, {americans}"
    t = modern(units, "reaction", phasing="Pakistan", intervened=intervened).do("unit:I1")
    assert (t.hexes, t.refusal("hex:1208")) == ({"1209"}, "13.1-e")
    assert "(13.1-e)" in t.do("hex:1209").says("13.2-a")


@pytest.mark.rule("ipw", "13.1-e")
def test_americans_who_have_not_been_called_jam_nothing():
    units = "I1 mig21 1215, P1 b57 1203 from:0508, U1 us_marine_90 far_east d:0"
    assert modern(units, "reaction", phasing="Pakistan", options={"intervention": True}).offers("unit:I1")


@pytest.mark.rule("ipw", "13.2-a")
def test_an_interceptor_fights_for_the_air_and_then_supports_the_defence():
    t = sky(f"{FRONT}, I1 hunter 0808 from:1208, P1 sabre 0508", "reaction").move("P1", "0808").do("end", 1, 1, 3, 5)
    assert t.health("I1") == "broken"
    assert t.pass_to("India", "Land Combat").attack("0808", "I1").totals == (4, 4 + 2)


@pytest.mark.rule("ipw", "13.2-b")
def test_an_interceptor_neither_strikes_nor_fires_stand_off_weapons():
    units = f"{FRONT}, P1 f16 0908 from:0508, I1 jaguar 0808 from:1208"
    t = modern(units, "strike")
    assert (t.asks, t.hexes) == (("India", "strike"), {"0808"})
    refusals = [t.copy().hit("0808").refusal(answer) for answer in ("unit:P1", "standoff:P1", "special:P1")]
    assert (refusals, t.do("end").asks) == (["13.2-b"] * 3, ("India", "attack"))


@pytest.mark.rule("ipw", "13.2-c")
def test_an_interceptor_loses_its_next_turn_and_no_more():
    t = raid(sky("I1 hunter 1208, P1 sabre 0508, P2 sabre 0508")).move("P1", "0808")
    assert ("Op. Complete" in t.tags("P1"), "loses its next turn" in t.says("13.2-c")) == (True, True)
    assert (t.pass_to("Pakistan", "Movement").refusal("unit:P1"), t.offers("unit:P2")) == ("5.6-k", True)
    assert (t.pass_to("India", "Movement").tags("P1"), t.pass_to("Pakistan", "Movement").offers("unit:P1")) == (
        [],
        True,
    )


@pytest.mark.rule("ipw", "5.6-d", "12.1-a", "13.1-c")
def test_an_interceptor_that_stays_on_the_ground_is_told_whether_nothing_calls_or_it_is_too_far():
    units = "I1 mig21 1215, I2 heli_90 1208"
    t = modern(units, "reaction", phasing="Pakistan", reacting=["I2"])
    assert t.unexplained({"unit:I1": "5.6-d 1215 no enemy aircraft or threatened friend to fly to"}) == {}
    t = modern(f"{units}, P1 b57 1201 from:0508", "reaction", phasing="Pakistan", reacting=["I2"])
    assert t.unexplained({"unit:I1": "12.1-a 1215 within 12 radius points"}) == {}
    t = sky("P1 mirage3 0515, I1 canberra 0505 from:1208, I2 canberra 0504 from:1208", "reaction").do("unit:P1")
    assert t.reason("hex:0504") == "0504 is 11 radius points away, and P1 has 10. An interceptor has half its radius"


@pytest.mark.rule("ipw", "12.3-e", "5.6-d")
def test_a_pinned_interceptor_lands_nowhere_and_one_aboard_is_never_pinned():
    t = sky(f"{FRONT}, I1 hunter 0508 from:1208, P1 sabre 0508", "reaction").do("unit:P1")
    assert t.refusal("base:0508") == "5.6-d"
    t = sky(f"{FRONT}, U0 us_task_force 0214, U1 us_f14 5th_fleet, I1 canberra 0214 from:1215", "reaction")
    assert t.with_unit("U1").hexes == {"0214", "0808"}


@pytest.mark.rule("ipw", "13.2-c", "5.6-g")
def test_a_second_interception_brings_no_second_marker():
    t = raid(next_impulse(raid(three_impulses(2)).move("P1", "0808"))).move("P1", "0808")
    assert (len(t.lines("13.2-a")), len(t.lines("13.2-c"))) == (2, 1)


@pytest.mark.rule("ipw", "13.1-d")
@pytest.mark.parametrize(("awacs", "reaches"), [("USA", True), ("Russia", False), ("India", False)])
def test_pakistan_borrows_awacs_from_its_own_superpower_alone(awacs, reaches):
    units = "P1 f7 0515, P2 f7 0508, I1 jaguar 0503 from:1208"
    assert modern(units, "reaction", intervened=["India", "Pakistan"], awacs=[awacs]).offers("unit:P1") == reaches
