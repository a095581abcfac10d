"""Cities as street blocks, towns as ringed dots, and the badges of airfields, ports and the like."""

from cmath import rect
from functools import cache
from math import ceil
from random import Random

from wartable.picture.map.grid import SEA, Grid, Hex
from wartable.picture.shapes import Frame, rings, unit
from wartable.picture.svg import DARK, INK, LIGHT, Pen, box, circle, group, path, placed, text

BLOCK = 10
SPREADS = {"city": 31, "urban": 45}  # how far the streets reach; any other place but a site is a dot
PLANE = "M0-9L1.4-7V-3L8.6 1.4V3.4L1.4 1.2V5.2L3.8 7V8.4L0 7.4L-3.8 8.4V7L-1.4 5.2V1.2L-8.6 3.4V1.4L-1.4-3V-7Z"
ANCHOR = "M0-4.4V7.6M-3.6-2H3.6M-6.6 2.2Q-5.4 7.4 0 7.6Q5.4 7.4 6.6 2.2M0-4.4a1.8 1.8 0 1 1 .1 0"
WORKS = ("#7d2c24", path("M-7 6V-7.5H-4V-1L1.2-4V-1L7-4V6Z", LIGHT))
BADGES = {
    "port": ("#1f6191", path(ANCHOR, stroke=LIGHT, width=1.7)),
    "airfield": ("#4b5560", path(PLANE, LIGHT)),
    "airbase": ("#a3271f", path(PLANE, LIGHT)),
    "oil": (DARK, path("M0-8.6C2-4.6 5.4-1.4 5.4 2.4A5.4 5.4 0 0 1-5.4 2.4C-5.4-1.4-2-4.6 0-8.6Z", LIGHT)),
    "installation": WORKS,
    "factory": WORKS,
}
EXIT = path("M-20-7H2V-16L23 0L2 16V7H-20Z", "#b3402a", LIGHT, 3)


@cache
def settlement(kind: str) -> str:
    if kind == "site":
        return ""
    if kind not in SPREADS:
        return group(circle(0, 10, LIGHT, INK, 2.6), circle(0, 4.6, "#8f2f27"))
    random, spread = Random(kind), SPREADS[kind]
    span = range(-ceil(spread / BLOCK) * BLOCK, spread, BLOCK)
    plots = [(x, y) for x in span for y in span if abs(complex(x + 5, y + 5)) < spread * random.uniform(0.8, 1.12)]
    roofs = ("#4d4a4c", "#66605f", "#3b393d") if kind == "urban" else ("#8f2f27", "#a8473a", "#6f2a25")
    plans = ("h8v8h-8z", "h8v8h-8z", "h3v8h-3zm5 0h3v6h-3z", "h8v3h-8zm0 5h5v3h-5z")
    blocks = [f"M{x + 1} {y + 1}{random.choice(plans)}" for x, y in plots]
    random.shuffle(blocks)
    streets = "".join(f"M{x} {y}h10v10h-10z" for x, y in plots)
    paving = "#d2cbbf" if kind == "urban" else "#e6bfa0"
    return group(path(streets, paving, paving, 2), *(path("".join(blocks[n::3]), roofs[n]) for n in range(3)))


def badge(feature: str) -> str:
    ground, sign = BADGES[feature]
    return group(circle(0, 12, ground, LIGHT, 1.5), sign)


def cities(pen: Pen, grid: Grid) -> str:
    """They fill their hexes, and so count as land."""
    built = [place for place in grid.sheet.places if place.kind in SPREADS and place.hex in grid.named]
    return "".join(
        placed(grid.named[place.hex].at, pen.use(settlement(place.kind)), turn=Random(place.hex).randrange(360))
        for place in built
    )


def city_dots(grid: Grid) -> str:
    built = (grid.named.get(place.hex) for place in grid.sheet.places if place.kind in SPREADS)
    return path(rings(Frame.centred(hex.at, 26, 26).ring for hex in built if hex), INK, LIGHT, 3)


def signs(pen: Pen, grid: Grid) -> str:
    """Towns and badges."""
    drawn = [
        placed(grid.named[place.hex].spot, pen.use(settlement(place.kind)), size=round(max(1, 0.3 / pen.scale), 2))
        for place in grid.sheet.places
        if place.kind not in SPREADS and place.hex in grid.named
    ]
    capacities = {place.hex: place.capacity for place in grid.sheet.places}
    for hex in grid.hexes:
        if hex.cell.features:
            drawn += _badges(pen, grid, hex, capacities.get(hex.cell.hex))
    return "".join(drawn)


def _badges(pen: Pen, grid: Grid, hex: Hex, capacity: int | None) -> list[str]:
    """In the corners, where a counter leaves them in sight. A port chooses first, and the rest keep out of the sea."""
    drawn = []
    if hex.has("exit_edge"):
        gaps = [abs(edge - at) for edge, at in zip(grid.frame, (hex.at.real, hex.at.imag) * 2, strict=True)]
        turn = 180 + 90 * gaps.index(min(gaps))
        drawn.append(placed(hex.spot, placed(rect(26, 0), EXIT), turn=turn % 360))
    free = [3, 4, 5, 1, 2, 0] if grid.pointy else [3, 0, 2, 1, 4, 5]
    for feature in filter(hex.has, BADGES):
        wet = [n for n in free if any(near and near.has(SEA) for near in (hex.around[n], hex.around[n - 1]))]
        corner = next((n for n in free if feature == "port" or n not in wet), free[0])
        free.remove(corner)
        under = ""
        if feature == "port" and capacity:
            under = box(Frame(-29, -9.5, 0, 9.5), LIGHT, "#1f6191", 1.4, rx=9.5) + text(
                capacity, -19 + 6j, 17, "#123c5c"
            )
        elif feature != "port" and hex.has("hardened"):
            under = circle(0, 16, DARK)
        drawn.append(placed(hex.at + 43 * unit(hex.corners[corner] - hex.at), under, pen.use(badge(feature)), size=1.1))
    return drawn
