"""The staff in whole games: it wins against poor play, gets ashore, and can take over at any question."""

from random import Random

import pytest

import wartable
from tests.tables import answers, answers_elsewhere


@pytest.mark.parametrize("side", ["PRC", "Allies"])
def test_it_beats_random_play_from_either_side(side):
    game = wartable.new_game("taiwan", "kaohsiung", seed=1)
    staff, other = wartable.bot("staff", 1), wartable.bot("random", 1)
    while not game.over:
        game.apply((staff if game.decision.side == side else other).choose(game))
    assert game.result.winner == side


def test_in_the_campaign_it_brings_its_amphibious_regiments_ashore():
    game, staff = wartable.new_game("taiwan", "red-dragon", seed=3), wartable.bot("staff", 3)
    regiments = [game.rules.kit.unit_numbers[f"PRC-1AM-{n}"] for n in (1, 2, 3)]

    def ashore():
        return any(game.state.at[regiment] in game.rules.kit.island.land for regiment in regiments)

    while not ashore() and game.state.turn <= 5:
        game.apply(staff.choose(game))
    assert ashore()


def test_the_same_seed_gives_the_same_choices_in_another_process_and_after_another_game():
    staff = wartable.bot("staff", 4)
    answers(wartable.new_game("taiwan", "taipei", seed=9), staff, 2)
    here = answers(wartable.new_game("taiwan", "taipei", seed=4), staff, 3)
    assert answers_elsewhere("taiwan", "taipei", 4, 3) == here


def test_it_takes_over_from_another_player_at_any_question():
    game, random, asked = wartable.new_game("taiwan", "taichung", seed=3), Random(3), set()
    staff = wartable.bot("staff", 3)
    while not game.over:
        asked.add(game.decision.kind)
        game.apply(random.choice(game.decision.options) if random.random() < 0.3 else staff.choose(game))
    assert {"place", "destination", "sail", "convoy", "lift", "lift_party", "landing", "attackers", "support"} <= asked
