"""14.1 and 14.2: repairs and temporary bridges. The engineers' allowance is 4."""

import pytest

from tests.showdown.positions import CORRIDOR, position

SIDE = "1009-1010"
REPAIR = ("repair:IN-ENG1", f"hexside:{SIDE}")
LAY = ("lay:IN-ENG1", f"hexside:{SIDE}")
BANK = "IN-ENG1 1012, IN-ARM1 1010"


def blown(units="IN-ENG1 1012", phase="movement", also=(), **more):
    """The bridges at 1009-1010 and at `also` are down, and 1012-1013 is an unbridged river."""
    sides = {"1012-1013": "river"} | dict.fromkeys((SIDE, *also), "road river")
    return position(units, phase, sides=sides, lines=CORRIDOR, bridges={"blown": [SIDE, *also]}, **more)


def river(units=BANK, phase="movement", sides=(), lines=CORRIDOR, **more):
    return position(units, phase, sides={SIDE: "river", **dict(sides)}, lines=lines, **more)


def bridged(units=BANK, phase="movement", **more):
    return river(units, phase, bridges={"temporary": {"IN-ENG1": SIDE}}, **more)


@pytest.mark.rule("showdown", "14.1-a", "14.2-a")
@pytest.mark.parametrize("phase", ["movement", "mobile_movement"])
@pytest.mark.parametrize(("start", "job", "rule"), [(blown, REPAIR, "14.1-a"), (river, LAY, "14.2-a")])
def test_engineers_work_at_the_start_of_either_indian_movement_phase(phase, start, job, rule):
    t = start(f"{BANK}, IN-ARM2 1019", phase)
    assert t.copy().do(job[0]).prompt["choices"][0]["across"] == "1010"
    assert t.move("IN-ARM2", "1018").refusal(job[0]) == rule
    assert start(f"{BANK}, PA-ARM1 1001", phase, phasing="Pakistan").refusal(job[0]) == rule


@pytest.mark.rule("showdown", "14.1-a", "14.2-a")
def test_a_move_in_the_movement_phase_does_not_bar_work_at_the_start_of_mobile_movement():
    t = blown("IN-ENG1 1011").move("IN-ENG1", "1012").do("end")
    assert t.options == ["repair:IN-ENG1", "lay:IN-ENG1", "end"]


@pytest.mark.rule("showdown", "14.1-b", "14.2-c")
@pytest.mark.parametrize(("start", "job", "rule"), [(blown, REPAIR, "14.1-b"), (river, LAY, "14.2-c")])
def test_the_nearer_bank_must_be_within_the_engineers_allowance_in_hexes(start, job, rule):
    for hex in ("1014", "1005"):
        assert job[1] in start(f"IN-ENG1 {hex}, IN-ARM1 1010", ground={"1011": "sea"}).do(job[0]).options
    assert start("IN-ENG1 1015, IN-ARM1 1010").refusal(job[0]) == rule


@pytest.mark.rule("showdown", "14.1-c")
@pytest.mark.parametrize(
    ("enemy", "may"),
    [("PA-SAM1 1009", False), ("PA-INF1 1008", False), ("PA-INF1 1011", False), ("PA-SAM1 1008", True)],
)
def test_no_repair_with_a_pakistani_unit_or_zone_on_either_bank(enemy, may):
    t = blown(f"IN-ENG1 1014, {enemy}")
    assert "repair:IN-ENG1" in t.options if may else t.refusal("repair:IN-ENG1") == "14.1-c"


@pytest.mark.rule("showdown", "14.1-d", "14.1-e")
def test_one_engineer_tries_every_bridge_in_range_and_each_bridge_is_tried_once_a_turn():
    t = blown("IN-ENG1 1011, IN-ENG2 1008", also=["1006-1007", "1014-1015"]).do(*REPAIR, 1, "repair:IN-ENG1")
    assert t.refusal(f"hexside:{SIDE}") == "14.1-e"
    t.do("hexside:1006-1007", 6, "repair:IN-ENG1", "hexside:1014-1015", 6)
    assert (t.markers("bridge_demolished"), t.refusal("repair:IN-ENG2")) == ([SIDE], "14.1-e")
    assert t.do("end").refusal("repair:IN-ENG2") == "14.1-e"
    assert t.pass_to("India", "Movement").do(*REPAIR, 6).markers("bridge_demolished") == []


