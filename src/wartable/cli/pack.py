"""`wartable pack`: a game's components as spreadsheets."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.check import check
from wartable.cli.output import GameId, say
from wartable.engine import components, exporting, registry

pack = typer.Typer(help="Export a game's components to edit, and check them.", no_args_is_help=True)


@pack.command()
def export(
    game: GameId,
    target: Annotated[Path, typer.Argument(metavar="TARGET", help="A folder, or a name that ends in .xlsx or .zip.")],
    edited: Annotated[
        Path | None, typer.Option("--pack", metavar="PACK", help="A pack of your own, to lay over the game's.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite what is there.")] = False,
) -> None:
    """Write a game's pack as a folder of CSV files or as one workbook, with every column explained."""
    title = registry.title(game)
    imported = components.read_path(title, edited) if edited else components.Imported()
    for note in imported.notes:
        say(note, "Note: ")
    exporting.write(title, imported.files, target, force)
    say(f"The pack for {title.title} is in {target}. Edit it, and then check it with `wartable pack check`.")


pack.command()(check)
