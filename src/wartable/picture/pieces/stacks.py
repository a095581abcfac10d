"""Where each counter lies in its hex or box, and which one tops a stack."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.views import Counter
from wartable.picture.map.charts import HEAD
from wartable.picture.map.grid import COUNTER
from wartable.picture.shapes import Frame, grouped


class Pile(NamedTuple):
    counters: list[Counter]  # from the top down
    at: complex
    size: float = 1  # beside a counter's full size


def _afloat(counter: Counter) -> bool:
    return bool(counter.imprint and counter.imprint.ship)


def _telling(counters: Sequence[Counter]) -> list[Counter]:
    """A fighting unit first, then one that is not spent, then the strongest."""

    def merits(counter: Counter) -> tuple[bool, bool, int]:
        strength = counter.ratings[0] if counter.ratings else 0
        return counter.source, counter.spent, -strength if isinstance(strength, int) else 0

    return sorted(counters, key=merits)


def in_hex(at: complex, here: Sequence[Counter]) -> list[Pile]:
    """Land units, parked aircraft, ships, their cargo and each side's aircraft in flight are piles of their own."""
    kinds = grouped(
        _telling(here), lambda each: "cargo" if each.aboard else "ship" if _afloat(each) else each.aircraft or "land"
    )
    land, parked, ships, cargo = (kinds.get(kind, []) for kind in ("land", "parked", "ship", "cargo"))
    flights = list(grouped(kinds.get("flying", []), lambda counter: counter.side).values())
    ashore = bool(land or parked)
    ground = at + (14j if ships and ashore else 7j if flights else 0)
    piles = [Pile(parked, ground - 41 + 9j, 0.56) if land else Pile(parked, ground, 0.86)]
    piles.append(Pile(land, ground + 9 * bool(parked)))
    if ashore:
        piles += [Pile(ships, at - 21 * bool(cargo) - 37j, 0.6), Pile(cargo, at + 24 - 36j, 0.52)]
    else:
        piles += [Pile(ships, at - 12 - 13j, 0.88) if cargo else Pile(ships, at), Pile(cargo, at + 27 + 27j, 0.6)]
    if len(flights) == 1 and not ashore:
        piles.append(Pile(flights[0], at - 2 - 8j, 0.88))
    else:
        piles += [Pile(each, at + (n * 54 - 27 if flights[1:] else 20) - 33j, 0.66) for n, each in enumerate(flights)]
    return [pile for pile in piles if pile.counters]


def in_box(frame: Frame, here: Sequence[Counter], largest: float = 1) -> list[Pile]:
    """Side by side while there is room, then stacked by formation, and at last by side."""
    ordered = sorted(here, key=lambda each: (not _afloat(each), not each.aboard, not each.aircraft, each.side))
    formations = grouped(
        ordered, lambda each: (each.side, each.aboard, (each.imprint and each.imprint.formation) or each.symbol)
    )
    apart, formed = [[counter] for counter in ordered], list(formations.values())
    sides = list(grouped(ordered, lambda each: (each.side, _afloat(each))).values())
    floor = Frame(frame.left + 10, frame.top + HEAD, frame.right - 10, frame.bottom - 4)
    tries = [(apart, largest), (apart, 1), (apart, 0.85), (formed, largest), (formed, 1), (formed, 0.8), (sides, 0.8)]
    for stacks, size in (*tries, (sides, 0.5)):
        pitch = (COUNTER + 13) * size
        columns = int(floor.width // pitch)
        if columns * (floor.height // pitch) >= len(stacks):
            spots = (complex(n % columns + 0.5, n // columns + 0.5) * pitch for n in range(len(stacks)))
            return [Pile(_telling(stack), floor.corner + spot, size) for stack, spot in zip(stacks, spots, strict=True)]
    return [Pile(ordered, floor.centre)]
