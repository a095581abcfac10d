import runpy
import sys

import numpy as np
import pytest

from tests.envs.episodes import EXAMPLES


@pytest.fixture
def learn(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # so that the example's own setting is undone
    return runpy.run_path(str(EXAMPLES / "learn.py"))


def test_the_example_runs(learn, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["learn.py", "--games", "48", "--trials", "10"])
    learn["main"]()
    assert [line.split(": wins")[0] for line in capsys.readouterr().out.splitlines()] == ["random", "before", "after"]


def test_its_policy_learns_which_legal_action_each_observation_rewards(learn):
    random = np.random.default_rng(0)
    policy, seen, mask = learn["Policy"](2, 4, random), np.eye(2, dtype=np.float32), np.array([1, 1, 1, 0])
    for _ in range(60):
        shown = random.integers(2, size=16)
        actions = np.array([policy.act(seen[n], mask) for n in shown])
        assert 3 not in actions
        policy.learn(seen[shown], np.tile(mask, (16, 1)), actions, (actions == shown + 1).astype(np.float32))
    assert (policy.forward(seen, mask)[1][[0, 1], [1, 2]] > 0.9).all()


def test_its_interval_is_wilsons(learn, capsys):
    learn["report"]("x", [True] * 81 + [False] * 182)
    assert "30.8% (25.5% to 36.6%)" in capsys.readouterr().out
