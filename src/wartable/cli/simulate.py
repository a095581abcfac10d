"""`wartable simulate`: a batch of games between computer players."""

import secrets
from contextlib import closing
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from wartable.cli.output import AsJson, GameId, print_json, print_table, say
from wartable.cores import cores
from wartable.engine.registry import spelt
from wartable.study.batch import Batch
from wartable.study.pool import MAX_WORKERS, spread
from wartable.study.report import Report, report

MAX_GAMES = 1_000_000
FAULTS_SHOWN = 10


def simulate(
    game: GameId,
    scenario: Annotated[str | None, typer.Option(metavar="S", help="A scenario's name, or a scenario file.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="One of the game's options. It can be repeated.")
    ] = None,
    bots: Annotated[str, typer.Option(metavar="A,B", help="The players, in the order of the sides.")] = "staff,staff",
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="How many games.")] = 100,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Without it, one is drawn and reported.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MAX_WORKERS, metavar="N", help="Processes. Without it, one for each core.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a batch of games between computer players."""
    players = [name.strip() for name in bots.split(",")]
    seed = secrets.randbits(32) if seed is None else seed
    batch = Batch.planned(game, scenario, players, games, seed, option or ())
    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    with (
        Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress,
        closing(spread(batch.play, games, workers or cores())) as played,
    ):
        found = report(batch, progress.track(played, total=games))
    if as_json:
        print_json(found)
    else:
        _print(found, batch.setup.title.title)


def _print(found: Report, title: str) -> None:
    finished = found.games - found.unfinished
    games = "1 game" if found.games == 1 else f"{found.games} games"
    say(f"{title}, {found.scenario}: {games} from seed {found.seed}", style="bold")
    if found.options:
        say(", ".join(f"{name}={spelt(value)}" for name, value in found.options.items()))
    rows = []
    for side, wins in found.wins.items():
        low, high = found.intervals[side]
        share = f"{wins / finished:.1%}" if finished else "-"
        rows.append([side, found.players[side], str(wins), share, f"{low:.1%} to {high:.1%}"])
    print_table(["Side", "Player", "Wins", "Share", f"{found.confidence:.0%} interval"], rows)
    say(f"Draws: {found.draws}. Unfinished: {found.unfinished}.")
    if "general" in found.players.values():
        say(f"Times that the staff stood in for a general, after a fault or at its deadline: {found.fallbacks}.")
    for fault in found.faults[:FAULTS_SHOWN]:
        say(f"Game {fault.number} (seed {fault.seed}): {fault.error}", lead="  ")
    if len(found.faults) > FAULTS_SHOWN:
        say(f"And {len(found.faults) - FAULTS_SHOWN} more, which --json lists.", lead="  ")
    say()
    say(found.note)
    for sentence in found.components.house:
        say(sentence, lead="  - ")
