"""16.0: the superpowers. Calling one in costs 10 points."""

import csv

import pytest

import wartable
from tests.ipw.skies import FRONT, modern, sky

AMERICANS = "U1 us_marine far_east d:0, U2 us_mech far_east d:1, U3 us_airborne far_east d:3"
SOVIETS = "S1 su_airborne ussr d:0, S2 su_tank ussr d:1, S3 su_heli ussr d:3"
SHIPPED = next(title for title in wartable.games() if title.id == "ipw").folder
CLASH = "S1 su_tank 0908, U1 us_marine 0808"


def crisis(phasing, india=0, pakistan=0, on=True, **more):
    points, options = {"India": india, "Pakistan": pakistan}, {"intervention": on}
    units = f"{FRONT}, {AMERICANS}, {SOVIETS}"
    return sky(units, "reinforcement", phasing=phasing, points=points, options=options, **more)


def ashore(units, **more):
    return sky(units, phasing="Pakistan", **more)


@pytest.mark.rule("ipw", "16.0-a")
def test_without_the_option_nobody_is_called_and_no_superpower_waits():
    t = crisis("Pakistan", india=40, on=False)
    assert (t.asks, len(t.seen()["counters"])) == (("Pakistan", "move"), 4)
    assert crisis("Pakistan", india=40).asks == ("Pakistan", "intervention")


@pytest.mark.rule("ipw", "16.0-a")
def test_a_scenario_that_starts_with_the_americans_needs_the_option_only_for_the_other_side():
    t = crisis("India", on=False, intervened=["Pakistan"])
    assert (t.asks, t.pass_to("Pakistan", "Movement").at("U1")) == (("India", "move"), "Far East")


@pytest.mark.rule("ipw", "16.1-a")
@pytest.mark.parametrize(
    ("india", "pakistan", "may"), [(19, 0, False), (20, 0, True), (15, -5, True), (30, 11, False), (0, 20, False)]
)
def test_pakistan_may_call_when_india_leads_by_twenty(india, pakistan, may):
    t = crisis("Pakistan", india, pakistan)
    assert t.asks == ("Pakistan", "intervention" if may else "move")
    assert not may or t.do("call").says("16.1-a").startswith("Pakistan calls in the United States")


@pytest.mark.rule("ipw", "16.1-a")
def test_the_lead_includes_objectives_and_a_side_that_waits_is_asked_again():
    t = crisis("Pakistan", india=5, objectives={"1309": (15, 0)}).do("wait")
    assert (t.at("U1"), t.scores) == ("If called: D-Day", (20, 0))
    assert t.pass_to("Pakistan", "Reinforcement").when[0] == 2


@pytest.mark.rule("ipw", "16.1-b")
@pytest.mark.parametrize(("india", "pakistan", "may"), [(0, 19, False), (0, 20, True), (20, 0, False)])
def test_india_may_call_when_pakistan_leads_by_twenty(india, pakistan, may):
    t = crisis("India", india, pakistan)
    assert t.asks == ("India", "intervention" if may else "move")
    assert not may or t.do("call").says("16.1-b").startswith("India calls in the Soviet Union")


@pytest.mark.rule("ipw", "16.1-c", "16.2-a", "16.2-b", "16.2-c")
@pytest.mark.parametrize(("era", "setup", "soviets"), [("1971", "1971", "USSR"), ("1990s", "1990a", "Russia")])
def test_the_forces_listed_for_the_era_arrive_in_their_boxes(era, setup, soviets):
    names = ("land_counters.csv", "air_counters.csv", "setup_intervention.csv")
    files = {name: (SHIPPED / name).read_text(encoding="utf-8") for name in names}
    files[f"setup_{setup}.csv"] = "id,nation,name,class,place,turn"
    listed = [row for row in csv.DictReader(files[names[2]].splitlines()) if era in row["eras"].split()]
    both = {"intervened": ["India", "Pakistan"], "d_day": 1, "turn": 8}
    t = sky(FRONT, "reinforcement", era=era, setup=setup, files=files, **both)
    t.pass_to("Pakistan", "Reinforcement").do("hex:0214")
    counters = {counter["id"]: counter for counter in t.seen()["counters"]}
    assert counters.keys() - {"I9", "P9", "ID", "PD"} == {row["id"] for row in listed}
    assert {row["nation"] for row in listed} == {"USA", soviets}
    for row in listed:
        counter = counters[row["id"]]
        american = {"task_force": "0214", "naval_air": "5th Fleet"}.get(counter["symbol"], "Far East")
        assert (counter["hex"] or counter["box"]) == (american if row["nation"] == "USA" else "USSR")


