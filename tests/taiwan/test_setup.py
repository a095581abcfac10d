"""Setting up, and each scenario's forces as the rulebook lists them."""

from collections import Counter

import pytest

from tests.taiwan.waters import scenario, strait

SHORT = ("kaohsiung", "taichung", "taipei")


def force(t, side):
    """The pieces in play: ground units by formation, and the rest by type."""
    state = t.state
    units = [unit for n, unit in enumerate(state.kit.units) if unit.side == side and state.in_play(n)]
    return Counter((unit.formation or unit.id) if unit.kind == "ground" else unit.type for unit in units)


def setting_up(name):
    return scenario(name).until("allied_setup")


@pytest.mark.rule("taiwan", "18.2-c", "18.1.1-a", "18.2-e", "18.2-f")
@pytest.mark.parametrize("name", SHORT)
def test_the_prcs_start_in_a_short_scenario(name):
    t = scenario(name)
    ships = {"Zhi-10": 1, "CV": 1, "SAG": 1, "AMPH": 4}
    assert force(t, "PRC") == {"PRC-MAR1": 5, "PRC-MAR164": 5, "PRC-43": 3, "PRC-1AM": 3} | ships
    assert {t.name(t.state.at[n]) for n in t.state.kit.pieces["PRC"]} == {"home", None}
    assert t.state.airmobile == {"PRC": 4}
    t.until("basic_movement", 2)
    assert t.state.submarines == {"PRC": 4, "Allies": 2}
    assert [*map(t.owner, ("strait", "inshore", "penghu"))] == ["PRC"] * 3
    assert not [line for line in t.game.log(None) if line.dice]


@pytest.mark.rule("taiwan", "18.2-f")
def test_penghu_stays_the_prcs_in_a_short_scenario():
    assert strait("bct 1811", "second_movement", fixed_seas=True).bar("bct", "paradrop", "penghu") == "18.2-f"


@pytest.mark.rule("taiwan", "18.2.1-b", "18.2.2-b", "18.2.3-b", "18.1.2.4-b")
@pytest.mark.parametrize(
    ("name", "troops"),
    [
        ("kaohsiung", {"ROC-8": 7, "ROC-MAR99": 1}),
        ("taichung", {"ROC-10": 6}),
        ("taipei", {"ROC-6": 6, "ROC-MAR66": 1}),
    ],
)
def test_the_rocs_start_in_a_short_scenario(name, troops):
    t = scenario(name).until("weather")
    assert (force(t, "Allies"), sum(t.state.mines.values())) == (troops | {"AH-64": 1}, 2)


@pytest.mark.rule("taiwan", "18.2.4-b", "18.2.4-c", "18.1.2.4-a", "18.1.2.4-b", "18.1.4.2-a", "18.2.4-d")
def test_the_forces_as_the_campaign_begins():
    t = scenario("red-dragon").until("weather")
    troops = {"PRC-MAR1": 5, "PRC-MAR164": 5, "PRC-43": 3, "PRC-44": 3, "PRC-45": 3, "PRC-1AM": 3}
    assert force(t, "PRC") == troops | {"Zhi-10": 1, "CV": 1, "SAG": 2, "AMPH": 4}
    marines = {"ROC-MAR66": 1, "ROC-MAR77": 1, "ROC-MAR99": 1}
    assert force(t, "Allies") == {"ROC-6": 6, "ROC-8": 7, "ROC-10": 6, "AH-64": 2, "SAG": 3} | marines
    assert [*map(t.where, (*marines, "JPN-SAG"))] == ["5011", "penghu", "1513", "japan"]
    state = t.state
    assert (state.submarines, state.airmobile, sum(state.mines.values())) == ({"PRC": 3, "Allies": 2}, {"PRC": 4}, 2)


@pytest.mark.rule("taiwan", "18.1-a", "18.2.4-b")
def test_the_prc_sets_up_second_in_its_box_or_inshore_with_only_marines_afloat():
    t = scenario("red-dragon").play("summer")
    assert t.asks == ("Allies", "setup")
    t.do("automatic", "1611", "1611")
    assert (t.asks, t.places("PRC-AMPH-1"), t.where("PRC-43-127")) == (("PRC", "setup"), {"home", "inshore"}, "home")
    t.do("PRC-AMPH-1", "inshore", "PRC-1AM-1", "board:PRC-AMPH-1", "PRC-1AM-2")
    assert (t.options, t.bar("inshore")) == (["box:prc_box"], "18.2.4-b")


