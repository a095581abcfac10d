"""The risks of flying, and the aircraft that are free to take them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import AirResult, Table
from wartable.games.ipw.kit.masks import Mask, has
from wartable.games.ipw.rules import air_combat, airfields, flight, impulses, movers, strengths
from wartable.games.ipw.staff.stakes import Stakes


class Package(NamedTuple):
    """Aircraft that could go to one hex together."""

    aircraft: list[UnitNumber]
    strength: int
    cost: float


class Sky:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        state, kit, side = stakes.state, stakes.kit, stakes.side
        self.parked = [
            unit
            for unit in kit.aircraft[side]
            if movers.ready(state, unit) and airfields.works(state, side, state.at[unit])
        ]
        # A broken aircraft is lost at the next hit, so it stays on the ground to recover.
        self.free = [unit for unit in self.parked if not state.broken(unit)]
        self._ranges: dict[UnitNumber, Mask] = {}
        self._losses: dict[tuple[bool, int, UnitNumber], float] = {}
        self._defences: dict[Hex, tuple[int, list[UnitNumber]]] = {}

    def commit(self, aircraft: Iterable[UnitNumber]) -> None:
        for unit in aircraft:
            self.free.remove(unit)

    def reaches(self, unit: UnitNumber, hex: Hex) -> bool:
        """With a point in hand, since the way back may cost more."""
        state = self.stakes.state
        if unit not in self._ranges:
            maps = sum([state.kit.theatre.map_mask[map] for map in impulses.open_maps(state, unit)])
            self._ranges[unit] = flight.costs_for(state, unit).within(state.kit.units[unit].make.radius - 1) & maps
        return has(self._ranges[unit], hex)

    def room(self, hex: Hex) -> int:
        return self.stakes.kit.numbers.air_stacking - len(self.stakes.state.overhead(hex, self.stakes.side))

    def upkeep(self, unit: UnitNumber) -> float:
        """The worth of one mission that the aircraft could fly elsewhere."""
        face = self.stakes.state.face(unit)
        return self.stakes.weights.sortie * (face.strike + face.air_superiority / 4)

    def supporters(self, hex: Hex) -> list[Package]:
        """Ever larger packages for close support, from none."""
        state = self.stakes.state
        packages = self.packages(hex, [unit for unit in self.free if strengths.gives_support(state, unit)])
        return [
            Package([], 0, 0.0),
            *(each._replace(cost=each.cost + sum(map(self.upkeep, each.aircraft))) for each in packages),
        ]

    def packages(self, hex: Hex, aircraft: Iterable[UnitNumber]) -> list[Package]:
        """Of one, two and more of the best bombers in range, each with an escort if that lessens its risk."""
        stakes, state, room = self.stakes, self.stakes.state, self.room(hex)
        enemies = [*state.stack(hex, stakes.enemy), *stakes.parked[stakes.enemy].get(hex, ())]
        bombers = [
            n for n in aircraft if state.face(n).strike and self.reaches(n, hex) and not stakes.provokes([n], enemies)
        ]
        bombers.sort(key=lambda unit: (-state.face(unit).strike, state.face(unit).air_superiority))
        found = []
        for size in range(1, min(room, len(bombers)) + 1):
            party = bombers[:size]
            risk = self.risk(hex, party)
            if size < room and self._defence(hex)[1]:
                fighters = [
                    n
                    for n in self.free
                    if n not in party and self.reaches(n, hex) and not stakes.provokes([n], enemies)
                ]
                escort = max(fighters, key=lambda n: state.face(n).air_superiority - state.face(n).strike, default=None)
                if escort is not None and (escorted := self.risk(hex, [*party, escort])) < risk:
                    party, risk = [*party, escort], escorted
            found.append(Package(party, sum(state.face(unit).strike for unit in party), risk))
        return found

    def risk(self, hex: Hex, aircraft: Sequence[UnitNumber]) -> float:
        """From the guns, and from fighters if they stand to gain by coming up."""
        fighters = self._defence(hex)[1]
        worst = (
            min((self.dogfight(aircraft, fighters[:size]) for size in {1, len(fighters)}), default=0) if fighters else 0
        )
        return self.flak(hex, aircraft) + self.stakes.weights.interception * max(0, -worst)

    def flak(self, hex: Hex, aircraft: Iterable[UnitNumber]) -> float:
        return self._loss(self.stakes.kit.tables.air_defence, self._defence(hex)[0], aircraft)

    def dogfight(self, ours: Sequence[UnitNumber], theirs: Sequence[UnitNumber]) -> float:
        """What they expect to lose in air superiority, less what we do."""
        return self._shot_down(ours, theirs) - self._shot_down(theirs, ours)

    def _shot_down(self, firers: Sequence[UnitNumber], targets: Sequence[UnitNumber]) -> float:
        table, face = self.stakes.kit.tables.air_superiority, self.stakes.state.face
        total = sum([face(unit).air_superiority for unit in firers])
        return self._loss(table, table.column(total), targets) if total else 0.0

    def _loss(self, table: Table[AirResult], column: int, aircraft: Iterable[UnitNumber]) -> float:
        stakes, total = self.stakes, 0.0
        for unit in aircraft:
            key = table is stakes.kit.tables.air_defence, column, unit
            if key not in self._losses:
                broken, lost = air_combat.chances(stakes.state, table, column, unit)
                self._losses[key] = broken * stakes.prices(unit)[1] + lost * stakes.prices(unit)[2]
            total += self._losses[key]
        return total

    def _defence(self, hex: Hex) -> tuple[int, list[UnitNumber]]:
        """The column of the best enemy fire on a hex, and the best fighters that could intercept there."""
        if hex not in self._defences:
            state, kit, enemy = self.stakes.state, self.stakes.kit, self.stakes.enemy
            columns = [
                air_combat.column_of(state, unit)
                for near in (hex, *kit.theatre.neighbours[hex])
                for unit in state.stack(near, enemy)
                if kit.units[unit].make.fires_within >= (near != hex) and not state.broken(unit)
            ]
            fighters = [unit for unit, base, radius in self._interceptors if grid.distance(base, hex) <= radius]
            self._defences[hex] = max(columns, default=kit.tables.air_defence.column(group="others")), fighters[:3]
        return self._defences[hex]

    @cached_property
    def _interceptors(self) -> list[tuple[UnitNumber, Hex, int]]:
        """Each with its base and radius, the best first."""
        state, enemy = self.stakes.state, self.stakes.enemy
        if state.phasing == enemy:
            return []
        fighters = [
            (unit, base, flight.radius_of(state, unit))
            for unit in state.kit.aircraft[enemy]
            if (base := state.position_of(state.at[unit])) > LAST_BOX and state.face(unit).air_superiority > 1
            if not state.broken(unit)
            and impulses.qualified(state, unit)
            and airfields.works(state, enemy, state.at[unit])
        ]
        return sorted(fighters, key=lambda each: -state.face(each[0]).air_superiority)
