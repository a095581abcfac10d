"""Real geography. It needs the maps extra, and `make maps` runs it."""

import os

import msgspec
import pytest

import wartable
from wartable.errors import WartableError
from wartable.mapmaker import method, packing
from wartable.mapmaker.recipe import Recipe
from wartable.mapmaker.sources import OpenData

pytestmark = pytest.mark.skipif(not os.environ.get("WARTABLE_MAPS"), reason="`make maps` runs it, with the data")

# The recipe's keys, then what the sides hold, some rivers, and the terrain at some points.
REGIONS = {
    "oder": (
        {"game": "showdown", "centre": "Frankfurt (Oder)", "size": (600, 500), "hex_km": 20},
        ["Poland", "Germany"],
        {"Oder", "Elbe", "Vistula"},
        {(54.5, 15): "sea", (52.52, 13.4): "city"},
    ),
    "plata": (
        {"game": "ipw", "box": (-36, -62, -29, -53)},
        ["Uruguay", "Argentina"],
        {"Paraná", "Uruguay"},
        {(-35.5, -55): "sea", (-29.7, -54.5): "neutral"},
    ),
    "lapland": (
        {"game": "ipw", "centre": "Kiruna", "size": (800, 800)},
        ["Norway", "Sweden"],
        {"Torne"},
        {(70, 14): "sea", (65.8, 20): "forest"},
    ),
    "mongolia": ({"game": "showdown", "centre": (45, 103)}, ["the east", "the west"], set(), {(44, 101): "desert"}),
    "fiji": (
        {"game": "taiwan", "box": (-18.4, 177, -16, -179.5), "hex_km": 10},
        [],
        set(),
        {(-17.2, -179.9): "sea", (-16.82, -179.95): "woods"},
    ),
}


@pytest.fixture(scope="module")
def earth():
    return OpenData()


@pytest.mark.parametrize("region", REGIONS)
def test_a_region_is_as_an_atlas_has_it_and_the_staff_plays_it_out(region, earth, tmp_path):
    keys, held, rivers, terrain = REGIONS[region]
    plan = method.follow(msgspec.convert(keys, Recipe), earth)
    assert [*plan.holdings.values()] == held
    assert rivers <= {reach.name for reach in plan.rivers.values()}
    cells = {at: plan.cells[plan.lattice.hex_at(plan.projection.point(at))] for at in terrain}
    assert {at: "sea" if cell.sea else cell.terrain.rpartition("_")[2] for at, cell in cells.items()} == terrain
    packing.write(packing.packed(plan), tmp_path)
    game, staff = wartable.new_game(keys["game"], pack=tmp_path, seed=1), wartable.bot("staff", seed=1)
    while not game.over:
        game.apply(staff.choose(game))
    assert game.result.level


def test_the_open_ocean_is_refused(earth):
    with pytest.raises(WartableError, match="all sea"):
        method.follow(Recipe("showdown", centre=(-45, -130)), earth)


def test_the_known_rivers_have_a_name_and_a_course_each(earth):
    assert len({river.name for river in earth.great_rivers if len(river.course) > 1}) == len(earth.great_rivers) > 100
