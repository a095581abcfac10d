"""A map's relief picture, which a pack holds as base64."""

import base64
import struct

from wartable.errors import BadFile
from wartable.packs.limits import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, MIB
from wartable.packs.pack import Pack

RELIEFS = ("relief.webp", "relief.png", "relief.jpg")  # a game's own is the first
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def is_picture(name: str) -> bool:
    return name.rpartition("/")[2] in RELIEFS


def picture_text(name: str, data: bytes) -> str:
    media_type(name, data)
    return base64.b64encode(data).decode()


def picture_bytes(name: str, text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError as error:
        raise BadFile(f"{name} is damaged: a picture's text is base64") from error


def media_type(name: str, data: bytes) -> str:
    """By what the file holds, whatever it is called."""
    if len(data) > MAX_PICTURE_BYTES:
        raise BadFile(f"{name} is too large: the limit for a picture is {MAX_PICTURE_BYTES // MIB} MiB")
    try:
        kind, width, height = _measured(data)
    except (struct.error, LookupError) as error:
        raise BadFile(f"{name} is not a WebP, PNG or JPEG picture") from error
    if not 0 < min(width, height) <= max(width, height) <= MAX_PICTURE_SIDE:
        raise BadFile(f"{name} is {width:,} by {height:,} pixels: the limit is {MAX_PICTURE_SIDE:,} each way")
    return f"image/{kind}"


def relief_of(pack: Pack, folder: str) -> str:
    """The pack's own picture as a data URL; or nothing, if its text is empty; or the name of the game's own."""
    names = [f"{folder}/{name}" for name in RELIEFS]
    for name in names:
        if text := pack.files.get(name):
            return f"data:{media_type(name, picture_bytes(name, text))};base64,{text}"
    return "" if pack.files.keys() & names else names[0]


def _measured(data: bytes) -> tuple[str, int, int]:
    if data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        width, height = struct.unpack_from(">II", data, 16)
        return "png", width, height
    if data.startswith(b"\xff\xd8\xff"):
        at = 2
        while data[at + 1] not in JPEG_FRAMES:
            at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
        height, width = struct.unpack_from(">HH", data, at + 5)
        return "jpeg", width, height
    match data[:4] + data[8:16]:
        case b"RIFFWEBPVP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return "webp", width & 0x3FFF, height & 0x3FFF
        case b"RIFFWEBPVP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return "webp", (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"RIFFWEBPVP8X":
            width, height = (int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", data, 24))
            return "webp", width, height
    raise LookupError
