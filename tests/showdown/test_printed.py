"""The pack that ships, tested only for what the rulebook prints."""

import csv

import pytest

import wartable
from tests.showdown import components
from tests.showdown.positions import Table, scenario_text

PACK = next(title for title in wartable.games() if title.id == "showdown").folder

MOUNTAIN = {-1: 1, 0: 2, 1: 3, 2: 4, 3: 4, 4: 5, 5: 5, 6: 6, 7: 6, 8: 7, 9: 7, 10: 8}  # differential: column
CITY = {-2: 1, -1: 2, 0: 3, 1: 4, 2: 5, 3: 5}
DIE_1 = ["(A)", "A3", "A2", "NE", "Ex", "Ex", "D2", "D2", "D2", "D3", "De", "De"]
DIE_2 = ["(A)", "(A)", "A3", "A2", "NE"]


def rows(name):
    with (PACK / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def unit(side, type, **cells):
    """The id of the first such counter on the sheet."""
    wanted = {"side": side, "type": type, **cells}
    return next(row["id"] for row in rows("counters.csv") if wanted.items() <= row.items())


@pytest.fixture
def shipped(tmp_path):
    def start(units, phase="movement", pack=None, **more):
        (tmp_path / "position.toml").write_text(scenario_text(units, phase, **more), encoding="utf-8")
        return Table(wartable.new_game("showdown", tmp_path / "position.toml", pack=pack, dice="manual"))

    return start


@pytest.fixture
def resolved(tmp_path, shipped):
    """One attack at a differential, on the table and terrain key that ship and a map and counters of our own."""
    counters = [
        "id,side,type,size,class,attack,defense,move,steps,zoc",
        "D,Pakistan,infantry,division,leg,0,20,1,1,yes",
    ]
    counters += [f"A{n},India,infantry,division,leg,{n},1,1,1,yes" for n in range(41)]

    def attack(differential, ground, side="", die=1):
        (tmp_path / "map").mkdir(exist_ok=True)
        (tmp_path / "counters.csv").write_text("\n".join(counters))
        for name, text in components.files({"1010": ground}, {"1010-1011": side}, (), None).items():
            if name.startswith("map/"):
                (tmp_path / name).write_text(text)
        id = f"A{20 + differential}"
        t = shipped(f"{id} 1011, D 1010", "combat", tmp_path).attack("1010", id, die=die)
        return t.combat[2], t.lines("8.2.1-h")[-1].detail[-1].split()[3].removesuffix(":")

    return attack


@pytest.mark.rule("showdown", "CRT-a", "CRT-c")
def test_the_mountain_row_has_eight_columns_from_minus_one(resolved):
    assert {d: resolved(d, "mountain") for d in MOUNTAIN} == {d: (n, DIE_1[n - 1]) for d, n in MOUNTAIN.items()}


@pytest.mark.rule("showdown", "CRT-b", "CRT-c")
@pytest.mark.parametrize(("ground", "side"), [("city", ""), ("rough", ""), ("clear", "river")])
def test_city_rough_and_river_share_a_row_from_minus_two(resolved, ground, side):
    assert {d: resolved(d, ground, side) for d in CITY} == {d: (n, DIE_1[n - 1]) for d, n in CITY.items()}


@pytest.mark.rule("showdown", "CRT-d")
@pytest.mark.parametrize(
    ("ground", "differential"), [("mountain", -2), ("mountain", -20), ("city", -3), ("clear", -20)]
)
def test_a_differential_below_the_row_is_read_in_its_first_column(resolved, ground, differential):
    assert resolved(differential, ground) == (1, "(A)")


@pytest.mark.rule("showdown", "CRT-e")
@pytest.mark.parametrize("ground", ["mountain", "city", "clear"])
def test_a_differential_above_ten_is_read_as_ten(resolved, ground):
    assert resolved(9, ground)[0] < resolved(10, ground)[0] == resolved(11, ground)[0] == resolved(20, ground)[0]


@pytest.mark.rule("showdown", "CRT-f")
def test_the_printed_cells_are_as_printed_and_no_other_claims_to_be(resolved):
    printed = {(int(r["die"]), int(r["column"])): r["result"] for r in rows("crt.csv") if r["provenance"] == "printed"}
    assert printed == {(die, n): code for die, row in ((1, DIE_1), (2, DIE_2)) for n, code in enumerate(row, 1)}
    assert [resolved(d, "city", die=2)[1] for d in (-2, -1, 0, 1, 2)] == DIE_2


@pytest.mark.rule("showdown", "16.0-a", "16.0-b")
def test_the_game_opens_on_turn_one_with_only_the_two_garrisons_on_the_map():
    t = Table(wartable.new_game("showdown", seed=1))
    placed = [(c["hex"], c["side"], c["symbol"], c["ratings"]) for c in t.seen()["counters"] if c["hex"]]
    assert sorted(placed) == [(hex, "Pakistan", "infantry", [1, 3, 2]) for hex in ("3821", "4221")]
    assert (t.when[0], t.seen()["markers"], t.hand("India"), t.hand("Pakistan")) == (1, [], "", "")
    assert t.asks == ("Pakistan", "setup_unit")
    held = [place["name"] for place in t.seen()["standing"]["goals"][1]["objectives"] if place["held_by"]]
    assert (held, t.seen()["standing"]["rule"]) == (["Jammu", "Srinagar"], "17.0-d")


@pytest.mark.rule("showdown", "11.0-a", "11.0-b", "11.0-c", "11.0-e")
def test_sams_have_one_step_no_attack_and_no_zone_and_only_indias_are_mobile():
    counters = Table(wartable.new_game("showdown", seed=1)).seen()["counters"]
    found = {
        (c["side"], c["boxed"], c["ratings"][0], "One step" in c["detail"], "No zone of control (6.0-e)" in c["detail"])
        for c in counters
        if c["symbol"] == "sam"
    }
    assert found == {("India", True, 0, True, True), ("Pakistan", False, 0, True, True)}


@pytest.mark.rule("showdown", "10.4.1-a")
def test_there_are_two_mountain_units_both_indian_and_rated_4_4_3():
    counters = Table(wartable.new_game("showdown", seed=1)).seen()["counters"]
    assert [(c["side"], c["ratings"]) for c in counters if c["symbol"] == "mountain"] == [("India", [4, 4, 3])] * 2


@pytest.mark.rule("showdown", "15.1-b", "15.1-c", "11.1-f")
def test_aircraft_have_no_range_and_meet_sams_and_artillery_reaches_two_hexes():
    found = {(row["type"], row["bombard_range"], row["sam_target"]) for row in rows("support_markers.csv")}
    assert found == {("aircraft", "any", "yes"), ("artillery", "2", "no")}


@pytest.mark.rule("showdown", "5.4-a", "5.4.1-a", "13.0-a")
def test_the_printed_movement_costs():
    costs = {row["terrain"]: row["move_cost"] for row in rows("terrain.csv")}
    assert [costs[terrain] for terrain in ("clear", "road", "cease_fire")] == ["1", "0.5", "1d6"]


@pytest.mark.rule("showdown", "14.0-a", "14.0-b", "14.0-g")
def test_the_rulebooks_demolition_at_3719(shipped):
    mover, tank = unit("India", "armor"), unit("Pakistan", "armor", move="6")
    t = shipped(f"{mover} 3720, {tank} 3914").move(mover, "3719")
    assert t.asks == ("Pakistan", "demolition")
    (bridge,) = t.do("blow", 2).markers("bridge_demolished")
    assert "3719" in bridge
    assert shipped(f"{mover} 3720, {tank} 3913").move(mover, "3719").asks == ("India", "move")
