"""The computer player that looks ahead. It sees only fair copies, and its effort is counted in work, not seconds."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from wartable.ai.search import Search
from wartable.engine import dice
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.rules import Player
from wartable.engine.strategy import Plan, Stage, Strategy

EFFORT = 4000.0  # work for a turn
TURN_SECONDS = 24.0  # of searching; a guard that an ordinary computer never meets


class Fallback(RuntimeWarning):
    """The general met a fault or its deadline, and the staff has answered for it."""


@dataclass
class Command:
    """What the general keeps for one side of one game."""

    plan: Plan[Any]
    staff: Player
    stage: Hashable = None


class General:
    def __init__(self, seed: int, staff: Player, effort: float = EFFORT, seconds: float = TURN_SECONDS) -> None:
        self._seed, self._fallback, self._effort, self._seconds = seed, staff, effort, seconds
        self._commands: dict[tuple[str, str], Command] = {}
        self.progress: Callable[[float], None] = lambda done: None  # is told the share of a search that is done

    def choose(self, game: Game) -> Option[Any]:
        decision, strategy = game.decision, game.title.strategy
        if decision.side == CHANCE or strategy is None:
            return self._fallback.choose(game)
        try:
            fair = game.fair_copy(decision.side, self._seed)
            return decision.accept(self._command(fair, strategy).staff.choose(fair))
        except Exception as error:
            trouble = "ran out of time" if isinstance(error, TimeoutError) else f"met an error ({error!r})"
            warnings.warn(f"The general {trouble}, and the staff plays for {decision.side}", Fallback, stacklevel=2)
            return self._fallback.choose(game)

    def _command(self, fair: Game, strategy: Strategy[Any]) -> Command:
        side = fair.decision.side
        if (key := (fair.title.id, side)) not in self._commands:
            usual = strategy.usual(side, self._seed)
            self._commands[key] = Command(usual, strategy.staff(side, usual, self._seed))
        command, stage = self._commands[key], strategy.stage(fair)
        if stage and stage.key != command.stage:
            command.stage, command.staff = stage.key, strategy.staff(side, None, self._seed)  # if the search fails
            command.plan = self._search(fair, strategy, stage, command.plan)
            command.staff = strategy.staff(side, command.plan, self._seed)
        return command

    def _search(self, fair: Game, strategy: Strategy[Any], stage: Stage, in_hand: Plan[Any]) -> Plan[Any]:
        if not (work := self._effort * stage.share):
            return strategy.plans(fair, in_hand, self._seed)[0]
        deadline = monotonic() + self._seconds * stage.share

        def watch(done: float) -> None:
            self.progress(done)
            if monotonic() > deadline:
                raise TimeoutError

        return Search(fair, strategy, dice.aside(self._seed, repr(stage.key)), work, watch).best(in_hand)
