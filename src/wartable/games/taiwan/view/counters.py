"""A piece as a counter: its face, its state in words, and its supply."""

from wartable.board import grid
from wartable.board.grid import NOWHERE
from wartable.engine import views
from wartable.engine.wording import count
from wartable.games.taiwan.events.wording import named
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

# Ground and ink. The PRC and the ROC have their sides' colours.
COLOURS: dict[Nation, tuple[str, str]] = {"US": ("#6f8f55", "#ffffff"), "JPN": ("#f7f1e3", "#b3261e")}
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


def _symbol(unit: Unit, face: Face) -> str:
    if unit.kind != "ground":
        return (
            "helicopter"
            if unit.kind == "helicopter"
            else "sag"
            if unit.type == "AMPH" and not face.capacity
            else unit.type.lower()
        )
    if unit.type == "infantry":
        return next((trait for trait in ("airborne", "marine") if trait in unit.traits), "infantry")
    return "recon" if unit.type == "lar" else unit.type


def counter(state: State, number: UnitNumber) -> views.Counter:
    kit, unit, face, status = state.kit, state.kit.units[number], state.face(number), state.status[number]
    place, ship, due = state.whereabouts(number), state.aboard.get(number), state.due.get(number)
    tags = [tag for flag, tag in TAGS.items() if status & flag]
    tags += ["Assaulting"] * (number in state.assaults)
    tags += [f"Damage {state.damage[number]}"] if number in state.damage else []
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
        ratings=ratings(unit, face),
        boxed=unit.vehicle,
        reduced=bool(status & FLIPPED) and unit.kind != "ship",
        badge=str(stacking.efficiency(state, number)) if unit.kind == "ground" else None,
        spent=_spent(state, number),
        tags=tags,
        detail=_detail(state, number),
        label=unit.name.split()[0] if unit.kind == "ground" else unit.name.partition(" ")[2],
        colours=COLOURS.get(unit.nation),
        supply=_supply(state, number)
        if kit.switches.supply and unit.kind == "ground" and state.in_play(number)
        else None,
        aboard=None if ship is None else kit.units[ship].id,
    )


def _spent(state: State, number: UnitNumber) -> bool:
    unit, kind = state.kit.units[number], state.now.kind
    if state.result or unit.side != state.actor or not state.in_play(number):
        return False
    if kind == "combat":
        return unit.kind == "ground" and bool(combat.unable(state, number))
    return kind == "movement" and bool(readiness.idle(state, number))


def _detail(state: State, number: UnitNumber) -> list[str]:
    unit, face = state.kit.units[number], state.face(number)
    if unit.kind == "ground":
        detail = [
            f"{unit.nation} {unit.type} {unit.size}, moving as {unit.gait.replace('_', ' ')}",
            f"Attack {face.attack}, defence {face.defence}, movement {face.move}, efficiency {face.efficiency}",
            f"{stacking_points(face.stack)} SP, {count(state.steps(number), 'step')}",
        ]
    elif unit.kind == "helicopter":
        detail = [
            f"Support {face.support}, range {unit.range}; {count(state.missions.get(number, 0), 'mission')} flown"
        ]
    else:
        detail = [f"Support {face.support}"]
        if face.capacity:
            cargo = named(state.kit, state.cargo(number)) or "nobody"
            detail.append(f"Room for {stacking_points(face.capacity)} SP; carries {cargo}")
    return detail + ["Its ratings are house values"] * (unit.provenance == "house")


def _supply(state: State, number: UnitNumber) -> views.Supply:
    supplied, rule, line = supply.trace(state, number)
    source = f" from {state.kit.label(line[-1])}" if line else ""
    text = f"In supply{source}" if supplied else "Cut off: it will be out of supply from the next Supply Phase"
    return views.Supply(supplied, text, rule, grid.names(line))
