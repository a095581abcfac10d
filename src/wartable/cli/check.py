"""`wartable pack check`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from wartable.cli.output import AsJson, print_json, say
from wartable.engine import checking, components, registry
from wartable.engine.rules import Title
from wartable.engine.wording import count, listed
from wartable.errors import BadFile, WartableError
from wartable.packs.changes import FileChange

SHOWN = 20  # changes in one file


def check(
    pack: Annotated[Path, typer.Argument(metavar="PACK", help="A folder, a zip file, a workbook or one table.")],
    game: Annotated[str | None, typer.Option(help="The game's id, if the pack has no pack.toml.")] = None,
    as_json: AsJson = False,
) -> None:
    """List every fault of a pack by file, row and column, or else what it changes."""
    title = registry.title(game or components.game_named_in(pack) or _likeliest(pack).id)
    imported = components.read_path(title, pack)
    faults, notes = checking.examine(title, imported.files)
    notes = imported.notes + notes
    changes = [] if faults else components.compared(title, imported.files)
    if as_json:
        print_json({"game": title.id, "faults": faults, "notes": notes, "changes": changes})
    else:
        for fault in faults:
            say(str(replace(fault, file=imported.label(fault.file))))
        for change in changes:
            _show(imported.label(change.file), change)
        for note in notes:
            say(note, "Note: ")
        changed = f"It changes {count(len(changes), 'file') if changes else 'nothing'}."
        say(f"{count(len(faults), 'fault')}." if faults else f"The pack for {title.title} has no faults. {changed}")
    if faults:
        raise typer.Exit(1)


def _likeliest(pack: Path) -> Title:
    """The game that knows the most of its files. Between equals, the one in which it has no faults."""
    read: dict[Title, components.Imported] = {}
    refusals: list[BadFile] = []
    for title in registry.titles().values():
        try:
            read[title] = components.read_path(title, pack)
        except BadFile as error:
            refusals.append(error)
    if not read and len({*map(str, refusals)}) == 1:
        raise refusals[0]
    most = max((len(imported.given) for imported in read.values()), default=0)
    likeliest = [title for title in read if len(read[title].given) == most]
    if len(likeliest) > 1:
        likeliest = [title for title in likeliest if not checking.faults(title, read[title].files)] or likeliest
    if len(likeliest) != 1:
        ids = listed([title.id for title in likeliest or registry.titles().values()])
        raise WartableError(f"{pack} has no pack.toml to say which of {ids} it is for. Name the game with --game")
    return likeliest[0]


def _show(label: str, change: FileChange) -> None:
    say(f"{label}: {change.note or ('new' if change.new else 'changed')}", style="bold")
    lines = [f"{cell.key}, {cell.column}: {cell.old or '(empty)'} -> {cell.new or '(empty)'}" for cell in change.cells]
    lines += [f"added {row.key}" for row in change.added] + [f"removed {row.key}" for row in change.removed]
    for line in lines[:SHOWN]:
        say(line.removeprefix(", "), "  ")
    if lines[SHOWN:]:
        say(f"and {len(lines) - SHOWN} more; --json lists them all", "  ")
