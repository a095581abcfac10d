"""Whole games on maps and from positions that nobody has checked. WARTABLE_SOAK multiplies their number."""

import pytest

import wartable
from tests.grounds.lands import GAMES, SOAK, begun, blank, played, saved, scrambled, started, stock, wild
from wartable.ai.general import General
from wartable.ai.players import StaffPlayer
from wartable.games.ipw.rules.supply import Supply

LARGEST = 9 if SOAK == 1 else 20


def errors(drafter, draft):
    return [fault.text for fault in drafter.faults(draft) if not fault.warning]


@pytest.mark.parametrize("seed", range(SOAK))
@pytest.mark.parametrize("game", GAMES)
def test_the_staff_plays_the_starter_of_any_map_to_the_end(game, seed):
    draft = stock(game).starter([wild(game, seed, LARGEST)])
    assert errors(stock(game), draft) == []
    setup = saved(stock(game), draft)
    assert [*setup.rules.slips()] == []
    assert setup.rules.board().sheets[0].relief == ""
    match = begun(setup, seed)
    placed = {
        counter["side"] for counter in match.view(None)["position"]["counters"] if counter["hex"] or counter["box"]
    }
    assert placed == {*match.title.sides}
    played(match, seed=seed)
    assert match.result


# The seeds that once found a fault: a unit that moves only when broken, and a lone depot under attack.
POSITIONS = [("showdown", "invasion", 1), ("ipw", "1965", 14), ("taiwan", "kaohsiung", 2), ("taiwan", "tactical", 34)]
POSITIONS += [(game, name, 100 + n) for game, name, _ in POSITIONS for n in range(5 * (SOAK - 1))]


@pytest.mark.parametrize(("game", "scenario", "seed"), POSITIONS)
def test_whatever_the_editor_allows_can_be_played_to_the_end(game, scenario, seed):
    match = begun(saved(*scrambled(game, scenario, seed)), seed)
    played(match, seed=seed)
    assert match.result
    assert match.log()


@pytest.mark.parametrize("game", GAMES)
def test_the_general_needs_no_fallback_on_another_map(game):
    draft = stock(game).starter([blank(game, 6, 4)])
    draft.settings["turns"] = 1 if SOAK == 1 else 4
    match, general = begun(saved(stock(game), draft)), General(1, StaffPlayer(1), effort=20, seconds=600)
    while not match.over:
        match.apply(general.choose(match))
    assert general.fallbacks == []


@pytest.mark.parametrize("seed", range(2, 2 + 3 * SOAK))
def test_the_starter_has_every_unit_in_supply(seed):
    state = begun(started("ipw", wild("ipw", seed, 16))).state
    supply, on_the_map = Supply(state), [unit for unit, place in enumerate(state.at) if place > 100]
    assert len(on_the_map) > 8
    assert [state.kit.units[unit].id for unit in on_the_map if not supply.has(unit)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_adds_nothing_to_a_map_that_lacks_nothing(game):
    sheets = stock(game).draft().sheets
    assert stock(game).starter(sheets).sheets == sheets


@pytest.mark.parametrize("game", GAMES)
def test_a_map_too_small_for_a_game_says_what_it_needs(game):
    with pytest.raises(wartable.BadFile, match=r"The map needs .*land"):
        stock(game).starter([blank(game, 1, 1)])
