"""9.0 to 9.3: the logistics phase, and the units that supply."""

import pytest

from tests.ipw.positions import SPARE, position
from tests.tables import chain

LAND = {
    "maps": ["west", "east"],
    "ground": {
        "1009": "desert",
        "1109": "salt_marsh",
        "1110": "mountain",
        "1011": "glacier",
        "0910": "rough",
        "0101": "sea",
        "5707": "sea",
        "1404": "clear airfield",
    },
    "sides": chain("road", *(f"12{row:02d}" for row in range(1, 16))),
}


def logistics(units, **more):
    return position(f"{units}, P9 inf_div 0115", "logistics", **LAND, **more)


@pytest.mark.rule("ipw", "9.0-a")
def test_markers_come_off_then_supply_is_checked_then_units_recover():
    units = "I1 inf_div 1214 broken complete, I2 inf_div 0505, I8 depot 1201"
    t = logistics(units, interdicted=["1205"])
    assert t.copy().do("end").asks == ("Pakistan", "move")  # with no roll: the marker cuts its road
    t.do("hex:1205", 1)
    rules = [line.rule for line in t.game.log() if line.rule.startswith("9.")]
    assert (rules, t.health("I1", "I2")) == (["9.1-a", "9.1-b", "9.2-g", "9.3-a"], "effective broken")


@pytest.mark.rule("ipw", "9.0-b", "9.2-g")
def test_a_cut_off_unit_moves_and_fights_in_full_and_breaks_in_its_own_logistics_phase():
    t = position(f"I1 inf_div 1004, P1 inf_div 1007, {SPARE}", result="-/-").move("I1", "1006").do("end")
    assert (t.attack("1007").battle, t.health("I1")) == ((4, 4, "1:1"), "effective")
    assert (t.do("end").health("I1", "P1"), t.lines("9.2-g")[0].text) == (
        "broken effective",
        "I1 is broken for want of supply.",
    )


@pytest.mark.rule("ipw", "9.1-a")
def test_only_the_phasing_sides_markers_come_off():
    t = logistics("I1 inf_div 1202 complete, I2 hunter 1404 complete, P1 heli_lift 0410 complete, I8 depot 1201")
    assert [t.tags(unit) for unit in ("I1", "I2", "P1")] == [[], [], ["Op. Complete"]]
    assert t.says("9.1-a") == "Operation Complete comes off I1 and I2."


@pytest.mark.rule("ipw", "9.1-b")
def test_interdiction_is_lifted_hex_by_hex_and_at_will_where_supply_reaches():
    t = logistics("I8 depot 1201, P1 garrison 1302", interdicted=["1204", "1208", "1212", "1302", "0505"])
    assert (t.ends, [t.refusal(f"hex:{hex}") for hex in ("1208", "1302", "1203")]) == ({"1204"}, ["9.1-b"] * 3)
    assert (t.do("hex:1204").ends, t.says("9.1-b")) == ({"1208"}, "India lifts the Interdiction in 1204.")
    assert t.copy().do("end").markers("interdiction") == ["0505", "1208", "1212", "1302"]
    assert t.do("default").markers("interdiction") == ["0505", "1302"]


@pytest.mark.rule("ipw", "9.1-b")
def test_a_marker_on_a_mountain_road_does_not_stop_the_line_that_lifts_it():
    ground = {f"{line}{row:02d}": "mountain" for line in (11, 12, 13) for row in range(2, 9)}
    road = chain("road", *(f"12{row:02d}" for row in range(1, 8)))
    t = position("I8 depot 1201, I1 inf_div 1207", "logistics", ground=ground, sides=road, interdicted=["1204", "1205"])
    assert (t.ends, t.do("hex:1204").ends) == ({"1204"}, {"1205"})
    assert (t.copy().do("end").health("I1"), t.do("hex:1205").health("I1")) == ("broken", "effective")


@pytest.mark.rule("ipw", "9.1-b", "9.2-k")
def test_a_source_in_an_enemy_zone_serves_to_lift_the_marker_in_its_own_hex_only():
    assert logistics("I8 depot 1204, P1 inf_div 1203", interdicted=["1204", "1205"]).ends == {"1204"}


