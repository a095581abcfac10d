"""12.0 and 16.1: nuclear weapons and the length of the game."""

import pytest

from tests.showdown.positions import CORRIDOR, position

PLACES = dict.fromkeys(("0505", "0705", "0905", "1515"), "city") | dict.fromkeys(("1105", "1715"), "clear town")
ARMIES = "IN-ARM1 1011, PA-ARM1 1005"
FREED = {"strikes": 1}  # for `pakistan`: it has played a marker


def armed(units=ARMIES, side="Pakistan", phase="combat", **more):
    more = {"pakistan": FREED if side == "India" else "", "ground": PLACES} | more
    return position(units, phase, phasing=side, released=True, **more)


def invaded(units):
    """India's turn is about to end."""
    return position(f"{units}, IN-ARM1 1919, PA-ARM1 0101", "mobile_movement", ground=PLACES).do("end")


def unrolled():
    return position("IN-INF1, PA-INF1", "setup", india={"stock": None}, pakistan={"stock": None})


@pytest.mark.rule("showdown", "12.0-a", "12.0-b")
@pytest.mark.parametrize(("dice", "stocks"), [((1, 6), (3, 10)), ((6, 1), (8, 5))])
def test_the_stocks_are_rolled_before_the_set_up(dice, stocks):
    t = unrolled().do(*dice)
    assert ((t.stock("India"), t.stock("Pakistan")), t.asks) == (stocks, ("Pakistan", "setup_unit"))
    assert f"{stocks[0]} nuclear markers" in t.says("12.0-a", "India")


@pytest.mark.rule("showdown", "12.0-c")
@pytest.mark.parametrize(("viewer", "dice"), [("India", (1, 6)), ("Pakistan", (6, 1)), (None, (6, 6))])
def test_a_stock_is_a_secret(viewer, dice):
    one, other = unrolled().do(1, 1).game, unrolled().do(*dice).game
    assert (one.view(viewer), one.log(viewer)) == (other.view(viewer), other.log(viewer))


@pytest.mark.rule("showdown", "12.0-c")
def test_an_empty_stock_does_not_show_by_a_skipped_phase():
    assert armed(pakistan={"stock": 0, "strikes": 5}).game.view("India") == armed(
        pakistan={"stock": 3, "strikes": 5}
    ).game.view("India")


@pytest.mark.rule("showdown", "12.1-a", "12.1-b")
def test_nobody_strikes_before_release_nor_india_before_pakistan_has():
    facing = "IN-ARM1 1011, PA-ARM1 1010"
    assert position(facing, "combat", phasing="Pakistan").refusal("strike") == "12.1-a"
    assert position(facing, "combat").refusal("strike") == "12.1-b"
    assert position(facing, "combat", released=True).refusal("strike") == "12.1-b"


@pytest.mark.rule("showdown", "12.1-b", "12.1-c")
@pytest.mark.parametrize("fate", [("hold", 2), ("hold", 1), ("fire:1", 1)], ids=["detonation", "dud", "shot down"])
def test_any_pakistani_marker_frees_india(fate):
    t = armed(f"{ARMIES}, IN-SAM1 1012").do("strike", "hex:1010", *fate)
    assert "India may now play" in t.says("12.2-a")
    assert t.pass_to("India", "Combat").do("strike", "hex:1005", 2).health("PA-ARM1") == "eliminated"


@pytest.mark.rule("showdown", "12.1-d", "12.1-h")
def test_the_roll_is_offered_before_each_pakistani_turn_and_may_be_declined():
    t = invaded("IN-INF1 0505")
    assert (t.asks, t.when[:2]) == (("Pakistan", "release"), (1, "Pakistan"))
    assert t.do("wait").when == (1, "Pakistan", "Movement")
    assert "chooses not to roll" in t.says("12.1-h")
    assert t.pass_to("Pakistan", "Nuclear Release").do("roll", 2).pass_to("Pakistan", "Nuclear Release").when[0] == 3


@pytest.mark.rule("showdown", "12.1-e")
@pytest.mark.parametrize("unit", ["IN-SAM1 0505", "IN-INF1 1105", "IN-INF1 1515", "PA-INF1 0505"])
def test_there_is_no_roll_without_an_indian_combat_unit_in_a_pakistani_city(unit):
    t = invaded(unit)
    assert t.asks == ("Pakistan", "move")
    assert "no release roll" in t.says("12.1-e")


