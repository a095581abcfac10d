"""The real server on a free loopback port, in a thread or in a process of its own, and a client for it."""

import json
import os
import re
import subprocess
import sys
import threading
import time
import uuid
from pathlib import Path

import httpx
from websockets.sync.client import connect

import wartable
from tests.server.patching import patched
from wartable.ai.general import General
from wartable.ai.players import StaffPlayer
from wartable.engine import saves
from wartable.server import database, serving
from wartable.server.app import application
from wartable.server.computer import Opponents
from wartable.server.hall import IDLE_SECONDS, Hall
from wartable.server.store import Store

SKIRMISH = Path(__file__).with_name("scenarios") / "skirmish.toml"
PATIENCE = 60
SMALL_EFFORT = 60
WARTABLE = [sys.executable, "-m", "wartable"]


def seeded(name):
    return General(1, StaffPlayer(1), SMALL_EFFORT) if name == "general" else wartable.bot(name, 1)


def skirmish(seed=1):
    return wartable.new_game("showdown", SKIRMISH, seed=seed)


def until(reached):
    """The first true value of `reached()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := reached()):
        assert time.monotonic() < deadline, "what the test waits for never came"
        time.sleep(0.02)
    return value


def action(snapshot, answer="", do="answer", **changes):
    view = snapshot["view"]
    seat, revision = view["side"], view["revision"]
    return {"id": uuid.uuid4().hex, "seat": seat, "revision": revision, "do": do, "answer": answer, **changes}


def choices(snapshot):
    return [choice["id"] for choice in snapshot["view"]["prompt"]["choices"]]


def frame(socket):
    """The snapshot that the next frame stands for."""
    socket.shown = patched(getattr(socket, "shown", {}), json.loads(socket.recv(PATIENCE)))
    return socket.shown


class Client:
    def __init__(self, port):
        self.port = port
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)

    def call(self, method, path, **options):
        reply = self.http.request(method, f"/api{path}", **options)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def start(self, india="human", pakistan="human", seed=1, **more):
        wanted = {"game": "showdown", "seats": {"India": india, "Pakistan": pakistan}, "seed": seed, **more}
        return self.call("POST", "/games", json=wanted)["id"]

    def bring(self, game, seats="human,human"):
        return self.call("POST", "/games/import", params={"seats": seats}, content=saves.encode(game.record()))["id"]

    def snapshot(self, id, seat="", **query):
        return self.call("GET", f"/games/{id}", params={"seat": seat, **query})

    def asked(self, id):
        """The snapshot of the person who must decide, once the computer has played; a spectator's at the end."""

        def at_rest():
            snapshot = self.snapshot(id)
            return not snapshot["thinking"] and snapshot

        return self.snapshot(id, until(at_rest)["view"]["waiting_on"] or "")

    def send(self, id, body, **query):
        return self.http.post(f"/api/games/{id}/actions", json=body, params=query)

    def act(self, snapshot, answer="", do="answer"):
        return self.call("POST", f"/games/{snapshot['summary']['id']}/actions", json=action(snapshot, answer, do))

    def export(self, id):
        reply = self.http.get(f"/api/games/{id}/export")
        assert reply.is_success, reply.text
        return saves.decode(reply.content)

    def live(self, id, seat="", since=0, discreet=False, **options):
        url = f"ws://127.0.0.1:{self.port}/api/games/{id}/live?seat={seat}&since={since}&discreet={discreet}"
        return connect(url, proxy=None, max_size=None, max_queue=None, **options)


class Threaded(Client):
    """A server whose insides the test can reach."""

    def __init__(self, home, opponents=None, idle_seconds=IDLE_SECONDS, **options):
        self.home = home
        self.store = Store(database.connect(home))
        self.hall = Hall(self.store, opponents or Opponents(seeded, advice_effort=SMALL_EFFORT), idle_seconds)
        listener, ready = serving.listen(0), threading.Event()
        super().__init__(listener.getsockname()[1])
        self._server = serving.Server(application(self.hall, **options), ready.set)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        assert ready.wait(PATIENCE)

    def stop(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()


class Process(Client):
    """`wartable play`, as a user runs it. Leaving the `with` block kills it."""

    def __init__(self, home, command=WARTABLE, env=os.environ, arguments=("--no-browser",), **options):
        self.process = subprocess.Popen(
            [*command, "play", "--port", "0", *arguments],
            env={**env, "WARTABLE_HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )
        said = self.process.stdout.readline()
        address = re.fullmatch(r"Wartable is at http://127\.0\.0\.1:(\d+)/\n", said)
        if not address:
            self.process.kill()
            raise AssertionError(f"The server did not start: {said}{self.process.communicate()[0]}")
        super().__init__(int(address[1]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
