"""A piece as a counter: its face, its state in words, and its supply."""

import re
from functools import lru_cache

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.engine import views
from wartable.engine.layout import COUNTERS_KEPT
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Face, Unit, UnitNumber, stacking_points
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import combat, headquarters, readiness, stacking, supply
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import SIDES, Nation
from wartable.games.taiwan.state import (
    ATTACKED,
    DISRUPTED,
    FLIPPED,
    ISOLATED,
    MOVED,
    RETREATED,
    STALLED,
    SUPPORTED,
    UNSUPPLIED,
    State,
)
from wartable.games.taiwan.view import aircraft, particulars, spots
from wartable.packs.pack import Pack
from wartable.packs.tables import PROVENANCES, Provenance

Traced = tuple[bool, str, tuple[Hex, ...]]  # whether a unit is in supply, under which rule, and by what line

# Ground and ink. The PRC and the ROC have their sides' colours.
COLOURS: dict[Nation, tuple[str, str]] = {
    "US": ("#4f6b35", "#fffaf0"),
    "JPN": ("#f7f1e3", "#a5201a"),
    "CW": ("#b89a62", "#1d1712"),
    "VN": ("#e9c53d", "#1d1712"),
    "PH": ("#8fc9cf", "#1d1712"),
    "MA": ("#e59a6b", "#1d1712"),
}
FORMATION_COLOURS = (
    *("#ffe36b", "#a9e2f5", "#b9e59a", "#ffc08a", "#dcc2f2", "#f9bcd0", "#8fe0cb", "#d9d4c7", "#e6f07d"),
    *("#b5c4fa", "#e8cf9c"),
)
LONGEST_LABEL = 8
SHORT = {"Marines": "Mar", "Amphibious": "Amp", "Cavalry": "Cav", "Airborne": "Abn", "Para": "Para", "TF": "TF"}
TAGS = {  # the map shows the last
    MOVED: "Moved",
    SUPPORTED: "Supported",
    ATTACKED: "Attacked",
    RETREATED: "Retreated",
    STALLED: "Unloading",
    DISRUPTED: "Disrupted",
    UNSUPPLIED: "Out of supply",
    ISOLATED: "Isolated",
}


def ratings(unit: Unit, face: Face) -> list[int | str]:
    if unit.kind == "air":
        return aircraft.ratings(unit, face)
    if unit.hq:
        return [max(face.attack, face.defence), face.reach, face.move]
    if unit.kind == "ground":
        return [face.attack, face.defence, face.move]
    if unit.kind in ("supply", "sof"):
        return [face.move] * bool(face.move)
    return [face.support, unit.range] if unit.kind == "helicopter" else [face.support]


def brief(state: State, number: UnitNumber) -> str:
    """A piece in a list."""
    unit, face = state.kit.units[number], state.face(number)
    if unit.kind == "air":
        return f"{unit} {'-'.join(map(str, ratings(unit, face)))}"
    if unit.kind in ("supply", "sof"):
        return unit.name
    if unit.kind != "ground":
        return f"{unit}, support {face.support}"
    return f"{unit} {'-'.join(map(str, ratings(unit, face)))}, {stacking_points(face.stack)} SP"


@lru_cache(maxsize=8)
def _exceptions(pack: Pack) -> dict[str, list[str]]:
    files = ("ground.csv", "helicopters.csv", "ships.csv", "headquarters.csv", "air.csv")
    rows = (row for file in files for row in pack.table(file, "id", "nation"))
    return {row.name("id").upper(): row.text("exceptions").split() for row in rows}


def source(kit: Kit, unit: Unit, column: str) -> Provenance:
    """Where one figure of a counter came from."""
    listed = _exceptions(kit.pack).get(unit.id, ())
    return next((each for each in PROVENANCES if f"{column}={each}" in listed), unit.provenance)


@lru_cache(maxsize=8)
def _house_rated(kit: Kit) -> frozenset[str]:
    def columns(unit: Unit) -> tuple[str, ...]:
        if unit.kind == "ground":
            return "attack", "defence", "movement"
        return "support", "range", *("air_combat", "strike") * (unit.kind == "air")

    return frozenset(unit.id for unit in kit.units if any(source(kit, unit, each) == "house" for each in columns(unit)))


def has_house_ratings(kit: Kit, unit: Unit) -> bool:
    return unit.id in _house_rated(kit)


@lru_cache(maxsize=8)
def _labels(kit: Kit) -> list[str]:
    return [_label(unit) for unit in kit.units]


