"""S9.7 to S9.9: losses, retreats and advances."""

import pytest

from tests.taiwan.field import field
from tests.taiwan.positions import position

COMBAT, ALLIES_ATTACK = "basic_combat", "second_combat"
DUEL = "P1 inf 1505, R1 inf 1506"
AWAY = {"1406", "1407", "1507", "1606", "1607"}


def routed(units=DUEL, *left_out, **more):
    return field(units, COMBAT, result="-/-R", **more).attack("1506", *left_out)


@pytest.mark.rule("taiwan", "S9.7-a", "S1.0-a", "S2.1-a")
def test_the_die_reads_from_0_to_9_in_the_final_column():
    t = field(DUEL, COMBAT).do("hex:1506", "attack:P1")
    assert t.options == [str(die) for die in range(10)]
    codes = [t.copy().do(die).says("S9.7-a").split(": ")[1].split(",")[0] for die in range(10)]
    assert codes == ["-/1R", "-/1R", "1/1R", "1/2", "1/1", "1/1", "1/-", "1/-", "2/1", "1/1"]
    assert t.copy().do(3).health("P1", "R1") == "reduced eliminated"
    assert t.copy().do(8).health("P1", "R1") == "eliminated reduced"
    assert t.do(6).health("P1", "R1") == "reduced full"
    assert (t.counter("P1")["ratings"][:3], t.efficiency("P1")) == ([2, 2, 4], 4)


@pytest.mark.rule("taiwan", "S9.7-a")
def test_the_log_gives_every_figure_of_a_combat():
    t = field("P1 armor 1505, P2 inf 1406, R1 elite 1506", COMBAT, ground={"1506": "rough town"}).attack("1506", die=7)
    assert t.says("S9.7-a").splitlines() == [
        "18 to 4, column 9. Die 7: 1/2, the attacker loses 1 step; the defender loses 2 steps.",
        "Attack 14: P1, 7 raised in open ground (S9.2-b)",
        "Attack 4: P2",
        "Defence 4: R1",
        "Odds: 4:1 in rough terrain is column 10 (S9.3-a)",
        "Efficiency: P2 at 5 against R1 at 6 (S9.4-a)",
        "Shift -1 Lead units' efficiency (S9.4-a)",
        "Die -1 Strength beyond the odds (S9.6-a)",
        "Die +1 Town, airfield or installation (S9.6-e)",
    ]


@pytest.mark.rule("taiwan", "S1.0-a", "S9.7-a")
def test_a_roll_beyond_the_chart_uses_its_end_row():
    head = f"roll,{','.join(f'c{n}' for n in range(1, 14))}"
    chart = {"crt.csv": "\n".join([head, "3" + ",-/1" * 13, "4" + ",-/-" * 13, "5" + ",1/-" * 13])}
    t = field(DUEL, COMBAT, files=chart, ground={"1506": "flat town"})
    found = [t.copy().attack("1506", die=die).health("P1", "R1") for die in (0, 3, 9)]
    assert found == ["full reduced", "full full", "reduced full"]


@pytest.mark.rule("taiwan", "S9.7-b", "S2.1-a")
def test_the_lead_loses_first_and_then_nobody_dies_while_another_has_two_steps():
    t = field("P1 militia 1505, P2 inf 1505, P3 big 1505, P4 militia 1406, R1 inf 1506", COMBAT, result="4/-")
    t.attack("1506", lead="P1")
    assert (t.health("P1"), t.asks, t.options) == ("eliminated", ("PRC", "loss"), ["unit:P2", "unit:P3"])
    assert t.refusal("unit:P4") == "S9.7-b"
    t.do("unit:P3")
    assert t.options == ["unit:P2", "unit:P3", "unit:P4"]
    assert t.do("unit:P4").health("P2", "P3", "P4") == "reduced reduced eliminated"
    t = field(f"{DUEL}, R2 elite 1506", COMBAT, result="-/1").attack("1506")
    assert t.health("R1", "R2") == "full reduced"


@pytest.mark.rule("taiwan", "S9.7-b", "S1.0-e")
def test_the_owner_chooses_between_twins_that_are_in_different_states():
    t = field(f"{DUEL}, R2 inf 1506 unsupplied, R3 inf 1506", COMBAT, result="-/2").attack("1506")
    assert (t.asks, t.options) == (("Allies", "loss"), ["unit:R2", "unit:R3"])


