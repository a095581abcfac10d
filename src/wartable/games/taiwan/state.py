"""A position."""

from typing import Literal

from msgspec import Struct, field

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.state import GameState
from wartable.games.taiwan.battles import Battle as Battle
from wartable.games.taiwan.battles import Share as Share
from wartable.games.taiwan.battles import Tally as Tally
from wartable.games.taiwan.index import Index
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Face, UnitNumber
from wartable.games.taiwan.kit.counters import Units as Units
from wartable.games.taiwan.kit.forces import Due
from wartable.games.taiwan.kit.island import Bridges, Havoc
from wartable.games.taiwan.missions import AirBox, Defences, Engagement, Mission, Order, Target
from wartable.games.taiwan.places import ABOARD, ELIMINATED, LAST_AREA, STRAIT, Place
from wartable.games.taiwan.politics import ALL_OUT, Politics
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Nation, Side

Season = Literal["summer", "spring", "autumn", "winter"]
Weather = Literal["clear", "overcast", "storm"]
Mode = Literal["airmobile", "paradrop", "air_transport", "sea_transport"]

OUT_OF_PLAY = NOWHERE, ELIMINATED
FULL_INTERVENTION = ALL_OUT
DESTROYED = 3  # points of damage

# A unit's status is a sum of these.
FLIPPED = 1  # reduced; or an AMPH that has become a SAG
UNSUPPLIED = 2
DISRUPTED = 4
DROPPED = 8  # in this turn
STALLED = 16  # too large for the port where it unloaded
LANDED = 32  # from the sea, in the last movement segment
# In this segment:
MOVED = 64
LIFTED = 128
ASSAULTING = 256  # an AMPH whose Marines may storm a beach
ATTACKED = 512
SUPPORTED = 1024
RETREATED = 2048
REFITTED = 4096
# In the advanced game:
ISOLATED = 8192
STOCKED = 16384  # S19.1-d: it came with supplies for the rest of this turn
SHIPPED = 32768  # 10.2-a: an MSU that came from the PRC Box by sea
STOOD_DOWN = 65536  # 3.2-d: a Marine HQ that has been taken off the map
REMOVED = 131072  # 17.17-d: it is eliminated, and out of the game for good

CUT_OFF = UNSUPPLIED | ISOLATED
SEGMENT_FLAGS = MOVED | LIFTED | ASSAULTING | ATTACKED | SUPPORTED | RETREATED | REFITTED
STATUS_NAMES = {
    "reduced": FLIPPED,
    "converted": FLIPPED,
    "unsupplied": UNSUPPLIED,
    "isolated": ISOLATED,
    "stocked": STOCKED,
    "shipped": SHIPPED,
    "stood_down": STOOD_DOWN,
    "disrupted": DISRUPTED,
    "dropped": DROPPED,
    "stalled": STALLED,
    "landed": LANDED,
    "moved": MOVED,
    "attacked": ATTACKED,
    "supported": SUPPORTED,
    "retreated": RETREATED,
}


class Marker(Struct, frozen=True):
    """A clearing marker. Nobody may see its number, so it is drawn only when it is turned up."""

    side: Side
    number: int = 0


class Site(Struct, frozen=True):
    """An installation that is not whole."""

    damage: int
    ruined: bool = False  # it has been destroyed, and not fully repaired since
    owed: Side | None = ALLIES  # whose ASW level or submarine threat a ruined port will give back


class Lift(Struct, frozen=True):
    mode: Mode
    units: Units
    origin: Place
    goal: Place


class _Beside:
    __slots__ = ()

    kit: Kit
    index: Index


