"""People at a hosted server, each with a token."""

import uuid
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import wartable
from tests.conformance.playouts import POSITIONS
from tests.server.harness import PATIENCE, action, until
from wartable.server.lobby import Creator
from wartable.server.matches import Match
from wartable.server.settings import Limits, Settings

HOSTED = Settings(hosted=True, limits=Limits(0, 0, 0, 0))
MELEES = "showdown", "ipw", "ww3", "taiwan"
REMOVAL = {"kind": "correction", "id": "remove", "values": {"counter": "PA-INF2"}}  # in a skirmish


def melee(game, seed=1, **options):
    """A position in which the fighting has begun."""
    return wartable.new_game(game, POSITIONS / f"{game}-melee.toml", seed, options)


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Person:
    def __init__(self, server, token, id=None):
        self.server, self.token, self.id = server, token, id or token[:16]

    def at(self, server):
        return Person(server, self.token, self.id)

    def request(self, method, path="", **options):
        return self.server.http.request(method, f"/api/games/{self.id}{path}", headers=bearer(self.token), **options)

    def call(self, method, path="", **options):
        return self.server.call(method, f"/games/{self.id}{path}", headers=bearer(self.token), **options)

    def look(self, **query):
        return self.call("GET", params=query)

    def rested(self):
        return until(lambda: not (shown := self.look())["thinking"] and shown)

    def send(self, body, **query):
        return self.request("POST", "/actions", json=body, params=query)

    def attempt(self, do, answer="", **more):
        return self.send(action(self.look(), answer, do, **more))

    def do(self, do, answer="", **more):
        reply = self.attempt(do, answer, **more)
        assert reply.is_success, reply.text
        return reply.json()

    def link(self, kind, **more):
        wanted = {"id": uuid.uuid4().hex, "kind": kind, **more}
        return Person(self.server, self.call("POST", "/links", json=wanted)["token"])

    def listed(self):
        return self.server.call("POST", "/games/mine", json={"tokens": [self.token]})["games"][0]

    @contextmanager
    def live(self, query=""):
        url = f"ws://127.0.0.1:{self.server.port}/api/games/{self.id}/live?{query}"
        with connect(url, proxy=None, max_size=None, max_queue=None) as socket:
            socket.send(self.token)
            yield socket


def create(server, pakistan="human", **more):
    """The links of a new game of Showdown."""
    wanted = {"game": "showdown", "seats": {"India": "human", "Pakistan": pakistan}, **more}
    return server.call("POST", "/games", json=wanted)["links"]


def seat(server, game):
    """A game put straight into the store, seed and all. Its people by side, with "" for a spectator."""
    first, second = game.title.sides
    match, links = Creator(hosted=True).seated(Match.begin(game, {first: "human", second: "human"}, ""))
    server.store.add(match)
    guest = Person(server, links.invitation).link("seat")
    return {first: Person(server, links.seat), second: guest, "": Person(server, links.spectator)}


def closed(socket):
    """The code and reason with which the server closes a socket, having sent nothing more."""
    with pytest.raises(ConnectionClosed) as closing:
        socket.recv(PATIENCE)
    return closing.value.rcvd.code, closing.value.rcvd.reason
