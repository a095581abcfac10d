"""The loop that drives a game's rules from one question to the next, with no event loop."""

from collections.abc import Coroutine, Sequence
from typing import Any

from wartable.engine import dice
from wartable.engine.acts import Act, Answer, Source
from wartable.engine.decisions import CHANCE, Decision, Option
from wartable.engine.events import NO_RULE, Notice, Skipped
from wartable.engine.rules import Setup
from wartable.engine.state import GameState

MAX_UNASKED = 100_000  # answers and acts in a row with no question for anyone: beyond it the rules are going round


class Loop:
    """A live state in mid-act. No coroutine lives between acts, so any moment is a checkpoint plus answers."""

    __slots__ = (
        "_index",
        "_procedure",
        "_rolls",
        "act",
        "decision",
        "expects_clones",
        "rules",
        "seed",
        "setup",
        "state",
        "unused",
    )

    def __init__(self, setup: Setup, seed: int, act: Act, index: Any = None) -> None:
        """Stand at the first question of an act, from its checkpoint. `index` is the checkpoint's, if known."""
        self.setup = setup
        self.rules = rules = setup.rules
        self.seed = seed
        self.state = state = act.checkpoint(rules.check).copy()
        state.kit = rules.kit
        state.index = rules.build_index(state) if index is None else index.copy()
        # A clone starts from the checkpoint's index. A game that nobody clones is spared copying that at every act.
        self.expects_clones = False
        self.decision: Decision[Any] | None
        self._open(act.previous, act.number, act.before, index)

    def _open(self, previous: Act | None, number: int, checkpoint: GameState, index: Any) -> None:
        state = self.state
        self._index = index
        self._rolls: dict[str, int] = {}  # so far in this act, by rule
        self.act = act = Act(previous, number, checkpoint, [], [])
        # Answers and rolls from a file, to be reused by side and rule wherever they fit this act's questions.
        self.unused: tuple[Answer, ...] = ()
        state.events = act.events
        if state.result:
            self.decision = None
        else:
            self._procedure: Coroutine[Any, Any, None] = self.rules.act(state)
            try:
                self.decision = self._procedure.send(None)
            except StopIteration:
                self.decision = None

    def next_act(self) -> None:
        """Close the act as it stands, finished or not, and take the next checkpoint."""
        act, state = self.act, self.state
        index = state.index.copy() if self.expects_clones else None
        self._open(act, act.number + 1, state.checkpoint_after(act.before), index)

    def answer(self, decision: Decision[Any], option: Option[Any], by: Source) -> None:
        side, rule, events = decision.side, decision.rule, self.act.events
        self.act.answers.append(
            Answer(by, side, rule, option.id, decision.private or option.secret, len(events), option)
        )
        if side == CHANCE:
            self._rolls[rule] = self._rolls.get(rule, 0) + 1
        elif by == "only":
            if decision.skipped:
                events.append(Skipped(rule, side, decision.skipped))
        elif by in {"order", "staff"}:
            who = "Your staff, by" if by == "staff" else "By"
            text = f"{who} your standing order: {decision.prompt} {option.label.removesuffix('.')}."
            events.append(Notice(rule, text, side))
        told = len(events)
        try:
            self.decision = self._procedure.send(option.value)
        except StopIteration:
            self.decision = None
        if by == "deputy" and len(events) == told and not (self.decision and self.decision.side == side):
            events.append(Notice(rule, f"Your staff chose: {option.label}.", side))

    def notice(self, text: str) -> None:
        self.act.answers.append(Answer("notice", "", NO_RULE, text, False, len(self.act.events)))
        self.act.events.append(Notice(NO_RULE, text))

    def redraw(self, fields: dict[str, Any]) -> None:
        """Recorded among the answers: done to the checkpoint it could make them illegal, and a clone must repeat it."""
        self.act.answers.append(Answer("redraw", "", NO_RULE, "", True, len(self.act.events), Option("", "", fields)))
        for name, value in fields.items():
            setattr(self.state, name, value.copy() if isinstance(value, list | dict) else value)

    def run(self, stop_at_dice: bool = False) -> None:
        """Play on to the next question that needs somebody's answer, or to the end. A trial stops at dice."""
        unasked = 0
        while (unasked := unasked + 1) <= MAX_UNASKED:
            decision = self.decision
            while self.unused and self.unused[0].by == "notice":
                self.notice(self.unused[0].id)
                self.unused = self.unused[1:]
            if decision is None:
                if self.act.before.result:
                    return
                self.next_act()
            elif self.unused and self._reuse(decision):
                pass
            elif decision.side == CHANCE:
                if stop_at_dice or self.setup.manual_dice:
                    return
                self.answer(decision, self.roll(decision), "seed")
            elif stop_at_dice and (decision.confirm or decision.private):  # it is put whatever its options are
                return
            elif (option := decision.only_option()) is not None:
                self.answer(decision, option, "only")
            else:
                return
        raise AssertionError("the rules go round without asking a question")

    def roll(self, decision: Decision[Any]) -> Option[Any]:
        occurrence = self._rolls.get(decision.rule, 0)
        return decision.options[dice.outcome(self.seed, self.act.number, decision.rule, occurrence, decision.weights)]

    def _reuse(self, decision: Decision[Any]) -> bool:
        for n, answer in enumerate(self.unused):
            if (answer.side, answer.rule) == (decision.side, decision.rule):
                self.unused = self.unused[:n] + self.unused[n + 1 :]
                option = decision.find(answer.id)
                if option is None or (answer.by == "only" and not decision.only_option()):
                    return False
                self.answer(decision, option, answer.by)
                return True
        return False

    def restore(self, act: Act) -> None:
        """Put the state back to an act's checkpoint, on the way to closing the act in progress."""
        state, checkpoint = self.state, act.checkpoint(self.rules.check).copy()
        for name in state.__struct_fields__:
            setattr(state, name, getattr(checkpoint, name))
        state.index = self.rules.build_index(state)

    def repeat(self, answers: Sequence[Answer]) -> None:
        """Give again the answers and rolls that an earlier act began with."""
        for answer in answers:
            if answer.by == "notice":
                self.notice(answer.id)
            else:
                assert self.decision and answer.option
                self.answer(self.decision, answer.option, "kept" if answer.side == CHANCE else answer.by)

    def at(self, act: Act, answers: Sequence[Answer], index: Any = None) -> "Loop":
        """A new loop that stands in one of this game's acts after the given answers."""
        loop = Loop(self.setup, self.seed, act, index)
        loop.expects_clones = self.expects_clones
        for answer in answers:
            if answer.by == "notice":
                loop.notice(answer.id)
            elif answer.by == "redraw" and answer.option:
                loop.redraw(answer.option.value)
            elif loop.decision and (option := answer.option or loop.decision.find(answer.id)):
                loop.answer(loop.decision, option, answer.by)
            else:
                raise LookupError(f"the recorded answer {answer.id!r} no longer fits rule {answer.rule}")
        if act is self.act:
            loop.unused = self.unused
        return loop

    def _checkpoint_index(self) -> Any:
        self.expects_clones = True
        if self._index is None:
            checkpoint = self.act.checkpoint(self.rules.check).copy()
            checkpoint.kit = self.rules.kit
            self._index = self.rules.build_index(checkpoint)
        return self._index

    def clone(self) -> "Loop":
        return self.at(self.act, self.act.answers, self._checkpoint_index())

    def clone_for(self, viewer: str | None) -> "Loop":
        """A clone in which a secret choice that another side is in the middle of has yet to begin.

        A rule keeps the picks so far in its own variables, where no redraw reaches them. A fair copy's own redraws are
        kept, or the true secrets would come back.
        """
        decision, act = self.decision, self.act
        known = len(act.answers)
        if decision and decision.private and decision.side not in (viewer, CHANCE):
            for n in reversed(range(known)):
                answer = act.answers[n]
                if answer.by in ("notice", "redraw"):
                    continue
                own = answer.side == decision.side and answer.private
                if not own or any(e.seen_by(viewer) for e in act.events[answer.told :] if e.rule != NO_RULE):
                    break
                known = n
        redraws = [answer for answer in act.answers[known:] if answer.by == "redraw"]
        return self.at(act, act.answers[:known] + redraws, self._checkpoint_index())
