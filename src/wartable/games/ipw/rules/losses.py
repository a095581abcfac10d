"""Breaking, hits, survival rolls and elimination, whatever their cause."""

from collections.abc import Iterable

from wartable.board.grid import Hex
from wartable.engine.decisions import roll
from wartable.games.ipw.boxes import ELIMINATED
from wartable.games.ipw.events.combat import Broke, Eliminated, SurvivalRolled
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import State


def bounty(kit: Kit, unit: UnitNumber) -> int:
    """11.0-a: what the enemy scores for eliminating a unit."""
    counter, points = kit.units[unit], kit.tables.points
    plain = (
        points.aircraft if counter.aircraft else points.division if counter.make.size == "division" else points.brigade
    )
    return plain + points.superpower * counter.superpower


def break_down(state: State, unit: UnitNumber, rule: str) -> None:
    """A unit that is broken already suffers nothing more."""
    if not state.broken(unit):
        state.turn_over(unit)
        state.tell(Broke(rule, unit, state.at[unit]))


def eliminate(state: State, unit: UnitNumber, rule: str) -> None:
    points = bounty(state.kit, unit)
    state.points[ENEMY[state.kit.units[unit].side]] += points
    state.tell(Eliminated(rule, unit, state.at[unit], points))
    state.place(unit, ELIMINATED)
    state.flying.pop(unit, None)
    state.status[unit] = 0


def hit(state: State, unit: UnitNumber, rule: str) -> None:
    (eliminate if state.broken(unit) else break_down)(state, unit, rule)


async def roll_for_survival(state: State, unit: UnitNumber, rule: str) -> None:
    die = await roll(6, rule, f"Survival of {state.kit.units[unit]}")
    state.tell(SurvivalRolled(rule, unit, die))
    if die > state.kit.units[unit].stamina:
        hit(state, unit, rule)


async def suffer(state: State, units: Iterable[UnitNumber], code: str, rule: str) -> None:
    """S, B or E, as the land and strike tables give them."""
    for unit in units:
        if code == "S":
            await roll_for_survival(state, unit, rule)
        elif code in ("B", "E"):
            (hit if code == "B" else eliminate)(state, unit, rule)


def enter(state: State, unit: UnitNumber, *path: Hex) -> None:
    """A land unit passes through the hexes and stops in the last. 12.2-j: it overruns parked enemy aircraft."""
    state.place(unit, path[-1])
    at = state.at
    for aircraft in state.kit.aircraft[ENEMY[state.kit.units[unit].side]]:
        if at[aircraft] in path and aircraft not in state.flying:
            eliminate(state, aircraft, "12.2-j")
