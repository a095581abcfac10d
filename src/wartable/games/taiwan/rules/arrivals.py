"""8.1, 8.3 and S10.0: where reinforcements arrive."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.forces import Due, Entry
from wartable.games.taiwan.kit.schedule import HOMES
from wartable.games.taiwan.kit.tables import ADVANTAGE
from wartable.games.taiwan.kit.terrain import points
from wartable.games.taiwan.places import INDIAN_OCEAN, JAPAN, LAST_AREA, PRC_BOX, US_BOX, Place
from wartable.games.taiwan.rules import access, entering, headquarters, losses, setup, stacking, supply
from wartable.games.taiwan.rules.questions import OUT_OF_AREA, Bar, about_place, choose_party, party, place_options
from wartable.games.taiwan.sides import ENEMY, PRC
from wartable.games.taiwan.state import MOVED, Lift, State, Units

WAIT: Option[None] = Option("wait", "Wait a turn", None)
WANTED = {
    "8.1.2-b": "a friendly urban, city or installation hex in the corps' area",
    "8.1.3-b": "the PRC Box, nor a friendly airbase or airfield",
    "8.1.4.2-a": "a friendly airbase",
    "8.1.4.2-d": "a friendly airbase or airfield",
    "8.2.2-a": "Japan, nor a friendly airbase (or for a helicopter an airfield)",
    "8.3-a": "open to it: nothing arrives on the island in a storm",
}

Arrival = tuple[list[Place], str]


def due_now(state: State, step: str | None = None) -> list[UnitNumber]:
    """In a movement segment, those that enter in it. In the Reinforcement Phase, all whose turn has come."""
    units = state.kit.units
    timely = [unit for unit, due in state.due.items() if step in (None, due.step) and due.turn <= state.turn]
    return sorted([unit for unit in timely if units[unit].side == state.actor])


def _free(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """S10.0-b."""
    counter, island = state.kit.units[unit], state.kit.island
    passable = hex in island.in_play and island.can_stand(counter.gait, hex)
    return passable and not state.stack(hex, ENEMY[counter.side]) and stacking.fits(state, (unit,), hex)


def _at_an_edge(state: State, unit: UnitNumber) -> Arrival:
    land = state.kit.island.open_land
    row = (max(land) if state.due[unit].edge == "north" else min(land)) // 100
    return [hex for hex in land if hex // 100 == row and _free(state, unit, hex)], "S10.0-a"


def _near_its_hq(state: State, unit: UnitNumber) -> list[Hex]:
    """8.1.2-c."""
    kit, counter = state.kit, state.kit.units[unit]
    return [
        hex
        for hq in kit.hqs[counter.side]
        if kit.units[hq].formation == counter.formation and state.at[hq] > LAST_AREA
        for hex in kit.island.clearable
        if headquarters.in_reach(state, hq, hex) and supply.line(state, counter.side, hex, (state.at[hq],)) is not None
    ]


def _from_the_reserve(state: State, unit: UnitNumber) -> Arrival:
    """8.1.2-b, 8.1.2-d. A scenario file may also have an ROC ship or helicopter come late."""
    counter, side = state.kit.units[unit], state.kit.units[unit].side
    if counter.kind != "ground":
        return (access.ports if counter.kind == "ship" else access.air_bases)(state, side), "S10.0-a"
    towns = [hex for hex in setup.corps_area(state.kit, counter) if hex in state.kit.island.clearable]
    towns = sorted({*towns, *_near_its_hq(state, unit)})
    safe = [hex for hex in towns if state.owner(hex) == side and not state.in_enemy_zone(hex, side)]
    return [hex for hex in safe if _free(state, unit, hex)], "8.1.2-b"


def _at_home(state: State, unit: UnitNumber) -> Arrival:
    if (nation := state.kit.units[unit].nation) != "PRC":
        return [HOMES[nation]], "18.1.4.3-b"
    if state.kit.units[unit].kind == "helicopter" and state.air(PRC) >= ADVANTAGE and not state.stormy():
        return [PRC_BOX, *access.air_bases(state, PRC)], "8.1.3-b"
    return [PRC_BOX], "8.1.3-a"


def _by_air(state: State, unit: UnitNumber) -> Arrival:
    """8.1.4.2-a, 8.1.4.2-b, 8.1.4.2-c, 8.1.4.2-d, 8.3-a. An Army helicopter could never leave the US Box."""
    troops = state.kit.units[unit].kind == "ground"
    if state.stormy():
        return [JAPAN, US_BOX] if troops else [JAPAN], "8.3-a"
    bases = [hex for hex in state.kit.procedures.army_bases(state, unit) if not troops or _free(state, unit, hex)]
    if state.kit.advanced:
        return [*bases, JAPAN], "8.2.2-a" if bases else "8.2.2-c"
    if not bases:
        return [JAPAN], "8.1.4.2-b"
    return bases, "8.1.4.2-a" if troops else "8.1.4.2-d"


def _by_sea(state: State, unit: UnitNumber) -> Arrival:
    box = INDIAN_OCEAN if state.due[unit].by_india else US_BOX
    return [box], "8.1.4.3-a" if state.kit.units[unit].kind == "ship" else "8.1.4.1-a"


def _in_japan(state: State, unit: UnitNumber) -> Arrival:
    counter = state.kit.units[unit]
    if counter.nation == "JPN":
        return [JAPAN], "18.1.4.2-a" if counter.kind == "ship" else "17.8-b"
    return [JAPAN], "8.1.4.1-c" if "forward_based" in counter.traits else _rule_of_delay(state, unit)


def _rule_of_delay(state: State, unit: UnitNumber) -> str:
    return "8.1.4.3-b" if state.kit.units[unit].kind == "ship" else "8.1.4.1-b"


_ENTRIES: dict[Entry, Callable[[State, UnitNumber], Arrival]] = {
    "edge": _at_an_edge,
    "reserve": _from_the_reserve,
    "home": _at_home,
    "army": _by_air,
    "fleet": _by_sea,
    "japan": _in_japan,
}


def _open_to(state: State, unit: UnitNumber, place: Place) -> bool:
    """A piece whose scenario says where it arrives waits until that place can take it."""
    counter, side = state.kit.units[unit], state.kit.units[unit].side
    if place in state.kit.display.boxes:
        return state.owner(place) != ENEMY[side]
    if counter.kind == "helicopter":
        return place in access.air_bases(state, side)
    if counter.kind == "ship" and place <= LAST_AREA:
        return access.may_sail(state, side, place)
    if counter.kind == "ship":
        quiet = place in state.kit.island.sea and not state.ships_at(place, ENEMY[side])
        return quiet or place in access.ports(state, side)
    if counter.kind == "supply" and state.owner(place) != side:
        return False
    return not state.stack(place, ENEMY[side]) and stacking.fits(state, (unit,), place)


def places_for(state: State, unit: UnitNumber) -> Arrival:
    """Where a piece that is due may arrive, and under which rule."""
    counter = state.kit.units[unit]
    if place := state.kit.arrivals.get(unit):
        return [place] * _open_to(state, unit, place), "S10.0-a"
    if state.kit.terms.air_naval_only and (counter.nation, counter.kind) == ("US", "ship"):
        return [US_BOX], "18.3.7-f"
    places, rule = _ENTRIES[state.due[unit].entry](state, unit)
    return [place for place in places if place > LAST_AREA or place in state.kit.display.boxes], rule


def _no_arrival(state: State, unit: UnitNumber, place: Place, rule: str) -> Bar:
    counter, entry = state.kit.units[unit], state.due[unit].entry
    if counter.kind == "ground" and place in state.kit.island.land and entry in ("edge", "reserve", "army"):
        if place not in state.kit.island.in_play:
            return OUT_OF_AREA
        wary = entry == "reserve" or (entry == "army" and not state.kit.advanced)
        if wary and state.in_enemy_zone(place, counter.side):
            return "is in an enemy zone of control", "8.1.2-d" if entry == "reserve" else "8.1.4.2-a"
        if not stacking.fits(state, (unit,), place):
            return "has no room within the stacking limit", "S10.0-b"
    if rule == "8.2.2-a" and place in access.air_bases(state, counter.side):
        kinds = ("airbase",) if counter.kind == "ground" else ("airbase", "airfield")
        if state.kit.island.features[place].intersection(kinds):
            return "is too badly damaged", "8.2.2-b"
    wanted = f"a free hex on the {state.due[unit].edge} edge" if entry == "edge" else WANTED.get(rule)
    return f"is not {wanted or 'a place where it may arrive'}", rule


def _postpone(state: State, units: Sequence[UnitNumber], rule: str, to_japan: bool = False) -> None:
    for unit in units:
        due = state.due[unit]
        state.due[unit] = Due(state.turn + 1, "japan") if to_japan else replace(due, turn=state.turn + 1, step="")
    if units:
        state.tell(News(rule, "waiting_for_japan" if to_japan else "waiting", state.actor, tuple(units)))


async def _arrive(state: State, units: Units, place: Place, rule: str) -> None:
    state.tell(News(rule, "arrived", state.actor, units, place))
    await _set_down(state, units, place)


async def _set_down(state: State, units: Units, place: Place) -> None:
    for unit in units:
        state.due.pop(unit, None)
        if state.kit.units[unit].kind == "ground":
            await entering.enter(state, (unit,), place)
        else:
            state.place(unit, place)
            state.status[unit] |= MOVED * (state.kit.units[unit].type == "CVN")  # 8.2.1.2-b: it has just arrived


async def _choose(state: State, unit: UnitNumber, places: list[Place], rule: str, may_wait: bool) -> Place | None:
    def options() -> list[Option[Place | None]]:
        return [*place_options(state, places), *[WAIT] * may_wait]

    why = about_place(state, lambda place: _no_arrival(state, unit, place, rule))
    prompt = f"Choose where {state.kit.units[unit]} arrives"
    return await ask(state.actor, "arrival", rule, prompt, options, why, about=unit)


async def enter_next(state: State) -> bool:
    """18.2.1-c, 18.2.2-c, 18.2.2-d, 18.2.3-c: a unit enters at an edge as a movement segment opens. True if one did."""
    for unit in due_now(state, state.step):
        places, rule = places_for(state, unit)
        if places and (hex := await _choose(state, unit, places, rule, False)):
            state.left[unit] = left = state.due[unit].left
            state.status[unit] |= MOVED * (not left)
            state.tell(News(rule, "entered", state.actor, (unit,), hex, word=points(left)))
            await _set_down(state, (unit,), hex)
            if state.in_enemy_zone(hex, state.actor) and state.kit.units[unit].gait != "light":
                state.status[unit] |= MOVED  # S8.2-c
            return True
    return False


async def bring_in(state: State) -> bool:
    """One piece, or one party, an act."""
    if waiting := due_now(state):
        await bring_first(state, waiting)
    return not waiting


async def bring_first(state: State, waiting: list[UnitNumber]) -> None:
    """8.1-a: the first of those who are due, with any who travel with it."""
    unit, due = waiting[0], state.due[waiting[0]]
    places, rule = places_for(state, unit)
    ours = [other for other in waiting if _fellows(state, unit, other)]
    alike = tuple(other for other in ours if state.due[other] == due and places_for(state, other)[0] == places)
    may_wait = due.entry == "army" and not state.kit.advanced and all(place <= LAST_AREA for place in places)
    if not places and rule == "8.1.2-b":
        state.tell(News("8.1.2-e", "trapped", state.actor, (unit,)))
        losses.eliminate(state, unit, "8.1.2-e")
    elif not places:
        _postpone(state, (unit,), "S10.0-b")
    elif due.entry == "fleet" and JAPAN in state.kit.display.boxes and rule != "18.3.7-f":
        await _sail_or_wait(state, alike, places[0], rule)
    elif (due.entry != "army" or state.kit.advanced) and len(places) == 1 and places[0] <= LAST_AREA:
        await _arrive(state, alike, places[0], rule)
    elif not (place := await _choose(state, unit, places, rule, may_wait)):
        _postpone(state, (unit,), rule)
    elif due.entry == "army" and place > LAST_AREA and state.kit.advanced:
        await _fly_in(state, unit, place, rule)
    else:
        await _arrive(state, (unit,), place, "8.1.2-c" if _beyond_its_corps(state, unit, place) else rule)


def _fellows(state: State, unit: UnitNumber, other: UnitNumber) -> bool:
    """Japan's pieces come under rules of their own."""
    return (state.kit.units[unit].nation == "JPN") == (state.kit.units[other].nation == "JPN")