@pytest.mark.rule("showdown", "12.1-f")
@pytest.mark.parametrize(("die", "released"), [(1, True), (2, True), (3, False)])
def test_release_comes_on_a_die_no_higher_than_the_cities_held(die, released):
    t = invaded("IN-INF1 0505, IN-INF2 0705, IN-SAM1 0905, IN-INF3 1105").do("roll", die, "end")
    assert ("strike" in t.options) is released
    assert "release comes on 1-2" in t.says("12.1-f")


@pytest.mark.rule("showdown", "12.1-g", "12.1-h")
def test_release_lasts_and_allows_strikes_in_both_of_pakistans_combat_phases_but_obliges_none():
    t = invaded("IN-INF1 0505").do("roll", 1).pass_to("India", "Movement").move("IN-INF1", "0506")
    offers = []
    while t.when[0] == 2:
        offers += [t.when[1:]] * ("strike" in t.options)
        t.pass_once()
    assert (offers, t.stock("Pakistan")) == ([("Pakistan", "Combat"), ("Pakistan", "Mobile Combat")], 5)


@pytest.mark.rule("showdown", "11.1-i", "12.1-g", "12.1-i", "12.3-b")
def test_only_the_stock_limits_strikes_and_no_marker_comes_back():
    t = armed(f"{ARMIES}, IN-SAM1 1919", pakistan={"stock": 3}).do("strike", "hex:0101", 1, "strike", "hex:0101", 2)
    assert t.stock("Pakistan") == 1
    assert t.do("strike", "hex:1918", "fire:1", 1).refusal("strike") == "11.1-i"
    assert t.pass_to("Pakistan", "Combat", 2).refusal("strike") == "11.1-i"


@pytest.mark.rule("showdown", "12.2-a", "12.2-b", "12.2-c")
@pytest.mark.parametrize(
    ("side", "own_places", "own_unit"),
    [("Pakistan", ["0505", "0705", "0905", "1105"], "1005"), ("India", ["1515", "1715"], "1011")],
)
def test_a_strike_falls_anywhere_but_on_the_owners_own_towns_cities_and_units(side, own_places, own_unit):
    intruders = "IN-INF1 0505" if side == "Pakistan" else "PA-INF1 1515"
    t = armed(f"{ARMIES}, {intruders}", side, irradiated=["0101"]).do("strike")
    everywhere = {f"{line:02}{place:02}" for line in range(1, 20) for place in range(1, 20)}
    assert everywhere - t.ends == {*own_places, own_unit}
    assert {t.refusal(f"hex:{hex}") for hex in own_places} == {"12.2-b"}
    assert t.refusal(f"hex:{own_unit}") == "12.2-c"


@pytest.mark.rule("showdown", "11.1-j", "11.1-a", "11.1-e", "11.0-h")
def test_sams_fire_first_and_only_an_unhit_weapon_is_rolled_for():
    t = armed("IN-SAM1 1011, IN-SAM2 1014, PA-ARM1 1005").do("strike", "hex:1011", "fire:1", "fire:1")
    assert t.copy().do(3, 3).asks == ("chance", "12.3-a")
    t.do(6, 2)
    assert (t.asks, t.health("IN-SAM1"), t.markers("irradiated"), t.seen()["last_turn"]) == (
        ("Pakistan", "attack"),
        "full",
        [],
        6,
    )
    assert "shot down" in t.says("11.1-d")


@pytest.mark.rule("showdown", "12.3-a", "12.3-c", "12.3-d", "16.1-a")
@pytest.mark.parametrize("die", range(1, 7))
def test_a_one_is_a_dud_and_any_other_die_destroys_irradiates_and_shortens(die):
    t = armed(f"{ARMIES}, IN-INF1 1012", ground={}, lines=CORRIDOR).do("strike", "hex:1011", die)
    after = t.health("IN-ARM1", "IN-INF1"), t.markers("irradiated"), t.seen()["last_turn"]
    assert after == (("full full", [], 6) if die == 1 else ("eliminated full", ["1011"], 5))
    assert t.lines("12.3-a" if die == 1 else "12.3-d")[-1].dice == [die]


@pytest.mark.rule("showdown", "12.3-d")
def test_an_irradiated_hex_is_closed_to_both_sides_for_good_roads_and_retreats_included():
    t = armed("IN-ARM1 1011, PA-ARM1 1009", ground={}, lines=CORRIDOR, sides={"1010-1011": "road"})
    t.do("strike", "hex:1010", 2).pass_to("India", "Movement", 3)
    assert (min(t.reach("IN-ARM1")), t.copy().do("unit:IN-ARM1").refusal("hex:1010")) == ("1012", "12.3-d")
    assert max(t.pass_to("Pakistan", "Movement").reach("PA-ARM1")) == "1008"
    t = position("IN-ARM1 1011, PA-INF1 1010", "combat", result="D2", lines=CORRIDOR, irradiated=["1009"])
    assert (t.attack("1010", "IN-ARM1").ends, t.refusal("hex:1009")) == (set(), "12.3-d")


