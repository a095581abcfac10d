"""S18.0, 3.2, 3.5 and 9.1: formations, HQs and task forces."""

import pytest

from tests.taiwan.advanced.front import SMALL_HQS, front, hq_rows
from wartable.games.taiwan.rules import headquarters

MEF, MEU = "USMC-I-HQ", "USMC-MEU11-HQ"
BEACH = {"ground": {"1502": "sea assault north", "1503": "flat beach north"}}


def battle(units, **more):
    return front(units, "basic_combat", **more)


def allied_battle(units, **more):
    return front(units, "second_combat", **more)


@pytest.mark.rule("taiwan", "S18.3-a", "S18.3-b")
def test_hqs_add_their_strength_before_the_odds_are_found_and_are_detected():
    t = battle("P1 inf 1505, PA hq 1504, PB hq 1504, PC hq 1404, R1 inf 1506, RA hq 1507, RB hq 1507").declare("1506")
    assert t.asks == ("PRC", "hq_support")
    assert t.refusal("hq:PA+PB+PC") == "S18.3-b"
    t.do("hq:PA+PB")
    assert (t.asks, t.options) == (("Allies", "hq_support"), ["hq:RA", "hq:RB", "none"])
    t.do("hq:RA")
    assert t.tally.totals == (8, 6)
    assert dict(t.tally.modifiers) == {"remainder": -1}
    assert t.state.marks == {"PA": 0, "PB": 0, "RA": 0}
    assert "8 to 6" in t.do(4).says("S9.7-a")
    assert "support of RA" in t.says("S9.7-a")


@pytest.mark.rule("taiwan", "S18.3-b")
def test_declined_support_costs_nothing_and_a_supporting_hq_takes_no_loss():
    t = battle("P1 inf 1505, PA hq 1505, R1 inf 1506", result="3/-")
    declined = t.copy().declare("1506").do("none")
    assert (declined.tally.totals, declined.state.missions, declined.state.marks) == ((4, 4), {}, {})
    assert t.fight("1506").do(4).steps("P1", "PA") == (0, 2)


@pytest.mark.rule("taiwan", "S18.1-a", "S18.2-a", "S18.3-b")
@pytest.mark.parametrize(
    ("hq", "rule"),
    [
        ("hq 1508 missions=1", None),
        ("hq 1509", "S18.3-b"),
        ("hq 1508 reduced", "S18.3-b"),
        ("hq 1504 missions=2", "S18.2-a"),
        ("hq 1504 unsupplied", "S18.3-b"),
        ("hq 1504 isolated", "S18.3-b"),
        ("hq 1504 damage=2", "S18.3-b"),
        ("hq_b 1504", "S18.1-a"),
    ],
)
def test_an_hq_needs_a_use_supply_little_damage_and_a_subordinate_in_range(hq, rule):
    t = battle(f"P1 inf 1505, PA hq 1504, PX {hq}, R1 inf 1506").declare("1506")
    assert ("hq:PX" in t.options) == (rule is None)
    assert rule is None or t.refusal("hq:PX") == rule


@pytest.mark.rule("taiwan", "S18.2-a")
def test_each_support_spends_one_of_two_uses():
    t = battle("P1 inf 1505, P2 inf 1305, P3 inf 1705, PA hq 1504, R1 inf 1506, R2 inf 1306, R3 inf 1706", result="-/-")
    for hex, attack in (("1506", 6), ("1306", 6), ("1706", 4)):
        assert t.fight(hex).tally.totals[0] == attack
        t.do(4)


@pytest.mark.rule("taiwan", "S27.1-b")
def test_damage_takes_from_an_hqs_support():
    assert battle("P1 inf 1505, PA hq 1504 damage=1, R1 inf 1506").fight("1506").tally.totals == (5, 4)


def test_a_defender_is_not_asked_about_an_hq_that_changes_nothing():
    t = battle("P1 battalion 1505 reduced, R1 inf 1506, RA hq 1507").declare("1506")
    assert (t.asks[0], t.state.missions) == ("chance", {})


@pytest.mark.rule("taiwan", "S18.1-a")
def test_a_higher_hq_serves_the_formations_below_it():
    t = battle("P1 inf_b 1505, PB hq_b -, P-TOP P-TOP 1510, R1 inf 1506")
    assert t.fight("1506").tally.totals == (7, 4)


