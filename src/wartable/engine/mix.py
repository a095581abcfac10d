"""What a game would put on its counter sheet."""

from collections.abc import Iterable

from msgspec import Struct

from wartable.engine.views import Counter, Token


class Chits(Struct, frozen=True):
    """Some alike markers."""

    count: int
    caption: str
    kind: str = ""  # as a map marker's; with no drawing of that kind it has its caption alone
    value: str | None = None
    side: str | None = None
    concealed: bool = False  # its back does not show its value


class Mix(Struct, frozen=True):
    backs: Iterable[Counter] = ()  # the other face of each counter that has one
    tokens: Iterable[Token] = ()  # played face down
    chits: Iterable[Chits] = ()
