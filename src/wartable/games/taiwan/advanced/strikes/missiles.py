"""15.1 and S26.1: cruise missiles."""

from functools import cache

from wartable.engine.decisions import END, Option
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.strikes import damage, shots, special_rules, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import NO_UNIT, POINT_DETECTED, Order, Target
from wartable.games.taiwan.places import LAST_AREA, SENKAKUS, TAIWAN, Place
from wartable.games.taiwan.politics import TROOPS
from wartable.games.taiwan.rules import contacts, voyages
from wartable.games.taiwan.rules.questions import Bar, choose_unit
from wartable.games.taiwan.sides import PRC, Side
from wartable.games.taiwan.state import State

BEFORE_PLAY = "opening_missiles"


def in_prc_reach(state: State, place: Place) -> bool:
    """15.1.1.1-a, 15.1.1.1-b."""
    reach = state.kit.display.areas[TAIWAN if place > LAST_AREA else place].prc_missiles
    return reach == "yes" or (reach == "senkakus" and state.owner(SENKAKUS) == PRC)


def land_launches(state: State, side: Side) -> int:
    """S26.1-b, 18.3.4-k, 18.3.5-j, 18.3.6-j: how many are left in this phase."""
    most = state.kit.terms.surprise.missile_strikes if state.step == BEFORE_PLAY else state.kit.numbers.land_launches
    return most - sum(order.unit == NO_UNIT for order in state.orders) if side == PRC else 0


def _ship_can_launch(state: State, ship: UnitNumber, place: Place) -> bool:
    """15.1-b, 15.1-c, S26.1-b."""
    kit, display, counter = state.kit, state.kit.display, state.kit.units[ship]
    if counter.nation not in ("US", "PRC") or not contacts.at_sea(state, ship):
        return False
    if voyages.warship(state, ship):
        loaded = all(order.unit != ship for order in state.orders)
    else:
        loaded = counter.nation == "US" and state.at[ship] in kit.island.sea and ship not in state.missions
    here, there = display.sea_box(state.at[ship]), display.sea_box(place)
    seas = {here, *(near for near in display.beside[here] if near in display.seas)}
    return loaded and (there in seas or (there in display.boxes and not seas.isdisjoint(display.beside[there])))


def launchers(state: State, side: Side, place: Place) -> list[UnitNumber]:
    """15.1-d: the ships and bombers that could launch at a place now."""
    if state.step == BEFORE_PLAY:
        return []
    bombers = [unit for unit in bases.able(state, side, place) if "cruise_launcher" in state.kit.units[unit].traits]
    return [*(ship for ship in state.kit.ships[side] if _ship_can_launch(state, ship, place)), *bombers]


def judge_for(state: State, side: Side) -> targets.Judge:
    """S26.1-c, S17.2-a. It holds for the position as it is now."""
    launchable = cache(lambda place: land_launches(state, side) > 0 or bool(launchers(state, side, place)))

    def judge(target: Target) -> Bar:
        counter = state.kit.units[target.unit] if target.kind == "unit" else None
        if target.kind == "hex" or (counter and counter.kind == "ground" and not counter.hq):
            return "is no target for a cruise missile, which hits neither troops nor routes", "S26.1-c"
        if side == PRC and not in_prc_reach(state, target.place):
            return "is beyond the reach of PRC missiles", "15.1.1.1-a"
        if not launchable(TAIWAN if target.place > LAST_AREA else target.place):
            return "is within the reach of no launcher that has yet to fire", "S26.1-b"
        if targets.is_ship(state, target) and contacts.level(state, target.unit) < POINT_DETECTED:
            return "must be point detected for a cruise missile", "S17.2-a"
        return targets.unseen(state, target) or shots.too_weak(state, Strike(target))

    return judge


async def _launcher(state: State, side: Side, target: Target) -> UnitNumber:
    """A launch from land costs nothing, so those go first."""
    if land_launches(state, side) > 0:
        return NO_UNIT
    prompt, able = f"Choose the launcher against {targets.name(state, target)}", launchers(state, side, target.place)
    unit = await choose_unit(state, "launcher", "15.1-b", prompt, able, "cannot launch at that target", target)
    flies = state.kit.units[unit].kind == "air"
    rule = "15.1-d" if flies else "15.1-b" if voyages.warship(state, unit) else "15.1-c"
    state.tell(News(rule, "missile_launcher", side, (unit,)))
    if flies:
        bases.come_home(state, unit)  # 15.1-e
    else:
        contacts.reveal(state, unit)
        state.missions[unit] = 1
    return unit


async def declare_or_fire(state: State) -> bool:
    """15.1-a, 15.1.1-a, S26.1-a, 18.3.2.4-a: one declaration an act, and then they all fly."""
    side, target = state.actor, None
    if state.missiles[side] and (side == PRC or state.level("US") >= TROOPS):
        done = f"Fire {count(len(state.orders), 'missile')}" if state.orders else "Fire no missile"
        prompt = f"Choose a target for a cruise missile: {count(state.missiles[side], 'point')} in stock"
        if side == PRC:
            prompt += f", and {land_launches(state, side)} more may fly from land"
        decline: Option[None] = Option(END.id, done, None)
        target = await targets.choose(
            state, side, "missile", "15.1.1-a", prompt, judge_for(state, side), decline, by_track=True
        )
    if target:
        state.missiles[side] -= 1
        rule = special_rules.number(state, "missiles") if state.step == BEFORE_PLAY else "15.1.1-a"
        state.tell(News(rule, "missile_aimed", side, place=target.place, word=targets.name(state, target)))
        state.orders += (Order("missile", side, target, await _launcher(state, side, target)),)
        return False
    orders, state.orders = state.orders, ()
    for order in orders:
        damage.provoke(state, order.target, struck=True)
        if damage.still_there(state, order.target):
            await damage.inflict(
                state, order.target, await shots.roll_past_the_guns(state, Strike(order.target), "S26.1-a")
            )
    return True
