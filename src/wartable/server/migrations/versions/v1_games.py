"""Games with their acts, packs and chat, the ids of the actions that have been played, and turn notices."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, String

revision = "1"
down_revision = None


def _game(key: bool = True) -> Column[str]:
    return Column("game", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=key, nullable=False)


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
        Column("claimed_by", String(32), nullable=False),
        Column("claimed_until", Double, nullable=False),
        Column("summary", LargeBinary, nullable=False),
        Column("company", LargeBinary, nullable=False),
        Column("header", LargeBinary, nullable=False),
        Column("finished_acts", Integer, nullable=False),
        Column("open_act", LargeBinary, nullable=False),
    )
    op.create_index("games_by_time", "games", ["updated", "id"])
    op.create_index("games_by_computer", "games", ["computer_to_play"])
    op.create_table(
        "openings",
        _game(),
        Column("format", Integer, nullable=False),
        Column("pack", String(64), ForeignKey("packs.digest"), nullable=False),
        Column("scenario", LargeBinary, nullable=False),
        Column("start", LargeBinary, nullable=False),
    )
    op.create_index("openings_by_pack", "openings", ["pack"])
    op.create_table(
        "acts",
        _game(),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("act", LargeBinary, nullable=False),
    )
    op.create_table(
        "chats",
        _game(),
        Column("messages", LargeBinary, nullable=False),
    )
    op.create_table(
        "actions",
        _game(),
        Column("id", String(100), primary_key=True),
        Column("version", Integer, nullable=False),
    )
    op.create_table(
        "creations",
        Column("game", String(32), primary_key=True),
        Column("client", String(64), nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_index("creations_by_client", "creations", ["client"])
    op.create_index("creations_by_time", "creations", ["created"])
    op.create_table(
        "outbox",
        Column("id", String(32), primary_key=True),
        _game(key=False),
        Column("side", String(100), nullable=False),
        Column("address", String(500), nullable=False),
        Column("created", Double, nullable=False),
        Column("due", Double, nullable=False),
        Column("attempts", Integer, nullable=False),
    )
    op.create_index("outbox_by_game", "outbox", ["game"])
    op.create_index("outbox_by_time", "outbox", ["due"])
    op.create_table(
        "mailboxes",
        Column("digest", String(64), primary_key=True),
        Column("code", String(16), nullable=False),
        Column("mailed", Double, nullable=False),
        Column("times", Integer, nullable=False),
    )
