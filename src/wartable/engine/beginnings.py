"""A new game that begins at some moment of another, with fresh dice and none of its past."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.engine import history, trust
from wartable.engine.acts import Act, Answer, Source
from wartable.engine.amendments import DECIDED
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.events import NO_RULE, Begun, Event, Notice, TurnBegan
from wartable.engine.game import Game
from wartable.engine.loop import Loop
from wartable.engine.rules import Setup
from wartable.engine.state import GameState

DEALS, TRIES = 40, 400  # in the search for other secrets that would have looked the same: so many guesses in each deal
ALL_SEEING = "*"  # in place of a viewer: the secrets stay as they are


@dataclass(frozen=True)
class Moment:
    """One of a game's acts after some of its answers."""

    loop: Loop
    act: Act
    answers: Sequence[Answer]

    def live(self, checkpoint: GameState) -> Any:
        state = checkpoint.copy()
        state.kit = self.loop.rules.kit
        state.index = self.loop.rules.build_index(state)
        return state

    def checkpoint(self) -> Any:
        """The live state as the act began."""
        return self.live(self.act.checkpoint(self.loop.rules.check))

    def redrawn(self, viewer: str | None, random: Random) -> GameState:
        """The checkpoint, with all that is hidden from the viewer drawn afresh."""
        state: GameState = self.checkpoint()
        fields = {} if viewer == ALL_SEEING else self.loop.rules.redraw(state, viewer, random)
        return replace(state, **fields).copy()

    def when(self) -> str:
        turn, phase = self.loop.rules.progress(self.checkpoint())
        return f"turn {turn}, {phase}" if turn else phase


def moment(game: Game, viewer: str | None, line: int | None) -> Moment:
    """Just before a line of the viewer's log, or else now. It is never later than a finished game's last question."""
    loop = game.loop
    act = loop.act.previous if game.over and loop.act.previous else loop.act
    told = len(act.events)
    if line is not None:
        act = next(each for each in act.backwards() if history.first_line(each, viewer) <= line)
        seen = [n for n, event in enumerate(act.events) if event.seen_by(viewer)]
        shown = line - history.first_line(act, viewer)
        told = len(act.events) if shown >= len(seen) else seen[shown - 1] if shown else -1
    answers = [answer for answer in act.answers if answer.told <= told]
    if game.over and (last := _last_question(loop)) and (last[0].number, last[1]) < (act.number, len(answers)):
        return Moment(loop, last[0], last[0].answers[: last[1]])
    return Moment(loop, act, answers)


def _last_question(loop: Loop) -> tuple[Act, int] | None:
    """Of a finished game: an act, and how many of its answers come before. One that was resigned was never answered."""
    if final := loop.act.previous:
        with suppress(LookupError):
            if loop.at(final, final.answers).decision:
                return final, len(final.answers)
    places = ((act, n) for act in loop.act.backwards() for n in reversed(range(len(act.answers))))
    return next(((act, n) for act, n in places if act.answers[n].by in DECIDED and act.answers[n].side != CHANCE), None)


def begun(at: Moment, setup: Setup, random: Random, text: str, viewer: str | None = ALL_SEEING) -> Game:
    """All that the viewer cannot see is drawn afresh. `setup` may differ from the moment's in its dice."""
    if viewer == ALL_SEEING:
        start, answers = at.redrawn(viewer, random), _plain(at.answers)
    else:
        start, answers = _lookalike(at, viewer, random)
    shown = setup.rules.position(at.live(start), None)
    heading: list[Event] = [TurnBegan(NO_RULE, shown.turn, shown.last_turn, shown.date)] if shown.turn else []
    origin = Act(None, 0, start, [], [*heading, Begun(NO_RULE, text)])
    loop = Loop(setup, random.getrandbits(trust.SEED_BITS), Act(origin, 1, start, [], []))
    loop.unused = tuple(answers)
    loop.run()
    return Game(loop, dict.fromkeys(("", *setup.title.sides), 0), dealt_at=1)


def _plain(answers: Sequence[Answer]) -> list[Answer]:
    """Who gave them is nothing to the new game, whose seed made none of the rolls."""

    def source(answer: Answer) -> Source:
        return "kept" if answer.side == CHANCE else "only" if answer.by == "only" else "player"

    return [replace(answer, by=source(answer)) for answer in answers if answer.by != "notice"]


def _lookalike(at: Moment, viewer: str | None, random: Random) -> tuple[GameState, list[Answer]]:
    """A checkpoint and answers that owe nothing to a secret, and that bring the viewer to the same sight.

    If there are none to be found, the secret choices of the step are asked again, and the rest wait behind them.
    """
    known = [answer for answer in _plain(at.answers) if answer.side == viewer or not answer.private]
    try:
        search = _Search(at.loop.at(at.act, at.answers), viewer, known, random)
    except LookupError:  # an export has left out its secret answers, or the rules have changed
        return at.redrawn(viewer, random), known
    for _ in range(DEALS):
        start, search.tries = at.redrawn(viewer, random), TRIES
        if found := search.onward(Loop(at.loop.setup, 0, Act(None, 0, start, [], [])), 0):
            return start, _plain(found.act.answers)
    return at.redrawn(viewer, random), known


class _Search:
    """It guesses the secret answers among those that the viewer knows, going only by what the viewer has seen."""

    def __init__(self, true: Loop, viewer: str | None, known: list[Answer], random: Random) -> None:
        self._viewer, self._known, self._random, self.tries = viewer, known, random, TRIES
        self._log = self._seen(true.act.events)
        self._sight = self._shown(true)

    def _seen(self, events: list[Event]) -> list[Event]:
        return [seen for event in events if not isinstance(event, Notice) and (seen := event.seen_by(self._viewer))]

    def _shown(self, loop: Loop) -> object:
        return loop.decision and loop.decision.side, loop.rules.position(loop.state, self._viewer)

    def onward(self, loop: Loop, given: int) -> Loop | None:
        """A loop that has been given all the known answers and looks right. `loop` is used up."""
        while (option := self._next(loop, given)) and not self._may_hide(loop):
            assert loop.decision
            loop.answer(loop.decision, option, self._known[given].by)
            given += 1
        log = self._seen(loop.act.events)
        if log != self._log[: len(log)]:
            return None
        if given == len(self._known) and log == self._log and self._shown(loop) == self._sight:
            return loop
        for guess, by, step in self._guesses(loop, given):
            if self.tries <= 0:
                break
            self.tries -= 1
            trial = loop.clone()
            assert trial.decision
            trial.answer(trial.decision, guess, by)
            if found := self.onward(trial, given + step):
                return found
        return None

    def _may_hide(self, loop: Loop) -> bool:
        decision = loop.decision
        return bool(decision and decision.side != self._viewer and (decision.private or decision.side != CHANCE))

    def _next(self, loop: Loop, given: int) -> Option[Any] | None:
        """The next known answer, if it is to the present question."""
        decision, answer = loop.decision, self._known[given] if given < len(self._known) else None
        if not decision or not answer or (decision.side, decision.rule) != (answer.side, answer.rule):
            return None
        return None if decision.private and decision.side != self._viewer else decision.find(answer.id)

    def _guesses(self, loop: Loop, given: int) -> Iterator[tuple[Option[Any], Source, int]]:
        """Each with how many known answers it uses."""
        if option := self._next(loop, given):
            yield option, self._known[given].by, 1
        if (decision := loop.decision) and self._may_hide(loop):
            hidden = [option for option in decision.options if decision.private or option.secret]
            self._random.shuffle(hidden)
            for option in hidden:
                yield option, "player", 0
