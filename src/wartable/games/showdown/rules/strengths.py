"""8.1.2, 8.2.1 to 8.2.3: totals, the terrain row and the column. The preview and the roll both come from here."""

from collections.abc import Sequence
from functools import lru_cache

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import MarkerId, UnitNumber
from wartable.games.showdown.kit.table import Code, TerrainRow
from wartable.games.showdown.sides import ENEMY, PAKISTAN
from wartable.games.showdown.state import State

HARMLESS_IN_BOMBARDMENT: tuple[Code, ...] = ("Ae", "A1", "A2", "A3", "Ex")


def terrain_row(state: State, hex: Hex, attackers: Sequence[UnitNumber]) -> TerrainRow:
    """8.2.2-d: the best for the defender of the hex's terrains and, but in a bombardment, the hexsides.

    10.4.1-c: only the attackers' being mountain units changes it.
    """
    kit = state.kit
    if not attackers:
        return _best_row(kit, hex, "8.1.2-c", False, None)
    crossing = None
    if hex in kit.going.rivers_at and all(grid.hexside(state.at[unit], hex) in kit.going.rivers for unit in attackers):
        if any(_bridged(state, unit, hex) for unit in attackers):
            crossing = TerrainRow(kit.key["bridge"].row, "all attack over a river, one by a bridge", "8.2.2-c")
        else:
            crossing = TerrainRow(kit.key["river"].row, "all attack over an unbridged river", "8.2.2-b")
    return _best_row(kit, hex, "8.2.2-a", all(map(kit.climbs.__getitem__, attackers)), crossing)


@lru_cache(maxsize=4096)
def _best_row(kit: Kit, hex: Hex, rule: str, mountain_troops: bool, crossing: TerrainRow | None) -> TerrainRow:
    rows = [
        TerrainRow(met.row, met.name, rule)
        if met is printed
        else TerrainRow(met.row, "mountain, as clear to mountain units", "10.4.1-b")
        for met, printed in zip(kit.going.as_met(hex, mountain_troops), kit.going.terrains[hex], strict=True)
    ]
    return max((row for row in (*rows, crossing) if row and row.id), key=lambda row: kit.shelter[row.id])


def _bridged(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """14.2-l: a temporary bridge counts for a Pakistani attack alone."""
    if state.bridge_stands(grid.hexside(state.at[unit], hex)):
        return True
    return state.side_of(unit) == PAKISTAN and state.temporary_over(state.at[unit], hex) is not None


def defense(state: State, unit: UnitNumber) -> int:
    """8.2.3-a: doubled in a fortification."""
    return state.face(unit).defense * (2 if state.at[unit] in state.kit.going.forts else 1)


def attacking_value(state: State, marker: MarkerId, hex: Hex) -> int:
    """8.2.3-b: halved against a fortification."""
    return state.kit.markers.values[marker] // (2 if hex in state.kit.going.forts else 1)


def bombardment_effect(state: State, hex: Hex, code: Code) -> Code:
    """8.1.3-a: what a result comes to in a bombardment."""
    if code == "(A)":
        return code if state.beside(hex, ENEMY[state.side_of(state.index.occupant[hex])]) else "NE"
    return "NE" if code in HARMLESS_IN_BOMBARDMENT else code
