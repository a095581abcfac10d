"""What is kept or tabulated for speed, against the same thing worked out plainly."""

from random import Random

import pytest

import wartable
from tests.showdown.positions import position
from wartable.ai.fields import backwards, flood
from wartable.board import grid
from wartable.board.reach import MAX_BUDGET, quick_search, search
from wartable.games.showdown.rules.outlets import HELD, movable
from wartable.games.showdown.rules.reach import Reach, fresh_move, steps_for, zone_toll
from wartable.games.showdown.staff import Staff
from wartable.games.showdown.staff.atlas import MEAN_DIE, atlas_for
from wartable.games.showdown.staff.briefing import brief
from wartable.games.showdown.staff.fields import FAR, LONGEST, Flood
from wartable.games.showdown.staff.ground import Ground
from wartable.games.showdown.staff.roads import tolls_for
from wartable.games.showdown.staff.stakes import Stakes
from wartable.games.showdown.staff.weights import Weights


def moments(game, seed):
    random = Random(seed)
    while not game.over:
        yield game
        game.apply(random.choice(game.decision.options))


@pytest.fixture(scope="module")
def scarred():
    """A position with blown and temporary bridges, and irradiated hexes."""
    games = (game for seed in range(20) for game in moments(wartable.new_game("showdown", seed=seed), seed))
    state = next(game for game in games if game.state.blown and game.state.temporary and not game.state.move).state
    state.irradiated = tuple(hex for hex in (3017, 3517, 4220) if hex not in state.index.occupant)
    return state


@pytest.mark.rule("showdown", "5.2-i")
def test_the_kept_list_of_free_units_is_that_of_a_full_search_in_a_traffic_jam():
    units = (
        "IN-INF1 1012, IN-INF2 1013, IN-INF3 1014, IN-INF4 1015, IN-MTN1 1016, IN-ARM1 1018, PA-INF1 1009, PA-ARM1 1005"
    )
    ground = dict.fromkeys(("1011", "1013", "1014", "1015"), "mountain")
    opening = position(units, lines=(10, 10), ground=ground, sides={"1010-1011": "river road"}).game
    freed = stuck = 0
    for seed in range(8):
        last = None
        for game in moments(opening.clone(), seed):
            state = game.state
            if game.decision.kind == "move":
                army = (state.kit.armies if state.phase == "movement" else state.kit.mobiles)[state.phasing]
                waiting = [unit for unit in army if state.at[unit] and not state.status[unit] & HELD]
                able = [unit for unit in waiting if Reach(state, fresh_move(state, unit)).destinations()]
                assert movable(state) == movable(game.clone().state) == able
                if state.moves_begun:
                    freed += bool({*able} - last)
                    stuck += bool(last.intersection(waiting) - {*able})
                last = {*able}
    assert freed and stuck


def test_the_quick_search_is_the_plain_one(scarred):
    for unit in (unit for unit, hex in enumerate(scarred.at) if hex):
        move, counter = fresh_move(scarred, unit), scarred.kit.units[unit]
        hazards, toll = scarred.index.hazards[counter.side], zone_toll(scarred, unit)
        terms = steps_for(scarred, unit), move.hex, move.left, hazards, toll, not counter.mobile
        costs, came_from = quick_search(*terms)
        assert ({hex: costs[hex] for hex in scarred.kit.hexes if costs[hex] <= move.left}, came_from) == search(*terms)


def test_no_unit_gets_to_the_cease_fire_line_for_less_than_the_table_says(scarred):
    going, open_ground = scarred.kit.going, bytearray(scarred.kit.going.size)
    for unit, hex in enumerate(scarred.at):
        if hex:
            costs, _ = quick_search(steps_for(scarred, unit), hex, MAX_BUDGET, open_ground, 0, False)
            assert going.to_gates()[hex] <= min(costs[gateway] for gateway in going.gates)
    assert max(going.to_gates().values()) > 12


