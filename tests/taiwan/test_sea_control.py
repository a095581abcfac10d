"""Sea control, submarines and mine sweeping."""

import pytest

from tests.taiwan.waters import OPEN_SEAS, scenario, strait
from wartable.games.taiwan.rules import installations

ALL_PRC = dict.fromkeys(("senkakus-inshore", "paracels-inshore"), "PRC")
STRAIT_ONLY = {"areas": ["penghu"], "control": {"inshore": "none", "penghu": "none"}}


def contest(pieces="", control=(), **more):
    return strait(pieces, "sea_control", control=ALL_PRC | dict(control), **more)


def rolls(t):
    """Each area that has been rolled for, and under which rule."""
    lines = [line for line in t.game.log(None) if line.text.startswith("Control of the ")]
    return [(line.text.partition(".")[0].removeprefix("Control of the "), line.rule) for line in lines]


def roll_all(t, die=4, **dice):
    """`dice` has the die for an area, by the first word of its name."""
    while t.asks[0] == "chance" and t.state.step == "sea_control":
        t.play(dice.get(t.game.decision.prompt.partition(": ")[2].split()[0], die))
    return dict(rolls(t))


@pytest.mark.rule("taiwan", "5.2.1-a", "5.2.2-a", "5.2.2-c", "5.2.2-d")
def test_the_example_of_sea_control():
    owners = OPEN_SEAS | {"northern-approaches": "Allies", "marianas": "Allies"}
    t = contest(control=owners, japan_level=2, units={"JPN-SAG": "ryukyus"}).play(3, 2, 4, 5, 6, 6, 4)
    assert rolls(t) == [
        ("Taiwan Strait Inshore Box", "5.2.1-a"),
        ("Central Approaches", "5.2.2-a"),
        ("Philippine Sea", "5.2.2-a"),
        ("Ryukyu Islands", "5.2.2-a"),
        ("Marianas", "5.2.2-d"),
        ("Northern Approaches", "5.2.2-d"),
        ("Spratly Islands", "5.2.2-c"),
    ]
    assert [*map(t.owner, ("ryukyus", "philippine-sea", "central-approaches"))] == ["Allies", None, "PRC"]
    assert t.state.step == "initiative_movement"


@pytest.mark.rule("taiwan", "5.2.2-b", "5.2.2-c")
def test_the_approaches_and_the_spratlys_are_always_rolled_for():
    t = contest(control={"marianas": "PRC", "spratly-sea": "PRC", "spratly-inshore": "PRC"})
    always = dict.fromkeys(("Marianas", "Northern Approaches", "Ryukyu Islands"), "5.2.2-b")
    assert roll_all(t) == always | {"Spratly Islands": "5.2.2-c"}
    t = contest(control={"marianas": "Allies", "spratly-sea": "Allies"})
    assert {"Marianas", "Spratly Islands"} & {*roll_all(t, 7)} == {"Spratly Islands"}


@pytest.mark.rule("taiwan", "5.2.1-a")
@pytest.mark.parametrize(
    ("sea", "inshore", "rolled"),
    [("PRC", "PRC", False), ("PRC", "Allies", True), ("Allies", "none", True), ("none", "PRC", False)],
)
def test_an_inshore_box_is_rolled_for_when_it_does_not_follow_its_controlled_sea(sea, inshore, rolled):
    t = strait("", "sea_control", areas=[], control={"strait": sea, "inshore": inshore, "penghu": None})
    assert bool(roll_all(t)) is rolled


@pytest.mark.rule("taiwan", "5.2.2-d", "S7.2-b")
def test_prc_gains_spread_from_sea_to_sea_but_no_area_rolls_twice():
    owners = dict.fromkeys(
        ("northern-approaches", "marianas", "celebes-sea", "spratly-sea", "spratly-inshore"), "Allies"
    )
    t = contest(control=owners)
    assert roll_all(t, 4, Ryukyu=0, Northern=0, Marianas=0, South=0, Spratly=0).items() >= {
        ("Northern Approaches", "5.2.2-d"),
        ("Marianas", "5.2.2-d"),
        ("Celebes Sea", "5.2.2-d"),
    }
    t = contest(control=owners)
    assert roll_all(t, 4, Central=0, Northern=0).keys() >= {"Marianas", "Northern Approaches"}
    assert len(rolls(t)) == len(dict(rolls(t)))


@pytest.mark.rule("taiwan", "5.2.2-a", "5.2.2-d")
def test_a_prc_sea_beside_an_allied_one_is_rolled_for_and_a_contested_result_brings_on_no_roll():
    rolled = roll_all(contest(control={"ryukyus": "Allies"}))
    assert (rolled["Taiwan Strait"], rolled["East China Sea"]) == ("5.2.2-a", "5.2.2-a")
    assert not {"Ryukyu Islands", "South China Sea"} & {*rolled}


@pytest.mark.rule("taiwan", "5.2.2.1-a")
@pytest.mark.parametrize("level", [1, 2])
def test_japans_own_waters_stay_allied_once_it_intervenes(level):
    t = contest(japan_level=level, control={"northern-approaches": "PRC"})
    rolled = roll_all(t, 0)
    assert t.owner("sea-of-japan") == t.owner("east-sea-inshore") == (None, "Allies")[level - 1]
    assert "Sea of Japan" not in rolled


