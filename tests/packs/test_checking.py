"""Every fault of a pack, once each and in its place; and `wartable pack check`."""

import json

import pytest
from typer.testing import CliRunner

import wartable
from tests.packs.spreadsheets import rows_of, text_of
from tests.packs.test_mutants import SCENARIOS, narrowed
from wartable.cli import app
from wartable.engine import checking, registry
from wartable.errors import BadFile, WartableError
from wartable.packs.proof_pack import MOST_FAULTS


def edited(id, name, *edits):
    """Each edit is a row, a column and its new text, or a row to delete."""
    rows = rows_of(registry.title(id).pack.files[name])
    header = rows[0].copy()
    for edit in edits:
        if isinstance(edit, int):
            rows[edit - 1] = []
        else:
            rows[edit[0] - 1][header.index(edit[1])] = edit[2]
    return {name: text_of(rows)}


def assert_faults(id, files, *expected):
    faults = checking.faults(narrowed(id, SCENARIOS[id]), files)
    assert len(faults) == len(expected), [*map(str, faults)]
    for fault, (place, words) in zip(faults, expected, strict=True):
        assert str(fault).startswith(f"{place}: ")
        assert words in fault.problem


def test_showdown():
    counters = (1, "setup_hex", "setup hx"), (2, "type", "armour"), (2, "attack", "2010-04-04"), (3, "type", "armour")
    assert_faults(
        "showdown",
        edited("showdown", "counters.csv", *counters, (5, "id", "IN-ARM1"), (9, "steps", ""), (12, "setup_hex", "9921"))
        | edited("showdown", "crt.csv", (1, "result", "reslt"), 4)
        | edited("showdown", "crt_columns.csv", (5, "min_differential", "3"))
        | edited("showdown", "map/hexes.csv", (2, "country", "Pakistn"), (700, "hex", "16O9"))
        | edited("showdown", "map/hexsides.csv", (2, "hex_b", "4010"), (9, "kind", "rivr"), (30, "hex_a", "9999"))
        | edited("showdown", "turn_track.csv", 4)
        | {"numbers.csv": "nonsense", "map/map.toml": "Title = 'Ours'\nkm_per_hex = 'far'"},
        ("counters.csv, row 1, column setup_hx", "Did you mean 'setup_hex'?"),
        ("counters.csv, row 2, column attack", "out of 4-4-10"),
        ("counters.csv, row 2, column type", "Did you mean 'armor'? (also in row 3)"),
        ("counters.csv, row 5, column id", "listed twice"),
        ("counters.csv, row 9, column steps", "empty"),
        ("counters.csv, row 12, column setup_hex", "not on the map"),
        ("crt.csv", "no result for column 3, die 1"),
        ("crt.csv, row 1, column reslt", "Did you mean 'result'?"),
        ("crt_columns.csv, row 5, column min_differential", "a gap"),
        ("map/hexes.csv, row 2, column country", "Did you mean 'Pakistan'?"),
        ("map/hexes.csv, row 700, column hex", "not a hex number"),
        ("map/hexsides.csv, row 2, column hex_b", "do not touch"),
        ("map/hexsides.csv, row 9, column kind", "Did you mean 'river'?"),
        ("map/hexsides.csv, row 30, column hex_a", "not on the map"),
        ("map/map.toml, km_per_hex", "Expected `float`"),
        ("numbers.csv", "no column named name, value"),
        ("turn_track.csv, row 5, column turn", "3 is due"),
    )


