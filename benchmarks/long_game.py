"""What loading and clicking cost on the last turn of a game that `staff` has played against itself.

A click is the server's whole work for one answer, without HTTP: playing it, committing it to the database, and building
and encoding the reply. The clicks are the staff's own answers, sent as a person's. Times are by the wall clock.
"""

import argparse
import asyncio
import gc
import platform
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec

import wartable
from wartable.engine.game import Game
from wartable.server import database, lobby, sights
from wartable.server.computer import Opponents
from wartable.server.desk import Desk
from wartable.server.matches import Match
from wartable.server.messages import Action
from wartable.server.serving import COLLECT_AFTER
from wartable.server.sights import Viewer
from wartable.server.store import Store
from wartable.server.table import Table


def turn(game: Game) -> int:
    return game.rules.position(game.state, None).turn


def last_turn(game: Game, seed: int) -> Game:
    """The game as it stood at the first question of the last turn that was played."""
    staff, kept, kept_turn = wartable.bot("staff", seed), game.clone(), turn(game)
    while not game.over:
        if (now := turn(game)) != kept_turn:
            kept, kept_turn = game.clone(), now
        game.apply(staff.choose(game))
    return kept


@contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - began:.2f} s")


def reply(table: Table, viewer: Viewer, since: int, base: str, match: Match) -> bytes:
    feed = table.feed(viewer)
    return feed.update(feed.sent(base), feed.snapshot(match, since, None))


async def serve(store: Store, id: str, clicks: int, seed: int) -> None:
    table = Table(id, store, Opponents(), Desk(1))
    with timed("Open the stored game, with the whole log for a spectator and for a seat"):
        match = await table.match()
        for seat in (None, match.summary.waiting_on):
            reply(table, Viewer(seat), 0, "", match)
    staff, times = wartable.bot("staff", seed), []
    while len(times) < clicks and (side := match.summary.waiting_on):
        viewer = Viewer(side)
        held = table.feed(viewer).snapshot(match, 2**31, None)
        action = Action(str(len(times)), side, match.game.revisions[side], "answer", str(staff.choose(match.game)))
        began = time.perf_counter()
        match = await table.act(action, lambda _: None, partial(reply, table, viewer, held.log_settled, held.tag))
        times.append(1000 * (time.perf_counter() - began))
    times.sort()
    median, most = statistics.median(times), times[len(times) * 95 // 100]
    print(f"{len(times)} clicks: median {median:.0f} ms, 95% within {most:.0f} ms, slowest {times[-1]:.0f} ms")
    with timed("Fetch the first part of the whole game's replay"):
        reel = msgspec.json.encode(sights.replay(match, None, 0))
    print(f"That part: {len(reel) / 1e6:.1f} MB")


def measure(game: Game, folder: Path, clicks: int, seed: int) -> None:
    path = folder / "game.wartable"
    with timed("Save"):
        game.save(path)
    print(
        f"{game.title.title}, {game.rules.scenario_title}, turn {turn(game)}: {game.loop.act.number:,} acts,",
        f"{len(game.log()):,} lines, a state of {len(msgspec.json.encode(game.state)) / 1e3:.0f} kB,",
        f"a save of {path.stat().st_size / 1e3:.0f} kB",
    )
    with timed("Load the save"):
        wartable.load(path)
    store = Store(database.connect(folder))
    try:
        with timed("Import the save"):
            match, _ = lobby.imported(path.read_bytes(), "human,human", "", lobby.Creator())
            store.add(match)
        asyncio.run(serve(store, match.summary.id, clicks, seed))
    finally:
        store.engine.dispose()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("scenario", nargs="?", help="a name or a file")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--clicks", type=int, default=100, choices=range(1, 10_001), metavar="N", help="at most")
    parser.add_argument("--keep", type=Path, metavar="SAVE", help="keep the game here; if it exists, measure it again")
    args = parser.parse_args()
    if args.keep and args.keep.exists():
        game = wartable.load(args.keep)
    else:
        game = last_turn(wartable.new_game(args.game, args.scenario, args.seed), args.seed)
        if args.keep:
            game.save(args.keep)
    gc.set_threshold(*COLLECT_AFTER)  # as a server does
    print(f"Python {platform.python_version()} on {platform.machine()}")
    with tempfile.TemporaryDirectory() as folder:
        measure(game, Path(folder), args.clicks, args.seed)


if __name__ == "__main__":
    main()
