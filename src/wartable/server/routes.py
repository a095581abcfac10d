"""The HTTP routes. Whatever runs a rule or touches the disk does so in a thread."""

import asyncio
from typing import Any

from litestar import Request, Response, Router, delete, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, FromQuery, JSONBody

from wartable.engine import saves
from wartable.engine.reference import reference
from wartable.engine.tabletop import Gesture, Preview
from wartable.engine.views import Board, Overlay, Reference
from wartable.server import armies, lobby
from wartable.server.live import Seat, Since, TheHall, live
from wartable.server.matches import Viewer
from wartable.server.messages import Action, CatalogEntry, NewGame, Reel, Refusal, Snapshot, Summary

REFUSALS = {
    403: ResponseSpec(Refusal, description="The seat is the computer's", generate_examples=False),
    409: ResponseSpec(Refusal, description="The game has moved on", generate_examples=False),
    422: ResponseSpec(Refusal, description="The rules refuse it", generate_examples=False),
}


@get("/catalog")
async def catalog() -> list[CatalogEntry]:
    return await asyncio.to_thread(lobby.catalog)


@get("/catalog/{game:str}/rules")
async def rules(game: FromPath[str]) -> Reference:
    return await asyncio.to_thread(lambda: reference(lobby.installed(game)))


@get("/catalog/{game:str}/pictures/{name:path}")
async def picture(game: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    data, media_type = await asyncio.to_thread(lobby.picture, game, name.removeprefix("/"))
    return Response(data, media_type=media_type, headers={"Cache-Control": "max-age=3600"})


@get("/games")
async def games(hall: TheHall) -> list[Summary]:
    return await asyncio.to_thread(hall.store.summaries)


@post("/games")
async def start(hall: TheHall, data: JSONBody[NewGame]) -> Summary:
    match = await asyncio.to_thread(lobby.start, data)
    await hall.add(match)
    return match.summary


@post("/games/import", request_max_body_size=saves.MAX_FILE_BYTES)
async def import_save(
    hall: TheHall, request: Request[Any, Any, Any], seats: FromQuery[str | None] = None, name: FromQuery[str] = ""
) -> Summary:
    match = await asyncio.to_thread(lobby.imported, await request.body(), seats, name)
    await hall.add(match)
    return match.summary


@get("/games/{id:str}")
async def snapshot(
    hall: TheHall, id: FromPath[str], seat: Seat = None, discreet: FromQuery[bool] = False, since: Since = 0
) -> Snapshot:
    with hall.table(id) as table:
        return await table.snapshot(await table.match(), Viewer(seat or None, discreet), since)


@delete("/games/{id:str}")
async def remove(hall: TheHall, id: FromPath[str]) -> None:
    await hall.remove(id)


@get("/games/{id:str}/board")
async def board(hall: TheHall, id: FromPath[str]) -> Board:
    return await asyncio.to_thread((await hall.match(id)).board)


@get("/games/{id:str}/overlays/{lens:str}")
async def overlay(hall: TheHall, id: FromPath[str], lens: FromPath[str], side: FromQuery[str]) -> Overlay:
    return await asyncio.to_thread((await hall.match(id)).overlay, lens, side)


@post("/games/{id:str}/preview", status_code=200)
async def preview(hall: TheHall, id: FromPath[str], data: JSONBody[Gesture], seat: Seat = None) -> Preview:
    return await asyncio.to_thread((await hall.match(id)).preview, seat or None, data)


@post("/games/{id:str}/actions", status_code=200, responses=REFUSALS)
async def act(
    hall: TheHall, id: FromPath[str], data: JSONBody[Action], discreet: FromQuery[bool] = False, since: Since = 0
) -> Snapshot:
    with hall.table(id) as table:
        return await table.snapshot(await table.act(data), Viewer(data.seat, discreet), since)


@get("/games/{id:str}/replay")
async def replay(hall: TheHall, id: FromPath[str], seat: Seat = None, since: Since = 0) -> Reel:
    return await asyncio.to_thread((await hall.match(id)).replay, seat or None, since)


@get("/games/{id:str}/export")
async def export(hall: TheHall, id: FromPath[str]) -> Response[bytes]:
    match = await hall.match(id)
    headers = {"Content-Disposition": lobby.attachment(match.summary)}
    save = await asyncio.to_thread(lobby.exported, match)
    return Response(save, media_type="application/octet-stream", headers=headers)


HANDLERS = [
    *(catalog, rules, picture, games, start, import_save),
    *(snapshot, remove, board, overlay, preview, act, replay, export),
]


def api() -> Router:
    return Router("/api", route_handlers=[*HANDLERS, *armies.HANDLERS, live])
