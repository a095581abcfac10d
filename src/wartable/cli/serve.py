"""`wartable serve`: the server for other people."""

import os
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from wartable.server.settings import Settings


def serve(
    host: Annotated[
        str | None, typer.Option(metavar="H", help="The address to listen on: 127.0.0.1, or 0.0.0.0 for every network.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="The port. Without it: 8642.")] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="URL", help="postgresql://... or sqlite:///FILE. Without it: SQLite in your data folder."),
    ] = None,
) -> None:
    """Host games for other people, who join by link. Other settings are WARTABLE_ variables: see docs/hosting.md."""
    # Loaded here, so that the other commands start without the server's libraries.
    from wartable.server import database, serving
    from wartable.server.app import application
    from wartable.server.computer import Opponents
    from wartable.server.environment import Environment
    from wartable.server.hall import Hall
    from wartable.server.store import Store

    environment = Environment(os.environ)
    settings = environment.settings()
    opponents = Opponents(
        decision_seconds=environment.number("DECISION_SECONDS", int(Opponents.decision_seconds), least=1),
        turn_seconds=environment.number("TURN_SECONDS", int(Opponents.turn_seconds), least=1),
    )
    if port is None:
        port = environment.number("PORT", serving.DEFAULT_PORT, most=65535)
    with suppress(KeyboardInterrupt), serving.listen(port, host or environment.text("HOST", serving.LOOPBACK)) as ear:
        engine = database.connect(db or environment.secret("DB") or database.home())
        address, port, *_ = ear.getsockname()
        welcome = _welcome(settings, address, port, database.describe(engine))
        app = application(Hall(Store(engine), opponents), settings)
        serving.serve(app, ear, lambda: print(welcome, flush=True))


def _welcome(settings: "Settings", host: str, port: int, kept: str) -> str:
    address, notices = ip_address(host), settings.notices
    shown = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    if settings.public_url:
        reach = f"Players reach it at {settings.public_url}/"
    elif address.is_loopback:
        reach = "Only this computer can reach it. For others, put a TLS proxy in front, or add --host 0.0.0.0."
    else:
        reach = "Other computers can reach it by this one's address, unencrypted. On the internet, add a TLS proxy."
    ways = [f"by mail through {notices.smtp.host}"] if notices.smtp else []
    ways += [f"to webhooks on {', '.join(notices.webhook_hosts)}"] if notices.webhook_hosts else []
    lines = [
        f"Wartable is at http://{shown}:{port}/",
        reach,
        "Starting a game needs the creation key."
        if settings.creation_key
        else "Anyone who reaches it can start a game. WARTABLE_CREATION_KEY limits that.",
        f"Turn notices go {' and '.join(ways)}." if ways else "Turn notices are off.",
        f"Games are kept in {kept}. Ctrl-C stops it and loses nothing.",
    ]
    return "\n".join(lines)
