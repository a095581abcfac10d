"""A pack: a game's components as CSV and TOML text, which a save carries with it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from wartable.errors import BadFile
from wartable.packs.files import parse_toml, read_text
from wartable.packs.tables import Row, parse_table
from wartable.packs.words import keyword

T = TypeVar("T")

PACK_FORMAT = 1
MANIFEST = "pack.toml"


class Manifest(msgspec.Struct):
    game: str
    format: int = PACK_FORMAT


class Pack:
    """Two packs with the same text are equal, so whatever is built from one can be cached."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = dict(sorted(files.items()))
        self.digest = hashlib.sha256(msgspec.json.encode(self.files)).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pack) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @classmethod
    def read(cls, folder: Path, names: Iterable[str]) -> "Pack":
        return cls({name: read_text(folder / name) for name in (MANIFEST, *names)})

    def check_game(self, game: str) -> None:
        manifest = self.settings(MANIFEST, Manifest)
        if manifest.format > PACK_FORMAT:
            raise BadFile(f"{MANIFEST}: format {manifest.format} needs a newer Wartable; this one reads {PACK_FORMAT}")
        if keyword(manifest.game) != keyword(game):
            raise BadFile(f"{MANIFEST}: this pack is for {manifest.game!r}, not {game!r}")

    def table(self, name: str, *columns: str, optional: Sequence[str] = ()) -> list[Row]:
        return parse_table(name, self._text(name), columns, optional)

    def settings(self, name: str, shape: type[T]) -> T:
        return parse_toml(name, self._text(name), shape)

    def drawing(self, name: str, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self._text(name), type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadFile(f"{name}: {error}") from error

    def _text(self, name: str) -> str:
        if name not in self.files:
            raise BadFile(f"The pack has no {name}")
        return self.files[name]