@pytest.mark.rule("taiwan", "S18.1-b")
@pytest.mark.parametrize(
    ("units", "extra"),
    [
        ("P1 inf 1505, P2 big 1505", 0),
        ("P1 inf 1505, P2 inf_b 1505", 1),
        ("P1 inf 1505, P2 loner 1505, P3 loner 1505", 2),
        ("P1 inf_b 1505, P2 inf_top 1505, PB hq_b -, P-TOP P-TOP -", 0),
        ("M1 inf 1505, M2 inf_b 1505", 0),
        ("A1 inf 1505, A2 inf_b 1505", 0),
        ("M1 inf 1505, A1 inf 1505", 1),
    ],
)
def test_each_attacking_formation_after_the_first_adds_one(units, extra):
    t = battle(f"{units}, R1 inf 1506") if units[0] == "P" else allied_battle(f"{units}, P1 inf 1506")
    assert dict(t.fight("1506").tally.modifiers).get("formations", 0) == extra


@pytest.mark.rule("taiwan", "3.2.1-a", "3.5-a")
@pytest.mark.parametrize(("unit", "own", "other"), [("M1", "MH", "AH"), ("A1", "AH", "MH")])
def test_any_hq_of_a_us_service_commands_all_of_that_service(unit, own, other):
    t = allied_battle(f"{unit} inf_b 1505, MH hq 1504, AH hq 1504, P1 inf 1506").declare("1506")
    assert t.options == [f"hq:{own}", "none"]
    assert t.refusal(f"hq:{other}") == "S18.1-a"


@pytest.mark.rule("taiwan", "3.2-a", "3.2-b", "3.2-c")
@pytest.mark.parametrize("hq", SMALL_HQS)
def test_a_small_marine_hq_serves_a_battalion_once_a_turn_and_has_one_step(hq):
    t = allied_battle(f"M1 battalion 1505, M2 battalion 1505, {hq} {hq} 1505, P1 inf 1506", result="-/-")
    assert t.steps(hq) == (1,)
    t.declare("1506").do(f"hq:{hq}")
    assert headquarters.silent(t.state, t.number(hq))[1] == "3.2-b"


@pytest.mark.rule("taiwan", "S18.5-a")
def test_an_hq_never_attacks():
    assert battle("PA hq 1505, P1 inf 1505, R1 inf 1506").refusal("unit:PA") == "S18.5-a"


@pytest.mark.rule("taiwan", "S18.5-a", "S9.4-c")
@pytest.mark.parametrize(("result", "left"), [("-/2", (0, 2)), ("-/3", (0, 1)), ("-/4", (0, 0))])
def test_an_hq_defends_but_neither_leads_nor_loses_a_step_while_troops_are_with_it(result, left):
    t = battle("P1 inf 1505, R1 inf 1506, RA hq 1506 missions=2", result=result).fight("1506")
    assert (t.tally.totals, t.tally.leads[1]) == ((4, 6), t.number("R1"))
    assert t.do(4).steps("R1", "RA") == left


@pytest.mark.rule("taiwan", "S18.5-a")
def test_a_lone_hq_defends_with_its_printed_strength():
    t = battle("P1 inf 1505, RA far 1506", ground={"1506": "urban"}, result="-/1").fight("1506")
    assert t.tally.totals == (4, 2)
    assert t.do(4).steps("RA") == (1,)


@pytest.mark.rule("taiwan", "S8.2-a")
def test_hqs_add_nothing_to_a_zone_of_control():
    assert not front("R1 inf 1506, RA hq 1506, RB hq 1506").state.in_enemy_zone(1505, "PRC")
    assert front("R1 inf 1506, R2 inf 1506").state.in_enemy_zone(1505, "PRC")


@pytest.mark.rule("taiwan", "S18.5-a", "S2.3-a")
def test_an_hq_takes_no_hex_and_clears_nothing():
    t = front("PA hq 1504, PB hq 1504, P1 inf 1504", ground={"1505": "flat town", "1604": "flat city"})
    t.move("PA", "1505").move("PB", "1604")
    assert (t.state.owner(1505), t.state.clearing) == ("Allies", {})
    assert t.move("P1", "1505").state.owner(1505) == "PRC"
    t = front("P1 inf 1505, PA hq 1505", "clearing", ground={"1505": "flat port"}, clearing={"1505": 5})
    assert "P1 leads" in t.do(0).says("S8.4.1-d")
    assert t.steps("P1") == (1,)  # one stacking point short of a safe stack


