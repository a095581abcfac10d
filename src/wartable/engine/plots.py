"""A draft's sheet as ground to survey and build on, for the scenario that a game starts a new map with."""

import heapq
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import pairwise
from statistics import fmean

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.edges import edge_hexes
from wartable.board.grid import Hex
from wartable.board.sheet import Hexside, Place
from wartable.engine.drafts import DraftSheet
from wartable.packs.words import hex_number

FAR = 999


class Plot:
    def __init__(self, draft: DraftSheet) -> None:
        """Whatever a half-made sheet puts in no hex is ignored."""
        self._draft, sheet = draft, draft.sheet
        self.cells = {hex: cell for cell in sheet.cells if (hex := hex_number(cell.hex))}
        self.places = {hex: place for place in sheet.places if (hex := hex_number(place.hex)) and hex in self.cells}
        self.details = {hex: cells.copy() for hex, cells in draft.hex_details.items()}
        self._rows, self._sides = list(sheet.hexsides), dict[grid.Hexside, list[str]]()
        for row in sheet.hexsides:
            side = grid.hexside(hex_number(row.a) or 0, hex_number(row.b) or 0)
            self._sides.setdefault(side, []).append(row.kind)

    def sheet(self) -> DraftSheet:
        cells, places = tuple(self.cells.values()), tuple(self.places.values())
        sheet = replace(self._draft.sheet, cells=cells, hexsides=tuple(self._rows), places=places)
        return replace(self._draft, sheet=sheet, hex_details=self.details)

    def near(self, hex: Hex) -> list[Hex]:
        return [near for near in grid.around(hex) if near in self.cells]

    def between(self, a: Hex, b: Hex) -> list[str]:
        return self._sides.get(grid.hexside(a, b), [])

    def having(self, *kinds: str) -> list[Hex]:
        """The hexes with any of some terrains and features."""
        return sorted(hex for hex, at in self.cells.items() if not {at.terrain, *at.features}.isdisjoint(kinds))

    def without(self, *kinds: str) -> list[Hex]:
        return sorted(self.cells.keys() - self.having(*kinds))

    def of(self, country: str, hexes: Iterable[Hex]) -> list[Hex]:
        return [hex for hex in hexes if self.cells[hex].country.lower() == country.lower()]

    def gaps(self, sources: Iterable[Hex], allows: Callable[[Hex, Hex], bool] = lambda a, b: True) -> dict[Hex, int]:
        """The steps from the nearest source to each hex that they lead to."""
        found = dict.fromkeys(sources, 0)
        for here in (queue := list(found)):
            for there in self.near(here):
                if there not in found and allows(here, there):
                    found[there] = found[here] + 1
                    queue.append(there)
        return found

    def bearing(self, here: Collection[Hex], there: Collection[Hex]) -> str:
        """The edge toward which one body of hexes lies from another."""
        east = fmean(self.cells[hex].x for hex in there) - fmean(self.cells[hex].x for hex in here)
        south = fmean(self.cells[hex].y for hex in there) - fmean(self.cells[hex].y for hex in here)
        if abs(east) >= abs(south):
            return "east" if east >= 0 else "west"
        return "south" if south > 0 else "north"

    def edge(self, edge: str) -> list[Hex]:
        return edge_hexes(self._draft.grid, self.cells, edge)

    def change(
        self, hex: Hex, terrain: str = "", feature: str = "", country: str = "", without: Collection[str] = ()
    ) -> None:
        at = self.cells[hex]
        features = tuple(each for each in dict.fromkeys((*at.features, feature)) if each and each not in without)
        self.cells[hex] = replace(at, terrain=terrain or at.terrain, features=features, country=country or at.country)

    def sink(self, hex: Hex) -> None:
        """Makes a hex sea, with nothing in it or on its sides."""
        name = grid.name(hex)
        self.cells[hex] = replace(self.cells[hex], terrain="sea", features=(), country="")
        self.places.pop(hex, None)
        if any([self._sides.pop(grid.hexside(hex, near), None) for near in self.near(hex)]):  # noqa: C419
            self._rows = [row for row in self._rows if name not in (row.a, row.b)]

    def found(self, hex: Hex, kind: str) -> None:
        """Makes a hex a place of a kind. One that has no name is called by its number."""
        known = self.places.get(hex)
        self.places[hex] = (
            replace(known, kind=kind) if known else Place(f"{kind.title()} {hex:04d}", grid.name(hex), kind)
        )

    def draw(self, a: Hex, b: Hex, kind: str) -> None:
        if kind not in self.between(a, b):
            self._sides.setdefault(side := grid.hexside(a, b), []).append(kind)
            self._rows.append(Hexside(grid.name(side[0]), grid.name(side[1]), kind, ""))

    def rim(self, hex: Hex) -> int:
        """How many of its neighbours are off the map."""
        return len(grid.around(hex)) - len(self.near(hex))

    def share(self, countries: tuple[str, str], land: Collection[Hex], bordered: bool = True) -> None:
        """If either has no land, the first takes the western half. A map with no border is given theirs."""
        split = not all(self.of(country, land) for country in countries)
        for n, hex in enumerate(sorted(land, key=lambda hex: (self.cells[hex].x, hex)) if split else ()):
            self.change(hex, country=countries[2 * n >= len(land)])
        if bordered and (split or all(row.kind != "border" for row in self._rows)):
            for hex in self.of(countries[0], land):
                for near in self.of(countries[1], self.near(hex)):
                    self.draw(hex, near, "border")

    def join(self, hexes: list[Hex], kind: str, land: Collection[Hex]) -> None:
        """Lays a route from each hex to the nearest of those before it, with bridges, where the land allows."""
        net = set(hexes[:1])
        for start in hexes[1:]:
            queue: list[tuple[int, tuple[Hex, ...]]] = [(0, (start,))]
            seen: set[Hex] = set()
            while queue:
                cost, path = heapq.heappop(queue)
                if (here := path[-1]) in net:
                    for a, b in pairwise(path):
                        self.draw(a, b, kind)
                        if any("river" in each for each in self.between(a, b)):
                            self.draw(a, b, "bridge")
                    net.update(path)
                    break
                if here not in seen:
                    seen.add(here)
                    for there in self.near(here):
                        if there in land and there not in seen:
                            heapq.heappush(queue, (cost + 1 + (kind not in self.between(here, there)), (*path, there)))
            net.add(start)


def spread(costs: Mapping[Hex, float], count: int, apart: int, beside: Collection[Hex] = ()) -> list[Hex]:
    """Up to so many hexes, the cheapest first. Each hex nearer than `apart` to one already chosen costs 1 a step."""
    chosen: list[Hex] = []
    room = {hex: min([apart, *(grid.distance(hex, other) for other in beside)]) for hex in costs}
    while room and len(chosen) < count:
        chosen.append(best := min(room, key=lambda hex: (costs[hex] - room[hex], hex)))
        del room[best]
        for hex in grid.within(best, apart) & room.keys():
            room[hex] = min(room[hex], grid.distance(hex, best))
    return chosen
