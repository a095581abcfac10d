"""A figure for each hex, box or square of a table, as colour laid over the map, and its legend."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wartable.engine.views import SideStyle
from wartable.errors import WartableError
from wartable.picture.map.spread import Spread
from wartable.picture.map.table import point
from wartable.picture.shapes import Frame, grouped, rings
from wartable.picture.svg import INK, PAPER, Pen, box, colour, group, mix, path, text

EMBERS = ("#fde9a0", "#fcc95c", "#f9a03a", "#ef7028", "#d63f22", "#a81c28", "#6b0d2e")
STEPS = 4  # on each side of a two-sided scale
OPACITY = 0.86


@dataclass(frozen=True)
class Heat:
    values: Mapping[Any, float]  # by the name of a hex or box, or by the centre (x, y) of a square on an open table
    label: str
    sides: bool = False  # a value above zero leans to the board's first side, and one below to its second
    most: float | None = None  # the end of the scale, if not the largest value
    square: int = 250  # in metres
    percent: bool = False  # the legend writes 1 as 100%

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, (*self.values.values(), self.most or 0))):
            raise WartableError(f"The map of {self.label!r} has a value that is not a number")

    @property
    def end(self) -> float:
        return self.most or max(map(abs, self.values.values()), default=0) or 1

    def shades(self, sides: Sequence[SideStyle]) -> list[str]:
        """From the left of the legend to its right."""
        if not self.sides:
            return list(EMBERS)
        first, second = (
            [mix("#ffffff", colour(side.colour), 0.1 + 0.9 * (n + 1) / STEPS) for n in range(STEPS)] for side in sides
        )
        return [*reversed(first), "#f7f5ef", *second]

    def steps(self) -> dict[Any, int]:
        """The place of each value's shade. Nothing is laid where a one-ended scale has nothing."""
        end = self.end
        shares = {where: max(-1, min(1, value / end)) for where, value in self.values.items()}
        if self.sides:
            return {where: STEPS - round(share * STEPS) for where, share in shares.items()}
        return {where: math.ceil(share * len(EMBERS)) - 1 for where, share in shares.items() if share > 0}


def _laid(heat: Heat, sides: Sequence[SideStyle], shapes: Mapping[Any, Sequence[complex]]) -> str:
    shades, steps = heat.shades(sides), heat.steps()
    alike = grouped((where for where in steps if shapes.get(where)), steps.__getitem__)
    drawn = (path(rings(shapes[where] for where in alike[step]), shades[step]) for step in sorted(alike))
    return group(*drawn, opacity=OPACITY)


def muting(frame: Frame) -> str:
    """The land is paled, so that its own colours are not read as heat."""
    return box(frame, PAPER, opacity=0.5)


def on_hexes(heat: Heat, spread: Spread) -> str:
    return _laid(heat, spread.board.sides, {name: spread.corners(name) for name in heat.values})


def on_boxes(heat: Heat, spread: Spread) -> str:
    floors = {name: berth.frame._replace(top=berth.frame.top + 40).grown(-10) for name, berth in spread.boxes.items()}
    return _laid(heat, spread.board.sides, {name: floor.ring for name, floor in floors.items()})


def on_table(pen: Pen, heat: Heat, sides: Sequence[SideStyle], frame: Frame) -> str:
    squares = {
        at: Frame.centred(point(at), heat.square, heat.square).ring for at in heat.values if isinstance(at, tuple)
    }
    return pen.within(rings([frame.ring]), _laid(heat, sides, squares))


def legend(heat: Heat, sides: Sequence[SideStyle], frame: Frame) -> str:
    def written(value: float) -> str:
        return f"{value * 100:.3g}%" if heat.percent else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    shades, end = heat.shades(sides), written(heat.end)
    wide, top = frame.width / len(shades), frame.top + 17
    bar = [
        box(Frame(0, 0, wide, 12).moved(complex(frame.left + n * wide, top)), shade) for n, shade in enumerate(shades)
    ]
    marks = (
        (f"{sides[0].name} {end}", "even", f"{sides[1].name} {end}")
        if heat.sides
        else ("0", written(heat.end / 2), end)
    )
    foot = [
        text(mark, complex(x, top + 25), 11.5, text_anchor=anchor, room=frame.width * 0.42, font_weight="400")
        for mark, x, anchor in zip(
            marks, (frame.left, frame.centre.real, frame.right), ("start", None, "end"), strict=True
        )
    ]
    title = text(heat.label, frame.corner + 11j, 13, text_anchor="start", room=frame.width)
    rim = box(Frame(frame.left, top, frame.right, top + 12), stroke=INK, width=0.7)
    return group(title, group(*bar, opacity=OPACITY), rim, *foot, fill=INK)
