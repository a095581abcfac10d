"""What a question lists, what it lets a player take back, why it refuses, and what the log then says."""

import pytest

from tests.taiwan import field
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.world import world
from tests.taiwan.positions import unit
from tests.taiwan.waters import scenario, strait
from wartable.games.taiwan.advanced.ground import isolation, task_forces
from wartable.games.taiwan.advanced.war import arrivals
from wartable.games.taiwan.places import JAPAN, PRC_BOX, TAIWAN
from wartable.games.taiwan.rules import boarding, entering, replacements, stacking
from wartable.games.taiwan.state import MOVED, STOCKED

MEU = "USMC-MEU11-HQ"
BEACH = {"1502": "sea assault north", "1503": "flat beach north"}


@pytest.mark.rule("taiwan", "S6.3-a")
def test_the_last_helicopter_may_be_left_out_of_a_combats_support():
    t = strait("inf 1612, roc 1613, zhi home", "basic_combat", air={"points": {"PRC": 1}}).attack("1613")
    assert t.options == ["air:0", "air:1", "none", "leave:zhi"]
    assert t.play("leave:zhi").options == ["air:0", "air:1"]
    assert t.play("air:1", 9).support == (-1, 0) and not t.state.missions


@pytest.mark.rule("taiwan", "S23.5-a")
def test_the_last_aircraft_may_be_left_out_too():
    t = skies("P1 attack home, PI inf 1505, R1 inf 1506", "basic_combat").attack("1506")
    assert t.options == ["commit", "none", "leave:P1"] and t.do("leave:P1").options == ["none"]
    assert (t.do("none").support, t.boxes("P1")) == ((0, 0), "ready")


@pytest.mark.rule("taiwan", "17.15.1-a")
def test_any_ship_is_offered_the_storm_and_may_think_again():
    t = skies("P1 sag south-china-sea, P2 cv south-china-sea", "weather", options={"typhoon": True}).do(9)
    assert t.options == ["go", "add:P1", "add:P2"] and t.do("add:P1").options == ["go", "add:P2"]
    t.do("leave:P1", "go", "home")
    assert (t.where("P1"), t.state.damage, t.lines("17.15.1-a")) == ("home", {}, [])


@pytest.mark.rule("taiwan", "S25.0-c", "S23.1-a")
def test_a_lift_is_offered_up_to_two_escorts_and_may_go_with_none():
    fighters = ", ".join(f"P{n} jet home superiority" for n in (1, 2, 3))
    t = skies(f"PA light home, R1 jet taiwan superiority, {fighters}", "basic_movement")
    t.do("PA", "paradrop", "1505", "go")
    assert t.options == ["go", "add:P1", "add:P2", "add:P3"]
    assert (t.do("add:P1", "add:P2").refusal("add:P3"), t.refusal("R1")) == ("S23.1-a", "S25.0-c")
    assert not t.copy().do("go").untold("S25.0-c escorting")
    assert t.do("leave:P1", "leave:P2", "go").untold("S25.0-c escorting")


@pytest.mark.rule("taiwan", "S24.4-a")
def test_the_last_interceptor_may_be_left_out():
    t = skies("P1 attack home, R1 jet taiwan superiority", "first_air_strikes").do("tracks", "launch", 0)
    assert t.options == ["intercept", "none", "leave:R1"] and t.do("leave:R1").options == ["none"]
    assert (t.do("none").boxes("R1"), t.shots) == ("superiority", [])


@pytest.mark.rule("taiwan", "3.2-e", "S19.1-d")
def test_a_marine_hq_that_comes_back_has_moved_and_brings_its_supplies():
    t = front(f"MS amph 1502, M1 battalion MS, {MEU} {MEU} - stood_down", "second_movement", ground=BEACH)
    t.move("M1", "1503").do("beachhead")
    assert t.refusal("unit:M1") == "3.2-e" and t.copy().do("none").marked("stood_down") == MEU
    assert t.first().state.status[t.number(MEU)] == MOVED | STOCKED and not t.untold("3.2-e hq_returns")


@pytest.mark.rule("taiwan", "S18.3-a")
def test_an_hq_that_would_change_nothing_is_refused_for_that():
    attackers = "P1 big 1505, P2 inf 1505, P3 battalion 1505 reduced"  # 11 is over 2 to 1 against 4 or 5
    t = front(f"{attackers}, R1 inf 1506, RA hq 1507, RB far 1507 damage=1", "basic_combat")
    t.declare("1506")
    assert t.options == ["hq:RA", "none"]
    assert t.refusal("hq:RB") == t.refusal("unit:RB") == "S18.3-a" and "would not change" in t.reason("hq:RB")


@pytest.mark.rule("taiwan", "18.3.3.1-b")
def test_a_group_is_not_rolled_for_before_its_turn():
    t = world(groups={"A": (4, "USA-82-1")}, vp={"Allies": 10}, options={"second_korean_war": True})
    assert (t.state.turn, t.state.step, t.state.politics.routed) == (3, "weather", ())


