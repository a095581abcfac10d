"""A layout made ready for questions: what lies at a point, and what the going is along a line."""

from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from wartable.board.buckets import Buckets
from wartable.board.plane import Point, Span, between, box_round, from_line, nearest_share, through_strip
from wartable.games.ww3.ground.features import FORESTS, HIGH, TOWNS, Feature, Layout, contour, crest
from wartable.games.ww3.kit.charts import GOOD, IMPASSABLE, Charts

AIR = "air"  # the gait of a helicopter
Stretch = tuple[float, int, str]  # where along a line it ends, its going, and the terrain to blame or "road"
Line = tuple[Point, Point]

OPEN: tuple[Stretch, ...] = ((1.0, GOOD, "open"),)
REMEMBERED = 20_000  # lines whose going is known


class Piece:
    """A feature on the table."""

    def __init__(self, number: int, feature: Feature, charts: Charts) -> None:
        self.number = number
        self.feature = feature
        self.kind = kind = feature.kind
        self.terrain = charts.terrain[kind]
        self.name = self.terrain.name.lower()
        self.shape = contour(feature)
        self.high = kind in HIGH
        self.screens = kind in TOWNS or kind in FORESTS or kind == "wood"
        self.edges: dict[int, Point] = {}  # just inside it, by bearing from its centre
        self.crest = crest(feature, self.shape) if self.high else None
        self.contours = [self.shape, *(contour(feature, n) for n in range(1, feature.levels))] if self.high else []

    def level(self, point: Point) -> int:
        return next((n for n, ring in enumerate(self.contours) if not ring.holds(point)), len(self.contours))


