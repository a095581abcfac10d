"""Running code that may never return, away from the event loop."""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class Abandoned(BaseException):
    """Raised inside work that nobody waits for any more, so that an endless loop does not spin for ever."""


async def within(seconds: float, work: Callable[[], T]) -> T:
    """The work's result, or TimeoutError. It has a thread of its own, which holds up neither a pool nor the exit."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()
    reporting = threading.Lock()  # while it is held, the thread cannot end and leave its id to another

    def run() -> None:
        try:
            try:
                result = work()
            except (Exception, SystemExit) as error:
                with reporting:
                    outcome.set_exception(error if isinstance(error, Exception) else RuntimeError(repr(error)))
            else:
                with reporting:
                    outcome.set_result(result)
        except Abandoned:
            pass

    thread = threading.Thread(target=run, name="computer", daemon=True)
    thread.start()
    try:
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(outcome)
    finally:
        with reporting:
            if not outcome.done() and thread.is_alive() and thread.ident:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(Abandoned))
