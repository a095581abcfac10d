"""The map that ships agrees with itself, with the terrain key and with the hexes that the rulebook cites."""

import csv
from collections import defaultdict

import wartable

PACK = next(title for title in wartable.games() if title.id == "showdown").folder


def rows(name):
    with (PACK / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


HEXES = {row["hex"]: row for row in rows("map/hexes.csv")}
PLACES = {row["name"]: row for row in rows("map/places.csv")}
SIDES = rows("map/hexsides.csv")


def around(hex):
    line, place = int(hex[:2]), int(hex[2:])
    slant = place + (1 if line % 2 else -1)
    near = [(line, place - 1), (line, place + 1), *((line + up, at) for up in (-1, 1) for at in (place, slant))]
    return {f"{a:02}{b:02}" for a, b in near} & HEXES.keys()


def sides(kind):
    return {(row["hex_a"], row["hex_b"]) for row in SIDES if row["kind"] == kind}


def having(feature):
    return {hex for hex, row in HEXES.items() if feature in (row["terrain"], *row["features"].split())}


def test_every_hexside_joins_two_adjacent_hexes_and_is_listed_once():
    assert [row for row in SIDES if row["hex_a"] >= row["hex_b"] or row["hex_b"] not in around(row["hex_a"])] == []
    assert len({(row["hex_a"], row["hex_b"], row["kind"]) for row in SIDES}) == len(SIDES)


def test_every_terrain_feature_and_hexside_is_in_the_key():
    key = defaultdict(set)
    for row in rows("terrain.csv"):
        key[row["kind"]].add(row["terrain"])
    assert {row["terrain"] for row in HEXES.values()} <= key["hex"]
    assert {feature for row in HEXES.values() for feature in row["features"].split()} <= key["overlay"]
    assert {row["kind"] for row in SIDES} <= key["hexside"]


def test_the_named_places_are_the_towns_and_cities():
    for kind in ("town", "city"):
        assert {row["hex"] for row in PLACES.values() if row["kind"] == kind} == having(kind)


def test_the_roads_are_one_net_that_reaches_every_town_and_city():
    links = defaultdict(set)
    for a, b in sides("road"):
        links[a].add(b)
        links[b].add(a)
    reached = [PLACES["Lahore"]["hex"]]
    for hex in reached:
        reached += links[hex] - set(reached)
    assert set(reached) == links.keys() >= having("town") | having("city")


def test_the_bridges_are_where_roads_cross_rivers():
    assert sides("bridge") == sides("road") & sides("river") != set()


def test_the_borders_are_where_the_country_changes():
    changes = {(a, b) for a in HEXES for b in around(a) if a < b and HEXES[a]["country"] != HEXES[b]["country"]}
    assert sides("border") == changes


def test_third_countries_and_nothing_else_are_prohibited():
    assert having("prohibited") == {hex for hex, row in HEXES.items() if row["country"] not in ("India", "Pakistan")}


def test_pakistan_has_five_cities_and_all_are_in_the_scenario():
    cities = {hex for hex in having("city") if HEXES[hex]["country"] == "Pakistan"}
    india = wartable.new_game("showdown", seed=1).view()["position"]["standing"]["goals"][0]
    assert (len(cities), {place["hex"] for place in india["objectives"]}) == (5, cities)


def test_jammu_and_srinagar_are_indian_towns_outside_the_cease_fire_zone():
    for name, hex in (("Jammu", "3821"), ("Srinagar", "4221")):
        assert (PLACES[name]["hex"], PLACES[name]["kind"], HEXES[hex]["country"]) == (hex, "town", "India")
        assert hex not in having("cease_fire")


def test_3719_is_in_pakistan_beside_a_bridge_and_six_hexes_from_3914():
    assert HEXES["3719"]["country"] == "Pakistan"
    assert any("3719" in bridge for bridge in sides("bridge"))
    within = [{"3914"}]
    for _ in range(6):
        within.append({near for hex in within[-1] for near in (hex, *around(hex))})
    assert "3719" in within[6] - within[5]
