import pytest

import wartable
from tests.ai.race import Race, plan
from tests.engine.duel import play, snapshot
from wartable.ai.general import Fallback, General
from wartable.ai.players import StaffPlayer


def general(**how):
    return General(1, StaffPlayer(1), **{"effort": 100} | how)


def follow(game, player, answers):
    given = []
    for _ in range(answers):
        given.append(player.choose(game).id)
        game.apply(given[-1])
    return given


def test_it_plans_once_a_stage_and_leaves_the_game_alone(race):
    strategy = Race(plan("step"), plan("lottery", 9))
    game, player = race(strategy), general()
    before = snapshot(game)
    assert player.choose(game.clone()).id == "lottery" and player.plan("Red") == plan("lottery", 9)
    assert snapshot(game) == before
    assert follow(game, player, 9) == ["lottery"] * 8 + ["end"] and strategy.searches == 1
    assert follow(play(game, "end"), player, 1) == ["lottery"] and strategy.searches == 2


def test_it_keeps_its_plan_when_the_game_is_saved_and_loaded(race, tmp_path):
    strategy = Race(plan("step", 2))
    game, player = race(strategy), general()
    follow(game, player, 2)
    game.save(tmp_path / "game")
    assert follow(wartable.load(tmp_path / "game"), player, 3) == ["step", "1", "end"] and strategy.searches == 1


@pytest.mark.parametrize("undone", [2, 4])
def test_it_plans_afresh_after_an_undo(race, undone):
    strategy = Race(plan("step", 2))
    game, player = race(strategy), general()
    follow(game, player, 4)
    for _ in range(undone):
        game.undo()
    assert follow(game, player, 5) == ["step", "1", "step", "1", "end"] and strategy.searches == 2


def test_it_plans_afresh_when_another_line_was_played_to_the_same_length(race):
    strategy = Race(plan("step", 2))
    game, player = race(strategy), general()
    other = play(game.clone(), "step", "2", "step", "2")
    follow(game, player, 4)
    assert player.choose(other).id == "step" and strategy.searches == 2


def test_it_plans_afresh_in_a_new_game(race):
    game, player = race(Race(plan("step"))), general()
    assert follow(game, player, 3) == follow(wartable.new_game("duel", seed=1), player, 3) == ["step", "1", "end"]


def test_a_stage_gets_its_share_of_the_effort(race):
    told, player = [], general()
    player.progress = told.append
    player.choose(race(Race(plan("step"), plan("fight"), share=0.25)))
    assert told[0] == 1 / 25


@pytest.mark.parametrize(
    ("deed", "seconds", "trouble"),
    [("crash", 24, "met an error.* for Red: ZeroDivisionError"), ("fight", -1, "ran out of time")],
)
def test_in_trouble_the_staff_plays_the_stage_and_that_is_said_once(race, deed, seconds, trouble):
    strategy = Race(plan("step"), plan(deed))
    game, player = race(strategy), general(seconds=seconds)
    with pytest.warns(Fallback, match=f"The general {trouble}") as warned:
        assert follow(game, player, 3) == ["show"] * 3
    assert len(warned) == len(player.fallbacks) == 1 and player.plan("Red") is None
    strategy.proposed = [plan("step")]
    assert player.choose(play(game, "end", "end")).id == "step"


def test_a_fallback_fails_any_test_that_does_not_expect_it(race):
    with pytest.raises(Fallback):
        general().choose(race(Race(plan("no such deed"))))
