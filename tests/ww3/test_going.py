"""How far each type of stand goes, over each kind of ground, and what is in its way."""

from math import dist

import pytest

from tests.ww3.grounds import FAR, goes_north, lone
from tests.ww3.positions import feature, group, position, stand
from wartable.games.ww3.ground import walking
from wartable.games.ww3.rules import movement

HALF_TRACK = {"name": "half", "price_class": "APC", "mobility": "half_track"}
SLOW = {"name": "slow", "price_class": "TANK", "mobility": "slow"}
ROAD = [[(3000, 0), (3000, 12_000)]]
RIVER = [(0, 1500), (12_000, 1500)]
# The rulebook's table: a march and a tactical move, each in good going and in bad.
SPEEDS = {
    "rg": (1500, 500, 500, 250),
    "btr": (6000, 2000, 1000, 500),
    "slow": (3500, 1000, 500, 250),
    "bengurion": (4200, 1000, 750, 250),
    "t55": (5000, 1500, 1000, 500),
    "t72": (6000, 2000, 1250, 500),
    "half": (3500, 1000, 500, 250),
}


def on(kind, type, at=(3000, 1000), traits=(), **file):
    """The terrain begins at y = 500 and is 9 km deep. The stand has been picked."""
    blue = {"groups": [group(stand("a", type, at), traits=traits)], "designs": [HALF_TRACK, SLOW]}
    return position(blue, FAR, features=[feature(kind, (3000, 5000), 4000, 9000)] * bool(kind), **file).do("unit:a")


def barred(kind, type, **more):
    """The rule that stops it at the boundary."""
    t = on(kind, type, (3000, 400), **more)
    rule = t.refusal("move:3000,500")
    assert t.refusal("move:3000,500;3000,500") == t.refusal("move:3000,510;3000,499") == rule
    assert t.do("move:3000,499").at("a") == (3000, 499)
    return rule


def going(kind, type, quality, **more):
    """What the log says of a move of the whole distance for that going."""
    metres = SPEEDS[type][2 if quality == "good" else 3]
    return goes_north(on(kind, type, **more), "move", metres, "move-b").says("tactical-f")


@pytest.mark.rule("ww3", "move-b", "terrain-s")
@pytest.mark.parametrize("type", SPEEDS)
def test_a_tactical_move_has_its_types_distance_in_good_going_and_in_bad(type):
    assert f"moves {SPEEDS[type][2]:,} m to (3000, {1000 + SPEEDS[type][2]})" in going(None, type, "good")
    said = going("SFH" if type == "rg" else "BUA", type, "bad")
    assert "as bad going" in said and "{:,} m in good going, {} m in bad (move-b)".format(*SPEEDS[type][2:]) in said


@pytest.mark.rule("ww3", "move-a")
@pytest.mark.parametrize("type", SPEEDS)
def test_a_march_has_its_types_distance_in_good_going_and_in_bad(type):
    for kind, metres in zip((None, "SFH" if type == "rg" else "BUA"), SPEEDS[type], strict=False):
        t = goes_north(on(kind, type, phase="march"), "march:column", metres, "move-a")
        assert f"marches {metres:,} m" in t.says("sequence-d")


@pytest.mark.rule("ww3", "move-c")
def test_a_helicopter_goes_as_far_over_any_ground():
    ground = {"depth": 24_000, "river": RIVER}
    goes_north(on("SFH_jungle", "heli1", **ground), "move", 4000, "move-c")
    goes_north(on("SFH_jungle", "heli1", phase="march", **ground), "march:column", 20_000, "move-c")


@pytest.mark.rule("ww3", "move-b", "terrain-n")
def test_each_metre_uses_its_share_of_the_move():
    """400 m of 1,250 leave 68% of a move, which is 340 m of the 500 in bad going."""
    t = goes_north(on("LFA", "t72", (3000, 100)), "move", 400 + 340, "move-b")
    assert "340 m of large forest, as bad going (terrain-n)" in t.says("tactical-f")


