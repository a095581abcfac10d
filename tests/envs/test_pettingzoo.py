import copy
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import wartable
from tests.conformance.playouts import SOAK
from tests.envs.episodes import DEFAULTS, EXAMPLES, MELEES, SCENARIOS, legal, length, live, questions
from wartable import IllegalAction, WartableError
from wartable.envs.pettingzoo import env

RAID = EXAMPLES / "learn.toml"

# The agents are named as the rulebooks name them, and a mask comes in a dictionary, as in PettingZoo's own board games.
pytestmark = [
    pytest.mark.filterwarnings(f"ignore:{advice}")
    for advice in ("We recommend agents", "Observation is not", "Observation space for each", "Action mask numpy")
]


@pytest.mark.parametrize("case", SCENARIOS if SOAK else DEFAULTS, ids=str)
def test_pettingzoos_own_tests_pass(case):
    api_test(env(case.game, case.scenario, max_answers=length(40, 500)), num_cycles=10_000)
    seed_test(lambda: env(case.game, case.scenario), num_cycles=length(30, 100))


def test_they_pass_to_the_end_of_a_game_and_with_an_opponent_or_a_margin():
    api_test(env("showdown", RAID, reward="margin"), num_cycles=1000)
    api_test(env("showdown", RAID, opponents={"India": "staff"}), num_cycles=1000)
    seed_test(lambda: env("showdown", RAID, opponents={"Pakistan": "random"}, free_form=True), num_cycles=50)


def future(table, steps):
    random, seen = Random(5), []
    for agent in table.agent_iter(steps):
        observation, *rest = table.last()
        seen.append((agent, observation["observation"].tobytes(), observation["action_mask"].tobytes(), rest))
        table.step(random.choice(legal(table)) if live(table) else None)
    return seen, table.game.record()


def in_mid_combat(table):
    """Just after the first action of an answer, if any takes two."""
    game = table.game
    fighting = game.decision.kind in ("reply", "shoot", "retreat") or game.rules.position(game.state, None).battle
    if fighting and (long := [a for o in game.decision.options if len(a := table.actions_for(o)) > 1]):
        table.step(long[0][0])
    return fighting


@pytest.mark.parametrize("opponent", [None, "random", "staff"])
@pytest.mark.parametrize("case", MELEES, ids=str)
def test_a_copy_and_a_pickle_made_in_mid_combat_carry_on_identically(case, opponent):
    second = next(title.sides[1] for title in wartable.games() if title.id == case.game)
    options = {"orders": "ask"} if case.game == "ww3" else {}
    table = env(case.game, case.scenario, options, opponents=opponent and {second: opponent}, reward="margin")
    next(_ for seed in range(9) for _ in questions(table, seed) if in_mid_combat(table))
    copies = copy.deepcopy(table), pickle.loads(pickle.dumps(table))
    expected = future(table, 40)
    assert all(future(each, 40) == expected for each in copies)
    for each in table, *copies:
        each.reset()
    assert len({each.game.record().header.seed for each in (table, *copies)}) == 1


def test_a_pickle_opens_in_another_process_without_its_scenario_file(tmp_path):
    (scenario := tmp_path / "raid.toml").write_text(RAID.read_text())
    (tmp_path / "env").write_bytes(pickle.dumps(env("showdown", scenario)))
    scenario.unlink()
    code = "import pickle; e = pickle.load(open('env', 'rb')); e.reset(seed=1); print(e.layout.units[0])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "IN-ARM1\n"


def totals(table, seed, players):
    table.reset(seed=seed)
    rewards = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        rewards[agent] += table.last(observe=False)[1]
        action = table.advice(players[agent]) if live(table) else None
        assert action is None or action in legal(table)
        table.step(action)
    return rewards


def test_a_teachers_actions_play_the_game_that_it_would_and_the_episode_is_saved_for_the_board(tmp_path):
    def players():
        return {"India": wartable.bot("random", 1), "Pakistan": wartable.bot("staff", 1)}

    table, game, bots = env("showdown", RAID), wartable.new_game("showdown", RAID, seed=3), players()
    assert totals(table, 3, players()) == {"India": -1, "Pakistan": 1}
    while not game.over:
        game.apply(bots[game.decision.side].choose(game))
    table.game.save(tmp_path / "episode.wartable")
    assert wartable.load(tmp_path / "episode.wartable").record() == game.record()
    margin = game.result.scores["Pakistan"] - game.result.scores["India"]
    assert totals(env("showdown", RAID, reward="margin"), 3, players()) == {"India": -margin, "Pakistan": margin}


def test_a_side_that_may_write_is_taught_the_staffs_very_answers():
    table, game = env("ww3", free_form=True, max_answers=25), wartable.new_game("ww3", seed=2)
    totals(table, 2, dict.fromkeys(table.possible_agents, wartable.bot("staff", 1)))
    staff = wartable.bot("staff", 1)
    while game.loop.act.number < table.game.loop.act.number or game.state != table.game.state:
        game.apply(staff.choose(game))
    assert game.log() == table.game.log()


@pytest.mark.parametrize(("game", "scenario"), [("ww3", "pick-up"), ("taiwan", "res-nullius")])
def test_a_teacher_keeps_to_the_mask_where_its_own_answers_are_not_listed(game, scenario):
    table = env(game, scenario, max_answers=length(25, 300))
    totals(table, 2, dict.fromkeys(table.possible_agents, wartable.bot("staff", 1)))
    assert table.game.rules.progress(table.game.state)[0] >= 1


