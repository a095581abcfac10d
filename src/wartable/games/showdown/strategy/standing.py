"""Who is winning: India's chance of victory less Pakistan's, judged from what both sides can see."""

from math import exp

from wartable.board.grid import Hex
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, Side
from wartable.games.showdown.staff.stakes import Stakes, strength
from wartable.games.showdown.staff.weights import Weights
from wartable.games.showdown.state import State


def standing(state: State) -> float:
    if state.result:
        return {INDIA: 1.0, PAKISTAN: -1.0}.get(state.result.winner or "", 0.0)
    if state.phase == "setup":
        return 0.0
    stakes, needs = Stakes(state, INDIA, Weights()), state.kit.numbers
    cities = _counts([_chance(stakes, INDIA, hex) for hex in stakes.cities])
    places = _counts([_chance(stakes, PAKISTAN, hex) for hex in stakes.places])
    conquest = sum(cities[needs.india_needs :])
    return max(-1.0, min(1.0, conquest * places[0] - (1 - conquest) * sum(places[needs.pakistan_needs :])))


def _chance(stakes: Stakes, side: Side, hex: Hex) -> float:
    """That a side stands in one of its objectives at the end."""
    state = stakes.state
    time = min(stakes.horizon, 6) + 0.5
    armies = {INDIA: stakes.ours, PAKISTAN: stakes.theirs}
    ours, theirs = (
        sum(strength(state, unit) * max(0.0, 1 - stakes.turns(unit, hex) / (time + 0.5)) for unit in armies[each])
        for each in (side, ENEMY[side])
    )
    holding = (hex in held(state, side)) - (state.unit_at(hex, ENEMY[side]) is not None)
    lead = 3 * (ours - theirs) / (ours + theirs + 4) + holding * (1 + 2 / time) - (side == PAKISTAN) * 2
    return 1 / (1 + exp(-lead)) if ours else 0.0


def _counts(chances: list[float]) -> list[float]:
    """The chance of each number of successes, from none up."""
    counts = [1.0]
    for p in chances:
        counts = [a * (1 - p) + b * p for a, b in zip([*counts, 0.0], [0.0, *counts], strict=True)]
    return counts
