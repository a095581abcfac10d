"""Each quick way of finding something, against the plain way."""

from random import Random

import pytest

import wartable
from tests.ipw.positions import SPARE, position
from tests.ipw.skies import BOTH_MAPS, modern
from wartable.board import grid
from wartable.board.reach import path_to, search
from wartable.games.ipw.boxes import CENTRAL_INDIA, FAR_EAST, USSR
from wartable.games.ipw.kit import masks
from wartable.games.ipw.kit.going import air_steps
from wartable.games.ipw.kit.ranges import Airspace
from wartable.games.ipw.rules import combat, flight, movement, movers, supply
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.staff import Staff, answers, prices
from wartable.games.ipw.staff.atlas import atlas_for


@pytest.mark.parametrize("size", [0, 1, 30, 400])
def test_a_mask_holds_its_hexes_and_finds_their_neighbours(size):
    hexes = sorted(Random(size).sample(range(202, 9800), size))
    mask = masks.mask_of(hexes)
    assert masks.places_in(mask) == hexes
    assert masks.places_in(masks.around(mask)) == sorted({near for hex in hexes for near in grid.around(hex)})


@pytest.mark.parametrize("confined", [False, True])
def test_ranges_and_routes_are_those_of_a_search_hex_by_hex(confined):
    theatre, random = wartable.new_game("ipw", "1971", seed=1).state.kit.theatre, Random(1)
    barred = theatre.beyond_kashmir["India"] if confined else frozenset()
    boxes = bytearray(theatre.size)
    boxes[CENTRAL_INDIA] = boxes[USSR] = 1
    for start in (CENTRAL_INDIA, USSR, FAR_EAST, theatre.north_edge[3], *random.sample(theatre.airfields, 12)):
        guns, radius = tuple(random.sample(theatre.land, 20)), random.choice((6, 14, 25))
        costs, came_from = search(air_steps(theatre, barred, guns), start, radius, boxes, 0, True)
        air = Airspace(theatre, barred, guns)
        assert dict(found := air.range(start, radius)) == costs
        for goal in (*sorted(costs)[:2], *random.choices(sorted(costs), k=4)):
            assert list(air.path(found, start, goal)) == path_to(goal, came_from)


def test_every_hex_that_supply_reaches_has_a_line_step_by_step_to_a_source():
    state = wartable.new_game("ipw", "1965", seed=1).state
    network = supply.network(state, "India")
    lines = [network.line(hex) for hex in state.kit.theatre.land if network.reaches(hex)]
    assert 100 < len(lines) < len(state.kit.theatre.land)
    assert all(line[-1] in network.sources and {*map(grid.distance, line, line[1:])} <= {1} for line in lines)


def has_somewhere_to_go(state, unit):
    if state.kit.units[unit].aircraft:
        return bool(movement.flights(state, flight.Sortie(state, unit)))
    return bool(Reach(state, unit).modes)


@pytest.mark.parametrize(("scenario", "turns"), [("1965", 3), ("1971-east", 2), ("1990c", 1)])
def test_the_units_and_targets_that_are_listed_are_those_that_a_full_search_finds(scenario, turns):
    compare_at_random(wartable.new_game("ipw", scenario, seed=1), Random(1), turns)


def compare_at_random(game, random, turns):
    while (state := game.state).turn <= turns:
        decision, forces = game.decision, state.kit.forces
        if decision.kind in ("move", "react") and random.random() < 0.5:
            able = [n for n in forces[decision.side] if movers.ready(state, n) and has_somewhere_to_go(state, n)]
            assert movers.movable(state, decision.side) == able
            beside = {hex for unit in state.kit.armies[state.phasing] for hex in combat.targets_of(state, unit)}
            assert combat.targets(state) == sorted(beside)
        game.apply(random.choice(decision.options))


@pytest.mark.rule("ipw", "5.2-a")
def test_a_unit_that_the_enemy_shuts_in_is_no_longer_listed():
    state = position(f"I1 inf_div 0101, P1 inf_div 0102, P2 inf_div 0201, P3 inf_div 0808, {SPARE}").game.state
    shut_in, plug = state.kit.unit_numbers["I1"], state.kit.unit_numbers["P3"]
    for unit in state.kit.armies["Pakistan"]:
        state.turn_over(unit)
    assert shut_in in movers.movable(state, "India")
    state.place(plug, 202)
    assert shut_in not in movers.movable(state, "India")


def test_any_number_of_units_beside_a_hex_leave_it_open_and_their_zone_goes_with_the_last():
    state = position(", ".join(f"P{n} inf_bde 1010" for n in range(10, 150)) + f", {SPARE}").game.state
    assert state.index.hazards["India"][1011] == 1
    for unit in state.index.stacks[1010]:
        assert state.in_enemy_zone(1011, "India")
        state.turn_over(unit)
    assert not state.in_enemy_zone(1011, "India")


def test_the_staff_chooses_alike_with_and_without_what_it_has_kept():
    def play(forget):
        game, given = wartable.new_game("ipw", "1971-east", seed=5), []
        staff, atlas = Staff(5), atlas_for(game.state.kit.theatre)
        while game.state.turn < 3:
            if forget:
                for kept in (answers._worked_out, prices.prices_at, atlas.cover, atlas.approach, movers._known):
                    kept.cache_clear()
                supply._network.cache_clear()
            given.append(staff.choose(game).id)
            game.apply(given[-1])
        return given

    assert play(forget=True) == play(forget=False) == play(forget=False)


@pytest.mark.rule("ipw", "5.0-a", "5.6-b", "7.4-d", "8.0-a")
@pytest.mark.parametrize("seed", range(3))
def test_so_they_are_in_a_crowd_of_every_kind_of_unit(seed):
    india = "I1 inf_div 1005 broken, I2 arm_div 1104, I3 para_bde 1205, I4 air_supply 1210, I5 heli_90 1305"
    boxes = "I6 marine_bde central_india, I7 gnat central_india, I8 gnat 1208, R1 su_tank ussr, U1 us_mech far_east"
    pakistan = "P1 inf_div 1105, P2 ad_2 0905, P3 guerrilla 1007, P4 heli_90 0906, P5 f7 0508, U2 us_task_force 0214"
    compare_at_random(modern(f"{india}, {boxes}, {pakistan}", maps=BOTH_MAPS).game, Random(seed), 1)


@pytest.mark.rule("ipw", "8.0-a", "8.1-d", "SCN-a")
def test_a_hex_that_is_no_target_has_no_land_attackers_though_aircraft_may_be_over_it():
    units = "I1 inf_div 0905, I2 inf_div 0910, I3 canberra 1005 from:1210, P1 inf_div 0805, P2 inf_div 0906"
    state = position(f"{units}, P3 inf_div 0911", "combat", resolved=["0906"], kashmir_only_until=1).game.state
    found = [state.kit.ids(combat.attackers_for(state, hex)) for hex in (805, 906, 1005, 911)]
    assert found == [[], [], ["I3"], ["I2"]]
