"""A study on Dask. Each of a Dask worker's threads keeps a process for the games, so no game can harm the cluster."""

import logging
import secrets
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Any

import msgspec

from wartable.errors import WartableError
from wartable.extras import needs
from wartable.study.crew import QUEUED_PER_WORKER, Hand
from wartable.study.playing import Played
from wartable.study.worker import Job

with needs("cluster", "--scheduler"):
    import distributed

CONNECT_SECONDS = 10
COUNT_EVERY = 5  # seconds between counts of the cluster's threads
MAX_LOSSES = 5  # times that Dask may give up on one row
MOST_RUNS = 3  # that share a thread without their processes being started afresh

_hands: dict[int, dict[str, Hand]] = {}  # on a Dask worker: by thread, and by the name of the run


def _play(name: str, job: bytes, row: int) -> bytes:
    hands = _hands.setdefault(threading.get_ident(), {})
    if name not in hands:
        if len(hands) >= MOST_RUNS:
            hands.pop(next(iter(hands))).dismiss()
        hands[name] = Hand(msgspec.json.decode(job, type=Job))
    return msgspec.json.encode(hands[name].play(row))


def _dismiss(name: str) -> None:
    for hands in list(_hands.values()):
        if hand := hands.get(name):
            hand.dismiss()


def connect(address: str) -> Any:
    for name in "distributed", "distributed.client":  # or they would print a traceback for what we report
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, AssertionError) as error:
        raise WartableError(f"Cannot reach a Dask scheduler at {address[:200]}: {error.__cause__ or error}") from error


def play_on(client: Any, job: Job, rows: Iterable[int], tell: Callable[[str], None]) -> Generator[Played, None, None]:
    """The games as they finish. Dask plays again whatever a lost worker had in hand."""
    name, waiting = f"wartable-{secrets.token_hex(8)}", iter(rows)
    running: dict[Any, tuple[int, int]] = {}  # each one's row, and how often that has been lost
    finished: Any = distributed.as_completed(loop=client.loop)  # type: ignore[no-untyped-call]

    def submit(row: int, losses: int = 0) -> None:
        future = client.submit(_play, name, shared, row, key=f"{name}-{row}-{losses}")
        running[future] = row, losses
        finished.add(future)

    try:
        shared = client.submit(bytes, msgspec.json.encode(job), key=name)  # a task, unlike data, outlives any worker
        threads, counted = sum(client.nthreads().values()), monotonic()
        if not threads:
            tell("The cluster has no workers yet. The study will begin when one joins.")
        while True:
            if monotonic() > counted + COUNT_EVERY:
                threads, counted = sum(client.nthreads().values()), monotonic()
            for row in islice(waiting, max(0, max(1, threads) * QUEUED_PER_WORKER - len(running))):
                submit(row)
            if not running:
                return
            future = next(finished)
            row, losses = running.pop(future)
            try:
                yield msgspec.json.decode(future.result(), type=Played)
            except distributed.KilledWorker:
                if losses >= MAX_LOSSES:
                    raise
                submit(row, losses + 1)
    except WartableError:
        raise
    except Exception as error:
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise WartableError("The connection to the Dask scheduler was lost") from error
        needed = f"Each of its workers needs {job.batch.release}"
        raise WartableError(f"The cluster cannot play this study: {error!r:.300}. {needed}") from error
    finally:
        if client.status == "running":
            with suppress(Exception):
                client.cancel(list(running))
                client.run(_dismiss, name, on_error="ignore", callback_timeout=CONNECT_SECONDS)
