"""A position, and the indexes beside it."""

from typing import Literal

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.engine.state import GameState
from wartable.games.ipw.boxes import FLEET, LAST_BOX, Place
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.counters import Face
from wartable.games.ipw.kit.going import Damage
from wartable.games.ipw.kit.masks import Mask, around
from wartable.games.ipw.kit.tables import Crt
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side

Segment = Literal[
    "reinforcement",
    "movement",
    "reaction",
    "air_superiority",
    "air_defence",
    "strike",
    "combat",
    "landing",
    "logistics",
]

SEGMENT_NAMES: dict[Segment, str] = {
    "reinforcement": "Reinforcement",
    "movement": "Movement",
    "reaction": "Reaction",
    "air_superiority": "Air Superiority",
    "air_defence": "Air Defence",
    "strike": "Strikes",
    "combat": "Land Combat",
    "landing": "Landing",
    "logistics": "Logistics",
}

# A unit's status is a sum of these.
BROKEN = 1
COMPLETE = 2  # bears an Operation Complete marker
HALTED = 4  # came from Central India in this player turn
EXCESS = 8  # counts for nothing in this segment's battles
# In this impulse:
MOVED = 16
ATTACKED = 32
BOMBED = 64  # flew its one bombing mission; or the Task Force bombarded
LAUNCHED = 128  # a land or naval unit fired stand-off or special weapons
FOUGHT = 256  # in air superiority
FIRED = 512  # at aircraft

ACTED = MOVED | ATTACKED | BOMBED | LAUNCHED
STATUS_NAMES = {
    "broken": BROKEN,
    "complete": COMPLETE,
    "halted": HALTED,
    "excess": EXCESS,
    "moved": MOVED,
    "attacked": ATTACKED,
    "bombed": BOMBED,
    "launched": LAUNCHED,
    "fought": FOUGHT,
    "fired": FIRED,
}
NO_HEXES: frozenset[Hex] = frozenset()


class Share(Struct, frozen=True):
    """What one unit adds to a total."""

    unit: UnitNumber
    strength: int
    multiplier: int = 1
    why: str = ""  # the terrain that multiplies it
    rule: str = "8.2-d"

    @property
    def value(self) -> int:
        return self.strength * self.multiplier


class Tally(Struct, frozen=True):
    """A land battle, worked out as far as its die."""

    hex: Hex
    crt: Crt
    attack: tuple[Share, ...]
    defence: tuple[Share, ...]
    modifiers: tuple[tuple[str, int], ...]
    column: int

    @property
    def totals(self) -> tuple[int, int]:
        return sum(share.value for share in self.attack), sum(share.value for share in self.defence)

    @property
    def drm(self) -> int:
        return sum(drm for _, drm in self.modifiers)


class Battle(Struct, frozen=True):
    """The land battle in progress."""

    tally: Tally
    die: int = 0


class Index:
    """Which land units stand where. `State.place` and `State.turn_over` alone change it."""

    __slots__ = ("hazards", "held", "stacks")

    def __init__(
        self, stacks: dict[Hex, tuple[UnitNumber, ...]], hazards: dict[Side, bytearray], held: dict[Side, Mask]
    ) -> None:
        self.stacks = stacks
        self.hazards = hazards  # to a side, by hex: how many enemy stacks have a zone there, plus BLOCKED for one in it
        self.held = held  # the hexes of each side's stacks

    def copy(self) -> "Index":
        hazards = {INDIA: self.hazards[INDIA].copy(), PAKISTAN: self.hazards[PAKISTAN].copy()}
        return Index(self.stacks.copy(), hazards, self.held.copy())

    @classmethod
    def of(cls, state: "State") -> "Index":
        index = cls({}, {side: bytearray(state.kit.theatre.size) for side in SIDES}, dict.fromkeys(SIDES, 0))
        for unit in range(len(state.at)):
            index.count(state, unit, 1)
        return index

    def count(self, state: "State", unit: UnitNumber, change: int) -> None:
        """7.3-e, 17.0-c: only land units have a zone, and standing in one does not cancel it."""
        counter, hex = state.kit.units[unit], state.at[unit]
        if hex <= LAST_BOX or not counter.land:
            return
        hazards, others = self.hazards[ENEMY[counter.side]], self.stacks.get(hex, ())
        if change > 0:
            self.stacks[hex] = tuple(sorted((*others, unit)))
        elif others := tuple([other for other in others if other != unit]):
            self.stacks[hex] = others
        else:
            del self.stacks[hex]
        if not others:
            hazards[hex] ^= BLOCKED
            self.held[counter.side] ^= 1 << hex
        zone = state.zone(unit)
        if zone and others:
            zone = tuple(set(zone).difference(*map(state.zone, others)))
        for near in zone:
            hazards[near] += change


class _Beside:
    __slots__ = ()

    kit: Kit
    index: Index


