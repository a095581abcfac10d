"""Which games a server keeps in memory, and which server plays the computer."""

import gc
import threading
import time
import weakref

import pytest

import wartable
from tests.server.harness import PATIENCE, frame, skirmish, until
from tests.store.mirror import Mirror
from wartable.server import claims, hall
from wartable.server.computer import Opponents
from wartable.server.matches import Match


@pytest.fixture
def uncollected():
    """A server seldom looks for cycles among old objects, so a game must go without that."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("uncollected")
def test_an_idle_game_leaves_memory_and_a_watched_one_stays(launch, url, store):
    server, idle, watched = launch(url, idle_seconds=0.2), Mirror(store), Mirror(store)
    with watched.person(server).live() as socket:
        frame(socket)
        with idle.person(server).live() as other:
            frame(other)
            idle.play(server)
            match = weakref.ref(server.hall.tables[idle.id].latest)
        until(lambda: list(server.hall.tables) == [watched.id])
        until(lambda: match() is None)
    until(lambda: not server.hall.tables)
    idle.play(server)
    assert idle.is_in(store)


def test_a_full_hall_clears_its_idlest_game_or_else_says_so(launch, url, store):
    server, (first, second) = launch(url), (Mirror(store), Mirror(store))
    server.hall._max_tables = 1
    first.play(server)
    with second.person(server).live() as socket:
        frame(socket)
        assert list(server.hall.tables) == [second.id]
        reply = first.send(server, move := first.move())
        assert (reply.status_code, reply.json()["reason"][:18]) == (503, "The server is full")
    until(lambda: first.send(server, move).is_success)


def test_only_one_server_thinks_for_the_computer_however_long_it_takes(launch, url, store, monkeypatch):
    thinkers, go = [], threading.Event()

    def opponents(name):
        def make(player):
            thinkers.append(name)
            go.wait(PATIENCE)
            return wartable.bot(player, 1)

        return Opponents(make, PATIENCE, PATIENCE)

    monkeypatch.setattr(claims, "CLAIM_SECONDS", 2.0)
    monkeypatch.setattr(hall, "ROUND_SECONDS", 0.1)
    match = Match.begin(skirmish(), {"India": "random", "Pakistan": "human"}, "")
    store.add(match)
    store.claims.release([match.summary.id])
    for name in ("one", "other"):
        launch(url, opponents=opponents(name))
    until(lambda: thinkers)
    time.sleep(3)
    go.set()
    until(lambda: store.summaries()[0].waiting_on != "India")
    assert len(thinkers) == 1


def test_postgresql_tells_other_servers_without_being_asked(launch, cluster, monkeypatch):
    async def no_round(_):
        pass

    monkeypatch.setattr(hall.Hall, "_round", no_round)
    url = cluster.new_database()
    one, other = launch(url), launch(url)
    mirror = Mirror(one.store)
    side = mirror.game.decision.side
    with mirror.person(other).live() as socket:
        frame(socket)
        for cut in (False, False, True):
            if cut:
                cluster.cut_listeners()
            mirror.play(one)
            assert frame(socket)["view"] == mirror.game.view(side)
