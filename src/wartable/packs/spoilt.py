"""What may have been typed into a cell that a spreadsheet has made into a time or a date."""

import datetime
import re
import unicodedata
from functools import lru_cache

# How each month's name begins in English, German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages,
# Polish, Turkish and Russian, without accents. The Roman numeral is Czech and Hungarian.
MONTHS = (
    "jan janv ene gen sty oca янв i",
    "feb fev fevr febr lut sub фев ii",
    "mar mrz marz mars mrt мар iii",
    "apr avr abr kwi nis апр iv",
    "may mai mag mei maj маи v",
    "jun juni juin giu cze haz июн vi",
    "jul juli juil lug lip tem июл vii",
    "aug aout ago sie agu авг viii",
    "sep sept set wrz eyl сен ix",
    "oct okt out ott paz eki окт x",
    "nov lis kas ноя xi",
    "dec dez dic des gru ara дек xii",
)
_MONTH = {name: number for number, names in enumerate(MONTHS, 1) for name in names.split()}
ERROR = re.compile(r"#[¡¿]?(?:[^\W\d]{2,}(?:/0)?[?!]|N/[AVD]|NV)|#{3,}|Err:\d{3}")  # such as #NAME?, in any language
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula with no stored result
RECALCULATE = "Type the value, or open the workbook in a spreadsheet and save it"
HALF_DAY = r"(?: ?([ap])\.? ?m\.?)?"
TIME = re.compile(rf"(?:(?:1899|1900)-\d\d-\d\d[ t])?(\d\d?)(?::(\d\d)(?::00)?|\.(\d\d)\.00){HALF_DAY}")
MIDNIGHT = re.compile(rf"[ t](?:0?0|12)[:.]00(?:[:.]00)?{HALF_DAY}$")
IN_FULL = re.compile(r"(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?")
NAMED = re.compile(r"(?:(\d\d?)(-|\. ?|/| ))?([^\W\d]{1,5})\.?(?:[-. /]+(\d\d?|\d{4}))?")
EASTERN = re.compile(r"(\d\d?)[月월] ?(\d\d?)[日일]")
BY_MACHINE = re.compile(r"^\d{4}[-/.]|\d[-/.] ?\d\d?[-/.] ?\d{4}|:\d\d:00|^0\d:|[月월]")
DAY_ZERO = datetime.date(1899, 12, 30)  # of a spreadsheet's serial numbers
SERIALS = range(36_526, 55_153)  # 2000 to 2050
SINCE = 2020  # a day and a month typed without a year were given this one or a later one
RETYPE = "Type it again after an apostrophe (')"

Figures = tuple[int, ...]


@lru_cache(maxsize=1024)
def originals(cell: str) -> tuple[str, ...]:
    """Empty unless the cell looks like a time or a date. Day and month may have been typed in either order."""
    if len(cell) > 40:
        return ()
    text = _bare(cell)
    if time := _time(text):
        return ("{}:{}".format(*time),)
    dates = sorted(set(_dates(MIDNIGHT.sub("", text))))
    return tuple(mark.join(map(str, figures)) for mark in "/-." for figures in dates)


def could_be(cell: str, typed: str) -> bool:
    """Whether a spreadsheet can have made the cell out of what was typed."""
    return typed in originals(cell) or typed.replace(" ", "/") in originals(cell)


def no_name(cell: str) -> bool:
    """Whether it is written as only a spreadsheet would. `1-7`, `4-4-10` and `6 October` are names that people give."""
    if not originals(cell):
        return False
    text = _bare(cell)
    if named := NAMED.fullmatch(text):  # a Roman numeral is a corps
        return named[2] not in (None, " ") and bool(named[3].strip("ivx"))
    return bool(BY_MACHINE.search(text))


def explained(cell: str, cure: str = RETYPE) -> str:
    """For a fault's message: what has happened to the cell, and the cure. Empty if nothing seems to have."""
    if cell == UNCALCULATED:
        return f"Its formula has no stored result. {RECALCULATE}"
    if ERROR.fullmatch(cell):
        return f"A spreadsheet took what was typed here for a formula, or could not show it. {RETYPE}"
    typed = originals(cell)
    likeliest = [text for text in typed if ":" in text or text.count("/") == 1] or [t for t in typed if "-" in t]
    if not likeliest or cell in likeliest:
        return ""
    kind = "time" if ":" in typed[0] else "date"
    return f"A spreadsheet may have made this {kind} out of {' or '.join(likeliest[:2])}. {cure}"


def _bare(cell: str) -> str:
    """A header has had its spaces and hyphens made into underscores."""
    letters = unicodedata.normalize("NFKD", cell.strip().lower())
    text = unicodedata.normalize("NFC", "".join(letter for letter in letters if not unicodedata.combining(letter)))
    return re.sub(r"_(?=[ap]\.?_?m|m\.?$|\d\d?:)|(?<=\.)_", " ", text).replace("_", "-")


def _time(text: str) -> Figures | None:
    if found := TIME.fullmatch(text):
        hours = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
        return hours, int(found[2] or found[3])
    if re.fullmatch(r"0[.,]\d{5,}", text):  # a part of a day
        minutes = float(text.replace(",", ".")) * 24 * 60
        return divmod(round(minutes), 60) if abs(minutes - round(minutes)) < 0.02 and round(minutes) % 60 else None
    return None


def _dates(text: str) -> list[Figures]:
    if re.fullmatch(r"\d{5}", text) and int(text) in SERIALS:
        day = DAY_ZERO + datetime.timedelta(int(text))
        return _typed(day.year, day.month, day.day)
    if found := EASTERN.fullmatch(text):
        return _typed(None, int(found[1]), int(found[2]))
    if found := IN_FULL.fullmatch(text):
        a, b, c = (int(found[n]) for n in (1, 3, 4))
        return _typed(a, b, c) if len(found[1]) == 4 else _typed(c, b, a) + _typed(c, a, b)
    if (found := NAMED.fullmatch(text)) and (month := _MONTH.get(found[3])):
        if found[1]:
            return _typed(int(found[4]) if found[4] else None, month, int(found[1]))
        if found[4]:  # Jan-02 is a day, or a year
            return [*_typed(None, month, int(found[4])), (month, int(found[4]) % 100)]
    return []


def _typed(year: int | None, month: int, day: int) -> list[Figures]:
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return []
    pairs: list[Figures] = [(day, month), (month, day)]
    if year is None:
        return pairs
    short = year % 100
    found = [*((*pair, short) for pair in pairs), (short, month, day), *[(month, short)] * (day == 1)]
    return found + pairs * (short >= SINCE % 100 and year // 100 in (0, 20))
