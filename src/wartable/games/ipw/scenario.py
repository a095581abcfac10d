"""The format of a scenario file. One can state any position between acts; docs/ipw-scenarios.md explains it."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wartable.packs.scenarios import FORMAT, HexText

Turn = Annotated[int, Meta(ge=0, le=99)]
Points = Annotated[int, Meta(ge=-999, le=999)]


class UnitEntry(Struct, forbid_unknown_fields=True):
    """A unit of the scenario's own, or a change to one that its set-up table lists."""

    make: str | None = field(default=None, name="class")
    nation: str | None = None
    name: str | None = None
    at: HexText | None = None  # a place's name, a hex or a box
    turn: Turn | None = None  # of its arrival there
    after_d_day: Turn | None = None  # makes it part of its side's intervention force
    base: HexText | None = None  # an aircraft that has one is flying
    reactions: Annotated[int, Meta(ge=0, le=3)] = 0
    status: list[str] = []
    ratings: dict[str, Turn] = {}  # in place of its class's
    provenance: str | None = None  # of its place in the order of battle


class ScenarioFile(Struct, forbid_unknown_fields=True):
    game: str
    era: str | int
    format: int = FORMAT
    title: str = ""
    description: str = ""
    start: datetime.date | None = None
    year: Annotated[int, Meta(ge=1900, le=2999)] | None = None  # none: that of the start, or else of the era
    maps: Annotated[list[str], Meta(min_length=1)] = field(default_factory=lambda: ["west"])
    turns: Annotated[int, Meta(ge=1, le=99)] = 8
    first: str = "Pakistan"
    setup: str | int | None = None  # the pack's setup_NAME.csv
    objectives: list[str | int] = []  # groups in objectives.csv
    objective_points: dict[str, dict[str, Turn]] = {}  # by place and side: more objectives, or other values
    friendly_country: dict[str, list[str]] = {}  # by nation; its side's country if not given
    doctrine: dict[str, Annotated[int, Meta(ge=0, le=3)] | Literal["echelon"]] = {}  # in place of doctrine.csv
    awacs: list[str] | None = None  # nations, in place of doctrine.csv
    reacting: list[str] = []  # land units that may react, besides those of reaction.csv
    kashmir_only_until: Turn = 0
    units: dict[str, HexText | UnitEntry] = {}

    turn: Annotated[int, Meta(ge=1, le=99)] = 1
    phasing: str | None = None  # none: the first player
    impulse: Annotated[int, Meta(ge=1, le=3)] = 1
    segment: str = "reinforcement"
    moved: bool | None = None  # whether a unit has moved in this impulse; none: yes, once movement is over
    step: Annotated[int, Meta(ge=0, le=1)] = 0  # of a segment that has two halves
    resolved: list[HexText] = []  # in this segment
    points: dict[str, Points] = {}
    interdicted: list[HexText] = []
    destroyed: list[HexText] = []
    contaminated: list[HexText] = []
    intervened: list[str] = []
    d_day: Turn = 0
    clash: bool = False
    special_attacks: dict[str, Turn] = {}  # made so far
    first_special: str | None = None
