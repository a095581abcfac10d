"""The method, on an invented Earth."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from tests.mapmaker.world import HOME, Made, World
from wartable.board import grid
from wartable.errors import WartableError
from wartable.mapmaker import framing, legends
from wartable.mapmaker.lattice import Lattice
from wartable.mapmaker.projection import flattened
from wartable.mapmaker.recipe import Recipe

usual = cache(Made)
at = World().at


@pytest.mark.parametrize("flat", [True, False])
def test_a_point_falls_in_the_hex_with_the_nearest_centre(flat):
    lattice = Lattice(flat, range(3, 12), range(2, 9), 1 - 2j)
    hexes, centres = np.array([*lattice.centres]), np.array([*lattice.centres.values()])
    chance = np.random.default_rng(1)
    points = lattice.middle + chance.uniform(-2.8, 2.8, 500) + 1j * chance.uniform(-2.8, 2.8, 500)
    assert (lattice.hexes_at(points) == hexes[abs(points[:, None] - centres).argmin(axis=1)]).all()
    assert lattice.hex_at(lattice.middle + 9) == 0
    assert {round(abs(lattice.centres[a] - lattice.centres[b]), 9) for a, b in lattice.sides} == {1}
    for edge, toward in {"east": 1, "west": -1, "south": 1j, "north": -1j}.items():
        assert all(((lattice.centres[hex] - lattice.middle) / toward).real > 2 for hex in lattice.rim(edge))


@pytest.mark.parametrize("box", [(48, 5, 53, 15), (-36, -62, -29, -53), (-20, 176, -15, -178), (66, 10, 71, 30)])
def test_a_sheet_covers_its_box_and_little_more(box):
    lattice, projection = framing.frame(Recipe("showdown", box=box), legends.SHOWDOWN, World())
    south, west, north, east = box
    lat, lon = np.meshgrid(np.linspace(south, north, 9), np.linspace(west, west + (east - west) % 360, 9))
    points, centres = projection.points(lat, lon).ravel(), np.array([*lattice.centres.values()])
    assert abs(points[:, None] - centres).min(axis=1).max() < 1
    assert np.ptp(centres.real) < np.ptp(points.real) + 1
    assert np.ptp(centres.imag) < np.ptp(points.imag) + 1
    assert projection.position(projection.point((south, east))) == pytest.approx((south, east))


def test_distances_are_true():
    london, paris = (51.507, -0.128), (48.857, 2.352)
    assert abs(flattened(*paris, london)) == pytest.approx(344, abs=1)


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("showdown", "sea clear mountain rough desert"),
        ("ipw", "sea clear mountain forest desert"),
        ("taiwan", "sea flat high_mountain flat_woods flat"),
    ],
)
def test_terrain_is_in_the_games_own_kinds(game, expected):
    made = usual(game)
    spots = [(-160, 100), (-20, -150), (120, -100), (-70, 90), (120, 70)]
    assert [made.ground(*spot)[0] for spot in spots] == expected.split()
    assert made.ground(-182, 0)[0] != "sea"


def test_a_level_plateau_is_open_ground():
    world = World()
    world.heights = lambda lon, lat: World().heights(lon, lat) + 3000
    made = Made(world=world)
    assert [made.ground(*spot)[0] for spot in [(-20, -150), (120, -100), (120, 70)]] == ["clear", "mountain", "desert"]


@pytest.mark.parametrize("centre", [(-35.0, -60.0), (-17.0, 179.9), (10.0, -179.5)])
def test_the_same_ground_gives_the_same_map_anywhere(centre):
    there = Made(world=World(centre))
    assert [there.files[name] for name in ("hexes.csv", "hexsides.csv")] == [
        usual("showdown").files[name] for name in ("hexes.csv", "hexsides.csv")
    ]


def test_bare_ground_in_the_arctic_is_no_desert():
    made = Made(world=World((75.0, 100.0)))
    assert (made.ground(120, 70), made.ground(-160, 100)) == (("clear", "India"), ("sea", ""))


def test_the_two_largest_neighbours_are_the_sides_and_a_third_is_closed():
    made = usual("showdown")
    assert [made.ground(*spot)[1] for spot in [(-5, 0), (45, 0), (0, 170)]] == ["Pakistan", "India", "Southland"]
    assert made.having("prohibited") == {hex for hex, row in made.hexes.items() if row["country"] == "Southland"}
    assert usual("ipw").ground(0, 170) == ("neutral", "Southland")
    countries = {hex: row["country"] for hex, row in made.hexes.items()}
    touching = [tuple(grid.names(side)) for side in made.plan.lattice.sides]
    assert made.sides("border") == [(a, b) for a, b in touching if "" != countries[a] != countries[b] != ""]
    labels = {row["text"]: row["kind"] for row in made.rows("labels")}
    assert (labels["Southland"], labels["Long River"], "Eastland" in labels) == ("neutral", "river", True)
    assert 'subtitle = "India holds Eastland, and Pakistan holds Westland"' in made.files["map.toml"]


def test_a_gap_in_a_border_does_not_merge_two_countries():
    gapped = Made(world=World(gap=14))
    assert [row["country"] for row in gapped.hexes.values()] == [row["country"] for row in usual().hexes.values()]


@pytest.mark.parametrize(
    ("keys", "north_west", "north_east", "south"),
    [
        ({"india": ["westland", "SO"]}, "India", "Pakistan", "India"),
        ({"india": ["Southland"], "pakistan": ["Eastland"]}, "Westland", "Pakistan", "India"),
        ({"pakistan": ["North"]}, "Pakistan", "Pakistan", "India"),
    ],
)
def test_the_user_may_say_what_the_sides_hold(keys, north_west, north_east, south):
    made = Made(**keys)
    assert [made.ground(*spot)[1] for spot in [(-50, -150), (90, -170), (0, 170)]] == [north_west, north_east, south]


def test_empty_landlocked_ground_is_halved():
    made = Made(world=World(coast=-800, peopled=False))
    held = Counter(row["country"] for row in made.hexes.values())
    assert (set(held), made.ground(150, 0)[1], made.places) == ({"India", "Pakistan"}, "India", {})
    assert abs(held["India"] - held["Pakistan"]) < 25
    assert "coast.json" not in made.files


@pytest.mark.parametrize("game", legends.LEGENDS)
def test_places_are_the_largest_and_one_net_of_routes_joins_them(game):
    made, legend = usual(game), legends.LEGENDS[game]
    assert made.places["Östby"]["hex"] == made.hex(110, 10)
    assert {made.places[name]["kind"] for name in ("Westburg", "Östby")} <= {"city", "urban"}
    hexes = [row["hex"] for row in made.places.values()]
    assert min(grid.distance(int(a), int(b)) for a in hexes for b in hexes if a != b) > 1
    routes = made.sides(*legend.routes)
    net = made.reached(hexes[0], routes)
    assert net >= set(hexes)
    assert all(made.plan.in_play(int(hex)) for hex in net)
    assert set(made.sides("bridge")) == set(routes) & set(made.sides(*legend.rivers)) != set()


def test_ports_airfields_and_exits_are_supplied():
    ipw, taiwan = usual("ipw"), usual("taiwan")
    assert ipw.having("airfield") == ipw.having("city")
    assert ipw.places["Portsea"]["hex"] in ipw.having("port")
    (gate, *_) = sorted(ipw.having("exit_edge"))
    assert int(gate) in ipw.plan.lattice.rim("east")
    assert ipw.reached(gate, ipw.sides("railway")) & ipw.having("exit")
    assert (taiwan.places["Portsea"]["port_side"], bool(taiwan.having("airbase"))) == ("west", True)


def test_a_river_parts_its_banks_from_the_edge_to_the_sea_and_runs_downstream():
    made = usual("ipw")
    rows = [row for row in made.rows("hexsides") if row["kind"].endswith("river")]
    assert {(row["kind"], row["name"]) for row in rows} == {("main_river", "Long River"), ("minor_river", "")}
    river = made.sides("main_river")
    assert river[0] > river[-1]
    land = {hex for hex, row in made.hexes.items() if row["terrain"] != "sea"}
    dry = [side for side in (tuple(grid.names(side)) for side in made.plan.lattice.sides) if land >= set(side)]
    north = made.reached(made.hex(0, -150), [side for side in dry if side not in river])
    assert made.hex(-100, -60) in north
    assert made.hex(-100, 0) not in north


def test_a_town_stays_on_its_own_bank():
    hexes = set()
    for y in (-34, -26):
        made = Made(centre=at(0, -30), places=[{"name": "Ford", "at": at(60, y)}], automatic=["rivers"])
        hexes.add(hex := made.places["Ford"]["hex"])
        across = {int(other) for side in made.sides("river") if hex in side for other in side} - {int(hex)}
        assert all((other // 100 < int(hex) // 100) == (y < -30) for other in across if other // 100 != int(hex) // 100)
        assert across
    assert len(hexes) == 1


def test_pins_bend_the_map_and_three_set_its_turn():
    bent = Made(centre_hex="1010", pins=[{"hex": "1010", "at": HOME}, {"hex": "1014", "at": at(110, 10)}])
    assert (bent.hex(0, 0), bent.places["Östby"]["hex"]) == ("1010", "1014")
    pins = [("1010", 0, 0), ("1014", 0, -88), ("1410", -76, 0)]
    turned = Made(pins=[{"hex": hex, "at": at(x, y)} for hex, x, y in pins])
    assert [turned.hex(x, y) for _, x, y in pins] == [hex for hex, _, _ in pins]
    assert "north = 90" in turned.files["map.toml"]


def test_a_recipe_has_the_last_word():
    marsh = [at(-40, -170), at(10, -170), at(10, -110), at(-40, -110)]
    made = Made(
        "ipw",
        places=[
            {"name": "Westburg", "kind": "city", "features": ["oil"]},
            {"name": "=Harbour", "town": "old port"},
            {"name": "Outpost", "at": at(60, -150), "hex": "1304"},
        ],
        routes=[{"kind": "track", "through": ["=Harbour", "0812", "Westburg", "Outpost"]}],
        rivers=[{"name": "Brook", "course": [at(-60, 120), at(-60, -25)]}],
        outlines=[{"kind": "marsh", "points": marsh}, {"kind": "kashmir", "points": marsh}],
        labels=[{"text": "The Fens", "kind": "region", "at": at(-15, -140)}],
        hexes={"1510": {"terrain": "glacier", "features": ["installation"], "provenance": "printed", "note": "9.9"}},
        hexsides=[{"between": ["1510", "1511"], "kind": "road"}],
    )
    assert list(made.places) == ["'=Harbour", "Outpost", "Westburg"]
    assert made.having("oil") == {made.hex(-90, -60)}
    assert made.reached("0812", made.sides("track")) >= {"1304", made.places["'=Harbour"]["hex"]}
    assert {row["name"] for row in made.rows("hexsides") if row["kind"].endswith("river")} == {"Brook"}
    assert made.ground(-15, -140)[0] == "salt_marsh"
    assert made.hex(-15, -140) in made.having("kashmir")
    assert [made.hexes["1510"][key] for key in ("terrain", "features", "provenance")] == [
        "glacier",
        "installation",
        "printed",
    ]
    assert made.sides("road") == [("1510", "1511")]
    assert [row["text"] for row in made.rows("labels")] == ["The Fens", "Brook"]


def test_a_cease_fire_strip_and_a_zone_follow_the_ground():
    made = Made(cease_fire=[15, 21])
    front = {hex for side in made.sides("border") for hex in side if hex >= "1500"}
    assert made.having("cease_fire") == front != set()
    beach = usual("taiwan").hex(-125, -150)
    made = Made("taiwan", zones={"west-1": [beach]})
    assert (made.having("beach"), made.hexes[beach]["zone"]) == ({beach}, "west-1")
    assert made.having("assault") == {
        hex for hex in grid.names(grid.around(int(beach))) if made.hexes[hex]["terrain"] == "sea"
    }


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"centre": None}, "either a box or a centre"),
        ({"centre": None, "size": None, "box": (21, 28, 19, 32)}, "south, west, north, east"),
        ({"size": (4000, 400)}, "too many hexes: 182 by 21 of 22 km.*41 km or more"),
        ({"size": (100, 400)}, "too few hexes"),
        ({"centre": (83.5, 0)}, "too near a pole"),
        ({"centre": "Westberg"}, "Did you mean Westburg"),
        ({"centre": "Östby, Westland"}, "No town called 'Östby' is known in Westland"),
        ({"centre": at(-700, 0)}, "all sea. Latitude comes before"),
        ({"centre": at(-345, 0)}, "nearly all sea"),
        ({"game": "taiwan", "centre": at(300, 0)}, "has no sea"),
        ({"game": "taiwan", "india": ["east"]}, "no sides to give"),
        ({"india": ["Eastlnad"]}, "Did you mean Eastland"),
        ({"india": ["India"]}, "India is not on this map, which shows Eastland, Westland, Southland"),
        ({"india": ["EA"], "pakistan": ["Eastland"]}, "Both sides cannot"),
        ({"india": ["east"], "pakistan": ["north"]}, "opposite halves"),
        ({"zones": {"west-1": ["0101"]}}, "only for taiwan"),
        ({"hexes": {"5050": {}}}, "5050 is not on the map, which runs from 0101 to 2119"),
        ({"hexes": {"1010": {"terrain": "rouhg"}}}, "Did you mean 'rough'"),
        ({"hexsides": [{"between": ["1010", "1212"], "kind": "road"}]}, "do not touch"),
        ({"places": [{"name": "Far", "at": (50, 50)}]}, "Far is off the map"),
        ({"routes": [{"kind": "road", "through": ["1010", "0101"]}]}, "no way over the sides' land"),
        ({"rivers": [{"name": "A", "course": [HOME], "joins": "B"}]}, "rivers: A: 'B' is not known"),
        ({"pins": [{"hex": hex, "at": HOME} for hex in ("0505", "1010", "1505")]}, "no sheet of 22 km hexes fits"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(keys, words):
    with pytest.raises(WartableError, match=words):
        Made(**keys)
