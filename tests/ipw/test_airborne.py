"""10.3: airborne insertion."""

import pytest

from tests.ipw.positions import SPARE, position

FIELDS = dict.fromkeys(["1210", "5203", "0410", "0404", "5605"], "clear airfield")
LAND = {
    "maps": ["west", "east"],
    "ground": FIELDS | {"0101": "sea", "0102": "neutral", "0202": "glacier", "0203": "mountain"},
}
CLOSED = {"0101", "0102", "1501"}  # the last holds a Pakistani unit
WEST = {f"{line:02d}{row:02d}" for line in range(1, 16) for row in range(1, 16)}
EAST = {f"{line:02d}{row:02d}" for line in range(51, 58) for row in range(1, 8)}


def play(units, **more):
    return position(f"{units}, {SPARE}", **LAND, **more)


@pytest.mark.rule("ipw", "10.3-a", "10.3-b", "10.3-h")
def test_from_an_air_base_a_paratrooper_drops_on_any_open_hex_of_its_own_map():
    t = play("I1 para_bde 1210").do("unit:I1")
    assert t.ends == WEST - CLOSED - {"1210"}
    assert [t.refusal(f"hex:{hex}") for hex in ("0101", "0102", "1501", "5203")] == [
        "5.2-b",
        "5.2-b",
        "5.2-a",
        "10.3-h",
    ]
    assert t.do("hex:0202").says("10.3-a") == "I1 goes by air from 1210 to 0202."


@pytest.mark.rule("ipw", "10.3-a", "10.3-b")
def test_an_air_supply_unit_drops_too_but_not_on_a_glacier():
    t = play("I1 air_supply 1210").do("unit:I1")
    assert (t.ends, t.refusal("hex:0202")) == (WEST - CLOSED - {"1210", "0202"}, "10.3-b")


@pytest.mark.rule("ipw", "10.3-a")
def test_nothing_else_drops_and_nothing_from_anywhere_else_or_after_a_march():
    t = play("I1 para_bde 1211, I2 mtn_bde 1210")
    assert [t.copy().do(f"unit:{unit}").refusal("hex:0505") for unit in ("I1", "I2")] == ["10.3-a", "5.0-b"]
    assert "0505" not in t.do("unit:I1", "via:1210").ends


@pytest.mark.rule("ipw", "10.3-c", "10.3-d", "10.3-e")
def test_a_drop_goes_from_zone_to_zone_with_no_supply_and_the_unit_may_attack_and_move_in_the_next_impulse():
    t = play("I1 para_bde 0410, P1 inf_div 0411, P2 inf_div 0705", result="-/-", doctrine={"India": 2})
    t.move("I1", "0704")
    assert (t.asks, t.health("I1"), t.refusal("unit:I1")) == (("India", "move"), "effective", "5.0-c")
    assert t.do("end").attack("0705").battle[0] == 2
    assert "unit:I1" in t.do("end").options


@pytest.mark.rule("ipw", "10.3-e")
@pytest.mark.parametrize("marker", ["interdicted", "destroyed", "contaminated"])
def test_a_marker_closes_the_air_base(marker):
    assert play("I1 para_bde 1210", **{marker: ["1210"]}).do("unit:I1").refusal("hex:0505") == "10.3-e"


@pytest.mark.rule("ipw", "10.3-f")
@pytest.mark.parametrize("unit", ["I1 para_bde central_india", "S1 su_airborne ussr", "S1 su_airborne central_india"])
def test_from_their_boxes_indians_and_soviets_drop_on_either_map(unit):
    assert set(play(unit).reach(unit[:2])) == (WEST | EAST) - CLOSED


@pytest.mark.rule("ipw", "10.3-g", "10.3-h")
def test_an_indian_paratrooper_changes_maps_by_way_of_central_india_in_two_impulses():
    t = play("I1 para_bde 5203", doctrine={"India": 2}).do("unit:I1")
    assert (t.refusal("hex:1210"), t.do("box:central_india").refusal("unit:I1")) == ("10.3-h", "5.0-c")
    assert t.do("end", "end").move("I1", "0505").at("I1") == "0505"


@pytest.mark.rule("ipw", "10.3-i")
@pytest.mark.parametrize(("start", "other", "map"), [("0410", "5605", WEST), ("5605", "0410", EAST)])
def test_a_pakistani_paratrooper_keeps_to_its_map(start, other, map):
    t = play(f"P1 para_bde {start}", phasing="Pakistan").do("unit:P1")
    assert ({id.removeprefix("hex:") for id in t.options}, t.refusal(f"hex:{other}")) == (
        map - {"0101", "0102", "1502", start},
        "10.3-i",
    )


@pytest.mark.rule("ipw", "10.3-j")
def test_an_american_paratrooper_drops_on_either_map_and_flies_to_no_box_but_the_far_east():
    t = play("U1 us_airborne 0410, U2 us_airborne far_east", phasing="Pakistan")
    assert {*t.reach("U1"), "0410"} == {*t.reach("U2")} == (WEST | EAST) - {"0101", "0102", "1502"}
    assert [id for id in t.do("unit:U1").options if id.startswith("box:")] == ["box:far_east"]


@pytest.mark.rule("ipw", "10.3-k")
def test_enemy_aircraft_bar_a_drop_and_ones_own_do_not():
    t = play("I1 para_bde central_india, I2 hunter 1210, P1 sabre 0410").do("unit:I1")
    assert (t.refusal("hex:0410"), t.ends >= {"0404", "1210"}) == ("10.3-k", True)


@pytest.mark.rule("ipw", "10.3-a", "5.0-b")
def test_a_hex_that_the_unit_could_march_to_is_marched_to_and_its_own_is_no_destination():
    t = play("I1 para_bde 1210").do("unit:I1")
    assert (t.blame("hex:1210"), t.do("hex:1212").lines("5.0-b")[0].path) == ("5.0-b 1210", ["1210", "1211", "1212"])
    assert play("I1 air_supply 1210, I2 inf_div 1212").move("I1", "1212").says("9.2-e").startswith("I1 is shifted")


@pytest.mark.rule("ipw", "10.3-a")
def test_a_refused_drop_says_what_is_lacking_only_where_a_drop_could_land():
    t = play("U1 us_airborne 0411, P1 air_supply 0412, P2 inf_div 0413, P3 para_bde 0410", phasing="Pakistan")
    assert t.copy().do("unit:U1").unexplained({"hex:5203": "10.3-a 5203 no way through"}) == {}
    assert t.copy().do("unit:P1").unexplained({"hex:0505": "9.2-e 0505 a hex held by a friend"}) == {}
    assert t.copy().do("unit:P2").blame("hex:5605") == "1.3-a 5605"
    assert not any(id.startswith("box:") for id in t.do("unit:P3").options)
    t = play("P1 para_bde 0410, P2 heli_lift 0404", segment="reaction", reacting=["P1"]).do("unit:P1")
    assert [t.blame(f"hex:{hex}") for hex in ("0505", "5605")] == ["5.0-b 0505", "1.3-a 5605"]
