import pytest

import wartable
from tests.engine.duel import duel_title, play
from wartable.engine import registry


@pytest.fixture(autouse=True)
def _install_duel(tmp_path_factory, monkeypatch):
    monkeypatch.setitem(registry.titles(), "duel", duel_title(tmp_path_factory.mktemp("duel")))


@pytest.fixture
def duel():
    """A duel with dice by hand and the given secret stocks."""
    return lambda red=2, blue=2: play(wartable.new_game("duel", dice="manual"), red + 1, blue + 1)


@pytest.fixture
def reloaded(tmp_path):
    def reload(game):
        game.save(tmp_path / "game.wartable")
        return wartable.load(tmp_path / "game.wartable")

    return reload
