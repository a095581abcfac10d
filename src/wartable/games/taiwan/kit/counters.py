"""The counters: ground units and HQs, helicopters, ships, aircraft, supply units and special forces."""

import difflib
import re
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.games.taiwan.kit.switches import Switches
from wartable.games.taiwan.kit.terrain import GAITS, VEHICLES, Gait
from wartable.games.taiwan.missions import TRACKS, Defences
from wartable.games.taiwan.politics import ALL_OUT, MINORS, POWERS
from wartable.games.taiwan.sides import SIDE_OF, Nation, Side
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import decimal_number, keyword, likeness

UnitNumber = int
Units = tuple[UnitNumber, ...]
Kind = Literal["ground", "helicopter", "ship", "air", "supply", "sof"]  # an HQ is a ground unit

HALVES = 2  # stacking points are counted in halves, for the battalions
TRAITS = (
    *("marine", "airborne", "airmobile", "air_assault", "embark_at_home_only", "pool_division", "reserve", "usmc"),
    *("army", "forward_based", "task_force", "replaceable", "amph_capable", "cruise_launcher", "never_returns"),
    *("all_weather", "standoff_strike", "defensive_only", "stealth", "wild_weasel", "naval_air"),
)
NEEDS = (  # 18.3.2-a: a nation's level, a minor nation at war, or an option
    *(f"{nation.lower()}{level}" for nation in POWERS for level in range(ALL_OUT + 1)),
    *(nation.lower() for nation in MINORS),
    *Switches._fields,
)
GROUND_TYPES = ("armor", "mechanized", "infantry", "motorized")  # those that a rule asks for; any other will do
RANGES = {"S": 0, "M": 1, "L": 2, "U": 99}  # 13.2-a
MISSILES = ("none", "standoff", "long_range")
MARKERS = {"sof": "SOF", "msu": "MSU", "depot": "Depot"}
UNDEFENDED = Defences()
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


class Face(Struct, frozen=True):
    attack: int = 0
    defence: int = 0
    move: int = 0
    efficiency: int = 0
    stack: int = 0  # in halves
    support: int = 0  # an air unit's is in halves (13.5-a)
    capacity: int = 0  # in halves
    strike: int = 0
    rating: int = 0  # in air combat
    reach: int = 0  # an HQ's, in hexes
    defences: Defences = UNDEFENDED


class Unit(Struct, frozen=True, dict=True):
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
    range: int = 0  # a helicopter's in hexes, and an air unit's in boxes
    start: str = ""
    service: str = ""  # of an air unit
    pilot: int = 0
    missiles: str = "none"
    uses: int = 0  # of an HQ, in a turn
    parent: str = ""  # the id of the HQ above it

    def __str__(self) -> str:
        return self.name

    @cached_property
    def hq(self) -> bool:
        return self.type == "hq"

    @cached_property
    def advanced(self) -> bool:
        """18.2.4-a: it takes no part in the standard game."""
        return self.hq or self.kind in ("air", "supply", "sof")

    @cached_property
    def vehicle(self) -> bool:
        return self.gait in VEHICLES

    @cached_property
    def armored(self) -> bool:
        """S2.1-b, S2.1-c."""
        return self.type in ("armor", "mechanized")


@lru_cache(maxsize=256)
def stacking_points(halves: int) -> str:
    return f"{halves // HALVES or ''}{'½' * (halves % HALVES)}" or "0"


def read_counters(pack: Pack) -> dict[str, Unit]:
    """The tables list the minor nations' forces: 18.3.3.5.1-a, 18.3.3.5.2-a, 18.3.3.5.3-a and 18.3.3.5.4-a."""
    ground = ("name", "type", "size", "mobility", "attack", "defence", "movement", "efficiency", "stack", "steps")
    counters: dict[str, Unit] = {}
    for file, columns, read in (
        ("ground.csv", ground, _ground),
        ("helicopters.csv", ("type", "support", "range", "steps"), _helicopter),
        ("ships.csv", ("type", "support", "capacity", "strike", *TRACKS), _ship),
        ("headquarters.csv", ("name", *ground[3:], "range", "uses_per_turn"), _headquarters),
        (
            "air.csv",
            ("service", "type", "air_combat", "missiles", "support", "strike", "range", "pilot", "steps"),
            _air,
        ),
    ):
        for row in pack.table(file, "id", "nation", *columns):
            if not ID.fullmatch(id := row.name("id").upper()):
                raise row.fault("id", "an id is up to 40 letters, digits and hyphens")
            if id in counters:
                raise row.fault("id", f"{id} is listed twice")
            counters[id] = read(row)
    hqs = [id for id, unit in counters.items() if unit.hq]
    for row in pack.table("headquarters.csv", "id", "nation"):
        if row.text("parent") and row.word("parent", hqs) == row.name("id").upper():
            raise row.fault("parent", "an HQ cannot be its own parent")
    for row in pack.table("markers.csv", "marker", "nation", "count", "movement"):
        for unit in _markers(row):
            if counters.setdefault(unit.id, unit) is not unit:
                raise row.fault("marker", f"{unit.id} is listed twice")
    return counters


