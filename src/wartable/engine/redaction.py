"""The record of an unfinished game that one viewer may take away, without the other side's secrets."""

import platform
from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.engine import records, trust
from wartable.engine.acts import Act, Answer
from wartable.engine.game import Game
from wartable.engine.loop import Loop
from wartable.engine.records import Record, Report
from wartable.engine.state import GameState
from wartable.errors import IllegalAction

MAX_NOTE = 2_000  # characters


def report(game: Game, note: str = "") -> Record:
    """A save to send with a problem, which anybody may read: of an unfinished game, it holds what a spectator saw."""
    if len(note) > MAX_NOTE:
        raise IllegalAction(f"A report's note has at most {MAX_NOTE:,} characters")
    record = game.record() if game.over else record_for(game, None, game.revisions[""])
    step = (seen.line(game.rules.kit).text for event in game.loop.act.events if (seen := event.seen_by(None)))
    record.header.report = Report(note, f"Python {platform.python_version()} on {platform.system()}", tuple(step))
    return record


def record_for(game: Game, viewer: str | None, seed: int) -> Record:
    """An unfinished game that a viewer may take away: all that it cannot see, past and future, is drawn afresh.

    A secret choice of another's in the step in progress is asked again, and the answers after it wait behind it.
    """
    loop = game.loop

    def redrawn(state: GameState) -> GameState:
        live = state.copy()
        live.kit = loop.rules.kit
        live.index = loop.rules.build_index(live)
        fields: dict[str, Any] = loop.rules.redraw(live, viewer, Random(f"secrets/{seed}"))
        return replace(state, **fields)

    previous = None
    for act in loop.act.from_start():
        events = [seen for event in act.events if (seen := event.seen_by(viewer))]
        answers = list(_known(act, viewer))
        if act is loop.act or events or answers:
            before = redrawn(act.checkpoint(loop.rules.check))
            previous = Act(previous, previous.number + 1 if previous else 0, before, answers, events)
    assert previous
    fresh = Loop(loop.setup, Random(f"dice/{seed}").getrandbits(trust.SEED_BITS), previous)
    fresh.unused = tuple(previous.answers)
    fresh.run()
    revisions = dict.fromkeys(game.revisions, game.revisions[viewer or ""])
    record = records.record(fresh, revisions, dealt_at=fresh.act.number + 1)
    record.header.orders = {side: dict(given) for side, given in game.orders.items() if side == viewer}
    return record


def _known(act: Act, viewer: str | None) -> Iterator[Answer]:
    """The answers that a viewer knows of, without the fact that a standing order gave another side's."""
    seen = [bool(event.seen_by(viewer)) for event in act.events]
    for answer in act.answers:
        own = answer.side == viewer
        if own or not answer.private:
            by = "player" if answer.by in ("order", "staff") and not own else answer.by
            yield replace(answer, by=by, told=sum(seen[: answer.told]))
