"""The charts and holding boxes that lie beside the sheets."""

from cmath import rect

from wartable.board.sheet import Display
from wartable.picture.map.grid import HEX, frame_of
from wartable.picture.map.names import labels
from wartable.picture.shapes import Frame, curve, rings, unit
from wartable.picture.svg import INK, LIGHT, PAPER, SERIF, Pen, Stroke, box, group, ink_on, mix, path, text

WATER, LAND, NAVY = "#b4d0de", "#e6dab2", "#1b3f63"
HEAD = 46  # of a box, where its name is
LANES = {
    "shore": (Stroke("#6b5a34", 34), Stroke("#f1dc9a", 28)),
    "sea": (Stroke(LIGHT, 13, opacity=0.85), Stroke(NAVY, 6.5, 1.4)),
}
FLOORS = {"sea": "#8ab5d0", "inshore": "#c7e6e9", "land": "#d5dfa6", "box": "#f1ecd8"}


def _facing(box: Frame, other: Frame) -> complex:
    """Where a lane starts within one box on its way to another: facing it squarely, if they overlap."""
    own = box.grown(-34)
    return own.nearest(own.cut(other.grown(-34) if other.width else other).centre)


def _lanes(pen: Pen, display: Display, origin: complex) -> str:
    frames = {berth.box: frame_of(berth.frame, origin) for berth in display.berths}
    courses, heads = dict.fromkeys(LANES, ""), []
    for lane in display.lanes:
        a, b = frames.get(lane.a), frames.get(lane.b or "")
        via = [origin + complex(*point) * HEX for point in lane.via]
        if a is None or not (b or via):
            continue
        points = [_facing(a, Frame.around(via[:1]) if via else b or a), *via]
        if b:
            points.append(_facing(b, Frame.around(via[-1:]) if via else a))
        else:
            tip, heading = points[-1], unit(points[-1] - points[-2])
            heads.append([tip, *(tip + heading * rect(38, turn) for turn in (2.6, -2.6))])
            points[-1] -= heading * 20
        courses[lane.kind] += curve(points, 40)
    return "".join(pen.strokes(courses[kind], LANES[kind]) for kind in LANES) + path(rings(heads), NAVY, LIGHT, 3)


def chart(pen: Pen, display: Display) -> str:
    frame = frame_of(display.frame)
    land = rings([frame.corner + complex(*xy) * HEX for xy in ring] for part in display.land for ring in part)
    drawn = [
        pen.within(
            rings([frame.ring]),
            box(frame, WATER),
            pen.strokes(land, [Stroke("#ecf8fa", width, opacity=0.3) for width in (44, 18)]),
            pen.shape(land, LAND, stroke="#5d87a1", stroke_width=2),
            labels(display.labels, frame, frame.corner),
        ),
        box(frame, stroke=INK, width=1.2 / pen.scale),
        _lanes(pen, display, frame.corner),
    ]
    if display.key:
        card = Frame(0, 0, 1080, 240).moved(frame.corner + complex(*display.key) * HEX)
        title = text(display.title.upper(), card.centre - 5j, 80, INK, room=980, spacing=0.2)
        subtitle = text(display.subtitle, card.centre + 70j, 40, "#7d2c24", room=980, font_style="italic")
        drawn += [box(card, PAPER, INK, 5), box(card.grown(-11), stroke=INK, width=1.6)]
        drawn.append(group(title, subtitle, font_family=SERIF))
    return "".join(drawn)


def berth(name: str, kind: str, frame: Frame, colour: str) -> str:
    """A box, in the colour of its side."""
    holding, upright = kind == "box", kind in ("box", "land")
    floor = mix(FLOORS[kind], colour, 0.08) if holding else FLOORS[kind]
    title = text(
        name.upper() if upright else name,
        frame.corner + 18 + (31j if holding else 36j),
        27 if upright else 30,
        ink_on(colour) if holding else "#182f45",
        room=frame.width - 36,
        text_anchor="start",
        font_family=SERIF,
        font_style=None if upright else "italic",
    )
    head = box(frame._replace(bottom=frame.top + HEAD - 4), colour, rx=5) if holding else ""
    return box(frame, floor, colour, 4, rx=rounding(kind)) + head + title


def rounding(kind: str) -> int:
    return {"box": 5, "land": 14}.get(kind, 30)
