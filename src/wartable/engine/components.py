"""A user's pack for one game: reading it, laying it over the game's own, and comparing the two.

`files` is always a pack as it travels: the text of the files that it overrides or adds, by name.
"""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path

import msgspec

from wartable.engine.rules import Title
from wartable.errors import BadFile
from wartable.packs import own_maps
from wartable.packs.archives import in_folder
from wartable.packs.changes import FileChange, change_in, kind_of
from wartable.packs.edited import Edited
from wartable.packs.files import MAX_TEXT_BYTES, read_bytes, read_text
from wartable.packs.limits import MAX_FILES, MAX_PACK_BYTES, MAX_SCENARIOS, MAX_UPLOAD_BYTES, MIB, Allowance
from wartable.packs.names import COAST, SCENARIO, Names, scenario_file
from wartable.packs.pack import MANIFEST, Pack
from wartable.packs.pictures import RELIEFS, is_picture, media_type, picture_bytes
from wartable.packs.sources import STAMP, Found, Stray, found_in, found_in_upload

NO_COAST = '{"land": []}\n'
MOST_NOTES = 20


@dataclass
class Imported:
    files: dict[str, str] = field(default_factory=dict)  # only those that differ from the game's own
    labels: dict[str, str] = field(default_factory=dict)  # of every file that was given, as the user knows it
    notes: list[str] = field(default_factory=list)  # on what was left out

    @property
    def given(self) -> list[str]:
        return list(self.labels)

    def label(self, file: str) -> str:
        return self.labels.get(file, file)

    def reworded(self, message: str) -> str:
        """A fault's message, with the user's own names for the files. A scenario goes by its name or by its file's."""
        for file, label in self.labels.items():
            if (found := SCENARIO.fullmatch(file)) and message.startswith((f"{found[1]},", f"{found[1]}:")):
                return label + message.removeprefix(found[1])
        return re.sub(r"[\w/-]+\.(?:csv|toml|json)\b", lambda found: self.label(found[0]), message)


@cache
def names(title: Title) -> Names:
    return Names(title.components)


@cache
def own_files(title: Title) -> dict[str, str]:
    """The game's own pack, with its scenarios."""
    scenarios = map(scenario_file, title.scenarios)
    return title.pack.files | {name: read_text(title.folder / name) for name in scenarios}


def read_path(title: Title, path: Path) -> Imported:
    return _imported(title, str(path), _found_at(path, names(title)))


def read_uploads(title: Title, uploads: Mapping[str, bytes]) -> Imported:
    """By the user's names for them: workbooks, zip files and loose files."""
    if len(uploads) > MAX_FILES or sum(map(len, uploads.values())) > MAX_UPLOAD_BYTES:
        raise BadFile(f"This upload is too large: the limit is {MAX_FILES} files and {MAX_UPLOAD_BYTES // MIB} MiB")
    known, allowance = names(title), Allowance()
    found = chain.from_iterable(found_in_upload(name[-200:], data, known, allowance) for name, data in uploads.items())
    return _imported(title, next(iter(uploads))[-200:] if len(uploads) == 1 else "This upload", found)


def game_named_in(path: Path) -> str | None:
    """By its pack.toml, or by a scenario."""
    found = (each for each in _found_at(path, Names(())) if isinstance(each, Found))
    stamps = (STAMP.search(each.text) for each in sorted(found, key=lambda each: each.name != MANIFEST))
    return next((stamp[1].strip().lower() for stamp in stamps if stamp), None)


def pack_with(title: Title, files: Mapping[str, str]) -> Pack:
    """The whole pack that a game is played with. It holds no scenario."""
    check(title, files)
    played = {name: text for name, text in overrides(title, files).items() if not SCENARIO.fullmatch(name)}
    for map in maps_of_its_own(title, played):
        if not any(f"{map}/{name}" in played for name in RELIEFS):
            played[f"{map}/{RELIEFS[0]}"] = ""
        if f"{map}/{COAST}" in title.pack.files:
            played.setdefault(f"{map}/{COAST}", NO_COAST)
    return Pack(title.pack.files | played) if played else title.pack


def maps_of_its_own(title: Title, files: Mapping[str, str]) -> list[str]:
    return [map for map in names(title).maps if own_maps.is_own(map, files, title.pack.files)]


def overrides(title: Title, files: Mapping[str, str]) -> dict[str, str]:
    """The files that differ from the game's own, with their changed values marked as the owner's."""
    own, elsewhere = own_files(title), _elsewhere(title, files)
    kept = {}
    for name, text in sorted(files.items()):
        if _is_own(title, name, text):
            continue
        if name.endswith(".csv") and not name.startswith(elsewhere):  # a map of other ground states its own sources
            with suppress(BadFile):  # its reader will say why
                if (edited := Edited(name, text, own[name])).untouched:
                    continue
                text = edited.marked()
        kept[name] = text
    return kept


