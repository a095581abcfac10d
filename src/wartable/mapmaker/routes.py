"""Roads and railways. There is no road data: each is the cheapest path over the ground between two places."""

import heapq
import re
from itertools import combinations, pairwise

import numpy as np

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.errors import WartableError
from wartable.mapmaker.legends import INDIA, IPW, SHOWDOWN
from wartable.mapmaker.plan import Plan, known

GOING = {
    "desert": 1.3,
    "forest": 1.5,
    "rough": 1.6,
    "rough_woods": 1.6,
    "highland": 2.2,
    "highland_woods": 2.2,
    "mountain": 3,
    "marsh": 4,
    "salt_marsh": 4,
    "high_mountain": 5,
    "glacier": 12,
}
RAILWAY = "railway"  # it may share a hexside with a road
EDGES = ("east", "west", "north", "south")
MOST_STEPS = 500  # a route goes over water only to a place that has no other
DETOUR = 1.7  # times the straight way, beyond which two neighbouring places get a road of their own


class _Builder:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.named = {sited.place.name: hex for hex, sited in plan.places.items()}
        # A little chance in each hex keeps a road over a plain from looking ruled.
        whims = np.random.default_rng(1).random(len(plan.cells)) / 2
        survey = plan.survey
        self._entering = {
            hex: whim + GOING.get(cell.terrain, 1) + survey.spread[hex] / 900 + 3 * (survey.dry[hex] < 0.45)
            for (hex, cell), whim in zip(plan.cells.items(), whims, strict=True)
            if plan.in_play(hex)
        }
        walls = [each.between for each in plan.recipe.hexsides if each.kind == "impassable" and not each.remove]
        self._barred = plan.waters | {grid.hexside(*map(int, wall)) for wall in walls}
        self._shunned = {
            known("shun", side, plan.legend.sides): {
                near for name in names for near in grid.within(self.stop("shun", name), 1)
            }
            for side, names in plan.recipe.shun.items()
        }

    def stop(self, where: str, name: str) -> Hex:
        if re.fullmatch("[0-9]{4}", name):
            return self.plan.hex(where, name)
        return self.named[known(where, name, self.named)]

    def _path(self, kind: str, start: Hex, goal: Hex, home: str | None) -> list[Hex]:
        """Within the home country, if there is one. Empty if there is no way."""
        plan, legend, centres = self.plan, self.plan.legend, self.plan.lattice.centres
        heading = (centres[goal] - centres[start]) / abs(centres[goal] - centres[start])
        shunned = self._shunned.get(home or "", set())
        before: dict[Hex, Hex] = {}
        queue = [(0.0, start, start)]
        while queue and goal not in before:
            spent, hex, last = heapq.heappop(queue)
            if hex in before:
                continue
            before[hex] = last
            for near in plan.lattice.around[hex]:
                side, country = grid.hexside(hex, near), plan.cells[near].country
                if near not in self._entering or side in self._barred or home not in (None, country):
                    continue
                cost = self._entering[near] + 0.1 * abs(((centres[near] - centres[start]) / heading).imag)
                cost += 1.5 * (country != plan.cells[hex].country)
                if side in plan.rivers:
                    cost += legend.crossings[legend.rivers.index(plan.rivers[side].kind)]
                if near != goal:
                    cost += 1.5 * (near in shunned) + legend.trespass * (near in plan.places)
                heapq.heappush(queue, (spent + cost * (legend.shared if side in plan.routes[kind] else 1), near, hex))
        path = [goal] if goal in before else []
        while path and path[-1] != start:
            path.append(before[path[-1]])
        return path

    def way(self, kind: str, start: Hex, goal: Hex) -> list[Hex]:
        """Between two places of one country it stays at home if it can."""
        if start == goal:
            return [start]
        home = self.plan.cells[start].country
        within = self._path(kind, start, goal, home) if home == self.plan.cells[goal].country else []
        return within or self._path(kind, start, goal, None)

    def build(self, kind: str, path: list[Hex]) -> None:
        routes = self.plan.routes
        for side in (grid.hexside(*step) for step in pairwise(path)):
            if kind == RAILWAY or not any(side in sides for other, sides in routes.items() if other != RAILWAY):
                routes[kind].add(side)

    def within(self, start: Hex, goal: Hex, steps: float, kinds: tuple[str, ...]) -> bool:
        """Whether routes of these kinds already join two hexes in so many steps."""
        seen = edge = {start}
        nets = [self.plan.routes[kind] for kind in kinds]
        for _ in range(int(steps)):
            onward = ((hex, near) for hex in edge for near in self.plan.lattice.around[hex] if near not in seen)
            edge = {near for hex, near in onward if any(grid.hexside(hex, near) in net for net in nets)}
            seen = seen | edge
            if goal in edge or not edge:
                break
        return goal in seen

    def link(self, kind: str, places: list[Hex], detour: float, kinds: tuple[str, ...]) -> None:
        """Joins neighbours, the nearest first, unless the routes so far serve them well enough."""
        centres = self.plan.lattice.centres
        points = np.array([centres[hex] for hex in places])
        for a, b in sorted(
            combinations(places, 2), key=lambda pair: round(abs(centres[pair[0]] - centres[pair[1]]), 6)
        ):
            between = abs(points - (centres[a] + centres[b]) / 2) < abs(centres[a] - centres[b]) / 2 - 1e-6
            if not between.any() and not self.within(a, b, grid.distance(a, b) * detour + 1, kinds):
                path = self.way(kind, a, b)
                afloat = any(self.plan.survey.wetness(centres[c], centres[d]) > 0.6 for c, d in pairwise(path))
                if not self.within(a, b, MOST_STEPS if afloat else (len(path) - 1) * detour + 1, kinds):
                    self.build(kind, path)


