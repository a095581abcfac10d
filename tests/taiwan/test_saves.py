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


def test_a_format_1_save_of_the_advanced_game_opens_with_a_mission_in_the_air_and_plays_on():
    game = wartable.load(FIXTURE.with_name("taiwan-advanced-format-1.wartable"))
    state = game.state
    assert (game.decision.side, game.decision.kind, state.turn) == ("Allies", "intercept", 2)
    assert (state.mission.place, len(state.mission.escorts), len(state.sites), state.level("US")) == (2509, 2, 10, 4)
    assert "other rules code" not in game.log()[-1].text
    player = wartable.bot("random", seed=1)
    while game.state.turn == 2:
        game.apply(player.choose(game))
    assert game.view(None)["position"]["turn"] == 3
