"""The process in which a study's games are played. It reads orders from stdin, and answers on stdout, in JSON lines."""

import faulthandler
import gc
import os
import queue
import sys
import threading
from time import monotonic

import msgspec
from msgspec import Struct

from wartable.errors import WartableError
from wartable.study import bots
from wartable.study.batch import Batch, release
from wartable.study.playing import Played, play

IDLE_SECONDS = 120  # after which a worker that nobody has dismissed goes by itself


class Job(Struct, frozen=True):
    """What a worker is told first."""

    batch: Batch
    keep: bool
    patience: float  # seconds for one answer
    folder: str  # the command's own
    sources: dict[str, str]  # the code that the user's bots have there


class Order(Struct, frozen=True):
    row: int
    aloud: bool  # each answer is reported as it is given, in case the process dies


class Reply(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An empty one says that the worker is ready."""

    played: Played | None = None
    answer: str | None = None
    refusal: str | None = None


class Worker:
    """The pipes are moved out of the bots' way, so that what those print goes to stderr."""

    def __init__(self) -> None:
        self._orders, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        faulthandler.enable(self._replies)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._wound = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        """The pipe closes when the command ends, however it ends."""
        for line in self._orders:
            self._lines.put(line)
        os._exit(0)

    def serve(self) -> None:
        try:
            job = msgspec.json.decode(self._lines.get(), type=Job)
            if release(job.batch.game) != job.batch.release:
                raise WartableError(f"it has {release(job.batch.game)}, and the study needs {job.batch.release}")
            for name in job.batch.players.values():
                bots.check(name)
            if bots.digest(job.batch.players.values(), job.sources) != job.batch.code:
                raise WartableError("it has other code for one of your bots")
            job.batch.setup.rules.start()
        except (WartableError, msgspec.DecodeError) as error:
            return self._reply(Reply(refusal=str(error)))
        self._reply(Reply())
        gc.set_threshold(50_000)  # a game's objects last as long as it does, and the collector would walk them in vain
        while True:
            try:
                line = self._lines.get(timeout=IDLE_SECONDS)
            except queue.Empty:
                os._exit(0)
            self._reply(Reply(played=self._play(job, msgspec.json.decode(line, type=Order))))

    def _play(self, job: Job, order: Order) -> Played:
        slack = job.patience / 10

        def wind() -> None:
            """The watchdog needs no interpreter lock, so it ends any hang. It is too dear to wind at each answer."""
            self._wound = monotonic()
            faulthandler.dump_traceback_later(job.patience + slack, exit=True, file=self._replies)

        def answered(id: str) -> None:
            if order.aloud:
                self._reply(Reply(answer=id))
            if monotonic() > self._wound + slack:
                wind()

        wind()
        played = play(job.batch, order.row, job.keep, answered)
        faulthandler.cancel_dump_traceback_later()
        return played

    def _reply(self, reply: Reply) -> None:
        try:
            self._replies.write(msgspec.json.encode(reply) + b"\n")
            self._replies.flush()
        except OSError:
            os._exit(0)


def main() -> None:
    Worker().serve()
    os._exit(0)
