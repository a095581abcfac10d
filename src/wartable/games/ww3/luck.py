"""Whose each die is. A high one is good for the side that throws it, but for the die of a group with no radios."""

from collections.abc import Iterable

from wartable.engine.dice import Good, Throw
from wartable.engine.events import Event
from wartable.games.ww3.events.fire import Contested, Fired, Looked, SupportCalled
from wartable.games.ww3.events.moves import ObstacleMet
from wartable.games.ww3.events.preparation import RolledOff
from wartable.games.ww3.events.turn import CommandDiced, MarkersDiced, MoraleTested, Rallied
from wartable.games.ww3.events.wording import id_of
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import State


def _each(side: str, what: str, dice: Iterable[int], good: Good = "high") -> list[Throw]:
    return [Throw(side, what, die, good) for die in dice]


def throws(state: State, event: Event) -> list[Throw]:
    match event:
        case Fired():
            return _each(event.side, "Fire", event.dice)
        case Looked():
            return _each(event.side, "Detection", [event.die])
        case Contested():
            sides = [NAMES[state.units[state.index.numbers[id_of(name)]].side] for name in event.names]
            return [Throw(side, "Initiative", die, "high") for side, die in zip(sides, event.dice, strict=True)]
        case RolledOff():
            return [Throw(side, "Roll-offs", die, "high") for side, die in zip(NAMES, event.dice, strict=True)]
        case CommandDiced():
            return _each(event.side, "Command points", event.dice) + _each(event.side, "No radios", event.radio, "low")
        case MarkersDiced():
            return _each(event.side, "Recovery", event.dice)
        case Rallied():
            return _each(event.side, "Recovery", [event.die])
        case MoraleTested():
            return _each(event.side, "Morale", [event.die])
        case SupportCalled():
            return _each(event.side, "Calls for support", [event.die])
        case ObstacleMet():
            return _each(event.side, "Obstacles", [event.die])
    return []
