"""Cover and lines of sight."""

from random import Random

import pytest

from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import duel, fire, modifiers, needed, play, sight, told
from wartable.games.ww3.ground.sight import sightline

COVER, HARD = {"effect-e": 1}, {"effect-h": 2}


def across(kind, a_y, x_y, a="t72", x="t72 moved", **more):
    """A feature that lies from y = 4500 to 5500, with its crest, if it has one, at 5000."""
    features = [feature(kind, (6000, 5000), 2000, 1000, **more)]
    return duel(a, x, a_more={"at": (6000, a_y)}, x_more={"at": (6000, x_y)}, features=features)


def protection(table, answer="fire:x"):
    """What the ground adds to the score."""
    found = modifiers(told(fire(table, answer)))
    return {rule: value for rule, value in found.items() if rule.startswith("effect")}


@pytest.mark.rule("ww3", "ground-a")
@pytest.mark.parametrize(("y", "cover"), [(4999, {}), (5001, COVER), (5125, COVER)])
@pytest.mark.parametrize("kind", ["rise", "H"])
def test_a_stand_touching_the_far_side_of_a_crest_has_cover(kind, y, cover):
    assert protection(across(kind, 4200, y, levels=1)) == cover


@pytest.mark.rule("ww3", "ground-a", "ground-g")
def test_a_stand_further_behind_the_crest_is_out_of_sight():
    table = across("rise", 4200, 5126).do("unit:a")
    assert table.refusal("fire:x") == "ground-g"
    assert table.reason("fire:x") == "Sight is blocked by the crest of the rise."


@pytest.mark.rule("ww3", "ground-a")
def test_a_crest_covers_only_the_stand_that_is_behind_it():
    table = across("rise", 4900, 5800, a="t72 moved")
    assert (sight(table).cover, sight(table).own_cover) == ("", "cover")
    fire(table, initiative=(3, 3))
    assert (needed(table, "a"), needed(table, "x")) == (3, 4)


@pytest.mark.parametrize(
    ("kind", "cover"),
    [
        pytest.param("wood", COVER, marks=pytest.mark.rule("ww3", "ground-b")),
        pytest.param("LFA", COVER, marks=pytest.mark.rule("ww3", "ground-b")),
        pytest.param("BUA", HARD, marks=pytest.mark.rule("ww3", "ground-d")),
        pytest.param("MBUA", HARD, marks=pytest.mark.rule("ww3", "ground-d")),
    ],
)
def test_a_stand_at_the_edge_has_cover_from_outside(kind, cover):
    assert [protection(across(kind, 3800, y)) for y in (4499, 4500, 4625)] == [{}, cover, cover]


@pytest.mark.parametrize(
    ("kind", "cover"),
    [
        pytest.param("wood", COVER, marks=pytest.mark.rule("ww3", "ground-c")),
        pytest.param("BUA", HARD, marks=pytest.mark.rule("ww3", "ground-e")),
    ],
)
def test_a_stand_inside_or_at_the_edge_has_cover_from_a_shooter_inside(kind, cover):
    assert protection(across(kind, 4700, 5200)) == cover
    assert protection(across(kind, 5000, 5450)) == cover
    assert protection(across(kind, 5100, 5550)) == {}


@pytest.mark.rule("ww3", "ground-f")
@pytest.mark.parametrize("kind", ["wood", "LFA", "BUA", "MBUA"])
def test_a_deep_stand_sees_and_is_seen_only_within_250_m(kind):
    assert needed(fire(across(kind, 4126, 4626))) > 3
    assert across(kind, 4125, 4626).do("unit:a").refusal("fire:x") == "ground-f"
    assert needed(fire(across(kind, 5374, 5874))) == 3
    assert across(kind, 5374, 5875).do("unit:a").refusal("fire:x") == "ground-f"


@pytest.mark.rule("ww3", "ground-g")
@pytest.mark.parametrize("kind", ["wood", "LFA", "SFH", "BUA", "MBUA", "rise", "H"])
def test_a_feature_between_two_stands_blocks_sight_and_one_beside_the_line_does_not(kind):
    def table(x):
        return duel("t72", "t72 moved", 1400, features=[feature(kind, (x, 3800), 600, 400)])

    blocked = table(6299)
    assert (sight(blocked).rule, sight(blocked).blocked_at) == ("ground-g", (6000, 3600))
    assert blocked.do("unit:a").refusal("fire:x") == "ground-g"
    assert needed(fire(table(6301))) == 3


