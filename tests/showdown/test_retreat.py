"""8.3 and 8.3.1: retreat and displacement. IN-INF1 in 1011 attacks 1010 unless a test says otherwise."""

import pytest

from tests.showdown.positions import CORRIDOR, position


def beaten(others="", result="D2", defender="PA-INF1", lines=CORRIDOR, **more):
    t = position(f"IN-INF1 1011, {defender} 1010,{others}", "combat", result=result, lines=lines, **more)
    return t.attack("1010", "IN-INF1")


def sea(*hexes):
    return dict.fromkeys(hexes, "sea")


@pytest.mark.rule("showdown", "8.3-a", "8.3-b", "8.3-d")
def test_the_owner_picks_a_route_that_ends_the_full_distance_off_and_nearer_the_west():
    t = beaten(lines=(1, 19))
    assert (t.asks, t.ends) == (("Pakistan", "retreat"), {"0809", "0908", "1008", "1108", "1209"})
    assert {"retreat:1009-1108", "retreat:1109-1108"} <= set(t.options)
    assert [t.refusal(f"hex:{hex}") for hex in ("1009", "1007", "1210")] == ["8.3-b", "8.3-b", "8.3-d"]


@pytest.mark.rule("showdown", "8.3-d")
@pytest.mark.parametrize(
    ("ground", "ends"), [({}, {"0811", "1211"}), (sea("0811", "1211"), {"0809", "0810", "1209", "1210"})]
)
def test_india_retreats_east_when_it_can_and_any_way_when_it_cannot(ground, ends):
    ground = ground | sea("0908", "1008", "1108", "0911", "1012", "1111")
    t = position("IN-INF1 1010, PA-SAM1 1011", "combat", result="A2", ground=ground)
    assert t.attack("1011", "IN-INF1").ends == ends


@pytest.mark.rule("showdown", "8.3-c", "8.4-a")
def test_a_trapped_unit_stands_or_is_removed_and_then_the_attacker_may_advance():
    t = beaten("IN-INF2 1009", lines=(1, 19))
    assert set(t.options) == {"stand", "retreat:none"}
    assert t.copy().do("stand").health("PA-INF1") == "depleted"
    assert t.do("retreat:none").health("PA-INF1") == "eliminated"
    assert "no hex to retreat to" in t.says("8.3-c")
    assert t.do("unit:IN-INF1").at("IN-INF1") == "1010"


@pytest.mark.rule("showdown", "8.3-e")
def test_a_vacant_route_comes_before_one_through_a_friend_even_a_homeward_one():
    t = beaten("PA-INF2 1009", lines=(10, 12), ground=sea("1108", "1209"))
    assert (t.options, t.refusal("hex:1008")) == (["retreat:1109-1210", "stand"], "8.3-e")


@pytest.mark.rule("showdown", "8.3-e")
def test_a_route_that_must_end_on_a_friend_still_keeps_to_vacant_hexes_on_the_way():
    t = beaten("PA-INF2 1009, PA-INF3 1108", lines=(10, 11), ground=sea("1008"))
    assert t.options == ["retreat:1109-1108", "stand"]


@pytest.mark.rule("showdown", "8.3-e", "8.3.1-i")
def test_with_no_vacant_route_it_passes_through_friends_who_stay_put():
    t = beaten("PA-INF2 1009").do("retreat:1009-1008")
    assert (t.at("PA-INF1"), t.at("PA-INF2"), t.health("PA-INF1", "PA-INF2")) == ("1008", "1009", "full full")


@pytest.mark.rule("showdown", "8.3-f")
def test_a_retreat_never_enters_an_enemy_hex_even_a_sams():
    t = beaten("IN-SAM1 1009")
    assert (t.ends, t.refusal("hex:1009")) == (set(), "8.3-f")


@pytest.mark.rule("showdown", "8.3-g", "6.0-a")
def test_a_retreat_neither_ends_in_an_enemy_zone_nor_passes_through_one():
    t = beaten("IN-INF2 1109", lines=(10, 11))
    assert (t.ends, t.refusal("hex:1009"), t.refusal("hex:1008")) == (set(), "8.3-g", "8.3-g")


@pytest.mark.rule("showdown", "8.3-h", "6.0-c", "6.0-d")
@pytest.mark.parametrize(("friend", "rule"), [("1009", "8.3-h"), ("1108", "8.3-g")])
def test_a_friend_or_its_zone_opens_no_way_through_an_enemy_zone(friend, rule):
    t = beaten(f"IN-INF2 1109, PA-INF2 {friend}", lines=(10, 11))
    assert (t.ends, t.refusal("hex:1009")) == (set(), rule)


