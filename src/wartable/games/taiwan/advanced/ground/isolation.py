"""S19.7 and 10.5: isolation and surrender."""

from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import FACES
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import dice, losses, stacking, supply
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import ENEMY, SIDES, Side
from wartable.games.taiwan.state import ISOLATED, UNSUPPLIED, State, Units


def has_cause(network: Network, unit: UnitNumber) -> bool:
    """S19.7-a, 10.0-a, 10.5.1-a, 10.5.2-a: whether a ground unit would be isolated if that were judged now."""
    state = network.state
    if state.at[unit] <= LAST_AREA:
        return False
    return supply.blockaded(state, network.side) or bool(state.status[unit] & UNSUPPLIED and not network.in_touch(unit))


def isolated(state: State, side: Side) -> Units:
    return tuple(unit for unit in state.kit.ground[side] if state.status[unit] & ISOLATED)


def relieve(network: Network) -> None:
    """S19.7-a: the marker comes off once its cause is gone."""
    state = network.state
    if freed := tuple(unit for unit in isolated(state, network.side) if not has_cause(network, unit)):
        for unit in freed:
            state.status[unit] &= ~ISOLATED
        state.tell(News("S19.7-a", "relieved", network.side, freed))


def beside_the_enemy(state: State, unit: UnitNumber) -> bool:
    enemy = ENEMY[state.kit.units[unit].side]
    return any(state.troops(state.stack(hex, enemy)) for hex in state.kit.island.neighbours.get(state.at[unit], ()))


def fate(state: State, efficiency: int, die: int) -> str:
    """S19.7-b."""
    if die <= efficiency:
        return "holds"
    return "surrenders" if die - efficiency >= state.kit.numbers.surrender_margin else "step"


def chances(state: State, unit: UnitNumber) -> dict[str, float]:
    fates = [fate(state, stacking.efficiency(state, unit), die) for die in FACES]
    return {each: fates.count(each) / len(FACES) for each in fates}


async def judge(state: State) -> bool:
    """Who must check is settled for both sides before any die is rolled."""
    wavering: list[UnitNumber] = []
    for side in SIDES:
        relieve(network := Network(state, side))
        before = isolated(state, side)
        wavering += [unit for unit in before if beside_the_enemy(state, unit)]
        if newly := tuple(unit for unit in state.kit.ground[side] if unit not in before and has_cause(network, unit)):
            for unit in newly:
                state.status[unit] |= ISOLATED
            rule, what = ("10.5.1-a", "blockaded") if supply.blockaded(state, side) else ("S19.7-a", "isolated")
            state.tell(News(rule, what, side, newly))
    for unit in wavering:
        await _check(state, unit)
    return True


async def _check(state: State, unit: UnitNumber) -> None:
    counter, need, rule = state.kit.units[unit], stacking.tell_efficiency(state, unit), "S19.7-b"
    die = await dice.die(rule, f"Surrender: {counter}")
    result = fate(state, need, die)
    state.tell(Rolled(rule, "surrender", counter.side, die, result, units=(unit,), place=state.at[unit], need=need))
    if result == "step":
        losses.lose_step(state, unit, rule)
    elif result == "surrenders":
        losses.eliminate(state, unit, rule)
