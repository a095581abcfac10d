"""What a pack is seen to change, whose its values become, and what its map is drawn with."""

import base64
import csv
import io

import pytest
from PIL import Image

import wartable
from tests.packs.making import TRACK, edited, png, uploaded
from wartable import BadFile, WartableError
from wartable.engine import components, registry
from wartable.engine.game import Game
from wartable.games.showdown import SHOWDOWN
from wartable.games.taiwan import TAIWAN
from wartable.games.ww3 import WW3
from wartable.packs.changes import CellChange, RowChange
from wartable.packs.pictures import media_type, picture_text, relief_of

OWN = components.own_files(SHOWDOWN)
ARMOUR = "IN-ARM2,India,armor,division,mobile,7,5,6,2,4,3,6,yes,,,house,"
ELSEWHERE = edited(SHOWDOWN, "map/map.toml", "km_per_hex = 26", "km_per_hex = 10")


def with_semicolons(text):
    csv.writer(saved := io.StringIO(), delimiter=";").writerows(csv.reader(io.StringIO(text)))
    return saved.getvalue()


def row_of(title, files, first):
    (name,) = files
    rows = components.pack_with(title, files).table(name, "provenance" if "terrain" not in name else "terrain")
    return next(row.cells for row in rows if first in row.cells.values())


def test_a_changed_cell_is_named_and_the_boards_notice_follows():
    files = edited(SHOWDOWN, "counters.csv", ARMOUR, ARMOUR.replace("7,5", "9,5"))
    (change,) = components.compared(SHOWDOWN, files)
    assert (change.file, change.cells) == ("counters.csv", [CellChange("IN-ARM2", 3, "attack", "7", "9")])
    rules = registry.setup_with("showdown", files).rules
    assert [unit.provenance for unit in rules.kit.units[:3]] == ["house", "owner", "house"]
    assert "53 of the 58 units' ratings are house values." in rules.board().house  # 54 in our own pack
    marked = components.overrides(SHOWDOWN, files)
    assert (components.overrides(SHOWDOWN, marked), components.compared(SHOWDOWN, marked)) == (marked, [change])


@pytest.mark.parametrize(
    ("title", "name", "old", "new", "first", "cells"),
    [
        (SHOWDOWN, "crt.csv", "1,2,A3,printed", "1,2,De,printed", "De", {"provenance": "owner"}),
        (SHOWDOWN, "crt.csv", "1,2,A3,printed", "1,2,De,derived", "De", {"provenance": "derived"}),
        (SHOWDOWN, "counters.csv", ARMOUR, ARMOUR + "checked", "IN-ARM2", {"provenance": "house"}),
        (SHOWDOWN, "counters.csv", "IN-ARM2", "IN-31", "IN-31", {"provenance": "owner"}),
        (SHOWDOWN, "terrain.csv", "rough,hex,2", "rough,hex,3", "rough",
         {"move_provenance": "owner", "crt_provenance": "printed"}),
        (WW3, "effect.csv", "rifles,4,", "rifles,5,", "OBS", {"provenance": "owner", "house_placement": "ART ACH"}),
        (TAIWAN, "air.csv", "1,S,0,", "1,S,1,", "PRC-J7-1", {"provenance": "house", "exceptions": "pilot=owner"}),
        (TAIWAN, "air.csv", "J-7,2,", "J-7,3,", "PRC-J7-1",
         {"provenance": "owner", "id_provenance": "printed", "exceptions": "pilot=printed"}),
    ],
)  # fmt: skip
def test_only_what_was_changed_becomes_the_owners(title, name, old, new, first, cells):
    assert cells.items() <= row_of(title, edited(title, name, old, new), first).items()


def test_rows_added_removed_renamed_and_sorted():
    header, first, _, third, *rest = OWN["counters.csv"].splitlines()
    lines = [
        header,
        third,
        *rest[:-1],
        rest[-1].replace("PA-", "PK-"),
        first,
        "X,India,sam,corps,leg,0,0,0,1,,,,no,9,,house",
    ]
    files = {"counters.csv": "\n".join(lines)}
    (change,) = components.compared(SHOWDOWN, files)
    assert (change.added, change.removed) == ([RowChange("X", 59)], [RowChange("IN-ARM2", 3)])
    assert [(cell.column, cell.new[:3]) for cell in change.cells] == [("id", "PK-")]
    assert (change.note, row_of(SHOWDOWN, files, "X")["provenance"]) == ("Its rows are in another order.", "owner")


def test_another_spelling_is_no_change():
    crt = TAIWAN.pack.files["crt.csv"].replace(",1/1,", ",01-Jan,").replace("-/1R", "\N{EN DASH}/1r")
    terrain = "My copy\n\n" + with_semicolons(TAIWAN.pack.files["terrain.csv"]).replace(".5", ",50").replace("+", "")
    hexes = TAIWAN.pack.files["map/hexes.csv"].replace("\n0", "\n").replace("rough_woods", "Rough Woods")
    files = {"crt.csv": crt, "terrain.csv": terrain.replace(";yes", ";TRUE"), "map/hexes.csv": hexes}
    assert (components.compared(TAIWAN, files), components.overrides(TAIWAN, files)) == ([], files)


