"""What one client may ask of a hosted server. Each process keeps its own count."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, ReceiveMessage, Scope, Send

from wartable.server.refusals import Refused
from wartable.server.settings import Limits

MINUTE, HOUR, DAY = 60, 3600, 86_400
MAX_CLIENTS = 100_000  # beyond it, the one that has been quiet longest is forgotten
# In requests, by a path's last part.
WEIGHTS = {"import": 30, "suggest": 10, "export": 10, "report": 10, "advice": 10, "standings": 10}
WEIGHTS |= {"print": 30, "positions": 10, "draft": 10, "drafts": 10, "faults": 2, "pack": 10}
READING_A_PACK = 30  # on top of the request's own weight, unless the pack has just been read

_account: ContextVar[Callable[[int], None] | None] = ContextVar("account", default=None)


class TooMany(Refused):
    status = 429

    def __init__(self, reason: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        unit, name = (1, "s") if seconds < 2 * MINUTE else (MINUTE, "min") if seconds < 2 * HOUR else (HOUR, "h")
        super().__init__(f"{reason}. Try again in {math.ceil(seconds / unit)} {name}")


def client_of(address: str) -> str:
    """An IPv6 client is a whole /64, since one household has every address in it."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


class Ration:
    """So many for each client at once, refilled evenly over so many seconds. Zero is no limit."""

    def __init__(self, most: int, seconds: float, reason: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._seconds, self._reason, self._clock = most, seconds, reason, clock
        self._used: OrderedDict[str, tuple[float, float]] = OrderedDict()  # how much, as of when

    def take(self, client: str, amount: int = 1) -> None:
        """TooMany if there is not enough left."""
        if not self._most:
            return
        now, rate = self._clock(), self._most / self._seconds
        used, then = self._used.get(client, (0, now))
        used = max(0, used - (now - then) * rate) + min(amount, self._most)
        if used > self._most:
            raise TooMany(self._reason, (used - self._most) / rate)
        self._used[client] = used, now
        self._used.move_to_end(client)
        if len(self._used) > MAX_CLIENTS:
            self._used.popitem(last=False)


def charge(requests: int) -> None:
    """Count more against the client of the present request, if the server has limits. TooMany as for any request."""
    if take := _account.get():
        take(requests)


class Limited:
    """Raises TooMany before the application has seen the request."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        rate = limits.requests_per_minute
        self._requests = Ration(rate, MINUTE, f"Too many requests: the limit is {rate:,} a minute from one address")
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = client_of(scope["client"][0] if scope["client"] else "")
        self._requests.take(client, WEIGHTS.get(scope["path"].rstrip("/").rpartition("/")[2], 1))
        if scope["type"] == ScopeType.WEBSOCKET:
            with self._socket(client):
                await self._converse(client, scope, receive, send)
        else:
            _account.set(partial(self._requests.take, client))
            await self._app(scope, receive, send)

    @contextmanager
    def _socket(self, client: str) -> Iterator[None]:
        if 0 < (most := self._limits.sockets_per_client) <= self._sockets[client]:
            raise TooMany(f"Too many open pages: the limit is {most:,} from one address", 10)
        if 0 < (most := self._limits.sockets) <= self._sockets.total():
            raise TooMany(f"The server is full: its limit is {most:,} open pages", 10)
        self._sockets[client] += 1
        try:
            yield
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]

    async def _converse(self, client: str, scope: Scope, receive: Receive, send: Send) -> None:
        """To the application, a page that says too much has simply left."""
        closed = False

        async def send_while_open(message: Message) -> None:
            if not closed:
                await send(message)

        async def receive_counted() -> ReceiveMessage:
            nonlocal closed
            message = await receive()
            if message["type"] == "websocket.receive":
                try:
                    self._requests.take(client)
                except TooMany as refused:
                    closed, code = True, 4000 + refused.status
                    await send({"type": "websocket.close", "code": code, "reason": str(refused)})
                    return {"type": "websocket.disconnect", "code": code}
            return message

        await self._app(scope, receive_counted, send_while_open)
