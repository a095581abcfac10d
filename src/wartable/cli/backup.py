"""`wartable backup` and `wartable restore`: every stored game to one file, and back."""

import os
from pathlib import Path
from typing import Annotated

import typer

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Database = Annotated[
    str | None,
    typer.Option(metavar="URL", help="postgresql://... or sqlite:///FILE. Without it: SQLite in your data folder."),
]


def backup(file: File, db: Database = None) -> None:
    """Write every stored game to a new file. Servers can go on running."""
    # Loaded here, so that the other commands start without the server's libraries.
    from wartable.server import backups

    print(f"Backed up {_games(backups.back_up(_where(db), file))} to {file}")


def restore(file: File, db: Database = None) -> None:
    """Put a backup's games into a database that has none."""
    from wartable.server import backups

    print(f"Restored {_games(backups.restore(file, _where(db)))}")


def _where(db: str | None) -> Path | str:
    from wartable.server import database
    from wartable.server.environment import Environment

    return db or Environment(os.environ).secret("DB") or database.home()


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"
