"""Towns and cities: those that the recipe lists, and then the largest that leave each other room."""

from collections import Counter, defaultdict
from statistics import median

import numpy as np
from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.errors import WartableError
from wartable.mapmaker import countries
from wartable.mapmaker.earth import Town, town_named
from wartable.mapmaker.legends import IPW, SEA, TAIWAN
from wartable.mapmaker.plan import Plan, Sited, known
from wartable.mapmaker.recipe import Place, PlaceKind

LEAST_LAND = 0.2  # of a hex that holds a place
HEXES_TO_A_PLACE = 14
CAPACITIES = {"urban": 4, "city": 3, "town": 2}  # of a port
MOST_PORTS = 8
ELBOW_ROOM = 5  # hexes, within which a place makes another less worth having


def _settle(plan: Plan, place: Place, hex: Hex, at: tuple[float, float]) -> None:
    cell, legend = plan.cells[hex], plan.legend
    plan.places[hex] = Sited(place, at)
    cell.sea = False
    if place.kind in legend.colours:
        cell.terrain = place.kind
    elif place.kind in legend.features:
        cell.add(place.kind)
    cell.add(*(known(f"places: {place.name}", word, legend.features) for word in place.features))
    point, centre = plan.projection.point(place.bank or at), plan.lattice.centres[hex]
    cell.bank = point if plan.lattice.hex_at(point) == hex else centre + (point - centre) * 0.45 / abs(point - centre)


def _free_hex(plan: Plan, place: Place, point: complex, kept: set[Hex]) -> Hex:
    """The nearest that has land to stand on."""
    pinned = {int(pin.hex) for pin in plan.recipe.pins if not pin.offshore}
    if plan.canvas.holds(np.array(point)):
        centres = plan.lattice.centres
        for hex in sorted(centres, key=lambda hex: abs(centres[hex] - point))[:19]:
            if hex not in kept and hex not in plan.places and (plan.survey.dry[hex] > LEAST_LAND or hex in pinned):
                return hex
    raise WartableError(f"places: {place.name} is off the map, or has no free land near it")


def site_listed(plan: Plan) -> None:
    listed, names = plan.recipe.places, countries.names(plan)
    kept = {plan.hex(f"places: {place.name}", place.hex) for place in listed if place.hex}
    kept |= {hex for hex, override in plan.overrides.items() if override.terrain == SEA}
    holders = {plan.cells[hex].nation: plan.cells[hex].country for hex in plan.land}
    whole = len({(plan.cells[hex].nation, plan.cells[hex].country) for hex in plan.land}) == len(holders)
    for place in listed:
        where, at, country = f"places: {place.name}", place.at, place.country
        if any(place.name == other.place.name for other in plan.places.values()):
            raise WartableError(f"{where} is listed twice")
        if place.kind == "urban" and plan.legend is not TAIWAN:
            raise WartableError(f"{where}: only Next War: Taiwan has urban hexes. Make it a city")
        if at is None and place.hex and place.kind == "site":
            at = plan.projection.position(plan.lattice.centres[int(place.hex)])
        elif at is None:
            town = town_named(plan.earth, place.town or place.name, plan.towns, " on this map")
            at = town.lat, town.lon
            country = country or (holders.get(town.country, names[town.country]) if whole else None)
        hex = int(place.hex) if place.hex else _free_hex(plan, place, plan.projection.point(at), kept)
        if hex in plan.places:
            raise WartableError(f"{where}: hex {place.hex} already holds {plan.places[hex].place.name}")
        _settle(plan, place, hex, at)
        plan.cells[hex].country = country or plan.cells[hex].country


def _candidates(plan: Plan) -> dict[Hex, tuple[Town, float]]:
    """By hex: its largest town, and all its people. A town on the shore or the border may move one hex."""
    lattice, people = plan.lattice, defaultdict[Hex, float](float)
    largest: dict[Hex, Town] = {}
    for (town, point), own in zip(plan.towns.items(), lattice.hexes_at(np.array([*plan.towns.values()])), strict=True):
        near = sorted(lattice.around.get(own, ()), key=lambda hex: abs(lattice.centres[hex] - point))[:3]
        for hex in (int(own), *near) if own else ():
            if plan.in_play(hex) and plan.cells[hex].nation == town.country and plan.survey.dry[hex] > LEAST_LAND:
                people[hex] += town.population / 4 if hex in largest else town.population + 1
                largest.setdefault(hex, town)
                break
    return {hex: (town, people[hex]) for hex, town in largest.items()}


