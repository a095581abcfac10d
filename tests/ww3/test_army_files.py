"""Army lists as CSV files: what is written comes back, however a spreadsheet saved it, and a fault names its cell."""

import csv
import io
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from wartable.engine import registry
from wartable.engine.armies import ArmyList, Design, Draft, GroupList
from wartable.engine.views.tabletop import Muster
from wartable.errors import BadFile

RULES = registry.setup("ww3").rules
QUARTERMASTER = registry.title("ww3").quartermaster(RULES)
FIXTURE = Path(__file__).parents[1] / "fixtures" / "ww3-army-format-1.csv"
JERSEY = Draft(
    ArmyList(
        name="États de Jersey",
        groups=(
            GroupList(
                "1-7",
                "B",
                "Centurion",
                (("Centurion", 5), ("fv432", 3), ("ig_atgw", 3), ("m109", 1)),
                ("mobile",),
                True,
            ),
            GroupList(
                'The "Militia", St Helier', "D", "rg", (("truck", 4), ("rg", 7), ("t72", 1)), ("cautious", "no_radio")
            ),
        ),
        designs=(Design("Centurion", "TANK_MINUS", "MA", "medium", ("M_GUN", "HMG"), ("skirts", "old_fire_control")),),
        zone="temperate",
        invented=True,
        home="Channel Islands",
        insignia="J",
        dug_in=8,
        obstacles=3,
    ),
    Muster(1200, defends=True, traits=True),
)


def read(data):
    return QUARTERMASTER.read("army.csv", data)


def cells(data=None):
    return list(csv.reader(io.StringIO((data or FIXTURE.read_bytes()).decode("utf-8-sig"))))


def saved(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def edited(row, column, text):
    rows = cells()
    rows[row - 1][rows[0].index(column)] = text
    return saved(rows)


def fault(data):
    with pytest.raises(BadFile) as refused:
        read(data)
    return str(refused.value)


def test_format_1_is_read_and_written():
    assert read(FIXTURE.read_bytes()) == JERSEY
    assert cells(QUARTERMASTER.write(JERSEY)) == cells()
    assert QUARTERMASTER.review(JERSEY).faults == []


def test_every_type_and_an_unfinished_list_come_back():
    catalogue = QUARTERMASTER.catalogue()
    groups = [GroupList("", "C", each.id, ((each.id, 0), (each.id, 999))) for each in catalogue.types]
    designs = [
        Design(like.id * 2, like.id, "", "", tuple(w.id for w in like.weapons[-8:]), tuple(f.id for f in like.features))
        for like in catalogue.classes
    ]
    unfinished = ArmyList(
        groups=(*groups, GroupList("Empty", "A", "", ())), designs=(*designs, Design("Leopard 2", "RG"))
    )
    for army in (ArmyList(), unfinished):
        assert read(QUARTERMASTER.write(Draft(army, catalogue.terms))) == Draft(army, catalogue.terms)


def named(text):
    group = GroupList(text, "C", f"{text}!", ((f"{text}!", 12),))
    army = ArmyList(text, (group,), (Design(f"{text}!", "RG"),), home=text, insignia=text[:3].strip())
    return replace(JERSEY, army=army)


def test_a_players_text_comes_back_and_is_never_a_formula():
    random = Random(1)
    jumbles = ["".join(random.choices("=+-@';,\" a1\N{FULLWIDTH EQUALS SIGN}é", k=6)).strip() for _ in range(100)]
    for text in (
        "=1+1",
        "+44",
        "-A1",
        "@SUM(A1)",
        "'quoted'",
        "a;=1+1",
        "a; '=1",
        "\N{BLACK STAR}",
        "教刀龙",
        *jumbles,
    ):
        data = QUARTERMASTER.write(named(text))
        assert read(data) == named(text)
        parts = [part.strip() for row in cells(data) for cell in row for part in cell.split(";")]
        assert not [part for part in parts if part.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("text", ["1-7", "007", "2/75", "1e5", "TRUE", "May 1", "3 pm", "50%"])
def test_a_name_is_kept_from_becoming_a_figure_or_a_date(text):
    assert cells(QUARTERMASTER.write(named(text)))[3][2] == f"'{text}"


def test_an_ordinary_name_is_written_as_it_is_and_on_one_line():
    written = [cells(QUARTERMASTER.write(named(text)))[3][2] for text in ("7th Armoured", "Mayo", "\tA\r\n=B\0")]
    assert written == ["7th Armoured", "Mayo", "A  =B"]


def figures(rows):
    return [[f"{int(cell):,.2f}" if cell.isdigit() else cell for cell in row] for row in rows]


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(rows, "cp1252", delimiter=";"),
        lambda rows: saved(rows, "utf-16", delimiter="\t"),
        lambda rows: saved(rows, quoting=csv.QUOTE_ALL, lineterminator="\r"),
        lambda rows: saved([["My army"], [], *rows, [""] * 13]),
        lambda rows: saved([[*reversed(row), "a note" if n else "notes"] for n, row in enumerate(rows)]),
        lambda rows: saved([rows[0], *sorted(rows[1:], key=lambda row: row[0], reverse=True)]),
        lambda rows: saved(figures(rows)),
        lambda rows: saved([[{"yes": "TRUE", "no": "FALSE", "fv432": "FV432"}.get(c, c) for c in row] for row in rows]),
        lambda rows: saved([[c.replace("_", " ").title() if "_" in c else c for c in row] for row in rows]),
    ],
)
def test_it_loads_however_a_spreadsheet_saved_it(save):
    assert read(save(cells())) == JERSEY