def _label(unit: Unit) -> str:
    """Such as 1/164, R3/8 or AMPH 2."""
    if unit.kind == "air":
        return unit.type
    if unit.hq and len(name := unit.name.removesuffix(" HQ")) <= LONGEST_LABEL:
        return name
    if unit.kind != "ground":
        return unit.name.partition(" ")[2] if unit.name.startswith(unit.nation) else unit.name.replace(" AH-64", " AH")
    first, *rest = re.sub(r"/\w+ Division ", "/", unit.name.replace("Reserve ", "R")).split() or [""]
    return f"{first} {SHORT[rest[0]]}" if rest and rest[0] in SHORT and len(first) <= 4 else first[:LONGEST_LABEL]


@lru_cache(maxsize=8)
def _formation_colours(kit: Kit) -> dict[str, str]:
    """Each nation's formations take the colours in turn."""
    colours: dict[str, str] = {}
    for nation in {unit.nation for unit in kit.units}:
        own = dict.fromkeys(unit.formation for unit in kit.units if unit.nation == nation and unit.formation)
        colours |= {name: FORMATION_COLOURS[n % len(FORMATION_COLOURS)] for n, name in enumerate(own)}
    return colours


def _imprint(kit: Kit, unit: Unit, face: Face, efficiency: int, damage: int) -> views.Imprint:
    if unit.kind == "air":
        return aircraft.imprint(unit)
    if unit.kind == "helicopter":
        return views.Imprint(unit.nation, "helicopters", captions=["support", "range"], damage=damage)
    if unit.kind == "ship":
        captions = ["support", "load"] if face.capacity else ["support", "strike"][: 1 + kit.advanced]
        return views.Imprint(unit.nation, unit.type, captions=captions, damage=damage, ship=True)
    if unit.kind != "ground":
        return views.Imprint(
            unit.nation, unit.kind, captions=["range", "move"] * (unit.kind == "supply"), damage=damage
        )
    return views.Imprint(
        unit.nation,
        unit.formation,
        _formation_colours(kit).get(unit.formation, ""),
        efficiency,
        stacking_points(face.stack),
        "leg" if unit.gait == "mountain_inf" else unit.gait,
        ["support", "range", "move"] * unit.hq,
        damage,
    )


def _printed(kit: Kit, unit: Unit, face: Face, load: str) -> list[int | str]:
    figures = ratings(unit, face)
    if unit.kind == "supply":
        return [kit.numbers.depot_range if unit.type == "depot" else kit.numbers.msu_range, *figures]
    if face.capacity:
        return [*figures, load]
    return [*figures, face.strike] if unit.kind == "ship" and kit.advanced else figures


def _symbol(unit: Unit, face: Face) -> str:
    if unit.kind == "air":
        return aircraft.role(unit)
    if unit.kind == "helicopter":
        return "attack_helicopter"
    if unit.kind == "ship":
        return "sag" if unit.type == "AMPH" and not face.capacity else unit.type.lower()
    if unit.type == "infantry":
        return next((trait for trait in ("airborne", "marine") if trait in unit.traits), "infantry")
    if unit.type == "mechanized" and "marine" in unit.traits:
        return "amphibious"
    return {"lar": "recon", "sof": "special_forces"}.get(unit.type, unit.type)


def _box(state: State, number: UnitNumber) -> str | None:
    """Of a piece that is in no hex. The advanced game's spare counters are in none."""
    kit, place, kind = state.kit, state.whereabouts(number), state.kit.units[number].kind
    if due := state.due.get(number):
        late = kit.advanced and due.turn > kit.terms.turns
        return "Too late for this war" if late else f"Arrives on turn {due.turn}" if due.turn else "To set up"
    if place == NOWHERE and number in kit.forces.setup and state.now in kit.procedures.before_play:
        return "To set up"
    if number in state.politics.held:
        return "Waiting for their nation"
    if state.in_play(number) and kind in ("air", "sof"):
        return spots.shelf_of(state, number)
    return None if kit.advanced and place == NOWHERE else kit.label(place)


def counters(state: State) -> list[views.Counter]:
    networks = {side: Network(state, side) for side in SIDES if state.kit.advanced}
    return [_counter(state, number, networks.get(unit.side)) for number, unit in enumerate(state.kit.units)]


