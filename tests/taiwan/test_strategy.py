"""What Taiwan gives the general: its plans, its judgement of a position, and its reasons."""

import pickle
from random import Random

import pytest
from msgspec.structs import replace

import wartable
from tests.taiwan.positions import position
from tests.taiwan.test_staff import south, taken
from wartable.ai.rehearsal import rehearse
from wartable.engine.strategy import Plan
from wartable.games.taiwan import TAIWAN
from wartable.games.taiwan.staff import moves
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.strategy.postures import Posture

STRATEGY = TAIWAN.strategy


def first_stage(scenario):
    game = wartable.new_game("taiwan", scenario, seed=1)
    staff = TAIWAN.staff(1)
    while not STRATEGY.stage(game):
        game.apply(staff.choose(game))
    return game


def proposed(game):
    return STRATEGY.plans(game, STRATEGY.usual(game.decision.side, 1), 1)


def standing(table):
    return STRATEGY.standing(table.game.state)


def test_each_plan_to_land_on_other_beaches_lands_there():
    start = first_stage("kaohsiung")
    plans = [plan for plan in proposed(start) if plan.posture.shore]
    assert len({plan.posture.shore for plan in plans}) == len(plans) > 0
    for plan in plans:
        game, staff, island = start.clone(), STRATEGY.staff("PRC", plan, 1), start.state.kit.island
        while True:
            answer = staff.choose(game) if game.decision.side == "PRC" else game.decision.options[0]
            if game.decision.kind == "sail" and answer.value in island.assault_hexes:
                break
            game.apply(answer)
        assert island.zones[answer.value] == plan.posture.shore


@pytest.mark.parametrize("focus", [1613, 1614])
def test_a_lone_regiment_makes_for_the_place_that_the_plan_names(focus):
    game = south({"PRC-1AM-1": "1714"}, taken("2308 1910"), turn=4).game
    staff = STRATEGY.staff("PRC", Plan("", Posture(focus=focus)), 1)
    game.apply(staff.choose(game))
    assert staff.choose(game).value == focus


def test_plans_give_different_orders_and_can_be_sent_to_another_process():
    army = {"PRC-1AM-1": "2308", "PRC-1AM-2": "2209", "PRC-1AM-3": "2209", "PRC-43-127": "prc-box"}
    game = south(army | {"ROC-8-564": "1910", "ROC-8-A": "1513", "ROC-8-B": "2409"}, taken("2308")).game
    plans = proposed(game)
    assert plans[0] == STRATEGY.usual("PRC", 1) and pickle.loads(pickle.dumps(plans)) == plans
    orders = {frozenset(moves.plan(Stakes(game.state, "PRC", plan.posture.weights("PRC", "short")))) for plan in plans}
    assert len(orders) == len({plan.idea for plan in plans}) == len(plans) > 2
    near = STRATEGY.variations(game, plans[-1], Random(1))
    assert near and not {plan.posture for plan in near} & {plan.posture for plan in plans}


def test_a_sides_shares_of_a_turn_add_up_to_the_whole():
    shares = dict.fromkeys(TAIWAN.sides, 0)
    for step in first_stage("kaohsiung").state.kit.procedures.turn:
        if step.kind == "movement":
            game = south({"PRC-1AM-1": "2308", "ROC-8-564": "1513"}, step=step.id, initiative="PRC").game
            shares[game.decision.side] += STRATEGY.stage(game).share
    assert shares == pytest.approx(dict.fromkeys(TAIWAN.sides, 1))


def test_a_landing_plan_is_dropped_once_the_prc_has_a_port():
    game = south({"PRC-1AM-1": "2308"}, taken("2308")).game
    usual = STRATEGY.usual("PRC", 1)
    in_hand = replace(usual, posture=replace(usual.posture, shore="west_1"))
    assert not any(plan.posture.shore for plan in STRATEGY.plans(game, in_hand, 1))


@pytest.mark.parametrize("scenario", ["kaohsiung", "red-dragon", "res-nullius"])
def test_a_rehearsal_comes_to_a_judgement_within_the_turn_or_the_next(scenario):
    game, decisions = first_stage(scenario), []
    found = rehearse(game, STRATEGY, proposed(game)[0], 1, 0, lambda: decisions.append(1))
    assert -1 < found < 1 and 5 < len(decisions) < 400


def test_the_standing_follows_objectives_troops_and_a_lost_beachhead():
    army = {"PRC-1AM-1": "2308", "PRC-1AM-2": "2209"}
    ashore = standing(south(army | {"PRC-1AM-1": "2209"}))
    assert standing(south(army, clearing={"2308": 0})) > ashore
    port = standing(south(army, taken("2308")))
    assert standing(south(army, taken("2308 1910"))) > port > ashore
    assert standing(south(army | {"ROC-8-564": "2409"}, taken("2308"))) < port
    assert standing(south(army, taken("2308"), overrun=["2108"])) < port - 0.3


def test_a_campaigns_standing_follows_the_points_and_the_forces():
    army = {"PRC-1AM-1": "2308", "ROC-8-564": "1910"}
    level = standing(position(army, vp={"PRC": 20, "Allies": 20}))
    assert standing(position(army, vp={"PRC": 40, "Allies": 20})) > level
    assert standing(position(army | {"ROC-8-298": "1513"}, vp={"PRC": 20, "Allies": 20})) < level


@pytest.mark.parametrize(("loser", "expected"), [("PRC", -1), ("Allies", 1)])
@pytest.mark.parametrize("scenario", ["kaohsiung", "red-dragon"])
def test_a_resignation_is_the_end_of_the_scale(scenario, loser, expected):
    game = wartable.new_game("taiwan", scenario, seed=1)
    game.resign(loser)
    assert STRATEGY.standing(game.state) == expected


def test_every_answer_of_a_first_turn_has_a_reason_of_its_own():
    game = wartable.new_game("taiwan", seed=2)
    plans = {side: STRATEGY.usual(side, 1) for side in TAIWAN.sides}
    staffs = {side: STRATEGY.staff(side, plan, 1) for side, plan in plans.items()}
    while game.state.turn < 2:
        side, kind = game.decision.side, game.decision.kind
        answer = staffs[side].choose(game)
        reason = STRATEGY.reason(game, plans[side], answer)
        assert reason != plans[side].idea and reason.endswith(".") and len(reason) < 140
        if kind in ("destination", "attack") and isinstance(answer.value, int) and answer.value > 100:
            assert f"{answer.value:04d}" in reason
        game.apply(answer)
