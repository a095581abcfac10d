"""`wartable play`: the server and the lobby."""

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer


def play(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="The port. Without it: 8642, or a free one if that is taken."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the lobby's address.")] = False,
) -> None:
    """Open the lobby in the browser. Games are kept in your data folder, or in WARTABLE_HOME."""
    # Loaded here, so that the other commands start without the server's libraries.
    from wartable.server import database, serving
    from wartable.server.app import application
    from wartable.server.computer import Opponents
    from wartable.server.hall import Hall
    from wartable.server.store import Store

    with suppress(KeyboardInterrupt), serving.listen(port) as listener:
        address = f"http://{serving.LOOPBACK}:{listener.getsockname()[1]}/"
        home = database.home()

        def ready() -> None:
            print(f"Wartable is at {address}\nGames are kept in {home}. Ctrl-C stops it and loses nothing.", flush=True)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        serving.serve(application(Hall(Store(database.connect(home)), Opponents())), listener, ready)
