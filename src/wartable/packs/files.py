"""Reading a user's file within a size limit, in whatever encoding an editor or a spreadsheet gave it."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import TypeVar

import msgspec

from wartable.errors import BadFile
from wartable.packs.nesting import MAX_DEPTH

T = TypeVar("T")

MAX_TEXT_BYTES = 2 * 2**20
# tomllib's memory grows with the square of a dotted key's parts.
KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
DEEP_KEY = re.compile(rf"^[ \t\[]*+(?:{KEY_PART}\.){{{MAX_DEPTH}}}", re.MULTILINE)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadFile(f"{path} is not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise BadFile(f"{path} is too large: the limit is {limit // 2**20} MiB")
    return data


def read_text(path: Path) -> str:
    return decode_text(str(path), read_bytes(path, MAX_TEXT_BYTES))


def decode_text(name: str, data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[1:4:2] == b"\0\0":
        encodings = ["utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise BadFile(f"{name} is not a text file. Save it as UTF-8")


def parse_toml(name: str, text: str, shape: type[T]) -> T:
    if DEEP_KEY.search(text):
        raise BadFile(f"{name} is nested too deeply")
    try:
        return msgspec.convert(tomllib.loads(text), shape, strict=False)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadFile(f"{name}: {error}") from error
    except RecursionError as error:
        raise BadFile(f"{name} is nested too deeply") from error