def compared(title: Title, files: Mapping[str, str]) -> list[FileChange]:
    own, elsewhere = own_files(title), _elsewhere(title, files)
    changes = (
        FileChange(name, kind_of(name), True, note="Part of a new map.")
        if name.startswith(elsewhere) and not is_picture(name)
        else change_in(name, text, own.get(name))
        for name, text in overrides(title, files).items()
    )
    return [change for change in changes if change]


def _elsewhere(title: Title, files: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(f"{map}/" for map in names(title).maps if own_maps.is_elsewhere(map, files, title.pack.files))


def _is_own(title: Title, name: str, text: str) -> bool:
    """Whether it is the game's own file, but for spacing."""
    if is_picture(name):
        path = title.folder / name
        return path.is_file() and base64.b64encode(path.read_bytes()).decode() == text
    if (own := own_files(title).get(name)) is None or text == own:
        return text == own
    if name.endswith(".json"):
        with suppress(msgspec.DecodeError, RecursionError):
            return bool(msgspec.json.decode(text) == msgspec.json.decode(own))
    return name.endswith(".toml") and text.rstrip() == own.rstrip()


def check(title: Title, files: Mapping[str, str]) -> None:
    if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_PACK_BYTES:
        raise BadFile(f"This pack is too large: the limit is {MAX_FILES} files and {MAX_PACK_BYTES // MIB} MiB of text")
    if sum(bool(SCENARIO.fullmatch(name)) for name in files.keys() - own_files(title)) > MAX_SCENARIOS:
        raise BadFile(f"This pack has too many scenarios: the limit is {MAX_SCENARIOS}. Put some in a second pack")
    for name, text in files.items():
        if name not in names(title):
            raise BadFile(f"{name[:100]!r} is not a file of a pack for {title.title}.{names(title).hint(name)}")
        if len(text) > MAX_TEXT_BYTES:
            raise BadFile(f"{name} is too large: the limit is {MAX_TEXT_BYTES // MIB} MiB")
        if "\0" in text or re.search("[\ud800-\udfff]", text):
            raise BadFile(f"{name} is not a text file. Save it as UTF-8")
        if is_picture(name) and text:
            media_type(name, picture_bytes(name, text))
    for folder in names(title).maps:
        if len(twice := [name for name in RELIEFS if files.get(f"{folder}/{name}")]) > 1:
            raise BadFile(f"{folder}/{twice[0]} and {folder}/{twice[1]} are both its relief. Keep one")
    if MANIFEST in files:
        Pack({MANIFEST: files[MANIFEST]}).check_game(title.id)


def _found_at(path: Path, known: Names) -> Iterator[Found | Stray]:
    try:
        folder, file = path.is_dir(), path.is_file()
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}") from error
    if not (folder or file):
        raise BadFile(f"The pack {path} is not a folder, a zip file or a workbook")
    if folder:
        return found_in(in_folder(path), known, Allowance())
    name = f"{path.parent.name}/{path.name}"  # as in west/hexes.csv
    return found_in_upload(name if name in known else path.name, read_bytes(path, MAX_UPLOAD_BYTES), known, Allowance())


def _imported(title: Title, source: str, things: Iterable[Found | Stray]) -> Imported:
    imported, size = Imported(), 0
    files, labels, notes = imported.files, imported.labels, imported.notes
    for thing in things:
        if isinstance(thing, Stray):
            notes.append(str(thing))
            continue
        name = thing.name
        if (size := size + len(thing.text)) > 2 * MAX_PACK_BYTES:  # with room for the game's own files
            raise BadFile(f"{source} is too large: the limit is {MAX_PACK_BYTES // MIB} MiB of text")
        if name in labels and files.get(name) != thing.text:  # as when a table is saved again in another form
            if not overrides(title, {name: thing.text}):
                continue
            if overrides(title, {name: files[name]}):
                raise BadFile(f"{labels[name]} and {thing.label} both give {name}, and they differ. Keep one")
        files[name], labels[name] = thing.text, thing.label
    if not labels:
        hint = notes[0] if notes else f"They are: {', '.join(own_files(title))}"
        raise BadFile(f"{source} holds none of a pack's files for {title.title}. {hint}")
    imported.files = overrides(title, files)
    try:
        check(title, imported.files)
    except BadFile as error:
        raise BadFile(imported.reworded(str(error))) from error
    notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more are left out."] * (len(notes) > MOST_NOTES)
    return imported
