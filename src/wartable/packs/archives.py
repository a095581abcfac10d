"""The files in a folder or a zip file, within limits. A workbook is a zip file too."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from wartable.errors import BadFile
from wartable.packs.files import read_bytes
from wartable.packs.limits import MAX_ENTRIES, MAX_UPLOAD_BYTES, Allowance

Entries = dict[str, Callable[[], bytes]]  # by path; a file is read only if it is wanted

ZIP_MAGIC = b"PK"
DEEPEST = 4  # folders within a folder
# What systems and editors leave about: hidden files, locks and backups.
LITTER = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/|__pycache__/|(?:thumbs\.db|desktop\.ini)$)|~$", re.IGNORECASE)
DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError


def in_folder(folder: Path) -> Entries:
    entries: Entries = {}
    waiting, seen = [""], 0
    while waiting:
        inner = waiting.pop()
        try:
            with os.scandir(folder / inner) as children:
                for child in children:
                    if (seen := seen + 1) > MAX_ENTRIES:
                        raise BadFile(f"{folder} holds too many files for a pack: the limit is {MAX_ENTRIES:,}")
                    name = f"{inner}{child.name}{'/' * child.is_dir()}"
                    if LITTER.search(name):
                        continue
                    if not name.endswith("/"):
                        entries[name] = partial(read_bytes, folder / name, MAX_UPLOAD_BYTES)
                    elif name.count("/") <= DEEPEST:
                        waiting.append(name)
        except OSError as error:
            raise BadFile(f"Cannot read {folder / inner}: {error.strerror}") from error
    return dict(sorted(entries.items()))


def in_zip(name: str, data: bytes, allowance: Allowance, litter: bool = False) -> Entries:
    """Nothing is written to disk, so a path in it is only a name."""
    allowance.spend(name, entries=data.count(b"PK\x01\x02"))  # which begins each entry of its list
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE as error:
        raise BadFile(f"{name} is damaged, or is not a zip file or an .xlsx workbook") from error
    allowance.spend(name, bytes=sum(member.file_size for member in archive.infolist()))

    def read(member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & 1:
            raise BadFile(f"{name} has a password. Save it without one")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack with no bound
            raise BadFile(f"{name} is compressed in an unusual way. Zip it again with the ordinary method, Deflate")
        try:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)
        except DAMAGE as error:
            raise BadFile(f"{name} is damaged at {member.filename[:100]}") from error

    members = {member.filename.replace("\\", "/").removeprefix("./"): member for member in archive.infolist()}
    return {
        path: partial(read, member)
        for path, member in sorted(members.items())
        if not path.endswith("/") and (litter or not LITTER.search(path))
    }
