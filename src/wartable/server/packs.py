"""The routes of an owner's packs. Nothing is stored: a pack lives in the browser, in a file or in a game."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, msgpack, structs

from wartable.packs.names import SCENARIO, scenario_file
from wartable.server import limits, lobby, quarantine, reviews
from wartable.server.access import Door, TheDoor, TheSettings
from wartable.server.messages import NewGame
from wartable.server.refusals import MAX_PACK_BODY_BYTES, Refused, Stranger
from wartable.server.reviews import Changed, Form, Job, PackReview
from wartable.server.settings import Settings

ROUTE = "/catalog/{game:str}/packs"
KEPT, KEPT_BYTES = 64, 32 * 2**20  # of the latest jobs' results
MEDIA_TYPES = {"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "zip": "application/zip"}

Work = Callable[[bytes], bytes]


class Key(NamedTuple):
    work: Work
    confined: bool
    digest: bytes


_results: OrderedDict[Key, bytes] = OrderedDict()


class PackCheck(Struct, forbid_unknown_fields=True):
    pack: dict[str, str] = {}
    uploads: dict[str, bytes] = {}  # by the user's names for them: a workbook, a zip or loose files


class PackExport(Struct, forbid_unknown_fields=True):
    pack: dict[str, str] = {}
    form: Form = "xlsx"


@post(f"{ROUTE}/check", status_code=200, request_max_body_size=MAX_PACK_BODY_BYTES)
async def check_pack(
    door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[PackCheck]
) -> PackReview:
    """What a pack changes, its faults and its scenarios, once the uploads have been laid over it."""
    _check_key(door, settings)
    review = await _reviewed(door, Job(await _installed(game), data.pack, data.uploads))
    if review.files and not review.faults:  # it is about to be kept, chosen and played
        kept = msgpack.encode(structs.replace(review, left_out=[], files={}))
        _remember(_key(door, reviews.review, Job(game, review.files)), kept)
    return review


@post(f"{ROUTE}/export", status_code=200, media_type="application/*", request_max_body_size=MAX_PACK_BODY_BYTES)
async def export_pack(
    door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[PackExport]
) -> Response[bytes]:
    """The game's components, with a pack's in their place, as a workbook or a zip of CSV files."""
    if data.pack:
        _check_key(door, settings)
    job = Job(await _installed(game), data.pack, form=data.form)
    headers = {"Content-Disposition": f'attachment; filename="pack.{data.form}"'}  # the page gives it its name
    return Response(await _result(door, reviews.export, job), media_type=MEDIA_TYPES[data.form], headers=headers)


@get("/games/{id:str}/changes")
async def changes(door: TheDoor, id: FromPath[str]) -> list[Changed]:
    """How the game's components differ from the installed ones. An invitation may ask."""
    async with door.table(id) as table:
        match = await table.match()
    door.holder(match)
    setup = match.game.loop.setup
    job = Job(setup.title.id, lobby.changed_files(setup))
    return msgpack.decode(await _result(door, reviews.changes, job), type=list[Changed])


async def admit(door: Door, settings: Settings, game: str, files: Mapping[str, str]) -> None:
    """Refuse a stranger's pack that this process should not read. One with faults is let in."""
    if files and settings.hosted:
        _check_key(door, settings)
        await _reviewed(door, Job(await _installed(game), dict(files)))


async def check_playable(door: Door, wanted: NewGame) -> None:
    """A fault in another scenario does not stop a game."""
    review, scenario = await _reviewed(door, Job(wanted.game, wanted.pack)), wanted.scenario
    faults = [flaw.fault for flaw in review.faults]
    if scenario is not None:
        played = scenario_file(scenario)
        faults = [fault for fault in faults if fault.file == played or not SCENARIO.fullmatch(fault.file)]
    if faults:
        count = "a fault" if len(faults) == 1 else f"{len(faults)} faults. The first"
        raise Refused(f"This pack has {count}: {faults[0]}")


def _check_key(door: Door, settings: Settings) -> None:
    if not settings.may_create(door.token):
        raise Stranger("Using a pack on this server needs its operator's key, and that is not it")


async def _installed(game: str) -> str:
    return (await asyncio.to_thread(lobby.installed, game)).id


async def _reviewed(door: Door, job: Job) -> PackReview:
    return msgpack.decode(await _result(door, reviews.review, job), type=PackReview)


async def _result(door: Door, work: Work, job: Job) -> bytes:
    key = _key(door, work, job)
    if (result := _results.get(key)) is None:
        limits.charge(limits.READING_A_PACK)
        data = msgpack.encode(job)
        result = await (quarantine.confined(work, data, "pack") if key.confined else asyncio.to_thread(work, data))
    _remember(key, result)
    return result


def _key(door: Door, work: Work, job: Job) -> Key:
    digest = hashlib.sha256(msgpack.encode(job, order="sorted")).digest()
    return Key(work, door.hosted and bool(job.pack or job.uploads), digest)


def _remember(key: Key, result: bytes) -> None:
    _results[key] = result
    _results.move_to_end(key)
    while len(_results) > KEPT or sum(map(len, _results.values())) > KEPT_BYTES:
        _results.popitem(last=False)


HANDLERS = [check_pack, export_pack, changes]
