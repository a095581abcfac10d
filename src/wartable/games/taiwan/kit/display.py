"""5.1: the naval display."""

from collections.abc import Collection
from typing import Literal, get_args

from msgspec import Struct

from wartable.errors import BadFile
from wartable.games.taiwan.missions import TRACKS, Defences
from wartable.games.taiwan.places import AREA_IDS, AREAS, GUAM, INSHORE, LAST_AREA, STRAIT, TAIWAN, Place
from wartable.games.taiwan.sides import SIDES, Side
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row

AreaKind = Literal["box", "sea", "inshore", "land", "map", "base"]  # 5.1-a
Waters = tuple[Place, ...]  # the sea boxes and inshore boxes that a move enters

WITHIN: dict[AreaKind, AreaKind] = {"inshore": "sea", "land": "inshore", "map": "inshore", "base": "sea"}


class Area(Struct, frozen=True):
    """5.1.4-a: an area is one place, for both sides."""

    name: str
    kind: AreaKind
    inside: Place  # an inshore box's sea box, or a land area's inshore box
    owner: Side | None  # at the start
    prc_ships: str  # yes, no, or senkakus
    typhoon_order: int
    provenance: Provenance
    prc_missiles: str  # yes, no, or senkakus
    denial: tuple[int, int]  # 15.1.3.2: what a missile point takes from sea control, without and with the Senkakus
    facilities: tuple[str, ...]  # port, airbase
    defences: Defences | None  # 13.6-a


class Link(Struct, frozen=True):
    a: Place
    b: Place
    kind: str  # sea, helicopter or drop; a drop goes from a to b only
    from_row: int  # the southernmost row of the map that it reaches
    provenance: Provenance


