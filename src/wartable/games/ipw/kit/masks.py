"""A set of places as one whole number, with a bit for each. A step from all of them at once is a few shifts."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from wartable.games.ipw.boxes import Place

Mask = int

_PLACES = tuple(range(10_000))
_ODD_LINES = sum((2**100 - 1) << (100 * line) for line in range(1, 100, 2))
_BITS = bytes.maketrans(b"01", b"\0\1")
_FEW = 100  # places, up to which it is quicker to pick them off than to read every bit


def mask_of(places: Iterable[Place]) -> Mask:
    mask = 0
    for place in places:
        mask |= 1 << place
    return mask


fixed_mask = lru_cache(maxsize=256)(mask_of)  # of a tuple or a frozenset that is met again and again


def has(mask: Mask, place: Place) -> bool:
    return bool(mask >> place & 1)


def flags(mask: Mask) -> bytes:
    """By place, 1 or 0, as far as the last that is in the set."""
    return bin(mask)[:1:-1].encode().translate(_BITS)


def places_in(mask: Mask) -> list[Place]:
    """In order."""
    if mask.bit_count() > _FEW:
        return list(compress(_PLACES, flags(mask)))
    places = []
    while mask:
        places.append(last := mask.bit_length() - 1)
        mask ^= 1 << last
    return places[::-1]


class Ways:
    """One-way steps between hexes, as the hexes from which each change of number is such a step."""

    def __init__(self, steps: Iterable[tuple[Place, Place]]) -> None:
        starts: dict[int, Mask] = {}
        for here, there in steps:
            starts[there - here] = starts.get(there - here, 0) | 1 << here
        self._up = [(shift, hexes) for shift, hexes in starts.items() if shift > 0]
        self._down = [(-shift, hexes) for shift, hexes in starts.items() if shift < 0]
        self._ends = sum({1 << here + shift for shift, hexes in starts.items() for here in places_in(hexes)})

    def flood(self, sources: Mask, shut: Mask) -> Mask:
        """The hexes, other than the sources, that the ways lead to without entering one that is shut."""
        free = unseen = self._ends & ~(shut | sources)
        while sources:
            onward = 0
            for shift, hexes in self._up:
                onward |= (sources & hexes) << shift
            for shift, hexes in self._down:
                onward |= (sources & hexes) >> shift
            sources = onward & unseen
            unseen ^= sources
        return free ^ unseen


def around(hexes: Mask) -> Mask:
    """Every neighbour of any of the hexes, whether or not a map has it."""
    odd = hexes & _ODD_LINES
    beside = hexes | odd << 1 | (hexes ^ odd) >> 1
    return beside << 100 | beside >> 100 | hexes << 1 | hexes >> 1
