"""Running the application."""

import errno
import gc
import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from litestar.types import ASGIApp

from wartable.errors import WartableError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8642
# Young objects are collected often, in short pauses. A full collection walks every game in memory, so it is rare.
COLLECT_AFTER = 1000, 5, 10_000
MAX_SOCKET_MESSAGE_BYTES = 1024  # a page sends nothing but its token


def listen(port: int | None, host: str = LOOPBACK) -> socket.socket:
    """A port that was asked for, or else the default, or else any that is free."""
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, DEFAULT_PORT if port is None else port, family, socket.SOCK_STREAM)[0][4]
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError) as error:
        raise WartableError(f"Cannot listen on {host}: there is no such host") from error
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise WartableError(f"Cannot listen on {host}: it is not an address of this computer") from error
        if port is None:
            return listen(0, host)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise WartableError(f"Cannot listen on port {port}: {cause}. Choose another with --port") from error
    # asyncio sets this only on sockets that it made. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="on",
            ws="websockets-sansio",
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            proxy_headers=False,  # the guard reads them
            server_header=False,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._ready()


def serve(app: ASGIApp, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Until the process is told to stop. `ready` is called once requests are being answered."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%X")
    _allow_open_files()
    gc.set_threshold(*COLLECT_AFTER)
    Server(app, ready).run([listener])


def _allow_open_files() -> None:
    """Each socket is one, and the usual allowance is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS has a lower limit than it reports
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else max(allowed, 10_240), most))
