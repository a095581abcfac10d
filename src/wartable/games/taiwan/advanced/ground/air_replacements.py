"""S27.9.3.1 and 8.4: supply points for the steps of aircraft and helicopters."""

from wartable.engine.decisions import END, Option, ask
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.ground.purchases import pay, too_dear
from wartable.games.taiwan.advanced.war.arrivals import closed_to
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import ELIMINATED, JAPAN, PRC_BOX, TAIWAN
from wartable.games.taiwan.rules import access
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.rules.questions import Bar, about_place, about_unit
from wartable.games.taiwan.sides import PRC, Side
from wartable.games.taiwan.state import FLIPPED, REFITTED, State

RULE = "S27.9.3.1-a"


def _flyers(state: State, side: Side) -> list[UnitNumber]:
    return state.kit.aircraft[side] + state.kit.helicopters[side]


def homes(state: State, unit: UnitNumber) -> list[bases.Base]:
    """8.2.1.1-a, 8.3-a: where one that was eliminated can come back. A helicopter needs a box that it can leave."""
    if state.kit.units[unit].kind == "air":
        return [base for base in bases.open_to(state, unit) if base != TAIWAN or not closed_to(state, unit, base)]
    return [
        box for box in (PRC_BOX, JAPAN) if box in state.kit.display.boxes and not access.closed_to(state, unit, box)
    ]


def no_step(state: State, unit: UnitNumber) -> Bar:
    counter, side, numbers = state.kit.units[unit], state.actor, state.kit.numbers
    lost = state.at[unit] == ELIMINATED
    if counter.side != side or counter.kind not in ("air", "helicopter") or not (lost or state.status[unit] & FLIPPED):
        return "is not a reduced or eliminated aircraft or helicopter of yours", RULE
    if "replaceable" not in counter.traits:
        return "is of a type that takes no replacements", "8.4-b" if side == PRC else "8.4-a"
    if state.status[unit] & REFITTED:
        return "has already gained a step in this turn", RULE
    if sum(bool(state.status[each] & REFITTED) for each in _flyers(state, side)) >= numbers.air_steps:
        return f"must wait: a side buys no more than {count(numbers.air_steps, 'step')} a turn", RULE
    if lost and not homes(state, unit):
        return "has no base to come back to", RULE
    return too_dear(state, side, numbers.air_step_cost, RULE)


async def replace_or_end(state: State) -> bool:
    kit, side, cost = state.kit, state.actor, state.kit.numbers.air_step_cost

    def options() -> list[Option[UnitNumber | None]]:
        return [END, *[kit.unit_options[unit] for unit in _flyers(state, side) if not no_step(state, unit)]]

    prompt = f"Buy an air step for {count(cost, 'supply point')}? You have {state.supply_points.get(side, 0)}"
    unit = await ask(side, "replace_air", RULE, prompt, options, about_unit(state, side, lambda n: no_step(state, n)))
    if unit is None:
        return True
    if state.at[unit] == ELIMINATED:
        await _rebuild(state, unit, cost)
    else:
        state.turn_over(unit)
        state.tell(News(RULE, "air_restored", side, (unit,), number=cost))
    pay(state, side, cost)
    state.status[unit] |= REFITTED
    return False


async def _rebuild(state: State, unit: UnitNumber, cost: int) -> None:
    kit, counter = state.kit, state.kit.units[unit]

    def option(base: bases.Base) -> Option[bases.Base]:
        if isinstance(base, Board):
            return Option(f"board:{kit.units[base.ship].id}", f"Aboard {kit.units[base.ship]}", base)
        return kit.options[base]

    prompt, why = f"Choose the base of {counter}", about_place(state, lambda _: ("is not a base open to it", RULE))
    base = await ask(
        counter.side, "rebuild_air", RULE, prompt, lambda: [*map(option, homes(state, unit))], why, about=unit
    )
    state.status[unit] = FLIPPED * (len(counter.faces) > 1)
    bases.station(state, unit, base)
    where = f"aboard {kit.units[base.ship]}" if isinstance(base, Board) else at_place(kit, base)
    state.tell(News(RULE, "air_rebuilt", counter.side, (unit,), number=cost, word=where))
