"""Phase 2: single stands and linked groups."""

from math import atan2, degrees, dist

import pytest

from tests.ww3.grounds import FAR, goes_north, lone, points
from tests.ww3.positions import feature, group, position, stand
from wartable.games.ww3.rules import links, marches

ROAD = [[(3000, 0), (3000, 12_000)]]


def link(*others, leader="t72", red=FAR, command_points=12, **file):
    """The HQ, "a", is at (3000, 1000) and has been picked to lead."""
    blue = group(stand("a", leader, (3000, 1000)), *others, command_points=command_points)
    return position(blue, red, phase="march", **file).do("unit:a")


def tracks(t):
    return {track.counter: track.points for track in t.lines("sequence-e")[-1].tracks}


@pytest.mark.rule("ww3", "sequence-d", "sequence-i")
def test_a_march_costs_three_points_for_one_stand_or_for_twelve():
    others = [stand(f"s{n}", "t72", (3000 + 400 * n, 1000)) for n in range(1, 12)]
    alone = link(*others).do("march:formation:3000,2000")
    assert (points(alone), alone.at("a"), alone.at("s1")) == (9, (3000, 2000), (3400, 1000))
    assert "marches 1,000 m to (3000, 2000) (3 CP)" in alone.says("sequence-d")
    t = link(*others).do("+".join(["march:formation:3000,2000", *(other["id"] for other in others)]))
    assert (points(t), t.at("s11")) == (9, (7400, 2000))
    assert "with 11 stands in formation (3 CP).\nA march costs 3 CP (sequence-i)" in t.says("sequence-e")


@pytest.mark.rule("ww3", "sequence-i")
def test_a_group_with_two_points_cannot_march():
    def groups(left):
        poor = group(stand("a", "t72", (3000, 1000)), command_points=left)
        return position([poor, group(stand("b", "t72", (6000, 1000)))], FAR, phase="march")

    assert groups(2).refusal("unit:a") == "sequence-i"
    assert points(groups(3).do("unit:a", "march:column:3000,2000")) == 0


@pytest.mark.rule("ww3", "sequence-d")
def test_a_stand_marches_once_in_a_turn_and_may_still_take_an_option():
    t = link(stand("b", "t72", (3400, 1000)), stand("c", "t72", (3800, 1000))).do("march:formation:3000,1300+b")
    assert t.refusal("unit:a") == t.refusal("unit:b") == "sequence-d"
    assert t.do("unit:c").refusal("march:formation:3800,2000+b") == "sequence-d"
    assert t.do("stay", "unit:a", "move:3000,2550").at("a") == (3000, 2550)
    assert t.pass_to("Red", "Command").pass_to("Blue", "Command").do(6, 6, 6, "unit:a").asks == ("Blue", "route")


@pytest.mark.rule("ww3", "sequence-j")
@pytest.mark.parametrize(("gap", "cost"), [(1999, 3), (2000, 4), (3999, 4), (4000, 5), (4600, 5)])
def test_a_march_costs_a_point_more_for_each_whole_2000_metres_from_the_hq(gap, cost):
    x = 1250 + gap
    t = position(group(stand("hq", "t72", (1000, 1000)), stand("a", "t72", (x, 1000))), FAR, phase="march")
    t.do("unit:a", "march:column:1400,1000")
    assert points(t) == 12 - cost
    assert (f"{cost - 3} CP more for its distance from its HQ (sequence-j)" in t.says("sequence-d")) == (cost > 3)


@pytest.mark.rule("ww3", "sequence-j")
def test_a_link_is_as_far_from_the_hq_as_its_nearest_stand():
    stands = stand("hq", "rg", (1000, 1000)), stand("a", "t72", (3600, 1000)), stand("b", "t72", (3000, 1000))
    t = position(group(*stands, command_points=3), FAR, phase="march").do("unit:a")
    assert t.refusal("march:formation:3600,2000") == "sequence-j"
    assert points(t.do("march:formation:3600,2000+b")) == 0


