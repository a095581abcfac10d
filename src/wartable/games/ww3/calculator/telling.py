"""Runs the rules of fire on a sketch with the player's dice, and says what the log would."""

from collections.abc import Coroutine, Iterator
from typing import Any

from wartable.engine.decisions import Decision
from wartable.engine.events import Event
from wartable.engine.odds.fights import Cast, Dice, Said
from wartable.games.ww3.events.fire import Contested, Fired, Looked, SupportCalled
from wartable.games.ww3.events.moves import Moved
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.state import State


def told(state: State, procedure: Coroutine[Any, Any, Any], dice: Dice) -> Iterator[Said]:
    """It stops short of morale, which depends on the whole group."""
    face, over = None, False
    try:
        while not over:
            decision: Decision[int] | None = None
            try:
                decision = procedure.send(face)
            except StopIteration:
                over = True
            yield from (said for event in state.events for said in _said(state, event))
            state.events.clear()
            if decision and not (over := decision.rule.startswith("morale")):
                face = dice(Cast(decision.prompt, decision.rule, [option.value for option in decision.options]))
    finally:
        procedure.close()


def _said(state: State, event: Event) -> Iterator[Said]:
    if isinstance(event, Moved):
        yield Said(
            f"{event.trip.name} falls back {state.kit.numbers.retreat_m:,} m, into cover if it can.", "results-n"
        )
    elif isinstance(event, Befell | Contested | Fired | Looked | SupportCalled) and not event.rule.startswith("morale"):
        line = event.line(state.kit)
        # The sketch's wood or town stands for any cover.
        yield Said(line.text, line.rule, [words for words in line.detail if not words.startswith("The target is ")])
