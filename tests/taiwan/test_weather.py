"""The season, the weather, and what a storm does at sea."""

import pytest

from tests.taiwan.waters import scenario, strait

TYPHOON = {"typhoon": True}


def weather(pieces="", **more):
    return strait(pieces, "weather", **more)


@pytest.mark.rule("taiwan", "4.1-a")
def test_the_prc_picks_the_season_before_play():
    t = scenario("kaohsiung")
    assert (t.asks, t.options) == (("PRC", "season"), ["summer", "spring", "autumn", "winter"])
    assert t.do("winter").state.season == "winter"


@pytest.mark.rule("taiwan", "4.1-b", "S4.0-b")
@pytest.mark.parametrize(("season", "drm"), [("summer", -1), ("spring", 0), ("autumn", 0), ("winter", 1)])
def test_the_season_moves_the_weather_roll(season, drm):
    t = weather(season=season, weather="overcast")
    skies = [t.copy().play(total - drm).state.weather() for total in (4, 5, 7, 8)]
    assert skies == ["clear", "overcast", "overcast", "storm"]


@pytest.mark.rule("taiwan", "S4.0-a")
def test_the_side_that_opens_picks_the_first_weather_and_later_turns_roll():
    t = weather(turn=1, initiative_turns=["Allies"])
    assert t.asks == ("Allies", "weather")
    assert t.do("overcast").state.weather() == "overcast"
    assert t.until("weather", 2).asks == ("chance", "S4.0-b")
    assert t.play(0).state.weather() == "clear"


@pytest.mark.rule("taiwan", "17.14-a")
@pytest.mark.parametrize(
    ("option", "before", "after"), [(True, "storm", "overcast"), (True, "overcast", "storm"), (False, "storm", "storm")]
)
def test_satellites_take_one_from_the_roll_after_a_storm(option, before, after):
    assert weather(weather=before, options={"weather_satellites": option}).play(8).state.weather() == after


@pytest.mark.rule("taiwan", "4.2-a")
def test_a_storm_covers_the_strait_and_no_other_sea():
    t = weather("sag strait, sag2 south-china-sea").play(9, "home").until("basic_movement")
    assert (t.where("sag"), t.where("sag2")) == ("home", "south-china-sea")
    assert {"spratly-sea", "spratly-inshore", "paracels-inshore", "home"} == t.areas("sag2")


@pytest.mark.rule("taiwan", "4.2-b", "4.2-c", "S4.1-c")
def test_ships_run_from_a_storm_to_a_port_a_friendly_sea_or_home_with_no_roll():
    owners = {"1910": "PRC", "ryukyus": "Allies", "south-china-sea": "none"}
    t = weather("amph 1611, marine amph, sag inshore, cv 1910, rocsag 5110, ussag strait", control=owners).play(9)
    assert t.asks == ("PRC", "refuge")
    assert t.places() == {"home", "east-china-sea", "1910"}
    assert t.bar("cv") == t.bar("south-china-sea") == t.bar("1513") == "S4.1-c"
    t.do("leave:sag", "1910", "east-china-sea")
    assert t.areas() == {"japan", "ryukyus"}
    assert {"1513", "5011"} <= t.places() and "1910" not in t.places()
    assert t.copy().play("leave:rocsag").areas() == {"japan", "ryukyus"}
    t.do("japan")
    assert [*map(t.where, ("amph", "marine", "sag", "cv", "rocsag"))] == [
        "1910",
        "amph",
        "east-china-sea",
        "1910",
        "japan",
    ]
    assert not t.lines("S8.5.6-d")
    assert t.says("S4.1-c") == "rocsag withdraws from 5110 to the Japan Box."


@pytest.mark.rule("taiwan", "S4.1-c")
def test_ships_with_one_refuge_go_there_unasked():
    t = weather("amph 1611, sag inshore", areas=["penghu"]).play(9)
    assert (t.where("amph"), t.where("sag")) == ("home", "home")


@pytest.mark.rule("taiwan", "S4.1-d")
def test_a_ship_with_no_refuge_stays_and_is_damaged():
    t = weather("rocsag 1511", areas=["penghu"], rows=[5, 12]).play(9)
    assert (t.where("rocsag"), t.damage("rocsag")) == ("1511", 1)