@pytest.mark.rule("showdown", "14.1-f", "14.0-h")
@pytest.mark.parametrize("die", range(1, 7))
def test_four_to_six_mends_the_bridge_and_its_road(die):
    t = blown(BANK).do(*REPAIR, die)
    assert (t.markers("bridge_demolished"), t.reach("IN-ARM1")["1009"]) == (([], "½") if die >= 4 else ([SIDE], "2"))
    assert (t.lines("14.1-f")[-1].dice, "mended on 4-6" in t.says("14.1-f")) == ([die], True)


@pytest.mark.rule("showdown", "14.1-g")
@pytest.mark.parametrize("die", [1, 6])
def test_a_repair_holds_the_engineer_for_that_phase_only(die):
    t = blown(BANK).do(*REPAIR, die)
    assert t.refusal("unit:IN-ENG1") == "14.1-g"
    assert t.do("end").move("IN-ENG1", "1011").at("IN-ENG1") == "1011"


@pytest.mark.rule("showdown", "14.1-h")
def test_a_mended_bridge_is_safe_until_the_next_turn():
    t = blown("IN-ENG1 1012, IN-ARM1 1011, PA-ARM1 1004").do(*REPAIR, 4).move("IN-ARM1", "1008")
    assert (t.at("IN-ARM1"), "(14.1-h)" in t.says("5.1-b")) == ("1008", True)
    assert t.pass_to("India", "Movement", 2).move("IN-ARM1", "1009").asks == ("Pakistan", "demolition")


@pytest.mark.rule("showdown", "14.2-b")
def test_each_engineer_lays_one_bridge_in_a_game_turn():
    t = river(f"{BANK}, IN-ENG2 1013", sides={"1010-1011": "river"}).do(*LAY, "lift:IN-ENG1")
    assert t.refusal("lay:IN-ENG1") == "14.2-b"
    assert t.do("end").refusal("lay:IN-ENG1") == "14.2-b"
    t.do("lay:IN-ENG2", "hexside:1010-1011")
    assert t.pass_to("India", "Movement").do(*LAY).markers("temporary_bridge") == ["1010-1011", SIDE]


@pytest.mark.rule("showdown", "14.2-d")
def test_an_indian_unit_must_hold_a_bank():
    t = river("IN-ENG1 1012, IN-SAM1 1014", sides={"1014-1015": "river", "1013-1014": "river"}).do("lay:IN-ENG1")
    assert (t.options, t.refusal(f"hexside:{SIDE}")) == (["hexside:1013-1014", "hexside:1014-1015"], "14.2-d")
    assert river("IN-ENG1 1012").refusal("lay:IN-ENG1") == "14.2-d"


@pytest.mark.rule("showdown", "14.2-e", "14.2-q")
def test_an_engineer_takes_up_its_bridge_before_it_lays_another():
    t = bridged(sides={"1010-1011": "river"})
    assert t.refusal("lay:IN-ENG1") == "14.2-e"
    assert t.do("lift:IN-ENG1", "lay:IN-ENG1", "hexside:1010-1011").markers("temporary_bridge") == ["1010-1011"]


@pytest.mark.rule("showdown", "14.2-q")
def test_a_bridge_may_be_shifted_at_the_start_of_mobile_movement_though_no_unit_can_move():
    t = bridged("IN-ENG1 1012 moved, IN-INF1 1011", "mobile_movement", sides={"1010-1011": "river"})
    assert t.when == (1, "India", "Mobile Movement")
    assert t.do("lift:IN-ENG1", "lay:IN-ENG1", "hexside:1010-1011").markers("temporary_bridge") == ["1010-1011"]


