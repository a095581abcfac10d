"""What is printed above and below the map: title, key, scale and credits. Lengths are those of a page 1,000 wide."""

import textwrap

from wartable.engine.views import Board, Position
from wartable.picture.map.grid import HEX
from wartable.picture.map.sheet import in_use, swatch
from wartable.picture.shapes import Frame
from wartable.picture.svg import INK, PAPER, SERIF, Pen, box, breadth, group, placed, text

PAGE, EDGE, HEAD = 1000, 16, 72
CORNER = Frame(PAGE - EDGE - 300, 14, PAGE - EDGE, 60)  # for the turn, or a legend
SMALL = "#5b4a36"


def heading(board: Board) -> str:
    room = CORNER.left - 2 * EDGE
    title = text(board.title.upper(), EDGE + 38j, 25, INK, room=room, spacing=0.24)
    scenario = text(board.scenario, EDGE + 59j, 15, "#7d2c24", room=room, font_style="italic")
    return group(title, scenario, font_family=SERIF, text_anchor="start")


def moment(position: Position) -> tuple[str, str]:
    """The turn and the phase, in words."""
    turn = f"Turn {position.turn} of {position.last_turn}" if position.turn else "Before play"
    phase = ", ".join(filter(None, (position.phasing, position.stage, position.phase)))
    return ", ".join(filter(None, (turn, position.date))), phase


def clock(position: Position) -> str:
    turn, phase = moment(position)
    first = text(turn, complex(CORNER.right, 37), 17, room=CORNER.width)
    second = text(phase, complex(CORNER.right, 58), 14, room=CORNER.width, font_weight="400")
    return group(first, second, fill=INK, text_anchor="end")


def _scale_bar(metres: float, at: complex) -> str:
    """`metres` are those of one unit of the page."""
    step = next((n * 10**power for power in range(7) for n in (1, 2, 5) if n * 10**power >= metres * 14), 0)
    if not step or metres <= 0:
        return ""
    wide = step / metres
    bars = [box(Frame(-wide, 0, 0, 4).moved(at - n * wide), INK if n % 2 else PAPER, INK, 0.7) for n in range(4)]
    length = f"{4 * step / 1000:g} km" if step >= 250 else f"{4 * step} m"
    return "".join(bars) + text(length, at - 2 * wide - 4j, 10.5)


def footing(pen: Pen, board: Board, zoom: float) -> tuple[str, float]:
    """The key, the scale and the credits, and their height. `zoom` is the page's units to one of the map's."""
    drawn, at = [], EDGE + 20j
    shown = [(sheet, in_use(sheet)) for sheet in board.sheets]
    for entry in board.terrain:
        if art := next((swatch(pen, sheet, entry.terrain) for sheet, used in shown if entry.terrain in used), ""):
            wide = 33 + min(200, breadth(entry.name, 10.5))
            if at.real + wide > PAGE - EDGE - (0 if at.imag > 20 else 150):  # the scale ends the first row
                at = complex(EDGE, at.imag + 23)
            name = text(entry.name, at + 23 + 4j, 10.5, room=200, text_anchor="start")
            drawn += [placed(at + 10, art, size=0.17), name]
            at += wide
    metres = board.sheets[0].km_per_hex * 1000 / HEX if board.sheets else 1 if board.tabletop else 0
    drawn.append(_scale_bar(metres / zoom, PAGE - EDGE + 22j))
    credits = [*dict.fromkeys(line for sheet in board.sheets for line in sheet.credits)]
    credits += ["House values are in play"] if board.house else []
    y = at.imag + 16
    for line in textwrap.wrap(". ".join(credit.rstrip(".") for credit in credits), 185):
        y += 11.5
        drawn.append(text(line, complex(EDGE, y), 9, SMALL, room=PAGE - 2 * EDGE, text_anchor="start"))
    return group(*drawn, fill=INK, font_weight="400"), y + 11
