"""The way out of an abandoned game. Only a handover, or what both have agreed to, begins the wait again."""

from datetime import datetime, timedelta
from functools import lru_cache

from msgspec.structs import replace

from wartable.errors import IllegalAction
from wartable.server.company import Company
from wartable.server.matches import Match, now, stamp

PATIENCE_DAYS = 14
REPRIEVE_DAYS = 3


@lru_cache(maxsize=1024)
def _after(time: str, days: int) -> str:
    return stamp(datetime.fromisoformat(time) + timedelta(days=days))


def _due(company: Company) -> str:
    return max(_after(company.stirred, PATIENCE_DAYS), company.reprieve)


def claim_from(match: Match, side: str) -> str | None:
    """When a side may claim the win, if the game waits on the other person and still does then."""
    company, other = match.company, match.opponent(side)
    owes_consent = company.proposal is not None and company.proposal.side == other
    joined = company.apart and not any(seat.invited for seat in company.seats.values())
    return _due(company) if joined and match.summary.waiting_on == other and not owes_consent else None


def reprieved(company: Company) -> Company:
    """For a player whose proposal is declined, who may have been waiting for the answer. Once in a wait."""
    until = _after(now(), REPRIEVE_DAYS)
    return company if company.reprieve or until <= _due(company) else replace(company, reprieve=until)


def claimed(match: Match, side: str) -> Match:
    other, due = match.opponent(side), claim_from(match, side)
    if due is None or now() < due:
        raise IllegalAction(f"The win can be claimed once the game has waited {PATIENCE_DAYS} days for another person")
    game = match.game.clone()
    game.notice(f"The game has waited {PATIENCE_DAYS} days for {other}, and {side} claims the win.")
    game.forfeit(other)
    return match.after(game)
