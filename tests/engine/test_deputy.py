"""What the engine does with the answers that a staff gives for a person."""

import wartable
from tests.engine.duel import DuelRules, play, snapshot
from wartable.ai.deputy import deputise
from wartable.engine import audit
from wartable.engine.views import Branch


def by_deputy(game, *answers):
    for answer in answers:
        game.apply(answer, deputy=True)
    return game


def test_a_run_of_the_deputys_answers_is_one_step_of_undo(duel, reloaded):
    game = play(duel(), "step", "1")
    own = snapshot(game)
    game = reloaded(by_deputy(game, "step", "2", "step", "1"))
    assert game.view("Red")["undo"]["steps"] == 3
    game.undo()
    assert snapshot(game) == own


def test_an_answer_that_tells_nothing_is_logged_for_its_own_side(reloaded):
    game = by_deputy(wartable.new_game("duel", seed=1), "end")
    assert reloaded(game).log("Red")[-1].text == "Your staff chose: End."
    assert game.log("Red")[-1].staff and not any("staff" in line.text for line in game.log("Blue"))
    assert audit.verify(game.record()).answers == 1


def test_a_staff_that_cannot_deputise_answers_only_what_is_wholly_its_branchs(duel, monkeypatch):
    game, staff = duel(), wartable.bot("random", 1)
    monkeypatch.setattr(DuelRules, "branches", (Branch("far", "Distance", ""),))
    monkeypatch.setattr(DuelRules, "branch_of", lambda self, state, decision: decision.kind)
    assert game.branch is None and deputise(staff, game, frozenset({"far", "turn"})) is None
    game.apply("step")
    assert game.view("Red")["prompt"]["branch"] == "far"
    assert deputise(staff, game, frozenset()) is None
    assert deputise(staff, game, frozenset({"far"})) in game.decision.options
