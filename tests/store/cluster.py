"""A PostgreSQL of our own in a temporary folder. It listens on a socket in that folder, and on no port."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from scripts import postgres
from tests.server.harness import PATIENCE, until

USER, PASSWORD = "wartable", "correct-horse-battery"
SETTINGS = ("listen_addresses=", "shared_buffers=32MB", "jit=off", "autovacuum=off")


class Cluster:
    def __init__(self):
        self._programs = postgres.find()
        assert self._programs, "There is no PostgreSQL. `make test` fetches one, as does `python scripts/postgres.py`"
        self.folder = Path(tempfile.mkdtemp(prefix="wartable-"))  # a socket's path must be short
        self._running = {"env": postgres.environment(self._programs), "cwd": self.folder, "stdin": subprocess.DEVNULL}
        self._process = None
        password = self.folder / "password"
        password.write_text(PASSWORD)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._running |= {"user": "nobody", "group": pwd.getpwnam("nobody").pw_gid, "extra_groups": []}
            for path in (self.folder, password):
                shutil.chown(path, "nobody")
        options = ["-U", USER, f"--pwfile={password}", "--auth=scram-sha-256", "-E", "UTF8", "--no-sync"]
        made = subprocess.run([self._programs / "initdb", "data", *options], capture_output=True, **self._running)
        assert made.returncode == 0, made.stderr.decode()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name, password=PASSWORD):
        return f"postgresql://{USER}:{password}@/{name}?host={self.folder}&port=5432"

    def new_database(self):
        name = f"games_{uuid.uuid4().hex[:8]}"
        self.run(f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        if self._process and self._process.poll() is None:
            return
        command = [self._programs / "postgres", "-D", "data", "-k", self.folder, *(f"--{it}" for it in SETTINGS)]
        with (self.folder / "log").open("w") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._running)
        until(self._answers)

    def _answers(self):
        assert self._process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            self.run("SELECT 1")
            return True

    def cut_listeners(self):
        self.run("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'")

    def forbid_writing(self):
        """Until the next start, a write past the beginning of any file fails, as on a disk with no room."""
        first = psutil.Process(self._process.pid)
        for process in [first, *first.children()]:
            subprocess.run(["prlimit", f"--pid={process.pid}", "--fsize=8192"], capture_output=True, **self._running)

    def stop(self):
        """As in a crash: it writes nothing more, and must recover from its log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(PATIENCE)
