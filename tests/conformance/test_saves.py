"""Each game's saved fixture, whole and damaged."""

import gzip
import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.engine.test_records import opened
from wartable import BadFile
from wartable.engine import history

TRIES = 60 * int(os.environ.get("WARTABLE_SOAK", "1"))
PARTS = [(part,) for part in ("header", "start", "acts", "open_act", "pack", "scenario")]
NONSENSE = [None, -1, 0, 57, 360, 3219, 10**30, "x", "table", "carried", [], {}, [0, 0], [[1, 2]], {"items": 1}]


def leaves(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))


def fixture(title):
    return Path(__file__).parents[1] / "fixtures" / f"{title.id}-format-1.wartable"


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_a_save_with_any_one_value_changed_is_refused_or_works(title):
    text, random, refused = gzip.decompress(fixture(title).read_bytes()), Random(1), 0
    whole = json.loads(text)
    changes = [("acts", n, "change") for n, act in enumerate(whole["acts"]) if act["change"]]
    for _ in range(TRIES):
        holder = record = json.loads(text)
        for key in (top := random.choice([*PARTS, random.choice(changes), random.choice(changes[:8])])):
            holder = holder[key]
        *path, last = random.choice(list(leaves(holder, top)))
        holder = record
        for key in path:
            holder = holder[key]
        holder[last] = random.choice(NONSENSE)
        try:
            game = opened(record)
        except BadFile:
            refused += 1
            continue
        assert all(game.view(side) for side in game.title.sides) and game.rules.board_in(game.state)
        with suppress(BadFile):  # a past position is checked when it is first used
            assert history.frames(game.loop, None, len(game.log()) - 10)
    assert 0 < refused < TRIES
