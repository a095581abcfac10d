"""14.3 and 12.2: what a strike's result does to a hex, and the price of special weapons."""

from wartable.board.grid import Hex
from wartable.games.ipw.events.air import CaughtOnTheGround, MarkerPlaced, NothingToMark, Scored
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import StrikeResult
from wartable.games.ipw.rules import losses, results
from wartable.games.ipw.sides import ENEMY, SIDES
from wartable.games.ipw.state import State


def victims(state: State, hex: Hex) -> list[UnitNumber]:
    """12.2-o: parked aircraft suffer with the land units."""
    enemy = ENEMY[state.phasing]
    return [*state.stack(hex, enemy), *state.parked(hex, enemy)]


def has_works(state: State, hex: Hex) -> bool:
    return hex in state.kit.theatre.works and hex not in state.destroyed


def prize(state: State, hex: Hex) -> int:
    """11.0-a: what the phasing side scores for destroying the hex's works."""
    theatre = state.kit.theatre
    valued = not {"oil", "installation"}.isdisjoint(theatre.ground[hex].features)
    return state.kit.tables.points.works * (
        valued and has_works(state, hex) and hex in theatre.home[ENEMY[state.phasing]]
    )


def price_of_special(state: State) -> int:
    """14.3-x, 14.3-y."""
    points = state.kit.tables.points
    if state.first_special is None:
        return points.first_special
    return points.later_special if state.first_special == state.phasing else points.answering_special


def pay_for_special(state: State) -> None:
    side, price = state.phasing, price_of_special(state)
    state.first_special = state.first_special or side
    state.specials[side] += 1
    state.points[side] -= price
    state.tell(Scored("14.3-x" if state.first_special == side else "14.3-y", side, -price))


async def inflict(state: State, hex: Hex, result: StrikeResult) -> None:
    enemy = ENEMY[state.phasing]
    await losses.suffer(state, state.stack(hex, enemy), result.losses, "14.3-k")
    if result.losses and (parked := tuple(state.parked(hex, enemy))):
        state.tell(CaughtOnTheGround("12.2-o", parked))
        await losses.suffer(state, parked, result.losses, "12.2-o")
    if result.marker and not has_works(state, hex):
        state.tell(NothingToMark("14.3-k", hex))
    elif result.marker == "I" and hex not in state.interdicted:
        state.interdicted = tuple(sorted((*state.interdicted, hex)))
        state.tell(MarkerPlaced("14.3-k", hex, "interdiction"))
    elif result.marker == "T":
        points = prize(state, hex)
        state.interdicted = tuple(other for other in state.interdicted if other != hex)
        state.destroyed = tuple(sorted((*state.destroyed, hex)))
        state.tell(MarkerPlaced("14.3-k", hex, "target_destroyed"))
        if points:
            state.points[state.phasing] += points
            state.tell(Scored("11.0-a", state.phasing, points))
        _ruin_airfield(state, hex)
    if result.contaminates and hex not in state.contaminated:
        state.contaminated = tuple(sorted((*state.contaminated, hex)))
        state.tell(MarkerPlaced("14.3-v", hex, "contaminated"))
        _ruin_airfield(state, hex)
        await results.retreat(state, state.index.stacks.get(hex, ()), "14.3-w")


def _ruin_airfield(state: State, hex: Hex) -> None:
    for side in SIDES:
        for unit in state.parked(hex, side):
            losses.eliminate(state, unit, "12.2-l")