class Ground:
    def __init__(self, layout: Layout, charts: Charts) -> None:
        self.layout, self.charts, self.numbers = layout, charts, charts.numbers
        self.width, self.depth = layout.width, layout.depth
        self.pieces = [Piece(n, feature, charts) for n, feature in enumerate(layout.features)]
        self.filed: Buckets[Piece] = Buckets()
        for piece in self.pieces:
            self.filed.add(piece, piece.shape.box)
        self.roads: Buckets[Line] = Buckets()
        self.river: Buckets[Line] = Buckets()
        for lines, paths in ((self.roads, layout.roads), (self.river, [layout.river])):
            for line in (line for path in paths for line in pairwise(path) if line[0] != line[1]):
                lines.add(line, box_round(line, max(self.numbers.road_m, self.numbers.river_m)))
        self.memo: dict[Any, Any] = {}  # for whatever depends on the ground alone
        self.sights: dict[Any, Any] = {}
        self._stretches: dict[tuple[Point, Point, str, bool], tuple[Stretch, ...]] = {}
        self._places: dict[Point, tuple[int, str, Piece | None]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ground) and (self.layout, self.charts) == (other.layout, other.charts)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth

    def pieces_at(self, point: Point) -> list[Piece]:
        near = self.filed.at(point)
        return near and [piece for piece in near if piece.shape.holds(point)]

    def place(self, point: Point) -> tuple[int, str, Piece | None]:
        """A point's level, its cover ("", "cover" or "hard"), and the wood or town that it is deep in."""
        if (known := self._places.get(point)) is None:
            if len(self._places) > 100_000:
                self._places = {}
            if not (pieces := self.pieces_at(point)):
                return self._places.setdefault(point, (0, "", None))
            covers = [piece.terrain.cover for piece in pieces]
            deep = (piece for piece in pieces if piece.screens and piece.shape.depth(point) > self.numbers.edge_m + 0.5)
            cover = "hard" if "hard" in covers else "cover" if "cover" in covers else ""
            known = self._places[point] = sum(piece.level(point) for piece in pieces), cover, next(deep, None)
        return known

    def on_road(self, point: Point) -> bool:
        near = self.roads.at(point)
        return bool(near) and any(from_line(point, *line) <= self.numbers.road_m / 2 for line in near)

    def in_river(self, point: Point, margin: float = 0) -> bool:
        return any(from_line(point, *line) <= self.numbers.river_m / 2 + margin for line in self.river.at(point))

    def nearest_road(self, point: Point, within: int) -> Point | None:
        lines = self.roads.meeting(box_round([point], within))
        gap, line = min(((from_line(point, *line), line) for line in lines), default=(within + 1, None))
        return between(*line, nearest_share(point, *line)) if line and gap <= within else None

    def going(self, point: Point, gait: str) -> tuple[int, str]:
        """The worst terrain under a stand's centre, unless it is on a road (move-d).

        going.csv holds terrain-i, terrain-l, terrain-n, terrain-p, terrain-r and ground-j.
        """
        if gait == AIR:
            return GOOD, "open"
        kinds: list[str] = []
        for piece in self.filed.along(point, point):
            if piece.shape.holds(point):
                kinds.append(piece.kind)
        if self.layout.river and self.in_river(point):
            kinds.append("river")
        return self._worst(kinds, gait, self.on_road(point)) if kinds else (GOOD, "open")

    def bars(self, point: Point, gait: str) -> bool:
        """Whether the going is impassable."""
        for piece in self.filed.along(point, point) if gait != AIR else ():
            if piece.terrain.going[gait] == IMPASSABLE:
                return self.going(point, gait)[0] == IMPASSABLE
        return bool(self.layout.river) and self.going(point, gait)[0] == IMPASSABLE

    def passable(self, point: Point, gait: str) -> bool:
        return self.holds(point) and not self.bars(point, gait)

    def stretches(self, a: Point, b: Point, gait: str, roads: bool = True) -> tuple[Stretch, ...]:
        """The going along a line, in order. It is OPEN itself if the line touches nothing that hinders."""
        if gait == AIR:
            return OPEN
        if found := self._stretches.get(key := (a, b, gait, roads)):
            return found
        spans: list[tuple[Span, str]] = []
        for piece in self.filed.along(a, b):
            if (piece.terrain.going[gait] or piece.terrain.on_road) and (span := piece.shape.crossed(a, b)):
                spans.append((span, piece.kind))
        for c, d in self.river.along(a, b) if self.layout.river else ():
            if span := through_strip(a, b, c, d, self.numbers.river_m / 2):
                spans.append((span, "river"))
        if not spans:
            return OPEN
        if len(self._stretches) >= REMEMBERED:
            self._stretches = {}
        paved = self.strips(self.roads, a, b, self.numbers.road_m) if roads else []
        found = self._stretches[key] = self._divided(spans, paved, gait)
        return found

    def _divided(self, spans: list[tuple[Span, str]], paved: list[Span], gait: str) -> tuple[Stretch, ...]:
        cuts, start, found = [1.0], 0.0, []
        for span, _ in spans:
            cuts += span
        for span in paved:
            cuts += span
        cuts.sort()
        for end in cuts:
            if end - start > 1e-9:
                kinds, on_road = [], False
                for (enters, leaves), kind in spans:
                    if enters <= start and end <= leaves:
                        kinds.append(kind)
                for enters, leaves in paved if kinds else ():
                    on_road = on_road or (enters <= start and end <= leaves)
                going, blamed = self._worst(kinds, gait, on_road) if kinds else (GOOD, "open")
                found.append((end, going, blamed))
            start = end
        return tuple(found)

    def strips(self, lines: Buckets[Line], a: Point, b: Point, width: int) -> list[Span]:
        near = lines.along(a, b)
        return [span for c, d in near if (span := through_strip(a, b, c, d, width / 2))] if near else []

    def _worst(self, kinds: list[str], gait: str, on_road: bool) -> tuple[int, str]:
        terrain, going, blamed = self.charts.terrain, GOOD, ""
        for kind in kinds:
            here = terrain[kind].on_road if on_road else terrain[kind].going[gait]
            if here > going or (here == going and kind > blamed):
                going, blamed = here, kind
        if on_road:
            return going, f"{blamed} road" if going else "road"
        return going, blamed if going else "open"

    @cached_property
    def bridges(self) -> list[Line]:
        """ground-o: each stretch of road that lies over the river."""
        found: list[Line] = []
        for a, b in (line for road in self.layout.roads for line in pairwise(road)):
            merged: list[Span] = []
            for enters, leaves in sorted(self.strips(self.river, a, b, self.numbers.river_m)):
                if merged and enters <= merged[-1][1]:
                    merged[-1] = merged[-1][0], max(leaves, merged[-1][1])
                else:
                    merged.append((enters, leaves))
            found += [(between(a, b, enters), between(a, b, leaves)) for enters, leaves in merged]
        return found


@lru_cache(maxsize=16)
def ground(layout: Layout, charts: Charts) -> Ground:
    return Ground(layout, charts)
