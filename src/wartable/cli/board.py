"""One game on the board, from a server of its own that keeps nothing."""

import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from wartable.ai.players import PLAYERS
from wartable.engine import saves
from wartable.engine.records import Record


def show(record: Record, players: list[str], name: str, browser: bool) -> None:
    """Until Ctrl-C. `players` are those of a game that is over; people hold the other seats, so nothing moves."""
    # Loaded here, so that the other commands start without the server's libraries.
    from wartable.server import database, lobby, serving
    from wartable.server.app import application
    from wartable.server.computer import Opponents
    from wartable.server.hall import Hall
    from wartable.server.matches import MAX_NAME
    from wartable.server.store import Store

    seats = ",".join(player if player in PLAYERS else "human" for player in players or ("", ""))
    match, _ = lobby.imported(saves.encode(record), seats, name[:MAX_NAME], lobby.Creator())
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is removed
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="wartable-") as home, serving.listen(0) as listener:
        store = Store(database.connect(Path(home)))
        store.add(match)
        address = f"http://{serving.LOOPBACK}:{listener.getsockname()[1]}/#/replay/{match.summary.id}"

        def ready() -> None:
            print(f"The replay is at {address}\nCtrl-C stops it. Nothing is added to your own games.", flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        serving.serve(application(Hall(store, Opponents())), listener, ready)
