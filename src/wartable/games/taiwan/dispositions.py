"""Where the automatic set-up puts a piece, among the places that `rules/setup.py` allows."""

from __future__ import annotations

from functools import lru_cache, partial

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.island import Island
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import boarding, scoring
from wartable.games.taiwan.state import State

Spot = Place | boarding.Board


@lru_cache(maxsize=32)
def _threatened(island: Island) -> list[Hex]:
    western = [hex for hex in island.beaches & island.in_play if island.coast[hex] != "east"]
    return western or island.open_land


@lru_cache(maxsize=4096)
def _from_the_beaches(island: Island, hex: Hex) -> int:
    return min(grid.distance(hex, beach) for beach in _threatened(island))


def best(state: State, unit: UnitNumber, options: list[Spot]) -> Spot:
    """Troops guard the ports and cities nearest the western beaches. Marines and ships are made ready to land."""
    kit, counter = state.kit, state.kit.units[unit]
    hexes = [spot for spot in options if isinstance(spot, int) and spot > LAST_AREA]
    if counter.kind == "ship" or not hexes:
        off_the_map = [spot for spot in options if not isinstance(spot, int) or spot <= LAST_AREA]
        return off_the_map[-1] if off_the_map else hexes[0]
    island = kit.island
    beaches, danger = _threatened(island), partial(_from_the_beaches, island)
    if counter.kind == "helicopter":
        return max(hexes, key=lambda hex: (max(grid.distance(hex, b) for b in beaches) <= counter.range, danger(hex)))

    if counter.kind == "supply":  # by the beaches that no other source serves
        sources = [
            *island.urban,
            *(state.at[other] for other in kit.supply[counter.side] if state.at[other] > LAST_AREA),
        ]
        return max(
            hexes, key=lambda hex: min((grid.distance(hex, at) for at in sources), default=0) - 2 * abs(danger(hex) - 2)
        )

    def worth(hex: Hex) -> float:
        port = hex in island.ports and island.coast[hex] != "east"
        guarded = bool(state.stack(hex, counter.side)) or hex not in island.in_play
        return 4 * port + scoring.worth_of_place(kit, hex) / 2 - danger(hex) - 6 * guarded

    return max(hexes, key=worth)
