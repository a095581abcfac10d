"""A position on an open table: stands, wrecks, smoke, light and obstacles."""

from collections.abc import Sequence
from random import Random

from wartable.engine.views import Board, Counter, Position, SideStyle
from wartable.engine.views.tabletop import Mark, Stance
from wartable.picture.map.table import frame_of, point
from wartable.picture.pieces.counters import describe, style_of
from wartable.picture.pieces.models import miniature
from wartable.picture.shapes import Frame, disc, lines, rings, star
from wartable.picture.svg import DARK, LIGHT, RED, Pen, box, circle, group, ink_on, mix, path, placed, text, titled

BASE = Frame(-48, -48, 48, 48)
FAR = ("M-46 46V-30L0-66L46-30V46Z", "M0-70L36-33A49 49 0 1 1-36-33Z")  # a base that is too small to read
DOT = 8  # pixels, below which a stand is one
GLOOM = {"twilight": 0.14, "night": 0.3}


def stand(pen: Pen, counter: Counter, stance: Stance, sides: Sequence[SideStyle], far: bool = False) -> str:
    """In a square from -50 to 50, turned to its facing. A side is told by its corners as well as by its colour."""
    colour = style_of(sides, counter.side).colour
    if stance.destroyed:
        hulk = placed(0, pen.use(miniature(counter.symbol, mix("#2c2622", colour, 0.22))), turn=stance.facing + 20)
        flame = path("M0 10q-14-6-6-20q2 6 6 4q-2-10 6-16q0 10 6 16q4 12-12 16", "#ffc23a", "#e2541b", 3)
        return circle(0, 40, "#1c1610", opacity=0.3) + hulk + flame
    round = counter.side != sides[0].name
    if far:
        outline = path(FAR[round], mix(colour, "#33302a", 0.3 * counter.spent), LIGHT, 9)
        model = placed(0, pen.use(miniature(counter.symbol, LIGHT)), size=0.95)
        return placed(0, pen.use(outline), model, turn=stance.facing) + _badges(stance)
    base = group(
        box(BASE.moved(4 + 5j), "#0e0c06", rx=28 if round else 3, opacity=0.35),
        box(BASE, colour, DARK, 3, rx=28 if round else 3),
        box(Frame(-42, -42, 42, 24), mix("#ece0b4", colour, 0.09), rx=21 if round else 1),
        path("M-19-42L0-63L19-42Z", DARK if round else LIGHT, LIGHT if round else DARK, 2.5),
    )
    turned = [
        path("M-24 66L0 55L24 66M-24 80L0 69L24 80", stroke=LIGHT, width=6) if stance.moving else "",
        pen.use(base),
        placed(-9j, pen.use(miniature(counter.symbol, mix("#5f7040", colour, 0.14))), size=0.86),
        placed(36j, text(counter.label, 8j, 23, ink_on(colour), room=72), turn=180 * (90 < stance.facing < 270)),
        box(BASE, "#2e2c28", rx=28 if round else 3, opacity=0.3) if counter.spent else "",
        path("M-54 8V-40L-40-54H40L54-40V8", "none", "#8a7448", 13, stroke_dasharray="7 14") if stance.dug_in else "",
        path(star(6, 6, 19, -54j), "#ffd21f", "#e2541b", 2.5) if stance.fire else "",
    ]
    return placed(0, *turned, turn=stance.facing) + _badges(stance)


def _dot(pen: Pen, counter: Counter, stance: Stance, sides: Sequence[SideStyle]) -> str:
    """For a table so large that a stand would be lost on it."""
    colour, wide = style_of(sides, counter.side).colour, 6 / pen.scale
    fill, rim = (DARK, colour) if stance.destroyed else (colour, LIGHT)
    return pen.use(
        box(Frame.centred(0, wide, wide), fill, rim, wide / 8, rx=wide / 2 * (counter.side != sides[0].name))
    )


