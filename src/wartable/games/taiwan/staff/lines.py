"""Where a side is in supply, and where the enemy's lines can be cut."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import access, supply
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import PRC, Nation, Side
from wartable.games.taiwan.state import State

if TYPE_CHECKING:
    from wartable.games.taiwan.staff.stakes import Stakes

TRIED = 4  # the hexes in which a cut is tried


class Lines:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.state = stakes, stakes.state
        self.network = Network(stakes.state, stakes.side)
        self._fed: dict[Nation, set[Hex]] = {}
        self._relayed: dict[UnitNumber, set[Hex]] = {}

    @cached_property
    def _harbours(self) -> set[Hex]:
        """The PRC brings its supply with it to a port that it takes."""
        state, island, side = self.state, self.stakes.kit.island, self.stakes.side
        if side != PRC or supply.blockaded(state, side):
            return set()
        return {hex for hex in island.ports if not access.shut_coast(state, side, hex)}

    def fed(self, nation: Nation) -> set[Hex]:
        if nation not in self._fed:
            self._fed[nation] = {*self.network.coverage(nation)}
        return self._fed[nation]

    def feeds(self, unit: UnitNumber, place: Place) -> bool:
        if place <= LAST_AREA or place in self.fed(self.stakes.kit.units[unit].nation):
            return True
        if unit not in self._relayed:
            self._relayed[unit] = {*self.network.covered_by(self.network.relays(unit))}
        return place in self._relayed[unit]

    def hunger(self, unit: UnitNumber, place: Place) -> float:
        """What it costs a unit to be in a place. Nothing, for the PRC, until it has a source to keep close to."""
        stakes = self.stakes
        if self.feeds(unit, place) or place in self._harbours or (stakes.side == PRC and not self.fed("PRC")):
            return 0
        return stakes.weights.hunger * stakes.strength(unit) * (not stakes.last_turn)

    def can_keep(self, unit: UnitNumber) -> bool:
        """Whether a unit that is sent to the island could be supplied anywhere on it."""
        state, counter = self.state, self.stakes.kit.units[unit]
        if counter.side == PRC:
            return not supply.blockaded(state, PRC)
        hqs = [hq for hq in state.kit.hqs[counter.side] if "usmc" in state.kit.units[hq].traits]
        own_hq = "usmc" in counter.traits and any(state.at[hq] > LAST_AREA or hq == unit for hq in hqs)
        return own_hq or bool(self.fed(counter.nation))


def _lines(state: State, side: Side, units: list[UnitNumber]) -> dict[UnitNumber, tuple[Hex, ...]]:
    network = Network(state, side)
    return {unit: line.path for unit in units if (line := network.line(unit, state.at[unit]))}


def cuts(stakes: Stakes, reach: dict[UnitNumber, set[Place]]) -> dict[Hex, float]:
    """The hexes in reach of our units that would leave some of the enemy's without supply, and the worth of that."""
    state, troops = stakes.state, stakes.ashore(stakes.enemy)
    lines, traffic = _lines(state, stakes.enemy, troops), Counter[Hex]()
    for unit, path in lines.items():
        traffic.update(dict.fromkeys(path[1:], state.face(unit).attack))
    takers = {hex: unit for unit in sorted(reach, key=stakes.strength) for hex in traffic.keys() & reach[unit]}
    found = {}
    for hex in sorted(takers, key=lambda hex: (-traffic[hex], hex))[:TRIED]:
        trial = stakes.trial()
        trial.place(takers[hex], hex)
        if lost := lines.keys() - _lines(trial, stakes.enemy, troops).keys():
            found[hex] = min(stakes.weights.stranglehold, stakes.weights.hunger * sum(map(stakes.strength, lost)))
    return found
