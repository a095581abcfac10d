"""The worker process in which the general searches. It reads jobs from the server, and ends when the server does."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from functools import partial
from typing import IO, Any

import msgspec

from wartable.ai.general import Brief
from wartable.engine.game import Game
from wartable.engine.records import Record
from wartable.engine.strategy import Plan

LENGTH_BYTES = 4
PERCENT_STEP = 5


def framed(message: object) -> bytes:
    """For a pipe between a server and its own child, and for nothing else."""
    body = pickle.dumps(message)
    return len(body).to_bytes(LENGTH_BYTES) + body


def job(game: Game, brief: Brief) -> bytes:
    """A search needs only the act in progress, so a long game costs no more to send than a new one."""
    act = game.loop.act
    record = game.record(act.number)
    record.start = msgspec.to_builtins(act.before, str_keys=True)
    return framed((msgspec.json.encode(record), brief))


def _search(position: bytes, brief: Brief, replies: IO[bytes]) -> Plan[Any] | Exception:
    told = 0

    def progress(done: float) -> None:
        nonlocal told
        if (percent := int(done * 100)) >= told + PERCENT_STEP:
            told = percent
            replies.write(framed(percent))
            replies.flush()

    try:
        return brief.search(Game.resume(msgspec.json.decode(position, type=Record)), progress)
    except BrokenPipeError:
        raise
    except TimeoutError as error:
        return error
    except Exception:
        return RuntimeError(traceback.format_exc())


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(BrokenPipeError):
        for length in iter(partial(sys.stdin.buffer.read, LENGTH_BYTES), b""):
            position, brief = pickle.loads(sys.stdin.buffer.read(int.from_bytes(length)))
            replies.write(framed(_search(position, brief, replies)))
            replies.flush()
    os._exit(0)  # there is nobody to flush the last reply to


if __name__ == "__main__":
    main()