@pytest.mark.rule("ww3", "ground-g")
def test_a_stand_at_the_far_edge_of_a_wood_is_hidden_by_it():
    assert across("wood", 4300, 5450).do("unit:a").refusal("fire:x") == "ground-g"


@pytest.mark.rule("ww3", "ground-g")
@pytest.mark.parametrize(("depth", "blocker"), [(500, ""), (501, "the wood")])
def test_a_thin_wood_does_not_block_within_250_m(depth, blocker):
    assert sight(duel("t72", "t72", depth - 250, features=[feature("wood", (6000, 3250), 600, 100)])).blocker == blocker


@pytest.mark.rule("ww3", "ground-g")
@pytest.mark.parametrize(("levels", "blocker"), [(1, "the wood"), (2, "")])
def test_a_stand_sees_over_a_wood_only_from_above_its_trees(levels, blocker):
    features = [feature("rise", (6000, 2990), 750, 200, levels=levels), feature("wood", (6000, 3800), 600, 400)]
    table = duel("t72", "t72", 1400, features=features)
    assert (sight(table).blocker, sight(table, "x", "a").blocker) == (blocker, blocker)


@pytest.mark.rule("ww3", "ground-g")
def test_stands_do_not_block_sight():
    table = duel("t72", "t72", 1000, blue=[stand("b", "t72", (6000, 3400))], red=[stand("y", "t72", (6000, 3800))])
    assert needed(fire(table)) == 3


@pytest.mark.rule("ww3", "ground-k")
@pytest.mark.parametrize("kind", ["wood", "BUA", "rise", "H"])
def test_a_helicopter_within_250_m_behind_a_feature_has_ordinary_cover_from_the_ground(kind):
    def table(y, a="sa8"):
        features = [feature(kind, (6000, 4000), 600, 200)]
        return duel(a, "heli1 moved", a_more={"at": (6000, 3400)}, x_more={"at": (6000, y)}, features=features)

    assert protection(table(4350)) == protection(table(4350, "sa6")) == COVER
    assert table(4351).do("unit:a").refusal("fire:x") == "ground-g"
    assert protection(table(4350, "heli2")) == {}


@pytest.mark.rule("ww3", "ground-k")
def test_a_helicopter_is_not_behind_the_wood_from_whose_edge_it_is_shot_at():
    table = across("wood", 5450, 5720, a="vulcan", x="heli1")
    assert sight(table, "x", "a").own_cover == ""
    assert protection(table) == {}


@pytest.mark.rule("ww3", "engineering-c")
def test_a_dug_in_stand_has_hard_cover_and_is_as_hard_to_detect():
    assert protection(duel("t72", "t72 dug_in", 500, defender="Red")) == HARD
    assert duel("t72", "t72 dug_in", 501, defender="Red").do("unit:a").refusal("fire:x") == "detection-e"


@pytest.mark.rule("ww3", "vehicles-c")
@pytest.mark.parametrize("launcher", ["m901", "fv438"])
def test_no_vehicle_can_shoot_at_a_remote_launcher_in_cover(launcher):
    assert across("wood", 4000, 4600, x=launcher).do("unit:a").refusal("fire:x") == "vehicles-c"
    assert needed(fire(across("wood", 4000, 4499, x=launcher))) == 2
    assert needed(fire(across("wood", 4000, 4600, x="m150"))) == 3
    assert needed(fire(across("wood", 4000, 4600, a="rg", x=launcher))) == 5
    assert needed(fire(across("wood", 4000, 4600, a="heli1", x=launcher))) == 5


@pytest.mark.rule("ww3", "vehicles-c")
def test_guns_and_aircraft_can_attack_a_remote_launcher_in_cover_but_a_tank_cannot_even_reply():
    more = {"blue": [stand("g", "m109"), stand("f", "cas")], "features": [feature("wood", (6000, 3900), 600, 400)]}
    assert needed(play(duel("t72", "m901", **more), "unit:g", "shell:x"), "g") == 4
    assert needed(play(duel("t72", "m901", phase="raid", **more), "unit:f", "raid:x"), "f") == 5
    table = play(duel("t72", "m901", phasing="Red", **more), "unit:x", "fire:a", initiative=(3, 3))
    assert table.says("vehicles-c") == "T64/T72 a cannot shoot. In cover, M901 x cannot be shot at by a vehicle."


