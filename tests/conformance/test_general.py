"""In every scenario of every game, the general plans without a fallback, and from no more than its side knows.

A fallback is a warning, and the suite's settings make that one an error.
"""

from random import Random

import pytest

import wartable
from wartable.ai.advice import advise
from wartable.ai.general import Brief, General
from wartable.ai.players import StaffPlayer
from wartable.ai.rehearsal import rehearse

SCENARIOS = [(title.id, scenario) for title in wartable.games() for scenario in title.scenarios]
EFFORT = 40
ANSWERS = 5  # that the twins give under a plan
MOST_DECISIONS = 2_000


def twin_of(game):
    """It differs in the dice to come, and in all that is hidden from the side that decides."""
    twin = game.clone()
    twin.loop.seed += 1
    twin.loop.redraw(game.rules.redraw(twin.state, game.decision.side, Random(1)))
    return twin


@pytest.fixture
def shown(monkeypatch):
    """Lists what a strategy is shown from now on. A secret seldom sways a choice, so equal choices prove little."""

    def watch(strategy):
        seen = []

        def spy(name):
            method = getattr(type(strategy), name)

            def noted(self, subject, *more):
                seen.append((subject.state.copy(), subject.loop.seed) if name != "standing" else subject.copy())
                return method(self, subject, *more)

            monkeypatch.setattr(type(strategy), name, noted)

        for name in ("stage", "plans", "reason", "standing"):
            spy(name)
        return seen

    return watch


def to_first_stage(game):
    """Play goes on by the staff until the first search of turn 1."""
    general, staff = General(1, StaffPlayer(1)), StaffPlayer(1)
    for _ in range(MOST_DECISIONS):
        if game.rules.progress(game.state)[0] > 0 and isinstance(general.step(game), Brief):
            return game
        game.apply(staff.choose(game))
    raise AssertionError("the general never plans")


@pytest.mark.parametrize(("title", "scenario"), SCENARIOS)
def test_twins_get_the_same_answers_and_advice_with_no_fallback(title, scenario, shown):
    game = to_first_stage(wartable.new_game(title, scenario, seed=1))
    side, played, seen = game.decision.side, [], shown(game.title.strategy)
    for each in (game.clone(), twin_of(game)):
        general, answers = General(1, StaffPlayer(1), EFFORT), []
        advice = advise(each, each.title.strategy.usual(side, 1), 1)
        while len(answers) < ANSWERS:
            answers.append(general.choose(each).id)
            each.loop.answer(each.decision, each.decision.accept(answers[-1]), "player")
            each.loop.run(stop_at_dice=True)
            if each.over or each.decision.side != side or any(event.bars_undo for event in each.loop.act.events):
                break
        played.append((answers, general.plan(side), advice, general.fallbacks, seen.copy()))
        seen.clear()
    assert played[0] == played[1] and played[0][1] and not played[0][3]


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_a_whole_rehearsal_ends_in_the_same_position_in_twins(title, shown):
    """A small effort may break off every rehearsal before its end."""
    game, strategy = to_first_stage(wartable.new_game(title.id, seed=1)), title.strategy
    plan, seen = strategy.usual(game.decision.side, 1), shown(strategy)
    for each in (game, twin_of(game)):
        seen.append(rehearse(each, strategy, plan, 1, 0, lambda: None))
    assert len(seen) > 2 and seen[: len(seen) // 2] == seen[len(seen) // 2 :]
