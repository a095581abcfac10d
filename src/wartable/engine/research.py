"""What a game may give the research environments, so that they read it quickly and call its answers by name.

A game that gives nothing is read from its views. Any change to what a game gives here needs a new `envs.VERSION`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wartable.board.plane import Point
from wartable.engine.decisions import Decision
from wartable.engine.state import GameState

if TYPE_CHECKING:
    from wartable.engine.rules import Rules

S = TypeVar("S", bound=GameState)
Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]
Place = int  # 0 for nowhere, a box up to LAST_BOX, and above that a hex or what `point_place` gives
Columns = tuple[tuple[str, ...], NDArray[Any]]  # some features' names, and their values with a row for each unit

LAST_BOX = 99
STRIDE = 2**20  # more than a table is deep


def point_place(point: Point) -> Place:
    return (point[0] + 1) * STRIDE + point[1]


class Reading(Struct):
    """What one side may see of a state. The names in it are the same for every state of a scenario."""

    places: Numbers  # of each unit
    sides: Numbers  # of each unit: 0 or 1
    features: list[Columns]
    figures: dict[str, float]
    marks: dict[str, Collection[Place]]  # each becomes a plane
    slots: Numbers | None = None  # of each unit, or -1 if it has none. Without this, the units are in their slots


class Focus(Struct):
    """What a question is about."""

    units: Iterable[str] = ()
    places: Collection[Place] = ()


class Research(ABC, Generic[S]):
    """It is bound to a pack, a scenario and options, and holds nothing that changes in play."""

    units: Sequence[str]  # the id in each slot
    words: Sequence[str] = ()  # in answers. Any other text is spelt by letters
    questions: Sequence[str] = ()  # their kinds
    phases: Sequence[str] = ()  # as `Rules.progress` has them
    boxes: Mapping[Place, str] = {}
    good_score: int = 10  # scores are divided by it
    summed: Sequence[str] = ()  # the features that are also totalled on a plane for each side

    @abstractmethod
    def read(self, state: S, side: str) -> Reading: ...

    @abstractmethod
    def focus(self, state: S, decision: Decision[Any]) -> Focus:
        """Only the side that decides is shown this."""

    def ground(self, state: S) -> Hashable:
        """For a table that is laid out in play: something that changes when it does."""
        return None


class Faces:
    """What is printed on each face of each unit."""

    def __init__(self, units: Sequence[Sequence[Mapping[str, float]]]) -> None:
        rows = [face for faces in units for face in faces]
        self._names = tuple(rows[0]) if rows else ()
        self._rows = np.array([list(row.values()) for row in rows], np.float32).reshape(len(rows), len(self._names))
        self._first = np.cumsum([0, *map(len, units)])[:-1]

    def showing(self, faces: Numbers) -> Columns:
        return self._names, self._rows.take(self._first + faces, axis=0)


class Flags:
    """The parts of a status that is a sum of flags."""

    def __init__(self, flags: Mapping[str, int]) -> None:
        self._names, self._bits = tuple(flags), np.array(list(flags.values()))

    def of(self, statuses: Numbers) -> Columns:
        return self._names, statuses[:, None] & self._bits == self._bits


def opening(rules: "Rules[S]") -> S:
    """The scenario's first state, before any die is rolled."""
    state = rules.start().copy()
    state.kit = rules.kit
    state.index = rules.build_index(state)
    return state


def numbers(values: Collection[int]) -> Numbers:
    return np.fromiter(values, np.intp, len(values))


def sparse(count: int, features: Mapping[str, Mapping[int, float] | Iterable[int]]) -> Columns:
    """Features that few units have: each is a value by unit, or else the units that have it."""
    values = np.zeros((count, len(features)), np.float32)
    for column, units in enumerate(features.values()):
        if not units:
            continue
        for unit, value in (units if isinstance(units, Mapping) else dict.fromkeys(units, 1)).items():
            values[unit, column] = value
    return tuple(features), values


def one_of(name: str, choices: Iterable[object], chosen: object) -> dict[str, float]:
    return {f"{name} {choice}": choice == chosen for choice in choices}
