"""A save file: one record as gzip-compressed JSON."""

import codecs
import gzip
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from wartable.engine.records import FORMAT, Record
from wartable.errors import BadFile
from wartable.packs import nesting
from wartable.packs.files import read_bytes
from wartable.packs.writing import write_bytes

MAX_FILE_BYTES = 8 * 2**20
MAX_JSON_BYTES = 64 * 2**20
GZIP_MAGIC = b"\x1f\x8b"

MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}  # by the format that each one reads


class _Stamp(msgspec.Struct):
    wartable: int


def encode(record: Record) -> bytes:
    return gzip.compress(msgspec.json.encode(record), compresslevel=6, mtime=0)


def decode(data: bytes) -> Record:
    """A save that has been unpacked to plain JSON opens too."""
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(f"This file is too large for a save: the limit is {MAX_FILE_BYTES // 2**20} MiB")
    text = _unpack(data) if data.startswith(GZIP_MAGIC) else data.removeprefix(codecs.BOM_UTF8)
    if nesting.too_deep(text):
        raise BadFile(f"This save is nested too deeply: the limit is {nesting.MAX_DEPTH} levels")
    return parse(text)


def parse(text: bytes) -> Record:
    """A record from its JSON, in this format or an older one."""
    try:
        version = msgspec.json.decode(text, type=_Stamp).wartable
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadFile(f"This is not a Wartable save, or it is damaged: {error}") from error
    if version > FORMAT:
        raise BadFile(f"This save has format {version} and needs a newer Wartable; this one reads up to {FORMAT}")
    try:
        document = msgspec.json.decode(text)
        for older in range(version, FORMAT):
            if older not in MIGRATIONS:
                raise BadFile(f"This save is damaged: there is no format {version}")
            document = MIGRATIONS[older](document) | {"wartable": older + 1}
        return msgspec.convert(document, Record)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadFile(f"This save is damaged: {error}") from error


def _unpack(data: bytes) -> bytes:
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        text = stream.decompress(data, MAX_JSON_BYTES + 1)
    except zlib.error as error:
        raise BadFile(f"This save is damaged: {error}") from error
    if len(text) > MAX_JSON_BYTES:
        raise BadFile(f"This save is too large: unpacked, the limit is {MAX_JSON_BYTES // 2**20} MiB")
    if not stream.eof:
        raise BadFile("This save is cut off: its end is missing")
    return text


def read(path: Path) -> Record:
    return decode(read_bytes(path, MAX_FILE_BYTES))


def write(path: Path, record: Record) -> None:
    write_bytes(path, encode(record))
