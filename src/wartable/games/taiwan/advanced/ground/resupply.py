"""S19.3, S19.4-b and S19.6: judging supply, and what can be done for units that are left without."""

from msgspec import Struct

from wartable.engine.decisions import END, Option, ask
from wartable.engine.wording import count
from wartable.errors import IllegalAction
from wartable.games.taiwan.advanced.ground import isolation
from wartable.games.taiwan.advanced.ground.purchases import pay, too_dear
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import SUPERIORITY
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import dice, supply
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.rules.questions import Bar, about_unit, refuse_unit
from wartable.games.taiwan.sides import ENEMY, SIDES, Side
from wartable.games.taiwan.state import REFITTED, UNSUPPLIED, State, Units

TABLE = "emergency_resupply"


class Emptying(Struct, frozen=True):
    """An MSU with no source behind it, and the units that its load would supply."""

    msu: UnitNumber
    units: Units


async def judge(state: State) -> bool:
    """S19.1-c."""
    for side in SIDES:
        network, units = Network(state, side), filter(state.in_play, state.kit.ground[side])
        supply.mark(state, side, tuple(unit for unit in units if not network.trace(unit)[0]), "S19.1-a")
        isolation.relieve(network)
    return True


def wanting(state: State, side: Side) -> Units:
    return tuple(unit for unit in state.kit.ground[side] if state.status[unit] & UNSUPPLIED)


def emptyings(state: State, side: Side) -> list[Emptying]:
    """S19.4-b."""
    found, units = [], [unit for unit in wanting(state, side) if state.at[unit] > LAST_AREA]
    for msu in state.kit.supply[side] if units else ():
        if state.kit.units[msu].type == "msu" and state.at[msu] > LAST_AREA:
            network = Network(state, side, emptied=(msu,))
            if fed := tuple(unit for unit in units if network.line(unit, state.at[unit])):
                found.append(Emptying(msu, fed))
    return found


def no_resupply(state: State, unit: UnitNumber) -> Bar:
    """S19.6-b."""
    kit, side, rule = state.kit, state.actor, "S19.6-b"
    if kit.units[unit].side != side or not state.status[unit] & UNSUPPLIED:
        return "is not a unit of yours that is out of supply", rule
    if state.status[unit] & REFITTED:
        return "has had its one attempt in this phase", rule
    if state.stormy(state.at[unit]):
        return "cannot be resupplied in a storm", rule
    if state.air(ENEMY[side]) >= SUPERIORITY:
        return "cannot be resupplied under enemy air superiority", rule
    bar = too_dear(state, side, kit.numbers.resupply_cost, rule)
    return bar and (f"cannot be resupplied: an attempt {bar[0]}", rule)


def _column(state: State, unit: UnitNumber) -> str:
    return "hq" if state.kit.units[unit].hq else "unit"


def chance(state: State, unit: UnitNumber) -> float:
    """S19.6-a."""
    return state.kit.tables.chances(TABLE, 0, _column(state, unit)).get("supplied", 0)


async def resupply_or_end(state: State) -> bool:
    kit, side = state.kit, state.actor

    def options() -> list[Option[UnitNumber | Emptying | None]]:
        loads = [
            Option(f"empty:{msu.id}", f"Use up {msu} to supply {count(len(each.units), 'unit')}", each)
            for each in emptyings(state, side)
            for msu in [kit.units[each.msu]]
        ]
        return [END, *loads, *[kit.unit_options[unit] for unit in wanting(state, side) if not no_resupply(state, unit)]]

    def why(answer: str) -> IllegalAction | None:
        if answer.startswith("empty:") and (msu := kit.unit_numbers.get(answer.removeprefix("empty:"))) is not None:
            return refuse_unit(state, msu, ("is not an MSU of yours with an unsupplied unit in range", "S19.4-b"))
        return about_unit(state, side, lambda unit: no_resupply(state, unit))(answer)

    prompt = f"Choose a unit to resupply. You have {count(state.supply_points.get(side, 0), 'supply point')}"
    choice = await ask(side, "resupply", "S19.6-b", prompt, options, why)
    if choice is None:
        return True
    fed = _empty(state, side, choice) if isinstance(choice, Emptying) else await _attempt(state, side, choice)
    for unit in fed:
        state.status[unit] &= ~UNSUPPLIED
    isolation.relieve(Network(state, side))
    return False


def _empty(state: State, side: Side, emptying: Emptying) -> Units:
    msu = emptying.msu
    state.tell(News("S19.4-b", "msu_emptied", side, emptying.units, state.at[msu], word=state.kit.units[msu].name))
    state.set_aside(msu)
    return emptying.units


async def _attempt(state: State, side: Side, unit: UnitNumber) -> Units:
    pay(state, side, cost := state.kit.numbers.resupply_cost)
    state.status[unit] |= REFITTED
    column, price = _column(state, unit), count(cost, "supply point")
    result = await dice.on_chart(
        state, "S19.6-a", TABLE, side, units=(unit,), place=state.at[unit], column=column, word=price
    )
    return (unit,) if result == "supplied" else ()
