"""Two real `wartable serve` processes on one database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from tests.server.harness import PATIENCE, frame, until
from tests.server.people import Person, create
from tests.store.mirror import Mirror
from tests.store.serving import Served
from wartable.engine import audit
from wartable.server.layout import games


@pytest.fixture(scope="module")
def url(new_url):
    return new_url()


@pytest.fixture(scope="module")
def running():
    with ExitStack() as stack:
        yield stack, {}


@pytest.fixture
def servers(url, running):
    """They start together, the first time on an empty database. One that a test has killed is replaced."""
    stack, by_url = running
    alive = [server for server in by_url.get(url, []) if server.process.poll() is None]
    with ThreadPoolExecutor(2) as pool:
        starting = [pool.submit(Served, url) for _ in range(2 - len(alive))]
    alive += [stack.enter_context(each.result()) for each in starting if not each.exception()]
    by_url[url] = alive
    assert [each.exception() for each in starting if each.exception()] == []
    return alive


def frame_with(socket, reached):
    while not reached(shown := frame(socket)):
        pass
    return shown


def at_once(mirror, sendings):
    line = threading.Barrier(len(sendings))

    def send(sending):
        line.wait(PATIENCE)
        return mirror.send(*sending).status_code

    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(send, sendings))


def test_a_move_at_either_process_reaches_the_sockets_of_both(servers, store):
    mirror = Mirror(store)
    with ExitStack() as stack:
        sockets = [
            (side, stack.enter_context(mirror.person(server, side).live()))
            for server in servers
            for side in mirror.tokens
        ]
        for server in servers * 2:
            mirror.play(server)
            for side, socket in sockets:
                view = mirror.game.view(side)
                assert (
                    frame_with(socket, lambda it, view=view: it["view"]["revision"] == view["revision"])["view"] == view
                )
        mirror.person(servers[0]).do("say", "Hello over there")
        for _, socket in sockets:
            assert frame_with(socket, lambda it: it["chat"])["chat"][0]["text"] == "Hello over there"


def test_a_link_replaced_at_one_process_is_dead_at_the_other(servers, store):
    mirror = Mirror(store)
    old = mirror.person(servers[1])
    with old.live() as socket:
        frame(socket)
        new = old.at(servers[0]).link("seat")
        assert mirror.send(servers[1], mirror.move()).status_code == 401
        with pytest.raises(ConnectionClosed) as closed:
            frame_with(socket, lambda _: False)
    assert closed.value.rcvd.code == 4401
    assert new.at(servers[1]).look()["held"] == [mirror.game.decision.side]
    assert mirror.is_in(store)


def test_repeated_stale_and_simultaneous_requests_have_one_effect(servers, store):
    mirror = Mirror(store)
    first = mirror.move()
    mirror.play(servers[0], first)
    assert [mirror.send(server, first).status_code for server in servers] == [200, 200]
    assert [mirror.send(server, first | {"id": "another"}).status_code for server in servers] == [409, 409]
    assert mirror.is_in(store)
    for _ in range(4):
        move = mirror.move()
        assert at_once(mirror, [(server, move) for server in servers * 2]) == [200] * 4
        mirror.game.apply(move["answer"])
        rivals = [(server, mirror.move()) for server in servers * 2]
        statuses = at_once(mirror, rivals)
        assert sorted(statuses) == [200, 409, 409, 409]
        mirror.game.apply(rivals[statuses.index(200)][1]["answer"])
        assert mirror.is_in(store)
    while mirror.game.view(mirror.game.decision.side)["undo"]["steps"] < 2:
        mirror.play(servers[0])
    for do, answer, effect in [("undo", "", mirror.game.undo), ("say", "Once", lambda: None)]:
        move = mirror.move(answer, do)
        assert at_once(mirror, [(server, move) for server in servers * 2]) == [200] * 4
        effect()
    assert mirror.is_in(store)
    assert [message.text for message in store.load(mirror.id).chat] == ["Once"]


def test_an_invitation_taken_at_both_processes_at_once_seats_one_person(servers):
    token = create(servers[0])["invitation"]

    def take(n):
        wanted = {"id": f"the-request-of-person-{n}", "kind": "seat"}
        return Person(servers[n % 2], token).request("POST", "/links", json=wanted).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(take, range(4))) == [200, 401, 401, 401]


def test_the_computer_is_taken_up_unasked_when_its_process_dies(servers, store):
    doomed, survivor = servers

    def claim(id):
        with store.transaction() as connection:
            return connection.scalar(select(games.c.claimed_by).where(games.c.id == id, games.c.computer_to_play))

    def caught_playing():
        token = create(doomed, seats={"India": "random", "Pakistan": "human"})["seat"]
        person, process = Person(doomed, token), psutil.Process(doomed.process.pid)
        while not claim(person.id):
            person.do("answer", person.look()["view"]["prompt"]["choices"][-1]["id"])
        process.suspend()
        return person if claim(person.id) else process.resume()

    person = until(caught_playing)
    doomed.kill()
    until(lambda: not claim(person.id))
    assert person.at(survivor).look()["view"]["waiting_on"] == "Pakistan"
    assert audit.verify(store.load(person.id).game.record()).unchecked_acts == 0
