"""The counters: ground units, helicopters and ships."""

import re
from typing import Literal

from msgspec import Struct

from wartable.games.taiwan.kit.terrain import GAITS, VEHICLES, Gait
from wartable.games.taiwan.sides import SIDE_OF, Nation, Side
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row, keyword

UnitNumber = int
Kind = Literal["ground", "helicopter", "ship"]

HALVES = 2  # stacking points are counted in halves, for the battalions
TRAITS = (
    *("marine", "airborne", "airmobile", "air_assault", "embark_at_home_only", "pool_division", "reserve", "usmc"),
    *("army", "forward_based", "task_force", "replaceable", "amph_capable", "cruise_launcher", "never_returns"),
)
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


class Face(Struct, frozen=True):
    attack: int = 0
    defence: int = 0
    move: int = 0
    efficiency: int = 0
    stack: int = 0  # in halves
    support: int = 0
    capacity: int = 0  # in halves


class Unit(Struct, frozen=True):
    id: str
    name: str
    kind: Kind
    nation: Nation
    side: Side
    type: str
    faces: tuple[Face, ...]  # the back is a reduced unit, or an AMPH as a SAG
    traits: frozenset[str]
    needs: tuple[str, ...]
    provenance: Provenance
    formation: str = ""
    size: str = ""
    gait: Gait = "leg"
    range: int = 0
    start: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def vehicle(self) -> bool:
        return self.gait in VEHICLES

    @property
    def armored(self) -> bool:
        """S2.1-b, S2.1-c."""
        return self.type in ("armor", "mechanized")


def stacking_points(halves: int) -> str:
    return f"{halves // HALVES or ''}{'½' * (halves % HALVES)}" or "0"


def read_counters(pack: Pack) -> dict[str, Unit]:
    ground = ("name", "type", "size", "mobility", "attack", "defence", "movement", "efficiency", "stack", "steps")
    counters: dict[str, Unit] = {}
    for file, columns, read in (
        ("ground.csv", ground, _ground),
        ("helicopters.csv", ("type", "support", "range", "steps"), _helicopter),
        ("ships.csv", ("type", "support", "capacity"), _ship),
    ):
        for row in pack.table(file, "id", "nation", *columns):
            if not ID.fullmatch(id := row.name("id").upper()):
                raise row.fault("id", "an id is up to 40 letters, digits and hyphens")
            if id in counters:
                raise row.fault("id", f"{id} is listed twice")
            counters[id] = read(row)
    return counters


def _unit(row: Row, kind: Kind, name: str, type: str, faces: tuple[Face, ...]) -> Unit:
    nation = row.word("nation", SIDE_OF)
    return Unit(
        id=row.name("id").upper(),
        name=name,
        kind=kind,
        nation=nation,
        side=SIDE_OF[nation],
        type=type,
        faces=faces,
        traits=frozenset(row.words("traits", TRAITS)),
        needs=tuple(row.text("needs").lower().replace(";", " ").split()),
        provenance=row.provenance(),
        formation=row.text("formation").upper(),
        size=row.word("size", ("battalion", "regiment", "brigade", "division")) if kind == "ground" else "",
        gait=row.word("mobility", GAITS) if kind == "ground" else "leg",
        range=row.number("range") if kind == "helicopter" else 0,
        start=row.text("start"),
    )


def _halves(row: Row, column: str) -> int:
    halves = row.decimal(column) * HALVES
    if not halves.is_integer() or not 1 <= halves <= 9 * HALVES:
        raise row.fault(column, "stacking points go by halves, from 0.5 to 9")
    return int(halves)


def _sides(row: Row) -> tuple[str, ...]:
    return ("", "red_")[: row.number("steps", 1, 2)]


def _ground(row: Row) -> Unit:
    faces = tuple(
        Face(
            row.number(f"{side}attack"),
            row.number(f"{side}defence", 1),
            row.number(f"{side}movement", most=20),
            row.number(f"{side}efficiency", 1, 8),
            _halves(row, f"{side}stack"),
        )
        for side in _sides(row)
    )
    return _unit(row, "ground", row.name("name"), keyword(row.name("type")), faces)


def _numbered(row: Row, type: str) -> str:
    """Such as PRC AMPH 2, or 101 AH-64 1."""
    owner, number = row.text("formation").partition("-")[2], row.name("id").rpartition("-")[2]
    owner = owner if owner.isdecimal() else row.word("nation", SIDE_OF)
    return f"{owner} {type} {number if number.isdecimal() else ''}".strip()


def _helicopter(row: Row) -> Unit:
    faces = tuple(Face(support=row.number(f"{side}support", most=9)) for side in _sides(row))
    return _unit(row, "helicopter", _numbered(row, row.name("type")), row.name("type"), faces)


def _ship(row: Row) -> Unit:
    type, support = row.word("type", ("CV", "CVN", "SAG", "AMPH")), row.number("support", most=9)
    faces: tuple[Face, ...] = (Face(support=support),)
    if type == "AMPH":
        faces = (
            Face(support=support, capacity=_halves(row, "capacity")),
            Face(support=row.number("sag_support", most=9)),
        )
    return _unit(row, "ship", _numbered(row, type), type, faces)
