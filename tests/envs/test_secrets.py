"""Twin games that differ in one secret must look alike to the side that may not know it."""

import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.conformance.playouts import SOAK, Case
from tests.envs.episodes import DEFAULTS, MELEES, length, nodes, random_action, shown, spiel

# Each with the open answers to play, and the rules whose secrets must be met in them.
SECRETIVE = [
    (DEFAULTS[0], 4, {"12.0-a", "12.0-b", "7.1-c"}),
    (MELEES[0], 60, {"8.2.1-b"}),
    (Case("ww3", "sinai", {}), 3, {"engineering-d"}),
    (Case("ww3", "pick-up", {}), 2, {"types-a"}),
    (Case("taiwan", "res-nullius", {}), 150, {"S22.6.1-c"}),
]
EACH = 10 if SOAK else 3  # of a kind


def named(value):
    return str(value) if isinstance(value, Case) else ""


def after(state, option):
    twin = state.clone()
    for action in [int(option.id)] if state.is_chance_node() else state.actions_for(option):
        twin.apply_action(action)
    return twin


def on_the_board(state, player):
    game = state.wartable_game
    side = game.title.sides[player]
    asked = not game.over and game.decision.side == side and game.decision.options
    return game.rules.position(game.state, side), game.log(side), state.current_player(), asked


@pytest.mark.parametrize(("case", "answers", "secrets"), SECRETIVE, ids=named)
def test_twins_that_part_at_a_secret_answer_or_roll_differ_only_for_its_owner(case, answers, secrets):
    state, tried, hidden = spiel(case, max_answers=length(answers)).new_initial_state(), Counter(), set()
    for _ in nodes(state, 2):
        if state.is_terminal() or state._episode.begun or not (decision := state.wartable_game.decision).private:
            continue
        if tried[decision.rule] >= EACH and decision.rule in hidden | (set(tried) - secrets):
            continue
        tried[decision.rule] += 1
        for twins in combinations([after(state, option) for option in decision.options[:4]], 2):
            for player in 0, 1:
                if player == state.current_player():
                    assert len({twin.information_state_string(player) for twin in twins}) == 2
                elif on_the_board(twins[0], player) == on_the_board(twins[1], player):
                    assert shown(twins[0], player) == shown(twins[1], player)
                    hidden.add(decision.rule)
    assert secrets <= hidden


def test_secret_orders_and_the_number_of_secret_steps_do_not_show():
    state = spiel(MELEES[2], free_form="Blue;Red").new_initial_state()
    next(_ for _ in nodes(state, 1) if not state.is_chance_node())
    player, game = state.current_player(), state.wartable_game
    stand = next(c.id for c in game.rules.position(game.state, None).counters if c.side == game.decision.side)
    before, own = shown(state, 1 - player), shown(state, player)
    for action in state.actions_for(f"orders:hold:{stand}"):
        state.apply_action(action)
        assert shown(state, 1 - player) == before
    assert all(now != then for now, then in zip(shown(state, player)[:3], own, strict=False))


@pytest.mark.parametrize(
    ("case", "answers", "secrets"), [*SECRETIVE, (MELEES[1], 25, set()), (MELEES[3], 25, set())], ids=named
)
def test_a_resampled_state_looks_the_same_to_its_player_and_keeps_none_of_the_true_secrets(case, answers, secrets):
    state, met, differed = spiel(case, max_answers=length(answers)).new_initial_state(), Counter(), False
    for n, _ in enumerate(nodes(state, 2)):
        game = state.wartable_game
        key = None if game.over else (game.decision.side, game.decision.rule, state._episode.begun)
        met[key] += 1
        if met[key] > (EACH if SOAK else 1):
            continue
        for player, side in enumerate(game.title.sides):
            drawn = state.resample_from_infostate(player, Random(n).random)
            assert shown(drawn, player) == shown(state, player) and drawn.current_player() == state.current_player()
            differed |= drawn.wartable_game.state != game.state

            twin = state.clone()
            if not game.over:
                twin.wartable_game.loop.redraw(game.rules.redraw(game.state, side, Random(n)))
            assert shown(twin, player) == shown(state, player)
            if game.over or not game.decision.private or game.decision.side == side:  # or the twin's would not fit it
                again = twin.resample_from_infostate(player, Random(n).random)
                assert shown(again, 1 - player) == shown(drawn, 1 - player)

            random = Random(n)
            for _ in range(4):
                if not drawn.is_terminal():
                    drawn.apply_action(random_action(drawn, random))
            if len(met) % 8 == 0 or SOAK:
                copy = pickle.loads(pickle.dumps(drawn))
                assert str(copy) == str(drawn) and shown(copy, player) == shown(drawn, player)
    assert differed == bool(secrets)


def test_the_other_side_of_a_resampled_state_does_not_recall_its_true_secret():
    def drawn(die):
        state = spiel(DEFAULTS[0]).new_initial_state()
        for action in die, 3:
            state.apply_action(action)
        return state, state.resample_from_infostate(1, Random(1).random)

    (low, from_low), (high, from_high) = drawn(1), drawn(6)
    assert low.information_state_string(0) != high.information_state_string(0)
    assert shown(from_low, 0) == shown(from_high, 0) and not from_low.history()
    others = [low.resample_from_infostate(1, Random(seed).random) for seed in range(40)]
    stocks = {each.information_state_string(0): each.wartable_game.state.stocks["India"] for each in others}
    assert len(stocks) == len(set(stocks.values())) == 6
