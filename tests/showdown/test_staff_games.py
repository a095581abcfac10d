"""The staff in whole games: it wins against poor play, and its choices depend on nothing that they should not."""

import os
import subprocess
import sys
from random import Random

import pytest

import wartable
from tests.showdown.positions import Table, position
from tests.tables import answers
from wartable.games.showdown.rules import secrets
from wartable.games.showdown.staff import Staff

OPENING = """
import wartable
game, staff = wartable.new_game("showdown", seed=4), wartable.bot("staff", 4)
while game.state.turn < 3:
    print(answer := staff.choose(game))
    game.apply(answer)
"""


def passing(game):
    return next((o for o in game.decision.options if o.id in (*Table.DECLINING, "automatic")), game.decision.options[0])


@pytest.mark.parametrize("side", ["India", "Pakistan"])
@pytest.mark.parametrize("opponent", ["random", "passing"])
def test_it_beats_poor_play_from_either_side(side, opponent):
    game, staff = wartable.new_game("showdown", seed=1), wartable.bot("staff", 1)
    other = passing if opponent == "passing" else wartable.bot("random", 1).choose
    while not game.over:
        game.apply(staff.choose(game) if game.decision.side == side else other(game))
    assert game.result.winner == side


def test_the_same_seed_gives_the_same_choices_in_another_process_and_after_another_game():
    staff = wartable.bot("staff", 4)
    answers(wartable.new_game("showdown", seed=9), staff, 2)
    here = answers(wartable.new_game("showdown", seed=4), staff, 3)
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    there = subprocess.run([sys.executable, "-c", OPENING], env=environment, capture_output=True, text=True, check=True)
    assert there.stdout.split() == here


def test_the_seed_varies_the_set_up():
    def set_up(seed):
        game, staff = wartable.new_game("showdown", seed=1), wartable.bot("staff", seed)
        while game.state.phase == "setup":
            game.apply(staff.choose(game))
        return game.state.at

    assert set_up(1) != set_up(2)


def test_it_never_reads_the_enemys_secrets():
    """It is handed two worlds that differ in all that its side cannot see, at every question of three turns."""
    game, staffs, differed = wartable.new_game("showdown", seed=2), (Staff(2), Staff(2)), 0
    while not game.over and game.state.turn < 4:
        twins = [game.fair_copy(game.decision.side, seed) for seed in (1, 5)]
        one, other = (str(staff.choose(twin)) for staff, twin in zip(staffs, twins, strict=True))
        assert one == other
        differed += secrets.face_down(twins[0].state, "India") != secrets.face_down(twins[1].state, "India")
        game.apply(one)
    assert differed


def test_a_plan_is_dropped_when_the_position_is_not_the_one_it_expected():
    table = position(
        "PA-BDE1 0910, PA-ARM1 1010, IN-INF1 1919",
        ground={"0814": "clear town", "1214": "clear town"},
        turn=6,
        phasing="Pakistan",
    )
    game, staff = table.game, wartable.bot("staff", 1)
    table.do("end")
    first = str(staff.choose(game))
    game.apply(first)
    goal = str(staff.choose(game))
    game.undo()
    table.do("unit:PA-BDE1" if first == "unit:PA-ARM1" else "unit:PA-ARM1", goal)
    answers(game, staff, 7)
    assert game.result.winner == "Pakistan"


@pytest.mark.parametrize("seed", range(6))
def test_a_fresh_staff_takes_over_at_any_question_of_an_odd_position(seed):
    random = Random(seed)
    hexes = [f"{line:02}{place:02}" for line in range(7, 14) for place in range(9, 16)]
    ids = ["IN-ARM1", "IN-INF1", "IN-INF2", "IN-MTN1", "IN-ENG1", "IN-SAM1", "IN-CDO1"]
    ids += ["PA-ARM1", "PA-INF1", "PA-GAR1", "PA-SAM1", "PA-MAR1"]
    random.shuffle(hexes)
    units = ", ".join(f"{id} {hexes.pop()}" for id in random.sample(ids, random.randint(2, len(ids))))
    kinds = ["city", "clear town", "mountain", "sea", "clear cease_fire", "clear fortification", "jungle"]
    ground = {hex: random.choice(kinds) for hex in hexes[: 4 * seed]}
    table = position(
        units,
        "markers",
        ground=ground,
        sides={"1010-1011": "river road", "0911-0912": "cliff"},
        allotments=((6, 6),) * 3,
        released=seed % 2 == 0,
    )
    game, chance = table.game, wartable.bot("random", seed)
    for _ in range(3000):
        if game.over:
            break
        game.apply((chance if random.random() < 0.3 else wartable.bot("staff", seed)).choose(game))
    assert game.over
