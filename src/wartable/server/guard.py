"""What stands between the games and other web sites open in the same browser."""

import re

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec.json import encode

from wartable.server.messages import Refusal

OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    b"content-security-policy": POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}


def guarded(app: ASGIApp) -> ASGIApp:
    """Outside the router, so that it covers sockets and unknown paths too."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message["headers"])
                named = {name.lower() for name, _ in own}
                message["headers"] = own + [header for header in HEADERS.items() if header[0] not in named]
            await send(message)

        if "headers" not in scope or not (reason := _objection(scope)):  # the lifespan has no headers
            await app(scope, receive, send_with_headers)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": 1008, "reason": reason})
        else:
            headers = [(b"content-type", b"application/json")]
            await send_with_headers({"type": "http.response.start", "status": 403, "headers": headers})
            await send({"type": "http.response.body", "body": encode(Refusal(reason)), "more_body": False})

    return guard


def _objection(scope: Scope) -> str | None:
    """A foreign Host is a name that has been pointed at loopback; a foreign Origin is another site's page."""
    hosts, origins = (
        [value.decode("latin-1").lower() for name, value in scope["headers"] if name == wanted]
        for wanted in (b"host", b"origin")
    )
    if len(hosts) != 1 or not OWN_HOST.fullmatch(hosts[0]):
        return "This server answers only to 127.0.0.1 and localhost"
    if any(origin != f"http://{hosts[0]}" for origin in origins):
        return "This server answers only to its own pages"
    return None
