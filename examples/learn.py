"""Learn to beat `random` in a small scenario of Showdown, by policy gradients and with NumPy alone.

    python examples/learn.py

The policy is a network with one hidden layer and one output for each action. It is told nothing about the game.
"""

import argparse
import os
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the arrays are too small to gain from more

import numpy as np

import wartable
from wartable.envs.pettingzoo import env

SIDE, ENEMY = "Pakistan", "India"
HIDDEN, BATCH, RATE, CURIOSITY = 64, 16, 0.003, 0.02
FRESH = 10**9  # the first seed of the games that judge the policy, which it never trains on


class Policy:
    """The last output is its guess at the reward still to come."""

    def __init__(self, inputs, actions, random):
        self.random, self.updates = random, 0
        self.weights = [
            (random.normal(size=(inputs, HIDDEN)) / np.sqrt(inputs)).astype(np.float32),
            np.zeros(HIDDEN, np.float32),
            np.zeros((HIDDEN, actions + 1), np.float32),
            np.zeros(actions + 1, np.float32),
        ]
        self.moments = [[np.zeros_like(each), np.zeros_like(each)] for each in self.weights]

    def forward(self, seen, masks):
        into, bias, out, lean = self.weights
        hidden = np.tanh(seen @ into + bias)
        outputs = hidden @ out + lean
        logits = np.where(masks, outputs[..., :-1], -1e9)
        chances = np.exp(logits - logits.max(axis=-1, keepdims=True))
        return hidden, chances / chances.sum(axis=-1, keepdims=True), outputs[..., -1]

    def act(self, seen, mask):
        totals = self.forward(seen, mask)[1].cumsum(dtype=float)
        return int(totals.searchsorted(self.random.random() * totals[-1], "right"))

    def learn(self, seen, masks, actions, returns):
        """One step of Adam on REINFORCE with a baseline, and a bonus for entropy."""
        hidden, chances, values = self.forward(seen, masks)
        advantages, logs = returns - values, np.log(chances + 1e-12)
        push = -chances * advantages[:, None]
        push[np.arange(len(actions)), actions] += advantages
        push -= CURIOSITY * chances * (logs - (chances * logs).sum(axis=1, keepdims=True))
        outputs = np.column_stack([push, advantages / 4]) / len(actions)
        inner = outputs @ self.weights[2].T * (1 - hidden**2)
        self.updates += 1
        slopes = seen.T @ inner, inner.sum(axis=0), hidden.T @ outputs, outputs.sum(axis=0)
        for weights, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            weights += RATE * mean / (1 - 0.9**self.updates) / (np.sqrt(square / (1 - 0.999**self.updates)) + 1e-8)


def play(table, policy, seed):
    """One game: what was seen, the masks, the actions, and the reward that came after each."""
    table.reset(seed=seed)
    steps, rewards = [], []
    for _ in table.agent_iter():
        observation, reward, over, _, _ = table.last()
        rewards.append(reward)
        seen, mask = observation["observation"], observation["action_mask"]
        action = None if over else policy.act(seen, mask)
        steps.append((seen, mask, action))
        table.step(action)
    to_come = np.cumsum(rewards[:0:-1], dtype=np.float32)[::-1] / 2
    return [(*step, later) for step, later in zip(steps, to_come, strict=False)]


def won(table, policy, seed):
    play(table, policy, seed)
    return table.game.result.winner == SIDE


def random_wins(table, seed):
    table.reset(seed=seed)
    player = wartable.bot("random", seed)
    while not table.game.over:
        table.step(player.choose(table.game))
    return table.game.result.winner == SIDE


def report(who, wins):
    """With Wilson's 95% interval."""
    n, z = len(wins), 1.96
    middle = (sum(wins) + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(sum(wins) * (n - sum(wins)) / n + z**2 / 4) / (n + z**2)
    print(f"{who}: wins {sum(wins)} of {n}, {sum(wins) / n:.1%} ({abs(middle - half):.1%} to {middle + half:.1%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=12_000, help="to learn from")
    parser.add_argument("--trials", type=int, default=500, help="fresh games, before and after")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.games < 0 or given.trials < 1 or given.seed < 0:
        parser.error("--games and --seed cannot be negative, and --trials is at least 1")

    scenario = Path(__file__).with_suffix(".toml")
    table = env("showdown", scenario, opponents={ENEMY: "random"}, reward="margin", planes=False)
    random = np.random.default_rng(given.seed)
    policy = Policy(table.layout.size, len(table.actions), random)
    fresh = range(FRESH, FRESH + given.trials)
    report("random", [random_wins(table, seed) for seed in fresh])
    report("before", [won(table, policy, seed) for seed in fresh])

    wins = []
    for batch in range(1, given.games // BATCH + 1):
        steps = []
        for seed in random.integers(FRESH, size=BATCH):
            steps += play(table, policy, seed)
            wins.append(table.game.result.winner == SIDE)
        policy.learn(*map(np.array, zip(*steps, strict=True)))
        if batch % 50 == 0:
            print(f"  {len(wins)} games, {time.process_time():.0f} s: won {np.mean(wins[-50 * BATCH :]):.0%} lately")
    report("after", [won(table, policy, seed) for seed in fresh])


if __name__ == "__main__":
    main()
