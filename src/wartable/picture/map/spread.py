"""Where everything lies: the sheets from left to right, the charts, and a column of other boxes after the first sheet.

Each sheet is trimmed to the scenario's play area.
"""

from collections.abc import Mapping
from typing import NamedTuple

from wartable.engine.views import Board
from wartable.picture.map import charts
from wartable.picture.map.grid import HEX, Grid, Hex, frame_of, play_area
from wartable.picture.map.sheet import Print, sheet
from wartable.picture.shapes import Frame, union
from wartable.picture.svg import Pen, colour, placed, text

GAP = 40
BOX = Frame(0, 0, 420, 760)


class Berth(NamedTuple):
    name: str
    side: str
    kind: str
    frame: Frame
    largest: float = 1  # of its counters


class Spread:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.boxes: dict[str, Berth] = {}
        self.echoes: list[Berth] = []  # drawn a second time, without their counters
        self.sheets: list[tuple[Grid, complex]] = []  # each with where its own origin lies
        owners = {box.name: box.side for box in board.boxes}
        frames = [frame_of(display.frame) for display in board.displays]
        for display, frame in zip(board.displays, frames, strict=True):
            for each in filter(lambda berth: berth.box in owners, display.berths):
                berth = Berth(
                    each.box, owners[each.box], each.kind, frame_of(each.frame, frame.corner), display.counters
                )
                if each.echo:
                    self.echoes.append(berth)
                else:
                    self.boxes[each.box] = berth
        for n, leaf in enumerate(board.sheets):
            trimmed = union([play_area(leaf), *([] if n else frames)]).cut(frame_of(leaf.picture))
            laid = union(frames) if n else trimmed
            origin = complex(laid.right + GAP, laid.bottom - trimmed.height) - trimmed.corner if n else 0
            self.sheets.append((Grid(leaf, trimmed), origin))
            frames.append(trimmed.moved(origin))
            if not n:
                frames += self._column(owners, union(frames))
        if not board.sheets:
            frames += self._column(owners, union(frames or [Frame(0, 0, 0, 0)]))
        self.frame = union(frames or [BOX])

    def _column(self, owners: dict[str, str], beside: Frame) -> list[Frame]:
        loose = [name for name in owners if name not in self.boxes]
        pitch = min(BOX.height + GAP, max(240, (beside.height + GAP) / max(1, len(loose))))
        top = beside.top + max(0, (beside.height + GAP - pitch * len(loose)) / 2)
        for n, name in enumerate(loose):
            frame = BOX._replace(bottom=pitch - GAP).moved(complex(beside.right + GAP, top + n * pitch))
            self.boxes[name] = Berth(name, owners[name], "box", frame)
        return [self.boxes[name].frame for name in loose]

    def colour_of(self, side: str | None) -> str:
        return colour(next((style.colour for style in self.board.sides if style.name == side), None))

    def find(self, name: str | None) -> tuple[Hex, complex] | None:
        """A hex, and where the origin of its sheet lies."""
        return next(((grid.named[name], origin) for grid, origin in self.sheets if name in grid.named), None)

    def centre(self, name: str | None) -> complex | None:
        """Of a hex that is in sight."""
        for grid, origin in self.sheets:
            if name in grid.named and grid.frame.holds(grid.named[name].at):
                return grid.named[name].at + origin
        return None

    def rim(self, name: str | None) -> complex | None:
        """For a hex that has been trimmed off: the nearest point just within its sheet's frame."""
        for grid, origin in self.sheets:
            for cell in (cell for cell in grid.sheet.cells if cell.hex == name):
                return grid.frame.grown(-HEX * 0.4).nearest(complex(cell.x, cell.y) * HEX) + origin
        return None

    def corners(self, name: str | None) -> list[complex]:
        found = self.find(name)
        return [corner + found[1] for corner in found[0].corners] if found and self.centre(name) is not None else []

    def printed(self, pen: Pen, numbered: bool, reliefs: Mapping[str, bytes]) -> Print:
        prints = [(sheet(pen, grid, self.board.sides, numbered, reliefs), origin) for grid, origin in self.sheets]
        land, lines, raised, outlines = ("".join(placed(origin, each[n]) for each, origin in prints) for n in range(4))
        lines += "".join(charts.chart(pen, display) for display in self.board.displays)
        for name, side, kind, frame, _ in (*self.boxes.values(), *self.echoes):
            lines += charts.berth(name, kind, frame, self.colour_of(side))
        for echo in self.echoes:
            lines += text("See the other chart", echo.frame.centre + 30j, 24, "#33414d", room=echo.frame.width - 30)
        return Print(land, lines, raised, outlines)
