"""An act is a checkpoint and the answers given since. Finished acts form a chain that clones share."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

from wartable.engine.decisions import CHANCE, Option
from wartable.engine.dice import Sums
from wartable.engine.events import Event
from wartable.engine.state import GameState
from wartable.errors import BadFile

# "order" and "staff" answer by a standing order. A "kept" roll was made before the point of a take-back.
Source = Literal["player", "deputy", "only", "order", "staff", "seed", "kept", "notice", "redraw"]
CHOSEN = "player", "deputy"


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
    unchecked: bool = False  # `before` was read from a file, and the rules have yet to look it over
    first_lines: dict[str | None, int] | None = None  # by viewer, how many lines of the log come before it, once known
    luck: dict[str | None, Sums] | None = None  # by viewer, up to its end, if it is finished and that is known

    def checkpoint(self, check: Callable[[Any], None]) -> GameState:
        """`before`, fit to be given to the rules. Checking them all on loading would cost a long game seconds."""
        if self.unchecked:
            try:
                check(self.before)
            except (LookupError, ValueError) as error:
                raise BadFile(f"This save is damaged before act {self.number}: {error}") from error
            self.unchecked = False
        return self.before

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
    """Undo stops where knowledge changes: at a roll, a reveal or the other side's answer.

    An unbroken run of the deputy's answers is one step.
    """
    found: list[tuple[Act, int]] = []
    in_run = False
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
            if answer.by == "deputy" and in_run:
                found[-1] = act, n
            elif answer.by in CHOSEN:
                found.append((act, n))
                in_run = answer.by == "deputy"
    return Undoable(found, "the game has just begun", None, act)
