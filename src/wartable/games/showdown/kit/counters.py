"""The counter sheet: units and support markers."""

import re
from collections.abc import Collection

from msgspec import Struct

from wartable.board.grid import NOWHERE, Hex
from wartable.errors import BadFile
from wartable.games.showdown.sides import ADJECTIVE, SIDES, Side
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword

UnitNumber = int  # a unit's place in counters.csv
MarkerId = str  # a kind of support marker, such as aircraft+4

UNIT_TYPES = ("armor", "infantry", "mechanized", "artillery", "engineer", "mountain", "composite", "sam")
SIZES = ("platoon", "company", "battalion", "regiment", "brigade", "division", "corps")
MAX_UNITS = 1000


class Face(Struct, frozen=True):
    """2.3-a: the ratings, which alone count in play."""

    attack: int
    defense: int
    move: int

    def __str__(self) -> str:
        return f"{self.attack}-{self.defense}-{self.move}"


class Unit(Struct, frozen=True):
    id: str
    side: Side
    type: str
    size: str
    mobile: bool
    faces: tuple[Face, ...]  # by steps left, with the last face repeated at 0
    zone: bool
    sam_range: int
    commando: bool
    seaborne: bool
    setup_hex: Hex
    provenance: Provenance

    @property
    def steps(self) -> int:
        return len(self.faces) - 1

    @property
    def name(self) -> str:
        return f"{ADJECTIVE[self.side]} {'SAM' if self.type == 'sam' else self.type} {self.size}"


class Marker(Struct, frozen=True):
    id: MarkerId
    type: str
    value: int
    range: int | None  # for bombardment, in hexes from a friendly unit; None is anywhere
    sam_target: bool

    def __str__(self) -> str:
        return f"+{self.value} {self.type}"


def read_units(pack: Pack, hexes: Collection[Hex]) -> list[Unit]:
    """2.3-b, 2.3.2-a, 6.0-e.

    counters.csv gives the SAMs their class (11.0-a), no zone (11.0-b) and one step (11.0-e), and sets up the two
    garrisons (16.0-b).
    """
    units: dict[str, Unit] = {}
    for row in pack.table("counters.csv", "id", "side", "type", "size", "class", "attack", "defense", "move", "steps"):
        id = row.name("id").upper()
        if not re.fullmatch(r"[\w./-]{1,16}", id):
            raise row.fault("id", "an id is up to 16 letters, digits, dots, slashes or hyphens")
        if id in units:
            raise row.fault("id", f"{id} is listed twice")
        if len(units) == MAX_UNITS:
            raise row.fault("id", f"a pack has at most {MAX_UNITS} units")
        full = _face(row, "")
        faces = (_face(row, "depleted_"), full) if row.number("steps", 1, 2) == 2 else (full,)
        type = row.word("type", UNIT_TYPES)
        traits = row.words("traits", ("commando", "seaborne"))
        units[id] = Unit(
            id=id,
            side=row.word("side", SIDES),
            type=type,
            size=row.word("size", SIZES),
            mobile=row.word("class", ("leg", "mobile")) == "mobile",
            faces=(faces[0], *faces),
            zone=row.flag("zoc"),
            sam_range=row.number("sam_range") if type == "sam" else 0,
            commando="commando" in traits,
            seaborne="seaborne" in traits,
            setup_hex=row.hex("setup_hex", hexes) if row.text("setup_hex") else NOWHERE,
            provenance=row.provenance(),
        )
    if not units:
        raise BadFile("counters.csv lists no units")
    return list(units.values())


def _face(row: Row, prefix: str) -> Face:
    return Face(*(row.number(prefix + rating) for rating in ("attack", "defense", "move")))


class MarkerSheet:
    """7.1-a: a pool for each side. 7.0-a: a marker is no unit, and has no hex."""

    def __init__(self, pack: Pack) -> None:
        self.kinds: dict[MarkerId, Marker] = {}
        self.provenances: dict[tuple[Side, MarkerId], Provenance] = {}
        pools: dict[Side, list[MarkerId]] = {side: [] for side in SIDES}
        columns = ("side", "type", "value", "count", "bombard_range", "sam_target")
        for row in pack.table("support_markers.csv", *columns):
            side, type, value = (
                row.word("side", SIDES),
                row.word("type", ("artillery", "aircraft")),
                row.number("value"),
            )
            reach = None if keyword(row.text("bombard_range")) == "any" else row.number("bombard_range")
            marker = Marker(f"{type}+{value}", type, value, reach, row.flag("sam_target"))
            for other in self.kinds.values():
                if other.type == type and (other.range, other.sam_target) != (reach, marker.sam_target):
                    raise row.fault("bombard_range", f"all {type} markers share one range and one sam_target")
            self.kinds[marker.id] = marker
            self.provenances[side, marker.id] = row.provenance()
            pools[side] += [marker.id] * row.number("count")
        self.ranges = {id: marker.range for id, marker in self.kinds.items()}
        self.limits = sorted({reach for reach in self.ranges.values() if reach is not None})
        self.values = {id: marker.value for id, marker in self.kinds.items()}
        self._ranks = {id: (marker.value, id) for id, marker in self.kinds.items()}
        self.pools = {side: self.ordered(pool) for side, pool in pools.items()}

    def __getitem__(self, id: MarkerId) -> Marker:
        return self.kinds[id]

    def ordered(self, markers: Collection[MarkerId]) -> tuple[MarkerId, ...]:
        """Weakest first."""
        return tuple(sorted(markers, key=self._ranks.__getitem__))

    def words(self, markers: Collection[MarkerId]) -> str:
        return ", ".join(str(self.kinds[id]) for id in markers) or "none"