@pytest.mark.rule("ww3", "sequence-e", "sequence-f")
def test_in_formation_every_stand_makes_the_same_move():
    t = link(stand("b", "t72", (3500, 800))).do("march:formation:3000,2000;4000,2500@70+b")
    assert tracks(t) == {
        "a": [(3000, 1000), (3000, 2000), (4000, 2500)],
        "b": [(3500, 800), (3500, 1800), (4500, 2300)],
    }
    assert (t.at("b"), t.stance("a")["facing"], t.stance("b")["facing"]) == ((4500, 2300), 70, 70)


@pytest.mark.rule("ww3", "sequence-e", "sequence-f", "sequence-h")
def test_in_column_each_follows_the_leaders_track_in_single_file():
    t = link(stand("b", "t72", (3400, 1000)), stand("c", "t72", (3800, 1000))).do(
        "march:column:3000,2000;5000,2000+c+b"
    )
    assert all(track[-3:-1] == [(3000, 1000), (3000, 2000)] for track in tracks(t).values())
    (a, _), (b, b_north), (c, c_north) = map(t.at, "abc")
    assert (a, b_north, c_north) == (5000, 2000, 2000) and 250 <= a - b <= 275 and 250 <= b - c <= 275
    assert "with 2 stands in column" in t.says("sequence-e")


@pytest.mark.rule("ww3", "sequence-f", "move-a")
@pytest.mark.parametrize("manner", ["column", "formation"])
def test_a_link_keeps_to_the_pace_of_its_slowest(manner):
    t = link(stand("b", "rg", (3000, 700)))
    assert t.refusal(f"march:{manner}:3000,2501+b") == "move-a"
    assert t.do(f"march:{manner}:3000,2500+b").at("b") == (3000, 2200)


@pytest.mark.rule("ww3", "sequence-f", "move-a")
def test_bad_going_under_one_stand_holds_back_the_formation():
    t = link(stand("b", "t72", (3700, 1000)), features=[feature("LFA", (4500, 3000), 2000, 5000)])
    assert t.refusal("march:formation:3000,3001+b") == "move-a"
    assert t.do("march:formation:3000,3000+b").at("b") == (3700, 3000)


@pytest.mark.rule("ww3", "sequence-g", "army-e")
def test_each_linked_stand_is_within_500_metres_of_the_next():
    t = link(stand("b", "t72", (3750, 1000)), stand("c", "t72", (4500, 1000)), stand("d", "t72", (5251, 1000)))
    assert t.prompt["handling"]["linkable"] == ["a", "b", "c"]
    assert t.refusal("march:formation:3000,2000+b+c+d") == t.refusal("march:column:3000,2000+c") == "sequence-g"
    assert t.do("march:formation:3000,2000+c+b").at("c") == (4500, 2000)


@pytest.mark.rule("ww3", "sequence-g")
def test_a_column_cannot_leave_a_stand_behind():
    t = link(stand("b", "btr", (3000, 700)), features=[feature("LFA", (3000, 3000), 4000, 3000)])
    assert t.refusal("march:column:3000,2300+b") == "sequence-g"
    assert t.do("march:column:3000,2200+b").at("b")[1] in range(1490, 1500)


@pytest.mark.rule("ww3", "sequence-h")
def test_only_a_column_has_the_good_of_a_road():
    ground = {"features": [feature("LFA", (3000, 4000), 4000, 5000)], "roads": [*ROAD, [(3400, 0), (3400, 9000)]]}
    t = link(stand("b", "btr", (3400, 1000)), leader="btr", **ground)
    assert t.refusal("march:formation:3000,3000+b") == "sequence-h"
    assert t.do("march:column:3000,6000+b").at("b")[0] == 3000
    assert "4,500 m by road, as good going" in t.says("sequence-e")


