"""What the general's staff sees, and the plain staff does not."""

from operator import mul

import pytest
from msgspec.structs import fields, replace

import wartable
from tests.taiwan.advanced.front import front
from tests.taiwan.positions import unit
from tests.taiwan.test_staff import played, south, taken
from wartable.games.taiwan.staff import Staff, air, politics, reliefs
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.muster import Muster
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.strategy.postures import CAMPAIGNS, SCHOOLING, Posture, war_of
from wartable.games.taiwan.staff.weights import Weights, weights_for


def schooled():
    staff = Staff(1)
    staff.weights = {side: Posture(temper=1).weights(side, "short") for side in staff.weights}
    return staff


def stakes(table, side):
    return Stakes(table.game.state, side, schooled().weights[side])


@pytest.mark.parametrize("schooling", [SCHOOLING, *CAMPAIGNS.values()])
def test_a_schooling_scales_real_weights(schooling):
    numbers = {field.name for field in fields(Weights) if field.type in (int, float)}
    for side in ("PRC", "Allies"):
        assert schooling[side].keys() <= numbers and min(schooling[side].values()) > 0


@pytest.mark.parametrize(
    ("scenario", "schooling"),
    [("taipei", SCHOOLING), ("red-dragon", CAMPAIGNS["standard"]), ("extended", CAMPAIGNS["advanced"])],
)
def test_each_kind_of_war_has_its_own_schooling(scenario, schooling):
    state = wartable.new_game("taiwan", scenario, seed=1).state
    for side, factors in schooling.items():
        ours, plain = Posture(temper=3).weights(side, war_of(state.kit)), weights_for(side, 3)
        ours, plain = (Stakes(state, side, weights).weights for weights in (ours, plain))
        assert ours.beachhead == plain.beachhead * factors["beachhead"] != plain.beachhead


def test_a_war_without_ground_combat_has_no_schooling():
    war = war_of(wartable.new_game("taiwan", "res-nullius", seed=1).state.kit)
    assert Posture(temper=3).weights("PRC", war) == weights_for("PRC", 3)


@pytest.mark.parametrize(("us", "vetoes"), [(4, ["allow", "veto"]), (0, ["veto", "allow"])])
def test_an_early_ceasefire_is_vetoed_by_the_side_that_a_long_war_favours(us, vetoes):
    """The PRC leads and rules the sky, so the plain staffs both expect the next turns to go its way."""
    table = front("P1 big 1505, R1 big 1509", "united_nations", turn=4, air={"level": 3}, us_level=us, vp={"PRC": 15})
    answers = []
    for side in table.do(9).game.title.sides:
        assert table.asks == (side, "veto")
        staff = Staff(1)
        staff.weights[side] = Posture(temper=1).weights(side, "advanced")
        answers.append(staff.choose(table.game).id)
        assert Staff(1).choose(table.game).id == ("veto" if side == "PRC" else "allow")
        table.do("allow")
    assert answers == vetoes


@pytest.mark.parametrize(
    ("scenario", "us", "long_war"), [("strategic", 2, 1), ("strategic", 4, -1), ("tactical", 2, -1)]
)
def test_a_surprised_us_that_sends_no_troops_is_not_expected_to_turn_the_war(scenario, us, long_war):
    game, staff = wartable.new_game("taiwan", scenario, 1, {"us_level": us}), Staff(1)
    while game.state.level("US") != us:
        game.apply(staff.choose(game))
    assert long_war * sum(map(mul, politics.FORECAST, politics.omens(game.state))) > 0


def test_infantry_starts_in_the_cities_that_lie_beside_the_beaches():
    game, staff = wartable.new_game("taiwan", seed=1), schooled()
    while game.decision.kind != "move":
        game.apply(staff.choose(game))
    state, numbers = game.state, game.state.kit.unit_numbers
    assert {state.at[numbers[id]] for id in ("ROC-8-298", "ROC-8-564")} == {1513, 1614}
    assert state.stack(1613, "Allies") and state.stack(1910, "Allies")


def test_every_beachhead_is_lifted_in_the_last_move_however_safe():
    def beachheads(staff):
        table = south({"PRC-1AM-1": "2308"}, taken("2308"), turn=4, beachheads={"2108": "PRC", "2209": "PRC"})
        return len(played(table, staff=staff).game.state.beachheads)

    assert (beachheads(schooled()), beachheads(Staff(1))) == (0, 2)


@pytest.mark.parametrize(("turn", "alike"), [(2, False), (4, True)])
def test_the_far_coast_is_left_bare_only_while_there_is_time_to_go_back(turn, alike):
    prizes = stakes(south({"ROC-8-A": "1910"}, turn=turn), "Allies").prizes
    assert prizes[2118] == prizes[2308] if alike else prizes[2118] < prizes[2308] / 2


@pytest.mark.parametrize(("ship", "guns"), [("taiwan-inshore", 1), (unit("taiwan-inshore", "moved"), 0)])
def test_an_attack_on_the_coast_counts_on_a_warship_that_has_yet_to_sail(ship, guns):
    ours = stakes(south({"PRC-SAG-1": ship, "PRC-1AM-1": "2010", "ROC-8-A": "1910"}), "PRC")
    assert air.guns_to_come(ours, 1910) == guns
    assert air.guns_to_come(Stakes(ours.state, "PRC", replace(ours.weights, shrewd=False)), 1910) == 0


@pytest.mark.parametrize("engaged", [False, True])
def test_regulars_relieve_reserves_in_the_city_under_threat_unless_they_are_to_attack(engaged):
    enemy = {f"PRC-{brigade}-{n}": "2209" for brigade in ("MAR1", "MAR164") for n in (1, 2, 3)}
    table = south(enemy | {"ROC-8-R2": "1811", "ROC-8-A": "1811"}, step="second_movement")
    state, weights = table.game.state, Weights(shrewd=True, objective=30, siege=3)
    muster, numbers = Muster(Ground(Stakes(state, "Allies", weights))), state.kit.unit_numbers
    reserve, infantry = numbers["ROC-8-R2"], numbers["ROC-8-A"]
    muster.give(Order(reserve, 1910))
    muster.give(Order(infantry, 1513))
    reliefs.relieve(muster, {reserve, infantry} if engaged else ())
    goals = {order.unit: order.goal for order in muster.orders}
    assert len(goals) == len(muster.orders) == 2
    assert goals[infantry] == (1513 if engaged else 1910)
    assert all(each in muster.stack(goal) for each, goal in goals.items())
