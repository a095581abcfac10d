"""Games that give the environments nothing of their own."""

from dataclasses import replace

import numpy as np
import pytest

from tests.engine.duel import DuelRules, duel_title
from tests.envs.episodes import MELEES, shown
from tests.toolkit.installing import install, python
from wartable.engine import registry
from wartable.engine.views import Board
from wartable.envs import openspiel
from wartable.envs.pettingzoo import env

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

MILLFORD = """
import copy, pickle, pyspiel, wartable, wartable.envs.openspiel
from pettingzoo.test import api_test, seed_test
from wartable.envs.pettingzoo import env

api_test(env("millford"), num_cycles=500)
seed_test(lambda: env("millford"), num_cycles=20)
pyspiel.random_sim_test(pyspiel.load_game("wartable_millford"), num_sims=1, serialize=True, verbose=False)
table = env("millford", render_mode="ansi")
table.reset(seed=1)
table, staff = pickle.loads(pickle.dumps(copy.deepcopy(table))), wartable.bot("staff", 1)
while not table.game.over:
    table.step(table.advice(staff))
assert table.game.result.level in table.render() and table.layout.units and "own attack" in table.layout.planes
"""


def test_a_game_from_another_package_has_both_environments(tmp_path):
    assert "Passed API test" in python(install(tmp_path), tmp_path, "-c", MILLFORD).stdout


@pytest.mark.parametrize("case", [MELEES[0], MELEES[2]], ids=str)
def test_reading_the_views_puts_the_units_where_the_games_own_reading_does(case, monkeypatch):
    own = env(case.game, case.scenario, max_answers=25)
    monkeypatch.setitem(registry.titles(), case.game, replace(registry.title(case.game), research=None))
    plain = env(case.game, case.scenario)
    plain.reset(seed=1)
    assert plain.layout.units == own.layout.units and plain.layout.features != own.layout.features
    random = np.random.default_rng(1)
    own.reset(seed=1)
    for _ in range(25):
        side, answer = own.agent_selection, own.game.decision.options[random.integers(len(own.game.decision.options))]
        a, b = (table.layout.split(table.observe(side)["observation"]) for table in (own, plain))
        on_the_map = b["units"][:, 1] > 0
        assert on_the_map.any() and np.array_equal(a["units"][on_the_map, :4], b["units"][on_the_map, :4])
        assert np.array_equal(a["planes"][-5:], b["planes"][-5:])
        for table in own, plain:
            for action in table.actions_for(answer.id):
                table.step(action)


def test_a_game_with_secrets_and_a_weighted_draw_but_no_map(tmp_path, monkeypatch):
    title = duel_title(tmp_path)
    monkeypatch.setitem(registry.titles(), "duel", title)
    monkeypatch.setattr(DuelRules, "board", lambda self: Board("Duel", "", list(title.styles), [], [], [], []))
    state = type("Duel", (openspiel.Game,), {"title": title})({}).new_initial_state()

    def played(blue, *answers):
        twin = state.clone()
        for action in 1, blue:
            twin.apply_action(action)
        for answer in answers:
            for action in twin.actions_for(answer):
                twin.apply_action(action)
        return twin

    assert played(1, "lottery").chance_outcomes() == [(0, 0.75), (1, 0.25)]
    empty, full = played(1, "fight"), played(3, "fight")
    assert empty.current_player() == full.current_player() == 1 and len(empty.legal_actions()) == 1
    assert shown(played(1, "fight", "bid:0"), 0) == shown(played(3, "fight", "bid:2"), 0)
