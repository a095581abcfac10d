"""A counter's face, in a square from (0, 0) to (100, 100)."""

from collections.abc import Sequence

from wartable.engine.views import Counter, Imprint, SideStyle
from wartable.picture.pieces.markers import chit
from wartable.picture.pieces.symbols import SILHOUETTES, SIZES, symbol
from wartable.picture.shapes import Frame, disc, hexagon, polygon, star
from wartable.picture.svg import (
    DARK,
    GREY,
    LIGHT,
    RED,
    SERIF,
    Pen,
    box,
    circle,
    colour,
    group,
    ink_on,
    lightness,
    path,
    placed,
    text,
)

CARD = Frame(0, 0, 100, 100)
BLANK = group(
    box(Frame(3, 4, 106, 108), "#1e1408", rx=11, fill_opacity=0.3),
    box(CARD, None, "#1c140c", 2, rx=8),
    path("M2.5 92V9Q2.5 2.5 9 2.5H92", stroke="#ffffff", width=2.4, stroke_opacity=0.45),
)
STAR, SUN = star(5, 4.1, 10.5), star(12, 5.6, 10)
ROUNDELS = {  # they tell nations apart without colour; any other has its letters
    "PRC": path(STAR, "#ffde45"),
    "ROC": path(SUN, "#ffffff"),
    "US": group(circle(0, 9.5, "#1b2c55", "#ffffff", 1.2), placed(0, path(STAR, "#ffffff"), size=0.8)),
    "JPN": circle(0, 8, "#c8202a"),
}
GAITS = {  # what lies behind the movement allowance
    "light": ("M0-18.5L17 0L0 18.5L-17 0Z", "#ffe36b"),
    "motorized": (disc(0, 15), "#ffffff"),
    "mechanized": ("M-14-15h28v30h-28z", DARK),
}
CUT_OFF = group(path("M0-21L21 15H-21Z", RED, LIGHT, 3), path("M0-8V2M0 9.4v.1", stroke=LIGHT, width=5))
TICK = group(circle(0, 11, DARK), path("M-5.5 .5l4 4 7-9", stroke=LIGHT, width=3))


def style_of(sides: Sequence[SideStyle], name: str | None) -> SideStyle:
    found = next((side for side in sides if side.name == name), SideStyle("", "", GREY))
    return SideStyle(found.name, found.letter, colour(found.colour))


def livery(counter: Counter, sides: Sequence[SideStyle]) -> tuple[str, str]:
    """Its ground and its ink."""
    ground = colour(counter.colours[0]) if counter.colours else style_of(sides, counter.side).colour
    return ground, colour(counter.colours and counter.colours[1], ink_on(ground))


def describe(counter: Counter) -> str:
    states = [counter.hex, "-".join(map(str, counter.ratings)), "reduced" if counter.reduced else "", *counter.tags]
    return ", ".join(filter(None, (counter.name, counter.side, *states)))


def label_of(counter: Counter) -> str:
    return counter.label or counter.id.split("-", 1)[-1]


def blank(pen: Pen, counter: Counter, sides: Sequence[SideStyle]) -> str:
    """All that shows of a counter under another."""
    return pen.use(BLANK, fill=livery(counter, sides)[0])


def face(pen: Pen, counter: Counter, sides: Sequence[SideStyle]) -> str:
    (ground, ink), style = livery(counter, sides), style_of(sides, counter.side)
    drawn = [blank(pen, counter, sides)]
    figures = ink
    if counter.reduced:
        stripe = ink if lightness(ground) > 0.7 and not counter.imprint else "#f8f0dc"
        drawn.append(box(Frame(1, 63, 99, 95), stripe))
        figures = ink_on(stripe)
    if counter.imprint:
        drawn += _imprinted(pen, counter, counter.imprint, figures)
    else:
        drawn += [text(style.letter, 13.5 + 21j, 19, font_family=SERIF), *_emblem(pen, counter)]
        drawn.append(group(*_ratings(counter), fill=figures))
    if counter.badge:
        drawn.append(_plaque(counter.badge, 85.5 + 16j))
    if counter.spent:
        drawn.append(box(CARD, "#c4c2be" if lightness(ink) < 0.05 else "#5f5b54", rx=8, fill_opacity=0.4))
        drawn.append(placed(13 + 14j if counter.imprint else 88 + 44j, pen.use(TICK)))
    if counter.supply and not counter.supply.supplied:
        drawn.append(placed(1 + 46j, pen.use(CUT_OFF)))
    drawn += [placed(n * 35 - 1 - 2j, chit(kind, None, style.colour), size=1.1) for n, kind in enumerate(counter.chits)]
    return group(*drawn, fill=ink)


