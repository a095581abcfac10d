"""8.1 and 8.2: where the advanced game's reinforcements arrive, and what a level of intervention lets in."""

import pytest

from tests.taiwan.advanced.world import WING, deployed, scenario, world
from tests.taiwan.positions import unit
from wartable.games.taiwan.rules import intervention

AIRBASES = {"1714", "1811", "2219", "2509", "3507", "3616", "4207"}
ALLIED_AIR, PRC_AIR = {"air": {"level": -1}}, {"air": {"level": 1}}
JET, HARRIER, BCT, APACHE = "USAF-F16D-3", "USMC-AV8B-1", "USA-82-1", "USA-82-AH64"


def sending(ids, **more):
    return world(groups={"A": (2, ids)}, **more)


@pytest.mark.rule("taiwan", "8.1-a", "S16.4-a")
def test_the_standard_arrivals_still_hold():
    t = world(groups={"A": (2, "USMC-I-1 USMC-III-1", {"r_number": 5})}, rows=["2,2,,unit,PRC-BDE3,1,,,"])
    assert t.where("PRC-BDE3") is None
    t.play(4, "arrive")
    assert [t.where(id) for id in ("PRC-BDE3", "USMC-I-1", "USMC-III-1")] == ["home", "indian-ocean", "japan"]


@pytest.mark.rule("taiwan", "8.1.2-c")
def test_a_reserve_may_join_its_hq_outside_the_corps_area():
    def offered(**others):
        return world({"ROC-6-R1": {"turn": 2}, "ROC-6-HQ": "3408", **others}, "arrivals")

    t = offered()
    assert {"3307", "3508", "5011"} <= t.places() and "1513" not in t.places()
    assert t.play("3307").where("ROC-6-R1") == "3307" and t.lines("8.1.2-c")
    ring = {f"P{hex}": unit(hex, like="PRC-MAR1-1") for hex in ("3407", "3409", "3307", "3308", "3507", "3508")}
    assert "3306" in offered().places() - offered(**ring).places()
    assert "3307" not in world({"ROC-6-R1": {"turn": 2}, "ROC-10-HQ": "3408"}, "arrivals").places()


@pytest.mark.rule("taiwan", "8.2.1-a", "8.2.1.1-a", "8.2.1.1-b", "8.2.1.2-a")
@pytest.mark.parametrize("id", [JET, "USMC-FA18-1"])
def test_aircraft_reach_taiwan_only_under_allied_air(id):
    t = sending(id, **ALLIED_AIR)
    assert t.options == ["box:japan_box", "box:taiwan"]
    assert (t.play("taiwan").where(id), t.air_box(id)) == ("taiwan", "ready")
    assert [sending(id, **more).where(id) for more in ({}, PRC_AIR, ALLIED_AIR | {"weather": "storm"})] == ["japan"] * 3
    assert sending(id, at_war={"PH": "Allies"}).options == ["box:japan_box", "box:philippines_box"]
    assert world(groups={"A": (3, id)}).where(id) is None


@pytest.mark.rule("taiwan", "18.3.2.3-b", "18.3.2.4-c")
def test_at_level_two_us_aircraft_have_only_japan():
    assert sending(JET, us_level=2, at_war={"PH": "Allies"}, **ALLIED_AIR).where(JET) == "japan"
    assert sending(JET, us_level=3, at_war={"PH": "Allies"}, **ALLIED_AIR).areas() == {
        "japan",
        "taiwan",
        "philippines-box",
    }


@pytest.mark.rule("taiwan", "8.2.1.2-b")
def test_a_harrier_may_join_a_carrier_that_arrives_with_it():
    t = sending(f"{WING} {HARRIER} USMC-FA18-1", units={"USN-CVN-2": "japan-box"}).play("arrive")
    assert (t.where("USMC-FA18-1"), t.options) == ("japan", ["box:japan_box", "board:USN-CVN-1"])
    assert t.play("board:USN-CVN-1").where(HARRIER) == "USN-CVN-1"


@pytest.mark.rule("taiwan", "8.2.1.3-a")
def test_a_wing_arrives_aboard_its_own_carrier_and_waits_for_it():
    t = sending(WING, units={"USN-CVN-2": "japan-box"})
    assert t.copy().play("arrive").types("USN-CVN-1") == {"F/A-18E": 1, "F/A-18F": 2, "EA-18G": 1}
    assert (t.play("wait").where("USN-FA18E-1"), t.due("USN-FA18E-1")) == (None, 3)
    assert (t.next_turn().where("USN-CVN-1"), t.where("USN-FA18E-1")) == ("japan", "USN-CVN-1")


