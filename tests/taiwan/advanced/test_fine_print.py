"""Rules with several conditions, each condition tried by itself."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.test_sequence import SEGMENTS
from tests.taiwan.advanced.world import world
from tests.taiwan.waters import strait
from wartable.games.taiwan.advanced import phases
from wartable.games.taiwan.advanced.air import choices
from wartable.games.taiwan.advanced.strikes import denial
from wartable.games.taiwan.advanced.war import korea
from wartable.games.taiwan.places import AREAS, INSHORE, STRAIT
from wartable.games.taiwan.rules import contacts, headquarters, initiative, submarines, voyages, weather
from wartable.games.taiwan.standard import inshore


@pytest.mark.rule("taiwan", "S3.1-a", "S3.2-a")
def test_the_advanced_game_takes_the_standard_games_segments_and_none_of_its_other_steps():
    assert [[step.id for step in phases.segments(only)] for only in (True, False)] == [SEGMENTS[:7], SEGMENTS[7:]]


@pytest.mark.rule("taiwan", "5.2.2.1-a")
def test_japans_seas_are_settled_by_japans_entry_and_not_again_by_the_uss():
    t = world(step="postures", turn=1, us_level=4, japan_level=2)
    assert (t.owner("sea-of-japan"), len(t.lines("5.2.2.1-a"))) == ("Allies", 1)


@pytest.mark.rule("taiwan", "17.15-b")
@pytest.mark.parametrize(
    ("sky", "rolled", "shelters"), [("storm", True, False), ("storm", False, True), ("overcast", True, True)]
)
def test_a_sea_is_no_refuge_only_if_it_has_rolled_a_storm_in_this_turn(sky, rolled, shelters):
    t, sea = strait("sag strait", options={"typhoon": True}), AREAS["south-china-sea"]
    t.state.skies[sea], t.state.resolved = sky, (sea,) * rolled
    assert (sea in weather.refuges(t.state, t.number("sag"))) == shelters


@pytest.mark.rule("taiwan", "3.2-b", "S18.2-a")
@pytest.mark.parametrize(("hq", "uses", "rule"), [("USMC-MEU11-HQ", 1, "3.2-b"), ("PH", 2, "S18.2-a")])
def test_an_hq_falls_silent_with_its_last_use_and_no_sooner(hq, uses, rule):
    t = front("PH hq 1504, USMC-MEU11-HQ USMC-MEU11-HQ 1808")
    for _ in range(uses):
        assert headquarters.silent(t.state, t.number(hq)) is None
        headquarters.spend(t.state, t.number(hq))
    assert headquarters.silent(t.state, t.number(hq))[1] == rule


@pytest.mark.rule("taiwan", "S7.2-c")
def test_only_from_taiwans_inshore_box_may_ships_withdraw_to_a_port():
    t = strait("sag inshore, sag2 paracels-inshore", control={"1513": "PRC"})
    found = [[*map(t.name, inshore.refuges(t.state, t.number(id)))] for id in ("sag", "sag2")]
    assert found == [["strait", "1513"], ["south-china-sea"]]


@pytest.mark.rule("taiwan", "S7.4.3-b", "S7.4.3.1-a")
def test_a_level_stays_within_0_and_9_and_only_asw_rises_from_0():
    state = strait().state
    for side, level, change, after in (
        *(("PRC", 0, 1, 0), ("PRC", 1, -1, 0), ("PRC", 8, 1, 9), ("PRC", 9, 1, 9)),
        *(("Allies", 0, 1, 1), ("Allies", 0, -1, 0), ("Allies", 1, -1, 0)),
    ):
        state.submarines[side] = level
        assert (submarines.change_level(state, side, change), state.submarines[side]) == (after != level, after)


@pytest.mark.rule("taiwan", "S5.1-b", "S5.1-c", "S5.1-d", "S5.1-e")
def test_the_initiative_at_its_threshold():
    state = strait(initiative_vp=11).state
    for holder, prc, allied, wanted in (
        *(("PRC", 11, 10, "PRC"), ("PRC", 10, 11, "Allies"), ("PRC", 12, 11, None), ("PRC", 10, 0, None)),
        *((None, 0, 1, "Allies"), (None, 12, 11, "PRC"), (None, 3, 3, None)),
    ):
        state.initiative, state.turn_vp = holder, {"PRC": prc, "Allies": allied}
        assert initiative.earned(state) == wanted


@pytest.mark.rule("taiwan", "S17.1-c")
@pytest.mark.parametrize(
    ("start", "goal", "after"),
    [
        ("inshore marker=point", INSHORE, "point"),
        ("inshore marker=point", STRAIT, "area"),
        ("inshore marker=area", STRAIT, "none"),
        ("inshore marker=area", 1611, "area"),
        ("inshore", 1611, "none"),
        ("1513", INSHORE, "area"),
        ("inshore", 1513, "point"),
        ("inshore marker=point", AREAS["japan-box"], "none"),
    ],
)
def test_how_well_a_ship_is_seen_after_a_move(start, goal, after):
    t = firing_range(f"U1 sag {start}", "basic_movement")
    contacts.shift(t.state, t.number("U1"), goal)
    assert t.contact("U1") == after


@pytest.mark.rule("taiwan", "15.1.3.1-b")
def test_a_passage_can_be_denied_to_the_allies_as_they_enter_or_leave_the_missiles_reach():
    state = firing_range("", "basic_movement", missiles={"PRC": 1}).state

    def denied(side, origin, goal):
        return denial.can_deny(state, voyages.Voyage(side, (), AREAS[origin], AREAS[goal], (AREAS[goal],)))

    assert denied("Allies", "ryukyus", "marianas") and denied("Allies", "marianas", "ryukyus")
    assert not denied("Allies", "marianas", "philippine-sea") and not denied("PRC", "ryukyus", "taiwan-strait")
    state.missiles["PRC"] = 0
    assert not denied("Allies", "marianas", "ryukyus")


@pytest.mark.rule("taiwan", "13.3-a", "13.3-c")
def test_which_nations_fly_together():
    pieces = "P1 jet home, Y1 jet malaysia-box, R1 jet taiwan, J1 jet japan, U1 jet japan"
    t = skies(pieces, "sorties", at_war={"MA": "PRC"})
    for ids, rule in (("U1 R1", None), ("R1", None), ("R1 J1", "13.3-a"), ("U1 R1 J1", "13.3-a"), ("P1 Y1", "13.3-c")):
        bar = choices.uncoordinated(t.state, map(t.number, ids.split()))
        assert (bar and bar[1]) == rule


@pytest.mark.rule("taiwan", "18.3.3.1-f")
def test_an_emergency_begins_at_twice_the_allies_points():
    state = world().state
    for prc, wanted in ((19, False), (20, True)):
        state.vp = {"PRC": prc, "Allies": 10}
        assert korea.emergency(state) == wanted


@pytest.mark.rule("taiwan", "S27.9.3.1-a")
@pytest.mark.parametrize("steps", [1, 2])
def test_an_air_unit_is_rebuilt_with_one_step_however_many_it_had(steps):
    t = skies(f"P1 jet eliminated replaceable steps={steps}", "air_replacements", supply_points={"PRC": 2})
    assert t.do("P1").steps("P1") == (1,)


@pytest.mark.rule("taiwan", "17.17-a")
def test_a_coup_de_main_may_seize_nothing():
    units = {"PRC-MAR1-1": "prc-box", "PRC-AMPH-1": "prc-box"}
    t = world(units, "coup", turn=1, options={"coup_de_main": True})
    assert t.asks == ("PRC", "coup") and t.play("end").state.step != "coup" and t.owner("penghu") == "Allies"


@pytest.mark.rule("taiwan", "5.2.2-d")
def test_an_inshore_box_that_stays_the_prcs_brings_on_no_roll_for_its_allied_sea():
    seas = {id: "Allies" for id in AREAS if id.endswith(("sea", "approaches", "inshore"))}
    seas |= dict.fromkeys(("taiwan-strait", "ryukyus", "marianas", "sea-of-japan"), "Allies")
    t = strait("", "sea_control", control=seas | {"taiwan-inshore": "PRC"}).play(0, 9)  # and then the Spratlys
    assert (t.owner("inshore"), t.owner("strait")) == ("PRC", "Allies") and t.state.step != "sea_control"


@pytest.mark.rule("taiwan", "S8.5.1-a")
def test_a_lift_that_has_nowhere_to_go_is_refused_for_that():
    t = strait("marine home, amph home", control={"penghu": "Allies"}).play("marine")
    assert t.bar("air_transport") == "S8.5.1-a" and "has nowhere to go" in t.reason("air_transport")
