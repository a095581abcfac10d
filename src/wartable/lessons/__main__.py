"""For a lesson's author: `python -m wartable.lessons ID` prints each step's answers, dice and log."""

import sys

from wartable.engine import history
from wartable.errors import WartableError
from wartable.lessons.course import Course, opening, question


def tell(before: Course, after: Course) -> None:
    if not before.given:
        print(f"\n== {before.number + 1}. {before.step.title}")
    act = before.game.loop.act
    answers = [answer for each in after.game.loop.act.from_start(act.number) for answer in each.answers]
    for answer in answers[len(act.answers) :]:
        if answer.by in ("player", "deputy"):
            print(f"  > {answer.side}: {answer.id} ({answer.rule})")
    side = before.lesson.side
    for line in history.lines(after.game.loop, side, len(before.game.log(side))):
        print("    " + "\n        ".join([line.text, *line.detail]))


def main(id: str) -> None:
    course = opening(id)
    while not course.finished:
        tell(course, course := course.after())
    print(f"\nThe last step stands at {question(course.game)}")
    course.played_out()


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except WartableError as error:
        sys.exit(f"\n{error}")
