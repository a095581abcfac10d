"""S8.5: carrying out a lift by air or sea."""

from __future__ import annotations

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import MODES, the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Terms
from wartable.games.taiwan.places import LAST_AREA, PRC_BOX, Place
from wartable.games.taiwan.rules import control, dice, entering, lifts, losses, readiness, supply, voyages
from wartable.games.taiwan.rules.questions import Bar, about_place, choose_party, party, place_options
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import DISRUPTED, DROPPED, LIFTED, MOVED, SHIPPED, STALLED, Lift, Mode, State, Units

ONWARD: dict[Mode, str] = {"air_transport": "S8.5.1-b", "sea_transport": "S8.5.7-b"}


def voyage_of(state: State, lift: Lift) -> voyages.Voyage:
    side = state.kit.units[lift.units[0]].side
    waters = voyages.safest_chain(state, side, lift.origin, lift.goal) or ()
    return voyages.Voyage(side, lift.units, lift.origin, lift.goal, waters, transport=True)


def drop_zone(state: State, side: Side, goal: Place, fire: int = 0) -> tuple[str, Terms]:
    """The paradrop chart's column and modifiers."""
    kit = state.kit
    terms = kit.tables.terms(
        "paradrop", overcast=state.weather(goal) == "overcast", ezoc=state.in_enemy_zone(goal, side), adf=fire
    )
    return kit.island.terrain[goal] if goal > LAST_AREA else "rough", terms


async def arrange(state: State, unit: UnitNumber, mode: Mode) -> None:
    """Where to, who else goes, and with what escort."""
    kit, origin, rule = state.kit, state.at[unit], lifts.RULES[mode]
    side = kit.units[unit].side
    goal = await ask(
        side,
        "lift",
        rule,
        f"{MODES[mode]}: choose where {kit.units[unit]} goes",
        lambda: place_options(state, lifts.goals(state, unit, mode)),
        about_place(state, lambda place: lifts.no_goal(state, unit, mode, place)),
        about=Lift(mode, (unit,), origin, origin),
        confirm=True,
    )

    def commits(units: Units) -> list[Option[int]]:
        if mode == "sea_transport":
            return [Option("go", "Sail", 0)]
        return kit.procedures.escorts(state, Lift(mode, units, origin, goal))

    def outsider(other: UnitNumber) -> Bar:
        if other not in state.stack(origin, side) + state.supply_units(origin, side):
            return "is not a ground unit of this stack", "S8.5-a"
        bar = readiness.idle(state, other) or lifts.cannot_use(state, other, mode)
        return bar or ("cannot go there with the others", rule)

    escort, units = await choose_party(
        state,
        side,
        "lift_party",
        rule,
        f"{MODES[mode]} to {the_place(kit, goal)}: choose who goes",
        party(state, goal, lifts.fellows(state, unit, mode, goal), (unit,), growing=True, purpose=mode),
        commits,
        lambda units: lifts.overloaded(state, Lift(mode, units, origin, goal)),
        outsider,
    )
    lift = Lift(mode, units, origin, goal)
    _spend(state, lift)
    await (_by_sea(state, lift) if mode == "sea_transport" else _by_air(state, lift, escort))


def _spend(state: State, lift: Lift) -> None:
    weight, nation = state.weight(lift.units), state.kit.units[lift.units[0]].nation
    if lift.mode == "airmobile":
        state.airmobile_used[nation] = state.airmobile_used.get(nation, 0) + weight
    elif key := lifts.own_lift(state, lift.units[0], lift.mode):
        state.minor_lifts[key] = state.minor_lifts.get(key, 0) + weight
    else:
        state.lifted[lift.mode] = state.lifted.get(lift.mode, 0) + weight
    for unit in lift.units:
        state.status[unit] |= LIFTED | MOVED


async def _set_down(state: State, lift: Lift, stalled: bool = False) -> None:
    """S8.5.1-b, S8.5.7-b: after a transport the survivors may go on, unless they are `stalled` (S8.5.7.4-b)."""
    units = tuple(unit for unit in lift.units if state.in_play(unit))
    if not units:
        return
    side, transported = state.kit.units[units[0]].side, lift.mode in ONWARD
    if stalled:
        state.tell(News("S8.5.7.4-b", "stalled", side, units, lift.goal))
    elif transported:
        state.tell(News(ONWARD[lift.mode], "set_down" if lift.goal > LAST_AREA else "arrived", side, units, lift.goal))
    elif lift.mode == "airmobile":
        state.tell(News("S8.5.3-c", "touched_down", side, units, lift.goal))
    await entering.enter(state, units, lift.goal)
    for unit in units:
        if stalled:
            state.status[unit] |= STALLED
        elif transported:
            state.status[unit] &= ~MOVED
            readiness.keep_half(state, unit)


async def _by_sea(state: State, lift: Lift) -> None:
    """S8.5.7-b, S8.5.7.4-b."""
    voyage, weight, on_map = voyage_of(state, lift), state.weight(lift.units), lift.goal > LAST_AREA
    state.tell(Travelled("S8.5.7-a", lift.mode, lift.units, (lift.origin, lift.goal), voyage.waters))
    harm = await voyages.brave(state, voyage)
    if harm is None:
        return
    await losses.lose_steps(state, lift.units, harm, "S8.5.7-b")
    if on_map:
        state.unloaded[lift.goal] = state.unloaded.get(lift.goal, 0) + weight
    for unit in filter(state.in_play, lift.units):
        if state.kit.units[unit].kind == "supply" and lift.origin == PRC_BOX:
            state.status[unit] |= SHIPPED  # 10.2-a
    await _set_down(state, lift, stalled=on_map and weight > lifts.quay(state, voyage.side, lift.goal))


async def _by_air(state: State, lift: Lift, escort: int) -> None:
    side = state.kit.units[lift.units[0]].side
    state.tell(Travelled(lifts.RULES[lift.mode], lift.mode, lift.units, (lift.origin, lift.goal), escort=escort))
    control.alert(state, side, lift.goal)
    if (fire := await state.kit.procedures.run_the_defences(state, lift, escort)) is None:
        return
    for unit in filter(state.in_play, lift.units):
        if lift.mode == "paradrop" or (lift.mode == "airmobile" and lift.origin in state.kit.display.boxes):
            supply.stock(state, unit)
        if lift.mode == "paradrop":
            await _drop(state, side, unit, lift.goal, fire)
    await _set_down(state, lift)


async def _drop(state: State, side: Side, unit: UnitNumber, goal: Place, fire: int) -> None:
    """S8.5.2-a, S8.5.2-c."""
    column, terms = drop_zone(state, side, goal, fire)
    result = await dice.on_chart(state, "S8.5.2-c", "paradrop", side, terms, units=(unit,), place=goal, column=column)
    state.status[unit] |= DROPPED | DISRUPTED * (result != "-")
    if result == "loss":
        losses.lose_step(state, unit, "S8.5.2-c")
