"""An open table: its mat, hills, woods, towns, roads and river. Lengths are metres, and north is up."""

from cmath import phase, rect
from collections.abc import Iterable
from itertools import pairwise
from math import degrees, radians
from random import Random
from typing import NamedTuple

from wartable.board.plane import Point
from wartable.engine.views.tabletop import Patch, Tabletop
from wartable.picture.map.sheet import Print
from wartable.picture.shapes import Frame, curve, from_line, grouped, inside, lines, rings, star
from wartable.picture.svg import INK, SERIF, Pen, Stroke, box, circle, group, mix, path, placed, text

MOST_TREES, MOST_HOUSES = 2500, 4000
SPECK = 22  # terrain that is fewer pixels across is only a flat shape


class Climate(NamedTuple):
    mat: str
    crops: tuple[str, ...]
    foot: str  # of a hill
    top: str
    floor: str  # of a wood
    leaves: str
    roofs: tuple[str, ...] = ("#b06a4e", "#c4876a", "#8a8a88")
    water: str = "#5a95b0"


TEMPERATE = Climate("#9db368", ("#cdbd6c", "#d6c680", "#8bab52", "#b0a068"), "#b3bd70", "#dfd2ad", "#4c6535", "#467632")
CLIMATES = {
    "temperate": TEMPERATE,
    "desert": Climate("#e2c994", (), "#d6b076", "#c28b5b", "#a39c5e", "#5b7d35", ("#f3ead6", "#e6d3ae", "#d6b487")),
    "steppe": Climate("#c2bb78", ("#dfc56e", "#e4d28c", "#a9ad5c"), "#cbbb78", "#e0c9a3", "#6b7440", "#5e7a31"),
    "tropical": Climate("#86ab58", ("#9fcb5c", "#86b894", "#b9d068"), "#9bba5c", "#d4c59a", "#3c6634", "#3a7c30"),
    "cold": Climate("#e2e9ea", ("#f5f7f6", "#c6cdc9", "#d3dde3"), "#d5dddd", "#fdfefe", "#8fa39e", "#2a5444"),
}
BAIZE = TEMPERATE._replace(mat="#829d64", crops=())


def point(at: Point) -> complex:
    return complex(at[0], -at[1])


def _points(line: Iterable[Point]) -> list[complex]:
    return [*map(point, line)]


def frame_of(table: Tabletop) -> Frame:
    return Frame(0, -table.depth, table.width, 0)


