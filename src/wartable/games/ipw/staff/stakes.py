"""What each unit and objective is worth to one side, at this point of the game."""

from collections.abc import Iterable
from functools import cached_property

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.counters import Face
from wartable.games.ipw.rules import impulses, losses
from wartable.games.ipw.sides import ENEMY, SIDES, Side
from wartable.games.ipw.staff.atlas import atlas_for
from wartable.games.ipw.staff.weights import Weights
from wartable.games.ipw.state import BROKEN, State


class Stakes:
    def __init__(self, state: State, side: Side, weights: Weights) -> None:
        self.state, self.side, self.enemy, self.weights = state, side, ENEMY[side], weights
        self.kit = kit = state.kit
        self.atlas = atlas_for(kit.theatre)
        # The player turns that each side has yet to begin.
        self.turns_left = {each: kit.turns - state.turn + (state.phasing == kit.first != each) for each in SIDES}
        self.last_impulse = not impulses.has_impulse(state, state.impulse + 1)
        to_come = sum(self.turns_left.values()) + 0.5 * (not self.last_impulse)
        self.future = min(1.0, to_come / weights.horizon)
        self.urgency = 1 - (1 - weights.early) * min(1.0, to_come / (2 * weights.horizon))
        self._prices: dict[UnitNumber, tuple[float, float, float]] = {}

    def prices(self, unit: UnitNumber) -> tuple[float, float, float]:
        """What its owner loses by a survival roll, by a hit, and by its elimination."""
        if unit not in self._prices:
            counter, whole, broken = self.kit.units[unit], self.worth(unit), self.breakage(unit)
            hit, lost = (whole - broken, whole - broken) if self.state.broken(unit) else (broken, whole)
            self._prices[unit] = hit * max(0, 6 - counter.stamina) / 6, hit, lost
        return self._prices[unit]

    def use(self, unit: UnitNumber) -> float:
        """What it is worth to have the unit, with most of the war to come."""
        counter, weights = self.kit.units[unit], self.weights
        face = counter.make.faces[0]
        use = weights.wings * (face.air_superiority + face.strike) + weights.strength * face.combat
        return use + (weights.body * counter.land + weights.source * (counter.make.role == "source"))

    def worth(self, unit: UnitNumber) -> float:
        """On its effective side."""
        return losses.bounty(self.kit, unit) + self.future * self.use(unit)

    def frailty(self, unit: UnitNumber) -> float:
        """The share of its worth that a unit loses by breaking: more for one that is slow to recover."""
        counter = self.kit.units[unit]
        return 0.1 if counter.make.role else 0.55 - 0.07 * min(6, counter.stamina)

    def breakage(self, unit: UnitNumber) -> float:
        return self.future * self.worth(unit) * self.frailty(unit)

    @cached_property
    def faces(self) -> list[Face]:
        """By unit, the side that is up."""
        return [
            unit.make.faces[status & BROKEN] for unit, status in zip(self.kit.units, self.state.status, strict=True)
        ]

    def defence(self, units: Iterable[UnitNumber], hex: Hex, origins: tuple[Hex, ...] = ()) -> int:
        """Their strength if they were attacked in a hex."""
        return sum([self.faces[unit].combat * self.atlas.cover(self.state, unit, hex, origins) for unit in units])

    def points(self, hex: Hex, side: Side) -> float:
        """What it is worth now to a side to stand in a hex."""
        objective = self.kit.objectives.get(hex)
        return objective.points[side] * self.urgency if objective else 0.0

    def swing(self, hex: Hex) -> float:
        """What hangs on who holds a hex."""
        objective = self.kit.objectives.get(hex)
        return sum(objective.points.values()) * self.urgency if objective else 0.0

    def grounded(self, hex: Hex, side: Side) -> float:
        """The worth of a side's aircraft that are parked in a hex."""
        return sum(self.prices(unit)[2] for unit in self.parked[side].get(hex, ()))

    @cached_property
    def parked(self) -> dict[Side, dict[Hex, list[UnitNumber]]]:
        state = self.state
        found: dict[Side, dict[Hex, list[UnitNumber]]] = {side: {} for side in SIDES}
        for side in SIDES:
            for unit in self.kit.aircraft[side]:
                if state.at[unit] > LAST_BOX and unit not in state.flying:
                    found[side].setdefault(state.at[unit], []).append(unit)
        return found

    def on_map(self, side: Side) -> list[UnitNumber]:
        at = self.state.at
        return [unit for unit in self.kit.armies[side] if at[unit] > LAST_BOX]

    def impulses(self, unit: UnitNumber) -> int:
        """In which the unit can act in each of its turns."""
        return max(1 if each.echelon else each.level or 1 for each in impulses.doctrines(self.state, unit))

    def provokes(self, ours: Iterable[UnitNumber], theirs: Iterable[UnitNumber]) -> bool:
        """Whether a fight between these would bring on a roll for world war. The staff never starts one."""
        units = self.kit.units
        return len(self.state.intervened) > 1 and all(any(units[n].superpower for n in each) for each in (ours, theirs))
