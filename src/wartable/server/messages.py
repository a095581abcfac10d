"""The bodies of the HTTP API and of the live updates. The client's types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.engine.rules import Price, Setting
from wartable.engine.views import Line, Position, Result, SideStyle, View


class OptionEntry(Struct):
    id: str
    label: str
    description: str
    values: list[Setting]  # the first is the default
    span: tuple[int, int] | None = None  # any whole number in it will do
    group: str = ""  # the heading that it is folded under
    sets: dict[str, Setting] = {}  # what other options come to while this one is on
    price: Price | None = None


class ScenarioEntry(Struct):
    id: str
    title: str
    description: str
    options: list[OptionEntry]
    house: list[str]  # which of its components hold house values


class CatalogEntry(Struct):
    """A game that can be started."""

    id: str
    title: str
    description: str
    credit: str
    sides: list[SideStyle]
    scenarios: list[ScenarioEntry]
    players: list[str]  # who may take a seat: human, staff, random
    open_table: bool  # it has no map
    army_builder: bool


class NewGame(Struct, forbid_unknown_fields=True):
    game: str
    seats: dict[str, str]  # side -> player
    scenario: str | None = None
    name: str = ""
    seed: int | None = None
    options: dict[str, Setting] = {}


class Summary(Struct):
    """A stored game, as the lobby lists it."""

    id: str
    game: str
    title: str
    scenario: str  # its title
    name: str
    seats: dict[str, str]
    turn: int
    phase: str
    waiting_on: str | None
    result: Result | None
    updated: str  # ISO 8601, UTC
    fallbacks: int = 0  # how often a safe move was played for a computer player that had failed or run out of time
    options: list[str] = []  # in words, those that are not at their default


class Action(Struct, forbid_unknown_fields=True):
    """One thing that a player does. Sent twice with the same `id`, it has one effect."""

    id: Annotated[str, Meta(pattern="^[!-~]+$", max_length=100)]
    seat: str
    revision: int  # of the view it was chosen from
    # instead: undo a selection, then answer. hand_over, take_back: the branch in `answer`. carry_on: a waiting staff.
    do: Literal["answer", "instead", "undo", "undo_all", "resign", "hand_over", "take_back", "carry_on"]
    answer: Annotated[str, Meta(max_length=30_000)] = ""


class Thinking(Struct):
    side: str
    decisions: int  # made so far in this run of the computer's play, not counting those that nobody else can see


class Snapshot(Struct):
    """A game as one seat sees it now."""

    summary: Summary
    view: View
    log_from: int  # `log` replaces the viewer's lines from this number on
    log: list[Line]
    log_settled: int  # lines before this number can no longer be undone: send it back as `since`
    last_acted: int  # the first line of the act in which this seat last answered
    thinking: Thinking | None
    secrets: bool  # the game hides something from one side or the other
    handed_over: list[str]  # the branches that this seat's staff runs
    staff_waits: bool  # until this seat has finished the act, or tells it to carry on


class Take(Struct):
    """One act of a replay."""

    lines: list[Line]
    changes: dict[str, Any]  # the fields of the position that differ; `counters` holds only the counters that do


class Reel(Struct):
    """A part of a replay."""

    opening: Position
    takes: list[Take]
    more: int | None  # the `since` of the next part, which may be empty


class Refusal(Struct):
    """The body of every error reply."""

    reason: str
    rule: str | None = None
    hex: str | None = None
    stale: bool = False  # the game has moved on since the action was chosen
