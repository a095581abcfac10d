"""The routes of one game. Whatever runs a rule or touches the disk does so in a thread."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from litestar import MediaType, Request, Response, delete, get, post, put
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from wartable.ai.advice import Advice
from wartable.ai.fortunes import Fortune
from wartable.engine.views import Board, Overlay
from wartable.engine.views.tabletop import Gesture, Preview
from wartable.server import adviser, consent, exports, links, schooling, sights
from wartable.server.access import Door, TheDoor
from wartable.server.live import Base, Seat, Since, ThePost
from wartable.server.matches import Match
from wartable.server.messages import (
    Action,
    AddressSet,
    AdviceWanted,
    Amendments,
    Delta,
    Dice,
    Link,
    NewAddress,
    NewLink,
    Problem,
    Reel,
    Refusal,
    Snapshot,
)
from wartable.server.refusals import Forbidden, Refused, Stale, Stranger
from wartable.server.table import Table

GAME = "/games/{id:str}"
FILE = "application/octet-stream"
Id = FromPath[str]
Discreet = FromQuery[bool]

REFUSALS = {
    409: ResponseSpec(Refusal, description="The game has moved on", generate_examples=False),
    422: ResponseSpec(Refusal, description="The rules refuse it", generate_examples=False),
}


def _encoded(body: bytes) -> Response[Any]:
    return Response(body, media_type=MediaType.JSON)


@get(GAME)
async def snapshot(
    door: TheDoor, id: Id, seat: Seat = None, discreet: Discreet = False, since: Since = 0
) -> Response[Snapshot]:
    """The game as one seat sees it, with its log from line `since`."""
    async with door.table(id) as table:
        match = await table.match()
        viewer = door.viewer(match, seat, discreet)
        feed, thinking = table.feed(viewer), table.thinking(match, viewer)
        return _encoded(await asyncio.to_thread(lambda: feed.update(None, feed.snapshot(match, since, thinking))))


@post(f"{GAME}/actions", status_code=200, responses=REFUSALS)
async def act(
    door: TheDoor, id: Id, data: JSONBody[Action], discreet: Discreet = False, since: Since = 0, base: Base = ""
) -> Response[Snapshot | Delta]:
    """The reply is a delta if `base` is the tag of a snapshot that the server still has."""
    async with door.table(id) as table:
        prepared: dict[int, bytes] = {}

        def prepare(match: Match) -> bytes:
            viewer = door.viewer(match, door.player(match, data.seat), discreet)
            feed = table.feed(viewer)
            body = feed.update(feed.sent(base), feed.snapshot(match, since, table.thinking(match, viewer)))
            return prepared.setdefault(match.version, body)

        match = await table.act(data, lambda match: door.player(match, data.seat), prepare)
        return _encoded(prepared.get(match.version) or await asyncio.to_thread(prepare, match))


@post(f"{GAME}/advice", status_code=200, responses=REFUSALS)
async def advice(door: TheDoor, id: Id, data: JSONBody[AdviceWanted]) -> Advice:
    """The computer's move for the asker, from what the asker knows. An opponent is told, in the chat."""
    if schooling.is_lesson(id):
        return await asyncio.to_thread(schooling.advice, id, door.token)
    async with door.table(id) as table:
        match = await table.change(lambda match: adviser.asked(match, door.player(match, data.seat), data.revision))
        return await table.adviser(data.seat).advice(match)


@delete(GAME)
async def remove(door: TheDoor, id: Id) -> None:
    """Delete the game. One that another person shares must be over, and is kept for them until they delete it too."""
    if not door.hosted:
        await door.hall.remove(id)
        return
    async with door.table(id) as table:
        while True:
            with suppress(Stale):  # somebody has taken the other seat, or left it, meanwhile
                await _leave(door, table)
                return


async def _leave(door: Door, table: Table) -> None:
    """A game that nobody else has is deleted unopened, so a damaged one can be too."""
    version = await asyncio.to_thread(door.hall.store.version, table.id)
    company = await door.company(table.id)
    holder = company and company.holder(door.token)
    if not company or not holder:
        raise Stranger
    if holder.role != "seat":
        raise Forbidden("Only a player can delete a game")

    def left(match: Match) -> Match:
        if match.version != version:
            raise Stale
        return links.left(match, holder)

    if company.shared_beyond(holder.sides):
        await table.change(left)
    else:
        await door.hall.remove(table.id, version)


