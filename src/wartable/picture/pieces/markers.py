"""Markers, each around its centre: what one does to its whole hex, and the chit that stays in sight beside counters."""

from wartable.picture.pieces.symbols import SILHOUETTES
from wartable.picture.shapes import Frame, star
from wartable.picture.svg import DARK, LIGHT, RED, box, breadth, circle, ink_on, path, placed, text

YELLOW, AMBER, ORANGE = "#f6cf2e", "#ffb62e", "#c2410c"
BURST = star(9, 12, 18.5)
CLOUD = "M-10 5a6 6 0 0 1-.5-12a9 9 0 0 1 17-1.5a6.8 6.8 0 0 1 3 13.5Z"
BLADE = "M-3 5.2L-10 17.3A20 20 0 0 0 10 17.3L3 5.2A6 6 0 0 1-3 5.2Z"
SHIELDS = "M-12-10H12V2Q12 10 0 14.5Q-12 10-12 2Z", "M-12-10H12V17L0 10.5L-12 17Z"  # of each side
ROCKET = "M0-16Q3.6-11 3.6-6V6L8 12V14L2 11H-2L-8 14V12L-3.6 6V-6Q-3.6-11 0-16Z"
TILE = Frame(-15, -15, 15, 15)


def _trefoil(ink: str) -> str:
    return circle(0, 3.6, ink) + "".join(placed(0, path(BLADE, ink), turn=turn) for turn in (0, 120, 240))


def _disc(ground: str, figure: str | None, rim: str = LIGHT) -> str:
    return circle(0, 14, ground, rim, 2.4) + text(figure, 6j, 17, ink_on(ground), room=21)


def stain(kind: str, hex: str, colour: str) -> str:
    """`hex` is the path data of its outline."""
    match kind:
        case "irradiated" | "contaminated":
            rim = path(hex, "#261e16", DARK, 7, fill_opacity=0.6) + _dashed(hex, YELLOW)
            return rim + circle(0, 25, YELLOW, DARK, 2) + _trefoil(DARK)
        case "interdiction":
            return path(hex, "#d65a14", LIGHT, 5, fill_opacity=0.14) + _dashed(hex, ORANGE)
        case "target_destroyed" | "mines":
            return path(hex, "#281e16", opacity=0.2)
        case "control":
            return path(hex, stroke=colour, width=3, opacity=0.5) + path("M-31-5V-26l16 5.5l-16 5.5", colour, DARK, 2)
        case "beachhead":
            return path(hex, stroke=LIGHT, width=8) + path(hex, stroke=colour, width=5)
        case "clearing":
            return _dashed(hex, "#e8890c")
        case "nuclear":
            return path(hex, RED, LIGHT, 7, fill_opacity=0.14) + _dashed(hex, RED)
    return ""


def _dashed(hex: str, ink: str) -> str:
    return path(hex, stroke=ink, width=5, stroke_dasharray="8.9", stroke_linecap="butt")


def chit(kind: str, value: str | None, colour: str) -> str:
    """One on a hexside is crossed from left to right. It is empty for a kind that has none."""
    tile, ink = box(TILE, colour, LIGHT, 2.4, rx=4), ink_on(colour)
    cross = path("M-5-5L5 5M-5 5L5-5", stroke=AMBER, width=3.4)
    match kind:
        case "interdiction":
            return _disc(ORANGE, f"+{value}") if value else _disc(ORANGE, None) + box(Frame(-8, -3, 8, 3), LIGHT)
        case "target_destroyed" | "ruin":
            return path(BURST, DARK, LIGHT, 2) + cross
        case "damage":
            return path(BURST, AMBER, DARK, 1.8) + text(value, 6.5j, 19, DARK, room=20)
        case "mines":
            horns = path("M0-16V16M-16 0H16M-11-11L11 11M-11 11L11-11", stroke=DARK, width=3.6)
            return horns + circle(0, 12, DARK) + text(value, 7j, 19, YELLOW, room=18)
        case "beachhead":
            return tile + path("M0-11L8-2H3V3H-3V-2H-8Z", ink) + path("M-10 8.5q2.5-4 5 0t5 0t5 0t5 0", "none", ink, 2)
        case "clearing":
            return box(TILE, LIGHT if value else "#f5a623", DARK, 2.2, rx=4) + text(value or "?", 9j, 25, DARK, room=24)
        case "nuclear":
            return circle(0, 18, RED, LIGHT, 2) + placed(0, _trefoil(LIGHT), size=0.72)
        case "overcast":
            return circle(0, 18, "#8794a1", LIGHT, 2) + placed(3j, path(CLOUD, LIGHT), size=0.85)
        case "storm":
            bolt = path("M2-4L-6 7H-1L-3 16L7 3H2L5-4Z", YELLOW, "#2c3646")
            return circle(0, 18, "#2c3646", LIGHT, 2) + placed(-1j, path(CLOUD, "#c9d2dc"), size=0.85) + bolt
        case "bridge_demolished":
            planks = path("M-11-4H11M-11 4H11", stroke=DARK, width=2)
            return _disc(LIGHT, None, RED) + planks + path("M-7-8L7 8M-7 8L7-8", stroke=RED, width=4)
        case "temporary_bridge":
            floats = path("M-9-10v20M0-10v20M9-10v20", stroke="#4d7fa3", width=5.6)
            return box(TILE, LIGHT, DARK, 1.6, rx=6) + floats + box(Frame(-20, -4.5, 20, 4.5), "#e2b765", DARK, 1.6)
        case "target_1" | "target_2":
            return _disc(LIGHT, f"-{kind[-1]}", RED)
        case "detected":
            return (
                _disc("#ffe36b", None, DARK) + path("M-11 0Q0-13 11 0Q0 13-11 0Z", LIGHT, DARK, 2) + circle(0, 4, DARK)
            )
        case "area_detected":
            return _disc("#ffe36b", "A", DARK)
        case "point_detected":
            return _disc(RED, "P", DARK)
        case "isolated":
            return _disc(DARK, None) + circle(0, 8.5, "none", "#ff6a3d", 2.6) + circle(0, 3.5, LIGHT)
        case "missiles":
            return tile + placed(0, path(ROCKET, ink), turn=225) + _count(value)
        case "salvo":
            return tile + path(SILHOUETTES["sag"], ink, transform="scale(.22 .34)") + _count(value)
        case "team":
            return tile + text("SF", 6.5j, 19, ink) + _count(value)
        case "mission":
            return circle(0, 20, colour, LIGHT, 2.8) + placed(
                0, path(SILHOUETTES["advanced"], ink), size=0.32, turn=-45
            )
    return ""


def _count(value: str | None) -> str:
    return placed(11 + 11j, _disc(LIGHT, value, DARK), size=0.62) if value and value != "1" else ""


def tab(words: str, ground: str = LIGHT) -> str:
    """For a marker that has no drawing of its own."""
    wide = min(150, breadth(words, 15))
    return box(Frame.centred(0, wide + 14, 20), ground, DARK, 1.2, rx=8) + text(
        words, 5j, 15, ink_on(ground), room=wide
    )


def shield(points: int, colour: str, held: bool, second: bool) -> str:
    """An objective's worth, in the shape and colour of the side that scores it, filled while that side holds it."""
    rim = "" if held else placed(0, path(SHIELDS[second], stroke=colour, width=2.6), size=0.87)
    figure = text(points, 6j, 15, ink_on(colour) if held else DARK, room=17)
    return path(SHIELDS[second], colour if held else LIGHT, DARK, 1.4) + rim + figure
