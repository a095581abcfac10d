"""The computer in one seat: a player with a deadline, and a safe move for when it fails."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wartable.ai.general import EFFORT, Brief, General
from wartable.ai.players import bot
from wartable.engine.game import Game
from wartable.engine.rules import Player
from wartable.errors import RuleFault, WartableError
from wartable.server.matches import Match
from wartable.server.planners import Planners
from wartable.server.thinking import Clock, orders_timed

log = logging.getLogger("wartable")

FAILED = "met an error"
LATE = "ran out of time"
TURN_SECONDS = 30
USUAL_COUNTERS = 160  # a game with more has a longer turn, in proportion


@dataclass(frozen=True)
class Opponents:
    """Where computer players come from, and how long they may think."""

    make: Callable[[str], Player] = bot  # with no seed given, each draws its own, which owes nothing to the game's
    decision_seconds: float = 10
    turn_seconds: float = TURN_SECONDS
    advice_effort: float = EFFORT / 2
    planners: Planners = field(default_factory=Planners)

    @property
    def haste(self) -> float:
        """Where a turn is shorter than usual, so is a search, by this factor."""
        return min(1, self.turn_seconds / TURN_SECONDS)

    def fitted(self, brief: Brief) -> Brief:
        return replace(brief, work=brief.work * self.haste, seconds=brief.seconds * self.haste)

    def seconds_for_turn(self, match: Match) -> float:
        counters = len(match.game.rules.position(match.game.state, None).counters)
        return self.turn_seconds * max(1, counters / USUAL_COUNTERS)


class Computer:
    """It keeps its player from one decision to the next, because a player keeps its plan."""

    def __init__(self, name: str, opponents: Opponents, on_progress: Callable[[], None] = lambda: None) -> None:
        self.planning: int | None = None  # the percentage that is done of a search in progress
        self._on_progress = on_progress
        self._name = name
        self._opponents = opponents
        self._player: Player | None = None
        self._told = 0  # of a general's fallbacks
        self._turn: int | None = None
        self._clock = Clock(opponents.decision_seconds)
        self._owned_up: set[tuple[str | None, str]] = set()  # phases and troubles already in this turn's log

    async def move(self, match: Match) -> Match:
        """The match after one answer. RuleFault if the rules fail on every answer there is."""
        if match.summary.turn != self._turn:
            self._clock.seconds_left = self._opponents.seconds_for_turn(match)
            self._turn, self._owned_up = match.summary.turn, set()
        trouble = LATE
        if self._clock.seconds_left > 0:
            try:
                while isinstance(step := await self._clock.think(lambda: self._own(match)), Brief):
                    await self._plan(match, step)
                return step
            except TimeoutError:
                log.warning("The %s player %s in game %s", self._name, LATE, match.summary.id)
            except Exception:
                log.exception("The %s player %s in game %s", self._name, FAILED, match.summary.id)
                trouble = FAILED
            self._player, self._told = None, 0  # its plan is no longer to be trusted
        with orders_timed(self._opponents.decision_seconds):
            return await asyncio.to_thread(self._safe, match, trouble)

    def forget_notices(self) -> None:
        """The last move was not stored, so what it said is not in the log."""
        self._owned_up.clear()

    def _own(self, match: Match) -> Match | Brief:
        player = self._player = self._player or self._opponents.make(self._name)
        choice = player.step(match.game.clone()) if isinstance(player, General) else player.choose(match.game.clone())
        if isinstance(choice, Brief):
            return choice
        game, untold = match.game.clone(), player.fallbacks[self._told :] if isinstance(player, General) else []
        for words in untold:
            game.notice(f"{words}.")
        game.apply(str(choice))
        self._told += len(untold)
        return match.after(game, fell_back=bool(untold))

    async def _plan(self, match: Match, brief: Brief) -> None:
        """A search counts against the turn's time, but is no single decision."""
        assert isinstance(self._player, General)
        self._progress(0)
        try:
            fitted = self._opponents.fitted(brief)
            found, seconds = await self._opponents.planners.search(match.game, fitted, self._progress)
        finally:
            self._progress(None)
        self._clock.seconds_left -= min(seconds, max(0, fitted.seconds))
        self._player.adopt(match.game.decision.side, brief, found, seconds / self._opponents.haste)

    def _progress(self, percent: int | None) -> None:
        self.planning = percent
        self._on_progress()

    def _safe(self, match: Match, trouble: str) -> Match:
        game = match.game.clone()
        if (match.summary.phase, trouble) not in self._owned_up:
            game.notice(f"The computer {trouble} while playing {game.decision.side}, and is making safe moves instead.")
        for answer in _safest_first(game):
            with suppress(WartableError):
                game.apply(answer)
                self._owned_up.add((match.summary.phase, trouble))
                return match.after(game, fell_back=True)
        raise RuleFault(f"The game's code fails on every answer under rule {game.decision.rule}")


def _safest_first(game: Game) -> list[str]:
    """What the board would suggest, then ending the phase, then the options in their order."""
    preferred = []
    with suppress(Exception):  # the fault that brought us here may be in the prompt
        prompt = game.rules.prompt(game.state, game.decision)
        preferred = [prompt.suggested, *(choice.id for choice in prompt.choices if choice.ends_phase)]
    return [*filter(None, preferred), *(option.id for option in game.decision.options)]
