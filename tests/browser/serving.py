"""A real `wartable play` or `serve` process on a free loopback port, with a data folder of its own and fixed seeds."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

STARTUP_SECONDS = 60
SEEDED = [sys.executable, "-P", Path(__file__).with_name("seeded.py")]


class Server:
    hosted = False
    command = ("play", "--no-browser")

    def __init__(self, home, **settings):
        """`settings` are WARTABLE_ variables, named without that prefix."""
        self.home = home
        self.settings = {f"WARTABLE_{name}": str(value) for name, value in {"HOME": home, **settings}.items()}
        self.output = home / "server-output.txt"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.process = None

    def start(self):
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                [*SEEDED, *self.command, "--port", str(self.port)],
                env={**os.environ, **self.settings},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + STARTUP_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                front_page = self.http.get("/")
            except httpx.TransportError:
                time.sleep(0.05)
                continue
            if '<div id="app">' in front_page.text:
                return
            self.kill()
            pytest.fail("The client is not built: run `npm ci && npm run build` in web/.", pytrace=False)
        self.kill()
        pytest.fail(f"The server did not start:\n{self.output.read_text()}", pytrace=False)

    def kill(self):
        """End the process with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()
        self.http.close()
        assert "general.Fallback" not in self.output.read_text()

    def call(self, method, path, **options):
        reply = self.http.request(method, path, **options)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def new_game(self, india="human", pakistan="staff", seed=1, **more):
        """Start a game of Showdown and give its id."""
        seats = {"India": india, "Pakistan": pakistan}
        return self.call("POST", "/api/games", json={"game": "showdown", "seats": seats, "seed": seed, **more})["id"]

    def import_game(self, game, seats="human,human", name=""):
        """Store a `wartable` game object and give its id."""
        save = self.home / "imported.wartable"
        game.save(save)
        query = {"seats": seats, "name": name}
        return self.call("POST", "/api/games/import", params=query, content=save.read_bytes())["id"]

    def snapshot(self, game_id, seat=None):
        return self.call("GET", f"/api/games/{game_id}", params={"seat": seat} if seat else {})
