import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, select

from tests.server.harness import WARTABLE
from tests.store.mirror import Mirror, same
from tests.store.serving import environment
from wartable.errors import BadFile
from wartable.server import backups, database, layout
from wartable.server.refusals import StoreFault
from wartable.server.store import Store


def rows(store):
    with store.transaction() as connection:
        return {table.name: sorted(connection.execute(select(table))) for table in layout.metadata.sorted_tables}


def test_a_backup_under_play_is_of_one_moment(launch, url, store, tmp_path):
    """Moves are confirmed between the reading of one table and the next."""
    server, mirror = launch(url), Mirror(store)
    for _ in range(5):
        mirror.play(server)
    then, ours = mirror.game.clone(), threading.get_ident()

    def play_on(connection, cursor, statement, *_):
        if threading.get_ident() == ours and statement.startswith("INSERT INTO") and "wartable_" not in statement:
            with ThreadPoolExecutor(1) as pool:
                pool.submit(lambda: [mirror.play(server) for _ in range(3)]).result()

    event.listen(type(store.engine), "before_cursor_execute", play_on)
    try:
        assert backups.back_up(url, tmp_path / "backup") == 1
    finally:
        event.remove(type(store.engine), "before_cursor_execute", play_on)
    assert mirror.game.loop.act.number > then.loop.act.number
    backups.restore(tmp_path / "backup", tmp_path / "restored")
    restored = Store(database.connect(tmp_path / "restored"))
    assert same(restored.load(mirror.id).game, then)
    restored.engine.dispose()
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0


def test_games_move_from_sqlite_to_postgresql_and_back_with_their_links(launch, cluster, tmp_path):
    server = launch(f"sqlite:///{tmp_path}/first.sqlite")
    mirror = Mirror(server.store)
    for n, url in enumerate([cluster.new_database(), f"sqlite:///{tmp_path}/last.sqlite"]):
        mirror.play(server, move := mirror.move())
        mirror.person(server).do("say", f"Moving house {n}: नमस्ते")
        before, held = mirror.person(server).look(), rows(server.store)
        assert backups.back_up(server.home, tmp_path / f"backup{n}") == 1
        assert backups.restore(tmp_path / f"backup{n}", url) == 1
        server = launch(url)
        assert rows(server.store) == held
        assert mirror.send(server, move).status_code == 200
        assert mirror.person(server).look() == before
    mirror.play(server)
    assert mirror.is_in(server.store)


def test_a_restore_overwrites_nothing_and_takes_no_damaged_file(url, store, new_url, tmp_path):
    Mirror(store)
    backups.back_up(url, file := tmp_path / "backup")
    whole, held = file.read_bytes(), rows(store)
    with pytest.raises(BadFile, match="exists already"):
        backups.back_up(url, file)
    with pytest.raises(BadFile, match=r"Cannot write .*No such file"):
        backups.back_up(url, tmp_path / "absent" / "backup")
    with pytest.raises(StoreFault, match="holds games"):
        backups.restore(file, url)
    assert (file.read_bytes(), rows(store), [*tmp_path.iterdir()]) == (whole, held, [file])
    empty = new_url()
    for spoilt in (whole[: len(whole) // 2], whole[:4096] + b"\xa5" * 8192 + whole[12288:], b"", b"a letter" * 100):
        file.write_bytes(spoilt)
        with pytest.raises(BadFile, match="not a Wartable"):
            backups.restore(file, empty)
    with pytest.raises(StoreFault, match=r"There is no database|not a Wartable database"):
        backups.back_up(empty, tmp_path / "nothing")


def test_the_commands(cluster, tmp_path):
    def run(*arguments, url=""):
        outside = environment(url) | {"WARTABLE_HOME": str(tmp_path / "home")}
        done = subprocess.run([*WARTABLE, *arguments], env=outside, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    store, url = Store(database.connect(tmp_path / "home")), cluster.new_database()
    Mirror(store)
    store.engine.dispose()
    assert run("backup", "friday") == (0, "Backed up 1 game to friday\n")
    assert run("restore", "friday", url=url) == (0, "Restored 1 game\n")
    status, said = run("restore", "friday", "--db", url)
    assert status == 1
    assert said.endswith(" holds games. Create an empty one, and restore again\n")