@pytest.mark.rule("showdown", "14.2-q")
@pytest.mark.parametrize("phase", ["movement", "bombardment", "combat", "mobile_movement", "mobile_combat"])
def test_india_may_take_a_bridge_up_in_any_of_its_phases(phase):
    t = bridged(f"{BANK}, PA-INF1 1011", phase, india="artillery+2", moves_begun=True)
    before = t.when
    assert (t.do("lift:IN-ENG1").markers("temporary_bridge"), t.when) == ([], before)
    assert "India takes it up" in t.says("14.2-q")


@pytest.mark.rule("showdown", "14.2-f")
def test_an_engineer_repairs_or_bridges_in_a_game_turn_but_not_both():
    lay = ("lay:IN-ENG1", "hexside:1012-1013")
    t = blown(BANK).do(*REPAIR, 1)
    assert (t.refusal(lay[0]), t.do("end").refusal(lay[0])) == ("14.2-f", "14.2-f")
    t.pass_to("India", "Movement").do(*lay)
    assert t.copy().do("lift:IN-ENG1").refusal(REPAIR[0]) == "14.2-f"
    assert t.pass_to("India", "Movement", 3).refusal(REPAIR[0]) == "14.2-f"
    assert REPAIR[0] in t.copy().do("lift:IN-ENG1").options
    assert t.copy().move("IN-ARM1", "1011").do("lift:IN-ENG1", "end").refusal(REPAIR[0]) == "14.2-f"
    assert t.do("end", "lift:IN-ENG1").refusal(REPAIR[0]) == "14.2-f"


@pytest.mark.rule("showdown", "14.2-g")
@pytest.mark.parametrize(
    ("enemy", "may"),
    [("PA-SAM1 1009", False), ("PA-INF1 1008", False), ("PA-INF1 1011", False), ("PA-SAM1 1008", True)],
)
def test_no_temporary_bridge_with_a_pakistani_unit_or_zone_on_either_bank(enemy, may):
    t = river(f"{BANK}, {enemy}")
    assert "lay:IN-ENG1" in t.options if may else t.refusal("lay:IN-ENG1") == "14.2-g"


@pytest.mark.rule("showdown", "14.2-h", "14.2-p", "14.2-i")
def test_a_bridge_is_marked_and_serves_at_once_in_mobile_movement_and_in_later_turns():
    t = river()
    assert t.reach("IN-ARM1")["1009"] == "2"
    assert (t.do(*LAY).markers("temporary_bridge"), t.reach("IN-ARM1")["1009"]) == ([SIDE], "1")
    assert "lays a temporary bridge across 1009-1010" in t.says("14.2-a")
    assert t.pass_to("India", "Mobile Movement").reach("IN-ARM1")["1009"] == "1"
    assert t.pass_to("India", "Movement").reach("IN-ARM1")["1009"] == "1"


@pytest.mark.rule("showdown", "14.2-i")
@pytest.mark.parametrize(("hex", "stands"), [("1014", True), ("1015", False)])
def test_the_engineer_may_move_and_the_bridge_lasts_while_it_is_in_range(hex, stands):
    t = river().do(*LAY).move("IN-ENG1", hex)
    assert t.markers("temporary_bridge") == [SIDE] * stands
    assert stands or "out of range" in t.says("14.2-i")


@pytest.mark.rule("showdown", "14.2-i")
@pytest.mark.parametrize(("result", "answers"), [("De", ()), ("D2", ("retreat:1014-1015",))])
def test_the_bridge_goes_with_an_engineer_that_is_lost_or_driven_out_of_range(result, answers):
    t = bridged("IN-ENG1 1013, IN-INF1 1019, PA-INF1 1012", "combat", phasing="Pakistan", result=result)
    assert t.attack("1013", "PA-INF1").do(*answers).markers("temporary_bridge") == []