class State(_Beside, GameState, kw_only=True):
    turn: int
    phasing: Side
    impulse: int = 1
    segment: Segment = "reinforcement"
    step: int = 0  # of a segment that has two halves
    announced: bool = False  # the segment has its heading in the log
    moved: bool = False  # a phasing unit has moved in this impulse
    passed: bool = False  # the phasing side neither moves nor fights in this impulse
    resolved: tuple[Hex, ...] = ()  # fought over, fired on or struck in this step
    by_default: bool = False  # the side has left the rest of this step to the default
    offered: tuple[Side, ...] = ()  # a cease-fire, in this segment

    # By unit number
    at: list[Place]  # NOWHERE before it arrives
    status: list[int]
    reactions: list[int]  # made in this enemy player turn
    flying: dict[UnitNumber, Place]  # the aircraft in the air, each with the base that it left

    interdicted: tuple[Hex, ...] = ()
    destroyed: tuple[Hex, ...] = ()
    contaminated: tuple[Hex, ...] = ()

    points: dict[Side, int]  # for losses and penalties; objectives are counted as they stand
    specials: dict[Side, int]  # attacks made with special weapons
    first_special: Side | None = None
    intervened: tuple[Side, ...] = ()
    d_day: int = 0
    clash: bool = False  # one superpower has attacked the other in this player turn

    battle: Battle | None = None

    def place(self, unit: UnitNumber, place: Place) -> None:
        self.index.count(self, unit, -1)
        self.at[unit] = place
        self.status[unit] &= ~EXCESS
        self.index.count(self, unit, 1)

    def turn_over(self, unit: UnitNumber) -> None:
        """From effective to broken, or back."""
        self.index.count(self, unit, -1)
        self.status[unit] ^= BROKEN
        self.index.count(self, unit, 1)

    def face(self, unit: UnitNumber) -> Face:
        return self.kit.faces[unit][self.status[unit] & BROKEN]

    def broken(self, unit: UnitNumber) -> bool:
        return bool(self.status[unit] & BROKEN)

    def has_zone(self, unit: UnitNumber) -> bool:
        """7.1-a, 7.3-a, for a land unit."""
        return not self.status[unit] & BROKEN and self.kit.faces[unit][0].may_attack

    def zone(self, unit: UnitNumber) -> tuple[Hex, ...]:
        """The hexes into which a land unit on the map exerts its zone.

        7.3-d, 7.3-f: neither terrain nor enemy units stop it.
        """
        if not self.has_zone(unit):
            return ()
        theatre, hex = self.kit.theatre, self.at[unit]
        return theatre.extended_zone(hex) if self.kit.units[unit].extended_zone else theatre.standard_zone[hex]

    def facing(self, side: Side) -> Mask:
        """The hexes of a side's stacks that are next to the enemy's."""
        return self.index.held[side] & around(self.index.held[ENEMY[side]])

    def stack(self, hex: Hex, side: Side) -> tuple[UnitNumber, ...]:
        """A side's land units in a hex."""
        stack = self.index.stacks.get(hex, ())
        return stack if stack and self.kit.units[stack[0]].side == side else ()

    def holder(self, hex: Hex) -> Side | None:
        stack = self.index.stacks.get(hex)
        return self.kit.units[stack[0]].side if stack else None

    def held_by(self, side: Side) -> list[Hex]:
        units = self.kit.units
        return sorted([hex for hex, stack in self.index.stacks.items() if units[stack[0]].side == side])

    def in_enemy_zone(self, hex: Hex, side: Side) -> bool:
        return self.index.hazards[side][hex] % BLOCKED > 0

    def overhead(self, hex: Hex, side: Side) -> list[UnitNumber]:
        at, units = self.at, self.kit.units
        return sorted([unit for unit in self.flying if at[unit] == hex and units[unit].side == side])

    def parked(self, place: Place, side: Side) -> list[UnitNumber]:
        return [unit for unit in self.kit.aircraft[side] if self.at[unit] == place and unit not in self.flying]

    def airborne(self, side: Side) -> list[UnitNumber]:
        """A side's aircraft that are in the air."""
        units = self.kit.units
        return sorted([unit for unit in self.flying if units[unit].side == side]) if self.flying else []

    def position_of(self, place: Place) -> Place:
        """17.1-b: whatever is in the 5th Fleet box is in the Task Force's hex."""
        fleet = self.kit.task_force
        return self.at[fleet] if place == FLEET and fleet is not None else place

    def barred(self, side: Side) -> frozenset[Hex]:
        """SCN-a: where the scenario does not yet let a side go, attack or strike."""
        return self.kit.beyond_kashmir[side] if self.turn <= self.kit.kashmir_only_until else NO_HEXES

    def barred_mask(self, side: Side) -> Mask:
        return self.kit.theatre.beyond_mask[side] if self.barred(side) else 0

    @property
    def damage(self) -> Damage:
        return Damage(self.interdicted, self.destroyed, self.contaminated)

    def clear_status(self, flags: int, side: Side | None = None) -> None:
        status, keep = self.status, ~flags
        if not any(map(flags.__and__, set(status))):
            return
        if side is None:
            status[:] = [each & keep for each in status]
        else:
            for unit in self.kit.forces[side]:
                status[unit] &= keep
