"""`wartable replay`: a saved game's log, and a check of its moves and dice."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.output import AsJson, print_json, say
from wartable.engine import audit, saves
from wartable.engine.game import Game
from wartable.engine.views import Line
from wartable.errors import BadFile, WartableError


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved or exported game.")],
    side: Annotated[str | None, typer.Option(metavar="S", help="Show this side's log, not a spectator's.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Play it again, and check every move and die.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a saved game's log."""
    record = saves.read(file)
    try:
        game = Game.resume(record)
        viewer = next((name for name in game.title.sides if side and name.lower() == side.lower()), side)
        log = game.log(viewer)
        verified = audit.verify(record) if verify else None
    except WartableError:
        raise
    except Exception as error:
        raise BadFile(f"This save is damaged: its log cannot be read ({error!r:.200})") from error
    header = record.header
    waiting_on = None if game.over else game.decision.side
    if as_json:
        about = {"game": header.game, "scenario": header.scenario, "players": header.players, "side": viewer}
        print_json({**about, "waiting_on": waiting_on, "result": game.result, "verified": verified, "log": log})
        return
    say(f"{game.title.title}: {game.rules.scenario_title}, as {viewer or 'a spectator'} saw it", style="bold")
    for line in log:
        _print(line)
    if waiting_on:
        say(f"The game is unfinished, and waits on {waiting_on}.")
    if verified:
        say()
        say(f"Verified: {verified.answers} answers are legal, and {verified.rolls} rolls match the seed.", style="bold")
        if verified.unchecked_acts:
            say(
                f"Not checked: {verified.unchecked_acts} of {verified.acts + verified.unchecked_acts} acts, which were "
                "corrected by agreement or played before an export drew the dice afresh."
            )


def _print(line: Line) -> None:
    if line.kind == "turn":
        say()
        say(line.text, style="bold underline")
    elif line.kind == "phase":
        say(line.text, style="bold")
    else:
        say(line.text, lead=f"  {line.rule:<9} ", style="dim" if line.kind == "pass" else "")
    for detail in line.detail:
        say(detail, lead=" " * 14, style="dim")
