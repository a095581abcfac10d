"""A new game, or a scenario for the editor, from some moment of a game. That game is left as it is."""

import asyncio
import secrets
from dataclasses import replace
from random import Random, SystemRandom
from typing import Annotated, Any, Literal

from litestar import Request, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from wartable.engine import beginnings, components
from wartable.engine.beginnings import ALL_SEEING, Moment
from wartable.engine.map_drafts import pack_files
from wartable.server import entrance, lobby, sights
from wartable.server.access import Door, TheDoor, TheSettings
from wartable.server.company import HUMAN
from wartable.server.live import Seat
from wartable.server.lobby import Creator
from wartable.server.matches import MAX_NAME, Match
from wartable.server.messages import Links, Started
from wartable.server.refusals import Forbidden, Refused, Stale
from wartable.server.routes import GAME

SCENARIO = "position"
Line = Annotated[int | None, QueryParameter(ge=0)]


class NewBeginning(Struct, forbid_unknown_fields=True):
    """Who plays the new game, as in `NewGame`."""

    seats: dict[str, str]
    name: str = ""
    seat: str | None = None
    player: str = ""
    hot_seat: bool = False
    dice: Literal["auto", "manual"] = "auto"
    key: Annotated[str, Meta(max_length=1000)] = ""  # the operator's: the bearer token is the old game's


class PositionPack(Struct):
    """A pack with one scenario, and the components in which the game differs from the title's own."""

    name: str
    files: dict[str, str]


def _chance() -> Random:
    """It owes nothing to the old game's seed."""
    return SystemRandom()


def _eyes(match: Match, held: tuple[str, ...], hosted: bool) -> str | None:
    """Whose knowledge may be carried over. It is never more than an export would hold."""
    if match.game.over:
        return ALL_SEEING
    if match.company.apart:
        raise Forbidden(
            "This game against another person is not over. Until it is, trying out its positions would be unfair"
        )
    if hosted and not held:
        raise Forbidden("Until this game is over, only its player can start from one of its positions")
    return held[0] if len(held) == 1 else ALL_SEEING


async def _moment(
    door: Door, id: str, seat: str | None, line: int | None, revision: int | None
) -> tuple[Match, Moment, str | None]:
    match = await door.match(id)
    viewer = door.viewer(match, seat)
    eyes = _eyes(match, viewer.held, door.hosted)
    if revision not in (None, match.game.revisions[viewer.seat or ""]):
        raise Stale("The game has moved on since that position was shown")
    return match, await asyncio.to_thread(lambda: beginnings.moment(match.game.clone(), viewer.seat, line)), eyes


def _begun(
    match: Match, at: Moment, eyes: str | None, wanted: NewBeginning, creator: Creator
) -> tuple[Match, Links | None]:
    old, setup = match.summary, match.game.loop.setup
    seats, name = lobby.checked_seats(setup.title, wanted.seats), lobby.checked_name(wanted.name)
    if len(creator.holds(seats)) < list(seats.values()).count(HUMAN):  # either may have seen the other's secrets
        eyes = None
    text = f"This game starts from a position in “{old.name or old.scenario}”: {at.when()}. Its dice are fresh."
    if eyes != ALL_SEEING and sights.has_secrets(match.game):
        text += f" {f'What was hidden from {eyes}' if eyes else 'Every secret'} has been drawn afresh."
    game = beginnings.begun(at, replace(setup, manual_dice=wanted.dice == "manual"), _chance(), text, eyes)
    return creator.seated(Match.begin(game, seats, name), old.pack)


def _pack(match: Match, at: Moment, eyes: str | None) -> PositionPack:
    old, setup = match.summary, match.game.loop.setup
    if setup.title.drafter is None:
        raise Refused(f"{setup.title.title} has no editor")
    drafter, name = setup.title.drafter(setup), f"{(old.name or old.scenario)[: MAX_NAME // 2]}, {at.when()}"[:MAX_NAME]
    draft = drafter.draft_at(at.live(at.redrawn(eyes, _chance())))
    draft.settings["title"] = name
    return PositionPack(
        name, components.overrides(setup.title, setup.pack.files) | pack_files(drafter, draft, SCENARIO)
    )


@post(f"{GAME}/positions")
async def start_from(
    door: TheDoor,
    settings: TheSettings,
    request: Request[Any, Any, Any],
    id: FromPath[str],
    data: JSONBody[NewBeginning],
    seat: Seat = None,
    line: Line = None,
    revision: FromQuery[int | None] = None,
    key: entrance.RequestKey = None,
) -> Started:
    """Starts a game from just before a `line` of the seat's log, or else from the live position at `revision`."""
    await door.match(id)
    if not settings.may_create(data.key):
        raise Forbidden("Starting a game on this server needs its operator's key, and that is not it")
    creator = Creator(settings.hosted, data.seat, data.player, data.hot_seat, key or secrets.token_hex())
    if earlier := await entrance.repeated(door, creator):
        return earlier
    made = await asyncio.to_thread(_begun, *await _moment(door, id, seat, line, revision), data, creator)
    return await entrance.added(door, settings, request, creator, *made)


@get(f"{GAME}/draft")
async def position_pack(
    door: TheDoor, id: FromPath[str], seat: Seat = None, line: Line = None, revision: FromQuery[int | None] = None
) -> PositionPack:
    """The same moment as a scenario. One cannot state a step that is under way, so it has that step's beginning."""
    return await asyncio.to_thread(_pack, *await _moment(door, id, seat, line, revision))


HANDLERS: list[Any] = [start_from, position_pack]
