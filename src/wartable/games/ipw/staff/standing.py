"""The margin that a position promises: the score, what may yet change hands, and the forces that are left."""

from math import tanh
from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import ELIMINATED, LAST_BOX
from wartable.games.ipw.rules import losses
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side
from wartable.games.ipw.staff import prices
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights, two_fronts
from wartable.games.ipw.state import State

SCALE = 80  # points: a margin of this much is a standing of 0.76
HORIZON = 5  # turns, beyond which more time makes a unit no more useful
FADING = 0.4  # what a unit counts for at an objective, for each turn that it is away
PARITY = 1.5  # the odds at which a garrison is as likely to fall as not, given time


class Prospects(NamedTuple):
    """Each part of the outlook, in points."""

    banked: float  # for losses and penalties
    held: float  # for objectives, as they stand
    forts: float  # those again, in cities and hills
    besieged: float  # what hangs on objectives whose garrisons are cut off
    changing: float  # what is expected to change hands
    army: float  # called in, less those lost
    air: float
    broken: float
    cut_off: float  # units that are about to break, or cannot recover


# What a point of each part adds to the final margin, with the war still to come and at its end.
# benchmarks/ipw_weights.py fits them.
EARLY = Prospects(
    banked=1.11, held=0.39, forts=0.3, besieged=-0.17, changing=0.26, army=0.94, air=2.12, broken=-0.66, cut_off=-0.42
)
LATE = Prospects(
    banked=1.02, held=1.0, forts=0.57, besieged=-0.56, changing=0.68, army=0.32, air=1.75, broken=-0.89, cut_off=-0.76
)
# The same two in a war on both maps, in the order of the parts.
ON_TWO_FRONTS = (
    Prospects(1.1, 0.98, -0.57, -0.02, 0.37, 0.08, 1.29, -0.61, -0.63),
    Prospects(0.72, 0.84, -0.78, -0.15, 0.73, -0.03, 1.18, -0.58, -0.72),
)


def standing(state: State) -> float:
    """India's, from -1 to 1."""
    if not (result := state.result):
        trust = ON_TWO_FRONTS if two_fronts(state.kit) else (EARLY, LATE)
        future, parts = to_come(state), zip(prospects(state), *trust, strict=True)
        return tanh(sum(part * (late + future * (early - late)) for part, early, late in parts) / SCALE)
    margin = result.scores[INDIA] - result.scores[PAKISTAN]
    if result.winner is None:
        return tanh(margin / SCALE) if result.level == state.kit.tables.levels[0][1] else 0.0
    sign, least = 1 if result.winner == INDIA else -1, state.kit.tables.levels[1][0]
    return sign * tanh(max(sign * margin, least) / SCALE)  # a side may surrender while it leads


def _turns_to_move(state: State, side: Side) -> int:
    moving = side == state.phasing and state.segment in ("reinforcement", "movement")
    return state.kit.turns - state.turn + (state.phasing == state.kit.first != side) + moving


def to_come(state: State) -> float:
    """From 1, until the end is within the horizon, to nothing."""
    return min(1.0, sum(_turns_to_move(state, side) for side in SIDES) / (2 * HORIZON))


def prospects(state: State) -> Prospects:
    """India's, less Pakistan's."""
    stakes, future = Stakes(state, INDIA, Weights()), to_come(state)
    time = {side: _turns_to_move(state, side) for side in SIDES}
    ours, theirs = (_fortunes(stakes, side, future) for side in SIDES)
    changing = sum(_changing_hands(stakes, hex, time) for hex in state.kit.objectives)
    return Prospects(*(a - b for a, b in zip(ours, theirs, strict=True)))._replace(changing=changing)


def _fortunes(stakes: Stakes, side: Side, future: float) -> Prospects:
    """One side's own, with nothing changing hands."""
    state, kit, lines = stakes.state, stakes.kit, Lines(stakes, side)
    held = forts = besieged = army = air = broken = cut_off = 0.0
    for hex, objective in kit.objectives.items():
        if garrison := state.stack(hex, side):
            held += objective.points[side]
            forts += future * objective.points[side] * (stakes.atlas.cover(hex, ())[0] > 1)
            besieged += future * sum(objective.points.values()) * (not any(lines.feeds(n, hex) for n in garrison))
    for unit in kit.forces[side]:
        counter, place = kit.units[unit], state.at[unit]
        use = future * prices.use(counter, stakes.weights)
        called = counter.intervenes and side in state.intervened and side not in kit.allied
        gained = use * (called - (place == ELIMINATED))
        army, air = (army, air + gained) if counter.aircraft else (army + gained, air)
        share = prices.frailty(counter) * (use + future**0.5 * losses.bounty(kit, unit))
        broken += share * state.broken(unit)
        cut_off += share * (counter.land and not lines.feeds(unit, place))
    return Prospects(state.points[side], held, forts, besieged, 0, army, air, broken, cut_off)


def _changing_hands(stakes: Stakes, hex: Hex, time: dict[Side, int]) -> float:
    """What India expects to gain by an objective's having another holder at the end."""
    state, points = stakes.state, stakes.kit.objectives[hex].points
    near = {side: _strength_near(stakes, hex, side, time[side]) for side in SIDES}
    if not (holder := state.holder(hex)):
        return (points[INDIA] * near[INDIA] - points[PAKISTAN] * near[PAKISTAN]) / (0.5 + sum(near.values()))
    taker = ENEMY[holder]
    defence = 1 + stakes.defence(state.stack(hex, holder), hex) + near[holder] / 2
    odds = (near[taker] / (PARITY * defence)) ** 2
    falls = odds / (1 + odds) * (1 - 0.5 ** time[taker])
    return falls * sum(points.values()) * (1 if taker == INDIA else -1)


def _strength_near(stakes: Stakes, hex: Hex, side: Side, turns: int) -> float:
    """Of the units that could march to a hex in time. A garrison of another objective counts for half."""
    state, kit, total = stakes.state, stakes.kit, 0.0
    for unit in kit.armies[side] if turns else ():
        at, face = state.at[unit], stakes.faces[unit]
        if at > LAST_BOX and at != hex and face.move:
            cost = stakes.atlas.march(kit.units[unit].make.gait, hex)[at]
            if cost < NO_WAY and (away := cost / (face.move * POINT * stakes.impulses(unit))) <= turns:
                total += face.combat * FADING**away * (0.5 if at in kit.objectives else 1)
    return total
