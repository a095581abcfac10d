"""What units and objectives are worth, in victory points, at one stage of a war."""

from functools import lru_cache

from wartable.board.grid import Hex
from wartable.games.ipw.kit import Kit, Unit
from wartable.games.ipw.rules import losses, strengths
from wartable.games.ipw.sides import SIDES
from wartable.games.ipw.staff.weights import Weights

Losses = tuple[float, float, float]  # by a survival roll, by a hit, and by elimination


def use(counter: Unit, weights: Weights) -> float:
    """What it is worth to have the unit, with most of the war to come."""
    face = counter.make.faces[0]
    ratings = weights.wings * (face.air_superiority + face.strike) + weights.strength * face.combat
    return ratings + (weights.body * counter.land + weights.source * (counter.make.role == "source"))


def frailty(counter: Unit) -> float:
    """The share of its worth that a unit loses by breaking: more for one that is slow to recover."""
    return 0.1 if counter.make.role else 0.55 - 0.07 * min(6, counter.stamina)


class Prices:
    def __init__(self, kit: Kit, weights: Weights, future: float, urgency: float) -> None:
        self.breakage: list[float] = []  # by unit
        self.losses: list[tuple[Losses, Losses]] = []  # by unit: effective, broken
        for unit, counter in enumerate(kit.units):
            whole = losses.bounty(kit, unit) + future * use(counter, weights)
            share = min(0.8, frailty(counter) * weights.breakage)
            broken, fails = future * whole * share, max(0, 6 - counter.stamina)
            rest = whole - broken
            self.breakage.append(broken)
            self.losses.append(((broken * fails / 6, broken, whole), (rest * fails / 6, rest, rest)))
        points = {hex: objective.points for hex, objective in kit.objectives.items()}
        strong = {hex: strengths.cover(kit.theatre, False, hex, ())[0] > 1 for hex in points}
        felt = {hex: urgency + weights.fortress * future * strong[hex] for hex in points}
        self.points = {side: {hex: points[hex][side] * felt[hex] for hex in points} for side in SIDES}
        self.swings: dict[Hex, float] = {hex: sum(points[hex].values()) * felt[hex] for hex in points}


prices_at = lru_cache(maxsize=256)(Prices)
