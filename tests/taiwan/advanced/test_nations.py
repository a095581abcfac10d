"""18.3.1 to 18.3.3: postures, Japan's entry, the South China Sea and Korea."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.world import world
from tests.taiwan.positions import unit
from wartable.games.taiwan.advanced import war
from wartable.games.taiwan.rules import access

DOVE, HAWK = 0, 9
MARINE, SECOND = "PRC-MAR1-1", "PRC-MAR1-2"
SPARE = {"P0": unit("0920", like="PRC-BDE3"), "R0": unit("5012", like="ROC-6-B")}
KOREA = {"second_korean_war": True}


def rolling(warning="strategic_surprise", **more):
    return world(step="postures", turn=1, warning=warning, rolled_levels=["US", "JPN"], **more)


def landed(*areas, step="basic_combat", **more):
    """PRC Marines stand on land areas that they hold, in a combat segment which ends by itself."""
    units = dict(zip((MARINE, SECOND), areas, strict=False)) | SPARE | more.pop("units", {})
    return world(units, step, control=dict.fromkeys(areas, "PRC"), **more)


def sides(t):
    """Of Vietnam, the Philippines and Malaysia."""
    return [t.owner(f"{nation}-box") for nation in ("vietnam", "philippines", "malaysia")]


@pytest.mark.rule("taiwan", "18.3.1.1-a", "S28.4-a", "S28.4-b")
@pytest.mark.parametrize(
    ("dice", "posture"),
    [((DOVE, DOVE, HAWK), "passive"), ((DOVE, 5, HAWK), "moderate"), ((HAWK, DOVE, HAWK), "aggressive")],
)
def test_three_factions_give_a_posture(dice, posture):
    politics = rolling().play(*dice, *dice).state.politics
    assert (politics.us_posture, politics.japan_posture) == (posture, posture)


@pytest.mark.rule("taiwan", "18.3.1.2-a", "S28.4-a")
@pytest.mark.parametrize(
    ("warning", "levels"),
    [("strategic_surprise", (2, 1)), ("tactical_surprise", (3, 0)), ("extended_reinforcements", (4, 0))],
)
def test_posture_and_scenario_give_the_level(warning, levels):
    assert rolling(warning).play(*[HAWK] * 3, *[DOVE] * 3).levels == levels


@pytest.mark.rule("taiwan", "18.3.1-a")
def test_a_picked_level_is_not_rolled_and_implies_a_posture():
    t = rolling(options={"us_level": 1}).play(HAWK, HAWK, HAWK)
    assert (t.levels, t.state.politics.us_posture, len(t.lines("18.3.1.1-a"))) == ((1, 3), "moderate", 3)
    t = rolling(options={"us_level": 4, "japan_level": 0})
    assert (t.levels, t.state.politics.us_posture, t.state.politics.japan_posture) == ((4, 0), "aggressive", "passive")


@pytest.mark.rule("taiwan", "18.3.3.2-a", "18.3.3.2-b", "17.8-c")
def test_a_landing_on_the_senkakus_brings_in_all_of_japan_and_raises_the_us_once():
    groups = {"A": (0, "JPN-SAG JPN-F15J-1"), "B": (9, "JPN-F2A-2 JPN-ABN1")}
    t = landed("senkakus", groups=groups, us_level=1)
    assert (t.levels, t.pieces(nation="JPN"), t.owner("sea-of-japan")) == ((3, 4), [], "Allies")
    t.next_turn()
    assert {unit.id for unit in t.pieces("japan")} == {"JPN-SAG", "JPN-F15J-1", "JPN-F2A-2", "JPN-ABN1"}
    assert t.levels == (3, 4)


@pytest.mark.rule("taiwan", "6.5.2.1-a", "18.3.3.2-a", "18.3.2.5-b")
@pytest.mark.parametrize("struck", [True, False])
def test_an_attack_on_japan_brings_it_in_and_only_a_strike_frees_its_brigade_for_taiwan(struck):
    t = world(SPARE, "basic_movement", groups={"A": (9, "JPN-ABN1")}, us_level=1, japan_level=2)
    for _ in range(2):
        war.japan_attacked(t.state, struck)
    assert (t.levels, t.due("JPN-ABN1")) == ((3, 4), 2 if struck else None)
    assert (access.closed_to(t.state, t.number("JPN-ABN1"), 1714) is None) == struck


@pytest.mark.rule("taiwan", "18.3.3.4-a", "18.3.3.4-b")
def test_a_late_nation_starts_its_schedule_in_the_turn_of_its_entry():
    groups = {"A": (0, "USAF-F16D-3"), "B": (1, "USAF-F16D-4"), "C": (3, "USAF-F16D-5", {"us_sof": 1})}
    t = landed("senkakus", groups=groups, us_level=0, turn=5)
    assert [t.due(f"USAF-F16D-{n}") for n in (3, 4, 5)] == [5, 5, 7]
    assert t.next_turn().types(nation="US") == t.next_turn().types(nation="US") == {"F-16D": 2}
    assert t.next_turn().types(nation="US") == {"F-16D": 3, "sof": 1}


@pytest.mark.rule("taiwan", "18.3.2-a")
def test_what_a_lower_level_held_back_comes_when_it_rises():
    groups = {"A": (3, "USA-82-1", {"cruise_missiles": 4}), "B": (7, "USA-82-2")}
    t = landed("senkakus", groups=groups, us_level=2, turn=5).next_turn()
    assert (t.where("USA-82-1"), t.due("USA-82-2"), t.state.missiles["Allies"]) == ("japan", 7, 4)
    assert t.next_turn().state.missiles["Allies"] == 4


@pytest.mark.rule("taiwan", "18.3.3.3-a", "18.3.3.3-d")
@pytest.mark.parametrize("area", ["spratlys", "paracels"])
def test_the_neighbours_roll_when_the_combat_segment_ends(area):
    t = landed(area, step="basic_movement")
    assert t.play("end").asks == ("chance", "18.3.3.3-a") and t.state.step == "basic_combat"
    assert sides(t.copy().play(3, 3)) == [None, None, None]
    assert sides(t.play(4, 9)) == ["Allies", "Allies", "PRC"]


@pytest.mark.rule("taiwan", "18.3.3.3-b")
def test_they_roll_once_for_each_land_area():
    assert len(landed("spratlys").play(0, 0).next_turn().lines("18.3.3.3-a")) == 2
    assert sides(landed("spratlys", "paracels").play(0, 4, 0, 4)) == ["Allies", "Allies", "PRC"]


@pytest.mark.rule("taiwan", "18.3.3.3-c", "18.3.3.3-d")
def test_the_senkakus_and_a_southern_area_together_bring_in_all_three():
    t = landed("senkakus", "paracels")
    assert sides(t) == ["Allies", "Allies", "PRC"] and not t.lines("18.3.3.3-a")
    assert sides(landed("senkakus", "penghu")) == [None, None, None]


@pytest.mark.rule("taiwan", "18.3.3.3-e")
@pytest.mark.parametrize(("die", "side"), [(0, None), (1, "Allies"), (2, "PRC"), (8, "PRC"), (9, None)])
def test_malaysia_rolls_if_just_one_neighbour_joins(die, side):
    t = landed("spratlys").play(4, 3, die).next_turn()
    assert sides(t) == ["Allies", None, side]
    assert [unit.side for unit in t.pieces(nation="MA")] == [side] * (9 if side else 0)


@pytest.mark.rule("taiwan", "18.3.3.5.1-a", "18.3.3.5.2-a", "18.3.3.5.3-a", "18.1.4.3-a", "18.1.4.3-b", "18.3.3.4-a")
def test_each_neighbour_musters_in_its_own_box_in_the_reinforcement_phase():
    t = landed("spratlys").play(9, 9)
    assert not any(t.pieces(nation=nation) for nation in ("VN", "PH", "MA"))
    t.next_turn()
    navy = {"SAG": 1, "AMPH": 1, "sof": 1, "armor": 1}
    assert t.types("vietnam-box") == navy | {"Su-30": 2, "Su-27": 1, "infantry": 2}
    assert t.types("philippines-box") == navy | {"hq": 1, "infantry": 3}
    assert t.types("malaysia-box") == {
        "F/A-18D": 1,
        "MiG-29": 1,
        "Su-30": 1,
        "SAG": 1,
        "hq": 1,
        "infantry": 3,
        "sof": 1,
    }
    home = t.state.at[t.number("VN-SAG")]
    assert [access.closed_to(t.state, t.number(id), home) is None for id in ("VN-MAR1", "PH-MAR1")] == [True, False]


@pytest.mark.rule("taiwan", "18.3.1.2-c", "18.1.4.3-c", "18.3.3.4.1-a")
def test_a_neighbour_enters_at_level_four_with_an_airmobile_point_and_vietnam_with_submarines():
    t = landed("spratlys", submarines={"Allies": 2})
    state = t.copy().play(9, 9).state
    assert [(state.level(nation), state.airmobile[nation]) for nation in ("VN", "PH", "MA")] == [(4, 1)] * 3
    assert (state.submarines["Allies"], t.play(0, 9, 0).state.submarines["Allies"]) == (3, 2)


@pytest.mark.rule("taiwan", "18.3.7-u")
def test_no_number_of_units_changes_the_neighbours_dice():
    crowd = {f"M{n}": unit("spratlys", like=MARINE) for n in range(6)}
    t = world(crowd | {"R0": unit("us-box", like="USN-SAG-1")}, "basic_movement", air_naval_only=True)
    while t.asks[0] != "chance":
        t.pass_once()
    assert t.state.step == "basic_movement" and sides(t.play(3, 4)) == [None, "Allies", None]


def korea(prc=10, allies=10, options=KOREA, **more):
    group = (2, "USAF-F16D-3 JPN-F2A-2 USA-101-1", {"cruise_missiles": 4, "supply": 2})
    return world(groups={"A": group}, options=options, vp={"PRC": prc, "Allies": allies}, japan_level=2, **more)


def came(t):
    return len(t.pieces("japan")), t.state.missiles["Allies"]


@pytest.mark.rule("taiwan", "18.3.3.1-a", "18.3.3.1-b")
def test_a_second_korean_war_takes_a_group_on_its_number_or_less():
    assert came(korea().play(5)) == came(korea(options={})) == (3, 4)
    t = korea().play(4, "korea")
    assert (came(t), t.state.supply_points["Allies"], came(t.next_turn())) == ((0, 0), 0, (0, 0))
    assert korea().play(5).state.supply_points["Allies"] == 2


@pytest.mark.rule("taiwan", "18.3.3.1-e")
def test_the_allies_may_buy_the_group_back_after_the_die():
    t = korea().play(2, "pay")
    assert (came(t), t.vp) == ((3, 4), (10, 1))
    assert korea().play(4, "pay").vp == (10, 7)
    t = korea().play(1)
    assert (came(t), t.state.step) == ((0, 0), "weather")


@pytest.mark.rule("taiwan", "18.3.3.1-f")
def test_no_group_is_diverted_while_taiwan_is_losing():
    assert came(korea(20, 10)) == came(korea(control={"4710": "PRC"})) == (3, 4)
    assert korea(19, 10).asks == korea(control={"4608": "PRC"}).asks == ("chance", "18.3.3.1-b")


@pytest.mark.rule("taiwan", "18.3.3.1-c", "18.3.3.1-d")
def test_a_korean_war_frees_the_whole_army_and_keeps_the_commonwealth_away():
    def arrived(**options):
        t = world(groups={"A": (2, "USA-3-1 CW-1")}, options={"commonwealth": True} | options).until("weather")
        return t.in_play("USA-3-1", "CW-1")

    assert (arrived(), arrived(**KOREA)) == ({"CW-1"}, {"USA-3-1"})


@pytest.mark.rule("taiwan", "20.3-a")
def test_with_korea_on_the_table_the_allies_assign_each_group():
    t = korea(30, 0, {"korea_table": True})
    assert t.asks == ("Allies", "theater")
    assert (came(t.copy().play("theater:taiwan")), came(t.play("theater:korea"))) == ((3, 4), (0, 0))


@pytest.mark.rule("taiwan", "20.6-a", "20.6-b")
def test_with_korea_on_the_table_japans_seas_are_fought_for():
    def opened(on):
        options = {"korea_table": on}
        return world(SPARE, "postures", turn=1, japan_level=4, options=options, fixed_seas=False)

    assert [opened(False).owner(sea) for sea in ("sea-of-japan", "east-sea-inshore")] == ["Allies", "Allies"]
    assert [opened(True).owner(sea) for sea in ("sea-of-japan", "east-sea-inshore")] == [None, "PRC"]
    held = {"northern-approaches": "Allies", "sea-of-japan": "none"}
    for on in (False, True):
        t = world(SPARE, "sea_control", japan_level=4, options={"korea_table": on}, fixed_seas=False, control=held)
        assert ("Control of the Sea of Japan" in str(t.until("basic_movement").game.log())) == on


@pytest.mark.rule("taiwan", "20.7-a")
@pytest.mark.parametrize(("there", "winner"), [("allies", None), ("north", "PRC"), ("draw", "PRC")])
def test_a_win_in_each_theater_is_a_draw(there, winner):
    t = world(step="victory", turns=2, vp={"PRC": 300}, options={"korea_table": True})
    assert t.play(f"korea:{there}").game.result.winner == winner


@pytest.mark.rule("taiwan", "18.3.3.3-e", "18.3.3.3-a", "18.3.3.4.1-a")
def test_malaysia_rolls_once_and_the_log_tells_who_joins():
    t = landed("spratlys").play(4, 3, 1)
    assert not t.untold(
        "18.3.3.3-a joining", "18.3.3.3-a joins", "18.3.3.4.1-a submarines", "18.3.3.3-e malaysia", "18.3.3.3-e joins"
    )
    politics = {"invaded": [28], "tested": [28], "malaysia_rolled": True}
    t = world(
        {"P": unit("paracels", like="PRC-MAR1-1")},
        "basic_combat",
        at_war={"VN": "Allies"},
        ledger={"politics": politics},
    )
    assert t.play(0).asks[1] != "18.3.3.3-e" and not t.state.level("MA")


@pytest.mark.rule("taiwan", "18.3.3.2-a", "18.3.3.2-b", "18.3.3.4-b", "18.3.2.5-b", "5.2.2.1-a")
def test_the_log_tells_how_japan_comes_in():
    t = firing_range("P1 s3 home", "first_air_strikes", us_level=0, japan_level=0)
    t.raid("japan port")
    assert (t.state.level("JPN"), t.state.level("US")) == (4, 2)
    told = ("18.3.2.5-b japan_struck", "18.3.3.2-b japan_provoked", "6.5.2.1-a level", "18.3.3.4-b late_clock")
    assert not t.untold(*told, "5.2.2.1-a japanese_seas", "6.5.2.1-a level", "18.3.3.4-b late_clock")


@pytest.mark.rule("taiwan", "18.3.1.1-a", "S28.4-b", "18.3.1.2-a", "18.3.1-a")
def test_the_log_gives_each_posture_and_level():
    t = world(step="postures", turn=1, rolled_levels=["US"], warning="tactical_surprise", japan_level=1).play(9, 9, 9)
    assert not t.untold(
        "S28.4-b posture", "18.3.1.2-a level", "18.3.5-e submarines", "18.3.1-a posture", "18.3.1-a level"
    )


@pytest.mark.rule("taiwan", "18.3.3.1-e", "18.3.3.1-b", "18.3.3.1-f")
def test_a_group_is_bought_back_with_the_allies_last_points():
    def rolled(prc, allies):
        t = world(groups={"A": (2, "USA-82-1")}, options={"second_korean_war": True}, vp={"PRC": prc, "Allies": allies})
        return t.play(4) if t.asks[1] == "18.3.3.1-b" else t

    cost = rolled(0, 99).game.decision.about[1]
    assert not rolled(0, cost).play("pay").untold("18.3.3.1-b korea", "18.3.3.1-e")
    assert not rolled(0, cost).play("korea").untold("18.3.3.1-b to_korea")
    assert not rolled(2, 1).untold("18.3.3.1-f emergency")
