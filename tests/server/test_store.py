import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

import wartable
from tests.server.harness import Process, action, choices, frame, skirmish, until
from wartable.engine import audit, saves
from wartable.server import database
from wartable.server.computer import Opponents
from wartable.server.refusals import StoreFault


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / database.FILE_NAME, timeout=60)) as connection, connection:
        return connection.execute(statement, values).fetchall()


@contextmanager
def failing_writes(server):
    """Each move's transaction fails at its very end, with all its statements run. Gives the failures so far."""
    failures = []

    def fail(connection):
        if connection.get_execution_options().get("writes"):
            failures.append(1)
            connection.exec_driver_sql("INSERT INTO nowhere VALUES (1)")

    event.listen(server.store.engine, "commit", fail)
    yield failures
    event.remove(server.store.engine, "commit", fail)


def test_a_move_that_cannot_be_stored_is_not_shown_and_can_be_sent_again(server):
    id = server.bring(skirmish())
    asked = server.asked(id)
    move = action(asked, "end")
    with server.live(id, "India") as socket:
        frame(socket)
        with failing_writes(server):
            reply = server.send(id, move)
            assert reply.status_code == 503
            assert reply.json()["reason"] == "Not saved: the database cannot be written (no such table: nowhere)"
            assert server.asked(id) == asked
            assert server.store.load(id).game.view("India") == asked["view"]
            with pytest.raises(TimeoutError):
                socket.recv(0.3)
        played = server.send(id, move).json()
        assert played["view"]["revision"] == asked["view"]["revision"] + 1
        assert frame(socket)["view"] == played["view"]


def test_the_computer_shows_nothing_while_writes_fail_and_then_plays_on(launch):
    go = threading.Event()
    server = launch(opponents=Opponents(lambda name: go.wait() and wartable.bot("random", 1)))
    id = server.bring(skirmish(), "random,random")
    before = server.snapshot(id)
    with failing_writes(server) as failures:
        go.set()
        until(lambda: len(failures) > 1)
        assert server.snapshot(id) == before
    assert server.asked(id)["view"]["result"]
    assert audit.verify(server.export(id)).unchecked_acts == 0


@pytest.mark.soak
def test_killing_the_server_while_the_computer_plays_loses_nothing_that_was_shown(tmp_path):
    id, log = None, []
    for _ in range(3):
        with Process(tmp_path) as server:
            id = id or server.start("random", "random")
            with server.live(id) as socket:
                resumed = frame(socket)["log"]
                assert resumed[: len(log)] == log
                log, shown = resumed, frame(socket)
                server.process.kill()
            log[shown["log_from"] :] = shown["log"]
    assert log


def test_a_move_writes_only_its_own_acts_and_a_pack_is_kept_once(server):
    first, second = server.start(), server.start()
    for _ in range(12):
        asked = server.asked(first)
        server.act(asked, choices(asked)[0])
    sql(server.home, "UPDATE acts SET act = CAST(act || ' ' AS BLOB) WHERE number = 0")
    marked = sql(server.home, "SELECT * FROM acts WHERE number = 0")
    asked = server.asked(first)
    server.act(asked, choices(asked)[0])
    assert marked
    assert sql(server.home, "SELECT * FROM acts WHERE number = 0") == marked
    assert sql(server.home, "SELECT count(*) FROM packs") == [(1,)]
    for id, packs in [(first, 1), (second, 0)]:
        server.call("DELETE", f"/games/{id}")
        assert sql(server.home, "SELECT count(*) FROM packs") == [(packs,)]
    assert sql(server.home, "SELECT game FROM acts UNION SELECT game FROM actions") == []


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE games SET summary = x'ff' WHERE id = ?", "damaged"),
        ("UPDATE openings SET start = x'7b7d' WHERE game = ?", "damaged"),
        ("DELETE FROM acts WHERE game = ? AND number = 0", "damaged"),
        ("UPDATE openings SET format = 999 WHERE game = ?", "newer Wartable"),
    ],
)
def test_one_unreadable_game_breaks_nothing_else(launch, damage, cause):
    server = launch()
    bad, good = server.start(), server.start()
    sql(server.home, damage, bad)
    sql(server.home, "UPDATE games SET computer_to_play = 1 WHERE id = ?", bad)
    server = launch()
    assert {game["id"] for game in server.call("GET", "/games")} == {bad, good}
    assert good not in server.hall.tables
    reply = server.http.get(f"/api/games/{bad}")
    assert reply.status_code == 422
    assert cause in reply.json()["reason"]
    assert server.asked(good)["view"]["prompt"]
    server.call("DELETE", f"/games/{bad}")


def test_a_game_in_an_older_format_is_migrated_and_stored_anew(launch, monkeypatch):
    server = launch()
    id = server.bring(skirmish())
    before = server.act(server.asked(id), "end")
    sql(server.home, "UPDATE openings SET format = 0")
    monkeypatch.setitem(saves.MIGRATIONS, 0, lambda document: document)
    assert launch().snapshot(id, "India") == before
    monkeypatch.undo()
    assert launch().snapshot(id, "India") == before


def test_the_file_is_durable_and_its_owners_alone(tmp_path):
    engine = database.connect(tmp_path / "50% odd? #folder")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert {file.stat().st_mode & 0o077 for file in (tmp_path / "50% odd? #folder").iterdir()} == {0}
    engine.dispose()
    database.connect(tmp_path / "50% odd? #folder").dispose()


def overwrite(home, offset):
    with (home / database.FILE_NAME).open("r+b") as file:
        file.seek(offset)
        file.write(b"\xa5" * 3 * 4096)


def cut(home):
    path = home / database.FILE_NAME
    path.write_bytes(path.read_bytes()[:20_000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda home: sql(home, "UPDATE wartable_version SET version_num = '999'"), "newer Wartable"),
        (lambda home: sql(home, "DROP TABLE wartable_version"), "not a Wartable database"),
        (lambda home: overwrite(home, 0), "is damaged"),
        (lambda home: overwrite(home, 4096), "is damaged"),
        (cut, "is damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_and_left_alone(server, spoil, cause):
    server.start()
    server.stop()
    spoil(server.home)
    before = (server.home / database.FILE_NAME).read_bytes()
    with pytest.raises(StoreFault, match=cause):
        database.connect(server.home)
    assert (server.home / database.FILE_NAME).read_bytes() == before


def test_the_data_folder_is_the_users_unless_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("WARTABLE_HOME", "")
    assert database.home().name == "wartable"
    assert database.home().is_relative_to(tmp_path)
    monkeypatch.setenv("WARTABLE_HOME", "~/games")
    assert database.home() == tmp_path / "games"
