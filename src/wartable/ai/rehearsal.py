"""Playing a plan forward on a fair copy, with dice that are common to all the plans that are compared."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from hashlib import blake2b
from itertools import accumulate
from typing import Any

from wartable.engine.decisions import CHANCE, Decision, Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Strategy

HALVINGS = 6
MOST_TRIALS = 1 << HALVINGS
MOST_DECISIONS = 50_000


class CommonDice:
    """A roll is keyed by its rule and its place among the mover's rolls under that rule, so two plans of different
    lengths have the same luck. Within a trial the rolls are fair and independent. Across trials each is spread evenly:
    of the first two, one falls in each half of its outcomes; of the first four, one in each quarter; and so on.
    """

    def __init__(self, seed: int, trial: int) -> None:
        self._seed, self._trial = seed, trial
        self._rolled = Counter[tuple[str | None, str]]()

    def roll(self, decision: Decision[Any], mover: str | None) -> Option[Any]:
        key = mover, decision.rule
        self._rolled[key] += 1
        digest = blake2b(f"{self._seed}/{key}/{self._rolled[key]}".encode(), digest_size=20).digest()
        turn = _scrambled(self._trial, digest[:8])  # or any two rolls would rise and fall together, trial by trial
        place = _scrambled(int(f"{turn:0{HALVINGS}b}"[::-1], 2), digest[8:16])
        totals = list(accumulate(decision.weights))
        fraction = place << 32 | int.from_bytes(digest[16:])
        return decision.options[bisect_right(totals, fraction * totals[-1] >> (32 + HALVINGS))]


def _scrambled(number: int, key: bytes) -> int:
    """Owen's scrambling: each bit is flipped or not according to those above it, so halves go to halves."""
    flips, path = int.from_bytes(key), MOST_TRIALS | number
    return number ^ sum((flips >> (path >> bit + 1) & 1) << bit for bit in range(HALVINGS))


def rehearse(
    game: Game, strategy: Strategy[Any], plan: Plan[Any], seed: int, trial: int, tick: Callable[[], None]
) -> float:
    """The deciding side's standing after its plan and the likely reply. `tick` is called for the copy that is made,
    and before each decision.
    """
    tick()
    side, sides = game.decision.side, game.title.sides
    copy = game.fair_copy(side, seed + trial)
    loop, start, dice = copy.loop, copy.state.copy(), CommonDice(seed, trial)
    start.kit, start.index = copy.state.kit, copy.state.index.copy()
    staffs = {each: strategy.staff(each, plan if each == side else None, seed + trial) for each in sides}
    for _ in range(MOST_DECISIONS):
        decision = loop.decision
        if decision is None:
            break
        if (decision.side != CHANCE or strategy.stops_at_dice) and strategy.far_enough(start, copy, side):
            break
        if decision.side == CHANCE:
            loop.answer(decision, dice.roll(decision, copy.rules.phasing(copy.state)), "seed")
        else:
            tick()
            loop.answer(decision, decision.accept(staffs[decision.side].choose(copy)), "player")
        loop.run(stop_at_dice=True)
    else:
        raise AssertionError("a rehearsal does not end")
    standing = strategy.standing(copy.state)
    if not -1 <= standing <= 1:
        raise AssertionError(f"a standing of {standing} is not between -1 and 1")
    return standing if side == sides[0] else -standing
