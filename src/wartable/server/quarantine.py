"""A stranger's file is first opened in a process of its own, so one that eats time or memory harms no game."""

import asyncio
import os
import pkgutil
import sys
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from wartable.engine import saves
from wartable.engine.game import Game
from wartable.errors import BadFile, WartableError

SECONDS = 20.0
MEMORY_BYTES = 512 * 2**20
TOO_COSTLY = "This {} cannot be opened within this server's limits: {:g} seconds and {} MiB of memory"
REFUSED, EXHAUSTED = 3, 4  # the process's exit statuses

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def vet(data: bytes) -> None:
    """BadFile unless the save opens within the limits."""
    await confined(_open_save, data, "save")


async def confined(job: Callable[[bytes], bytes], data: bytes, what: str) -> bytes:
    """What a module's function gives, if it keeps within the limits, and BadFile if not. Jobs run one at a time."""
    command = sys.executable, "-P", "-m", __name__, f"{job.__module__}:{job.__name__}"
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("WARTABLE_", "PG"))}
    pipe = asyncio.subprocess.PIPE
    async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe, env=plain)
        try:
            async with asyncio.timeout(SECONDS):
                reply, trouble = await process.communicate(data)
        except TimeoutError:
            reply = trouble = b""
        finally:
            with suppress(ProcessLookupError):
                if process.returncode is None:
                    process.kill()
            status = await process.wait()
    if status == REFUSED:
        raise BadFile(reply.decode(errors="replace"))
    if status == 1 and trouble and b"MemoryError" not in trouble:
        raise RuntimeError(f"The process that tries a {what} has failed: {trouble.decode(errors='replace')[-2000:]}")
    if status:
        raise BadFile(TOO_COSTLY.format(what, SECONDS, MEMORY_BYTES // 2**20))
    return reply


def _confine() -> None:
    """The limit on processor time ends a process that its server has left behind."""
    if sys.platform != "win32":
        import resource

        os.nice(3)  # any lower a priority, and on a busy machine a sound file would run out of time
        for kind, most in [
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_CPU, int(SECONDS) + 1),
            (resource.RLIMIT_DATA, MEMORY_BYTES),
        ]:
            with suppress(ValueError, OSError):  # it is lower already, or this system has no such limit
                resource.setrlimit(kind, (most, most))


def _open_save(data: bytes) -> bytes:
    try:
        game = Game.resume(saves.decode(data))
        game.rules.board()
        for side in (None, *game.title.sides):
            game.view(side)
    except WartableError:
        raise
    except Exception as error:
        raise BadFile(f"This save is damaged: its position cannot be shown ({error!r:.200})") from error
    return b""


def _try(job: Callable[[bytes], bytes], data: bytes) -> int:
    try:
        sys.stdout.buffer.write(job(data))
    except Exception as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, MemoryError):
            cause = cause.__context__
        if cause:
            return EXHAUSTED
        if not isinstance(error, WartableError):
            raise
        sys.stdout.buffer.write(str(error)[:500].encode(errors="replace"))
        return REFUSED
    return 0


if __name__ == "__main__":
    _confine()
    sys.exit(_try(pkgutil.resolve_name(sys.argv[1]), sys.stdin.buffer.read()))
