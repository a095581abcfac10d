"""Work takes its turn. Threads that all ran at once would only fight for the interpreter, and each be slower."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Desk:
    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)

    @asynccontextmanager
    async def turn(self, seconds: float) -> AsyncIterator[None]:
        """In the order of asking. After so many seconds the block goes on beside the next, and holds nobody up."""
        seated: bool = await self._places.acquire()

        def make_way() -> None:
            nonlocal seated
            if seated:
                seated = False
                self._places.release()

        timer = asyncio.get_running_loop().call_later(seconds, make_way)
        try:
            yield
        finally:
            timer.cancel()
            make_way()