def test_a_teacher_follows_a_pupil_who_has_begun_another_answer():
    table, staff = env("showdown"), wartable.bot("staff", 1)
    table.reset(seed=1)
    table.step("unit:PA-ARM1")
    first = table.advice(staff)
    table.step(next(action for action in legal(table) if abs(action - first) == 1))
    assert table.advice(staff) in legal(table)


def test_an_opponent_may_be_ones_own_and_may_end_the_game_before_the_agent_is_asked():
    class First:
        def __init__(self, seed):
            pass

        def choose(self, game):
            return game.decision.options[0]

    table = env("showdown", RAID, opponents={"India": First}, max_answers=1)
    table.reset(seed=1)
    while live(table):
        table.step(legal(table)[0])
    assert table.agents == ["Pakistan"] and table.last(observe=False)[1:4] == (0, False, True)
    table.step(None)
    assert not table.agents


def test_a_seed_settles_the_later_games_too_and_they_differ():
    def seeds(first):
        table, found = env("showdown", RAID), []
        for seed in first, None, None:
            table.reset(seed=seed)
            found.append(table.game.record().header.seed)
        return found

    assert seeds(np.int64(4)) == seeds(4) != seeds(5) and len(set(seeds(4))) == 3


@pytest.mark.parametrize("action", [0, -1, 10**9, None, 2.5, "hex:0101", [1], np.array([1, 2])])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = env("showdown", RAID)
    table.reset(seed=1)
    twin = copy.deepcopy(table)
    with pytest.raises(IllegalAction):
        table.step(action)
    assert future(table, 3) == future(twin, 3)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"opponents": {"Indya": "staff"}}, "Indya"),
        ({"opponents": {"India": "staf"}}, "staf"),
        ({"opponents": {"India": wartable.bot("staff")}}, "a function from a seed"),
        ({"opponents": {"India": "staff", "Pakistan": "staff"}}, "no agent"),
        ({"opponents": "staff"}, "such as {'Pakistan': 'staff'}"),
        ({"scenario": 1971}, "a name in quotes"),
        ({"options": ["air"]}, "options is a dictionary"),
        ({"pack": 1}, "the path of a folder"),
        ({"reward": "score"}, "margin"),
        ({"render_mode": "svg"}, "rgb_array"),
        ({"max_answers": 0}, "max_answers"),
        ({"free_form": "Blue"}, "Blue"),
        ({"version": 7}, "version 0"),
        ({"scenario": "nowhere"}, "invasion"),
    ],
)
def test_a_bad_argument_is_named(given, cause):
    with pytest.raises(WartableError, match=cause):
        env("showdown", **given)


def test_use_out_of_order_is_explained():
    table = env("showdown", RAID, max_answers=1)
    for use in (lambda: table.step(0), lambda: table.observe("India"), table.last, lambda: [*table.agent_iter()]):
        with pytest.raises(WartableError, match="reset"):
            use()
    totals(table, 1, dict.fromkeys(table.possible_agents, wartable.bot("random", 1)))
    with pytest.raises(IllegalAction, match="over"):
        table.step(None)
    with pytest.warns(UserWarning, match="render_mode"):
        assert table.render() is None


def test_a_stranger_among_agents_and_teachers_is_explained():
    table = env("showdown", RAID, opponents={"India": "random"}, free_form=np.True_)
    table.reset(seed=1)
    assert table.action_mask("Pakistan")[table.actions.names.index("(write)")]
    for space in table.action_space, table.observation_space:
        with pytest.raises(WartableError, match="agent 'India'"):
            space("India")
    with pytest.raises(WartableError, match=r'wartable\.bot\("staff"\)'):
        table.advice("staff")


def test_rendering(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    if SOAK:
        render_test(lambda render_mode: env("showdown", RAID, render_mode=render_mode))
    table = env("showdown", RAID, render_mode="rgb_array")
    table.reset(seed=1)
    before = table.render()
    next(_ for _ in questions(table, 1) if "moves" in table.game.log()[-1].text)
    after = table.render()
    assert before.shape == after.shape == (before.shape[0], 1000, 3) and before.dtype == np.uint8
    assert 0 < (before != after).any(axis=2).mean() < 0.05

    import pygame

    table.render_mode = "human"
    assert table.render() is None and pygame.surfarray.array3d(pygame.display.get_surface()).std() > 10
    table.close()
    assert not pygame.display.get_init()


@pytest.mark.parametrize("case", MELEES, ids=str)
def test_the_text_has_a_letter_for_each_side(case):
    table = env(case.game, case.scenario, render_mode="ansi")
    table.reset(seed=1)
    chart = {letter for line in table.render().splitlines() if ". ." in line for letter in line.split()}
    assert {style.letter for style in table.game.title.styles} <= chart


@pytest.mark.parametrize(("module", "library"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_a_missing_extra_names_the_install_command(module, library, monkeypatch):
    monkeypatch.delitem(sys.modules, f"wartable.envs.{module}")
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(WartableError, match=r"pip install.*\[envs\]"):
        __import__(f"wartable.envs.{module}")
