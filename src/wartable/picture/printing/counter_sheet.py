"""Counters laid out to be folded and cut. Fronts are on the left, and each back lies where the fold brings it behind
its front. A counter is 100 units square."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.mix import Chits, Mix
from wartable.engine.views import Counter, SideStyle, Token
from wartable.picture.pieces import counters, markers, stands
from wartable.picture.pieces.counters import CARD, style_of
from wartable.picture.pieces.symbols import SILHOUETTES, symbol
from wartable.picture.shapes import Frame, hexagon, polygon
from wartable.picture.svg import DARK, INK, LIGHT, PAPER, SERIF, Pen, box, group, ink_on, path, placed, text

PITCH = 110  # the rest is bleed, in the counter's own colour
FOLD = 36


class Piece(NamedTuple):
    ground: str
    front: str
    back: str


def pieces(pen: Pen, sides: Sequence[SideStyle], fronts: Sequence[Counter], mix: Mix) -> Iterator[Piece]:
    backs = {counter.id: counter for counter in mix.backs}
    for style in sides:
        for counter in (each for each in fronts if each.side == style.name):
            back = _face(pen, backs[counter.id], sides) if counter.id in backs else ""
            yield Piece(counters.livery(counter, sides)[0], _face(pen, counter, sides), back)
    for token in mix.tokens:
        yield _token(pen, token, style_of(sides, token.side))
    for chits in (Chits(1, "Turn"), *mix.chits):
        ground = style_of(sides, chits.side).colour if chits.side else PAPER
        turned = replace(chits, value=None) if chits.concealed else chits
        yield from [Piece(ground, _chit(chits, ground), _chit(turned, ground))] * chits.count


def _face(pen: Pen, counter: Counter, sides: Sequence[SideStyle]) -> str:
    """Without what has befallen it in play."""
    if counter.stance:
        fresh = replace(counter.stance, facing=0, suppression=0, passenger=None, destroyed=False, broken=False)
        fresh = replace(fresh, pinned=False, repulsed=False, fire=False, moving=False, dug_in=False)
        (ground, ink), model = (
            counters.livery(counter, sides),
            stands.stand(pen, replace(counter, spent=False), fresh, sides),
        )
        name = text(counter.name.removesuffix(counter.id).strip(), 50 + 96j, 9, ink, room=92)
        return box(CARD, ground, LIGHT, 0.8) + placed(50 + 49j, model, size=0.74) + name
    imprint = counter.imprint and replace(counter.imprint, damage=0)
    return counters.face(pen, replace(counter, spent=False, supply=None, chits=[], imprint=imprint), sides)


def _token(pen: Pen, token: Token, style: SideStyle) -> Piece:
    ink, card = ink_on(style.colour), pen.use(counters.BLANK, fill=style.colour)
    if token.symbol == "aircraft":
        art = placed(50 + 32j, path(SILHOUETTES["advanced"], ink), size=0.62)
    else:
        art = placed(50 + 33j, pen.use(symbol(token.symbol)), size=0.33)
    back = text(style.letter, 50 + 58j, 52, ink, font_family=SERIF) + text("Support", 50 + 86j, 20, ink)
    return Piece(style.colour, card + art + text(token.value, 50 + 90j, 34, ink), card + back)


def _chit(chits: Chits, ground: str) -> str:
    ink = ink_on(ground)
    if art := markers.chit(chits.kind, chits.value, ground):
        art = placed(50 + 38j, art, size=1.6)
    elif art := markers.stain(chits.kind, polygon(hexagon(0, 50)), LIGHT):
        art = placed(50 + 39j, art, size=0.6)
    caption = text(chits.caption, 50 + (90j if art else 58j), 19 if art else 24, ink, room=88)
    return box(CARD, ground, DARK, 2, rx=8) + art + caption


def is_folded(laid: Sequence[Piece]) -> bool:
    return any(piece.back and piece.back != piece.front for piece in laid)


def sheets(pen: Pen, laid: Sequence[Piece], width: float, height: float) -> Iterator[str]:
    """Pages of that size. With no backs there is no fold, and the fronts fill the page."""
    folded = is_folded(laid)
    across, down = int(((width - FOLD) / 2 if folded else width) // PITCH), int(height // PITCH)
    left = (width - FOLD) / 2 - across * PITCH if folded else (width - across * PITCH) / 2
    for first in range(0, len(laid), across * down):
        bleeds, faces = [], []
        for n, piece in enumerate(laid[first : first + across * down]):
            at = complex(left + (n % across + 0.5) * PITCH, (n // across + 0.5) * PITCH)
            for centre, art in ((at, piece.front), (width - at.conjugate(), piece.back))[: 1 + folded]:
                bleeds.append(box(Frame.centred(centre, PITCH, PITCH), piece.ground))
                faces.append(placed(centre - 50 - 50j, art))
        fold = path(f"M{width / 2:.1f} 0V{height:.1f}", stroke=INK, width=1.5, stroke_dasharray="14 10") * folded
        yield pen.document(round(width), round(height), "Counters", group(*bleeds), *faces, fold)
