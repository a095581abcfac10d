"""The navy of the advanced game, where ships can be struck, and carriers must keep their aircraft in range."""

from functools import cached_property

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import SUPREMACY, total
from wartable.games.taiwan.places import INSHORE, LAST_AREA, STRAIT, Place
from wartable.games.taiwan.rules import access, boarding, headquarters, landings, sea_control, ships, voyages
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff import atlas, beaches, command
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.navy import HOPELESS, Navy
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.state import Units


class Fleet(Navy):
    def landing_order(self) -> Order | None:
        """An HQ that found no room with its troops follows them ashore when it can."""
        state, stakes = self.state, self.stakes
        for hq in self.kit.hqs[self.side]:
            place = hq in state.aboard and not self.troops(state.aboard[hq]) and beaches.shore_for(stakes, (hq,))
            if place and (place <= LAST_AREA or command.Post(Ground(stakes), hq).worth(place) > 0):
                return Order(hq, place)
        return super().landing_order()

    def load(self, ship: UnitNumber) -> Units:
        """The strongest troops that fit, and the HQ of most of them."""
        state, above = self.state, headquarters.commanders(self.kit)
        waiting, room, party = boarding.boarders(state, ship), boarding.berths(state, ship), list[UnitNumber]()
        for unit in sorted(state.troops(tuple(waiting)), key=lambda unit: -state.face(unit).attack):
            party += [unit] * (state.weight([*party, unit]) <= room)
        led = {hq: sum(hq in above[unit] for unit in party) for hq in waiting if self.kit.units[hq].hq}
        return (*party, *sorted((hq for hq in led if led[hq]), key=lambda hq: -led[hq])[:1])

    def _worth_loading(self, ship: UnitNumber) -> bool:
        if self.side == PRC:
            return self.state.damage.get(ship, 0) < self.kit.numbers.carrier_damage
        return self.state.owner(STRAIT) != PRC and self.state.owner(INSHORE) != PRC and super()._worth_loading(ship)

    def is_spent(self, ship: UnitNumber) -> bool:
        """A nation keeps one AMPH while it has Marines to carry, and the PRC always, to replace a lost beachhead."""
        state, stakes, units = self.state, self.stakes, self.kit.units
        coming = (*stakes.in_the_rear(self.side), *stakes.to_come(self.side))
        sisters = [other for other in self.fleet if other != ship and boarding.carries(state, other, ship)]
        if not any("marine" in units[unit].traits and boarding.carries(state, ship, unit) for unit in coming):
            return bool(sisters) or units[ship].nation != "PRC"
        return self.side != PRC and bool(sisters) and not self._worth_loading(ship)

    def _destination(self, ship: UnitNumber) -> Place:
        state, here = self.state, self.state.at[ship]
        if self._crippled(ship) and not self.troops(ship):
            return self._dockyard(ship)
        if self.side == PRC and (self._outfought or not (self.troops(ship) or voyages.warship(state, ship))):
            return self._dockyard(ship)
        if self.side == PRC:
            return super()._destination(ship)
        if self.troops(ship) and self._sea_is_open:
            return super()._destination(ship)
        if self.troops(ship):
            sheltered = here in self.kit.display.boxes and state.owner(self._gate(ship)) != self.side
            return here if sheltered else self._gate(ship)
        if not voyages.warship(state, ship):
            return self._marines_waiting(ship) or self._dockyard(ship)
        return self._station(ship)

    @property
    def _sea_is_open(self) -> bool:
        """For Allied AMPHs."""
        state = self.state
        guarded = any(voyages.warship(state, ship) for ship in voyages.ships_in(state, PRC, INSHORE))
        return state.owner(STRAIT) == self.side and state.owner(INSHORE) != PRC and not guarded

    @cached_property
    def _outfought(self) -> bool:
        """The PRC has lost the Strait beyond recall, or has nobody to cover and nobody to send."""
        state, stakes, trial = self.state, self.stakes, self.stakes.trial()
        if not (stakes.ashore(PRC) or stakes.waiting_to_cross(PRC)) and state.air(PRC) < 0:
            return True
        for ship in self.fleet:
            trial.at[ship] = STRAIT
        chances = self.kit.tables.chances("sea_control", total(sea_control.modifiers(trial, STRAIT)))
        return state.owner(INSHORE) == stakes.enemy and chances.get("allied", 0) >= HOPELESS

    def _escorts(self, ship: UnitNumber) -> bool:
        return super()._escorts(ship) and self.kit.units[ship].type != "CVN" and not self._crippled(ship)

    def _course(self, ship: UnitNumber) -> Place | None:
        """A ship without troops stays where it is, rather than run a gauntlet to get anywhere but home."""
        state, goal = self.state, super()._course(ship)
        if goal and not self.troops(ship) and not self._crippled(ship) and goal not in self.kit.display.boxes:
            together = ships.voyage(state, ships.consorts(state, ship, goal), goal)
            return goal if beaches.mishap(state, together) < HOPELESS else None
        return goal

    @cached_property
    def _gates(self) -> list[Place]:
        """The seas from which carrier aircraft reach the island, the one to hold first."""
        state, display = self.state, self.kit.display

        def merit(sea: Place) -> tuple[int, ...]:
            friends, foes = (len(state.ships_at(sea, side)) for side in (self.side, self.stakes.enemy))
            return (
                state.owner(sea) == self.side,
                state.owner(sea) is None,
                friends - foes,
                not access.may_sail(state, PRC, sea),
            )

        return sorted((sea for sea in display.beside[STRAIT] if sea in display.seas), key=merit, reverse=True)

    def _gate(self, ship: UnitNumber) -> Place:
        return self._gates[0] if self._gates else self.state.at[ship]

    def _crippled(self, ship: UnitNumber) -> bool:
        """One more hit would sink it. In a dockyard it stays until it is whole."""
        state, damage = self.state, self.state.damage.get(ship, 0)
        docked = state.at[ship] in self.kit.display.boxes and damage and not self._first_wave(ship)
        return bool(docked) or damage >= self.kit.numbers.sinking_damage - 1

    def _first_wave(self, ship: UnitNumber) -> bool:
        return self.side == PRC and not voyages.warship(self.state, ship) and self.stakes.waiting_to_cross(PRC)

    def _dockyard(self, ship: UnitNumber) -> Place:
        """The nearest box that admits it, or else the safest sea."""
        state, display = self.state, self.kit.display
        start = display.waters_of(state.at[ship])
        away = {
            box: atlas.sailings_to(state, self.side, box).get(start)
            for box in display.boxes
            if not access.closed_to(state, ship, box)
        }
        known = {box: moves for box, moves in away.items() if moves is not None}
        return min(known, key=known.__getitem__) if known else self._gate(ship)

    @cached_property
    def _forces_the_strait(self) -> bool:
        """The ships at hand go in together once they would more likely win it than lose it."""
        state, stakes, trial = self.state, self.stakes, self.stakes.trial()
        if state.owner(STRAIT) == self.side:
            return True
        if self.side not in map(state.owner, self._gates) or state.air(stakes.enemy) >= SUPREMACY:
            return False
        for ship in self.fleet:
            if state.at[ship] in self._gates and not self._crippled(ship):
                trial.at[ship] = STRAIT
        chances = self.kit.tables.chances("sea_control", total(sea_control.modifiers(trial, STRAIT)))
        return chances.get("allied", 0) >= chances.get("prc", 0)

    def _station(self, ship: UnitNumber) -> Place:
        """The ROC's ships block the inshore box. The others put to sea with a carrier, or under friendly skies."""
        state, counter, here = self.state, self.kit.units[ship], self.state.at[ship]
        if self.side == PRC:
            return self._inshore_station(ship)
        if counter.nation == "ROC" and (here > LAST_AREA or here == INSHORE):
            return INSHORE if state.owner(INSHORE) != self.side else self._inshore_station(ship)
        if self._forces_the_strait:
            safe = self._sea_is_open and state.air(self.side) > 0 and counter.type != "CVN"
            return self._inshore_station(ship) if safe else STRAIT
        carrier = any(self.kit.units[other].type == "CVN" and not self._crippled(other) for other in self.fleet)
        return self._gate(ship) if carrier or state.air(self.side) >= 0 else self._dockyard(ship)

    def _inshore_station(self, ship: UnitNumber) -> Place:
        """In the box while troops are to be escorted or enemy landings barred, and otherwise on the gun line."""
        state, here, line = self.state, self.state.at[ship], self._gun_line
        blocking = (
            self.side != PRC and state.owner(INSHORE) != self.side and landings.may_storm_from(state, PRC, INSHORE)
        )
        if blocking or not line:
            return here if here in self.kit.island.sea and not blocking else INSHORE
        return max(line, key=lambda hex: (line[hex], hex == here))
