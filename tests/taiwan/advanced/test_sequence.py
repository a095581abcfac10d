"""The advanced game's sequence of play, and the chart readings of the rulebook's examples."""

from itertools import groupby

import pytest

from tests.taiwan import positions
from tests.taiwan.advanced.skies import skies
from wartable.games.taiwan.rules import sequence

# The example, the chart and column, the die, its modifier, and the result.
READINGS = [
    ("21.6", "air_combat", "plus_1", 5, 0, "Ad/D"),
    ("21.6", "air_combat", "plus_1", 3, 0, "A"),
    ("21.6", "air_combat", "plus_1", 7, 0, "-"),
    ("21.6", "air_combat", "minus_1", 1, 1, "A"),
    ("21.6", "air_combat", "even", 7, 0, "-"),
    ("21.6", "air_combat", "plus_1", 5, 1, "Ad/D"),
    ("21.6", "air_combat", "plus_2", 8, 0, "-"),
    ("21.6", "air_combat", "plus_2", 1, -1, "X"),
    ("21.6", "air_combat", "plus_1", 0, 0, "X"),
    ("21.6", "air_combat", "even", 0, -1, "X"),
    ("21.7", "detection", "8", 4, 3, "D"),
    ("21.7", "sam", "8", 1, 6, "plus_1"),
    ("21.7", "aaa", "3", 5, 0, "plus_1"),
    ("21.7", "aaa", "3", 1, 0, "A"),
    ("21.7", "strike", "5", 2, -1, "2"),
    ("21.7", "strike", "5", 7, -2, "1"),
    ("21.8", "air_combat", "even", 2, 1, "A"),
    ("21.8", "air_combat", "even", 6, 0, "-"),
    ("21.8", "air_combat", "even", 7, 1, "-"),
    ("21.8", "air_combat", "even", 5, 0, "Ad/D"),
    ("21.8", "air_combat", "plus_1", 8, -2, "Ad/D"),
    ("21.8", "air_combat", "even", 2, -1, "DA"),
    ("21.9", "sam", "5_to_6", 5, 0, "plus_1"),
    ("21.9", "aaa", "0_to_1", 2, 0, "plus_1"),
    ("21.9", "strike", "3", 3, -1, "1"),
    ("21.10", "detection", "local", 2, 1, "D"),
    ("21.10", "detection", "local", 5, -1, "-"),
    ("21.10", "aaa", "local", 0, 0, "A"),
]
SEGMENTS = [
    *("initiative_movement", "initiative_combat", "elite_reaction", "exploitation_movement", "exploitation_combat"),
    *("reaction_movement", "reaction_combat", "basic_movement", "basic_combat", "second_movement", "second_combat"),
]


def turn(monkeypatch, **more):
    """The steps that are played in turn 2."""
    played, announce = [], sequence._announce

    def noting(state, step):
        played.append((state.turn, step))
        announce(state, step)

    monkeypatch.setattr(sequence, "_announce", noting)
    t = skies("", "weather", fixed_seas=False, **more)
    while t.state.turn == 2:
        t.pass_once()
    return [step for step, _ in groupby(step for number, step in played if number == 2)]


def phases(steps):
    return [phase for phase, _ in groupby(step.phase for step in steps)]


def in_order(steps, *ids):
    return [step.id for step in steps if step.id in ids] == [*ids]


def test_every_reading_of_a_chart_in_the_examples_holds():
    tables = skies("", "basic_movement").state.kit.tables
    assert [(*row[:-1], tables.read(row[1], row[3] + row[4], row[2])) for row in READINGS] == READINGS


@pytest.mark.rule("taiwan", "S16.0-a")
def test_the_phases_of_an_initiative_turn_and_of_a_contested_one(monkeypatch):
    only = ("First Special Operations", "Initiative Movement and Combat", "Second Strike", "Second Supply")
    every = [
        *("Weather", "Initiative", "Electronic Detection", only[0], "Air and Naval", "Second Special Operations"),
        *("First Strike", "First Supply", *only[1:], "Basic Movement and Combat", "Isolation and Surrender"),
        *("Reorganization", "Reinforcement and Replacement", "Victory Determination"),
    ]
    assert phases(turn(monkeypatch, initiative_turns=["PRC", "PRC"])) == every
    assert phases(turn(monkeypatch)) == [phase for phase in every if phase not in only]


@pytest.mark.rule("taiwan", "S16.1-a", "S16.1-b", "S16.3-a", "S16.4-a")
def test_the_order_within_the_phases(monkeypatch):
    steps = turn(monkeypatch)
    assert in_order(steps, "struck_bases", "sorties", "air_superiority", "submarines", "sea_control", "mine_clearing")
    assert in_order(steps, "mine_clearing", "naval_detection", "first_missiles")
    assert in_order(steps, "clearing", "air_recovery", "recovery", "track_repair", "markers", "repairs", "conversion")
    assert in_order(steps, "replacements", "arrivals", "ports")


@pytest.mark.rule("taiwan", "S14.0-a")
def test_there_are_no_air_points_and_ships_stay_in_the_enemys_inshore_box(monkeypatch):
    assert not {"air_points", "interdiction", "withdrawal"} & {step.id for step in turn(monkeypatch)}
    t = skies("PS sag strait", "basic_movement", fixed_seas=False, control={"taiwan-inshore": "Allies"})
    assert t.answer("inshore") in t.do("PS").options


@pytest.mark.rule("taiwan", "18.3.7-g", "18.3.7-x")
def test_res_nullius_has_no_combat_supply_or_replacements():
    state = positions.scenario("res-nullius").game.state
    state.turn, state.initiative = 2, "PRC"
    steps = [step for step in state.kit.procedures.turn if sequence.is_played(state, step)]
    assert phases(steps) == [
        *("Weather", "Initiative", "First Special Operations", "Air and Naval", "Second Special Operations"),
        *("First Strike", "Initiative Movement and Combat", "Second Strike", "Basic Movement and Combat"),
        *("Reorganization", "Reinforcement and Replacement", "Victory Determination"),
    ]
    assert [step.id for step in steps if step.id in SEGMENTS] == [id for id in SEGMENTS if "movement" in id]
    assert in_order(steps, "air_recovery", "recovery", "track_repair", "markers", "arrivals")
    assert not {"clearing", "repairs", "task_forces", "conversion", "replacements"} & {step.id for step in steps}
