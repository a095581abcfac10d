"""A lesson as a match. Nothing is stored: each request brings the learner's place, which spells out their answers."""

import base64
from functools import lru_cache
from typing import Annotated

import msgspec

from wartable.ai.advice import Advice
from wartable.errors import IllegalAction
from wartable.lessons import script
from wartable.lessons.course import Astray, Course, opening
from wartable.server.company import HUMAN
from wartable.server.limits import charge
from wartable.server.matches import Match
from wartable.server.messages import Summary
from wartable.server.refusals import Missing, Refused

PREFIX = "lesson-"  # of its game's id
MAX_PLACE = 6000  # characters: it travels in a header
MAX_OWN = 3000  # bytes of the learner's own answers, which leaves a place room for the rest of any lesson
NOT_STORED = "A lesson is not a stored game, and its dice are chosen. Start a real game from the lobby for that"

Trail = Annotated[tuple[str, ...], msgspec.Meta(max_length=300)]


class Lost(Refused):
    """The place is damaged, or the lesson has been rewritten since."""

    def __init__(self) -> None:
        super().__init__("That is no place in this lesson. Reload the page to begin it again")


def is_lesson(id: str) -> bool:
    return id.startswith(PREFIX)


def place_of(course: Course) -> str:
    if len(msgspec.json.encode("".join(course.trail))) > MAX_OWN:
        raise Refused("That answer is too long for a lesson to keep. Choose a simpler one")
    return base64.urlsafe_b64encode(msgspec.json.encode(course.trail)).decode()


def course_at(id: str, place: str) -> Course:
    if id not in script.ids():
        raise Missing(f"There is no lesson {id[:60]!r}")
    if len(place) > MAX_PLACE:
        raise Lost
    try:
        return _followed(id, msgspec.json.decode(base64.urlsafe_b64decode(place), type=Trail) if place else ())
    except (ValueError, msgspec.MsgspecError, RecursionError, IllegalAction, Astray) as error:
        raise Lost from error


@lru_cache(maxsize=512)
def _followed(id: str, trail: tuple[str, ...]) -> Course:
    if not trail:
        return opening(id)
    before = _followed(id, trail[:-1])
    charge(1)
    return before.after(trail[-1])


def match(course: Course, revision: int = 0) -> Match:
    game, lesson = course.game.clone(), course.lesson
    game.revisions = dict.fromkeys(game.revisions, revision)
    title, (turn, phase) = game.title, game.rules.progress(game.state)
    summary = Summary(
        id=PREFIX + course.id,
        game=title.id,
        title=title.title,
        scenario=lesson.title,
        name="",
        seats={side: HUMAN if side == lesson.side else "staff" for side in title.sides},
        turn=turn,
        phase=phase,
        waiting_on=None if game.over else lesson.side,
        result=game.result,
        updated="",
    )
    return Match(game, summary, 1)


def match_at(id: str, place: str) -> Match:
    return match(course_at(id.removeprefix(PREFIX), place))


def advice(id: str, place: str) -> Advice:
    course = course_at(id.removeprefix(PREFIX), place)
    reason = "Here the advice is the lesson's own. In a real game it is the computer's move, with its reason."
    task = course.step.task or "Go on to the next step."
    return Advice(course.left, task, reason, "", False, None, [], [], [], [], [])
