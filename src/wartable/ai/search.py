"""Choosing among plans: all are rehearsed with the same dice, and the worse half is dropped, again and again."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil, log2
from random import Random
from typing import Any

from wartable.ai.rehearsal import MOST_TRIALS, rehearse
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Strategy

PROPOSALS_UNTIL = 0.6  # of the work
VARIATIONS_UNTIL = 0.8  # and the rest is for a final between the two best
CONVINCING = 4  # trials in which a challenger can win the final, however many the holder has had
DOUBT = 1.0  # a plan's merit counts for as much as this many trials

Plans = list[Plan[Any]]


class _OutOfWork(Exception):
    pass


class Search:
    """It never spends more than its work: a rehearsal that would is broken off, and counts for nothing."""

    def __init__(
        self, game: Game, strategy: Strategy[Any], seed: int, work: float, watch: Callable[[float], None]
    ) -> None:
        """`watch` is told, at each decision, the share of the work that is done. It may raise, to stop the search."""
        self._game, self._strategy, self._seed, self._watch = game, strategy, seed, watch
        self._work, self._labour = work, strategy.labour(game.state)
        self.trials: dict[Any, list[float]] = {}  # the standings that were reached, by posture
        self.spent = 0.0

    def best(self, in_hand: Plan[Any]) -> Plan[Any]:
        plans = _unlike(self._strategy.plans(self._game, in_hand, self._seed))
        if len(plans) == 1 and not self._variations(plans[0], plans):
            return plans[0]
        self._try(plans[:1], 1, self._work / 2)  # if it costs more, there is no work left to compare it with another
        if not self._tried(plans[0]):
            return plans[0]
        best, *others = self._halve(plans[: max(2, 1 + self._affordable(PROPOSALS_UNTIL))], PROPOSALS_UNTIL)
        if near := self._variations(best, plans)[: self._affordable(VARIATIONS_UNTIL)]:
            others = self._halve(near, VARIATIONS_UNTIL) or others
        return self._final(best, others[0]) if others else best

    def _variations(self, plan: Plan[Any], known: Plans) -> Plans:
        return _unlike([*known, *self._strategy.variations(self._game, plan, Random(self._seed))])[len(known) :]

    def _halve(self, plans: Plans, until: float) -> Plans:
        """The last two, the better first."""
        while len(plans) > 1:
            more = self._affordable(until) // ceil(log2(len(plans))) // len(plans)
            self._try(plans, max(1, min(map(self._tried, plans)) + more), self._work)
            plans = self._ranked(plans)
            if len(plans) <= 2:
                break
            plans = plans[: ceil(len(plans) / 2)]
        return plans

    def _final(self, holder: Plan[Any], challenger: Plan[Any]) -> Plan[Any]:
        """A few lucky trials do not unseat a plan that has come through many."""
        held = self._tried(holder)
        both = held + self._tried(challenger) + self._affordable(1)
        trials = both // 2 if both >= 2 * held else both - held
        needed = min(held / 2, CONVINCING)
        if trials < needed:
            return holder
        self._try([holder, challenger], trials, self._work)
        return self._ranked([holder, challenger])[0] if self._tried(challenger) >= needed else holder

    def _affordable(self, until: float) -> int:
        """Rehearsals, at the average cost of those so far."""
        each = self.spent / sum(map(len, self.trials.values()))
        return max(0, int((until * self._work - self.spent) / each))

    def _tried(self, plan: Plan[Any]) -> int:
        return len(self.trials.get(plan.posture, ()))

    def _ranked(self, plans: Plans) -> Plans:
        """Those that were tried, by the trials that they all have had. Of equals, the earlier."""
        plans = [plan for plan in plans if self._tried(plan)]
        common = min(map(self._tried, plans), default=0)
        return sorted(plans, key=lambda plan: -sum(self.trials[plan.posture][:common]) - DOUBT * plan.merit)

    def _try(self, plans: Plans, trials: int, limit: float) -> None:
        """Bring each plan up to so many trials, in step with the others."""

        def tick() -> None:
            if self.spent + self._labour > limit:
                raise _OutOfWork
            self.spent += self._labour
            self._watch(self.spent / self._work)

        with suppress(_OutOfWork):
            for trial in range(min(trials, MOST_TRIALS)):
                for plan in plans:
                    if self._tried(plan) == trial:
                        standing = rehearse(self._game, self._strategy, plan, self._seed, trial, tick)
                        self.trials.setdefault(plan.posture, []).append(standing)


def _unlike(plans: Plans) -> Plans:
    by_posture: dict[Any, Plan[Any]] = {}
    for plan in plans:
        by_posture.setdefault(plan.posture, plan)
    return list(by_posture.values())