@pytest.mark.rule("taiwan", "S9.7-c", "S9.7-d")
@pytest.mark.parametrize(
    ("ground", "column", "result", "spared"),
    [("flat", 11, "2/2", True), ("flat", 11, "2/1", False), ("rough", 10, "2/2", False)],
)
def test_from_column_11_a_defender_that_runs_out_of_steps_spares_the_attacker_one(ground, column, result, spared):
    t = field("P1 inf 1505, R1 militia 1506", COMBAT, result=result, ground={"1506": ground})
    assert t.column("1506") == column
    assert (t.attack("1506").health("P1"), len(t.lines("S9.7-c"))) == (("reduced", 1) if spared else ("eliminated", 0))


@pytest.mark.rule("taiwan", "S9.1-c")
def test_a_combat_goes_from_leads_to_support_to_losses_to_retreat_to_advance():
    air = {"points": {"PRC": 1, "Allies": 1}}
    t = field(f"{DUEL}, R2 elite 1506", COMBAT, result="1/1R", air=air).do("hex:1506")
    asked = []
    while t.asks != ("PRC", "attack"):
        asked.append(" ".join(t.asks))
        t.do(9 if t.asks[0] == "chance" else "air:1" if "air:1" in t.options else t.options[0])
    assert asked == [
        *("PRC attackers", "Allies lead", "PRC support", "Allies support", "chance S6.5-a", "chance S6.5-a"),
        *("chance S9.7-a", "Allies retreat", "Allies retreat", "PRC advance"),
    ]
    assert [line.rule for line in t.game.log() if line.rule[:4] in ("S9.7", "S9.8", "S9.9")] == [
        *("S9.7-a", "S9.7-b", "S9.7-b", "S9.8-c", "S9.8-c", "S9.9-a")
    ]


@pytest.mark.rule("taiwan", "S9.8-c")
def test_infantry_retreats_one_hex_and_vehicles_one_or_two():
    t = routed()
    assert (t.asks, t.ends) == (("Allies", "retreat"), AWAY)
    assert (t.refusal("hex:1508"), t.refusal("hex:1505")) == ("S9.8-c", "S8.3-a")
    t = routed("P1 inf 1505, R1 motor 1506")
    assert AWAY | {"1508", "1306", "1605"} <= t.ends
    assert not t.ends & {"1504", "1509", "1506"}
    assert t.do("hex:1508").at("R1") == "1508"


@pytest.mark.rule("taiwan", "S9.8-c", "S9.8-d")
def test_a_retreat_crosses_no_unbridged_river_and_enters_no_forbidden_ground():
    sides = {"1506-1406": "minor_river", "1506-1407": "minor_river highway"}
    t = routed(sides=sides, ground={"1507": "high_mountain", "1606": "flat factory"}, control={"1606": "PRC"})
    assert t.ends == {"1407", "1607"}
    assert [t.refusal(f"hex:{hex}") for hex in ("1406", "1507", "1606")] == ["S9.8-d", "S9.8-c", "S9.8-c"]


@pytest.mark.rule("taiwan", "S9.8-c", "S8.2-c", "S8.1-a")
def test_a_retreat_shuns_zones_first_then_overstacking_and_then_goes_homeward():
    full = "R2 big 1507, R3 big 1507"
    t = routed(f"P1 big 1505, R1 inf 1506, {full}", ground={"1503": "urban"})
    assert t.ends == {"1407", "1607"}
    assert ("enemy zone" in t.reason("hex:1406"), "overstacked" in t.reason("hex:1507")) == (True, True)
    t = routed(f"P1 big 1505, R1 inf 1506, {full}, P2 inf 1407, P3 inf 1607", "P2", "P3")
    assert (t.at("R1"), t.efficiency("R1")) == ("1507", 3)
    assert routed("P1 big 1505, R1 inf 1506, R2 inf 1406").ends == AWAY - {"1606"}


@pytest.mark.rule("taiwan", "2.3-a", "2.2-a")
def test_the_roc_retreats_toward_any_friendly_city_or_installation():
    ground = {"1509": "urban", "1905": "flat airfield", "1106": "urban"}
    assert routed(ground=ground, control={"1106": "PRC"}).at("R1") == "1507"
    t = routed(ground={"1508": "flat city", "1803": "flat airbase"})
    assert (t.ends, t.refusal("hex:1407")) == ({"1507", "1606"}, "2.3-a")


