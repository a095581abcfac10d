"""The ways in which the server says no, and the one shape that they all take on the wire."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException

from wartable.engine.armies import MAX_LIST_BYTES
from wartable.engine.saves import MAX_FILE_BYTES
from wartable.errors import IllegalAction, RuleFault, WartableError
from wartable.server.messages import Refusal

log = logging.getLogger("wartable")

MAX_BODY_BYTES = 64 * 2**10
MAX_PACK_BODY_BYTES = 8 * 2**20
TOO_LARGE = (
    f"That is too large: the limit is {MAX_FILE_BYTES // 2**20} MiB for a save, "
    f"{MAX_PACK_BODY_BYTES // 2**20} MiB for a pack, "
    f"{MAX_LIST_BYTES // 2**20} MiB for an army list, "
    f"and {MAX_BODY_BYTES // 2**10} KiB for any other request"
)


class Refused(WartableError):
    status = 422


class Stranger(Refused):
    """The same words whatever is wrong with the token, and whether or not the game exists."""

    status = 401

    def __init__(self, reason: str = "This link opens no game. It may be mistyped, used or replaced") -> None:
        super().__init__(reason)


class Forbidden(Refused):
    status = 403


class Missing(Refused):
    status = 404


class Stale(Refused):
    """The game has moved on since the move was chosen."""

    status = 409

    def __init__(self, reason: str = "The game has moved on since that was chosen, so it was not played") -> None:
        super().__init__(reason)


class StoreFault(Refused):
    """The database cannot be read or written. What it held before is unchanged."""

    status = 503


def refusal(error: Exception) -> tuple[int, Refusal]:
    """A fault's own words may quote a secret, so they go to the terminal and never to a player."""
    if isinstance(error, IllegalAction):
        return 422, Refusal(error.reason, error.rule, error.hex)
    if isinstance(error, Refused):
        return error.status, Refusal(str(error), stale=isinstance(error, Stale))
    if isinstance(error, WartableError) and not isinstance(error, RuleFault):
        return 422, Refusal(str(error))
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, Refusal(_wording(error))
    if isinstance(error, RecursionError):  # Litestar's JSON reader lets this one through
        return 400, Refusal("The request's body is nested too deeply")
    log.error("A request failed", exc_info=error)
    culprit = "The game's rules code" if isinstance(error, RuleFault) else "The server"
    return 500, Refusal(f"{culprit} has met a fault of its own. No move is lost. The details are in its terminal")


def _wording(error: HTTPException) -> str:
    if error.status_code == 413:
        return TOO_LARGE
    causes = [cause for cause in error.extra if isinstance(cause, dict)] if isinstance(error.extra, list) else []
    if any(cause.get("message") == "'data'" for cause in causes):  # Litestar's whole account of a missing body
        return "The request has no body"
    return "; ".join(f"{cause.get('key', 'request')}: {cause.get('message')}"[:300] for cause in causes) or error.detail


def reply(request: Request[Any, Any, Any], error: Exception) -> Response[Refusal]:
    status, body = refusal(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == Stranger.status else {}
    if seconds := getattr(error, "seconds", None):
        headers["Retry-After"] = str(seconds)
    return Response(body, status_code=status, headers=headers)
