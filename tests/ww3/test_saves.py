"""Saved games, and what an exported one gives away."""

from pathlib import Path

import msgspec

import wartable
from wartable.engine import redaction
from wartable.engine.game import Game

FIXTURE = Path(__file__).parents[1] / "fixtures" / "ww3-format-1.wartable"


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


def test_an_export_for_one_side_is_the_same_whatever_the_other_keeps_secret():
    def exported(*secrets):
        game = wartable.new_game("ww3", "sinai", seed=3)
        for answer in ("end", *secrets, "end"):
            game.apply(answer)
        assert game.decision.side == "Blue"
        return redaction.record_for(game, "Blue", 5)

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
    assert b"orders:hold" not in msgspec.json.encode(redaction.record_for(game, "Red", 5))