@pytest.mark.rule("showdown", "12.3-d")
def test_no_roll_takes_a_unit_into_an_irradiated_cease_fire_hex():
    t = position("IN-ARM1 1011", ground={"1010": "clear cease_fire"}, irradiated=["1010"])
    assert t.do("unit:IN-ARM1").refusal("hex:1010") == "12.3-d"


@pytest.mark.rule("showdown", "12.3-e")
def test_no_zone_reaches_into_an_irradiated_hex_to_stop_an_engineer():
    where = {"sides": {"1010-1011": "river road"}, "bridges": {"blown": ["1010-1011"]}}
    assert "repair:IN-ENG1" not in position("IN-ENG1 1012, PA-INF1 1009", **where).options
    assert "repair:IN-ENG1" in position("IN-ENG1 1012, PA-INF1 1009", irradiated=["1010"], **where).options


@pytest.mark.rule("showdown", "8.0-c")
def test_a_strike_and_an_attack_may_fall_on_one_unit_in_either_order():
    t = armed("IN-ARM1 1011, PA-ARM1 1010", result="NE").do("strike", "hex:1011", 1).attack("1011", "PA-ARM1")
    assert t.do("strike", "hex:1011", 2).health("IN-ARM1") == "eliminated"


@pytest.mark.rule("showdown", "16.1-a")
def test_each_detonation_takes_off_a_turn_and_the_new_last_turn_is_played_out():
    t = armed().do("strike", "hex:0101", 2, "strike", "hex:0102", 2)
    assert (t.when[0], t.says("16.1-a")) == (1, "The detonation shortens the war: it ends after turn 4.")
    assert t.pass_to("Pakistan", "Mobile Combat", 4).do("end").game.over


@pytest.mark.rule("showdown", "16.1-b")
def test_an_indian_detonation_leaves_the_length_alone():
    t = armed(side="India", turn=6).do("strike", "hex:1005", 2)
    assert (t.health("PA-ARM1"), t.seen()["last_turn"], t.game.over) == ("eliminated", 6, False)


@pytest.mark.rule("showdown", "16.1-c")
@pytest.mark.parametrize(("turn", "over"), [(4, False), (5, True), (6, True)])
def test_the_game_stops_when_the_end_marker_reaches_the_present_turn(turn, over):
    t = armed(f"{ARMIES}, PA-INF1 1515, PA-INF2 1715", turn=turn).do("strike", "hex:1011", 2)
    assert (t.game.over, t.health("IN-ARM1"), len(t.lines("16.1-c"))) == (over, "eliminated", over)
    assert not over or t.game.result.winner == "Pakistan"


@pytest.mark.rule("showdown", "12.2-a", "12.1-b")
def test_the_marker_lies_on_its_target_until_it_is_rolled_for_and_only_the_first_frees_india():
    t = armed().do("strike", "hex:0101")
    assert (t.markers("nuclear"), t.do(1).markers("nuclear")) == (["0101"], [])
    assert "India may now" not in t.do("strike", "hex:0101", 1).says("12.2-a")
    assert "India may now" not in t.pass_to("India", "Combat").do("strike", "hex:0101", 1).says("12.2-a")
    assert t.notes("India", "Nuclear markers")[1] == "Free to strike; 1 played"


@pytest.mark.rule("showdown", "12.0-b", "12.1-g")
def test_a_stock_that_is_known_is_not_rolled_nor_release_once_it_is_granted():
    t = position("IN-INF1, PA-INF1", "setup", pakistan={"stock": None})
    assert (t.asks, t.do(2).stock("India"), t.stock("Pakistan")) == (("chance", "12.0-b"), 5, 2 + 4)
    assert armed(f"{ARMIES}, IN-INF1 0505", phase="release").asks == ("Pakistan", "move")


@pytest.mark.rule("showdown", "12.1-f")
def test_a_refused_release_is_rolled_for_once_and_the_turn_goes_on():
    t = invaded("IN-INF1 0505").do("roll", 2)
    assert (t.when, t.lines("12.1-f")[0].dice) == ((1, "Pakistan", "Movement"), [2])
