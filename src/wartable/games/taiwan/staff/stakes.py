"""What units and places are worth to a side in a position."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import INSHORE, LAST_AREA, PENGHU, Place
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import access, landings, scoring, sequence
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.staff import politics
from wartable.games.taiwan.staff.lines import Lines
from wartable.games.taiwan.staff.weights import Weights, for_the_advanced_game
from wartable.games.taiwan.state import State, Units

NEAR = 5  # hexes from a beach


@lru_cache(maxsize=32)
def _troops(kit: Kit, side: Side) -> Units:
    return tuple(unit for unit in kit.ground[side] if not kit.units[unit].hq)


@lru_cache(maxsize=4096)
def _liking(subject: str) -> float:
    return Random(subject).uniform(-1, 1)


@lru_cache(maxsize=32)
def _sites(kit: Kit) -> dict[Place, int]:
    """The places that score in a campaign, with their points."""
    island = kit.island
    sites = sorted((island.clearable | island.having("town") | {*island.bases}) & island.in_play)
    return {place: scoring.worth_of_place(kit, place) for place in (*kit.display.lands, *sites)}


@lru_cache(maxsize=32)
def _remote(kit: Kit) -> frozenset[Place]:
    """The objectives that are far from every beach that the PRC would land on."""
    island, aims = kit.island, kit.aims
    assert aims
    beaches = [hex for hex in island.beaches & island.in_play if island.coast[hex] != "east"]
    return frozenset(hex for hex in aims.urban | aims.ports if all(grid.distance(hex, at) > NEAR for at in beaches))


class Stakes:
    def __init__(self, state: State, side: Side, weights: Weights) -> None:
        self.state, self.side = state, side
        self.weights = for_the_advanced_game(weights) if state.kit.advanced and not weights.advanced else weights
        self.kit, self.enemy = state.kit, ENEMY[side]
        self.last_turn = state.turn >= (state.politics.last_turn or state.kit.terms.turns)
        self._costs: dict[UnitNumber, tuple[float, ...]] = {}

    def trial(self) -> State:
        """A copy of the position to try things on."""
        trial = self.state.copy()
        trial.kit, trial.index = self.kit, self.state.index.copy()
        return trial

    def whim(self, subject: object) -> float:
        """A factor near 1 that is always the same for this staff and subject."""
        return 1 + self.weights.whim * _liking(f"whim/{self.side}/{self.weights.seed}/{subject}")

    def strength(self, unit: UnitNumber) -> float:
        face = self.state.face(unit)
        return (face.attack + face.defence) / 2

    def step_costs(self, unit: UnitNumber) -> tuple[float, ...]:
        """What each of a ground unit's steps is worth, in the order of their loss."""
        return self._costs.get(unit) or self._costs.setdefault(unit, self._step_costs(unit))

    def _step_costs(self, unit: UnitNumber) -> tuple[float, ...]:
        counter, weights = self.kit.units[unit], self.weights
        fade = weights.last_turn if self.last_turn else 1
        faces = counter.faces[-self.state.steps(unit) :]
        worths = [fade * (weights.body + weights.strength * (face.attack + face.defence)) for face in faces]
        costs = [worth - less for worth, less in zip(worths, [*worths[1:], 0], strict=True)]
        costs[-1] += 0 if self.kit.aims else scoring.worth_of_unit(self.kit, counter)
        return tuple(costs)

    @cached_property
    def lines(self) -> Lines:
        return Lines(self)

    def hunger(self, unit: UnitNumber, place: Place) -> float:
        return self.lines.hunger(unit, place) if self.kit.advanced else 0

    def troops(self, side: Side) -> Sequence[UnitNumber]:
        """Its ground units but for the HQs, in play or not."""
        return _troops(self.kit, side)

    def ashore(self, side: Side) -> list[UnitNumber]:
        return [unit for unit in self.troops(side) if self.state.at[unit] > LAST_AREA]

    def in_the_rear(self, side: Side) -> list[UnitNumber]:
        return [unit for unit in self.troops(side) if self.state.at[unit] in self.kit.display.boxes]

    def to_come(self, side: Side) -> Units:
        return tuple(unit for unit in self.troops(side) if self.state.at[unit] == NOWHERE and unit in self.state.due)

    def quays(self, side: Side) -> list[Hex]:
        """The ports and beachheads at which a side may unload."""
        ports = [hex for hex in access.ports(self.state, side) if not access.shut_coast(self.state, side, hex)]
        return [*ports, *access.beachheads(self.state, side)]

    @cached_property
    def blockaded(self) -> bool:
        """The PRC has no quay and cannot assault a beach, so it needs a port or the sea before anything else."""
        return self.side == PRC and not self.quays(PRC) and not landings.may_storm_from(self.state, PRC, INSHORE)

    def waiting_to_cross(self, side: Side) -> bool:
        units = self.kit.units
        afloat = any(unit in self.state.aboard for unit in self.troops(side))
        return afloat or any("airborne" not in units[unit].traits for unit in self.in_the_rear(side))

    @cached_property
    def steps_to_come(self) -> list[Step]:
        """In this turn, after the present one."""
        state, turn = self.state, self.kit.procedures.turn
        later = turn[turn.index(state.now) + 1 :] if state.now in turn else turn
        return [step for step in later if sequence.is_played(state, step)]

    @property
    def more_combat(self) -> bool:
        return any(step.kind == "combat" for step in self.steps_to_come)

    def segments(self, kind: str, side: Side) -> int:
        """How many more a side has in this turn."""
        who = "first" if side == self.state.first else "second"
        return sum(step.kind == kind and step.who == who for step in self.steps_to_come)

    def moves_left(self, side: Side) -> int:
        """In the game, at the least."""
        return self.segments("movement", side) + 2 * (self.kit.terms.turns - self.state.turn) * (not self.last_turn)

    @cached_property
    def prizes(self) -> dict[Place, float]:
        """What it is worth to have each place rather than leave it to the enemy."""
        state, kit, weights, island = self.state, self.kit, self.weights, self.kit.island
        prizes = self._objectives() if kit.aims else self._points()
        if weights.focus in prizes:
            prizes[weights.focus] *= weights.emphasis
        if (self.last_turn and not kit.aims) or kit.terms.air_naval_only:
            return prizes

        def add(place: Place, worth: float) -> None:
            if worth and place in island.in_play:
                prizes[place] = prizes.get(place, 0) + worth

        quays = self.quays(PRC)
        if self.blockaded:
            prizes = {place: worth * (weights.sideshow if place != PENGHU else 1) for place, worth in prizes.items()}
            if PENGHU in prizes:
                prizes[PENGHU] += weights.way_in
            for hex in island.ports:
                add(hex, weights.way_in * (island.coast[hex] != "east"))
        crossing = not self.last_turn and bool(
            kit.advanced or self.in_the_rear(PRC) or self.to_come(PRC) or state.aboard
        )
        scarce = weights.lodgement / max(1, len(access.beachheads(state, PRC) if kit.advanced else quays)) ** 2
        ports = [hex for hex in quays if hex not in state.beachheads]
        for hex in island.ports:
            if not access.shut_coast(state, PRC, hex):
                add(hex, crossing * (weights.port + weights.lodgement / 2 * (ports in ([], [hex]))))
        for hex in island.bases:
            add(hex, crossing * weights.airfield)
        level = weights.level * (weights.last_chance if self.last_turn else 1)
        for hex, owner in state.beachheads.items():
            add(hex, crossing * (weights.beachhead + scarce))
            add(hex, level * bool(kit.aims and owner == PRC and self.side == ALLIES))
        for unit in (*kit.supply[PRC], *kit.supply[ALLIES]):
            add(
                state.at[unit],
                scoring.worth_of_unit(kit, kit.units[unit]) + weights.wagon * (unit in kit.supply[self.enemy]),
            )
        for hex in state.overrun if kit.aims else ():
            add(hex, level * weights.overrun)
        return prizes

    def _objectives(self) -> dict[Place, float]:
        """Of the ports that count as one, only the first to fall is worth anything."""
        aims = self.kit.aims
        assert aims
        state, shared = self.state, sorted(aims.as_one_port)
        taken = [hex for hex in shared if state.owner(hex) == PRC] or [hex for hex in shared if hex in state.clearing]
        hexes = [hex for hex in sorted(aims.urban | aims.ports) if not taken or hex not in shared or hex == taken[0]]
        weights, early = self.weights, self.moves_left(PRC) > 2  # after that, a drop on any could change the verdict
        urban, remote = (aims.urban, _remote(self.kit)) if early else ((), ())
        return {
            hex: weights.objective
            * (weights.city if hex in urban else 1)
            * (weights.remote if hex in remote else 1)
            * (weights.fallen if state.owner(hex) == PRC else weights.begun if hex in state.clearing else 1)
            for hex in hexes
        }

    def _points(self) -> dict[Place, float]:
        state, kit, weights = self.state, self.kit, self.weights
        lacking = kit.terms.initiative_vp - state.turn_vp[self.side]
        eager = weights.eagerness if 0 < lacking < kit.terms.initiative_vp and not self.last_turn else 1
        prizes = {
            place: weights.point * points * (1 if state.owner(place) == self.side else eager)
            for place, points in _sites(kit).items()
        }
        if PENGHU in prizes and not self.last_turn:
            prizes[PENGHU] += weights.strait
        for land in kit.display.lands if kit.advanced else ():
            prizes[land] -= weights.point * politics.price_of_landing(self, land)
            if prizes[land] <= 0:
                del prizes[land]
        return prizes
