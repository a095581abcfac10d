"""What lies on a game's tracks and player aids: gauges, the sequence of play, and the schedule of arrivals."""

from typing import Literal

from msgspec import Struct


class Reading(Struct, frozen=True, omit_defaults=True):
    """One figure of a gauge. With `of`, it is drawn as a bar."""

    side: str
    value: float
    of: float | None = None
    label: str = ""


class Gauge(Struct, frozen=True, omit_defaults=True):
    """A track: a row of boxes with a marker on one of them, some figures, or both."""

    title: str
    rule: str
    boxes: list[str] = []
    marked: str | None = None
    readings: list[Reading] = []
    note: str = ""
    brief: str = ""  # a few words that are always in sight
    side: str | None = None  # whose it is
    ceiling: str | None = None  # the boxes after this one cannot be reached


class Segment(Struct, frozen=True, omit_defaults=True):
    """One line of the sequence of play."""

    phase: str
    name: str
    rule: str
    status: Literal["done", "now", "coming", "skipped"]
    side: str | None = None


class Arrival(Struct, frozen=True):
    """What a side is due in one turn."""

    turn: int
    side: str
    counters: list[str]
    lines: list[str]