def _beyond_its_corps(state: State, unit: UnitNumber, place: Place) -> bool:
    return state.due[unit].entry == "reserve" and place in state.kit.island.land.difference(
        setup.corps_area(state.kit, state.kit.units[unit])
    )


async def _fly_in(state: State, unit: UnitNumber, hex: Hex, rule: str) -> None:
    """8.2.2-d, 8.2.2-e. It sets out from Japan, and stays there if it is turned back."""
    await _set_down(state, (unit,), JAPAN)
    if await state.kit.procedures.run_the_defences(state, Lift("air_transport", (unit,), JAPAN, hex), 0) is None:
        if state.in_play(unit):
            state.tell(News("8.2.2-e", "arrived", state.actor, (unit,), JAPAN))
    else:
        await _arrive(state, (unit,), hex, rule)


async def _sail_or_wait(state: State, members: Units, box: Place, rule: str) -> None:
    """8.1.4.1-b, 8.1.4.3-b."""
    label = state.kit.label(box)
    options = [Option("arrive", f"Arrive in the {label} now", True), Option("wait", "Arrive in Japan next turn", False)]
    now, units = await choose_party(
        state,
        state.actor,
        "fleet",
        rule,
        "Choose reinforcements, and where they arrive",
        party(state, box, members, members),
        lambda _: options,
        lambda _: None,
        lambda _: ("is not arriving with them", rule),
    )
    if now:
        await _arrive(state, units, box, rule)
    else:
        _postpone(state, units, _rule_of_delay(state, units[0]), to_japan=True)