def _connect(builder: _Builder) -> None:
    """Trunk routes between cities, and lesser ones to every town. Each side's own net comes first."""
    plan = builder.plan
    kinds = plan.legend.routes
    best, usual, least = (kinds[min(n, len(kinds) - 1)] for n in range(3))
    for mass in plan.lattice.groups(hex for hex in plan.cells if plan.in_play(hex)):
        everywhere = [hex for hex in plan.places if hex in mass]
        homes = [[hex for hex in everywhere if plan.cells[hex].country == side] for side in plan.legend.sides]
        for places in homes or [everywhere]:
            great = [hex for hex in places if plan.places[hex].place.kind in ("urban", "city")]
            builder.link(best, great, 1.2 if plan.legend is SHOWDOWN else 3, (best,))
        for places in homes or [everywhere]:
            builder.link(usual, places, 3, kinds)
        if homes:
            builder.link(usual, everywhere, 3.5, kinds)
        builder.link(least, everywhere, DETOUR, kinds)


def _lay_exits(builder: _Builder) -> None:
    """5.5: a railway runs on from each exit to the edge, where units leave for central India."""
    plan = builder.plan
    rims = {edge: plan.lattice.rim(edge) for edge in EDGES}
    indian = {hex for hex in plan.land if plan.cells[hex].country == INDIA}
    longest = max(EDGES, key=lambda edge: len(indian.intersection(rims[edge])))
    edge = plan.recipe.exit_edge or longest
    gates = [hex for hex in rims[edge] if hex in indian]
    exits = [hex for hex in plan.places if "exit" in plan.cells[hex].features]
    if not exits and gates and plan.recipe.finds("routes"):
        cities = [hex for hex, sited in plan.places.items() if hex in indian and sited.place.kind == "city"]
        exits = sorted(cities, key=lambda hex: min(grid.distance(hex, gate) for gate in gates))[:2]
    half = edge in ("east", "west")  # of a hex's number, that counts along the edge
    for hex in exits if gates else ():
        gate = min(gates, key=lambda gate: abs(divmod(gate, 100)[half] - divmod(hex, 100)[half]))
        if path := builder.way(RAILWAY, hex, gate):
            builder.build(RAILWAY, path)
            plan.cells[hex].add("exit")
            plan.cells[gate].add("exit_edge")


def lay(plan: Plan) -> None:
    builder, kinds = _Builder(plan), plan.legend.routes
    for route in sorted(plan.recipe.routes, key=lambda route: kinds.index(known("routes", route.kind, kinds))):
        for a, b in pairwise(route.through):
            path = builder.way(route.kind, builder.stop("routes", a), builder.stop("routes", b))
            if not path:
                raise WartableError(f"routes: there is no way over the sides' land from {a} to {b}")
            builder.build(route.kind, path)
    if plan.recipe.finds("routes"):
        _connect(builder)
    if plan.legend is IPW:
        _lay_exits(builder)
