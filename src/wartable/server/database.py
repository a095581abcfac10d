"""Opening the SQLite file: checked before anything is written to it, then migrated. Only this module knows SQLite."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from wartable.server.refusals import StoreFault

FILE_NAME = "games.sqlite"
BUSY_SECONDS = 10
WAY_OUT = "It has not been changed. Move it away, or set WARTABLE_HOME to another folder"


def home() -> Path:
    """The folder that holds the user's games."""
    chosen = os.environ.get("WARTABLE_HOME")
    if not chosen:
        return platformdirs.user_data_path("wartable", appauthor=False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError as error:
        raise StoreFault(f"WARTABLE_HOME is {chosen}, and there is no such home folder") from error


def connect(folder: Path) -> Engine:
    """A transaction on the engine takes the write lock at once if its execution option `writes` is set."""
    path = folder.absolute() / FILE_NAME
    config = Config()
    config.set_main_option("script_location", "wartable.server:migrations")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists():
            _check(path, {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()})
        _use_wal(path)
    except OSError as error:
        raise StoreFault(f"Cannot keep games in {folder}: {error.strerror}. WARTABLE_HOME names the folder") from error
    except sqlite3.OperationalError as error:
        raise StoreFault(f"Cannot open the database {path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise StoreFault(f"The database {path} is damaged: {error}. {WAY_OUT}") from error

    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": BUSY_SECONDS})
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        engine.dispose()
        raise StoreFault(f"Cannot bring the database {path} up to date: {error.orig}") from error
    return engine


def _check(path: Path, known: set[str]) -> None:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not tables:
            return
        stamps = connection.execute("SELECT * FROM alembic_version").fetchall() if "alembic_version" in tables else []
    if not stamps:
        raise StoreFault(f"{path} is not a Wartable database. {WAY_OUT}")
    if stamps[0][0] not in known:
        raise StoreFault(f"The database {path} was written by a newer Wartable. Upgrade this one to open it")


def _use_wal(path: Path) -> None:
    """SQLite does not wait for a lock when it changes the journal mode, and another process may be doing the same."""
    deadline = time.monotonic() + BUSY_SECONDS
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # the driver would leave reads and migrations outside the transaction
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")
