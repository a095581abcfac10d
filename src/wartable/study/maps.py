"""A report's heat maps, on the game's own map."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from wartable.engine.rules import Rules
from wartable.engine.views import Board
from wartable.picture import Heat, draw_board
from wartable.study.course import SQUARE, opening_table
from wartable.study.summary import Summary

WIDTH, BROAD = 1100, 1700
MANY_HEXES = 2000  # from which a map is drawn broader than the page
FAINT = 0.02  # of the greatest value; what is less is left off, so that the map shows through
MOST_SQUARES = 60  # along an open table, beyond which those of combat are joined


def board_of(rules: Rules[Any], summary: Summary) -> Board:
    """An open table that is made in play has no terrain that its games share."""
    table = opening_table(rules)
    if table and summary.table:
        width, depth = summary.table
        table = replace(table, width=width, depth=depth, zone="", patches=[], roads=[], river=[], bridges=[])
    return replace(rules.board(), tabletop=table)


def is_broad(board: Board) -> bool:
    return sum(len(sheet.cells) for sheet in board.sheets) >= MANY_HEXES


def _drawn(board: Board, heat: Heat) -> str:
    return draw_board(board, heat=heat, width=BROAD if is_broad(board) else WIDTH)


def combat(board: Board, summary: Summary, what: str) -> str:
    joined = -(-max(board.tabletop.width, board.tabletop.depth) // (SQUARE * MOST_SQUARES)) if board.tabletop else 1
    values = _placed(board, summary.fought, summary.games, joined)
    return _drawn(board, Heat(values, f"{what}, in an average game", square=SQUARE * joined))


def control(board: Board, summary: Summary) -> str:
    """Few games share a square of an open table, so there the scale ends at the greatest lead."""
    values = _placed(board, summary.held, summary.games, 1)
    label, most = "Lead in the share of games held last", None if board.tabletop else 1
    return _drawn(board, Heat(values, label, sides=True, most=most, square=SQUARE, percent=True))


def _placed(board: Board, counts: Mapping[str, int], games: int, joined: int) -> dict[Any, float]:
    placed = Counter[Any]()
    for place, count in counts.items():
        if board.tabletop and "," in place:
            side = SQUARE * joined
            placed[tuple(int(part) // joined * side + side // 2 for part in place.split(","))] += count
        else:
            placed[place] += count
    least = FAINT * max(map(abs, placed.values()), default=0)
    return {place: count / games for place, count in placed.items() if abs(count) > least}


def hot_spots(board: Board, summary: Summary, most: int = 6) -> list[tuple[str, float]]:
    """The hexes and boxes that were most fought over, by name."""
    names = {cell.hex: f"hex {cell.hex}" for sheet in board.sheets for cell in sheet.cells}
    names |= {place.hex: place.name for sheet in board.sheets for place in sheet.places}
    ranked = [] if board.tabletop else sorted(summary.fought.items(), key=lambda item: (-item[1], item[0]))
    return [(names.get(place, place), count / summary.games) for place, count in ranked[:most]]
