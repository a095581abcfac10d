"""Scenario files: what they state, and how a bad one is refused."""

import re
from pathlib import Path

import pytest

import wartable
from tests.ww3.grounds import FAR, army, tabletop, undeployed
from tests.ww3.positions import Table, feature, group, position, scenario, stand
from wartable.games.ww3 import scenario as keys

PAGE = (Path(__file__).parents[2] / "docs" / "ww3-scenarios.md").read_text(encoding="utf-8")
TANK = stand("a", "t72", (3000, 1000))


def own(*stands, **more):
    return {"groups": [group(*stands, **{"command_points": None, **more})]}


def test_the_manuals_battle_is_played_as_it_says(tmp_path):
    (path := tmp_path / "river.toml").write_text(re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    t = Table(wartable.new_game("ww3", path, 1)).do("end", "end")
    counters = t.seen()["counters"]
    assert (len(counters), sum("dug_in" in counter["stance"] for counter in counters)) == (36, 6)
    assert tabletop(t).river and len(t.seen()["field"]["marks"]) == 4


def test_the_manual_names_every_key():
    entries = [getattr(keys, name) for name in dir(keys) if name.endswith(("Entry", "File"))]
    assert {
        key for entry in entries for key in entry.__struct_fields__ if not re.search(rf"`\[?{key}\b", PAGE)
    } == set()


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ({"zone": "arctic"}, "zone: 'arctic'"),
        ({"optional": ["fog"]}, "optional: 'fog'"),
        ({"season": "monsoon", "options": {"time_of_day": True}}, "season: 'monsoon'"),
        ({"start": "25:00"}, "start"),
        ({"widht": 9000}, "widht"),
        ({"width": 100}, "width"),
        ({"first": "Green"}, "first: 'Green'"),
        ({"terrain_seed": 1}, "features: the table is diced from terrain_seed"),
        ({"features": None, "roads": [[(0, 0), (5, 5)]]}, "roads: with no features"),
        ({"features": [feature("swamp", (1, 1), 500, 500)]}, "feature 1: 'swamp'"),
        ({"features": [feature("wood", (1, 1), 500, 500, levels=2)]}, "feature 1: only high ground"),
        ({"features": [feature("wood", (6001, 1), 500, 500)]}, "feature 1: it is off a table of 6,000 by 6,000"),
        ({"roads": [[(0, 0), (9, 9)], [(0, 0), (0, 6001)]]}, "road 2: it needs two or more points, all within"),
        ({"river": [(0, 3000)]}, "river: it needs two or more points"),
        ({"pick_up": True}, "blue: in a pick-up battle"),
        ({"round": 2}, "round: this belongs to a position"),
        ({"blue": own(TANK)}, "blue group 1, a, at: this belongs to a position"),
        ({"blue": own(stand("a", "t72", markers=1))}, "a, markers: this belongs to a position"),
        ({"red": own(stand("a", "t72"), broken=True)}, "red group 1, broken: this belongs to a position"),
        ({"blue": {"stock": {"us_taem": 1}}}, "blue.stock: 'us_taem'"),
        ({"blue": {"name": "Nobody"}}, "blue: a side has from 1 to 30 battle groups"),
        ({"blue": army("m1", dug_in=1)}, "only the defender has field works"),
        ({"blue": army("panzer")}, "blue group 1: 'panzer'"),
        ({"blue": army("m109", "m1")}, "needs its HQ there"),
        ({"blue": army(*["m1"] * 13)}, "12 stands, not 13"),
        ({"short_groups": False}, "12 stands, not 1"),
        ({"blue": own(stand("a", "m1"), hq="b")}, "its HQ 'b'"),
        ({"blue": own(stand("a", "m1"), traits=["mobile", "cautious"])}, "both mobile and cautious"),
        ({"blue": own(stand("R1-01", "m1"))}, "2 stands have the id 'R1-01'"),
        ({"width": 3000, "depth": 3000, "features": [feature("SFH", (1500, 1500), 3000, 3000)]}, "no room for M1"),
        ({"width": 3000, "depth": 3000, "defender": "Blue", "blue": army("m1", obstacles=99)}, "99 obstacles"),
    ],
)
def test_a_bad_battle_is_refused_with_its_key(file, words):
    with pytest.raises(wartable.WartableError, match=f"^position.toml.*{re.escape(words)}"):
        undeployed(**file)


@pytest.mark.parametrize("key", [{"rounds": 5}, {"width": 9000}, {"terrain_seed": 0}, {"phase": "march"}])
def test_a_pick_up_battle_leaves_the_table_and_the_length_to_its_players(key):
    with pytest.raises(wartable.WartableError, match=f"{next(iter(key))}: in a pick-up battle"):
        scenario({"pick_up": True, **key})


@pytest.mark.parametrize(
    ("blue", "file", "words"),
    [
        (group(TANK), {"phase": "lunch"}, "phase: 'lunch'"),
        (group(TANK), {"round": 21}, "out of range, in a game of 20"),
        (group(TANK), {"optional": ["time_of_day"]}, "must give its season and start"),
        (group(TANK), {"obstacles": [{"at": (1, 1), "kind": "anti-tank"}]}, "obstacles need a defender"),
        (group(TANK), {"features": [feature("SFH", (3000, 1000), 500, 500)]}, "a cannot stand there"),
        (group(TANK, stand("b", "t72", (3249, 1000))), {}, "b is standing there"),
        (group(stand("a", "t72", (12_001, 1))), {}, "a is off the table"),
        (group(stand("a", "t72")), {}, "a cannot be off the table"),
        (group(TANK, stand("b", "m109", (1, 1))), {}, "b cannot be on the table"),
        (group(TANK, stand("b", "cas", None, "station")), {}, "b cannot be on station"),
        (group(stand("a", "t72", (1, 1), "asleep")), {}, "a: 'asleep'"),
        (group(TANK, stand("b", "rg", carrier="a")), {}, "b cannot ride in that"),
        (group(stand("a", "btr", (1, 1), "destroyed"), stand("b", "rg", carrier="a")), {}, "out of the battle"),
        (group(stand("a", "btr", (1, 1)), *(stand(id, "rg", carrier="a") for id in "bc")), {}, "a carrier is full"),
        ([group(TANK, acting=True), group(stand("b", "m1", (1, 1)), acting=True)], {}, "only one group acts"),
        ({"stock": {"us_team": 1}}, {}, "must list its stands one by one"),
    ],
)
def test_a_position_that_could_not_arise_is_refused(blue, file, words):
    with pytest.raises(wartable.WartableError, match=f"^position.toml.*{re.escape(words)}"):
        position(blue, FAR, **file)
