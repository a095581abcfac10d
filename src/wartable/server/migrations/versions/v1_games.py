"""Games, their acts and packs, and the ids of the actions that have been played."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, String

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "packs",
        Column("digest", String(64), primary_key=True),
        Column("files", LargeBinary, nullable=False),
    )
    op.create_table(
        "games",
        Column("id", String(32), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("updated", String(32), nullable=False),
        Column("computer_to_play", Boolean, nullable=False),
        Column("summary", LargeBinary, nullable=False),
        Column("format", Integer, nullable=False),
        Column("pack", String(64), ForeignKey("packs.digest"), nullable=False),
        Column("scenario", LargeBinary, nullable=False),
        Column("start", LargeBinary, nullable=False),
        Column("header", LargeBinary, nullable=False),
        Column("finished_acts", Integer, nullable=False),
        Column("open_act", LargeBinary, nullable=False),
    )
    op.create_table(
        "acts",
        Column("game", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("act", LargeBinary, nullable=False),
    )
    op.create_table(
        "actions",
        Column("game", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("id", String(100), primary_key=True),
    )
