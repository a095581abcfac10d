"""Live updates: a snapshot at once, and another whenever what this viewer sees has changed."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from litestar import WebSocket, websocket
from litestar.di import NamedDependency
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery, QueryParameter

from wartable.server.hall import Hall
from wartable.server.matches import Viewer
from wartable.server.refusals import refusal
from wartable.server.table import Table

Socket = WebSocket[Any, Any, Any]
TheHall = NamedDependency[Hall]
Seat = FromQuery[str | None]
Since = Annotated[int, QueryParameter(ge=0)]

FRAME_SECONDS = 0.15  # the least time between frames while the computer plays
POLL_SECONDS = 2.0  # only looking shows what another process on the same database has written
MAX_CLOSE_REASON_BYTES = 123


@websocket("/games/{id:str}/live")
async def live(
    socket: Socket,
    hall: TheHall,
    id: FromPath[str],
    seat: Seat = None,
    discreet: FromQuery[bool] = False,
    since: Since = 0,
) -> None:
    """A refusal closes the socket with 4000 plus its HTTP status."""
    await socket.accept()
    sending = asyncio.create_task(_send(socket, hall, id, Viewer(seat or None, discreet), since))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()
        await asyncio.wait([sending])


async def _send(socket: Socket, hall: Hall, id: str, viewer: Viewer, since: int) -> None:
    with suppress(WebSocketDisconnect, OSError):  # the page has gone
        try:
            with hall.table(id) as table:
                await _follow(socket, table, viewer, since)
        except (WebSocketDisconnect, OSError):
            raise
        except Exception as error:
            status, body = refusal(error)
            await socket.close(4000 + status, body.reason.encode()[:MAX_CLOSE_REASON_BYTES].decode(errors="ignore"))


async def _follow(socket: Socket, table: Table, viewer: Viewer, since: int) -> None:
    """Even an unchanged frame would tell of a secret answer, so none is sent unless the viewer's revision moves."""
    shown = None
    with table.watched() as changed:
        while True:
            changed.clear()
            match = await table.match()
            match.admit(viewer.seat)
            thinking = table.thinking(match)
            if (showing := (match.game.revisions[viewer.seat or ""], thinking)) != shown:
                snapshot = await table.snapshot(match, viewer, since)
                await socket.send_text(msgspec.json.encode(snapshot).decode())
                shown, since = showing, snapshot.log_settled
                if thinking:
                    await asyncio.sleep(FRAME_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await changed.wait()
