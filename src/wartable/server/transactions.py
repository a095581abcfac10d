"""Transactions on either database, and how one that fails is worded."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from threading import Lock
from typing import Any

from sqlalchemy import Connection, Engine, UpdateBase, exc
from sqlalchemy.dialects.sqlite import dialect as sqlite_dialect

from wartable.server import postgres, sqlite
from wartable.server.refusals import StoreFault

log = logging.getLogger("wartable")

QUIET_SECONDS = 60  # a failure that goes on is logged this often


class Transactions:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = engine.name == "postgresql"
        self.file = 1  # rises when SQLite's file has been lost and another taken up
        self._reader = engine.execution_options(isolation_level="REPEATABLE READ") if self.shared else engine
        self._writer = engine.execution_options(writes=True)
        # SQLite's own way of waiting for its one writer is to sleep and look again.
        self._writing: AbstractContextManager[object] = nullcontext() if self.shared else Lock()
        self._logged: dict[str, float] = {}

    @contextmanager
    def __call__(self, writes: bool = False) -> Iterator[Connection]:
        """A read sees one moment. A write may run beside others, so it guards each change by what it has read."""
        try:
            with self._writing if writes else nullcontext():
                with (self._writer if writes else self._reader).begin() as connection:
                    self.file = file = connection.info.get("file", 1)
                    hold = connection.info.get("hold")
                    yield connection
                if writes and hold:
                    self._confirm(file, hold)
        except exc.DBAPIError as error:  # its own text quotes the statement's values, and they hold the secrets
            raise self._fault(writes, error.orig) from None
        except sqlite3.Error as error:  # from a statement that went straight to the driver
            raise self._fault(writes, error) from None
        except exc.TimeoutError:
            raise self._fault(writes, TimeoutError("it is too busy")) from None

    def _confirm(self, file: int, hold: Callable[[], int]) -> None:
        """The file may have been taken away between the beginning and the commit."""
        try:
            if hold() != file:
                raise sqlite.Lost
        except sqlite3.Error as error:
            raise self._fault(True, error) from None

    def _fault(self, writes: bool, error: BaseException | None) -> StoreFault:
        failure = "Not saved: the database cannot be written" if writes else "The database cannot be read"
        cause, now = postgres.account(self.engine.url, error), time.monotonic()
        self._logged = {said: at for said, at in self._logged.copy().items() if at > now - QUIET_SECONDS}
        if (said := f"{failure}: {cause}") not in self._logged:
            self._logged[said] = now
            log.error("%s", said)
        if getattr(error, "sqlstate", "") is None:  # the driver's own words name the host and the user
            cause = "it cannot be reached"
        return StoreFault(f"{failure} ({cause})")


def run(connection: Connection, statement: UpdateBase, *rows: dict[str, Any]) -> int:
    """A statement that every move runs, with values that need no converting. Gives the number of rows changed.

    It goes straight to SQLite's driver, which takes less time over it than SQLAlchemy would.
    """
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        return driver.executemany(_text(statement, tuple(rows[0])), rows).rowcount
    return connection.execute(statement, rows).rowcount


@cache
def _text(statement: UpdateBase, names: tuple[str, ...]) -> str:
    return str(statement.compile(dialect=sqlite_dialect(paramstyle="named"), column_keys=list(names)))
