"""The season, the hour and the weather."""

from fractions import Fraction

import pytest

from tests.ww3.grounds import army, chances, lone, undeployed

TIME, WEATHER = ["time_of_day"], ["weather"]
SEASONS = ("winter", "autumn", "spring", "summer")


def conditions(t):
    return t.seen()["field"]


@pytest.mark.rule("ww3", "night-a")
def test_one_die_gives_the_season():
    said = [undeployed(optional=TIME).do(die).says("night-a") for die in range(1, 7)]
    assert said == [f"It is {season}." for season in ("spring", "spring", "summer", "summer", "autumn", "winter")]


@pytest.mark.rule("ww3", "night-b", "night-c")
@pytest.mark.parametrize(
    ("dice", "time"),
    [((1, 1, 1), "02:00"), ((4, 6, 6), "12:00"), ((2, 3, 4), "07:00"), ((5, 1, 1), "14:00"), ((6, 6, 6), "00:00")],
)
def test_one_die_gives_the_half_of_the_day_and_two_the_hour(dice, time):
    t = undeployed(optional=TIME, season="summer").do(*dice)
    assert t.seen()["date"] == time and f"begins at {time}" in t.says("night-c")
    assert f"{'after' if dice[0] > 4 else 'before'} noon (night-b)" in t.says("night-c")


@pytest.mark.rule("ww3", "night-d")
@pytest.mark.parametrize(
    ("season", "hours"),
    [("winter", (7, 8, 16, 17)), ("autumn", (6, 7, 17, 18)), ("summer", (3, 6, 18, 19)), ("spring", (6, 7, 17, 18))],
)
def test_the_light_changes_on_the_first_minute_of_the_seasons_hours(season, hours):
    times = [time for hour in hours for time in (f"{hour - 1}:59", f"{hour}:00")]
    lights = [conditions(lone("rg", optional=TIME, season=season, start=time))["light"] for time in times]
    assert lights == ["night", "twilight", "twilight", "day", "day", "twilight", "twilight", "night"]


@pytest.mark.rule("ww3", "night-d", "time-b")
def test_night_falls_in_play_only_under_the_optional_rule():
    t = lone("rg", options={"time_of_day": True}, season="winter", start="16:45")
    assert (conditions(t)["light"], conditions(t.do("end"))["light"]) == ("twilight", "night")
    assert t.says("night-d").startswith("17:00. It is night")
    t = undeployed(season="winter", start="23:00")
    assert (t.asks, conditions(t)["light"], conditions(t)["adverse"]) == (("Blue", "deploy"), "day", False)


@pytest.mark.rule("ww3", "weather-a")
@pytest.mark.parametrize(
    ("zone", "scores"),
    [
        ("temperate", (4, 5, 5, 6)),
        ("tropical", (5, 5, 5, 4)),
        ("desert", (5, 6, 6, 5)),
        ("cold", (3, 4, 5, 6)),
        ("steppe", (3, 4, 5, 6)),
    ],
)
def test_the_weather_is_adverse_on_the_score_for_the_zone_and_season(zone, scores):
    for season, score in zip(SEASONS, scores, strict=True):
        t = undeployed(optional=WEATHER, zone=zone, season=season)
        fair, bad = t.copy().do(score - 1), t.do(score)
        assert (conditions(fair)["adverse"], conditions(bad)["adverse"]) == (False, True)
        assert "is fair" in fair.says("weather-a") and "weather is adverse" in bad.says("weather-a")


@pytest.mark.rule("ww3", "weather-a", "night-a", "night-b", "night-c", "night-d")
def test_the_chances_of_a_random_start():
    def start(optional):
        return undeployed(army("m109"), optional=optional)

    assert chances(start(WEATHER), lambda game: game.state.adverse)[True] == Fraction(11, 36)
    lights = chances(start(TIME), lambda game: game.state.light)
    assert lights == {"day": Fraction(301, 648), "twilight": Fraction(103, 648), "night": Fraction(61, 162)}


@pytest.mark.rule("ww3", "night-a")
def test_the_option_dices_the_time_of_a_scenario_that_does_not_use_the_rule():
    fixed = {"season": "summer", "start": "10:00"}
    assert undeployed(options={"time_of_day": True}, **fixed).asks == ("chance", "night-a")
    assert undeployed(options={"time_of_day": True}, optional=TIME, **fixed).asks == ("Blue", "deploy")


@pytest.mark.rule("ww3", "night-a", "night-c", "weather-a")
def test_only_what_the_scenario_leaves_open_is_diced():
    both = {"optional": ["time_of_day", "weather"]}
    assert undeployed(season="winter", start="12:00", adverse=False, **both).asks == ("Blue", "deploy")
    assert undeployed(season="winter", adverse=False, **both).asks == ("chance", "night-b")
    assert undeployed(season="winter", start="12:00", **both).asks == ("chance", "weather-a")
    assert undeployed(optional=["weather"]).do(6).asks == ("chance", "weather-a")
    assert undeployed(optional=["time_of_day"]).do(6, 1, 1, 1).game.state.light == "night"