@pytest.mark.rule("taiwan", "8.2.1.4-a")
def test_a_japanese_reinforcement_makes_good_a_loss_of_its_type():
    def losing(level=4, **units):
        pieces = {"JPN-F15J-1": "japan-box", "JPN-F15J-2": "japan-box", "JPN-F2A-1": "eliminated"}
        return sending(
            "JPN-F15J-2", units=pieces | {f"JPN-F15J-{n[1]}": at for n, at in units.items()}, japan_level=level
        )

    worn = unit("japan-box", "reduced")
    t = losing(n1="eliminated")
    assert (t.where("JPN-F15J-1"), t.steps("JPN-F15J-1"), t.where("JPN-F2A-1")) == ("japan", 2, "eliminated")
    t = losing(n1="eliminated", n2=worn).play("JPN-F15J-2")
    assert (t.steps("JPN-F15J-1"), t.steps("JPN-F15J-2")) == (0, 2)
    assert losing(1, n1=worn).steps("JPN-F15J-1") == 1


@pytest.mark.rule("taiwan", "8.2.2-a", "8.2.2-b", "1.0-a")
def test_the_army_flies_to_a_working_airbase_and_its_helicopters_to_airfields_too():
    sites = [{"hex": hex, "kind": "airbase", "damage": n} for n, hex in enumerate(("1714", "1811", "2219"), 1)]
    t = sending(BCT, sites=sites, control={"3507": "PRC"}, units={"PRC-1AM-1": "2510"}, **ALLIED_AIR)
    assert t.places() == AIRBASES - {"1811", "2219", "3507"} | {"japan"}
    assert (t.bar("1811"), t.bar("4810")) == ("8.2.2-b", "8.2.2-a")
    assert sending(APACHE, **ALLIED_AIR).play("4810").where(APACHE) == "4810"


@pytest.mark.rule("taiwan", "8.2.2-c")
def test_without_the_air_or_a_base_the_army_goes_to_japan():
    taken = ALLIED_AIR | {"control": dict.fromkeys(AIRBASES, "PRC")}
    assert [sending(BCT, **more).where(BCT) for more in ({}, PRC_AIR, taken)] == ["japan"] * 3


@pytest.mark.rule("taiwan", "8.2.2-d")
def test_army_arrivals_are_not_held_to_the_air_transport_limit():
    ids = "USA-82-1 USA-82-2 USA-82-3 USA-101-1 USA-101-2"
    t = sending(ids, **ALLIED_AIR).play("1714", "1714", "1714", "1811", "1811")
    assert [t.where(id) for id in ids.split()] == ["1714"] * 3 + ["1811"] * 2


@pytest.mark.rule("taiwan", "8.2.2-e")
def test_an_army_arrival_is_fired_on_only_near_an_enemy_hq():
    def landing(hq):
        tracks = {"PRC": {"detection": 10, "sam": 10, "aaa": 3}}
        return sending(BCT, units={"PRC-43-HQ": hq}, defences=tracks, **ALLIED_AIR).play("3507")

    assert landing("3510").where(BCT) == "3507"
    t = landing("3509")
    assert t.where(BCT) != "3507" and t.asks[0] == "chance"
    while t.state.step == "arrivals":
        t.play(0)
    assert (t.where(BCT), t.steps(BCT), t.due(BCT)) == ("japan", 1, None)


@pytest.mark.rule("taiwan", "10.4.2-a", "8.3-a")
def test_a_supply_point_may_be_taken_as_an_msu_at_a_beachhead():
    def supplied(**more):
        markers = {"markers.csv": "marker,nation,count,movement\nmsu,US,2,6"}
        return world(groups={"A": (2, "", {"supply": 3})}, files=markers, **more)

    t = supplied(beachheads={"1612": "Allies", "1711": "PRC"})
    assert (t.options, t.bar("1711")) == (["point", "hex:1612"], "10.4.2-a")
    assert t.copy().play("point").state.supply_points["Allies"] == 3
    one, two = t.play("1612").copy().play("point"), t.play("1612")
    assert (one.state.supply_points["Allies"], one.types("1612", nation="US")) == (2, {"msu": 1})
    assert (two.state.supply_points["Allies"], two.types("1612", nation="US")) == (1, {"msu": 2})
    assert supplied().state.supply_points["Allies"] == 3
    assert supplied(beachheads={"1612": "Allies"}, weather="storm").state.supply_points["Allies"] == 3


