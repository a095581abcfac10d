"""Where the air war meets the other rules: Malaysia, carriers, clearing, Res Nullius, undo and saves."""

import pytest

import wartable
from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.skies import SHIPS, Table, skies

MALAYSIA = {"at_war": {"MA": "PRC"}, "files": {"ships.csv": f"{SHIPS}Y-sag,MA,SAG,1,0,4,4,1,,,,,,"}}


@pytest.mark.rule("taiwan", "6.5.1-a", "17.15-c")
def test_a_malaysian_ship_shelters_at_home_and_not_in_the_prc_box():
    t = skies("Y1 sag south-china-sea", "weather", options={"typhoon": True}, **MALAYSIA).do(9, "go")
    assert t.refusal("home") == "S4.1-c"
    assert t.do("malaysia-box").where("Y1") == "malaysia-box"


@pytest.mark.rule("taiwan", "5.3-a")
def test_the_limits_on_the_prcs_ships_do_not_bind_malaysias():
    t = skies("Y1 sag spratly-sea, P1 sag spratly-sea", "basic_movement", **MALAYSIA)
    assert t.copy().do("P1").refusal("celebes-sea") == "5.3-a"
    assert t.answer("celebes-sea") in t.do("Y1").options


@pytest.mark.rule("taiwan", "18.3.4-i", "18.3.5-l")
@pytest.mark.parametrize(("warning", "rule"), [("strategic_surprise", "18.3.4-i"), ("tactical_surprise", "18.3.5-l")])
def test_a_carrier_that_lies_in_japan_is_surprised_with_the_rest(warning, rule):
    pieces = "UC cvn japan, N1 jet UC naval_air, UD cvn ryukyus, N2 jet UD naval_air"
    t = skies(pieces, "sorties", turn=1, warning=warning, surprise={"japan_grounded": True})
    assert (t.units, t.refusal("N1")) == ("N2", rule)


@pytest.mark.rule("taiwan", "13.4.2-a")
def test_the_last_airbase_is_not_lost_until_it_has_been_cleared():
    pieces = "R1 jet taiwan, P1 inf 1910"
    assert skies(pieces, "sorties", clearing={"1910": 0}).do("fly").where("R1") == "taiwan"
    assert skies(pieces, "sorties", control={"1910": "PRC"}).where("R1") == "japan"


@pytest.mark.rule("taiwan", "S27.6-b")
def test_only_allied_ships_are_mended_in_the_taiwan_box():
    t = firing_range("P1 sag taiwan damage=1, R1 sag taiwan damage=2", "recovery", air_naval_only=True)
    assert [t.state.damage[t.number(ship)] for ship in ("P1", "R1")] == [1, 1]


@pytest.mark.rule("taiwan", "18.3.7-j", "6.5.2.3-a", "5.1.4.4-a")
def test_in_res_nullius_a_helicopter_bases_on_taiwan_and_strikes_from_it():
    t = firing_range("U1 heli2 japan", "basic_movement", air_naval_only=True, first="Allies", initiative="Allies")
    assert t.play("U1").bar("2509") == "S2.2-a"
    assert t.play("taiwan").where("U1") == "taiwan"
    pieces = "U1 heli2 taiwan, P1 marine penghu marker=detected, P2 marine paracels marker=detected"
    t = firing_range(pieces, "first_gun_strikes", air_naval_only=True)
    assert t.open("P1", "P2") == ["P1"]
    assert t.play("P1", 9, 0).roll("strike") == ("5", 0)


@pytest.mark.rule("taiwan", "18.3.7-j", "S27.5-c")
def test_in_res_nullius_a_helicopter_on_taiwan_can_be_struck_and_the_prcs_cannot_base_there():
    t = firing_range("U1 heli taiwan, P1 s6 home", "first_air_strikes", air_naval_only=True).raid("U1", 9, 0)
    assert t.until("first_collateral").play(0).where("U1") == "eliminated"
    t = firing_range("P1 heli home", "basic_movement", air_naval_only=True, control={"penghu": "PRC"})
    assert t.bar("P1") == "S6.4-b"


def test_a_mission_is_undone_until_its_first_die_and_a_save_resumes_it_in_the_air(tmp_path):
    pieces = "P1 attack home, P2 jet home superiority, R1 jet taiwan superiority, R2 jet taiwan superiority rating=3"
    t = skies(pieces, "first_air_strikes", awacs=0)
    before = t.state.copy()
    t.do("tracks", "add:P2", "launch", 0)
    with pytest.raises(wartable.IllegalAction, match="a die has been rolled"):
        t.game.undo()
    t.do("intercept").game.save(tmp_path / "saved")
    resumed = Table(wartable.load(tmp_path / "saved"))
    assert resumed.state == t.state and resumed.state.mission and resumed.asks == t.asks
    t = skies(pieces, "first_air_strikes", awacs=0).do("tracks", "add:P2")
    t.game.undo()
    t.game.undo()
    assert t.state == before and t.asks == ("PRC", "air_strike")


@pytest.mark.rule("taiwan", "S24.3-b")
def test_the_log_names_an_airbase_once_and_says_why_a_helicopter_met_no_fire():
    t = firing_range("P1 heli2 1714", "first_gun_strikes", control={"1714": "PRC"}).play("1811 airbase", 4)
    assert t.says("S23.4.4-a") == "P1 flies against Tainan airbase (1811)."
    assert "comes in low" in t.says("S24.3-b")
    assert "Tainan airbase (1811), column 1." in t.until("first_collateral").play(9).says("S27.5-a")


@pytest.mark.rule("taiwan", "6.5.1.3-a")
@pytest.mark.parametrize(("turn", "words"), [(2, "until the end of turn 4."), (15, "for the rest of the game.")])
def test_a_diversion_is_not_said_to_end_after_the_game_does(turn, words):
    t = firing_range("U1 s6 japan, P1 amph home", "first_air_strikes", turn=turn, turns=16).raid("home port", 9, 0)
    assert t.says("6.5.1.3-a").endswith(words) and t.says("6.5.1.3-b").endswith(words)
