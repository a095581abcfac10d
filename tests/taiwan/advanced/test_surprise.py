"""The blows that fall before and in the first turn, in the real scenarios."""

from collections import Counter
from functools import cache

import pytest

from tests.taiwan import positions
from tests.taiwan.advanced.firing_range import Table, firing_range
from wartable.games.taiwan.places import TAIWAN


@cache
def _before_the_missiles(name, base):
    options = {"base_scenario": base} if base else {"us_level": 4, "japan_level": 2}
    return Table(positions.scenario(name, **options).game).until("opening_missiles")


def opening(name, base=""):
    return _before_the_missiles(name, base).copy()


def flown(t):
    state = t.state
    based = [unit for unit in state.kit.aircraft["Allies"] if state.at[unit] == TAIWAN]
    return Counter(state.kit.units[unit].type for unit in based if state.air_box(unit) == "flown")


HALF = {"F-16": 3, "F-CK-1": 3, "Mirage": 1}


@pytest.mark.rule("taiwan", "18.3.4-h", "18.3.5-k", "18.3.7-e")
@pytest.mark.parametrize(
    ("name", "base", "rule"),
    [("strategic", "", "18.3.4-h"), ("tactical", "", "18.3.5-k"), ("res-nullius", "tactical", "18.3.5-k")],
)
def test_half_of_each_type_in_the_roc_misses_turn_1(name, base, rule):
    t = opening(name, base)
    assert {type: flown(t)[type] for type in HALF} == HALF and "Caught by surprise" in t.says(rule)
    assert flown(t.until("first_missiles")) >= Counter(HALF)


@pytest.mark.rule("taiwan", "18.3.4-h")
def test_chance_picks_the_aircraft_and_none_is_caught_after_a_long_warning():
    t = firing_range("R1 s1 taiwan, R2 s1 taiwan", "unready", turn=1, surprise={"half_flown": True})
    assert t.asks == ("chance", "18.3.4-h")
    t.game.apply("unit:R2")
    assert (t.box("R1"), t.box("R2")) == ("ready", "flown")
    assert not flown(opening("extended")) and not flown(opening("res-nullius", "extended"))


@pytest.mark.rule("taiwan", "18.3.4-i", "18.3.5-l")
@pytest.mark.parametrize(("name", "flies"), [("strategic", False), ("tactical", False), ("extended", True)])
def test_nothing_flies_from_japan_in_turn_1(name, flies):
    surprise = positions.terms_of(name)["surprise"]
    first, second = (firing_range("U1 s3 japan", "first_air_strikes", turn=n, surprise=surprise) for n in (1, 2))
    assert (first.asks[1] == "air_strike", second.asks[1]) == (flies, "air_strike")


def searched(name, ships, *dice):
    terms = {key: positions.terms_of(name)[key] for key in ("surprise", "warning")}
    t = firing_range(ships, "opening_search", turn=1, missiles={"PRC": 1}, **terms).play(*dice)
    assert t.state.step == "opening_missiles"
    return t


@pytest.mark.rule("taiwan", "18.3.4-j", "18.1.2.3-b")
def test_under_strategic_surprise_only_the_sag_in_the_inshore_box_stays_detected():
    ships = "R1 sag inshore, R2 sag 1611, U1 sag ryukyus"
    assert [*map(searched("strategic", ships, 9).contact, ("R1", "R2", "U1"))] == ["area", "none", "none"]
    assert [*map(searched("strategic", ships, 0).contact, ("R1", "R2", "U1"))] == ["point", "point", "none"]
    assert searched("strategic", "P1 sag inshore", 0).contact("P1") == "point"


