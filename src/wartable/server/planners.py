"""The general's searches are seconds of pure Python, so they are made in other processes, which are kept for more."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from wartable.ai.general import Brief
from wartable.cores import cores
from wartable.engine.game import Game
from wartable.engine.strategy import Plan
from wartable.server import planner

MOST_WORKERS = 4
GRACE_SECONDS = 5.0  # past its own deadline, for a worker to start or to stop by itself


class Planners:
    """One core is left to the server. Searches wait in line for a worker, and waiting uses none of their time."""

    def __init__(self) -> None:
        self._room = asyncio.Semaphore(max(1, min(cores() - 1, MOST_WORKERS)))
        self.idle: list[Process] = []

    async def search(
        self, game: Game, brief: Brief, progress: Callable[[int], None] = lambda percent: None
    ) -> tuple[Plan[Any] | Exception, float]:
        """The plan or what went wrong, and the seconds that it took."""
        async with self._room:
            began = monotonic()
            try:
                found = await self._ask(await asyncio.to_thread(planner.job, game, brief), brief.seconds, progress)
            except Exception as error:
                found = error
            return found, monotonic() - began

    async def close(self) -> None:
        while self.idle:
            await _end(self.idle.pop())

    async def _ask(self, job: bytes, seconds: float, progress: Callable[[int], None]) -> Plan[Any] | Exception:
        worker = await self._worker()
        assert worker.stdin and worker.stdout
        try:
            async with asyncio.timeout(max(0, seconds) + GRACE_SECONDS):
                worker.stdin.write(job)
                while True:
                    length = int.from_bytes(await worker.stdout.readexactly(planner.LENGTH_BYTES))
                    reply: int | Plan[Any] | Exception = pickle.loads(await worker.stdout.readexactly(length))
                    if not isinstance(reply, int):
                        break
                    progress(reply)
        except BaseException:
            await _end(worker)
            raise
        self.idle.append(worker)
        return reply

    async def _worker(self) -> Process:
        while self.idle:
            if (worker := self.idle.pop()).returncode is None:
                return worker
        command = sys.executable, "-P", "-m", planner.__name__
        return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, start_new_session=True)


async def _end(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()
