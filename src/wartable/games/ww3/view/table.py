"""The table and the types of stand on it."""

import zlib
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from wartable.engine.views import Board
from wartable.engine.views.tabletop import Band, Patch, StandKind, Tabletop
from wartable.games.ww3.events.wording import COLUMNS
from wartable.games.ww3.ground.features import MAJOR, TOWNS, Layout
from wartable.games.ww3.ground.terrain import Piece
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.makes import ATGW, FEATURES, Make
from wartable.games.ww3.state import State, Unit

MODELS = {
    "MORTARS": "mortars",
    "AAA_FOOT": "aa-foot",
    "SMT": "truck",
    "MICV": "micv",
    "PD_SAM": "sam",
    "AD_SAM": "sam",
    "ART": "gun",
    "SALVO_RL": "rockets",
    "HEL": "helicopter",
    "TRANSPORT_HEL": "transport-helicopter",
}
FLIGHTS = {"STRIKE": "strike", "CAS": "cas", "AS": "fighter", "EWAC": "ewac"}


def model(make: Make) -> str:
    missiles, wheels = any(weapon in ATGW for weapon in make.weapons), make.mobility == "wheeled"
    if make.price_class in MODELS:
        return MODELS[make.price_class]
    if make.kind != "vehicle":
        flight = next((FLIGHTS[weapon] for weapon in make.weapons if weapon in FLIGHTS), "strike")
        return flight if make.kind == "aircraft" else "infantry-atgw" if missiles else "infantry"
    if make.air_defence:
        return "aa-vehicle"
    if make.price_class.startswith("TANK"):
        return "tank"
    if make.price_class == "LT_TANK" or not make.weapons:
        return "armoured-car" if wheels else "light-tank"
    return "missile-vehicle" if missiles and "carries" not in make.features else "wheeled-apc" if wheels else "apc"


def kind_id(unit: Unit) -> str:
    """Two players may give their own types the same name."""
    return f"{unit.make.id}/{unit.side}" if unit.make.nation == "own" else unit.make.id


@lru_cache(maxsize=32)
def _digest(layout: Layout) -> int:
    return zlib.crc32(msgspec.json.encode(layout))


def key(state: State) -> str:
    return f"{_digest(state.layout):08x}-{len(state.units)}"


def with_table(board: Board, state: State) -> Board:
    layout, numbers, ground = state.layout, state.kit.numbers, state.ground
    tabletop = Tabletop(
        key=key(state),
        width=layout.width,
        depth=layout.depth,
        zone=layout.zone,
        square=numbers.square_m,
        patches=[_patch(piece) for piece in ground.pieces],
        roads=[list(road) for road in layout.roads],
        road_width=numbers.road_m,
        river=list(layout.river),
        river_width=numbers.river_m,
        bridges=ground.bridges,
        stand_size=numbers.stand_m,
        kinds={
            id: stand_kind(state.kit, make) for id, make in {kind_id(unit): unit.make for unit in state.units}.items()
        },
        scales=state.kit.charts.scales,
    )
    return replace(board, tabletop=tabletop)


def _patch(piece: Piece) -> Patch:
    feature, town = piece.feature, piece.kind in TOWNS
    return Patch(
        number=piece.number,
        kind=piece.kind,
        name=piece.terrain.name,
        major=piece.kind in (*MAJOR, "MBUA"),
        centre=feature.at,
        width=feature.width,
        depth=feature.depth,
        angle=feature.angle,
        outline=list(piece.shape.corners),
        contours=[list(ring.corners) for ring in piece.contours],
        crest=piece.crest,
        trees=None if town or not piece.screens else "jungle" if "jungle" in piece.kind else "wood",
        town=town,
    )


def stand_kind(kit: Kit, make: Make) -> StandKind:
    charts = kit.charts
    weapons = [charts.weapons[weapon] for weapon in make.weapons]
    lines = [
        f"Shot at as {COLUMNS[make.special or make.column][0]}"
        if make.kind == "battery"
        else f"Shot at as {COLUMNS[make.column][0]}"
    ]
    lines += [
        f"{weapon.name}: {'from off the table' if weapon.range is None else f'{weapon.range:,} m'}"
        for weapon in weapons
    ]
    if make.kind in ("foot", "vehicle", "helicopter"):
        for name, (good, bad) in (("Moves", charts.moves[make.mobility]), ("Marches", charts.marches[make.mobility])):
            lines.append(f"{name} {good:,} m" + f", or {bad:,} m in bad going" * (bad != good))
    lines += [FEATURES[feature] for feature in make.features]
    fixed = make.kind == "aircraft" or "fixed_gun" in make.features
    return StandKind(
        name=make.name,
        lines=lines,
        bands=[Band(weapon.name, weapon.range) for weapon in weapons if weapon.range is not None],
        shoots="front" if fixed else "all round" if make.kind in ("foot", "battery") else "front and sides",
        flanks=make.kind == "vehicle",
    )
