"""The tables that are in memory. One is laid when its game is wanted, and cleared when it has stood idle."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from wartable.errors import WartableError
from wartable.server.computer import Opponents
from wartable.server.matches import Match
from wartable.server.refusals import Missing
from wartable.server.store import NO_SUCH_GAME, Store
from wartable.server.table import Table

IDLE_SECONDS = 600.0


class Hall:
    def __init__(self, store: Store, opponents: Opponents, idle_seconds: float = IDLE_SECONDS) -> None:
        self.store = store
        self.tables: dict[str, Table] = {}
        self._opponents = opponents
        self._idle_seconds = idle_seconds

    @contextmanager
    def table(self, id: str) -> Iterator[Table]:
        if not re.fullmatch("[0-9a-f]{16}", id):
            raise Missing(NO_SUCH_GAME)
        if id not in self.tables:
            self.tables[id] = Table(id, self.store, self._opponents)
        table = self.tables[id]
        table.visitors += 1
        try:
            yield table
        finally:
            table.visitors -= 1
            table.last_visited = time.monotonic()

    async def match(self, id: str) -> Match:
        with self.table(id) as table:
            return await table.match()

    async def add(self, match: Match) -> None:
        await asyncio.to_thread(self.store.add, match)
        if match.computer_to_play:
            await self.match(match.summary.id)

    async def remove(self, id: str) -> None:
        with self.table(id) as table:
            await asyncio.to_thread(self.store.remove, id)
            self.tables.pop(id, None)
            await table.close()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        keeper = asyncio.create_task(self._keep())
        try:
            yield
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])
            await asyncio.gather(*(table.close() for table in self.tables.values()))
            self.store.engine.dispose()

    async def _keep(self) -> None:
        """Let the computer take up the games that it was playing, and from then on clear the idle tables."""
        with suppress(WartableError):
            for id in await asyncio.to_thread(self.store.waiting_on_computer):
                with suppress(WartableError):  # the store has logged it, and one bad game must not hold up the rest
                    await self.match(id)
        while True:
            await asyncio.sleep(self._idle_seconds / 4)
            cut_off = time.monotonic() - self._idle_seconds
            self.tables = {id: t for id, t in self.tables.items() if t.in_use or t.last_visited > cut_off}