def _unit(row: Row, kind: Kind, name: str, type: str, faces: tuple[Face, ...], id: str = "") -> Unit:
    nation = row.word("nation", SIDE_OF)
    return Unit(
        id=id or row.name("id").upper(),
        name=name,
        kind=kind,
        nation=nation,
        side=SIDE_OF[nation],
        type=type,
        faces=faces,
        traits=frozenset(row.words("traits", TRAITS)),
        needs=row.words("needs", NEEDS),
        provenance=row.provenance(),
        formation=row.text("formation").upper(),
        gait=row.word("mobility", GAITS) if kind == "ground" else "leg",
        range=row.number("range") if kind == "helicopter" else 0,
        start=likeness(row.text("start")),
    )


def _in_halves(row: Row, column: str, least: int, rule: str) -> int:
    def parse(text: str) -> int | None:
        halves = None if (value := decimal_number(text)) is None else value * HALVES
        return int(halves) if halves is not None and halves.is_integer() and least <= halves <= 9 * HALVES else None

    return row.read(column, parse, lambda text: f"{text[:60]!r} will not do: {rule}")


def _halves(row: Row, column: str) -> int:
    return _in_halves(row, column, 1, "stacking points go by halves, from 0.5 to 9")


def _sides(row: Row) -> tuple[str, ...]:
    return ("", "red_")[: row.number("steps", 1, 2)]


def _ground_faces(row: Row) -> tuple[Face, ...]:
    return tuple(
        Face(
            row.number(f"{side}attack"),
            row.number(f"{side}defence", 1),
            row.number(f"{side}movement", most=20),
            row.number(f"{side}efficiency", 1, 8),
            _halves(row, f"{side}stack"),
        )
        for side in _sides(row)
    )


def _ground(row: Row) -> Unit:
    if (type := keyword(row.name("type"))) == "hq":
        raise row.fault("type", "an HQ belongs in headquarters.csv")
    if difflib.get_close_matches(type[:60], GROUND_TYPES, cutoff=0.8):
        type = row.word("type", GROUND_TYPES)
    unit = _unit(row, "ground", row.name("name"), type, _ground_faces(row))
    return replace(unit, size=row.word("size", ("battalion", "regiment", "brigade", "division")))


def _headquarters(row: Row) -> Unit:
    """3.2-c: headquarters.csv gives each its steps."""
    sides = zip(_ground_faces(row), _sides(row), strict=True)
    faces = tuple(replace(face, reach=row.number(f"{side}range", most=30)) for face, side in sides)
    unit = _unit(row, "ground", row.name("name"), "hq", faces)
    return replace(unit, uses=row.number("uses_per_turn", most=9), parent=row.text("parent").upper())


def _air_support(row: Row, column: str) -> int:
    return _in_halves(row, column, 0, "support goes by halves, from 0 to 9")


def _air(row: Row) -> Unit:
    """S15.0-a. air.csv lists the squadrons of 19.1-a, 19.1.1-a, 19.2-a, 19.3-a, 19.3.1-a and 19.4-a."""
    faces = tuple(
        Face(
            rating=row.number(f"{side}air_combat", most=9),
            support=_air_support(row, f"{side}support"),
            strike=row.number(f"{side}strike", most=6),
        )
        for side in _sides(row)
    )
    service, type, number = row.name("service").upper(), row.name("type"), row.name("id").rpartition("-")[2]
    return replace(
        _unit(row, "air", f"{service} {type} #{number}", type, faces),
        service=service,
        range=RANGES[row.word("range", RANGES)],
        pilot=row.number("pilot", -3, 3),
        missiles=row.word("missiles", MISSILES),
    )


def _markers(row: Row) -> list[Unit]:
    """S19.4-a: an MSU is motorized, and weighs a stacking point for transport only."""
    type, nation = row.word("marker", MARKERS), row.word("nation", SIDE_OF)
    face = Face(move=row.number("movement", most=20), stack=HALVES * (type == "msu"))
    kind: Kind = "sof" if type == "sof" else "supply"
    units = [
        _unit(row, kind, f"{nation} {MARKERS[type]} {n}", type, (face,), f"{nation}-{type.upper()}-{n}")
        for n in range(1, row.number("count", most=20) + 1)
    ]
    return [replace(unit, gait="motorized") if type == "msu" else unit for unit in units]


def _numbered(row: Row, type: str) -> str:
    """Such as PRC AMPH 2, or 101 AH-64 1."""
    owner, number = row.text("formation").partition("-")[2], row.name("id").rpartition("-")[2]
    owner = owner if owner.isdecimal() else row.word("nation", SIDE_OF)
    return f"{owner} {type} {number if number.isdecimal() else ''}".strip()


def _helicopter(row: Row) -> Unit:
    faces = tuple(Face(support=row.number(f"{side}support", most=9)) for side in _sides(row))
    return _unit(row, "helicopter", _numbered(row, row.name("type")), row.name("type"), faces)


def _ship_face(row: Row, side: str) -> Face:
    return Face(
        support=row.number(f"{side}support", most=9),
        strike=row.number(f"{side}strike", most=3),
        defences=Defences(*(row.number(f"{side}{track}", most=10) for track in TRACKS)),
    )


def _ship(row: Row) -> Unit:
    type, front = row.word("type", ("CV", "CVN", "SAG", "AMPH")), _ship_face(row, "")
    faces = (replace(front, capacity=_halves(row, "capacity")), _ship_face(row, "sag_")) if type == "AMPH" else (front,)
    return _unit(row, "ship", _numbered(row, type), type, faces)
