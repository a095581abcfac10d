"""8.1, 8.3 and S10.0: where reinforcements arrive."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.forces import Due
from wartable.games.taiwan.kit.tables import ADVANTAGE
from wartable.games.taiwan.kit.terrain import points
from wartable.games.taiwan.places import INDIAN_OCEAN, JAPAN, LAST_AREA, PRC_BOX, US_BOX, Place
from wartable.games.taiwan.rules import access, entering, losses, setup, stacking
from wartable.games.taiwan.rules.questions import about_place, choose_party, party, place_options
from wartable.games.taiwan.sides import ENEMY, PRC
from wartable.games.taiwan.state import MOVED, State, Units

WAIT: Option[None] = Option("wait", "Wait a turn", None)


def _due(state: State, step: str | None = None) -> list[UnitNumber]:
    """In a movement segment, those that enter in it. In the Reinforcement Phase, all whose turn has come."""
    units = state.kit.units
    return sorted(
        unit
        for unit, due in state.due.items()
        if due.turn <= state.turn and units[unit].side == state.actor and step in (None, due.step)
    )


def _free(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """S10.0-b."""
    counter, island = state.kit.units[unit], state.kit.island
    passable = hex in island.in_play and island.can_stand(counter.gait, hex)
    return passable and not state.stack(hex, ENEMY[counter.side]) and stacking.fits(state, (unit,), hex)


def places_for(state: State, unit: UnitNumber) -> tuple[list[Place], str]:
    """Where a piece that is due may arrive, and under which rule."""
    kit, counter, due = state.kit, state.kit.units[unit], state.due[unit]
    side, island = counter.side, kit.island
    if due.entry == "edge":
        row = (max if due.edge == "north" else min)(island.open_land) // 100
        return [hex for hex in island.open_land if hex // 100 == row and _free(state, unit, hex)], "S10.0-a"
    if due.entry == "reserve":  # 8.1.2-b, 8.1.2-d
        hexes = [hex for hex in setup.corps_area(kit, counter) if hex in island.clearable and state.owner(hex) == side]
        hexes = hexes if counter.kind == "ground" else []
        return [hex for hex in hexes if _free(state, unit, hex) and not state.in_enemy_zone(hex, side)], "8.1.2-b"
    if due.entry == "home":
        forward = counter.kind == "helicopter" and state.air(PRC) >= ADVANTAGE and not state.stormy()
        return [PRC_BOX, *access.air_bases(state, side) * forward], "8.1.3-b" if forward else "8.1.3-a"
    if due.entry == "army" and not state.stormy():  # 8.1.4.2-a, 8.1.4.2-c, 8.1.4.2-d
        bases = kit.procedures.army_bases(state, unit)
        if bases := [hex for hex in bases if counter.kind != "ground" or _free(state, unit, hex)]:
            return bases, "8.1.4.2-a" if counter.kind == "ground" else "8.1.4.2-d"
    if due.entry == "army":
        boxes, rule = ([JAPAN, US_BOX], "8.3-a") if state.stormy() else ([JAPAN], "8.1.4.2-b")
    elif due.entry == "fleet":
        boxes, rule = [INDIAN_OCEAN if due.by_india else US_BOX], "8.1.4.3-a" if counter.kind == "ship" else "8.1.4.1-a"
    else:
        boxes, rule = (
            [JAPAN],
            "17.8-b"
            if counter.nation == "JPN"
            else "8.1.4.1-c"
            if "forward_based" in counter.traits
            else "8.1.4.3-b"
            if counter.kind == "ship"
            else "8.1.4.1-b",
        )
    return [box for box in boxes if box in kit.display.boxes], rule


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
        del state.due[unit]
        if state.kit.units[unit].kind == "ground":
            await entering.enter(state, (unit,), place)
        else:
            state.place(unit, place)


async def _choose(state: State, unit: UnitNumber, places: list[Place], rule: str, may_wait: bool) -> Place | None:
    def options() -> list[Option[Place | None]]:
        return [*place_options(state, places), *[WAIT] * may_wait]

    why = about_place(state, lambda _: ("is not a place where it may arrive", rule))
    return await ask(
        state.actor, "arrival", rule, f"Choose where {state.kit.units[unit]} arrives", options, why, about=unit
    )


async def enter_next(state: State) -> bool:
    """18.2.1-c, 18.2.2-c, 18.2.2-d, 18.2.3-c: a unit enters at an edge as a movement segment opens. True if one did."""
    for unit in _due(state, state.step):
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
    if not (waiting := _due(state)):
        return True
    unit, due = waiting[0], state.due[waiting[0]]
    places, rule = places_for(state, unit)
    alike = tuple(other for other in waiting if state.due[other] == due and places_for(state, other)[0] == places)
    if not places and due.entry == "reserve":
        state.tell(News("8.1.2-e", "trapped", state.actor, (unit,)))
        losses.eliminate(state, unit, "8.1.2-e")
    elif not places:
        _postpone(state, (unit,), "S10.0-b")
    elif due.entry == "fleet" and JAPAN in state.kit.display.boxes:
        await _sail_or_wait(state, alike, places[0], rule)
    elif due.entry != "army" and len(places) == 1 and places[0] <= LAST_AREA:
        await _arrive(state, alike, places[0], rule)
    elif place := await _choose(state, unit, places, rule, due.entry == "army" and places[0] <= LAST_AREA):
        await _arrive(state, (unit,), place, rule)
    else:
        _postpone(state, (unit,), rule)
    return False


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
        _postpone(state, units, "8.1.4.3-b" if state.kit.units[units[0]].kind == "ship" else "8.1.4.1-b", to_japan=True)