def _kinds(plan: Plan, hexes: int) -> list[PlaceKind]:
    """What a side's land has room for, the greatest first."""
    count = max(5, min(hexes // HEXES_TO_A_PLACE, round(hexes**0.5 * 2)))
    if plan.legend is TAIWAN:
        urban, cities = min(6, 1 + count // 10), count // 5
    else:
        urban, cities = 0, max(3, count // 4) if plan.legend is IPW else min(5, max(3, count // 3))
    kinds: Counter[PlaceKind] = Counter({"urban": urban, "city": cities, "town": count - urban - cities})
    return [*kinds.elements()]


def site_largest(plan: Plan) -> None:
    """Cities are objectives, so they stand only on the largest piece of land."""
    playable = [hex for hex in plan.cells if plan.in_play(hex)]
    mainland, candidates = set(plan.lattice.groups(playable)[0]), _candidates(plan)
    gaps = {hex: min((grid.distance(hex, other) for other in plan.places), default=99) for hex in candidates}
    for side in plan.legend.sides or ("",):
        own = {hex for hex in playable if side in ("", plan.cells[hex].country)}
        kinds = _kinds(plan, len(own))
        for hex in own & plan.places.keys():
            if plan.places[hex].place.kind in kinds:
                kinds.remove(plan.places[hex].place.kind)
        for kind in kinds:
            named = {sited.place.name for sited in plan.places.values()}
            worth = {
                hex: people
                * min(1, gaps[hex] / ELBOW_ROOM) ** (4 if kind == "town" else 1.5)
                * (1 if len(plan.lattice.around[hex]) == 6 else 0.2)
                for hex, (town, people) in candidates.items()
                if hex in own and gaps[hex] > 1 and town.name not in named and (kind == "town" or hex in mainland)
            }
            if worth:
                hex = max(worth, key=worth.__getitem__)
                town = candidates[hex][0]
                _settle(plan, Place(town.name, kind), hex, (town.lat, town.lon))
                gaps = {other: min(gap, grid.distance(hex, other)) for other, gap in gaps.items()}


def equip(plan: Plan) -> None:
    """The data has no ports or airfields. Unless the recipe has some, the chief places are given them."""
    features, lattice = plan.legend.features, plan.lattice
    mainland = lattice.groups(hex for hex in plan.cells if plan.in_play(hex))[0]
    seas = lattice.groups(hex for hex, cell in plan.cells.items() if cell.sea)
    ocean = {hex for sea in seas if any(len(lattice.around[hex]) < 6 for hex in sea) for hex in sea}
    kinds = {hex: sited.place.kind for hex, sited in plan.places.items() if hex in mainland}
    ranked = sorted((hex for hex in kinds if kinds[hex] in CAPACITIES), key=lambda hex: -CAPACITIES[kinds[hex]])
    given = {feature for cell in plan.cells.values() for feature in cell.features}
    given |= {feature for override in plan.overrides.values() for feature in override.features}
    base = "airbase" if plan.legend is TAIWAN else "airfield"
    for hex in (hex for hex in ranked if kinds[hex] == "city") if base in features and base not in given else ():
        plan.cells[hex].add(base)
    harbours = [hex for hex in ranked if not ocean.isdisjoint(lattice.around[hex])][:MOST_PORTS]
    if "port" in features and "port" not in given and harbours:
        middle = median(lattice.centres[hex].real for hex in harbours)
        for hex in harbours:
            place, side = plan.places[hex].place, "west" if lattice.centres[hex].real <= middle else "east"
            plan.cells[hex].add("port")
            place = replace(place, port_side=side, port_capacity=CAPACITIES[place.kind])
            plan.places[hex] = plan.places[hex]._replace(place=place)
