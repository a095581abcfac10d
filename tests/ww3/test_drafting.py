"""World War 3 in the editor: what is drafted is what is played."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

import wartable
from tests.conformance.playouts import POSITIONS
from wartable.engine import registry
from wartable.engine.beginnings import moment
from wartable.engine.drafts import Draft, DraftGroup, DraftPatch, DraftUnit
from wartable.engine.game import Game
from wartable.engine.rules import Scenario
from wartable.errors import WartableError
from wartable.games.ww3 import WW3
from wartable.games.ww3.drafting import Ww3Drafter
from wartable.games.ww3.state import NOWHERE


def drafter_of(scenario="crossroads"):
    return Ww3Drafter(registry.setup("ww3", scenario))


def saved(drafter, draft):
    """The setup of a draft that has been to a browser and back."""
    draft = msgspec.json.decode(msgspec.json.encode(draft), type=Draft)
    text = drafter.files(draft, "mine")["scenarios/mine.toml"]
    return type(drafter.setup)(WW3, WW3.pack, Scenario("mine", text), registry.options(WW3, {}))


def placed(draft, id, at, **changes):
    draft.units = [replace(unit, at=at, **changes) if unit.id == id else unit for unit in draft.units]


@pytest.mark.parametrize("scenario", [*WW3.scenarios, POSITIONS / "ww3-melee.toml"], ids=lambda name: str(name)[-14:])
def test_a_scenario_that_is_saved_unchanged_gives_the_same_game(scenario):
    drafter = drafter_of(scenario)
    was, now = drafter.setup.rules, saved(drafter, drafter.draft()).rules
    assert now.start() == was.start()
    assert (now.kit.terms, now.scenario_title) == (was.kit.terms, was.scenario_title)


def test_a_diced_table_that_is_edited_keeps_the_rest_of_its_terrain():
    drafter = drafter_of("sinai")
    draft, was = drafter.draft(), drafter.setup.rules.start().layout
    del draft.table.patches[0]
    assert saved(drafter, draft).rules.start().layout == replace(was, features=was.features[1:])


def tidied(state):
    """A stand that is not on the table keeps no point in a scenario."""
    stands = [each if each.place in ("table", "destroyed") else replace(each, at=NOWHERE) for each in state.stands]
    return replace(state, stands=stands, armies=[replace(army, home="") for army in state.armies])


@pytest.mark.parametrize(("scenario", "answers"), [(POSITIONS / "ww3-melee.toml", 120), ("sinai", 60)], ids=str)
def test_any_position_between_acts_comes_back_as_it_was(scenario, answers):
    game, random, checked = wartable.new_game("ww3", scenario, 1), Random(1), 0
    drafter = Ww3Drafter(game.loop.setup)
    for n in range(answers):
        if not game.over and game.state.turn and n % 6 == 0:
            state = moment(game, None, None).checkpoint()
            assert tidied(saved(drafter, drafter.draft_at(state)).rules.start()) == tidied(state)
            checked += 1
        if not game.over:
            game.apply(random.choice(game.decision.options))
    assert checked > 5


def test_a_new_battle_is_drawn_placed_and_played():
    drafter = drafter_of("sinai")
    draft = drafter.starter([])
    assert Game.begin(saved(drafter, draft), 1).decision.kind == "deploy"
    draft.settings |= {"turn": 3, "turns": 5, "width": 9000, "title": 'A "quoted"\nname'}
    draft.table.patches.append(DraftPatch("rise", (4000, 3000), 700, 400, 30))
    draft.table.roads.append([(0, 2000), (9000, 2000)])
    draft.groups.append(DraftGroup("new", "Red", {"grade": "A"}))
    draft.units.append(DraftUnit("R9", "Red/t80u", at=(8000, 4000), facing=250, group="new"))
    assert [fault.warning for fault in drafter.faults(draft)] == [True]

    game = Game.begin(saved(drafter, draft), 1)
    state, tank = game.state, game.state.stands[-1]
    assert (state.turn, game.rules.kit.terms.rounds, game.rules.scenario_title) == (3, 5, 'A "quoted"\nname')
    assert (state.name(tank), tank.at, tank.facing, state.group(tank).grade) == ("T80U R9", (8000, 4000), 250, "A")
    assert {stand.place for stand in state.stands} == {"table", "carried"}
    assert [(each.kind, each.levels, each.angle) for each in state.layout.features] == [("rise", 1, 30)]

    shown, templates = drafter.appearance(draft), drafter.palette().templates
    assert {counter.id for counter in shown.counters} == {unit.id for unit in draft.units}
    assert {each.counter.stance.kind for each in templates} <= set(shown.tabletop.kinds)


def test_placing_one_stand_lines_up_the_rest_round_it_with_the_defenders_works():
    drafter = drafter_of("sinai")
    draft, usual = drafter.draft(), wartable.new_game("ww3", "sinai", 1).state.stands[1]
    placed(draft, "B1-01", usual.at)
    state = saved(drafter, draft).rules.start()
    assert state.stands[0].at == usual.at != state.stands[1].at
    assert (len(state.obstacles), sum(stand.dug_in for stand in state.stands)) == (6, 12)


@pytest.mark.parametrize(
    ("edit", "words", "unit"),
    [
        (lambda draft: [placed(draft, id, (900, 900)) for id in ("B1-01", "B1-02")], "cannot stand there", "B1-01"),
        (lambda draft: placed(draft, "B1-01", (7000, 900)), "cannot stand there", "B1-01"),
        (lambda draft: placed(draft, "B1-02", None, values={"carrier": "R1-01"}), "not in its group", "B1-02"),
        (lambda draft: placed(draft, "B1-02", None, template="Blue/zeppelin"), "no type called", "B1-02"),
        (lambda draft: draft.units.append(DraftUnit("B9", "Blue/m1", group="B1")), "13 stands", "B9"),
        (lambda draft: draft.units.__delitem__(slice(12, None)), "Red has no stands", None),
        (lambda draft: draft.settings.update(red_obstacles=2), "not the defender", None),
    ],
)
def test_a_fault_is_pointed_at_and_the_draft_is_still_drawn(edit, words, unit):
    drafter = drafter_of()
    edit(draft := drafter.draft())
    fault = next(fault for fault in drafter.faults(draft) if not fault.warning)
    assert words in fault.text and fault.unit == unit
    assert len(drafter.appearance(draft).counters) == len(draft.units)
    with pytest.raises(WartableError, match=words):
        drafter.files(draft, "mine")


def test_values_of_any_kind_give_a_scenario_or_a_refusal():
    drafter, random = drafter_of(), Random(1)
    palette, opened = drafter.palette(), 0
    odd = [None, True, -5, 2, 10**12, "", "Red", "B1-05", "destroyed", "x" * 99, [], ["pinned", "mobile", "?"]]
    for _ in range(40):
        draft = drafter.draft()
        draft.settings[random.choice(palette.settings).id] = random.choice(odd)
        random.choice(draft.units).values[random.choice(palette.unit_details).id] = random.choice(odd)
        random.choice(draft.groups).values[random.choice(palette.group_details).id] = random.choice(odd)
        draft.table.patches.append(DraftPatch("H", (random.randint(-9000, 9000), 0), random.randint(-9, 900), 0))
        drafter.appearance(draft)
        try:
            Game.begin(saved(drafter, draft), 1)
            opened += 1
        except WartableError as error:
            assert "code failed" not in str(error) or "BadFile" in str(error)
    assert opened > 20
