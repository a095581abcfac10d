"""What `pack export` writes, and that it reads back as the same game."""

import csv
import io
import re
from functools import cache
from pathlib import Path

import pytest
from openpyxl import load_workbook

import wartable
from tests.packs.making import TRACK, edited, png, unzipped, uploaded
from wartable import BadFile
from wartable.engine import components, exporting
from wartable.games.showdown import SHOWDOWN
from wartable.packs.guide import Guide
from wartable.packs.layout import laid_out
from wartable.packs.pictures import picture_text
from wartable.packs.workbook_writer import HOUSE, OWNER, workbook_of

ROOT = Path(__file__).parents[2]
TITLES = {title.id: title for title in wartable.games()}
every_game = pytest.mark.parametrize("game", TITLES)
HOSTILE = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "x;=1+1", "'71", "#N/A", "1/2", "3:1", "4-4-10", "-", "0101", 'é, "y"']


@cache
def layout(game):
    return exporting.layout_of(TITLES[game], {})


def small_workbook(title, files):
    """Only the given files, for a whole pack is slow to write."""
    return workbook_of(laid_out(title.title, Guide(title.folder), files, components.own_files(title)))


def marks(game, file, first):
    (part,) = (part for part in layout(game).parts if part.file == file)
    line = next(line for line in part.lines if line[0].text == first)
    return {column.name for column, cell in zip(part.columns, line, strict=True) if cell.mark == "house"}


@every_game
def test_every_file_and_column_is_explained_and_its_list_holds_our_own_values(game):
    manual = (ROOT / "docs" / "packs.md").read_text("utf-8")
    for part in layout(game).parts:
        assert part.about, part.file
        assert not part.columns or f"`{part.file.rpartition('/')[2]}`" in manual
        for place, column in enumerate(part.columns):
            assert column.meaning.words, f"{part.file}, {column.name}: explain it in the game's columns.toml"
            if choices := column.meaning.choices:
                assert {line[place].text for line in part.lines[1:]} <= {"", *choices}, (part.file, column.name)
                assert len(",".join(choices)) < 256  # Excel's limit


@every_game
def test_the_files_of_an_export_change_nothing_and_hold_no_formula(game):
    data = exporting.packed(TITLES[game], {}, "zip")
    imported = uploaded({"pack.zip": data}, TITLES[game])
    assert (imported.files, imported.notes, set(imported.given)) == ({}, [], set(components.own_files(TITLES[game])))
    for name, content in unzipped(data).items():
        if name.endswith(".csv"):
            assert content.startswith(b"\xef\xbb\xbf")
            cells = {cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row}
            assert not [cell for cell in cells if re.fullmatch(r"[=+@\t].*|-(?![\d.]+$).*|\d+[:/]\d+", cell)]


@every_game
def test_a_workbook_changes_nothing(game):
    """The small files, for speed. The manual's example does Showdown's whole pack."""
    own = {name: text for name, text in components.own_files(TITLES[game]).items() if len(text) < 4000}
    imported = uploaded({"pack.xlsx": small_workbook(TITLES[game], own)}, TITLES[game])
    assert (imported.files, imported.notes, set(imported.given)) == ({}, [], set(own))


def test_house_values_are_marked_cell_by_cell():
    assert marks("showdown", "terrain.csv", "rough") == {"move_cost"}
    assert marks("showdown", "support_markers.csv", "India") == {"type", "value", "count"}
    assert marks("ww3", "effect.csv", "RG") == {"inf", "art", "ach"}
    assert marks("ww3", "vehicles.csv", "m3") == {"house_flags"}
    assert {"mp_foot", "mp_helicopter", "air_rp"} & marks("ipw", "terrain.csv", "clear") == {"mp_foot"}
    assert {"id", "pilot", "strike"} & marks("taiwan", "air.csv", "PRC-J7-1") == {"strike"}


def test_a_workbook_is_ready_to_edit():
    taiwan = TITLES["taiwan"]
    files = {name: taiwan.pack.files[name] for name in ("crt.csv", "crt_columns.csv")}
    files |= components.overrides(taiwan, edited(taiwan, "markers.csv", "sof,ROC,3", "sof,ROC,5"))
    book = load_workbook(io.BytesIO(small_workbook(taiwan, files)))
    assert book.sheetnames == ["Start here", "Columns", "markers", "crt", "crt_columns"]
    links = [cell.hyperlink.location for cell in book["Start here"]["A"] if cell.hyperlink]
    assert links == ["'markers'!A1", "'crt'!A1", "'crt_columns'!A1"]
    markers = book["markers"]
    assert (markers.freeze_panes, markers["C1"].comment.text) == ("B2", "How many the nation has.")
    assert [(cell.value, cell.fill.fgColor.rgb[2:]) for cell in markers["C"][1:3]] == [(6, HOUSE), (5, OWNER)]
    assert markers.data_validations.dataValidation[0].formula1 == '"sof,msu,depot"'
    texts = book["crt_columns"]["B1"], book["crt"]["B3"], book["crt"]["D2"]
    assert [(cell.value, cell.number_format) for cell in texts] == [("1:3", "@"), ("1/1", "@"), ("-/1R", "@")]
    assert book["crt"].column_dimensions["B"].number_format == "@"


