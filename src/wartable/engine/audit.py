"""Checking a record by playing it again from its seed."""

from itertools import repeat

import msgspec

from wartable.engine import amendments, records, trust
from wartable.engine.acts import Act, Answer
from wartable.engine.decisions import CHANCE
from wartable.engine.events import Begun, Corrected, TakenBack
from wartable.engine.game import FORFEITED, Game
from wartable.engine.loop import Loop
from wartable.engine.records import Header, Record
from wartable.engine.rules import Setup
from wartable.engine.state import GameState
from wartable.errors import BadFile


class Verified(msgspec.Struct):
    hash: str  # of the seed, to compare with the one published at the start
    acts: int = 0
    answers: int = 0
    rolls: int = 0  # that match the seed; dice entered by hand count as answers
    earlier_rolls: int = 0  # that match a seed which the game had before it was imported
    take_backs: int = 0
    corrections: int = 0
    unchecked_acts: int = 0  # played before the secrets were drawn afresh, or closed by an edit that no form made
    typed: int = 0  # the answers that are dice entered by hand, which nothing vouches for
    from_position: bool = False  # of another game, which is taken as given
    given_rolls: int = 0  # that had been made in the step in progress at that position


def verify(record: Record, published: str | None = None) -> Verified:
    """Play every act again under today's rules and the seed. BadFile names the first that comes out otherwise."""
    header, setup = record.header, records.setup_of(record)
    hash = trust.seed_hash(int(header.seed), header.dealt_at, sum(each.rolls for each in header.earlier_seeds))
    if published is not None and published.strip().lower() != hash:
        raise BadFile(f"This save's seed is not the one that was published: its hash is {hash}")
    if published is not None and setup.manual_dice:
        raise BadFile("This save's dice were entered by hand, so no seed vouches for them")
    if header.components not in ("", setup.pack.digest):
        raise BadFile("This save's components are not those that it was played with")
    latest, saved = records.read_acts(record, setup)
    acts = latest.from_start()
    for act in acts:
        act.checkpoint(setup.rules.check)
    if header.dealt_at == 0 and acts[0].before != setup.rules.start():
        raise BadFile("The game does not begin as its scenario does")
    audit = _Audit(setup, header, acts, Verified(hash))
    for act, after in zip(acts, [*(act.before for act in acts[1:]), saved], strict=True):
        try:
            audit.check(act, after)
        except Exception as error:
            raise BadFile(f"Act {act.number} does not verify: {error}") from error
    return audit.tally


class _Audit:
    def __init__(self, setup: Setup, header: Header, acts: list[Act], tally: Verified) -> None:
        self.setup, self.header, self.acts, self.tally = setup, header, acts, tally
        self.earlier = (int(each.seed) for each in header.earlier_seeds for _ in repeat(None, each.rolls))
        self.kept: list[Answer] = []  # the rolls that the next act must begin with, after a take-back

    def check(self, act: Act, after: GameState) -> None:
        if act.number == 0 and self.header.dealt_at and act.events and isinstance(act.events[-1], Begun):
            if after != act.before or act.answers:
                raise ValueError("the game does not go on from the position that it starts from")
            self.tally.from_position = True
            return
        if act.number < self.header.dealt_at:
            for _ in zip((answer for answer in act.answers if answer.by == "seed"), self.earlier, strict=False):
                pass
            self.tally.unchecked_acts += 1
            return
        loop = Loop(self.setup, int(self.header.seed), act)
        for answer in act.answers:
            self._answer(loop, answer)
        if self.kept:
            raise ValueError("a roll that the take-back left standing is missing")
        last = act.events[-1] if act.events else None
        if isinstance(last, Corrected) and not last.form:
            self.tally.unchecked_acts += 1
            return
        state, events = loop.state, loop.act.events
        if loop.decision and act is not self.acts[-1]:
            closed = self._close(loop, act, after).from_start(act.number)
            state, events = closed[1].before, closed[0].events
        if state != after:
            raise ValueError(f"the stored position differs in {', '.join(state.change_to(after))}")
        if events != act.events:
            raise ValueError("the stored log differs from what its answers and rolls bring about")
        self.tally.acts += 1

    def _answer(self, loop: Loop, answer: Answer) -> None:
        if answer.by == "notice":
            loop.notice(answer.id)
            return
        decision = loop.decision
        if decision is None or (decision.side, decision.rule) != (answer.side, answer.rule):
            raise ValueError(f"the rules do not ask {answer.side} for {answer.id!r} under {answer.rule}")
        option = decision.accept(answer.id)
        if decision.side == CHANCE and self.kept:
            if (true := self.kept.pop(0).id) != option.id:
                raise ValueError(f"the roll for rule {answer.rule} is stored as {option}, but {true} was left standing")
        elif answer.by == "kept" and self.tally.from_position and loop.act.number == 1:
            self.tally.given_rolls += 1
        elif decision.side == CHANCE and (answer.by == "seed" or not self.setup.manual_dice):
            earlier = next(self.earlier, None)
            loop.seed = int(self.header.seed) if earlier is None else earlier
            if (rolled := loop.roll(decision)) != option:
                raise ValueError(f"the roll for rule {answer.rule} is stored as {option}, but the seed gives {rolled}")
            self.tally.rolls += earlier is None
            self.tally.earlier_rolls += earlier is not None
        else:
            self.tally.answers += 1
            self.tally.typed += decision.side == CHANCE
        loop.answer(decision, option, answer.by)

    def _close(self, loop: Loop, act: Act, after: GameState) -> Act:
        """Do again what cut an act short. Returns the latest act that follows from it."""
        assert loop.decision
        game, last = Game(loop, {}, self.header.dealt_at), act.events[-1] if act.events else None
        if isinstance(last, Corrected):
            amendments.correct(game, last.form, dict(last.values))
            self.tally.corrections += 1
        elif isinstance(last, TakenBack):
            amendments.take_back(game, last.act, last.answered)
            self.kept = [answer for answer in self.acts[last.act].answers[: last.answered] if answer.side == CHANCE]
            self.tally.take_backs += 1
        elif after.result and after.result.winner:
            give_up = game.forfeit if after.result.reason.endswith(FORFEITED) else game.resign
            give_up(next(side for side in self.setup.title.sides if side != after.result.winner))
        else:
            raise ValueError(f"it ends with no answer to: {loop.decision.prompt}")
        return game.loop.act
