"""The map that ships agrees with the rulebook, and every scenario can be played on it."""

from collections import Counter
from functools import cache

import pytest

import wartable
from wartable.board import grid

ROADS, RIVERS = {"highway", "primary_road", "secondary_road"}, {"minor_river", "major_river"}


@cache
def kit(scenario="red-dragon"):
    return wartable.new_game("taiwan", scenario).rules.kit


def spread(start, onward):
    reached = [start]
    for hex in reached:
        reached += [near for near in onward(hex) if near not in reached]
    return set(reached)


def drivable(island, start):
    return spread(start, lambda hex: [there for there, _, _ in island.steps("mechanized")[hex]])


def test_the_roads_are_one_net_on_dry_land_that_reaches_every_town():
    island = kit().island
    net = spread(min(island.roads), lambda hex: [near for near in island.neighbours[hex] if island.road(hex, near)])
    assert net == island.roads <= island.land
    assert {hex for hex, place in island.map.places.items() if place.kind != "site"} <= net
    assert island.map.places.keys() <= drivable(island, 1513)


def test_a_bridge_stands_wherever_a_road_meets_a_river_and_no_road_crosses_a_barrier():
    island = kit().island
    sides = {side: set(kinds) for side, kinds in island.map.sides.items()}
    crossings = {side for side, kinds in sides.items() if kinds & ROADS and kinds & RIVERS}
    assert crossings == {side for side, kinds in sides.items() if "bridge" in kinds} != set()
    assert [side for side, kinds in sides.items() if kinds & ROADS and island.severed(*side)] == []


@pytest.mark.rule("taiwan", "2.6.2-a", "2.7-a")
def test_the_ports_have_their_printed_coasts_and_limits():
    island = kit().island
    found = {hex: (island.map.places[hex].name, island.coast[hex], island.unloading[hex]) for hex in island.ports}
    assert {hex: port for hex, port in found.items() if port[1:] != ("west", 2)} == {
        1513: ("Kaohsiung", "west", 4),
        3306: ("Shengang", "west", 3),
        5011: ("Keelung", "north", 3),
        2118: ("Taitung", "east", 2),
        3616: ("Hualien", "east", 2),
        4415: ("Su-ao", "east", 2),
        4713: ("Toucheng", "east", 2),
    }
    assert found[4207][0] == "Hsinchu"
    assert all(island.sea.intersection(grid.around(hex)) for hex in island.ports)


@pytest.mark.rule("taiwan", "2.8-a", "2.8-b", "2.8-c")
def test_the_hexes_that_the_rulebook_names_are_as_it_says():
    island = kit().island
    assert island.having("prohibited") == {4808, 4315, 3716, 1121, 1021, 4006}
    assert (4809 in island.land, island.impassable(4709, 4809)) == (True, True)
    assert "secondary_road" in island.map.between(4708, 4809)
    assert (island.having("factory"), island.having("hardened")) == ({2807}, {2219, 3616})
    assert island.having("hardened") <= island.having("airbase")
    assert not island.having("airbase") & island.having("airfield")
    assert {"tunnel", "highway"} <= {*island.map.between(4711, 4712)}


@pytest.mark.rule("taiwan", "2.6.1-a")
def test_there_are_four_western_invasion_zones_and_three_eastern_each_with_a_way_inland():
    island = kit().island
    zones = {*island.zones.values()}
    assert Counter(zone.partition("_")[0] for zone in zones) == {"west": 4, "east": 3}
    for zone in zones:
        hexes = {hex for hex in island.zones if island.zones[hex] == zone}
        beaches, offshore = hexes & island.beaches, hexes & island.assault_hexes
        assert all(offshore.intersection(grid.around(hex)) for hex in beaches)
        assert all(beaches.intersection(grid.around(hex)) for hex in offshore)
        assert spread(min(offshore), lambda hex: island.assault_hexes.intersection(grid.around(hex))) == offshore
    assert island.beaches <= drivable(island, 1513)


@pytest.mark.parametrize(
    ("corps", "rows", "city"),
    [("ROC-6", range(40, 99), "taipei"), ("ROC-10", range(26, 40), "taichung"), ("ROC-8", range(26), "kaohsiung")],
)
def test_each_corps_area_has_room_for_its_set_up(corps, rows, city):
    island = kit().island
    units = [unit for unit in kit().units if unit.formation == corps and "reserve" not in unit.traits]
    free = {hex for hex in island.clearable if hex // 100 in rows} - {1513, 5011}  # where the Marines start
    assert len(free & island.urban) >= sum(unit.vehicle for unit in units) > 0
    assert len(free) >= len(units)
    assert free & island.urban & island.having(city)


@pytest.mark.parametrize("scenario", ["kaohsiung", "taichung", "taipei"])
def test_a_short_scenario_has_a_western_beach_an_airbase_and_objectives_to_spare(scenario):
    island, aims = kit(scenario).island, kit(scenario).aims
    western = [hex for hex in island.beaches & island.in_play if island.coast[hex] == "west"]
    assert western
    assert island.in_play.intersection(island.airbases)
    for beach in western:
        assert island.in_play & island.assault_hexes & {*grid.around(beach)}
        reached = drivable(island, beach) & (aims.urban | aims.ports)
        assert len(reached - aims.as_one_port) + bool(reached & aims.as_one_port) > aims.major
