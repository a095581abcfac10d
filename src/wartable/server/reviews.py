"""The work behind the routes of packs. A job goes from bytes to bytes, so that it can run in a confined process."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal

from msgspec import Struct, msgpack, structs

from wartable.engine import checking, components, exporting, registry
from wartable.engine.rules import Title
from wartable.errors import BadFile
from wartable.packs.changes import FileChange
from wartable.packs.faults import Fault
from wartable.server.entries import scenario_entry
from wartable.server.messages import ScenarioEntry

MOST_LINES = 200  # of each kind of change in one file
LONGEST_VALUE = 200

Form = Literal["xlsx", "zip"]


class Job(Struct):
    game: str
    pack: dict[str, str]
    uploads: dict[str, bytes] = {}
    form: Form = "xlsx"


class Changed(Struct):
    """One file's changes, as far as they are worth sending."""

    change: FileChange
    cells: int  # how many there are in all
    added: int
    removed: int


class Flaw(Struct):
    place: str  # the file, or the workbook's sheet
    fault: Fault


class PackReview(Struct):
    changes: list[Changed]  # from the game's own components
    faults: list[Flaw]
    notes: list[str]
    scenarios: list[ScenarioEntry]  # those that open with it, its new ones first
    files: dict[str, str] = {}  # of the pack that an upload makes
    left_out: list[str] = []  # words on uploaded files that are no part of a pack


def review(data: bytes) -> bytes:
    """Uploaded files take the place of the pack's files of the same names."""
    job = msgpack.decode(data, type=Job)
    title = registry.title(job.game)
    if not job.uploads:
        return msgpack.encode(_review(title, job.pack, str))
    read = components.read_uploads(title, job.uploads)
    files = {name: text for name, text in job.pack.items() if name not in read.given} | dict(read.files)
    found = _review(title, files, read.label)
    return msgpack.encode(structs.replace(found, left_out=read.notes, files=files))


def changes(data: bytes) -> bytes:
    job = msgpack.decode(data, type=Job)
    title = registry.title(job.game)
    files = {name: text for name, text in job.pack.items() if name in components.names(title)}  # a save may hold any
    return msgpack.encode(_changes(title, files))


def export(data: bytes) -> bytes:
    job = msgpack.decode(data, type=Job)
    return exporting.packed(registry.title(job.game), job.pack, job.form)


def _review(title: Title, files: Mapping[str, str], place: Callable[[str], str]) -> PackReview:
    components.pack_with(title, files)  # refuses names and sizes that no pack has
    faults, notes = checking.examine(title, files)
    flaws = [Flaw(place(fault.file), fault) for fault in faults]
    changed: list[Changed] = []
    try:
        changed = _changes(title, files)
    except BadFile:
        if not faults:
            raise
    return PackReview(changed, flaws, notes, _scenarios(title, files))


def _scenarios(title: Title, files: Mapping[str, str]) -> list[ScenarioEntry]:
    entries = []
    for name in registry.scenarios(title, files):
        with suppress(BadFile):  # a fault says why, unless it is one of ours that the pack's map has no ground for
            entries.append(scenario_entry(registry.setup_with(title.id, files, name)))
    return entries


def _changes(title: Title, files: Mapping[str, str]) -> list[Changed]:
    return [
        Changed(_abridged(change), len(change.cells), len(change.added), len(change.removed))
        for change in components.compared(title, files)
    ]


def _abridged(change: FileChange) -> FileChange:
    cells = [structs.replace(cell, old=_short(cell.old), new=_short(cell.new)) for cell in change.cells[:MOST_LINES]]
    return structs.replace(change, cells=cells, added=change.added[:MOST_LINES], removed=change.removed[:MOST_LINES])


def _short(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else f"{value[:LONGEST_VALUE]}…"
