"""The SQLite file: checked before anything is written to it, and watched, so that no move goes into a deleted one."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, DisconnectionError

from wartable.server import migrating
from wartable.server.refusals import StoreFault

BUSY_SECONDS = 10
WAY_OUT = "It has not been changed. Move it away and restore a backup, or set WARTABLE_HOME to another folder"

Inode = tuple[int, int] | None


class Lost(sqlite3.OperationalError):
    def __init__(self) -> None:
        super().__init__("its file has been deleted, moved or replaced")


class File:
    """SQLite goes on writing to a file that has lost its name, and would apply its log to one that takes the name."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._log = path.with_name(f"{path.name}-wal")
        self._lock = RLock()
        self._anchor: sqlite3.Connection | None = None  # while it is open, the log stays the same file
        self._inodes: tuple[Inode, Inode] = None, None
        self._openings = 0

    def connection(self) -> sqlite3.Connection:
        connection = _open(self.path, "rw")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def hold(self) -> int:
        """A number that changes when another file has been taken up. Raises Lost while there is none to take."""
        with self._lock:
            if self._anchor and self._inodes != (_inode(self.path), _inode(self._log)):
                self._abandon(self._anchor)
            if not self._anchor:
                try:
                    if not _is_current(self.path, create=False):
                        raise Lost
                except (StoreFault, sqlite3.Error):
                    raise Lost from None
                _use_wal(self.path)
                anchor = self.connection()
                anchor.execute("SELECT 1 FROM sqlite_master").fetchall()
                self._anchor, self._inodes = anchor, (_inode(self.path), _inode(self._log))
                self._openings += 1
            return self._openings

    def close(self) -> None:
        with self._lock:
            if self._anchor and self._inodes != (_inode(self.path), _inode(self._log)):
                self._abandon(self._anchor)
            elif self._anchor:
                self._anchor.close()
                self._anchor = None

    def _abandon(self, anchor: sqlite3.Connection) -> None:
        """The old file gets the moves in the log, wherever it now is, and the log is taken out of a new one's way."""
        busy, *_ = anchor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise Lost
        anchor.execute("BEGIN IMMEDIATE")  # another process may be doing the same, and then starting a new log
        self._anchor = None
        with closing(anchor), suppress(OSError):
            if _inode(self._log) in (self._inodes[1], None):
                self.path.with_name(f"{self.path.name}-shm").unlink(missing_ok=True)
                self._log.unlink(missing_ok=True)


def connect(path: Path, create: bool = True) -> Engine:
    path = path.absolute()
    try:
        if not (create or path.exists()):
            raise StoreFault(f"There is no database {path}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path = path.resolve()
        if not (path.exists() and _is_current(path, create)):
            _migrate(path)
        file = File(path)
        file.hold()
    except OSError as error:
        cause = f"{error.strerror}. WARTABLE_HOME names the folder"
        raise StoreFault(f"Cannot keep games in {path.parent}: {cause}") from error
    except DBAPIError as error:
        raise StoreFault(f"Cannot bring the database {path} up to date: {error.orig}") from error
    except sqlite3.OperationalError as error:
        raise StoreFault(f"Cannot open the database {path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise StoreFault(f"The database {path} is damaged: {error}. {WAY_OUT}") from error
    return _engine(file)


def _engine(file: File) -> Engine:
    def opened(dialect: Any, record: Any, *_: Any) -> sqlite3.Connection:
        record.info["file"], record.info["hold"] = file.hold(), file.hold
        return file.connection()

    def taken(connection: Any, record: Any, proxy: Any) -> None:
        if record.info["file"] != file.hold():
            raise DisconnectionError  # the pool opens another

    engine = create_engine(URL.create("sqlite", database=str(file.path)), pool_size=8, max_overflow=-1)
    event.listen(engine, "do_connect", opened)
    event.listen(engine, "checkout", taken)
    event.listen(engine, "begin", _begin)
    event.listen(engine, "engine_disposed", lambda _: file.close())
    return engine


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")


def _open(path: Path, mode: str) -> sqlite3.Connection:
    """With no isolation level, or the driver would leave reads and migrations outside the transaction."""
    name = f"{path.as_uri()}?mode={mode}"
    return sqlite3.connect(name, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def _inode(path: Path) -> Inode:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _is_current(path: Path, create: bool) -> bool:
    """It reads the top of each table and no more, so the start takes no longer with many games."""
    with closing(_open(path, "ro")) as connection:
        connection.execute("BEGIN")
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        stamp = None
        if migrating.STAMPS in tables:
            (stamp,) = connection.execute(f"SELECT max(version_num) FROM {migrating.STAMPS}").fetchone()
        current = migrating.is_current(str(path), tables, stamp, create)
        for table in tables:
            quoted = table.replace('"', '""')
            connection.execute(f'SELECT * FROM "{quoted}" LIMIT 1').fetchall()
    return current


def _migrate(path: Path) -> None:
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)  # it will hold every seed and secret
    _use_wal(path)
    engine = create_engine("sqlite://", creator=lambda: _open(path, "rw"))
    event.listen(engine, "begin", _begin)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            migrating.upgrade(connection)
    finally:
        engine.dispose()


def _use_wal(path: Path) -> None:
    """SQLite does not wait for a lock when it changes the journal mode, and another process may be doing the same."""
    deadline = time.monotonic() + BUSY_SECONDS
    with closing(_open(path, "rwc")) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
