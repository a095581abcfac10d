"""Lettering: regions and rivers, the names of places, and hex numbers."""

from collections.abc import Iterable
from typing import NamedTuple

from wartable.board.sheet import Label
from wartable.picture.map.grid import COUNTER, HEX, Grid
from wartable.picture.map.places import SPREADS
from wartable.picture.shapes import Frame, Points, grouped
from wartable.picture.svg import INK, SERIF, Pen, breadth, group, placed, plain, tag, text

HALO = "#faf6e6"


class Lettering(NamedTuple):
    size: float
    ink: str
    spacing: float = 0
    capitals: bool = False  # or else italics
    opacity: float | None = None
    halo: str | None = None


REGION = Lettering(35, "#5d4022", 0.16, halo="#eee2c0")
LETTERINGS = {
    "country": Lettering(66, "#544228", 0.6, True, 0.42),
    "neutral": Lettering(36, "#46423c", 0.3, True, 0.62),
    "waters": Lettering(33, "#0c3a5e", 0.16),
    "corps": Lettering(21, "#4b2474", 0.16, True),
    "title": Lettering(50, INK, 0.22, True),
    "subtitle": Lettering(30, "#7d2c24"),
    "river": Lettering(27, "#1f6191", 0.16, halo="#eeeed4"),
    "sea": Lettering(44, "#2c648c", 0.3),
}


def labels(written: Iterable[Label], frame: Frame, origin: complex = 0) -> str:
    drawn = []
    for label in written:
        size, ink, spacing, capitals, opacity, halo = LETTERINGS.get(label.kind, REGION)
        at = origin + complex(label.x, label.y) * HEX
        if frame.grown(-size).holds(at):
            words = label.text.upper() if capitals else label.text
            spacing = min(spacing, 0.3) if len(words) > 9 else spacing
            slant = None if capitals else "italic"
            set = text(words, size * 0.34j, size, ink, spacing=spacing, halo=halo, opacity=opacity, font_style=slant)
            drawn.append(placed(at, set, turn=label.angle))
    return group(*drawn, font_family=SERIF)


def names(pen: Pen, grid: Grid, trace: Points) -> tuple[str, str]:
    """Those of towns, and those of cities, which are written over the counters. None is under its own hex's."""
    places = [(place, grid.named[place.hex]) for place in grid.sheet.places if place.hex in grid.named]
    taken: list[Frame] = []
    towns: list[str] = []
    cities: list[str] = []
    for place, hex in sorted(places, key=lambda pair: -SPREADS.get(pair[0].kind, 0)):
        city = place.kind in SPREADS
        size = min(56, max(19 if city else 17, (9.5 if city else 8.5) / pen.scale))
        words = place.name.upper() if city else place.name
        wide = breadth(words, size)
        near = [point for point in trace if abs(point - hex.at) < wide + HEX]
        others = [other.spot for _, other in places if other is not hex and abs(other.at - hex.at) < wide + HEX]
        clear = COUNTER / 2 + 4 + size * 0.36
        stands = [
            (hex.at + shift * wide + down * clear * 1j, abs(shift) * 7 + (down < 0) * (40 if city else 1))
            for shift in (0, -0.25, 0.25, -0.45, 0.45)
            for down in (1, -1)
        ] + [(hex.at + hand * (COUNTER / 2 + 4 + wide / 2), 20 if city else 10) for hand in (1, -1)]
        free = [
            (cost + sum(map(room.holds, near)) + 30 * sum(map(room.grown(12).holds, others)), room)
            for at, cost in stands
            if (room := Frame.centred(at, wide + 6, size * 0.9)).cut(grid.frame) == room
            and not any(map(room.meets, taken))
        ]
        if free:
            taken.append(room := min(free)[1])
            slant, faint = "italic" if place.kind == "site" else None, None if hex.cell.in_play else 0.45
            name = text(words, room.centre + size * 0.34j, size, halo=HALO, font_style=slant, opacity=faint)
            (cities if city else towns).append(name)
    return group(*towns, fill="#2b1f14", font_weight="400"), group(*cities, fill="#24170e")


def numbers(grid: Grid) -> str:
    rows = grouped((hex for hex in grid.hexes if hex.cell.in_play), lambda hex: round(hex.at.imag) - 36)
    drawn = (
        placed(y * 1j, *(tag("text", plain(hex.cell.hex), x=round(hex.at.real)) for hex in hexes))
        for y, hexes in rows.items()
    )
    return group(*drawn, font_size=11, font_weight="400", fill="#4a3a28")
