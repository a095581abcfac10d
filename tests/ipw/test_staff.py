"""The staff in small positions where the right choice is plain."""

import pytest

import wartable
from tests.ipw.positions import SPARE, position
from tests.tables import chain
from wartable.games.ipw.rules import strengths
from wartable.games.ipw.staff import Staff, answers
from wartable.games.ipw.staff.odds import Fight, odds_on
from wartable.games.ipw.staff.plans import Aim, Task
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights
from wartable.games.ipw.view.prompts import KINDS

LAST = {"turn": 8, "turns": 8, "first": "Pakistan", "phasing": "India"}  # the game's last player turn
FIELDS = {"1210": "clear airfield", "1212": "clear airfield", "0410": "clear airfield"}


def segment(table, staff=None):
    """The staff answers for its side until the segment ends or another is asked. Returns its answers."""
    game, staff, given = table.game, staff or wartable.bot("staff", 1), []
    began = game.decision.side, game.state.segment, game.state.impulse
    while not game.over and (game.decision.side, game.state.segment, game.state.impulse) == began:
        given.append(str(staff.choose(game)))
        game.apply(given[-1])
    return given


def choice(table):
    return str(wartable.bot("staff", 1).choose(table.game))


def test_it_has_an_answer_for_every_kind_of_question():
    assert {*answers._ANSWERS, "move", "react"} == set(KINDS)


@pytest.mark.parametrize(
    ("ground", "sides", "units"),
    [
        ("clear", "", "I1 arm_div 1011, I2 inf_div 1009"),
        ("clear city", "minor_river", "I1 arm_div 1011, I2 inf_div 1011"),
        ("rough", "main_river", "I1 mtn_div 1011, I2 inf_div 1110 broken, I3 arm_bde 1109"),
    ],
)
def test_its_odds_are_the_rules_own(ground, sides, units):
    defenders = "P1 inf_bde 1010, P2 arm_bde 1010"
    state = position(f"{units}, {defenders}", "combat", ground={"1010": ground}, sides={"1010-1011": sides}).game.state
    attackers = state.kit.armies["India"]
    tally = strengths.tally(state, 1010, attackers, "combined_arms")
    fight = Fight(Stakes(state, "India", Weights()), 1010, state.kit.armies["Pakistan"], 0)
    attack, defence, drm, _ = fight.totals({unit: state.at[unit] for unit in attackers})
    assert (attack, defence, drm) == (*tally.totals, tally.drm)
    assert odds_on(state.kit.tables.crts["combined_arms"]).column(attack / defence) == tally.column


def test_it_occupies_every_objective_in_reach_on_the_last_turn():
    objectives = {"0705": (5, 0), "0710": (3, 0), "0202": (4, 0)}
    table = position(
        f"I1 inf_div 0905, I2 inf_bde 0910, I3 para_bde 1210, {SPARE}", ground=FIELDS, objectives=objectives, **LAST
    )
    segment(table)
    assert [table.at(unit) for unit in ("I1", "I2", "I3")] == ["0705", "0710", "0202"]


def test_a_marine_lands_on_an_empty_port_on_the_last_turn():
    table = position(
        f"I1 marine_bde central_india, {SPARE}", ground={"0115": "sea"}, objectives={"0114": (6, 0)}, **LAST
    )
    segment(table)
    assert table.at("I1") == "0114"


def test_it_goes_by_rail_to_a_threatened_city():
    line = [f"12{row:02d}" for row in range(2, 15)]
    table = position(
        "I1 inf_div 1202, I2 depot 1202, P1 inf_bde 0914",
        sides=chain("railway", *line),
        ground={"1214": "clear city"},
        objectives={"1214": (0, 15)},
    )
    segment(table)
    assert table.at("I1") == "1214"


def test_it_never_puts_a_fifth_unit_in_a_hex():
    ours = ", ".join(f"I{n} inf_bde 1111" for n in range(1, 5)) + ", I5 inf_div 1109, I6 inf_div 1109, I7 depot 1210"
    table = position(f"{ours}, P1 arm_div 0810, P2 arm_div 0810, P3 inf_div 0810", objectives={"1010": (0, 40)})
    segment(table)
    garrison = [n for n in range(1, 7) if table.at(f"I{n}") == "1010"]
    assert len(garrison) == 4
    assert {5, 6} <= set(garrison)


def test_it_gathers_for_an_attack_and_brings_its_aircraft():
    ours = "I1 inf_div 1009, I2 inf_div 1011, I3 canberra 1210, I4 depot 1010"
    table = position(f"{ours}, P1 inf_div 0810", ground=FIELDS, objectives={"0810": (10, 0)})
    segment(table)
    assert table.at("I3") == "0810"
    table.pass_to("India", "Strikes")
    assert segment(table) == ["end"]  # it does not spend the aircraft on a strike
    segment(table)
    assert "I1" in (line := table.lines("8.1-a")[-1].text) and "I2" in line and "I3" in line


@pytest.mark.parametrize(
    ("ours", "theirs", "answer"), [("arm_div", "garrison", "hex:1010"), ("arm_bde", "inf_div", "end")]
)
def test_it_attacks_at_good_odds_only(ours, theirs, answer):
    assert choice(position(f"I1 {ours} 1011, P1 {theirs} 1010", "combat")) == answer


@pytest.mark.parametrize(("objectives", "answer"), [({"0810": (10, 0)}, "stand"), ((), "retreat")])
def test_armour_stands_in_an_objective_and_otherwise_gives_ground(objectives, answer):
    table = position("I1 inf_div 0910, P1 arm_div 0810", "combat", result="-/O", objectives=objectives)
    assert choice(table.attack("0810")) == answer


