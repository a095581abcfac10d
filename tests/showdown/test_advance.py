"""8.5: advance after combat."""

import pytest

from tests.showdown.positions import CORRIDOR, position

ATTACKERS = ("IN-INF1", "IN-ARM1")


def routed(others="", defender="PA-INF1", route="1009-1008-1007", **more):
    """IN-INF1 and IN-ARM1 have driven the defender west from 1010 with a D3."""
    t = position(f"IN-INF1 1011, IN-ARM1 1110, {defender} 1010,{others}", "combat", result="D3", **more)
    return t.attack("1010", *ATTACKERS).do(f"retreat:{route}")


@pytest.mark.rule("showdown", "8.5-a")
@pytest.mark.parametrize("result", ["De", "Ex"])
def test_a_hex_emptied_by_losses_allows_no_advance(result):
    t = position("IN-INF1 1011, PA-BDE1 1010, PA-INF1 0101", "combat", result=result).attack("1010", "IN-INF1")
    assert (t.health("PA-BDE1"), t.at("IN-INF1"), t.when) == ("eliminated", "1011", (1, "Pakistan", "Movement"))
    assert "no advance" in t.says("8.5-a")


@pytest.mark.rule("showdown", "8.5-b")
def test_the_defender_does_not_follow_a_retreating_attacker():
    t = position("IN-INF1 1011, PA-INF1 1010", "combat", result="A2", lines=CORRIDOR).attack("1010", "IN-INF1")
    assert (t.do("retreat:1012-1013").asks, t.at("PA-INF1")) == (("Pakistan", "move"), "1010")
    assert routed().refusal("unit:PA-INF1") == "8.5-b"


@pytest.mark.rule("showdown", "8.5-d", "8.5-j", "8.5-i")
def test_a_unit_stops_anywhere_on_the_path_and_nowhere_else_whatever_the_zones():
    t = routed("PA-INF2 0909, PA-INF3 0908", route="1009-1108-1107").do("unit:IN-INF1")
    assert (t.ends, t.refusal("hex:1109"), t.refusal("hex:1107")) == ({"1010", "1009", "1108"}, "8.5-j", "8.5-j")
    assert t.do("hex:1108").lines("8.5-f")[-1].path == ["1011", "1010", "1009", "1108"]


@pytest.mark.rule("showdown", "8.5-e")
@pytest.mark.parametrize(("defender", "path"), [("PA-INF1", {"1010", "1009"}), ("PA-BDE1", {"1010", "1009", "1008"})])
def test_after_a_short_retreat_the_path_ends_where_the_defender_stopped_or_died(defender, path):
    t = routed(defender=defender, route="1009-1008", lines=(10, 11), ground=dict.fromkeys(("1007", "1107"), "sea"))
    assert t.do("unit:IN-ARM1").ends == path


@pytest.mark.rule("showdown", "8.5-f", "8.5-k", "5.3-a")
@pytest.mark.parametrize(("first", "rest"), [("1010", {"1009", "1008"}), ("1008", {"1010", "1009"})])
def test_all_that_attacked_may_advance_once_each_to_hexes_of_their_own(first, rest):
    t = routed("IN-INF2 0910")
    assert (t.options, t.refusal("unit:IN-INF2")) == (["unit:IN-INF1", "unit:IN-ARM1", "hold"], "8.5-f")
    assert t.move("IN-ARM1", first).refusal("unit:IN-ARM1") == "8.5-f"
    assert (t.do("unit:IN-INF1").ends, t.refusal(f"hex:{first}")) == (rest, "8.5-k")


@pytest.mark.rule("showdown", "8.5-h")
def test_advancing_is_optional_unit_by_unit():
    t = routed()
    assert t.copy().do("hold").says("8.5-h") == "India advances no unit."
    t.move("IN-INF1", "1009").do("hold")
    assert [t.at(unit) for unit in ATTACKERS] == ["1009", "1110"]


@pytest.mark.rule("showdown", "8.5-j")
def test_an_advance_stops_short_of_an_enemy_that_the_defender_passed_through():
    t = position("IN-INF1 1011, PA-INF1 1010, PA-INF2 1009", "combat", result="D3", lines=CORRIDOR)
    assert t.attack("1010", "IN-INF1").do("retreat:1009-1008-1007", "unit:IN-INF1").at("IN-INF1") == "1010"


