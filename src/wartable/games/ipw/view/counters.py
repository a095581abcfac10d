"""A unit as a counter: its face, its state in words, and its supply."""

import re
from functools import lru_cache

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.engine import views
from wartable.engine.layout import COUNTERS_KEPT
from wartable.engine.wording import count, faces
from wartable.games.ipw.boxes import BOX_NAMES, LAST_BOX
from wartable.games.ipw.kit import Kit, Unit, UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED, Face, Make
from wartable.games.ipw.kit.nations import Doctrine
from wartable.games.ipw.rules import impulses, logistics, movers, reinforcements
from wartable.games.ipw.rules.supply import Supply
from wartable.games.ipw.sides import SIDE_OF, Nation
from wartable.games.ipw.state import ATTACKED, BOMBED, COMPLETE, EXCESS, FIRED, HALTED, LAUNCHED, MOVED, State

# 1.4-e: ground and ink. India and Pakistan have their sides' colours.
COLOURS: dict[Nation, tuple[str, str]] = {
    "Mukti Bahini": ("#f7f1e3", "#b3261e"),
    "Azad Kashmir": ("#f7f1e3", "#1f6b3a"),
    "USA": ("#7fa86a", "#ffffff"),
    "USSR": ("#d2453a", "#1a1a1a"),
    "Russia": ("#d2453a", "#1a1a1a"),
}
LABEL_LETTERS = 6
TAGS = {  # the map shows the last
    MOVED: "Moved",
    HALTED: "Halted",
    ATTACKED: "Attacked",
    BOMBED: "Bombed",
    LAUNCHED: "Launched",
    FIRED: "Fired",
    EXCESS: "Excess",
    COMPLETE: "Op. Complete",
}
ALWAYS_SUPPLIED = {
    "9.2-j": "A logistical unit needs no supply line",
    "9.2-k": "In supply: it is with a source",
    "9.2-l": "A naval unit needs no supply line",
    "10.1-g": "In supply: it is in its friendly country",
}
ABILITIES = {
    "light": "Light: doubled when attacking rough ground (10.1-c)",
    "airborne": "Airborne: drops from a box or a working air base (10.3-a)",
    "amphibious": "Amphibious: lands on a coast from its box (10.4-a)",
    "helicopter": "Helicopter: flies over rivers, zones and enemy units (10.2-d)",
    "air_defence": "Air defence: fires on its own hex and the next (14.2-c)",
    "strategic": "Strategic bomber (14.3-e)",
    "naval": "Naval (17.1-a)",
}


def ratings(unit: Unit, face: Face) -> list[int | str]:
    return _figures(unit.make, face)


def _figures(make: Make, face: Face) -> list[int | str]:
    if make.domain == "air":
        return [
            face.air_superiority,
            face.strike,
            make.countermeasures,
            "U" if make.radius == UNLIMITED else make.radius,
        ]
    combat = face.combat if face.may_attack else f"({face.combat})"
    return [combat, make.survival, "U" if face.move == UNLIMITED else face.move]


def printed(unit: Unit, face: Face) -> str:
    return "-".join(map(str, ratings(unit, face)))


def _label(name: str, aircraft: bool) -> str:
    """A group's aircraft, or a formation's number, letter, short name or initials. A name is never cut short."""
    words = name.split() or [""]
    if aircraft:
        return words[0][:8]
    if re.fullmatch(r"[0-9]{1,3}|[IVX]{1,4}", words[0]):
        return words[0]
    if len(words[-1]) == 1:
        return words[-1]
    initials = "".join(word[0] for word in words if word[0].isupper())
    return words[0] if len(words[0]) <= LABEL_LETTERS else initials[:LABEL_LETTERS] * (len(initials) > 1)


def counter(state: State, number: UnitNumber, supply: Supply) -> views.Counter:
    place, broken, base = state.at[number], state.broken(number), state.flying.get(number)
    traced = None
    if place > LAST_BOX and base is None:
        supplied, rule, line = supply.status(number)
        traced = supplied, rule, tuple(line)
    return _drawn(
        state.kit,
        number,
        place,
        None if place > LAST_BOX else BOX_NAMES.get(place) or _awaited(state, number),
        base,
        state.status[number],
        broken,
        logistics.recovery_modifier(state, number) if broken else 0,
        tuple(impulses.doctrines(state, number)),
        not state.result and impulses.in_play(state, number) and _spent(state, number),
        traced,
    )


