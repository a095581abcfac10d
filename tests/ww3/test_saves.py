"""Saved games, and what an exported one gives away."""

import gzip
import json
from pathlib import Path
from random import Random

import msgspec

import wartable
from tests.engine.test_records import leaves, opened
from wartable import BadFile
from wartable.engine import audit, history
from wartable.engine.game import Game

FIXTURE = Path(__file__).parents[1] / "fixtures" / "ww3-format-1.wartable"
NONSENSE = [None, -1, 0, 57, 360, 10**30, "x", "table", "carried", [], {}, [0, 0], [[1, 2]], {"items": 1}]


def test_a_format_1_save_opens_in_mid_exchange_and_plays_to_the_end():
    game = wartable.load(FIXTURE)
    seen = game.view(None)["position"]
    assert game.decision.kind == "reply" and "obstacle" in [mark["kind"] for mark in seen["field"]["marks"]]
    assert "Ratel" in [counter["name"].split()[0] for counter in seen["counters"]]
    assert "other rules code" not in game.log()[-1].text
    player = wartable.bot("random", seed=1)
    while not game.over:
        game.apply(player.choose(game))
    assert "fields" in game.log()[0].text


def test_a_save_with_any_one_value_changed_is_refused_or_works():
    text, random, refused = gzip.decompress(FIXTURE.read_bytes()), Random(1), 0
    whole = json.loads(text)
    changes = [("acts", n, "change") for n, act in enumerate(whole["acts"]) if act["change"]]
    for _ in range(40):
        holder = record = json.loads(text)
        for key in (top := random.choice([("start",), random.choice(changes), random.choice(changes[:8])])):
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
        assert history.frames(game.loop, None, len(game.log()) - 10)
    assert 0 < refused < 40


def test_an_export_for_one_side_is_the_same_whatever_the_other_keeps_secret():
    def exported(*secrets):
        game = wartable.new_game("ww3", "sinai", seed=3)
        for answer in ("end", *secrets, "end"):
            game.apply(answer)
        assert game.decision.side == "Blue"
        return audit.record_for(game, "Blue", 5)

    one = exported("obstacle:0:anti-tank", "orders:hold:R1-02")
    other = exported("obstacle:0:anti-personnel", "orders:ask:R2-03")
    assert msgspec.json.encode(one) == msgspec.json.encode(other)
    assert Game.resume(one).decision.side == "Blue"


def test_a_standing_order_given_at_an_open_question_is_not_counted_or_exported_for_the_enemy():
    game = wartable.new_game("ww3", seed=3)
    before = game.view("Red")
    game.apply("orders:hold:B1-02")
    assert game.view("Red") == before
    game.apply("end")
    assert b"orders:hold" in msgspec.json.encode(game.record())
    assert b"orders:hold" not in msgspec.json.encode(audit.record_for(game, "Red", 5))
