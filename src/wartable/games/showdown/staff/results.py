"""After the die: losses, retreats, stiff resistance and advances."""

from collections.abc import Sequence

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import advance, routes
from wartable.games.showdown.rules.routes import Route
from wartable.games.showdown.rules.support import current
from wartable.games.showdown.sides import INDIA
from wartable.games.showdown.staff.aims import may_move
from wartable.games.showdown.staff.ground import Ground
from wartable.games.showdown.staff.stakes import Stakes


def cheapest_loss(stakes: Stakes, units: Sequence[UnitNumber]) -> UnitNumber:
    return min(units, key=lambda unit: stakes.step_at(unit, stakes.state.at[unit]))


def refuge(stakes: Stakes, unit: UnitNumber, hex: Hex) -> float:
    """A hex to fall back to: in cover, clear of the enemy, and near an objective."""
    state, atlas, weights = stakes.state, stakes.atlas, stakes.weights
    goals = stakes.wanted if stakes.side == INDIA else [c for c in stakes.cities if state.unit_at(c, INDIA) is None]
    march = min((stakes.printed(unit, goal)[hex] for goal in goals), default=0)
    enemies = sum(state.unit_at(near, stakes.enemy) is not None for near in atlas.within_two[hex])
    prize = stakes.prizes.get(hex, 0.0) / 2
    if stakes.side == INDIA and hex in stakes.cities and stakes.left and not state.released:
        prize = -weights.release_fear
    return prize + weights.cover * atlas.cover[hex] - enemies / 2 - min(march, 40) / 4


def retreat(stakes: Stakes, unit: UnitNumber, hexes: int, ways: list[Route]) -> Route | None:
    """The route to take, or None to stand and lose a step."""
    state, ways = stakes.state, [way for way in ways if way]
    if not ways:
        return None
    here, step = state.at[unit], stakes.step(unit)
    way = max(ways, key=lambda way: refuge(stakes, unit, way[-1]) - step * (len(way) < hexes))
    if len(way) < hexes and state.steps[unit] == 1:
        return None  # lost either way, and a stand allows no advance
    prize = stakes.prizes.get(here, 0.0)
    if state.steps[unit] == 1:
        # To die in place keeps the hex empty, which matters only when the enemy has no move left to enter it.
        last_chance = state.phase == "mobile_combat" and state.phasing != stakes.side and not stakes.horizon
        return None if last_chance and prize / 2 > step else way
    if not prize and state.phasing != stakes.side and _holds_the_gate(stakes, here):
        prize = stakes.weights.city / 3
    return None if prize > step * (len(way) == hexes) else way


def _holds_the_gate(stakes: Stakes, hex: Hex) -> bool:
    """Whether the hex is the near end of a bridge that is being attacked over, close to a city."""
    state = stakes.state
    bridged = any(state.bridge_stands(grid.hexside(state.at[unit], hex)) for unit in current(state).attackers)
    return bridged and any(grid.distance(hex, city) <= 4 for city in stakes.cities)


def push(stakes: Stakes, friend: UnitNumber, hexes: list[Hex]) -> Hex | None:
    """Where to push a friend out of a retreat's way. A garrison is not pushed off its objective."""
    state = stakes.state
    if not hexes or stakes.prizes.get(state.at[friend], 0.0) > stakes.weights.city:
        return None
    return max(hexes, key=lambda hex: (routes.is_vacant(state, hex), refuge(stakes, friend, hex)))


def advances(stakes: Stakes, units: Sequence[UnitNumber], path: Sequence[Hex]) -> list[tuple[float, UnitNumber, Hex]]:
    """What each unit would gain in each hex of the path. One that can still move gives up that move."""
    state, ground = stakes.state, Ground(stakes)
    stops, found = advance.stops(state, path), []
    for unit in units:
        value = ground.outlook(unit, [state.at[unit], *stops]).value
        forgone = stakes.weights.pace * 0.6 * may_move(state, unit)
        found += [(value(hex) - value(state.at[unit]) - forgone, unit, hex) for hex in stops]
    return found