@pytest.mark.rule("ipw", "16.1-d", "16.1-e")
def test_once_one_side_has_called_the_other_may_whatever_the_score_and_both_pay_once():
    t = crisis("Pakistan", india=20).do("call")
    assert (t.scores, "loses 10 points (16.1-e)" in t.says("16.1-a")) == ((20, -10), True)
    assert t.pass_to("India", "Reinforcement").do("call").scores == (10, -10)
    assert t.says("16.1-d").startswith("India calls in")
    t.do("end")
    while t.when != (2, "Pakistan", "Movement"):
        assert t.asks[1] != "intervention"
        t.pass_once()


@pytest.mark.rule("ipw", "16.1-f")
def test_arrivals_count_from_the_turn_of_the_first_call():
    t = crisis("Pakistan", india=20, turn=3).do("call")
    assert [t.at(unit) for unit in ("U1", "U2", "U3")] == ["Far East", "Arrives on turn 4", "Arrives on turn 6"]
    assert "D-Day is turn 3" in t.says("16.1-a")
    assert (t.pass_to("Pakistan", "Movement", 4).at("U2"), t.at("U3")) == ("Far East", "Arrives on turn 6")


@pytest.mark.rule("ipw", "16.1-f")
def test_a_later_caller_keeps_the_same_d_day_and_receives_all_that_is_due():
    t = crisis("India", turn=4, intervened=["Pakistan"], d_day=2).do("call")
    assert [t.at(unit) for unit in ("S1", "S2", "S3")] == ["USSR", "USSR", "Arrives on turn 5"]


def rolls_for_world_war(t):
    """How often, before the other side's turn."""
    side = t.when[1]
    while t.when[1] == side and not t.game.over:
        t.pass_once()
    return len(t.lines("16.1-h"))


@pytest.mark.rule("ipw", "16.1-g")
def test_any_number_of_clashes_bring_one_die_in_that_turns_logistics_and_none_later():
    t = sky(f"{CLASH}, S2 su_tank 0902, U2 us_marine 0802", "combat", result="-/-").attack("0808").attack("0802")
    assert (t.asks, t.when[1:]) == (("chance", "16.1-g"), ("India", "Logistics"))
    assert len(t.lines("16.1-g")) == 1
    assert len(t.pass_to("Pakistan", "Movement", 2).lines("16.1-h")) == 1


@pytest.mark.rule("ipw", "16.1-g")
@pytest.mark.parametrize(
    ("units", "segment", "answers", "rolls"),
    [
        ("S1 su_tank 0908, P1 inf_div 0808", "combat", ("hex:0808", "attack"), 0),
        ("I1 arm_div 0908, U1 us_marine 0808", "combat", ("hex:0808", "attack"), 0),
        ("I1 arm_div 0908, S1 su_fighter 0808 from:1208, U1 us_marine 0808", "combat", ("hex:0808", "attack"), 1),
        ("S1 su_tank 0908, U2 us_marine 0808, U1 us_f4 0808 from:0508", "combat", ("hex:0808", "attack"), 1),
        ("S1 su_bomber 0508 from:ussr, U1 us_f4 0508", "strike", ("hex:0508", "strike"), 1),
        ("S1 su_bomber 0508 from:ussr, U1 us_f4 0508 from:0510", "strike", ("hex:0508", "strike"), 0),
        ("S1 su_fighter 0808 from:1208, U1 us_b52 0808 from:0508", "air_superiority", (), 1),
        ("S1 su_bomber 0808 from:ussr, U1 us_f4 0808 from:0508", "air_superiority", (), 1),
        ("S1 su_bomber 0808 from:ussr, U1 us_b52 0808 from:0508", "air_superiority", (), 0),
        ("S1 su_fighter 0808 from:1208, U1 us_marine 0808", "air_defence", ("default",), 0),
    ],
)
def test_only_an_attack_by_one_superpower_on_the_other_risks_world_war(units, segment, answers, rolls):
    assert rolls_for_world_war(sky(units, segment, result="-/-").do(*answers)) == rolls


