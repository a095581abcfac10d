"""The computer player that looks ahead. It sees only fair copies, and its effort is counted in work, not seconds."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from wartable.ai.copies import deciders_copy
from wartable.ai.moments import Moment
from wartable.ai.search import Search
from wartable.engine import dice
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.rules import Player
from wartable.engine.strategy import Plan, Stage

EFFORT = 2000.0  # work for a turn
TURN_SECONDS = 24.0  # of searching; a guard that an ordinary computer never meets

Progress = Callable[[float], None]  # is told the share of a search that is done


class Fallback(RuntimeWarning):
    """The general met a fault or its deadline, and the staff has answered for it."""


@dataclass(frozen=True)
class Brief:
    """A search that is due. It comes to the same plan in any process."""

    stage: Hashable
    in_hand: Plan[Any]
    seed: int
    work: float
    seconds: float

    def search(self, game: Game, progress: Progress) -> Plan[Any]:
        """The best plan for the side that decides, or TimeoutError."""
        assert game.title.strategy
        deadline = monotonic() + self.seconds

        def watch(done: float) -> None:
            progress(done)
            if monotonic() > deadline:
                raise TimeoutError

        fair, seed = game.fair_copy(game.decision.side, self.seed), dice.aside(self.seed, repr(self.stage))
        return Search(fair, game.title.strategy, seed, self.work, watch).best(self.in_hand)


def own_up(error: Exception, side: str) -> str:
    """Warn of a fallback, and put it in words for the players. Those leave out the error, which may quote a secret."""
    late = isinstance(error, TimeoutError)
    words = f"The general {'ran out of time' if late else 'met an error'}, and the staff stands in for {side}"
    warnings.warn(words if late else f"{words}: {error!r}", Fallback, stacklevel=3)
    return words


@dataclass
class Command:
    """What the general keeps for one side of one game."""

    seen: Moment
    plan: Plan[Any] | None = None
    staff: Player | None = None  # that follows the plan, once it has been asked
    failed: bool = False  # in this stage
    stage: Hashable = None
    turn: int = 0
    seconds: float = 0.0  # of searching in that turn


class General:
    """`choose` does everything. A server calls `step` and `adopt` instead, and has the search made elsewhere."""

    def __init__(self, seed: int, staff: Player, effort: float = EFFORT, seconds: float = TURN_SECONDS) -> None:
        self._seed, self._fallback, self._effort, self._seconds = seed, staff, effort, seconds
        self._commands: dict[str, Command] = {}
        self.progress: Progress = lambda done: None
        self.fallbacks: list[str] = []

    def choose(self, game: Game) -> Option[Any]:
        if isinstance(step := self.step(game), Brief):
            began = monotonic()
            try:
                found: Plan[Any] | Exception = step.search(game, self.progress)
            except Exception as error:
                found = error
            self.adopt(game.decision.side, step, found, monotonic() - began)
            step = self.step(game)
        assert not isinstance(step, Brief), "a stage's key must stay the same throughout it"
        return step

    def step(self, game: Game) -> Option[Any] | Brief:
        """The answer, or the search that must come first."""
        decision, strategy = game.decision, game.title.strategy
        if decision.side == CHANCE or strategy is None:
            return self._fallback.choose(game)
        side, command = decision.side, self._command(game)
        try:
            fair = deciders_copy(game, self._seed)
            command.plan = command.plan or strategy.usual(side, self._seed)
            if (stage := strategy.stage(fair)) and stage.key != command.stage:
                return self._brief(fair, stage, command)
            if not command.failed:
                command.staff = command.staff or strategy.staff(side, command.plan, self._seed)
                return decision.accept(command.staff.choose(fair))
        except Exception as error:
            self._fall_back(side, error)
        return self._fallback.choose(game)

    def adopt(self, side: str, brief: Brief, found: Plan[Any] | Exception, seconds: float) -> None:
        """Take what a search came to, and the time that it took."""
        command = self._commands[side]
        command.stage, command.staff, command.failed = brief.stage, None, False
        command.seconds += seconds
        if isinstance(found, Exception):
            self._fall_back(side, found)
        else:
            command.plan = found

    def plan(self, side: str) -> Plan[Any] | None:
        """The one that its last answer for a side followed."""
        command = self._commands.get(side)
        return command.plan if command and not command.failed else None

    def _command(self, game: Game) -> Command:
        side = game.decision.side
        if side not in self._commands or not self._commands[side].seen.leads_to(game):
            self._commands[side] = Command(Moment(game))
        self._commands[side].seen = Moment(game)
        return self._commands[side]

    def _brief(self, fair: Game, stage: Stage, command: Command) -> Brief:
        assert command.plan
        if (turn := fair.rules.progress(fair.state)[0]) != command.turn:
            command.turn, command.seconds = turn, 0.0
        return Brief(stage.key, command.plan, self._seed, self._effort * stage.share, self._seconds - command.seconds)

    def _fall_back(self, side: str, error: Exception) -> None:
        """The staff plays the rest of the stage."""
        if not self._commands[side].failed:
            self._commands[side].failed = True
            self.fallbacks.append(own_up(error, side))
