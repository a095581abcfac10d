"""Ships: the AMPHs' round trips, and the warships' stations."""

from functools import cached_property

from wartable.board import grid
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.places import INSHORE, LAST_AREA, STRAIT, Place
from wartable.games.taiwan.rules import access, boarding, landings, readiness, ships, stacking, voyages
from wartable.games.taiwan.rules.sea_control import APPROACHES
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff import atlas, beaches
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Units

HOPELESS = 0.75  # the chance of a mishap at which Marines are better flown


class Navy:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.state, self.kit, self.side = stakes, stakes.state, stakes.kit, stakes.side
        self.fleet = [ship for ship in self.kit.ships[self.side] if self.state.in_play(ship)]
        self.ready = [ship for ship in self.fleet if not readiness.idle(self.state, ship)]

    def troops(self, ship: UnitNumber) -> Units:
        return tuple(unit for unit in self.state.cargo(ship) if unit in self.stakes.troops(self.side))

    def landing_order(self) -> Order | None:
        """Marines go ashore, or aboard, or their ships sail."""
        state, stakes = self.state, self.stakes
        loaded = [ship for ship in self.fleet if self.troops(ship)]
        for ship in {state.at[ship]: ship for ship in loaded}.values():
            units = beaches.afloat_with(state, self.troops(ship)[0])
            if place := beaches.shore_for(stakes, units):
                able = [unit for unit in units if place in landings.shores(state, unit)]
                return Order(max(able, key=stakes.strength), place)
        if (loading := next(filter(self._loads, self.ready), None)) is not None:
            return Order(loading, state.at[loading])
        return self._first_sailing([ship for ship in self.ready if ship in loaded])

    def _loads(self, ship: UnitNumber) -> bool:
        state = self.state
        at_home = state.at[ship] in self.kit.display.boxes
        return at_home and bool(state.troops(tuple(boarding.boarders(state, ship)))) and self._worth_loading(ship)

    def station_order(self) -> Order | None:
        """Once the troops have moved: empty AMPHs go back for more, and warships take their stations."""
        return self._first_sailing([ship for ship in self.ready if not self.troops(ship)])

    def order_for(self, ship: UnitNumber) -> Order | None:
        """For a ship that another player has picked up."""
        if self._loads(ship):
            return Order(ship, self.state.at[ship])
        return self._first_sailing(
            [ship, *(n for n in self.ready if bool(self.troops(n)) == bool(self.troops(ship)))], 1
        )

    def _first_sailing(self, fleet: list[UnitNumber], leaders: int | None = None) -> Order | None:
        """Ships that are bound for the same place go together, and warships escort troops."""
        state = self.state
        for ship in fleet[:leaders]:
            if goal := self._course(ship):
                escorted = bool(self.troops(ship)) and self.kit.display.sea_box(goal) == STRAIT
                party = [
                    other
                    for other in ships.consorts(state, ship, goal)
                    if (escorted and self._escorts(other)) or (other in fleet and self._course(other) == goal)
                ]
                return Order(ship, goal, party=tuple(party))
        return None

    def _escorts(self, ship: UnitNumber) -> bool:
        return voyages.warship(self.state, ship)

    def _worth_loading(self, ship: UnitNumber) -> bool:
        if self.side == PRC:
            return True
        berth = self._berth
        passage = voyages.Voyage(self.side, (ship,), STRAIT, berth, (STRAIT, INSHORE))
        return berth > LAST_AREA and beaches.mishap(self.state, passage) < HOPELESS

    def _course(self, ship: UnitNumber) -> Place | None:
        """The next leg toward where a ship is wanted."""
        state, display, here = self.state, self.kit.display, self.state.at[ship]
        goal = self._destination(ship)
        if goal in self.kit.island.assault_hexes and self.troops(ship) and not self._beside_beachhead(goal):
            goal = goal if landings.may_storm_from(state, self.side, here) else INSHORE
        if goal == here:
            return None
        if not ships.no_course(state, ship, goal):
            return goal
        away = atlas.sailings_to(state, self.side, display.waters_of(goal))
        now = away.get(display.waters_of(here), 99)
        legs = [leg for leg in display.seas if away.get(leg, 99) < now and not ships.no_course(state, ship, leg)]
        welcome = {self.side: 0, None: 1, self.stakes.enemy: 2}
        return min(legs, key=lambda leg: (away[leg], welcome[state.owner(leg)], leg not in APPROACHES), default=None)

    def _beside_beachhead(self, hex: Place) -> bool:
        return any(self.state.beachheads.get(near) == self.side for near in grid.around(hex))

    def _destination(self, ship: UnitNumber) -> Place:
        if self.troops(ship):
            return self._expeditions.get(ship) or self._berth
        if not voyages.warship(self.state, ship) and (home := self._marines_waiting(ship)):
            return home
        return self._station(ship)

    def _marines_waiting(self, ship: UnitNumber) -> Place | None:
        """The box in which an AMPH would find a load in time to land it."""
        state, stakes, units = self.state, self.stakes, self.kit.units
        if not stakes.moves_left(self.side):
            return None
        for unit in stakes.in_the_rear(self.side):
            if "marine" in units[unit].traits and boarding.carries(state, ship, unit):
                return state.at[unit]
        homes = [box for box in self.kit.display.boxes if not access.closed_to(state, ship, box)]
        soon = [unit for unit in stakes.to_come(self.side) if state.due[unit].turn <= state.turn]
        return homes[0] if homes and any("marine" in units[unit].traits for unit in soon) else None

    def is_spent(self, ship: UnitNumber) -> bool:
        """An AMPH with nobody left to carry does more good as a SAG."""
        stakes, units = self.stakes, self.kit.units
        coming = (*stakes.in_the_rear(self.side), *stakes.to_come(self.side))
        wanted = any("marine" in units[n].traits and boarding.carries(self.state, ship, n) for n in coming)
        return not wanted or not self._worth_loading(ship)

    @cached_property
    def _berth(self) -> Place:
        """Where loaded AMPHs go: to a quay that has room, or else to the best landing."""
        state, stakes, island = self.state, self.stakes, self.kit.island
        lying = {state.at[ship] for ship in self.fleet if self.troops(ship)}
        worths: dict[Place, float] = {}
        for quay in stakes.quays(self.side):
            beside = [hex for hex in grid.around(quay) if hex in island.assault_hexes & island.in_play]
            for hex in beside if quay in state.beachheads else [quay]:
                if not state.ships_at(hex, stakes.enemy):
                    risk = beaches.mishap(state, voyages.Voyage(self.side, (), INSHORE, hex, (INSHORE,)))
                    roomy = stacking.room(state, quay, self.side) >= 2 * HALVES
                    worth = beaches.hinterland(stakes, self.side, quay) + stakes.weights.shoals * (roomy - risk)
                    worths[hex] = max(worths.get(hex, -99), worth)
        if self.kit.advanced and self.side == PRC and not access.beachheads(state, PRC):
            worths = beaches.stations(stakes, PRC) if landings.may_storm_from(state, PRC, INSHORE) else worths
        worths = worths or beaches.stations(stakes, self.side)
        return max(worths, key=lambda hex: worths[hex] + stakes.weights.shoals * (hex in lying), default=INSHORE)

    @cached_property
    def _expeditions(self) -> dict[UnitNumber, Place]:
        """Once the main landing is safe, an AMPH for each empty land area that scores."""
        state, stakes, display, sent = self.state, self.stakes, self.kit.display, dict[UnitNumber, Place]()
        if self.kit.aims or len({*stakes.quays(self.side)} - {*state.beachheads}) < 2:
            return sent
        least = HALVES * self.kit.numbers.safe_land_area
        for land in display.lands:
            inshore = display.waters_of(land)
            shut = inshore == INSHORE or state.owner(inshore) == stakes.enemy or state.ships_at(inshore, stakes.enemy)
            if shut or land not in stakes.prizes or state.owner(land) == self.side or state.index.stacks.get(land):
                continue
            away = atlas.sailings_to(state, self.side, inshore)
            able = {
                ship: away[state.at[ship]]
                for ship in self.fleet
                if ship not in sent and state.weight(self.troops(ship)) >= least and state.at[ship] in away
            }
            if able:
                sent[min(able, key=able.__getitem__)] = inshore
        return sent

    def _station(self, ship: UnitNumber) -> Place:
        """Warships win a sea beside the Strait, then the Strait, and then lie where they can give support."""
        state, display, here = self.state, self.kit.display, self.state.at[ship]
        gates = [sea for sea in display.beside[STRAIT] if sea in display.seas]
        if here in gates and self.side not in map(state.owner, (STRAIT, *gates)):
            return here
        if not self.kit.procedures.may_lie_in(state, self.side, INSHORE):
            return STRAIT
        blocking = self.side != PRC and here == INSHORE and state.owner(INSHORE) != self.side
        line = self._gun_line
        if blocking or not line:
            return here if here in self.kit.island.sea else INSHORE
        return max(line, key=lambda hex: (line[hex], hex == here))

    @cached_property
    def _gun_line(self) -> dict[Place, float]:
        """The sea hexes from which ships could support the fighting."""
        state, stakes, island, line = self.state, self.stakes, self.kit.island, dict[Place, float]()
        taken = {state.at[ship] for ship in self.kit.ships[stakes.enemy]}
        for hex in state.held_by(stakes.enemy):
            if beside := [near for near in island.neighbours[hex] if state.stack(near, self.side)]:
                worth = sum(stakes.strength(unit) for near in beside for unit in state.stack(near, self.side))
                for sea in sorted(grid.within(hex, self.kit.numbers.naval_support_range) & island.sea & island.in_play):
                    if sea not in taken and not voyages.mines(state, self.side, sea):
                        line[sea] = line.get(sea, 0) + worth
        return line


def presses_on(stakes: Stakes, mishap: voyages.Mishap) -> bool:
    """Turning back costs only time, so harm is taken where time is short and nothing would be sunk."""
    state, voyage, harm = stakes.state, mishap.voyage, mishap.harm
    urgent = stakes.side == PRC and voyage.goal > LAST_AREA
    if voyage.transport:
        return urgent and stakes.kit.aims is not None and harm < sum(map(state.steps, voyage.units))
    loaded = [ship for ship in voyage.units if state.cargo(ship)]
    damage = min(state.damage.get(ship, 0) for ship in loaded or voyage.units) + harm
    if loaded:
        first_wave = not stakes.quays(stakes.side)
        return urgent and damage < stakes.kit.numbers.sinking_damage and (first_wave or harm == 1)
    return damage == 1 and voyage.goal == STRAIT
