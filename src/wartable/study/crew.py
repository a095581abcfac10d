"""Worker processes, seen from outside. One that dies or hangs costs one game at most, and never outlives its master."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

import msgspec

from wartable.errors import WartableError
from wartable.study.playing import KEPT_OF_ENDLESS, Played, packed
from wartable.study.worker import Job, Order, Reply

QUEUED_PER_WORKER = 4
WAKE_SECONDS = 0.2  # Ctrl-C does not break a wait on Windows, or once Polars is loaded
# Its own Ctrl-C is ignored, and it looks for modules where its master does.
PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from wartable.study.worker import main; main()"
)
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
REPLY = msgspec.json.Decoder(Reply)


class Hand:
    """One worker process at a time, which is started when it is needed."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._process: subprocess.Popen[bytes] | None = None
        self._copy: TemporaryDirectory[str] | None = None
        self._lock = threading.Lock()
        self._dismissed = False

    def play(self, row: int) -> Played:
        """A game whose process dies is tried once more, since the cause may lie outside it."""
        for aloud in False, True:
            process = self._process if self._process and self._process.poll() is None else self._start()
            reply, answers, last_words = _ask(process, Order(row, aloud))
            if reply and reply.played:
                return reply.played
        if last_words.startswith("Timeout"):
            fault = f"No answer within {self.job.patience:g} s"
        else:
            fault = f"The worker process died twice in this game: {_death(process.returncode)}"
        if not self.job.keep:
            return Played(row, fault=fault, decisions=len(answers))
        kept = packed(answers[: 10 * KEPT_OF_ENDLESS])
        return Played(row, fault=fault, trace=last_words, decisions=len(answers), answers=kept)

    def _start(self) -> subprocess.Popen[bytes]:
        for _ in range(2):
            with self._lock:
                if self._dismissed:
                    raise WartableError("The study has been stopped")
                folder, path = self._whereabouts()
                self._process = process = subprocess.Popen(
                    [sys.executable, "-c", PROGRAM, *path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=folder,
                    env={**ONE_THREAD, **os.environ, "PYTHONHASHSEED": "0"},  # for a bot that walks a set
                    process_group=None if sys.platform == "win32" else 0,
                )
            reply, _, _ = _ask(process, self.job)
            if reply and reply.refusal:
                raise WartableError(f"A worker cannot play this study: {reply.refusal}")
            if reply:
                return process
        raise WartableError(f"A worker process died as it started: {_death(process.returncode)}")

    def _whereabouts(self) -> tuple[Path | None, list[str]]:
        """Where it runs, and its path. A copy of the bots' code stands in for a folder that is absent or changed."""
        folder, path = Path(self.job.folder), [str(Path(each).absolute()) for each in sys.path]
        sources = {name: text.encode("latin-1") for name, text in self.job.sources.items()}
        here = folder if os.access(folder, os.X_OK) else None
        with suppress(OSError):
            if all((folder / name).read_bytes() == data for name, data in sources.items()):
                return here, path
        self._copy = self._copy or TemporaryDirectory(prefix="wartable-bots-")
        for name, data in sources.items():
            file = Path(self._copy.name, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        return here, [self._copy.name, *path]

    def dismiss(self) -> None:
        """From any thread."""
        with self._lock:
            self._dismissed = True
            if self._process:
                self._process.kill()
                self._process.wait()
            if self._copy:
                self._copy.cleanup()


def _ask(process: subprocess.Popen[bytes], order: Job | Order) -> tuple[Reply | None, list[str], str]:
    """The reply; or, from a process that has died, the answers that it reported and its last words."""
    assert process.stdin and process.stdout
    with suppress(OSError):
        process.stdin.write(msgspec.json.encode(order) + b"\n")
        process.stdin.flush()
    answers, last_words = [], b""
    for line in process.stdout:
        try:
            reply = REPLY.decode(line)
        except msgspec.ValidationError as error:
            raise WartableError(f"A game gave its result or its tally in the wrong shape: {error}") from error
        except ValueError:
            last_words += line
            continue
        if reply.answer is None:
            return reply, [], ""
        answers.append(reply.answer)
    process.wait()
    with suppress(OSError):
        process.stdin.close()
    return None, answers, last_words.decode(errors="replace")


def _death(status: int) -> str:
    if status >= 0:
        return f"exit status {status}"
    return f"signal {-status}" + ", perhaps for want of memory" * (-status == getattr(signal, "SIGKILL", 0))


def play_locally(job: Job, rows: Iterable[int], workers: int) -> Generator[Played, None, None]:
    """The games as they finish."""
    hands, waiting = [Hand(job) for _ in range(workers)], iter(rows)
    idle: SimpleQueue[Hand] = SimpleQueue()
    for hand in hands:
        idle.put(hand)

    def play(row: int) -> Played:
        hand = idle.get()
        try:
            return hand.play(row)
        finally:
            idle.put(hand)

    with ThreadPoolExecutor(workers) as threads:
        try:
            running = {threads.submit(play, row) for row in islice(waiting, workers * QUEUED_PER_WORKER)}
            while running:
                done, running = wait(running, WAKE_SECONDS, FIRST_COMPLETED)
                running |= {threads.submit(play, row) for row in islice(waiting, len(done))}
                yield from (future.result() for future in done)
        finally:
            for hand in hands:
                hand.dismiss()
