import copy
import json
import pickle
import subprocess
import sys
from collections import Counter

import pytest

import wartable
from tests.engine.duel import DuelRules, play, snapshot
from wartable import IllegalAction, WartableError
from wartable.engine import audit, dice


def test_games_stays_a_function_after_a_game_is_imported():
    script = "import wartable, wartable.games.showdown; g = wartable.games()[0]; print(g.id, g.title, *g.sides)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["showdown", "Showdown", "India", "Pakistan"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "dual"}, "Did you mean 'duel'"),
        ({"scenario": "plane"}, "Did you mean 'plain'"),
        ({"scenario": "missing.toml"}, "Cannot read missing.toml"),
        ({"options": {"turn": 1}}, "Did you mean 'turns'"),
        ({"options": {"turns": 9}}, "one of: 2, 1"),
        ({"dice": "loaded"}, "'auto' or 'manual'"),
        ({"seed": "seven"}, "whole number"),
        ({"seed": 2**300}, "at most 256 bits"),
        ({"pack": "nowhere"}, "not a folder"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(WartableError, match=cause):
        wartable.new_game(**{"game": "duel", **arguments})


def test_an_unknown_side_or_player_is_named(duel):
    for call in (duel().view, duel().log, duel().resign, lambda side: duel().fair_copy(side, 1)):
        with pytest.raises(WartableError, match="Red or Blue"):
            call("Green")
    with pytest.raises(WartableError, match="Did you mean 'staff'"):
        wartable.bot("stuff")


def test_options_reach_the_rules_and_the_save(reloaded):
    game = reloaded(wartable.new_game("duel", options={"turns": 1}))
    assert play(game, "end", "end").over


def test_a_refusal_gives_reason_and_rule_and_changes_nothing(duel):
    game = duel()
    before, view = snapshot(game), game.view("Red")
    for answer, reason, rule in (("fly", "Nobody flies", "1-b"), ("sing", "'sing' is not an answer", "1-a")):
        with pytest.raises(IllegalAction, match=reason) as refusal:
            game.apply(answer)
        assert refusal.value.rule == rule == pickle.loads(pickle.dumps(refusal.value)).rule
        assert f"rule {rule}" in str(refusal.value)
    assert (snapshot(game), game.view("Red")) == (before, view)


def test_an_option_its_id_and_a_clones_option_are_the_same_answer(duel):
    option = duel().decision.options[0]
    assert (str(option), option.label) == ("step", "Step")
    assert snapshot(play(duel(), option)) == snapshot(play(duel(), "step"))


def test_a_question_with_one_answer_is_skipped_with_its_reason(duel):
    game = play(duel(), "step", "2")
    assert [(line.rule, line.text) for line in game.log()] == [
        ("2-b", "Only walking is possible."),
        ("2-a", "Red steps 2; 2 in all"),
    ]


def test_manual_dice_are_decisions_of_chance(duel):
    game = play(duel(), "lottery")
    assert (game.decision.side, game.decision.weights) == ("chance", (3, 1))
    with pytest.raises(IllegalAction):
        game.apply("jackpot")
    assert play(game, "win").state.points["Red"] == 1


def test_dice_follow_their_weights():
    # 6,000 draws: the bounds are four standard deviations.
    faces = Counter(dice.outcome(7, act, "r", 0, [1] * 6) for act in range(6000))
    assert sorted(faces) == list(range(6)) and all(885 < count < 1115 for count in faces.values())
    assert 1366 < sum(dice.outcome(7, act, "r", 0, [3, 1]) for act in range(6000)) < 1634


def test_each_part_of_a_rolls_key_matters():
    key = (7, 1, "r", 0)
    others = [(8, 1, "r", 0), (7, 2, "r", 0), (7, 1, "s", 0), (7, 1, "r", 1)]
    assert len({dice.outcome(*parts, [1] * 10**5) for parts in (key, *others)}) == 5


def test_two_rolls_under_one_rule_in_one_act_are_independent():
    games = [play(wartable.new_game("duel", seed=seed), "fight", "bid:0", "press") for seed in range(20)]
    pairs = [json.loads(game.log()[-1].text.split(" less")[0]) for game in games]
    assert sum(a != b for a, b in pairs) >= 12


def test_without_a_seed_a_long_random_one_is_drawn():
    seeds = {int(wartable.new_game("duel").record().header.seed) for _ in range(5)}
    assert len(seeds) == 5 and all(2**90 < seed < 2**128 for seed in seeds)


@pytest.mark.parametrize("duplicate", [lambda g: g.clone(), copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))])
def test_a_copy_in_mid_combat_has_the_same_future_and_leaves_the_original(duplicate):
    game = play(wartable.new_game("duel", seed=5), "step", "1", "fight", "bid:0")
    before, twin = snapshot(game), duplicate(game)
    play(twin, "press", "bow", "step", "2")
    assert snapshot(game) == before
    assert snapshot(play(game, "press", "bow", "step", "2")) == snapshot(twin)


