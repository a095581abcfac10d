"""A backup is a SQLite file with the database's own layout, whichever database it was made from."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Engine, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from wartable.errors import BadFile
from wartable.server import database, migrating, postgres, sqlite
from wartable.server.layout import games, insert_new, metadata
from wartable.server.refusals import StoreFault
from wartable.server.transactions import Transactions

BATCH = 200  # rows


def back_up(where: Path | str, path: Path) -> int:
    """The database as of one moment, while servers go on using it. Gives the number of games."""
    if os.path.lexists(path):
        raise BadFile(f"{path} exists already, and has not been changed. Name a new file")
    with _opened(database.connect(where, create=False)) as source:
        try:
            with TemporaryDirectory(prefix=".wartable-", dir=path.parent) as folder:
                partial = Path(folder) / "backup"
                partial.touch(0o600)  # it holds every seed and secret
                count = _write(source, partial)
                partial.rename(path)
        except OSError as error:
            raise BadFile(f"Cannot write {path}: {error.strerror or error}") from error
    return count


def _write(source: Engine, path: Path) -> int:
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(path))
    with _opened(engine), Transactions(source)() as reading:
        try:
            with engine.begin() as writing:
                migrating.upgrade(writing)
                return _copy(reading, writing)
        except DBAPIError as error:
            if (error.statement or "").startswith("SELECT"):
                raise
            raise OSError(str(error.orig)) from None


def restore(path: Path, where: Path | str) -> int:
    """All or nothing, and only into a database without games, so that nothing is overwritten."""
    with (
        TemporaryDirectory(prefix="wartable-") as folder,
        _opened(_working_copy(path, Path(folder))) as source,
        _opened(database.connect(where)) as target,
        Transactions(target)(writes=True) as writing,
    ):
        postgres.lock(writing)
        if writing.scalar(select(games.c.id).limit(1)):
            way = "Move its file away" if target.name == "sqlite" else "Create an empty one"
            raise StoreFault(f"The database {database.describe(target)} holds games. {way}, and restore again")
        with source.begin() as reading:
            return _copy(reading, writing)


def _working_copy(path: Path, folder: Path) -> Engine:
    """An older backup has to be migrated, and must itself stay as it is."""
    if not path.is_file():
        raise BadFile(f"There is no file {path}")
    copy = folder / "backup"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as original:
            (verdict,) = original.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            with closing(sqlite3.connect(copy)) as copying:
                original.backup(copying)
        return sqlite.connect(copy, create=False)
    except sqlite3.OperationalError as error:
        raise BadFile(f"Cannot read {path} into a temporary file: {error}") from error
    except sqlite3.DatabaseError as error:
        raise BadFile(f"{path} is not a Wartable backup, or it is damaged: {error}") from error
    except StoreFault as error:
        raise BadFile(str(error).replace(str(copy.resolve()), str(path))) from error


def _copy(reading: Connection, writing: Connection) -> int:
    for table in metadata.sorted_tables:
        with reading.execute(select(table).execution_options(yield_per=BATCH)) as rows:
            for batch in rows.mappings().partitions():
                writing.execute(insert_new(writing, table), [*map(dict, batch)])
    return writing.execute(select(func.count()).select_from(games)).scalar_one()


@contextmanager
def _opened(engine: Engine) -> Iterator[Engine]:
    try:
        yield engine
    finally:
        engine.dispose()
