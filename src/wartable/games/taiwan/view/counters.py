"""A piece as a counter: its face, its state in words, and its supply."""

import re
from functools import lru_cache

from wartable.board import grid
from wartable.board.grid import NOWHERE
from wartable.engine import views
from wartable.engine.wording import count
from wartable.games.taiwan.events.wording import named
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Face, Unit, UnitNumber, stacking_points
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import combat, readiness, stacking, supply
from wartable.games.taiwan.sides import Nation
from wartable.games.taiwan.state import (
    ATTACKED,
    DISRUPTED,
    FLIPPED,
    MOVED,
    RETREATED,
    STALLED,
    SUPPORTED,
    UNSUPPLIED,
    State,
)
from wartable.games.taiwan.view.terrain import GAIT_NAMES
from wartable.packs.pack import Pack
from wartable.packs.tables import PROVENANCES, Provenance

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
SHORT = {"Marines": "Mar", "Amphibious": "Amp", "Cavalry": "Cav", "Airborne": "Abn", "Para": "Para", "TF": "TF"}
SHIPS = {"CV": "Aircraft carrier", "CVN": "Nuclear carrier", "SAG": "Surface action group", "AMPH": "Amphibious group"}
TRAITS = {
    "marine": "Can assault from an AMPH (3.1-a)",
    "embark_at_home_only": "Boards only in the PRC Box (3.1.1-a)",
    "airborne": "Can drop by parachute (3.3-a)",
    "airmobile": "Can go by helicopter (S2.1-c)",
    "amph_capable": "Can be based on an AMPH (S2.2-a)",
}
TAGS = {  # the map shows the last
    MOVED: "Moved",
    SUPPORTED: "Supported",
    ATTACKED: "Attacked",
    RETREATED: "Retreated",
    STALLED: "Unloading",
    DISRUPTED: "Disrupted",
    UNSUPPLIED: "Out of supply",
}


def ratings(unit: Unit, face: Face) -> list[int | str]:
    if unit.kind == "ground":
        return [face.attack, face.defence, face.move]
    return [face.support, unit.range] if unit.kind == "helicopter" else [face.support]


def brief(state: State, number: UnitNumber) -> str:
    """A piece in a list."""
    unit, face = state.kit.units[number], state.face(number)
    if unit.kind != "ground":
        return f"{unit}, support {face.support}"
    return f"{unit} {'-'.join(map(str, ratings(unit, face)))}, {stacking_points(face.stack)} SP"


@lru_cache(maxsize=8)
def _exceptions(pack: Pack) -> dict[str, list[str]]:
    files = ("ground.csv", "helicopters.csv", "ships.csv")
    rows = (row for file in files for row in pack.table(file, "id", "nation"))
    return {row.name("id").upper(): row.text("exceptions").split() for row in rows}


def source(kit: Kit, unit: Unit, column: str) -> Provenance:
    """Where one figure of a counter came from."""
    listed = _exceptions(kit.pack).get(unit.id, ())
    return next((each for each in PROVENANCES if f"{column}={each}" in listed), unit.provenance)


def has_house_ratings(kit: Kit, unit: Unit) -> bool:
    columns = ("attack", "defence", "movement") if unit.kind == "ground" else ("support", "range")
    return any(source(kit, unit, column) == "house" for column in columns)


def _label(unit: Unit) -> str:
    """Such as 1/164, R3/8 or AMPH 2."""
    if unit.kind != "ground":
        return unit.name.partition(" ")[2] if unit.name.startswith(unit.nation) else unit.name.replace(" AH-64", " AH")
    first, *rest = re.sub(r"/\w+ Division ", "/", unit.name.replace("Reserve ", "R")).split()
    return f"{first} {SHORT[rest[0]]}" if rest and rest[0] in SHORT and len(first) <= 4 else first[:8]


@lru_cache(maxsize=8)
def _formation_colours(kit: Kit) -> dict[str, str]:
    """Each nation's formations take the colours in turn."""
    colours: dict[str, str] = {}
    for nation in {unit.nation for unit in kit.units}:
        own = dict.fromkeys(unit.formation for unit in kit.units if unit.nation == nation and unit.formation)
        colours |= {name: FORMATION_COLOURS[n % len(FORMATION_COLOURS)] for n, name in enumerate(own)}
    return colours


def _imprint(state: State, number: UnitNumber) -> views.Imprint:
    unit, face = state.kit.units[number], state.face(number)
    if unit.kind == "helicopter":
        return views.Imprint(unit.nation, "helicopters", captions=["support", "range"])
    if unit.kind == "ship":
        captions = ["support", "load"] if face.capacity else ["support"]
        return views.Imprint(unit.nation, unit.type, captions=captions, damage=state.damage.get(number, 0), ship=True)
    return views.Imprint(
        unit.nation,
        unit.formation,
        _formation_colours(state.kit).get(unit.formation, ""),
        stacking.efficiency(state, number),
        stacking_points(face.stack),
        "leg" if unit.gait == "mountain_inf" else unit.gait,
    )


