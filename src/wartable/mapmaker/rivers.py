"""Rivers on hexsides. A side is river where the line passes between two hexes' towns or centres."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise

import numpy as np
import shapely

from wartable.board.grid import Hexside
from wartable.errors import WartableError
from wartable.mapmaker.earth import Array
from wartable.mapmaker.lattice import ends, pairs
from wartable.mapmaker.plan import Plan, Reach, known
from wartable.mapmaker.recipe import River
from wartable.mapmaker.tracing import trace

Corner = complex  # where three hexes meet, rounded so that each has one value
Links = dict[Corner, list[Corner]]

BEYOND = 10  # hexes round the map through which a river is followed, because it may come back
SHORTEST = 7  # hexsides, of a river that has no name
SIDES_TO_A_HEX = 0.3  # the most river that is added unasked
WIDEST_GAP = 3  # hexsides, that are bridged with no data between a great river and its mouth
FARTHEST_MOUTH = 150  # km, from the last known point of a great river


def _corner(point: complex) -> Corner:
    return complex(round(point.real + 1e-7, 3), round(point.imag + 1e-7, 3))


def _spread(links: Links, starts: Iterable[Corner], barred: Collection[Corner] = ()) -> dict[Corner, Corner | None]:
    """Each corner that can be reached, the nearest first, with the one before it."""
    before: dict[Corner, Corner | None] = dict.fromkeys(starts)
    queue = [*before]
    for corner in queue:
        for next in links.get(corner, ()):
            if next not in before and next not in barred:
                before[next] = corner
                queue.append(next)
    return before


def _back(before: dict[Corner, Corner | None], corner: Corner) -> list[Corner]:
    chain = [corner]
    while (earlier := before[chain[-1]]) is not None:
        chain.append(earlier)
    return chain


class _Channels:
    """The hexsides that rivers may take, on the map and round it."""

    def __init__(self, plan: Plan) -> None:
        self.plan, lattice = plan, plan.lattice
        lines, places = (range(span[0] - BEYOND, span[-1] + BEYOND + 1) for span in (lattice.lines, lattice.places))
        numbers = {(a, b): 100 * a + b for a in lattice.lines for b in lattice.places}
        banks = {(a, b): lattice.point(a, b) for a in lines for b in places}
        banks |= {at: plan.cells[hex].bank for at, hex in numbers.items()}
        self._corners: list[tuple[Corner, Corner]] = []
        self._sides: dict[tuple[Corner, Corner], Hexside] = {}  # those on the map, both ways round
        self.shore: set[Corner] = set()
        self.heights: dict[Corner, float] = {}
        spans = []
        for a, b in banks:
            for near in ((a, b + 1), (a + 1, b + a % 2 - 1), (a + 1, b + a % 2)):
                if near in banks:
                    one, other = map(_corner, ends(lattice.point(a, b), lattice.point(*near)))
                    self._corners.append((one, other))
                    spans.append((banks[a, b], banks[near]))
                    if (a, b) in numbers and near in numbers:
                        side = self._sides[one, other] = self._sides[other, one] = numbers[a, b], numbers[near]
                        self.heights[one] = self.heights[other] = plan.survey.height[[*side]].min()
                        if any(plan.cells[hex].sea for hex in side):
                            self.shore |= {one, other}
        self._spans = shapely.STRtree(shapely.linestrings(pairs(np.array(spans))))
        self.everywhere: Links = defaultdict(list)
        for one, other in self._sides:
            self.everywhere[one].append(other)
        self.taken: set[Corner] = set()

    def links(self, lines: Iterable[Array], on_map: bool = False) -> Links:
        drawn = np.array([shapely.LineString(pairs(line)) for line in lines if len(line) > 1], object)
        links = defaultdict(list)
        for n in np.unique(self._spans.query(drawn, "intersects")[1]):
            one, other = self._corners[n]
            if not on_map or (one, other) in self._sides:
                links[one].append(other)
                links[other].append(one)
        return dict(links)

    def chains(self, line: Array, mouths: Collection[Corner]) -> list[list[Corner]]:
        """A line's way along hexsides, as far as the first mouth. It has several parts if it goes far off the map."""
        links, chains = self.links([line]), []
        while links:
            first = min(links, key=lambda corner: (abs(line - corner) < 1).argmax() * 99 + abs(corner - line[0]))
            before = _spread(links, [first])
            late = line[np.flatnonzero(abs(line[:, None] - np.array([*before])[::3]).min(axis=1) < 2)[-1]]
            last = next((corner for corner in before if corner in mouths), None)
            chains.append(
                _back(before, min(before, key=lambda corner: abs(corner - late)) if last is None else last)[::-1]
            )
            links = {corner: near for corner, near in links.items() if corner not in before}
        return chains

    def is_mouth(self, corner: Corner) -> bool:
        return corner in self.taken or corner in self.shore

    def onward(self, chain: list[Corner], links: Links, most: float) -> list[Corner]:
        """The way from a chain's end to the nearest river or sea, if it takes at most so many hexsides."""
        before = _spread(links, chain[-1:], set(chain))
        way = _back(before, next(filter(self.is_mouth, before), chain[-1]))[-2::-1]
        return way if len(way) <= most else []

    def flow(self, chain: list[Corner], river: River | None) -> None:
        plan, name = self.plan, river.name if river else ""
        major = bool(river and river.major)
        widens = plan.hex(f"rivers: {name}", river.major_from) if river and river.major_from else None
        for step in pairwise(chain):
            side = self._sides.get(step)
            if side is None or side in plan.rivers:
                continue
            if not any(plan.cells[hex].sea for hex in side) or plan.survey.wetness(*step) <= 0.6:
                major = major or widens in side
                plan.rivers[side] = Reach(plan.legend.rivers[major], name)
        self.taken.update(chain)
        if river and river.label is not False:
            plan.courses.append((name, 0.5 if river.label is True else river.label, np.array(chain)))