@pytest.mark.rule("showdown", "14.2-i")
def test_the_bridge_goes_with_an_engineer_that_advances_or_is_pushed_out_of_range():
    t = bridged("IN-ENG1 1014, PA-INF1 1015", "combat", result="D2").attack("1015", "IN-ENG1")
    assert t.do("retreat:1016-1017").move("IN-ENG1", "1015").markers("temporary_bridge") == []
    t = bridged("IN-ENG1 1014, IN-INF1 1013, PA-INF1 1012", "combat", result="A1").attack("1012", "IN-INF1")
    assert t.do("retreat:1014", "hex:1015").markers("temporary_bridge") == []


@pytest.mark.rule("showdown", "14.2-j")
@pytest.mark.parametrize(
    ("roads", "cost"), [([], "2"), (["1008-1009"], "½"), (["1010-1011"], "½"), (["1008-1009", "1010-1011"], "½")]
)
def test_a_crossing_costs_the_hex_alone_or_the_road_rate_with_a_road_on_either_bank(roads, cost):
    t = bridged(ground={"1009": "rough"}, sides=dict.fromkeys(roads, "road"))
    assert t.reach("IN-ARM1")["1009"] == cost
    assert "(14.2-j)" in t.move("IN-ARM1", "1009").says("5.1-b")


@pytest.mark.rule("showdown", "14.2-k", "14.2-l")
def test_india_retreats_over_it_and_a_pakistani_advance_over_it_removes_it():
    t = bridged("IN-ENG1 1013, IN-INF1 1009, PA-INF1 1008", "combat", phasing="Pakistan", result="D2")
    t.attack("1009", "PA-INF1").do("retreat:1010-1011")
    assert t.copy().do("hold").markers("temporary_bridge") == [SIDE]
    assert t.move("PA-INF1", "1010").markers("temporary_bridge") == []
    assert "fought across it" in t.says("14.2-l")


@pytest.mark.rule("showdown", "14.2-k")
def test_pakistan_does_not_retreat_over_it():
    t = bridged("IN-ENG1 1013, IN-INF1 1011, PA-INF1 1010", "combat", result="D2")
    assert t.attack("1010", "IN-INF1").ends == set()


@pytest.mark.rule("showdown", "14.2-l")
def test_a_pakistani_attack_over_it_is_on_the_bridge_row_and_removes_it_but_an_indian_one_does_neither():
    units = "IN-ENG1 1013, IN-ARM1 1010, PA-ARM1 1009, PA-INF1 1014"
    t = bridged(units, "combat", phasing="Pakistan", result="NE").attack("1010", "PA-ARM1")
    assert (t.combat, t.markers("temporary_bridge"), len(t.lines("14.2-l"))) == ((5, 5, 5), [], 1)
    t = bridged(units, "combat", result="NE").attack("1009", "IN-ARM1")
    assert (t.combat, t.markers("temporary_bridge")) == ((6, 3, 5), [SIDE])


@pytest.mark.rule("showdown", "14.2-m")
def test_pakistan_pays_for_the_river_as_ever():
    t = bridged("IN-ENG1 1013, PA-ARM1 1009", phasing="Pakistan", sides={"1010-1011": "road"})
    assert t.reach("PA-ARM1")["1010"] == "2"


@pytest.mark.rule("showdown", "14.2-n")
@pytest.mark.parametrize("phase", ["movement", "combat", "mobile_movement", "mobile_combat"])
@pytest.mark.parametrize(("hex", "stands"), [("1008", True), ("1009", False), ("1010", False)])
def test_it_is_removed_when_a_phase_closes_with_a_pakistani_unit_on_a_bank(phase, hex, stands):
    t = bridged(f"IN-ENG1 1013, PA-ARM1 {hex}, PA-ARM2 1014", phase, phasing="Pakistan", pakistan="artillery+1")
    assert t.markers("temporary_bridge") == [SIDE]
    assert t.do("end").markers("temporary_bridge") == [SIDE] * stands
    assert stands or "holds a bank" in t.says("14.2-n")


