"""One match in memory: its changes in order, the computer's play, and those who are watching."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from wartable.errors import RuleFault, WartableError
from wartable.server.actions import play
from wartable.server.adviser import Adviser
from wartable.server.computer import Computer, Opponents
from wartable.server.deputy import Deputy
from wartable.server.desk import Desk
from wartable.server.feed import Feed
from wartable.server.matches import Match
from wartable.server.messages import Action, Thinking
from wartable.server.refusals import Refused, Stale, StoreFault
from wartable.server.sights import Viewer
from wartable.server.store import Store
from wartable.server.thinking import orders_timed

log = logging.getLogger("wartable")

WRITE_SECONDS = 0.1  # the computer's answers within this time are stored, and then shown, together
RETRY_SECONDS = 1.0
TURN_SECONDS = 0.1  # how long one move may keep other games' moves waiting
STUCK = "The computer cannot go on: a fault in the rules code stops every move. Export the game to report it."

T = TypeVar("T")
Prepare = Callable[[Match], object]  # builds what is about to be sent of a match that has just been stored


class Table:
    """`latest` is only ever a match that the store has committed, so nothing can be shown that could be lost."""

    def __init__(self, id: str, store: Store, opponents: Opponents, desk: Desk) -> None:
        self.id = id
        self.visitors = 0
        self.last_visited = time.monotonic()
        self.latest: Match | None = None
        self._store = store
        self._opponents = opponents
        self._desk = desk
        self._lock = asyncio.Lock()
        self._doubted = False  # another process may have written since `latest`
        self._watchers: dict[asyncio.Event, Prepare] = {}
        self._feeds: dict[Viewer, Feed] = {}
        self._computers: dict[str, Computer] = {}
        self._deputies: dict[str, Deputy] = {}
        self._advisers: dict[str, Adviser] = {}
        self._playing: asyncio.Task[None] | None = None
        self._run_began = 0  # the spectators' revision when the computer took over
        self._stuck_at: dict[str, int] | None = None  # the revisions that the computer cannot play on from

    @property
    def in_use(self) -> bool:
        return bool(self.visitors or self._playing)

    @property
    def playing(self) -> bool:
        return self._playing is not None

    @property
    def version(self) -> int | None:
        return self.latest.version if self.latest else None

    def heard(self) -> None:
        """The stored version may have moved, or the game may have gone."""
        self._doubted = True
        self._wake_watchers()

    def forget(self) -> None:
        """The database may now be an older copy, in which a version means something else."""
        self.latest = None
        self._feeds.clear()
        self._wake_watchers()

    async def match(self) -> Match:
        """The match as it is stored now."""
        async with self._lock:
            return await self._current()

    async def last_heard(self) -> Match:
        """The same for a watcher, who is woken again if it is not."""
        return self.latest if self.latest and not self._doubted else await self.match()

    async def change(self, make: Callable[[Match], Match]) -> Match:
        """Store what `make` gives, unless that is the match itself."""

        async def attempt(match: Match) -> Match:
            if (made := make(match)) is not match:
                await asyncio.to_thread(self._store.advance, match, made)
            return made

        return await self._write(attempt)

    async def act(self, action: Action, admit: Callable[[Match], object], prepare: Prepare) -> Match:
        """The rules, the write, the reply and the watchers' frames share one thread. `admit` refuses a stranger."""
        key = hashlib.sha256(f"{action.seat}/{action.id}".encode()).hexdigest()[:32]  # a seat cannot use up another's

        def store(match: Match, played: Match) -> None:
            self._store.advance(match, played, key)
            for each in (prepare, *self._watchers.copy().values()):
                with suppress(Exception):  # the move is stored, and must be shown; the sender will meet the same fault
                    each(played)

        def work(match: Match) -> tuple[Match, bool]:
            played = play(match, action)
            for_staff = played.game is not match.game and played.staff_to_play
            if for_staff and played.summary.waiting_on == action.seat:
                return played, False
            store(match, played)
            return played, True

        async def attempt(match: Match) -> Match:
            admit(match)
            played, stored = await self._in_turn(lambda: work(match))
            self._drop_plans(match, played, action)
            if not stored:
                played = await self._past_staff(played, action)
                await self._in_turn(lambda: store(match, played))
            return played

        with orders_timed(self._opponents.decision_seconds):
            return await self._write(attempt, key)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async with self._desk.turn(TURN_SECONDS):
            return await asyncio.to_thread(work)

    async def _write(self, attempt: Callable[[Match], Awaitable[Match]], key: str | None = None) -> Match:
        """The version guards the write, so the store is asked nothing first. A refusal is checked for age."""
        async with self._lock:
            match = self.latest or await self._current()
            while True:
                refusal = None
                try:
                    if (made := await attempt(match)) is not match:
                        self._show(made)
                        return made
                except StoreFault:
                    self.heard()  # a commit can succeed and its answer be lost
                    raise
                except WartableError as error:
                    refusal = error
                if key is not None and await asyncio.to_thread(self._store.has_played, self.id, key):
                    return await self._current()
                if (current := await self._current()) is not match:
                    match = current
                elif refusal:
                    raise refusal
                else:
                    return match

    def _drop_plans(self, match: Match, played: Match, action: Action) -> None:
        if played.game is match.game:
            return
        if action.do in ("propose", "accept"):
            self._computers.clear()
            self._deputies.clear()
        handed = action.do in ("hand_over", "finish_phase")
        if match.staff_to_play or handed or played.game.loop.act.number < match.game.loop.act.number:
            self._deputies.pop(action.seat, None)  # it is still thinking, or its plan is for another game than this

    async def _past_staff(self, played: Match, action: Action) -> Match:
        """A question that the staff would only pass on reaches the person with the reply to their click.

        One that an undo has brought back is theirs whatever the staff wants, or it would play the same again.
        """
        deputy = self._deputy(action.seat)
        deputy.begin_run()
        moved = played if played.wholly_handed_over else await deputy.move(played)
        if action.do in ("undo", "undo_all") and not moved.staffs[action.seat].passed:
            deputy.forget_plan()
            return await asyncio.to_thread(played.with_staff, action.seat, waiting=True)
        return moved

    def _deputy(self, side: str) -> Deputy:
        if side not in self._deputies:
            self._deputies[side] = Deputy(self._opponents)
        return self._deputies[side]

    def adviser(self, side: str) -> Adviser:
        return self._advisers.get(side) or self._advisers.setdefault(side, Adviser(self.id, side, self._opponents))

    def thinking(self, match: Match, viewer: Viewer) -> Thinking | None:
        """The count is of what a spectator saw. What another person has handed to the staff is their own affair."""
        side = self._computers_side(match)
        if side is None or (match.company.apart and side not in viewer.held):
            return None
        began = self._run_began if self.latest and self.latest.computer_to_play else match.game.revisions[""]
        computer = self._computers.get(side)
        return Thinking(side, max(0, match.game.revisions[""] - began), computer.planning if computer else None)

    def _computers_side(self, match: Match) -> str | None:
        return match.summary.waiting_on if match.computer_to_play and match.game.revisions != self._stuck_at else None

    def feed(self, viewer: Viewer) -> Feed:
        return self._feeds.get(viewer) or self._feeds.setdefault(viewer, Feed(viewer))

    @contextmanager
    def watched(self, prepare: Prepare) -> Iterator[asyncio.Event]:
        """An event that is set whenever the match may have changed."""
        changed = asyncio.Event()
        self._watchers[changed] = prepare
        try:
            yield changed
        finally:
            del self._watchers[changed]

    async def close(self) -> None:
        self.heard()
        if playing := self._playing:
            playing.cancel()
            await asyncio.wait([playing])

    async def _current(self) -> Match:
        """Another process may have written since, so the stored version has the last word."""
        match, self._doubted = self.latest, False
        try:
            if match is None or match.version != await asyncio.to_thread(self._store.version, self.id):
                match = await asyncio.to_thread(self._store.load, self.id)
                self._show(match)
        except BaseException:
            self._doubted = True
            raise
        return match

    def _show(self, match: Match) -> None:
        if not (self.latest and self.latest.computer_to_play):
            self._run_began = match.game.revisions[""]
        self.latest = match
        self._wake_watchers()
        if self._computers_side(match) and not self._playing:
            self._playing = asyncio.create_task(self._play_computer())

    def _wake_watchers(self) -> None:
        for changed in self._watchers:
            changed.set()

    async def _play_computer(self) -> None:
        try:
            while self.latest and self._computers_side(self.latest):
                try:
                    await self._computer_moves()
                except StoreFault:
                    await asyncio.sleep(RETRY_SECONDS)
                except Stale:
                    pass
        except Refused:  # deleted or damaged: the next visitor is told which
            self.latest = None
        except Exception:
            log.exception("The computer has stopped playing game %s", self.id)
            self.latest = None
        finally:
            self._playing = None

    async def _computer_moves(self) -> None:
        """It thinks without the lock, so pages stay live and a resignation gets through; the version settles it."""
        match = await self.match()
        if not (side := self._computers_side(match)):
            return
        if not await asyncio.to_thread(self._store.claim_computer, self.id):  # another process is playing it
            await asyncio.sleep(RETRY_SECONDS)
            return
        computer: Computer | Deputy
        if match.staff_to_play:
            computer = self._deputy(side)
        else:
            new = Computer(match.summary.seats[side], self._opponents, self._wake_watchers)
            computer = self._computers.setdefault(side, new)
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
            await self.change(lambda now: now.with_play_of(match, moved))
        except Refused:
            computer.forget_notices()
            raise
        self._stuck_at = moved.game.revisions if stuck else None


def _with_notice(match: Match, text: str) -> Match:
    game = match.game.clone()
    game.notice(text)
    return match.after(game, fell_back=True)
