"""A game's past as one viewer may see it, made from stored events and states without running a rule."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable.engine.acts import Act, undoable
from wartable.engine.events import Event
from wartable.engine.loop import Loop
from wartable.engine.state import GameState
from wartable.engine.views import Frame, Line, Position


def events_since(latest: Act, number: int, told: int) -> list[Event]:
    """The events that follow the first `told` of an act."""
    return [event for act in latest.from_start(number) for event in act.events][told:]


def _seen(loop: Loop, viewer: str | None) -> Iterator[tuple[Act, int, list[Event]]]:
    """Each act, the number of its first line in the viewer's log, and what the viewer saw of it."""
    number = 0
    for act in loop.act.from_start():
        events = [seen for event in act.events if (seen := event.seen_by(viewer))]
        yield act, number, events
        number += len(events)


def _worded(loop: Loop, first: int, events: list[Event], since: int = 0) -> list[Line]:
    worded = []
    for number, event in enumerate(events, first):
        if number >= since:
            line = event.line(loop.rules.kit)
            line.number, line.group = number, first
            worded.append(line)
    return worded


def lines(loop: Loop, viewer: str | None, since: int = 0) -> list[Line]:
    return [line for _, first, events in _seen(loop, viewer) for line in _worded(loop, first, events, since)]


def settled(loop: Loop, viewer: str | None) -> int:
    """How many of the viewer's lines no undo can reach."""
    side = loop.decision.side if loop.decision else ""
    barrier = undoable(loop.act, side).act
    return next(first for act, first, _ in _seen(loop, viewer) if act is barrier)


def last_acted(loop: Loop, viewer: str | None, side: str | None) -> int:
    """The first line of the act in which the side last chose an answer."""
    last = 0
    for act, first, _ in _seen(loop, viewer):
        if any(answer.side == side and answer.by == "player" for answer in act.answers):
            last = first
    return last


def frames(loop: Loop, viewer: str | None, since: int = 0) -> list[Frame]:
    """The position before the act that holds line `since`, then each act that the viewer saw, up to the present."""
    acts = [
        (act, first, events) for act, first, events in _seen(loop, viewer) if events and first + len(events) > since
    ]
    if not acts:
        return [Frame([], loop.rules.position(loop.state, viewer))]
    shown = _position(loop, acts[0][0].before, viewer)
    replay = [Frame([], shown)]
    for n, (_, first, events) in enumerate(acts, 1):
        after = _position(loop, acts[n][0].before if n < len(acts) else loop.state, viewer)
        before = {counter.id: counter for counter in shown.counters}
        changed = [counter for counter in after.counters if counter != before.get(counter.id)]
        replay.append(Frame(_worded(loop, first, events), replace(after, counters=changed)))
        shown = after
    return replay


def _position(loop: Loop, checkpoint: GameState, viewer: str | None) -> Position:
    state = checkpoint.copy()
    state.kit = loop.rules.kit
    state.index = loop.rules.build_index(state)
    return loop.rules.position(state, viewer)
