"""What the two pages of one game send and receive, at little cost to the machine that they share with the server."""

import asyncio
import re
import time
import uuid
from typing import NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.scripts import Move


class Change(msgspec.Struct):
    path: str
    value: msgspec.Raw


class View(msgspec.Struct):
    revision: int


class Update(msgspec.Struct):
    """A snapshot or a delta, with only what a page must send back."""

    patch: list[Change] | None = None
    view: View | None = None
    tag: str = ""
    log_settled: int = 0


class Timing(NamedTuple):
    title: str
    reply: float  # seconds from when the move was due
    everywhere: float  # until the reply and each page's frame had come
    reply_bytes: int


class Page:
    """One seat's socket."""

    def __init__(self, socket: ClientConnection, token: str) -> None:
        self.socket, self.token = socket, token
        self.tag, self.since, self.revision = "", 0, -1
        self.frame_bytes = 0

    async def reach(self, revision: int) -> None:
        while self.revision < revision:
            frame = await self.socket.recv(decode=False)
            self.frame_bytes += len(frame)
            update = msgspec.json.decode(frame, type=Update)
            if update.view:
                self.tag, self.since, self.revision = update.tag, update.log_settled, update.view.revision
            for change in update.patch or ():
                if name := {"/tag": "tag", "/log_settled": "since", "/view/revision": "revision"}.get(change.path):
                    setattr(self, name, msgspec.json.decode(change.value))


class Pair:
    """Two players, each with an open socket, who share one HTTP connection."""

    def __init__(self, port: int, id: str, title: str, tokens: dict[str, str], moves: list[Move]) -> None:
        self.pages: dict[str, Page] = {}
        self._port, self._path, self._title, self._tokens = port, f"/api/games/{id}", title, tokens
        self._moves = moves
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def open(self) -> None:
        for side, token in self._tokens.items():
            url = f"ws://127.0.0.1:{self._port}{self._path}/live"
            socket = await connect(url, proxy=None, max_size=None, ping_interval=None, open_timeout=None)
            await socket.send(token)
            page = self.pages[side] = Page(socket, token)
            await page.reach(0)
            page.frame_bytes = 0

    async def close(self) -> None:
        await asyncio.gather(*(page.socket.close() for page in self.pages.values()))
        if self._http:
            self._http[1].close()

    async def play(self, schedule: list[float]) -> list[Timing]:
        """A move that is late because the one before it was slow is still timed from when it was due."""
        timings = []
        for due, move, after in zip(schedule, self._moves, self._moves[1:], strict=False):
            await asyncio.sleep(due - time.perf_counter())
            page = self.pages[move.side]
            action = {"id": uuid.uuid4().hex, "seat": move.side, "do": "answer", "answer": move.answer}
            body = msgspec.json.encode(action | {"revision": move.revisions[move.side]})
            reply = await self._request(page, "POST", f"/actions?since={page.since}&base={page.tag}", body)
            answered = time.perf_counter()
            for side, each in self.pages.items():
                await each.reach(after.revisions[side])
            timings.append(Timing(self._title, answered - due, time.perf_counter() - due, len(reply)))
        return timings

    async def snapshot_bytes(self) -> int:
        """What a page would be sent without deltas: the whole view, but only the new lines of the log."""
        page = next(iter(self.pages.values()))
        return len(await self._request(page, "GET", f"?since={page.since}", b""))

    async def _request(self, page: Page, method: str, path: str, body: bytes) -> bytes:
        head = (
            f"{method} {self._path}{path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"Authorization: Bearer {page.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        try:
            return await self._exchange(head.encode() + body)
        except (asyncio.IncompleteReadError, ConnectionError):  # an idle connection has been closed
            self._http[1].close()
            self._http = None
            return await self._exchange(head.encode() + body)

    async def _exchange(self, request: bytes) -> bytes:
        reader, writer = self._http = self._http or await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"A request was refused: {reply.decode()}")
        return reply
