"""Finding a pack in folders, zip files, workbooks and loose files, sound or not."""

import datetime
import re
import struct
import zipfile
from contextlib import suppress
from random import Random

import pytest

import wartable
from tests.conformance.playouts import SOAK
from tests.packs.making import TRACK, png, unzipped, uploaded, workbook, zipped
from wartable import BadFile
from wartable.engine import components, registry
from wartable.games.ipw import IPW
from wartable.games.showdown import SHOWDOWN
from wartable.games.taiwan import TAIWAN

ROWS = [["turn", "india_markers", "pakistan_markers"], [1, 2, 3], [2, 4, 5]]
BOOK = workbook({"Turn Track": ROWS})
SHEET = "xl/worksheets/sheet1.xml"
LITTER = {".DS_Store": "", "__MACOSX/mine/._turn_track.csv": "\0", "mine/~$book.xlsx": "", "mine/Thumbs.db": ""}


def with_rows(xml):
    parts = unzipped(BOOK)
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", xml + b"</sheetData>")})


@pytest.mark.parametrize(
    "uploads",
    [
        {"Turn Track.CSV": TRACK, ".DS_Store": ""},
        {"turn_track.txt": TRACK.replace(",", "\t").encode("utf-16")},
        {"mine.zip": zipped({"mine/turn_track.csv": TRACK, "mine/README.txt": ""} | LITTER)},
        {"MINE.ZIP": zipped({"a\\b\\turn_track.csv": TRACK})},
        {"mine.zip": zipped({"book.xlsx": BOOK, "turn_track.csv": SHOWDOWN.pack.files["turn_track.csv"]})},
        {"mine.xlsx": BOOK},
        {"turn_track.xlsx": workbook({"Sheet1": ROWS})},
        {"mine.xlsx": workbook({"turn_track.csv": [["My copy"], [], *([None, *row] for row in ROWS)], "Sheet2": []})},
        {"mine.xlsx": with_rows(b'<row r="1048576"><c r="A1048576"/></row>')},
    ],
    ids=range(9),
)
def test_every_form_gives_the_same_pack(tmp_path, uploads):
    name, data = next(iter(uploads.items()))
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    imported = uploaded(uploads)
    assert (imported.given, imported.notes) == (["turn_track.csv"], [])
    assert components.read_path(SHOWDOWN, tmp_path / name).files == imported.files
    assert [box.markers["India"] for box in registry.setup_with("showdown", imported.files).rules.kit.turns] == [2, 4]


def test_whatever_is_left_out_is_named(tmp_path, caplog):
    uploads = dict.fromkeys(("terain.csv", "strike (1).csv", "hexes.csv", "mine.ods", "scenarios/é.toml", "x.pdf"), "")
    uploads |= {"West Labels.csv": "", "My War.toml": 'game = "ipw"', "a.xlsx": workbook({"doctrin": ROWS})}
    imported = uploaded(uploads, IPW)
    assert imported.given == ["west/labels.csv", "scenarios/my-war.toml"]
    assert [note.removeprefix("Left out, as no part of a pack: ") for note in imported.notes] == [
        "terain.csv. Did you mean 'terrain.csv'?",
        "strike (1).csv. Did you mean 'strike.csv'?",
        "hexes.csv. Say which map it is for: call it 'west hexes.csv' or 'east hexes.csv'.",
        "mine.ods. Save it as an .xlsx workbook.",
        "scenarios/é.toml. A scenario's name is up to 40 letters from a to z, digits, - and _, and its file is "
        "scenarios/NAME.toml.",
        "x.pdf.",
        "sheet doctrin. Did you mean 'doctrine'?",
    ]
    (tmp_path / "countrs.csv").write_text("")
    with pytest.raises(BadFile, match=r"holds none of a pack's files.*Did you mean 'counters\.csv'"):
        wartable.new_game("showdown", pack=tmp_path)
    (tmp_path / "turn_track.csv").write_text(TRACK)
    wartable.new_game("showdown", pack=tmp_path)
    assert "countrs.csv. Did you mean 'counters.csv'?" in caplog.text


def test_what_a_spreadsheet_made_of_a_cell_is_passed_on():
    made = [
        datetime.time(3, 1),
        datetime.timedelta(hours=25, minutes=1),
        datetime.date(2010, 4, 4),
        True,
        101.0,
        0.1 * 3,
    ]
    text = uploaded({"a.xlsx": workbook({"crt": [[], [*made, "#N/A"]]})}).files["crt.csv"]
    assert text == "\n3:01:00,25:01:00,2010-04-04,TRUE,101,0.3,#N/A\n"


def test_headings_and_results_that_became_times_and_dates_give_the_same_game():
    def spoilt(cell):
        time = re.fullmatch(r"(\d+):(\d)", cell)
        return datetime.time(*map(int, time.groups())) if time else datetime.date(2026, 1, 1) if cell == "1/1" else cell

    sheets = {
        tab: [[*map(spoilt, line.split(","))] for line in TAIWAN.pack.files[f"{tab}.csv"].splitlines()]
        for tab in ("crt", "crt_columns")
    }
    files = uploaded({"a.xlsx": workbook(sheets)}, TAIWAN).files
    assert "2026-01-01" in files["crt.csv"]
    assert components.compared(TAIWAN, files) == []
    assert registry.setup_with("taiwan", files).rules.board() == registry.setup("taiwan").rules.board()


