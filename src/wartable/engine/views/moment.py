"""One viewer's whole view of the present moment."""

from msgspec import Struct

from wartable.engine.views.position import Position, Result
from wartable.engine.views.question import Prompt


class Undo(Struct, frozen=True):
    steps: int
    why_not: str | None


class View(Struct, frozen=True):
    game: str
    side: str | None
    revision: int
    position: Position
    waiting_on: str | None
    prompt: Prompt | None
    undo: Undo
    result: Result | None