def test_it_advances_into_an_objective_but_leaves_no_greater_one_open():
    units = "I1 inf_div 0910, I2 inf_div 0909, P1 inf_bde 0810, P2 inf_bde 0912, I3 depot 1009"
    table = position(units, "combat", result="-/E", objectives={"0810": (5, 0), "0910": (0, 30)})
    segment(table.attack("0810"))
    assert (table.at("I1"), table.at("I2")) == ("0910", "0810")


def test_it_cuts_the_one_road_that_feeds_an_army():
    army = "P1 inf_div 0803, P2 inf_div 0803, P3 inf_div 0804, P4 depot 0312"
    road = chain("road", *(f"08{row:02d}" for row in range(3, 13)), "0712", "0612", "0512", "0412", "0312")
    table = position(f"I1 arm_bde 1010, I2 depot 1110, {army}", sides=road)
    segment(table)
    table.pass_to("Pakistan", "Movement").pass_to("India", "Movement")
    assert table.health("P1", "P2", "P3") == "broken broken broken"


def test_it_lifts_air_supply_to_a_garrison_that_is_cut_off():
    table = position(f"I1 inf_div 0305, I2 air_supply central_india, {SPARE}", objectives={"0305": (10, 0)})
    segment(table)
    assert (table.at("I1"), table.at("I2")) == ("0305", "0305")


def test_a_bomber_is_escorted_where_fighters_can_meet_it():
    ours = "I1 canberra 1210, I2 canberra 1210, I3 mig29 1212, I4 depot 1211"
    theirs = "P1 arm_div 0610 broken, P2 arm_div 0610 broken, P3 f104 0410"
    table = position(f"{ours}, {theirs}", ground=FIELDS)
    segment(table)
    assert {table.at(unit) for unit in ("I1", "I2", "I3")} == {"0610"}


def test_stand_off_fire_comes_from_beyond_the_guns():
    table = position(
        "I1 mirage2000 1210, I2 depot 1211, P1 arm_div_90 0610 broken, P2 ad_3 0610",
        era="1990s",
        ground=FIELDS,
        options={"special_attacks": 0},
    )
    segment(table)
    assert table.at("I1")[:2] == "09"
    table.do(1, 1)
    assert segment(table) == ["hex:0610", "standoff:I1"]


@pytest.mark.parametrize(("raider", "rises"), [("canberra", True), ("us_f15", False)])
def test_a_fighter_rises_to_a_bomber_but_not_to_a_better_fighter(raider, rises):
    units = f"I1 {raider} 0610 from:1210, P1 f104 0410, P2 inf_div 0610, {SPARE}"
    table = position(units, "reaction", ground=FIELDS)
    assert segment(table)[:2] == (["unit:P1", "hex:0610"] if rises else ["end"])


def test_a_helicopter_reacts_to_stiffen_an_objective():
    units = "I1 inf_div 0910, I2 inf_div 0910, P1 inf_bde 0810, P2 heli_90 0510"
    table = position(units, "reaction", objectives={"0810": (15, 0)})
    segment(table)
    assert table.at("P2") == "0810"


def test_it_lands_away_from_a_field_that_tanks_can_overrun():
    ground = {"0910": "clear airfield", "1512": "clear airfield"}
    table = position("I1 canberra 0810 from:0910, I2 depot 1411, P1 arm_div 0810", "landing", ground=ground)
    segment(table)
    assert table.at("I1") == "1512"


@pytest.mark.parametrize(("first_special", "weapon"), [(None, "standoff:I1"), ("Pakistan", "special:I1")])
def test_it_answers_special_weapons_but_does_not_begin_with_them(first_special, weapon):
    units = "I1 missile_90 1010, P1 arm_div_90 0710, P2 inf_div_90 0710, P3 inf_div_90 0710"
    made = {"Pakistan": 1} if first_special else {}
    table = position(units, "strike", era="1990s", first_special=first_special, special_attacks=made)
    assert segment(table) == ["hex:0710", weapon]


@pytest.mark.parametrize(("turn", "answer"), [(1, "call"), (8, "wait")])
def test_it_calls_in_its_superpower_only_with_time_to_use_it(turn, answer):
    force = ", ".join(f"U{n} us_mech far_east d:0" for n in range(1, 5))
    table = position(
        f"{force}, {SPARE}",
        "reinforcement",
        phasing="Pakistan",
        turn=turn,
        points={"India": 25},
        options={"intervention": True},
    )
    assert choice(table) == answer


@pytest.mark.parametrize(("points", "answer"), [({"Pakistan": 25}, "accept"), ({"India": 25}, "refuse")])
def test_it_accepts_a_cease_fire_that_wins_and_refuses_one_that_loses(points, answer):
    assert choice(position(SPARE, points=points).do("cease_fire")) == answer


def test_another_planner_can_give_it_other_aims():
    def planner(stakes):
        return {stakes.kit.unit_numbers["I1"]: Task(Aim(1013, True, 5, 1), 5)}

    table = position(f"I1 inf_div 1010, I2 depot 1112, {SPARE}")
    segment(table, Staff(1, planner))
    assert table.at("I1") == "1013"


def test_an_aircraft_leaves_a_field_to_those_that_can_reach_no_other():
    fields = dict.fromkeys(("0902", "1508"), "clear airfield")
    ours = "I1 canberra 0903 from:1508, I2 vampire 0102 from:0902, I3 vampire 0102 from:0902, I4 depot 1003"
    table = position(ours, "landing", ground=fields).do("unit:I1")
    segment(table)
    assert [table.at(unit) for unit in ("I2", "I3")] == ["0902", "0902"]
    assert table.at("I1") != "0902"