@pytest.mark.rule("taiwan", "S20.2.4-b")
def test_a_team_that_arrives_is_a_new_one_or_a_lost_one():
    teams = {f"PRC-SOF-{n}": "prc-box" for n in range(1, 21)}
    markers = {"markers.csv": "marker,nation,count,movement\nsof,PRC,20,0"}

    def after(**changes):
        return world(teams | changes, rows=["2,2,,sof,PRC,1,,,"], files=markers).types("home")["sof"]

    assert after() == after(**{"PRC-SOF-3": "eliminated"}) == after(**{"PRC-SOF-3": {}}) == 20
    assert after(**{"PRC-SOF-3": "eliminated", "PRC-SOF-4": "eliminated"}) == 19


@pytest.mark.rule("taiwan", "S16.4-a")
def test_the_schedules_points_are_added():
    kinds = {"supply": 2, "missiles": 3, "airmobile": 4, "replacements": 5}
    state = world(step="replacement_points", rows=[f"2,2,,{kind},PRC,{n},,," for kind, n in kinds.items()]).state
    tracks = state.supply_points, state.missiles, state.airmobile, state.replacements
    assert [track["PRC"] for track in tracks] == [2, 3, 4, 5]


@pytest.mark.rule("taiwan", "S16.4-a")
def test_replacement_points_can_be_spent_in_the_phase_that_brings_them():
    t = world({"PRC-BDE3": unit("prc-box", "reduced")}, "conversion", rows=["2,2,,replacements,PRC,5,,,"])
    assert (t.asks, t.state.turn, t.state.replacements) == (("PRC", "replace"), 2, {"PRC": 5})
    assert t.play("PRC-BDE3").steps("PRC-BDE3") == 2


@pytest.mark.rule("taiwan", "18.3.2-a", "18.3.2.1-a", "18.3.2.2-b", "18.3.2.3-a", "18.3.2.4-a", "18.3.2.4-b")
@pytest.mark.rule("taiwan", "18.3.2.5-a")
@pytest.mark.parametrize("level", range(5))
def test_each_level_adds_to_what_the_us_sends(level):
    by_level = ["", "US-SOF-1", f"USN-SAG-1 {WING} {JET}", f"USMC-I-1 USMC-FA18-1 {BCT} USA-25-4", "USA-101-1"]
    points = {"us_sof": 1, "cruise_missiles": 6, "airmobile": 1}
    t = world(groups={"A": (2, " ".join(by_level[2:]), points)}, us_level=level).until("weather")
    assert t.in_play(*" ".join(by_level).split()) == {*" ".join(by_level[: level + 1]).split()}
    assert (t.state.missiles["Allies"], t.state.airmobile.get("US", 0)) == ((6, 1) if level >= 3 else (0, 0))


@pytest.mark.rule("taiwan", "18.3.2.2-a")
@pytest.mark.parametrize(("us", "japan", "points"), [(0, 0, 2), (1, 0, 3), (0, 1, 3), (4, 2, 4)])
def test_each_intervening_nation_adds_a_supply_point_a_turn(us, japan, points):
    rows = ["1,16,,supply,US,1,,,US1", "1,16,,supply,JPN,1,,,JPN1"]
    t = world(groups={"A": (2, "", {"supply": 2})}, rows=rows, us_level=us, japan_level=japan)
    assert t.state.supply_points["Allies"] == points


@pytest.mark.rule("taiwan", "18.3.2.3-c")
def test_at_level_two_an_amph_comes_as_a_sag_or_waits():
    t, amph = sending("USN-AMPH-2", us_level=2), "USN-AMPH-2"
    sag = t.copy().play("sag", "arrive")
    assert (sag.where(amph), sag.state.face(sag.number(amph)).capacity) == ("us-box", 0)
    assert (t.play("hold").next_turn().where(amph), t.due(amph)) == (None, None)
    t = sending(amph, us_level=3).play("arrive")
    assert t.state.face(t.number(amph)).capacity
    t = scenario("tactical", us_level=2, japan_level=0).play("spring", "USN-AMPH-1")
    assert t.copy().play("hold").set_up().where("USN-AMPH-1") is None
    assert not t.play("japan").state.face(t.number("USN-AMPH-1")).capacity