@pytest.mark.rule("taiwan", "2.3-b", "1.5-b")
def test_others_retreat_toward_a_source_of_their_own():
    ground = {"1903": "flat port", "1509": "flat port east", "1106": "urban", "1908": "flat beach"}
    more = {"ground": ground, "control": dict.fromkeys(ground, "PRC"), "result": "-/-R"}
    t = field("R1 inf 1505, P1 inf 1506", ALLIES_ATTACK, beachheads={"1908": "PRC"}, **more).attack("1506")
    assert (t.ends, t.refusal("hex:1507")) == ({"1606", "1607"}, "2.3-b")
    assert routed("P1 inf 1505, U1 inf 1506", ground={"1509": "flat port east", "1106": "urban"}).at("U1") == "1507"


POCKET = "P1 big 1505, P2 big 1507"


@pytest.mark.rule("taiwan", "S9.8-e", "S1.0-b")
def test_a_retreat_into_a_zone_costs_a_step_unless_the_unit_passes_its_check():
    t = routed(f"{POCKET}, R1 inf 1506").do("hex:1406")
    assert [t.copy().do(die).health("R1") for die in (5, 6)] == ["full", "reduced"]
    assert "needing 5 or less. Die 6" in t.do(6).lines("S9.8-e")[0].text
    assert routed(f"{POCKET}, R1 light 1506").do("hex:1406").asks == ("PRC", "advance")
    t = routed(f"{POCKET}, R1 motor 1506 reduced").do("hex:1306", 9)
    assert (t.health("R1"), t.vp, t.asks) == ("eliminated", (2, 0), ("PRC", "advance"))


@pytest.mark.rule("taiwan", "S9.8-e")
def test_a_unit_with_no_retreat_is_eliminated():
    t = routed(ground=dict.fromkeys(AWAY, "high_mountain"))
    assert (t.health("R1"), t.lines("S9.8-e")[0].text) == ("eliminated", "R1 has nowhere to go.")


@pytest.mark.rule("taiwan", "S9.8-e", "S9.4-c")
def test_a_unit_that_has_retreated_adds_nothing_but_shares_the_result():
    units = "P1 inf 1505, R1 elite 1506, R2 inf 1507, P2 inf 1508"
    t = routed(units).do("hex:1507", "stay")
    assert (t.strengths("1507"), t.terms("1507", "shifts")) == ((4, 4), [])
    assert t.copy().attack("1507").game.decision.prompt == "Choose where R1 retreats"
    assert t.until("basic_combat", 3).strengths("1507") == (4, 8)
    t = field("P1 inf 1505, R1 big 1506 retreated", COMBAT)
    assert (t.column("1506"), t.terms("1506", "modifiers")) == (13, [("S9.6-a", -1)])


@pytest.mark.rule("taiwan", "S9.8-a", "S9.8-b", "S1.0-b")
@pytest.mark.parametrize(
    ("ground", "rule"),
    [("flat fortification", "S9.8-a"), ("urban", "S9.8-b"), ("flat city", "S9.8-b"), ("mountain", "S9.8-b")],
)
def test_strong_ground_may_be_held_on_the_leads_check(ground, rule):
    t = routed(ground={"1506": ground})
    assert t.copy().do("retreat").asks == t.copy().do("stand", 6).asks == ("Allies", "retreat")
    assert (t.do("stand", 5).asks, t.at("R1")) == (("PRC", "attack"), "1506")
    assert "Die 5: they hold" in t.says(rule)


@pytest.mark.rule("taiwan", "S9.8-b")
def test_the_check_is_the_leads_or_the_best_that_is_left_and_needs_a_friendly_city():
    units, more = "P1 inf 1505, R1 militia 1506, R2 elite 1506, R3 guard 1506", {"ground": {"1506": "urban"}}
    for result, need in (("-/-R", 5), ("-/1R", 6)):
        t = field(units, COMBAT, result=result, **more).do("hex:1506", "attack:P1", "unit:R1", 4, "stand", 0)
        assert f"needing {need} or less" in t.says("S9.8-b")
    t = field("R1 inf 1505, P1 inf 1506", ALLIES_ATTACK, result="-/-R", clearing={"1506": 0}, **more)
    assert t.attack("1506").asks == ("PRC", "retreat")


