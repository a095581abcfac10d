"""What follows or crosses hexsides: borders, rivers, routes and bridges."""

from cmath import phase
from collections.abc import Sequence
from math import degrees
from typing import Literal, NamedTuple

from wartable.engine.views import SideStyle
from wartable.picture.map.grid import Grid, Hex, between, outline
from wartable.picture.shapes import chains, curve, grouped, lines, rings, unit
from wartable.picture.svg import INK, LIGHT, Pen, Stroke, colour, path, placed

HALO = "#fcf6e2"


class Way(NamedTuple):
    runs: Literal["river", "route", "rail", "border", "edge", "bridge"]
    strokes: tuple[Stroke, ...] = ()


def _river(width: float) -> Way:
    return Way("river", (Stroke("#35759f", width + 2.6, min(3, width * 0.45)), Stroke("#86c2e6", width, width * 0.19)))


def _road(width: float, ink: str) -> Way:
    return Way(
        "route", (Stroke(HALO, width + 6, 0, None, 0.5), Stroke("#74401f", width + 2.2, 2), Stroke(ink, width, 1))
    )


TRACK = Way("route", (Stroke(HALO, 6.4, 2, None, 0.8), Stroke("#6b3413", 3, 1, "9 6")))
STRAIT = Way("edge", (Stroke("#f0fafc", 9, 0, None, 0.7), Stroke("#1c4f80", 5.5, 1.4, "7 4.5")))
OTHER = Way("edge", (Stroke("#5b4a3a", 5, 1.5),))
WAYS = {
    "river": _river(8),
    "main_river": _river(10),
    "major_river": _river(10),
    "minor_river": _river(3.4),
    "sea_hexside": STRAIT,
    "water_hexside": STRAIT,
    "impassable": Way("edge", (Stroke(LIGHT, 10), Stroke("#7a1c16", 7, 2))),
    "road": _road(3.6, "#d68c4c"),
    "highway": _road(5.6, "#d44a34"),
    "primary_road": _road(3.6, "#f3c56a"),
    "secondary_road": TRACK,
    "track": TRACK,
    "tunnel": Way("route", (Stroke("#2b241d", 12, 3.5), Stroke(LIGHT, 4, 1.2, "5 6"))),
    "corps_boundary": Way("edge", (Stroke(HALO, 7.5, 3, None, 0.6), Stroke("#5b2f86", 4, 1.5, "11 6"))),
    "railway": Way("rail", (Stroke("#352c26", 4.8, 1.3), Stroke("#fbf6e6", 2.4, 0.6, "11 11"))),
    "bridge": Way("bridge"),
    "border": Way("border", (Stroke(HALO, 5.4, 2, None, 0.75), Stroke("#42201f", 3.2, 1.2, "13 4.5 3.4 4.5"))),
}
BRIDGE = path("M-10-6h20v12h-20z", "#f6ecd2") + path("M-14-10l4 4h20l4-4M-14 10l4-4h20l4 4", stroke=INK, width=2.6)


def ribbons(pen: Pen, grid: Grid, sides: Sequence[SideStyle]) -> str:
    """A band of each country's colour on its own side of the border."""
    border, drawn = grid.pairs("border"), []
    for country, hexes in grouped((hex for pair in border for hex in pair), lambda hex: hex.cell.country).items():
        ink = colour(next((side.colour for side in sides if side.name == country), None), "#77716a")
        own = lines(chains(between(a, b) for a, b in border if country in (a.cell.country, b.cell.country)))
        bands = [Stroke(ink, width, opacity=0.26) for width in (42, 22)]
        drawn.append(pen.within(rings(outline(hexes)), pen.strokes(own, bands)))
    return "".join(drawn)


def _route(hexes: list[Hex], bridged: set[Hex], aside: set[complex]) -> list[complex]:
    """The corners of a route, which a curve rounds. Away from bridges its zigzags are eased.

    It steps aside at the hexsides that another has taken.
    """
    points = [hexes[0].spot, *(hex.at for hex in hexes[1:-1]), hexes[-1].spot]
    for n, (before, hex, after) in enumerate(zip(hexes, hexes[1:], hexes[2:], strict=False), 1):
        if hex not in bridged:
            points[n] += ((before.at + after.at) / 2 - hex.at) * 0.4
            points[n] += 12j * unit(after.at - hex.at) * (hex.at + after.at in aside)
    return points


def ways(pen: Pen, grid: Grid, land: str) -> tuple[str, list[complex]]:
    """The lines, and points along them for names to keep clear of."""
    kinds = {kind: WAYS.get(kind, OTHER) for kind in dict.fromkeys(row.kind for row in grid.sheet.hexsides)}
    pairs = {kind: grid.pairs(kind) for kind in kinds}

    def running(*how: str) -> list[str]:
        return [kind for runs in how for kind, way in kinds.items() if way.runs == runs]

    def along(kind: str) -> list[list[complex]]:
        return chains(between(a, b) for a, b in pairs[kind])

    # Every river's banks are drawn before any river's water, so that two kinds flow together.
    courses = {kind: "".join(map(curve, along(kind))) for kind in running("river")}
    rivers = "".join(pen.strokes(data, [kinds[kind].strokes[n]]) for n in (0, 1) for kind, data in courses.items())
    drawn = [pen.within(land, rivers) if land else rivers]
    drawn += [pen.strokes(lines(along(kind)), kinds[kind].strokes) for kind in running("border", "edge")]
    spans = [pair for kind in running("bridge") for pair in pairs[kind]]
    drawn += [
        placed((a.at + b.at) / 2, pen.use(f"<g>{BRIDGE}</g>"), turn=degrees(phase(b.at - a.at))) for a, b in spans
    ]
    bridged = {hex for pair in spans for hex in pair}
    settled = {grid.named.get(place.hex) for place in grid.sheet.places}
    roads = {a.at + b.at for kind in running("route") for a, b in pairs[kind]}
    for kind in running("rail", "route"):
        # A route runs to the middle of a hex where one of another kind ends, so that the two meet.
        others = chains(pair for other in running("route") if other != kind for pair in pairs[other])
        met = {chain[end] for chain in others for end in (0, -1)}
        routes = chains(pairs[kind], (settled | met).__contains__)
        aside = roads if kinds[kind].runs == "rail" else set()
        drawn.append(
            pen.strokes("".join(curve(_route(route, bridged, aside)) for route in routes), kinds[kind].strokes)
        )
    return "".join(drawn), [(a.at + b.at) / 2 for found in pairs.values() for a, b in found]