@lru_cache(maxsize=COUNTERS_KEPT)
def _drawn(
    kit: Kit,
    number: UnitNumber,
    place: Hex,
    box: str | None,
    base: Hex | None,
    status: int,
    broken: bool,
    recovery: int,
    doctrines: tuple[Doctrine, ...],
    spent: bool,
    traced: tuple[bool, str, tuple[Hex, ...]] | None,
) -> views.Counter:
    """`base` is where it has flown from, if it is in the air."""
    unit, face, whereabouts = kit.units[number], _face(kit, number, broken, recovery, doctrines), []
    if base is not None:
        whereabouts = [f"In the air, from {kit.label(base)}"]
    elif place == NOWHERE and unit.place:
        whereabouts = [f"Arrives in {kit.label(unit.place)} (3.0-a)"]
    return replace(
        face,
        hex=grid.name(place) if place > LAST_BOX else None,
        box=box,
        spent=spent,
        tags=[tag for flag, tag in TAGS.items() if status & flag],
        detail=whereabouts + face.detail,
        aircraft=None if not unit.aircraft else "parked" if base is None else "flying",
        supply=_supply(kit, broken, *traced) if traced else None,
    )


@lru_cache(maxsize=2048)
def _face(kit: Kit, number: UnitNumber, broken: bool, recovery: int, doctrines: tuple[Doctrine, ...]) -> views.Counter:
    """All of a counter that seldom changes."""
    unit = kit.units[number]
    detail = _detail(unit, broken, recovery, doctrines)
    return replace(plain(unit.id, unit.name, unit.nation, unit.make, broken, unit.standoff), detail=detail)


def plain(id: str, name: str, nation: Nation, make: Make, broken: bool, standoff: bool) -> views.Counter:
    """As it is printed."""
    return views.Counter(
        id=id,
        side=SIDE_OF[nation],
        name=name,
        hex=None,
        box=None,
        symbol=make.type,
        size=make.size if make.size in ("brigade", "division") else "",
        ratings=_figures(make, make.faces[broken]),
        boxed=False,
        reduced=broken,
        badge="*" * standoff + "A" * ("advanced" in make.categories) or None,
        spent=False,
        tags=[],
        detail=[],
        label=_label(name, make.domain == "air"),
        colours=COLOURS.get(nation),
        source=bool(make.role),
    )


def _awaited(state: State, unit: UnitNumber) -> str:
    due, after = reinforcements.turn_due(state, unit), state.kit.units[unit].turn
    return f"Arrives on turn {due}" if due is not None else f"If called: {f'D+{after}' if after else 'D-Day'}"


def _spent(state: State, number: UnitNumber) -> bool:
    unit, status = state.kit.units[number], state.status[number]
    if state.segment == "reaction":
        return unit.side != state.phasing and bool(status & MOVED)
    if unit.side != state.phasing or state.segment not in ("movement", "strike", "combat"):
        return False
    if state.segment == "movement":
        return not movers.ready(state, number)
    return bool(status & (COMPLETE | ATTACKED | BOMBED)) or not impulses.qualified(state, number)


def _detail(unit: Unit, broken: bool, recovery: int, doctrines: tuple[Doctrine, ...]) -> list[str]:
    shown, kind = ratings(unit, unit.make.faces[broken]), f"{unit.nation}, {unit.make.type.replace('_', ' ')}"
    names = (
        ("air superiority", "strike", "countermeasures", "radius")
        if unit.aircraft
        else ("combat", "survival", "movement")
    )
    detail = [f"{kind}: {', '.join(f'{name} {value}' for name, value in zip(names, shown, strict=True))}"]
    if broken:
        needs = faces(1, min(6, unit.stamina - recovery))
        rule = "15.0-c" if unit.aircraft else "9.3-a"
        detail.append(f"Broken: in supply it recovers to {printed(unit, unit.make.faces[0])} on {needs} ({rule})")
    elif unit.make.domain != "naval":
        detail.append(f"Breaks to {printed(unit, unit.make.faces[1])}")
    levels = " or ".join(dict.fromkeys(map(str, doctrines)))
    reacts = max(doctrine.reactions for doctrine in doctrines) * unit.may_react
    detail.append(f"C-3-I {levels} (4.0-a)" + (f"; {count(reacts, 'reaction')} a turn (5.6-g)" if reacts else ""))
    detail += [words for category, words in ABILITIES.items() if category in unit.categories]
    if unit.irregular:
        detail.append("Irregular: in its friendly country it ignores zones and needs no supply (10.1-b)")
    if unit.make.role:
        detail.append("A supply source (9.2-a)" if unit.make.role == "source" else "Relays supply (9.4-c)")
    if unit.extended_zone:
        detail.append("Its zone of control reaches two hexes (7.3-f)")
    if unit.standoff:
        detail.append("Has stand-off weapons (14.3-m)")
    if unit.make.provenance == "house":
        detail.append("Its ratings are house values")
    return detail


def _supply(kit: Kit, broken: bool, supplied: bool, rule: str, line: tuple[Hex, ...]) -> views.Supply:
    if not supplied:
        fate = "it cannot recover" if broken else "it will break"
        text = f"Cut off: {fate} in its Logistics phase"
    elif line:
        text = f"In supply from {kit.label(line[-1])}" + ", by way of General Support" * (rule == "9.4-c")
    else:
        text = ALWAYS_SUPPLIED[rule]
    return views.Supply(supplied, text, rule, grid.names(line))
