"""A lesson as it is written: its steps, and the answers that each of them takes."""

import math
import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from wartable.engine import registry
from wartable.engine.rules import Setting, Setup
from wartable.errors import BadFile

FOLDER = Path(__file__).parent
OR = " | "
POINT = re.compile(r"(?<!\d)(\d{1,6}),(\d{1,6})(?!\d)")


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    task: str = ""  # what to do, in a line
    answers: tuple[str, ...] = ()  # the learner's. With none, the step is read and left by Next
    any_order: bool = False  # of all but the last answer
    within: int = 0  # metres from an answer's last point in which any other will do
    point: tuple[str, ...] = ()  # at hex:NNNN, unit:ID, box:NAME, spot:EAST,NORTH or screen:PART
    dice: tuple[int | str, ...] = ()  # in order
    always: dict[str, int | str] = {}  # by rule, the face of each roll under it, which takes none of `dice`
    then: tuple[str, ...] = ()  # the other side's answers, and any that are given for the learner after their own
    wrong: dict[str, str] = {}  # what to say of a legal answer, by pattern
    logs: tuple[str, ...] = ()  # words that the step must bring into the log, since the text relies on them

    def takes(self, number: int, answer: str) -> bool:
        wanted = self.answers[number]
        if any(fnmatchcase(answer, pattern) for pattern in wanted.split(OR)):
            return True
        centre, end = last_point(usual(wanted)), last_point(answer)
        alike = answer.partition(":")[0] == wanted.partition(":")[0]
        return bool(alike and centre and end and math.dist(centre, end) <= self.within)

    def objection(self, answer: str) -> str | None:
        fitting = (words for key, words in self.wrong.items() if any(fnmatchcase(answer, it) for it in key.split(OR)))
        return next(fitting, None)


class Lesson(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    game: str
    side: str
    title: str
    summary: str
    steps: tuple[Step, ...] = msgspec.field(name="step")
    button: str = "Learn"
    offers: str = ""  # the scenario that is offered at the end, if not the game's first
    options: dict[str, Setting] = {}
    passes: tuple[str, ...] = ("end",)  # the other side's answers when the step has none that fits


def usual(wanted: str) -> str:
    """The first of an answer's alternatives."""
    return wanted.partition(OR)[0]


def last_point(answer: str) -> tuple[int, int] | None:
    points = POINT.findall(answer)
    return (int(points[-1][0]), int(points[-1][1])) if points else None


def ids() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/lesson.toml"))


@cache
def lesson(id: str) -> Lesson:
    try:
        return msgspec.toml.decode((FOLDER / id / "lesson.toml").read_bytes(), type=Lesson)
    except msgspec.MsgspecError as error:
        raise BadFile(f"The lesson {id}: {error}") from error


@cache
def setup(id: str) -> Setup:
    return registry.setup(lesson(id).game, FOLDER / id / "scenario.toml", lesson(id).options, dice="manual")
