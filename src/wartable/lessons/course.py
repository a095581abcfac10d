"""A learner's way through a lesson. Nothing changes a course: an answer makes the next, which remembers the last."""

from dataclasses import dataclass, replace
from functools import cache

from wartable.engine import history
from wartable.engine.decisions import CHANCE
from wartable.engine.game import Game
from wartable.errors import IllegalAction, WartableError
from wartable.lessons import script
from wartable.lessons.script import Lesson, Step

SEED = 1  # of the dice that a step does not choose
USUAL = ""  # as an answer: whatever the lesson wants next
LISTED = 40


class Astray(WartableError):
    """The game has not gone as the lesson says."""


@dataclass(frozen=True)
class Course:
    id: str
    game: Game  # shared between threads, so rules run only on a clone
    number: int = 0  # of the step
    given: tuple[int, ...] = ()  # which of its answers
    rolled: int = 0  # how many of its dice
    replied: int = 0  # how much of its `then`
    first_line: int = 0  # of the log, in this step
    trail: tuple[str, ...] = ()  # every answer so far, with USUAL for the lesson's own and for Next
    previous: "Course | None" = None

    @property
    def lesson(self) -> Lesson:
        return script.lesson(self.id)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def finished(self) -> bool:
        return self.number == len(self.lesson.steps) - 1

    @property
    def open(self) -> list[int]:
        """Which of the step's answers may come next."""
        left = [n for n in range(len(self.step.answers)) if n not in self.given]
        return (self.step.any_order and left[:-1]) or left[:1]

    @property
    def left(self) -> list[str]:
        """The usual way to finish the step."""
        return [script.usual(answer) for n, answer in enumerate(self.step.answers) if n not in self.given]

    @property
    def wanted(self) -> str | None:
        return next(iter(self.left), None)

    def answered(self, answer: str) -> "Course":
        """IllegalAction says why not: by the rules, or by the lesson. It takes none that would lead nowhere."""
        after = self.after(answer)
        if after.trail[-1] != USUAL:
            try:
                after.played_out()
            except Astray:
                nearer = " Try nearer the middle of the ring." * bool(self.step.within and script.last_point(answer))
                raise self.refusal(
                    f"That is allowed, but the rest of the lesson would not follow from it.{nearer}"
                ) from None
        return after

    def after(self, answer: str = USUAL) -> "Course":
        if self.finished:
            raise IllegalAction("The lesson is over")
        game, given = self.game.clone(), self.given
        if answer == self.wanted:
            answer = USUAL
        if answer != USUAL:
            option = game.decision.accept(answer)
            taken = [n for n in self.open if self.step.takes(n, answer) or self.step.takes(n, option.id)]
            if not taken:
                words = self.step.objection(answer) or self.step.objection(option.id)
                raise self.refusal(
                    words or f"“{option.label}” is allowed by the rules, but it is not this step's move."
                )
            game.apply(option)
            given += (taken[0],)
        elif self.wanted:
            self._play(game, self.wanted)
            given += (self.open[0],)
        after = replace(self, game=game, given=given, trail=(*self.trail, answer), previous=self)
        return after.run_on() if after.open else after.run_on(for_learner=True)._at_next_step()

    def refusal(self, words: str) -> IllegalAction:
        return IllegalAction(f"{words} {self.step.task or 'Read this step, and press Next.'}")

    def played_out(self) -> "Course":
        course = self
        while not course.finished:
            course = course.after()
        if not (course.game.result and course.game.result.winner == self.lesson.side):
            raise course._astray(f"{self.lesson.side} has not won")
        return course

    def past_step(self) -> "Course":
        course = self.after()
        while course.number == self.number:
            course = course.after()
        return course

    def restarted(self) -> "Course":
        """At the beginning of this step."""
        course = self
        while course.given and course.previous:
            course = course.previous
        return course

    def back(self) -> "Course":
        """At the beginning of the step before."""
        first = self.restarted()
        return first.previous.restarted() if first.previous else first

    def undone(self) -> "Course":
        """Before the learner's last answer, in whichever step that was."""
        course = self.previous
        while course and not course.wanted:
            course = course.previous
        if not course:
            raise IllegalAction("There is nothing to undo")
        return course

    def run_on(self, for_learner: bool = False) -> "Course":
        """Through the dice and the lesson's own answers, to the learner's next question. The game is not shared yet."""
        game, step, side = self.game, self.step, self.lesson.side
        dice, then = list(step.dice[self.rolled :]), list(step.then[self.replied :])
        while not game.over:
            decision = game.decision
            if decision.side == CHANCE:
                face = step.always.get(decision.rule)
                if face is None:
                    face = dice.pop(0) if dice else game.loop.roll(decision).id
                self._play(game, str(face))
            elif decision.side != side:
                reply = next((each for each in (*then[:1], *self.lesson.passes) if _is_legal(game, each)), None)
                if reply is None:
                    raise self._astray(f"nothing answers {question(game)}")
                self._play(game, then.pop(0) if then[:1] == [reply] else reply)
            elif then and for_learner:
                self._play(game, then.pop(0), deputy=True)
            else:
                break
        return replace(self, rolled=len(step.dice) - len(dice), replied=len(step.then) - len(then))

    def _at_next_step(self) -> "Course":
        step = self.step
        if unused := step.dice[self.rolled :] + step.then[self.replied :]:
            raise self._astray(f"these were not used: {unused}")
        lines = history.lines(self.game.loop, self.lesson.side, self.first_line)
        logged = "\n".join(text for line in lines for text in (line.text, *line.detail))
        if missing := [words for words in step.logs if words not in logged]:
            raise self._astray(f"the log lacks {missing}:\n{logged}")
        first_line = self.first_line + len(lines)
        return replace(self, number=self.number + 1, given=(), rolled=0, replied=0, first_line=first_line)

    def _play(self, game: Game, answer: str, deputy: bool = False) -> None:
        try:
            game.apply(answer, deputy=deputy)
        except IllegalAction as error:
            raise self._astray(f"{answer!r} is refused ({error}) at {question(game)}") from error

    def _astray(self, what: str) -> Astray:
        return Astray(f"The lesson {self.id}, step {self.number + 1} ({self.step.title}): {what}")


@cache
def opening(id: str) -> Course:
    return Course(id, Game.begin(script.setup(id), SEED)).run_on()


def question(game: Game) -> str:
    if game.over:
        return f"the end: {game.result}"
    decision = game.decision
    options = "; ".join(f"{option.id} = {option.label}" for option in decision.options[:LISTED])
    return f"{decision.side}'s {decision.kind} question, {decision.prompt!r} [{options}]"


def _is_legal(game: Game, answer: str) -> bool:
    try:
        game.decision.accept(answer)
    except IllegalAction:
        return False
    return True
