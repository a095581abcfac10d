"""Where everything stands, and how the game would be judged."""

from typing import Literal

from msgspec import Struct

from wartable.engine.views.odds import Odds
from wartable.engine.views.pieces import Counter, MapMarker, Token
from wartable.engine.views.skies import AirDisplay
from wartable.engine.views.tabletop import Field
from wartable.engine.views.tracks import Arrival, Gauge, Segment


class Result(Struct, frozen=True):
    """How a game ended. The difference between the scores is the margin."""

    winner: str | None
    level: str
    scores: dict[str, int]
    reason: str = ""


class Panel(Struct, frozen=True):
    """One side's off-map holdings."""

    side: str
    title: str
    rule: str
    lines: list[str]
    tokens: list[Token]


class Objective(Struct, frozen=True):
    name: str
    hex: str
    held_by: str | None
    points: int | None = None  # in a game that is won on points


class Goal(Struct, frozen=True):
    side: str
    text: str
    have: int
    need: int | None  # None: `have` is a score
    objectives: list[Objective]


class Standing(Struct, frozen=True):
    verdict: str  # how the game would be judged now
    rule: str
    goals: list[Goal]
    notes: list[str]


class Battle(Struct, frozen=True):
    """The combat in progress."""

    title: str
    hex: str
    attackers: list[str]  # counter ids
    tokens: list[Token]
    odds: Odds | None
    outcome: str | None  # the die and its result, once rolled


class Position(Struct, frozen=True):
    turn: int
    last_turn: int
    turns: int  # boxes on the turn track
    phasing: str | None
    phase: str
    phases: list[str]  # the player turn's phases, in order
    counters: list[Counter]
    markers: list[MapMarker]
    panels: list[Panel]
    standing: Standing
    battle: Battle | None
    date: str = ""  # of the turn, in a historical scenario
    stage: str = ""  # the part of the player turn that the phases belong to, such as an impulse
    field: Field | None = None  # on an open table
    gauges: list[Gauge] = []
    sequence: list[Segment] = []  # the whole of this turn
    arrivals: list[Arrival] = []
    air: AirDisplay | None = None


class Zone(Struct, frozen=True):
    """Some hexes that an overlay tints alike."""

    label: str
    rule: str
    tone: Literal["good", "fair", "poor", "bad"]
    hexes: list[str]
    centres: list[str] = []  # the hexes that it spreads from
    counter: str | None = None  # it is drawn alone while this is pointed at


class Overlay(Struct, frozen=True):
    """What one side's supply, command or the like reaches. It is worked out only when it is asked for."""

    zones: list[Zone]
    note: str = ""