@pytest.mark.rule("ww3", "terrain-h", "terrain-i")
def test_steep_forested_highland_stops_vehicles_and_slows_foot():
    assert {barred("SFH", type) for type in ("t72", "btr", "half")} == {barred("SFH_jungle", "t72")} == {"terrain-h"}
    assert "250 m of steep forested highland, as bad going (terrain-i)" in going("SFH", "rg", "bad")


@pytest.mark.rule("ww3", "terrain-k")
def test_only_trained_foot_leave_the_road_in_jungle_highland():
    assert barred("SFH_jungle", "rg") == "terrain-k"
    assert barred("SFH_jungle", "t72", traits=["jungle"]) == "terrain-h"
    assert "(terrain-k)" in going("SFH_jungle", "rg", "bad", traits=["jungle"])


@pytest.mark.rule("ww3", "terrain-l")
@pytest.mark.parametrize("type", ["rg", "btr", "t72"])
def test_a_road_through_jungle_highland_is_bad_going(type):
    assert "by road, as bad going (terrain-l)" in going("SFH_jungle", type, "bad", roads=ROAD)


@pytest.mark.rule("ww3", "terrain-m", "terrain-n")
@pytest.mark.parametrize("kind", ["LFA", "wood"])
def test_forest_stops_wheels_and_half_tracks_slows_tracks_and_is_good_for_foot(kind):
    assert barred(kind, "btr") == barred(kind, "half") == "terrain-m"
    assert "as bad going (terrain-n)" in going(kind, "t72", "bad")
    assert "as bad going" not in going(kind, "rg", "good")


@pytest.mark.rule("ww3", "terrain-o", "terrain-p")
def test_jungle_stops_every_vehicle_and_slows_untrained_foot():
    assert barred("LFA_jungle", "t72") == barred("LFA_jungle", "btr") == "terrain-o"
    assert "250 m of jungle, as bad going (terrain-p)" in going("LFA_jungle", "rg", "bad")
    assert "as bad going" not in going("LFA_jungle", "rg", "good", traits=["jungle"])


@pytest.mark.rule("ww3", "terrain-q", "terrain-r")
def test_highland_stops_wheels_and_half_tracks_slows_tracks_and_is_good_for_foot():
    assert barred("H", "btr") == barred("H", "half") == "terrain-q"
    assert "500 m of highland, as bad going (terrain-r)" in going("H", "t72", "bad")
    assert "as bad going" not in going("H", "rg", "good")


@pytest.mark.rule("ww3", "ground-j")
@pytest.mark.parametrize("kind", ["BUA", "MBUA", "rise"])
def test_towns_and_rises_are_bad_going_for_all_but_foot(kind):
    assert all("as bad going (ground-j)" in going(kind, type, "bad") for type in ("t72", "btr"))
    assert "as bad going" not in going(kind, "rg", "good")


@pytest.mark.rule("ww3", "move-d")
@pytest.mark.parametrize("kind", ["H", "LFA", "LFA_jungle", "SFH", "wood", "BUA", "MBUA", "rise"])
def test_a_road_is_good_going(kind):
    assert "1,000 m by road, as good going (move-d)" in going(kind, "btr", "good", roads=ROAD)


@pytest.mark.rule("ww3", "move-d")
def test_a_stand_is_on_a_road_within_fifty_metres_of_its_middle():
    going("H", "t72", "good", at=(3050, 1000), roads=ROAD)
    going("H", "t72", "bad", at=(3051, 1000), roads=ROAD)
    t = on("H", "btr", roads=ROAD)
    assert t.refusal("move:3051,1500") == "terrain-q"
    assert t.do("move:3050,1500").at("a") == (3050, 1500)


@pytest.mark.rule("ww3", "minor-e", "terrain-m")
def test_the_worst_of_two_terrains_counts():
    features = [feature("H", (3000, 2000), 2500, 2500), feature("SFH", (3000, 2000), 3000, 3000)]
    goes_north(lone("rg", features=features).do("unit:a"), "move", 250, "move-b")
    features = [feature("wood", (3000, 1500), 500, 500), feature("MBUA", (3000, 1500), 2000, 2000)]
    goes_north(lone("btr", features=features).do("unit:a"), "move", 249, "terrain-m")


