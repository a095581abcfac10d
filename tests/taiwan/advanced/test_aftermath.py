"""What an act leaves behind it: markers, points, and lines of the log. And what it must leave alone."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.world import world
from tests.taiwan.field import field
from tests.taiwan.positions import unit
from tests.taiwan.waters import strait
from wartable.games.taiwan.advanced.air import bases, combat
from wartable.games.taiwan.advanced.ground import purchases
from wartable.games.taiwan.advanced.strikes import boxes, collateral, damage, naval, shots, targets
from wartable.games.taiwan.advanced.war import nations
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.places import AREAS, JAPAN, PENGHU, PRC_BOX, SENKAKUS, TAIWAN
from wartable.games.taiwan.rules import (
    access,
    beachheads,
    clearing,
    control,
    installations,
    intervention,
    losses,
    readiness,
    scoring,
    supply,
)
from wartable.games.taiwan.standard import air_points
from wartable.games.taiwan.state import ISOLATED, LIFTED, MOVED, STOCKED, UNSUPPLIED, Lift

GUNS = {"options": {"bombardment": True}}


@pytest.mark.rule("taiwan", "S17.1-c")
def test_a_ship_that_bombards_gives_itself_away_and_one_that_holds_fire_does_not():
    t = firing_range("P1 sag inshore, R1 inf penghu marker=detected", "first_bombardment", **GUNS)
    assert (t.copy().play("none").contact("P1"), t.play("R1", 9).contact("P1")) == ("none", "area")


@pytest.mark.rule("taiwan", "17.18-a", "S23.4.3-a")
def test_a_ship_bombards_at_two_hexes_and_not_three_nor_what_is_too_hard():
    t = firing_range("P1 sag 1611, P2 cv 2220", "basic_movement")

    def bar(ship, hex, site="port"):
        found = naval.no_bombardment(t.state, t.number(ship), Target("site", "Allies", hex, site=site))
        return found and found[1]

    assert [bar("P1", 1613), bar("P1", 1614), bar("P2", 2219, "airbase")] == [None, "17.18-a", "S23.4.1-a"]


@pytest.mark.rule("taiwan", "S12.1.3-a")
@pytest.mark.parametrize(("piece", "points"), [("hq", 3), ("depot", 2), ("msu", 0)])
def test_what_an_hq_or_a_supply_unit_is_worth(piece, points):
    t = front(f"P1 {piece} 1505")
    losses.eliminate(t.state, t.number("P1"), "S2.1-a")
    assert t.state.vp == {"PRC": 0, "Allies": points}


@pytest.mark.rule("taiwan", "S12.1.3-a")
def test_an_air_unit_scores_and_a_team_does_not():
    t = firing_range("P1 s3 home, P2 sof home", "basic_movement")
    kit = t.state.kit
    worth = [scoring.worth_of_unit(kit, kit.units[t.number(id)]) for id in ("P1", "P2")]
    assert worth == [kit.tables.points.eliminate_air_unit, 0] and worth[0]


@pytest.mark.rule("taiwan", "S28.1-b")
@pytest.mark.parametrize(("has", "after"), [(7, (2, 1)), (5, (0, 1)), (2, (0, 4))])
def test_what_a_side_cannot_pay_its_enemy_gains(has, after):
    t = world(vp={"PRC": has, "Allies": 1})
    scoring.forfeit(t.state, "S28.1-b", "PRC", 5, "veto")
    assert t.vp == after and not any(t.state.turn_vp.values())


@pytest.mark.rule("taiwan", "18.3.3.2-a")
def test_japan_comes_in_as_soon_as_the_senkakus_are_entered():
    units = {"PRC-MAR1-1": unit("senkakus"), "P0": unit("0920", like="PRC-BDE3"), "P1": unit("1020", like="PRC-BDE3")}
    t = world(units, "basic_movement", us_level=1).play("P0")
    t.play(t.options[0])
    assert (t.levels, t.state.step) == ((3, 4), "basic_movement")


@pytest.mark.rule("taiwan", "18.3.2.5-b", "17.8-e")
def test_japans_brigade_goes_to_taiwan_only_when_japan_is_struck_and_at_level_four():
    t = world({"JPN-ABN1": unit("japan-box")})
    for struck, level, rules in (
        (False, 4, [None, "17.8-e", "17.8-e", "17.8-e", "17.8-e"]),
        (True, 3, [None, "17.8-e", "17.8-e", "17.8-e", "17.8-e"]),
        (True, 4, [None, None, None, None, "18.3.2.5-b"]),
    ):
        intervention.record(t.state, japan_struck=struck)
        t.state.levels["JPN"] = level
        places = SENKAKUS, 1513, PENGHU, TAIWAN, AREAS["spratlys"]
        bars = [access.closed_to(t.state, t.number("JPN-ABN1"), place) for place in places]
        assert [bar and bar[1] for bar in bars] == rules


@pytest.mark.rule("taiwan", "18.3.3.4-b")
@pytest.mark.parametrize(("before", "after", "delay"), [(0, 2, 4), (1, 3, 0), (3, 4, 0), (4, 4, 0)])
def test_a_level_rises_no_higher_than_four_and_only_an_entry_starts_the_clock(before, after, delay):
    t = world(us_level=before)
    t.state.turn = 5
    nations.raise_level(t.state, "US", 2, "6.5.2.1-a")
    assert (t.levels[0], t.state.politics.delay("US")) == (after, delay)


@pytest.mark.rule("taiwan", "S21.4-a")
def test_a_counter_that_replaces_others_has_the_worst_of_their_damage_and_markers():
    t = front("M1 battalion 1505 damage=1, M2 battalion 1505 damage=2, M3 battalion 1505, MT inf -")
    state = t.state
    state.marks |= {"M1": 2, "M3": 1}
    purchases.merge(state, tuple(map(t.number, ("M1", "M2", "M3"))), t.number("MT"))
    assert (state.damage, state.marks, t.at("MT")) == ({t.number("MT"): 2}, {"MT": 2}, "1505")
    assert t.steps("M1", "M2", "M3") == (0, 0, 0)


@pytest.mark.rule("taiwan", "S13.0-a")
def test_only_a_unit_that_was_out_of_supply_is_said_to_be_back_in_it():
    t = strait(
        "inf 1514 unsupplied, inf2 1513, inf3 4514 unsupplied",
        "supply",
        control={"1513": "PRC"},
        options={"supply": True},
    )
    events = [event for act in t.game.loop.act.backwards() for event in act.events]
    assert [event.units for event in events if getattr(event, "what", "") == "resupplied"] == [(t.number("inf"),)]


@pytest.mark.rule("taiwan", "S19.1-d", "10.5.1-a")
@pytest.mark.parametrize(("inshore", "status"), [("PRC", STOCKED), ("Allies", STOCKED | ISOLATED)])
def test_supplies_that_come_with_a_unit_do_not_lift_a_blockade(inshore, status):
    t = front("P1 inf 1505", control={"taiwan-inshore": inshore})
    t.state.status[t.number("P1")] = UNSUPPLIED | ISOLATED
    supply.stock(t.state, t.number("P1"))
    assert t.state.status[t.number("P1")] == status


@pytest.mark.rule("taiwan", "S8.5-a", "S8.5.8-g", "S8.4.1-a")
@pytest.mark.parametrize(
    ("place", "status", "left"),
    [("1505", LIFTED, 12), ("1506", LIFTED | MOVED, None), ("prc-box", LIFTED | MOVED, None)],
)
def test_a_unit_that_is_set_down_has_had_its_lift_and_goes_on_only_over_open_ground(place, status, left):
    t = front(f"P1 inf {place}", ground={"1506": "flat city"}, control={"1506": "Allies"})
    readiness.keep_half(t.state, t.number("P1"))
    assert (t.state.status[t.number("P1")], t.state.left.get(t.number("P1"))) == (status, left)


@pytest.mark.rule("taiwan", "S8.5.8-f", "18.2-w")
@pytest.mark.parametrize(
    ("owner", "comer", "stays", "noted"),
    [("PRC", "PRC", True, ()), ("PRC", "Allies", False, (1612,)), ("Allies", "PRC", False, ())],
)
def test_a_beachhead_falls_to_the_enemy_with_its_markers_and_only_the_prcs_is_noted(owner, comer, stays, noted):
    state = strait(beachheads={"1612": owner}, sites=[{"hex": "1612", "kind": "beachhead", "damage": 1}]).state
    state.marks["1612 beachhead"] = 1
    beachheads.overrun(state, comer, 1612)
    assert [*map(bool, (state.beachheads, state.sites, state.marks)), state.overrun] == [stays, stays, stays, noted]


@pytest.mark.rule("taiwan", "S22.6.1-b")
def test_each_runway_that_is_destroyed_counts_once_and_a_port_does_not():
    state = firing_range("", "basic_movement").state
    for hex, kind, points, lost in (
        *((1714, "airbase", 2, 0), (1714, "airbase", 1, 1), (1714, "airbase", 3, 1)),
        *((1513, "port", 3, 1), (2219, "airbase", 3, 2)),
    ):
        installations.strike(state, hex, kind, points)
        assert state.bases_lost.get(TAIWAN, 0) == lost


@pytest.mark.rule("taiwan", "6.5.3-d")
def test_a_boxs_markers_wear_off_a_point_at_a_time():
    state = firing_range("", "basic_movement").state
    state.box_damage = {"0001 port": 2, "0002 airbase": 1}
    boxes.mend(state)
    assert state.box_damage == {"0001 port": 1}


@pytest.mark.rule("taiwan", "S6.5-c", "S25.0-a")
@pytest.mark.parametrize(("used", "after"), [(1, 0), (2, 0), (3, 1)])
def test_the_airmobile_point_that_is_lost_is_one_that_was_used(used, after):
    t = strait("inf home", airmobile={"PRC": 4})
    t.state.airmobile_used["PRC"] = used
    losses.lose_airmobile_point(t.state, Lift("airmobile", (t.number("inf"),), PRC_BOX, 1612), "S6.5-c")
    assert (t.state.airmobile["PRC"], t.state.airmobile_used["PRC"]) == (3, after)


@pytest.mark.rule("taiwan", "S27.5-b", "14.0-b")
def test_collateral_damage_is_read_by_target_and_by_damage_up_to_three():
    state = firing_range("", "basic_movement").state
    soft, hard = (Target("site", "Allies", hex, site="airbase") for hex in (1714, 2219))
    columns = [collateral.reading(state, soft, points)[0] for points in (1, 2, 3, 5)]
    assert columns == ["airbase_1", "airbase_2", "airbase_x", "airbase_x"]
    assert [sum(dict(collateral.reading(state, each, 1)[1]).values()) for each in (soft, hard)] == [0, 1]


@pytest.mark.rule("taiwan", "S23.4-a")
def test_a_target_is_there_to_its_last_point_and_no_longer():
    t = firing_range("", "basic_movement", missiles={"PRC": 1}, tracks={"PRC": (1, 0, 0)}, beachheads={"1612": "PRC"})
    there = [Target("missiles", "PRC", PRC_BOX), targets.of_tracks("PRC", "detection")]
    there += [Target("site", "PRC", 1612, site="beachhead"), Target("site", "Allies", JAPAN, site="port")]
    gone = [targets.of_tracks("PRC", "sam"), Target("site", "PRC", 1711, site="beachhead")]
    assert [damage.still_there(t.state, each) for each in there + gone] == [True] * 4 + [False] * 2
    t.state.missiles["PRC"] = 0
    assert not damage.still_there(t.state, there[0])


@pytest.mark.rule("taiwan", "S23.4.1-b")
def test_an_aircraft_with_no_strike_value_is_sure_to_do_nothing():
    t = firing_range("P1 fighter home", "basic_movement")
    strike = shots.Strike(Target("site", "Allies", 1513, site="port"), t.number("P1"))
    assert shots.chances(t.state, strike) == {0: 1}


@pytest.mark.rule("taiwan", "S22.6.3-a", "S22.6.3-b", "S22.6.3-h")
def test_the_chances_of_one_shot():
    t = skies("P1 jet home rating=6 missiles=standoff, U1 jet japan, U2 bomber japan", "basic_movement")

    def chances(round, target):
        return combat.chances(t.state, combat.Aim(t.number("P1"), round, 1505, False), t.number(target))

    assert chances("long_range", "U1") == {"-": 1}
    assert chances("standoff", "U1") == pytest.approx(dict.fromkeys(("X", "DA", "A", "Ad/D", "-"), 0.2))
    assert chances("dogfight", "U2") == pytest.approx({"X": 0.5, "DA": 0.2, "A": 0.2, "Ad/D": 0.1})


@pytest.mark.rule("taiwan", "S18.5-a")
def test_an_hq_alone_has_no_chance_of_clearing_and_claims_nothing():
    t = front("PH hq 1505", ground={"1505": "flat city"}, control={"1505": "Allies"})
    control.claim(t.state, "PRC", 1505)
    assert (clearing.chance(t.state, 1505, (t.number("PH"),)), t.state.clearing) == (0, {})


@pytest.mark.rule("taiwan", "S6.5-b", "18.2-o")
def test_air_points_that_are_lost_add_up_and_leave_no_less_than_none():
    state = strait().state
    state.air_strength["PRC"] = 1
    for lost in (1, 2):
        air_points.lose_point(state, "PRC")
        assert (state.air_lost["PRC"], state.air_strength["PRC"]) == (lost, 0)


def test_an_air_unit_that_is_ready_or_lost_is_in_no_box():
    t = skies("P1 jet home flown, P2 jet home flown", "basic_movement")
    bases.put(t.state, t.number("P1"), "ready")
    losses.eliminate(t.state, t.number("P2"), "S22.6.3-c")
    bases.come_home(t.state, t.number("P2"))
    assert not t.state.air_boxes


@pytest.mark.rule("taiwan", "S23.4.2-a")
def test_the_log_tells_of_an_interdiction():
    t = firing_range("P1 s6 home", "first_air_strikes").interdict("4711", "launch", 9, 0)
    assert t.state.interdicted[4711] and not t.untold("S23.4.2-a hex_interdicted")


@pytest.mark.rule("taiwan", "17.3-c")
def test_the_log_tells_of_a_bomber_that_must_recover():
    t = firing_range("U1 bomber guam", "first_missiles", missiles={"Allies": 1}, options={"long_range_bombers": True})
    assert not t.play("home port").untold("17.3-c to_recovery")


@pytest.mark.rule("taiwan", "20.3-a", "20.6-a")
def test_the_log_tells_of_koreas_waters_and_of_a_group_that_is_kept_from_it():
    options = {"korea_table": True, "second_korean_war": True}
    t = world(step="postures", turn=1, options=options)
    assert t.owner("east-sea-inshore") == "PRC" and not t.untold("20.6-a korean_waters")
    assert not world(groups={"A": (2, "USA-82-1")}, options=options).play("theater:taiwan").untold("20.3-a to_taiwan")


@pytest.mark.rule("taiwan", "5.1.4.6-b", "2.5-b")
@pytest.mark.parametrize(("here", "there", "rule"), [("1505", "1506", "2.5-b"), ("penghu", "penghu", "5.1.4.6-b")])
def test_the_log_says_why_defenders_do_not_retreat(here, there, rule):
    t = field(
        f"P1 inf {here}, R1 inf {there}", "basic_combat", ground={"1506": "flat factory"}, result="-/-R", spare=False
    )
    assert not t.attack(t.options[0]).untold(f"{rule} no_retreat")
