"""What the general's staff can do and the plain staff cannot."""

import pytest

from tests.showdown.positions import position
from wartable.games.showdown import SHOWDOWN
from wartable.games.showdown.staff import Staff
from wartable.games.showdown.staff.postures import Posture

CITIES = {"0305": "city", "0705": "city", "1305": "city", "1705": "city"}
GROUND = CITIES | {"0814": "clear town", "1214": "clear town"}
LONG = ((0, 0),) * 12
both = pytest.mark.parametrize("schooled", [False, True])


def after_its_turn(table, schooled):
    game, staff = table.game, Staff(1, Posture(schooled=schooled))
    turn = game.state.turn, game.state.phasing
    while not game.over and (game.state.turn, game.state.phasing) == turn:
        options = game.decision.options
        game.apply(options[-1] if game.decision.side == "chance" else staff.choose(game))
    return game


def pakistans_turn(units, phase, turn):
    return position(units, phase, ground=GROUND, turn=turn, phasing="Pakistan", released=True)


@both
def test_pakistan_keeps_its_warheads_while_it_is_losing(schooled):
    units = "IN-INF1 0305, IN-INF2 0705, IN-INF3 1305, IN-INF4 1705, IN-ARM1 1010, PA-INF1 1001"
    game = after_its_turn(pakistans_turn(units, "combat", 1), schooled)
    assert (game.state.strikes["Pakistan"] == 0) == schooled


@both
def test_pakistan_ends_a_drawn_game_before_the_last_city_falls(schooled):
    units = "IN-INF1 0305, IN-INF2 0705, IN-INF3 1305, IN-ARM1 1706, PA-INF1 1705 depleted"
    game = after_its_turn(pakistans_turn(units, "mobile_combat", 4), schooled)
    assert game.over == schooled


def test_pakistan_plays_on_while_the_last_city_is_safe():
    units = "IN-INF1 0305, IN-INF2 0705, IN-INF3 1305, IN-ARM1 1706, PA-INF1 1705"
    assert not after_its_turn(pakistans_turn(units, "mobile_combat", 4), True).over


def test_pakistan_runs_for_two_towns_and_ends_the_game():
    units = "PA-ARM1 1012, PA-INF1 0612, IN-ARM1 1919"
    game = after_its_turn(pakistans_turn(units, "movement", 4), True)
    assert (game.result.winner, game.state.turn) == ("Pakistan", 4)


@both
def test_india_enters_once_enough_cities_are_empty(schooled):
    units = "IN-INF1 0306, IN-INF2 0706, IN-INF3 1306, IN-INF4 1710, PA-INF1 0119"
    game = after_its_turn(position(units, ground=GROUND, allotments=LONG), schooled)
    assert (305 in game.state.at) == schooled


@both
def test_india_risks_no_release_while_pakistan_holds_its_two_towns(schooled):
    units = "IN-INF1 0306, PA-INF1 0304, PA-INF2 0814, PA-INF3 1214, PA-INF4 1705"
    game = after_its_turn(position(units, ground=GROUND, allotments=LONG), schooled)
    assert (305 in game.state.at) != schooled


@pytest.mark.parametrize("phasing", ["India", "Pakistan"])
def test_every_plan_of_the_general_is_schooled(phasing):
    game, strategy = position("IN-ARM1 0309, PA-ARM1 0812", ground=GROUND, phasing=phasing).game, SHOWDOWN.strategy
    plans = strategy.plans(game, strategy.usual(phasing, 1), 1)
    assert len(plans) > 2 and all(plan.posture.schooled for plan in plans)
