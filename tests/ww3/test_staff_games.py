"""The staff's armies, and the staff in whole games."""

from random import Random

import pytest

import wartable
from tests.tables import answers, answers_elsewhere
from tests.ww3.positions import group, position, stand
from wartable.engine.views.tabletop import Muster
from wartable.games.ww3.lists import check
from wartable.games.ww3.staff.army import army_for


@pytest.fixture(scope="module")
def armoury():
    return wartable.new_game("ww3", "pick-up", seed=1).state.kit.armoury


@pytest.mark.parametrize("defends", [False, True])
def test_its_army_is_legal_and_spends_the_budget(armoury, defends):
    random = Random(1)
    budgets = [25, 26, 20_000, *(round(25 * 800 ** random.random()) for _ in range(40))]
    for seed, points in enumerate(budgets):
        terms = Muster(points, defends, traits=seed % 2 == 0)
        checked = check(armoury, army_for(armoury, terms, seed), terms)
        assert not checked.faults, terms
        assert 0.85 * points <= checked.points <= points, terms


def test_a_seed_fixes_the_army_and_another_changes_it(armoury):
    one, same, other = (army_for(armoury, Muster(1500, False, False), seed) for seed in (1, 1, 2))
    assert one == same != other


def test_a_large_army_has_guns_and_aircraft_and_a_defender_has_field_works(armoury):
    army = army_for(armoury, Muster(6000, True, False), 1)
    kinds = {armoury.makes[id].kind for group in army.groups for id, _ in group.stands}
    assert {"vehicle", "foot", "battery", "aircraft"} <= kinds
    assert army.dug_in
    assert army.obstacles


@pytest.mark.parametrize("side", ["Blue", "Red"])
def test_it_beats_random_play_from_either_side(side):
    game, staff, other = wartable.new_game("ww3", seed=1), wartable.bot("staff", 1), wartable.bot("random", 1)
    while not game.over:
        game.apply((staff if game.decision.side == side else other).choose(game))
    assert game.result.winner == side


@pytest.mark.parametrize("scenario", ["crossroads", "pick-up"])
def test_against_itself_it_fights_until_an_army_breaks(scenario):
    game = wartable.new_game("ww3", scenario, seed=1)
    answers(game, wartable.bot("staff", 1), 99)
    assert game.result.level == "victory by morale"


def test_the_same_seed_gives_the_same_choices_in_another_process_and_after_another_game():
    staff = wartable.bot("staff", 4)
    answers(wartable.new_game("ww3", seed=9), staff, 2)
    here = answers(wartable.new_game("ww3", "sinai", seed=4), staff, 2)
    assert answers_elsewhere("ww3", "sinai", 4, 2) == here


def test_it_does_not_know_what_the_obstacles_are():
    """They lie across its way, so a staff that looked would keep its tanks off one kind and not the other."""

    def first_move(kind):
        blue, red = group(stand("a", "m60", (6000, 3000))), group(stand("x", "t72", (6000, 11_000)))
        line = [{"at": (x, 3790), "kind": kind} for x in range(5000, 7001, 250)]
        game, staff = position(blue, red, defender="Red", obstacles=line).game, wartable.bot("staff", 1)
        game.apply(staff.choose(game))
        return str(staff.choose(game))

    assert first_move("anti-tank") == first_move("anti-personnel")


def test_a_fresh_staff_answers_each_kind_of_question_in_a_random_game_alike_twice():
    options = {"points": 900, "defender": "Red", "orders": "ask", "smoke": True}
    game, random, asked = wartable.new_game("ww3", "pick-up", seed=3, options=options), Random(3), set()
    while game.state.turn < 5 and not game.over:
        decision = game.decision
        if (question := (decision.kind, decision.side)) not in asked:
            asked.add(question)
            one, other = (wartable.bot("staff", 3).choose(game) for _ in range(2))
            assert str(one) == str(other)
            game.clone().apply(str(one))
        game.apply(random.choice(decision.options))
    assert {"muster", "edge", "deploy", "march", "route", "order", "option"} <= {kind for kind, _ in asked}
