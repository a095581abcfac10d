"""The odds of one combat, for people at a real table. Nothing is stored, and no seat is needed."""

import asyncio
from functools import lru_cache
from typing import Annotated

from litestar import post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from wartable.engine import components, registry
from wartable.engine.odds import reckoning
from wartable.engine.odds.forms import OddsForm, Value
from wartable.engine.odds.reckoning import Reckoning
from wartable.engine.reference import reference
from wartable.engine.rules import Title
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance
from wartable.server import lobby, packs
from wartable.server.access import Door, TheDoor, TheSettings
from wartable.server.refusals import MAX_PACK_BODY_BYTES, Missing
from wartable.server.settings import Settings

ROUTE = "/catalog/{game:str}/odds"
MOST_DICE = 50


class OddsPack(Struct, forbid_unknown_fields=True):
    pack: dict[str, str] = {}


class OddsRequest(Struct, forbid_unknown_fields=True):
    inputs: dict[str, Value]
    combat: str | None = None  # none: the game's first
    dice: Annotated[list[int], Meta(max_length=MOST_DICE)] = []  # that the player has rolled, in order
    roll: bool = False  # the rest of them
    pack: dict[str, str] = {}


class OddsForms(Struct, frozen=True):
    forms: list[OddsForm]
    games: dict[str, str]  # the title of each that has any, by id
    provenances: dict[str, Provenance]  # of each rule that is not printed


@post(f"{ROUTE}/forms", status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def odds_forms(door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[OddsPack]) -> OddsForms:
    """What each kind of combat asks for."""
    title = await _admitted(door, settings, game, data.pack)

    def describe() -> OddsForms:
        return OddsForms(
            [each.form for each in reckoning.procedures(title, _pack(title, *data.pack.items())).values()],
            {id: each.title for id, each in registry.titles().items() if each.combats},
            {rule.id: rule.provenance for rule in reference(title).rules if rule.provenance != "printed"},
        )

    return await asyncio.to_thread(describe)


@post(ROUTE, status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def odds(door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[OddsRequest]) -> Reckoning:
    """One combat's sums and exact chances, and the outcome of any dice."""
    title = await _admitted(door, settings, game, data.pack)

    def reckon() -> Reckoning:
        procedure = reckoning.procedure(title, _pack(title, *data.pack.items()), data.combat)
        return reckoning.reckon(procedure, data.inputs, data.dice, data.roll)

    return await asyncio.to_thread(reckon)


async def _admitted(door: Door, settings: Settings, game: str, files: dict[str, str]) -> Title:
    title = await asyncio.to_thread(lobby.installed, game)
    if title.combats is None:
        raise Missing(f"{title.title} has no odds calculator")
    await packs.admit(door, settings, title.id, files)
    return title


@lru_cache(maxsize=8)
def _pack(title: Title, *files: tuple[str, str]) -> Pack:
    """A page sends its pack again with every tap."""
    return components.pack_with(title, dict(files))


HANDLERS = [odds_forms, odds]
