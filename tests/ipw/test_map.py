"""The maps and set-ups that ship are sound."""

import pytest

import wartable
from wartable.games.ipw import IPW

RIVERS, ROUTES = {"main_river", "minor_river"}, {"road", "railway", "track"}
every_map = pytest.mark.parametrize("name", ["west", "east"])


def theatre():
    return wartable.new_game("ipw", "1971").rules.kit.theatre


@every_map
def test_the_routes_are_one_net_that_reaches_every_place(name):
    map, routes = theatre().maps[name], theatre().routes
    reached = [min(map.places)]
    for hex in reached:
        reached += [near for near in routes[hex] if near not in reached]
    assert {hex for hex in map.ground if routes[hex]} == set(reached)
    assert {hex for hex, place in map.places.items() if place.kind != "site"} <= set(reached)


@every_map
def test_a_bridge_stands_wherever_a_route_meets_a_river_and_nowhere_else(name):
    sides = theatre().maps[name].sides
    crossings = {side for side, kinds in sides.items() if RIVERS & set(kinds) and ROUTES & set(kinds)}
    assert crossings == {side for side, kinds in sides.items() if "bridge" in kinds} != set()


def test_borders_part_countries_and_every_exit_is_a_route_on_a_linking_edge():
    t = theatre()
    assert all(t.ground[a].country != t.ground[b].country for (a, b), kinds in t.sides.items() if "border" in kinds)
    exits = t.having("exit_edge")
    assert {t.map_of[hex] for hex in exits} == {"west", "east"}
    assert all(hex in t.linking_edge and t.routes[hex] for hex in exits)


@pytest.mark.parametrize("scenario", IPW.scenarios)
def test_every_unit_starts_in_supply_and_legally_stacked(scenario):
    counters = [c for c in wartable.new_game("ipw", scenario).view(None)["position"]["counters"] if c["hex"]]
    assert [c["id"] for c in counters if not c["supply"]["supplied"]] == []
    for aircraft, limit in ((None, 4), ("parked", 2)):
        hexes = [c["hex"] for c in counters if c["aircraft"] == aircraft]
        assert 0 < max(map(hexes.count, hexes)) <= limit
