"""S19.4 and 10.2: buying MSUs, and making depots of them."""

from msgspec import Struct

from wartable.board.answers import refuse
from wartable.engine.decisions import END, Option, ask
from wartable.engine.wording import count
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, PRC_BOX, Place
from wartable.games.taiwan.rules import supply
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.rules.questions import Bar, about_unit, choose_place, refuse_unit
from wartable.games.taiwan.sides import PRC, Nation, Side
from wartable.games.taiwan.state import SHIPPED, State, Units

BUYERS: dict[Side, Nation] = {"PRC": "PRC", "Allies": "ROC"}  # a US MSU comes only by 10.4.2-a
PRC_DEPOT_MSUS = 2  # 10.2-a


class Purchase(Struct, frozen=True):
    cost: int
    msus: Units = ()  # those that become a depot; none when an MSU is bought


def too_dear(state: State, side: Side, cost: int, rule: str) -> Bar:
    have = state.supply_points.get(side, 0)
    return (f"costs {count(cost, 'supply point')}, and you have {have}", rule) if cost > have else None


def pay(state: State, side: Side, cost: int) -> None:
    """S19.3-a."""
    state.supply_points[side] = state.supply_points.get(side, 0) - cost


def spare(state: State, side: Side, nation: Nation, type: str) -> UnitNumber | None:
    """A counter that is free to use. One that was lost can be used again."""
    units = state.kit.units
    mine = (unit for unit in state.kit.supply[side] if (units[unit].nation, units[unit].type) == (nation, type))
    return next((unit for unit in mine if not state.in_play(unit) and unit not in state.due), None)


def msu_places(state: State, side: Side) -> list[Place]:
    """S19.4-a."""
    depots = [depot.hex for depot in Network(state, side).depots(BUYERS[side])]
    return list(dict.fromkeys((*depots, *([PRC_BOX] if side == PRC else supply.urban(state, side)))))


def no_msu(state: State, side: Side) -> Bar:
    if spare(state, side, BUYERS[side], "msu") is None:
        return "needs a counter, and all are in play", "S19.4-a"
    if bar := too_dear(state, side, state.kit.numbers.msu_cost, "S19.4-a"):
        return bar
    return None if msu_places(state, side) else ("needs a friendly urban hex or a working depot", "S19.4-a")


def _depot_from(state: State, msu: UnitNumber) -> Purchase:
    numbers, side = state.kit.numbers, state.kit.units[msu].side
    if side != PRC:
        return Purchase(numbers.depot_cost, (msu,))
    shipped = [unit for unit in state.supply_units(state.at[msu], side) if state.status[unit] & SHIPPED]
    return Purchase(numbers.prc_depot_cost, tuple(shipped[:PRC_DEPOT_MSUS]))


def no_depot(state: State, msu: UnitNumber) -> Bar:
    """S19.4-c, 10.2-a."""
    counter, side = state.kit.units[msu], state.actor
    rule = "10.2-a" if side == PRC else "S19.4-c"
    if counter.type != "msu" or counter.side != side or state.at[msu] <= LAST_AREA:
        return "is not an MSU of yours on the island", rule
    purchase = _depot_from(state, msu)
    if side == PRC and len(purchase.msus) < PRC_DEPOT_MSUS:
        return "can become a depot only in a hex with two MSUs that came by sea transport", rule
    if spare(state, side, counter.nation, "depot") is None:
        return "cannot become a depot, because all its nation's are in play", rule
    bar = too_dear(state, side, purchase.cost, rule)
    return bar and (f"cannot become a depot, which {bar[0]}", bar[1])


def _no_call_for_msus(state: State, side: Side) -> bool:
    """Until the PRC comes to the island no Allied unit moves, and two MSUs in its box are all that it can use."""
    return not state.alerted and (side != PRC or len(state.supply_units(PRC_BOX, side)) >= PRC_DEPOT_MSUS)


async def buy_or_end(state: State) -> bool:
    kit, side = state.kit, state.actor

    def options() -> list[Option[Purchase | None]]:
        found: list[Option[Purchase | None]] = [END]
        for purchase in dict.fromkeys(_depot_from(state, msu) for msu in kit.supply[side] if not no_depot(state, msu)):
            msu = kit.units[purchase.msus[0]]
            label = f"Make a depot of {msu} {at_place(kit, state.at[purchase.msus[0]])}"
            found.append(Option(f"depot:{msu.id}", f"{label}: {count(purchase.cost, 'supply point')}", purchase))
        if not no_msu(state, side):
            label, cost = f"Buy an MSU: {count(kit.numbers.msu_cost, 'supply point')}", kit.numbers.msu_cost
            found.append(Option("msu", label, Purchase(cost), anytime=_no_call_for_msus(state, side)))
        return found

    def why(answer: str) -> IllegalAction | None:
        if answer == "msu":
            return (bar := no_msu(state, side)) and refuse(f"An MSU {bar[0]}", bar[1])
        if (msu := kit.unit_numbers.get(answer.removeprefix("depot:"))) is not None:
            return refuse_unit(state, msu, no_depot(state, msu))
        return about_unit(state, side, lambda unit: no_depot(state, unit))(answer)

    prompt = f"Buy an MSU or a depot? You have {count(state.supply_points.get(side, 0), 'supply point')}"
    purchase = await ask(side, "buy_supply", "S19.3-a", prompt, options, why)
    if purchase is None:
        return True
    if purchase.msus:
        _build_depot(state, side, purchase)
    else:
        await _raise_msu(state, side, purchase)
    pay(state, side, purchase.cost)
    return False


async def _raise_msu(state: State, side: Side, purchase: Purchase) -> None:
    msu = spare(state, side, BUYERS[side], "msu")
    assert msu is not None
    prompt = f"Choose where {state.kit.units[msu]} is raised"
    otherwise = f"is neither a working depot nor {'the PRC Box' if side == PRC else 'a friendly urban hex'}"
    place = await choose_place(state, msu, "raise_msu", "S19.4-a", prompt, msu_places(state, side), otherwise)
    state.place(msu, place)
    state.tell(News("S19.4-a", "msu_bought", side, (msu,), place, purchase.cost))


def _build_depot(state: State, side: Side, purchase: Purchase) -> None:
    kit, hex = state.kit, state.at[purchase.msus[0]]
    depot = spare(state, side, kit.units[purchase.msus[0]].nation, "depot")
    assert depot is not None
    merge(state, purchase.msus, depot)
    rule = "10.2-a" if side == PRC else "S19.4-c"
    state.tell(News(rule, "depot_built", side, purchase.msus, hex, purchase.cost, kit.units[depot].name))


def merge(state: State, parts: Units, whole: UnitNumber) -> None:
    """One counter replaces others, with the worst of their damage and markers."""
    kit = state.kit
    if damage := max(state.damage.get(unit, 0) for unit in parts):
        state.damage[whole] = damage
    if marks := [state.marks[id] for id in kit.ids(parts) if id in state.marks]:
        state.marks[kit.units[whole].id] = max(marks)
    state.place(whole, state.at[parts[0]])
    for unit in parts:
        state.set_aside(unit)
