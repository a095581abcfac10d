"""Playing a plan forward on a fair copy, with dice that are common to all the plans that are compared."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any
from zlib import crc32

from wartable.engine.decisions import CHANCE, Decision, Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Strategy

GOLDEN = (5**0.5 - 1) / 2
MOST_DECISIONS = 20_000


class CommonDice:
    """A roll is keyed by its rule and its place among the mover's rolls under that rule, so two plans of different
    lengths have the same luck. From one trial to the next each roll steps evenly through its outcomes.
    """

    def __init__(self, seed: int, trial: int) -> None:
        self._seed, self._trial = seed, trial
        self._rolled = Counter[tuple[str | None, str]]()

    def roll(self, decision: Decision[Any], mover: str | None) -> Option[Any]:
        key = mover, decision.rule
        self._rolled[key] += 1
        mixed = crc32(f"{self._seed}/{key}/{self._rolled[key]}".encode()) * 0x9E3779B97F4A7C15 % 2**64
        start, stride = (mixed >> 32) / 2**32, GOLDEN * (1 + mixed % 64)
        totals = list(accumulate(decision.weights))
        return decision.options[bisect_right(totals, int((start + stride * self._trial) % 1 * totals[-1]))]


def rehearse(
    game: Game, strategy: Strategy[Any], plan: Plan[Any], seed: int, trial: int, tick: Callable[[], None]
) -> float:
    """The deciding side's standing after its plan and the likely reply. `tick` is called at each decision."""
    side, sides = game.decision.side, game.title.sides
    copy = game.fair_copy(side, seed + trial)
    loop, start, dice = copy.loop, copy.state.copy(), CommonDice(seed, trial)
    start.kit = copy.state.kit
    staffs = {each: strategy.staff(each, plan if each == side else None, seed + trial) for each in sides}
    for _ in range(MOST_DECISIONS):
        decision = loop.decision
        if decision is None:
            break
        if decision.side == CHANCE:
            loop.answer(decision, dice.roll(decision, copy.rules.phasing(copy.state)), "seed")
        elif strategy.far_enough(start, copy, side):
            break
        else:
            tick()
            loop.answer(decision, decision.accept(staffs[decision.side].choose(copy)), "player")
        loop.run(stop_at_dice=True)
    else:
        raise AssertionError("a rehearsal does not end")
    standing = strategy.standing(copy.state)
    return standing if side == sides[0] else -standing
