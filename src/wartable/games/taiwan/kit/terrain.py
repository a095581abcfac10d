"""The terrain chart."""

from typing import Literal, get_args

from msgspec import Struct

from wartable.errors import BadFile
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword

Gait = Literal["leg", "mountain_inf", "light", "motorized", "mechanized"]
GAITS: tuple[Gait, ...] = get_args(Gait)
VEHICLES: tuple[Gait, ...] = ("motorized", "mechanized")

SIXTHS = 6  # movement points are counted in sixths, for the roads' halves and thirds
ROADS = ("highway", "primary_road", "secondary_road")  # best first
MOUNTAINS = ("mountain", "high_mountain")
INSTALLATIONS = ("port", "airbase", "factory")  # 2.2-a
NEEDED = ("flat", "rough", "urban", "sea", *MOUNTAINS, *ROADS, "minor_river", "major_river")


class Terrain(Struct, frozen=True):
    kind: str  # hex, road, hexside or feature
    costs: dict[tuple[Gait, bool], int | None]  # in sixths, by class and storm; None where it is prohibited
    armor: float  # multiplies an attack
    mechanized: float
    favours_light: bool
    favours_mountain: bool
    airmobile: str  # yes, no or road
    paradrop: bool
    provenance: Provenance


def read_terrain(pack: Pack) -> dict[str, Terrain]:
    columns = {(gait, storm): gait + "_storm" * storm for gait in GAITS for storm in (False, True)}
    chart: dict[str, Terrain] = {}
    for row in pack.table("terrain.csv", "terrain", "kind", *columns.values()):
        name, kind = keyword(row.name("terrain")), row.word("kind", ("hex", "road", "hexside", "feature"))
        if name in chart:
            raise row.fault("terrain", f"{name} is listed twice")
        ground = kind == "hex" and name != "sea"
        chart[name] = Terrain(
            kind,
            {key: _cost(row, column, kind in ("hex", "road")) for key, column in columns.items()},
            _multiplier(row, "armor_attack") if ground else 1,
            _multiplier(row, "mech_attack") if ground else 1,
            ground and row.flag("light_drm"),
            ground and row.flag("mountain_inf_drm"),
            row.word("airmobile_landing", ("yes", "no", "road")) if ground else "no",
            row.flag("paradrop") if row.text("paradrop") else True,
            row.provenance(),
        )
    if missing := [name for name in NEEDED if name not in chart]:
        raise BadFile(f"terrain.csv has no row for {', '.join(missing)}")
    return chart


def _cost(row: Row, column: str, whole: bool) -> int | None:
    if keyword(row.text(column)) == "p":
        return None
    given = row.decimal(column, SIXTHS) * SIXTHS
    if abs(given - (sixths := round(given))) > 0.1:
        raise row.fault(column, "costs go by sixths of a point, such as 0.33, 0.5 or 0.67")
    if not whole <= sixths <= 20 * SIXTHS:
        raise row.fault(column, f"a cost is P, or a number {'above' if whole else 'from'} 0 and up to 20")
    return sixths


def _multiplier(row: Row, column: str) -> float:
    if not 0 < (value := row.decimal(column, 2)) <= 9:
        raise row.fault(column, "a multiplier is above 0 and at most 9")
    return value


def points(sixths: int) -> str:
    """Movement points as players write them."""
    whole, part = divmod(sixths, SIXTHS)
    return f"{whole or ''}{['', '⅙', '⅓', '½', '⅔', '⅚'][part]}" or "0"
