"""Names and numbers as people type them, in a file, a command or an answer."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from typing import TypeVar

W = TypeVar("W", bound=str)

YES, NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")
DASHES = str.maketrans(dict.fromkeys("\N{HYPHEN}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-"))
DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?0?[0-9])?")
FRACTION = re.compile(r"(?:([0-9]{1,2}) )?([0-9]{1,2})/([2-9]|[1-9][0-9])")


def plain(text: str) -> str:
    """Without surrounding space, and with full-width letters, digits, dashes and special spaces made ordinary."""
    return text.strip() if text.isascii() else unicodedata.normalize("NFKC", text).translate(DASHES).strip()


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """A header or keyword without its letter case and spacing."""
    return re.sub(r"[\s_-]+", "_", plain(text).lower())


@lru_cache(maxsize=4096)
def likeness(text: str) -> str:
    """The same for every way of writing a keyword. One that is a year or a digit may have been saved as a number."""
    if number := grouped_number(text):
        return str(number)
    value = decimal_number(text)
    return str(int(value)) if value is not None and value.is_integer() else keyword(text)


def shape(text: str) -> str:
    """The same for texts that differ only in their small figures."""
    return re.sub(r"[0-9]{1,2}(?:[.,][0-9])?", "0", text)


def not_one_of(text: str, known: Iterable[str]) -> str:
    """The words for an unknown name, with the likeliest correction."""
    return _not_one_of(text[:60], tuple(known))


@lru_cache(maxsize=64)
def _not_one_of(text: str, known: tuple[str, ...]) -> str:
    names = {keyword(name): name for name in known}
    shown = repr(text)
    if close := difflib.get_close_matches(keyword(text), names, n=1):
        return f"{shown} is not known. Did you mean {names[close[0]]!r}?"
    listed = ", ".join(islice(names.values(), 12)) + (", ..." if len(names) > 12 else "")
    return f"{shown} is not one of: {listed}" if names else f"{shown} is not known"


def grouped_number(text: str) -> int | None:
    """A whole number of three digits or more, to which a spreadsheet may have given separators or decimals."""
    match = re.fullmatch(r"'?(?:([0-9]{1,2})[,.' ]?)?([0-9]{3})(?:[.,]0+)?", plain(text))
    return int((match[1] or "") + match[2]) if match else None


def hex_number(text: str) -> int | None:
    """Hex AABB as the integer AABB. A spreadsheet may have dropped its leading zero, or given it separators."""
    number = grouped_number(text)
    return number if number is not None and number < 10_000 else None


def decimal_number(text: str) -> float | None:
    """With a point or a comma, or as a fraction such as 1/2 or 1½."""
    if not text.isascii():
        text = plain(re.sub("(?=[¼-¾⅓-⅞])", " ", text)).replace("\N{FRACTION SLASH}", "/")
    if DECIMAL.fullmatch(text := text.replace(",", ".")):
        return float(text)
    found = FRACTION.fullmatch(" ".join(text.split()))
    return int(found[1] or 0) + int(found[2]) / int(found[3]) if found else None


def matching(text: str, known: Collection[W]) -> W | None:
    for same in (str, keyword, likeness):
        wanted = same(text)
        for word in known:
            if same(word) == wanted:
                return word
    return None