@pytest.mark.rule("taiwan", "18.1.2-a")
def test_infantry_starts_one_to_a_hex_in_urban_city_or_installation_hexes():
    t = setting_up("taichung")
    assert t.places("ROC-10-A") == {"2610", "2807", "3306", "3307", "3308", "3408", "3507", "3508", "3616"}
    t.do("ROC-10-A", "3306")
    assert t.bar("ROC-10-B", "3306") == t.bar("ROC-10-B", "3109") == "18.1.2-a"
    assert "1513" in setting_up("kaohsiung").places("ROC-8-A")  # with the 99th Marines


@pytest.mark.rule("taiwan", "18.1.2-b")
def test_vehicles_start_one_to_an_urban_hex_and_infantry_must_leave_them_room():
    t = setting_up("taichung").play("ROC-10-A", "3408")
    assert (t.places("ROC-10-200"), t.bar("ROC-10-200", "3307")) == ({"3308", "3508"}, "18.1.2-b")
    assert t.bar("ROC-10-B", "3308") == "18.1.2-b"
    assert t.play("ROC-10-200", "3308").places("ROC-10-586") == {"3508"}


@pytest.mark.rule("taiwan", "18.1.2.1-a")
def test_each_corps_starts_in_its_own_rows():
    t = setting_up("red-dragon")
    rows = [sorted(int(hex[:2]) for hex in t.places(unit)) for unit in ("ROC-8-A", "ROC-10-A", "ROC-6-B")]
    assert [(each[0], each[-1]) for each in rows] == [(15, 25), (26, 36), (42, 50)]
    assert t.bar("ROC-8-A", "2610") == t.bar("ROC-10-A", "4007") == t.bar("ROC-6-B", "3907") == "18.1.2.1-a"
    assert t.bar("ROC-6-B", "4007") == t.bar("ROC-10-A", "3907") == "18.1.2-a"


@pytest.mark.rule("taiwan", "18.1.2.2-a", "18.1.2.3-a")
def test_helicopters_start_at_any_air_base_and_ships_in_port_at_sea_or_inshore():
    t = setting_up("kaohsiung").play("ROC-AH64-1")
    assert {"1020", "1811", "4607"} <= t.places() and t.bar("1513") == "18.1.2.2-a"
    t = setting_up("red-dragon").play("ROC-SAG-1")
    assert {"inshore", "1513", "4415", "1510"} <= t.places() and t.bar("strait") == t.bar("1612") == "18.1.2.3-a"


@pytest.mark.rule("taiwan", "18.1.2-a", "18.1.2-b")
@pytest.mark.parametrize("name", [*SHORT, "red-dragon"])
def test_the_automatic_set_up_is_legal_and_in_the_play_area(name):
    state = scenario(name).until("weather").state
    island, units = state.kit.island, state.kit.units
    corps = [n for n in state.kit.ground["Allies"] if state.in_play(n) and units[n].formation]
    assert len({state.at[n] for n in corps}) == len(corps)
    assert all(state.at[n] in (island.urban if units[n].vehicle else island.clearable) & island.in_play for n in corps)


@pytest.mark.rule("taiwan", "S7.4.4-a")
def test_each_mine_marker_goes_in_an_invasion_zone_of_the_play_area():
    t = scenario("kaohsiung").until("mines")
    assert t.bar("3505") == t.bar("1510") == "S7.4.4-a"
    assert t.do("1511", "1710").state.mines == {"west_1": 2}


@pytest.mark.rule("taiwan", "18.2-i", "18.2.4-i", "18.2-m")
@pytest.mark.parametrize("name", [*SHORT, "red-dragon"])
def test_the_prc_picks_two_turns_weather_and_the_short_scenarios_fix_the_air(name):
    t, asked, air = scenario(name), [], []
    for turn in (1, 2, 3, 4):
        asked.append(t.until("weather", turn).asks)
        t.until("basic_movement")
        air.append((*t.state.air_points.values(), t.state.air_level))
    assert asked == [("PRC", "weather")] * 2 + [("chance", "S4.0-b")] * 2
    if name in SHORT:
        assert air == [(12, 4, 2), (12, 8, 1), (12, 9, 0), (12, 10, 0)]
    assert len([line for line in t.lines("S6.1-a") if line.dice]) == (0 if name in SHORT else 8)


@pytest.mark.rule("taiwan", "18.2-j")
def test_players_may_agree_on_clear_weather():
    t = scenario("kaohsiung", clear_weather=True)
    assert t.asks == ("Allies", "setup")
    t.until("basic_movement", 3)
    assert [line.text for line in t.lines("18.2-j")] == ["The weather is clear, by agreement."] * 3
    assert not t.lines("S4.0-b") and t.state.weather() == "clear"
