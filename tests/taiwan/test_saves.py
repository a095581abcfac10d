"""A saved game of each format."""

from pathlib import Path

import wartable

FIXTURE = Path(__file__).parents[1] / "fixtures" / "taiwan-format-1.wartable"


def test_a_format_1_save_opens_in_mid_battle_and_plays_to_the_end():
    game = wartable.load(FIXTURE)
    seen = game.view(None)["position"]
    assert (game.decision.side, game.decision.kind) == ("Allies", "support") and seen["battle"]
    assert {"beachhead", "clearing", "mines"} <= {marker["kind"] for marker in seen["markers"]}
    assert any(counter["aboard"] for counter in seen["counters"])
    assert "other rules code" not in game.log()[-1].text
    player = wartable.bot("random", seed=1)
    while not game.over:
        game.apply(player.choose(game))
    assert game.result.level and game.log()[0].text == "Set-up"
