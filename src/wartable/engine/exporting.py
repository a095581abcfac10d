"""Writing a game's whole pack for people to edit, with a user's own files laid over it."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from wartable.engine import components
from wartable.engine.rules import Title
from wartable.errors import BadFile
from wartable.packs.folders import files_of
from wartable.packs.guide import Guide
from wartable.packs.layout import Layout, laid_out
from wartable.packs.sources import OTHER_WORKBOOKS
from wartable.packs.writing import write_bytes

FORMS: dict[str, Literal["xlsx", "zip"]] = {".xlsx": "xlsx", ".zip": "zip"}


def layout_of(title: Title, files: Mapping[str, str], drawings: bool = True) -> Layout:
    """The game's own coastlines are left out without `drawings`, and its own relief always is."""
    components.check(title, files)
    own = components.own_files(title)
    wanted = {name: text for name, text in own.items() if drawings or not name.endswith(".json")}
    return laid_out(title.title, Guide(title.folder), wanted | components.overrides(title, files), own)


def packed(title: Title, files: Mapping[str, str], form: Literal["xlsx", "zip"]) -> bytes:
    if form == "xlsx":
        from wartable.packs.workbook_writer import workbook_of  # openpyxl is slow to load

        return workbook_of(layout_of(title, files, drawings=False))
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files_of(layout_of(title, files)).items():
            archive.writestr(name, content)
    return data.getvalue()


def write(title: Title, files: Mapping[str, str], target: Path, force: bool = False) -> None:
    """A workbook or a zip file by the target's suffix, or else a folder. Without `force`, no file's content is lost."""
    if (suffix := target.suffix.lower()) in (*OTHER_WORKBOOKS, ".xlsm", ".csv"):
        raise BadFile(f"A pack is not written as {suffix}. Name a folder, an .xlsx workbook or a .zip file")
    if suffix in FORMS:
        contents = {target: packed(title, files, FORMS[suffix])}
    else:
        contents = {target / name: content for name, content in files_of(layout_of(title, files)).items()}
    try:
        if suffix not in FORMS and target.exists() and not target.is_dir():
            raise BadFile(f"{target} is not a folder")
        fresh = {path: content for path, content in contents.items() if not _holds(path, content)}
        if not force and (lost := [path for path in fresh if path.exists()]):
            others = f" and {len(lost) - 1} more" if lost[1:] else ""
            raise BadFile(f"This would overwrite {lost[0]}{others}. Name another place, or give --force")
        for folder in {path.parent for path in fresh}:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(f"Cannot write {target}: {error.strerror}") from error
    for path, content in fresh.items():
        write_bytes(path, content)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
