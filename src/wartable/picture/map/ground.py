"""What covers whole hexes: terrain, the sea and its beaches, special areas, the grid, and the veil outside play."""

from itertools import pairwise
from math import sin

from wartable.picture.map.grid import HEX, SEA, Grid, Hex, outline
from wartable.picture.map.scenery import scenery
from wartable.picture.shapes import Points, chains, curve, grouped, lines, rings, unit
from wartable.picture.svg import INK, LIGHT, PAPER, Pen, Stroke, Value, box, colour, group, mix, path

GROUND, WATER, SHORE, DEEP = "#e7e4bd", "#8db8d0", "#35759f", "#1f4f9a"

# Laid over the sheet's own colours, to part terrains that are alike without the hill shade.
WASHES = {
    **dict.fromkeys(("city", "clear", "flat"), ("#c4d89a", 0.2)),
    "rough": ("#a88a50", 0.14),
    "mountain": ("#a07650", 0.27),
    "high_mountain": ("#f0ecf4", 0.4),
    "flat_woods": ("#82be64", 0.14),
    "rough_woods": ("#96b054", 0.2),
    "highland": ("#a88a50", 0.12),
    "highland_woods": ("#609c5c", 0.18),
}
SURF = (Stroke("#80e2e8", 52, opacity=0.55), Stroke("#bef4f2", 26, opacity=0.9), Stroke("#ffffff", 9))
SAND = (Stroke("#d9c98c", 54), Stroke("#f8e29c", 49), Stroke("#b48f48", 3, 1.2))
DART = (0, -13 + 8j, -13 + 3j, -27 + 3j, -27 - 3j, -13 - 3j, -13 - 8j)


def ground_colour(colours: dict[str, str], terrain: str) -> str:
    own = colour(colours.get(terrain), WATER if terrain == SEA else GROUND)
    return mix(own, *WASHES[terrain]) if terrain in WASHES else own


def _ragged(ring: Points) -> list[complex]:
    """Each hexside is made uneven in the same way whichever way it is walked, so that neighbouring terrains fit."""
    points = []
    for a, b in pairwise(ring):
        middle = (a + b) / 2
        points += [a, middle + 6 * complex(sin(middle.real * 12.9 + middle.imag), sin(middle.imag * 7.7 - middle.real))]
    return points


def _ashore(hex: Hex) -> str:
    """What land a sea hex has belongs with the shore beside it."""
    return next((each.cell.terrain for each in (hex, *hex.around) if each and each.cell.terrain != SEA), "")


def terrain(pen: Pen, grid: Grid) -> str:
    regions = grouped(grid.hexes, lambda hex: ground_colour(grid.sheet.colours, _ashore(hex)))
    commonest, *others = sorted(regions, key=lambda fill: -len(regions[fill]))
    settled = {place.hex for place in grid.sheet.places}
    wild = grouped(
        (hex for hex in grid.hexes if hex.cell.hex not in settled),
        lambda hex: (hex.cell.terrain, int(3 * abs(sin(hex.at.real * 3.3 + hex.at.imag * 1.7) * 99 % 1))),
    )
    return "".join(
        [
            box(grid.frame, commonest),
            *(path(rings(map(_ragged, outline(regions[fill]))), fill) for fill in others),
            *(pen.stamps(scenery(*kind), [hex.at for hex in hexes]) for kind, hexes in wild.items()),
        ]
    )


def area(pen: Pen, name: str, shape: str) -> str:
    """A terrain or feature that marks its whole hex."""
    if name == "cease_fire":
        hatching = pen.hatching("#b22c26", 18, 2)
        return pen.shape(shape, hatching, fill_opacity=0.55) + pen.strokes(
            shape, [Stroke("#a82822", 2, 0.8, None, 0.75)]
        )
    if name == "kashmir":
        hem = pen.within(shape, pen.strokes(shape, [Stroke("#703a96", 24, 5, None, 0.2)]))
        return hem + pen.strokes(shape, [Stroke("#602c88", 3, 1.1, "6 7", 0.85)])
    if name == "unplayable":
        return pen.shape(shape, pen.hatching("#1c3662", 16, 2), fill_opacity=0.55)
    return pen.shape(shape, "#dedad0", fill_opacity=0.72) if name in ("prohibited", "neutral") else ""


def areas(pen: Pen, grid: Grid, *names: str) -> str:
    return "".join(area(pen, name, rings(outline(hexes))) for name in names if (hexes := grid.having(name)))


def dry_land(grid: Grid) -> str:
    """Path data, which is empty if there is no sea. Its rim is the shore, or out of sight."""
    if grid.sheet.land is None:
        wet = "".join(curve(_ragged(ring), 14, closed=True) for ring in outline(grid.having(SEA)))
        return wet and wet + rings([grid.frame.grown(4 * HEX).ring])
    return "".join(curve([complex(*xy) * HEX for xy in ring], 14, True) for part in grid.sheet.land for ring in part)


def sea(pen: Pen, grid: Grid, land: str) -> str:
    if not land:
        return ""
    shallows = [Stroke("#e2f4f8", width, opacity=0.17) for width in (90, 56, 30, 12)]
    water = pen.within(
        land + rings([grid.frame.grown(5 * HEX).ring]),
        box(grid.frame, ground_colour(grid.sheet.colours, SEA)),
        pen.strokes(land, [*shallows, Stroke(SHORE, 3.2, 1.4)]),
    )
    strand = rings(outline(grid.having("beach")))
    beaches = strand and pen.within(strand, pen.strokes(land, SURF), pen.within(land, pen.strokes(land, SAND)))
    return water + beaches + _assaults(grid)


def _assaults(grid: Grid) -> str:
    hexes = grid.having("assault")
    rims = rings([hex.at + (corner - hex.at) * 0.9 for corner in hex.corners] for hex in hexes)
    darts = rings(
        [hex.at + unit(beach.at - hex.at) * (63 + point) for point in DART]
        for hex in hexes
        for beach in hex.around
        if beach and beach.has("beach")
    )
    return path(rims, DEEP, DEEP, 3, fill_opacity=0.1) + path(darts, DEEP, LIGHT, 1.5)


def mesh(pen: Pen, grid: Grid) -> str:
    """Zigzags, and the rungs between them."""
    rung = 0 if grid.pointy else 1
    sides = [(n % 3 == rung, hex.side(n)) for hex in grid.hexes for n in range(6) if n < 3 or not hex.around[n]]
    data = lines(chains(side for straight, side in sides if not straight))
    rungs = [(a + b) / 2 for straight, (a, b) in sides if straight]
    style: dict[str, Value] = {"stroke": "#4a3c24", "stroke_width": max(1.1, 0.55 / pen.scale), "stroke_opacity": 0.36}
    stamp = group(path("M0-29v58" if grid.pointy else "M-29 0h58"), **style)
    return group(path(data), **style) + pen.stamps(stamp, rungs)


def veil(pen: Pen, grid: Grid) -> str:
    """Over all that is out of play, and the ragged rim beyond the last hexes."""
    played = [hex for hex in grid.hexes if hex.cell.in_play]
    limit = chains(side for hex in played for other, side in hex.sides() if other and not other.cell.in_play)
    beyond = rings([*outline(played), grid.frame.grown(3 * HEX).ring])
    edge = [Stroke(INK, 5, 1.8, None, 0.85), Stroke(PAPER, 2.4, 0.8, "14.4 14.4")]
    return path(beyond, "#ebe5d3", fill_opacity=0.62) + pen.strokes(lines(limit), edge)