@pytest.mark.parametrize("toward", [False, True])
@pytest.mark.parametrize("id", ["IN-ARM1", "IN-MTN1", "PA-INF10"])
def test_a_batch_of_fields_is_the_same_as_one_flood_for_each(scarred, id, toward):
    kit, atlas, unit = scarred.kit, atlas_for(scarred.kit), scarred.kit.unit_numbers[id]
    dearest, exits = atlas.gaits[unit][scarred.steps[unit]][1], steps_for(scarred, unit)
    steps = [()] * kit.going.size
    for hex in kit.hexes:
        gates = [gate for gate in kit.going.gates.get(hex, ()) if gate not in scarred.irradiated]
        steps[hex] = [(near, cost) for near, cost in exits[hex] if cost <= dearest]
        steps[hex] += [(gate, min(MEAN_DIE, dearest - 1)) for gate in gates]
    tolls, starts = tolls_for(scarred.index.hazards[scarred.side_of(unit)], 2, 6), [[2301], [3219, 4221], [4630]]
    fields = atlas.lattice.floods([Flood(atlas.ways(scarred, unit, toward), hexes) for hexes in starts], [tolls])
    for hexes, field in zip(starts, fields, strict=True):
        plain = flood(backwards(steps) if toward else steps, hexes, tolls)
        assert [field[hex] for hex in kit.hexes] == [
            plain[hex] if plain[hex] + tolls[hex] < LONGEST else FAR for hex in kit.hexes
        ]
    assert sum(cost < FAR for cost in fields[1]) > 200


def test_the_tables_of_distance_are_the_grids(scarred):
    for centre in (2301, 3219, 3320, 4630):
        table = atlas_for(scarred.kit).distances(centre)
        assert all(table[hex] == grid.distance(centre, hex) for hex in scarred.kit.hexes)
        for radius in (0, 1, 2):
            near = [hex for hex in scarred.kit.hexes if table[hex] <= radius]
            assert scarred.kit.discs(radius)[centre] == sum(scarred.kit.bits[hex] for hex in near)


def test_the_best_hex_is_found_without_judging_the_danger_in_all(scarred):
    ground = Ground(Stakes(scarred, "India", Weights()))
    for unit in ground.stakes.ours:
        hexes = Reach(scarred, fresh_move(scarred, unit)).hexes(scarred.at[unit])
        outlook = ground.outlook(unit, hexes)
        assert outlook.value(outlook.best()) == max(map(outlook.value, hexes))


def test_an_enemy_threatens_the_hexes_beside_those_that_it_can_reach():
    state = position("IN-INF1 1016, PA-INF1 1005", lines=(10, 10)).game.state
    danger = Ground(Stakes(state, "India", Weights())).danger
    move = state.face(state.kit.unit_numbers["PA-INF1"]).move
    assert [hex for hex in range(1005, 1020) if danger.exposed(hex)] == list(range(1005, 1007 + move))


def test_a_briefing_outlasts_a_move_but_not_a_change_of_phase_or_of_position():
    def briefing(table, last=None):
        return brief(Stakes(table.game.state, "India", Weights()), last)

    units, city = "IN-ARM1 1016, IN-INF1 1216, PA-INF1 ", {"1005": "city"}
    table = position(units + "1005", ground=city)
    first = briefing(table)
    assert briefing(table.do("unit:IN-INF1", "hex:1215"), first) is first
    assert briefing(position(units + "1006", ground=city), first).aims is not first.aims
    assert briefing(table.do("end"), first).aims is not first.aims


def test_a_staff_that_remembers_odds_fights_as_a_fresh_one_does():
    game, staff, asked = wartable.new_game("showdown", seed=3), Staff(3), 0
    while game.state.turn < 3:
        answer = staff.choose(game)
        if game.state.phase not in ("movement", "mobile_movement"):
            asked += game.decision.kind == "support"
            assert Staff(3).choose(game) == answer
        game.apply(answer)
    assert asked > 10