@pytest.mark.rule("showdown", "8.5-j")
def test_an_advance_may_cross_an_unbridged_river():
    assert routed(sides={"1010-1011": "river"}).move("IN-INF1", "1010").at("IN-INF1") == "1010"


@pytest.mark.rule("showdown", "8.5-l")
def test_a_unit_that_advanced_does_nothing_more_until_its_next_turn():
    t = routed("IN-ARM3 1919").move("IN-ARM1", "1008")
    t.do("hold")
    assert (t.when[2], t.refusal("unit:IN-ARM1")) == ("Mobile Movement", "8.5-l")
    assert t.do("end").when == (1, "Pakistan", "Movement")
    assert "unit:IN-ARM1" in t.pass_to("India", "Movement").options


@pytest.mark.rule("showdown", "8.5-l")
def test_an_engineer_that_advanced_lays_no_bridge():
    t = position("IN-ENG1 1011, IN-ARM1 1919, PA-SAM1 1010", "combat", result="D2", sides={"1010-1110": "river"})
    t.attack("1010", "IN-ENG1").do("retreat:1009-1008")
    assert t.move("IN-ENG1", "1010").refusal("lay:IN-ENG1") == "8.5-l"


@pytest.mark.rule("showdown", "8.5-m")
def test_a_unit_that_advanced_is_attacked_like_any_other():
    t = routed().move("IN-ARM1", "1008").pass_to("Pakistan", "Combat")
    assert t.attack("1008", "PA-INF1").combat[:2] == (2, 5)


@pytest.mark.rule("showdown", "8.5-j")
@pytest.mark.parametrize(("other", "ground"), [("PA-INF2 1008", {}), ("", {"1008": "sea"})])
def test_an_advance_is_told_whether_a_hex_is_off_the_path_or_beyond_what_stops_it(other, ground):
    t = position(f"IN-INF1 1011, PA-MAR1 1010, {other}", "combat", result="D3", lines=CORRIDOR, ground=ground)
    t.attack("1010", "IN-INF1").do("retreat:1009-1008-1007", "unit:IN-INF1")
    assert (t.ends, t.blame("hex:1008")) == ({"1010", "1009"}, "8.5-j 1008")
    assert ("stops the advance short" in t.reason("hex:1008"), "not on the path" in t.reason("hex:1007")) == (
        True,
        True,
    )


@pytest.mark.rule("showdown", "8.5-h", "8.5-k")
def test_the_advance_is_over_when_every_unit_has_gone_or_the_path_is_full():
    t = routed().move("IN-INF1", "1009").move("IN-ARM1", "1010")
    assert (t.when[1], t.lines("8.5-h")) == ("Pakistan", [])
    t = position("IN-INF1 1011, IN-INF2 1009, PA-INF1 1010, PA-INF2 0101", "combat", result="D2")
    t.attack("1010", "IN-INF1", "IN-INF2").do("retreat:none", "unit:IN-INF2")
    assert (t.at("IN-INF2"), t.when[1], t.lines("8.5-h")) == ("1010", "Pakistan", [])
    assert routed().move("IN-INF1", "1009").do("hold").says("8.5-h") == "India advances no more units."


@pytest.mark.rule("showdown", "8.5-c")
@pytest.mark.parametrize(
    ("result", "spotter", "told"), [("NE", "1011", 0), ("(A)", "1011", 0), ("De", "1012", 0), ("De", "1011", 1)]
)
def test_the_log_denies_an_advance_only_into_an_emptied_hex_with_a_unit_beside_it(result, spotter, told):
    t = position(f"IN-INF1 {spotter}, PA-INF1 1010", "bombardment", india="artillery+2", result=result)
    assert (len(t.bombard("1010", "artillery+2").do(1).lines("8.5-c")), t.lines("8.5-a")) == (told, [])


@pytest.mark.rule("showdown", "8.5-f")
def test_a_click_on_a_hex_is_refused_as_one_on_its_unit_is():
    t = routed("IN-INF2 0910")
    assert [t.blame(answer) for answer in ("hex:0910", "hex:1007", "hex:0101")] == ["8.5-f 0910", "8.5-b", "8.5-h"]