def test_ipw():
    setup = (2, "place", "Muzafarabad"), (3, "place", "Amritsar"), (4, "place", "0101"), (5, "class", "inf_dv")
    assert_faults(
        "ipw",
        edited("ipw", "crt_air_ground.csv", (1, "odds_3_to_1", "3:01:00 AM"), (2, "odds_1_to_1", "#NAME?"), 5)
        | edited("ipw", "land_counters.csv", (2, "move", "0"))
        | edited("ipw", "maintenance.csv", (6, "nation", "India"))
        | edited("ipw", "objectives.csv", (2, "group", "alll"))
        | edited("ipw", "setup_1965.csv", *setup),
        ("crt_air_ground.csv, row 2, column odds_1_to_1", "a formula"),
        ("crt_air_ground.csv, row 6, column roll", "4 is due"),
        ("land_counters.csv, row 2, column move", "cannot move when broken"),
        ("maintenance.csv, row 6, column nation", "listed twice"),
        ("objectives.csv, row 2, column group", "Did you mean 'all'?"),
        ("setup_1965.csv, row 2, column place", "Did you mean 'Muzaffarabad'?"),
        ("setup_1965.csv, row 3, column place", "both sides"),
        ("setup_1965.csv, row 4, column place", "cannot be in 0101"),
        ("setup_1965.csv, row 5, column class", "Did you mean 'inf_div'?"),
    )


def test_taiwan():
    assert_faults(
        "taiwan",
        edited("taiwan", "crt.csv", (6, "c3", "01-Feb"), (7, "c3", "01-Jan"), 10)
        | edited("taiwan", "crt_columns.csv", (1, "3:1", "0.125694444"), (1, "2:1", "2-Jan"))
        | edited("taiwan", "dice.csv", (2, "roll_max", "3"))
        | edited("taiwan", "ground.csv", (2, "name", "01-Jan"), (3, "type", "armour"), (30, "needs", "US33"))
        | edited("taiwan", "headquarters.csv", (2, "parent", "PRC-MAR9-HQ"))
        | edited("taiwan", "numbers.csv", (43, "value", "0"))
        | edited("taiwan", "setup.csv", (3, "scenario", "kaohsung"))
        | edited("taiwan", "terrain.csv", (14, "terrain", "primry_road")),
        ("crt.csv", "5 has none"),
        ("crt.csv, row 6, column c3", "out of 1/2 or 2/1"),
        ("crt_columns.csv, row 1", "no column is named 2:1. One is headed 2-jan"),
        ("dice.csv, row 3, column roll_min", "a gap"),
        ("ground.csv, row 2, column name", "out of 1/1"),
        ("ground.csv, row 3, column type", "Did you mean 'armor'?"),
        ("ground.csv, row 30, column needs", "Did you mean 'us3'?"),
        ("headquarters.csv, row 2, column parent", "Did you mean"),
        ("numbers.csv, row 43, column value", "from 1 to 99"),
        ("setup.csv, row 3, column scenario", "Did you mean 'kaohsiung'?"),
        ("terrain.csv, row 14, column terrain", "Did you mean 'primary_road'?"),
    )


def test_ww3():
    assert_faults(
        "ww3",
        edited("ww3", "detection.csv", (2, "need_5_within_m", "100"))
        | edited("ww3", "effect.csv", (2, "range_m", "0"))
        | edited("ww3", "numbers.csv", (3, "name", "stand_mm"), (32, "value", "0"))
        | edited("ww3", "seasons.csv", (2, "die", "02-Jan"), (4, "die", "4-5"))
        | edited("ww3", "vehicles.csv", (2, "weapons", "AC_VLG M_ATWG"), (3, "mobility", "helicopter")),
        ("detection.csv, row 2, column need_5_within_m", "from 125"),
        ("effect.csv, row 2, column range_m", "from 1"),
        ("numbers.csv, row 3, column name", "Did you mean 'stand_m'?"),
        ("numbers.csv, row 32, column value", "from 1 to 99"),
        ("seasons.csv, row 4, column die", "a 4 already gives summer"),
        ("vehicles.csv, row 2, column weapons", "Did you mean 'M_ATGW'?"),
        ("vehicles.csv, row 3, column mobility", "cannot move as helicopter"),
    )


