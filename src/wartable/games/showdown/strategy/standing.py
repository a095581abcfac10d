"""Who is winning: India's chance of victory less Pakistan's, judged from what both sides can see.

Each objective has a chance of being held at the end, from a logistic model that benchmarks/showdown_weights.py fits
to self-play. The victory conditions turn those chances into one figure.
"""

from math import exp
from operator import mul

from wartable.board.grid import Hex
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.staff.stakes import Stakes, strength
from wartable.games.showdown.staff.weights import Weights
from wartable.games.showdown.state import State
from wartable.games.showdown.strategy.fitted import FITTED

Fitted = dict[Side, tuple[float, ...]]  # by the side whose objective it is: a weight for each sign

SIGNS = (
    "always",
    "lateness",
    "held",
    "held late",
    "garrisoned",
    "garrisoned late",
    "garrison's defense",
    "balance near",
    "balance near, late",
    "balance in time",
    "first arrival",
    "enemy's first arrival",
    "armies",
    "depth",
    "favoured",
    "released",
)
MARGIN = 0.01  # for each point of the expected score, so that of two draws the better is sought
BALLAST = 4.0  # strength that is added to both sides together, so that a lone unit is no overwhelming force
MOBILE_SHARE = 0.5  # of a turn's movement that is left once the first wave has gone


def standing(state: State, fitted: Fitted = FITTED) -> float:
    if state.result:
        margin = state.result.scores[INDIA] - state.result.scores[PAKISTAN]
        return {INDIA: 1.0, PAKISTAN: -1.0}.get(state.result.winner or "", _bounded(MARGIN * margin))
    if state.phase == "setup":
        return 0.0
    needs, found = state.kit.numbers, signs(state)
    cities, places = ([_chance(fitted[side], each) for each in found[side].values()] for side in SIDES)
    conquest, raids = sum(_counts(cities)[needs.india_needs :]), _counts(places)
    verdict = conquest * raids[0] - (1 - conquest) * sum(raids[needs.pakistan_needs :])
    return _bounded(verdict + MARGIN * (sum(cities) - 2 * sum(places)))


def signs(state: State) -> dict[Side, dict[Hex, list[float]]]:
    """By side, for each objective that it can still reach: the SIGNS of whether it will end the game there."""
    stakes = Stakes(state, INDIA, Weights())  # India's, since they read no secret
    armies: dict[Side, dict[int, float]] = {
        INDIA: {unit: strength(state, unit) for unit in stakes.ours},
        PAKISTAN: {unit: strength(state, unit) for unit in stakes.theirs},
    }
    return {INDIA: _signs(stakes, INDIA, armies), PAKISTAN: _signs(stakes, PAKISTAN, armies)}


def _signs(stakes: Stakes, side: Side, armies: dict[Side, dict[int, float]]) -> dict[Hex, list[float]]:
    state, atlas, enemy, found = stakes.state, stakes.atlas, ENEMY[side], {}
    ours, theirs = armies[side], armies[enemy]
    moves, late = min(stakes.horizon, 6) + _moves_in_hand(state, side), 1 / (1 + stakes.horizon)
    overall = _balance(sum(ours.values()), sum(theirs.values()))
    for hex in stakes.cities if side == INDIA else stakes.places:
        turns, first = stakes.marches(hex), stakes.soonest([*ours], hex)
        if first > (stakes.left + _moves_in_hand(state, side)) * 1.2:
            continue
        near, in_time = (
            _balance(
                *(
                    sum([n * (1 - turns[u] / reach) for u, n in army.items() if turns[u] < reach])
                    for army in (ours, theirs)
                )
            )
            for reach in (1.2, moves + 0.7)
        )
        held, garrison = state.index.occupant.get(hex) in ours, state.unit_at(hex, enemy)
        garrisoned = garrison is not None
        found[hex] = [
            1.0,
            late,
            held,
            held * late,
            garrisoned,
            garrisoned * late,
            0.0 if garrison is None else state.face(garrison).defense / 4,
            near,
            near * late,
            in_time,
            min(first, 3) / (moves + 0.5),
            min(stakes.soonest([*theirs], hex), 2),
            overall,
            min(atlas.from_home[side][hex], 40) / 20,
            hex in (stakes.wanted if side == INDIA else atlas.strongholds),
            state.released,
        ]
    return found


def _moves_in_hand(state: State, side: Side) -> float:
    """What is left of a side's movement in this game turn."""
    if side != state.phasing:
        return float(side == PAKISTAN)
    return 1.0 if state.phase in ("markers", "release", "movement") else MOBILE_SHARE


def _balance(ours: float, theirs: float) -> float:
    return (ours - theirs) / (ours + theirs + BALLAST)


def _chance(weights: tuple[float, ...], signs: list[float]) -> float:
    return 1 / (1 + exp(-max(-30.0, sum(map(mul, weights, signs)))))


def _counts(chances: list[float]) -> list[float]:
    """The chance of each number of successes, from none up."""
    counts = [1.0]
    for p in chances:
        counts = [a * (1 - p) + b * p for a, b in zip([*counts, 0.0], [0.0, *counts], strict=True)]
    return counts


def _bounded(figure: float) -> float:
    return max(-1.0, min(1.0, figure))
