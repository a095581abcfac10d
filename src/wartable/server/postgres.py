"""PostgreSQL, which several servers can share. No message or log line here quotes the URL or its password."""

import logging
import re
from collections.abc import Callable
from threading import Event
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, inspect, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from wartable.extras import how_to_install
from wartable.server import migrating
from wartable.server.refusals import StoreFault

log = logging.getLogger("wartable")

CHANNEL = "wartable"
LOCK = int.from_bytes(b"wartable")
RECONNECT_SECONDS = 0.5
# A database that has gone without a word is an error within seconds. The URL may say otherwise.
CONNECTING = {
    "application_name": "wartable",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "2",
    "tcp_user_timeout": "10000",
}
NO_DRIVER = how_to_install("postgres", "PostgreSQL")
BAD_URL = (
    "The database's URL cannot be read. It is postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with any @, ? or % in the password written as %40, %3F or %25"
)


def connect(address: str, create: bool = True) -> Engine:
    url = _parse(address)
    try:
        engine = create_engine(url, pool_size=8, max_overflow=8, pool_timeout=10, hide_parameters=True)
    except ImportError:
        raise StoreFault(NO_DRIVER) from None
    except (ArgumentError, ValueError):
        raise StoreFault(BAD_URL) from None
    event.listen(engine, "connect", _configure)
    try:
        _migrate(engine, create)
    except DBAPIError as error:
        engine.dispose()
        raise StoreFault(f"Cannot open the database {describe(url)}: {account(url, error.orig)}") from None
    except StoreFault:
        engine.dispose()
        raise
    return engine


def _parse(address: str) -> URL:
    """A stray @ would put part of the password in the host's name, which messages quote."""
    if address.count("@") > 1 or re.search(r"\?.*@|[\0\n]|%00", address):
        raise StoreFault(BAD_URL)
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StoreFault(BAD_URL) from None
    return url.set(drivername="postgresql+psycopg", query={**CONNECTING, **url.query})


def describe(url: URL) -> str:
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def account(url: URL, error: BaseException | None) -> str:
    """The first line only: the rest may quote a row."""
    said = " ".join(str(error).partition("\n")[0].split())
    for secret in (url.password, *url.normalized_query.get("password", ())):
        if secret:
            said = said.replace(secret, "***")
    return said


def _configure(connection: Any, _: object) -> None:
    """A confirmed move is on the disk, and a server that has frozen in a transaction does not hold up the others."""
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.execute("SET lock_timeout = '10s'")
    connection.execute("SET idle_in_transaction_session_timeout = '60s'")
    connection.commit()


def _migrate(engine: Engine, create: bool) -> None:
    with engine.begin() as connection:
        connection.execute(text("SET LOCAL lock_timeout = 0"))  # another server may be in a long migration
        lock(connection)
        tables, stamp = inspect(connection).get_table_names(), None
        if migrating.STAMPS in tables:
            stamp = connection.scalar(text(f"SELECT max(version_num) FROM {migrating.STAMPS}"))
        if not migrating.is_current(describe(engine.url), tables, stamp, create):
            migrating.upgrade(connection)


def lock(connection: Connection) -> None:
    """Until this transaction ends, no other that calls this goes on. In SQLite every write has the file to itself."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(LOCK)))


def announce(connection: Connection, news: str) -> None:
    """Every listener hears it if the transaction commits."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, news))


def listen(engine: Engine, heard: Callable[[str | None], None], stop: Event) -> None:
    """Blocks until `stop`. None is heard after each new connection, because news may have been missed."""
    import psycopg

    arguments, options = engine.dialect.create_connect_args(engine.url)
    while not stop.is_set():
        try:
            with psycopg.connect(*arguments, **options, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                heard(None)
                while not stop.is_set():
                    for notice in connection.notifies(timeout=RECONNECT_SECONDS):
                        heard(notice.payload)
        except psycopg.Error as error:
            log.debug("Not listening to the database: %s", account(engine.url, error))
            stop.wait(RECONNECT_SECONDS)
