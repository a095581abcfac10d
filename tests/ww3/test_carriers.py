"""Option G, and foot that ride."""

import pytest

from tests.ww3.grounds import FAR, points
from tests.ww3.positions import group, position, stand
from tests.ww3.shooting import HERE, duel, north

BUS = (3000, 1000)
# The entries that are printed with infantry, and the MICVs.
CARRIERS = (
    "m113",
    "warrior",
    "warrior_gulf",
    "fv432",
    "saxon",
    "amx10p",
    "zelda",
    "btr",
    "pbv302",
    "truck",
    "m2",
    "bmp1",
)


def waiting(carrier="m113", at=(3250, 1000), *others, grade="C", **file):
    return position(group(stand("bus", carrier, BUS), stand("foot", "rg", at), *others, grade=grade), FAR, **file)


def riding(grade="C", red=FAR, **file):
    stands = stand("bus", "m113", BUS), stand("foot", "rg", carrier="bus"), stand("spare", "m1", (500, 500))
    return position(group(*stands, grade=grade), red, **file)


@pytest.mark.rule("ww3", "tactical-l", "tactical-m")
def test_loading_costs_one_command_point_and_one_tactical_point():
    t = waiting(grade="B").do("unit:bus", "load:foot")
    assert (t.at("foot"), t.stance("bus")["passenger"]) == ("Carried", "foot")
    assert (points(t), t.stance("bus")["tactical_points"]) == (11, 2)
    assert "takes option G and loads Rifle group foot (1 CP, 1 TP)" in t.says("tactical-l")
    assert t.do("unit:bus", "move:3000,2000").at("foot") == "Carried"


@pytest.mark.rule("ww3", "tactical-l", "tactical-m")
def test_unloading_costs_the_same_and_needs_the_tactical_point():
    t = riding("B").do("unit:bus", "move:3000,2000", "unit:bus", "unload:3250,2000@90")
    assert (t.at("foot"), t.stance("foot")["facing"], "passenger" in t.stance("bus")) == ((3250, 2000), 90, False)
    assert (points(t), t.stance("bus")["tactical_points"]) == (10, 0)
    assert "takes option G and unloads Rifle group foot (1 CP, 1 TP)" in t.says("tactical-l")
    assert riding("C").do("unit:bus", "move:3000,2000").refusal("unit:bus") == "tactical-c"


@pytest.mark.rule("ww3", "tactical-l")
def test_foot_get_in_and_out_in_contact_and_on_ground_that_they_can_cross():
    assert waiting(at=(3275, 1000)).do("unit:bus", "load:foot").at("foot") == "Carried"
    assert waiting(at=(3276, 1000)).do("unit:bus").refusal("load:foot") == "tactical-l"
    t = riding(river=[(0, 1130), (12_000, 1130)]).do("unit:bus")
    refusals = [t.refusal(f"unload:{at}") for at in ("3276,1000", "3249,1000", "3000,1250", "3000,1270")]
    assert refusals == ["tactical-l", "house-c", "ground-p", "ground-p"]
    assert t.do("unload:3275,1000").at("foot") == (3275, 1000)


@pytest.mark.rule("ww3", "vehicles-b")
def test_a_vehicle_listed_with_infantry_carries_one_foot_stand():
    for carrier in CARRIERS:
        assert waiting(carrier).do("unit:bus", "load:foot").at("foot") == "Carried"
    for other in ("t72", "m901", "ferret", "heli1"):
        assert waiting(other).do("unit:bus").refusal("load:foot") == "vehicles-b"
    t = waiting("m113", (3250, 1000), stand("more", "rg", (2750, 1000))).do("unit:bus", "load:foot", "unit:bus")
    assert t.refusal("load:more") == "vehicles-b"


@pytest.mark.rule("ww3", "tactical-l")
def test_only_foot_of_its_own_group_get_in():
    own = group(stand("bus", "m113", BUS), stand("jeep", "truck", (3250, 1000)))
    t = position([own, group(stand("other", "rg", (2750, 1000)))], group(stand("r", "rg", (3000, 1250)))).do("unit:bus")
    assert (
        {t.refusal(f"load:{id}") for id in ("jeep", "other", "r")} == {t.refusal("unload:3000,750")} == {"tactical-l"}
    )


@pytest.mark.rule("ww3", "tactical-n")
def test_passengers_do_nothing_but_ride():
    assert riding().refusal("unit:foot") == "tactical-n" and "unit:foot" not in riding().options
    t = riding(phase="march")
    assert t.refusal("unit:foot") == "tactical-n"
    t.do("unit:bus", "march:column:3000,7000", "end", "unit:bus", "unload:3000,7250")
    assert t.at("foot") == (3000, 7250)


