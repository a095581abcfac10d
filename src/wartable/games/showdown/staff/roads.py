"""Marching distances over the map as it is now: blown bridges, temporary ones, and the enemy in the way."""

from collections.abc import Iterable

from wartable.board.grid import NOWHERE, Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.staff.fields import Field, Flood, Gait
from wartable.games.showdown.staff.stakes import Stakes

DETAILED = 3  # turns of marching, beyond which the printed map is guide enough
HINDRANCE = 1.3  # how much longer such a march is taken to be

Survey = dict[Hex, dict[Gait, Field]]  # by goal


def tolls_for(hazards: bytearray, zone: int, unit: int) -> bytearray:
    """By hex: one price for an enemy zone, and another for an enemy unit."""
    return hazards.translate(bytes([0]) + bytes([zone]) * (BLOCKED - 1) + bytes([unit]) * BLOCKED)


class Roads:
    def __init__(self, stakes: Stakes, survey: Survey | None = None) -> None:
        """An earlier `survey` holds while the enemy and the bridges stay as they were."""
        self._stakes = stakes
        hazards = stakes.state.index.hazards[stakes.side]
        self.tolls = tolls_for(hazards, stakes.weights.zone_delay, stakes.weights.unit_delay)
        self.survey: Survey = {} if survey is None else survey

    def look_toward(self, goals: Iterable[Hex]) -> None:
        """Survey the ways to goals that will be wanted: many cost little more than one."""
        stakes = self._stakes
        state, atlas = stakes.state, stakes.atlas
        goals = [goal for goal in dict.fromkeys(goals) if goal not in self.survey]
        if not goals or not stakes.ours:
            return
        marchers = {stakes.gaits[unit]: unit for unit in stakes.ours}
        ways = [atlas.ways(state, unit, backwards=True) for unit in marchers.values()]
        floods = []
        for goal in goals:
            ends, barred = [goal], NOWHERE
            if state.unit_at(goal, stakes.enemy) is not None:
                ring, barred = atlas.beside[goal], goal
                ends = [hex for hex in ring if state.unit_at(hex, stakes.side) is None] or list(ring)
            floods += [Flood(each, ends, barred) for each in ways]
        fields = iter(zip(floods, atlas.lattice.floods(floods, [self.tolls]), strict=True))
        for goal in goals:
            self.survey[goal] = {gait: self._ringed(*next(fields)) for gait in marchers}

    def _ringed(self, flood: Flood, field: Field) -> Field:
        """A unit beside an enemy goal has arrived, though no other can join it there."""
        if not flood.barred:
            return field
        costs = bytearray(field)
        for hex in self._stakes.atlas.beside[flood.barred]:
            costs[hex] = 0
        return bytes(costs)

    def field(self, unit: UnitNumber, goal: Hex) -> Field:
        """The cost to a goal or, if the enemy holds it, to a free hex beside it."""
        if goal not in self.survey:
            self.look_toward([goal])
        return self.survey[goal][self._stakes.gaits[unit]]

    def turns(self, units: list[UnitNumber], goal: Hex) -> list[float]:
        stakes = self._stakes
        printed, at, gaits, budgets = stakes.marches(goal), stakes.state.at, stakes.gaits, stakes.budgets
        if goal not in self.survey and any(0 < printed[unit] <= DETAILED for unit in units):
            self.look_toward([goal])
        fields = self.survey.get(goal, {})
        return [
            fields[gaits[unit]][at[unit]] / budgets[unit]
            if 0 < printed[unit] <= DETAILED
            else printed[unit] * HINDRANCE
            for unit in units
        ]
