"""The whole picture: the map, any heat, the pieces, and the margins."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from wartable.engine.game import Game
from wartable.engine.views import Board, Position
from wartable.errors import WartableError
from wartable.picture import heat as heating
from wartable.picture import margin
from wartable.picture.heat import Heat
from wartable.picture.map import table
from wartable.picture.map.grid import HEX
from wartable.picture.map.spread import Spread
from wartable.picture.margin import EDGE, HEAD, PAGE
from wartable.picture.pieces import laying, stands
from wartable.picture.shapes import Frame
from wartable.picture.svg import PAPER, Pen, box, placed

WIDTHS = range(100, 20_001)


class Printed:
    """All that does not change in play. `reliefs` are the hill shades to draw, by the names that the sheets give."""

    def __init__(self, board: Board, width: int, numbered: bool, reliefs: Mapping[str, bytes] | None = None) -> None:
        self.board, self.width, self.spread = board, width, Spread(board)
        self.frame, self.view = _frames(self.spread)
        self.zoom = (PAGE - 2 * EDGE) / self.view.width
        self.pen = Pen(self.zoom * width / PAGE)
        if board.tabletop:
            self.map = table.table(self.pen, board.tabletop)
        else:
            self.map = self.spread.printed(self.pen, numbered, reliefs or {})
        foot, deep = margin.footing(self.pen, board, self.zoom)
        bottom = HEAD + self.view.height * self.zoom
        self.margins = margin.heading(board) + placed(bottom * 1j, foot)
        self.height = round((bottom + deep) * width / PAGE)

    def picture(self, position: Position | None = None, heat: Heat | None = None) -> str:
        board, pen, spread, frame = self.board, self.pen.copy(), self.spread, self.frame
        layers, corner = [self.map.land], ""
        if heat:
            laid = heating.on_table(pen, heat, board.sides, frame) if board.tabletop else heating.on_hexes(heat, spread)
            layers += [heating.muting(frame), laid, self.map.outlines]
        layers += [self.map.lines, heating.on_boxes(heat, spread) if heat else ""]
        if position:
            layers.append(stands.field(pen, board, position) if board.tabletop else laying.laid(pen, spread, position))
            corner = margin.clock(position)
        if heat:
            corner = heating.legend(heat, board.sides, margin.CORNER)
        map = placed(complex(EDGE, HEAD), placed(-self.view.corner, *layers, self.map.raised), size=self.zoom)
        name = ": ".join(filter(None, (board.title, board.scenario, heat.label if heat else "")))
        page = placed(0, map, self.margins, corner, size=self.width / PAGE)
        return pen.document(self.width, self.height, name, box(Frame(0, 0, self.width, self.height), PAPER), page)


def _frames(spread: Spread) -> tuple[Frame, Frame]:
    """Of the map, and of all that is shown: a stand may overhang the edge of its table."""
    top = spread.board.tabletop
    return (table.frame_of(top), table.frame_of(top).grown(top.stand_size * 0.4)) if top else (spread.frame,) * 2


def span(board: Board) -> float:
    """The hexes, or the stands, that would lie across the whole picture."""
    unit = board.tabletop.stand_size if board.tabletop else HEX
    return _frames(Spread(board))[1].width / unit * PAGE / (PAGE - 2 * EDGE)


@lru_cache(maxsize=4)
def _printed(board: bytes, width: int, numbered: bool) -> Printed:
    """A board holds lists, so it is known by its encoding."""
    return Printed(msgspec.msgpack.decode(board, type=Board), width, numbered)


def natural_width(board: Board) -> int:
    """At which a hex or a stand is some forty pixels across, within limits."""
    across = board.tabletop.width / board.tabletop.stand_size if board.tabletop else Spread(board).frame.width / HEX
    return max(1000, min(2400, round(across * 40)))


def draw_board(
    board: Board, position: Position | None = None, heat: Heat | None = None, width: int = 1200, numbered: bool = False
) -> str:
    """With no position, the bare map. The height depends only on the board and the width."""
    if width not in WIDTHS:
        raise WartableError(f"A picture is from {WIDTHS[0]} to {WIDTHS[-1]:,} pixels wide, not {width!r}")
    return _printed(msgspec.msgpack.encode(board), width, numbered).picture(position, heat)


def draw(game: Game, side: str | None = None, width: int = 1200, numbered: bool = False) -> str:
    """What a side, or a spectator, may see of a game."""
    game.check_side(side, spectator=True)
    return draw_board(game.rules.board_in(game.state), game.rules.position(game.state, side), None, width, numbered)