@pytest.mark.rule("ipw", "14.3-c", "16.1-g")
def test_a_defender_may_hold_back_the_only_aircraft_that_would_risk_world_war():
    units = "S1 su_tank 0908, P1 inf_div 0808, U1 us_f4 0808 from:0508, P2 sabre 0808 from:0508"
    t = sky(units, "combat", result="-/-").do("hex:0808")
    assert [column["heading"] for column in t.prompt["choices"][0]["odds"]["columns"]] == ["1:2", "1:1"]
    assert t.do("attack").asks == ("Pakistan", "support")
    given, withheld = t.copy().do("support", 1), t.do("withhold", 1)
    assert (given.totals, withheld.totals) == ((8, 4 + 4 + 2), (8, 4 + 2))
    assert (rolls_for_world_war(given), rolls_for_world_war(withheld)) == (1, 0)
    assert sky(units, "combat", clash=True).do("hex:0808", "attack").asks == ("chance", "8.2-j")


@pytest.mark.rule("ipw", "16.1-g")
def test_american_stand_off_fire_on_russians_risks_it_too():
    t = modern("U1 us_mech_90 0708, R1 su_airborne 0908", "strike", phasing="Pakistan")
    assert rolls_for_world_war(t.hit("0908", "standoff:U1")) == 1


@pytest.mark.rule("ipw", "16.1-h")
def test_on_a_six_both_sides_lose_and_on_less_the_game_goes_on():
    t = sky(CLASH, "logistics", clash=True, points={"India": 60})
    assert (t.copy().do(5).game.over, t.copy().do(1).game.over) == (False, False)
    result = t.do(6).game.result
    assert (result.winner, result.level) == (None, "defeat for both sides")
    assert t.lines("16.1-h")[0].text == "Die 6, with world war on 6: a world war begins."


@pytest.mark.rule("ipw", "16.2-b")
def test_the_task_force_arrives_in_any_sea_hex_and_it_and_its_aircraft_act_at_once():
    units = "U1 us_naval_attack 5th_fleet d:0, U0 us_task_force any_sea_hex d:0, I9 inf_div 0315"
    t = sky(units, "reinforcement", phasing="Pakistan", intervened=["Pakistan"], maps=["west", "east"])
    assert (len(t.hexes), "5707" in t.hexes, t.refusal("hex:0314")) == (7, True, "16.2-b")
    t.do("hex:0113").move("U0", "0215").move("U1", "0315").pass_to("Pakistan", "Strikes")
    assert "Strength 9" in t.hit("0315", "strike", 1).says("14.3-j")


@pytest.mark.rule("ipw", "16.2-d")
def test_americans_come_ashore_at_a_friendly_port_airfield_or_amphibious_supply_unit():
    units = "U1 us_mech far_east, U2 amphibious_supply 0112, P9 inf_div 1215, I9 inf_div 0515, U3 air_supply 0606"
    t = ashore(units, interdicted=["0510"]).do("unit:U1")
    assert t.hexes == {"0314", "0508", "1215", "0112"}
    assert [t.refusal(f"hex:{hex}") for hex in ("0606", "1208", "1515", "0510")] == ["16.2-d"] * 4
    assert "0314" not in ashore("U1 us_mech far_east", destroyed=["0314"]).do("unit:U1").hexes


