"""The ways in which the server says no, and the one shape that they all take on the wire."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException

from wartable.errors import IllegalAction, RuleFault, WartableError
from wartable.server.messages import Refusal

log = logging.getLogger("wartable")


class Refused(WartableError):
    status = 422


class Forbidden(Refused):
    status = 403


class Missing(Refused):
    status = 404


class Stale(Refused):
    """The game has moved on since the move was chosen."""

    status = 409

    def __init__(self) -> None:
        super().__init__("The game has moved on since that was chosen, so it was not played")


class TooLarge(Refused):
    status = 413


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
        return error.status_code, Refusal(_causes(error) or error.detail)
    log.error("A request failed", exc_info=error)
    culprit = "The game's rules code" if isinstance(error, RuleFault) else "The server"
    return 500, Refusal(f"{culprit} has met a fault of its own. No move is lost. The details are in its terminal")


def _causes(error: HTTPException) -> str:
    causes = [cause for cause in error.extra if isinstance(cause, dict)] if isinstance(error.extra, list) else []
    return "; ".join(f"{cause.get('key', 'request')}: {cause.get('message')}"[:300] for cause in causes)


def reply(request: Request[Any, Any, Any], error: Exception) -> Response[Refusal]:
    status, body = refusal(error)
    return Response(body, status_code=status)