def test_scenarios():
    units = "IN-ARM1 = 3219\nIN-ARM2 = 3219\nIN-ARMX = 3220\nPA-ARM1 = {hex = 9999, depletd = true}"
    assert_faults(
        "showdown",
        {
            "scenarios/a.toml": f"game = 'showdown'\nphase = 'combta'\n[units]\n{units}",
            "scenarios/b.toml": "game = 'showdown'\nturn =\n",
            "scenarios/c.toml": "game = 'ipw'",
        },
        ("scenarios/a.toml, units.PA-ARM1.depletd", "Did you mean 'depleted'?"),
        ("scenarios/a.toml, units.IN-ARM2", "already in 3219"),
        ("scenarios/a.toml, units", "'IN-ARMX' is not known"),
        ("scenarios/a.toml, units.PA-ARM1", "not a hex in play"),
        ("scenarios/a.toml, phase", "Did you mean 'combat'?"),
        ("scenarios/b.toml", "line 2"),
        ("scenarios/c.toml", "is for 'ipw'"),
    )


def test_a_row_that_the_games_own_files_need_is_asked_for_once():
    assert_faults("showdown", edited("showdown", "counters.csv", 5))
    assert_faults("showdown", edited("showdown", "terrain.csv", 3), ("terrain.csv", "Put the row back"))


def test_a_column_that_may_be_left_out_is_not_asked_for():
    assert_faults("showdown", {"crt.csv": "die,column,result\n1,1,Ex\n"}, ("crt.csv", "no result for column 1, die 2"))


def test_a_faulty_new_row_does_not_fault_what_names_it():
    counters = registry.title("showdown").pack.files["counters.csv"] + "NEW ONE,India,armor,corps,leg,9,9,9,1,,,,no\n"
    files = {"counters.csv": counters, "scenarios/a.toml": "game = 'showdown'\nunits = {'NEW ONE' = 3219}"}
    assert_faults("showdown", files, ("counters.csv, row 60, column id", "an id is"))


def test_the_list_is_capped_and_says_so():
    files = edited("showdown", "map/hexes.csv", *[(n, "terrain", f"x{n}") for n in range(2, 400)])
    faults, notes = checking.examine(registry.title("showdown"), files)
    assert [fault.row for fault in faults] == [*range(2, 2 + MOST_FAULTS)]
    assert notes == ["There may be more faults. Put these right, and check again."]


def test_a_stand_in_is_never_played():
    files = edited("showdown", "counters.csv", (2, "attack", "x"))
    assert checking.faults(registry.title("showdown"), files)
    with pytest.raises(BadFile, match="row 2, column attack"):
        registry.setup_with("showdown", files).rules.start()


def checked(folder, files, *flags):
    for name, text in files.items():
        (folder / name).write_text(text)
    return CliRunner().invoke(app, ["pack", "check", str(folder), *flags])


def test_the_command_lists_faults_and_fails(tmp_path):
    files = edited("showdown", "counters.csv", (2, "type", "armour"), (3, "move", "\x1b[2J")) | {"conters.csv": "id"}
    result = checked(tmp_path, files)
    assert result.exit_code == 1
    assert (
        result.output.splitlines()[0]
        == "counters.csv, row 2, column type: 'armour' is not known. Did you mean 'armor'?"
    )
    assert "\x1b" not in result.output
    assert "conters.csv. Did you mean 'counters.csv'?" in result.output
    assert result.output.endswith("2 faults.\n")
    report = json.loads(checked(tmp_path, {}, "--json").output)
    assert [(fault["file"], fault["row"], fault["column"]) for fault in report["faults"]] == [
        *(("counters.csv", 2, "type"), ("counters.csv", 3, "move"))
    ]


def test_the_command_says_what_a_sound_pack_changes(tmp_path):
    result = checked(tmp_path, edited("showdown", "counters.csv", (2, "attack", "9")))
    assert result.exit_code == 0
    assert "IN-ARM1, attack: 7 -> 9" in result.output
    assert result.output.endswith("The pack for Showdown has no faults. It changes 1 file.\n")
    assert wartable.new_game("showdown", pack=tmp_path).rules.kit.units[0].faces[-1].attack == 9


def test_the_command_asks_for_the_game_if_it_cannot_tell(tmp_path):
    refusal = checked(tmp_path, {"crt.csv": "nonsense"}).exception
    assert isinstance(refusal, WartableError)
    assert "Name the game with --game" in str(refusal)
    assert "crt.csv: it has no column" in checked(tmp_path, {}, "--game", "showdown").output
