"""The classes of counter, and what each type of unit can do."""

from typing import Literal

from msgspec import Struct

from wartable.games.ipw.kit.terrain import GAITS, Gait
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword

Domain = Literal["land", "air", "naval"]

UNLIMITED = 250  # a radius or an allowance of U
DOMAINS: tuple[Domain, ...] = ("land", "air", "naval")
CATEGORIES = (
    *("conventional", "mechanized", "helicopter", "light", "guerrilla", "special_operations", "airborne"),
    *("amphibious", "air_defence", "logistical", "naval", "advanced", "strategic"),
)
AIR_DEFENCE_REACH = {"no": -1, "own hex": 0, "own or adjacent hex": 1}


class Face(Struct, frozen=True):
    combat: int = 0
    may_attack: bool = False
    move: int = 0
    air_superiority: int = 0
    strike: int = 0


class Make(Struct, frozen=True):
    """A class of counter: all that is printed on it, apart from its name and nation.

    1.4-a, 1.4-c, 1.4-d: its two faces and its ratings. 1.4-f: it may have several categories.
    """

    id: str
    type: str
    domain: Domain
    gait: Gait
    categories: frozenset[str]
    fires_within: int  # hexes, at aircraft; -1 if it cannot
    role: Literal["", "source", "relay"]
    size: str
    faces: tuple[Face, Face]  # effective, broken
    standoff: bool
    provenance: Provenance
    survival: int = 0
    countermeasures: int = 0
    radius: int = 0


def read_makes(pack: Pack) -> dict[str, Make]:
    types: dict[str, Row] = {}
    for row in pack.table(
        "unit_types.csv", "type", "domain", "movement_class", "categories", "fires_air_defence", "supply_role"
    ):
        if (type := keyword(row.name("type"))) in types:
            raise row.fault("type", f"{type} is listed twice")
        types[type] = row
    land = "size combat may_attack survival move broken_combat broken_may_attack broken_move"
    air = "air_superiority strike countermeasures radius broken_air_superiority broken_strike"
    makes: dict[str, Make] = {}
    for file, columns in (("land_counters.csv", land), ("air_counters.csv", air)):
        for row in pack.table(file, "class", "type", "standoff", *columns.split()):
            make = _make(row, types, flies=columns is air)
            if make.id in makes:
                raise row.fault("class", f"{make.id} is listed twice")
            makes[make.id] = make
    return makes


def _make(row: Row, types: dict[str, Row], flies: bool) -> Make:
    type = row.word("type", types)
    of_type = types[type]
    domain = of_type.word("domain", DOMAINS)
    if flies != (domain == "air"):
        raise row.fault("type", f"{type} is a type of {domain} unit")
    movement = of_type.word("movement_class", (*GAITS, "none", "unlimited", "air"))
    front = _face(row, domain, "")
    back = front if domain == "naval" else _face(row, domain, "broken_")
    if back.move and not front.move:
        raise row.fault("move", "a unit that cannot move when effective cannot move when broken either")
    return Make(
        id=keyword(row.name("class")),
        type=type,
        domain=domain,
        gait=next((gait for gait in GAITS if gait == movement), "foot"),
        categories=frozenset(of_type.words("categories", CATEGORIES)),
        fires_within=AIR_DEFENCE_REACH[of_type.word("fires_air_defence", AIR_DEFENCE_REACH)],
        role=of_type.word("supply_role", ("source", "relay")) if of_type.text("supply_role") else "",
        size="" if flies else row.word("size", ("division", "brigade", "logistical", "naval")),
        faces=(front, back),
        standoff=row.flag("standoff"),
        provenance=row.provenance(),
        survival=0 if flies else row.number("survival"),
        countermeasures=row.number("countermeasures") if flies else 0,
        radius=0 if not flies else UNLIMITED if keyword(row.text("radius")) == "u" else row.number("radius", 1),
    )


def _face(row: Row, domain: Domain, side: str) -> Face:
    if domain == "air":
        return Face(air_superiority=row.number(f"{side}air_superiority"), strike=row.number(f"{side}strike"))
    move = UNLIMITED if domain == "naval" else row.number(f"{side}move")
    return Face(row.number(f"{side}combat"), row.flag(f"{side}may_attack"), move)
