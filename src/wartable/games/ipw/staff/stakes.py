"""What each unit and objective is worth to one side, at this point of the game."""

from collections.abc import Iterable
from functools import cached_property

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import impulses
from wartable.games.ipw.sides import ENEMY, SIDES, Side
from wartable.games.ipw.staff.atlas import atlas_for
from wartable.games.ipw.staff.prices import Losses, prices_at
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
        self._prices = prices_at(kit, weights, self.future, self.urgency)
        self.losses = self._prices.losses
        # By unit, the side that is up.
        self.faces = [sides[status & BROKEN] for sides, status in zip(kit.faces, state.status, strict=True)]

    def prices(self, unit: UnitNumber) -> Losses:
        return self.losses[unit][self.state.status[unit] & BROKEN]

    def breakage(self, unit: UnitNumber) -> float:
        """What a unit loses by breaking."""
        return self._prices.breakage[unit]

    def defence(self, units: Iterable[UnitNumber], hex: Hex, origins: tuple[Hex, ...] = ()) -> int:
        """Their strength if they were attacked in a hex."""
        cover, counters, total = self.atlas.cover(hex, origins), self.kit.units, 0
        for unit in units:
            total += self.faces[unit].combat * cover[counters[unit].mounted]
        return total

    def points(self, hex: Hex, side: Side) -> float:
        """What it is worth now to a side to stand in a hex."""
        return self._prices.points[side].get(hex, 0.0)

    def swing(self, hex: Hex) -> float:
        """What hangs on who holds a hex."""
        return self._prices.swings.get(hex, 0.0)

    def grounded(self, hex: Hex, side: Side) -> float:
        """The worth of a side's aircraft that are parked in a hex."""
        parked = self.parked[side].get(hex)
        return sum([self.prices(unit)[2] for unit in parked]) if parked else 0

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
        if self.kit.most_impulses[self.kit.units[unit].side] == 1:
            return 1
        return max(1 if each.echelon else each.level or 1 for each in impulses.doctrines(self.state, unit))

    def provokes(self, ours: Iterable[UnitNumber], theirs: Iterable[UnitNumber]) -> bool:
        """Whether a fight between these would bring on a roll for world war. The staff never starts one."""
        units = self.kit.units
        return len(self.state.intervened) > 1 and all(any(units[n].superpower for n in each) for each in (ours, theirs))
