"""A database that cannot be written, or has gone: a clear error, no half-made move, and then play goes on."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from sqlalchemy import delete

from tests.server.harness import frame, until
from tests.server.people import Person, create
from tests.store.cluster import PASSWORD
from tests.store.mirror import Mirror
from tests.store.serving import Served
from wartable.server import backups, database
from wartable.server.hall import Hall
from wartable.server.layout import games
from wartable.server.refusals import StoreFault
from wartable.server.store import Store

NOT_SAVED = "Not saved: the database cannot be written ({})"
SMALL_DISK = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m disk "$0" && exec "$@"']
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a process that is running")


def refused_and_then_played(server, mirror, trouble, check):
    """`check` is given the reason. The same request is sent throughout, as a page sends it."""
    mirror.play(server)
    person, move = mirror.person(server), mirror.move()
    with person.live() as socket:
        before = frame(socket)
        with trouble:
            for _ in range(2):
                reply = mirror.send(server, move)
                assert reply.status_code == 503
                check(reply.json()["reason"])
    assert until(lambda: (reply := person.request("GET")).is_success and reply.json()) == before
    mirror.play(server, move)
    assert person.look()["view"] == mirror.game.view(move["seat"])


@linux
def test_a_full_disk(tmp_path):
    """A real one: a small file system that only the server can see, filled to its last byte."""
    if not shutil.which("unshare") or subprocess.run([*SMALL_DISK, tmp_path, "true"], capture_output=True).returncode:
        pytest.skip("this system lets no process mount a file system of its own")
    with Served(f"sqlite:///{tmp_path}/games.sqlite", within=[*SMALL_DISK, tmp_path]) as server:
        disk, links = Path(f"/proc/{server.process.pid}/root{tmp_path}"), create(server, hot_seat=True)
        person = Person(server, links["seat"])
        side = person.look(seat="")["view"]["waiting_on"]
        before = person.look(seat=side)
        answer = before["view"]["prompt"]["choices"][0]["id"]
        move = {"id": "1", "seat": side, "revision": before["view"]["revision"], "do": "answer", "answer": answer}
        with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
            for _ in range(4096):
                filler.write(bytes(4096))
        wanted = {"game": "showdown", "seats": {"India": "human", "Pakistan": "human"}}
        for reply in (person.send(move), server.http.post("/api/games", json=wanted)):
            assert (reply.status_code, reply.json()["reason"]) == (503, NOT_SAVED.format("database or disk is full"))
        assert person.look(seat=side) == before
        (disk / "filler").unlink()
        after = person.send(move).json()
        assert after["view"]["revision"] == move["revision"] + 1
        shutil.copytree(disk, tmp_path / "copy")
        assert server.kill().count("database or disk is full") == 1
    store = Store(database.connect(tmp_path / "copy"))
    assert [summary.id for summary in store.summaries()] == [person.id]
    assert store.load(person.id).game.view(side) == after["view"]
    store.engine.dispose()


@linux
def test_a_write_that_is_cut_off_part_way(tmp_path):
    url = f"sqlite:///{tmp_path}/games.sqlite"
    store = Store(database.connect(url))
    mirror = Mirror(store)

    @contextmanager
    def limited(process):
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "games.sqlite-wal").stat().st_size + 5000, usual[1]))
        yield
        assert mirror.is_in(store)
        process.rlimit(psutil.RLIMIT_FSIZE, usual)

    def check(reason):
        assert reason == NOT_SAVED.format("disk I/O error")

    with Served(url) as server:
        refused_and_then_played(server, mirror, limited(psutil.Process(server.process.pid)), check)
    assert mirror.is_in(store)
    store.engine.dispose()


@pytest.mark.parametrize("fate", ["deleted", "moved"])
def test_a_lost_file(launch, tmp_path, fate):
    server = launch(tmp_path / "home")
    mirror, file = Mirror(server.store), tmp_path / "home" / database.FILE_NAME

    @contextmanager
    def lost():
        backups.back_up(file.parent, tmp_path / "backup")
        shutil.rmtree(file.parent) if fate == "deleted" else file.rename(tmp_path / "moved")
        yield
        assert server.http.get("/healthz").status_code == 503
        assert not file.exists()
        backups.restore(tmp_path / "backup", file.parent) if fate == "deleted" else (tmp_path / "moved").rename(file)

    def check(reason):
        assert "its file has been deleted, moved or replaced" in reason

    refused_and_then_played(server, mirror, lost(), check)
    assert server.http.get("/healthz").status_code == 200
    server.stop()
    assert mirror.is_in(launch(file.parent).store)


def test_an_older_copy_in_the_files_place_is_what_players_see(launch, tmp_path):
    server = launch(tmp_path / "home")
    mirror = Mirror(server.store)
    backups.back_up(server.home, tmp_path / "backup")
    earlier = mirror.game.clone()
    mirror.play(server)
    (tmp_path / "backup").rename(server.home / database.FILE_NAME)
    assert mirror.send(server, mirror.move()).status_code == 409
    mirror.game = earlier
    mirror.play(server)
    assert mirror.is_in(server.store)


@pytest.mark.parametrize("fate", ["stopped", pytest.param("out of room", marks=linux)])
def test_a_postgresql_that_fails(launch, cluster, caplog, fate):
    server = launch(cluster.new_database())
    mirror = Mirror(server.store)

    @contextmanager
    def failed():
        try:
            cluster.stop() if fate == "stopped" else cluster.forbid_writing()
            yield
            until(lambda: mirror.send(server, mirror.move()).json()["reason"].endswith("(it cannot be reached)"))
            assert server.http.get("/healthz").status_code == 503
        finally:
            cluster.stop()
            cluster.start()

    def check(reason):
        assert reason.startswith(("Not saved: the database cannot be written", "The database cannot be read"))
        assert os.fspath(cluster.folder) not in reason

    refused_and_then_played(server, mirror, failed(), check)
    assert mirror.is_in(server.store)
    assert "Not saved" in caplog.text
    assert PASSWORD not in caplog.text


def test_a_socket_outlives_a_restart_of_postgresql(launch, cluster):
    url = cluster.new_database()
    one, other = launch(url), launch(url)
    mirror = Mirror(one.store)
    with mirror.person(other, side := mirror.game.decision.side).live() as socket:
        frame(socket)
        cluster.stop()
        cluster.start()
        move = mirror.move()
        until(lambda: mirror.send(one, move).is_success)
        mirror.game.apply(move["answer"])
        assert frame(socket)["view"] == mirror.game.view(side)


def test_a_commit_whose_answer_is_lost_is_shown_and_not_played_again(launch, url, store, monkeypatch):
    server, mirror = launch(url), Mirror(store)
    advance, move = server.store.advance, mirror.move()

    def unanswered(*arguments):
        advance(*arguments)
        raise StoreFault("Not saved")

    with mirror.person(server).live() as socket:
        frame(socket)
        with monkeypatch.context() as patch:
            patch.setattr(server.store, "advance", unanswered)
            assert mirror.send(server, move).status_code == 503
        shown = frame(socket)
    mirror.play(server, move)
    assert shown["view"] == mirror.game.view(move["seat"])
    assert mirror.is_in(store)


@pytest.mark.parametrize("noticed_by", ["the round", "the cut"])
def test_a_postgresql_that_has_gone_back_in_time_is_believed(launch, cluster, monkeypatch, noticed_by):
    """As after a failover to a standby that lagged. The version that a server remembers then names another move."""

    async def no_round(_):
        pass

    if noticed_by == "the cut":
        monkeypatch.setattr(Hall, "_round", no_round)
    url = cluster.new_database()
    one, other = launch(url), launch(url)
    mirror = Mirror(one.store)
    earlier, (lost, kept, *_) = one.store.load(mirror.id), mirror.game.decision.options
    assert mirror.send(other, mirror.move(lost.id)).is_success
    with one.store.transaction(writes=True) as connection:
        connection.execute(delete(games))
    one.store.add(earlier)
    if noticed_by == "the cut":
        cluster.cut_listeners()
    until(lambda: other.hall.tables[mirror.id].latest is None)
    mirror.play(one, mirror.move(kept.id))
    assert mirror.person(other).look()["view"] == mirror.game.view(mirror.game.decision.side)
