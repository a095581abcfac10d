"""The quick ways of listing options give what asking about every piece and every place would."""

from random import Random

import pytest

import wartable
from wartable.games.taiwan.rules import (
    boarding,
    combat,
    helicopters,
    landings,
    lifts,
    marches,
    movement,
    readiness,
    setup,
    ships,
    voyages,
)

GAMES = [("kaohsiung", 1, 500), ("kaohsiung", 2, 500), ("red-dragon", 1, 700), ("strategic", 1, 800)]


def has_a_move(state, unit):
    kit, kind = state.kit, state.kit.units[unit].kind
    fleet = kit.ships[kit.units[unit].side]
    if kind == "ship":
        loads = any(not boarding.cannot_board(state, other, unit) for other in kit.ground[state.actor])
        return bool(loads or ships.courses(state, unit) or any(landings.shores(state, n) for n in state.cargo(unit)))
    if kind == "helicopter":
        return bool(helicopters.rebasings(state, unit) or helicopters.decks(state, unit))
    if unit in state.aboard:
        return readiness.ships_move(state) and any(not landings.no_landing(state, unit, place) for place in kit.options)
    flights = [mode for mode in lifts.MODES if not lifts.cannot_use(state, unit, mode)]
    berths = [ship for ship in fleet if not boarding.cannot_board(state, unit, ship)]
    return bool(marches.March(state, unit).ends() or berths or any(lifts.goals(state, unit, mode) for mode in flights))


def check_move(state, decision):
    ready = [unit for unit in state.kit.pieces[state.actor] if not readiness.idle(state, unit)]
    assert movement.movable(state) == [unit for unit in ready if has_a_move(state, unit)]
    troops = [unit for unit in ready if state.kit.units[unit].kind == "ground"]
    assert marches.reaches(state, troops) == {n: {state.at[n], *marches.March(state, n).costs} for n in troops}


def check_destination(state, decision):
    for mode in lifts.MODES:
        if not lifts.cannot_use(state, decision.about, mode):
            expected = [place for place in state.kit.options if not lifts.no_goal(state, decision.about, mode, place)]
            assert sorted(lifts.goals(state, decision.about, mode)) == sorted(expected)
            assert bool(decision.find(mode)) == bool(expected)


def check_lift(state, decision):
    side, here = decision.side, decision.about.origin
    for goal in (*state.kit.display.boxes, *state.kit.display.lands, state.kit.island.ports[0]):
        assert voyages.has_chain(state, side, here, goal) == bool(voyages.safest_chain(state, side, here, goal))


def check_attack(state, decision):
    assert sorted(combat.targets(state)) == sorted(p for p in state.kit.options if not combat.no_target(state, p))


def check_setup(state, decision):
    unplaced = [n for n in state.kit.forces.setup if not state.at[n] and state.kit.units[n].side == state.actor]
    assert {n for n in unplaced if setup.spots(state, n)} == {*setup.waiting(state, state.actor)} & {*unplaced}


CHECKS = {
    "move": check_move,
    "destination": check_destination,
    "lift": check_lift,
    "attack": check_attack,
    "setup": check_setup,
}


@pytest.mark.rule("taiwan", "S8.3-a", "S8.5-a", "S9.1-a")
@pytest.mark.parametrize(("scenario", "seed", "decisions"), GAMES)
def test_in_random_play(scenario, seed, decisions):
    game, random, checked = wartable.new_game("taiwan", scenario, seed=seed), Random(seed), set()
    for number in range(decisions):
        if game.over:
            break
        decision = game.decision
        if decision.kind in CHECKS and (number % 5 == 0 or decision.kind not in checked):
            CHECKS[decision.kind](game.state, decision)
            checked.add(decision.kind)
        game.apply(random.choice(decision.options))
    assert checked >= {"move", "destination", "setup"}
