"""What the game gives the general: its plans, its standing and its reasons."""

import pytest

import wartable
from tests.ipw.positions import SPARE, position
from wartable.ai.general import General
from wartable.games.ipw import IPW
from wartable.games.ipw.staff import postures, reasons
from wartable.games.ipw.staff.weights import Weights
from wartable.games.ipw.view.prompts import KINDS

STRATEGY = IPW.strategy
USUAL = STRATEGY.usual("India", 1)
TOWN = {"objectives": {"0510": (10, 0)}}


def standing(units, **more):
    return STRATEGY.standing(position(f"{units}, {SPARE}", **more).game.state)


def moves(game, plan):
    game, side = game.clone(), game.decision.side
    staff = STRATEGY.staff(side, plan, 1)
    while game.state.segment == "movement":
        game.apply(staff.choose(game))
    return tuple(game.state.at)


def test_most_plans_give_different_orders():
    game = wartable.new_game("ipw", "1965", seed=1)
    while game.state.turn < 3:
        game.apply(game.decision.find("end") or game.decision.options[0])
    plans = {plan.posture: plan for plan in STRATEGY.plans(game, USUAL, 1)}.values()
    assert len({moves(game, plan) for plan in plans}) >= 8
    assert {"Drive", "Make", "Dig", "Raid"} <= {plan.idea.split()[0] for plan in plans}


def test_the_lessons_cover_no_weight_twice_and_each_changes_the_staff():
    names = [name for lesson in postures.LESSONS.values() for name in lesson]
    assert len(names) == len({*names})
    assert all(postures.taught(Weights(), [lesson]) != Weights() for lesson in postures.LESSONS)


@pytest.mark.parametrize(("scenario", "hunts"), [("1971", False), ("1971-east", True), ("1965", True)])
def test_only_on_two_fronts_does_the_usual_plan_leave_stacks_in_the_open_alone(scenario, hunts):
    game = wartable.new_game("ipw", scenario, seed=1)
    usual, drive, *_ = (plan.posture for plan in STRATEGY.plans(game, USUAL, 1))
    assert bool(usual.prey) == bool(drive.prey) == hunts
    assert usual.investment > 0


def test_a_drive_goes_to_its_own_objective():
    game = position(f"I1 inf_div 0908, {SPARE}", objectives={"0603": (6, 0), "0613": (5, 0)}).game
    drives = [plan for plan in STRATEGY.plans(game, USUAL, 1) if plan.idea.startswith("Drive")]
    assert [plan.posture.axis for plan in drives] == [603, 613]
    north, south = (moves(game, plan)[0] % 100 for plan in drives)
    assert north < 8 < south


def test_the_standing_rises_as_an_objective_is_neared_and_taken():
    far, near, held = (standing(f"I1 inf_div {hex}", **TOWN) for hex in ("1514", "0710", "0510"))
    assert far < near < held < 1


def test_the_standing_counts_a_broken_unit_until_the_last_turn():
    units = "I1 inf_div 1210 {}, I2 depot 1210"
    assert standing(units.format("broken")) < standing(units.format(""))
    last = {"turn": 8, "first": "Pakistan", "phasing": "India", "segment": "combat"}
    assert standing(units.format("broken"), **last) == standing(units.format(""), **last) == 0


def test_a_side_that_surrenders_while_it_leads_stands_badly():
    game = position(SPARE, points={"India": 50}).game
    assert STRATEGY.standing(game.state) > 0.2
    game.resign("India")
    assert STRATEGY.standing(game.state) < 0


def test_a_rehearsal_ends_when_the_enemy_has_had_its_turn():
    game = position(SPARE, first="Pakistan", phasing="India").game
    start = game.state.copy()
    while not STRATEGY.far_enough(start, game, "India"):
        game.apply(game.decision.find("end") or game.decision.options[0])
    assert (game.state.turn, game.state.phasing) == (2, "India")


def test_every_kind_of_question_has_a_reason():
    assert {*reasons._STOCK, *reasons._PLACINGS} == set(KINDS)


def test_a_reason_names_the_move_and_its_purpose():
    table = position(f"I1 inf_div 0710, {SPARE}", **TOWN).do("unit:I1")
    reason = STRATEGY.reason(table.game, USUAL, table.game.decision.accept("hex:0510"))
    assert reason == "I1 goes to 0510 for its 10 points"


@pytest.mark.parametrize("scenario", ["1971-east", "1990c"])
def test_each_answer_of_a_turn_has_a_reason_of_its_own(scenario):
    game = wartable.new_game("ipw", scenario, seed=1)
    staffs = {side: STRATEGY.staff(side, USUAL, 1) for side in IPW.sides}
    while game.state.turn < 2:
        option = staffs[game.decision.side].choose(game)
        assert STRATEGY.reason(game, USUAL, option) != USUAL.idea
        game.apply(option)


def test_the_general_plans_once_in_a_turn_and_needs_no_help():
    game, general, stages = wartable.new_game("ipw", "1971-east", seed=1), General(1, None, 300), set()
    while game.state.turn < 2:
        stages.add(STRATEGY.stage(game))
        game.apply(general.choose(game))
    assert {stage.key for stage in stages if stage} == {(1, "India"), (1, "Pakistan")}