class _Land:
    def __init__(self, pen: Pen, table: Tabletop) -> None:
        self.pen, self.table, self.climate = pen, table, CLIMATES.get(table.zone, BAIZE)
        ways = [(road, table.road_width * 0.45) for road in table.roads] + [(table.river, table.river_width * 0.6)]
        self.legs = [(a, b, half) for line, half in ways for a, b in pairwise(_points(line))]
        wooded = sum(patch.width * patch.depth for patch in table.patches if patch.trees)
        self.tree = round(max(62, (wooded / MOST_TREES) ** 0.5, 7 / pen.scale))  # from one to the next
        built = sum(patch.width * patch.depth for patch in table.patches if patch.town)
        self.house = round(max(84, (built / MOST_HOUSES) ** 0.5, 4.5 / pen.scale))
        self.heights = [
            (Frame.around(ring), ring)
            for patch in table.patches
            if patch.major
            for ring in map(_points, patch.contours)
        ]

    def thinned(self, ring: Iterable[Point]) -> list[complex]:
        """Without the corners that are too close together to be told apart."""
        points = _points(ring)
        pixels = sum(abs(b - a) for a, b in pairwise(points)) * self.pen.scale
        return points[:: max(1, len(points) // max(6, round(pixels / 14)))]

    def plots(self, patch: Patch, gap: float, sway: float) -> list[complex]:
        """Points of a lattice that lie within a patch, and clear of roads and water."""
        random, ring, turn = Random(patch.number), _points(patch.outline), rect(1, radians(patch.angle))
        centre, reach = point(patch.centre), max(patch.width, patch.depth) * 0.75
        near = [(a, b, half) for a, b, half in self.legs if abs(centre - a) < abs(b - a) + reach + half]
        across, down = (range(-round(side / gap / 2), round(side / gap / 2) + 1) for side in (patch.width, patch.depth))
        found = []
        for row in down:
            for column in across:
                off = complex(random.uniform(-sway, sway) + row % 2 * 2 * sway, random.uniform(-sway, sway))
                at = centre + turn * gap * (complex(column, row) + off)
                further = at + (at - centre) / (abs(at - centre) or 1) * gap * 0.3
                if inside(further, ring) and all(from_line(at, a, b) > half + gap * 0.3 for a, b, half in near):
                    found.append(at)
        return found

    def mat(self) -> str:
        """Farmland in strips, or drifts where nothing grows."""
        frame, climate, random = frame_of(self.table), self.climate, Random(self.table.zone)
        size = max(240, max(frame.width, frame.height) / 36)
        fields: dict[str, list[list[complex]]] = {crop: [] for crop in climate.crops}
        drifts = []
        for x in range(0, self.table.width, round(size * 4)):
            for y in range(0, self.table.depth, round(size * 4)):
                centre, turn = complex(x, -y) + size * (2 - 2j), rect(size * 0.9, random.uniform(-0.16, 0.16))
                for plot in (complex(across, down) for across in range(-2, 2) for down in range(-2, 2)):
                    if not climate.crops:
                        drifts.append(centre + turn * (plot * 1.3 + complex(random.random(), random.random())))
                    elif random.random() < 0.85:
                        far = random.choice((0.94 + 0.94j, 0.94 + 0.94j, 0.6 + 0.94j, 0.94 + 0.6j))
                        corners = Frame.around([plot, plot + far]).ring
                        fields[random.choice(climate.crops)].append([centre + turn * each for each in corners])
        hedge = mix(climate.mat, "#30481c", 0.4)
        drift = path("M-70 14Q-30 6 0-14T80 8Q30 0 0 2T-70 14", mix(climate.mat, "#6b4a20", 0.16))
        farms = group(*(path(rings(plots), crop) for crop, plots in fields.items()), stroke=hedge, stroke_width=7)
        return box(frame, climate.mat) + group(farms, opacity=0.3) + self.pen.stamps(drift, drifts)

    def hill(self, patch: Patch) -> str:
        """Terraces, lit from the north-west."""
        drawn, centre = [], point(patch.centre)
        base = 0 if patch.major else sum(frame.holds(centre) and inside(centre, ring) for frame, ring in self.heights)
        for level, contour in enumerate(patch.contours):
            shape = curve(self.thinned(contour), 400 if level else 110, closed=True)
            top = mix(self.climate.foot, self.climate.top, min(1, 0.2 + (base + level) / 4))
            if patch.width * self.pen.scale < 3 * SPECK:  # too small for light and shade
                drawn.append(path(shape, top, mix(top, "#5a4420", 0.5), 0.4 / self.pen.scale))
                continue
            drawn += [
                placed(20 + 24j, self.pen.shape(shape, "#2a2410"), fill_opacity=0.3),
                placed(-11 - 13j, self.pen.shape(shape, "#fffbe0"), fill_opacity=0.55),
                self.pen.shape(shape, top, stroke=mix(top, "#5a4420", 0.5), stroke_width=6),
            ]
        crest = lines([_points(patch.crest)]) if patch.crest else ""
        return "".join(drawn) + path(crest, stroke="#6b5226", width=10, stroke_dasharray="30 34", stroke_opacity=0.6)

    def wood(self, patch: Patch) -> str:
        leaves = "#1b6335" if patch.trees == "jungle" else self.climate.leaves
        shape = curve(self.thinned(patch.outline), 110, closed=True)
        floor = path(shape, self.climate.floor, mix(leaves, "#000000", 0.3), 7, opacity=0.45 if patch.contours else 0.9)
        random = Random(patch.number)
        trees = grouped(self.plots(patch, self.tree, 0.22), lambda _: random.randrange(3))
        for kind, spots in sorted(trees.items()):
            body = mix(leaves, "#a8c050", 0.13 * kind)
            crown = (
                path(star(7, 8.6, 10), body, mix(body, "#0c1c08", 0.55), 1),
                circle(-2 - 2.5j, 4.6, "#e6f0a0", fill_opacity=0.25),
            )
            art = placed(
                0, circle(3 + 3.5j, 10, "#10200c", fill_opacity=0.35), *crown, size=self.tree * (0.062 - kind / 200)
            )
            floor += self.pen.stamps(art, spots)
        return floor

    def town(self, patch: Patch) -> str:
        random = Random(patch.number)
        drawn = path(curve(_points(patch.outline), 30, closed=True), "#c2b699", "#6e6450", 8)
        plots = [at for at in self.plots(patch, self.house, 0.06) if random.random() < 0.86]
        houses = grouped(plots, lambda _: random.randrange(len(self.climate.roofs)))
        for kind, spots in sorted(houses.items()):
            roof = path("M-24-13h60v42h-60z", "#1c140c", fill_opacity=0.35) + path(
                "M-30-20h60v40h-60z", self.climate.roofs[kind], "#4a3424", 3
            )
            art = placed(
                0,
                roof,
                path("M-30 0h60v20h-60z", "#000000", fill_opacity=0.17),
                size=self.house / 84,
                turn=90 * (kind % 2),
            )
            drawn += self.pen.stamps(placed(0, self.pen.use(art), turn=patch.angle), spots)
        return drawn

    def flat_colour(self, patch: Patch) -> str:
        if patch.town:
            return "#b4a08a"
        return self.climate.leaves if patch.trees else mix(self.climate.foot, self.climate.top, 0.4)

    def ways(self) -> str:
        table, water = self.table, self.climate.water
        wide, road = table.river_width, table.road_width
        banks = [Stroke(mix(self.climate.mat, "#8a8450", 0.5), wide * 1.25), Stroke(mix(water, "#1c2414", 0.5), wide)]
        flow = [Stroke(mix(water, "#ffffff", 0.2), wide * 0.93), Stroke(water, wide * 0.66)]
        drawn = [self.pen.strokes(curve(_points(table.river), wide * 0.8), banks + flow)]
        for a, b in map(_points, table.bridges):
            deck = Frame.centred(0, abs(b - a) + 60, road * 1.1)
            drawn.append(placed((a + b) / 2, box(deck, "#d4ccb8", "#3c362c", 14), turn=degrees(phase(b - a))))
        paving = [Stroke("#d6cca6", road * 0.8), Stroke("#77756f", road * 0.52, 1.1), Stroke("#f4efdc", 4, 0, "38 34")]
        return "".join(drawn) + self.pen.strokes(
            "".join(curve(_points(way), road * 0.7) for way in table.roads), paving
        )


def table(pen: Pen, tabletop: Tabletop) -> Print:
    land, frame, patches = _Land(pen, tabletop), frame_of(tabletop), tabletop.patches
    drawn = [land.mat()]
    specks = []
    for patch in patches:
        if max(patch.width, patch.depth) * pen.scale < SPECK:
            specks.append(patch)
        else:
            drawn += [land.hill(patch), land.wood(patch) if patch.trees else "", land.town(patch) if patch.town else ""]
    for fill, alike in grouped(specks, land.flat_colour).items():
        shapes = rings(land.thinned(patch.outline) for patch in alike)
        drawn.append(path(shapes, fill, mix(fill, INK, 0.35), 0.5 / pen.scale, fill_rule="nonzero"))
    size = 11 / pen.scale
    names = [
        text(patch.name, point(patch.centre) + size * 0.3j, size, halo="#f6f0dc")
        for patch in patches
        if not patch.town and patch.width * pen.scale > 60 and frame.grown(-5 * size).holds(point(patch.centre))
    ]
    lettering = group(*names, font_family=SERIF, font_style="italic", fill="#3a2c18", opacity=0.85)
    rim = box(frame, stroke=INK, width=1.2 / pen.scale)
    edges = rings(land.thinned(patch.outline) for patch in patches) + lines(map(_points, tabletop.roads))
    outlines = pen.strokes(edges, [Stroke(INK, 6, 0.8, None, 0.55)])
    ground, outlines = (pen.within(rings([frame.ring]), each) for each in ("".join(drawn) + land.ways(), outlines))
    return Print(ground, lettering + rim, outlines=outlines)