@pytest.mark.rule("taiwan", "S7.3.2-a")
def test_one_hq_boards_beside_a_full_load():
    units = "PS amph prc-box, P1 inf PS, P2 inf PS, P3 inf PS, P4 inf prc-box, PA hq prc-box, PB hq prc-box"
    t = front(units, beachheads={"1503": "PRC"}, **BEACH)
    t.do("unit:PA", "board:PS")
    assert t.at("PA") == "Aboard"
    for unit in ("PB", "P4"):
        assert t.copy().do(f"unit:{unit}").refusal("board:PS") == "S7.3.2-a"


@pytest.mark.rule("taiwan", "S11.0-b")
def test_an_hqs_step_costs_two_replacement_points():
    t = front("PA hq prc-box reduced", "replacements", replacements={"PRC": 3}).do("unit:PA")
    assert (t.steps("PA"), t.state.replacements["PRC"]) == ((2,), 1)


def with_mef_range(hexes):
    def change(text):
        rows = [row.split(",") for row in hq_rows(text).splitlines()]
        next(row for row in rows if row[0] == MEF)[rows[0].index("range")] = str(hexes)
        return "\n".join(map(",".join, rows))

    return {"headquarters.csv": change}


@pytest.mark.rule("taiwan", "3.2-d", "9.1-a")
@pytest.mark.parametrize("hq", SMALL_HQS)
def test_a_small_hq_leaves_the_map_once_i_mef_has_it_in_range(hq):
    t = front(f"{MEF} {MEF} 1508, {hq} {hq} 1503, MH hq 1504", "second_movement", files=with_mef_range(3))
    assert t.move(MEF, "1507").at(hq) == "1503"
    assert t.move(hq, "1504").at(hq, "MH") == "Not in play 1504"
    assert "leaves the map" in t.says("3.2-d")
    assert t.state.vp["PRC"] == 0


@pytest.mark.rule("taiwan", "3.2-d")
def test_a_small_hq_stays_while_it_has_no_line_to_i_mef():
    wall = {f"{row}05": "high_mountain" for row in range(11, 20)}
    t = front(f"{MEF} {MEF} 1507, {MEU} {MEU} 1504", "second_movement", ground=wall, files=with_mef_range(3))
    assert t.move(MEF, "1506").at(MEU) == "1504"


@pytest.mark.rule("taiwan", "3.2-e")
def test_a_removed_hq_comes_back_with_an_assault_and_leaves_again():
    units = f"MS amph 1502, M1 battalion MS, {MEF} {MEF} 1508, {MEU} {MEU} - stood_down, USMC-MEB-HQ USMC-MEB-HQ -"
    t = front(units, "second_movement", files=with_mef_range(3), **BEACH).move("M1", "1503").do("beachhead")
    assert (t.asks, t.options) == (("Allies", "marine_hq"), [f"unit:{MEU}", "none"])
    assert t.first().at(MEU) == "1503"
    assert t.move(MEF, "1506").at(MEU) == "Not in play"


@pytest.mark.rule("taiwan", "3.2-e")
def test_no_marine_hq_comes_back_with_another_nations_assault():
    t = front(f"VS VN-AMPH 1502, V1 inf VS, {MEU} {MEU} - stood_down", "second_movement", **BEACH)
    assert t.move("V1", "1503").do("beachhead").asks == ("Allies", "move")


def marines(*makes, place="1505"):
    units = [f"M{n} {make.partition(' ')[0]} {place} {make.partition(' ')[2]}" for n, make in enumerate(makes, 1)]
    return ", ".join([*units, "M-TF1 M-TF1 -", "M-TF3 M-TF3 -"])


@pytest.mark.rule("taiwan", "3.2.2-a", "3.2.2-b")
@pytest.mark.parametrize(
    ("makes", "forces"),
    [
        ("battalion battalion tanks lar", ["M-TF1"]),
        ("battalion battalion battalion lar", ["M-TF3"]),
        ("battalion battalion battalion tanks lar", ["M-TF1", "M-TF3"]),
        ("battalion battalion battalion tanks", []),
        ("battalion tanks lar", []),
    ],
)
def test_each_task_force_needs_its_own_stack_of_battalions(makes, forces):
    t = front(f"{marines(*makes.split())}, M9 lar 1506, A1 lar 1505", "task_forces")
    assert [id.split(":")[1] for id in t.options if id.startswith("form:")] == forces


