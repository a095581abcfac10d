"""A position laid out on hex sheets and in boxes."""

from cmath import phase
from collections.abc import Iterator
from math import degrees

from wartable.engine.views import MapMarker, Position
from wartable.picture.map.charts import rounding
from wartable.picture.map.grid import COUNTER
from wartable.picture.map.spread import Berth, Spread
from wartable.picture.pieces import counters, markers
from wartable.picture.pieces.stacks import Pile, in_box, in_hex
from wartable.picture.shapes import grouped, polygon, rings
from wartable.picture.svg import DARK, LIGHT, RED, Pen, box, circle, group, path, placed, text, titled

EDGES = 3  # of a deeper stack, only so many show
FAN = (-42 + 34j, -44 - 30j, 50j, 44 + 40j, -10 - 52j, -52 + 2j)  # where a hex's chits lie


def laid(pen: Pen, spread: Spread, position: Position) -> str:
    under: list[str] = []
    over: list[str] = []
    for (name, across), together in grouped(position.markers, lambda marker: (marker.hex, marker.across)).items():
        if name in spread.boxes:
            over += _on_box(spread, spread.boxes[name], together)
        elif (at := spread.centre(name)) is not None:
            hex = polygon((corner - at) * 0.925 for corner in spread.corners(name))
            beyond, spots = spread.centre(across), list(FAN)
            for n, marker in enumerate(together):
                colour = spread.colour_of(marker.side)
                stain = markers.stain(marker.kind, hex, colour) if beyond is None else ""
                chit = markers.chit(marker.kind, marker.value, colour)
                under.append(stain and placed(at, titled(marker.label), pen.use(group(stain))))
                if beyond is not None:
                    turn = degrees(phase(beyond - at)) if "bridge" in marker.kind else 0
                    art = chit or markers.tab(marker.label)
                    over.append(placed((at + beyond) / 2 + 26 * n, titled(marker.label), art, turn=turn))
                elif chit:
                    spots.append(spots.pop(0))
                    over.append(placed(at + spots[-1], titled(marker.label), chit))
                elif not stain:
                    over.append(placed(at + 42j + 20j * n, markers.tab(marker.label)))
    piles = []
    for place, here in grouped(position.counters, lambda counter: counter.hex or counter.box).items():
        if place in spread.boxes:
            piles += in_box(spread.boxes[place].frame, here, spread.boxes[place].largest)
        elif (at := spread.centre(place)) is not None:
            piles += in_hex(at, here)
        elif place and (at := spread.rim(place)) is not None:
            inward = 60 if at.real < spread.frame.centre.real else -60
            while any(abs(at - pile.at) < 55 for pile in piles):
                at += inward
            piles.append(Pile(here, at, 0.72))
            over.append(placed(at + 36j, markers.tab(place)))
    if position.battle:
        under.append(path(rings([spread.corners(position.battle.hex)]), RED, RED, 8, fill_opacity=0.3))
    return "".join([*under, *(_pile(pen, spread, pile) for pile in piles), *_objectives(spread, position), *over])


def _pile(pen: Pen, spread: Spread, pile: Pile) -> str:
    sides, (top, *rest) = spread.board.sides, pile.counters
    shown = rest[:EDGES]
    slip = (1 + 1j) * min(9, 20 / max(1, len(shown)))
    edges = [placed(slip * depth, counters.blank(pen, each, sides)) for depth, each in enumerate(shown, 1)]
    count = ""
    if rest:
        count = placed(105 + 101j, circle(0, 15, DARK, LIGHT, 2.5), text(len(pile.counters), 8j, 23, LIGHT, room=22))
    size = pile.size * COUNTER / 100
    return placed(
        pile.at - (50 + 50j + slip * len(shown) * 0.6) * size,
        titled("\n".join(map(counters.describe, pile.counters))),
        *reversed(edges),
        counters.face(pen, top, sides),
        count,
        size=size,
    )


def _on_box(spread: Spread, berth: Berth, together: list[MapMarker]) -> Iterator[str]:
    """Control is told by a word and by the rim, as well as by colour. Other markers lie down the right edge."""
    frame = berth.frame
    for marker in (marker for marker in together if marker.kind == "control"):
        colour = spread.colour_of(marker.side) if marker.side else LIGHT
        yield box(frame, stroke=colour, width=6, rx=rounding(berth.kind))
        words = marker.side or marker.label.partition(" (")[0]
        yield placed(
            complex(frame.right - 80, frame.top - 4), titled(marker.label), markers.tab(words, colour), size=1.4
        )
    down = max(1, int(frame.height // 52))
    for n, marker in enumerate(marker for marker in together if marker.kind != "control"):
        art = markers.chit(marker.kind, marker.value, spread.colour_of(marker.side)) or markers.tab(marker.label)
        at = complex(frame.right - 4 - n // down * 52, frame.top + 44 + n % down * 52)
        yield placed(at, titled(marker.label), art, size=1.4)


def _objectives(spread: Spread, position: Position) -> Iterator[str]:
    scored = [(goal.side, each) for goal in position.standing.goals for each in goal.objectives if each.points]
    taken = {counter.hex for counter in position.counters}
    for name, here in grouped(scored, lambda pair: pair[1].hex).items():
        if (at := spread.centre(name)) is not None:
            for n, (side, objective) in enumerate(here):
                held, second = objective.held_by == side, side != spread.board.sides[0].name
                art = markers.shield(objective.points or 0, spread.colour_of(side), held, second)
                yield placed(at + (44 - 32j if name in taken else 29 - 24j) + 28j * n, art)
