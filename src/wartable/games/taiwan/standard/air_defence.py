"""S6.5: air defence fire in the standard game."""

from wartable.board import grid
from wartable.engine.decisions import Option
from wartable.engine.wording import count
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.tables import ADVANTAGE, AIR_COLUMNS, Terms, total
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import dice, losses
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import Lift, State, Units

TABLE = "standard_adf"
CANCELLED = {"-": 0, "A1": 1, "A2": 2, "A2L": 2}
LOSS = "A2L"


def modifiers(state: State, place: Place, low_flying: bool, ezoc: bool = False, escort: int = 0) -> Terms:
    bad = state.weather(place) != "clear"
    return state.kit.tables.terms(TABLE, low_flying=low_flying, ezoc=ezoc, escort=escort, bad_weather=bad)


def chances(state: State, side: Side, terms: Terms) -> dict[str, float]:
    return state.kit.tables.chances(TABLE, total(terms), AIR_COLUMNS[state.air(side)])


async def fire(state: State, side: Side, terms: Terms, units: Units, place: Place) -> str:
    """S6.5-a: the enemy fires on a side's mission."""
    column = AIR_COLUMNS[state.air(side)]
    return await dice.on_chart(state, "S6.5-a", TABLE, ENEMY[side], terms, units=units, place=place, column=column)


def against_lift(state: State, lift: Lift, escort: int) -> Terms | None:
    """S6.5-a: the modifiers of the fire on a lift, or None if it meets none."""
    kit, goal, side = state.kit, lift.goal, state.kit.units[lift.units[0]].side
    if lift.mode == "air_transport":
        if goal > LAST_AREA:
            near = any(grid.distance(goal, hex) <= kit.numbers.transport_danger for hex in state.held_by(ENEMY[side]))
        else:
            near = bool(state.stack(goal, ENEMY[side]))
        rear = {lift.origin, goal} <= {*kit.display.boxes}
        if rear or not (near or state.air(ENEMY[side]) >= ADVANTAGE):
            return None
    return modifiers(state, goal, lift.mode == "airmobile", state.in_enemy_zone(goal, side), escort)


def escorts(state: State, lift: Lift) -> list[Option[int]]:
    """S6.3-a."""
    side, fired_on = state.kit.units[lift.units[0]].side, against_lift(state, lift, 0) is not None
    most = min(state.air_points[side], state.kit.numbers.escort_air_points) if fired_on else 0
    escorted = [Option(f"go:{n}", f"Go with {count(n, 'air point')} as escort", n) for n in range(1, most + 1)]
    return [Option("go", "Go", 0), *escorted]


async def fire_on_lift(state: State, lift: Lift, escort: int) -> bool:
    """S6.5-c."""
    counter, terms = state.kit.units[lift.units[0]], against_lift(state, lift, escort)
    state.air_points[counter.side] -= escort
    if terms is None or (result := await fire(state, counter.side, terms, lift.units, lift.goal)) == "-":
        return True
    state.tell(News("S6.5-c", "turned_back", counter.side, lift.units, lift.origin))
    if result == LOSS:
        await losses.lose_steps(state, lift.units, 1, "S6.5-c")
        if lift.mode == "airmobile":
            losses.lose_airmobile_point(state, lift, "S6.5-c")
    return False
