"""What people type: names and chat. It is kept as text, and whatever shows it must show it as text."""

import unicodedata
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from wartable.server.company import Company
from wartable.server.limits import TooMany
from wartable.server.matches import Match, now, stamp
from wartable.server.messages import Message
from wartable.server.refusals import Refused

MAX_PLAYER_NAME = 40
MAX_MESSAGE = 500
MESSAGES_A_MINUTE = 20  # of one seat
MESSAGES_KEPT = 500
SLACK = 100  # the oldest go in a batch, since every page is then sent the rest again
REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")  # would run on into our own words


def one_line(text: str, what: str, most: int) -> str:
    """Control characters become spaces."""
    if len(text) > most:
        raise Refused(f"{what} has at most {most} characters")
    return "".join(
        " " if c in REORDERING or unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text
    ).strip()


def player_name(text: str) -> str:
    return one_line(text, "A player's name", MAX_PLAYER_NAME)


def renamed(match: Match, side: str, name: str) -> Match:
    return match.with_company(match.company.with_seats([side], name=player_name(name)).seen_by(match.everybody))


def said(match: Match, side: str, text: str) -> Match:
    if not (text := one_line(text, "A message", MAX_MESSAGE)):
        raise Refused("The message is empty")
    check_pace(match, side)
    return _posted(match, match.company.seen_by(match.summary.seats), side, text, note=False)


def noted(match: Match, company: Company, side: str, text: str) -> Match:
    """A change to the company that everybody sees, with a line in the chat that says who made it."""
    return _posted(match, company.seen_by(match.everybody), side, text, note=True)


def owned_up(match: Match, side: str, deed: str) -> Match:
    """A person at another screen is told, once in a turn, of each kind of help that is had from the computer."""
    text = f"{deed} in turn {match.summary.turn}." if match.summary.turn else f"{deed} while setting up."
    told = any((each.side, each.text, each.note) == (side, text, True) for each in match.chat)
    return noted(match, match.company, side, text) if match.company.apart and not told else match


def check_pace(match: Match, side: str) -> None:
    recent = stamp(datetime.now(UTC) - timedelta(minutes=1))
    if sum(each.side == side and each.at > recent for each in match.chat) >= MESSAGES_A_MINUTE:
        raise TooMany(f"The limit is {MESSAGES_A_MINUTE} messages and proposals a minute", 60)


def _posted(match: Match, company: Company, side: str, text: str, note: bool) -> Match:
    kept = match.chat[SLACK:] if len(match.chat) >= MESSAGES_KEPT + SLACK else match.chat
    message = Message(company.messages + 1, side, text, now(), note)
    return match.with_company(replace(company, messages=message.number), (*kept, message))
