"""The tables that are in memory. One is laid when its game is wanted, and cleared when idle or when room is short."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar

from wartable.server.computer import Opponents
from wartable.server.desk import Desk
from wartable.server.matches import Match
from wartable.server.refusals import Missing, Refused, StoreFault
from wartable.server.store import NO_SUCH_GAME, Store, is_id
from wartable.server.table import Table

log = logging.getLogger("wartable")

IDLE_SECONDS = 600.0
MAX_TABLES = 500
ROUND_SECONDS = 1.0
TAKEN_UP_AT_ONCE = 8
MOVES_AT_ONCE = 2  # so that one runs while another waits for the disk

T = TypeVar("T")


class Full(Refused):
    status = 503


class Hall:
    def __init__(
        self, store: Store, opponents: Opponents, idle_seconds: float = IDLE_SECONDS, max_tables: int = MAX_TABLES
    ) -> None:
        self.store = store
        self.tables: dict[str, Table] = {}
        self._opponents = opponents
        self._desk = Desk(MOVES_AT_ONCE)
        self._idle_seconds = idle_seconds
        self._max_tables = max_tables
        self._stuck: set[str] = set()  # cleared since the last round, though the computer was to play
        self._file = store.transaction.file
        self._unreadable: set[str] = set()
        self._clerk = ThreadPoolExecutor(1, "hall")  # its own thread, so that claims are renewed under any load

    @contextmanager
    def table(self, id: str) -> Iterator[Table]:
        if not is_id(id):
            raise Missing(NO_SUCH_GAME)
        if id not in self.tables:
            self._make_room()
            self.tables[id] = Table(id, self.store, self._opponents, self._desk)
            self._stuck.discard(id)
        table = self.tables[id]
        table.visitors += 1
        try:
            yield table
        finally:
            table.visitors -= 1
            table.last_visited = time.monotonic()
            if table.version is None and not table.in_use and self.tables.get(id) is table:
                del self.tables[id]

    async def match(self, id: str) -> Match:
        with self.table(id) as table:
            return await table.match()

    async def add(self, match: Match, client: str | None = None, most: int = 0) -> None:
        await asyncio.to_thread(self.store.add, match, client, most)
        if match.computer_to_play:
            with suppress(Full, StoreFault):  # it is stored, and a later round takes it up
                await self.match(match.summary.id)

    async def remove(self, id: str, version: int | None = None) -> None:
        with self.table(id) as table:
            await asyncio.to_thread(self.store.remove, id, version)
            self.tables.pop(id, None)
            await table.close()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def heard(id: str | None) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._heard, id)

        threading.Thread(target=self.store.listen, args=[heard, stop], daemon=True).start()
        chores = [asyncio.create_task(self._repeat(chore)) for chore in (self._round, self._take_up)]
        try:
            yield
        finally:
            stop.set()
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)
            await asyncio.gather(*(table.close() for table in self.tables.values()))
            await self._opponents.planners.close()
            with suppress(StoreFault):
                await self._ask(self.store.claims.release, set(self.tables))
            self._clerk.shutdown()
            self.store.engine.dispose()

    def _heard(self, id: str | None) -> None:
        if id is None:  # the connection is new, and may be to a standby that had fallen behind
            for table in self.tables.values():
                table.forget()
        elif id in self.tables:
            self.tables[id].heard()

    def _make_room(self) -> None:
        if len(self.tables) < self._max_tables:
            return
        idle = [table for table in self.tables.values() if not table.in_use]
        if not idle:
            raise Full(f"The server is full: {self._max_tables} games are being played. Try again in a while")
        self._clear(min(idle, key=lambda table: table.last_visited))

    def _clear(self, table: Table) -> None:
        del self.tables[table.id]
        if table.latest and table.latest.computer_to_play:
            self._stuck.add(table.id)

    async def _ask(self, method: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._clerk, method, *arguments)

    async def _repeat(self, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await chore()
            except StoreFault:  # the store has logged it
                pass
            except Exception:
                log.exception("The hall's upkeep has failed")
            await asyncio.sleep(min(ROUND_SECONDS, self._idle_seconds / 4))

    async def _round(self) -> None:
        """Clear the idle tables, look for writes that were not announced, and keep the computer's games."""
        cut_off = time.monotonic() - self._idle_seconds
        for table in [table for table in self.tables.values() if not table.in_use and table.last_visited < cut_off]:
            self._clear(table)
        if laid := {table: table.version or 0 for table in self.tables.values()}:
            stored = await self._ask(self.store.versions, [table.id for table in laid])
            replaced, self._file = self._file != self.store.transaction.file, self.store.transaction.file
            for table, version in laid.items():
                if replaced or stored.get(table.id, version) < version:
                    table.forget()
                elif table.version != stored.get(table.id):
                    table.heard()
        kept = {id for id, table in self.tables.items() if table.version is not None or table.in_use}
        await self._ask(self.store.claims.renew, kept)
        stuck, self._stuck = self._stuck, set()
        await self._ask(self.store.claims.give_up, stuck)

    async def _take_up(self) -> None:
        """Play the computer where no process does: this one has just started, or another has died."""
        unclaimed = await self._ask(self.store.claims.unclaimed, TAKEN_UP_AT_ONCE + len(self._unreadable))
        for id in set(unclaimed) - self._unreadable:
            try:
                await self.match(id)
            except Full:
                return
            except StoreFault:
                raise
            except Refused:  # the store has logged it, and one bad game must not hold up the rest
                self._unreadable.add(id)
