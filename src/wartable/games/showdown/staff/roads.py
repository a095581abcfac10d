"""Marching distances over the map as it is now: blown bridges, temporary ones, and the enemy in the way."""

from wartable.ai.fields import FAR, Field, flood
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.staff.atlas import Gait
from wartable.games.showdown.staff.stakes import Stakes

DETAILED = 3  # turns of marching, beyond which the printed map is guide enough
HINDRANCE = 1.3  # how much longer such a march is taken to be


class Roads:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        zone, unit = stakes.weights.zone_delay, stakes.weights.unit_delay
        delays = bytes([0, *[zone] * (BLOCKED - 1), *[unit] * BLOCKED])
        self.tolls = stakes.state.index.hazards[stakes.side].translate(delays)
        self._fields: dict[tuple[Hex, Gait], Field] = {}

    def field(self, unit: UnitNumber, goal: Hex) -> Field:
        """The cost to a goal, known at least as far out as the unit. If the enemy holds it, to a free hex beside it."""
        stakes = self._stakes
        state, atlas = stakes.state, stakes.atlas
        gait = atlas.gaits[unit][state.steps[unit]]
        field = self._fields.get((goal, gait))
        if field is None or field[state.at[unit]] == FAR:
            ring: tuple[Hex, ...] = ()
            ends, tolls = [goal], self.tolls.copy()
            if state.unit_at(goal, stakes.enemy) is not None:
                ring, tolls[goal] = atlas.beside[goal], BLOCKED
                ends = [hex for hex in ring if state.unit_at(hex, stakes.side) is None] or list(ring)
            marchers = [
                state.at[other]
                for other in stakes.ours
                if other == unit
                or (atlas.gaits[other][state.steps[other]] == gait and stakes.turns(other, goal) <= DETAILED)
            ]
            until = [hex for hex in marchers if hex not in ring] or ends
            field = self._fields[goal, gait] = flood(atlas.steps(state, unit, backwards=True), ends, tolls, until)
            for hex in ring:
                field[hex] = 0
        return field

    def turns(self, unit: UnitNumber, goal: Hex) -> float:
        state, printed = self._stakes.state, self._stakes.turns(unit, goal)
        if not 0 < printed <= DETAILED:
            return printed * HINDRANCE
        return self.field(unit, goal)[state.at[unit]] / max(1, 2 * state.face(unit).move)