@pytest.mark.rule("ww3", "tactical-p")
def test_foot_that_have_just_got_out_take_one_option_for_one_point():
    t = riding("A").do("unit:bus", "unload:3250,1000", "unit:foot", "move:3750,1000")
    assert (t.at("foot"), points(t), t.refusal("unit:foot")) == ((3750, 1000), 10, "tactical-p")
    t.pass_to("Red", "Command").pass_to("Blue", "Tactical moves")
    assert t.do("unit:foot", "move:3750,1500", "unit:foot", "move:3750,2000").at("foot") == (3750, 2000)


@pytest.mark.rule("ww3", "tactical-o")
@pytest.mark.parametrize(
    ("answers", "shares"),
    [
        ((), True),
        (("unit:bus", "unload:3250,1000"), True),
        (("unit:bus", "unload:3250,1000", "unit:foot", "move:3499,1000"), True),
        (("unit:bus", "unload:3250,1000", "unit:foot", "move:3500,1000"), False),
        (("unit:bus", "unload:3250,1000", "unit:bus", "move:2750,1000"), False),
    ],
)
def test_foot_share_their_carriers_fate_until_they_are_250_metres_from_it(answers, shares):
    t = riding("B", group(stand("r", "t72", (3000, 2200)))).do(*answers).pass_to("Red", "Tactical moves")
    t.do("unit:r", "fire:bus:B", 6, 1, 6, 1, 6, 6)
    assert (t.counter("bus")["box"], t.counter("foot")["box"]) == ("Destroyed", "Destroyed" if shares else None)


@pytest.mark.rule("ww3", "tactical-l")
def test_a_carrier_with_one_point_left_unloads_on_any_side_that_is_free():
    hemmed = [stand(f"s{n}", "m1", at) for n, at in enumerate([(3480, 1000), (2520, 1000), (3000, 1480), (3000, 520)])]
    stands = stand("bus", "m113", BUS, spent=2), stand("foot", "rg", carrier="bus"), *hemmed
    t = position(group(*stands, grade="B"), FAR).do("unit:bus")
    assert any(option.startswith("unload:") for option in t.options)
    assert t.do("unload:3180,1180").at("foot") == (3180, 1180)


@pytest.mark.rule("ww3", "tactical-o")
def test_the_log_says_when_foot_are_clear_of_their_carrier():
    t = riding("B").do("unit:bus", "unload:3250,1000", "unit:foot")
    assert not t.copy().do("move:3499,1000").lines("tactical-o")
    assert t.do("move:3500,1000").says("tactical-o") == "Rifle group foot is clear of its carrier."


@pytest.mark.rule("ww3", "results-q", "tactical-l")
def test_pinned_foot_get_in_and_out_only_away_from_the_enemy():
    def pinned(at, **more):
        return duel("m113", "t72", 3000, blue=[stand("f", "rg", at, "pinned", **more)]).do("unit:a")

    assert pinned((6000, 2740)).refusal("load:f") == "results-q"
    assert pinned((6000, 3260)).do("load:f").game.state.stands[1].place == "carried"
    t = pinned(None, carrier="a")
    assert (t.refusal("unload:6000,3260"), t.do("unload:6000,2740@90").stance("f")["facing"]) == ("results-q", 90)


@pytest.mark.rule("ww3", "tactical-l", "deploy-b")
def test_nobody_gets_in_or_out_off_the_table():
    blue = [stand("h", "heli_transport"), stand("f", "rg", None, carrier="h"), stand("g", "rg", (6000, 100))]
    t = duel("m113", "t72", 3000, blue=[*blue, stand("e", "heli_transport")])
    loaded, empty, bus = (t.copy().do(f"unit:{id}") for id in "hea")
    assert not [id for each in (loaded, empty) for id in each.options if "load" in id]
    assert loaded.refusal("unload:6000,200") == empty.refusal("load:g") == bus.refusal("load:f") == "tactical-l"
    assert (bus.refusal("unload:6000,3260"), bus.refusal("load:nobody")) == ("tactical-l", "army-d")


@pytest.mark.rule("ww3", "tactical-l", "initiative-m")
def test_foot_are_offered_the_carriers_four_sides_and_leave_their_marker_and_position_behind():
    blue = group(stand("a", "m113", HERE), stand("f", "rg", (6260, 3000), "fire", "dug_in"), grade="A")
    t = position({"groups": [blue], "dug_in": 1}, group(stand("x", "t72", north(3000))), defender="Blue").do("unit:a")
    assert [id for id in t.options if "load" in id] == ["load:f"]
    foot = t.do("load:f").game.state.stands[1]
    assert not (foot.fire or foot.dug_in) and "takes option G and loads" in t.says("tactical-l")
    sides = [id for id in t.do("unit:a").options if "load" in id]
    assert sides == ["unload:6000,3251@0", "unload:6251,3000@356", "unload:6000,2749@0", "unload:5749,3000@4"]
    assert "takes option G and unloads" in t.do(sides[0]).says("tactical-l")