def test_cloning_lists_no_options(duel):
    game = play(duel(), "step")
    listings = DuelRules.listings
    game.clone()
    assert DuelRules.listings == listings


def test_undo_takes_back_one_answer_with_its_sequels(duel):
    game = duel()
    start = snapshot(game)
    chosen = snapshot(play(game, "step"))
    assert play(game, "2").view("Red")["undo"]["steps"] == 2
    game.undo()
    assert snapshot(game) == chosen
    game.undo()
    assert snapshot(game) == start


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        (["lottery", "win"], "a die has been rolled"),
        (["lottery"], "a die is about to be rolled"),
        (["show"], "a card has been shown"),
        (["end"], "other side has made a decision"),
        (["fight", "bid:0"], "other side has made a decision"),
    ],
)
def test_undo_stops_where_knowledge_changes(duel, answers, reason):
    game = play(duel(), "step", "1", *answers)
    before = snapshot(game)
    with pytest.raises(IllegalAction, match=reason):
        game.undo()
    assert snapshot(game) == before


def test_the_view_marks_the_choices_that_cannot_be_undone(duel):
    choices = duel().view("Red")["prompt"]["choices"]
    assert [choice["id"] for choice in choices if choice.get("final")] == ["fight", "show", "lottery", "end"]


def test_only_the_deciding_side_is_shown_the_question(duel):
    game = duel()
    assert [bool(game.view(side)["prompt"]) for side in ("Red", "Blue", None)] == [True, False, False]
    assert game.view(None)["waiting_on"] == "Red"


def test_a_revision_never_comes_back(duel):
    game, seen = duel(), []
    for step in (lambda: game.apply("step"), game.undo, lambda: game.apply("step"), lambda: game.resign("Red")):
        step()
        seen.append(game.view("Blue")["revision"])
    assert seen == sorted(set(seen))


def test_a_forfeit_says_so_and_verifies(duel):
    game = play(duel(), "fight", "bid:1")
    with pytest.raises(WartableError, match="not a side"):
        game.forfeit("Green")
    game.forfeit("Blue")
    assert (game.result.winner, game.result.level) == ("Red", "forfeit")
    assert "Blue did not answer" in game.log()[-1].text
    assert audit.verify(game.record()).unchecked_acts == 0


def test_either_side_may_resign_at_any_question(duel, reloaded):
    game = play(duel(), "fight", "bid:1")
    game.resign("Blue")
    for ended in (game, game.clone(), reloaded(game)):
        assert ended.over
        assert (ended.result.winner, ended.result.level) == ("Red", "resignation")
        assert "Blue resigned" in ended.log()[-1].text
    for call in (lambda: game.apply("press"), game.undo, lambda: game.resign("Red")):
        with pytest.raises(IllegalAction, match="over"):
            call()
