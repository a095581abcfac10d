"""SIGKILL under play. `make kills` sets WARTABLE_KILLS to 50, and then all four games are played."""

import os
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
from websockets.exceptions import ConnectionClosed

from tests.server.harness import PATIENCE, frame
from tests.store.mirror import Mirror
from tests.store.serving import Served

KILLS = int(os.environ.get("WARTABLE_KILLS", "2"))
TITLES = ("showdown", "ipw", "ww3", "taiwan") if KILLS > 2 else ("showdown", "showdown")


class Players:
    """Of one game after another. They move as fast as the server answers."""

    def __init__(self, store, title, seed):
        self.store, self.title, self.seed = store, title, seed
        self.mirror = Mirror(store, title, seed)
        self.in_flight = None
        self.counts = Counter()

    def play(self, server, under_way):
        """Until the server dies. A move that the other page has been shown is as good as confirmed."""
        self.shown = 0
        try:
            self.send_again(server)
            if self.mirror.game.over:
                self.seed += 100
                self.mirror = Mirror(self.store, self.title, self.seed)
            self.watcher = next(iter(self.mirror.tokens))
            with self.mirror.person(server, self.watcher).live(f"since={2**30}") as socket:
                frame(socket)
                under_way.set()
                with suppress(httpx.TransportError):
                    while not self.mirror.game.over:
                        self.in_flight = self.mirror.move()
                        self.send_again(server)
                with suppress(ConnectionClosed):
                    while True:
                        self.shown = frame(socket)["view"]["revision"]
        finally:
            under_way.set()

    def send_again(self, server):
        if self.in_flight:
            self.mirror.play(server, self.in_flight)
            self.in_flight = None
            self.counts["confirmed moves"] += 1

    def check(self):
        """The database has every confirmed move, and the one in flight either whole or not at all."""
        mirror, stored = self.mirror, self.store.load(self.mirror.id).game
        assert stored.revisions[self.watcher] >= self.shown
        before = mirror.game
        if self.in_flight:
            landed = stored.revisions != before.revisions
            self.counts["in flight and stored" if landed else "in flight and not stored"] += 1
            if landed:
                mirror.game = before.clone()
                mirror.game.apply(self.in_flight["answer"])
        assert mirror.is_in(self.store)
        mirror.game = before


def test_no_confirmed_move_is_lost(url, store):
    random, tables = Random(1), [Players(store, title, seed) for seed, title in enumerate(TITLES)]
    for _ in range(KILLS):
        with ThreadPoolExecutor(len(tables)) as pool, Served(url) as server:
            signals = [threading.Event() for _ in tables]
            playing = [pool.submit(each.play, server, signal) for each, signal in zip(tables, signals, strict=True)]
            assert all(signal.wait(PATIENCE) for signal in signals)
            before = [each.counts["confirmed moves"] for each in tables]
            while any(
                each.counts["confirmed moves"] < count + 2 and not (play.done() or each.mirror.game.over)
                for each, count, play in zip(tables, before, playing, strict=True)
            ):
                time.sleep(0.01)
            time.sleep(random.uniform(0, 0.3))
            assert "Traceback" not in server.kill()
            for each, play in zip(tables, playing, strict=True):
                play.result()
                each.check()
    with Served(url) as server:
        for each in tables:
            each.send_again(server)
            assert each.mirror.is_in(store)
    print(f"\n{store.engine.name}, {KILLS} kills: {dict(sum((each.counts for each in tables), Counter()))}")
