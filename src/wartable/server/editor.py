"""The editor's routes. Nothing is stored: a draft lives in the browser, and is sent whole with what it began from."""

import asyncio
from typing import Annotated

from litestar import post
from litestar.params import FromPath, JSONBody, Parameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine import checking, editing, registry
from wartable.engine.drafts import Appearance, Draft, Drafter, Palette
from wartable.engine.editing import Blankness, DraftVerdict
from wartable.engine.views import Board
from wartable.errors import WartableError
from wartable.packs.names import SCENARIO, scenario_file
from wartable.server import limits, lobby, packs
from wartable.server.access import Door, TheDoor, TheSettings
from wartable.server.refusals import MAX_PACK_BODY_BYTES, Missing
from wartable.server.settings import Settings

ROUTE = "/catalog/{game:str}/drafts"

ScenarioDraft = Annotated[Draft, Parameter(schema_component_key="ScenarioDraft")]  # an army has a Draft too


class DraftOrigin(Struct, forbid_unknown_fields=True):
    pack: dict[str, str] = {}
    scenario: Annotated[str, Meta(max_length=80)] | None = None  # None: the pack's first, or else the game's


class DraftWanted(Struct, forbid_unknown_fields=True):
    origin: DraftOrigin
    blank: Blankness | None = None  # in place of the scenario's own ground and units


class DraftOpened(Struct):
    scenario: str
    draft: ScenarioDraft
    palette: Palette
    board: Board  # for its sides, boxes and displays: it has no sheets and no charts


class DraftSent(Struct, forbid_unknown_fields=True):
    origin: DraftOrigin
    draft: ScenarioDraft
    name: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")] = "draft"  # of its scenario


class DraftPack(Struct):
    files: dict[str, str]  # empty if a fault stops play
    verdict: DraftVerdict
    broken: list[str] = []  # the pack's other scenarios that the draft's changes make unplayable


async def _drafter(door: Door, settings: Settings, game: str, origin: DraftOrigin) -> Drafter:
    title = await asyncio.to_thread(lobby.installed, game)
    if title.drafter is None:
        raise Missing(f"{title.title} has no editor")
    await packs.admit(door, settings, game, origin.pack)
    own = (name for name in registry.scenarios(title, origin.pack) if scenario_file(name) in origin.pack)
    scenario = origin.scenario or next(own, None)
    return title.drafter(await asyncio.to_thread(registry.setup_with, game, origin.pack, scenario))


async def _drafter_of(door: Door, settings: Settings, game: str, sent: DraftSent) -> Drafter:
    drafter = await _drafter(door, settings, game, sent.origin)
    await asyncio.to_thread(editing.check_shape, drafter, sent.draft)
    return drafter


async def _judged(door: Door, settings: Settings, game: str, sent: DraftSent) -> DraftPack:
    drafter, draft = await _drafter_of(door, settings, game, sent), sent.draft
    faults = await asyncio.to_thread(editing.pointed_faults, drafter, draft)
    if any(not fault.warning for fault in faults):
        return DraftPack({}, DraftVerdict(faults))
    try:
        files = await asyncio.to_thread(editing.written, drafter, sent.origin.pack, draft, sent.name)
    except WartableError as error:
        return DraftPack({}, DraftVerdict([editing.located(error, draft, {}), *faults]))
    await packs.admit(door, settings, game, files)
    verdict = await asyncio.to_thread(editing.tried, game, files, sent.name, draft)
    return DraftPack({} if verdict.faults else files, replace(verdict, faults=[*verdict.faults, *faults]))


def _broken(game: str, sent: DraftSent, files: dict[str, str]) -> list[str]:
    before = sent.origin.pack
    if all(text == before.get(file) for file, text in files.items() if not SCENARIO.fullmatch(file)):
        return []
    others = [found[1] for file in before if (found := SCENARIO.fullmatch(file)) and found[1] != sent.name]
    title = registry.title(game)
    return [name for name in others if checking.stops(title, files, name) and not checking.stops(title, before, name)]


@post(ROUTE, status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def open_draft(
    door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[DraftWanted]
) -> DraftOpened:
    drafter = await _drafter(door, settings, game, data.origin)
    if data.blank:
        limits.charge(limits.READING_A_PACK)

    def opened() -> DraftOpened:
        draft = editing.blank(drafter, data.blank) if data.blank else drafter.draft()
        board = editing.board_of(drafter, data.origin.pack, draft) if data.blank else drafter.setup.rules.board()
        return DraftOpened(drafter.setup.scenario.name, draft, drafter.palette(), replace(board, sheets=[], charts=[]))

    return await asyncio.to_thread(opened)


@post(f"{ROUTE}/appearance", status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def draft_appearance(
    door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[DraftSent]
) -> Appearance:
    return await asyncio.to_thread((await _drafter_of(door, settings, game, data)).appearance, data.draft)


@post(f"{ROUTE}/faults", status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def draft_faults(
    door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[DraftSent]
) -> DraftVerdict:
    """Reading a stranger's pack is dear, so a hosted server gives only those that show without it."""
    if not settings.hosted:
        return (await _judged(door, settings, game, data)).verdict
    drafter = await _drafter_of(door, settings, game, data)
    return DraftVerdict(await asyncio.to_thread(editing.pointed_faults, drafter, data.draft))


@post(f"{ROUTE}/pack", status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def draft_pack(door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[DraftSent]) -> DraftPack:
    """The draft's faults and, if it can be played, the whole pack that holds it."""
    packed = await _judged(door, settings, game, data)
    return replace(packed, broken=await asyncio.to_thread(_broken, game, data, packed.files))


HANDLERS = [open_draft, draft_appearance, draft_faults, draft_pack]
