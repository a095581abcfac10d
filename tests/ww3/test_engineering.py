"""Field works in an attack and defence battle."""

import json
from itertools import combinations
from math import dist

import pytest

import wartable
from tests.ww3.grounds import FAR, army, goes_north, lone, undeployed
from tests.ww3.positions import Table, group, position, stand

TANK, FOOT = "anti-tank", "anti-personnel"
HALF_TRACK = {"name": "half", "price_class": "APC", "mobility": "half_track"}


def before(kind, type="t72", y=1600, markers=0, known=False, others=(), defender="Red", **file):
    """Blue's stand is south of an obstacle at (3000, 2000)."""
    blue = {"groups": [group(stand("a", type, (3000, y), markers=markers), *others)], "designs": [HALF_TRACK]}
    obstacles = [{"at": (3000, 2000), "kind": kind, "known": known}]
    return position(blue, FAR, defender=defender, obstacles=obstacles, **file)


def marks(t, side):
    return [mark["kind"] for mark in t.seen(side)["field"]["marks"]]


def defending(*dice, **works):
    """Blue, the defender, is deploying."""
    return undeployed(army("m1", "rg", "rg", "m109", **works), defender="Blue").do(*dice)


def buying(defender, **works):
    """Blue's list is twelve rifle groups, at 18 points, and the works. 25 points were agreed."""
    t = Table(wartable.new_game("ww3", "pick-up", 1, {"points": 25, "defender": defender}, dice="manual"))
    groups = [{"name": "Rifles", "grade": "C", "hq": "rg", "stands": [["rg", 12]]}]
    return t, f"army:{json.dumps({'groups': groups, **works})}"


@pytest.mark.rule("ww3", "engineering-a", "engineering-b", "engineering-d")
@pytest.mark.parametrize(("works", "rule"), [("dug_in", "engineering-b"), ("obstacles", "engineering-d")])
def test_only_the_agreed_defender_buys_works(works, rule):
    for defender in ("none", "Red"):
        t, answer = buying(defender, **{works: 1})
        assert t.refusal(answer) == rule
    t, answer = buying("Blue", **{works: 1})
    assert t.do(answer).asks == ("Red", "muster")


@pytest.mark.rule("ww3", "engineering-b")
def test_digging_in_costs_one_point_a_stand():
    t, answer = buying("Blue", dug_in=8)
    assert t.refusal(answer) == "types-a"
    assert t.do(buying("Blue", dug_in=7)[1]).asks == ("Red", "muster")


@pytest.mark.rule("ww3", "engineering-b")
def test_the_defender_digs_in_as_many_stands_as_it_paid_for():
    t = defending(dug_in=2)
    assert [t.stance(f"B1-0{n}").get("dug_in", False) for n in (1, 2, 3)] == [False, True, True]
    assert t.refusal("dig:B1-01") == t.do("dig:B1-02").refusal("dig:B1-04") == "engineering-b"
    assert t.do("dig:B1-01").stance("B1-01")["dug_in"] and "dug_in" not in t.stance("B1-02")
    assert "digs in M1 B1-01" in t.says("engineering-b")
    assert t.do("end").refusal("dig:R1-01") == "engineering-b"


@pytest.mark.rule("ww3", "engineering-d", "engineering-j")
def test_the_defender_lays_obstacles_of_either_type_in_its_own_half():
    t = defending(4, 5, obstacles=2)
    assert marks(t, "Blue") == [TANK, FOOT]
    refused = ("obstacle:0:500,3001", "obstacle:0:-1,100", "obstacle:2:500,500")
    assert {t.refusal(answer) for answer in refused} == {"engineering-d"}
    t.do("obstacle:0:500,3000", f"obstacle:0:{FOOT}", f"obstacle:1:{TANK}")
    assert t.refusal("obstacle:1:749,3000") == "engineering-j"
    laid = t.do("obstacle:1:750,3000").seen("Blue")["field"]["marks"]
    assert [(mark["kind"], mark["centre"], mark["width"], mark["depth"]) for mark in laid] == [
        (FOOT, [500, 3000], 250, 250),
        (TANK, [750, 3000], 250, 250),
    ]
    assert t.do("end").refusal("obstacle:0:500,5000") == "engineering-d"


def test_the_most_obstacles_that_a_list_may_have_fit_the_smallest_table():
    t = undeployed(army(*["rg"] * 12, obstacles=200), defender="Blue").do(*[1] * 200)
    laid = [mark["centre"] for mark in t.seen("Blue")["field"]["marks"]]
    assert len(laid) == 200 and all(0 <= x <= 6000 and 0 <= y <= 3000 for x, y in laid)
    assert min(dist(a, b) for a, b in combinations(laid, 2)) >= 250


@pytest.mark.rule("ww3", "engineering-d", "engineering-e")
@pytest.mark.parametrize(
    ("type", "stopped_by"), [("t72", TANK), ("rg", FOOT), ("btr", FOOT), ("half", FOOT), ("heli1", None)]
)
def test_each_type_of_obstacle_stops_its_own_kind_of_stand(type, stopped_by):
    for kind in (TANK, FOOT):
        t = before(kind, type).do("unit:a", "move:3000,2100")
        assert t.asks == (("chance", "engineering-g") if kind == stopped_by else ("Blue", "order"))


