"""Every table of every game gives the same game, however it was saved. WARTABLE_SOAK also tries each way alone."""

from functools import cache
from unittest.mock import patch

import pytest

from tests.conformance.playouts import SOAK
from tests.packs.spreadsheets import FILES, TOGETHER, WAYS, saved
from wartable.engine import registry
from wartable.engine.game import Game
from wartable.engine.rules import Setup
from wartable.packs.files import decode_text
from wartable.packs.pack import Pack
from wartable.packs.tables import Row

# Between them these read every table. The last is opened.
SCENARIOS = {
    "showdown": ["meghna", "invasion"],
    "ipw": ["1971", "1990a", "1990b", "1990c", "1965"],
    "ww3": ["crossroads"],
    "taiwan": ["extended"],
}
CASES = [*TOGETHER.items(), *[("UTF-8", (way,)) for way in WAYS if SOAK], *[(file, ()) for file in FILES if SOAK]]


def game_from(title, tables):
    """Every figure that is read, and what the players see."""
    figures, read = {}, Row.read

    def noted(row, column, *how):
        value = read(row, column, *how)
        figures.setdefault(row.file, []).extend([] if isinstance(value, str) else [value])
        return value

    pack = Pack(title.pack.files | tables | {"unlike any pack that is cached": ""})
    setups = [registry.setup(title.id, name) for name in SCENARIOS[title.id]]
    with patch.object(Row, "read", noted):
        setups = [Setup(title, pack, setup.scenario, setup.options) for setup in setups]
        starts = [setup.rules.start() for setup in setups]
        game = Game.begin(setups[-1], 1)
        board = game.rules.board()
    assert figures.keys() == {name for name in title.components if name.endswith(".csv")}
    return figures, starts, getattr(game.rules.kit, "units", None), board, game.view(game.decision.side)


@cache
def clean(title):
    return game_from(title, {})


def test_the_cases_hold_every_way():
    assert {way for ways in TOGETHER.values() for way in ways} == WAYS.keys()
    assert {*TOGETHER, "UTF-8"} == FILES.keys()


@pytest.mark.parametrize(
    ("file", "ways"), CASES, ids=lambda value: value if isinstance(value, str) else "+".join(value)
)
@pytest.mark.parametrize("id", SCENARIOS)
def test_every_table_gives_the_same_game(id, file, ways):
    title = registry.title(id)
    tables = {name: text for name, text in title.pack.files.items() if name.endswith(".csv")}
    messy = {name: decode_text(name, saved(text, file, ways)) for name, text in tables.items()}
    if messy == tables:
        pytest.skip("this game has no such cell")
    for ours, theirs in zip(clean(title), game_from(title, messy), strict=True):
        same = ours == theirs  # a difference is too large to print
        assert same
