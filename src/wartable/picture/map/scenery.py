"""The small symbols strewn over a terrain."""

from cmath import rect
from functools import cache
from math import sqrt, tau
from random import Random
from typing import NamedTuple

from wartable.picture.svg import group, path, placed


class Motif(NamedTuple):
    line: str
    ink: str
    shade: str = ""
    lit: str = ""
    size: float = 1


TUFT = Motif("M-2 2l-2-3M0 2v-5M2 2l2-3", "#8ba05c", size=1.2)
DUNE = Motif("M-10 2.5C-5 1.5-3-3 1.5-2.5S6 1.5 10 2", "#c9994f", "M0-2.5C6-3 6 1.5 10 2Q3 4 0-2.5", size=1.4)
KNOLL = Motif("M-9 3C-5 1-4-4 0-4S5 1 9 3", "#7d6234", "M0-4C4-4 5 1 9 3H1.5Q3-1 0-4", "M-9 3C-5 1-4-4 0-4V3Z", 1.6)
PEAK = Motif(
    "M-13 7l6-9l2 .5l5-7.5l5 7.5l2-.5l6 9", "#54361e", "M0-9l5 7.5l2-.5l6 9H3L-.5 2l1.7-4Z", "M-13 7L0-9L3 7Z", 1.75
)
RIDGE = PEAK._replace(ink="#5c5028", size=1.3)
TREE = Motif("M-5 2C-7-6 7-6 5 2Q0 5-5 2", "#3c6a30", "M-5 2C-7-6 7-6 5 2Q0 5-5 2", size=1.4)
REEDS = Motif("M-9 2H9M-4.5 5h9M-2.5 2L-5-2.5M0 2v-6.5M2.5 2L5-2.5", "#30707a", size=1.3)
CREVASSE = Motif("M-11 3l6-5l4 1.5l5-3.5l7 2", "#4688b4", "M-11 3l6-5l4 1.5l5-3.5l7 2L4 0l-5 3.5L-5 2Z", size=1.4)

MOTIFS = {
    "clear": [TUFT] * 2,
    "flat": [TUFT] * 2,
    "desert": [DUNE] * 3,
    "rough": [KNOLL] * 4,
    "mountain": [PEAK] * 3,
    "high_mountain": [PEAK] * 4,
    "highland": [RIDGE] * 3,
    "forest": [TREE] * 9,
    "flat_woods": [TREE] * 7,
    "rough_woods": [KNOLL] * 2 + [TREE] * 5,
    "highland_woods": [RIDGE] * 2 + [TREE] * 5,
    "marsh": [REEDS] * 5,
    "salt_marsh": [REEDS] * 5,
    "glacier": [CREVASSE] * 4,
}


@cache
def scenery(terrain: str, variant: int = 0) -> str:
    """One hex's worth, around its centre. Each spot is the roomiest of a few throws."""
    random = Random(f"{terrain}/{variant}")
    spots: dict[complex, Motif] = {}
    for motif in MOTIFS.get(terrain, ()):
        throws = [rect(sqrt(random.random()) * 33, random.random() * tau) + 3j for _ in range(9)]
        spots[max(throws, key=lambda throw: min((abs(throw - spot) for spot in spots), default=0))] = motif
    drawn = (
        placed(
            spot,
            path(motif.lit, "#fff6dc", fill_opacity=0.4),
            path(motif.shade, motif.ink, fill_opacity=0.55 if motif is TREE else 0.36),
            path(motif.line, stroke=motif.ink, stroke_opacity=0.7),
            size=round(motif.size * random.uniform(0.85, 1.15), 2),
        )
        for spot, motif in sorted(spots.items(), key=lambda item: item[0].imag)
    )
    return group(*drawn, stroke_width=1)