@pytest.mark.rule("ww3", "engineering-g", "engineering-h", "engineering-i")
@pytest.mark.parametrize(
    ("markers", "needs", "words"),
    [
        (0, 4, "4 or more"),
        (1, 5, "(engineering-h)"),
        (2, 5, "(engineering-h)"),
        (3, 6, "(engineering-i)"),
        (9, 6, "-i)"),
    ],
)
def test_the_roll_to_cross(markers, needs, words):
    t = before(TANK, markers=markers).do("unit:a", "move:3000,2600")
    stopped, across = t.copy().do(needs - 1), t.do(needs)
    assert stopped.at("a") == (3000, 1750) and "is stopped by obstacle 1" in stopped.says("engineering-g")
    assert across.at("a") == (3000, 2600) and "crosses obstacle 1" in across.says("engineering-g")
    assert words in across.says("engineering-g")


@pytest.mark.rule("ww3", "engineering-g")
def test_a_stand_that_was_stopped_rolls_again_to_go_on_but_not_to_go_back():
    t = before(TANK, y=1750).do("unit:a")
    assert t.copy().do("move:3000,1000").at("a") == (3000, 1000)
    assert t.do("move:3000,2600", 3).at("a") == (3000, 1750)


@pytest.mark.rule("ww3", "house-c")
def test_a_stand_that_is_stopped_on_a_friend_backs_off():
    t = before(TANK, y=1480, others=[stand("b", "t72", (3000, 1735))])
    assert t.do("unit:a", "move:3000,1480;3000,2600", 1).at("a") == (3000, 1480)


@pytest.mark.rule("ww3", "engineering-j")
@pytest.mark.parametrize(("x", "asked"), [(3249, "chance"), (3250, "Blue")])
def test_an_obstacle_is_250_metres_across(x, asked):
    assert before(TANK).do("unit:a", f"move:{x},1600;{x},2500").asks[0] == asked


@pytest.mark.rule("ww3", "engineering-g")
@pytest.mark.parametrize("defender", ["Red", "Blue"])
def test_a_march_stops_short_of_any_obstacle_that_is_not_known_to_be_harmless(defender):
    def marching(kind, known):
        return before(kind, y=1000, known=known, defender=defender, phase="march").do("unit:a")

    for kind, known in ((TANK, False), (FOOT, False), (TANK, True)):
        goes_north(marching(kind, known), "march:column", 750, "engineering-g")
    assert marching(FOOT, True).do("march:column:3000,4000").at("a") == (3000, 4000)


@pytest.mark.rule("ww3", "engineering-g")
def test_foot_do_not_cross_an_obstacle_by_getting_out_or_in():
    def bus(kind, y, foot):
        return before(kind, "m113", y, known=True, others=[foot]).do("unit:a")

    riding = stand("foot", "rg", carrier="a")
    assert bus(FOOT, 1750, riding).refusal("unload:3000,2010") == "engineering-g"
    assert bus(FOOT, 1750, riding).do("unload:3250,1750").at("foot") == (3250, 1750)
    assert bus(TANK, 1750, riding).do("unload:3000,2010").at("foot") == (3000, 2010)
    assert bus(FOOT, 2010, stand("foot", "rg", (3000, 1750))).refusal("load:foot") == "engineering-g"


@pytest.mark.rule("ww3", "engineering-f")
def test_the_type_is_declared_when_an_enemy_comes_within_500_metres():
    t = before(FOOT, y=500).do("unit:a")
    short = t.copy().do("move:3000,1249")
    assert (marks(short, "Blue"), marks(short, None), marks(short, "Red")) == (["obstacle"], ["obstacle"], [FOOT])
    assert marks(t.copy().do("move:3000,1250;3000,1000"), "Blue") == [FOOT]
    assert "finds obstacle 1 to be anti-personnel" in t.do("move:3000,1250").says("engineering-f", "Blue")
    assert "foot, wheels and half-tracks (engineering-e)" in t.says("engineering-f", "Blue")
    with pytest.raises(wartable.IllegalAction, match="declared"):
        t.game.undo()
    assert marks(before(FOOT, defender="Blue").do("unit:a", "move:3000,1700"), "Red") == ["obstacle"]


@pytest.mark.rule("ww3", "engineering-f")
def test_the_attacker_cannot_tell_two_games_apart_by_their_obstacles_types():
    def seen(t, side):
        return t.game.view(side), t.game.log(side)

    one, other = defending(1, 6, obstacles=2), defending(6, 6, obstacles=2).do(f"obstacle:1:{TANK}")
    assert seen(one, "Red") == seen(other, "Red") and seen(one, None) == seen(other, None)
    assert seen(one.do("end"), "Red") == seen(other.do("end"), "Red")
    for phase in ("march", "tactical"):
        one, other = (before(kind, y=1200, phase=phase).do("unit:a") for kind in (TANK, FOOT))
        assert seen(one, "Blue") == seen(other, "Blue")
        assert one.preview(points=[(3000, 2400)]) == other.preview(points=[(3000, 2400)])
    drawn = [[t.game.fair_copy("Blue", seed).state.obstacle_kinds[0] for seed in range(8)] for t in (one, other)]
    assert drawn[0] == drawn[1] and set(drawn[0]) == {TANK, FOOT}