@pytest.mark.rule("taiwan", "18.3.2.4-d")
@pytest.mark.parametrize(("level", "option", "place"), [(3, True, "japan"), (2, True, None), (4, False, None)])
def test_japans_brigade_needs_level_three_and_the_option(level, option, place):
    assert sending("JPN-ABN1", japan_level=level, options={"japanese_brigade": option}).where("JPN-ABN1") == place


@pytest.mark.rule("taiwan", "8.1.4.1-d", "8.1.4.2-e", "8.1.4.3-c")
def test_what_is_received_before_play_may_start_forward():
    t = world(step="postures", turn=1, groups={"A": (0, f"USMC-I-1 {BCT} {WING} {HARRIER}")})
    assert (t.where(BCT), t.places("USMC-I-1")) == ("japan", {"us-box", "japan"})
    assert t.places("USN-CVN-1") == {"us-box", "japan", "sea-of-japan", "northern-approaches", "central-approaches"}
    assert t.bar("USN-CVN-1", "ryukyus") == "8.1.4.3-c"
    t.play("USN-CVN-1", "central-approaches", HARRIER, "board:USN-CVN-1").set_up()
    assert (t.where("USMC-I-1"), len(t.pieces("USN-CVN-1"))) == ("japan", 5)


@pytest.mark.rule("taiwan", "3.4.1-a")
def test_every_carrier_has_the_same_wing():
    kit = deployed("extended").state.kit
    wings = {}
    for squadron, carrier in kit.forces.carriers.items():
        wings.setdefault(carrier, []).append(kit.units[squadron].type)
    assert [sorted(wing) for wing in wings.values()] == [["EA-18G", "F/A-18E", "F/A-18F", "F/A-18F"]] * 4


@pytest.mark.rule("taiwan", "17.8-b")
def test_japans_brigade_arrives_under_its_own_rule_beside_the_marines():
    t = sending("USMC-III-1 JPN-ABN1", japan_level=3, options={"japanese_brigade": True})
    assert t.says("17.8-b") == "1 Airborne (JPN) arrives in the Japan Box."


@pytest.mark.rule("taiwan", "8.1.1-a", "S20.2.4-b", "18.3.2.4-a", "6.4-b", "8.2.1.3-a", "8.2.1.1-b")
def test_the_log_tells_all_that_a_group_brings():
    points = {"supply": 2, "cruise_missiles": 3, "airmobile": 1, "sea_transport": 1, "us_sof": 1}
    t = world(groups={"A": (2, f"{WING} USAF-F16D-1", points)}).next_turn()
    brought = (
        "8.1.1-a group",
        "S20.2.4-b team",
        "18.3.2.4-a income",
        "8.1.1-a airmobile_points",
        "6.4-b sea_lift",
        "8.1.1-a income",
    )
    assert not t.untold(*brought, "8.1.4.3-a arrived", "8.2.1.1-b arrived", "8.2.1.3-a aboard_carrier")


@pytest.mark.rule("taiwan", "18.3.2.3-c")
@pytest.mark.parametrize(("answer", "news"), [("sag", "converted"), ("hold", "amph_held")])
def test_the_log_says_what_became_of_an_early_amph(answer, news):
    t = world(groups={"A": (2, "USN-AMPH-2")}, us_level=2)
    assert not t.play(answer).untold(f"18.3.2.3-c {news}")


@pytest.mark.rule("taiwan", "8.2.2-b", "8.2.2-a")
def test_the_army_is_refused_a_base_for_the_right_reason():
    sites = [{"hex": "1714", "kind": "airbase", "damage": 2}]
    t = world(groups={"A": (2, "USA-82-1")}, air={"level": -1}, sites=sites)
    assert (t.bar("1714"), t.bar("2009"), t.bar("2008")) == ("8.2.2-b", "8.2.2-a", "8.2.2-a")
    assert not t.play("japan").untold("8.2.2-a arrived")


@pytest.mark.rule("taiwan", "18.3.2.3-c")
def test_only_an_amph_that_is_still_to_come_is_held_to_the_rule_of_level_two():
    t = world({"USN-AMPH-1": unit("japan-box")}, groups={"A": (3, "USN-AMPH-2")}, us_level=2)
    assert [intervention.only_as_sag(t.state, t.number(f"USN-AMPH-{n}")) for n in (1, 2)] == [False, True]
