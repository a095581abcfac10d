"""Planning an attack before the moves are made: which units go to which hexes round a target."""

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import strengths
from wartable.games.showdown.staff.odds import Odds, enemy_support, payoffs
from wartable.games.showdown.staff.stakes import Stakes

MOST_ATTACKERS = 5
SEALING = 1.0  # in ranking the units for an attack: each way of retreat that a unit cuts, in points of strength
PRICE_OF_A_POINT = 0.7  # and what a point of strength is taken to be worth

Offers = dict[Hex, list[tuple[UnitNumber, float]]]  # by hex: who could attack from it, and what that would cost


class Assault(Struct, frozen=True):
    target: Hex
    posts: tuple[tuple[UnitNumber, Hex], ...]
    value: float


def plan_assault(stakes: Stakes, target: Hex, offers: Offers, zones: set[Hex], support: int) -> Assault | None:
    """The best force for one target, if any pays. `zones` are those of the friends that will move no further."""
    state, atlas = stakes.state, stakes.atlas
    defender = state.index.occupant[target]
    choices = [
        (unit, hex, cost, state.face(unit).attack) for hex in atlas.beside[target] for unit, cost in offers.get(hex, ())
    ]
    if not choices:
        return None
    exits = {hex for hex in atlas.exits(state.blown, state.irradiated, target) if hex not in zones}
    against, defense = enemy_support(stakes, target), strengths.defense(state, defender)
    point = PRICE_OF_A_POINT * (1 + stakes.prizes.get(target, 0.0) / stakes.weights.city)
    across = atlas.across[target]
    posts: list[tuple[UnitNumber, Hex]] = []
    best, spent, attack = None, 0.0, 0
    while choices and len(posts) < MOST_ATTACKERS:
        dry = any(hex not in across for _, hex in posts)
        merit = {}
        for hex in {choice[1] for choice in choices}:
            cut = len(exits.intersection(atlas.beside[hex])) + (hex in exits)
            merit[hex] = SEALING * (cut + 3 * (0 < cut == len(exits))) + 2 * (not dry and hex not in across)
        bids = [point * (strength + merit[hex]) - cost for _, hex, cost, strength in choices]
        unit, hex, cost, strength = choices[bids.index(max(bids))]
        posts.append((unit, hex))
        choices = [choice for choice in choices if choice[0] != unit and choice[1] != hex]
        exits.difference_update((hex, *atlas.beside[hex]))
        spent, attack = spent + cost, attack + strength
        units = [unit for unit, _ in posts]
        mountain_troops = all(map(state.kit.climbs.__getitem__, units))
        row = atlas.row(state.blown, target, [hex for _, hex in posts], mountain_troops)
        odds = Odds(stakes, row, attack - defense, payoffs(stakes, defender, units, not exits))
        value = odds.over([(support, 1.0)], against) - spent
        if value > (best.value if best else 0.0):
            best = Assault(target, tuple(posts), value)
    return best
