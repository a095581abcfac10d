"""A study's folder: its plan, and a journal to which each game is added as it ends."""

import os
import re
import shlex
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import BinaryIO

import msgspec
from msgspec import Struct

from wartable.engine.wording import listed
from wartable.errors import BadFile, WartableError
from wartable.packs.files import read_bytes
from wartable.study.batch import MAX_GAMES, Batch
from wartable.study.playing import Played

FORMAT = 1
PLAN, JOURNAL, REPORT, FAULTS = "study.json", "journal.jsonl", "report.html", "faults"
OUTPUTS = {".csv": "games.csv", ".parquet": "games.parquet", ".html": REPORT}
WRITTEN = PLAN, JOURNAL, *OUTPUTS.values()
MAX_PLAN_BYTES = 64 * 2**20
SYNC_SECONDS = 2  # the most play that a power cut can cost
PLAYED = msgspec.json.Decoder(Played)
# What makes a study another one, in words.
IDENTITY = {
    "game": "game",
    "scenario": "scenario",
    "options": "options",
    "pack": "pack",
    "players": "players",
    "code": "bots' code",
    "seed": "seed",
    "sensitivity": "--sensitivity",
    "changes": "varied values",
    "variants": "varied values",
}


class Stamp(Struct):
    wartable_study: int


class Plan(Stamp):
    study: Batch


def read_plan(folder: Path) -> Batch:
    if not (folder / PLAN).is_file():
        raise BadFile(f"{folder} is not a study: it has no {PLAN}")
    data = read_bytes(folder / PLAN, MAX_PLAN_BYTES)
    try:
        if (found := msgspec.json.decode(data, type=Stamp).wartable_study) > FORMAT:
            raise BadFile(f"The study {folder} has format {found} and needs a newer Wartable; this one reads {FORMAT}")
        batch = msgspec.json.decode(data, type=Plan).study
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{folder / PLAN} is not a Wartable study, or it is damaged: {error}") from error
    if batch.rows > MAX_GAMES or any(n not in range(len(batch.changes)) for each in batch.variants for n in each):
        raise BadFile(f"{folder / PLAN} is damaged: its variants do not fit it")
    return batch


def earlier_plan(folder: Path) -> Batch | None:
    """That of the study which the folder holds. None if the folder is free, and refused if it holds anything else."""
    if (held := OUTPUTS.get(folder.suffix.lower())) and not folder.is_dir():
        instead = folder.with_suffix("")
        flags = shlex.join(["--out", str(instead), *["--format", "csv"] * held.endswith(".csv")])
        raise WartableError(f"--out names a folder for the whole study. Give {flags}, which writes {instead / held}")
    if folder.exists() and not folder.is_dir():
        raise WartableError(f"{folder} is a file. --out names a folder")
    if (folder / PLAN).exists():
        return read_plan(folder)
    for path in folder.iterdir() if folder.exists() else ():
        begun = path == _draft(folder / PLAN) or (path.name == JOURNAL and not path.stat().st_size)
        if not begun and path.name != ".DS_Store":
            raise WartableError(f"{folder} holds other files, such as {path.name}. Give --out a new or empty folder")
    return None


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.part")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the path's place once it is whole."""
    draft = _draft(path)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadFile(f"Cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _read(line: bytes) -> Played | None:
    with suppress(ValueError, RecursionError):
        return PLAYED.decode(line)
    return None


class Journal:
    """Only where each row lies is kept in memory. A line that cannot be read is a game yet to be played."""

    def __init__(self, file: BinaryIO, rows: int) -> None:
        self._file, self._synced = file, monotonic()
        self._places = array("q", [-1]) * rows
        self._end, self.done = 0, 0
        file.seek(0)
        for line in file:
            played, ended = _read(line), line.endswith(b"\n")
            if played:
                self._note(played.row)
            elif b"}\r{" in line:
                raise BadFile(f"The lines of {file.name} end in CR alone. Save it with LF or CRLF")
            if played and not ended:  # an editor has left it whole, but open
                self._end += file.write(b"\n")
            if played or ended:
                self._end += len(line)
        file.truncate(self._end)

    def _note(self, row: int) -> None:
        if 1 <= row <= len(self._places) and row not in self:
            self._places[row - 1] = self._end
            self.done += 1

    def __contains__(self, row: int) -> bool:
        return self._places[row - 1] >= 0

    def add(self, played: Played) -> None:
        line = msgspec.json.encode(played) + b"\n"
        try:
            self._file.write(line)
            self._file.flush()
            if monotonic() > self._synced + SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()
        except OSError as error:
            raise BadFile(f"Cannot write {self._file.name}: {error.strerror}") from error
        self._note(played.row)
        self._end += len(line)

    def __iter__(self) -> Iterator[Played]:
        """In the order of the rows."""
        for place in self._places:
            if place >= 0:
                self._file.seek(place)
                yield PLAYED.decode(self._file.readline())


@contextmanager
def opened(folder: Path, batch: Batch) -> Iterator[tuple[Batch, Journal]]:
    """Begin a study, or go on with the same one. Nothing is written to a folder that holds another.

    The batch comes back with the release that played it.
    """
    _same_study(folder, batch)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = (folder / JOURNAL).open("a+b")
    except OSError as error:
        raise BadFile(f"Cannot write in {folder}: {error.strerror}") from error
    try:
        _lock(file, folder)
        earlier = _same_study(folder, batch)
        journal = Journal(file, batch.rows)
        if earlier and earlier.release != batch.release:
            if journal.done < batch.rows:
                mixed = f"was begun with {earlier.release}, and its games cannot be mixed with those of {batch.release}"
                raise WartableError(f"The study in {folder} {mixed}. Give --out a new folder")
            batch = msgspec.structs.replace(batch, release=earlier.release)
        with replacing(folder / PLAN) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(Plan(FORMAT, batch)), indent=0) + b"\n")
        yield batch, journal
    finally:
        with suppress(OSError):  # a write that failed has been reported
            file.close()


def _same_study(folder: Path, batch: Batch) -> Batch | None:
    earlier = earlier_plan(folder)
    if earlier and (others := [IDENTITY[name] for name in IDENTITY if getattr(earlier, name) != getattr(batch, name)]):
        differing = listed(list(dict.fromkeys(others[:1] if others[0] == "game" else others)))
        raise WartableError(f"{folder} holds another study, which differs in its {differing}. Give --out a new folder")
    return earlier


def _lock(file: BinaryIO, folder: Path) -> None:
    """The system lets go of it however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**30)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError) as error:
        raise WartableError(f"Another command is playing the study in {folder}") from error


def find(folder: Path, batch: Batch, row: int) -> Played:
    """One game, also of a study that is being played."""
    if not 1 <= row <= batch.rows:
        raise WartableError(f"The study has rows 1 to {batch.rows}, and no row {row}")
    named = re.compile(rb'"row"\s*:\s*%d\b' % row)
    with suppress(FileNotFoundError), (folder / JOURNAL).open("rb") as file:
        for played in map(_read, filter(named.search, file)):
            if played and played.row == row:
                return played
    raise WartableError(f"Row {row} has yet to be played. The study's own command goes on with it")
