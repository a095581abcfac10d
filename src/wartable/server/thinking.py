"""The computer players of all games share one interpreter with the people, so they think in turn."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar
from weakref import WeakKeyDictionary

from wartable.engine import orders
from wartable.server.deadline import within

T = TypeVar("T")

TURN_SECONDS = 0.25  # after this, a decision goes on beside the next, so that a slow one holds nobody up
AT_ONCE = 3


class Queue:
    def __init__(self) -> None:
        self.front = asyncio.Lock()
        self.room = asyncio.Semaphore(AT_ONCE)


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, Queue] = WeakKeyDictionary()


class Clock:
    """A player's time. Waiting for its turn uses none."""

    def __init__(self, decision_seconds: float) -> None:
        self._decision_seconds = decision_seconds
        self.seconds_left = 0.0

    async def think(self, work: Callable[[], T]) -> T:
        """The work's result, or TimeoutError."""
        loop = asyncio.get_running_loop()
        queue = _queues.get(loop) or _queues.setdefault(loop, Queue())
        in_front = False

        def make_way() -> None:
            nonlocal in_front
            if in_front:
                in_front = False
                queue.front.release()

        async with queue.room:
            in_front = await queue.front.acquire()
            began, timer = monotonic(), loop.call_later(TURN_SECONDS, make_way)
            try:
                return await within(min(self._decision_seconds, self.seconds_left), work)
            finally:
                timer.cancel()
                make_way()
                self.seconds_left -= monotonic() - began


@contextmanager
def orders_timed(decision_seconds: float) -> Iterator[None]:
    """In the threads that the block starts, a staff that answers by standing order thinks in turn, and is cut short.

    A move waits for it, so its time in the queue counts too.
    """
    loop = asyncio.get_running_loop()

    def timed(work: Callable[[], T], seconds: float) -> T:
        clock = Clock(decision_seconds)
        clock.seconds_left = seconds
        thought = asyncio.run_coroutine_threadsafe(clock.think(work), loop)
        try:
            return thought.result(seconds)
        finally:
            thought.cancel()

    before = orders.timer.set(timed)
    try:
        yield
    finally:
        orders.timer.reset(before)
