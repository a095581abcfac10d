"""A whole sheet, layer by layer, and the swatches of its key."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wartable.board.sheet import Sheet
from wartable.engine.views import SideStyle
from wartable.picture.map import ground, names, places, ways
from wartable.picture.map.grid import CORNER, Grid, frame_of
from wartable.picture.map.scenery import scenery
from wartable.picture.shapes import hexagon, polygon, rings
from wartable.picture.svg import INK, Pen, Stroke, box, path, placed, tag


class Print(NamedTuple):
    """Heat goes between the land and its lines, and the pieces between the lines and the raised names."""

    land: str
    lines: str
    raised: str = ""
    outlines: str = ""  # of what heat would hide, to be drawn over it


def sheet(pen: Pen, grid: Grid, sides: Sequence[SideStyle], numbered: bool, reliefs: Mapping[str, bytes]) -> Print:
    land = ground.dry_land(grid)
    lines, trace = ways.ways(pen, grid, land)
    towns, cities = names.names(pen, grid, trace)
    frame = rings([grid.frame.ring])
    return Print(
        pen.within(
            frame,
            ground.terrain(pen, grid),
            _relief(grid.sheet, reliefs.get(grid.sheet.relief)),
            ground.areas(pen, grid, "prohibited", "neutral", "cease_fire", "kashmir"),
            ways.ribbons(pen, grid, sides),
            ground.sea(pen, grid, land),
            ground.areas(pen, grid, "unplayable"),
            places.cities(pen, grid),
        ),
        pen.within(
            frame,
            ground.mesh(pen, grid),
            lines,
            places.signs(pen, grid),
            names.labels(grid.sheet.labels, grid.frame),
            ground.veil(pen, grid),
            names.numbers(grid) if numbered else "",
            towns,
        )
        + box(grid.frame, stroke=INK, width=1.2 / pen.scale),
        cities,
        pen.within(frame, pen.strokes(land, [Stroke("#17405e", 3, 1.2)]), places.city_dots(grid)),
    )


def _relief(sheet: Sheet, picture: bytes | None) -> str:
    if not picture:
        return ""
    frame, source = frame_of(sheet.picture), f"data:;base64,{b64encode(picture).decode()}"
    place = {"x": frame.left, "y": frame.top, "width": frame.width, "height": frame.height}
    return tag("image", href=source, **place, preserveAspectRatio="none", opacity=0.6, style="mix-blend-mode:multiply")


def in_use(sheet: Sheet) -> set[str]:
    """Its terrains, features and kinds of hexside."""
    ground = {name for cell in sheet.cells for name in (cell.terrain, *cell.features)}
    return ground | {side.kind for side in sheet.hexsides}


def swatch(pen: Pen, sheet: Sheet, name: str) -> str:
    """A hex that shows one terrain, feature or kind of hexside, around its centre; or nothing, if none would show."""
    shape = polygon(hexagon(0, CORNER, sheet.orientation == "pointy"))
    terrain = any(cell.terrain == name for cell in sheet.cells)
    art = scenery(name) + ground.area(pen, name, shape)
    if any(side.kind == name for side in sheet.hexsides):
        way = ways.WAYS.get(name, ways.OTHER)
        bold = [Stroke(ink, width * 1.8, 0, dash, opacity) for ink, width, _, dash, opacity in way.strokes]
        art = placed(0, ways.BRIDGE, size=2.4) if way.runs == "bridge" else pen.strokes("M-46 8Q-20-16 0 0T46-8", bold)
    elif name in places.BADGES:
        art = placed(0, pen.use(places.badge(name)), size=2.6)
    elif name in ("town", *places.SPREADS):
        art = placed(0, pen.use(places.settlement(name)), size=2 if name == "town" else 1)
    elif name in ("beach", "assault"):
        art = (
            pen.strokes("M-24 0h48", ground.SAND[:2]) if name == "beach" else path(shape, ground.WATER, ground.DEEP, 9)
        )
    if not art and not terrain:
        return ""
    return path(shape, ground.ground_colour(sheet.colours, name if terrain else ""), "#6b5a40", 3) + art
