"""A real Dask scheduler and two workers, each a process of this test's, on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

import wartable
from tests.server.harness import until
from tests.study.plans import SMALL
from wartable.study import cluster

# While there is a file named hold, a worker's third game waits, and leaves the id of its Dask worker.
HOLDING = """
import os, pathlib, time, wartable
made = []
def Bot(seed):
    made.append(seed)
    while len(made) > 3 and pathlib.Path("hold").exists():
        pathlib.Path(f"held-{os.getppid()}").touch()
        time.sleep(0.05)
    return wartable.bot("random", seed)
"""


@pytest.fixture
def dask(tmp_path):
    started, home = [], tmp_path / "cluster"
    home.mkdir()
    env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home), "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False"}
    env |= {"DASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES": "[]", "DASK_DISTRIBUTED__WORKER__HTTP__ROUTES": "[]"}
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(what, *flags):
        program = [sys.executable, "-m", f"distributed.cli.dask_{what}", "--scheduler-file", "scheduler.json"]
        started.append(subprocess.Popen([*program, *loopback, *flags], cwd=home, env=env, stderr=subprocess.DEVNULL))
        return started[-1]

    def address():
        with suppress(OSError, ValueError):
            return json.loads((home / "scheduler.json").read_text())["address"]

    try:
        start("scheduler", "--port", "0")
        yield until(address), [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_the_rows_from_a_cluster_that_loses_a_worker_equal_the_local_ones(dask, command, no_page):
    address, workers = dask
    Path("holding.py").write_text(HOLDING)
    study = [*SMALL, "--bots", "holding:Bot,staff", "--games", 30, "--format", "csv", "--json"]
    local = command(*study, "--out", "local", "--workers", 1)

    def kill_one():
        try:
            until(lambda: all(Path(f"held-{worker.pid}").exists() for worker in workers))
            workers[0].kill()
        finally:
            Path("hold").unlink()

    Path("hold").touch()
    killer = threading.Thread(target=kill_one)
    killer.start()
    spread = command(*study, "--out", "spread", "--scheduler", address)
    killer.join()
    assert [worker.poll() for worker in workers] == [-9, None]
    assert spread.out == local.out
    assert json.loads(spread.out)["unfinished"] == 0
    assert Path("spread/games.csv").read_bytes() == Path("local/games.csv").read_bytes()
    lines = [sorted(Path(name, "journal.jsonl").read_text().splitlines()) for name in ("spread", "local")]
    assert lines[0] == lines[1]


def test_a_scheduler_that_is_not_there_is_named(command, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(wartable.WartableError, match=f"Cannot reach a Dask scheduler at {address}"):
            command(*SMALL, "--scheduler", address)