@pytest.mark.rule("taiwan", "S7.2-a", "S7.1-a")
def test_the_sea_control_chart_replaces_the_old_status():
    t = strait("", "sea_control", areas=[], control={"inshore": "Allies", "penghu": None})
    assert [t.copy().play(die).owner("inshore") for die in (2, 3, 5, 6)] == ["PRC", None, None, "Allies"]


@pytest.mark.rule("taiwan", "S7.2-a", "S7.2-b", "S7.1-b")
@pytest.mark.parametrize(
    ("pieces", "more", "drm"),
    [
        ("sag strait, cv inshore, sag2 1611, amph inshore, sag3 home, rocsag 1513", {}, -3),
        ("rocsag 1611, cvn strait", {}, 3),
        ("", {"submarines": {"PRC": 5, "Allies": 1}}, -2),
        ("", {"submarines": {"PRC": 1, "Allies": 2}, "air": {"level": 1}}, 1),
        ("", {"submarines": {"Allies": 4}, "air": {"level": -2}}, 3),
        ("", {"air": {"level": -3}}, 2),
        ("", {"air": {"level": 2}}, -1),
        ("", {"air": {"level": 3}}, -2),
        ("", {"control": OPEN_SEAS}, 1),
        ("", {"control": {"inshore": "none"}}, -1),
    ],
)
def test_the_modifiers_of_sea_control(pieces, more, drm):
    assert strait(pieces, "sea_control", **STRAIT_ONLY | more).play(4).drm("5.2.1-a") == drm


@pytest.mark.rule("taiwan", "S7.2-b")
def test_ships_in_an_inshore_box_count_for_its_sea():
    t = contest("sag spratly-inshore")
    roll_all(t)
    assert t.drm("5.2.2-c") == -1


@pytest.mark.rule("taiwan", "S7.2-c")
def test_ships_withdraw_from_an_enemy_inshore_box_and_may_only_pass_through_it():
    t = strait("rocsag inshore, rocsag2 1611, rocsag3 5011, sag inshore, ussag yellow-sea-inshore", "withdrawal")
    assert t.asks == ("Allies", "refuge")
    assert t.areas() == {"strait"}
    t.do("leave:rocsag", "1513", "strait")
    assert [*map(t.where, ("rocsag", "rocsag2", "rocsag3", "sag", "ussag"))] == [
        "strait",
        "1513",
        "5011",
        "inshore",
        "east-china-sea",
    ]
    t.until("second_movement")
    assert t.bar("rocsag", "inshore") == t.bar("rocsag", "1611") == "S7.2-c"
    assert "5011" in t.places("rocsag")


@pytest.mark.rule("taiwan", "S7.4.3-a")
def test_from_turn_2_a_die_below_the_asw_level_lowers_the_submarine_threat():
    levels = {"PRC": 3, "Allies": 2}
    t = strait("", "submarines", submarines=levels)
    assert [t.copy().play(die).state.submarines for die in (1, 2)] == [{"PRC": 2, "Allies": 2}, levels]
    assert strait("", "submarines", submarines=levels, turn=1).state.step == "sea_control"
    assert strait("", "submarines", submarines={"Allies": 2}).state.step == "sea_control"


@pytest.mark.rule("taiwan", "S7.4.4-b")
def test_a_ship_in_a_mined_zone_sweeps_once_a_turn():
    mines = {"west_1": 2, "west_2": 1}
    t = strait("sag 1611, amph 1511, sag2 2007, sag3 3505", "mine_clearing", mines=mines)
    assert [t.copy().play(die).state.mines for die in (3, 4)] == [{"west_1": 1, "west_2": 1}, mines]
    assert t.play(9).state.step == "initiative_movement"
    t = strait("sag 1611", "mine_clearing", mines=mines, control={"inshore": "none"})
    assert t.results("S7.4.4-b", 2, 3) == ["the density falls by 1", "no effect"]


@pytest.mark.rule("taiwan", "18.1.3-a", "18.1.3-b", "18.1.3.1-a", "18.2.4-e", "S7.1-a")
def test_the_seas_as_the_campaign_begins():
    t = scenario("red-dragon")
    display = t.state.kit.display
    owned = {t.name(area): t.state.owner(area) for area in (*display.seas, *display.inshores, *display.lands)}
    assert {area: owner for area, owner in owned.items() if owner} == {
        **dict.fromkeys(("strait", "south-china-sea", "east-china-sea", "yellow-sea-inshore"), "PRC"),
        **dict.fromkeys(("penghu", "senkakus", "sea-of-japan", "east-sea-inshore"), "Allies"),
    }
    assert t.until("sea_control").asks == ("chance", "5.2.1-a")


@pytest.mark.rule("taiwan", "S7.4.3-a", "S7.4.3-b", "S7.4.4-a")
def test_the_log_gives_each_new_level_and_density_and_fixed_seas_freeze_the_levels():
    levels = {"submarines": {"PRC": 4, "Allies": 2}}
    assert not strait("", "submarines", **levels).play(0).untold("S7.4.3-a submarines", "S7.4.3-a submarines")
    for fixed, level in ((False, 1), (True, 2)):
        state = strait("", fixed_seas=fixed, **levels).state
        installations.strike(state, 1513, "port", 3)
        assert state.submarines["Allies"] == level and any(event.rule == "S7.4.3-b" for event in state.events) != fixed
    t = strait("", "mines", turn=1, mines_to_lay=2).play("1611", "1611")
    assert [line.text[-2] for line in t.lines("S7.4.4-a")[-2:]] == ["1", "2"]
