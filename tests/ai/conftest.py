import pytest

import wartable
from tests.ai.race import race_title
from wartable.engine import registry


@pytest.fixture
def race(tmp_path_factory, monkeypatch):
    """A duel that is searched with the given strategy."""

    def begin(strategy, seed=1):
        monkeypatch.setitem(registry.titles(), "duel", race_title(tmp_path_factory.mktemp("duel"), strategy))
        return wartable.new_game("duel", seed=seed)

    return begin
