"""Packs and scenario files as people save them, and the faults in them."""

import pytest

import wartable
from wartable import BadFile
from wartable.games.showdown import SHOWDOWN
from wartable.packs.files import MAX_TEXT_BYTES


def with_pack(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return wartable.new_game("showdown", pack=tmp_path, seed=1)


def edited(name, old, new):
    assert old in SHOWDOWN.pack.files[name]
    return {name: SHOWDOWN.pack.files[name].replace(old, new, 1)}


def test_a_pack_may_hold_one_table_and_travels_in_the_save(tmp_path):
    table = "turn,india_markers,pakistan_markers\n1,2,3\n2,4,5\n"
    with_pack(tmp_path, {"Turn_Track.CSV": table}).save(tmp_path / "game")
    (tmp_path / "Turn_Track.CSV").unlink()
    board = wartable.load(tmp_path / "game").rules.board()
    (track,) = (chart for chart in board.charts if chart.title == "Markers by turn")
    assert [(cell.text, cell.provenance) for cell in track.rows[1][1:]] == [("3", "owner"), ("5", "owner")]
    assert not any("turn track" in note for note in board.house)
    assert "55 of the 72 results on the combat table are house values." in board.house


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (edited("counters.csv", "India,armor", "India,armour"), r"counters.csv, row 2, column type: .*mean 'armor'"),
        (edited("counters.csv", "IN-ARM2", "IN-ARM1"), "row 3, column id: IN-ARM1 is listed twice"),
        (edited("counters.csv", "IN-ARM2", "<b>x</b>"), "row 3, column id: an id is"),
        (edited("counters.csv", ",3821,", ",9921,"), "column setup_hex: hex 9921 is not on the map"),
        (edited("counters.csv", ",attack,", ",strength,"), "counters.csv has no column named attack"),
        (edited("terrain.csv", "road,hexside,0.5", "road,hexside,03-Jan"), "move_cost: .* out of 1/3 or 3/1"),
        (edited("terrain.csv", "river,hexside", "stream,hexside"), "terrain.csv has no row for river"),
        (edited("crt.csv", "6,12,Ex,house\n", ""), "no result for column 12, die 6"),
        (edited("crt_columns.csv", "mountain,4,2,3", "mountain,4,3,3"), "row 5, column min_differential: .* a gap"),
        (edited("turn_track.csv", "\n2,", "\n1,"), "column turn: .* 2 is due"),
        (edited("numbers.csv", "dud_up_to,1", "dud_up_to,1.5"), "column value: '1.5' is not a whole number"),
        (edited("map/hexsides.csv", "4330,4430", "4330,4010"), "4010 and 4330 do not touch"),
        (edited("map/hexes.csv", "0102,", "0101,"), "row 3, column hex: 0101 is listed twice"),
        (edited("map/map.toml", "pointy", "round"), "map/map.toml, grid.orientation: 'round' is not"),
        ({"pack.toml": 'game = "showdown"\nformat = 2'}, "needs a newer Wartable"),
        ({"pack.toml": 'game = "taiwan"'}, "this pack is for 'taiwan'"),
        ({"crt.csv": b"PK\x03\x04\0\0\0\x81"}, "not a text file"),
        ({"crt.csv": b"," * (MAX_TEXT_BYTES + 1)}, "too large"),
        ({"counters.csv": SHOWDOWN.pack.files["counters.csv"].splitlines()[0]}, "lists no units"),
        ({"crt.csv": ""}, "has no column named die"),
        ({"notes.txt": ""}, "holds none of a pack's files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_in_a_pack_is_named(tmp_path, files, fault):
    with pytest.raises(BadFile, match=fault):
        with_pack(tmp_path, files)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("turn = ", "Invalid value"),
        ("format = 2\nweather = 'rain'", "needs a newer Wartable"),
        ("trun = 3", "unknown field `trun`"),
        ("turn = 40", "turn and last_turn"),
        ("phase = 'combta'", "Did you mean 'combat'"),
        ("lines = [60, 70]", "no hexes on .* 60 to 70"),
        ("[units]\nIN-ARMR1 = 3219", "Did you mean 'IN-ARM1'"),
        ("[units]\nIN-ARM1 = 9999", "units.IN-ARM1: '9999' is not a hex in play"),
        ("[units]\nIN-ARM1 = 3219\nIN-ARM2 = 3219", "IN-ARM1 is already in 3219"),
        ("[units]\nIN-AB1 = {hex = 3219, depleted = true}", "no depleted side"),
        ("irradiated = [3219]\n[units]\nIN-AB1 = 3219", "no unit can stand in 3219"),
        ("phase = 'combat'", "the set-up is over"),
        (f"[india]\nhand = {['artillery+4'] * 9}", "not have that many artillery"),
        ("[bridges]\nblown = ['3219-3220']", "no bridge at 3219-3220"),
        ("a = " + "[" * 10**5, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_in_a_scenario_is_named(tmp_path, text, fault):
    (tmp_path / "mine.toml").write_text(f"game = 'showdown'\n{text}")
    with pytest.raises(BadFile, match=fault):
        wartable.new_game("showdown", tmp_path / "mine.toml")


def test_a_scenario_is_read_in_any_case_and_encoding(tmp_path):
    text = "game = 'Showdown'\r\nphasing = 'pakistan'\r\nphase = 'Mobile Movement'\r\n[units]\r\npa-arm1 = 915\r\n"
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))
    view = wartable.new_game("showdown", str(tmp_path / "mine.toml")).view("Pakistan")
    assert [(counter["id"], counter["hex"]) for counter in view["position"]["counters"]] == [("PA-ARM1", "0915")]
    assert (view["position"]["phase"], view["waiting_on"]) == ("Mobile Movement", "Pakistan")