@pytest.mark.rule("ww3", "engineering-g")
def test_a_helicopter_does_not_put_foot_down_on_an_obstacle():
    t = before(FOOT, "heli_transport", 2000, known=True, others=[stand("foot", "rg", carrier="a")]).do("unit:a")
    assert t.copy().do("unload:3000,2250").at("foot") == (3000, 2250)
    t = before(FOOT, "heli_transport", 1750, known=True, others=[stand("foot", "rg", carrier="a")]).do("unit:a")
    assert t.refusal("unload:3000,2000") == "engineering-g"


@pytest.mark.rule("ww3", "engineering-b")
def test_a_stand_is_dug_in_until_it_moves():
    t = lone("t55", (3000, 1000), "dug_in").do("unit:a")
    assert t.copy().do("move:@90").stance("a")["dug_in"]
    assert "dug_in" not in t.do("move:3000,1001").stance("a") and "a is no longer dug in" in t.says("engineering-b")


@pytest.mark.rule("ww3", "engineering-b")
def test_foot_that_deploy_in_a_carrier_give_up_their_position():
    t = undeployed(army("m113", "rg", dug_in=1), defender="Blue")
    assert t.refusal("dig:B1-01") == "engineering-b"
    assert t.do("board:B1-02:B1-01", "dig:B1-01").stance("B1-01")["dug_in"]


@pytest.mark.rule("ww3", "engineering-f")
def test_the_type_is_declared_to_a_stand_that_deploys_within_500_metres():
    t = undeployed(army("m1", obstacles=1), defender="Blue", depth=5000).do(1, "obstacle:0:500,2500", "end")
    assert marks(t.do("place:500,3250+R1-01"), "Red") == ["obstacle"]
    assert marks(t.do("end"), "Red") == [TANK]


@pytest.mark.rule("ww3", "engineering-g")
def test_each_obstacle_has_its_roll_in_the_order_that_they_are_met():
    obstacles = [{"at": (3000, y), "kind": TANK} for y in (1900, 1400)]
    t = lone("t72", defender="Red", obstacles=obstacles).do("unit:a", "move:3000,2200")
    assert [t.copy().do(*dice).at("a")[1] for dice in ([3], [4, 3], [4, 4])] == [1150, 1650, 2200]


@pytest.mark.rule("ww3", "engineering-d")
def test_the_defender_alone_is_told_each_obstacles_type_and_both_sides_where_it_lies():
    t = undeployed(army("m1", obstacles=2), defender="Blue").do(4, 5)
    assert [line.text for line in t.lines("engineering-d", "Blue")] == [
        "Obstacle 1 is anti-tank.",
        "Obstacle 2 is anti-personnel.",
    ]
    assert {t.refusal(f"obstacle:{which}:anti-tank") for which in ("2", "x", "-1", "")} == {"engineering-d"}
    assert (t.refusal("obstacle:0:here"), t.refusal("obstacle:0:6001,100")) == ("house-c", "engineering-d")
    assert t.do("obstacle:1:anti-tank").says("engineering-d", "Blue") == "Obstacle 2 is anti-tank."
    assert t.do("obstacle:0:100,100", "obstacle:0:110,100").refusal("obstacle:1:359,100") == "engineering-j"
    assert [line.text for line in t.do("obstacle:1:360,100").lines("engineering-d", "Red")] == [
        "Blue moves obstacle 1 to (100, 100).",
        "Blue moves obstacle 1 to (110, 100).",
        "Blue moves obstacle 2 to (360, 100).",
    ]


@pytest.mark.rule("ww3", "engineering-g", "move-c")
@pytest.mark.parametrize("known", [False, True])
def test_a_helicopter_marches_over_any_obstacle(known):
    mines = [{"at": (3000, 7000), "kind": "anti-personnel", "known": known}]
    t = lone("heli1", (3000, 5000), defender="Red", obstacles=mines, phase="march")
    assert t.do("unit:a", "march:column:3000,9000").at("a") == (3000, 9000)


@pytest.mark.rule("ww3", "engineering-g", "engineering-f")
def test_a_stand_that_is_stopped_learns_nothing_of_what_lies_beyond_and_may_leave_without_a_roll():
    mines = [{"at": (3000, y), "kind": "anti-tank"} for y in (7000, 7900)]
    t = lone("t72", (3000, 6200), grade="A", defender="Red", obstacles=mines).do(
        "unit:a", "move:3000,6600;3000,7400@90", 3
    )
    assert (t.at("a"), t.stance("a")["facing"]) == ((3000, 6750), 90)
    assert [each.known for each in t.game.state.obstacles] == [True, False]
    t = lone("t72", (3000, 6900), defender="Red", obstacles=mines[:1]).do("unit:a", "move:3000,6900;3000,6000")
    assert t.at("a") == (3000, 6000)