def test_a_formula_is_its_stored_result_or_the_value_that_was_taken_for_one():
    cells = (
        b'<c r="A4"><f>A3+1</f><v>3</v></c><c r="B4" t="e"><f>-B/SR</f><v>#NAME?</v></c>'
        b'<c r="C4" t="e"><f>1/0</f><v>#DIV/0!</v></c><c r="D4" t="str"><f>""</f><v></v></c>'
    )
    files = uploaded({"a.xlsx": with_rows(b'<row r="4">' + cells + b"</row>")}).files
    assert files["turn_track.csv"] == f"{TRACK}3,-B/SR,#DIV/0!\n"


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ([3, "many", 1], "sheet Turn Track, row 6, column india_markers: 'many' is not a number"),
        ([3, "=B4+1", 1], "sheet Turn Track, row 6, column india_markers: .* formula has no stored result"),
    ],
)
def test_a_fault_names_the_sheet_and_its_own_row(tmp_path, row, fault):
    (tmp_path / "a.xlsx").write_bytes(workbook({"Turn Track": [["Title"], *ROWS, [], row]}))
    with pytest.raises(BadFile, match=fault):
        wartable.new_game("showdown", pack=tmp_path / "a.xlsx")


def understated():
    """A zip file that lists a large member as small."""
    data = bytearray(zipped({"crt.csv": bytes(2**22)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 10)
    return bytes(data)


REFUSED = {
    "unpacked, the limit is 32 MiB": lambda: {"a.zip": zipped({"crt.csv": bytes(2**25 + 1)})},
    "5.zip is too large: unpacked": lambda: dict.fromkeys(
        map("{}.zip".format, range(9)), zipped({"x": bytes(6 * 2**20)})
    ),
    "damaged at crt.csv": lambda: {"a.zip": understated()},
    "compressed in an unusual way": lambda: {"a.zip": zipped({"crt.csv": "x"}, zipfile.ZIP_BZIP2)},
    "too many files": lambda: {"a.zip": zipped(dict.fromkeys(map(str, range(2001)), ""), zipfile.ZIP_STORED)},
    "the limit is 200 files and 8 MiB": lambda: {"crt.csv": bytes(2**23 + 1)},
    "the limit is 200,000 cells": lambda: {"a.xlsx": with_rows(b'<row><c t="n"/></row>' * 200_001)},
    "too many sheets": lambda: {"a.xlsx": zipped({"xl/workbook.xml": '<sheet r:id="a"/>' * 201})},
    "lists one sheet twice": lambda: {"a.xlsx": zipped({"xl/workbook.xml": '<sheet r:id="a"/>' * 2})},
    "row 30000: a sheet may have 20,000 rows": lambda: {"a.xlsx": with_rows(b'<row r="30000"><c><v>1</v></c></row>')},
    "delete the empty rows and columns": lambda: {"a.xlsx": with_rows(b'<row><c r="XFD9"/></row>' * 500)},
    "is damaged, or is not an .xlsx": lambda: {
        "a.xlsx": zipped((parts := unzipped(BOOK)) | {SHEET: b'<!DOCTYPE a [<!ENTITY b "c">]>' + parts[SHEET]})
    },
    "or has a password": lambda: {"a.xlsx": b"\xd0\xcf\x11\xe0"},
    "is damaged, or is not a zip": lambda: {"a.xlsx": BOOK[:-30]},
    "turn_track.csv and sheet Turn Track both give": lambda: {"turn_track.csv": TRACK + "3,1,1", "a.xlsx": BOOK},
}


@pytest.mark.parametrize("fault", REFUSED)
def test_an_upload_past_a_limit_or_beyond_reading_is_refused(fault):
    with pytest.raises(BadFile, match=re.escape(fault)):
        uploaded(REFUSED[fault]())


def test_damaged_uploads_are_read_or_refused():
    random, parts = Random(10), unzipped(BOOK)
    own = {name: components.own_files(SHOWDOWN)[name].encode() for name in ("terrain.csv", "map/map.toml", "pack.toml")}
    own |= {"map/relief.png": png(), "map/coast.json": b'{"land": []}', "scenarios/a.toml": b"a = [{ b = 1 }]"}
    junk = [b"", b'"', b"\n", b",", b";", b"\0", b"\xff", b"=", b"9" * 30, b"<c/>", b"-1", b"1e999", b"[", b"#"]

    def damaged(data):
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data) + 1)
            data = data[:at] + random.choice(junk) + data[at + random.choice((0, 1, 1, 9)) :]
        return data

    def within(files, names):
        return zipped(files | {(name := random.choice(names)): damaged(files[name])}, zipfile.ZIP_STORED)

    read = 0
    for _ in range(30 * (1 + 20 * SOAK)):
        books = damaged(BOOK), within(parts, [*parts]), within(parts, [SHEET])
        archives = damaged(zipped(own)), within(own, [*own]), within(own, ["terrain.csv"])
        for uploads in (*({"a.xlsx": data} for data in books), *({"a.zip": data} for data in archives)):
            with suppress(BadFile):
                files = uploaded(uploads).files
                components.compared(SHOWDOWN, files)
                assert components.overrides(SHOWDOWN, files) == files
                components.pack_with(SHOWDOWN, files)
                read += 1
    assert read > 30
