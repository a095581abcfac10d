"""A finished plan as the files of a pack's map folder."""

import csv
import io
from collections.abc import Iterable, Mapping

import msgspec
import tomli_w

from wartable.board import grid
from wartable.board.grid import Hexside
from wartable.board.hexmap import COAST
from wartable.errors import WartableError
from wartable.mapmaker import coast
from wartable.mapmaker.legends import SEA
from wartable.mapmaker.plan import Plan, known
from wartable.mapmaker.recipe import HexOverride
from wartable.packs.guard import guarded

Row = Mapping[str, str | float | None]

NUMBERS = ("hex", "hex_a", "hex_b")
OPTIONAL = ("zone", "port_side", "port_capacity")


def _table(plan: Plan, columns: str, rows: Iterable[Row]) -> str:
    def text(column: str, value: str | float | None) -> str:
        if column in NUMBERS:
            return f"{value:04d}"
        if isinstance(value, float):
            return f"{round(value, 2) + 0:.2f}"
        return guarded(value) if isinstance(value, str) else "" if value is None else str(value)

    header = [column for column in columns.split() if column not in OPTIONAL or column in plan.legend.columns]
    file = io.StringIO()
    lines = ([text(column, {"provenance": "house", **row}.get(column)) for column in header] for row in rows)
    csv.writer(file, lineterminator="\n").writerows([header, *lines])
    return file.getvalue()


def _hexes(plan: Plan) -> str:
    rows: list[Row] = []
    for hex, cell in plan.cells.items():
        override = plan.overrides.get(hex, HexOverride())
        ground = {"terrain": SEA} if cell.sea else {"terrain": cell.terrain, "country": cell.country}
        marks = {"features": " ".join(cell.features), "zone": cell.zone}
        source = {"provenance": override.provenance, "note": override.note}
        rows.append({"hex": hex, **ground, **marks, "x": float(cell.spot.real), "y": float(cell.spot.imag), **source})
    return _table(plan, "hex terrain country features zone x y provenance note", rows)


def _hexsides(plan: Plan) -> str:
    legend, cells = plan.legend, plan.cells
    rows: dict[tuple[Hexside, str], Row] = {(side, kind): {"name": name} for side, (kind, name) in plan.rivers.items()}
    rows |= {(side, kind): {} for kind, sides in plan.routes.items() for side in sorted(sides)}
    crossings = sorted({side for sides in plan.routes.values() for side in sides if side in plan.rivers})
    rows |= {(side, "bridge"): {"name": plan.rivers[side].name} for side in crossings}
    rows |= {(side, legend.water): {} for side in sorted(plan.waters)}
    for a, b in plan.lattice.sides if "border" in legend.others else ():
        if not (cells[a].sea or cells[b].sea) and cells[a].country != cells[b].country:
            rows[(a, b), "border"] = {}
    for override in plan.recipe.hexsides:
        where = f"hexsides: {'-'.join(override.between)}"
        a, b = side = grid.hexside(*(plan.hex(where, hex) for hex in override.between))
        key = side, known(where, override.kind, legend.hexsides)
        if b not in grid.around(a):
            raise WartableError(f"{where}: those hexes do not touch")
        if not override.remove:
            name = override.name or rows.get(key, {}).get("name")
            rows[key] = {"name": name, "provenance": override.provenance, "note": override.note}
        elif rows.pop(key, None) is None:
            raise WartableError(f"{where}: there is no {override.kind} to remove")
    listed = ({"hex_a": a, "hex_b": b, "kind": kind, **row} for ((a, b), kind), row in rows.items())
    return _table(plan, "hex_a hex_b kind name provenance note", listed)


def _places(plan: Plan) -> str:
    rows = [
        msgspec.structs.asdict(place) | {"hex": hex, "lat": float(lat), "lon": float(lon)}
        for hex, (place, (lat, lon)) in sorted(plan.places.items(), key=lambda each: each[1].place.name)
    ]
    return _table(plan, "name hex kind port_side port_capacity lat lon provenance note", rows)


def _credits(plan: Plan, coasted: bool) -> list[str]:
    fine, some_fine = plan.survey.is_fine, (plan.survey.fine >= 0).any()
    lines = {
        "Coast and lakes: GSHHG (Wessel and Smith), LGPL-3.0-or-later": coasted,
        "Rivers and borders: WDBII as distributed with GSHHG, LGPL-3.0-or-later": True,
        "Heights: NOAA GLOBE": some_fine,
        "Heights: Mapzen terrain tiles (USGS, NOAA) as gridded by pvlib; the fine relief is decoration": not fine,
        "Land cover: NASA MODIS MCD12C1": True,
        "Towns and countries: GeoNames, CC BY 4.0": True,
        "Routes are the cheapest paths between places, not real roads. Boundaries are drawn for play only": True,
    }
    return [line for line, due in lines.items() if due]


def title(plan: Plan) -> str:
    """Unless the recipe has one, the name of its centre or of its largest town."""
    if plan.recipe.title:
        return plan.recipe.title
    if isinstance(plan.recipe.centre, str):
        return plan.recipe.centre.partition(",")[0].strip().title()
    named = {sited.place.name for sited in plan.places.values()}
    return next((town.name for town in plan.towns if town.name in named), "A new map")


def holdings(plan: Plan) -> str:
    """Empty where the sides hold the countries that they are named for."""
    held = [f"{side} holds {land}" for side, land in plan.holdings.items()]
    return "" if all(side == land for side, land in plan.holdings.items()) else ", and ".join(held)


def _settings(plan: Plan, coasted: bool) -> str:
    def vector(point: complex) -> list[float]:
        return [round(point.real, 7) + 0.0, round(point.imag, 7) + 0.0]

    lattice, low, size = plan.lattice, plan.canvas.low, plan.canvas.high - plan.canvas.low
    steps = {"step_a": lattice.step_a, "step_b": lattice.step_b, "odd_shift": lattice.step_b / 2}
    steps |= {"origin": lattice.origin} if lattice.origin else {}
    frame = {"left": low.real, "top": low.imag, "width": size.real, "height": size.imag}
    settings = {
        "title": title(plan),
        "subtitle": plan.recipe.subtitle or holdings(plan),
        "km_per_hex": int(plan.hex_km) if plan.hex_km % 1 == 0 else plan.hex_km,
        "north": 0 if plan.projection.upright else plan.projection.north(lattice.middle),
        "grid": {"orientation": "flat" if lattice.flat else "pointy", **{k: vector(v) for k, v in steps.items()}},
        "picture": {key: round(float(length), 4) for key, length in frame.items()},
        "colours": plan.legend.colours,
        "credits": {"lines": _credits(plan, coasted)},
    }
    return tomli_w.dumps(settings)


def written(plan: Plan) -> dict[str, str]:
    """By name. The relief is not among them."""
    land = coast.land(plan)
    return {
        "map.toml": _settings(plan, land is not None),
        "hexes.csv": _hexes(plan),
        "hexsides.csv": _hexsides(plan),
        "places.csv": _places(plan),
        "labels.csv": _table(plan, "text kind x y angle provenance", map(msgspec.structs.asdict, plan.labels)),
        **({} if land is None else {COAST: msgspec.json.encode({"land": land}, enc_hook=float).decode() + "\n"}),
    }
