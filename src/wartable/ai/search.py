"""Choosing among plans: all are rehearsed with the same dice, and the worse half is dropped, again and again."""

from collections.abc import Callable
from math import ceil, log2
from random import Random
from typing import Any

from wartable.ai.rehearsal import rehearse
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Strategy

FIRST_PART = 0.7  # of the work goes to the plans that were proposed, and the rest to refining the best
DOUBT = 1.0  # a plan's merit counts for as much as this many trials
MOST_TRIALS = 48


class Search:
    def __init__(
        self, game: Game, strategy: Strategy[Any], seed: int, work: float, watch: Callable[[float], None]
    ) -> None:
        """`watch` is told, at each decision, the share of the work that is done. It may raise, to stop the search."""
        self._game, self._strategy, self._seed, self._watch = game, strategy, seed, watch
        self._work, self._labour = work, strategy.labour(game.state)
        self._trials: dict[Plan[Any], list[float]] = {}
        self.spent = 0.0

    def best(self, in_hand: Plan[Any]) -> Plan[Any]:
        plans = _unlike(self._strategy.plans(self._game, in_hand, self._seed))
        if len(plans) == 1:
            return plans[0]
        self._try(plans[0], 1)
        best = self._halve(plans, self._work * FIRST_PART)
        near = _unlike([best, *self._strategy.variations(self._game, best, Random(self._seed))])
        if len(near) == 1:
            near = self._ranked([plan for plan in plans if len(self._trials.get(plan, ())) == len(self._trials[best])])
        return self._halve(near, self._work)

    def _halve(self, plans: list[Plan[Any]], limit: float) -> Plan[Any]:
        plans = plans[: 1 + self._affordable(limit)]
        while len(plans) > 1:
            rounds, done = ceil(log2(len(plans))), [len(self._trials.get(plan, ())) for plan in plans]
            trials = max(min(done) + max(1, self._affordable(limit) // rounds // len(plans)), 1)
            if sum(max(0, trials - each) for each in done) <= self._affordable(limit) or not min(done):
                for plan in plans:
                    self._try(plan, min(trials, MOST_TRIALS))
            plans = self._ranked(plans)[: ceil(len(plans) / 2)]
        return plans[0]

    def _affordable(self, limit: float) -> int:
        """Rehearsals, at the average cost of those so far."""
        each = max(self.spent, self._labour) / sum(map(len, self._trials.values()))
        return max(0, int((limit - self.spent) / each))

    def _ranked(self, plans: list[Plan[Any]]) -> list[Plan[Any]]:
        """By the trials that they all have had. Of equals, the one proposed first."""
        common = min(len(self._trials[plan]) for plan in plans)
        return sorted(plans, key=lambda plan: -sum(self._trials[plan][:common]) - DOUBT * plan.merit)

    def _try(self, plan: Plan[Any], trials: int) -> None:
        results = self._trials.setdefault(plan, [])
        while len(results) < trials:
            results.append(rehearse(self._game, self._strategy, plan, self._seed, len(results), self._tick))

    def _tick(self) -> None:
        self.spent += self._labour
        self._watch(min(1, self.spent / self._work))


def _unlike(plans: list[Plan[Any]]) -> list[Plan[Any]]:
    by_posture: dict[Any, Plan[Any]] = {}
    for plan in plans:
        by_posture.setdefault(plan.posture, plan)
    return list(by_posture.values())
