"""Writing SVG. Every attribute and every word passes through here, and is escaped.

There is no style sheet, since one inline picture's would reach the whole page.
"""

import hashlib
import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from wartable.picture.shapes import Frame, Points, figure, line, xy

PAPER, INK, DARK, LIGHT, RED, GREY = "#f3ecd9", "#33261a", "#1d1712", "#fffaf0", "#b91c1c", "#8a8478"
SANS = "'Source Sans 3',Segoe UI,Helvetica,Arial,Liberation Sans,DejaVu Sans,sans-serif"
SERIF = "'Source Serif 4',Georgia,Liberation Serif,DejaVu Serif,serif"

OWN = "\ue000"  # begins every id until `document` knows the whole picture
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ue000\ufffe\uffff]")
_EMS = {
    letter: em
    for letters, em in ((" .,:;'/()!|iljI", 0.27), ("frt-*", 0.36), ("DGHNOQU", 0.68), ("mw", 0.8), ("MW", 0.9))
    for letter in letters
}

Value = str | float | None


class Reference(str):
    """An attribute that was made here, and holds an id."""


def plain(words: str) -> str:
    return escape(_UNWRITABLE.sub("", words))


def tag(name: str, *children: str, **attributes: Value) -> str:
    """`stroke_width` is written `stroke-width`, and an attribute that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items() if value is not None
    )
    body = "".join(children)
    return f"<{name}{written}>{body}</{name}>" if body else f"<{name}{written}/>"


def _value(value: str | float) -> str:
    return value if isinstance(value, Reference) else plain(value) if isinstance(value, str) else figure(value, 2)


def group(*children: str, **attributes: Value) -> str:
    return tag("g", *children, **attributes) if any(children) else ""


def placed(at: complex, *children: str, size: float = 1, turn: float = 0, **attributes: Value) -> str:
    moves = [f"translate({xy(at)})" if at else "", f"rotate({figure(turn)})" if turn else ""]
    transform = "".join(moves) + (f"scale({size:.5g})" if size != 1 else "")
    return group(*children, transform=transform or None, **attributes)


def titled(words: str) -> str:
    """What pointing at its group shows."""
    return tag("title", plain(words))


def path(data: str, fill: str | None = "none", stroke: str | None = None, width: Value = None, **more: Value) -> str:
    return tag("path", d=data, fill=fill, stroke=stroke, stroke_width=width, **more) if data else ""


def box(frame: Frame, fill: str | None = "none", stroke: str | None = None, width: Value = None, **more: Value) -> str:
    place = {"x": frame.left or None, "y": frame.top or None, "width": frame.width, "height": frame.height}
    return tag("rect", **place, fill=fill, stroke=stroke, stroke_width=width, **more)


def circle(at: complex, radius: float, fill: str, stroke: str | None = None, width: Value = None, **more: Value) -> str:
    place = {"cx": at.real or None, "cy": at.imag or None, "r": radius}
    return tag("circle", **place, fill=fill, stroke=stroke, stroke_width=width, **more)


def breadth(words: str, size: float, spacing: float = 0) -> float:
    """The width that words are set to, whichever font the viewer has."""
    ems = sum(_EMS.get(letter) or (0.61 if letter.isupper() else 0.53) for letter in words)
    return size * (ems + spacing * max(0, len(words) - 1))


def text(
    words: object,
    at: complex,
    size: float,
    fill: str | None = None,
    *,
    room: float = 1e9,
    spacing: float = 0,
    halo: str | None = None,
    **more: Value,
) -> str:
    """Centred on a point of its baseline, unless it has another `text_anchor`. It is squeezed into its `room`."""
    written = "" if words is None else str(words)
    if not written:
        return ""
    if len(written) > 1:
        wide = breadth(written, size, spacing)
        size *= min(1, room / wide / 0.8)
        more |= {"textLength": round(min(room, wide), 1), "lengthAdjust": None if spacing else "spacingAndGlyphs"}
    if halo:
        more |= {"stroke": halo, "stroke_width": round(size / 5, 1), "paint_order": "stroke"}
    x, y = round(at.real, 1) or None, round(at.imag, 1) or None
    return tag("text", plain(written), x=x, y=y, font_size=round(size, 1), fill=fill, **more)


def colour(given: str | None, otherwise: str = GREY) -> str:
    """A colour from a game or a pack, which could otherwise name a file."""
    return given if given and re.fullmatch("#[0-9a-fA-F]{6}", given) else otherwise


def _channels(of: str) -> bytes:
    return bytes.fromhex(of[1:])


def mix(a: str, b: str, share: float) -> str:
    return "#" + bytes(round(x + (y - x) * share) for x, y in zip(_channels(a), _channels(b), strict=True)).hex()


def lightness(of: str) -> float:
    red, green, blue = (float((channel / 255) ** 2.2) for channel in _channels(of))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(ground: str) -> str:
    return DARK if lightness(ground) > 0.21 else LIGHT


class Stroke(NamedTuple):
    colour: str
    width: float
    least: float = 0  # in pixels
    dash: str | None = None
    opacity: float | None = None


class Pen:
    """Keeps the definitions that a picture's parts share. `scale` is the pixels to a unit."""

    def __init__(self, scale: float = 1) -> None:
        self.scale = scale
        self.definitions: dict[str, str] = {}  # ids, by what they define

    def copy(self) -> "Pen":
        twin = Pen(self.scale)
        twin.definitions = self.definitions.copy()
        return twin

    def define(self, element: str) -> str:
        return self.definitions.setdefault(element, f"{OWN}{len(self.definitions)}")

    def url(self, element: str) -> Reference:
        return Reference(f"url(#{self.define(element)})")

    def use(self, element: str, **attributes: Value) -> str:
        return tag("use", href=Reference(f"#{self.define(element)}"), **attributes) if element else ""

    def shape(self, data: str, fill: str = "none", **attributes: Value) -> str:
        """A path that is drawn more than once."""
        return self.use(path(data, None), fill=fill, **attributes)

    def strokes(self, data: str, strokes: Iterable[Stroke]) -> str:
        return "".join(
            self.shape(
                data,
                stroke=each.colour,
                stroke_width=max(each.width, each.least / self.scale),
                stroke_dasharray=each.dash,
                stroke_linecap="butt" if each.dash else None,
                stroke_opacity=each.opacity,
            )
            for each in strokes
        )

    def within(self, data: str, *children: str) -> str:
        if not data or not any(children):
            return ""
        return group(*children, clip_path=self.url(tag("clipPath", self.use(path(data, None), clip_rule="evenodd"))))

    def stamps(self, art: str, points: Points) -> str:
        """The art at each point, for a few bytes a point."""
        if not points or not art:
            return ""
        marker = self.url(tag("marker", art, markerUnits="userSpaceOnUse", overflow="visible"))
        return path(line([points[0], *points, points[-1]]), marker_mid=marker)

    def hatching(self, ink: str, gap: float, width: float) -> Reference:
        bar = path(f"M{figure(gap / 2)} 0v{figure(gap)}", stroke=ink, width=width)
        tile = tag("pattern", bar, width=gap, height=gap, patternUnits="userSpaceOnUse", patternTransform="rotate(45)")
        return self.url(tile)

    def document(self, width: int, height: int, name: str, *children: str) -> str:
        """The ids come from the content, so that two different pictures on one page share none."""
        defined = (re.sub(r"^<\w+", rf'\g<0> id="{id}"', element) for element, id in self.definitions.items())
        drawn = tag(
            "svg",
            tag("defs", *defined),
            *children,
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            role="img",
            aria_label=name,
            font_family=SANS,
            font_weight="700",
            text_anchor="middle",
            text_rendering="geometricPrecision",
            fill_rule="evenodd",
            stroke_linejoin="round",
            stroke_linecap="round",
        )
        return drawn.replace(OWN, f"w{hashlib.sha256(drawn.encode()).hexdigest()[:8]}-")
