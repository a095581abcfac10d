"""Giving out, replacing and giving up the links of a hosted game."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartable.server import talk
from wartable.server.company import ID_LENGTH, Company, Holder, digest
from wartable.server.matches import Match, now
from wartable.server.messages import Links, MyGame, MyGames, NewLink, Summary
from wartable.server.refusals import Forbidden, Refused, Stranger


def first_links(company: Company, game: str, request: str, invited: bool) -> Links:
    """The same for a request that is repeated."""
    seat, invitation, spectator = (company.successor(game, f"{request}/{kind}") for kind in Links.__struct_fields__)
    return Links(seat, invitation if invited else None, spectator)


def dealt(match: Match, held: Sequence[str], request: str) -> tuple[Match, Links]:
    """The creator is given no other person's link, only an invitation, which shows nothing and works once."""
    guests = [side for side in match.humans if side not in held]
    links = first_links(match.company, match.summary.id, request, bool(guests))
    company = match.company.with_seats(held, link=digest(links.seat), spectator=digest(links.spectator))
    if links.invitation:
        company = replace(company.with_seats(guests, link=digest(links.invitation), invited=True), apart=True)
    return match.with_company(company), links


def renewed(match: Match, token: str, wanted: NewLink) -> Match:
    """The match in which the token's successor is the link of that kind. The same match if it is already."""
    company, successor = match.company, match.company.successor(token, wanted.id)
    if (made := company.holder(successor)) is not None:
        if made.role != wanted.kind:
            raise Refused("That id has been used for another link")
        return match
    holder, hashed = company.holder(token), digest(successor)
    if holder is None:
        raise Stranger
    if holder.role == "invitation" and wanted.kind == "seat":
        company = company.with_seats(holder.sides, link=hashed, invited=False, name=talk.player_name(wanted.player))
        return match.with_company(company.waiting_from(now()).seen_by(match.everybody))
    if holder.role != "seat":
        raise Forbidden("Only a player can do that, in their own seat")
    if wanted.kind == "seat":
        return match.with_company(company.with_seats(holder.sides, link=hashed))
    if wanted.kind == "spectator":
        return match.with_company(company.with_seats(holder.sides, spectator=hashed))
    if not (guests := [side for side, seat in company.seats.items() if seat.invited]):
        raise Refused("No seat is free. Only its own player can replace the link of one that is taken")
    return match.with_company(company.with_seats(guests, link=hashed))


def addressed(match: Match, sides: Sequence[str], address: str) -> Match:
    return match.with_company(match.company.with_seats(sides, address=address).seen_by(sides))


def left(match: Match, holder: Holder) -> Match:
    """The other person keeps the game, and its result."""
    if not match.game.over:
        raise Refused("The other player is still in this game. Resign first, or claim the win if they have left it")
    company = match.company.with_seats(holder.sides, link="", spectator="", address="", left=True)
    return match.with_company(company.seen_by(match.everybody))


def my_games(tokens: Sequence[str], stored: Iterable[tuple[Summary, Company]]) -> MyGames:
    found = {summary.id: (summary, company) for summary, company in stored}
    mine = MyGames([], [])
    for place, token in enumerate(tokens):
        entry = found.get(token[:ID_LENGTH])
        if entry and (holder := entry[1].holder(token)):
            mine.games.append(_entry(place, holder, *entry))
        else:
            mine.unknown.append(place)
    mine.games.sort(key=lambda game: (game.waiting, game.summary.result is None, game.summary.updated), reverse=True)
    return mine


def _entry(place: int, holder: Holder, summary: Summary, company: Company) -> MyGame:
    seated = holder.role == "seat"
    called = company.call is not None and company.call.side in holder.sides
    return MyGame(
        token=place,
        role=holder.role,
        held=list(holder.sides),
        summary=summary,
        players=company.players(summary.seats),
        waiting=seated and called,
        messages=company.messages if seated else 0,
    )
