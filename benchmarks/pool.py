"""Spreading numbered jobs over processes that never outlive the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from wartable.cores import MAX_WORKERS
from wartable.errors import WartableError

T = TypeVar("T")

QUEUED_PER_WORKER = 4


def spread(job: Callable[[int], T], count: int, workers: int) -> Generator[T, None, None]:
    """The results of jobs 1 to `count`, as they finish. With one worker they run in this process."""
    numbers = iter(range(1, count + 1))
    workers = min(workers, count, MAX_WORKERS)
    if workers <= 1:
        yield from map(job, numbers)
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        try:
            with _interrupts_ignored():
                running = {pool.submit(job, number) for number in islice(numbers, workers * QUEUED_PER_WORKER)}
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
                running |= {pool.submit(job, number) for number in islice(numbers, len(done))}
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise WartableError("A worker process died, perhaps for want of memory. Try fewer workers") from error
            raise


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Workers that start meanwhile inherit it, so Ctrl-C reaches this process alone and prints nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