@get(f"{GAME}/board")
async def board(door: TheDoor, id: Id) -> Board:
    return await asyncio.to_thread(sights.board, await door.on_show(id))


Before = Annotated[int | None, QueryParameter(ge=0)]


@get(f"{GAME}/overlays/{{lens:str}}")
async def overlay(
    door: TheDoor, id: Id, lens: FromPath[str], side: FromQuery[str], seat: Seat = None, line: Before = None
) -> Overlay:
    """As things stand, or as they stood when the act began that holds a line of the seat's log."""
    match = await door.on_show(id)
    return await asyncio.to_thread(sights.overlay, match, lens, side, door.viewer(match, seat).seat, line)


@post(f"{GAME}/preview", status_code=200)
async def preview(door: TheDoor, id: Id, data: JSONBody[Gesture], seat: Seat = None) -> Preview:
    match = await door.on_show(id)
    return await asyncio.to_thread(sights.preview, match, door.viewer(match, seat).seat, data)


@get(f"{GAME}/replay")
async def replay(door: TheDoor, id: Id, seat: Seat = None, since: Since = 0) -> Reel:
    match = await door.on_show(id)
    return await asyncio.to_thread(sights.replay, match, door.viewer(match, seat).seat, since)


@get(f"{GAME}/standings")
async def standings(door: TheDoor, id: Id, seat: Seat = None) -> list[Fortune]:
    """Of a finished game: the computer's judgement at the start of each side's turn, and at the end."""
    match = await door.on_show(id)
    return await asyncio.to_thread(sights.standings, match, door.viewer(match, seat).seat)


@get(f"{GAME}/dice")
async def dice(door: TheDoor, id: Id, seat: Seat = None) -> Dice:
    """The seed's hash, the seed once the game is over, and each side's luck."""
    match = await door.match(id)
    return await asyncio.to_thread(sights.dice, match, door.viewer(match, seat).seat)


@get(f"{GAME}/amendments")
async def amendments(door: TheDoor, id: Id, seat: Seat = None) -> Amendments:
    """The take-backs and corrections that the seat may propose."""
    match = await door.match(id)
    return await asyncio.to_thread(consent.on_offer, match, door.player(match, seat))


@get(f"{GAME}/export", media_type=FILE)
async def export(door: TheDoor, id: Id) -> Response[bytes]:
    """A save. Until the game is over, what the asker cannot see is drawn afresh."""
    match = await door.match(id)
    save = await asyncio.to_thread(exports.exported, match, door.held(match), door.hosted)
    return Response(save, headers=exports.attachment(match.summary))


@post(f"{GAME}/report", status_code=200, media_type=FILE)
async def report(door: TheDoor, id: Id, data: JSONBody[Problem]) -> Response[bytes]:
    """A save for a problem report, which holds neither side's secrets. Nothing is stored or sent anywhere."""
    match = await door.match(id)
    save = await asyncio.to_thread(exports.report, match, data.note)
    return Response(save, headers=exports.attachment(match.summary, " report"))


@post(f"{GAME}/links", status_code=200)
async def new_link(door: TheDoor, id: Id, data: JSONBody[NewLink]) -> Link:
    """Take a seat by invitation, or replace a link. The old one stops working, and its sockets are closed."""
    if not door.hosted:
        raise Refused("Games have links only on a hosted server: run `wartable serve`")
    async with door.table(id, data.id) as table:
        match = await table.change(lambda match: links.renewed(match, door.token, data))
    return Link(match.company.successor(door.token, data.id))


@put(f"{GAME}/address")
async def set_address(
    door: TheDoor, post: ThePost, request: Request[Any, Any, Any], id: Id, data: JSONBody[NewAddress]
) -> AddressSet:
    """Where the asker's turn notices go."""

    def seats(match: Match) -> tuple[str, ...]:
        if held := door.held(match):
            return held
        raise Forbidden("Only a player can be sent notices")

    seats(await door.match(id))
    client = request.client.host if request.client else ""
    if (address := data.address and await post.admit(data.address, data.code, client)) is None:
        return AddressSet(code_mailed=True)
    async with door.table(id) as table:
        await table.change(lambda match: links.addressed(match, seats(match), address))
    return AddressSet(code_mailed=False)


HANDLERS = [snapshot, act, remove, board, overlay, preview, replay, dice, amendments, export, report]
HANDLERS += [new_link, set_address, advice, standings]