@pytest.mark.rule("showdown", "14.2-o")
def test_it_cannot_stand_in_for_a_blown_bridge():
    t = blown(BANK).do("lay:IN-ENG1")
    assert (t.options, t.refusal(f"hexside:{SIDE}")) == (["hexside:1012-1013"], "14.2-o")


@pytest.mark.rule("showdown", "14.0-a")
def test_a_temporary_bridge_cannot_be_blown():
    t = bridged("IN-ENG1 1013, IN-ARM1 1011, PA-ARM1 1005").move("IN-ARM1", "1008")
    assert (t.asks, t.at("IN-ARM1")) == (("India", "move"), "1008")


@pytest.mark.rule("showdown", "14.1-c")
def test_the_inspector_says_why_an_engineer_cannot_work():
    def hindrances(t):
        return [line for line in t.counter("IN-ENG1")["detail"] if line.startswith("Cannot")]

    assert hindrances(blown()) == []
    assert hindrances(blown("IN-ENG1 1012, PA-INF1 1008")) == [
        "Cannot repair a bridge: The bank at 1009 holds a Pakistani unit or lies in a Pakistani zone (14.1-c)"
    ]


@pytest.mark.rule("showdown", "14.2-q")
@pytest.mark.parametrize(
    ("units", "phase", "more", "shifts"),
    [
        ("IN-ENG1 1012, IN-ARM1 1011", "movement", {}, True),
        ("IN-ENG1 1012, IN-ARM1 1011", "movement", {"moves_begun": True}, False),
        ("IN-ENG1 1012, IN-ARM1 1011", "bombardment", {"india": "artillery+2"}, False),
        ("IN-ENG1 1012 laid, IN-ARM1 1011", "movement", {}, False),
        ("IN-ENG1 1012 advanced, IN-ARM1 1011", "mobile_movement", {}, False),
        ("IN-ENG1 1012, IN-ARM1 1013", "movement", {}, False),
    ],
)
def test_taking_a_bridge_up_holds_a_phase_open_only_if_another_could_then_be_laid(units, phase, more, shifts):
    *_, lift = bridged(units, phase, sides={"1010-1011": "river"}, **more).game.decision.options
    assert (lift.id, lift.anytime) == ("lift:IN-ENG1", not shifts)


@pytest.mark.rule("showdown", "14.2-q")
def test_each_engineer_takes_up_its_own_bridge_and_pakistan_none():
    where = {"sides": {"1010-1011": "river", "1011-1012": "river"}}
    where["bridges"] = {"temporary": {"IN-ENG1": SIDE, "IN-ENG2": "1010-1011"}}
    t = river("IN-ENG1 1012 laid, IN-ENG2 1013, PA-INF1 1001", **where)
    assert t.options[-3:] == ["end", "lift:IN-ENG2", "lift:IN-ENG1"]
    assert t.copy().do("lift:IN-ENG2").markers("temporary_bridge") == [SIDE]
    assert t.pass_to("Pakistan", "Movement").options == ["unit:PA-INF1", "end"]


@pytest.mark.rule("showdown", "14.1-b", "14.1-c", "14.1-e")
def test_a_refused_repair_points_at_the_hexside():
    t = blown("IN-ENG1 1012, PA-INF1 1016", also=["1003-1004", "1010-1011", "1014-1015"])
    t.do("repair:IN-ENG1", "hexside:1010-1011", 1, "repair:IN-ENG1")
    wrong = ("1012-1013", "1003-1004", "1010-1011", "1014-1015", "1009", "1009-2020", "2020-1009")
    assert t.options == [f"hexside:{SIDE}"]
    assert [t.blame(f"hexside:{side}") for side in wrong] == [
        *("14.1-a 1012", "14.1-b 1003", "14.1-e 1010", "14.1-c 1015"),
        *["14.1-b"] * 3,
    ]


