"""What every game's scenario files share: the stamp, and faults that name their entry."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from msgspec import Struct

from wartable.errors import BadFile
from wartable.packs.faults import Fault, Faulty
from wartable.packs.settings import document, fitted
from wartable.packs.words import hex_number, keyword, not_one_of

T = TypeVar("T")
W = TypeVar("W", bound=str)

FORMAT = 1
HexText = str | int


class Stamp(Struct):
    game: str
    format: int = FORMAT


def parse_scenario(name: str, text: str, game: str, shape: type[T]) -> T:
    given = document(name, text)
    stamp = fitted(name, given, Stamp)
    if keyword(stamp.game) != game:
        raise BadFile(f"{name}: this scenario is for {stamp.game!r}, not {game!r}")
    if stamp.format > FORMAT:
        raise BadFile(f"{name}: format {stamp.format} needs a newer Wartable; this one reads {FORMAT}")
    return fitted(name, given, shape)


class Entries:
    """Reads the values of one scenario file. `where` is the entry's key, for the fault's message."""

    def __init__(self, file: str) -> None:
        self.file = file

    def fault(self, where: str, problem: str) -> BadFile:
        return Faulty(Fault(self.file, None, where, problem))

    def word(self, where: str, text: str, known: Collection[W]) -> W:
        for word in known:
            if keyword(word) == keyword(text):
                return word
        raise self.fault(where, not_one_of(text, known))

    def by_side(self, where: str, given: Mapping[str, int], sides: Collection[W]) -> dict[W, int]:
        """A side that is left out has 0."""
        return dict.fromkeys(sides, 0) | {self.word(where, side, sides): value for side, value in given.items()}

    def hex(self, where: str, text: HexText, in_play: Collection[int]) -> int:
        hex = hex_number(str(text))
        if hex is None or hex not in in_play:
            raise self.fault(where, f"{str(text)[:60]!r} is not a hex in play")
        return hex
