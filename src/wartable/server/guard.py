"""What stands before the routes: who is asking, from which site, how often, and with what kind of body."""

import asyncio
import re
from contextlib import suppress
from typing import Any, cast

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, ReceiveMessage, Scope, Send
from msgspec.json import encode
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from wartable.packs.nesting import MAX_DEPTH, too_deep
from wartable.server.limits import Limited, TooMany
from wartable.server.messages import Refusal
from wartable.server.refusals import Forbidden, Refused
from wartable.server.settings import Settings

OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
BODY_SECONDS = 120.0

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    b"content-security-policy": POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}
OVER_TLS = HEADERS | {b"strict-transport-security": b"max-age=31536000"}


class TooDeep(Refused):
    status = 400


class TooSlow(Refused):
    status = 408


def guarded(app: ASGIApp, settings: Settings) -> ASGIApp:
    """Outside the router, so that it covers sockets and unknown paths too."""
    inner = Limited(app, settings.limits) if settings.hosted else app

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message["headers"])
                named = {name.lower() for name, _ in own}
                usual = OVER_TLS if scope["scheme"] == "https" else HEADERS
                message["headers"] = own + [header for header in usual.items() if header[0] not in named]
            await send(message)

        if "headers" not in scope:  # the lifespan
            return await app(scope, receive, send)
        try:
            _check_site(scope, settings)
            await inner(scope, _checking_body(scope, receive), send_with_headers)
        except (Forbidden, TooMany) as refused:
            with suppress(OSError):  # the client has gone
                await _refuse(refused, scope, send_with_headers)

    if not settings.trusted_proxies:
        return guard
    trusted = [str(network) for network in settings.trusted_proxies]
    trusted += [  # as a listener on :: sees them
        f"::ffff:{it.network_address}/{96 + it.prefixlen}" for it in settings.trusted_proxies if it.version == 4
    ]
    return cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, guard), trusted))


def _check_site(scope: Scope, settings: Settings) -> None:
    """A foreign Host is a name that has been pointed at loopback; a foreign Origin is another site's page."""
    hosts, origins, sites = (
        [value.decode("latin-1").lower() for name, value in scope["headers"] if name == wanted]
        for wanted in (b"host", b"origin", b"sec-fetch-site")
    )
    host = hosts[0] if len(hosts) == 1 else ""
    own = {f"http://{host}"} if OWN_HOST.fullmatch(host) else set()
    if not settings.hosted:
        if not own:
            raise Forbidden("This server answers only to 127.0.0.1 and localhost")
    elif settings.public_url:
        own.add(settings.public_url)
    else:
        own = {f"https://{host}"} if scope["scheme"] in ("https", "wss") else {f"http://{host}", f"https://{host}"}
    if sites == ["same-origin"]:  # some browsers withhold a page's own origin along with its referrer
        own.add("null")
    if not own.issuperset(origins):
        where = f", at {settings.public_url}" if settings.public_url else ""
        raise Forbidden(f"This server answers only to its own pages{where}")


def _checking_body(scope: Scope, receive: Receive) -> Receive:
    """Each route stops reading at its own limit on size. An imported file is no JSON, and has its reader's checks."""
    if scope["type"] != ScopeType.HTTP:
        return receive
    is_json = not scope["path"].rstrip("/").endswith("/import")
    deadline = asyncio.get_running_loop().time() + BODY_SECONDS
    body, whole = bytearray(), False

    async def receive_checked() -> ReceiveMessage:
        nonlocal whole
        try:
            async with asyncio.timeout_at(None if whole else deadline):
                message = await receive()
        except TimeoutError:
            raise TooSlow(f"The request's body did not arrive within {BODY_SECONDS:g} seconds") from None
        if message["type"] == "http.request":
            whole = not message.get("more_body")
            if is_json:
                body.extend(message.get("body", b""))
            if whole and too_deep(bytes(body)):
                raise TooDeep(f"The request's body is nested too deeply: the limit is {MAX_DEPTH} levels")
        return message

    return receive_checked


async def _refuse(refused: Refused, scope: Scope, send: Send) -> None:
    if scope["type"] == ScopeType.HTTP:
        headers = [(b"content-type", b"application/json")]
        if isinstance(refused, TooMany):
            headers.append((b"retry-after", b"%d" % refused.seconds))
        await send({"type": "http.response.start", "status": refused.status, "headers": headers})
        await send({"type": "http.response.body", "body": encode(Refusal(str(refused))), "more_body": False})
    elif isinstance(refused, TooMany):  # a page can read the reason only from a socket that has opened
        await send({"type": "websocket.accept", "subprotocol": None, "headers": []})
        await send({"type": "websocket.close", "code": 4000 + refused.status, "reason": str(refused)})
    else:
        await send({"type": "websocket.close", "code": 1008, "reason": ""})
