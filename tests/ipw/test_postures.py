"""What the staff can do under the general's orders, and does not do on its own."""

from msgspec.structs import replace

from tests.ipw.positions import SPARE, position
from wartable.games.ipw.rules.supply import Supply
from wartable.games.ipw.staff import Staff, aims
from wartable.games.ipw.staff.odds import Fight
from wartable.games.ipw.staff.plans import Aim, Task
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights


def moved(table, weights, planner=aims.plan):
    """The position after India's movement."""
    game, staff = table.game.clone(), Staff(1, planner)
    staff.weights["India"] = weights
    while game.state.segment == "movement":
        game.apply(staff.choose(game))
    return game.state


def test_two_brigades_shut_in_a_garrison_from_opposite_sides():
    units = "I1 inf_bde 0908, I2 inf_bde 0912, I3 depot 0908, I4 depot 0912"
    table = position(
        f"{units}, P1 inf_div 0810, P2 garrison 0810, P3 depot 0510, {SPARE}", objectives={"0810": (10, 0)}
    )
    garrison = table.game.state.index.stacks[810][0]
    assert Supply(moved(table, Weights(assault=99))).has(garrison)
    after = moved(table, Weights(assault=99, investment=2))
    assert not Supply(after).has(garrison)
    assert all(Supply(after).has(unit) for unit in after.kit.armies["India"] if after.at[unit] != 1502)


def test_a_stack_goes_together_where_no_unit_of_it_would_go_alone():
    ours = "I1 inf_div 1410, I2 inf_div 1410, I3 inf_div 1410, I4 depot 1410"
    table = position(f"{ours}, P1 arm_div 0810, P2 inf_div 0810, {SPARE}")
    divisions, wary = table.game.state.index.stacks[1410][:3], Weights(caution=8, assault=99)

    def planner(stakes):
        return dict.fromkeys(divisions, Task(Aim(1110, False, 5, 1), 0.5))

    alone, together = (moved(table, replace(wary, convoys=on), planner) for on in (False, True))
    assert 1110 not in alone.at
    assert {together.at[unit] for unit in divisions} == {1110}


def test_an_attack_out_of_an_objective_counts_the_risk_to_it():
    state = position(f"I1 inf_div 1011, P1 inf_div 1010, {SPARE}", "combat", objectives={"1011": (0, 10)}).game.state
    (garrison,), defenders = state.index.stacks[1011], state.index.stacks[1010]

    def cost(post):
        careless, dutiful = (Fight(Stakes(state, "India", Weights(duty=n)), 1010, defenders, 0) for n in (0, 0.5))
        return careless.value({garrison: post}) - dutiful.value({garrison: post})

    assert cost(1011) > cost(1009) == 0


def test_a_city_is_prized_above_an_open_town_until_the_end():
    def swings(**when):
        table = position(SPARE, objectives={"0510": (6, 0), "0505": (6, 0)}, ground={"0510": "clear city"}, **when)
        return [*map(Stakes(table.game.state, "India", Weights(fortress=0.5)).swing, (510, 505))]

    city, town = swings()
    assert city > town
    assert swings(turn=8, turns=8, first="Pakistan", phasing="India") == [6, 6]


def test_a_stack_on_its_own_soil_is_hunted_only_as_prey():
    state = position(f"I1 inf_div 0910, P1 inf_bde 0610, {SPARE}").game.state
    hunted = [610 in [aim.hex for aim in aims.choose_aims(Stakes(state, "India", Weights(prey=n)))] for n in (0, 0.3)]
    assert hunted == [False, True]
