"""Keeping text as text in a CSV file that a spreadsheet will open."""

import re
import unicodedata

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
FIGURE = rf"(?:true|false|(?=.*\d)(?:[\d\s.,:/%$e+-]|[ap]m|{MONTH})++)$"  # such as the regiment 1-7
# A formula may also begin after a semicolon, for a spreadsheet that splits its cells there.
NOT_TEXT = re.compile(rf"""^(?=\W|{FIGURE})|(?<=;)(?=\s*[-+=@'"])""", re.IGNORECASE)
GUARD = re.compile(r"""^'|(?<=;)'(?=\s*[-+=@'"])""")


def guarded(text: str) -> str:
    """One line, with an apostrophe wherever a spreadsheet would take it for anything but text."""
    line = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    return NOT_TEXT.sub("'", line.strip())


def unguarded(text: str) -> str:
    return GUARD.sub("", text)