@pytest.mark.rule("ww3", "ground-o", "ground-p")
@pytest.mark.parametrize("type", ["rg", "btr", "t72"])
def test_the_river_is_250_metres_wide_and_is_crossed_only_where_a_road_does(type):
    goes_north(lone(type, (2000, 1200), river=RIVER, roads=ROAD).do("unit:a"), "move", 174, "ground-p")
    t = lone(type, (2000, 1800), river=RIVER, roads=ROAD).do("unit:a")
    assert t.refusal("move:2000,1625") == t.refusal("move:2000,1350") == "ground-p"
    assert t.do("move:2000,1626").at("a") == (2000, 1626)
    assert lone(type, (3000, 1250), river=RIVER, roads=ROAD).do("unit:a", "move:3000,1750").at("a") == (3000, 1750)


@pytest.mark.rule("ww3", "move-e")
def test_a_stand_turns_as_often_as_it_likes_for_nothing():
    t = lone("t55").do("unit:a")
    zigzag = "move:3250,1000;3250,1250;3000,1250;3000,{}@200"
    assert t.refusal(zigzag.format(1501)) == "move-b"
    assert (t.do(zigzag.format(1500)).at("a"), t.stance("a")["facing"]) == ((3000, 1500), 200)


@pytest.mark.rule("ww3", "move-e")
def test_a_turn_on_the_spot_is_not_a_move():
    t = lone("t55", (3000, 1000), "fire", "dug_in").do("unit:a", "move:@90")
    assert (t.stance("a")["facing"], t.counter("a")["tags"]) == (90, ["HQ", "FIRE", "Dug in"])
    assert "turns to face 90°" in t.says("tactical-f") and "(move-e)" in t.says("tactical-f")
    assert lone("t55", (3000, 1000), "fire", "dug_in").do("unit:a", "move:3000,1001").counter("a")["tags"] == [
        "HQ",
        "Moving",
    ]


def beside(type, other, side):
    """Another stand is 500 m north of the one that has been picked."""
    stands = [stand("a", type, (3000, 1000)), stand("b", other, (3000, 1500))]
    blue, red = (group(*stands), FAR) if side == "friend" else (group(stands[0]), group(stands[1]))
    return position(blue, red).do("unit:a")


@pytest.mark.rule("ww3", "house-c", "army-e")
def test_a_stand_passes_through_a_friend_and_stops_250_metres_from_its_centre():
    t = beside("t72", "t72", "friend")
    assert t.refusal("move:3000,1251") == t.refusal("move:3000,1749") == t.refusal("move:3249,1500") == "house-c"
    assert t.copy().do("move:3000,1250").at("a") == (3000, 1250)
    assert t.do("move:3000,1750").at("a") == (3000, 1750)


@pytest.mark.rule("ww3", "house-c", "army-e")
def test_a_stand_goes_round_an_enemy():
    t = beside("t72", "t72", "enemy")
    assert t.refusal("move:3000,1750") == t.refusal("move:3249,1000;3249,1900") == "house-c"
    assert "through an enemy" in t.reason("move:3000,1750")
    assert t.do("move:3250,1000;3250,1900").at("a") == (3250, 1900)


@pytest.mark.rule("ww3", "house-c")
@pytest.mark.parametrize("types", [("heli1", "t72"), ("t72", "heli1")])
def test_a_helicopter_is_in_nobodys_way_but_shares_no_place(types):
    t = beside(*types, "enemy")
    assert t.refusal("move:3000,1749") == "house-c"
    assert t.do("move:3000,1750").at("a") == (3000, 1750)


@pytest.mark.rule("ww3", "house-c")
def test_a_stand_keeps_to_the_table():
    t = lone("t72", (100, 100)).do("unit:a")
    assert {t.refusal(f"move:{path}") for path in ("-1,100", "100,-1", "-1,100;100,200")} == {"house-c"}
    assert t.do("move:0,0").at("a") == (0, 0)


