"""The saves of the present format are what the code writes. Each game's own tests play on from them."""

import gzip
import json
from pathlib import Path

import pytest

import wartable
from wartable.engine import records, saves

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("name", ["showdown", "ipw", "ww3", "taiwan", "taiwan-advanced"])
def test_a_change_to_what_is_saved_needs_a_new_format(name):
    path = FIXTURES / f"{name}-format-{records.FORMAT}.wartable"
    old, new = (
        json.loads(gzip.decompress(data)) for data in (path.read_bytes(), saves.encode(wartable.load(path).record()))
    )
    assert (new.keys(), new["header"].keys()) == (old.keys(), old["header"].keys())
    assert (new["start"], new["acts"]) == (old["start"], old["acts"])


@pytest.mark.soak
def test_the_save_of_taiwans_advanced_game_is_played_to_the_end():
    game, player = wartable.load(FIXTURES / "taiwan-advanced-format-1.wartable"), wartable.bot("random", seed=1)
    while not game.over:
        game.apply(player.choose(game))
    assert game.result.level and game.state.turn > 2
