"""MSUs and depots: bought, shipped and moved to where troops have outrun their supply."""

from collections import defaultdict
from functools import cached_property

from wartable.board.grid import Hex
from wartable.games.taiwan.advanced.ground import purchases
from wartable.games.taiwan.advanced.ground.purchases import PRC_DEPOT_MSUS, Purchase
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.places import LAST_AREA, PRC_BOX, Place
from wartable.games.taiwan.rules import journeys, lifts, readiness
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.sides import PRC, Nation
from wartable.games.taiwan.staff import atlas, beaches, purse
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import SHIPPED, Lift

AHEAD = 0.4  # what a unit's need counts for when it is in supply, and would not be a hex further on
NEARER = 0.9  # what a need counts for, for each movement point beyond a source's range
TOO_RISKY = 0.5
MOST_MSUS = 3  # in play at once


class Logistics:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.state, self.kit, self.side = stakes, stakes.state, stakes.kit, stakes.side
        self.network = stakes.lines.network
        units = [unit for unit in self.kit.supply[self.side] if self.state.in_play(unit)]
        self.msus = [unit for unit in units if self.kit.units[unit].type == "msu"]
        self.depots = [unit for unit in units if unit not in self.msus]
        self._needs: dict[tuple[Nation, tuple[UnitNumber, ...]], dict[Hex, float]] = {}

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.stakes)

    def needs(self, nation: Nation, without: tuple[UnitNumber, ...] = ()) -> dict[Hex, float]:
        """The hexes where supply is wanted, if some MSUs were not there."""
        if (nation, without) not in self._needs:
            stakes, state, network, found = self.stakes, self.state, self.network, defaultdict[Hex, float](float)
            fed = stakes.lines.fed(nation)
            if any(state.at[unit] > LAST_AREA for unit in without):
                fed = {*network.covered_by(tuple(s for s in network.sources(nation) if s.unit not in without))}
            island = self.kit.island
            for unit in stakes.ashore(self.side):
                hex, worth = state.at[unit], stakes.weights.hunger * stakes.strength(unit)
                if self.kit.units[unit].nation == nation:
                    ahead = any(near in island.roads and near not in fed for near in island.neighbours[hex])
                    found[hex] += worth * (1 if hex not in fed else AHEAD * ahead)
            self._needs[nation, without] = {hex: need for hex, need in found.items() if need}
        return self._needs[nation, without]

    def _relief(self, needs: dict[Hex, float], hex: Hex, points: int) -> float:
        """Of a source with a range of so many points. One that falls short counts a little, to draw it nearer."""
        relief = 0.0
        for there, need in needs.items():
            beyond = atlas.costs_to(self.kit.island, "motorized", there)[hex] / SIXTHS - points
            relief += need * (1 if beyond <= 0 else NEARER**beyond / 3)
        return relief

    def _danger(self, hex: Hex) -> float:
        return self.ground.exposure(hex) * (0.2 if self.state.stack(hex, self.side) else 1)

    def post(self, msu: UnitNumber, hex: Hex) -> float:
        """An MSU relays only from within a source's range. Two that came by sea keep together to make a depot."""
        nation, state = self.kit.units[msu].nation, self.state
        fed = hex in self.network.covered_by(tuple(s for s in self.network.sources(nation) if s.kind != "msu"))
        pair = self._pair if msu in self._pair else ()
        fed = self.network.depot_works(nation, hex) if pair else fed
        points = self.kit.numbers.depot_range if pair else self.kit.numbers.msu_range
        relief = self._relief(self.needs(nation, pair or (msu,)), hex, points) * (1 if fed else 0.3)
        joins = any(other != msu and state.at[other] == hex and readiness.idle(state, other) for other in pair)
        weights = self.stakes.weights
        return relief + weights.depot * (joins + fed / 4) - weights.wagon * self._danger(hex)

    @cached_property
    def _pair(self) -> tuple[UnitNumber, ...]:
        state = self.state
        shipped = [unit for unit in self.msus if state.status[unit] & SHIPPED and state.at[unit] > LAST_AREA]
        wanted = self.side == PRC and not self.depots and len(shipped) >= PRC_DEPOT_MSUS
        wanted = wanted and any(source.kind == "port" for source in self.network.sources("PRC"))
        return tuple(shipped[:PRC_DEPOT_MSUS]) if wanted else ()

    def march(self) -> Order | None:
        state = self.state
        able = [msu for msu in self.msus if state.at[msu] > LAST_AREA and not readiness.idle(state, msu)]
        return next(filter(None, map(self.order_for, able)), None)

    def order_for(self, msu: UnitNumber) -> Order | None:
        if (here := self.state.at[msu]) <= LAST_AREA:
            return self.shipment(spare_room=True)
        worths = {hex: self.post(msu, hex) for hex in (here, *March(self.state, msu).ends())}
        worths[here] += self.stakes.weights.inertia
        return Order(msu, goal) if (goal := max(worths, key=worths.__getitem__)) != here else None

    def shipment(self, spare_room: bool) -> Order | None:
        """From the PRC Box. It goes ahead of troops only if those ashore are short of supply."""
        state = self.state
        waiting = [unit for unit in self.msus if state.at[unit] == PRC_BOX and not readiness.idle(state, unit)]
        if not waiting or self.stakes.last_turn or lifts.cannot_use(state, msu := waiting[0], "sea_transport"):
            return None
        landed = len(self.msus) - sum(state.at[unit] == PRC_BOX for unit in self.msus)
        if not spare_room and sum(self.needs("PRC").values()) < self.stakes.weights.wagon * (1 + landed):
            return None
        risks = {
            goal: beaches.mishap(state, journeys.voyage_of(state, Lift("sea_transport", (msu,), PRC_BOX, goal)))
            for goal in lifts.goals(state, msu, "sea_transport")
            if goal > LAST_AREA
        }
        if not (goals := [goal for goal, risk in risks.items() if risk < TOO_RISKY]):
            return None
        goal = max(goals, key=lambda hex: self.post(msu, hex) - risks[hex])
        both = not lifts.overloaded(state, Lift("sea_transport", party := tuple(waiting[:2]), PRC_BOX, goal))
        return Order(msu, goal, "sea_transport", party if both else (msu,))

    def _depot(self, purchase: Purchase) -> float:
        msu = purchase.msus[0]
        nation, hex = self.kit.units[msu].nation, self.state.at[msu]
        if not self.network.depot_works(nation, hex):
            return 0
        first = not any(self.kit.units[depot].nation == nation for depot in self.depots)
        needs, numbers = self.needs(nation, purchase.msus), self.kit.numbers
        relief = self._relief(needs, hex, numbers.depot_range) - self._relief(needs, hex, numbers.msu_range) / 2
        return 2 * relief + self.stakes.weights.depot * first - 2 * self.stakes.weights.wagon * self._danger(hex)

    def _another_msu(self) -> float:
        nation, state = purchases.BUYERS[self.side], self.state
        own = [unit for unit in self.msus if self.kit.units[unit].nation == nation]
        if len(own) >= MOST_MSUS or not self.network.sources(nation):
            return 0
        idle = sum(state.at[unit] == PRC_BOX for unit in own)
        return sum(self.needs(nation).values()) / (1 + len(own) + 2 * idle) ** 2

    def purchase(self, offers: list[Purchase]) -> Purchase | None:
        gains = {
            offer: (self._depot(offer) if offer.msus else self._another_msu()) - offer.cost * purse.price(self.stakes)
            for offer in offers
        }
        return max((offer for offer in offers if gains[offer] > 0), key=gains.__getitem__, default=None)

    def best_place(self, msu: UnitNumber, places: list[Place]) -> Place:
        """To raise one. The PRC Box is the last resort."""
        return max((hex for hex in places if hex > LAST_AREA), key=lambda hex: self.post(msu, hex), default=places[0])