@pytest.mark.rule("taiwan", "3.2.2-a", "3.2.2-c")
def test_a_task_force_replaces_its_battalions_for_good():
    units = marines("battalion reduced", "battalion", "battalion", "tanks", "lar")
    t = front(f"{units}, A1 inf japan-box reduced", "task_forces", replacements={"US": 9})
    assert t.refusal("form:M-TF1:1506") == "3.2.2-a"
    assert t.copy().do("form:M-TF3:1505").steps("M-TF3") == (1,)
    t.do("form:M-TF1:1505")
    assert t.steps("M-TF1", "M1", "M2", "M3", "M4", "M5") == (2, 1, 0, 0, 0, 0)
    assert t.state.vp["PRC"] == 0
    assert t.until("replacements").refusal("unit:M2") == "S11.0-b"


@pytest.mark.rule("taiwan", "1.5-b", "18.3.4-n")
@pytest.mark.parametrize(("units", "shift"), [("P1 inf 1505", 1), ("Y1 inf 1505", 0), ("P1 inf 1505, Y1 inf 1505", 1)])
def test_malaysians_alone_have_no_surprise(units, shift):
    t = front(f"{units}, R1 inf 1506", "basic_combat", surprise_turns=2, at_war={"MA": "PRC"}).fight("1506")
    assert dict(t.tally.shifts).get("surprise", 0) == shift


@pytest.mark.rule("taiwan", "S18.3-b", "S18.3-a")
def test_support_is_refused_for_too_many_hqs_or_for_what_is_no_hq():
    hqs = "PA hq 1504, PB far 1504, PC hq 1404, RA hq 1507, RB far 1507"
    t = front(f"P1 inf 1505, R1 inf 1506, {hqs}", "basic_combat").declare("1506")
    assert (t.refusal("hq:PA+PB+PC"), t.refusal("hq:PA+P1"), t.refusal("hq:PA+RA")) == ("S18.3-b", "S18.2-a", "S18.1-a")
    assert "No more than 1 HQ" in t.do("hq:PA+PB").reason("hq:RA+RB") and len(t.lines("S18.3-a")) == 2


@pytest.mark.rule("taiwan", "S18.5-a", "S8.4.1-g")
def test_an_hq_left_alone_neither_clears_nor_keeps_a_marker():
    t = front("P1 inf 1506, PH hq 1506", ground={"1506": "flat city"}, clearing={"1506": 0})
    assert not t.do("unit:P1", "hex:1505").state.clearing and not t.untold("S8.4.1-g marker_removed")


@pytest.mark.rule("taiwan", "S7.3.2-a", "S8.5.8-d")
def test_an_amph_is_loaded_with_one_hq_which_storms_no_defended_beach():
    t = front("PA amph prc-box, P1 inf prc-box, PH hq prc-box, PI hq prc-box").do("unit:PA", "load")
    assert t.refusal("add:PI") == "S7.3.2-a" and t.do("board").at("PH", "P1", "PI") == "Aboard Aboard PRC Box"
    ground = {"1502": "sea assault", "1503": "flat beach", "1403": "flat beach"}
    t = front("PA amph 1502, PH hq PA, P1 inf PA disrupted, R1 inf 1503", ground=ground)
    assert t.copy().do("unit:PH").refusal("hex:1503") == t.copy().do("unit:P1").refusal("hex:1503") == "S8.5.8-d"
    assert t.do("unit:PH", "hex:1403", "go").asks[1] != "beachhead"


@pytest.mark.rule("taiwan", "3.2.2-a", "3.2.2-b")
def test_a_task_force_that_lacks_its_battalions_says_so_and_one_that_forms_is_told():
    marines = "M1 battalion 1505, M2 battalion 1505, M3 tanks 1505, M4 lar 1505, M-TF1 M-TF1 -, M-TF3 M-TF3 -"
    t = front(marines, "task_forces")
    assert t.refusal("form:M-TF3:1505") == "3.2.2-b" and "is not an answer" in t.reason("form:M1:1505")
    assert not t.do("form:M-TF1:1505").untold("3.2.2-a task_force")