@pytest.mark.rule("taiwan", "2.5-b", "S9.8-a")
def test_the_factorys_defenders_ignore_a_retreat():
    t = routed(ground={"1506": "flat factory"})
    assert (t.at("R1"), t.says("2.5-b")) == ("1506", "The defenders of 1506 ignore the retreat.")


@pytest.mark.rule("taiwan", "1.0-a", "2.5-a", "2.5-b")
def test_the_printed_factory_rule_overrides_the_series_rule_on_clearing():
    units = {"PRC-1AM-1": "2807", "ROC-6-269": "2808", "ROC-6-542": "2808"}
    t = position(units, step=ALLIES_ATTACK, clearing={"2807": 0})
    t.do("hex:2807", "attack:ROC-6-269", 2)
    assert ("Factory (2.5-a)" in t.says("S9.7-a"), "R, " in t.says("S9.7-a")) == (True, True)
    assert (t.at("PRC-1AM-1"), len(t.lines("2.5-b"))) == ("2807", 1)


def emptied(units, **more):
    return field(f"{units}, R1 militia 1506", COMBAT, result="-/1", **more).attack("1506")


@pytest.mark.rule("taiwan", "S9.9-a")
def test_attackers_may_advance_within_the_stacking_limit_whatever_the_zones():
    t = emptied("P1 big 1505, P2 big 1505, P3 inf 1406, P4 inf 1504, R2 big 1407, R3 big 1606")
    assert (t.refusal("add:P2"), t.refusal("unit:P4")) == ("S8.1-a", "S9.9-a")
    assert t.copy().do("stay").at("P1") == "1505"
    t.do("leave:P3", "add:P2", "advance")
    assert ([t.at(unit) for unit in ("P1", "P2", "P3")], t.asks) == (["1506", "1506", "1406"], ("PRC", "attack"))
    assert t.owner("1506") == "PRC"


@pytest.mark.rule("taiwan", "S9.9-a")
def test_a_vehicle_may_go_one_hex_farther():
    t = emptied(
        "P1 motor 1505, R2 big 1407, P2 guard 1607, P3 guard 1607", ground={"1606": "mountain", "1506": "rough"}
    )
    t.do("advance")
    assert (t.ends, t.copy().do("stop").at("P1")) == ({"1406", "1507"}, "1506")
    assert [t.refusal(f"hex:{hex}") for hex in ("1407", "1607", "1508")] == ["S8.3-a", "S8.1-a", "S9.9-a"]
    assert (t.do("hex:1507").at("P1"), t.asks) == ("1507", ("PRC", "attack"))


@pytest.mark.rule("taiwan", "S9.9-a")
@pytest.mark.parametrize(
    "more",
    [
        {"weather": "storm"},
        {"sides": {"1505-1506": "minor_river highway"}},
        {"ground": {"1506": "flat_woods"}},
        {"ground": {"1506": "flat airbase"}},
    ],
)
def test_a_storm_a_river_close_ground_or_clearing_stops_it_after_one(more):
    t = emptied("P1 motor 1505", **more).do("advance")
    assert (t.at("P1"), t.asks) == ("1506", ("PRC", "attack"))


@pytest.mark.rule("taiwan", "S9.9-a")
def test_defenders_never_advance_nor_anybody_into_ground_that_it_cannot_enter():
    assert field("P1 militia 1505, R1 inf 1506", COMBAT, result="1/-").attack("1506").asks == ("PRC", "attack")
    assert emptied("P1 motor 1505", ground={"1506": "mountain"}).asks == ("PRC", "attack")


@pytest.mark.rule("taiwan", "S9.9-a", "S9.8-c", "S9.1-a")
def test_the_log_follows_a_retreat_and_each_hex_of_the_advance():
    t = field("P1 armor 1505, R1 inf 1506", "basic_combat", result="-/-R").attack("1506").do("hex:1507", "advance")
    assert (t.refusal("hex:1507"), t.refusal("hex:1505"), t.refusal("hex:1509")) == ("S8.3-a", "S9.9-a", "S9.9-a")
    assert not t.do("hex:1407").untold("S9.1-a", "S9.7-a", "S9.8-c retreat", "S9.9-a advance", "S9.9-a advance")