@pytest.mark.rule("taiwan", "18.3.5-i", "18.3.6-i")
@pytest.mark.parametrize(("name", "rule"), [("tactical", "18.3.5-i"), ("extended", "18.3.6-i")])
def test_after_a_warning_all_allied_ships_off_taiwan_stay_detected(name, rule):
    t = searched(name, "R1 sag inshore, R2 sag 1611, P1 sag inshore", 9, 9)
    assert [*map(t.contact, ("R1", "R2", "P1"))] == ["area", "area", "none"] and "stay area" in t.says(rule)
    assert searched(name, "R2 sag 1611", 0).contact("R2") == "point"


@pytest.mark.rule("taiwan", "18.3.4-k", "18.3.5-j", "18.3.6-j", "18.3.7-e")
@pytest.mark.parametrize(
    ("name", "base", "rule", "left"),
    [
        ("strategic", "", "18.3.4-k", 28),
        ("tactical", "", "18.3.5-j", 32),
        ("extended", "", "18.3.6-j", 36),
        ("res-nullius", "strategic", "18.3.4-k", 28),
    ],
)
def test_ten_missiles_fall_before_play_and_count_in_turn_1(name, base, rule, left):
    t = opening(name, base).play(*["taiwan airbase" if base else "2509 airbase"] * 10)
    assert (t.state.missiles["PRC"], len(t.lines(rule))) == (left, 10)
    t.play(4, *[9] * 9)
    assert t.asks == ("chance", "S27.5-a")
    before = flown(t).total()
    assert flown(t.play(9).until("sorties")).total() == before + 1


@pytest.mark.rule("taiwan", "18.3.4-l", "18.3.5-m")
@pytest.mark.parametrize("name", ["strategic", "tactical"])
def test_prc_teams_go_twice_in_turn_1_and_all_survive_the_first_time(name):
    t = opening(name).until("surprise_sof")
    teams = t.game.decision.prompt
    t.play("raid:PRC", "2308 port", "end", 9)
    assert (t.state.step, t.game.decision.prompt) == ("first_sof", teams)
    assert t.play("raid:PRC", "2308 port", "end", 9).asks == ("chance", "S20.2.4-a")
    surprise = positions.terms_of(name)["surprise"]
    assert firing_range("P1 sof home", "listening", surprise=surprise).state.step == "first_sof"


@pytest.mark.rule("taiwan", "18.3.4-m")
@pytest.mark.parametrize(
    ("name", "turn", "bound"), [("strategic", 1, True), ("strategic", 2, False), ("tactical", 1, False)]
)
def test_allied_teams_may_only_raid_the_tracks_in_turn_1_of_strategic_surprise(name, turn, bound):
    surprise = positions.terms_of(name)["surprise"]
    t = firing_range("R1 sof taiwan", "second_sof", turn=turn, surprise=surprise, tracks={"PRC": (5, 5, 2)})
    assert (t.options == ["raid:ROC", "end"]) == bound
    assert (t.play("raid:ROC").options == ["track:detection", "track:sam"]) == bound
    assert not bound or t.bar("home port") == "18.3.4-m"


@pytest.mark.rule("taiwan", "18.3.4-h", "18.3.4-i", "18.3.4-j", "18.3.4-l")
def test_the_log_tells_of_the_surprise():
    def opening(pieces, step, **surprise):
        return firing_range(pieces, step, turn=1, warning="strategic_surprise", surprise=surprise)

    t = opening("R1 s3 taiwan, U1 s3 japan", "unready", half_flown=True, japan_grounded=True)
    assert not t.until("weather").untold("18.3.4-h half_flown", "18.3.4-i japan_grounded")
    assert opening("R1 s3 taiwan", "unready", japan_grounded=True).untold("18.3.4-i japan_grounded")
    t = opening("R1 sag inshore", "opening_search", naval_detection=True).play(9)
    assert not t.untold("18.1.2.3-b area_detected", "18.3.4-j naval_detection", "18.1.2.3-b contact_kept")
    t = opening("P1 sof home", "surprise_sof", double_sof=True).play("targeting:PRC", "1714 airbase", 9)
    assert not t.untold("18.3.4-l team_spared")
