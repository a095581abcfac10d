"""The arrays are made straight from the state, so they are held against what the board shows."""

import numpy as np
import pytest

from tests.envs.episodes import MELEES, SCENARIOS, length, questions
from wartable.envs.pettingzoo import env


class Seen:
    def __init__(self, table, side):
        observation, self.layout = table.observe(side), table.layout
        assert table.observation_space(side).contains(observation)
        self.parts = self.layout.split(observation["observation"])

    def unit(self, id, feature):
        return self.parts["units"][self.layout.units.index(id), self.layout.features.index(feature)]

    def units(self, feature):
        column = self.parts["units"][:, self.layout.features.index(feature)]
        return {self.layout.units[slot] for slot in np.flatnonzero(column)}

    def figure(self, name):
        return self.parts["figures"][self.layout.figures.index(name)]

    def plane(self, name):
        return self.parts["planes"][self.layout.planes.index(name)]

    def hexes(self, name):
        origin, plane = self.layout.origin, self.plane(name)
        return {f"{a + origin[0]:02d}{b + origin[1]:02d}": plane[a, b] for a, b in np.argwhere(plane)}


def check_against_the_board(table):
    game, side = table.game, table.agent_selection
    seen, position = Seen(table, side), game.rules.position(game.state, side)
    board, prompt = game.rules.board_in(game.state), game.rules.prompt(game.state, game.decision)
    assert seen.figure(f"phase {game.rules.progress(game.state)[1]}") == seen.figure(f"question {prompt.kind}") == 1
    assert seen.units("own") == {counter.id for counter in position.counters if counter.side == side}
    if prompt.counter and prompt.asks_for != "picks" and prompt.kind != "landing":  # where the board shows the ship
        assert prompt.counter in seen.units("in hand"), prompt.kind
    if any(pick.answer for pick in prompt.picks):
        assert seen.units("in the group") == {pick.id for pick in prompt.picks if pick.on}
    if position.battle and position.battle.attackers and "attacking" in seen.layout.features:
        assert set(position.battle.attackers) <= seen.units("attacking")
    if top := board.tabletop:
        stands = [c for c in position.counters if c.stance.at and not c.stance.destroyed and c.box is None]
        for each in stands:
            spot = seen.unit(each.id, "x") * top.width, seen.unit(each.id, "y") * top.depth
            assert spot == pytest.approx(each.stance.at, abs=2)
        assert seen.units("pinned") == {c.id for c in position.counters if c.stance.pinned}
        assert seen.plane("own units").sum() == len(seen.units("own") & seen.units("on the map"))
    elif board.sheets:
        in_play = {cell.hex for sheet in board.sheets for cell in sheet.cells if cell.in_play}
        for whose, own in ("own", True), ("enemy", False):
            hexes = [c.hex for c in position.counters if c.hex in in_play and (c.side == side) == own]
            if "kind air" in seen.layout.features:  # the board shows a carrier's aircraft on the air display
                state, wings = game.state, seen.units("kind air") & seen.units("on the map")
                ships = [state.whereabouts(state.kit.unit_numbers[id]) for id in wings if seen.unit(id, "own") == own]
                hexes += [f"{hex:04d}" for hex in ships]
            assert seen.hexes(f"{whose} units") == {hex: hexes.count(hex) for hex in hexes}
        aims = {each.hex for goal in position.standing.goals if goal.side == side for each in goal.objectives}
        assert set(seen.hexes("own objectives")) == aims & in_play
        offered = {option.id[4:] for option in game.decision.options if option.id.startswith("hex:")}
        assert offered & in_play <= set(seen.hexes("offered"))


@pytest.mark.parametrize("case", SCENARIOS + MELEES, ids=str)
def test_an_observation_agrees_with_the_board(case):
    table, met = env(case.game, case.scenario, max_answers=length(200 if case in MELEES else 12)), set()
    for n, _ in enumerate(questions(table, 4)):
        if table.game.decision.kind not in met or n % 25 == 0:
            met.add(table.game.decision.kind)
            check_against_the_board(table)
    assert met


def test_terrain_objectives_and_strengths_are_where_the_map_has_them():
    table = env("showdown")
    table.reset(seed=1)
    for answer in "unit:PA-ARM1", "hex:3219":
        table.step(answer)
    india, pakistan = Seen(table, "India"), Seen(table, "Pakistan")
    assert "3219" in india.hexes("terrain city") and "3219" in india.hexes("country Pakistan")
    assert set(india.hexes("own objectives")) == {"2609", "3215", "3219", "4215", "4410"}
    assert india.hexes("own objectives") == pakistan.hexes("enemy objectives")
    assert india.hexes("enemy attack")["3219"] == pakistan.hexes("own attack")["3219"] == pytest.approx(0.8)


def test_a_tables_planes_follow_its_terrain_as_it_is_laid_out():
    table = env("ww3", "pick-up", {"terrain": "Blue"})
    for _ in questions(table, 2):
        if table.game.decision.kind == "terrain":
            break
    top = table.game.rules.board_in(table.game.state).tabletop
    before = Seen(table, "Blue").plane("terrain wood").copy()
    for patch in reversed(top.patches):
        table.step(f"remove:{patch.number}")
    assert top.patches and not Seen(table, "Blue").plane("terrain wood").any()
    table.step("add:wood:1200,900")
    wood = Seen(table, "Blue").plane("terrain wood")
    assert wood[1200 * 32 // top.width, 900 * 32 // top.depth] > 0.5 and wood.sum() < 20 and (wood != before).any()


def test_what_has_been_spelt_is_shown_to_the_speller_and_narrows_what_is_offered():
    table = env("showdown")
    table.reset(seed=1)
    table.step("unit:PA-ARM1")
    other = table.observe("India")["observation"]
    table.step(line := table.actions.names.index("hex 32.."))
    seen = Seen(table, "Pakistan")
    assert np.flatnonzero(seen.parts["spelt"]).tolist() == [line] and seen.units("in hand") == {"PA-ARM1"}
    assert {hex[:2] for hex in seen.hexes("offered")} == {"32"}
    assert np.array_equal(table.observe("India")["observation"], other) and not table.action_mask("India").any()


def test_without_planes_the_rest_is_the_same_and_a_batch_splits_too():
    whole, flat = env("ipw", "1971-east"), env("ipw", "1971-east", planes=False)
    for table in whole, flat:
        table.reset(seed=1)
    full, short = (table.observe(table.agent_selection)["observation"] for table in (whole, flat))
    assert len(short) < len(full) and np.array_equal(full[: len(short)], short) and not flat.layout.planes
    assert whole.layout.split(np.stack([full] * 3))["planes"].shape == (3, *whole.layout.shapes["planes"])


def test_changing_an_observation_does_not_change_the_next():
    table = env("showdown")
    table.reset(seed=1)
    first = table.observe("India")["observation"]
    kept = first.copy()
    first[:] = 7
    assert np.array_equal(table.observe("India")["observation"], kept)
