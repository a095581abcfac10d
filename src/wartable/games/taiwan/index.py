"""The index of stacks and zones of control that is kept beside a position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber, Units
from wartable.games.taiwan.kit.island import Bridges
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.sides import ENEMY, SIDES, Side

if TYPE_CHECKING:
    from wartable.games.taiwan.state import State


class Index:
    """Which ground units stand where, their zones of control, and what each ship carries. `State` alone changes it."""

    __slots__ = ("exerting", "fallen", "holds", "stacks", "zones")

    def __init__(
        self,
        stacks: dict[Place, Units],
        holds: dict[UnitNumber, Units],
        exerting: dict[Hex, Side],
        zones: dict[Side, bytearray],
        fallen: Bridges,
    ) -> None:
        self.fallen = fallen  # the destroyed bridges
        self.stacks = stacks  # in hexes and areas; a land area may hold both sides
        self.holds = holds  # the cargo of each ship that has any
        self.exerting = exerting
        self.zones = zones  # to a side, by hex: the number of enemy zones

    def copy(self) -> Index:
        zones = {side: self.zones[side].copy() for side in SIDES}
        return Index(self.stacks.copy(), self.holds.copy(), self.exerting.copy(), zones, self.fallen)

    @classmethod
    def of(cls, state: State) -> Index:
        index = cls({}, {}, {}, {side: bytearray(state.kit.island.size) for side in SIDES}, state.fallen_bridges())
        for unit, place in enumerate(state.at):
            if state.kit.units[unit].kind == "ground":
                index.stacks[place] = (*index.stacks.get(place, ()), unit)
        for unit, ship in sorted(state.aboard.items()):
            if state.kit.units[unit].kind != "air":
                index.holds[ship] = (*index.holds.get(ship, ()), unit)
        for place in index.stacks:
            index.rezone(state, place)
        return index

    def rezone(self, state: State, hex: Place) -> None:
        """S8.2-a, S8.4.1-g."""
        kit, stack = state.kit, self.stacks.get(hex, ())
        free = stack and hex > LAST_AREA and hex not in state.clearing
        strong = free and state.weight(state.troops(stack)) >= kit.numbers.zone_points * HALVES
        now = kit.units[stack[0]].side if strong else None
        if now == (before := self.exerting.get(hex)):
            return
        for side, change in ((before, -1), (now, 1)):
            if side:
                for near in kit.island.zone_of_control[hex]:
                    if not (self.fallen and kit.island.severed(hex, near, self.fallen)):
                        self.zones[ENEMY[side]][near] += change
        if now:
            self.exerting[hex] = now
        else:
            del self.exerting[hex]