def _plaque(figure: object, at: complex) -> str:
    return path(polygon(hexagon(at, 13.5)), "#ffffff", DARK, 1.5) + text(figure, at + 7j, 20, DARK, room=19)


def _emblem(pen: Pen, counter: Counter) -> list[str]:
    """A silhouette under its name, or a framed symbol with its size above and its name beside it."""
    label = label_of(counter)
    if counter.symbol in SILHOUETTES:
        squeeze = "translate(50 41.5)scale(.62 .53)" if counter.aircraft else "translate(50 44)scale(.7)"
        shape = pen.use(path(SILHOUETTES[counter.symbol], None, fill_rule="nonzero"), transform=squeeze)
        return [text(label, (48 if counter.badge else 57) + 17.5j, 15, room=48 if counter.badge else 68), shape]
    name = (
        text(label, 12.5 + 47j, 18, room=18)
        if len(label) < 3
        else placed(17.5 + 43j, text(label, 0, 14, room=38), turn=-90)
    )
    size = text(SIZES.get(counter.size), 50 + 17.5j, 16)
    return [size, placed(50 + 39j, pen.use(symbol(counter.symbol)), size=0.345), name]


def _ratings(counter: Counter) -> list[str]:
    figures = [*map(str, counter.ratings)]
    if not (counter.boxed and figures):
        return [text("-".join(figures), 50 + 90j, 34, room=88)]
    plate = box(Frame(68, 63.5, 94, 93.5), "#c01f1f", LIGHT, 1.6, rx=2.5)
    return [text("-".join(figures[:-1]), 35 + 90j, 34, room=58), plate, text(figures[-1], 81 + 89j, 30, LIGHT, room=23)]


def _imprinted(pen: Pen, counter: Counter, imprint: Imprint, ink: str) -> list[str]:
    """A modern counter: an aircraft, a craft, troops, or a service that does not fight."""
    nation = pen.use(ROUNDELS.get(imprint.nation, "")) or text(imprint.nation, 5j, 13, room=22)
    band = path("M0 24V8Q0 0 8 0H92Q100 0 100 8V24Z", "#3a0906") * (imprint.nation == "PRC")
    drawn = [band, placed(13.5 + 14j, nation), text(counter.label, 60 + 19.5j, 19, room=68)]
    shape = path(SILHOUETTES.get(counter.symbol, ""), None, fill_rule="nonzero")
    if imprint.corners:
        drawn.append(pen.use(shape, transform="translate(50 43.5)rotate(-90)scale(.4 .52)"))
        drawn.append(text(imprint.corners[0], 14 + 52j, 23, room=22))
        drawn.append(_plaque(imprint.corners[1], 85 + 44j) if imprint.corners[1] != "0" else "")
    elif shape:
        drawn.append(placed(50 + 45j, pen.use(shape), size=0.74))
    else:
        at, size = (48 + 47j, 0.29) if imprint.gait else (50 + 43j, 0.33) if counter.ratings else (50 + 59j, 0.46)
        drawn.append(placed(at, pen.use(symbol(counter.symbol, colour(imprint.colour, LIGHT))), size=size))
    if imprint.gait:
        drawn += [text(SIZES.get(counter.size), 48 + 30.5j, 12), text(imprint.stacking, 13 + 54j, 21, room=18)]
        drawn.append(_plaque(imprint.efficiency, 86 + 45j))
    captions = [] if imprint.gait else imprint.captions
    pitch = 93 / max(1, len(counter.ratings))
    for n, rating in enumerate(counter.ratings):
        x = 3.5 + (n + 0.5) * pitch
        if n == 2 and imprint.gait in GAITS:
            plate, ground = GAITS[imprint.gait]
            drawn.append(placed(x + 79.5j, path(plate, ground, DARK), text(rating, 9.5j, 27, ink_on(ground), room=22)))
        else:
            drawn.append(text(rating, x + (85j if captions else 90j), 26 if captions else 32, ink, room=pitch - 5))
        if n < len(captions):
            drawn.append(text(captions[n], x + 94.5j, 9.5, ink, room=pitch - 2))
    if imprint.damage:
        drawn.append(placed(68 + 33j, chit("damage", str(imprint.damage), GREY), size=0.85))
    return drawn
