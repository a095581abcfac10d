"""Laying out the terrain that the dice have called for, within the rulebook's limits."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.buckets import Buckets
from wartable.board.plane import Box, Point, box_round, from_line, length
from wartable.games.ww3.ground.features import FORESTS, HIGH, MAJOR, MINOR, Feature, FeatureKind, Layout, contour
from wartable.games.ww3.ground.terrain import Ground, ground
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.ground.ways import river, roads
from wartable.games.ww3.kit.charts import Charts

GUTTER = 200  # metres left round a major feature, so that a river or a column can pass between two
TRIES = 40
FORMS = 200
LAYERS = (MAJOR, ("rise",), ("wood",), ("MBUA", "BUA"))


class Square(Struct, frozen=True, array_like=True):
    """One square's dice."""

    column: int
    row: int
    major: int
    town: int
    count: tuple[int, ...]
    minors: tuple[int, ...]


def squares(layout: Layout, charts: Charts) -> Iterator[Point]:
    size = charts.numbers.square_m
    return ((column, row) for row in range(layout.depth // size) for column in range(layout.width // size))


def called_for(square: Square, zone: str, charts: Charts, jungle: bool) -> tuple[str, bool, list[str], int]:
    """A square's major feature or "O", whether it has a major town, its minor features, and the woods discarded."""
    major = charts.zones[zone].majors[square.major - 1]
    minors = [charts.minors[die - 1] for die in square.minors]
    kept = [kind for kind in minors if not (kind == "wood" and major in FORESTS)]
    major += "_jungle" * (jungle and zone == "tropical" and major in FORESTS)
    return major, square.town >= charts.zones[zone].town_score, kept, len(minors) - len(kept)


def seeded_dice(layout: Layout, charts: Charts, seed: int) -> list[Square]:
    random = Random(f"terrain/{seed}").random

    def dice(count: int) -> tuple[int, ...]:
        return tuple(1 + int(random() * 6) for _ in range(count))

    counts = [(square, dice(charts.zones[layout.zone].minor_dice)) for square in squares(layout, charts)]
    return [Square(*square, dice(1)[0], dice(1)[0], count, dice(sum(count))) for square, count in counts]


def lay_out(bare: Layout, charts: Charts, dice: Sequence[Square], with_river: bool, jungle: bool) -> Layout:
    """The dice also seed the shapes and places, so the same dice always give the same table.

    minor-e, towns-a: minor features and towns may lie on major ones. ground-l: a river is an option.
    """
    faces = [(square.major, square.town, square.minors) for square in dice]
    layer = _Layer(bare, charts, Random(f"layout/{faces}").random)
    calls = [(layer.box(square), *called_for(square, bare.zone, charts, jungle)) for square in dice]
    features = [layer.major(box, kind) for box, kind, _, _, _ in calls if kind != "O"]
    layout = replace(bare, features=tuple(features))
    if with_river:
        layout = replace(layout, river=river(Ground(layout, charts), diagonal=dice[0].major + dice[0].town > 9))
    layer.water = Ground(replace(layout, features=()), charts)
    placed = [layer.small(box, "MBUA") for box, _, town, _, _ in calls if town]
    placed += [layer.small(box, kind) for box, _, _, minors, _ in calls for kind in minors]
    return finished(replace(layout, features=(*features, *filter(None, placed))), charts)


def finished(layout: Layout, charts: Charts) -> Layout:
    """With its features in the order that they lie in, and its roads made."""
    ordered = tuple(feature for layer in LAYERS for feature in layout.features if feature.kind in layer)
    layout = replace(layout, features=ordered, roads=())
    return replace(layout, roads=roads(layout, charts))


def levels_of(kind: str, charts: Charts, chance: float = 0) -> int:
    """ground-h, ground-i."""
    numbers = charts.numbers
    if kind == "rise":
        return 1 + int(chance * numbers.rise_levels)
    return numbers.highland_levels + (1 + int(chance * 2) if kind in FORESTS else 0) if kind in HIGH else 0


class _Layer:
    def __init__(self, bare: Layout, charts: Charts, random: Callable[[], float]) -> None:
        self.charts, self.numbers, self.random = charts, charts.numbers, random
        self.water = Ground(bare, charts)
        self.taken: Buckets[tuple[Point, float]] = Buckets()

    def pick(self, low: float, high: float) -> int:
        return round(low + self.random() * (high - low))

    def box(self, square: Square) -> Box:
        size = self.numbers.square_m
        return square.column * size, square.row * size, (square.column + 1) * size, (square.row + 1) * size

    def major(self, box: Box, name: str) -> Feature:
        kind, size = cast(FeatureKind, name), self.numbers.square_m
        room, middle = size - 2 * GUTTER, (box[0] + size // 2, box[1] + size // 2)
        levels = levels_of(kind, self.charts, self.random())
        for _ in range(TRIES):
            width, depth = self.pick(0.8 * room, 1.15 * room), self.pick(0.55 * room, 0.85 * room)
            feature = Feature(kind, middle, width, depth, self.pick(0, 179), levels, self.pick(1, FORMS))
            west, south, east, north = (shape := contour(feature)).box
            if max(east - west, north - south) <= room and shape.area * 3 >= size * size:
                dx = self.pick(box[0] + GUTTER - west, box[2] - GUTTER - east)
                dy = self.pick(box[1] + GUTTER - south, box[3] - GUTTER - north)
                return replace(feature, at=(middle[0] + dx, middle[1] + dy))
        return Feature(kind, middle, room, room, 0, levels, 1)

    def small(self, box: Box, name: str) -> Feature | None:
        """None if there is no room left in the square."""
        kind, apart = cast(FeatureKind, name), self.numbers.minor_apart_m
        most = self.numbers.major_town_m * 0.85 if kind == "MBUA" else self.numbers.minor_m
        town = kind in ("BUA", "MBUA")
        for tried in range(TRIES):
            width = self.pick(0.55 * most, most * (1 - 0.4 * tried / TRIES) * (0.85 if kind == "BUA" else 1))
            depth = self.pick(0.6 * width, (0.75 if kind == "rise" else 0.95) * width)
            radius = length((0, 0), (width, depth)) / 2 if town else width * 0.58
            at = self.pick(box[0] + radius, box[2] - radius), self.pick(box[1] + radius, box[3] - radius)
            near = self.taken.meeting(box_round([at], round(radius) + apart))
            if any(length(at, other) < radius + reach + apart for other, reach in near):
                continue
            if kind != "MBUA" and _wet(self.water, at, radius):
                continue
            self.taken.add((at, radius), box_round([at], round(radius)))
            levels, form = levels_of(kind, self.charts, self.random()), 0 if town else self.pick(1, FORMS)
            return Feature(kind, at, width, depth, self.pick(0, 179), levels, form)
        return None


def _wet(water: Ground, at: Point, radius: float) -> bool:
    reach = radius + water.numbers.river_m / 2
    return any(from_line(at, *line) < reach for line in water.river.meeting(box_round([at], round(radius))))


def misplaced(table: Ground, feature: Feature, replaces: int | None) -> Bar | None:
    """Why a feature cannot lie there, among the others."""
    numbers, shape, kind = table.numbers, contour(feature), feature.kind
    west, south, east, north = shape.box
    if not (table.holds((west, south)) and table.holds((east, north))):
        return Bar("It would hang over the table's edge.", "placement-a")
    near = table.filed.meeting(box_round(shape.corners, numbers.minor_apart_m))
    others = [piece for piece in near if piece.number != replaces]
    if kind in MAJOR:
        size = numbers.square_m
        square = feature.at[0] // size, feature.at[1] // size
        if (west // size, south // size) != square or ((east - 1) // size, (north - 1) // size) != square:
            return Bar("A major feature stays within one square.", "terrain-e")
        if shape.area * 3 < size * size:
            return Bar("A major feature fills at least a third of its square.", "terrain-e")
        majors = (piece.feature.at for piece in table.pieces if piece.kind in MAJOR and piece.number != replaces)
        if any((x // size, y // size) == square for x, y in majors):
            return Bar("That square has its major feature already.", "terrain-d")
    elif kind == "MBUA":
        if max(feature.width, feature.depth) > numbers.major_town_m:
            return Bar(f"A major built-up area is at most {numbers.major_town_m:,} m square.", "towns-b")
    elif max(feature.width, feature.depth) > numbers.minor_m:
        return Bar(f"A minor feature is at most {numbers.minor_m} m across.", "minor-c")
    elif any(piece.kind in MINOR and shape.apart(piece.shape) < numbers.minor_apart_m for piece in others):
        return Bar(f"Minor features are at least {numbers.minor_apart_m} m apart.", "minor-d")
    elif kind == "wood" and any(piece.kind in FORESTS and piece.shape.holds(feature.at) for piece in others):
        return Bar("A wood cannot stand in a forest.", "minor-b")
    return None


def edited(table: Ground, number: int | None, feature: Feature | None) -> Layout | Bar:
    """The layout with one feature added, changed or taken away. The roads, and the river if it must, are laid anew."""
    layout = table.layout
    if feature and (bar := misplaced(table, feature, number)):
        return bar
    features = [*layout.features, None]
    features[-1 if number is None else number] = feature
    layout = replace(layout, features=tuple(filter(None, features)))
    if feature and feature.kind in HIGH and _dams(table, feature):
        diagonal = abs(layout.river[0][1] - layout.river[-1][1]) > layout.depth / 2
        layout = replace(layout, river=river(Ground(layout, table.charts), diagonal))
        if any(_dams(ground(layout, table.charts), each) for each in layout.features if each.kind in HIGH):
            return Bar("The river would have no way round it.", "ground-n")
    return finished(layout, table.charts)


def _dams(table: Ground, feature: Feature) -> bool:
    shape, bank = contour(feature), table.numbers.river_m / 2
    lines = table.river.meeting(shape.box)
    return any(
        shape.crossed(a, b) or min(shape.away(a), shape.away(b), *(from_line(at, a, b) for at in shape.corners)) < bank
        for a, b in lines
    )
