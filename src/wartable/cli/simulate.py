"""`wartable simulate`: a study of games between computer players."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from wartable.cli.findings import print_findings
from wartable.cli.output import AsJson, GameId, plain, print_json, say
from wartable.cli.progress import tell, tracked
from wartable.cores import MAX_WORKERS, cores
from wartable.errors import WartableError
from wartable.study import folder, sweeps, wording
from wartable.study.batch import MAX_GAMES, Batch
from wartable.study.bots import sources
from wartable.study.crew import play_locally
from wartable.study.playing import Played
from wartable.study.report import Report, report
from wartable.study.sensitivity import games_of_each, screened
from wartable.study.worker import Job

GAMES, SENSITIVITY_GAMES = 100, 1000


class Format(StrEnum):
    parquet = "parquet"
    csv = "csv"


def simulate(
    game: GameId,
    scenario: Annotated[str | None, typer.Option(metavar="S", help="A scenario's name, or a scenario file.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="One of the game's options. It can be repeated.")
    ] = None,
    pack: Annotated[
        Path | None, typer.Option(metavar="PACK", help="Your own components: a folder, a workbook or a zip file.")
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="The players, in the order of the sides. Your own is MODULE:NAME.")
    ] = "staff,staff",
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_GAMES, metavar="N", help="How many games: 100, or 1,000 with --sensitivity."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Without it, one is drawn and reported.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder for the rows and the report. A study in it is resumed.")
    ] = None,
    format: Annotated[Format | None, typer.Option(help="Of the rows. Without it, Parquet.")] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=A,B", help="Values to try for an option or for FILE:ROWS:COLUMN. It can be repeated."
        ),
    ] = None,
    sensitivity: Annotated[bool, typer.Option("--sensitivity", help="Rank the house values by their effect.")] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="FILE[:ROWS[:COLUMN]]", help="Rank only these. It can be repeated.")
    ] = None,
    by_row: Annotated[bool, typer.Option("--by-row", help="Rank each row's values apart from the others'.")] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MAX_WORKERS, metavar="N", help="Processes. Without it, one for each core.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    patience: Annotated[
        int, typer.Option(min=1, max=86_400, metavar="SECONDS", help="A game is given up if one answer takes longer.")
    ] = 120,
    as_json: AsJson = False,
) -> None:
    """Play a study of games between computer players."""
    for wrong, why in (
        (vary and sensitivity, "--vary and --sensitivity are two studies. Give one of them"),
        ((only or by_row) and not sensitivity, "--only and --by-row narrow --sensitivity, which is not given"),
        (format and not out, "--format is that of the rows, which are written only with --out DIR"),
        (scheduler == "", "--scheduler is empty. It takes an address such as tcp://127.0.0.1:8786"),
        (workers and scheduler, "With --scheduler the cluster's own workers play. Leave out --workers"),
    ):
        if wrong:
            raise WartableError(why)
    earlier = folder.earlier_plan(out) if out else None
    seed = seed if seed is not None else earlier.seed if earlier else secrets.randbits(32)
    players = [name.strip() for name in bots.split(",")]
    batch = Batch.planned(game, scenario, players, GAMES, seed, option or (), pack)
    code = sources(players)
    if sensitivity:
        tell("Grouping the house values, and checking that the game accepts them nudged...")
        batch = screened(batch, only or (), by_row)
    if vary:
        batch = sweeps.swept(batch, vary, lambda words: tell(plain(words)))
    batch = _sized(batch, games, earlier)
    crew = Crew(Job(batch, bool(out), patience, str(Path.cwd()), code), workers or cores(), scheduler)
    if out:
        batch, found = _kept(crew, out, format or Format.parquet)
    else:
        with crew.playing(batch.order(), 0) as played:
            found = report(batch, played)
    if as_json:
        print_json(found)
        return
    print_findings(batch, found)
    say()
    if out:
        say(f"The report is {out / folder.REPORT}, and the rows are in {out / f'games.{format or Format.parquet}'}.")
        say(f"To watch a game: {wording.replay_command(out, found.faults[0].row if found.faults else 1)}")
    else:
        say("With --out DIR it writes a report and a row for each game, and keeps every game for replay.")


def _sized(batch: Batch, games: int | None, earlier: Batch | None) -> Batch:
    """A study that is resumed keeps its size, unless another is given."""
    if earlier and not games:
        games = earlier.games
    elif batch.sensitivity:
        games = games_of_each(batch, games or SENSITIVITY_GAMES)
    batch = replace(batch, games=games or GAMES)
    if batch.rows > MAX_GAMES:
        raise WartableError(f"With its variants that is {batch.rows:,} games, and the most is {MAX_GAMES:,}")
    return batch


@dataclass
class Crew:
    """Who plays the games."""

    job: Job
    workers: int
    scheduler: str | None

    @contextmanager
    def playing(self, rows: Iterable[int], done: int) -> Iterator[Iterable[Played]]:
        total = self.job.batch.rows
        with ExitStack() as stack:
            if self.scheduler is None:
                games = play_locally(self.job, rows, min(self.workers, total - done, MAX_WORKERS))
            else:
                from wartable.study import cluster

                games = cluster.play_on(
                    stack.enter_context(closing(cluster.connect(self.scheduler))), self.job, rows, tell
                )
            yield stack.enter_context(closing(tracked(stack.enter_context(closing(games)), done, total)))


def _kept(crew: Crew, out: Path, format: str) -> tuple[Batch, Report]:
    from wartable.study import writing  # first, so that a missing extra is told before any game is played

    with folder.opened(out, crew.job.batch) as (batch, journal):
        if journal.done:
            tell(plain(f"{out} holds {journal.done} of the {batch.rows} games already."))
        try:
            if journal.done < batch.rows:
                with crew.playing((row for row in batch.order() if row not in journal), journal.done) as played:
                    for game in played:
                        journal.add(game)
        except (KeyboardInterrupt, WartableError):
            if journal.done:
                tell(plain(f"Stopped with {journal.done} of {batch.rows} games in {out}. The same command goes on."))
            raise
        found = report(batch, journal)
        writing.write(out, batch, journal, found, format)
    return batch, found
