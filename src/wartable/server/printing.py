"""A scenario as a PDF."""

import asyncio

from litestar import Response, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, msgpack

from wartable.engine import registry
from wartable.picture.printing import Paper, booklet
from wartable.server import lobby, packs, quarantine
from wartable.server.access import TheDoor, TheSettings
from wartable.server.refusals import MAX_PACK_BODY_BYTES

PDF = "application/pdf"


class Printing(Struct, forbid_unknown_fields=True):
    pack: dict[str, str] = {}
    scenario: str | None = None
    paper: Paper = "a4"


@post("/catalog/{game:str}/print", status_code=200, media_type=PDF, request_max_body_size=MAX_PACK_BODY_BYTES)
async def print_scenario(
    door: TheDoor, settings: TheSettings, game: FromPath[str], data: JSONBody[Printing]
) -> Response[bytes]:
    """The map, the counters and the charts."""
    job = msgpack.encode(((await asyncio.to_thread(lobby.installed, game)).id, data))
    await packs.admit(door, settings, game, data.pack)
    pages = await (quarantine.confined(pdf, job, "scenario") if settings.hosted else asyncio.to_thread(pdf, job))
    return Response(pages, media_type=PDF, headers={"Content-Disposition": 'attachment; filename="print.pdf"'})


def pdf(job: bytes) -> bytes:
    game, wanted = msgpack.decode(job, type=tuple[str, Printing])
    return booklet(registry.setup_with(game, wanted.pack, wanted.scenario), wanted.paper)


HANDLERS = [print_scenario]
