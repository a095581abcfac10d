"""What one side cannot see of the other, and a fair guess at it: the nuclear stock and the unrevealed markers."""

from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.games.showdown.kit.counters import MarkerId
from wartable.games.showdown.kit.table import FACES
from wartable.games.showdown.rules.support import through, without
from wartable.games.showdown.sides import SIDES, Side
from wartable.games.showdown.state import State


def face_down(state: State, side: Side) -> tuple[MarkerId, ...]:
    return through(state.combat, side) if state.combat and not state.combat.revealed else ()


def unseen(state: State, side: Side) -> tuple[MarkerId, ...]:
    """The markers that the other side has not seen used in this game turn: in hand, face down or never allotted."""
    return without(state.pools[side], state.spent[side])


def possible(state: State, side: Side) -> tuple[MarkerId, ...]:
    """The unseen markers that 7.1-c lets a side have in hand or face down, weakest first."""
    markers, count = unseen(state, side), len(state.hands[side]) + len(face_down(state, side))
    if not count:
        return ()
    values = state.kit.markers.values
    cut_off = values[markers[-1 if side in state.handpicked else count - 1]]
    return tuple([marker for marker in markers if values[marker] <= cut_off])


def possible_stocks(state: State, side: Side) -> list[int]:
    """12.0: one die and a bonus, less the markers played."""
    left = [die + state.kit.numbers.stock_bonus(side) - state.strikes[side] for die in FACES]
    return [stock for stock in left if stock >= 0] or [0]


def redraw(state: State, viewer: str | None, random: Random) -> dict[str, Any]:
    stocks, hands, combat = state.stocks.copy(), state.hands.copy(), state.combat
    for side in SIDES:
        if side == viewer:
            continue
        if side in stocks:
            stocks[side] = random.choice(possible_stocks(state, side))
        down, hands[side] = _deal(state, side, random)
        if combat and down:
            hidden = (placed.side == side and not placed.shot_down for placed in combat.placed)
            placed = [replace(p, marker=down.pop(0)) if h else p for p, h in zip(combat.placed, hidden, strict=True)]
            combat = replace(combat, placed=tuple(placed))
    return {"stocks": stocks, "hands": hands, "combat": combat}


def _deal(state: State, side: Side, random: Random) -> tuple[list[MarkerId], tuple[MarkerId, ...]]:
    """Face-down markers of the types that show, and a hand of the size that is known, from the weakest unseen."""
    sheet = state.kit.markers
    types = [sheet[marker].type for marker in face_down(state, side)]
    count = len(state.hands[side]) + len(types)
    values, lot = sheet.values, random.random
    order = sorted(unseen(state, side), key=lambda marker: values[marker] + lot())
    if side in state.handpicked:
        random.shuffle(order)
    # The weakest of each face-down type must be among them, wherever the tie at the cut-off fell.
    drawn: list[MarkerId] = []
    for type in types:
        drawn.append(order.pop(next(n for n, marker in enumerate(order) if sheet[marker].type == type)))
    drawn += order[: count - len(drawn)]
    down = []
    for type in types:
        down.append(random.choice([marker for marker in drawn if sheet[marker].type == type]))
        drawn.remove(down[-1])
    return down, sheet.ordered(drawn)