@pytest.mark.rule("showdown", "8.3-i")
@pytest.mark.parametrize(
    "barrier",
    [
        {"ground": sea("1009")},
        {"ground": {"1009": "clear prohibited"}},
        {"sides": {"1009-1010": "cliff"}},
        {"sides": {"1009-1010": "river"}},
        {"sides": {"1009-1010": "river road"}, "bridges": {"blown": ["1009-1010"]}},
    ],
)
def test_a_retreat_crosses_no_prohibited_ground_and_no_unbridged_river(barrier):
    t = beaten(**barrier)
    assert (t.ends, t.refusal("hex:1009"), t.refusal("hex:1008")) == (set(), "8.3-i", "8.3-i")


@pytest.mark.rule("showdown", "8.2.2-e")
def test_a_retreat_crosses_a_river_wherever_a_road_does():
    assert beaten(sides={"1009-1010": "river road"}).ends == {"1008"}


@pytest.mark.rule("showdown", "8.3-j")
def test_a_seaborne_unit_goes_to_sea_only_when_it_must_and_loses_a_step():
    assert beaten(defender="PA-MAR1", lines=(10, 11), ground=sea("1008")).ends == {"1108"}
    t = beaten(defender="PA-MAR1", ground=sea("1008")).do("retreat:1009-1008")
    assert (t.at("PA-MAR1"), t.health("PA-MAR1")) == ("1008", "depleted")
    assert "to sea" in t.says("8.3-j")


@pytest.mark.rule("showdown", "8.3-i")
def test_a_prohibited_hexside_stops_a_seaborne_unit_too():
    assert beaten(defender="PA-MAR1", ground=sea("1009"), sides={"1009-1010": "cliff"}).ends == set()


@pytest.mark.rule("showdown", "8.3-k")
@pytest.mark.parametrize(
    ("defender", "hex", "health"), [("PA-INF1", "1008", "depleted"), ("PA-BDE1", None, "eliminated")]
)
def test_a_retreat_cut_short_goes_as_far_as_it_can_and_costs_a_step(defender, hex, health):
    t = beaten(result="D3", defender=defender, ground=sea("1007"))
    assert t.options == ["retreat:1009-1008", "stand"]
    assert (t.do("retreat:1009-1008").at(defender), t.health(defender)) == (hex, health)
    assert "cut short" in t.says("8.3-k")


@pytest.mark.rule("showdown", "8.3-l")
def test_no_retreat_leaves_the_map():
    t = position("IN-INF1 1003, PA-INF1 1002", "combat", result="D2", lines=CORRIDOR).attack("1002", "IN-INF1")
    assert (t.options, t.refusal("hex:0901")) == (["retreat:1001", "stand"], "8.3-l")


@pytest.mark.rule("showdown", "8.3.1-a", "8.3.1-e")
def test_a_friend_in_the_only_final_hex_is_pushed_one_hex_and_gives_up_its_place():
    t = beaten("PA-INF2 1008").do("retreat:1009-1008")
    assert (t.asks, t.options) == (("Pakistan", "displace"), ["hex:1007", "decline"])
    t.do("hex:1007")
    assert (t.at("PA-INF1"), t.at("PA-INF2"), t.health("PA-INF1", "PA-INF2")) == ("1008", "1007", "full full")
    assert t.says("8.3.1-a") == "PA-INF2 is displaced from 1008 to 1007."


@pytest.mark.rule("showdown", "8.3.1-b")
def test_the_owner_may_stop_short_and_lose_a_step_rather_than_push():
    t = beaten("PA-INF2 1008").do("retreat:1009-1008", "decline")
    assert (t.at("PA-INF1"), t.at("PA-INF2"), t.health("PA-INF1", "PA-INF2")) == ("1009", "1008", "depleted full")
    assert "stopping short" in t.says("8.3.1-b")


@pytest.mark.rule("showdown", "8.3.1-b")
def test_declining_with_no_vacant_hex_on_the_route_is_stiff_resistance():
    t = beaten("PA-INF2 1008, PA-INF3 1009").do("retreat:1009-1008", "decline")
    assert (t.at("PA-INF1"), t.health("PA-INF1"), t.when[1]) == ("1010", "depleted", "Pakistan")


@pytest.mark.rule("showdown", "8.3.1-c")
def test_nobody_is_pushed_while_a_vacant_final_hex_can_be_reached_even_through_a_friend():
    t = beaten("PA-INF2 1008, PA-INF3 1109", lines=(10, 12), ground=sea("1108", "1209"))
    assert (t.ends, t.refusal("hex:1008")) == ({"1210"}, "8.3.1-c")


