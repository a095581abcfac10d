"""The course of one finished game, turn by turn, from its record and its rules' tally."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct

from wartable.engine.acts import Act
from wartable.engine.events import Event, TurnBegan
from wartable.engine.game import Game
from wartable.engine.rules import Rules
from wartable.engine.tally import Spot, woken
from wartable.engine.views.tabletop import Tabletop

SQUARE = 250  # metres: on an open table, places are noted by squares of this side
Pair = tuple[int, int]  # for the two sides


class Turn(Struct, frozen=True, array_like=True):
    """As it stood at the turn's end. The turn before the first is the set-up."""

    number: int
    scores: Pair
    losses: Pair  # so far
    combats: int  # in this turn


class Course(Struct, frozen=True, omit_defaults=True):
    cause: str
    turns: Annotated[tuple[Turn, ...], Meta(min_length=1)]
    fought: dict[str, int] = {}  # by hex, by box, or by square as "X,Y"
    held: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # the places that each side was the last to hold
    table: Pair | None = None  # the width and depth of an open table that was made in play


def course(game: Game) -> Course:
    rules, (first, second) = game.rules, game.title.sides
    tally, turns, told = rules.tally(), [], []
    fought: dict[str, int] = {}
    held: dict[Spot, str] = {}
    losses = 0, 0
    for number, state, events in _turns(game):
        lost, scores, combats = tally.losses(state, events), rules.scores(state), list(tally.combats(state, events))
        losses = losses[0] + lost.get(first, 0), losses[1] + lost.get(second, 0)
        scores = state.result.scores if state.result else scores
        turns.append(Turn(number, (scores.get(first, 0), scores.get(second, 0)), losses, len(combats)))
        for place in map(_place, filter(None, combats)):
            fought[place] = fought.get(place, 0) + 1
        held |= {_place(spot): side for spot, side in tally.held(state).items()}
        told += events
    ours, theirs = (tuple(sorted(str(place) for place in held if held[place] == side)) for side in (first, second))
    return Course(tally.cause(game.state, told), tuple(turns), fought, (ours, theirs), _made_table(game))


def _place(spot: Spot) -> str:
    return spot if isinstance(spot, str) else f"{spot[0] // SQUARE},{spot[1] // SQUARE}"


def _turns(game: Game) -> Iterator[tuple[int, Any, list[Event]]]:
    """Each turn's number, the state at its end, and its events."""
    rules, acts = game.rules, game.loop.act.from_start()
    starts = {event.turn: act.number for act in acts for event in act.events if type(event) is TurnBegan}
    if not starts:  # a game that does not announce its turns
        for act in acts[:-1]:
            starts.setdefault(rules.progress(woken(rules, act.before))[0], act.number)
    number, begun = min(starts, default=1) - 1, 0
    for following, start in starts.items():
        yield number, woken(rules, acts[start].before), _events(acts[begun:start])
        number, begun = following, start
    yield number, game.state, _events(acts[begun:])


def _events(acts: list[Act]) -> list[Event]:
    return [event for act in acts for event in act.events]


def opening_table(rules: Rules[Any]) -> Tabletop | None:
    return rules.board_in(woken(rules, rules.start())).tabletop


def _made_table(game: Game) -> Pair | None:
    last = game.rules.board_in(game.state).tabletop
    first = last and opening_table(game.rules)
    if not last or not first:
        return None
    same = all(getattr(first, part) == getattr(last, part) for part in ("width", "depth", "patches", "roads", "river"))
    return None if same else (last.width, last.depth)