@pytest.mark.rule("showdown", "14.2-c", "14.2-d", "14.2-g", "14.2-o")
def test_a_refused_temporary_bridge_points_at_the_hexside():
    sides = dict.fromkeys(("1003-1004", "1007-1008", "1012-1013", "1014-1015"), "river")
    sides |= dict.fromkeys(("1010-1011", "1011-1012"), "river road")
    where = {"sides": sides, "bridges": {"blown": ["1010-1011"], "temporary": {"IN-ENG2": "1012-1013"}}}
    t = river(f"{BANK}, IN-ENG2 1013, IN-INF1 1004, IN-INF2 1014, PA-INF1 1016", **where).do("lay:IN-ENG1")
    blamed = {
        "1003-1004": "14.2-c 1003",
        "1007-1008": "14.2-d 1007",
        "1010-1011": "14.2-o 1010",
        "1011-1012": "14.2-a 1011",  # a bridge
        "1012-1013": "14.2-a 1012",  # another engineer's
        "1013-1014": "14.2-a 1013",  # no river
        "1014-1015": "14.2-g 1015",
        "there": "14.2-c",
    }
    assert (t.options, {side: t.blame(f"hexside:{side}") for side in blamed}) == ([f"hexside:{SIDE}"], blamed)


@pytest.mark.rule("showdown", "14.2-d", "14.2-g")
def test_an_engineer_with_no_site_is_told_of_the_one_with_a_held_bank_or_else_the_nearest():
    sides = {"1013-1014": "river", "1015-1016": "river"}
    assert river("IN-ENG1 1012", sides=sides).blame("lay:IN-ENG1") == "14.2-d 1013"
    assert river("IN-ENG1 1012, IN-INF1 1010, PA-INF1 1008", sides=sides).blame("lay:IN-ENG1") == "14.2-g 1009"


@pytest.mark.rule("showdown", "14.1-b", "14.2-c")
def test_only_an_engineer_on_the_map_has_a_job_to_be_refused():
    t = blown(BANK)
    jobs = ("repair:IN-ENG2", "lay:IN-ENG2", "lay:IN-ARM1", "lay:NOBODY", "dig:IN-ENG2")
    assert [*map(t.refusal, jobs)] == ["14.1-b", "14.2-c", "5.1-a", "5.1-a", "5.1-a"]
    assert "not on the map" in t.reason("lay:IN-ENG2")
    assert t.do(*REPAIR, 6).refusal("repair:IN-ENG1") == "14.1-b"


@pytest.mark.rule("showdown", "14.2-l", "14.2-m")
def test_a_bridge_is_removed_once_and_neither_by_an_indian_advance_nor_priced_for_a_pakistani_move():
    t = bridged("IN-ENG1 1013, IN-INF1 1010, PA-INF1 1009", "combat", phasing="Pakistan", result="D2")
    assert len(t.attack("1010", "PA-INF1").do("retreat:1011-1012").move("PA-INF1", "1010").lines("14.2-l")) == 1
    t = bridged("IN-ENG1 1013, IN-INF1 1010, PA-INF1 1009", "combat", result="D2").attack("1009", "IN-INF1")
    assert t.do("retreat:1008-1007").move("IN-INF1", "1009").markers("temporary_bridge") == [SIDE]
    t = bridged("IN-ENG1 1013, PA-ARM1 1009", phasing="Pakistan").move("PA-ARM1", "1010")
    assert "(5.4-d)" in t.says("5.1-b")


@pytest.mark.rule("showdown", "14.2-n")
def test_the_close_of_a_bombardment_phase_removes_no_bridge():
    t = bridged("IN-ENG1 1011, PA-ARM1 1010", "bombardment", phasing="Pakistan", pakistan="artillery+1").do("end")
    assert (t.when[2], t.markers("temporary_bridge")) == ("Combat", [SIDE])
