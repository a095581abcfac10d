"""A pack with one thing wrong either has its fault named in the file that was changed, or can be played.

WARTABLE_SOAK=N changes every table N times, where the suite changes a few of them once.
"""

import dataclasses
from functools import cache
from random import Random

import pytest

from tests.conformance.playouts import SOAK
from tests.packs.spreadsheets import rows_of, text_of
from wartable.engine import checking, registry
from wartable.engine.game import Game

SCENARIOS = {"showdown": "invasion", "ipw": "1965", "ww3": "crossroads", "taiwan": "tactical"}
READ_BY = {
    "meghna": "meghna",
    "setup_1971.csv": "1971",
    "east": "1971-east",
    **{f"setup_1990{x}.csv": f"1990{x}" for x in "abc"},
}
ANSWERS = 150 if SOAK else 30


def mutated(text, random):
    rows = rows_of(text)
    columns = [n for n, name in enumerate(rows[0]) if name not in ("note", "source", "lat", "lon")]
    line, column = random.randrange(1, len(rows)), random.choice(columns)
    old, how = (
        rows[line][column],
        random.choice(("delete", "repeat", "blank", "misspell", "another", "figure", "empty")),
    )
    if how == "empty":
        del rows[1:]
    elif how in ("delete", "repeat"):
        rows[line : line + 1] = [rows[line]] * 2 * (how == "repeat")
    else:
        other, figure = random.choice(rows[1:])[column], random.choice(("0", "1", "-1", "99", "2.5", "4999"))
        rows[line][column] = {"blank": "", "misspell": old[:-1] + "q" + old[-1:], "another": other}.get(how, figure)
        how += f" {rows[0][column]} {old!r} -> {rows[line][column]!r}"
    return text_of(rows), f"row {line + 1}: {how}"


@cache
def narrowed(id, scenario):
    """The game with one scenario and no options, which is quicker to check."""
    title = registry.title(id)
    options = {name: dataclasses.replace(switch, scenarios=("none",)) for name, switch in title.options.items()}
    return dataclasses.replace(title, scenarios=(scenario,), options=options)


def outcome(id, name, seed):
    """What was done to the table, and the faults. If there are none, it has been played."""
    random = Random(f"{id} {name} {seed}")
    scenario = READ_BY.get(name.partition("/")[0], SCENARIOS[id])
    text, how = mutated(registry.title(id).pack.files[name], random)
    faults = checking.faults(narrowed(id, scenario), {name: text})
    if not faults:
        game = Game.begin(registry.setup_with(id, {name: text}, scenario), seed)
        for _ in range(ANSWERS):
            if not game.over:
                game.apply(random.choice(game.decision.options))
        game.view(None)
    return how, faults


def cases():
    for id in SCENARIOS:
        tables = [name for name in registry.title(id).components if name.endswith(".csv")]
        for name in tables if SOAK else Random(0).sample(tables, 2):
            yield from ((id, name, seed) for seed in range(SOAK or 1))


@pytest.mark.parametrize(("id", "name", "seed"), [*cases()])
def test_it_is_refused_by_name_or_it_plays(id, name, seed):
    how, faults = outcome(id, name, seed)
    for fault in faults:
        assert fault.file == name or "the game's own file" in fault.problem, how
        assert "Error(" not in fault.problem, how
