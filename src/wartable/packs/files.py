"""Reading a user's file within a size limit, in whatever encoding an editor or a spreadsheet gave it."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from wartable.errors import BadFile
from wartable.packs import settings

T = TypeVar("T")

MAX_TEXT_BYTES = 2 * 2**20
CODE_PAGES = (*(f"cp{number}" for number in (*range(1250, 1258), 874, 932, 949, 950)), "gbk")
SURE = 0.05  # chardet's confidence in a wrong page for a Western name stays well below it
BEYOND_ASCII = re.compile(rb"(?<![^,;\t\n])[^,;\t\n\x80-\xff]*+[\x80-\xff][^,;\t\n]*+")  # a cell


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
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise BadFile(f"{name} is not a text file. Save it as UTF-8")


def _encodings(data: bytes) -> Iterator[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        yield "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield "utf-16"
    elif b"\0\0" in (data[1:4:2], data[0:3:2]):
        yield "utf-16-le" if data[0] else "utf-16-be"
    elif b"\0" not in data:
        yield "utf-8-sig"
        import chardet  # only now, to keep `import wartable` light

        # Among thousands of figures it would overlook the few names that tell.
        guess = chardet.detect(b" ".join(BEYOND_ASCII.findall(data))[:4096], include_encodings=CODE_PAGES)
        if guess["confidence"] < SURE:
            yield "cp1252"
        yield guess["encoding"] or "cp1252"
        yield "cp1252"


def parse_toml(name: str, text: str, shape: type[T]) -> T:
    return settings.fitted(name, settings.document(name, text), shape)
