"""The set-up, the choice of reinforcements, and replacements."""

from typing import cast

from wartable.board import grid
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import ELIMINATED, INSHORE, JAPAN, LAST_AREA, STRAIT, Place
from wartable.games.taiwan.rules import access, headquarters, intervention, replacements, setup
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Units

REAR = 0.92  # what a place is worth to its garrison, for each hex from an open beach


def garrison(stakes: Stakes, unit: UnitNumber, places: list[Place]) -> Place:
    """Troops take the greatest prizes near the open beaches, helicopters stay back, and ships block the landing."""
    state, island, counter = stakes.state, stakes.kit.island, stakes.kit.units[unit]
    if counter.kind == "ship":
        return INSHORE if INSHORE in places else _anchorage(stakes, unit, places)
    if counter.kind == "supply":
        return cast(Place, setup.sound_spot(state, unit))
    if counter.hq and min(places) > LAST_AREA:
        return _hq_post(stakes, unit, places)
    if JAPAN in places:
        return JAPAN
    beaches = [hex for hex in island.beaches & island.in_play if not access.shut_coast(state, PRC, hex)]

    def distances(place: Place) -> list[int]:
        return [grid.distance(place, beach) for beach in beaches if place > LAST_AREA] or [0]

    if counter.kind == "helicopter":
        return max(places, key=lambda hex: (max(distances(hex)) <= counter.range, min(distances(hex))))
    if stakes.weights.shrewd and counter.vehicle and island.urban.issuperset(places):  # which doubles only infantry
        return max(places, key=lambda hex: min(distances(hex)))

    def worth(place: Place) -> float:
        prize = stakes.prizes.get(place, 0) + (place in island.in_play)
        return prize * REAR ** min(distances(place)) * stakes.whim(place) / (1 + len(state.stack(place, stakes.side)))

    return max(places, key=worth)


def _anchorage(stakes: Stakes, ship: UnitNumber, places: list[Place]) -> Place:
    """An AMPH waits for its Marines in Japan. A warship lies as near the Strait as it may, and at sea."""
    state, display = stakes.state, stakes.kit.display
    if state.face(ship).capacity and JAPAN in places and not intervention.only_as_sag(state, ship):
        return JAPAN
    return max(places, key=lambda place: (place in display.beside[STRAIT], place in stakes.kit.island.sea))


def _hq_post(stakes: Stakes, hq: UnitNumber, hexes: list[Place]) -> Place:
    """Among its own troops, and with some of them."""
    state, above = stakes.state, headquarters.commanders(stakes.kit)
    posts = [state.at[unit] for unit in stakes.ashore(stakes.side) if hq in above[unit]]
    reach = headquarters.reach(state, hq)
    return max(hexes, key=lambda hex: (hex in posts, sum(grid.distance(hex, at) <= reach for at in posts)))


def best_division(stakes: Stakes, divisions: list[Units]) -> Units:
    """The strongest while the sea is open, and one that can fly when it is not."""
    state, units = stakes.state, stakes.kit.units
    by_sea = state.owner(INSHORE) != stakes.enemy and len(stakes.in_the_rear(stakes.side)) < 6
    return max(
        divisions,
        key=lambda division: (
            not by_sea and not units[state.troops(division)[0]].vehicle,
            sum(map(stakes.strength, division)),
        ),
    )


def best_replacement(stakes: Stakes, units: list[UnitNumber]) -> UnitNumber | None:
    """The most strength for the points, and on the island first. Marines come first if a beachhead is needed."""
    state = stakes.state
    marines = any("marine" in stakes.kit.units[unit].traits for unit in stakes.in_the_rear(PRC))
    no_beachhead = stakes.kit.advanced and stakes.side == PRC and not marines and not access.beachheads(state, PRC)

    def gain(unit: UnitNumber) -> float:
        full, *_, last = (face.attack + face.defence for face in stakes.kit.units[unit].faces * 2)
        added = last if state.at[unit] == ELIMINATED else full - last
        added *= 1 + 3 * (no_beachhead and "marine" in stakes.kit.units[unit].traits and state.at[unit] == ELIMINATED)
        return added * (1 + (state.at[unit] > LAST_AREA)) / max(1, replacements.cost(state, unit))

    return max(units, key=gain, default=None)
