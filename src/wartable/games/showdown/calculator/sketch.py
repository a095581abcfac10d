"""A position of seven hexes, with just the components that a combat reads."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.hexmap import Ground, HexMap
from wartable.games.showdown.kit import Kit, Numbers
from wartable.games.showdown.kit.counters import Face, Marker, MarkerSheet, Unit
from wartable.games.showdown.kit.table import CombatTable
from wartable.games.showdown.kit.terrain import Going, read_key
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.state import Combat, Index, Placed, State
from wartable.packs.numbers import read_numbers
from wartable.packs.pack import Pack

TARGET = 505
RING = grid.around(TARGET)


class Charts:
    def __init__(self, pack: Pack) -> None:
        pack.check_game("showdown")
        self.table = CombatTable(pack)
        self.key = key = read_key(pack, self.table)
        # 8.2.3 holds even where the key has no row for one.
        key.setdefault("fortification", replace(key["river"], id="fortification", kind="overlay", row=""))
        self.numbers = read_numbers(pack, "numbers.csv", Numbers)
        self.shelter = {row: self.table.shelter(row) for row in self.table.tops}


class _Map(HexMap):
    def __init__(self, terrain: str, features: tuple[str, ...], crossing: tuple[str, ...]) -> None:
        self.ground = dict.fromkeys(RING, Ground("clear", "", (), (0, 0)))
        self.ground[TARGET] = Ground(terrain, "", features, (0, 0))
        self.sides = {grid.hexside(TARGET, hex): crossing for hex in RING}


@lru_cache(maxsize=256)
def going(charts: Charts, terrain: str, features: tuple[str, ...], crossing: tuple[str, ...]) -> Going:
    """`crossing` lies on every side of the target."""
    return Going(_Map(terrain, features, crossing), charts.key, sorted((TARGET, *RING)))


class _Markers(MarkerSheet):
    def __init__(self, values: Sequence[int]) -> None:
        self.kinds = {str(value): Marker(str(value), "support", value, None, False) for value in values}
        self.values = {id: marker.value for id, marker in self.kinds.items()}


class _Kit(Kit):
    def __init__(self, charts: Charts, going: Going, units: list[Unit], markers: Sequence[int]) -> None:
        self.table, self.key, self.numbers, self.shelter = charts.table, charts.key, charts.numbers, charts.shelter
        self.going, self.neighbours = going, going.neighbours
        self.units, self.markers = units, _Markers(markers)
        self.climbs = [unit.type == "mountain" for unit in units]
        self.sams = {side: [] for side in SIDES}


def unit(name: str, side: Side, strength: int, mountain: bool = False) -> Unit:
    faces = (Face(strength, strength, 0),) * 2
    type = "mountain" if mountain else "infantry"
    return Unit(name, side, type, "division", False, faces, True, 0, False, False, grid.NOWHERE, "owner")


def position(charts: Charts, going: Going, defender: Unit, beside: Sequence[Unit], markers: Sequence[int]) -> State:
    """India attacks. Unit 0 defends, and the others stand round it."""
    units = [defender, *beside]
    state = State(
        turn=1,
        last_turn=1,
        phasing=INDIA,
        phase="combat",
        at=[TARGET, *RING[: len(beside)]],
        steps=[1] * len(units),
        status=[0] * len(units),
        pools={},
        hands={INDIA: (), PAKISTAN: ()},
        spent={},
        stocks={},
        strikes={},
    )
    state.kit = _Kit(charts, going, units, markers)
    state.index = Index({hex: n for n, hex in enumerate(state.at)}, {}, {})
    return state


def combat(attackers: int, markers: Sequence[tuple[Side, int]]) -> Combat:
    """With its markers face up, and no more to come."""
    placed = tuple(Placed(side, str(value)) for side, value in markers)
    return Combat(TARGET, 0, tuple(range(1, attackers + 1)), placed, revealed=True, steps_taken=4)
