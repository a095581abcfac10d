"""Many games at once. Moves fall due at random times, whether or not the server has kept up."""

import asyncio
import gc
import itertools
import os
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from random import Random

import psutil

import wartable
from benchmarks.load.pages import Pair, Timing
from benchmarks.load.scripts import Script
from tests.store.mirror import seated
from tests.store.serving import Served
from wartable.server import database
from wartable.server.store import Store

GRACE_SECONDS = 120  # after the last move is due


def measure(url: str, scripts: list[Script], rate: float, moves: int, processes: int = 1) -> None:
    """Several processes each get their own games, as from a proxy that routes by a game's id."""
    store, matches = Store(database.connect(url)), [seated(script.game) for script in scripts]
    for match, _ in matches:
        store.add(match)
    store.engine.dispose()
    gc.freeze()  # the generator's own pauses would be counted as the server's
    with ExitStack() as stack:
        servers = [stack.enter_context(Served(url)) for _ in range(processes)]
        pairs = [
            Pair(server.port, match.summary.id, match.summary.title, tokens, script.moves)
            for (match, tokens), script, server in zip(matches, scripts, _shares(servers), strict=False)
        ]
        asyncio.run(_run([psutil.Process(server.process.pid) for server in servers], pairs, rate, moves))


def _shares(servers: list[Served]) -> Iterator[Served]:
    """A game of every title for each in turn."""
    return itertools.cycle([server for server in servers for _ in wartable.games()])


async def _run(servers: list[psutil.Process], pairs: list[Pair], rate: float, moves: int) -> None:
    for pair in pairs:
        await pair.open()
    random, seconds, memory = Random(1), len(pairs) * moves / rate, []
    began, used, own = time.perf_counter(), _processor(servers), time.process_time()
    due = sorted(began + random.uniform(0, seconds) for _ in range(len(pairs) * moves))
    watching = asyncio.create_task(_watch(servers, memory))
    async with asyncio.timeout(seconds + GRACE_SECONDS):
        played = await asyncio.gather(*(pair.play(due[n :: len(pairs)]) for n, pair in enumerate(pairs)))
    took, used, own = time.perf_counter() - began, _processor(servers) - used, time.process_time() - own
    watching.cancel()
    timings = [timing for game in played for timing in game]
    count, sockets = len(timings), [page for pair in pairs for page in pair.pages.values()]
    print(f"{len(pairs)} games, {len(sockets)} sockets: {count:,} moves in {took:.1f} s, {count / took:.1f} a second")
    print(f"  to the reply: {_spread([it.reply for it in timings])}")
    print(f"  to the reply and both pages' frames: {_spread([it.everywhere for it in timings])}")
    print(f"  processor time for a move: server {1000 * used / count:.2f} ms, generator {1000 * own / count:.2f} ms")
    print(f"  the server's most memory: {max(memory) / 1e6:.0f} MB; load average {os.getloadavg()[0]:.1f}")
    for title in dict.fromkeys(timing.title for timing in timings):
        await _report(title, [(pair, game) for pair, game in zip(pairs, played, strict=True) if game[0].title == title])
    await asyncio.gather(*(pair.close() for pair in pairs))


async def _report(title: str, games: list[tuple[Pair, list[Timing]]]) -> None:
    timings = [timing for _, game in games for timing in game]
    reply = statistics.fmean(timing.reply_bytes for timing in timings)
    frames = sum(page.frame_bytes for pair, _ in games for page in pair.pages.values()) / len(timings)
    whole = statistics.fmean([await pair.snapshot_bytes() for pair, _ in games])
    print(f"{title}: {_spread([timing.everywhere for timing in timings])}")
    print(f"  mean reply {reply / 1e3:.1f} kB, both frames {frames / 1e3:.1f} kB; one snapshot {whole / 1e3:.1f} kB")


async def _watch(servers: list[psutil.Process], memory: list[int]) -> None:
    while True:
        memory.append(sum(server.memory_info().rss for server in servers))
        await asyncio.sleep(0.25)


def _processor(servers: list[psutil.Process]) -> float:
    return sum(sum(server.cpu_times()[:2]) for server in servers)


def _spread(seconds: list[float]) -> str:
    marks = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    return f"median {marks[49]:.0f} ms, 95% {marks[94]:.0f}, 99% {marks[98]:.0f}, slowest {1000 * max(seconds):.0f}"
