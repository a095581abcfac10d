"""16.1: calling in a superpower, and the risk of world war."""

from collections.abc import Iterable

from wartable.engine.decisions import Option, ask, roll
from wartable.engine.views import Result
from wartable.games.ipw.events.turn import Called, Clashed, NotCalled, WorldWarRolled, superpower
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import victory
from wartable.games.ipw.sides import ENEMY, PAKISTAN, Side
from wartable.games.ipw.state import State

BOTH_LOSE = "defeat for both sides"


def may_call(state: State, side: Side) -> bool:
    """16.0-a: it is an option."""
    kit = state.kit
    if not kit.switches.intervention or side in state.intervened:
        return False
    if not any(kit.units[unit].intervenes for unit in kit.forces[side]):
        return False
    return bool(state.intervened) or victory.lead(state, ENEMY[side]) >= kit.numbers.intervention_lead


async def offer_call(state: State) -> None:
    side, price = state.phasing, state.kit.tables.points.intervention
    if not may_call(state, side):
        return
    rule, ally = (
        "16.1-d" if state.intervened else "16.1-a" if side == PAKISTAN else "16.1-b",
        superpower(state.kit, side),
    )
    options = [Option("wait", "Not now", False), Option("call", f"Call in {ally}", True)]
    if await ask(side, "intervention", rule, f"Call in {ally}, at a price of {price} points?", lambda: options):
        state.intervened += (side,)
        state.d_day = state.d_day or state.turn
        state.points[side] -= price
        state.tell(Called(rule, side, price, state.d_day))
    else:
        state.tell(NotCalled(rule, side))


def would_clash(state: State, attackers: Iterable[UnitNumber], defenders: Iterable[UnitNumber]) -> bool:
    units = state.kit.units
    return all(any(units[unit].superpower for unit in side) for side in (attackers, defenders))


def note_clash(state: State, attackers: Iterable[UnitNumber], defenders: Iterable[UnitNumber]) -> None:
    if not state.clash and would_clash(state, attackers, defenders):
        state.clash = True
        state.tell(Clashed("16.1-g"))


async def risk_world_war(state: State) -> None:
    if state.clash:
        state.clash = False
        die = await roll(6, "16.1-g", "World war")
        war = die >= state.kit.numbers.world_war_from
        state.tell(WorldWarRolled("16.1-h", die, war))
        if war:
            state.finish("16.1-h", Result(None, BOTH_LOSE, victory.scores(state), "A world war has begun."))