@pytest.mark.rule("ww3", "command-a")
def test_linked_stands_are_of_one_group():
    blue = [group(stand("a", "t72", (3000, 1000))), group(stand("b", "t72", (3400, 1000)))]
    t = position(blue, FAR, phase="march").do("unit:a")
    assert t.refusal("march:formation:3000,2000+b") == t.refusal("march:column:3000,2000+far") == "command-a"


@pytest.mark.rule("ww3", "house-c")
@pytest.mark.parametrize("manner", ["column", "formation"])
def test_a_march_does_not_end_on_a_stand(manner):
    t = link(stand("b", "t72", (3000, 700)), stand("c", "t72", (3000, 3000)))
    assert t.refusal(f"march:{manner}:3000,2751+b") == "house-c"
    if manner == "formation":
        assert t.refusal("march:formation:3000,3300+b") == "house-c"
    else:
        assert t.do("march:column:3000,3300+b").at("b")[1] in range(2700, 2751)


@pytest.mark.rule("ww3", "move-f", "army-e")
def test_a_march_neither_ends_nor_passes_within_2000_metres_of_an_enemy():
    def past(x):
        return lone("t72", red=group(stand("r", "rg", (x, 5000))), phase="march").do("unit:a")

    assert past(3000).prompt["handling"]["bans"] == [{"centre": [3000, 5000], "radius": 2250}]
    goes_north(past(3000), "march:column", 1749, "move-f")
    assert past(5250).refusal("march:column:3000,7000") == "move-f"
    assert past(5251).do("march:column:3000,7000").at("a") == (3000, 7000)


@pytest.mark.rule("ww3", "move-f")
def test_a_march_does_not_start_within_2000_metres_of_an_enemy_even_to_go_away():
    blue = group(stand("a", "t72", (3000, 1000)), stand("b", "t72", (2999, 1300)))
    t = position(blue, group(stand("r", "rg", (2999, 3550))), phase="march")
    assert t.refusal("unit:b") == t.do("unit:a").refusal("march:formation:3000,500+b") == "move-f"
    assert t.do("march:formation:3000,500").at("a") == (3000, 500)


@pytest.mark.rule("ww3", "move-f")
def test_the_ban_binds_every_stand_of_a_formation():
    t = link(stand("b", "t72", (3500, 1000)), red=group(stand("r", "rg", (5700, 4000))))
    assert t.refusal("march:formation:3000,7000+b") == "move-f"
    assert t.do("march:formation:3000,7000").at("a") == (3000, 7000)


@pytest.mark.rule("ww3", "deploy-b", "move-f")
def test_a_helicopter_marches_on_from_its_own_base_edge():
    blue = group(stand("hq", "t72", (9000, 500)), stand("h", "heli1"), stand("guns", "m109"))
    t = position(blue, group(stand("r", "rg", (1000, 2000))), phase="march")
    assert t.refusal("unit:guns") == "types-q"
    t.do("unit:h")
    assert t.refusal("march:column:6000,1;6000,900") == t.refusal("march:column:6000,12000") == "deploy-b"
    assert t.refusal("march:column:1000,0;6000,0") == "move-f"
    assert (t.do("march:column:6000,0;6000,9000").at("h"), points(t)) == ((6000, 9000), 9)


@pytest.mark.rule("ww3", "results-v")
def test_a_wreck_cannot_be_linked():
    assert link(stand("b", "t72", (3400, 1000), "destroyed")).refusal("march:column:3000,2000+b") == "results-v"


@pytest.mark.rule("ww3", "move-a")
def test_the_log_gives_the_pace_of_the_slowest_and_the_rules_of_the_link():
    t = link(stand("b", "rg", (3000, 700)), leader="heli1")
    column, formation = (t.copy().do(f"march:{how}:3000,2000+b").says("sequence-e") for how in ("column", "formation"))
    assert "The slowest may march 1,500 m in good going, 500 m in bad (move-a)." in column
    assert "single file (sequence-h)" in column and "same move (sequence-f)" in formation and "(sequence-g)" in column


