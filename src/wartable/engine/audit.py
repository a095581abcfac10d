"""Records that pass between opponents: checking one, and making one without the other side's secrets."""

from random import Random
from typing import Any

import msgspec

from wartable.engine import records
from wartable.engine.acts import Act
from wartable.engine.decisions import CHANCE
from wartable.engine.events import Corrected
from wartable.engine.game import Game
from wartable.engine.loop import Loop
from wartable.engine.records import Record
from wartable.engine.state import GameState
from wartable.errors import BadFile, IllegalAction


class Verified(msgspec.Struct):
    acts: int
    answers: int
    rolls: int  # that match the seed; dice entered by hand count as answers
    unchecked_acts: int  # played before the secrets were drawn afresh, or corrected by agreement


def verify(record: Record) -> Verified:
    """Play every act again under today's rules and the seed. BadFile names the first that comes out otherwise."""
    setup = records.setup_of(record)
    latest, saved = records.read_acts(record, setup)
    acts = latest.from_start()
    for act in acts:
        act.checkpoint(setup.rules.check)
    if record.header.dealt_at == 0 and acts[0].before != setup.rules.start():
        raise BadFile("The game does not begin as its scenario does")
    tally = Verified(0, 0, 0, 0)
    for act, after in zip(acts, [*(act.before for act in acts[1:]), saved], strict=True):
        if act.number < record.header.dealt_at or any(isinstance(event, Corrected) for event in act.events):
            tally.unchecked_acts += 1
            continue
        try:
            _verify_act(Loop(setup, int(record.header.seed), act), act, after, act is latest, tally)
        except Exception as error:
            raise BadFile(f"Act {act.number} does not verify: {error}") from error
        tally.acts += 1
    return tally


def _verify_act(loop: Loop, act: Act, after: GameState, is_open: bool, tally: Verified) -> None:
    for answer in act.answers:
        if answer.by == "notice":
            loop.notice(answer.id)
            continue
        decision = loop.decision
        if decision is None or (decision.side, decision.rule) != (answer.side, answer.rule):
            raise ValueError(f"the rules do not ask {answer.side} for {answer.id!r} under {answer.rule}")
        option = decision.accept(answer.id)
        if decision.side == CHANCE and not loop.setup.manual_dice:
            if (true := loop.roll(decision)) != option:
                raise ValueError(f"the roll for rule {answer.rule} is stored as {option}, but the seed gives {true}")
            tally.rolls += 1
        else:
            tally.answers += 1
        loop.answer(decision, option, answer.by)
    if loop.decision and not is_open:
        loser = next((side for side in loop.setup.title.sides if after.result and side != after.result.winner), None)
        if loser is None:
            raise ValueError(f"it ends with no answer to: {loop.decision.prompt}")
        resigned = Game(loop, {})
        resigned.resign(loser)
        assert resigned.loop.act.previous
        state, events = resigned.state, resigned.loop.act.previous.events
    else:
        state, events = loop.state, loop.act.events
    if state != after:
        raise ValueError(f"the stored position differs in {', '.join(state.change_to(after))}")
    if events != act.events:
        raise ValueError("the stored log differs from what its answers and rolls bring about")


def record_for(game: Game, side: str, seed: int) -> Record:
    """An unfinished game that one side may take away: all that it cannot see, past and future, is drawn afresh."""
    loop = game.loop
    if any(answer.private and answer.side != side for answer in loop.act.answers):
        raise IllegalAction("The other side has made a secret choice in the step now being played. Finish it first")

    def redrawn(state: GameState) -> GameState:
        live = state.copy()
        live.kit = loop.rules.kit
        live.index = loop.rules.build_index(live)
        fields: dict[str, Any] = loop.rules.redraw(live, side, Random(f"secrets/{seed}"))
        return msgspec.structs.replace(state, **fields)

    previous = None
    for act in loop.act.from_start():
        seen = [event.seen_by(side) for event in act.events]
        events = [event for event in seen if event]
        known = [not answer.private or answer.side == side for answer in act.answers]
        if act is loop.act or events or any(known):
            answers = [
                msgspec.structs.replace(answer, id=answer.id if knows else "", told=sum(map(bool, seen[: answer.told])))
                for answer, knows in zip(act.answers, known, strict=True)
            ]
            before = redrawn(act.checkpoint(loop.rules.check))
            previous = Act(previous, previous.number + 1 if previous else 0, before, answers, events)
    assert previous
    fresh = Loop(loop.setup, Random(f"dice/{seed}").getrandbits(128), previous)
    fresh.unused = tuple(previous.answers)
    fresh.run()
    revisions = dict.fromkeys(game.revisions, game.revisions[side])
    return records.record(fresh, revisions, dealt_at=previous.number + 1)
