"""What the terrain does to a line of sight (ground-a to ground-k). It is the same from either end."""

from msgspec import Struct

from wartable.board.plane import Point, Span, between, crossing, length
from wartable.games.ww3.ground.terrain import Ground, Piece

REMEMBERED = 100_000


class Blocker(Struct, frozen=True, gc=False):
    at: Point
    what: str
    rule: str


class Sightline(Struct, frozen=True, gc=False):
    blocker: Blocker | None = None
    # For each end: it is behind a crest or, if it is a helicopter, behind any feature.
    masked: tuple[bool, bool] = (False, False)


CLEAR = Sightline()


def sightline(ground: Ground, a: Point, b: Point, kinds: tuple[str, str] = ("", "")) -> Sightline:
    """`kinds` says which ends are a "helicopter" or an "aircraft"."""
    known = ground.sights
    line: Sightline | None = known.get(key := (a, b, kinds))
    if line is None:
        if len(known) > REMEMBERED:
            known.clear()
        line = known[key] = _sightline(ground, a, b, kinds)
    return line


def _sightline(ground: Ground, a: Point, b: Point, kinds: tuple[str, str]) -> Sightline:
    numbers, metres = ground.numbers, length(a, b)
    close = round(metres) - numbers.stand_m <= numbers.close_sight_m
    (level_a, _, deep_a), (level_b, _, deep_b) = ground.place(a), ground.place(b)
    for point, deep, kind in ((a, deep_a, kinds[0]), (b, deep_b, kinds[1])) if deep_a or deep_b else ():
        if deep and not close and kind not in ("helicopter", "aircraft"):
            return Sightline(Blocker(point, f"the depth of the {deep.name}", "ground-f"))
    crossed = [(piece, span) for piece in ground.filed.along(a, b) if (span := piece.shape.crossed(a, b))]
    if not crossed or "aircraft" in kinds or not metres:
        return CLEAR

    level, edge, hover = max(level_a, level_b), (numbers.edge_m + 0.5) / metres, (numbers.hover_m + 0.5) / metres
    masked, blocks = [False, False], []
    for piece, span in crossed:
        parts = _parts(ground, piece, span, a, b, level, close, edge, masked)
        hovers_a = kinds[0] == "helicopter" and span[0] <= hover and span[0] < 1 - edge
        hovers_b = kinds[1] == "helicopter" and span[1] >= 1 - hover and span[1] > edge
        if hovers_a or hovers_b:
            masked = [masked[0] or hovers_a, masked[1] or hovers_b]
            continue
        for (enters, leaves), what in parts:
            if leaves > edge and enters < 1 - edge:
                blocks.append((max(enters, edge), what))
    if not blocks:
        return Sightline(None, (masked[0], masked[1]))
    share, what = min(blocks)
    return Sightline(Blocker(between(a, b, share), what, "ground-g"), (masked[0], masked[1]))


def _parts(
    ground: Ground,
    piece: Piece,
    span: Span,
    a: Point,
    b: Point,
    level: int,
    close: bool,
    edge: float,
    masked: list[bool],
) -> list[tuple[Span, str]]:
    """The parts of a piece that stand as high as the higher end. An end just behind its crest is marked."""
    name, centre = piece.name, piece.feature.at
    top, parts = ground.place(centre)[0], []
    if piece.screens and not close and level <= top + 1:
        parts.append((span, f"the {name}"))
    if piece.crest:
        share = crossing(a, b, *piece.crest)
        behind = [share is not None and share <= edge, share is not None and share >= 1 - edge]
        if any(behind) and piece.terrain.cover != "none":
            masked[:] = masked[0] or behind[0], masked[1] or behind[1]
            return parts
        if share is not None and level <= top:
            parts.append(((share, share), f"the crest of the {name}"))
        above = max(0, level - (top - len(piece.contours)))
        if above < len(piece.contours) and (slope := piece.contours[above].crossed(a, b)):
            parts.append((slope, f"the {name}"))
    return parts