def _badges(stance: Stance) -> str:
    """Those that stay upright."""
    drawn = []
    if stance.hq or stance.broken:
        flag = path("M-42-62l34 10l-34 11z", LIGHT if stance.broken else "#ffd21f", DARK, 2.5)
        drawn += [flag, path("M-42-20v-43", stroke=DARK, width=4)]
    if stance.suppression:
        drawn.append(
            placed(38 - 38j, path(star(9, 14, 21), "#ffb62e", DARK, 2), text(stance.suppression, 8j, 22, DARK))
        )
    if stance.pinned or stance.repulsed:
        letter, ground = ("R", RED) if stance.repulsed else ("P", "#f6cf2e")
        drawn.append(placed(-42, path("M0-19L19 0L0 19L-19 0Z", ground, DARK, 2), text(letter, 7j, 20, ink_on(ground))))
    if stance.passenger:
        soldier = path(disc(-5j, 4) + "M-7 8V4q0-4 4-4h6q4 0 4 4V8Z", DARK)
        drawn.append(placed(42, circle(0, 13, LIGHT, DARK, 2), soldier))
    return "".join(drawn)


def _mark(mark: Mark) -> str:
    frame = Frame.centred(0, mark.width, mark.depth)
    if mark.kind == "light":
        return circle(0, mark.width / 2, "#fff4b0", "#fff4b0", 10, fill_opacity=0.3)
    across, down = (max(1, min(24, round(side / 70))) for side in (mark.width, mark.depth))
    cells = [
        frame.corner + complex((x + 0.5) * mark.width / across, (y + 0.5) * mark.depth / down)
        for x in range(across)
        for y in range(down)
    ]
    if mark.kind == "smoke":
        random = Random(str(mark.centre))
        puffs = [
            disc(at + complex(random.uniform(-18, 18), random.uniform(-18, 18)), random.uniform(45, 75)) for at in cells
        ]
        return "".join(path("".join(puffs[n::2]), "#f2f2ee", fill_rule="nonzero", opacity=0.62) for n in (0, 1))
    wired = [at for at in cells if mark.kind == "anti-personnel" or (mark.kind == "obstacle" and at.imag > 0)]
    teeth = rings(Frame.centred(at, 36, 36).ring for at in cells if at not in wired)
    wire = "".join(disc(at + aside, 19) for at in wired for aside in (-14, 14))
    ground = box(frame, "#4a3a22", DARK, 6, fill_opacity=0.25, stroke_dasharray="20 18")
    return ground + path(teeth, "#d4d0c4", "#3c362c", 5) + path(wire, stroke="#2a2622", width=5)


def field(pen: Pen, board: Board, position: Position) -> str:
    assert board.tabletop
    frame, size = frame_of(board.tabletop), board.tabletop.stand_size / 100
    far = board.tabletop.stand_size * pen.scale < 22
    ground: list[str] = []
    sky: list[str] = []
    if position.field:
        if position.field.light in GLOOM:
            ground.append(box(frame, "#101c40", opacity=GLOOM[position.field.light]))
        for side, edge in position.field.edges.items():
            ends = frame.ring[:2] if edge == "north" else frame.ring[2:]
            ground.append(path(lines([ends]), stroke=style_of(board.sides, side).colour, width=10 / pen.scale))
        for mark in position.field.marks:
            art = placed(point(mark.centre), titled(mark.label), _mark(mark), turn=mark.angle)
            (sky if mark.kind == "smoke" else ground).append(art)
    standing = [(counter, counter.stance) for counter in position.counters if counter.stance]
    if size * 100 * pen.scale < DOT:
        dots = (
            placed(point(stance.at), titled(describe(counter)), _dot(pen, counter, stance, board.sides))
            for counter, stance in standing
            if stance.at
        )
        return pen.within(rings([frame.ring]), *ground, *sky) + "".join(dots)
    drawn = [
        placed(point(stance.at), titled(describe(counter)), stand(pen, counter, stance, board.sides, far), size=size)
        for counter, stance in sorted(standing, key=lambda pair: not pair[1].destroyed)
        if stance.at
    ]
    return pen.within(rings([frame.ring]), *ground, *sky) + "".join(drawn)