@pytest.mark.rule("ww3", "ground-g")
@pytest.mark.parametrize("zone", ["temperate", "tropical", "desert"])
def test_sight_is_the_same_from_either_end(zone):
    off = group(stand(None, "m109"))
    table = position(off, off, zone=zone, features=None, terrain_seed=7, width=6000, depth=6000)
    ground, random, seen = table.game.state.ground, Random(zone), set()
    for _ in range(700):
        grain = random.choice((1, 25))  # round figures fall on edges and corners
        a = random.randrange(0, 6001, grain), random.randrange(0, 6001, grain)
        b = tuple(min(6000, max(0, n + random.randrange(-900, 901, grain))) for n in a)
        kinds = tuple(random.choices(("", "helicopter", "aircraft"), (8, 3, 1), k=2))
        there, back = sightline(ground, a, b, kinds), sightline(ground, b, a, kinds[::-1])
        assert (bool(there.blocker), there.masked) == (bool(back.blocker), back.masked[::-1]), (a, b, kinds)
        seen.add((bool(there.blocker), any(there.masked)))
    assert len(seen) == 4


@pytest.mark.rule("ww3", "ground-f")
def test_a_helicopter_over_a_wood_is_not_deep_in_it():
    assert needed(fire(across("wood", 4000, 5000, a="vulcan", x="heli1 moved"))) == 7


@pytest.mark.rule("ww3", "ground-g")
@pytest.mark.parametrize(("levels", "blocker"), [(1, "the crest of the rise"), (2, "")])
def test_a_stand_sees_over_a_crest_only_from_above_it(levels, blocker):
    features = [
        feature("rise", (6000, 2990), 750, 200, levels=levels),
        feature("rise", (6000, 3800), 600, 400, levels=1),
    ]
    assert sight(duel("t72", "t72", 1400, features=features)).blocker == blocker


@pytest.mark.rule("ww3", "ground-g", "smoke-e")
def test_sight_is_blocked_by_the_first_thing_in_the_way():
    smoke = {"screens": [{"kind": "smoke", "at": (6000, 3900), "width": 500, "depth": 100}], "optional": ["smoke"]}
    town, wood = feature("BUA", (6000, 3600), 400, 100), feature("wood", (6000, 3400), 400, 100)
    for features, what in (([wood, town], "the wood"), ([town], "the built-up area"), ([], "smoke")):
        assert (
            duel("t72", "t72", 1000, features=features, **smoke).do("unit:a").reason("fire:x")
            == f"Sight is blocked by {what}."
        )


@pytest.mark.rule("ww3", "ground-k", "ground-g")
@pytest.mark.parametrize(("behind", "covered"), [(250, True), (251, False)])
def test_a_helicopter_hovers_behind_a_wood_at_either_end_of_the_line(behind, covered):
    ground = duel("t72", "t72", features=[feature("wood", (3000, 3000), 400, 200)]).game.state.ground
    near, far = (3000, 3100 + behind), (3000, 1000)
    there, back = sightline(ground, near, far, ("helicopter", "")), sightline(ground, far, near, ("", "helicopter"))
    assert (there.masked, back.masked) == ((covered, False), (False, covered))
    assert bool(there.blocker) == bool(back.blocker) == (not covered)


@pytest.mark.rule("ww3", "ground-g", "ground-b")
@pytest.mark.parametrize(("depth", "blocked"), [(250, False), (252, True)])
def test_what_lies_within_125_m_of_either_end_does_not_block(depth, blocked):
    ground = duel("t72", "t72", features=[feature("wood", (3000, 3000), 600, depth)]).game.state.ground
    inside, far = (3000, 3000), (3000, 3000 + 1004)
    assert bool(sightline(ground, inside, far).blocker) == bool(sightline(ground, far, inside).blocker) == blocked
    beside = (3000, 3000 - depth // 2 + 100), (3000, 3000 + 1004 - depth // 2 + 100)
    assert sightline(ground, *beside).blocker and sightline(ground, *beside[::-1]).blocker


@pytest.mark.rule("ww3", "ground-a")
@pytest.mark.parametrize(("behind", "masked"), [(125, True), (126, False)])
def test_a_crest_covers_to_125_m_behind_it_at_either_end_of_the_line(behind, masked):
    ground = duel("t72", "t72", features=[feature("rise", (3000, 3000), 700, 400, levels=1)]).game.state.ground
    near, far = (3000, 3000 + behind), (3000, 1000)
    there, back = sightline(ground, near, far), sightline(ground, far, near)
    assert (there.masked, back.masked) == ((masked, False), (False, masked))
    assert bool(there.blocker) == bool(back.blocker) == (not masked)
