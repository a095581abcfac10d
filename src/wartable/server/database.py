"""Opening the database: a SQLite file, or PostgreSQL for several servers. It is checked, and then migrated."""

import os
import re
from pathlib import Path

import platformdirs
from sqlalchemy import Engine

from wartable.server import postgres, sqlite
from wartable.server.refusals import StoreFault

FILE_NAME = "games.sqlite"
FORMS = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE or sqlite:///FILE"


def home() -> Path:
    """The folder that holds the user's games."""
    chosen = os.environ.get("WARTABLE_HOME")
    if not chosen:
        return platformdirs.user_data_path("wartable", appauthor=False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError as error:
        raise StoreFault(f"WARTABLE_HOME is {chosen}, and there is no such home folder") from error


def connect(where: Path | str, create: bool = True) -> Engine:
    """`where` is a folder or a URL. A transaction that will write says so in the execution option `writes`."""
    if isinstance(where, Path):
        return sqlite.connect(where / FILE_NAME, create)
    if re.match(r"postgres(ql)?(\+psycopg)?://", where):
        return postgres.connect(where, create)
    if file := re.fullmatch(r"sqlite:///([^\0]+)", where):
        if file[1] == ":memory:":
            raise StoreFault("A database in memory would lose every game. Name a file: sqlite:///FILE")
        return sqlite.connect(Path(file[1]), create)
    raise StoreFault(f"The database's URL must be {FORMS}")  # not quoted: it may hold a password


def describe(engine: Engine) -> str:
    """Where the games are, without any password."""
    return postgres.describe(engine.url) if engine.name == "postgresql" else str(engine.url.database)