@pytest.mark.rule("ww3", "move-f")
def test_the_ban_binds_a_stand_ahead_of_the_leader_and_one_that_is_falling_in():
    t = link(stand("b", "rg", (3000, 1750)), leader="rg", red=group(stand("r", "rg", (3000, 5400))))
    assert t.refusal("march:formation:3000,2400+b") == "move-f"
    assert t.do("march:formation:3000,2399+b").at("b") == (3000, 3149)
    t = link(stand("b", "t72", (3750, 1000)), red=group(stand("r", "rg", (3375, 3240))))
    assert t.refusal("march:column:3000,0+b") == "sequence-g"


@pytest.mark.rule("ww3", "sequence-h")
def test_a_stand_by_itself_is_a_column():
    t = link(leader="btr", features=[feature("LFA", (3000, 4000), 4000, 5000)], roads=ROAD)
    assert t.do("march:formation:3000,7000").at("a") == (3000, 7000)


@pytest.mark.rule("ww3", "tactical-o")
def test_a_carrier_that_marches_away_leaves_its_foot_to_their_own_fate():
    t = link(stand("foot", "rg", (3250, 1000), carrier="a"), leader="btr")
    assert t.copy().do("march:formation:3000,2000+foot").stance("foot")["carrier"] == "a"
    assert "carrier" not in t.do("march:formation:3000,2000").stance("foot")


@pytest.mark.rule("ww3", "sequence-d")
def test_a_march_goes_somewhere_in_column_or_in_formation_with_stands_that_exist():
    t = link(stand("h", "heli1"), stand("g", "m109"))
    nonsense = ("march:column:3000,1000", "march:column:@90", "march:line:3000,2000", "move:column:3000,2000")
    assert {t.refusal(answer) for answer in (*nonsense, "march:column:3000,2000:fast")} == {"move-a"}
    others = [t.refusal(f"march:column:3000,2000+{id}") for id in ("h", "g", "nobody")]
    assert (others, t.refusal("march:column:north")) == (["sequence-g", "types-q", "army-d"], "house-c")
    assert t.do("march:column:3000,2000@270").stance("a")["facing"] == 270
    assert t.do("unit:h").refusal("march:column:3000,0;3000,500+a") == "sequence-d"


@pytest.mark.rule("ww3", "sequence-d")
def test_stands_that_stay_pay_nothing_and_are_not_asked_again():
    t = link(stand("b", "t72", (3400, 1000)), stand("c", "rg", (3800, 1000))).do("stay")
    assert (points(t), t.refusal("unit:a"), t.refusal("unit:b")) == (12, "sequence-d", "sequence-d")
    assert t.options == ["unit:c", "end"]


@pytest.mark.rule("ww3", "sequence-d", "sequence-g")
@pytest.mark.parametrize(("south", "foremost"), [("Blue", ["unit:b", "unit:d"]), ("Red", ["unit:c", "unit:a"])])
def test_the_foremost_stand_of_each_link_is_offered_to_lead_it(south, foremost):
    at = {"a": (3000, 5400), "b": (3000, 6000), "c": (6000, 4000), "d": (6000, 4750)}
    t = position(group(*(stand(id, "t72", at[id]) for id in at)), FAR, phase="march", south=south)
    assert t.options == [*foremost, "end"]


@pytest.mark.rule("ww3", "sequence-g", "sequence-j")
def test_a_link_leaves_foot_and_dug_in_stands_behind_unless_it_needs_them_to_pay():
    def usual(leader, *stands, command_points=12):
        blue = {"groups": [group(*stands, command_points=command_points)], "dug_in": 2}
        t = position(blue, FAR, phase="march", defender="Blue").do(f"unit:{leader}")
        return {id.partition("+")[2] for id in t.options[:-1]}

    row = [
        stand("a", "t72", (3000, 1000)),
        stand("b", "t72", (3400, 1000), "dug_in"),
        stand("c", "t72", (3700, 1000), "dug_in"),
    ]
    assert (usual("a", *row), usual("c", *row)) == ({""}, {"b+a"})
    far = stand("hq", "t72", (500, 1000)), stand("f", "rg", (2600, 1000)), stand("a", "t72", (3000, 1000))
    assert (usual("a", *far, command_points=4), usual("a", *far, command_points=3)) == ({""}, {"f"})