def test_a_users_text_stays_text_and_comes_back_the_same():
    def labels(files):
        rows = components.pack_with(SHOWDOWN, files).table("map/labels.csv", "text")
        return [row.text("text") for row in rows]

    csv.writer(text := io.StringIO()).writerows([["text", "kind"], *([f"'{words}", "sea"] for words in HOSTILE)])
    files = {"map/labels.csv": text.getvalue(), "scenarios/mine.toml": 'description = """\n=1+1\n  @two\n"""\n'}
    assert labels(files) == HOSTILE
    book, folder = small_workbook(SHOWDOWN, files), unzipped(exporting.packed(SHOWDOWN, files, "zip"))
    assert {cell.data_type for sheet in load_workbook(io.BytesIO(book)) for row in sheet for cell in row} <= {"s", "n"}
    assert not re.search(r'(?:^|[,;])"?[=+@-]', folder["map/labels.csv"].decode(), re.MULTILINE)
    for uploads in ({"pack.xlsx": book}, {name: folder[name] for name in files}):
        again = uploaded(uploads).files
        assert (labels(again), again["scenarios/mine.toml"]) == (HOSTILE, files["scenarios/mine.toml"])


def test_scenarios_a_coast_and_a_picture_survive_a_workbook():
    scenario = components.own_files(SHOWDOWN)["scenarios/invasion.toml"]
    files = {f"scenarios/{'a-long-name-' * 3}{n}.toml": f"# {n}\n{scenario}" for n in (1, 2)}
    files["map/relief.png"] = picture_text("relief.png", png() + bytes(range(256)) * 200)
    files["map/coast.json"] = '{"land": [[[' + ",".join(["[-1.5, 2]"] * 5000) + "]]]}\n"
    assert uploaded({"pack.xlsx": small_workbook(SHOWDOWN, files)}).files == files


def test_an_export_overwrites_nothing_unasked(tmp_path):
    ww3 = TITLES["ww3"]
    exporting.write(ww3, {}, tmp_path)
    exporting.write(ww3, {}, tmp_path)  # the same again loses nothing
    (tmp_path / "grades.csv").write_text("mine")
    (tmp_path / "effect.csv").unlink()
    with pytest.raises(BadFile, match=r"overwrite .*grades.csv\. Name another place, or give --force"):
        exporting.write(ww3, {}, tmp_path)
    assert ((tmp_path / "grades.csv").read_text(), (tmp_path / "effect.csv").exists()) == ("mine", False)
    exporting.write(ww3, {}, tmp_path, force=True)
    assert components.read_path(ww3, tmp_path).files == {}


@pytest.mark.parametrize(
    ("target", "fault"),
    [
        ("mine.zip", "would overwrite"),
        ("mine", "is not a folder"),
        ("mine/x", "Cannot write"),
        ("a.ods", "not written"),
    ],
)
def test_an_export_to_a_bad_place_is_refused(tmp_path, target, fault):
    for name in ("mine", "mine.zip"):
        (tmp_path / name).write_text(TRACK)
    with pytest.raises(BadFile, match=fault):
        exporting.write(TITLES["ww3"], {}, tmp_path / target)
    assert [path.read_text() for path in tmp_path.iterdir()] == [TRACK, TRACK]


@pytest.mark.parametrize("name", ["pack-format-1", "pack-format-1.xlsx", "pack-format-1.zip"])
def test_a_pack_of_format_1_still_plays(name):
    """The zip file is a whole export. The workbook was saved by LibreOffice, with formulas for the 9 and for a note."""
    game = wartable.new_game("showdown", "summer", seed=1, pack=ROOT / "tests" / "fixtures" / name)
    kit, player = game.rules.kit, wartable.bot("random", seed=1)
    assert (game.rules.scenario_title, str(kit.units[0].faces[-1]), kit.key["river"].cost) == (
        "The long summer",
        "9-5-6",
        6,
    )
    while not game.over:
        game.apply(player.choose(game))
    assert game.result.level in ("victory", "draw", "stalemate")


def test_empty_rows_and_columns_are_not_exported_and_a_workbook_too_large_to_read_is_not_written():
    padded = TRACK.replace("\n", ",,,\n") + ",,,,,\n" * 50
    folder = unzipped(exporting.packed(SHOWDOWN, {"turn_track.csv": padded}, "zip"))
    assert folder["turn_track.csv"].decode("utf-8-sig") == TRACK.replace("\n", "\r\n")
    with pytest.raises(BadFile, match="too large for a workbook"):
        small_workbook(SHOWDOWN, {"turn_track.csv": TRACK + "\n" * 2000 + "," * 150 + "x\n"})
