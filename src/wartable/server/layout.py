"""The database's tables as the latest migration leaves them. Every binary column holds JSON."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

packs = Table(
    "packs",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("files", LargeBinary, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),  # rises with every write, and each names the version that it follows
    Column("updated", String(32), nullable=False),
    Column("computer_to_play", Boolean, nullable=False),
    Column("summary", LargeBinary, nullable=False),
    Column("format", Integer, nullable=False),  # of the record
    Column("pack", String(64), ForeignKey("packs.digest"), nullable=False),
    Column("scenario", LargeBinary, nullable=False),
    Column("start", LargeBinary, nullable=False),
    Column("header", LargeBinary, nullable=False),
    Column("finished_acts", Integer, nullable=False),
    Column("open_act", LargeBinary, nullable=False),
)

acts = Table(
    "acts",
    metadata,
    Column("game", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("act", LargeBinary, nullable=False),
)

actions = Table(
    "actions",
    metadata,
    Column("game", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(100), primary_key=True),
)
