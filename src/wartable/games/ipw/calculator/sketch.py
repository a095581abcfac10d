"""A position of seven hexes, with just the components that a battle or a strike reads."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.hexmap import Ground
from wartable.games.ipw.kit import Kit, Unit
from wartable.games.ipw.kit.counters import Face, Make
from wartable.games.ipw.kit.tables import Tables
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.sides import INDIA, SIDES, Side
from wartable.games.ipw.state import BROKEN, Index, State

TARGET = 505
RING = grid.around(TARGET)


class Piece(NamedTuple):
    name: str
    side: Side
    make: Make
    hex: Hex = TARGET
    broken: bool = False


class Patch(Theatre):
    """`crossing` lies on every side of the target, which has something in it to strike."""

    def __init__(
        self, tables: Tables, terrain: str = "sea", features: tuple[str, ...] = (), crossing: tuple[str, ...] = ()
    ) -> None:
        self.tables = tables
        self.ground = {TARGET: Ground(terrain, "", features, (0, 0))}
        self.terrain = {TARGET: tables.key[terrain]}
        self.sides = {grid.hexside(TARGET, hex): crossing for hex in RING}
        self.works = frozenset([TARGET])


class _Kit(Kit):
    def __init__(self, theatre: Patch, units: list[Unit]) -> None:
        self.theatre, self.tables, self.numbers = theatre, theatre.tables, theatre.tables.numbers
        self.units, self.faces = units, [unit.make.faces for unit in units]
        self.aircraft = {side: [] for side in SIDES}  # none is parked


def make(strength: int, *categories: str, type: str = "", flies: bool = False, countermeasures: int = 0) -> Make:
    """The strength is that of whichever face is up, and serves as every rating."""
    face = Face(strength, True, 1, strength, strength)
    return Make(
        id=type,
        type=type,
        domain="air" if flies else "land",
        gait="foot",
        categories=frozenset(categories),
        fires_within=0,
        role="",
        size="",
        faces=(face, face),
        standoff=False,
        provenance="owner",
        countermeasures=countermeasures,
    )


def _unit(piece: Piece) -> Unit:
    return Unit(
        id=piece.name,
        name=piece.name,
        nation=piece.side,
        make=piece.make,
        place=piece.hex,
        turn=0,
        intervenes=False,
        provenance="owner",
        friendly_country=frozenset([TARGET]),
        doctrine={},
        may_react=False,
        extended_zone=False,
        standoff=False,
        stamina=0,
    )


def position(patch: Patch, pieces: Sequence[Piece]) -> State:
    """India attacks. A piece's place in the list is its unit's number."""
    units = [*map(_unit, pieces)]
    state = State(
        turn=1,
        phasing=INDIA,
        at=[piece.hex for piece in pieces],
        status=[BROKEN * piece.broken for piece in pieces],
        reactions=[],
        flying={n: TARGET for n, unit in enumerate(units) if unit.aircraft},
        points={},
        specials={},
    )
    stacks: dict[Hex, tuple[int, ...]] = {}
    for n, unit in enumerate(units):
        if unit.land:
            stacks[unit.place] = (*stacks.get(unit.place, ()), n)
    state.kit, state.index = _Kit(patch, units), Index(stacks, {}, {})
    return state
