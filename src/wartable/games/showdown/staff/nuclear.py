"""Nuclear strikes: whether, and where."""

from math import comb

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.table import FACES
from wartable.games.showdown.rules.nuclear import strike_targets
from wartable.games.showdown.rules.victory import held, verdict
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.odds import survival
from wartable.games.showdown.staff.stakes import Stakes


def chance_to_end(stakes: Stakes) -> float:
    """The chance that Pakistan's stock, fired clear of the SAMs, ends the game now."""
    stock, works = stakes.state.stocks[PAKISTAN], 1 - stakes.state.kit.numbers.dud_up_to / len(FACES)
    return sum(comb(stock, n) * works**n * (1 - works) ** (stock - n) for n in range(max(1, stakes.left), stock + 1))


def should_strike(stakes: Stakes, attacks_left: bool) -> bool:
    state = stakes.state
    if stakes.side == INDIA:
        return _values(stakes) != {} and max(_values(stakes).values()) > stakes.weights.body
    if not stakes.left:
        return False  # the game is ending anyway, and a detonation would only cut our own turn short
    winner = verdict(state)[1].winner
    if winner == PAKISTAN:
        return chance_to_end(stakes) > 0.9 or (state.phase == "mobile_combat" and not attacks_left)
    if stakes.weights.restraint:
        last = state.phase == "mobile_combat" and not attacks_left
        begun = state.strikes[PAKISTAN] > 0  # a strike may remove the danger, but India's stock is free by then
        return last and winner is None and (begun or _india_is_near(stakes)) and chance_to_end(stakes) > 0.3
    spare_turns = stakes.left > 2 and bool(_values(stakes))
    if winner == INDIA:
        return spare_turns
    # A draw as things stand: the raids of this turn come first, and the first strike frees India's own stock.
    if state.phase != "mobile_combat" or attacks_left:
        return False
    if _india_is_closing(stakes):
        return chance_to_end(stakes) > 0.3 or spare_turns
    return False


def _india_is_closing(stakes: Stakes) -> bool:
    """Whether India has only to walk into the cities to win. Short of that, Pakistan plays on for a win of its own."""
    state = stakes.state
    open_cities = [
        city
        for city in stakes.cities
        if state.unit_at(city, PAKISTAN) is None and any(stakes.turns(unit, city) <= 1 for unit in stakes.theirs)
    ]
    return len(open_cities) >= state.kit.numbers.india_needs and not held(state, PAKISTAN)


def _india_is_near(stakes: Stakes) -> bool:
    """Whether India could have its cities in a turn: no more than one step stands in them, and it is at their gates."""
    state = stakes.state
    steps = sorted(
        0 if (unit := state.unit_at(city, PAKISTAN)) is None else state.steps[unit]
        for city in stakes.cities
        if stakes.soonest(stakes.theirs, city) <= 1
    )
    needs = state.kit.numbers.india_needs
    return len(steps) >= needs and sum(steps[:needs]) <= 1


def _values(stakes: Stakes) -> dict[Hex, float]:
    """What a strike on each enemy unit is worth. An objective that we want is never irradiated."""
    state, values = stakes.state, {}
    spared = {*state.kit.places[stakes.side], *(stakes.wanted if stakes.side == INDIA else stakes.places)}
    objectives = [hex for hex, prize in stakes.prizes.items() if prize]
    for unit in state.on_map(stakes.enemy):
        hex = state.at[unit]
        if hex not in spared:
            nearness = max(
                (stakes.prizes[goal] / (1 + grid.distance(hex, goal)) ** 2 for goal in objectives), default=0
            )
            values[hex] = (stakes.worth(unit) + nearness) * survival(state, stakes.side, hex)
    return values


def target(stakes: Stakes) -> Hex:
    """The best enemy unit. When only the ending matters and warheads are few, a hex that no SAM covers."""
    state, values = stakes.state, _values(stakes)
    ending = stakes.side == PAKISTAN and verdict(state)[1].winner != INDIA and state.stocks[PAKISTAN] <= stakes.left + 3
    if ending and chance_to_end(stakes) > 0.3:
        values = {hex: value for hex, value in values.items() if survival(state, PAKISTAN, hex) == 1}
    if values:
        return max(values, key=values.__getitem__)
    enemies = [state.at[unit] for unit in state.on_map(stakes.enemy)]

    def obstacle(hex: Hex) -> tuple[bool, float, bool, int]:
        fresh = hex not in stakes.prizes and hex not in state.irradiated
        nearest = min((grid.distance(hex, at) for at in enemies), default=0)
        return fresh, survival(state, stakes.side, hex), hex in state.kit.going.roads, -nearest

    return max(strike_targets(state, stakes.side), key=obstacle)
