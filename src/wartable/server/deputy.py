"""The staff of a person's seat. Where it fails, the person gets the question: nothing is guessed in their name."""

import asyncio
import logging

from wartable.ai.deputy import deputise
from wartable.server.computer import FAILED, LATE, Opponents
from wartable.server.matches import Match
from wartable.server.thinking import Clock

log = logging.getLogger("wartable")


class Deputy:
    """It has a turn's time for each unbroken run of answers, so one that never gives a question back is stopped."""

    def __init__(self, opponents: Opponents) -> None:
        self._opponents = opponents
        self._player = opponents.make("staff")
        self._run: int | None = None  # the turn of the run in progress
        self._clock = Clock(opponents.decision_seconds)
        self._owned_up: tuple[int, str] | None = None  # the turn and phase whose log tells of a failure

    async def move(self, match: Match) -> Match:
        """The match after one answer of the staff's, or with the question left to the person."""
        if match.summary.turn != self._run:
            self._run, self._clock.seconds_left = match.summary.turn, self._opponents.seconds_for_turn(match)
        trouble = LATE
        try:
            if self._clock.seconds_left > 0:
                return await self._clock.think(lambda: self._own(match))
        except TimeoutError:
            log.warning("The staff %s in game %s", LATE, match.summary.id)
        except Exception:
            log.exception("The staff %s in game %s", FAILED, match.summary.id)
            trouble = FAILED
        self.forget_plan()
        return await asyncio.to_thread(self._give_up, match, trouble)

    def begin_run(self) -> None:
        self._clock.seconds_left = max(self._clock.seconds_left, self._opponents.turn_seconds)

    def forget_plan(self) -> None:
        self._player = self._opponents.make("staff")

    def forget_notices(self) -> None:
        """The last move was not stored, so what it said is not in the log, and its plan is a step ahead."""
        self._owned_up = None
        self.forget_plan()

    def _own(self, match: Match) -> Match:
        side = match.game.decision.side
        staff, shown = match.staffs[side], match.game.clone()
        branches = frozenset(staff.branches)
        choice = self._player.choose(shown) if staff.finishing else deputise(self._player, shown, branches)
        if choice is None:
            return match.with_staff(side, passed=True)
        game = match.game.clone()
        game.apply(str(choice), deputy=True)
        return match.after(game)

    def _give_up(self, match: Match, trouble: str) -> Match:
        game, now = match.game.clone(), (match.summary.turn, match.summary.phase)
        side = game.decision.side
        if now != self._owned_up:
            game.notice(f"The staff {trouble} while acting for {side}, and has handed the question back.")
        self._owned_up = now
        return match.after(game, fell_back=True).with_staff(side, waiting=True, finishing="")