@pytest.mark.rule("ww3", "results-q")
@pytest.mark.parametrize("manner", ["formation", "column"])
def test_a_pinned_stand_is_not_marched_nearer_the_enemy(manner):
    t = link(stand("b", "t72", (3000, 1400), "pinned"))
    assert t.refusal(f"march:{manner}:5000,1000+b") == "results-q"
    state = t.game.state
    assert marches.towards(state, state.stands[:2], ((3000, 1000), (5000, 1000)), None, False)[1].rule == "results-q"
    assert t.do(f"march:{manner}:1000,1000+b").at("a") == (1000, 1000)


@pytest.mark.rule("ww3", "sequence-g", "sequence-e", "results-q")
def test_those_who_could_keep_up_with_a_column():
    others = stand("b", "t72", (3000, 600)), stand("c", "t72", (3000, 200), "pinned"), stand("w", "saxon", (3400, 1000))
    state = link(*others, features=[feature("wood", (3000, 2000), 700, 200)]).game.state
    everyone = links.linkable(state, state.stands[0])

    def able(*path):
        return sorted(state.units[each.n].id for each in marches.able_to_follow(state, everyone, ((3000, 1000), *path)))

    assert able((3000, 5000)) == ["a", "b"]
    assert able((2000, 200), (500, 200)) == ["a", "b", "c", "w"]


@pytest.mark.rule("ww3", "move-a", "sequence-d")
def test_a_stand_is_offered_its_whole_march_on_eight_bearings_and_towards_the_enemy():
    t = lone("rg", (3000, 3000), phase="march").do("unit:a")
    ends = [option.value.paths[0][-1] for option in t.game.decision.options[:-1]]
    assert all(1497 <= dist((3000, 3000), end) <= 1500.5 for end in ends)
    assert {round(degrees(atan2(x - 3000, y - 3000))) % 360 for x, y in ends} == {*range(0, 360, 45)}


@pytest.mark.rule("ww3", "sequence-h", "sequence-e")
def test_a_column_closes_up_behind_its_leader():
    t = link(stand("b", "t72", (3400, 1000)), stand("c", "t72", (3800, 1000))).do("march:column:3000,3000+b+c")
    assert [t.at(id) for id in "abc"] == [(3000, 3000), (3000, 2740), (3000, 2480)]
    assert tracks(t)["c"][:2] == [(3800, 1000), (3000, 1000)]


@pytest.mark.rule("ww3", "move-f", "move-a", "sequence-g")
def test_a_march_that_is_wished_too_far_stops_at_its_limit_or_the_ban_and_says_which():
    def wished(goal, *others, **file):
        state = link(*others, **file).game.state
        march, bar = marches.towards(state, state.stands[: 1 + len(others)], ((3000, 1000), goal), 45, False)
        return march and march.paths[0][-1][1], bar and bar.rule, bar and bar.reason.partition(":")[0][-2:]

    b, red = stand("b", "t72", (3400, 1000)), group(stand("x", "t72", (3400, 6000)))
    assert wished((3000, 9000))[:2] == (7000, "move-a") and wished((3000, 5000), b) == (5000, None, None)
    stop, rule, who = wished((3000, 9000), b, red=red)
    assert (rule, who) == ("move-f", " b") and 3745 <= stop < 3750
    assert wished((3000, 1100))[0] is None and wished((3000, 1125))[0] == 1125


@pytest.mark.rule("ww3", "deploy-b", "move-a")
def test_a_helicopter_may_march_on_and_no_further():
    assert link(stand("h", "heli1")).do("stay", "unit:h", "march:column:5000,0").at("h") == (5000, 0)
