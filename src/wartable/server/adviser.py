"""The computer as a person's adviser. It makes one plan for each stage of their play, and advises moves that fit it."""

import asyncio
from collections.abc import Hashable
from typing import Any

from wartable.ai.advice import Advice, advise
from wartable.ai.general import TURN_SECONDS, Brief, own_up
from wartable.engine import dice
from wartable.engine.game import Game
from wartable.engine.strategy import Plan
from wartable.server import talk
from wartable.server.computer import FAILED, LATE, Opponents, log
from wartable.server.matches import Match
from wartable.server.refusals import Refused, Stale
from wartable.server.thinking import Clock


def asked(match: Match, side: str, revision: int) -> Match:
    """The match in which an opponent has been told. Refused unless the side has a question before it."""
    if revision != match.game.revisions[side]:
        raise Stale
    match.check_asked(side)
    return talk.owned_up(match, side, "Asked the computer for advice")


class Adviser:
    """Its seed owes nothing to the game's, and is the same in every process."""

    def __init__(self, game_id: str, side: str, opponents: Opponents) -> None:
        self._side, self._opponents, self._seed = side, opponents, dice.aside(0, f"advice/{game_id}/{side}")
        self._plan: Plan[Any] | None = None
        self._stage: Hashable = None
        self._fallback = ""  # in this stage
        self._lock = asyncio.Lock()  # however often it is asked, one seat takes up one worker at most

    async def advice(self, match: Match) -> Advice:
        async with self._lock:
            try:
                advice = await self._planned(match)
            except Exception as error:
                self._fallback = self._fallback or own_up(error, self._side)
                advice = await self._staffs(match)
            advice.fallback = self._fallback
            return advice

    async def _planned(self, match: Match) -> Advice:
        if brief := await self._clock().think(lambda: self._brief(match.game)):
            found, _ = await self._opponents.planners.search(match.game, self._opponents.fitted(brief))
            self._stage, self._fallback = brief.stage, ""
            if isinstance(found, Exception):
                raise found
            self._plan = found
        return await self._clock().think(lambda: advise(match.game, None if self._fallback else self._plan, self._seed))

    async def _staffs(self, match: Match) -> Advice:
        try:
            return await self._clock().think(lambda: advise(match.game, None, self._seed))
        except Exception as error:
            trouble = LATE if isinstance(error, TimeoutError) else FAILED
            log.exception("The adviser %s in game %s", trouble, match.summary.id)
            raise Refused(f"The computer {trouble}, and has no advice for this question") from error

    def _brief(self, game: Game) -> Brief | None:
        if (strategy := game.title.strategy) is None:
            return None
        self._plan = self._plan or strategy.usual(self._side, self._seed)
        stage = strategy.stage(game.fair_copy(self._side, self._seed))
        if stage is None or stage.key == self._stage:
            return None
        return Brief(stage.key, self._plan, self._seed, self._opponents.advice_effort * stage.share, TURN_SECONDS)

    def _clock(self) -> Clock:
        clock = Clock(self._opponents.decision_seconds)
        clock.seconds_left = self._opponents.turn_seconds
        return clock
