"""A study's table: one row a game, written a row at a time."""

import csv
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import polars as pl

from wartable.packs.words import keyword
from wartable.study.batch import Batch
from wartable.study.playing import Played
from wartable.study.report import margin_of

Value = int | bool | str | None
TYPES = {int: pl.Int64, bool: pl.Boolean, str: pl.String}
FORMULA_SIGNS = "=", "+", "-", "@", "\t", "\r", "\n"


def row_of(batch: Batch, game: Played) -> dict[str, tuple[type, Value]]:
    """Each column's type and value. What an unfinished game lacks is None."""
    result, turns = game.result, game.course.turns if game.course else ()
    sides = list(enumerate(batch.players))
    return {
        "row": (int, game.row),
        "number": (int, batch.number(game.row)),
        "seed": (int, batch.seeds(game.row)[0]),
        "variant": (str, batch.label(batch.variant(game.row))),
        "finished": (bool, result is not None),
        "winner": (str, result.winner if result else None),
        "level": (str, result.level if result else None),
        "margin": (int, margin_of(batch, result) if result else None),
        **{f"score_{keyword(side)}": (int, result.scores.get(side, 0) if result else None) for _, side in sides},
        "turns": (int, turns[-1].number if turns else None),
        "cause": (str, game.course.cause if game.course else None),
        **{f"losses_{keyword(side)}": (int, turns[-1].losses[n] if turns else None) for n, side in sides},
        "combats": (int, sum(turn.combats for turn in turns) if turns else None),
        "decisions": (int, game.decisions),
        "fallbacks": (int, game.fallbacks),
        "fault": (str, game.fault),
        "game": (str, batch.game),
        "scenario": (str, batch.scenario.name),
        **{f"player_{keyword(side)}": (str, name) for side, name in batch.players.items()},
    }


def write_csv(path: Path, batch: Batch, played: Iterable[Played]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(row_of(batch, Played(1)))
        writer.writerows([_cell(value) for _, value in row_of(batch, game).values()] for game in played)


def _cell(value: Value) -> Value:
    """Text that a spreadsheet would take for a formula gets an apostrophe."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_SIGNS) else value


def write_parquet(path: Path, batch: Batch, played: Iterable[Played]) -> None:
    """By way of a file that Polars can stream."""
    schema = {name: TYPES[kind] for name, (kind, _) in row_of(batch, Played(1)).items()}
    with TemporaryDirectory() as scratch, path.open("wb") as table:
        lines = Path(scratch, "rows.jsonl")
        with lines.open("wb") as file:
            for game in played:
                file.write(msgspec.json.encode({name: cell[1] for name, cell in row_of(batch, game).items()}) + b"\n")
        pl.scan_ndjson(lines, schema=schema, low_memory=True).sink_parquet(table, row_group_size=10_000)
