"""A Showdown position, and the indexes beside it."""

from typing import Literal

from msgspec import Struct

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex, Hexside
from wartable.board.reach import BLOCKED, StepsByHex
from wartable.engine.state import GameState
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import Face, MarkerId, UnitNumber
from wartable.games.showdown.kit.table import Code
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side

Phase = Literal["setup", "markers", "release", "movement", "bombardment", "combat", "mobile_movement", "mobile_combat"]

PHASE_NAMES: dict[Phase, str] = {
    "setup": "Set-up",
    "markers": "Support Markers",
    "release": "Nuclear Release",
    "movement": "Movement",
    "bombardment": "Bombardment",
    "combat": "Combat",
    "mobile_movement": "Mobile Movement",
    "mobile_combat": "Mobile Combat",
}

# A unit's status is a sum of these.
MOVED = 1  # this player turn
ATTACKED = 2  # this player turn
ADVANCED = 4  # this player turn
DISPLACED = 8  # in its own player turn
TARGETED = 16  # was attacked or bombarded in this phase
PINNED = 32  # an engineer that tried a repair in this phase
FIRED = 64  # a SAM, until a combat phase closes
REPAIRED = 128  # an engineer that tried a repair in this game turn
BRIDGED = 256  # an engineer that laid or kept a temporary bridge in this game turn
LAID = 512  # an engineer that laid one in this game turn
ABSENT = 1024  # not in this scenario

STATUS_NAMES = {
    "moved": MOVED,
    "attacked": ATTACKED,
    "advanced": ADVANCED,
    "displaced": DISPLACED,
    "targeted": TARGETED,
    "pinned": PINNED,
    "fired": FIRED,
    "repaired": REPAIRED,
    "bridged": BRIDGED,
    "laid": LAID | BRIDGED,
}


class Move(Struct, frozen=True):
    """The move in progress. On a friend's hex, the unit's own entry in `at` stays at its last vacant hex."""

    unit: UnitNumber
    hex: Hex
    left: int  # half points
    begun: bool = False


class Placed(Struct, frozen=True):
    side: Side
    marker: MarkerId
    shot_down: bool = False


class Combat(Struct, frozen=True):
    """The attack in progress. A bombardment has no attackers."""

    hex: Hex
    defender: UnitNumber
    attackers: tuple[UnitNumber, ...]
    placed: tuple[Placed, ...] = ()
    revealed: bool = False
    steps_taken: int = 0  # of the four in 8.2.1-b
    die: int = 0
    result: Code | None = None


class TemporaryBridge(Struct, frozen=True):
    engineer: UnitNumber
    side: Hexside


class Outlets(Struct):
    """For each unit that began a movement phase free to move: a hex within its reach, or its own if none is known."""

    occasion: object  # the phase and its bridges. Enemy units and strengths do not change within one
    hexes: dict[UnitNumber, Hex]


class Ways(Struct):
    """What play has made of the ground."""

    occasion: object  # its bridges and irradiated hexes
    steps: dict[tuple[Side, bool], StepsByHex]  # as they are wanted, by side and for mountain troops


class Notes:
    """What the rules have worked out on request. It is true of a position without being determined by it."""

    __slots__ = ("outlets", "ways")

    # Copies may share these.
    outlets: Outlets | None
    ways: Ways | None


class Index(Notes):
    """Who stands where. `State.place` alone changes it."""

    __slots__ = ("hazards", "held", "occupant")

    def __init__(
        self,
        occupant: dict[Hex, UnitNumber],
        held: dict[Side, int],
        hazards: dict[Side, bytearray],
        outlets: Outlets | None = None,
        ways: Ways | None = None,
    ) -> None:
        self.outlets, self.ways = outlets, ways
        self.occupant = occupant
        self.held = held  # a side's hexes, as `Kit.bits`
        self.hazards = hazards  # to a side, by hex: the number of enemy zones, plus BLOCKED for an enemy unit

    def copy(self) -> "Index":
        hazards: dict[Side, bytearray] = {INDIA: self.hazards[INDIA].copy(), PAKISTAN: self.hazards[PAKISTAN].copy()}
        return Index(self.occupant.copy(), self.held.copy(), hazards, self.outlets, self.ways)

    @classmethod
    def of(cls, state: "State") -> "Index":
        index = cls({}, dict.fromkeys(SIDES, 0), {side: bytearray(state.kit.going.size) for side in SIDES})
        for unit, hex in enumerate(state.at):
            if hex:
                index.shift(state.kit, unit, NOWHERE, hex)
        return index

    def shift(self, kit: Kit, unit: UnitNumber, old: Hex, new: Hex) -> None:
        """6.0-a to 6.0-d: a zone of control covers all six neighbours, whatever they hold."""
        counter = kit.units[unit]
        hazards, held = self.hazards[ENEMY[counter.side]], self.held[counter.side]
        if old:
            del self.occupant[old]
            held ^= kit.bits[old]
            hazards[old] -= BLOCKED
            for near in kit.neighbours[old] if counter.zone else ():
                hazards[near] -= 1
        if new:
            assert new not in self.occupant, "5.3-a: one unit to a hex"
            self.occupant[new] = unit
            held ^= kit.bits[new]
            hazards[new] += BLOCKED
            for near in kit.neighbours[new] if counter.zone else ():
                hazards[near] += 1
        self.held[counter.side] = held


