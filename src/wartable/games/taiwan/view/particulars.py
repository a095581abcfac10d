"""What the inspector says of a piece, and the markers that it wears."""

from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.strikes import detection
from wartable.games.taiwan.events.wording import named
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Face, Unit, UnitNumber, stacking_points
from wartable.games.taiwan.missions import AREA_DETECTED, POINT_DETECTED
from wartable.games.taiwan.rules import contacts, headquarters
from wartable.games.taiwan.state import ISOLATED, SHIPPED, State
from wartable.games.taiwan.view import aircraft, spots
from wartable.games.taiwan.view.terrain import GAIT_NAMES

SHIPS = {"CV": "Aircraft carrier", "CVN": "Nuclear carrier", "SAG": "Surface action group", "AMPH": "Amphibious group"}
TRAITS = {
    "marine": "Can assault from an AMPH (3.1-a)",
    "embark_at_home_only": "Boards only in the PRC Box (3.1.1-a)",
    "airborne": "Can drop by parachute (3.3-a)",
    "airmobile": "Can go by helicopter (S2.1-c)",
    "amph_capable": "Can be based on an AMPH (S2.2-a)",
}
CONTACTS = {0: "Not detected", AREA_DETECTED: "Area detected", POINT_DETECTED: "Point detected"}
DAMAGE = {
    "ground": ": each point takes 1 from its attack, defence, movement and efficiency (S27.1-a, S27.1-b)",
    "supply": ", which halves its range (S27.2-a)",
}
DETECTED = {"S21.4-a": "", "S21.1-a": " by the troops beside it", "S21.2-b": " from the air"}


def load(state: State, ship: UnitNumber) -> str:
    return f"{stacking_points(state.weight(state.cargo(ship)))}/{stacking_points(state.face(ship).capacity)}"


def _movement(unit: Unit, face: Face) -> str:
    return f"movement {face.move} ({GAIT_NAMES[unit.gait]})"


def _troops(kit: Kit, number: UnitNumber, face: Face, efficiency: int) -> list[str]:
    unit = kit.units[number]
    common = [
        f"Efficiency {efficiency}" + f" (printed {face.efficiency})" * (efficiency != face.efficiency),
        f"{stacking_points(face.stack)} SP",
    ]
    if unit.hq:
        return common
    kind = f"{unit.nation} {unit.type.replace('lar', 'light armored')} {unit.size}"
    under = [f"Under {named(kit, hqs)}"] if (hqs := headquarters.commanders(kit)[number]) else []
    return [f"Attack {face.attack}, defence {face.defence}, {_movement(unit, face)}", *common, kind, *under]


def _headquarters(state: State, number: UnitNumber) -> list[str]:
    unit, face = state.kit.units[number], state.face(number)
    left = max(0, unit.uses - state.missions.get(number, 0))
    support = f"support {headquarters.share(state, number).value} within {face.reach} hexes (S18.3-a)"
    return [
        f"HQ: {support}, defence {face.defence}, {_movement(unit, face)}",
        f"{count(left, 'use')} left in this turn",
    ]


def _helicopter(state: State, number: UnitNumber) -> list[str]:
    return [
        f"Attack helicopters: support {state.face(number).support}, range {state.kit.units[number].range} hexes",
        f"{count(state.missions.get(number, 0), 'mission')} flown this turn",
    ]


def _ship(state: State, number: UnitNumber) -> list[str]:
    kit, unit, face = state.kit, state.kit.units[number], state.face(number)
    converted = unit.type == "AMPH" and not face.capacity
    lines = [
        f"{SHIPS['SAG' if converted else unit.type]}: support {face.support}, "
        f"within {kit.numbers.naval_support_range} hexes (S7.3.1-a)",
        f"Damage {state.damage.get(number, 0)}: each costs 1 support, and {kit.numbers.sinking_damage} sink it",
    ]
    if kit.advanced:
        lines.append(f"Strike {face.strike}; {spots.levels(cover.of_ship(state, number))} (S17.4-a)")
        lines += [f"Its wing is {named(kit, wing)}"] if (wing := state.wing(number)) else []
        if contacts.at_sea(state, number) or contacts.in_port(state, number):
            lines.insert(0, f"{CONTACTS[contacts.level(state, number)]} (S17.1-a)")
    if face.capacity:
        lines.insert(0, f"Carries {named(kit, state.cargo(number)) or 'nobody'} ({load(state, number)} SP)")
    return lines


def _stores(state: State, number: UnitNumber) -> list[str]:
    numbers = state.kit.numbers
    if state.kit.units[number].type == "depot":
        return [f"Supply depot: it supplies units within {numbers.depot_range} movement points (S19.4-c)"]
    return [
        f"Mobile supply unit: it relays supply for {numbers.msu_range} movement points (S19.4-b)",
        f"Movement {state.face(number).move} (motorized)",
        *["It came by sea, and can help to form a depot (10.2-a)"] * bool(state.status[number] & SHIPPED),
    ]


def _team(state: State, number: UnitNumber) -> list[str]:
    return ["Special forces: one reconnaissance, targeting or raid in a turn (S20.1.2-a)"]


KINDS = {
    "ground": _headquarters,
    "helicopter": _helicopter,
    "ship": _ship,
    "air": aircraft.news,
    "supply": _stores,
    "sof": _team,
}


def news(state: State, number: UnitNumber) -> list[str]:
    """The first lines, which depend on the rest of the position."""
    kit, unit = state.kit, state.kit.units[number]
    lines = [f"Aboard {kit.units[state.aboard[number]]}"] if number in state.aboard else []
    if mark := state.marks.get(unit.id):
        lines.append(spots.targeted(mark))
    if kit.advanced and unit.kind in ("ground", "supply") and (rule := detection.how_detected(state, number)):
        lines.append(f"Detected{DETECTED.get(rule, '')} ({rule})")
    if unit.kind != "ship" and (damage := state.damage.get(number)):
        lines.append(f"Damage {damage}{DAMAGE.get(unit.kind, ' (S27.0-a)')}")
    return lines if unit.kind == "ground" and not unit.hq else lines + KINDS[unit.kind](state, number)


def detail(kit: Kit, number: UnitNumber, face: Face, efficiency: int) -> list[str]:
    """The lines that follow them."""
    unit, lines = kit.units[number], []
    if unit.kind == "ground":
        lines = _troops(kit, number, face, efficiency)
    elif unit.kind == "air":
        lines = aircraft.detail(unit, face)
    return lines + [words for trait, words in TRAITS.items() if trait in unit.traits]


def chits(state: State, number: UnitNumber) -> list[str]:
    """Of a piece that is in play in the advanced game."""
    unit = state.kit.units[number]
    mark = state.marks.get(unit.id)
    found = [] if mark is None else [f"target_{mark}" if mark else "detected"]
    if unit.kind == "ship" and (contact := contacts.level(state, number)):
        found.append("point_detected" if contact == POINT_DETECTED else "area_detected")
    return found + ["isolated"] * bool(state.status[number] & ISOLATED)