@pytest.mark.parametrize(
    ("row", "column", "text", "words"),
    [
        (2, "value", "2", "format 2 comes from a newer Wartable"),
        (3, "value", "showdown", "'showdown' is not one of: ww3"),
        (4, "value", "n" * 41, "longer than 40"),
        (4, "entry", "format", "format is already given in row 2"),
        (5, "value", "lots", "not a number"),
        (6, "value", "perhaps", "not yes or no"),
        (8, "value", "temprate", "Did you mean 'temperate'?"),
        (11, "value", "JERS", "longer than 3"),
        (14, "class", "TONK", "Did you mean 'TANK'?"),
        (14, "weapons", "M_GUN laser", "'laser' is not"),
        (14, "weapons", "HMG " * 9, "at most 8"),
        (15, "grade", "E", "not one of: A, B, C, D"),
        (15, "hq", "Centurian", "Did you mean 'Centurion'?"),
        (16, "count", "2.5", "not a whole number"),
        (16, "count", "1" * 321, "at most 320 characters"),
        (16, "count", "", "the cell is empty"),
        (16, "group", "3", "no group has the number 3"),
        (16, "grade", "A", "a row for stand fills in only value, group, count"),
        (17, "value", "Cheiftain", "Did you mean 'Chieftain'?"),
        (17, "entry", "stands", "Did you mean 'stand'?"),
        (20, "group", "1", "the group in row 15 has this number too"),
    ],
)
def test_a_fault_names_its_row_and_column(row, column, text, words):
    said = fault(edited(row, column, text))
    assert said.startswith(f"army.csv, row {row}, column {column}: ")
    assert words in said


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: b"", "has no column named entry, value"),
        (lambda: b"PK\x03\x04\x14\0\0\0", "is not a text file"),
        (lambda: saved(cells()[:1] + cells()[2:]), "is not an army list"),
        (lambda: edited(1, "traits", "trait"), "has no column named traits"),
        (lambda: edited(5, "value", ""), "needs a row whose entry is points"),
        (lambda: FIXTURE.read_bytes() + b" " * 2**20, "too large"),
        (lambda: saved(cells() + [cells()[15]] * 37), "row 60, column group: a group holds at most 40"),
        (lambda: saved(cells() + [cells()[13]] * 100), "row 123, column entry: a list holds at most 100"),
    ],
)
def test_another_kind_of_file_or_too_much_is_refused(data, words):
    assert words in fault(data())