@pytest.mark.parametrize("path", ["", "x", "1,2,3", "3000,1100;", "3000.5,1100", "@360", "@-1", "1,1;" * 200 + "1,1"])
def test_a_path_that_is_spelt_wrongly_is_explained(path):
    assert lone("t72").do("unit:a").refusal(f"move:{path}") == ("house-c" if path else "tactical-f")


@pytest.mark.rule("ww3", "move-b")
def test_a_slanting_move_is_measured_to_the_nearest_metre():
    """These two are 1,000.45 m and 1,000.51 m."""
    t = lone("t55", (3000, 1000), "fire").do("unit:a")
    assert t.refusal("move:3032,2000") == "move-b"
    said = t.do("move:3030,2000").says("tactical-f")
    assert "moves 1,000 m" in said and "FIRE marker goes (initiative-m)" in said


@pytest.mark.rule("ww3", "move-e")
def test_going_out_and_back_is_a_move():
    t = lone("t55", (3000, 1000), "fire").do("unit:a", "move:3000,1100;3000,1000")
    assert t.counter("a")["tags"] == ["HQ", "Moving"]


@pytest.mark.rule("ww3", "terrain-n", "ground-j")
def test_the_log_gives_the_metres_of_each_kind_of_going():
    woods = [feature("wood", (3000, 1150), 600, 100), feature("wood", (3000, 1325), 600, 50)]
    t = lone("t72", features=[*woods, feature("BUA", (3000, 1500), 600, 80)]).do("unit:a", "move:3000,1250;3000,1700")
    assert t.says("tactical-f").splitlines()[2:] == [
        "150 m of wood, as bad going (terrain-n)",
        "80 m of built-up area, as bad going (ground-j)",
    ]


@pytest.mark.rule("ww3", "move-e", "tactical-f")
def test_a_move_has_up_to_200_points_and_a_facing_of_up_to_359():
    t = lone("t72").do("unit:a")
    path = ";".join(f"3000,{1001 + n}" for n in range(200))
    assert {t.refusal(f"move:{words}") for words in (f"{path};3000,1300", "@360", "@east", "3000,1100@", "1,2,3")} == {
        "house-c"
    }
    assert t.refusal("move:") == "tactical-f"
    assert (t.do(f"move:{path}@359").at("a"), t.stance("a")["facing"]) == ((3000, 1200), 359)


@pytest.mark.rule("ww3", "house-c")
@pytest.mark.parametrize(
    ("start", "edge", "beyond"),
    [
        ((100, 6000), (0, 6000), (-1, 6000)),
        ((11_900, 6000), (12_000, 6000), (12_001, 6000)),
        ((6000, 100), (6000, 0), (6000, -1)),
        ((6000, 11_900), (6000, 12_000), (6000, 12_001)),
    ],
)
def test_a_stand_may_go_to_the_last_metre_of_each_edge(start, edge, beyond):
    t = lone("t72", start).do("unit:a")
    assert t.refusal("move:{},{}".format(*beyond)) == "house-c"
    far = tuple(a + 5 * (b - a) for a, b in zip(start, edge, strict=True))
    wished = movement.towards(t.game.state, t.game.state.stands[0], (start, far), 1)
    assert dist(wished[0].path[-1], edge) <= 2 and wished[1].rule == "house-c"
    assert t.do("move:{},{}".format(*edge)).at("a") == edge


@pytest.mark.rule("ww3", "house-c")
def test_a_move_that_is_wished_on_to_a_friend_stops_just_short_of_it():
    friends = [stand(id, "t72", (3000, y)) for id, y in (("a", 1000), ("b", 1700), ("c", 2000))]
    state = position(group(*friends), FAR).game.state
    for goal, friend in ((2249, "c"), (2000, "c"), (1451, "b")):
        move, bar = movement.towards(state, state.stands[0], ((3000, 1000), (3000, goal)), 1, 90)
        assert move.path[-1][1] in range(1420, 1451) and move.facing == 90 and f" {friend} is" in bar.reason
    for goal in ((3000, 1450), (3000, 2250), (3250, 1700), (2750, 1700)):
        move, bar = movement.towards(state, state.stands[0], ((3000, 1000), goal), 1)
        assert (move.path[-1], bar) == (goal, None)
    for goal in ((3249, 1700), (2751, 1700)):
        assert movement.towards(state, state.stands[0], ((3000, 1000), goal), 1)[1].rule == "house-c"


