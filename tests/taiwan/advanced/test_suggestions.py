"""Who a question begins with, when nothing is asked, and what the previews say at the ends of the charts."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.test_air_superiority import fight
from tests.taiwan.field import field
from tests.taiwan.waters import strait
from wartable.games.taiwan.advanced import branches
from wartable.games.taiwan.advanced.air import choices, superiority, support
from wartable.games.taiwan.advanced.strikes import odds
from wartable.games.taiwan.missions import Defences, Mission
from wartable.games.taiwan.rules import landings, strengths


def test_the_sorties_begin_with_those_that_are_better_at_fighting():
    pieces = "P1 jet home strike=2, P2 jet home strike=3, P3 jet home support=1.5, P4 jet home support=2"
    assert skies(pieces, "sorties").chosen == "P1 P3"


def test_the_usual_opponent_is_the_best_that_is_outrated_or_else_the_weakest():
    t = fight("P1, P2 rating=2, U1 rating=5, U2, U3 rating=3, U4 rating=2")
    theirs = tuple(map(t.number, ("U4", "U2", "U3", "U1")))
    pairs = [superiority.usual_pair(t.state, (t.number(id),), theirs) for id in ("P1", "P2")]
    assert [*map(t.names, pairs)] == ["P1 U3", "P2 U4"]


def test_of_equal_fighters_the_better_pilot_comes_first():
    t = fight("P1 rating=3 pilot=-2, P2, P3 pilot=-1, U1")
    assert t.names(choices.best_first(t.state, map(t.number, ("P1", "P2", "P3")))) == "P3 P2 P1"


@pytest.mark.rule("taiwan", "S22.6.3-c")
def test_a_fighter_that_has_aborted_picks_no_target():
    t = fight("P1 rating=6 missiles=long_range, P2, U1 missiles=standoff").do("P1", "U1", 4)
    assert t.boxes("U1") == "aborted" and t.state.step != "air_superiority" and len(t.shots) == 1


@pytest.mark.rule("taiwan", "S24.3-b", "S24.3-c")
def test_the_chances_of_detection_are_those_of_the_ten_dice_at_both_ends_of_the_chart():
    t = skies("P1 attack home, P2 attack home stealth, PH heli home, PI inf 1505, R1 inf 1506, RH hq 1507", "sorties")
    state = t.state
    for id, level, awacs in (("P1", 10, -4), ("P2", 0, 0), ("PH", 8, 0)):
        state.defences["Allies"], state.awacs = Defences(level, 8, 3), awacs
        (mission,) = support.missions(state, "PRC", 1506, (t.number(id),))
        risk = odds.risk(state, mission)
        drm = sum(value for _, value in odds.cover.detection_terms(state, mission, risk.cover))
        column = odds.cover.column(state, risk.cover.defences, "detection")
        results = [state.kit.tables.read("detection", die + drm, column) for die in range(10)]
        early = 0 if id == "PH" else results.count("ED")
        assert (risk.detected, risk.early) == pytest.approx((1 - results.count("-") / 10, early / 10))


@pytest.mark.rule("taiwan", "S25.0-a", "S23.3-b", "S23.2-a")
def test_a_lifted_stack_runs_one_risk_a_weasel_its_own_and_an_escort_none():
    pieces = "P1 attack home, PW weasel home, PE jet home superiority, PA light home, PB light home, R1 inf 1506"
    t = skies(pieces, "basic_movement")
    drop = Mission("paradrop", "PRC", 1505, (t.number("PA"), t.number("PB")))
    flight = support.air_mission(t.state, "PRC", 1506, tuple(map(t.number, ("P1", "PW", "PE"))))
    assert [t.names(odds.risk(t.state, mission).fates) for mission in (drop, flight)] == ["PA", "P1 PW"]


def test_a_question_goes_to_the_branch_whose_work_it_is():
    def branch(t):
        return branches.branch_of(t.state, t.game.decision)

    t = firing_range("P1 s3 home", "first_air_strikes")
    assert branch(t) == branch(t.play("interdict")) == "strikes"
    assert (
        branch(firing_range("P1 sof home", "first_sof", initiative="PRC").play("raid:PRC", "interdict"))
        == "special_forces"
    )
    t = front("P1 inf 1505, PM msu 1505")
    assert [branch(t), *(branch(t.copy().do(f"unit:{id}")) for id in ("P1", "PM"))] == [None, None, "supply"]
    t = firing_range("P1 inf home, PM msu home", "basic_movement", control={"1513": "PRC"})
    for id, wanted in (("P1", None), ("PM", "supply")):
        lift = t.copy()
        assert [branch(lift.play(*answers)) for answers in ((id, "sea_transport"), ("1513",), ("go", 9))] == [
            wanted
        ] * 3
    t = firing_range("P1 sag home", "basic_movement").sail("P1", "inshore", 9)
    assert (t.asks[1], branch(t)) == ("abort", "naval")


def test_the_first_wave_is_of_the_strongest_that_fit():
    t = strait("amph 1611, amph2 1611, amph3 1611, marine amph, regiment amph2, regiment2 amph3, roc 1612")
    units = [*map(t.number, ("marine", "regiment", "regiment2"))]
    assert landings.first_wave(t.state, units, 1612) == tuple(sorted(units[1:]))


def chosen(t):
    return sorted(t.game.state.kit.ids(t.game.decision.about.chosen))


@pytest.mark.rule("taiwan", "S7.3.2-a")
def test_a_load_begins_with_the_strongest_and_fills_the_ship():
    t = strait("amph home, marine home, marine2 home, marine3 home, regiment home").play("amph", "load")
    assert chosen(t) == ["marine", "marine2", "regiment"]


@pytest.mark.rule("taiwan", "S8.1-b", "S9.9-a")
def test_an_attack_begins_with_the_strongest_legal_stack_and_an_advance_with_the_stoutest():
    t = field("P1 motor 1505, P2 armor 1505, P3 big 1505, P4 inf 1406, R1 militia 1506", "basic_combat", result="-/1")
    assert chosen(t.do("hex:1506")) == ["P2", "P3", "P4"]
    assert chosen(t.do("attack:P4", 4)) == ["P3", "P4"]


@pytest.mark.rule("taiwan", "S9.5-b")
def test_support_begins_with_the_strongest_helicopter():
    t = strait("inf 1612, roc 1613, apache 1811 reduced, apache2 1811", "basic_combat").attack("1613")
    assert chosen(t) == ["apache2"]


@pytest.mark.rule("taiwan", "S23.5-a", "13.5-a")
@pytest.mark.parametrize(("values", "wanted"), [((1, 2, 3), "P2 P3"), ((2, 0.5), "P1"), ((1.5, 0.5), "P1 P2")])
def test_air_support_begins_with_the_strongest_and_no_half_that_has_no_pair(values, wanted):
    aircraft = ", ".join(f"P{n} attack home support={value}" for n, value in enumerate(values, 1))
    assert skies(f"{aircraft}, PI inf 1505, R1 inf 1506", "basic_combat").attack("1506").chosen == wanted


@pytest.mark.rule("taiwan", "S23.1-a")
def test_a_strike_begins_with_the_two_hardest_hitters_and_no_escort():
    pieces = "P1 attack home strike=1, P2 attack home, P3 attack home pilot=-1, P4 bomber home strike=6"
    assert skies(f"{pieces}, PE jet home superiority", "first_air_strikes").do("site:1910:airbase").chosen == "P3 P4"


def test_stand_off_is_offered_first_except_against_men_on_foot():
    t = firing_range("P1 glider home, R1 inf 1612 marker=detected, R2 mech 1711 marker=detected", "first_air_strikes")
    assert [t.copy().play(id).options for id in ("R1", "R2")] == [["launch", "standoff"], ["standoff", "launch"]]


def test_the_lead_is_the_most_efficient_then_one_that_can_lose_a_step_then_the_weakest():
    state = field("P1 militia 1505, P2 big 1505, P3 inf 1505, P4 elite 1405").game.state
    units = [state.kit.unit_numbers[f"P{n}"] for n in (1, 2, 3, 4)]
    assert [strengths.best_lead(state, units[:n]) for n in (2, 3, 4)] == units[1:]