def test_marking_a_row_leaves_every_fault_on_its_line():
    text = "My copy\n\n" + with_semicolons(OWN["counters.csv"]).replace(";7;5;", ";8;5;", 1).replace(
        ";7;5;", ";x;5;", 1
    )
    with pytest.raises(BadFile, match=r"counters\.csv, row 5, column attack"):
        registry.setup_with("showdown", {"counters.csv": text}).rules.start()


def test_a_packs_scenarios_are_found_by_name_and_never_by_path(tmp_path):
    files = edited(SHOWDOWN, "scenarios/invasion.toml", '"3219"', '"3218"')
    files["scenarios/mine.toml"] = OWN["scenarios/invasion.toml"].replace("The invasion", "Mine")
    changed, new = components.compared(SHOWDOWN, files)
    assert (changed.cells, new.new) == ([CellChange("plan.PA-INF10", None, "", "3219", "3218")], True)
    assert registry.scenarios(SHOWDOWN, files) == ("mine", *SHOWDOWN.scenarios)
    assert registry.setup_with("showdown", files).scenario.text == files["scenarios/invasion.toml"]
    assert registry.setup_with("showdown", files, "mine").rules.scenario_title == "Mine"
    assert registry.setup_with("showdown", files | ELSEWHERE).scenario.name == "mine"
    (path := tmp_path / "other.toml").write_text(files["scenarios/mine.toml"])
    with pytest.raises(WartableError, match="The scenario '/"):
        registry.setup_with("showdown", files, str(path))


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"../turn_track.csv": TRACK}, "is not a file of a pack for Showdown"),
        ({"scenarios/A B.toml": ""}, "A scenario's name is up to 40"),
        ({"pack.toml": 'game = "ipw"'}, "this pack is for 'ipw'"),
        ({"pack.toml": 'game = "showdown"\nformat = 2'}, "needs a newer Wartable"),
        ({"crt.csv": "\ud800"}, "not a text file"),
        ({"crt.csv": "x" * (2**21 + 1)}, "the limit is 2 MiB"),
        ({f"scenarios/{n}.toml": "" for n in range(201)}, "the limit is 200 files"),
        ({f"scenarios/{n}.toml": "" for n in range(51)}, "too many scenarios: the limit is 50"),
        ({"map/relief.png": "not base64"}, "a picture's text is base64"),
        ({"map/relief.png": base64.b64encode(b"<svg/>").decode()}, "not a WebP, PNG or JPEG"),
        ({"map/relief.png": base64.b64encode(png(5000)).decode()}, "5,000 by 8 pixels"),
        ({"map/relief.png": base64.b64encode(png() + bytes(2**20)).decode()}, "the limit for a picture is 1 MiB"),
        (dict.fromkeys(("map/relief.png", "map/relief.jpg"), base64.b64encode(png()).decode()), "Keep one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_no_pack_can_hold_are_refused(files, fault):
    with pytest.raises(BadFile, match=fault):
        registry.setup_with("showdown", files)


def test_our_relief_and_coast_are_drawn_only_on_our_ground():
    def drawn(files):
        pack = components.pack_with(TAIWAN, files)
        return relief_of(pack, "map"), pack.files["map/coast.json"] == TAIWAN.pack.files["map/coast.json"]

    hexes, ours = TAIWAN.pack.files["map/hexes.csv"], ("map/relief.webp", True)
    assert drawn({"map/hexes.csv": hexes.replace(",sea,", ",flat,", 100)}) == ours
    assert drawn(edited(TAIWAN, "map/map.toml", 'title = "', 'title = "My ')) == ours
    assert drawn({"map/hexes.csv": hexes.replace(",sea,", ",flat,", 110)}) == ("", False)
    moved = edited(TAIWAN, "map/map.toml", "km_per_hex = ", "km_per_hex = 1")
    assert drawn(moved) == ("", False)
    copied = uploaded({"relief.webp": (TAIWAN.folder / "map/relief.webp").read_bytes(), **moved}, TAIWAN)
    assert drawn(copied.files) == ("", False)


def test_a_map_of_other_ground_keeps_its_own_provenance():
    files = ELSEWHERE | edited(SHOWDOWN, "map/hexes.csv", "0101,desert", "0101,rough")
    assert components.overrides(SHOWDOWN, files) == files


def test_a_packs_own_relief_travels_in_the_save(tmp_path):
    text = picture_text("relief.png", png())
    Game.begin(registry.setup_with("showdown", ELSEWHERE | {"map/relief.png": text}), 1).save(tmp_path / "game")
    assert wartable.load(tmp_path / "game").rules.board().sheets[0].relief == f"data:image/png;base64,{text}"


@pytest.mark.parametrize(
    ("kind", "mode", "how"),
    [
        ("png", "L", {}),
        ("jpeg", "L", {"progressive": True}),
        ("webp", "RGB", {}),
        ("webp", "RGB", {"lossless": True}),
        ("webp", "RGBA", {}),
    ],
)
def test_a_pictures_kind_and_size_are_read_from_it(kind, mode, how):
    def picture(*size):
        Image.new(mode, size).save(data := io.BytesIO(), kind, **how)
        return data.getvalue()

    assert media_type("relief", picture(4096, 2)) == f"image/{kind}"
    with pytest.raises(BadFile, match="3 by 4,097 pixels"):
        media_type("relief", picture(3, 4097))
