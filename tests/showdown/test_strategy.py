"""What Showdown gives the general: plans that differ, a standing, and reasons."""

from random import Random

import pytest

import wartable
from tests.showdown.positions import position
from wartable.games.showdown import SHOWDOWN
from wartable.games.showdown.staff import Staff
from wartable.games.showdown.staff.postures import Posture

STRATEGY = SHOWDOWN.strategy
CITIES = {"0305": "city", "0705": "city", "1305": "city", "1705": "city"}
TOWNS = {"0814": "clear town", "1214": "clear town"}
IN_THE_CITIES = "IN-INF1 0305, IN-INF2 0705, IN-INF3 1305, IN-INF4 1705"


def after_its_movement(game, staff):
    game, side = game.clone(), game.state.phasing
    while game.state.phasing == side and game.state.phase != "mobile_combat":
        game.apply(staff.choose(game))
    return game.state


@pytest.mark.parametrize("side", ["India", "Pakistan"])
def test_most_of_the_plans_lead_to_positions_of_their_own(side):
    game, staff = wartable.new_game("showdown", seed=1), Staff(1)
    while (game.state.turn, game.state.phasing, game.state.phase) != (2, side, "movement"):
        game.apply(staff.choose(game))
    plans = STRATEGY.plans(game, STRATEGY.usual(side, 1), 1)
    plans += STRATEGY.variations(game, plans[0], Random(1))
    positions = {tuple(after_its_movement(game, STRATEGY.staff(side, plan, 1)).at) for plan in plans}
    assert len({plan.idea for plan in plans}) == len({plan.posture for plan in plans})
    assert len(positions) >= 5


@pytest.mark.parametrize(("entry", "enters"), [("now", True), ("later", False)])
def test_a_plan_says_when_india_enters_an_empty_city(entry, enters):
    game = position("IN-INF1 0306, PA-INF1 1901", ground=CITIES).game
    assert (305 in after_its_movement(game, Staff(1, Posture(entry=entry))).at) == enters


def test_the_standing_follows_the_objectives_and_ends_at_the_verdict():
    def table(units):
        return position(units, ground=CITIES | TOWNS, turn=6)

    winning = table(f"{IN_THE_CITIES}, PA-INF1 1901")
    spoiled = table(f"{IN_THE_CITIES}, PA-INF1 0814")
    losing = table("IN-INF1 1919, PA-INF1 0814, PA-INF2 1214")
    high, middle, low = (STRATEGY.standing(each.game.state) for each in (winning, spoiled, losing))
    assert high > middle > low
    assert high > 0.3 and low < -0.3
    winning.game.resign("Pakistan")
    assert STRATEGY.standing(winning.game.state) == 1


def test_the_standing_reads_no_secret():
    def standing(stock):
        table = position("IN-ARM1 0306, PA-ARM1 0812", ground=CITIES | TOWNS, released=True, pakistan={"stock": stock})
        return STRATEGY.standing(table.game.state)

    assert standing(0) == standing(9)


def test_advice_speaks_of_the_move_that_is_advised():
    def reason(table, answer):
        plan = STRATEGY.usual(table.game.decision.side, 1)
        return STRATEGY.reason(table.game, plan, table.game.decision.accept(answer))

    marching = position("IN-ARM1 0309, PA-INF1 0305", ground=CITIES).do("unit:IN-ARM1")
    assert reason(marching, "hex:0306").startswith("IN-ARM1 closes with PA-INF1")
    fighting = position("IN-ARM1 1011, PA-INF1 1010", "combat", result="De").do("hex:1010")
    assert "6 rolls in 6 hurt or drive back PA-INF1" in reason(fighting, "with:IN-ARM1")
