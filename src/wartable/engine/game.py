"""A game in play: the object of the Python contract."""

import os
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import msgspec

from wartable.engine import history, orders, records, saves
from wartable.engine.acts import CHOSEN, Act, Source, undoable
from wartable.engine.decisions import CHANCE, Decision, Option
from wartable.engine.events import NO_RULE, Corrected
from wartable.engine.loop import Loop
from wartable.engine.rules import Rules, Setup, Title
from wartable.engine.showing import show
from wartable.engine.views import Line, Result
from wartable.errors import IllegalAction, RuleFault, WartableError

FORFEITED = "did not answer, and the win was claimed."


class Game:
    """Make one with `wartable.new_game` or `wartable.load`."""

    __slots__ = ("dealt_at", "earlier_seeds", "fair", "loop", "orders", "revisions")

    display: ClassVar[Callable[["Game", str | None], Any]]  # pictures lie above the engine, so `wartable.api` gives it

    def __init__(self, loop: Loop, revisions: dict[str, int], dealt_at: int = 0, fair: bool = False) -> None:
        self.loop = loop
        self.revisions = revisions  # by viewer, with "" for a spectator: each counts only what that viewer saw
        self.dealt_at = dealt_at  # the first act that was played with this seed
        self.fair = fair
        self.orders: orders.Orders = {}
        self.earlier_seeds: tuple[records.EarlierSeed, ...] = ()

    @classmethod
    def begin(cls, setup: Setup, seed: int) -> "Game":
        start = setup.rules.start()
        try:
            loop = Loop(setup, seed, Act(None, 0, start, [], []))
            loop.run()
        except Exception as error:
            raise _fault("opening the scenario", error) from error
        return cls(loop, dict.fromkeys(("", *setup.title.sides), 0))

    @classmethod
    def resume(cls, record: records.Record) -> "Game":
        header = record.header
        game = cls(records.resume(record), dict(header.revisions), header.dealt_at)
        game.orders, game.earlier_seeds = header.orders, header.earlier_seeds
        return game

    @property
    def title(self) -> Title:
        return self.loop.setup.title

    @property
    def rules(self) -> Rules[Any]:
        return self.loop.rules

    @property
    def state(self) -> Any:
        """The live state, with every secret. Read it only."""
        return self.loop.state

    @property
    def over(self) -> bool:
        return self.loop.decision is None

    @property
    def result(self) -> Result | None:
        return self.loop.state.result

    @property
    def decision(self) -> Decision[Any]:
        if self.loop.decision is None:
            raise IllegalAction("The game is over")
        return self.loop.decision

    @property
    def branch(self) -> str | None:
        """The id of the branch that the decision wholly belongs to."""
        decision, rules = self.loop.decision, self.loop.rules
        if decision is None or decision.side == CHANCE or not rules.branches:
            return None
        id = rules.branch_of(self.state, decision)
        return id if any(branch.id == id for branch in rules.branches) else None

    def apply(self, answer: Option[Any] | str | int, *, deputy: bool = False) -> None:
        """Answer the decision with one of its options, or with an option's id. A `deputy` answers for a person."""
        loop = self.loop
        decision, act = loop.decision or self.decision, loop.act  # the property refuses a finished game
        told = len(act.events)
        try:
            option = decision.accept(answer)
        except IllegalAction:
            raise
        except Exception as error:
            raise _fault(f"judging an answer under rule {decision.rule}", error) from error
        self.play(decision, option, "deputy" if deputy else "player")
        # Answers by order add no revision: that a question was put at all may be a secret.
        followed = self.orders and orders.follow(self)
        loop, secret = self.loop, decision.private or option.secret
        if secret and not followed and loop.decision and loop.decision.side == decision.side:
            self._revise_for(decision.side, history.events_since(loop.act, act.number, told))
        else:
            self._revise()

    def play(self, decision: Decision[Any], option: Option[Any], by: Source) -> None:
        """Give an accepted answer and run on to the next question, or change nothing."""
        loop = self.loop
        act = loop.act
        answered, unused = len(act.answers), loop.unused
        try:
            loop.answer(decision, option, by)
            loop.run()
        except BaseException as error:
            self.loop = loop.at(act, act.answers[:answered])
            self.loop.unused = unused
            if not isinstance(error, Exception):
                raise
            raise _fault(f"after {option.id!r} under rule {decision.rule}", error) from error

    def _revise(self) -> None:
        revisions = self.revisions
        for viewer in revisions:
            revisions[viewer] += 1

    def _revise_for(self, side: str, events: list[Any]) -> None:
        """A secret answer that shows nothing to the others is not counted for them."""
        for viewer in self.revisions:
            if viewer == side or (events and any(event.seen_by(viewer or None) for event in events)):
                self.revisions[viewer] += 1

    def undo(self) -> None:
        """Take back the deciding side's last answer, or its deputy's last run, and whatever followed by itself."""
        self._refuse_if_fair("undo")
        loop = self.loop
        back = undoable(loop.act, self.decision.side)
        if not back.answers or self.decision.side == CHANCE:
            reason = "a die is about to be rolled" if self.decision.side == CHANCE else back.barrier
            raise IllegalAction(f"There is nothing to undo: {reason}", back.rule)
        act, n = back.answers[0]
        answer = act.answers[n]
        try:
            self.loop = loop.at(act, act.answers[:n])
        except LookupError as error:
            raise IllegalAction(f"That cannot be undone: {error}", answer.rule) from error
        undone = [each for past in loop.act.from_start(act.number) for each in past.answers][n:]
        if all(each.private for each in undone if each.by in CHOSEN):
            self._revise_for(answer.side, history.events_since(loop.act, act.number, answer.told))
        else:
            self._revise()

    def resign(self, side: str) -> None:
        self.check_side(side)
        winner = next(other for other in self.title.sides if other != side)
        self._abandon_act(lambda state: state.finish(*self.rules.resignation(state, side, winner)))

    def forfeit(self, side: str) -> None:
        """As a resignation, for a side that has left the game."""
        self.check_side(side)
        winner = next(other for other in self.title.sides if other != side)

        def finish(state: Any) -> None:
            rule, result = self.rules.resignation(state, side, winner)
            level = "forfeit" if result.level == "resignation" else result.level
            state.finish(rule, Result(winner, level, result.scores, f"{side} {FORFEITED}"))

        self._abandon_act(finish)

    def correct(self, edit: Callable[[Any], None], text: str) -> None:
        """Change the state by agreement. The act in progress is abandoned, and the edit is made at its checkpoint."""

        def corrected(state: Any) -> None:
            edit(state)
            self.loop.rules.check(state)
            state.index = self.loop.rules.build_index(state)
            state.tell(Corrected(NO_RULE, text))

        self._abandon_act(corrected, restore=True)

    def _abandon_act(self, finish: Callable[[Any], None], restore: bool = False) -> None:
        if self.over:
            raise IllegalAction("The game is over")
        loop = self.loop.clone()
        try:
            if restore:
                loop.restore(loop.act)
            finish(loop.state)
            loop.next_act()
        except Exception as error:
            raise _fault("leaving the act", error) from error
        self.carry_on_from(loop)
        orders.follow(self)

    def carry_on_from(self, loop: Loop) -> None:
        """Play on from a copy of the loop in which the act in progress has been closed."""
        try:
            loop.run()
        except Exception as error:
            raise _fault("leaving the act", error) from error
        self.loop = loop
        self._revise()

    def notice(self, text: str) -> None:
        """Put a line about the game, such as the computer's apology, in everybody's log."""
        self.loop.notice(text)
        self._revise()

    def set_order(self, side: str, topic: str, choice: str, until: orders.Until = "changed") -> None:
        """Say how a side's out-of-turn questions of one topic are answered, the present one included."""
        self.check_side(side)
        if self.over:
            raise IllegalAction("The game is over")
        self.orders = orders.given(self, side, topic, choice, until)
        asked = orders.topic_of(self) if self.decision.side == side else None
        if asked and asked.id == topic and orders.follow(self):
            self._revise()
        else:
            self.revisions[side] += 1

    def view(self, side: str | None = None) -> dict[str, Any]:
        """What a side, or a spectator, may see, ready for `json.dumps`."""
        self.check_side(side, spectator=True)
        view: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(show(self, side)))
        return view

    def show(self, side: str | None = None) -> Any:
        """What a side, or a spectator, may see, for a notebook to display."""
        return Game.display(self, side)

    def _repr_html_(self) -> Any:
        return self.show()._repr_html_()

    def log(self, side: str | None = None) -> list[Line]:
        self.check_side(side, spectator=True)
        self._refuse_if_fair("log")
        return history.lines(self.loop, side)

    def clone(self) -> "Game":
        twin = Game(self.loop.clone(), self.revisions.copy(), self.dealt_at, self.fair)
        twin.orders, twin.earlier_seeds = self.orders, self.earlier_seeds
        return twin

    def fair_copy(self, side: str | None, seed: int) -> "Game":
        """A copy in which what the side cannot see, and all future dice, are drawn afresh from the seed."""
        self.check_side(side, spectator=True)
        random = Random(f"fair copy/{seed}")
        loop = self.loop.clone_for(side)
        loop.seed = random.getrandbits(128)
        loop.unused, loop.expects_clones = (), False
        loop.act.previous, loop.act.number = None, 0
        if loop.decision:
            loop.redraw(loop.rules.redraw(loop.state, side, random))
        return Game(loop, dict.fromkeys(self.revisions, 0), fair=True)

    def record(self, first_act: int = 0) -> records.Record:
        """The game as a save holds it. A store that has the earlier acts already can leave them out."""
        self._refuse_if_fair("save")
        record = records.record(self.loop, self.revisions, self.dealt_at, first_act)
        record.header.orders = {side: dict(given) for side, given in self.orders.items()}
        record.header.earlier_seeds = self.earlier_seeds
        return record

    def save(self, path: str | os.PathLike[str]) -> None:
        saves.write(Path(path), self.record())

    def check_side(self, side: str | None, spectator: bool = False) -> None:
        if side not in self.title.sides and not (spectator and side is None):
            raise WartableError(f"{side!r} is not a side in {self.title.title}: {' or '.join(self.title.sides)}")

    def _refuse_if_fair(self, what: str) -> None:
        if self.fair:
            raise IllegalAction(f"A fair copy has no {what}")

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self.clone()

    def __reduce__(self) -> tuple[Callable[[bytes], "Game"], tuple[bytes]]:
        return _from_bytes, (saves.encode(self.record()),)


def _from_bytes(data: bytes) -> Game:
    return Game.resume(saves.decode(data))


def _fault(when: str, error: Exception) -> RuleFault:
    return RuleFault(f"The game's code failed {when}, and the game is unchanged: {error!r}")
