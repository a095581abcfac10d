"""The `wartable` command."""

import sys

import typer

from wartable.cli.play import play
from wartable.errors import WartableError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play)


@app.callback()
def wartable() -> None:
    """Modern tabletop wargames with every rule enforced."""


def main() -> None:
    try:
        app(prog_name="wartable")
    except WartableError as error:
        sys.exit(f"Error: {error}")