@pytest.mark.rule("showdown", "8.3.1-d")
@pytest.mark.parametrize(
    ("others", "barrier", "rule"),
    [
        ("", {"ground": sea("1007")}, "8.3-i"),
        ("IN-INF2 1006", {}, "8.3-g"),
        ("", {"irradiated": ["1007"]}, "12.3-d"),
        ("", {"sides": {"1007-1008": "river"}}, "8.3.1-d"),
        ("PA-INF3 1007", {}, "8.3.1-d"),
    ],
)
def test_a_pushed_unit_keeps_out_of_closed_hexes_zones_and_stacks(others, barrier, rule):
    t = beaten(f"PA-INF2 1008,{others}", **barrier).do("retreat:1009-1008")
    assert (t.ends, t.refusal("hex:1007")) == ({"1009"}, rule)


@pytest.mark.rule("showdown", "8.3.1-f")
def test_a_pushed_unit_pushes_the_next_until_nobody_is_stacked():
    t = beaten("PA-INF2 1009, PA-INF3 1008, PA-INF4 1007").do("retreat:1009-1008", "hex:1007", "hex:1006")
    assert [t.at(f"PA-INF{n}") for n in (1, 2, 3, 4)] == ["1008", "1009", "1007", "1006"]
    assert t.says("8.3.1-f") == "PA-INF4 is displaced from 1007 to 1006."


@pytest.mark.rule("showdown", "8.3.1-d", "8.3.1-f")
def test_a_chain_that_could_only_end_in_the_combat_hex_is_no_way_out():
    t = position(
        "IN-INF1 1011, IN-INF2 1012, IN-INF3 1013, PA-SAM1 1010",
        "combat",
        result="A1",
        lines=CORRIDOR,
        ground=sea("1014"),
    )
    assert set(t.attack("1010", "IN-INF1").options) == {"stand", "retreat:none"}
    assert t.refusal("hex:1012") == "8.3.1-d"


@pytest.mark.rule("showdown", "8.3.1-d")
def test_nobody_is_pushed_into_the_hex_that_the_retreat_began_in():
    units = "IN-INF1 1019, PA-INF1 1010, PA-INF2 1009, PA-INF3 1008"
    t = position(units, "bombardment", india="aircraft+3", result="D2", lines=CORRIDOR, ground=sea("1007", "1012"))
    assert t.bombard("1010", "aircraft+3").do(1).options == ["retreat:1011", "stand"]


@pytest.mark.rule("showdown", "8.3.1-a", "8.3.1-c", "8.3-d")
def test_a_pushed_unit_takes_a_vacant_hex_and_then_a_homeward_one():
    pushed = {"lines": (10, 11), "ground": sea("1108", "1109")}
    assert beaten("PA-INF2 1008", **pushed).do("retreat:1009-1008").ends == {"1007", "1107"}
    assert beaten("PA-INF2 1008, PA-INF3 1007", **pushed).do("retreat:1009-1008").ends == {"1107"}


@pytest.mark.rule("showdown", "8.3.1-g")
def test_one_unit_may_be_pushed_twice_in_a_phase():
    t = position(
        "IN-INF1 1010, IN-INF2 1015, IN-INF3 1012, PA-INF1 1009, PA-INF2 1016", "combat", result="A2", lines=CORRIDOR
    )
    t.attack("1009", "IN-INF1").do("retreat:1011-1012", "hex:1013")
    t.attack("1016", "IN-INF2").do("retreat:1014-1013", "hex:1014")
    assert [line.path for line in t.lines("8.3.1-a")] == [["1012", "1013"], ["1013", "1014"]]


@pytest.mark.rule("showdown", "8.3.1-h")
def test_a_pushed_unit_of_the_phasing_side_attacks_no_more_that_turn():
    t = beaten("IN-ARM1 1012, IN-ARM2 1015, PA-SAM1 1014", "A1").do("retreat:1012", "hex:1013", "hex:1014")
    assert t.refusal("with:IN-ARM1") == "8.3.1-h"
    t.game.undo()
    assert t.pass_to("India", "Mobile Combat").do("hex:1014").refusal("with:IN-ARM1") == "8.3.1-h"
    t.game.undo()
    assert "with:IN-ARM1" in t.pass_to("India", "Combat", 2).do("hex:1014").options


@pytest.mark.rule("showdown", "8.3.1-h")
def test_a_pushed_defender_attacks_in_its_own_turn():
    t = beaten("PA-INF2 1008, IN-SAM1 1006").do("retreat:1009-1008", "hex:1007").pass_to("Pakistan", "Combat")
    assert t.attack("1006", "PA-INF2").combat[:2] == (2, 1)


