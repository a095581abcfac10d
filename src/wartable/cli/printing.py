"""`wartable print`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.output import GameId, say
from wartable.engine import registry
from wartable.errors import BadFile


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"
    poster = "poster"


def print_out(
    game: GameId,
    file: Annotated[Path, typer.Argument(metavar="FILE.pdf", help="The file to write.")],
    scenario: Annotated[str | None, typer.Option(metavar="S", help="A scenario's name, or a scenario file.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="One of the game's options. It can be repeated.")
    ] = None,
    pack: Annotated[Path | None, typer.Option(metavar="PACK", help="Components that replace the game's own.")] = None,
    paper: Annotated[
        Paper, typer.Option(case_sensitive=False, help="A poster is the map in one piece, with the rest on A4.")
    ] = Paper.a4,
    size: Annotated[float | None, typer.Option(metavar="MM", help="Across a hex, or along a stand.")] = None,
) -> None:
    """Write a map, its counters and its charts as a PDF."""
    from wartable.picture.printing import booklet

    if file.suffix.lower() != ".pdf":
        raise BadFile(f"{file} would be a PDF, so its name must end in .pdf")
    chosen = registry.typed_options(registry.title(game), option or ())
    pages = booklet(registry.setup(game, scenario, chosen, pack), paper.value, size)
    try:
        file.write_bytes(pages)
    except OSError as error:
        raise BadFile(f"Cannot write {file}: {error.strerror}") from error
    say(f"Wrote {file}. Print it at actual size.")
