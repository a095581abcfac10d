"""One match in memory: its moves in order, the computer's play, and those who are watching."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wartable.errors import RuleFault
from wartable.server.computer import Computer, Opponents
from wartable.server.deputy import Deputy
from wartable.server.matches import Match, Viewer
from wartable.server.messages import Action, Snapshot, Thinking
from wartable.server.refusals import Refused, Stale, StoreFault
from wartable.server.store import Store

log = logging.getLogger("wartable")

WRITE_SECONDS = 0.1  # the computer's answers within this time are stored, and then shown, together
RETRY_SECONDS = 1.0
STUCK = "The computer cannot go on: a fault in the rules code stops every move. Export the game to report it."


class Table:
    """`_match` is only ever one that the store has committed, so nothing can be shown that could be lost."""

    def __init__(self, id: str, store: Store, opponents: Opponents) -> None:
        self.id = id
        self.visitors = 0
        self.last_visited = time.monotonic()
        self._store = store
        self._opponents = opponents
        self._match: Match | None = None
        self._lock = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()
        self._computers: dict[str, Computer] = {}
        self._deputies: dict[str, Deputy] = {}
        self._playing: asyncio.Task[None] | None = None
        self._run_began = 0  # the spectators' revision when the computer took over
        self._stuck_at: int | None = None  # the version that the computer cannot play on from

    @property
    def in_use(self) -> bool:
        return bool(self.visitors or self._playing)

    async def match(self) -> Match:
        """The match as it is stored now."""
        async with self._lock:
            return await self._current()

    async def act(self, action: Action) -> Match:
        async with self._lock:
            match = await self._current()
            match.admit(action.seat)
            if await asyncio.to_thread(self._store.has_played, self.id, action.id):
                return await self._current()
            try:
                await self._commit(match, await self._played(match, action), action.id)
            except Stale:
                if not await asyncio.to_thread(self._store.has_played, self.id, action.id):  # by another process
                    raise
            return await self._current()

    async def _played(self, match: Match, action: Action) -> Match:
        """A question that the staff would only pass on reaches the person with the reply to their click.

        One that an undo has brought back is theirs whatever the staff wants, or it would play the same again.
        """
        played = await asyncio.to_thread(match.play, action)
        undone = action.do in ("undo", "undo_all")
        if match.staff_to_play or action.do == "hand_over" or played.game.loop.act.number < match.game.loop.act.number:
            self._deputies.pop(action.seat, None)  # it is still thinking, or its plan is for another game than this
        if not played.staff_to_play or played.summary.waiting_on != action.seat:
            return played
        deputy = self._deputy(action.seat)
        deputy.begin_run()
        moved = played if played.wholly_handed_over else await deputy.move(played)
        if undone and not moved.staffs[action.seat].passed:
            deputy.forget_plan()
            return await asyncio.to_thread(played.with_staff, action.seat, waiting=True)
        return moved

    def _deputy(self, side: str) -> Deputy:
        if side not in self._deputies:
            self._deputies[side] = Deputy(self._opponents)
        return self._deputies[side]

    def thinking(self, match: Match) -> Thinking | None:
        """The count is of what a spectator saw: the number of secret decisions is itself a secret."""
        side = match.summary.waiting_on
        if side is None or not match.computer_to_play or match.version == self._stuck_at:
            return None
        return Thinking(side, max(0, match.game.revisions[""] - self._run_began))

    async def snapshot(self, match: Match, viewer: Viewer, since: int) -> Snapshot:
        return await asyncio.to_thread(match.snapshot, viewer, since, self.thinking(match))

    @contextmanager
    def watched(self) -> Iterator[asyncio.Event]:
        """An event that is set whenever the match may have changed."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        try:
            yield changed
        finally:
            self._watchers.discard(changed)

    async def close(self) -> None:
        self._wake_watchers()
        if playing := self._playing:
            playing.cancel()
            await asyncio.wait([playing])

    async def _current(self) -> Match:
        """Another process may have written since, so the stored version has the last word."""
        match = self._match
        if match is None or match.version != await asyncio.to_thread(self._store.version, self.id):
            match = await asyncio.to_thread(self._store.load, self.id)
            self._show(match)
        return match

    async def _commit(self, old: Match, new: Match, action: str | None = None) -> None:
        await asyncio.to_thread(self._store.advance, old, new, action)
        self._show(new)

    def _show(self, match: Match) -> None:
        if not (self._match and self._match.computer_to_play):
            self._run_began = match.game.revisions[""]
        self._match = match
        self._wake_watchers()
        if self.thinking(match) and not self._playing:
            self._playing = asyncio.create_task(self._play_computer())

    def _wake_watchers(self) -> None:
        for changed in self._watchers:
            changed.set()

    async def _play_computer(self) -> None:
        try:
            while self._match and self.thinking(self._match):
                try:
                    await self._computer_moves()
                except StoreFault:
                    await asyncio.sleep(RETRY_SECONDS)
                except Stale:
                    pass
        except Refused:  # deleted or damaged: the next visitor is told which
            self._match = None
        except Exception:
            log.exception("The computer has stopped playing game %s", self.id)
            self._match = None
        finally:
            self._playing = None

    async def _computer_moves(self) -> None:
        """It thinks without the lock, so pages stay live and a resignation gets through; the version settles it."""
        match = await self.match()
        if not (thinking := self.thinking(match)):
            return
        side = thinking.side
        computer: Computer | Deputy
        if match.staff_to_play:
            computer = self._deputy(side)
        else:
            computer = self._computers.setdefault(side, Computer(match.summary.seats[side], self._opponents))
        moved, stuck, began = match, False, time.monotonic()
        try:
            while moved.computer_to_play and moved.summary.waiting_on == side:
                moved = await computer.move(moved)
                if time.monotonic() - began >= WRITE_SECONDS:
                    break
        except RuleFault:
            log.exception("The computer cannot go on in game %s", self.id)
            stuck, moved = True, await asyncio.to_thread(_with_notice, moved, STUCK)
        try:
            async with self._lock:
                await self._commit(match, moved)
                self._stuck_at = moved.version if stuck else None
        except Refused:
            computer.forget_notices()
            raise


def _with_notice(match: Match, text: str) -> Match:
    game = match.game.clone()
    game.notice(text)
    return match.after(game, fell_back=True)
