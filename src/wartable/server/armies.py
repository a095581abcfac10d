"""The army builder's routes. Nothing is stored: a list lives in the browser, in a file or in a game."""

import asyncio
import secrets
from typing import Any

from litestar import Request, Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody

from wartable.engine import registry
from wartable.engine.armies import MAX_LIST_BYTES, ArmyList, Catalogue, Draft, Quartermaster, Review
from wartable.engine.views.tabletop import Muster
from wartable.server import lobby
from wartable.server.access import Door, TheDoor
from wartable.server.refusals import Missing

ROUTE = "/catalog/{game:str}/armies"
Played = FromQuery[str | None]  # a stored game, whose own components and rulings are used


async def _quartermaster(door: Door, game: str, played: str | None) -> Quartermaster:
    title = await asyncio.to_thread(lobby.installed, game)
    if title.quartermaster is None:
        raise Missing(f"{title.title} has no army lists")
    if not played:
        return title.quartermaster(await asyncio.to_thread(lambda: registry.setup(title.id).rules))
    match = await door.match(played)
    if match.summary.game != title.id:
        raise Missing(f"That is not a game of {title.title}")
    return title.quartermaster(match.game.rules)


@get(ROUTE)
async def army_catalogue(door: TheDoor, game: FromPath[str], played: Played = None) -> Catalogue:
    return await asyncio.to_thread((await _quartermaster(door, game, played)).catalogue)


@post(f"{ROUTE}/review", status_code=200, request_max_body_size=MAX_LIST_BYTES)
async def review_army(door: TheDoor, game: FromPath[str], data: JSONBody[Draft], played: Played = None) -> Review:
    return await asyncio.to_thread((await _quartermaster(door, game, played)).review, data)


@post(f"{ROUTE}/suggest", status_code=200)
async def suggest_army(
    door: TheDoor,
    game: FromPath[str],
    data: JSONBody[Muster],
    seed: FromQuery[int | None] = None,
    played: Played = None,
) -> ArmyList:
    quartermaster = await _quartermaster(door, game, played)
    return await asyncio.to_thread(quartermaster.suggest, data, secrets.randbits(64) if seed is None else seed)


@post(f"{ROUTE}/export", status_code=200, media_type="text/csv", request_max_body_size=MAX_LIST_BYTES)
async def export_army(
    door: TheDoor, game: FromPath[str], data: JSONBody[Draft], played: Played = None
) -> Response[bytes]:
    file = await asyncio.to_thread((await _quartermaster(door, game, played)).write, data)
    return Response(file)


@post(f"{ROUTE}/import", status_code=200, request_max_body_size=MAX_LIST_BYTES)
async def import_army(
    door: TheDoor,
    request: Request[Any, Any, Any],
    game: FromPath[str],
    name: FromQuery[str] = "",
    played: Played = None,
) -> Draft:
    """`name` is only what the file is called in a fault."""
    quartermaster = await _quartermaster(door, game, played)
    return await asyncio.to_thread(quartermaster.read, name[:80] or "The file", await request.body())


HANDLERS = [army_catalogue, review_army, suggest_army, export_army, import_army]
