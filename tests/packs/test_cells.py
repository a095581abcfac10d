"""Cells, headers and whole files as spreadsheets and editors leave them."""

import pytest
from msgspec import Struct

from wartable.errors import BadFile
from wartable.games.showdown.scenario import ScenarioFile
from wartable.games.ww3.scenario import ScenarioFile as Battle
from wartable.packs.files import decode_text, parse_toml
from wartable.packs.guard import guarded
from wartable.packs.tables import MAX_COLUMNS, MAX_ROWS, parse_table

ODDS = ("1:3", "1:1", "3:1", "10:1")


def row(cell):
    (found,) = parse_table("t.csv", f"id\tcell\nx\t{cell}\n", ("id", "cell"))
    return found


@pytest.mark.parametrize(
    "cell",
    [
        "3:01",
        "03:01",
        "3:01:00 AM",
        "3:01\N{NARROW NO-BREAK SPACE}a. m.",
        "3.01.00",
        "1899-12-30 03:01:00",
        "0,1256944",
    ],
)
def test_odds_come_back_from_a_time_in_a_cell_and_in_a_header(cell):
    assert row(cell).word("cell", ODDS) == "3:1"
    assert parse_table("t.csv", f"1:1\t{cell}\n4\t7\n", ("1:1", "3:1"))[0].number("3:1") == 7


@pytest.mark.parametrize(
    "cell",
    [
        *("01-Feb", "2-Jan", "02. Jan", "02-janv.", "01-févr", "2-ene", "01.фев", "1.II", "1月2日", "Jan-02", "46024"),
        *("02.01.2026", "1/2/2026", "1/2/26", "2026-01-02", "2026-02-01 00:00:00", "2026. 01. 02."),
    ],
)
def test_a_date_is_told_back_only_if_one_legal_value_gives_it(cell):
    assert row(cell).decimal("cell", 2) == 0.5
    assert row(cell).word("cell", ("1/1", "1/2", "3/1")) == "1/2"
    with pytest.raises(BadFile, match=r"t.csv, row 2, column cell: .* out of 1/2 or 2/1\. Type it again"):
        row(cell).word("cell", ("1/2", "2/1"))
    with pytest.raises(BadFile, match=r"row 2, column cell: .* one whole number"):
        row(cell).number("cell")


@pytest.mark.parametrize("cell", ["2010-04-04", "4/4/2010", "04.04.2010", "04-Apr-10", "40272"])
def test_three_ratings_come_back_from_a_date(cell):
    assert row(cell).word("cell", ("4-4-10", "4-4-6", "4/4")) == "4-4-10"
    with pytest.raises(BadFile, match="out of 4-4-10 or 10-4-4"):
        row(cell).word("cell", ("4-4-10", "10-4-4"))


@pytest.mark.parametrize(("cell", "value"), [("1/2", 0.5), ("1½", 1.5), ("2 1/2", 2.5), ("01. Mai", 1.5), ("'+2", 2)])
def test_halves_as_they_are_typed(cell, value):
    assert row(cell).decimal("cell", 2) == value


@pytest.mark.parametrize(("cell", "parts"), [("01-Feb", 0), ("02-Mar", 6), ("04-Feb", 2), ("03:01", 2)])
def test_a_figure_is_not_guessed(cell, parts):
    with pytest.raises(BadFile, match=r"is not a number\. A spreadsheet may have made"):
        row(cell).decimal("cell", parts)


@pytest.mark.parametrize("cell", ["07-Jan", "2026-01-07", "07.01.2026", "01:07:00", "#NAME?", "#¿NOMBRE?", "Err:510"])
def test_a_spoilt_name_is_named_unless_it_was_guarded(cell):
    with pytest.raises(BadFile, match=r"row 2, column cell: .* A spreadsheet"):
        row(cell).name("cell")
    assert row(f"'{cell}").name("cell") == cell


@pytest.mark.parametrize("name", ["1-7", "1/1 Marines", "4-4-10", "6 October", "1 May", "2/XI", "46024", "#2 Squadron"])
def test_a_name_that_people_give_is_kept(name):
    assert row(name).name("cell") == row(guarded(name)).name("cell") == name