def _lay_listed(plan: Plan, channels: _Channels) -> None:
    lines: dict[str, Array] = {}
    corners: dict[str, set[Corner]] = {}
    for river in plan.recipe.rivers:
        where, parent = f"rivers: {river.name}", river.joins or river.leaves
        if parent:
            known(where, parent, lines)
        if (river.joins and river.leaves) or not (parent or len(river.course) > 1):
            raise WartableError(f"{where} needs two points or more, and may either join a river or leave one")
        way = -1 if river.leaves else 1
        line = trace(plan, plan.projection.course(river.course[::way]), lines[parent] if parent else None)
        if not plan.canvas.holds(line).any():
            raise WartableError(f"{where} does not cross the map")
        chains = channels.chains(line, corners[parent] if parent else ())
        lines[river.name], corners[river.name] = line, {corner for chain in chains for corner in chain}
        for chain in chains[::way]:
            channels.flow(chain[::way], river)


def _lay_great(plan: Plan, channels: _Channels, network: Links) -> None:
    """Each ends at the first river that it meets, or is carried on along the data to a river or the sea."""
    window = plan.projection.window(plan.canvas.low, plan.canvas.high, 5)
    listed = {river.name for river in plan.recipe.rivers}
    for river in plan.earth.great_rivers:
        if river.name in listed or not any(window.holds(*point) for point in river.course):
            continue
        line = trace(plan, plan.projection.course(river.course), lakes=True)
        if not plan.canvas.holds(line).any():
            continue
        for chain in channels.chains(line, ()):
            # It may brush another river near its source, and does not end there.
            met = [n for n, corner in enumerate(chain) if corner in channels.taken and n >= len(chain) * 0.7]
            if met:
                chain = chain[: met[0] + 1]
            else:
                far = FARTHEST_MOUTH * 2 / plan.hex_km
                chain += channels.onward(chain, network, far) or channels.onward(chain, channels.everywhere, WIDEST_GAP)
            channels.flow(chain, river)


def _lay_others(plan: Plan, channels: _Channels, network: Links) -> None:
    """The longest first. Each drains to a river, to the sea, or else to its lowest point."""
    downstream = _spread(network, filter(channels.is_mouth, network))
    for corner in sorted(network, key=channels.heights.__getitem__):
        if corner not in downstream:
            downstream |= _spread(network, [corner])
    while len(plan.rivers) < SIDES_TO_A_HEX * len(plan.land):
        lengths: dict[Corner, int] = {}
        for corner, next in downstream.items():
            lengths[corner] = 0 if next is None or corner in channels.taken else lengths[next] + 1
        if max(lengths.values(), default=0) < SHORTEST:
            return
        source = max(lengths, key=lengths.__getitem__)
        channels.flow(_back(downstream, source)[: lengths[source] + 1], None)


def lay(plan: Plan) -> None:
    channels = _Channels(plan)
    _lay_listed(plan, channels)
    if plan.recipe.finds("rivers"):
        network = channels.links(map(plan.projection.line, plan.earth.rivers(plan.canvas.window)), on_map=True)
        _lay_great(plan, channels, network)
        _lay_others(plan, channels, network)


def find_waters(plan: Plan) -> None:
    """Sides of open water between two land hexes: a strait, a fiord or a lake."""
    survey, centres = plan.survey, plan.lattice.centres
    for a, b in plan.lattice.sides:
        narrow = plan.in_play(a) and plan.in_play(b) and min(survey.dry[a], survey.dry[b]) < 0.8
        if narrow and (a, b) not in plan.rivers and survey.wetness(*ends(centres[a], centres[b])) > 0.9:
            plan.waters.add((a, b))
