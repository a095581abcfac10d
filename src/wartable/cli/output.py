"""Printing. Text from a file or an argument is never markup, and never a terminal's control sequence.

Rich is loaded on first use, since neither `--help` nor `--json` nor a server needs it.
"""

import json
import re
import shutil
import textwrap
from typing import Annotated, Any

import msgspec
import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GameId = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, as `wartable games` lists it.")]

WIDEST = 100
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    return CONTROLS.sub(" ", text)


def print_json(value: Any) -> None:
    print(json.dumps(msgspec.to_builtins(value), indent=2))


def say(text: str = "", lead: str = "", style: str = "") -> None:
    """One paragraph. On a terminal it is wrapped, hanging from `lead`; in a pipe it is one line."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    text, lead = plain(text).replace("\n", " "), plain(lead)
    line = lead + text
    if console.is_terminal:
        width = max(min(shutil.get_terminal_size().columns, WIDEST), len(lead) + 20)
        line = textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead))
    console.print(Text(line, style), soft_wrap=True)


def print_table(head: list[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading in head:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console().print(table)