class Display:
    def __init__(self, pack: Pack, in_play: Collection[Place]) -> None:
        self.areas = areas = _read_areas(pack)
        self.in_play = tuple(place for place in areas if place in in_play and place not in (TAIWAN, GUAM))
        self.kind = {place: area.kind for place, area in areas.items()}
        self.boxes, self.seas, self.inshores, self.lands = (
            tuple(place for place in self.in_play if areas[place].kind == kind)
            for kind in ("box", "sea", "inshore", "land")
        )
        self.sea_boxes = {place: self._outermost(place) for place in areas}
        links = map(_link, pack.table("links.csv", "a", "b", "kind"))
        self.links = [link for link in links if {link.a, link.b} <= {*self.in_play, TAIWAN}]
        pairs = [(link.a, link.b) for link in self.links if link.kind == "sea" and TAIWAN not in (link.a, link.b)]
        self.beside = {
            place: tuple(sorted({a if b == place else b for a, b in pairs if place in (a, b)})) for place in areas
        }
        self._flights = {(link.a, link.b): link for link in self.links if link.kind == "helicopter"}
        self._flights |= {(b, a): link for (a, b), link in self._flights.items()}
        self._drops = {(link.a, link.b) for link in self.links if link.kind == "drop"}
        self.routes = {place: self._routes(place) for place in (*self.boxes, *self.seas, *self.inshores)}

    def _routes(self, origin: Place) -> dict[Place, Waters]:
        """S8.5.6-a, S8.5.6-b, 5.1.3-a, 6.5.1.2-a, 6.5.1.2-b, 6.5.2.2-a, 6.5.2.2-b: where one move can take a ship."""
        routes: dict[Place, Waters] = {}
        for sea in self.beside[origin]:
            for beyond in self.beside[sea] if self.kind[sea] == "sea" else ():
                if self.areas[beyond].inside == sea:
                    routes[beyond] = sea, beyond
                elif self.kind[beyond] == "box" and self.kind[origin] == "inshore":
                    routes[beyond] = (sea,)
        routes |= {near: () if self.kind[near] == "box" else (near,) for near in self.beside[origin]}
        return {place: waters for place, waters in sorted(routes.items()) if place != origin}

    def waters_of(self, place: Place) -> Place:
        """5.1.1-c, 5.1.3-d, S7.1-b: the box, sea box or inshore box by which a place is reached from the sea."""
        if place > LAST_AREA:
            return INSHORE
        return self.areas[place].inside if self.kind[place] in ("land", "map") else place

    def sea_box(self, place: Place) -> Place:
        """5.1.2-a. A holding box lies in none, and is its own."""
        return STRAIT if place > LAST_AREA else self.sea_boxes[place]

    def _outermost(self, place: Place) -> Place:
        while self.areas[place].inside:
            place = self.areas[place].inside
        return place

    def lands_in(self, waters: Place) -> list[Place]:
        """The land areas of a sea box or an inshore box."""
        return [land for land in self.lands if waters in (self.waters_of(land), self.sea_box(land))]

    def flight(self, a: Place, b: Place) -> bool:
        """5.1.4.1-a, 5.1.4.2-a, 5.1.4.3-a, 5.1.4.4-a: helicopters can fly between an area and another place."""
        link = self._flights.get((_end(a), _end(b)))
        return link is not None and (max(a, b) <= LAST_AREA or max(a, b) // 100 >= link.from_row)

    def drop(self, a: Place, b: Place) -> bool:
        """5.1.4.4-b."""
        return (_end(a), b) in self._drops


def _end(place: Place) -> Place:
    return TAIWAN if place > LAST_AREA else place


def _link(row: Row) -> Link:
    a, b = (AREAS[row.word(end, AREA_IDS)] for end in "ab")
    from_row = row.number("from_row") if row.text("from_row") else 0
    return Link(a, b, row.word("kind", ("sea", "helicopter", "drop")), from_row, row.provenance())


def _denial(row: Row, column: str) -> int:
    return -row.number(column, -9, 0) if row.text(column) else 0


def _read_areas(pack: Pack) -> dict[Place, Area]:
    areas: dict[Place, Area] = {}
    rows = pack.table("areas.csv", "id", "name", "kind", "inside", "start_control", "prc_ships", "prc_missiles")
    for row in rows:
        if (place := AREAS[row.word("id", AREA_IDS)]) in areas:
            raise row.fault("id", f"{row.text('id')} is listed twice")
        owner = row.word("start_control", (*SIDES, "none"))
        defended = any(map(row.text, TRACKS))
        areas[place] = Area(
            name=" ".join(row.name("name").split()),
            kind=row.word("kind", get_args(AreaKind)),
            inside=AREAS[row.word("inside", AREA_IDS)] if row.text("inside") else 0,
            owner=next((side for side in SIDES if side == owner), None),
            prc_ships=row.word("prc_ships", ("yes", "no", "senkakus")),
            typhoon_order=row.number("typhoon_order") if row.text("typhoon_order") else 99,
            provenance=row.provenance(),
            prc_missiles=row.word("prc_missiles", ("yes", "no", "senkakus")),
            denial=(_denial(row, "denial"), _denial(row, "denial_senkakus")),
            facilities=row.words("facilities", ("port", "airbase")),
            defences=Defences(*(row.number(track, most=10) for track in TRACKS)) if defended else None,
        )
    if missing := [id for id, place in AREAS.items() if place not in areas]:
        raise BadFile(f"areas.csv has no row for {', '.join(missing)}")
    for row, (place, area) in zip(rows, areas.items(), strict=True):
        if area.kind != _KINDS[place]:
            raise row.fault("kind", f"the rules need {row.text('id')} to be of the kind {_KINDS[place]}")
        if area.kind in WITHIN and _KINDS.get(area.inside) != WITHIN[area.kind]:
            raise row.fault("inside", f"it must lie inside an area of the kind {WITHIN[area.kind]}")
        if sum(other.name.lower() == area.name.lower() for other in areas.values()) > 1:
            raise row.fault("name", "two areas have this name")
    return dict(sorted(areas.items()))


_KINDS: dict[Place, AreaKind] = {
    place: "box" if place < STRAIT else "sea" if place < INSHORE else "inshore" if "inshore" in id else "land"
    for id, place in AREAS.items()
} | {TAIWAN: "map", GUAM: "base"}
