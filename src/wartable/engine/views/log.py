"""The past, as lines of the log and frames of a replay."""

from typing import Literal

from msgspec import Struct

from wartable.engine.views.position import Position
from wartable.engine.views.tabletop import Tracer, Track

LineKind = Literal["turn", "phase", "combat", "event", "pass"]


class Line(Struct, omit_defaults=True):
    """One event in words. `turn` and `phase` lines are headings; a `combat` line heads the rest of its group."""

    rule: str
    text: str
    kind: LineKind = "event"
    side: str | None = None
    detail: list[str] = []
    dice: list[int] = []
    counters: list[str] = []
    hexes: list[str] = []
    path: list[str] = []  # for an arrow
    tracks: list[Track] = []  # the same on an open table
    tracers: list[Tracer] = []
    staff: bool = False  # its side's staff did it
    number: int = 0  # its place in this viewer's log, from 0
    group: int = 0  # the number of the first line of its act


class Frame(Struct, frozen=True):
    """One act of a replay. After the first frame, `position.counters` holds only the counters that changed."""

    lines: list[Line]
    position: Position
