"""11.0: the score and the verdict; and the 1965 scenario's own rule."""

import pytest

import wartable
from tests.ipw.positions import SPARE, Table, position

# A Pakistani town, an Indian town, and a Pakistani town that scores for whoever holds it.
GOALS = {"objectives": {"0810": (20, 0), "0910": (0, 15), "0410": (10, 3)}, "ground": {"0410": "clear airfield"}}
# Rows 01 to 05 of the frontier are Kashmir.
KASHMIR = {
    "ground": {f"{line:02d}{row:02d}": "clear kashmir" for line in (7, 8, 9, 10) for row in range(1, 6)}
    | {"1005": "clear kashmir airfield", "0610": "clear airfield"},
    "era": "1965",
    "kashmir_only_until": 2,
}


@pytest.mark.rule("ipw", "11.0-a", "11.1-a")
@pytest.mark.parametrize(
    ("unit", "points"),
    [("P1 inf_div", 3), ("P1 inf_bde", 1), ("P1 depot", 1), ("U1 us_marine", 3 + 2), ("K1 guerrilla", 1)],
)
def test_an_eliminated_unit_scores_for_the_enemy_for_good(unit, points):
    t = position(f"I1 inf_div 1011, {unit} 1010, {SPARE}", "combat", result="-/E", points={"India": -2}).attack("1010")
    assert f"India gains {points} point" in t.says("CRT-c")
    assert t.pass_to("India", "Movement", 2).scores == (points - 2, 0)


@pytest.mark.rule("ipw", "11.0-a")
def test_an_attackers_loss_and_an_aircraft_score_too_and_a_broken_unit_does_not():
    t = position(
        f"I1 inf_div 0411 broken, I2 inf_div 0411, P1 depot 0410, P2 sabre 0410, {SPARE}",
        "combat",
        result="B/E",
        ground=GOALS["ground"],
    )
    assert t.attack("0410").do("advance").scores == (1 + 2, 3)


@pytest.mark.rule("ipw", "11.0-a", "11.0-b")
def test_an_objective_scores_only_while_a_land_unit_stands_in_it():
    t = position("I1 inf_div 0911, I2 general_support 0811 broken", **GOALS)
    assert t.do("unit:I1", "via:0811", "via:0810").scores == (20, 0)
    assert (t.do("hex:0809").scores, t.move("I2", "0810").scores) == ((0, 0), (20, 0))


@pytest.mark.rule("ipw", "11.0-b", "11.0-c")
def test_some_home_ground_scores_for_its_garrison_but_not_for_its_aircraft():
    t = position("I1 inf_div 0910, P1 depot 0810, P2 sabre 0410, P3 inf_div 0411", phasing="Pakistan", **GOALS)
    assert (t.scores, t.move("P3", "0410").scores) == ((0, 0), (0, 3))


@pytest.mark.rule("ipw", "11.1-a", "11.1-b", "11.1-c")
@pytest.mark.parametrize(
    ("india", "pakistan", "winner", "level"),
    [
        (0, 0, None, "tie"),
        (24, 5, None, "tie"),
        (5, 25, "Pakistan", "national"),
        (39, 0, "India", "national"),
        (25, -15, "India", "continental"),
        (-60, -1, "Pakistan", "continental"),
        (70, 10, "India", "international"),
    ],
)
def test_the_margin_gives_the_level_of_victory(india, pakistan, winner, level):
    t = position(SPARE, "logistics", phasing="Pakistan", turns=1, points={"India": india, "Pakistan": pakistan})
    result = t.game.result
    assert (result.winner, result.level, result.scores) == (winner, level, {"India": india, "Pakistan": pakistan})
    assert f"A margin of {abs(india - pakistan)} is" in t.says("11.1-c")


@pytest.mark.rule("ipw", "SCN-a")
def test_until_turn_three_no_unit_marches_flies_or_drops_over_the_frontier_outside_kashmir():
    units = "I1 inf_div 0905, I2 heli_lift 0910, I3 para_bde 1005, I4 hunter 1005"
    t = position(units, turn=2, **KASHMIR)
    for unit in ("I1", "I2", "I3", "I4"):
        abroad = {hex for hex in t.reach(unit) if hex < "09"}
        assert ("0805" in abroad, {hex for hex in abroad if hex < "07" or hex[2:] > "05"}) == (True, set())
        assert t.copy().do(f"unit:{unit}").refusal("hex:0806") == "SCN-a"
    assert "0806" in position(units, turn=3, **KASHMIR).reach("I1")
    assert position("P1 inf_div 0810", phasing="Pakistan", **KASHMIR).do("unit:P1").refusal("hex:0910") == "SCN-a"


@pytest.mark.rule("ipw", "SCN-a")
def test_nor_does_any_attack_there_though_an_enemy_on_ones_own_ground_is_fair_game():
    units = "I1 inf_div 0905, P1 inf_div 0805, P2 inf_div 0806, P3 inf_div 0906"
    t = position(units, "combat", turn=2, **KASHMIR)
    assert (t.ends, t.refusal("hex:0806")) == ({"0805", "0906"}, "SCN-a")
    assert "0806" in position(units, "combat", turn=3, **KASHMIR).ends


@pytest.mark.rule("ipw", "SCN-a")
def test_the_1965_scenario_has_that_rule_for_two_turns():
    t = Table(wartable.new_game("ipw", "1965", seed=1))
    assert "Until the end of turn 2 the war is confined to Kashmir (SCN-a)." in t.seen()["standing"]["notes"]
    kit = t.game.state.kit
    barred = [
        town for town in ("Amritsar", "Akhnur", "Jammu") if kit.theatre.places[town] in t.game.state.barred("Pakistan")
    ]
    assert barred == ["Amritsar"]


@pytest.mark.rule("ipw", "11.1-c", "2.0-h")
def test_the_verdict_says_whether_the_margin_is_a_victory_and_who_gave_up():
    def reason(india):
        return position(SPARE, "logistics", phasing="Pakistan", turns=1, points={"India": india}).game.result.reason

    assert (reason(19).endswith("is a tie."), reason(20).endswith("victory at the national level.")) == (True, True)
    t = position(SPARE, points={"India": 45})
    t.game.resign("Pakistan")
    assert (t.game.result.level, t.game.result.reason.split(". ")[0]) == ("continental", "Pakistan surrendered")
