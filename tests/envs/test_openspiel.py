import copy
import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import wartable
from tests.conformance.playouts import SOAK, Case
from tests.envs.episodes import DEFAULTS, EXAMPLES, MELEES, SCENARIOS, length, nodes, random_action, shown, spiel
from wartable import IllegalAction, WartableError
from wartable.envs.openspiel import Bot
from wartable.envs.pettingzoo import env

RAID = Case("showdown", str(EXAMPLES / "learn.toml"), {})


@pytest.mark.parametrize("case", [*(SCENARIOS if SOAK else DEFAULTS), RAID], ids=str)
def test_openspiels_random_simulation_test_passes(case):
    game = spiel(case, max_answers=0 if case == RAID else length(12, 500))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def searcher(game, simulations):
    random = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, random), 2, simulations, random_state=random)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, random.random_sample))
    return bot


def play_out(state, bots):
    random = Random(1)
    while not state.is_terminal():
        action = random_action(state, random) if state.is_chance_node() else bots[state.current_player()].step(state)
        state.apply_action_with_legality_check(action)
    return state.returns()


def test_information_set_mcts_finishes_a_game_against_the_staff(tmp_path):
    game = spiel(RAID)
    state = game.new_initial_state()
    returns = play_out(state, [Bot("staff", 1), searcher(game, 4)])
    state.wartable_game.save(tmp_path / "played.wartable")
    result = wartable.load(tmp_path / "played.wartable").result
    assert returns == {"India": [1, -1], "Pakistan": [-1, 1], None: [0, 0]}[result.winner]


@pytest.mark.parametrize("case", MELEES, ids=str)
def test_it_searches_every_game_with_its_own_sampler_and_the_staff_keeps_to_the_legal_actions(case):
    game = spiel(case, max_answers=60 if SOAK else 8)
    for seat in (0, 1) if SOAK else (0,):
        state, bots = game.new_initial_state(), {seat: searcher(game, 20 if SOAK else 4), 1 - seat: Bot("staff", 1)}
        bots[seat].set_resampler(None)
        play_out(state, bots)
        first, second = state.wartable_game.rules.scores(state.wartable_game.state).values()
        assert state.wartable_game.over or state.returns() == [np.sign(first - second), np.sign(second - first)]


def test_a_bot_can_be_driven_from_openspiels_own_code():
    game = spiel(RAID)
    bots = [pyspiel.make_uniform_random_bot(0, 1), Bot("staff", 1)]
    assert pyspiel.evaluate_bots(game.new_initial_state(), bots, 1) == [-1, 1]


def test_a_dies_face_is_its_action_and_a_draw_has_its_weights():
    state = spiel(DEFAULTS[0]).new_initial_state()
    assert state.chance_outcomes() == [(face, 1 / 6) for face in range(1, 7)]
    with pytest.raises(IllegalAction, match="not an outcome"):
        state.apply_action(0)
    state.apply_action(5)
    assert "5" in state.wartable_game.log("India")[-1].text or state.wartable_game.log("India")[-1].dice == [5]
    assert state.history() == [5]


def test_it_has_pettingzoos_actions_and_observations():
    game, table = spiel(Case("ipw", "1971-east", {})), env("ipw", "1971-east")
    state = game.new_initial_state()
    table.reset(seed=1)
    player = state.current_player()
    seen = table.observe(game.sides[player])
    assert np.array_equal(state.observation_tensor(player), seen["observation"])
    assert state.legal_actions_mask() == seen["action_mask"].tolist()
    assert tuple(state.action_to_string(0, n) for n in range(game.num_distinct_actions())) == table.actions.names
    observer = observation.make_observation(game)
    observer.set_from(state, player)
    assert {name: part.shape for name, part in observer.dict.items()} == table.layout.shapes


def test_openspiels_learning_environment_takes_it():
    step = rl_environment.Environment(spiel(RAID, planes=False)).reset()
    assert len(step.observations["info_state"][0]) == spiel(RAID, planes=False).layout.size


def test_recall_is_perfect():
    """Two orders of the same moves come to one position, and are told apart long afterwards."""

    def played(*units):
        state = spiel(DEFAULTS[0]).new_initial_state()
        hexes = {"PA-INF1": "hex:3219", "PA-INF2": "hex:3215"}
        script = [f"unit:{units[0]}", hexes[units[0]], "automatic", f"unit:{units[1]}", hexes[units[1]]]
        for action in 1, 1:
            state.apply_action(action)
        for answer in (*script, "automatic"):
            for action in state.actions_for(answer):
                state.apply_action(action)
        return state

    one, other = played("PA-INF1", "PA-INF2"), played("PA-INF2", "PA-INF1")
    for player in 0, 1:
        assert one.observation_string(player) == other.observation_string(player)
        assert one.information_state_string(player) != other.information_state_string(player)


def test_each_of_a_players_nodes_has_a_new_information_state_however_often_it_is_asked_for():
    game = spiel(MELEES[0], max_answers=60)
    state, met = game.new_initial_state(), []
    for _ in nodes(state, 1):
        if state.current_player() >= 0:
            met.append(state.information_state_string())
    assert len(set(met)) == len(met) > 60
    again = game.new_initial_state()
    for action in state.history():
        again.apply_action(action)
    assert shown(again, 0) == shown(state, 0) and shown(again, 1) == shown(state, 1)


@pytest.mark.parametrize("case", MELEES, ids=str)
def test_copies_carry_on_identically_and_apart(case):
    game = spiel(case)
    state = game.new_initial_state()
    next(_ for n, _ in enumerate(nodes(state, 1)) if n > 30 and state._episode.begun)
    text = pyspiel.serialize_game_and_state(game, state)
    copies = state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))
    futures = []
    for each in (state, *copies, pyspiel.deserialize_game_and_state(text)[1]):
        random = Random(1)
        for _ in range(25):
            each.apply_action(random_action(each, random))
        futures.append((str(each), each.history(), shown(each, 0), shown(each, 1)))
    assert futures.count(futures[0]) == len(futures)


def test_parameters_survive_the_games_string(tmp_path):
    (path := tmp_path / "raid (2), a=b.toml").write_text((EXAMPLES / "learn.toml").read_text())
    for game, title in (
        (pyspiel.load_game("wartable_ipw(scenario='1971',options=air:off;intervention)"), "1971"),
        (pyspiel.load_game("wartable_ipw", {"scenario": "1971", "options": "air=off, intervention"}), "1971"),
        (pyspiel.load_game("wartable_showdown", {"scenario": str(path)}), path.name),
    ):
        for again in pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
            header = again.new_initial_state().wartable_game.record().header
            assert header.scenario == title and str(again) == str(game)
            assert title != "1971" or (header.options["air"], header.options["intervention"]) == (False, True)


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"scenario": "1999"}, "1999"),
        ({"options": "aire"}, "air"),
        ({"version": 1}, "version"),
        ({"max_answers": -1}, "max_"),
    ],
)
def test_a_bad_parameter_is_named(params, cause):
    with pytest.raises(WartableError, match=cause):
        pyspiel.load_game("wartable_ipw", params)
