"""Every released layout opens, with its links. `release.py` makes the files."""

import json
import lzma

import pytest

import wartable
from tests.server.harness import choices
from tests.server.people import Person
from tests.store.release import FOLDER, FORMAT, essentials
from wartable.engine import audit
from wartable.server import backups


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_released_database_plays_on(launch, url, tmp_path, number):
    """SQLite opens the file where it lies, and PostgreSQL restores it as a backup."""
    file = tmp_path / "old.sqlite"
    file.write_bytes(lzma.decompress((FOLDER / f"format-{number}.sqlite.xz").read_bytes()))
    if url.startswith("sqlite"):
        url = f"sqlite:///{file}"
    else:
        backups.restore(file, url)
    server, games = launch(url), json.loads((FOLDER / f"format-{number}.json").read_text())
    assert len(games) >= 4
    for game in games.values():
        people = {side: Person(server, token) for side, token in game["tokens"].items()}
        assert {side: essentials(people[side].look()) for side in game["seen"]} == game["seen"]
        proposal = people[""].look()["proposal"]
        other = next(side for side in game["seen"] if side != proposal["side"])
        asked = people[people[other].do("accept", str(proposal["number"]))["view"]["waiting_on"]]
        before = asked.look()
        assert asked.do("answer", choices(before)[0])["view"]["revision"] > before["view"]["revision"]


@pytest.mark.soak
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_released_databases_games_are_played_from_mid_combat_to_the_end(launch, tmp_path, number):
    file = tmp_path / "old.sqlite"
    file.write_bytes(lzma.decompress((FOLDER / f"format-{number}.sqlite.xz").read_bytes()))
    store, player = launch(f"sqlite:///{file}").store, wartable.bot("random", seed=1)
    games = [store.load(summary.id).game for summary in store.summaries(10)]
    assert sorted(game.decision.kind for game in games) == ["reply", "stand", "support", "support"]
    for game in games:
        while not game.over:
            game.apply(player.choose(game))
        assert audit.verify(game.record()).unchecked_acts == 0