def _load(state: State, ship: UnitNumber) -> str:
    return f"{stacking_points(state.weight(state.cargo(ship)))}/{stacking_points(state.face(ship).capacity)}"


def _symbol(unit: Unit, face: Face) -> str:
    if unit.kind != "ground":
        return (
            "attack_helicopter"
            if unit.kind == "helicopter"
            else "sag"
            if unit.type == "AMPH" and not face.capacity
            else unit.type.lower()
        )
    if unit.type == "infantry":
        return next((trait for trait in ("airborne", "marine") if trait in unit.traits), "infantry")
    if unit.type == "mechanized" and "marine" in unit.traits:
        return "amphibious"
    return "recon" if unit.type == "lar" else unit.type


def counter(state: State, number: UnitNumber) -> views.Counter:
    kit, unit, face, status = state.kit, state.kit.units[number], state.face(number), state.status[number]
    place, ship, due = state.whereabouts(number), state.aboard.get(number), state.due.get(number)
    tags = [tag for flag, tag in TAGS.items() if status & flag]
    tags += ["Assaulting"] * (number in state.assaults)
    box = (
        f"Arrives on turn {due.turn}"
        if due
        else "To set up"
        if place == NOWHERE and number in kit.forces.setup
        else None
    )
    return views.Counter(
        id=unit.id,
        side=unit.side,
        name=unit.name,
        hex=grid.name(place) if place > LAST_AREA else None,
        box=None if place > LAST_AREA else box or kit.label(place),
        symbol=_symbol(unit, face),
        size=unit.size,
        ratings=[*ratings(unit, face), _load(state, number)] if face.capacity else ratings(unit, face),
        boxed=unit.vehicle,
        reduced=bool(status & FLIPPED) and unit.kind != "ship",
        badge=None,
        spent=_spent(state, number),
        tags=tags,
        detail=_detail(state, number),
        label=_label(unit),
        colours=COLOURS.get(unit.nation),
        aircraft="parked" if unit.kind == "helicopter" else None,
        supply=_supply(state, number)
        if kit.switches.supply and unit.kind == "ground" and state.in_play(number)
        else None,
        aboard=None if ship is None else kit.units[ship].id,
        imprint=_imprint(state, number),
    )


def _spent(state: State, number: UnitNumber) -> bool:
    unit, kind = state.kit.units[number], state.now.kind
    if state.result or unit.side != state.actor or not state.in_play(number):
        return False
    if kind == "combat":
        return unit.kind == "ground" and bool(combat.unable(state, number))
    return kind == "movement" and bool(readiness.idle(state, number))


def _detail(state: State, number: UnitNumber) -> list[str]:
    kit, unit, face = state.kit, state.kit.units[number], state.face(number)
    if unit.kind == "ground":
        now = stacking.efficiency(state, number)
        detail = [
            f"Attack {face.attack}, defence {face.defence}, movement {face.move} ({GAIT_NAMES[unit.gait]})",
            f"Efficiency {now}" + f" (printed {face.efficiency})" * (now != face.efficiency),
            f"{stacking_points(face.stack)} SP",
            f"{unit.nation} {unit.type.replace('lar', 'light armored')} {unit.size}",
        ]
    elif unit.kind == "helicopter":
        detail = [
            f"Attack helicopters: support {face.support}, range {unit.range} hexes",
            f"{count(state.missions.get(number, 0), 'mission')} flown this turn",
        ]
    else:
        converted = unit.type == "AMPH" and not face.capacity
        detail = [
            f"{SHIPS['SAG' if converted else unit.type]}: support {face.support}, "
            f"within {kit.numbers.naval_support_range} hexes (S7.3.1-a)",
            f"Damage {state.damage.get(number, 0)}: each costs 1 support, and {kit.numbers.sinking_damage} sink it",
        ]
        if face.capacity:
            detail.insert(0, f"Carries {named(kit, state.cargo(number)) or 'nobody'} ({_load(state, number)} SP)")
    if unit.kind != "ship" and state.in_play(number):
        detail.append(_steps(state, number))
    if number in state.aboard:
        detail.insert(0, f"Aboard {kit.units[state.aboard[number]]}")
    detail += [words for trait, words in TRAITS.items() if trait in unit.traits]
    return detail + ["Its ratings are house values"] * has_house_ratings(kit, unit)


def _steps(state: State, number: UnitNumber) -> str:
    unit = state.kit.units[number]
    if state.steps(number) == 1:
        return "Reduced: one step left" if len(unit.faces) > 1 else "One step"
    return f"Two steps; reduced it is {'-'.join(map(str, ratings(unit, unit.faces[1])))}"


def _supply(state: State, number: UnitNumber) -> views.Supply:
    supplied, rule, line = supply.trace(state, number)
    source = f" from {state.kit.label(line[-1])}" if line else ""
    text = f"In supply{source}" if supplied else "Cut off: it will be out of supply from the next Supply Phase"
    return views.Supply(supplied, text, rule, grid.names(line))
