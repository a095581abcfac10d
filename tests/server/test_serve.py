import os
import re
import signal
import subprocess

from websockets.sync.client import connect

from tests.server.harness import PATIENCE, WARTABLE, Client, frame

KEY, PASSWORD = "open-sesame-1234", "correct-horse-battery"
OUTSIDE = {name: value for name, value in os.environ.items() if not name.startswith("WARTABLE_")}


def test_serve_says_how_it_runs_and_never_a_secret(tmp_path):
    settings = {
        "WARTABLE_PORT": "none, since the flag comes first",
        "WARTABLE_PUBLIC_URL": "https://games.test",
        "WARTABLE_CREATION_KEY": KEY,
        "WARTABLE_SMTP_HOST": "127.0.0.1",
        "WARTABLE_SMTP_FROM": "wartable@games.test",
        "WARTABLE_SMTP_USER": "me",
        "WARTABLE_SMTP_PASSWORD": PASSWORD,
    }
    command = [*WARTABLE, "serve", "--port", "0", "--db", f"sqlite:///{tmp_path}/my.sqlite"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=OUTSIDE | settings, **pipes) as process:
        try:
            first = process.stdout.readline()
            client = Client(int(re.fullmatch(r"Wartable is at http://127\.0\.0\.1:(\d+)/\n", first)[1]))
            wanted = {"game": "showdown", "seats": {"India": "human", "Pakistan": "human"}}
            assert client.http.post("/api/games", json=wanted).status_code == 401
            game = client.call("POST", "/games", json=wanted, headers={"Authorization": f"Bearer {KEY}"})
            token = game["links"]["seat"]
            assert client.http.get(f"/api/games/{token}?token={token}").status_code == 401
            with connect(f"ws://127.0.0.1:{client.port}/api/games/{game['id']}/live?{token}", proxy=None) as live:
                live.send(token)
                assert frame(live)["summary"]["id"] == game["id"]
            client.http.close()
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
        assert process.stdout.read().splitlines() == [
            "Players reach it at https://games.test/",
            "Starting a game needs the creation key.",
            "Turn notices go by mail through 127.0.0.1.",
            f"Games are kept in {tmp_path}/my.sqlite. Ctrl-C stops it and loses nothing.",
        ]
