from collections import Counter

import pytest

from tests.ai.race import Race, plan
from wartable.ai.rehearsal import CommonDice
from wartable.ai.search import Search
from wartable.engine.decisions import Option, draw, roll

PLANS = plan("step"), plan("lottery"), plan("lottery", 4), plan("fight"), plan("show")


def searched(game, work, seed=1):
    told = []
    search = Search(game.fair_copy(game.decision.side, 0), game.title.strategy, seed, work, told.append)
    return search.best(plan("end")), search, told


@pytest.mark.parametrize("opening", [(), ("end",)])
def test_either_side_finds_the_better_plan(race, opening):
    game = race(Race(*PLANS))
    for answer in opening:
        game.apply(answer)
    assert searched(game, 100)[0] == plan("fight")


def test_a_small_edge_is_found_through_the_luck(race):
    game = race(Race(plan("lottery", 3), plan("lottery", 4)))
    assert {searched(game, 80, seed)[0] for seed in range(20)} == {plan("lottery", 4)}


@pytest.mark.parametrize(("near", "best"), [(plan("fight", 2), plan("fight", 2)), (plan("step", 2), plan("fight"))])
def test_a_variation_is_taken_only_if_it_is_better(race, near, best):
    assert searched(race(Race(*PLANS, near=[plan("show", 2), near])), 400)[0] == best


def test_a_lone_plan_is_not_rehearsed_unless_it_has_variations(race):
    best, search, _ = searched(race(Race(plan("step"), plan("step"))), 100)
    assert (best, search.spent) == (plan("step"), 0)
    assert searched(race(Race(plan("step"), near=[plan("fight")])), 100)[0] == plan("fight")


def test_merit_and_then_order_settle_a_tie(race):
    assert searched(race(Race(plan("step"), plan("show"))), 100)[0] == plan("step")
    assert searched(race(Race(plan("step"), plan("show", merit=0.01))), 100)[0].posture == ("show", 1)


@pytest.mark.parametrize("work", [0, 0.5, 3, 7, 8, 12, 20, 33, 60, 150, 500])
def test_it_keeps_to_its_work_and_uses_it(race, work):
    _, search, told = searched(race(Race(*PLANS, plan("fight", 9), near=[plan("fight", 3)])), work)
    assert (0.7 * work if work >= 60 else 0) <= search.spent <= work
    assert told == sorted(told) and all(0 < done <= 1 for done in told)


def test_a_rehearsal_dearer_than_the_whole_work_is_broken_off(race):
    best, search, _ = searched(race(Race(plan("step", 1000), plan("fight"))), 100)
    assert (best, search.spent, search.trials) == (plan("step", 1000), 50, {})
    best, search, _ = searched(race(Race(plan("step"), plan("fight"), plan("fight", 1000))), 100)
    assert (best, search.spent) == (plan("fight"), 100)


def test_a_seed_repeats(race):
    game = race(Race(*PLANS))
    assert searched(game, 100, 5)[1].trials == searched(game, 100, 5)[1].trials != searched(game, 100, 6)[1].trials


def test_plans_of_different_lengths_meet_the_same_dice(race):
    class Roundabout(Race):
        def staff(self, side, plan, seed):
            deeds = iter(plan.posture if plan else ())

            class Staff:
                def choose(self, game):
                    return game.decision.find(next(deeds, "end")) if game.decision.kind == "turn" else first(game)

            return Staff()

    def first(game):
        return game.decision.options[0]

    direct, late = plan("fight", "end"), plan("step", "fight")
    trials = searched(race(Roundabout(direct, late)), 200)[1].trials
    assert trials[direct.posture][:8] == trials[late.posture][:8]
    assert len(set(trials[direct.posture])) > 3


@pytest.mark.parametrize("stops", [False, True])
def test_a_strategy_may_judge_a_position_before_its_dice(race, stops):
    strategy = Race(plan("step"), plan("fight"))
    strategy.stops_at_dice = stops
    strategy.far_enough = lambda start, game, side: game.decision.side == "chance" or game.state.active != side
    assert searched(race(strategy), 100)[0] == plan("step" if stops else "fight")


def chi_squared(counts, expected):
    return sum((counts[outcome] - each) ** 2 / each for outcome, each in expected.items())


@pytest.mark.parametrize("trial", [0, 5, 63])
def test_the_dice_of_a_trial_are_fair_and_independent(trial):
    die, pairs, draws = roll(6, "r", ""), Counter(), Counter()
    lottery = draw([(Option("lose", "", 0), 9), (Option("win", "", 1), 1)], "l", "")
    for seed in range(3600):
        dice = CommonDice(seed, trial)
        pairs[dice.roll(die, "Red").value, dice.roll(die, "Red").value] += 1
        draws[dice.roll(lottery, "Red").id] += 1
    assert chi_squared(pairs, {(a, b): 100 for a in range(1, 7) for b in range(1, 7)}) < 66.6  # p = 0.001
    assert chi_squared(draws, {"lose": 3240, "win": 360}) < 10.8


def test_two_rolls_do_not_keep_step_from_trial_to_trial():
    coin = roll(2, "r", "")
    for seed in range(20):
        trials = [CommonDice(seed, trial) for trial in range(64)]
        assert len({(dice.roll(coin, "Red").id, dice.roll(coin, "Red").id) for dice in trials}) == 4


def test_a_roll_is_spread_evenly_over_the_trials():
    for seed in range(20):
        assert len({CommonDice(seed, trial).roll(roll(8, "r", ""), "Red").id for trial in range(8)}) == 8
