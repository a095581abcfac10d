"""What the general is given: its plans, its verdict on a position, and its reasons. It plays Blue, from the south."""

import pickle

import pytest
from msgspec.structs import replace

import wartable
from tests.ww3.positions import feature, group, position, stand
from wartable.games.ww3 import WW3
from wartable.games.ww3.staff import plans
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.stakes import Stakes

STRATEGY = WW3.strategy
HERE = 6000, 3000
WOOD = feature("wood", (6000, 2400), 900, 600)


def tanks(name, count, y, *status, type="t72", x=4000):
    return [stand(f"{name}{n}", type, (x + 400 * n, y), *status) for n in range(count)]


def standing(blue, red, **file):
    return STRATEGY.standing(position(blue, red, **file).game.state)


def first_plan(blue, red, **file):
    game = position(blue, red, **file).game
    return STRATEGY.plans(game, STRATEGY.usual("Blue", 1), 1)[0]


def advised(game, plan):
    """The stand that is picked, what it does, and why."""
    staff = STRATEGY.staff("Blue", plan, 1)
    game.apply(staff.choose(game))
    option = staff.choose(game)
    return option, STRATEGY.reason(game, plan, option)


def test_each_loss_tells_and_a_repulse_less_than_a_wreck():
    blue = group(*tanks("a", 8, 3000))
    reds = [
        group(*tanks("x", 8 - hurt, 9000), *tanks("y", hurt, 10_000, how))
        for hurt, how in ((0, "fire"), (2, "repulsed"), (2, "destroyed"), (3, "destroyed"))
    ]
    even, *worse = [standing(blue, red) for red in reds]
    assert even == 0 and 0 < worse[0] < worse[1] < worse[2] < 1
    assert standing(reds[2], blue) == pytest.approx(-worse[1])


def test_the_clock_favours_the_side_that_has_only_to_last():
    armies = group(*tanks("a", 8, 3000)), group(*tanks("x", 8, 9000))
    early, late = (standing(*armies, rounds=30, round=round, wins_at_limit="Red") for round in (1, 30))
    assert late < -0.9 and -0.1 < early <= 0


def test_the_standing_is_level_before_the_armies_are_bought_and_whole_at_the_end():
    game = wartable.new_game("ww3", "pick-up", seed=1)
    assert STRATEGY.standing(game.state) == 0
    game.resign("Blue")
    assert STRATEGY.standing(game.state) == -1


@pytest.mark.parametrize(
    ("grade", "y", "status", "file", "plan"),
    [
        ("C", 6000, "moved", {"round": 5}, plans.STALK),
        ("B", 6000, "moved", {"round": 5}, plans.SKIRMISH),
        ("B", 11_000, "moved", {"round": 5}, plans.APPROACH),
        ("B", 6000, "fire", {"round": 5}, plans.PRESS),
        ("B", 6000, "moved", {"round": 12}, plans.ADVANCE),
        ("C", 6000, "fire", {"round": 12, "wins_at_limit": "Blue"}, plans.STALK),
        ("C", 6000, "moved", {"round": 1, "wins_at_limit": "Red"}, plans.APPROACH),
        ("C", 6000, "moved", {"round": 12, "wins_at_limit": "Red"}, plans.PRESS),
    ],
)
def test_the_first_plan_suits_the_troops_the_enemy_and_the_clock(grade, y, status, file, plan):
    blue, red = group(*tanks("a", 3, 3000), grade=grade), group(*tanks("x", 3, y, status))
    assert first_plan(blue, red, rounds=12, **file) is plan


def test_a_flank_or_a_quarry_turns_the_advance():
    def goal(**aim):
        red = [group(stand("x", "t72", (2000, 9000))), group(stand("y", "t72", (10_000, 9000)))]
        game = position(group(stand("a", "m1", HERE)), red).game
        return advised(game, replace(plans.ADVANCE, posture=replace(plans.ADVANCE.posture, **aim)))[0].value.path[-1][0]

    assert max(goal(flank=-1), goal(quarry=1)) < HERE[0] < min(goal(flank=1), goal(quarry=2))


def test_a_wary_stand_fears_an_enemy_that_can_come_round_a_wood():
    def danger(plan, grade):
        red = group(stand("x", "t72", (6000, 1500)), grade=grade)
        state = position(group(stand("a", "m1", HERE)), red, features=[WOOD]).game.state
        return Outlook(Stakes(state, 0, plan.posture), state.stands[0], HERE).at(HERE, True).danger

    assert danger(plans.ADVANCE, "B") == danger(plans.STALK, "C") == 0 < danger(plans.STALK, "B")


def test_a_stalker_finds_room_in_a_wood_whose_near_edge_is_taken():
    foot = [stand(f"f{n}", "rg", (x, 2625), "done") for n, x in enumerate((5750, 6000, 6250))]
    blue, red = group(stand("a", "m113", (6700, 2600)), *foot), group(stand("x", "t72", (6700, 4200)), grade="B")
    game = position(blue, red, features=[WOOD]).game
    option, why = advised(game, plans.WAIT)
    assert game.state.ground.place(option.value.path[-1])[1] and "ends in cover" in why


def test_the_reason_for_a_shot_gives_its_odds_and_the_test_that_it_may_force():
    red = group(stand("x", "btr", (6000, 4400)), *tanks("y", 3, 11_000, "destroyed"))
    option, why = advised(position(group(stand("a", "m1", HERE)), red).game, plans.ADVANCE)
    assert option.id == "fire:x:B" and "% to repulse or destroy BTR" in why
    assert "with no reply" in why and "morale test" in why


def test_a_rehearsal_runs_through_the_reply_and_every_answer_has_a_reason():
    game = wartable.new_game("ww3", "sinai", seed=2)
    staffs, start, stages = {side: STRATEGY.staff(side, None, 1) for side in WW3.sides}, None, []
    while not (start and STRATEGY.far_enough(start, game, WW3.sides[start.phasing])):
        start = start or (game.state.copy() if game.state.turn else None)
        option = staffs[game.decision.side].choose(game)
        assert STRATEGY.reason(game, plans.ADVANCE, option)
        stages.append(STRATEGY.stage(game))
        game.apply(option)
    assert (game.state.turn, game.state.phasing) == (2, start.phasing)
    assert {stage.key for stage in stages if stage} == {(0, 0), (0, 1), (1, 0), (1, 1)}


@pytest.mark.parametrize(("groups", "rehearsed"), [(8, True), (9, False)])
def test_only_a_battle_that_can_be_rehearsed_in_time_is_given_a_choice_of_plans(groups, rehearsed):
    blue, red = (
        [group(*tanks(f"{name}{n}-", 12, y + 300 * n)) for n in range(groups)] for name, y in (("a", 500), ("x", 8000))
    )
    found = STRATEGY.plans(position(blue, red).game, plans.APPROACH, 1)
    assert (len({plan.posture for plan in found}) > 4) == rehearsed == (len(found) > 1)
    assert pickle.loads(pickle.dumps(found)) == found