class _Beside:
    __slots__ = ()

    kit: Kit
    index: Index


class State(_Beside, GameState, kw_only=True):
    turn: int
    last_turn: int  # where the end marker stands
    phasing: Side
    phase: Phase
    announced: bool = False  # the phase has its heading in the log
    moves_begun: bool = False  # a unit has moved in this phase

    # By unit number
    at: list[Hex]  # NOWHERE before set-up and after elimination
    steps: list[int]
    status: list[int]

    placements: int = 0  # set-up turns taken: one Pakistani, two Indian, and round again
    automatic: tuple[Side, ...] = ()  # who has left the rest of the set-up to the scenario's plan

    # Support markers, weakest first
    pools: dict[Side, tuple[MarkerId, ...]]  # all that have not been shot down
    hands: dict[Side, tuple[MarkerId, ...]]  # allotted and unspent; secret
    spent: dict[Side, tuple[MarkerId, ...]]  # revealed in this game turn
    handpicked: tuple[Side, ...] = ()  # whose hand, in this game turn, a scenario has not made of the weakest
    bombarded: tuple[Hex, ...] = ()  # once for each marker in this phase

    stocks: dict[Side, int]  # nuclear markers left; secret, and absent until rolled
    strikes: dict[Side, int]  # nuclear markers played
    released: bool = False
    irradiated: tuple[Hex, ...] = ()

    blown: tuple[Hexside, ...] = ()
    temporary: tuple[TemporaryBridge, ...] = ()
    # In this game turn
    guarded: tuple[Hexside, ...] = ()  # had an Indian unit on a bank when it began
    demolition_tried: tuple[Hexside, ...] = ()
    repair_tried: tuple[Hexside, ...] = ()
    mended: tuple[Hexside, ...] = ()

    move: Move | None = None
    combat: Combat | None = None
    strike: Hex = NOWHERE  # the target of a nuclear marker on its way

    def place(self, unit: UnitNumber, hex: Hex) -> None:
        """Put a unit in a vacant hex, or NOWHERE."""
        self.index.shift(self.kit, unit, self.at[unit], hex)
        self.at[unit] = hex

    def face(self, unit: UnitNumber) -> Face:
        return self.kit.units[unit].faces[self.steps[unit]]

    def side_of(self, unit: UnitNumber) -> Side:
        return self.kit.units[unit].side

    def id(self, unit: UnitNumber) -> str:
        return self.kit.units[unit].id

    def on_map(self, side: Side) -> list[UnitNumber]:
        at = self.at
        return [unit for unit in self.kit.armies[side] if at[unit]]

    def unit_at(self, hex: Hex, side: Side) -> UnitNumber | None:
        unit = self.index.occupant.get(hex)
        return unit if unit is not None and self.kit.units[unit].side == side else None

    def beside(self, hex: Hex, side: Side) -> list[UnitNumber]:
        """A side's units next to a hex."""
        near, units = map(self.index.occupant.get, self.kit.neighbours[hex]), self.kit.units
        return sorted([unit for unit in near if unit is not None and units[unit].side == side])

    def any_within(self, hex: Hex, hexes: int, side: Side) -> bool:
        return bool(self.index.held[side] & self.kit.discs(hexes)[hex])

    def in_enemy_zone(self, hex: Hex, side: Side) -> bool:
        """6.0, and 12.3-e: no zone reaches into an irradiated hex."""
        return self.index.hazards[side][hex] % BLOCKED > 0 and hex not in self.irradiated

    def passable(self, a: Hex, b: Hex) -> bool:
        """5.2-f, 12.3-d: neither the hex entered nor the hexside is prohibited."""
        return self.kit.going.passable(a, b) and b not in self.irradiated

    def bridge_stands(self, side: Hexside) -> bool:
        return side in self.kit.going.bridges and side not in self.blown

    def temporary_over(self, a: Hex, b: Hex) -> TemporaryBridge | None:
        for bridge in self.temporary:
            if bridge.side == grid.hexside(a, b):
                return bridge
        return None

    def clear_status(self, flags: int) -> None:
        if any(map(flags.__and__, set(self.status))):
            keep = ~flags
            self.status = [status & keep for status in self.status]
