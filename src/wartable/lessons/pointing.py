"""What the board points at in a lesson: what the step names, and whatever gives the answer that is wanted next."""

from msgspec import Struct

from wartable.board.plane import Point
from wartable.engine.views import Prompt
from wartable.lessons.course import Course
from wartable.lessons.script import last_point


class Ring(Struct, frozen=True):
    centre: Point
    radius: int  # none for a mere spot


class Pointing(Struct):
    places: list[str] = []  # hexes and boxes
    counters: list[str] = []
    rings: list[Ring] = []  # on an open table
    choices: list[str] = []
    picks: list[str] = []
    parts: list[str] = []  # of the screen, which web/src/lesson/controls.ts finds


def pointing(course: Course, prompt: Prompt | None) -> Pointing:
    at = Pointing()
    named = {"hex": at.places, "box": at.places, "unit": at.counters, "screen": at.parts}
    for kind, _, name in (each.partition(":") for each in course.step.point):
        if kind == "spot" and (spot := last_point(name)):
            at.rings.append(Ring(spot, 0))
        else:
            named[kind].append(name)
    at.rings += [Ring(spot, course.step.within) for answer in course.left if (spot := last_point(answer))]
    if prompt and course.wanted:
        _add_answer(at, course.wanted, prompt)
    return at


def _add_answer(at: Pointing, wanted: str, prompt: Prompt) -> None:
    """A free-form answer is not among the prompt's choices, but may name a hex, and counters that go along."""
    answer, *company = wanted.split("+") if prompt.companions else [wanted]
    choice = next((each for each in prompt.choices if answer in (each.id, each.waypoint)), None)
    at.choices += dict.fromkeys([wanted, answer])
    picks = [pick for pick in prompt.picks if pick.answer == wanted or (choice and pick.id in choice.picks)]
    at.picks += [pick.id for pick in picks]
    at.counters += filter(None, [*company, *(pick.counter for pick in picks)])
    if not choice:
        kind, _, name = answer.partition(":")
        at.places += [name] * (kind == "hex")
        at.counters += [name.partition(":")[0]] * (kind in ("unit", "fire"))
        return
    at.places += filter(None, [choice.hex, choice.across, choice.box])
    target = choice.forecast.target if choice.forecast else None
    at.counters += filter(None, [choice.counter, target])
    at.parts += ["ending"] * choice.ends_phase
