"""The terrain effects table."""

from typing import Literal

from msgspec import Struct

from wartable.errors import BadFile
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword, plain

Gait = Literal["foot", "light", "mech", "helicopter"]
Kind = Literal["hex", "overlay", "hexside", "route", "surcharge"]

GAITS: tuple[Gait, ...] = ("foot", "light", "mech", "helicopter")
KINDS: tuple[Kind, ...] = ("hex", "overlay", "hexside", "route", "surcharge")
REQUIRED: dict[str, Kind] = {
    "sea": "hex",
    "neutral": "hex",
    "city": "overlay",
    "sea_hexside": "hexside",
    "road": "route",
    "railway": "route",
    "track": "route",
    "enter_enemy_zoc": "surcharge",
    "leave_enemy_zoc": "surcharge",
    "zoc_to_zoc": "surcharge",
}


class Terrain(Struct, frozen=True):
    id: str
    kind: Kind
    costs: dict[Gait, int | None]  # None: prohibited, or a route that the gait cannot use
    radius: int | None  # points to fly in
    defence: int
    defence_mounted: int  # for mechanized and helicopter units
    light_attack: int
    supply: Literal["yes", "no", "never"]  # away from a route
    land_recovery: int
    air_recovery: int
    provenance: Provenance

    @property
    def name(self) -> str:
        return self.id.replace("_", " ")


def read_key(pack: Pack) -> dict[str, Terrain]:
    columns = "terrain kind air_rp defence_x defence_x_mech_helicopter light_attack_x supply_off_route"
    columns += " land_recovery_drm air_recovery_drm mp_foot mp_light mp_mech mp_helicopter"
    key: dict[str, Terrain] = {}
    for row in pack.table("terrain.csv", *columns.split()):
        id, kind = keyword(row.name("terrain")), row.word("kind", KINDS)
        if id in key:
            raise row.fault("terrain", f"{id} is listed twice")
        key[id] = Terrain(
            id,
            kind,
            {gait: _cost(row, f"mp_{gait}", kind) for gait in GAITS},
            _cost(row, "air_rp", kind),
            row.number("defence_x", 1),
            row.number("defence_x_mech_helicopter", 1),
            row.number("light_attack_x", 1),
            "yes" if kind == "surcharge" else row.word("supply_off_route", ("yes", "no", "never")),
            row.number("land_recovery_drm", -9, 9),
            row.number("air_recovery_drm", -9, 9),
            row.provenance(),
        )
    for id, kind in REQUIRED.items():
        if id not in key or key[id].kind != kind:
            raise BadFile(f"terrain.csv needs a row for {id}, of the kind {kind}")
    return key


def _cost(row: Row, column: str, kind: Kind) -> int | None:
    text = plain(row.text(column)).lower()
    if text == "p" or (kind == "route" and not text):
        if kind == "surcharge":
            raise row.fault(column, "a zone of control cannot be prohibited")
        return None
    if text.startswith("max"):
        row = Row(row.file, row.line, {column: text.removeprefix("max").strip()})
    return row.number(column, 1 if kind in ("hex", "route") else 0, 20)
