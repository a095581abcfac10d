"""Lost steps, damage to ships, and elimination."""

from collections.abc import Sequence

from wartable.board.grid import NOWHERE
from wartable.engine.wording import count
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.kit.forces import Due, entry_of
from wartable.games.taiwan.places import ELIMINATED
from wartable.games.taiwan.rules import control, dice, scoring
from wartable.games.taiwan.rules.questions import choose_unit
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import FLIPPED, Lift, State


def eliminate(state: State, unit: UnitNumber, rule: str) -> None:
    counter, place = state.kit.units[unit], state.at[unit]
    state.place(unit, ELIMINATED)
    state.status[unit] &= FLIPPED * (counter.kind == "ship")
    for noted in (state.due, state.left, state.assaults, state.damage, state.missions, state.air_boxes, state.contacts):
        noted.pop(unit, None)
    state.marks.pop(counter.id, None)
    state.tell(News(rule, "sunk" if counter.kind == "ship" else "eliminated", counter.side, (unit,), place))
    worth = scoring.worth_of_unit(state.kit, counter)
    scoring.score(state, "S12.1.3-a", ENEMY[counter.side], worth, "elimination", (unit,))
    control.review(state, place)


def lose_step(state: State, unit: UnitNumber, rule: str) -> None:
    """S2.1-a."""
    if state.steps(unit) > 1:
        state.turn_over(unit)
        state.tell(News(rule, "reduced", state.kit.units[unit].side, (unit,), state.at[unit]))
    else:
        eliminate(state, unit, rule)


async def lose_steps(state: State, units: Sequence[UnitNumber], steps: int, rule: str, *, evenly: bool = False) -> None:
    """The owner chooses. Losses that fall `evenly` eliminate no unit while another has two steps (S9.7-b)."""
    for left in range(steps, 0, -1):
        alive = [unit for unit in units if state.in_play(unit)]
        alive = [*state.troops(tuple(alive))] or alive  # S18.5-a
        if not alive:
            return
        whole = [unit for unit in alive if state.steps(unit) > 1] if evenly else []
        doomed = left >= sum(map(state.steps, alive))
        choices = (whole or alive)[: 1 if doomed else None]
        prompt = f"Choose a unit to lose a step: {count(left, 'step')} to go"
        otherwise = "is not among those that must lose the next step"
        lose_step(state, await choose_unit(state, "loss", rule, prompt, choices, otherwise), rule)


async def damage_ship(state: State, ship: UnitNumber, points: int, rule: str) -> None:
    """S7.3-a."""
    state.damage[ship] = total = state.damage.get(ship, 0) + points
    state.tell(News(rule, "damaged", state.kit.units[ship].side, (ship,), state.at[ship], total))
    if total >= state.kit.numbers.sinking_damage:
        await sink(state, ship, "S7.3-a")


async def sink(state: State, ship: UnitNumber, rule: str) -> None:
    """S27.4-a, 5.4-a."""
    counter = state.kit.units[ship]
    for unit in state.cargo(ship):
        eliminate(state, unit, "S27.4-a")
    for unit in state.wing(ship):
        eliminate(state, unit, "S17.5-a")
    if "never_returns" in counter.traits:
        eliminate(state, ship, "5.4-a")
        return
    eliminate(state, ship, rule)
    turn = state.turn + int(await dice.on_chart(state, "S27.4-a", "naval_return", counter.side, units=(ship,)))
    if turn <= state.kit.terms.turns and counter.nation != "ROC":
        state.place(ship, NOWHERE)
        state.due[ship] = Due(turn, entry_of(counter))


def lose_airmobile_point(state: State, lift: Lift, rule: str) -> None:
    """S6.5-c, S25.0-a: helicopters are shot down, and with them goes one of the points that their lift used."""
    counter = state.kit.units[lift.units[0]]
    state.airmobile[counter.nation] -= 1
    state.airmobile_used[counter.nation] = max(0, state.airmobile_used[counter.nation] - HALVES)
    state.tell(News(rule, "airmobile_point_lost", counter.side, word=f"The {counter.nation}"))
