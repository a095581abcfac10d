"""Each table and quick test gives what the long way round does."""

from itertools import product
from random import Random

import pytest

import wartable
from wartable.board.plane import cut, distance, drawn_back, path_length, step
from wartable.games.ww3.advice import routes
from wartable.games.ww3.advice.spots import cover_near
from wartable.games.ww3.ground import sight
from wartable.games.ww3.ground.terrain import Ground
from wartable.games.ww3.ground.walking import Bar, Fence, Pace
from wartable.games.ww3.rules import aiming, links, marches, movement, targets
from wartable.games.ww3.staff import plans
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.stakes import Stakes


@pytest.fixture(scope="module")
def melee():
    game, staff = wartable.new_game("ww3", seed=3), wartable.bot("staff", 3)
    while game.state.turn < 3:
        game.apply(staff.choose(game))
    return game.state


def standing(state):
    return [stand for stand in state.stands if stand.place == "table"]


def anywhere(random):
    return random.randrange(6000), random.randrange(6000)


def test_a_ground_that_has_been_asked_before_answers_as_a_new_one(melee):
    random, used = Random(1), melee.ground
    for a, b in [(anywhere(random), anywhere(random)) for _ in range(12)]:
        for gait, roads in product(("foot", "tracked", "wheeled_or_half_track"), (True, False)):
            new = Ground(used.layout, used.charts)
            assert used.stretches(a, b, gait, roads) == new.stretches(a, b, gait, roads)
        assert sight.sightline(used, a, b) == sight.sightline(new, a, b)
        assert cover_near(used, a, 3000, b) == cover_near(new, a, 3000, b)


def test_each_pace_has_its_own_steps(melee):
    used = routes.lattice(melee.ground, routes.COARSE)
    for gait, metres, roads in product(("foot", "tracked"), ((1500, 500), (1500, 250)), (True, False)):
        new, pace = routes.Lattice(melee.ground, routes.COARSE), Pace(gait, metres, "move-a", roads)
        assert used.search((2400, 2400), pace, 1) == new.search((2400, 2400), pace, 1)


def test_a_search_for_a_fenced_goal_stops_early_and_finds_the_same_way(melee, monkeypatch):
    random, pace, ground = Random(2), Pace("tracked", (6000, 2000), "move-a"), melee.ground
    grid, wishes = routes.lattice(ground, routes.COARSE), []
    for _ in range(40):
        enemies = [(random.randrange(6000), random.randrange(3500, 6000)) for _ in range(3)]
        wishes.append(((random.randrange(6000), 500), enemies[0], [Fence(at, 2250.5, Bar("", "")) for at in enemies]))

    def tried():
        looked = sum(len(grid.search(start, pace, 1, fences, goal)[0]) for start, goal, fences in wishes)
        return looked, [routes.route(ground, start, goal, pace, 1, fences) for start, goal, fences in wishes]

    quick = tried()
    monkeypatch.setattr(routes.Lattice, "_approach", lambda *_: -1e9)
    whole = tried()
    assert quick[1] == whole[1] and quick[0] < whole[0]


def test_drawing_back_is_cutting_again_and_again():
    random = Random(3)
    for _ in range(300):
        path = short = tuple((random.randrange(900), random.randrange(900)) for _ in range(random.choice((2, 3, 4))))
        centre = step(path[-1], random.randrange(360), random.randrange(249))
        while len(short) > 1 and distance(short[-1], centre) < 250:
            short = cut(short, path_length(short) - 30)
        assert drawn_back(path, 30, centre, 250) == short


@pytest.mark.rule("ww3", "move-b", "house-c")
def test_a_mover_makes_only_moves_that_the_rule_accepts_and_faces_the_nearest_enemy(melee):
    for stand in standing(melee):
        mover = movement.Mover(melee, stand, 1)
        for heading in range(0, 360, 10):
            if move := mover.towards((stand.at, step(stand.at, heading, 1500)))[0]:
                assert movement.judge(melee, stand, move.path[1:], None, 1) == move


@pytest.mark.rule("ww3", "move-a", "move-f")
def test_a_party_makes_only_marches_that_the_rule_accepts():
    game = wartable.new_game("ww3", seed=1)
    while game.decision.kind != "march":
        game.apply("end")
    state, found = game.state, 0
    for leader in links.leaders(state):
        party = marches.Party(state, link := links.usual_link(state, leader), leader.at)
        for heading, column in product(range(0, 360, 30), (False, True)):
            if march := party.towards((leader.at, step(leader.at, heading, 3000)), None, column)[0]:
                assert marches.judge(state, link, march.paths[0], None, column) == march
                found += 1
    assert found > 10


@pytest.mark.rule("ww3", "effect-b", "detection-e")
def test_the_quick_test_of_a_shot_turns_away_none_that_is_legal(melee):
    pairs = [(a, b) for a, b in product(standing(melee), repeat=2) if melee.side(a) != melee.side(b)]
    legal = [pair for pair in pairs if isinstance(targets.direct(melee, *pair, "B"), aiming.Aim)]
    passed = [pair for pair in pairs if targets.might_hit(melee, *pair)]
    assert legal and {*legal} <= {*passed} and len(passed) < len(pairs) / 2


def test_a_match_is_the_same_between_its_steps_and_nothing_beyond_its_horizon(melee):
    stakes = Stakes(melee, 0, plans.WARY)
    for stand in standing(melee)[::3]:
        for *_, pair, _ in Outlook(stakes, stand, stand.at)._matches[::3]:
            gaps = [*range(0, 6000, 470), *(edge + off for edge in pair.steps for off in (0, 1))]
            for gap, moved, cover in product(gaps, (False, True), ("", "hard")):
                outcome = pair.work_out(gap, moved, cover, cover, 0, 0)
                assert pair.at(gap, moved, cover, cover, 0, 0) == outcome
                assert gap <= pair.horizon or not any(outcome)
