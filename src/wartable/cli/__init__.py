"""The `wartable` command."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from wartable.cli.backup import backup, restore
from wartable.cli.mapmaking import make_map
from wartable.cli.odds import odds
from wartable.cli.output import plain
from wartable.cli.pack import pack
from wartable.cli.play import play
from wartable.cli.printing import print_out
from wartable.cli.reference import games, rules
from wartable.cli.replay import replay
from wartable.cli.serve import serve
from wartable.cli.simulate import simulate
from wartable.errors import WartableError

INTERRUPTED = 130

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play, serve, backup, restore, games, rules, simulate, replay):
    app.command()(command)
app.command(context_settings={"ignore_unknown_options": True})(odds)  # it words that refusal itself
app.command("map")(make_map)
app.command("print")(print_out)
app.add_typer(pack, name="pack")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wartable {version('wartable')}")
        raise typer.Exit


@app.callback()
def wartable(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Modern tabletop wargames, with every rule enforced."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            app(prog_name="wartable")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except WartableError as error:
        sys.exit(f"Error: {plain(str(error))}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would fail again as it flushes on the way out
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {plain(str(error))}")
