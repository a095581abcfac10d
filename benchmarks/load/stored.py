"""The start and the lobby as the database fills."""

import secrets
import statistics
import time
from collections.abc import Callable

import psutil
from sqlalchemy import bindparam, insert, literal, select

from benchmarks.load.scripts import Script
from tests.server.people import create
from tests.store.mirror import seated
from tests.store.serving import Served
from wartable.server import database, layout
from wartable.server.company import ID_LENGTH
from wartable.server.store import Store

MINE = 20  # games whose links the visitor holds
STARTS, REQUESTS = 3, 21
BATCH = 500


def measure(url: str, scripts: list[Script], most: int) -> None:
    store, matches = Store(database.connect(url)), [seated(script.game) for script in scripts[:MINE]]
    tokens = [next(iter(tokens.values())) for _, tokens in matches]
    print("Stored games | start | its processor time | my games | the local lobby's query | a new game (medians)")
    _visit(url, store, 0, tokens)
    for match, _ in matches:
        store.add(match)
    _visit(url, store, len(matches), tokens)
    _multiply(store, [match.summary.id for match, _ in matches], most - len(matches))
    _visit(url, store, max(most, len(matches)), tokens)
    store.engine.dispose()


def _multiply(store: Store, ids: list[str], count: int) -> None:
    """Copies of those games under new ids, with every act."""
    with store.transaction() as connection:
        games = connection.execute(select(layout.games).where(layout.games.c.id.in_(ids))).mappings().all()
    for first in range(0, count, BATCH):
        copies = [(games[n % len(games)], secrets.token_hex(8)) for n in range(first, min(count, first + BATCH))]
        with store.transaction(writes=True) as connection:
            for game, id in copies:
                summary = game["summary"].replace(game["id"].encode(), id.encode())
                connection.execute(insert(layout.games), {**game, "id": id, "summary": summary})
                for table in (layout.openings, layout.chats, layout.acts):
                    rows = select(literal(id), *list(table.c)[1:]).where(table.c.game == bindparam("original"))
                    connection.execute(insert(table).from_select(table.c.keys(), rows), {"original": game["id"]})


def _visit(url: str, store: Store, count: int, tokens: list[str]) -> None:
    starts, made = [_start(url) for _ in range(STARTS)], []
    start, used = map(statistics.median, zip(*starts, strict=True))
    with Served(url) as server:
        mine = _median(lambda: server.call("POST", "/games/mine", json={"tokens": tokens}))
        listing = _median(store.summaries)
        new = _median(lambda: made.append(create(server)["seat"][:ID_LENGTH]))
    for id in made:
        store.remove(id)
    print(f"{count:,} | {start:.2f} s | {used:.2f} s | {mine:.1f} ms | {listing:.1f} ms | {new:.1f} ms")


def _start(url: str) -> tuple[float, float]:
    began = time.perf_counter()
    with Served(url) as server:
        server.http.get("/healthz").raise_for_status()
        return time.perf_counter() - began, sum(psutil.Process(server.process.pid).cpu_times()[:2])


def _median(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REQUESTS):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)
