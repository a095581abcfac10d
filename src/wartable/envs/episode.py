"""One game, answered an action at a time."""

from collections.abc import Iterable
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.engine.acts import Act, Answer
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.loop import Loop
from wartable.engine.research import Floats
from wartable.envs.actions import DONE, WRITE, Spelling
from wartable.envs.observations import Sight
from wartable.envs.recall import Recall, bookmark
from wartable.envs.terms import Terms
from wartable.errors import IllegalAction

MOST_WRITTEN = 10_000  # actions in one answer


class Episode:
    """An action that is the only one possible is taken by itself, but every question takes at least one.

    Otherwise whose turn it is would show that a secret question had a single answer.
    """

    __slots__ = (
        "_legal",
        "_listed",
        "_recalls",
        "_seen",
        "answers",
        "begun",
        "game",
        "spelt",
        "terms",
        "writing",
        "written",
    )

    def __init__(self, terms: Terms, game: Game, answers: int = 0) -> None:
        self.terms, self.game = terms, game
        self.answers = answers  # given openly by the sides
        self._recalls: dict[str | None, Recall] = {}  # by viewer, each brought up to date only when it is wanted
        self._open()

    def _open(self) -> None:
        self.spelt: tuple[int, ...] = ()
        self.begun = self.writing = False
        self.written: tuple[int, ...] | None = None  # in vain, at this question
        self._listed: list[Spelling] | None = None
        self._legal: list[int] | None = None
        self._seen: dict[str, Sight] = {}

    @property
    def cut_short(self) -> bool:
        most = self.terms.max_answers
        return most is not None and self.answers >= most and not self.game.over

    @property
    def side(self) -> str | None:
        """Who is to act, if anybody is."""
        decision, most = self.game.loop.decision, self.terms.max_answers
        return decision.side if decision and (most is None or self.answers < most) else None

    @property
    def outcome(self) -> int:
        """1 if the first side has won, and -1 if it has lost."""
        game = self.game
        winner = game.result.winner if game.result else None
        return 0 if winner is None else 1 if winner == game.title.sides[0] else -1

    @property
    def margin(self) -> int:
        """The first side's lead."""
        game = self.game
        scores = game.result.scores if game.result else game.rules.scores(game.state)
        return scores[game.title.sides[0]] - scores[game.title.sides[1]]

    def listed(self) -> list[Spelling]:
        """The listed answers that begin with what has been spelt."""
        if self._listed is None:
            spellings = self.terms.actions.spellings
            self._narrow([spellings[option.id] for option in self.game.decision.options], 0)
        assert self._listed is not None
        return self._listed

    def _narrow(self, listed: list[Spelling], depth: int) -> None:
        while len(legal := {each.actions[depth] for each in listed}) == 1 and len(listed) > 1:
            depth += 1
        if not self.begun and self.written is None and self.side in self.terms.writers:
            legal.add(WRITE)
        self._listed, self.spelt, self._legal = listed, listed[0].actions[:depth], sorted(legal)

    def legal(self) -> list[int]:
        if self.writing:
            return [DONE, *range(WRITE + 1, len(self.terms.actions) * (len(self.spelt) < MOST_WRITTEN))]
        self.listed()
        assert self._legal
        return self._legal

    def step(self, action: int) -> None:
        """One that is illegal raises IllegalAction and changes nothing."""
        if action not in self.legal():
            name = self.terms.actions.names[self.terms.actions.index(action)]
            raise IllegalAction(f"Action {action}, {name}, is not legal at: {self.game.decision.prompt}")
        if self.writing and action == DONE:
            self._hand_in()
        elif self.writing:
            self.spelt += (action,)
        elif action == WRITE:
            self.writing, self.spelt = True, ()
        else:
            depth = len(self.spelt)
            listed = [each for each in self.listed() if each.actions[depth] == action]
            if len(listed) == 1:
                self.answer(listed[0].answer)
            else:
                self.begun = True
                self._narrow(listed, depth + 1)

    def _hand_in(self) -> None:
        """If it is refused, the question is put again without the chance to write."""
        spelt, side = self.spelt, self.side
        recall = self.recall(side).with_entry(f"{side} wrote an answer", repr(spelt).encode())
        try:
            self.answer(self.terms.actions.read(spelt))
        except IllegalAction:
            self._open()
            self.written = spelt
        self._recalls[side] = recall

    def answer(self, answer: Option[Any] | str) -> None:
        """A whole answer, listed or not. Whatever has been spelt is dropped."""
        game = self.game
        decision, act = game.decision, game.loop.act
        given = len(act.answers)
        game.apply(answer)
        self.answers += not (decision.weights or act.answers[given].private)
        self._open()

    def actions_for(self, answer: object) -> list[int]:
        """The actions still to be taken for an answer."""
        id = str(answer)
        whole, listed = self.terms.actions.spell(id), [] if self.writing else self.listed()
        if self.writing and whole[: len(self.spelt)] == self.spelt:
            return list(whole[len(self.spelt) :])
        if any(each.answer == id for each in listed):
            return list(_choices(whole, listed, len(self.spelt)))
        accepted = self.game.decision.accept(answer)
        if accepted.id != id and any(each.answer == accepted.id for each in listed):
            return self.actions_for(accepted)
        if WRITE in self.legal():
            return [WRITE, *whole]
        if self.begun or self.writing:
            raise IllegalAction(f"{id[:60]!r} does not begin with what has been spelt")
        raise IllegalAction(f"{id[:60]!r} is legal but not listed, and cannot be written here: see free_form")

    def observe(self, side: str) -> Floats:
        observer, deciding = self.terms.observer, side == self.side
        if (sight := self._seen.get(side)) is None:
            sight = self._seen[side] = observer.at_question(self.game, side, deciding)
        if not deciding:
            return observer.array(sight, (), False, ())
        listed = () if self.writing else self.listed()
        return observer.array(sight, self.spelt, self.writing, listed)

    def recall(self, viewer: str | None) -> Recall:
        recall = self._recalls[viewer] = self._recalls.get(viewer, Recall(viewer)).up_to(self.game.loop)
        return recall

    def clone(self) -> "Episode":
        game = self.game.clone()
        if not game.over:
            game.decision.adopt_options(self.game.decision)
        return self._spelling_in(game)

    def fair_copy(self, side: str, seed: int) -> "Episode":
        """The other side forgets what it has spelt, and recalls only what was public and the secrets it now holds."""
        game = self.game.fair_copy(side, seed)
        twin = self._spelling_in(game) if side == self.side else Episode(self.terms, game, self.answers)
        other, public = next(other for other in game.title.sides if other != side), self.recall(None)
        held = repr(game.rules.redraw(game.state, other, Random(0))).encode()
        recalls = self.recall(side), public, replace(public, viewer=other).with_entry("Secrets drawn afresh", held)
        twin._recalls = {each.viewer: replace(each, read=bookmark(game.loop)) for each in recalls}
        return twin

    def _spelling_in(self, game: Game) -> "Episode":
        twin = Episode(self.terms, game, self.answers)
        twin.spelt, twin.begun, twin.writing, twin.written = self.spelt, self.begun, self.writing, self.written
        twin._listed, twin._legal, twin._recalls = self._listed, self._legal, self._recalls.copy()
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> "Episode":
        return self.clone()

    def __getstate__(self) -> dict[str, Any]:
        kept: dict[str, Any] = {name: getattr(self, name) for name in self.__slots__}
        kept["_seen"] = {}
        if self.game.fair:  # it has no record, but the act in progress is all that it needs
            loop = self.game.loop
            kept["_recalls"] = {viewer: self.recall(viewer) for viewer in list(self._recalls)}
            answers = [replace(each, option=None) if each.id else each for each in loop.act.answers]
            kept["game"] = loop.seed, loop.act.number, loop.act.before.copy(), answers
        return kept

    def __setstate__(self, kept: dict[str, Any]) -> None:
        for name, value in kept.items():
            setattr(self, name, value)
        if not isinstance(kept["game"], Game):
            self.game = _fair_game(self.terms, *kept["game"])


def _fair_game(terms: Terms, seed: int, number: int, before: Any, answers: list[Answer]) -> Game:
    act = Act(None, number, before, [], [])
    loop = Loop(terms.setup, seed, act).at(act, answers)
    return Game(loop, dict.fromkeys(("", *terms.setup.title.sides), 0), fair=True)


def _choices(whole: tuple[int, ...], listed: list[Spelling], depth: int) -> Iterable[int]:
    """Those of an answer's actions that are not forced."""
    if len(listed) == 1:
        yield whole[depth]
    while len(listed) > 1:
        left = [each for each in listed if each.actions[depth] == whole[depth]]
        if len(left) < len(listed):
            yield whole[depth]
        listed, depth = left, depth + 1
