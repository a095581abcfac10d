"""The routes that are about no one game: what can be played, starting a game, and the lists."""

import asyncio
import secrets
from contextlib import suppress
from typing import Annotated, Any

from litestar import Request, Response, get, post
from litestar.params import FromPath, FromQuery, HeaderParameter, JSONBody, QueryParameter
from msgspec.structs import asdict

from wartable.engine import saves
from wartable.engine.reference import reference
from wartable.engine.views import Reference
from wartable.server import limits, links, lobby, packs, quarantine
from wartable.server.access import Door, TheDoor, TheHall, TheSettings
from wartable.server.company import ID_LENGTH
from wartable.server.lobby import Creator
from wartable.server.matches import Match
from wartable.server.messages import CatalogEntry, Links, MyGames, NewGame, Service, Started, Summary, Tokens
from wartable.server.patience import PATIENCE_DAYS
from wartable.server.refusals import MAX_PACK_BODY_BYTES, Forbidden, Refused, Stale, Stranger
from wartable.server.settings import Settings

PAGE, LONGEST_PAGE = 50, 500

# Random, and as secret as the links that it fetches, so it is kept out of the address.
RequestKey = Annotated[
    str | None, HeaderParameter(name="Idempotency-Key", pattern="^[!-~]+$", min_length=22, max_length=100)
]


@get("/server")
async def service(settings: TheSettings) -> Service:
    notices = settings.notices
    key_needed = settings.hosted and bool(settings.creation_key)
    return Service(settings.hosted, key_needed, notices.kinds, list(notices.webhook_hosts), PATIENCE_DAYS)


@get("/catalog")
async def catalog(only: FromQuery[str | None] = None) -> list[CatalogEntry]:
    return await asyncio.to_thread(lobby.catalog, only)


@get("/catalog/{game:str}/rules")
async def rules(game: FromPath[str]) -> Reference:
    return await asyncio.to_thread(lambda: reference(lobby.installed(game)))


@get("/catalog/{game:str}/pictures/{name:path}", media_type="image/*")
async def picture(game: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    data, media_type = await asyncio.to_thread(lobby.picture, game, name.removeprefix("/"))
    return Response(data, media_type=media_type, headers={"Cache-Control": "max-age=3600"})


@get("/games")
async def games(
    hall: TheHall,
    settings: TheSettings,
    limit: Annotated[int, QueryParameter(ge=1, le=LONGEST_PAGE)] = PAGE,
    before: Annotated[str | None, QueryParameter(max_length=100, pattern="^[!-~]*$")] = None,
) -> list[Summary]:
    """A local server's games, the latest first. `before` is `UPDATED/ID` of the last game of the page before."""
    if settings.hosted:
        raise Forbidden("A hosted server lists nobody's games. Send your tokens to /api/games/mine")
    return await asyncio.to_thread(hall.store.summaries, limit, before or None)


@post("/games/mine", status_code=200)
async def my_games(hall: TheHall, data: JSONBody[Tokens]) -> MyGames:
    """The games that some tokens open."""
    ids = {token[:ID_LENGTH] for token in data.tokens}
    return await asyncio.to_thread(lambda: links.my_games(data.tokens, hall.store.listed(ids)))


@post("/games", request_max_body_size=MAX_PACK_BODY_BYTES)
async def start(
    door: TheDoor,
    settings: TheSettings,
    request: Request[Any, Any, Any],
    data: JSONBody[NewGame],
    key: RequestKey = None,
) -> Started:
    """The operator's key, if one is needed, is the bearer token."""
    check_key(door, settings)
    creator = Creator(settings.hosted, data.seat, data.player, data.hot_seat, key or secrets.token_hex())
    if earlier := await repeated(door, creator):
        return earlier
    if data.pack:
        await packs.check_playable(door, data)
    return await added(door, settings, request, creator, *await asyncio.to_thread(lobby.start, data, creator))


@post("/games/import", request_max_body_size=saves.MAX_FILE_BYTES)
async def import_save(
    door: TheDoor,
    settings: TheSettings,
    request: Request[Any, Any, Any],
    seats: FromQuery[str | None] = None,
    name: FromQuery[str] = "",
    seat: FromQuery[str | None] = None,
    player: FromQuery[str] = "",
    hot_seat: FromQuery[bool] = False,
    key: RequestKey = None,
) -> Started:
    """The body is a save. `seats` names the two players with a comma between. `seat` may be `first` or `second`."""
    check_key(door, settings)
    creator = Creator(settings.hosted, seat or None, player, hot_seat, key or secrets.token_hex())
    data = await request.body()
    if earlier := await repeated(door, creator):
        return earlier
    if settings.hosted:
        await quarantine.vet(data)
    made = await asyncio.to_thread(lobby.imported, data, seats, name, creator)
    return await added(door, settings, request, creator, *made)


def check_key(door: Door, settings: Settings) -> None:
    if not settings.may_create(door.token):
        raise Stranger("Starting a game on this server needs its operator's key, and that is not it")


async def repeated(door: Door, creator: Creator) -> Started | None:
    """What the same request was told before, if its game is there."""
    for summary, company in await asyncio.to_thread(door.hall.store.listed, [creator.game]):
        dealt = links.first_links(company, summary.id, creator.request, company.apart) if door.hosted else None
        if dealt and not company.holder(dealt.seat):
            raise Refused("That Idempotency-Key has started a game whose link has since been replaced")
        return Started(**asdict(summary), links=dealt)
    return None


async def added(
    door: Door, settings: Settings, request: Request[Any, Any, Any], creator: Creator, match: Match, dealt: Links | None
) -> Started:
    client = limits.client_of(request.client.host if request.client else "") if settings.hosted else None
    with suppress(Stale):  # a copy of the request was stored first
        await door.hall.add(match, client, settings.limits.games_per_day)
        return Started(**asdict(match.summary), links=dealt)
    if earlier := await repeated(door, creator):
        return earlier
    raise Refused("That Idempotency-Key has been used for another game")


HANDLERS = [service, catalog, rules, picture, games, my_games, start, import_save]