@pytest.mark.rule("taiwan", "S4.1-d")
def test_nothing_sails_flies_or_lands_into_a_storm_or_is_lifted_out_of_it():
    pieces = "sag home, para home, inf 1910, amph 1611, marine amph"
    t = strait(pieces, weather="storm", airmobile={"PRC": 1}, control={"paracels": "PRC"})
    assert t.bar("sag", "strait") == t.bar("sag", "1511") == "S4.1-d"
    assert t.bar("para", "airmobile", "1712") == t.bar("para", "sea_transport", "penghu") == "S4.1-d"
    assert t.bar("inf", "sea_transport") == t.bar("amph", "land") == "S4.1-d"


@pytest.mark.rule("taiwan", "S4.1-d", "S8.5.7-a")
@pytest.mark.parametrize(("sky", "reached"), [("clear", {"home", "paracels", "penghu"}), ("storm", {"home"})])
def test_sea_transport_goes_neither_through_a_storm_nor_round_it_by_forbidden_seas(sky, reached):
    t = strait("motor senkakus", weather=sky, control={"senkakus": "PRC", "paracels": "PRC"})
    assert t.places("motor", "sea_transport") == reached


@pytest.mark.rule("taiwan", "S8.5.8-g")
def test_marines_may_leave_a_ship_that_is_sheltering_in_port():
    t = strait("amph 1910, marine amph", weather="storm", control={"1910": "PRC"})
    assert t.play("marine", "1910").where("marine") == "1910"


@pytest.mark.rule("taiwan", "S4.1-b")
def test_a_storm_grounds_helicopters_and_slows_vehicles():
    t = strait("zhi 1811, zhi2 home, motor 1414", weather="storm", control={"1811": "PRC"})
    assert t.bar("zhi") == "S4.1-b" and "unit:zhi2" not in t.options
    assert t.reach("motor")["1415"] == "2"


@pytest.mark.rule("taiwan", "17.15-a")
def test_in_a_typhoon_every_sea_rolls_in_the_printed_order():
    t = weather(options=TYPHOON).play(9, *[0] * 10)
    seas = [line.text.partition(".")[0].removeprefix("Weather in the ") for line in t.game.log(None) if line.dice]
    assert seas == [
        *("South China Sea", "Spratly Islands", "Taiwan Strait", "Philippine Sea", "East China Sea"),
        *("Central Approaches", "Northern Approaches", "Celebes Sea", "Marianas", "Ryukyu Islands", "Sea of Japan"),
    ]
    assert [*map(t.name, t.state.skies)] == ["south-china-sea"]


@pytest.mark.rule("taiwan", "17.15-b", "17.15-c")
def test_in_a_typhoon_ships_run_before_the_next_sea_rolls_and_may_be_caught_again():
    pieces = "sag paracels-inshore, cvn south-china-sea, rocsag spratly-sea"
    t = weather(pieces, options=TYPHOON, control={"celebes-sea": "Allies", "1910": "PRC"}).play(9)
    assert t.places() == {"home", "strait"}
    assert t.play("strait").places() == {"japan", "us-box"}
    assert t.play("us-box", 9).places() == {"japan", "celebes-sea"}
    assert t.play("celebes-sea", 9).places() == {"home", "east-china-sea", "1910"}


@pytest.mark.rule("taiwan", "4.1-a", "S4.0-a", "S4.1-c")
def test_the_log_gives_the_season_the_weather_and_where_the_ships_ran():
    assert not strait("", "season", turn=1).play("summer").untold("4.1-a season")
    assert not strait("", "weather", turn=1).play("overcast").untold("S4.0-a weather_chosen", "S4.1-a overcast")
    t = strait("sag inshore, amph strait, rocsag inshore", "weather").play(9)
    assert "is no refuge" in t.reason("box:marianas") and "need not withdraw" in t.reason("unit:rocsag")
    assert not t.play("home").untold("S4.1-b storm", "S4.1-c withdraw", "S4.1-c withdraw")


@pytest.mark.rule("taiwan", "4.1-a", "18.2-i")
@pytest.mark.parametrize(("chosen", "asked"), [(2, True), (3, False)])
def test_the_season_is_asked_for_only_if_some_turn_rolls_for_its_weather(chosen, asked):
    assert (strait("", "season", turn=1, turns=3, chosen_weather_turns=chosen).asks[1] == "season") == asked
