"""What the rules need of a map: a sea, a place to land, and something to fight for."""

from collections.abc import Iterator

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.sheet import Cell
from wartable.engine.drafts import DraftFault
from wartable.engine.plots import FAR, Plot, spread
from wartable.errors import BadFile
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.kit.island import COASTS, SITES
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.packs.words import keyword

BUILT = ("city", *SITES)
RANKS = {"urban": -4, "city": -3, "town": -2}  # of a place, as the site for something
ROUGHNESS = {"flat": 0, "flat_woods": 1, "urban": 1, "rough": 2, "rough_woods": 3} | dict.fromkeys(MOUNTAINS, 50)
LEAST_LAND = 3  # hexes


def zone_of(plot: Plot, hex: Hex) -> str:
    return keyword(plot.details.get(grid.name(hex), {}).get("zone", ""))


def mainland(plot: Plot) -> list[Hex]:
    return _largest(plot, plot.without("sea", "prohibited"))


def landings(plot: Plot) -> list[Hex]:
    """The beaches that the PRC may use without air supremacy."""
    assault = {zone_of(plot, hex) for hex in plot.having("assault") if plot.cells[hex].terrain == "sea"}
    open = [zone for zone in assault if zone.startswith(("west", "north"))]
    return [hex for hex in plot.having("beach") if zone_of(plot, hex) in open and plot.cells[hex].terrain != "sea"]


def _largest(plot: Plot, hexes: list[Hex]) -> list[Hex]:
    left, best = {*hexes}, dict[Hex, int]()
    while len(left) > len(best):
        body = plot.gaps([min(left)], lambda a, b: b in left)
        left.difference_update(body)
        best = max(best, body, key=len)
    return sorted(best)


def complete(plot: Plot) -> None:
    """Adds whichever a map lacks. Without a sea, its western quarter is flooded."""
    if not plot.having("sea"):
        _flood(plot)
    land = mainland(plot)
    sea = {*_largest(plot, [hex for hex in plot.having("sea") if "prohibited" not in plot.cells[hex].features])}
    coast = [hex for hex in land if not sea.isdisjoint(plot.near(hex))]
    if len(land) < LEAST_LAND or not coast:
        raise BadFile(f"The map needs at least {LEAST_LAND} land hexes together, beside the open sea")
    inland, west, founded = plot.gaps(coast), min(plot.cells[hex].x for hex in coast), list[Hex]()

    def sites(hexes: list[Hex], count: int, depth: int) -> list[Hex]:
        costs = {hex: _cost(plot, hex) + abs(inland[hex] - depth) + (plot.cells[hex].x - west) / 8 for hex in hexes}
        chosen = spread(costs, min(count, 1 + len(land) // 40), 4, [hex for hex in founded if depth])
        founded.extend(hex for hex in chosen if hex not in plot.places)
        return chosen

    if not plot.having("urban"):
        for hex in sites(land, 2, 2):
            plot.change(hex, "urban", without=("city", "town"))
            plot.found(hex, "urban")
    if not plot.having("port"):
        for hex in sites(coast, 4, 0):
            plot.change(hex, feature="port")
            if hex not in plot.places:
                plot.change(hex, feature="town")
                plot.found(hex, "town")
    if not plot.having("airbase"):
        for hex in sites(sorted({*land}.difference(plot.having("urban", "port"))) or land, 2, 3):
            plot.change(hex, feature="airbase")
            if hex not in plot.places:
                plot.found(hex, "site")
    if founded:
        plot.join(sorted(hex for hex in plot.places if hex in land), "primary_road", {*land})
    if not landings(plot):
        _mark_zones(plot, coast, sea)


def _cost(plot: Plot, hex: Hex) -> int:
    place = plot.places.get(hex)
    return ROUGHNESS.get(plot.cells[hex].terrain, 4) + plot.rim(hex) + (RANKS.get(place.kind, 0) * 2 if place else 0)


def _flood(plot: Plot) -> None:
    xs = [cell.x for cell in plot.cells.values()]
    shore = min(xs, default=0) + max(0.6, (max(xs, default=0) - min(xs, default=0)) / 4)
    for hex in [hex for hex, cell in plot.cells.items() if cell.x <= shore]:
        plot.sink(hex)


def _mark_zones(plot: Plot, coast: list[Hex], sea: set[Hex]) -> None:
    """Up to two, on level shores near the ports and cities."""
    prizes = plot.having("urban", "port")
    gaps = plot.gaps(prizes)
    costs = {
        hex: 2.0 * ROUGHNESS.get(plot.cells[hex].terrain, 4) + gaps.get(hex, FAR) + 8 * (hex in prizes) for hex in coast
    }
    used = {zone_of(plot, hex) for hex in plot.cells}
    names = (f"west_{n}" for n in range(1, len(used) + 3) if f"west_{n}" not in used)
    for first in spread(costs, 2, 5):
        waters = [hex for hex in plot.near(first) if hex in sea and not zone_of(plot, hex)][:2]
        if not waters or zone_of(plot, first):
            continue
        others = [
            hex for at in waters for hex in plot.near(at) if hex in costs and hex != first and not zone_of(plot, hex)
        ]
        second = sorted((hex for hex in others if costs[hex] <= costs[first] + 3), key=costs.__getitem__)[:1]
        zone = next(names)
        for hex in (first, *second, *waters):
            plot.change(hex, feature="assault" if hex in waters else "beach")
            plot.details.setdefault(grid.name(hex), {})["zone"] = zone


def misplaced(unit: Unit, at: Cell) -> str:
    """Why a piece cannot be in a hex, if that is so."""
    if unit.kind in ("air", "sof"):
        return "belongs in a box, and not on the map"
    if "prohibited" in at.features:
        return "is in a prohibited hex (2.8-a)"
    if unit.kind == "ship":
        return "" if at.terrain == "sea" or "port" in at.features else "needs the sea or a port"
    if unit.kind == "helicopter":
        return "" if {"airbase", "airfield"} & {*at.features} else "needs an airbase or an airfield"
    return "is at sea, and aboard no ship" if at.terrain == "sea" else ""


def faults(plot: Plot, rows: range) -> Iterator[DraftFault]:
    for hex in plot.having(*BUILT):
        if plot.cells[hex].terrain == "sea" or "prohibited" in plot.cells[hex].features:
            yield DraftFault(f"{grid.name(hex)} is at sea, and cannot hold a city or an installation.", grid.name(hex))
    for feature, other in (("beach", "assault"), ("assault", "beach")):
        for hex in plot.having(feature):
            name, zone = grid.name(hex), zone_of(plot, hex)
            if (plot.cells[hex].terrain == "sea") != (feature == "assault"):
                yield DraftFault(f"{name}: a beach is on land, and an assault hex at sea.", name, warning=True)
            elif zone.partition("_")[0] not in COASTS:
                yield DraftFault(f"{name} needs its invasion zone.", name)
            elif not any(other in plot.cells[near].features for near in plot.near(hex)):
                yield DraftFault(f"{name} touches no {other} hex.", name, warning=True)
    if not any(hex // 100 in rows for hex in landings(plot)):
        yield DraftFault("The play area has no western or northern invasion zone for the PRC.", warning=True)
