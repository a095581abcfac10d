"""Live updates: a snapshot at once, and a delta whenever what this viewer sees has changed."""

import asyncio
from contextlib import ExitStack, suppress
from typing import Annotated, Any

from litestar import WebSocket, websocket
from litestar.di import NamedDependency
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery, QueryParameter

from wartable.server.access import Door, TheHall, TheSettings
from wartable.server.matches import Match
from wartable.server.messages import Snapshot, Thinking
from wartable.server.notices import Post
from wartable.server.refusals import refusal
from wartable.server.sights import edition
from wartable.server.table import Table

Socket = WebSocket[Any, Any, Any]
ThePost = NamedDependency[Post]
Seat = FromQuery[str | None]
Since = Annotated[int, QueryParameter(ge=0)]
Base = Annotated[str, QueryParameter(max_length=64)]

FRAME_SECONDS = 0.15  # the least time between frames while the computer plays
TOKEN_SECONDS = 10.0
MAX_CLOSE_REASON_BYTES = 123


@websocket("/games/{id:str}/live")
async def live(
    socket: Socket,
    hall: TheHall,
    settings: TheSettings,
    post: ThePost,
    id: FromPath[str],
    seat: Seat = None,
    discreet: FromQuery[bool] = False,
    since: Since = 0,
    base: Base = "",
) -> None:
    """On a hosted server the first message is the token. A refusal closes the socket with 4000 plus its HTTP status."""

    async def send(door: Door) -> None:
        with suppress(WebSocketDisconnect, OSError):  # the page has gone
            try:
                async with door.table(id) as table:
                    await _follow(socket, door, table, post, seat, discreet, since, base)
            except (WebSocketDisconnect, OSError):
                raise
            except Exception as error:
                await _refuse(socket, error)

    await socket.accept()
    if (token := await _token(socket) if settings.hosted else "") is None:
        return
    sending = asyncio.create_task(send(Door(hall, settings.hosted, token)))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()
        await asyncio.wait([sending])


async def _token(socket: Socket) -> str | None:
    """None if the page has gone. One that says nothing in time has no token."""
    with suppress(TimeoutError):
        async with asyncio.timeout(TOKEN_SECONDS):
            message = await socket.receive()
        return (message.get("text") or "") if message["type"] == "websocket.receive" else None
    return ""


async def _refuse(socket: Socket, error: Exception) -> None:
    status, body = refusal(error)
    await socket.close(4000 + status, body.reason.encode()[:MAX_CLOSE_REASON_BYTES].decode(errors="ignore"))


async def _follow(
    socket: Socket, door: Door, table: Table, post: Post, seat: str | None, discreet: bool, since: int, base: str
) -> None:
    """Even an unchanged frame would tell of a secret answer, so none is sent unless the viewer's edition moves."""
    waiting = False

    def prepare(match: Match) -> None:
        """In the thread that has stored a move. The feed keeps the frame for the loop below."""
        if waiting and not table.thinking(match, viewer) and (edition(match, viewer), None) != shown:
            feed = table.feed(viewer)
            feed.update(held, feed.snapshot(match, since, None))

    with table.watched(prepare) as changed, ExitStack() as tabs:
        match = await table.match()
        viewer = door.viewer(match, seat, discreet)
        for side in viewer.held:
            tabs.enter_context(post.tab(table.id, side))
        held: Snapshot | None = table.feed(viewer).sent(base)
        shown: tuple[int, Thinking | None] | None = None
        while True:
            thinking = table.thinking(match, viewer)
            if (showing := (edition(match, viewer), thinking)) != shown:
                feed = table.feed(viewer)
                snapshot = feed.ready(match, since, thinking)
                snapshot = snapshot or await asyncio.to_thread(feed.snapshot, match, since, thinking)
                await socket.send_text(feed.update(held, snapshot).decode())
                shown, held, since = showing, snapshot, snapshot.log_settled
                if thinking:
                    await asyncio.sleep(FRAME_SECONDS)
            waiting = True
            await changed.wait()
            waiting = False
            changed.clear()
            match = await table.last_heard()
            door.viewer(match, seat, discreet)
