"""17.0: victory."""

import pytest

from tests.showdown.positions import position

CITIES = ("0105", "0305", "0505", "0705", "0905")
INDIAN_PLACES = ("0115", "0315", "0515")
GROUND = dict.fromkeys((*CITIES, "0315"), "city") | dict.fromkeys(("1105", "0115", "0515"), "clear town")


def holding(cities, places, others="", turn=6, **more):
    units = [f"IN-INF{n} {hex}" for n, hex in enumerate(CITIES[:cities], 1)]
    units += [f"PA-INF{n} {hex}" for n, hex in enumerate(INDIAN_PLACES[:places], 1)]
    return position(",".join([*units, "PA-ARM1 1010", others]), ground=GROUND, turn=turn, **more)


@pytest.mark.rule("showdown", "17.0-b", "17.0-c", "17.0-d")
@pytest.mark.parametrize(
    ("cities", "places", "winner", "level", "rule"),
    [
        (4, 0, "India", "victory", "17.0-b"),
        (5, 0, "India", "victory", "17.0-b"),
        (4, 1, None, "draw", "17.0-c"),
        (4, 3, None, "draw", "17.0-c"),
        (3, 2, "Pakistan", "victory", "17.0-d"),
        (0, 3, "Pakistan", "victory", "17.0-d"),
        (3, 1, None, "stalemate", "17.0-a"),
        (3, 0, None, "stalemate", "17.0-a"),
    ],
)
def test_the_verdict(cities, places, winner, level, rule):
    t = holding(cities, places)
    assert t.seen()["standing"]["rule"] == rule
    result = t.pass_to_the_end()
    assert (result.winner, result.level, result.scores) == (winner, level, {"India": cities, "Pakistan": 2 * places})
    assert t.game.log()[-1].rule == rule


@pytest.mark.rule("showdown", "17.0-a")
def test_victory_waits_for_the_end_and_leaves_no_control_behind():
    t = holding(4, 0, turn=5).pass_to("India", "Movement", 6)
    assert t.game.result is None
    assert t.move("IN-INF1", "0106").pass_to_the_end().winner is None


@pytest.mark.rule("showdown", "17.0-e")
@pytest.mark.parametrize("hex", ["1105", "0315"])
def test_neither_a_pakistani_town_nor_an_indian_city_is_a_fourth_city(hex):
    assert holding(3, 0, f"IN-ARM1 {hex}").pass_to_the_end().winner is None


@pytest.mark.rule("showdown", "17.0-b", "17.0-d")
@pytest.mark.parametrize(
    ("cities", "places", "sam", "winner"),
    [(3, 0, "IN-SAM1 0905", None), (4, 0, "PA-SAM1 0115", "India"), (0, 1, "PA-SAM1 0515", None)],
)
def test_a_sam_occupies_nothing(cities, places, sam, winner):
    assert holding(cities, places, sam).pass_to_the_end().winner == winner


def test_places_outside_the_play_area_are_nobodys_objectives():
    goals = holding(0, 0, lines=(5, 19)).seen()["standing"]["goals"]
    assert [[place["hex"] for place in goal["objectives"]] for goal in goals] == [["0505", "0705", "0905"], ["0515"]]
