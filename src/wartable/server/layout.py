"""The database's tables as the latest migration leaves them. Every binary column holds JSON."""

from functools import cache

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Insert,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData()


def _game(key: bool = True) -> Column[str]:
    return Column("game", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=key, nullable=False)


def insert_new(connection: Connection, table: Table) -> Insert:
    """An INSERT that leaves out a row whose key is there already."""
    return _insert_new(connection.dialect.name, table)


@cache
def _insert_new(kind: str, table: Table) -> Insert:
    dialect = postgresql if kind == "postgresql" else sqlite
    statement: Insert = dialect.insert(table).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)


packs = Table(
    "packs",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("files", LargeBinary, nullable=False),
)

# What a move changes. SQLite rewrites the whole row, so whatever is large and seldom changes has its own table.
games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),  # rises with every write, and each names the version that it follows
    Column("updated", String(32), nullable=False),
    Column("computer_to_play", Boolean, nullable=False),
    Column("claimed_by", String(32), nullable=False),  # the process that plays the computer
    Column("claimed_until", Double, nullable=False),
    Column("summary", LargeBinary, nullable=False),
    Column("company", LargeBinary, nullable=False),
    Column("header", LargeBinary, nullable=False),
    Column("finished_acts", Integer, nullable=False),
    Column("open_act", LargeBinary, nullable=False),
    Index("games_by_time", "updated", "id"),
    Index("games_by_computer", "computer_to_play"),
)

openings = Table(
    "openings",
    metadata,
    _game(),
    Column("format", Integer, nullable=False),  # of the record
    Column("pack", String(64), ForeignKey("packs.digest"), nullable=False),
    Column("scenario", LargeBinary, nullable=False),
    Column("start", LargeBinary, nullable=False),
    Index("openings_by_pack", "pack"),
)

acts = Table(
    "acts",
    metadata,
    _game(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("act", LargeBinary, nullable=False),
)

chats = Table(
    "chats",
    metadata,
    _game(),
    Column("messages", LargeBinary, nullable=False),
)

actions = Table(
    "actions",
    metadata,
    _game(),
    Column("id", String(100), primary_key=True),
    Column("version", Integer, nullable=False),  # that it led to
)

creations = Table(
    "creations",
    metadata,
    Column("game", String(32), primary_key=True),  # it counts even when the game has been deleted
    Column("client", String(64), nullable=False),  # a hash
    Column("created", Double, nullable=False),
    Index("creations_by_client", "client"),
    Index("creations_by_time", "created"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", String(32), primary_key=True),
    _game(key=False),
    Column("side", String(100), nullable=False),
    Column("address", String(500), nullable=False),
    Column("created", Double, nullable=False),
    Column("due", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_game", "game"),
    Index("outbox_by_time", "due"),
)

mailboxes = Table(
    "mailboxes",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("code", String(16), nullable=False),
    Column("mailed", Double, nullable=False),
    Column("times", Integer, nullable=False),
)