def _counter(state: State, number: UnitNumber, network: Network | None) -> views.Counter:
    kit, place, in_play = state.kit, state.whereabouts(number), state.in_play(number)
    unit = kit.units[number]
    on_map, ground = place > LAST_AREA and unit.kind != "air", unit.kind == "ground"
    return _drawn(
        kit,
        number,
        place if on_map else None,
        None if on_map else _box(state, number),
        None if unit.kind == "air" else state.aboard.get(number),
        in_play,
        state.status[number],
        number in state.assaults,
        in_play and _spent(state, number),
        stacking.efficiency(state, number) if ground else 0,
        state.damage.get(number, 0),
        particulars.load(state, number) if state.face(number).capacity else "",
        tuple(particulars.news(state, number)),
        tuple(particulars.chits(state, number)) if in_play and kit.advanced else (),
        _traced(state, number, network) if in_play and ground else None,
    )


@lru_cache(maxsize=COUNTERS_KEPT)
def _drawn(
    kit: Kit,
    number: UnitNumber,
    hex: Hex | None,
    box: str | None,
    ship: UnitNumber | None,
    in_play: bool,
    status: int,
    assaulting: bool,
    spent: bool,
    efficiency: int,
    damage: int,
    load: str,
    news: tuple[str, ...],
    chits: tuple[str, ...],
    traced: Traced | None,
) -> views.Counter:
    unit = kit.units[number]
    face = unit.faces[status & FLIPPED]
    detail = [*news, *particulars.detail(kit, number, face, efficiency)]
    if unit.kind not in ("ship", "supply", "sof") and in_play:
        detail.append(_steps(unit, status))
    return views.Counter(
        id=unit.id,
        side=unit.side,
        name=unit.name,
        hex=None if hex is None else grid.name(hex),
        box=box,
        symbol=_symbol(unit, face),
        size=unit.size,
        ratings=_printed(kit, unit, face, load),
        boxed=unit.vehicle,
        reduced=bool(status & FLIPPED) and unit.kind != "ship",
        badge=None,
        spent=spent,
        tags=[tag for flag, tag in TAGS.items() if status & flag] + ["Assaulting"] * assaulting,
        detail=detail + ["Its ratings are house values"] * has_house_ratings(kit, unit),
        label=_labels(kit)[number],
        colours=COLOURS.get(unit.nation),
        aircraft="parked" if unit.kind == "helicopter" else None,
        supply=_supply(kit, *traced) if traced else None,
        source=unit.kind == "supply",
        aboard=None if ship is None else kit.units[ship].id,
        imprint=_imprint(kit, unit, face, efficiency, damage),
        on_air_display=unit.kind in ("air", "sof") and in_play,
        chits=list(chits),
    )


def plain(kit: Kit, unit: Unit, flipped: bool) -> views.Counter:
    """As it is printed, whether or not the scenario has it."""
    face = unit.faces[-1 if flipped else 0]
    return views.Counter(
        id=unit.id,
        side=unit.side,
        name=unit.name,
        hex=None,
        box=None,
        symbol=_symbol(unit, face),
        size=unit.size,
        ratings=_printed(kit, unit, face, stacking_points(face.capacity)),
        boxed=unit.vehicle,
        reduced=flipped and len(unit.faces) > 1 and unit.kind != "ship",
        badge=None,
        spent=False,
        tags=[],
        detail=[],
        label=_label(unit),
        colours=COLOURS.get(unit.nation),
        aircraft="parked" if unit.kind == "helicopter" else None,
        source=unit.kind == "supply",
        imprint=_imprint(kit, unit, face, face.efficiency, 0),
    )


def _spent(state: State, number: UnitNumber) -> bool:
    unit, kind = state.kit.units[number], state.now.kind
    if state.result or unit.side != state.actor or unit.kind in ("air", "sof"):
        return False
    if kind == "combat":
        if unit.hq:
            return bool(headquarters.silent(state, number))
        return unit.kind == "ground" and bool(combat.unable(state, number))
    return kind == "movement" and unit.type != "depot" and bool(readiness.idle(state, number))


def _steps(unit: Unit, status: int) -> str:
    if len(unit.faces) - (status & FLIPPED) == 1:
        return "Reduced: one step left" if len(unit.faces) > 1 else "One step"
    return f"Two steps; reduced it is {'-'.join(map(str, ratings(unit, unit.faces[1])))}"


def _traced(state: State, number: UnitNumber, network: Network | None) -> Traced | None:
    kit = state.kit
    if kit.terms.air_naval_only if network else not kit.switches.supply:
        return None
    supplied, rule, line = network.trace(number) if network else supply.trace(state, number)
    return supplied, rule, tuple(line)


def _supply(kit: Kit, supplied: bool, rule: str, line: tuple[Hex, ...]) -> views.Supply:
    source = f" from {kit.label(line[-1])}" if line else ""
    text = f"In supply{source}" if supplied else "Cut off: it will be out of supply from the next Supply Phase"
    return views.Supply(supplied, text, rule, grid.names(line))