@pytest.mark.rule("taiwan", "20.7-a")
def test_the_log_gives_the_result_in_korea():
    t = world(step="victory", turns=2, vp={"PRC": 300}, options={"korea_table": True}).play("korea:north")
    assert "a win for North Korea and the PRC" in t.lines("20.7-a")[0].text and t.game.result.winner == "PRC"


@pytest.mark.rule("taiwan", "8.1.3-a")
def test_those_who_come_to_the_same_box_arrive_together():
    due = {id: unit(None, like="PRC-BDE34", turn=2) for id in ("P1", "P2")}
    t = strait("", "arrivals", units=due)
    assert (t.where("P1"), t.where("P2"), len(t.lines("8.1.3-a"))) == ("home", "home", 1)


@pytest.mark.rule("taiwan", "18.2.4-b", "S7.3.2-a")
def test_marines_are_set_up_aboard_to_the_last_half_point():
    t = scenario("red-dragon").play("summer", "automatic", "1611", "1611", "PRC-AMPH-1", "inshore")
    for id in ("PRC-1AM-1", "PRC-MAR1-1", "PRC-MAR1-2"):
        t.play(id, "board:PRC-AMPH-1")
    assert t.play("PRC-MAR1-3").options == ["box:prc_box"]


@pytest.mark.rule("taiwan", "S11.0-b", "S8.1-a")
@pytest.mark.parametrize(("others", "rule"), [("P2 big 1504", None), ("P2 big 1504, P3 militia 1504", "S8.1-a")])
def test_a_step_that_adds_half_a_stacking_point_needs_half_a_point_of_room(others, rule):
    counters = field._counters().replace("6,6,4,5,2,3,3,4,4,1,", "6,6,4,5,2,3,3,4,4,1.5,")
    more = {"ground": {"1503": "flat port"}, "control": {"1503": "PRC"}, "files": {"ground.csv": counters}}
    state = field.field(f"P1 big 1504 reduced, {others}", replacements={"PRC": 1}, **more).game.state
    bar = replacements.no_replacement(state, state.kit.unit_numbers["P1"])
    assert (bar and bar[1]) == rule


@pytest.mark.rule("taiwan", "S19.4-d")
@pytest.mark.parametrize(("make", "steps"), [("msu", 1), ("inf", 0)])
def test_troops_overrun_a_supply_unit_and_an_msu_does_not(make, steps):
    t = front(f"P1 {make} 1505, R1 msu 1506")
    with pytest.raises(StopIteration):  # nothing is asked
        entering.enter(t.state, (t.number("P1"),), 1506).send(None)
    assert (t.at("P1"), t.steps("R1")) == ("1506", (steps,))


@pytest.mark.rule("taiwan", "S7.3.2-a", "S7.3.2-b")
def test_why_a_ship_loads_nobody():
    full = "regiment amph3, marine2 amph3, marine3 amph3"
    t = strait(f"amph home, marine home, amph2 strait, amph3 home, {full}, sag home")
    bars = [boarding.cannot_load(t.state, t.number(id)) for id in ("amph", "amph2", "amph3", "sag")]
    assert [bar and bar[1] for bar in bars] == [None, "S7.3.2-b", "S7.3.2-a", "S7.3.2-a"]


@pytest.mark.rule("taiwan", "13.4-b", "13.4-c", "8.2.1.1-a", "8.3-a")
@pytest.mark.parametrize(
    ("level", "weather", "rule"), [(-1, "clear", None), (0, "clear", "8.2.1.1-a"), (-1, "storm", "8.3-a")]
)
def test_why_a_squadron_cannot_arrive_at_a_base(level, weather, rule):
    t = skies("U1 jet japan, N1 jet - naval_air", "basic_movement", air={"level": level}, weather=weather)
    asked = ("U1", TAIWAN), ("U1", JAPAN), ("U1", PRC_BOX), ("N1", JAPAN)
    bars = [arrivals.closed_to(t.state, t.number(id), base) for id, base in asked]
    assert [bar and bar[1] for bar in bars] == [rule, None, "13.4-b", "13.4-c"]


@pytest.mark.rule("taiwan", "S19.7-b")
def test_an_isolated_unit_checks_beside_enemy_troops_and_not_beside_an_hq_or_a_friend():
    t = front("P1 inf 1505, R1 inf 1506, P2 inf 1808, RH hq 1809, P3 inf 1807")
    assert [isolation.beside_the_enemy(t.state, t.number(id)) for id in ("P1", "P2")] == [True, False]


@pytest.mark.rule("taiwan", "3.2.2-a")
def test_a_task_force_is_formed_of_the_fittest_battalions():
    infantry = "M1 battalion 1505 reduced, M2 battalion 1505 damage=1, M3 battalion 1505, M4 battalion 1505"
    t = front(f"{infantry}, M5 tanks 1505, M6 lar 1505, M-TF1 M-TF1 -")
    (forming,) = task_forces.formings(t.state)
    assert sorted(t.state.kit.ids(forming.battalions)) == ["M3", "M4", "M5", "M6"]


@pytest.mark.rule("taiwan", "S1.0-d")
def test_halving_rounds_down_to_no_less_than_one():
    assert [*map(stacking.halved, range(6))] == [0, 1, 1, 1, 2, 2]