@pytest.mark.rule("ipw", "9.1-b")
def test_the_default_leaves_a_marker_on_enemy_ground_which_may_still_be_lifted():
    t = logistics("I8 depot 0905", interdicted=["0805", "0906"])
    assert (t.ends, t.do("default").markers("interdiction")) == ({"0805", "0906"}, ["0805"])


@pytest.mark.rule("ipw", "9.2-a", "9.2-c")
@pytest.mark.parametrize(
    ("source", "health"),
    [
        ("depot 1405", "effective"),
        ("depot 1405 broken", "effective"),
        ("air_supply 1405", "effective"),
        ("amphibious_supply 1405", "effective"),
        ("general_support 1405", "broken"),
    ],
)
def test_the_sources_are_depots_air_supply_and_amphibious_supply_broken_or_not(source, health):
    t = logistics(f"I1 inf_div 1408, I8 {source}")
    assert t.pass_to("Pakistan", "Movement").health("I1") == health


@pytest.mark.rule("ipw", "9.2-b")
def test_one_source_feeds_any_number_for_ever():
    units = ", ".join(f"I{row} inf_div 12{row:02d}" for row in range(2, 16))
    t = logistics(f"{units}, I1 air_supply 1201").pass_to("India", "Movement", 3)
    assert set(t.health(*(f"I{n}" for n in range(1, 16))).split()) == {"effective"}
    assert t.at("I1") == "1201"


@pytest.mark.rule("ipw", "9.2-e", "5.4-b")
@pytest.mark.parametrize("start", ["1302", "central_india"])
def test_an_air_supply_unit_joins_any_friendly_land_unit(start):
    t = position(f"I1 air_supply {start}, I2 mtn_div 1011, M1 inf_bde 5505, P1 inf_div 1012", **LAND).do("unit:I1")
    assert t.ends == {"1011", "5505"} if start == "1302" else t.ends > {"1011", "5505"}
    assert t.do("hex:1011").says("9.2-e").endswith("to 1011.")


@pytest.mark.rule("ipw", "9.2-e", "10.3-i")
def test_it_needs_a_land_unit_there_and_a_pakistani_one_keeps_to_its_map():
    t = position("I1 air_supply 1302, I2 hunter 1404, I3 inf_div 1505", **LAND).do("unit:I1")
    assert [t.refusal(f"hex:{hex}") for hex in ("1404", "5303")] == ["9.2-e"] * 2
    t = position("P1 air_supply 0405, P2 inf_div 0410, P3 inf_div 5505", phasing="Pakistan", **LAND).do("unit:P1")
    assert (t.ends, t.refusal("hex:5505")) == ({"0410"}, "10.3-i")
    assert position("I1 air_supply 1302, I2 inf_div 1302", **LAND).refusal("unit:I1") == "9.2-e"


@pytest.mark.rule("ipw", "9.2-f", "5.4-b")
def test_an_amphibious_supply_unit_joins_a_friend_on_any_coast_or_goes_to_the_far_east():
    units = "U1 amphibious_supply 0102, U2 us_marine 5706, P1 inf_div 0201, P2 inf_div 0410"
    t = position(units, phasing="Pakistan", **LAND).do("unit:U1")
    assert t.options == ["box:far_east", "hex:0201", "hex:5706"]
    assert [t.refusal(f"hex:{hex}") for hex in ("0410", "0202", "5607")] == ["9.2-f"] * 3
    assert t.do("hex:5706").says("9.2-f") == "U1 is shifted from 0102 to 5706."


@pytest.mark.rule("ipw", "9.2-h", "9.2-i")
def test_a_cut_off_unit_that_is_broken_neither_dies_nor_rolls():
    t = logistics("I1 inf_div 0505 broken, I2 inf_div 0505")
    assert (t.asks, t.health("I1", "I2")) == (("Pakistan", "move"), "broken broken")
    assert t.says("9.2-i") == "I1 has no supply line, so stays broken and cannot recover."


@pytest.mark.rule("ipw", "9.2-j", "9.2-k", "9.2-m", "9.2-n", "10.1-g")
@pytest.mark.parametrize(
    "units",
    [
        "I1 general_support 0505{}",
        "I1 inf_div 0505{}, I8 depot 0505, P1 inf_div 0506",
        "I1 inf_div central_india{}",
        "I1 guerrilla 1405{}",
        "I1 special_forces 1405{}",
    ],
)
def test_a_unit_that_needs_no_line_stays_effective_and_may_recover(units):
    assert logistics(units.format("")).health("I1") == "effective"
    assert logistics(units.format(" broken")).do(1).health("I1") == "effective"


