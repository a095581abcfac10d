"""18.0: the American air campaign, and C-3-I level 0."""

import pytest

import wartable
from tests.ipw.positions import PACK
from tests.ipw.skies import FRONT, modern, sky

CAMPAIGN = {"air_campaign": True}


def campaign(units, segment="movement", options=(), **more):
    return modern(units, segment, intervened=["Pakistan"], options=CAMPAIGN | dict(options), **more)


def level_zero(units, segment="movement", **more):
    return campaign(units, segment, doctrine={"India": 1}, **more)


@pytest.mark.rule("ipw", "18.0-a")
@pytest.mark.parametrize(
    "scenario",
    [{"era": "1971", "intervened": ["Pakistan"]}, {"era": "1990s"}, {"era": "1990s", "intervened": ["India"]}],
)
def test_the_campaign_needs_the_1990s_and_the_americans_from_the_start(scenario):
    with pytest.raises(wartable.WartableError, match="air_campaign"):
        sky(FRONT, options=CAMPAIGN | {"intervention": True}, **scenario)


@pytest.mark.rule("ipw", "18.0-a", "18.0-b")
def test_it_is_open_in_the_third_scenario_where_it_costs_pakistan_twenty():
    games = [wartable.new_game("ipw", "1990c", 1, {"air_campaign": on}) for on in (False, True)]
    without, flown = ([goal["have"] for goal in game.view()["position"]["standing"]["goals"]] for game in games)
    assert (flown[0] - without[0], flown[1] - without[1]) == (0, -20)
    told = [[line.detail[0] for line in game.log() if line.rule == "18.0-a"] for game in games]
    assert told == [[], ["Pakistan loses 20 points (18.0-b)."]]


@pytest.mark.rule("ipw", "18.0-b", "18.0-c")
def test_every_enemy_aircraft_is_gone_for_no_points_and_none_comes_later():
    theirs = "I1 jaguar 1208, I2 jaguar central_india turn:2, R1 ru_su27 ussr d:0, R2 su_airborne ussr d:0"
    t = campaign(f"{theirs}, P1 f16 0508, U1 us_f15 far_east", options={"intervention": True})
    assert ({c["id"] for c in t.seen()["counters"]}, t.scores) == ({"R2", "P1", "U1", "ID", "PD"}, (0, -20))


@pytest.mark.rule("ipw", "18.0-d")
@pytest.mark.parametrize(("before", "after"), [(3, 1), (2, 1), (1, 0), ("echelon", 1)])
def test_enemy_levels_fall_and_friendly_levels_stand(before, after):
    t = campaign(f"{FRONT}, U1 us_marine far_east", doctrine={"India": before})
    lines = [line for panel in t.seen()["panels"] for line in panel["lines"] if "C-3-I" in line]
    assert lines == [f"India: C-3-I {after}", "Pakistan: C-3-I 2", "USA: C-3-I 3"]
    assert t.move("I9", "1008").do("end").when[1] == "Pakistan"


@pytest.mark.rule("ipw", "18.0-d")
def test_a_unit_brought_down_to_level_one_moves_and_attacks_and_reacts_once():
    t = campaign(FRONT).move("I9", "0907").do("end")
    assert t.attack("0808").totals == (4, 4)
    units = f"{FRONT}, I1 heli_90 1208, I2 heli_90 1208 reactions:1"
    t = campaign(units, "reaction", phasing="Pakistan", reacting=["I1", "I2"])
    assert (t.offers("unit:I1"), t.refusal("unit:I2")) == (True, "5.6-g")


@pytest.mark.rule("ipw", "18.0-e")
def test_at_level_zero_each_unit_moves_or_attacks():
    t = level_zero(f"{FRONT}, I1 inf_div 1007, I2 missile_90 1108, I3 missile_90 1108")
    t.move("I1", "0907").move("I2", "1109").do("end")
    assert (t.copy().hit("0808").refusal("standoff:I2"), t.copy().hit("0808").offers("standoff:I3")) == ("18.0-e", True)
    assert (t.do("end", "hex:0808").refusal("unit:I1"), t.do("attack", 1).totals) == ("18.0-e", (4, 4))


@pytest.mark.rule("ipw", "18.0-e")
def test_at_level_zero_a_unit_has_no_second_impulse():
    t = sky(f"{FRONT}, S1 su_tank 1208", impulse=2, doctrine={"India": 0})
    assert (t.refusal("unit:I9"), t.offers("unit:S1")) == ("18.0-e", True)


@pytest.mark.rule("ipw", "18.0-f")
def test_at_level_zero_nothing_reacts():
    units = f"{FRONT}, I1 heli_90 1208, R1 ru_heli_90 1208"
    t = level_zero(units, "reaction", phasing="Pakistan", reacting=["I1", "R1"])
    assert (t.refusal("unit:I1"), t.offers("unit:R1")) == ("18.0-f", True)


@pytest.mark.rule("ipw", "18.0-f")
def test_at_level_zero_nothing_intercepts_whatever_the_doctrine_table_allows():
    doctrine = (PACK / "doctrine.csv").read_text().replace("1971,India,west,1,1", "1971,India,west,0,1")
    t = sky(
        f"{FRONT}, I1 gnat 1208, S1 su_fighter 1208", "reaction", phasing="Pakistan", files={"doctrine.csv": doctrine}
    )
    assert (t.refusal("unit:I1"), t.offers("unit:S1")) == ("18.0-f", True)
