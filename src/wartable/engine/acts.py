"""An act is a checkpoint and the answers given since. Finished acts form a chain that clones share."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from wartable.engine.decisions import CHANCE, Option
from wartable.engine.events import Event
from wartable.engine.state import GameState

Source = Literal["player", "only", "order", "seed", "notice", "redraw"]


class Answer(Struct, frozen=True, gc=False):
    """One entry of an act. A notice keeps its text in `id`; a redraw keeps its fields in the option's value."""

    by: Source
    side: str
    rule: str
    id: str
    private: bool
    told: int  # how many of the act's events came before it
    option: Option[Any] | None = None  # absent when read from a file, until the question is met again


class Act(Struct, eq=False):
    previous: "Act | None"
    number: int
    before: GameState
    answers: list[Answer]
    events: list[Event]

    def backwards(self) -> Iterator["Act"]:
        act: Act | None = self
        while act:
            yield act
            act = act.previous

    def from_start(self, first: int = 0) -> list["Act"]:
        """The acts numbered `first` and later, up to this one."""
        acts = []
        for act in self.backwards():
            if act.number < first:
                break
            acts.append(act)
        return acts[::-1]


class Undoable(Struct):
    """A side's answers that can still be taken back, latest first, and what stands before the earliest."""

    answers: list[tuple[Act, int]]
    barrier: str
    rule: str | None
    act: Act  # that holds the barrier


def undoable(latest: Act, side: str) -> Undoable:
    """Undo stops where knowledge changes: at a roll, a reveal or the other side's answer."""
    found: list[tuple[Act, int]] = []
    for act in latest.backwards():
        told = len(act.events)
        for n in reversed(range(-1, len(act.answers))):
            since = act.answers[n].told if n >= 0 else 0
            for event in reversed(act.events[since:told]):
                if event.bars_undo:
                    return Undoable(found, event.bars_undo, event.rule, act)
            told = since
            if n < 0 or (answer := act.answers[n]).by in ("only", "notice", "redraw"):
                continue
            if answer.side == CHANCE:
                return Undoable(found, "a die has been rolled", answer.rule, act)
            if answer.side != side:
                return Undoable(found, "the other side has made a decision", None, act)
            if answer.by == "player":
                found.append((act, n))
    return Undoable(found, "the game has just begun", None, act)
