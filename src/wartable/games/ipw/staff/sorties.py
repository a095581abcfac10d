"""Where aircraft and the Task Force go in the movement segment, and where aircraft are based."""

from collections.abc import Iterable

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.boxes import FLEET, LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.rules import flight, landing, movers, standoff
from wartable.games.ipw.staff import bombing
from wartable.games.ipw.staff.bombing import Target
from wartable.games.ipw.staff.ground import Ground
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.plans import Order
from wartable.games.ipw.staff.sky import Sky
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.threats import Threats

SHORTLIST = 4  # of the targets in the aircraft's range


def orders(sky: Sky, ground: Ground, support: dict[Hex, list[UnitNumber]]) -> list[Order]:
    """Close support is settled already. The rest strike, fire from a distance, or change their base."""
    stakes = sky.stakes
    state, fleet = stakes.state, stakes.kit.task_force
    flights = [Order(unit, hex) for hex, aircraft in support.items() for unit in aircraft]
    if sky.free:
        targets = [target for target in bombing.targets(stakes) if not ground.stacks.get(target.hex)]
        targets.sort(key=lambda target: -target.value("strike", 8))
        while raid := _best_raid(sky, targets, {order.place for order in flights}):
            sky.commit(order.unit for order in raid)
            flights += raid
    flown = {order.unit for order in flights}
    if state.impulse == 1:
        bases = Bases(stakes, ground.threats)
        for unit in sky.parked:
            if unit not in flown and bases.value(unit, state.at[unit]) < -bases.CONTENT:
                place = bases.best(unit, [state.at[unit], *flight.Sortie(state, unit).bases])
                flights += [Order(unit, place, lands=True)] * (place != state.at[unit])
        if fleet is not None and stakes.kit.units[fleet].side == stakes.side and movers.ready(state, fleet):
            station = best_station(stakes, stakes.atlas.inshore or [state.at[fleet]])
            # Its aircraft must be able to get back to it.
            if station != state.at[fleet] and not any(state.at[order.unit] == FLEET for order in flights):
                flights.append(Order(fleet, station))
    return flights


def _best_raid(sky: Sky, targets: list[Target], taken: set[Place]) -> list[Order]:
    stakes, best, most = sky.stakes, [], sky.stakes.weights.raid
    state = stakes.state
    bombers = [unit for unit in sky.free if state.face(unit).strike]
    in_range = (each for each in targets if each.hex not in taken and any(sky.reaches(n, each.hex) for n in bombers))
    for _, target in zip(range(SHORTLIST), in_range, strict=False):
        for package in sky.packages(target.hex, bombers):
            gain = (target.value("strike", package.strength) - package.cost) / len(package.aircraft) ** 0.5
            if gain > most:
                best, most = [Order(unit, target.hex) for unit in package.aircraft], gain
    for unit in bombers:
        special = standoff.may_use_special(state, unit) and state.first_special
        if stakes.kit.units[unit].standoff or special:
            for target in targets[: 2 * SHORTLIST]:
                gain = target.value("standoff", state.face(unit).strike) * stakes.kit.units[unit].standoff
                if special:
                    gain = max(gain, target.value("special", 0) - bombing.special_price(stakes))
                if gain > most and not stakes.provokes([unit], target.victims):
                    perch = _perch(sky, unit, target.hex, taken)
                    if perch and (gain := gain - sky.risk(perch, [unit])) > most:
                        best, most = [Order(unit, perch)], gain
    return best


def _perch(sky: Sky, unit: UnitNumber, hex: Hex, taken: set[Place]) -> Hex | None:
    """A hex to fire from: at full range, on the side toward the aircraft's base, and the safest of a few."""
    state = sky.stakes.state
    reach = standoff.launcher(state, unit).range * state.kit.units[unit].standoff
    map_of, base = state.kit.theatre.map_of, state.position_of(state.at[unit])
    hexes = [near for near in grid.within(hex, reach) if map_of.get(near) == map_of[hex] and sky.reaches(unit, near)]
    hexes = sorted((near for near in hexes if near not in taken), key=lambda near: (grid.distance(near, base), near))
    return min(
        (near for near in hexes[:4] if sky.room(near) > 0), key=lambda near: sky.risk(near, [unit]), default=None
    )


def best_station(stakes: Stakes, hexes: Iterable[Hex]) -> Hex:
    """For the Task Force: nearest to the most of the enemy."""
    enemies, map_of = stakes.state.held_by(stakes.enemy), stakes.kit.theatre.map_of

    def pull(hex: Hex) -> float:
        return sum(max(0, 35 - grid.distance(hex, enemy)) for enemy in enemies if map_of[enemy] == map_of[hex])

    return max(hexes, key=pull)


class Bases:
    """A good base is safe from enemy land units, in supply, and within range of the fighting."""

    CONTENT = 0.3  # an aircraft does not change its base for less

    def __init__(self, stakes: Stakes, threats: Threats) -> None:
        self._stakes, self._threats, self._lines = stakes, threats, Lines(stakes, stakes.side)
        state = stakes.state
        self._front = [state.at[unit] for unit in stakes.on_map(stakes.enemy) if state.has_zone(unit)]
        self._promised: list[Place] = []
        self._kept = self._room_kept()

    def _room_kept(self) -> dict[UnitNumber, Place]:
        """The homes of the aircraft in the air that have no other base with room."""
        state, side = self._stakes.state, self._stakes.side
        homes, capacity = landing.homes(state, side), state.kit.numbers.airfield_capacity

        def full(place: Place) -> bool:
            return place > LAST_BOX and len(state.parked(place, side)) + [*homes.values()].count(place) >= capacity

        return {n: home for n, home in homes.items() if all(map(full, landing.bases(state, n).keys() - {home}))}

    def value(self, unit: UnitNumber, place: Place) -> float:
        stakes = self._stakes
        state, counter = stakes.state, stakes.kit.units[unit]
        if place <= LAST_BOX:
            return 0.0 if place == FLEET or counter.make.radius == UNLIMITED else -2 * stakes.future
        parked = sum(other != unit for other in state.parked(place, stakes.side))
        bound = sum(home == place for other, home in self._kept.items() if other != unit)
        if parked + bound + self._promised.count(place) >= stakes.kit.numbers.airfield_capacity:
            return -100.0
        guards, lost = state.stack(place, stakes.side), stakes.prices(unit)[2]
        overrun = self._threats.walk_in(place)
        if guards and overrun:
            overrun = self._threats.danger(place, guards, 1) - self._threats.danger(place, guards, 0)
        value = -lost * (overrun + 0.03 * parked + 0.1 * (place not in stakes.kit.theatre.home[stakes.side]))
        if not self._lines.feeds(unit, place):
            value -= stakes.breakage(unit)
        gaps = sorted(grid.distance(place, hex) for hex in self._front)[:3]
        return value - stakes.future * min(1.5, 0.15 * max(0, max(gaps, default=0) - 0.75 * counter.make.radius))

    def best(self, unit: UnitNumber, places: list[Place]) -> Place:
        """The first place is kept unless another is clearly better."""
        best = max(places, key=lambda place: self.value(unit, place) + self.CONTENT * (place == places[0]))
        if best != self._stakes.state.at[unit]:
            self._promised.append(best)
        return best
