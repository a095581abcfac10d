"""5.1: the naval display as charts on the table, the Strait's west of the map and the Pacific's east of it."""

from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Literal

from msgspec import Struct

from wartable.board import grid
from wartable.board.sheet import Berth, Display, Label, Land, Lane, Picture
from wartable.engine.views import Box
from wartable.engine.wording import listed
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.places import AREA_IDS, AREAS, TAIWAN, Place
from wartable.packs.pack import Pack

Spot = tuple[float, float]

PLANS, COASTS = "display/display.toml", "display/coast.json"
GAP = 1.3  # between the map's picture and the Pacific
SHAPES: dict[str, Literal["box", "sea", "inshore", "land"]] = {
    "box": "box",
    "sea": "sea",
    "inshore": "inshore",
    "land": "land",
    "map": "box",
}
FILL = 0.8  # of its chart, by the island
KINDS = {
    "box": ("A holding box.", "6.5-a"),
    "sea": ("A sea box.", "5.1.2-a"),
    "inshore": ("An inshore box.", "5.1.3-a"),
    "map": ("The island, which both sides' troops may share.", "18.3.7-j"),
    "land": ("A land area, which both sides may share.", "5.1.4-a"),
}


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    subtitle: str
    size: Spot
    echoes: list[str]
    labels: tuple[Label, ...]
    frames: dict[str, tuple[float, float, float, float]]  # by area
    bends: dict[str, tuple[Spot, ...]]  # by the two ends of a link
    key: Spot | None = None
    counters: float = 1


@cache
def _drawings() -> tuple[dict[str, Plan], dict[str, Land]]:
    """Like the relief, they are no part of a save."""
    files = Pack.read(Path(__file__).parents[1] / "pack", (PLANS, COASTS))
    return files.settings(PLANS, dict[str, Plan]), files.drawing(COASTS, dict[str, Land])


def _id(area: Place) -> str:
    return AREA_IDS[area - 1]


def _areas(kit: Kit) -> tuple[Place, ...]:
    return (*kit.display.in_play, *[TAIWAN] * kit.terms.air_naval_only)


def boxes(kit: Kit) -> list[Box]:
    return [_box(kit, area) for area in _areas(kit)]


def _box(kit: Kit, place: Place) -> Box:
    display, area = kit.display, kit.display.areas[place]
    what, rule = KINDS[area.kind]
    notes = [what]
    for kind, words in (("sea", "Linked by sea to"), ("helicopter", "Helicopters reach")):
        links = [link for link in display.links if link.kind == kind and place in (link.a, link.b)]
        if ends := [kit.label(link.b if link.a == place else link.a) for link in links]:
            notes.append(f"{words} {listed(ends)}.")
    notes += [f"Assaulted from {kit.label(area.inside)}."] * (area.kind == "land")
    notes += ["Closed to PRC ships."] * (area.kind in ("sea", "inshore") and area.prc_ships == "no")
    return Box(area.name, area.owner or "", rule, " ".join(notes))


def _invasion_coast(kit: Kit) -> list[Place]:
    """The western beaches and ports in play. Of the whole island, those nearest its middle."""
    island = kit.island
    coast = [hex for hex, side in island.coast.items() if side == "west" and hex in island.in_play]
    hexes = sorted({*coast, *(island.urban & island.in_play)}) or island.open_land
    middle = hexes[len(hexes) // 2] // 100
    return [hex for hex in hexes if abs(hex // 100 - middle) <= 8]


def opening(kit: Kit) -> list[str]:
    """What the first view shows: ships, troops and beaches together."""
    strait = _drawings()[0]["strait"]
    areas = [area for area in kit.display.in_play if _id(area) in strait.frames and _id(area) not in strait.echoes]
    island = [kit.label(TAIWAN)] if kit.terms.air_naval_only else grid.names(_invasion_coast(kit))
    return [*map(kit.label, areas), *island]


def displays(kit: Kit) -> list[Display]:
    (plans, coasts), settings = _drawings(), kit.island.map.settings
    strait, pacific, sheet = plans["strait"], plans["pacific"], settings.picture
    rows = [settings.grid.centre(hex)[1] for hex in _invasion_coast(kit)]

    def frame(plan: Plan, left: float) -> Picture:
        width, height = plan.size
        top = fmean((min(rows), max(rows))) - height / 2
        return Picture(left, round(max(sheet.top, min(top, sheet.top + sheet.height - height)), 2), width, height)

    wide = any(_id(area) not in strait.frames for area in kit.display.in_play)
    shown = [_display(kit, strait, frame(strait, sheet.left - strait.size[0]), coasts["strait"], wide)]
    east = sheet.left + sheet.width
    if kit.terms.air_naval_only:
        island, east = plans["taiwan"], sheet.left + plans["taiwan"].size[0]
        shown.insert(
            0, _display(kit, island, frame(island, sheet.left), _outline(kit, island), wide)
        )  # under the lanes
    if wide:
        shown.append(_display(kit, pacific, frame(pacific, east + GAP), coasts["pacific"], wide))
    return shown


def _outline(kit: Kit, plan: Plan) -> Land:
    """The map's coast, shrunk to a chart."""
    ring = max((polygon[0] for polygon in kit.island.map.sheet(bool).land or ()), key=len, default=())
    if not ring:
        return ()
    xs, ys = zip(*ring, strict=True)
    (width, height), middle = plan.size, (fmean((min(xs), max(xs))), fmean((min(ys), max(ys))))
    scale = min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys))) * FILL
    shrunk = ((width / 2 + (x - middle[0]) * scale, height / 2 + (y - middle[1]) * scale) for x, y in ring)
    return ((tuple((round(x, 2), round(y, 2)) for x, y in shrunk),),)


def _display(kit: Kit, plan: Plan, frame: Picture, land: Land, wide: bool) -> Display:
    display = kit.display
    berths = {
        area: Berth(kit.label(area), SHAPES[display.kind[area]], Picture(*room), wide and _id(area) in plan.echoes)
        for area in _areas(kit)
        if (room := plan.frames.get(_id(area)))
    }
    lanes = [
        Lane(berth.box, berths[waters].box, "shore")
        for area, berth in berths.items()
        if berth.kind == "land" and (waters := display.areas[area].inside) in berths
    ]
    bends = {
        frozenset(AREAS[id] for id in ends.split()): (AREAS[ends.split()[0]], via) for ends, via in plan.bends.items()
    }
    for link in display.links:
        ends = frozenset((link.a, link.b))
        start, via = bends.get(ends, (link.a, ()))
        here = [berths[end] for end in sorted(ends, key=lambda end: end != start) if end in berths]
        if link.kind != "sea" or all(berth.echo for berth in here):
            continue
        if len(here) == len(ends):
            lanes.append(Lane(here[0].box, here[1].box, "sea", via))
        elif TAIWAN in ends and via:
            lanes.append(Lane(here[0].box, None, "sea", via))
    return Display(
        plan.title,
        plan.subtitle,
        frame,
        land,
        plan.labels,
        tuple(berths.values()),
        tuple(lanes),
        plan.key,
        plan.counters,
    )
