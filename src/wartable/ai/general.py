"""The computer player that looks ahead. It sees only fair copies, and its effort is counted in work, not seconds."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from wartable.ai.moments import Moment
from wartable.ai.search import Search
from wartable.engine import dice
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.rules import Player
from wartable.engine.strategy import Plan, Stage, Strategy

EFFORT = 4000.0  # work for a turn
TURN_SECONDS = 24.0  # of searching; a guard that an ordinary computer never meets

Progress = Callable[[float], None]  # is told the share of a search that is done


class Fallback(RuntimeWarning):
    """The general met a fault or its deadline, and the staff has answered for it."""


@dataclass(frozen=True)
class Brief:
    """What one search needs, apart from the game."""

    in_hand: Plan[Any]
    seed: int
    work: float
    seconds: float


def plan_here(fair: Game, brief: Brief, progress: Progress) -> Plan[Any]:
    """The best plan for the side that decides, or TimeoutError."""
    assert fair.title.strategy
    deadline = monotonic() + brief.seconds

    def watch(done: float) -> None:
        progress(done)
        if monotonic() > deadline:
            raise TimeoutError

    return Search(fair, fair.title.strategy, brief.seed, brief.work, watch).best(brief.in_hand)


@dataclass
class Command:
    """What the general keeps for one side of one game."""

    seen: Moment
    plan: Plan[Any]
    staff: Player | None  # None after a fallback, until the next stage
    stage: Hashable = None
    turn: int = 0
    seconds: float = 0.0  # of searching in that turn


class General:
    def __init__(self, seed: int, staff: Player, effort: float = EFFORT, seconds: float = TURN_SECONDS) -> None:
        self._seed, self._fallback, self._effort, self._seconds = seed, staff, effort, seconds
        self._commands: dict[str, Command] = {}
        self.progress: Progress = lambda done: None
        self.fallbacks: list[str] = []

    def choose(self, game: Game) -> Option[Any]:
        decision, strategy = game.decision, game.title.strategy
        if decision.side == CHANCE or strategy is None:
            return self._fallback.choose(game)
        try:
            fair = game.fair_copy(decision.side, self._seed)
            if staff := self._command(game, fair, strategy).staff:
                return decision.accept(staff.choose(fair))
        except Exception as error:
            if command := self._commands.get(decision.side):
                command.staff = None
            trouble = "ran out of time" if isinstance(error, TimeoutError) else f"met an error ({error!r})"
            self.fallbacks.append(f"The general {trouble}, and the staff plays for {decision.side}")
            warnings.warn(self.fallbacks[-1], Fallback, stacklevel=2)
        return self._fallback.choose(game)

    def plan(self, side: str) -> Plan[Any] | None:
        """The one that its last answer for a side followed."""
        command = self._commands.get(side)
        return command.plan if command and command.staff else None

    def search(self, fair: Game, brief: Brief) -> Plan[Any]:
        return plan_here(fair, brief, self.progress)

    def _command(self, game: Game, fair: Game, strategy: Strategy[Any]) -> Command:
        side = fair.decision.side
        command = self._commands.get(side)
        if command and command.seen.leads_to(game):
            command.seen = Moment(game)
        else:
            usual = strategy.usual(side, self._seed)
            command = self._commands[side] = Command(Moment(game), usual, strategy.staff(side, usual, self._seed))
        stage = strategy.stage(fair)
        if stage and stage.key != command.stage:
            command.stage = stage.key
            command.plan = self._plan(fair, stage, command)
            command.staff = strategy.staff(side, command.plan, self._seed)
        return command

    def _plan(self, fair: Game, stage: Stage, command: Command) -> Plan[Any]:
        if (turn := fair.rules.progress(fair.state)[0]) != command.turn:
            command.turn, command.seconds = turn, 0.0
        seed, began = dice.aside(self._seed, repr(stage.key)), monotonic()
        try:
            return self.search(
                fair, Brief(command.plan, seed, self._effort * stage.share, self._seconds - command.seconds)
            )
        finally:
            command.seconds += monotonic() - began
