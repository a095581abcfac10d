"""A scenario or a position that goes through the editor unchanged is the same game."""

import pytest

from tests.grounds.lands import GAMES, SOAK, begun, drafter_of, played, saved, stock, through_a_browser
from wartable.engine import registry
from wartable.engine.map_drafts import pack_files

SCENARIOS = [(game, name) for game in GAMES for name in registry.title(game).scenarios]
# What a file does not state: the log's headings, whose go it is in the set-up, and the middle of a step.
UNSTATED = {
    "showdown": {"result", "announced", "placements", "automatic", "handpicked"},
    "ipw": {"result", "announced", "passed", "by_default", "offered"},
    "taiwan": {"result", "announced", "sorties", "orders", "hits", "engagements"},
}


def differences(a, b):
    return {name for name in a.__struct_fields__ if getattr(a, name) != getattr(b, name)}


@pytest.mark.parametrize(("game", "name"), SCENARIOS)
def test_a_stock_scenario_saved_unchanged_is_the_same_game(game, name):
    drafter = stock(game, name)
    draft = through_a_browser(drafter.draft())
    assert drafter.faults(draft) == []
    assert [counter.id for counter in drafter.appearance(draft).counters] == [unit.id for unit in draft.units]
    assert [*pack_files(drafter, draft, "new")] == ["scenarios/new.toml"]
    theirs, ours = begun(drafter.setup), begun(saved(drafter, draft))
    assert ours.state == theirs.state
    assert ours.rules.board().house == theirs.rules.board().house
    answers = 40 if SOAK == 1 else 300 * SOAK
    bot = "random" if SOAK == 1 else "staff"
    assert played(ours, bot, answers) == played(theirs, bot, answers)
    assert ours.state == theirs.state
    assert [line.text for line in ours.log()] == [line.text for line in theirs.log()]


def test_only_a_unit_that_is_moved_becomes_the_owners():
    drafter = stock("ipw", "1971-east")
    draft = through_a_browser(drafter.draft())
    before = {unit.id: unit.provenance for unit in drafter.setup.rules.kit.units}
    moved = next(unit for unit in draft.units if before[unit.id] == "house" and not unit.turn)
    moved.turn = 2
    assert {unit.id: unit.provenance for unit in saved(drafter, draft).rules.kit.units} == before | {moved.id: "owner"}


POSITIONS = [
    ("showdown", "invasion", {}, 900),
    ("ipw", "1971-east", {}, 200),
    ("ipw", "1990c", {"air_campaign": True}, 150),
    ("taiwan", "kaohsiung", {}, 250),
    ("taiwan", "tactical", {}, 300),
]


@pytest.mark.parametrize(("game", "name", "options", "answers"), POSITIONS)
def test_a_position_is_stated_as_it_stands(game, name, options, answers):
    setup = registry.setup(game, name, options)
    drafter, source = drafter_of(setup), begun(setup)
    played(source, "random" if SOAK == 1 else "staff", answers * SOAK)
    acts = source.loop.act.from_start(0)
    for act in acts[:: -len(acts) // (2 * SOAK)]:
        again = saved(drafter, drafter.draft_at(act.before))
        assert differences(again.rules.start(), act.before) <= UNSTATED[game]
        onward = begun(again)
        assert len(played(onward, "random", 10)) == 10 or onward.over
