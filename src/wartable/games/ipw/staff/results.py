"""After the die: standing, retreating and advancing."""

from collections.abc import Sequence

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import results
from wartable.games.ipw.staff.ground import Ground


def stands(ground: Ground, units: Sequence[UnitNumber]) -> bool:
    """Whether survival rolls cost less than giving up the hex."""
    stakes = ground.stakes
    state = stakes.state
    rolls, retreat, doomed = sum(stakes.prices(unit)[0] for unit in units), 0.0, 1.0
    for unit in units:
        roll, hit, lost = stakes.prices(unit)
        exits = results.exits(state, unit)
        retreat += roll * all(results.must_roll(state, unit, hex) for hex in exits) if exits else lost
        doomed *= roll / hit if state.broken(unit) and hit else 0
    for hex in {state.at[unit] for unit in units}:
        kept = stakes.swing(hex) + stakes.grounded(hex, stakes.side) + stakes.weights.push * stakes.future
        retreat += kept * stakes.weights.stubborn * (1 - doomed)
    return rolls < retreat


def best_exit(ground: Ground, unit: UnitNumber, hexes: Sequence[Hex]) -> Hex:
    stakes = ground.stakes
    roll = stakes.prices(unit)[0]
    return max(hexes, key=lambda hex: ground.value(unit, hex) - roll * results.must_roll(stakes.state, unit, hex))


def advancers(ground: Ground, units: Sequence[UnitNumber], hex: Hex) -> list[UnitNumber]:
    """The party, taken keenest first, that is better off in the hex than where it stands."""
    state, sea = ground.stakes.state, ground.stakes.kit.theatre.sea

    def keenness(unit: UnitNumber) -> float:
        here = state.at[unit]
        return ground.value(unit, hex) - (-10 if here in sea else ground.value(unit, here))

    waiting, party, gain, best = list(units), list[UnitNumber](), 0.0, (0.0, 0)
    while waiting and len(party) < state.kit.numbers.stacking:
        unit = max(waiting, key=keenness)
        gain += keenness(unit)
        waiting.remove(unit)
        party.append(unit)
        ground.put(unit, hex)
        best = max(best, (gain, len(party)))
    return party[: best[1]]
