"""Makes the database that later releases must open: `python -m tests.store.release`.

Run it once for each new layout or format of the record, with the next number in FORMAT. Keep the files of those that
have been released as they are.
"""

import json
import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

import wartable
from tests.server.harness import Threaded
from tests.server.people import HOSTED
from tests.store.mirror import Mirror
from wartable.engine import records
from wartable.server import backups

FORMAT = 1
FOLDER = Path(__file__).with_name("released")
SAVES = Path(__file__).parents[1] / "fixtures"


def played(server, title):
    """The title's saved game, in mid-combat, with names, chat, a standing order and a take-back that awaits consent."""
    game = wartable.load(SAVES / f"{title}-format-{records.FORMAT}.wartable")
    mirror = Mirror(server.store, game=game)
    idle = next(side for side in game.title.sides if side != game.decision.side)
    person, tokens = mirror.person(server, idle), dict(mirror.tokens)
    topic = person.look()["orders"][0]["topic"]
    for side in tokens:
        mirror.person(server, side).do("rename", f"Player of {side}")
    person.do("say", "Good luck")
    person.do("order", order={"topic": topic, "choice": "staff"})
    asked = mirror.person(server, person.look()["view"]["waiting_on"])
    back = asked.call("GET", "/amendments")["take_backs"][0]
    asked.do("propose", amendment={"kind": "take_back", "id": back["id"]})
    tokens[""] = person.link("spectator").token
    return {"tokens": tokens, "seen": {side: essentials(mirror.person(server, side).look()) for side in mirror.tokens}}


def essentials(snapshot):
    """What no later release may change. Wording and layout may."""
    view = snapshot["view"]
    return {
        "turn": view["position"]["turn"],
        "waiting_on": view["waiting_on"],
        "places": {it["id"]: it["hex"] or (it["stance"] or {}).get("at") for it in view["position"]["counters"]},
        "names": [player["name"] for player in snapshot["players"]],
        "chat": [message["text"] for message in snapshot["chat"]],
        "orders": {it["topic"]: it["chosen"] for it in snapshot["orders"] if it["chosen"] != "ask"},
        "proposal": snapshot["proposal"]["number"],
        "dice": [die for line in snapshot["log"] for die in line.get("dice", ())],
    }


def main():
    with TemporaryDirectory() as name:
        server = Threaded(Path(name), settings=HOSTED)
        games = {title.id: played(server, title.id) for title in wartable.games()}
        server.stop()
        backups.back_up(Path(name), file := Path(name) / "backup")
        FOLDER.mkdir(exist_ok=True)
        (FOLDER / f"format-{FORMAT}.sqlite.xz").write_bytes(lzma.compress(file.read_bytes()))
        (FOLDER / f"format-{FORMAT}.json").write_text(json.dumps(games) + "\n")


if __name__ == "__main__":
    main()