@pytest.mark.rule("ipw", "16.2-e")
def test_from_the_far_east_airborne_units_drop_and_amphibious_units_land():
    t = ashore("U1 us_airborne far_east, U2 us_marine far_east, U3 us_mech far_east")
    assert (t.with_unit("U2").refusal("hex:1002"), t.with_unit("U3").refusal("hex:0313")) == ("16.2-d", "16.2-d")
    assert (t.move("U1", "1002").at("U1"), t.move("U2", "0313").at("U2")) == ("1002", "0313")


@pytest.mark.rule("ipw", "16.2-f")
def test_a_unit_from_the_far_east_moves_no_more_in_that_impulse_but_fights():
    t = ashore("U1 us_mech far_east, I9 inf_div 0507", result="-/-")
    assert t.with_unit("U1").refusal("via:0508")
    assert t.move("U1", "0508").refusal("unit:U1") == "5.0-c"
    assert t.do("end").attack("0507").totals == (8, 4)
    assert (t.seen()["stage"], t.offers("unit:U1")) == ("Impulse 2", True)


@pytest.mark.rule("ipw", "16.2-g")
def test_americans_withdraw_from_an_entry_point_even_in_a_zone_as_their_whole_move():
    here = "U1 us_mech 0508, U2 us_mech 0314, U3 us_mech 0112, U4 amphibious_supply 0112, U5 us_f4 0508"
    t = ashore(f"{here}, U6 us_mech 0511, P9 inf_div 0508, I9 inf_div 0507")
    assert t.with_unit("U6").refusal("box:far_east") == "16.2-g"
    assert t.with_unit("U6").do("via:0510").refusal("box:far_east") == "16.2-g"
    assert t.with_unit("P9").refusal("box:far_east") == "5.5-i"
    for unit in ("U1", "U2", "U3", "U5"):
        assert (t.transfer(unit, "far_east").at(unit), t.refusal(f"unit:{unit}")) == ("Far East", "5.0-c")
    assert len(t.lines("16.2-g")) == 4


@pytest.mark.rule("ipw", "16.1-c")
def test_a_side_with_no_force_listed_calls_nobody_and_one_that_waits_is_logged():
    t = sky(
        f"{FRONT}, {SOVIETS}", "reinforcement", phasing="Pakistan", points={"India": 20}, options={"intervention": True}
    )
    assert t.asks == ("Pakistan", "move")
    assert crisis("Pakistan", india=20).do("wait").says("16.1-a") == "Pakistan does not call in the United States."


@pytest.mark.rule("ipw", "16.1-h", "16.1-g", "14.3-c")
def test_a_world_war_ends_the_phase_at_once_and_aircraft_held_back_are_logged():
    t = sky("S1 su_tank 0908 complete", "logistics", clash=True).do(6)
    assert (t.game.log()[-1].rule, t.lines("9.1-a")) == ("16.1-h", [])
    t = sky("S1 su_tank 0908, P1 inf_div 0808, U1 us_f4 0808 from:0508", "combat").do("hex:0808", "attack")
    assert (t.copy().do("support").lines("14.3-c"), len(t.do("withhold").lines("14.3-c"))) == ([], 1)


@pytest.mark.rule("ipw", "16.2-d")
def test_a_port_serves_the_side_that_holds_it_and_only_amphibious_supply_is_one():
    t = ashore("U1 us_mech far_east, I9 inf_div 0314, P9 inf_div 1515, U2 us_marine 0112").do("unit:U1")
    assert t.hexes == {"1515", "0508", "0510", "0515"}
    assert "0314" not in ashore("U1 us_mech far_east", contaminated=["0314"]).do("unit:U1").hexes


@pytest.mark.rule("ipw", "16.2-a", "16.2-c")
def test_each_box_has_its_own_rule_of_arrival():
    t = crisis("India", intervened=["India", "Pakistan"]).pass_to("Pakistan", "Movement")
    assert (t.says("16.2-a"), t.says("16.2-c")) == ("S1 arrives in USSR.", "U1 arrives in Far East.")
