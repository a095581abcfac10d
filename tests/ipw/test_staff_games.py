"""The staff in whole games: it wins against poor play, keeps to the limits, and can take over at any question."""

from random import Random

import pytest

import wartable
from tests.tables import answers, answers_elsewhere


@pytest.mark.parametrize("side", ["India", "Pakistan"])
def test_it_beats_random_play_from_either_side(side):
    game, staff, other = wartable.new_game("ipw", "1965", seed=1), wartable.bot("staff", 1), wartable.bot("random", 1)
    while not game.over:
        game.apply((staff if game.decision.side == side else other).choose(game))
    assert game.result.winner == side


def test_it_neither_overstacks_nor_strands_an_aircraft():
    game = wartable.new_game("ipw", "1990b", seed=2)
    answers(game, wartable.bot("staff", 2), 4)
    rules = {line.rule for line in game.log()}
    assert {"5.3-c", "8.1-a", "13.2-a", "14.3-m"} <= rules
    assert rules.isdisjoint({"6.0-d", "12.3-c", "12.2-h", "12.1-b"})


def test_the_same_seed_gives_the_same_choices_in_another_process_and_after_another_game():
    staff = wartable.bot("staff", 4)
    answers(wartable.new_game("ipw", "1971-east", seed=9), staff, 2)
    here = answers(wartable.new_game("ipw", "1971-east", seed=4), staff, 3)
    assert answers_elsewhere("ipw", "1971-east", 4, 3) == here


def test_a_fresh_staff_answers_each_kind_of_question_in_a_random_game_alike_twice():
    game = wartable.new_game("ipw", "1990c", seed=3, options={"intervention": True})
    random, asked = Random(3), set()
    while game.state.turn < 4 and not game.over:
        decision = game.decision
        if (question := (decision.kind, decision.side)) not in asked:
            asked.add(question)
            one, other = (wartable.bot("staff", 3).choose(game) for _ in range(2))
            assert str(one) == str(other)
            game.clone().apply(str(one))
        game.apply(random.choice(decision.options))
    assert {"move", "destination", "flight", "react", "strike", "weapon", "base"} <= {kind for kind, _ in asked}
