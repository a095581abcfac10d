"""What a finished study leaves in its folder: the table, the report and the unfinished games."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from wartable.engine import saves
from wartable.errors import WartableError
from wartable.extras import needs
from wartable.study.batch import Batch
from wartable.study.folder import FAULTS, REPORT, Journal, replacing
from wartable.study.playing import Played, replay
from wartable.study.report import Report
from wartable.study.summary import Summary

with needs("study", "--out"):
    from wartable.study import page, rows

FAULTS_SAVED = 100  # as files of their own; the journal holds every one
TABLES = {"parquet": rows.write_parquet, "csv": rows.write_csv}


def write(folder: Path, batch: Batch, journal: Journal, found: Report, format: str) -> None:
    """A table of the other format that an earlier run left is kept up to date too."""
    for suffix, write_table in TABLES.items():
        if (path := folder / f"games.{suffix}").exists() or suffix == format:
            with replacing(path) as draft:
                write_table(draft, batch, journal)
    for game in islice((game for game in journal if game.fault), min(FAULTS_SAVED, len(found.faults))):
        _save_fault(folder / FAULTS, batch, game)
    with replacing(folder / REPORT) as draft:
        draft.write_text(page.page(batch, found, Summary(batch, journal), folder.resolve().name), encoding="utf-8")


def _save_fault(faults: Path, batch: Batch, played: Played) -> None:
    faults.mkdir(exist_ok=True)
    record = None
    with suppress(WartableError):  # a game that could not begin has no position
        record = replay(batch, played)[0].record()
    if record:
        saves.write(faults / f"row-{played.row}.wartable", record)
    with replacing(faults / f"row-{played.row}.txt") as draft:
        draft.write_text(f"{played.fault}\n\n{played.trace}", encoding="utf-8")
