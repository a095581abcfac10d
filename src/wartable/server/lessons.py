"""The route that takes a learner through a lesson. It needs no token and no key."""

import asyncio
from typing import Annotated

from litestar import post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.views import Undo
from wartable.errors import IllegalAction
from wartable.lessons.course import Astray, Course
from wartable.lessons.pointing import Pointing, pointing
from wartable.server import schooling, sights
from wartable.server.limits import charge
from wartable.server.messages import Snapshot

LOOKING_AHEAD = 10  # requests, for playing the rest of a lesson through
BEGUN_AGAIN = "Your place in this lesson could not be found again, so it starts from the beginning."
RESUMED = "You are back where you left off. Start over begins the lesson again."
UNDONE = "That is taken back, and the lesson with it. In a real game Undo stops at a die; Back and Reset here do not."
NOT_IN_A_LESSON = {
    "resign": "There is no need to resign a lesson: Back and Reset mend anything, and Lobby leaves it.",
    "finish_phase": "In a real game your staff would finish the phase. Here, “Do it for me” plays one step.",
}
OTHER_DEEDS = "That belongs to a real game, and would take the lesson off its course."


class LessonTurn(Struct, forbid_unknown_fields=True):
    """`do` is open, next, back, reset, restart, or whatever an action's is."""

    do: Annotated[str, Meta(max_length=40)]
    place: str = ""  # from the last page; empty at the beginning
    revision: Annotated[int, Meta(ge=0, lt=2**31)] = 0  # of the last page's view
    answer: Annotated[str, Meta(max_length=30_000)] = ""


class LessonPage(Struct):
    place: str
    lesson: str  # its title
    number: int  # of the step, from 1
    steps: int
    title: str
    text: str
    task: str  # empty if the step is only to be read
    begun: bool  # some of the step's answers have been given
    note: str  # on what the learner has just done
    pointing: Pointing
    scenario: str  # of the real game that is offered at the end
    snapshot: Snapshot


@post("/lessons/{id:str}", status_code=200)
async def lesson(id: FromPath[str], data: JSONBody[LessonTurn]) -> LessonPage:
    """The page that follows from a place and a deed. Asked twice, it is the same."""
    return await asyncio.to_thread(turn, id, data)


def turn(id: str, asked: LessonTurn) -> LessonPage:
    if asked.do == "open":
        course, note = _opened(id, asked.place)
    elif asked.do == "restart":
        course, note = schooling.course_at(id, ""), ""
    else:
        course = _moved(schooling.course_at(id, asked.place), asked)
        note = UNDONE if asked.do in ("undo", "undo_all") else ""
    return _page(course, asked.revision + 1, note)


def _opened(id: str, place: str) -> tuple[Course, str]:
    first = schooling.course_at(id, "")
    try:
        course = schooling.course_at(id, place)
        if course.trail:
            charge(LOOKING_AHEAD)
            course.played_out()
    except (schooling.Lost, Astray):
        return first, BEGUN_AGAIN
    return course, RESUMED if course.trail else ""


def _moved(course: Course, asked: LessonTurn) -> Course:
    match asked.do:
        case "answer" | "instead":
            course = course.undone() if asked.do == "instead" else course
            if not (answer := asked.answer.strip()):
                raise course.refusal("That is no answer.")
            if answer != course.wanted:
                course.after(answer)  # a refusal costs the client nothing more
                charge(LOOKING_AHEAD)
            return course.answered(answer)
        case "next" | "follow":
            return course.past_step()
        case "back":
            return course.back()
        case "reset":
            return course.restarted()
        case "undo":
            return course.undone()
        case "undo_all":
            return course.undone().restarted()
    if course.finished:
        raise IllegalAction("The lesson is over")
    raise course.refusal(NOT_IN_A_LESSON.get(asked.do, OTHER_DEEDS))


def _page(course: Course, revision: int, note: str) -> LessonPage:
    lesson, step, match = course.lesson, course.step, schooling.match(course, revision)
    snapshot = sights.snapshot(match, sights.Viewer(lesson.side, held=(lesson.side,)), 0, None)
    snapshot.orders = []
    if (view := snapshot.view).undo.why_not:
        snapshot.view = replace(view, undo=Undo(0, f"{view.undo.why_not} The lesson's Back goes further."))
    return LessonPage(
        place=schooling.place_of(course),
        lesson=lesson.title,
        number=course.number + 1,
        steps=len(lesson.steps),
        title=step.title,
        text=step.text,
        task=step.task,
        begun=bool(course.given),
        note=note,
        pointing=pointing(course, view.prompt),
        scenario=lesson.offers or match.game.title.scenarios[0],
        snapshot=snapshot,
    )


HANDLERS = [lesson]