@pytest.mark.rule("ipw", "9.2-l")
def test_the_task_force_and_its_aircraft_need_no_line():
    units = "U1 us_task_force 0101, U2 us_naval_fighter 5th_fleet, U3 us_naval_attack 5th_fleet broken, I1 inf_div 1505"
    t = logistics(units, phasing="Pakistan").do(1)
    assert (t.health("U1", "U2", "U3"), t.counter("U1")["supply"]["rule"]) == ("effective effective effective", "9.2-l")


@pytest.mark.rule("ipw", "9.3-a")
@pytest.mark.parametrize("die", range(1, 7))
def test_broken_armour_with_survival_two_recovers_on_one_or_two(die):
    t = logistics("I1 arm_div 1202 broken, I8 depot 1201, P1 inf_div 0410 broken, P8 depot 0410").do(die)
    assert (t.health("I1", "P1"), t.asks) == ("effective broken" if die <= 2 else "broken broken", ("Pakistan", "move"))
    assert t.says("9.3-a") == f"I1 rolls {die}, needing 1-2, and {'recovers' if die <= 2 else 'stays broken'}."


@pytest.mark.rule("ipw", "9.3-b")
def test_desert_marsh_mountain_and_glacier_add_one_to_the_roll():
    hexes = ["1009", "1109", "1110", "1011", "0910"]  # the last is rough
    t = logistics(", ".join([*(f"I{hex} mtn_div {hex} broken" for hex in hexes), "I8 depot 1010"]))
    ids = [f"I{hex}" for hex in hexes]
    assert t.copy().do(3, 3, 3, 3, 3).health(*ids) == "effective effective effective effective effective"
    assert t.do(4, 4, 4, 4, 4).health(*ids) == "broken broken broken broken effective"
    assert t.lines("9.3-a")[0].text == "I1009 rolls 4 +1 for desert (9.3-b), needing 1-4, and stays broken."


@pytest.mark.rule("ipw", "9.1-b", "5.3-h")
def test_a_marker_that_stays_is_told_why_and_the_default_is_offered_only_with_something_to_lift():
    t = logistics("I8 depot 0905, P1 garrison 0904", interdicted=["0805", "0904", "0101"], destroyed=["0906"])
    said = {
        "hex:0904": "9.1-b 0904 held by the enemy",
        "hex:0101": "9.1-b 0101 no supply line",
        "hex:0907": "9.1-b 0907 not interdicted",
        "hex:0906": "5.3-h 0906 never removed",
    }
    assert (t.options, t.unexplained(said)) == (["hex:0805", "end"], {})


@pytest.mark.rule("ipw", "9.1-b")
def test_the_default_lifts_a_marker_under_a_friend_abroad_and_any_nations_supply_serves():
    t = logistics("S8 depot 0905, I1 inf_div 0805", interdicted=["0805", "0906"]).do("default")
    assert (t.markers("interdiction"), t.when[1]) == ([], "Pakistan")


@pytest.mark.rule("ipw", "9.2-g", "9.2-i", "15.0-b")
def test_the_log_says_that_all_are_supplied_only_when_they_are_and_nothing_of_units_out_of_play():
    def told(units):
        return [(line.rule, line.text[:10]) for line in logistics(units).game.log() if line.rule[:2] in ("9.", "15")]

    assert told("I8 depot 1201, I1 inf_div eliminated broken") == [("9.2-g", "Every unit")]
    assert told("I1 inf_div 0505") == [("9.2-g", "I1 is brok")]
    assert told("I1 hunter 1404 broken") == [("15.0-b", "I1 has no ")]


@pytest.mark.rule("ipw", "9.2-e", "9.2-f")
def test_supply_is_never_shifted_to_a_friend_at_sea_and_a_pakistani_unit_has_no_box():
    t = position("I1 air_supply 1302, I2 marine_bde 0101, I3 inf_div 1505, P1 inf_div 0102", **LAND)
    assert set(t.reach("I1")) == {"1505"}
    t = position("P1 amphibious_supply 0102, P2 inf_div 0201", phasing="Pakistan", **LAND)
    assert t.unexplained({"unit:P1": "9.2-f coast hex"}) == {}