@pytest.mark.rule("ww3", "deploy-b", "house-c")
def test_a_helicopter_comes_on_at_a_point_of_the_table_and_lands_on_nobody():
    t = position(group(stand("a", "t72", (3000, 1000)), stand("h", "heli1")), FAR).do("unit:h")
    assert {t.refusal(f"move:{words}") for words in ("@90", "12001,0;11000,500", "3000,1")} == {"deploy-b"}
    assert t.refusal("move:3000,0;3000,1000") == "house-c"
    state = t.game.state
    assert movement.towards(state, state.stands[1], ((3000, 0), (3000, 1000)), 1)[0].path[-1][1] in range(720, 751)
    assert "flies on 500 m" in t.do("move:3000,0;3000,500").says("tactical-f")


@pytest.mark.rule("ww3", "move-d")
@pytest.mark.parametrize(("apex", "followed"), [(2145, True), (2147, False)])
def test_a_short_leg_goes_by_a_bend_of_the_road_if_that_is_less_than_two_and_a_half_times_as_far(apex, followed):
    a, bend, b = (2500, 1000), (3000, apex), (3500, 1000)
    road = [a, bend, b]
    ground = lone(
        "t72", (500, 500), features=[feature("LFA", (3000, 1500), 2400, 2400)], roads=[road]
    ).game.state.ground
    wheels = walking.Pace("wheeled_or_half_track", (1000, 500), "move-b")
    assert walking.joined(ground, a, bend, wheels) == (a, bend)
    assert not walking.walk(ground, (a, bend, b), wheels, 99).stop and walking.walk(ground, (a, b), wheels, 99).stop
    assert walking.joined(ground, a, b, wheels) == ((a, bend, b) if followed else (a, b))


@pytest.mark.rule("ww3", "move-b", "terrain-m", "house-c")
def test_a_move_that_is_wished_too_far_goes_to_its_limit_or_just_short_of_what_bars_it():
    def wished(type, goal, **file):
        state = lone(type, **file).game.state
        move, bar = movement.towards(state, state.stands[0], ((3000, 1000), goal), 1)
        return move and move.path[-1][1], bar.rule

    assert wished("t72", (3000, 5000)) == (2250, "move-b")
    assert wished("saxon", (3000, 5000), features=[feature("wood", (3000, 1700), 400, 400)]) == (1498, "terrain-m")
    assert wished("saxon", (3000, 5000), features=[feature("wood", (3000, 1201), 400, 400)]) == (None, "terrain-m")
    stop, rule = wished("t72", (3000, 2200), red=group(stand("x", "t72", (3000, 1800))))
    assert rule == "house-c" and stop in (1548, 1549)


@pytest.mark.rule("ww3", "move-d")
def test_a_road_is_found_within_a_distance_and_a_stand_may_be_put_only_where_it_could_go():
    ground = lone(
        "t72", roads=[[(1000, 0), (1000, 9000)]], features=[feature("wood", (1000, 3000), 600, 600)]
    ).game.state.ground
    assert (ground.nearest_road((1090, 500), 90), ground.nearest_road((1091, 500), 90)) == ((1000, 500), None)
    places = (1000, 3000), (1200, 3000), (1400, 3000), (-1, 3000)
    assert [ground.passable(at, "wheeled_or_half_track") for at in places] == [True, False, True, False]


def test_a_stand_that_comes_on_or_has_no_enemy_on_the_table_still_faces_the_enemy():
    def facing(at, path, red):
        state = position([group(stand("a", "t72", (500, 500))), group(stand("h", "heli1", at))], red).game.state
        return movement.towards(state, state.stands[1], path, 1)[0].facing

    assert facing(None, ((3000, 0), (3000, 1000)), group(stand("x", "t72", (9000, 1000)))) == 90
    gone = group(stand("x", "t72", (9000, 1000), "destroyed"), stand("g", "m109"))
    assert facing((3000, 1000), ((3000, 1000), (4000, 1000)), gone) == 0
