"""Every game's pack as people save it."""

import csv
import io
import re

import pytest

import wartable


def in_header(change):
    return lambda text: change(text[: text.index("\n")]) + text[text.index("\n") :]


def reversed_columns(text):
    return rewritten(text, rows=reversed)


def rewritten(text, rows=list, cell=str, delimiter=","):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([*map(cell, rows(row))] for row in csv.reader(io.StringIO(text)))
    return saved.getvalue()


AS_SAVED = {
    "a byte order mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": lambda text: rewritten(text, delimiter="\t").encode("utf-16"),
    "semicolons and decimal commas": lambda text: rewritten(
        text, cell=lambda cell: re.sub(r"^(-?\d+)\.(\d+)$", r"\1,\2", cell), delimiter=";"
    ),
    "a title and empty rows": lambda text: ("Caf\xe9 club's copy,,\n,,\n" + text + ",,,\n\n").encode("cp1252"),
    "headers in other case and spacing": in_header(lambda header: header.upper().replace("_", " ").replace(",", " , ")),
    "columns in another order": reversed_columns,
    "hexes without their zero": lambda text: re.sub(r"\b0(\d{3})\b", r"\1", text),
    "hexes and years with thousands separators": lambda text: rewritten(
        text, cell=lambda cell: re.sub(r"^([1-9])(\d{3})$", r"\1,\2", cell)
    ),
    "numbers with exponents": lambda text: text.replace(",7,", ",7E+00,"),
    "plus signs dropped": lambda text: text.replace(",+", ","),
}


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_a_pack_is_the_same_however_a_spreadsheet_saved_it(tmp_path, title, save):
    for name in title.components:
        if name.endswith(".csv"):
            content = save(title.pack.files[name])
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    scenario = title.scenarios[{"ww3": 1, "taiwan": -2}.get(title.id, -1)]  # the one that uses most of the pack
    game, clean = wartable.new_game(title.id, scenario, 1, pack=tmp_path), wartable.new_game(title.id, scenario, 1)
    assert game.rules.board() == clean.rules.board()
    assert game.view(game.decision.side) == clean.view(game.decision.side)