@pytest.mark.parametrize(("cell", "value"), [("WAHR", True), ("Faux", False), ("1,00", True), ("N", False)])
def test_yes_and_no(cell, value):
    assert row(cell).flag("cell") is value


def test_metres_may_have_their_unit():
    assert row("1,500 m").number("cell", 0, 9999) == row("1500m").number("cell", 0, 9999) == 1500


def test_a_list_has_a_limit():
    with pytest.raises(BadFile, match="column cell: a list holds at most 1000 characters"):
        row("a " * 501).words("cell", ("a",))


def test_notes_are_left_out_but_no_row_of_data_is():
    text = "My units\nid,size\n# from the box, 1994\n#1,2\nlone\nb,3\nlast\nTotal,5\n\nChecked\nby me\n"
    assert [(r.line, r.text("id")) for r in parse_table("t.csv", text, ("id", "size"))] == [
        *((4, "#1"), (5, "lone"), (6, "b"), (7, "last"))
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("id,sise\n", "no column named size. The heading 'sise' is not known. Did you mean 'size'?"),
        ("id,02-Jan\n", "no column named size. One is headed 02-jan. A spreadsheet may have made this date"),
        ("id,size\na,0,5\nb,1\n", "row 2: there are more cells than the header has columns"),
        ("id,size\n" + "a,1\n" * (MAX_ROWS + 1), f"more than {MAX_ROWS} rows"),
        ("id,size" + ",x" * MAX_COLUMNS, f"more than {MAX_COLUMNS} columns"),
        ('id,size\na,"' + "x" * 200_000, "row 2: this is not a row of a CSV table"),
    ],
    ids=range(6),
)
def test_a_table_is_refused(text, fault):
    with pytest.raises(BadFile) as refused:
        parse_table("t.csv", text, ("id", "size"))
    assert fault in str(refused.value)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[(name, "cp1252") for name in ("Nîmes", "Nuñez", "“A”", "¼ ¾")],
        *(("1-я гвардейская дивизия", "cp1251"), ("Ταξιαρχία Αθήνα", "cp1253"), ("Kırıkkale Tugayı Muğla", "cp1254")),  # noqa: RUF001
        *(("الفرقة المدرعة الأولى", "cp1256"), ("第一海軍陸戰隊 台北 高雄", "cp950"), ("제1기갑여단 서울", "cp949")),
        *[("Zoë", encoding) for encoding in ("utf-16-le", "utf-16-be", "utf-32")],
    ],
)
def test_names_come_through_an_encoding(name, encoding):
    text = "id,name\n" + "a,plain\n" * 200 + f"b,{name}\n"
    assert decode_text("t.csv", text.encode(encoding)) == text


def test_a_scenario_as_people_type_it():
    typed = """GAME = “showdown”\nTitle = 1971\nlast turn = 3\nMoves-Begun = TRUE\nreleased = "Yes"
    description = "0101 is TRUE" # and 0102\nirradiated = [0101, 0102]\n[Units]\nIN-ARM1 = {Hex = 0915}"""
    clean = """game = "showdown"\ntitle = "1971"\nlast_turn = 3\nmoves_begun = true\nreleased = true
    description = "0101 is TRUE"\nirradiated = ["0101", "0102"]\n[units]\nIN-ARM1 = {hex = "0915"}"""
    assert parse_toml("s", typed, ScenarioFile) == parse_toml("s", clean, ScenarioFile)
    battle = parse_toml("s", "game = 'ww3'\nstart = 10:30\nobstacles = [{at = [1, 2], kind = 'Anti Tank'}]", Battle)
    assert (battle.start, battle.obstacles[0].kind) == ("10:30", "anti-tank")


class Scale(Struct, forbid_unknown_fields=True):
    km: float


def test_a_decimal_comma_in_settings_and_a_key_given_twice():
    assert parse_toml("s", "km = 7,5  # each", Scale) == parse_toml("s", "km = '7,5'", Scale) == Scale(7.5)
    with pytest.raises(BadFile, match="s, KM: it is given twice"):
        parse_toml("s", "km = 1\nKM = 2", Scale)
