"""What people and their spreadsheets do to a table. Each way takes the rows and gives the rows."""

import csv
import datetime
import io
import re

from wartable.packs.guard import guarded

NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
# Columns of names and prose, whose letter case is the owner's to choose. Ids are kept as typed in ipw.
AS_TYPED = re.compile(r"name|text|label|rule|models|id|nation|type|exceptions|note|source|fixed_by_text|argument")


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def text_of(rows, delimiter=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


def cells(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def pattern(old, new):
    return cells(lambda cell: re.sub(f"^{old}$", new, cell))


def times(form):
    """3:1 as a time."""
    return pattern(r"(\d\d?):(\d)", lambda found: form(int(found[1]), int(found[2])))


def dates(form):
    """Where day and month are alike, as in 1/1, and so can be told back."""
    return pattern(r"([1-9])/\1", lambda found: form(datetime.date(2026, int(found[1]), int(found[1]))))


def other_case(rows):
    header = rows[0]
    shouted = [
        [c if AS_TYPED.fullmatch(h) else c.upper() for h, c in zip(header, row, strict=True)] for row in rows[1:]
    ]
    return [[f" {name.upper().replace('_', ' ')} " for name in header], *shouted]


WAYS = {
    "decimal commas": pattern(r"(-?\d+)\.(\d+)", r"\1,\2"),
    "hexes without their zero": pattern(r"0(\d{3})", r"\1"),
    "thousands separators": pattern(r"([1-9])(\d{3})", r"\1,\2"),
    "two decimals": pattern(r"(-?\d\d?)", r"\1.00"),
    "plus signs dropped": pattern(r"\+(\d+)", r"\1"),
    "true minus signs": pattern(r"-(\d+)", "\N{MINUS SIGN}\\1"),
    "halves as fractions": pattern(r"0\.5", "1/2"),
    "our own guard": cells(lambda cell: cell if NUMBER.fullmatch(cell) else guarded(cell)),
    "hexes kept as formulas": pattern(r"(0\d{3})", r'="\1"'),
    "results taken for formulas": pattern(r"(-/\w+)", r"=\1"),
    "American times": times(lambda hours, minutes: f"{hours}:{minutes:02d}:00 AM"),
    "European times": times(lambda hours, minutes: f"{hours:02d}:{minutes:02d}"),
    "times as parts of a day": times(lambda hours, minutes: f"{(hours * 60 + minutes) / 1440:.9f}"),
    "American dates": dates(lambda day: f"{day.day}-{day:%b}"),
    "German dates": dates(lambda day: f"{day:%d.%m.%Y}"),
    "dates as serial numbers": dates(lambda day: str((day - datetime.date(1899, 12, 30)).days)),
    "other case and spacing": other_case,
    "columns in another order": lambda rows: [row[::-1] for row in rows],
    "extra columns": lambda rows: [["", *row, "checked" if n else "My remarks", ""] for n, row in enumerate(rows)],
    "empty rows": lambda rows: [*rows[:2], [], [""] * len(rows[0]), *rows[2:], []],
    "notes": lambda rows: [*rows[:2], ["# from the box", "1994"], *rows[2:], [], ["Typed in by Zoë"], ["Sunday"]],
    "a title": lambda rows: [["Café club's copy", "", "second printing"], [], *rows],
}
FILES = {
    "UTF-8": lambda rows: text_of(rows).encode(),
    "a byte order mark and CRLF": lambda rows: text_of(rows, lineterminator="\r\n").encode("utf-8-sig"),
    "semicolons in a Windows code page": lambda rows: text_of(rows, ";").encode("cp1252"),
    "tabs in UTF-16": lambda rows: text_of(rows, "\t").encode("utf-16"),
    "Excel's line for the separator": lambda rows: ("sep=~\r" + text_of(rows, "~", lineterminator="\r")).encode(),
}
# Between them these have every way, and every kind of file but the plain one.
TOGETHER = {
    "a byte order mark and CRLF": (
        *("hexes without their zero", "thousands separators", "plus signs dropped", "results taken for formulas"),
        *("American times", "American dates", "extra columns", "a title"),
    ),
    "semicolons in a Windows code page": (
        *("decimal commas", "European times", "German dates", "other case and spacing", "columns in another order"),
        *("empty rows", "notes"),
    ),
    "tabs in UTF-16": (
        *("true minus signs", "halves as fractions", "hexes kept as formulas", "times as parts of a day"),
        "dates as serial numbers",
    ),
    "Excel's line for the separator": ("our own guard", "two decimals"),
}


def saved(text, file, ways):
    rows = rows_of(text)
    for way in ways:
        rows = WAYS[way](rows)
    return FILES[file](rows)