class State(_Beside, GameState, kw_only=True):
    turn: int
    step: str
    second_go: bool = False  # of a step that both sides have
    announced: bool = False  # the step has its heading in the log
    season: Season
    skies: dict[Place, Weather]  # by sea box, where it is not clear
    initiative: Side | None
    first: Side
    alerted: bool  # 18.1.2.5-a: the PRC has come to the island
    vp: dict[Side, int]
    turn_vp: dict[Side, int]

    # By unit number
    at: list[Place]  # NOWHERE before it arrives
    status: list[int]
    aboard: dict[UnitNumber, UnitNumber]  # the ship of each piece that is ABOARD
    damage: dict[UnitNumber, int]
    missions: dict[UnitNumber, int]  # flown in this turn
    due: dict[UnitNumber, Due]

    control: dict[Place, Side]  # a hex that is not listed is the Allies', and an area nobody's
    clearing: dict[Place, Marker]
    beachheads: dict[Hex, Side]
    overrun: tuple[Hex, ...]  # where the Allies have taken a PRC beachhead
    mines: dict[str, int]  # the Allies', by invasion zone
    sites: dict[str, Site]  # by hex and kind, as in "1513 port"

    air_level: int  # the PRC's; below zero it is the Allies'
    air_points: dict[Side, int]  # in hand
    air_strength: dict[Side, int]  # at full scale, after losses and before weather
    air_lost: dict[Side, int]
    submarines: dict[Side, int]  # the PRC's submarine threat, and the Allies' ASW level
    airmobile: dict[Nation, int]
    airmobile_used: dict[Nation, int]  # in this turn, in halves of a stacking point
    sea_lift: dict[Side, int]
    replacements: dict[Nation, int]

    # In this segment
    left: dict[UnitNumber, int]  # sixths of a movement point, for a unit that has less than its allowance
    lifted: dict[Mode, int]  # halves of a stacking point
    unloaded: dict[Hex, int]
    resolved: tuple[Place, ...] = ()  # attacked, or rolled for

    assaults: dict[UnitNumber, Hex]  # Marines afloat, each with the beach that it must attack
    battle: Battle | None = None

    # The advanced game
    levels: dict[Nation, int] = field(default_factory=dict)  # of intervention
    politics: Politics = field(default_factory=Politics)
    supply_points: dict[Side, int] = field(default_factory=dict)
    missiles: dict[Side, int] = field(default_factory=dict)
    defences: dict[Side, Defences] = field(default_factory=dict)
    awacs: int = 0  # the PRC's advantage; below zero it is the Allies'
    air_boxes: dict[UnitNumber, AirBox] = field(default_factory=dict)  # of the air units that are not ready
    sorties: dict[Side, Units] = field(default_factory=dict)  # secret, until both sides have chosen
    bases_lost: dict[Place, int] = field(default_factory=dict)  # captured or destroyed since the last sorties
    box_damage: dict[str, int] = field(default_factory=dict)  # keyed as the sites are
    ports_lost: dict[Side, int] = field(default_factory=dict)  # in boxes, in this turn
    diversions: tuple[int, ...] = ()  # 6.5.1.3: the turn in which each cut in PRC sea transport ends
    minor_lifts: dict[str, int] = field(default_factory=dict)  # halves lifted in this turn, as in "VN sea_transport"
    interdicted: dict[Hex, int] = field(default_factory=dict)
    marks: dict[str, int] = field(default_factory=dict)  # by `targets.key`: 0 is Detected, and 1 or 2 a Target marker
    contacts: dict[UnitNumber, int] = field(default_factory=dict)  # how well each ship is detected
    orders: tuple[Order, ...] = ()
    hits: tuple[tuple[Target, int], ...] = ()  # damage that has yet to be rolled for collateral
    passed: tuple[Side, ...] = ()  # in this step
    mission: Mission | None = None  # in the air
    engagements: tuple[Engagement, ...] = ()  # of the latest air combat

    def level(self, nation: Nation) -> int:
        """18.3.2-a: of intervention. The PRC and ROC are at war, and the Commonwealth follows the US (17.13-a)."""
        return FULL_INTERVENTION if nation in ("PRC", "ROC") else self.levels.get("US" if nation == "CW" else nation, 0)

    def air_box(self, unit: UnitNumber) -> AirBox:
        return self.air_boxes.get(unit, "ready")

    @property
    def now(self) -> Step:
        return self.kit.procedures.steps[self.step]

    @property
    def actor(self) -> Side:
        """S1.0-e, S5.2-a: whose go it is."""
        who = self.kit.procedures.steps[self.step].who
        if who == PRC:
            return PRC
        if who == ALLIES:
            return ALLIES
        return ENEMY[self.first] if who == "second" or self.second_go else self.first

    def place(self, unit: UnitNumber, place: Place) -> None:
        left, stacks = self.at[unit], self.index.stacks
        self.at[unit] = place
        if left == ABOARD:
            ship, holds = self.aboard.pop(unit), self.index.holds
            if rest := tuple([other for other in holds.pop(ship, ()) if other != unit]):
                holds[ship] = rest
        if self.kit.units[unit].kind == "ground":
            if rest := tuple([other for other in stacks.pop(left) if other != unit]):
                stacks[left] = rest
            stacks[place] = tuple(sorted((*stacks.get(place, ()), unit)))
            self.restack(left)
            self.restack(place)

    def board(self, unit: UnitNumber, ship: UnitNumber) -> None:
        self.place(unit, ABOARD)
        self.aboard[unit] = ship
        if self.kit.units[unit].kind != "air":
            self.index.holds[ship] = tuple(sorted((*self.cargo(ship), unit)))

    def set_aside(self, unit: UnitNumber) -> None:
        """A piece leaves play without being lost."""
        self.place(unit, NOWHERE)
        self.status[unit] = 0
        self.damage.pop(unit, None)
        self.left.pop(unit, None)
        self.marks.pop(self.kit.units[unit].id, None)

    def turn_over(self, unit: UnitNumber) -> None:
        self.status[unit] ^= FLIPPED
        self.restack(self.at[unit])

    def restack(self, place: Place) -> None:
        """After any change to a hex's units or to its clearing marker."""
        if place > LAST_AREA:
            self.index.rezone(self, place)

    def fallen_bridges(self) -> Bridges:
        ruins = [key.split() for key, site in self.sites.items() if site.damage >= DESTROYED]
        return frozenset((int(words[0]), int(words[2])) for words in ruins if words[1] == "bridge")

    def rebridge(self) -> None:
        """S27.3-a: after a bridge may have been destroyed or repaired."""
        if self.index.fallen != self.fallen_bridges():
            self.index = Index.of(self)

    def havoc(self) -> Havoc:
        return Havoc(self.index.fallen, tuple(sorted(self.interdicted.items())))

    def face(self, unit: UnitNumber) -> Face:
        return self.kit.faces[unit][self.status[unit] & FLIPPED]

    def steps(self, unit: UnitNumber) -> int:
        """S2.1-a."""
        return 0 if self.at[unit] in OUT_OF_PLAY else len(self.kit.faces[unit]) - (self.status[unit] & FLIPPED)

    def in_play(self, unit: UnitNumber) -> bool:
        return self.at[unit] not in OUT_OF_PLAY

    def weight(self, units: Units | list[UnitNumber]) -> int:
        """Stacking points, in halves."""
        faces, status, halves = self.kit.faces, self.status, 0
        for unit in units:
            halves += faces[unit][status[unit] & FLIPPED].stack
        return halves

    def whereabouts(self, unit: UnitNumber) -> Place:
        """A piece that is aboard is where its ship is."""
        return self.at[self.aboard.get(unit, unit)]

    def cargo(self, ship: UnitNumber) -> Units:
        """All that is aboard, but for a carrier's aircraft."""
        return self.index.holds.get(ship, ())

    def wing(self, carrier: UnitNumber) -> Units:
        units = self.kit.units
        return tuple(sorted(unit for unit, at in self.aboard.items() if at == carrier and units[unit].kind == "air"))

    def stack(self, place: Place, side: Side) -> Units:
        """A side's ground units in a place."""
        stack, units = self.index.stacks.get(place, ()), self.kit.units
        if place > LAST_AREA:
            return stack if stack and units[stack[0]].side == side else ()
        return tuple([unit for unit in stack if units[unit].side == side])

    def troops(self, units: Units) -> Units:
        """The combat units among some ground and supply units: no HQ, and no MSU."""
        kit = self.kit
        return tuple([unit for unit in units if not kit.units[unit].advanced]) if kit.advanced else units

    def supply_units(self, place: Place, side: Side) -> Units:
        return tuple([unit for unit in self.kit.supply[side] if self.at[unit] == place])

    def held_by(self, side: Side) -> list[Hex]:
        """The hexes in which a side has ground units."""
        units, stacks = self.kit.units, self.index.stacks.items()
        return sorted([at for at, stack in stacks if at > LAST_AREA and units[stack[0]].side == side])

    def ships_at(self, place: Place, side: Side) -> list[UnitNumber]:
        return [ship for ship in self.kit.ships[side] if self.at[ship] == place]

    def in_enemy_zone(self, place: Place, side: Side) -> bool:
        return place > LAST_AREA and self.index.zones[side][place] > 0

    def bare_zone(self, hex: Hex, side: Side) -> bool:
        """S8.2-c: an enemy zone that no friendly unit cancels."""
        return self.in_enemy_zone(hex, side) and not self.stack(hex, side)

    def owner(self, place: Place) -> Side | None:
        """S2.3-a, S7.1-a. None for a contested sea, or a land area that is nobody's."""
        return self.control.get(place, ALLIES if place > LAST_AREA else None)

    def weather(self, place: Place = STRAIT) -> Weather:
        """4.2-a."""
        return self.skies.get(self.kit.display.sea_box(place), "clear") if self.skies else "clear"

    def stormy(self, place: Place = STRAIT) -> bool:
        skies = self.skies
        return bool(skies) and skies.get(STRAIT if place > LAST_AREA else self.kit.display.sea_boxes[place]) == "storm"

    def air(self, side: Side) -> int:
        """The side's level of air superiority, or less than zero by the enemy's."""
        return self.air_level if side == PRC else -self.air_level

    def clear_status(self, flags: int, side: Side | None = None) -> None:
        status, units = self.status, self.kit.pieces[side] if side else range(len(self.status))
        if any(map(flags.__and__, set(status))):
            for unit in [unit for unit in units if status[unit] & flags]:
                status[unit] &= ~flags