@pytest.mark.rule("showdown", "8.3-c")
def test_a_trapped_last_step_is_not_asked_how_to_die_when_no_advance_is_at_stake():
    t = position("IN-INF1 1009, IN-INF2 1011, PA-SAM1 1010", "bombardment", india="aircraft+3", result="D2")
    t.bombard("1010", "aircraft+3").do("hold", 1)
    assert t.health("PA-SAM1") == "eliminated" and "no hex to retreat to" in t.says("8.3-c")


@pytest.mark.rule("showdown", "8.3-c", "8.4-d")
@pytest.mark.parametrize(
    ("unit", "phase", "options"),
    [
        ("PA-BDE1", "combat", ["stand", "retreat:none"]),
        ("PA-INF1", "bombardment", ["stand", "retreat:none"]),
        ("PA-BDE1", "bombardment", ["retreat:1009-1008", "stand"]),
    ],
)
def test_any_other_unit_is_asked_whether_it_stands(unit, phase, options):
    ground = sea("1009") if "retreat:none" in options else {}
    t = position(f"IN-INF1 1011, {unit} 1010", phase, india="artillery+2", result="D2", lines=CORRIDOR, ground=ground)
    t.declare("1010", "IN-INF1").do("pass", "pass") if phase == "combat" else t.bombard("1010", "artillery+2")
    assert t.do(1).options == options


@pytest.mark.rule("showdown", "8.3-c")
def test_a_trapped_attacker_on_its_last_step_is_not_asked_either():
    t = position("IN-BDE1 1019, PA-INF1 1018", "combat", result="A1", lines=CORRIDOR).attack("1018", "IN-BDE1")
    assert t.health("IN-BDE1") == "eliminated"


@pytest.mark.rule("showdown", "8.3-j", "8.3-k", "8.4-a")
def test_each_choice_says_the_way_and_what_it_costs():
    def labels(t):
        return [choice["label"] for choice in t.prompt["choices"]]

    assert labels(beaten()) == ["Retreat to 1008 by 1009", "Stiff resistance: stand and lose a step"]
    assert labels(beaten(defender="PA-BDE1", ground=sea("1008"))) == [
        "Retreat to 1009, losing a step",
        "Stiff resistance: stand and be eliminated",
    ]
    assert labels(beaten(defender="PA-MAR1", ground=sea("1008")))[0] == "Retreat to 1008 by 1009, losing a step"


@pytest.mark.rule("showdown", "8.3-b", "8.3-g", "8.3-i")
def test_a_refused_retreat_points_at_its_hex():
    t = beaten(lines=(1, 19))
    blamed = [t.blame(f"hex:{hex}") for hex in ("1010", "1108", "1110", "1012")]
    assert blamed == ["8.3-b 1010", "8.3-a 1108", "8.3-g 1110", "8.3-g 1012"]
    assert t.reason("hex:1108").endswith("-1108") and "is 0 away" in t.reason("hex:1010")
    assert beaten(result="D3").reason("hex:1009") == "A retreat must go the full 3 hexes when it can"
    assert beaten(ground=sea("1009")).reason("hex:1009") == "1009 is prohibited terrain"


@pytest.mark.rule("showdown", "8.3-d")
@pytest.mark.parametrize(("edge", "lines"), [("north", {"11", "12"}), ("south", {"08", "09"})])
def test_a_scenario_may_turn_the_friendly_edges(edge, lines):
    t = position("IN-INF1 1010, PA-SAM1 1011", "combat", result="A2", india_edge=edge).attack("1011", "IN-INF1")
    assert {hex[:2] for hex in t.ends} == lines


@pytest.mark.rule("showdown", "8.3-i", "8.3-j", "8.3.1-d")
def test_a_seaborne_unit_enters_no_other_closed_ground_and_is_never_pushed_to_sea():
    assert beaten(defender="PA-MAR1", ground={"1009": "clear prohibited"}).ends == set()
    assert beaten("PA-MAR1 1008, PA-INF2 1009", ground=sea("1007")).ends == set()


@pytest.mark.rule("showdown", "8.3.1-f", "8.3.1-d")
def test_a_chain_may_be_long_but_never_turns_back_and_the_log_tells_it_from_the_far_end():
    t = beaten("PA-INF2 1009, PA-INF3 1008, PA-INF4 1007, PA-INF5 1006").do("retreat:1009-1008")
    assert (t.ends, t.do("hex:1007").ends, t.blame("hex:1008")) == ({"1007"}, {"1006"}, "8.3.1-d 1008")
    t.do("hex:1006", "hex:1005")
    pushes = [line.path for line in t.game.log() if line.rule.startswith("8.3.1")]
    assert pushes == [["1006", "1005"], ["1007", "1006"], ["1008", "1007"]]
    assert beaten("PA-INF2 1009, PA-INF3 1008, PA-INF4 1007, PA-INF5 1006", ground=sea("1005")).ends == set()
