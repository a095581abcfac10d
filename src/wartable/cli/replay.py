"""`wartable replay`: a saved game or a study's, as a log or on the board, and a check of its moves and dice."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import board
from wartable.cli.output import AsJson, plain, print_json, say
from wartable.cli.progress import tell
from wartable.engine import audit, saves, trust
from wartable.engine.game import Game
from wartable.engine.records import Record
from wartable.engine.views import Line
from wartable.engine.wording import count
from wartable.errors import BadFile, WartableError
from wartable.study import folder, playing, wording


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved or exported game, or a study's folder.")],
    row: Annotated[int | None, typer.Option(metavar="N", help="The game of a study, by its row.")] = None,
    on_board: Annotated[bool, typer.Option("--board", help="Watch it on the board, in the browser.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="With --board, only print the address.")] = False,
    side: Annotated[str | None, typer.Option(metavar="S", help="Show this side's log, not a spectator's.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Play it again, and check every move and die.")] = False,
    published: Annotated[
        str | None, typer.Option("--hash", metavar="H", help="Verify, against the seed's hash as shown at the start.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a saved game's log, or show it on the board."""
    if on_board and (side or as_json):
        raise WartableError("--side and --json are for the printed log. Leave them out with --board")
    if row is None and (file / folder.PLAN).exists():
        raise WartableError(f"{file} is a study. Name one of its games with --row N")
    if file.name in folder.WRITTEN and (file.parent / folder.PLAN).exists():
        raise WartableError(f"A study is named by its folder: {wording.replay_command(file.parent, row or 'N')}")
    record = saves.read(file) if row is None else _of_study(file, row, strict=verify or published is not None)
    try:
        game = Game.resume(record)
        viewer = next((name for name in game.title.sides if side and name.lower() == side.lower()), side)
        log = game.log(viewer)
        verified = audit.verify(record, published) if verify or published is not None else None
        luck = trust.luck(game, viewer)
    except WartableError:
        raise
    except Exception as error:
        raise BadFile(f"This save is damaged: its log cannot be read ({error!r:.200})") from error
    header = record.header
    if on_board:
        if verified:
            _print_verified(verified, published is not None)
        players = [header.players.get(each, "") for each in game.title.sides] if game.over else []
        name = file.stem if row is None else f"Row {row} of {file.resolve().name}"
        board.show(record, players, plain(name).replace("\n", " "), not no_browser)
        return
    waiting_on = None if game.over else game.decision.side
    if as_json:
        about = {"game": header.game, "scenario": header.scenario, "players": header.players, "side": viewer}
        about |= {"release": header.release, "components": header.components, "dice": header.dice}
        end = {"waiting_on": waiting_on, "result": game.result, "verified": verified, "report": header.report}
        print_json({**about, **end, "luck": luck, "log": log})
        return
    say(f"{game.title.title}: {game.rules.scenario_title}, as {viewer or 'a spectator'} saw it", style="bold")
    if header.dice == "manual":
        say("Its dice are typed in by hand.")
    if header.report:
        say(f"A problem report from {header.release}, {header.report.system}: {header.report.note}")
    for line in log:
        _print(line)
    if header.report and header.report.step:
        say("The step in progress, as the report was made:", style="bold")
        for text in header.report.step:
            say(text, lead="  ")
    if waiting_on:
        say(f"The game is unfinished, and waits on {waiting_on}.")
    if overall := [each for each in luck if each.dice == trust.ALL]:
        say()
        for each in overall:
            figures = f"{each.mean:.0f} in {count(each.rolls, 'roll')}, where 50 ± {each.spread:.0f} is normal"
            say(f"Luck of {each.side}: {figures}. {each.verdict}.")
    if verified:
        _print_verified(verified, published is not None)


def _of_study(study: Path, row: int, strict: bool) -> Record:
    batch = folder.read_plan(study)
    played = folder.find(study, batch, row)
    try:
        game, difference = playing.replay(batch, played)
    except (LookupError, ValueError) as error:
        raise BadFile(f"The study {study} is damaged: {error!r:.200}") from error
    if difference:
        words = f"The replay no longer matches row {row}, which {batch.release} played. {difference}"
        if strict:
            raise WartableError(words)
        tell(plain(f"Warning: {words}."))
    if played.fault:
        tell(plain(f"This game was not finished: {played.fault}"))
    record = game.record()
    record.header.players = batch.players
    return record


def _print_verified(verified: audit.Verified, compared: bool) -> None:
    say()
    say(f"Verified: {verified.answers} answers are legal, and {verified.rolls} rolls match the seed.", style="bold")
    say("The seed's hash is the published one:" if compared else "Compare the seed's hash with the published one:")
    say(verified.hash)
    if verified.typed:
        say(f"Not verified: {count(verified.typed, 'roll')} typed in by hand, which no seed vouches for.", style="bold")
    if verified.from_position:
        given = f", with {count(verified.given_rolls, 'roll')} already made" * bool(verified.given_rolls)
        say(f"Taken as given: the position of another game that this one starts from{given}.")
    if verified.earlier_rolls:
        say(f"Before the game was imported, {count(verified.earlier_rolls, 'roll')} came from its earlier seed.")
    if verified.take_backs or verified.corrections:
        say(f"By agreement: {count(verified.take_backs, 'take-back')}, {count(verified.corrections, 'correction')}.")
    if verified.unchecked_acts:
        say(
            f"Not checked: {verified.unchecked_acts} of {verified.acts + verified.unchecked_acts} acts, which were "
            "edited by a program or played before an export drew the dice afresh."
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
