"""Bringing a database to the present layout."""

from collections.abc import Collection
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from wartable.server.refusals import StoreFault

STAMPS = "wartable_version"  # the table in which Alembic notes the last migration

_one_at_a_time = Lock()  # Alembic keeps the migration that it is running in a global


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "wartable.server:migrations")
    return config


def is_current(name: str, tables: Collection[str], stamp: str | None, create: bool) -> bool:
    """Refuses a database that is another program's or a newer Wartable's, and an empty one unless `create`."""
    if not tables and create:
        return False
    if stamp is None:
        raise StoreFault(f"{name} is not a Wartable database. It has not been changed")
    scripts = ScriptDirectory.from_config(_config())
    if stamp not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreFault(f"The database {name} was written by a newer Wartable. Upgrade this one to open it")
    return stamp == scripts.get_current_head()


def upgrade(connection: Connection) -> None:
    """In the caller's transaction, which must keep other processes from doing the same."""
    config = _config()
    config.attributes["connection"] = connection
    with _one_at_a_time:
        command.upgrade(config, "head")
