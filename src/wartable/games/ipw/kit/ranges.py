"""12.1 and 12.4: how far off each place is by air. A range grows outward from its start, a ring at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from operator import or_

from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED, path_to, search
from wartable.games.ipw.boxes import CENTRAL_INDIA, FAR_EAST, LAST_BOX, USSR, Place
from wartable.games.ipw.kit.going import air_steps
from wartable.games.ipw.kit.masks import Mask, around, flags, has, mask_of, places_in
from wartable.games.ipw.kit.theatre import Theatre

_SHUT_OUT = bytes.maketrans(b"\0\1", bytes((BLOCKED, 0)))


class Range(Mapping[Place, int]):
    """The radius points to each place within reach."""

    def __init__(self, rings: list[Mask]) -> None:
        self._within = tuple(accumulate(rings, or_))
        self.places: Mask = self._within[-1]

    def within(self, points: int) -> Mask:
        return self._within[min(points, len(self._within) - 1)] if points >= 0 else 0

    def __contains__(self, place: object) -> bool:
        return isinstance(place, int) and has(self.places, place)

    def __getitem__(self, place: Place) -> int:
        bit = 1 << place
        cost = bisect_left(self._within, 1, key=bit.__and__)
        if cost == len(self._within):
            raise KeyError(place)
        return cost

    def __iter__(self) -> Iterator[Place]:
        return iter(places_in(self.places))

    def __len__(self) -> int:
        return self.places.bit_count()


class Airspace:
    """The going for one side's aircraft, given where it may not fly and where the enemy's air defence stands."""

    def __init__(self, theatre: Theatre, barred: frozenset[Hex], guns: tuple[Hex, ...]) -> None:
        self._theatre, self._barred, self._guns = theatre, barred, guns
        self._box_radius = theatre.tables.numbers.box_radius
        prices, self._edges = _unguarded(theatre, barred)
        self._open = sum(prices.values())
        guarded = mask_of(guns) | around(mask_of(guns))
        by_price = {price: hexes & ~guarded for price, hexes in prices.items()}
        for price, hexes in prices.items():
            dearer = max(price, theatre.tables.numbers.air_defence_radius)
            by_price[dearer] = by_price.get(dearer, 0) | hexes & guarded
        self._prices = [(price, hexes) for price, hexes in by_price.items() if hexes]
        self._dearest = max(by_price, default=0)

    def range(self, start: Place, radius: int) -> Range:
        """A flight can begin or end in a box, but cannot pass through one."""
        rings, unseen = [0] * (radius + 1), self._open
        if start > LAST_BOX:
            rings[0], unseen = 1 << start, unseen | 1 << start
        elif start in self._edges and self._box_radius <= radius:
            rings[self._box_radius] = self._edges[start] & unseen
        rings += [0] * self._dearest
        for spent in range(radius + 1):
            rings[spent] = ring = rings[spent] & unseen
            unseen ^= ring
            if ring and spent < radius:
                onward = around(ring)
                for price, hexes in self._prices:
                    rings[spent + price] |= onward & hexes
        del rings[radius + 1 :]
        for box, edge in self._edges.items():
            for spent in range(radius + 1 - self._box_radius) if edge & unseen != edge else ():
                if rings[spent] & edge:
                    rings[spent + self._box_radius] |= 1 << box
                    break
        rings[0] |= 1 << start
        return Range(rings)

    def path(self, costs: Range, start: Place, goal: Place) -> dict[Place, int]:
        """Its places in order, with the points spent so far. Only hexes that lie on a cheapest path are searched."""
        total = costs[goal]
        on_the_way = [0] * (total + 1)
        if goal > LAST_BOX:
            on_the_way[total] = 1 << goal
        elif goal != start:
            on_the_way[total - self._box_radius] = self._edges[goal]
        corridor = 1 << goal
        for spent in range(total, 0, -1):
            if ring := on_the_way[spent] & costs.within(spent):
                corridor |= ring
                for price, hexes in self._prices:
                    if price <= spent and (entered := ring & hexes):
                        on_the_way[spent - price] |= around(entered)
        outside = bytearray(flags(corridor).ljust(self._theatre.size, b"\0").translate(_SHUT_OUT))
        steps = air_steps(self._theatre, self._barred, self._guns)
        paid, came_from = search(steps, start, total, outside, 0, True)
        return {place: paid[place] for place in path_to(goal, came_from)}


airspace = lru_cache(maxsize=128)(Airspace)
range_in = lru_cache(maxsize=1024)(Airspace.range)


@lru_cache(maxsize=16)
def _unguarded(theatre: Theatre, barred: frozenset[Hex]) -> tuple[dict[int, Mask], dict[Place, Mask]]:
    """The hexes that cost each price to fly into, and the map edge that leads to each box."""
    prices: dict[int, Mask] = {}
    for hex, terrain in theatre.terrain.items():
        if terrain.radius and hex not in barred and hex not in theatre.neutral:
            prices[terrain.radius] = prices.get(terrain.radius, 0) | 1 << hex
    steps = air_steps(theatre, barred, ())
    edges = {box: mask_of(hex for hex in theatre.ground if box in dict(steps[hex])) for box in (CENTRAL_INDIA, USSR)}
    return prices, edges


@lru_cache(maxsize=16)
def anywhere(theatre: Theatre, barred: frozenset[Hex]) -> Range:
    """12.1-c, 12.1-f: the boxes, and every hex that closed countries do not cut off from them or from the sea."""
    steps, places = air_steps(theatre, barred, ()), [CENTRAL_INDIA, USSR, FAR_EAST, *sorted(theatre.sea)]
    seen = set(places)
    for here in places:
        for there, _ in steps[here]:
            if there not in seen:
                seen.add(there)
                places.append(there)
    return Range([mask_of(places)])
