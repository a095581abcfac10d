"""One suite for every scenario of every game. WARTABLE_SOAK=N runs it on N seeds instead of two."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.conformance.playouts import CASES, COMBAT_LINES, fingerprint, playout
from wartable import IllegalAction
from wartable.engine import audit, history, saves
from wartable.engine.game import Game
from wartable.engine.reference import reference

ROOT = Path(__file__).parents[2]
SEEDS = range(int(os.environ.get("WARTABLE_SOAK", "2")))

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}-{Path(case[1]).stem}")
every_seed = pytest.mark.parametrize("seed", SEEDS)


@contextmanager
def saved_on_failure(game):
    try:
        yield
    except Exception as error:
        (folder := ROOT / "test-output").mkdir(exist_ok=True)
        game.save(path := folder / f"{game.title.id}-{game.record().header.seed}-{game.loop.act.number}.wartable")
        error.add_note(f"The game is saved as {path}")
        raise


def sampled(case, seed, share):
    """The first three questions of each kind, and a share of the rest."""
    random, met = Random(seed), []
    for game, option in playout(case, seed, keen=seed % 2 == 1):
        if met.count(game.decision.kind) < 3 or random.random() < share:
            met.append(game.decision.kind)
            yield game, option


def index_of(state):
    return [getattr(state.index, name) for name in state.index.__slots__]


def question(game):
    return None if game.over else (game.decision.side, game.decision.rule, list(game.decision.options))


@every_case
@every_seed
def test_play_has_no_dead_end_and_ends_in_a_record_that_verifies(case, seed):
    for game, _ in playout(case, seed, keen=seed % 2 == 1):
        with saved_on_failure(game):
            ids = [str(option) for option in game.decision.options]
            assert ids and len(set(ids)) == len(ids) and game.decision.side in game.title.sides
            assert game.decision.prompt and all(option.label for option in game.decision.options)
            game.rules.check(game.state)
            fresh = game.rules.build_index(game.state)
            assert index_of(game.state) == [getattr(fresh, name) for name in fresh.__slots__]
    assert game.result.winner in (*game.title.sides, None) and list(game.result.scores) == list(game.title.sides)
    assert audit.verify(saves.decode(saves.encode(game.record()))).unchecked_acts == 0
    rules = {rule.id for rule in reference(game.title).rules}
    for side in (*game.title.sides, None):
        assert all(line.rule in rules and line.text for line in game.log(side))
        assert json.loads(json.dumps(game.view(side))) == game.view(side)


def test_the_same_seed_gives_the_same_game_in_another_process():
    here = [fingerprint(case, 11) for case in CASES]
    for hash_seed in ("1", "2"):
        command = [sys.executable, "-m", "tests.conformance.playouts", "11"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        assert subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split() == here
    assert fingerprint(CASES[0], 12) != here[0]


@every_case
@every_seed
def test_a_clone_and_a_reload_have_the_same_future(case, seed):
    for game, _ in sampled(case, seed, 0.004):
        with saved_on_failure(game):
            before, side = game.state.copy(), game.decision.side
            copies = game.clone(), Game.resume(saves.decode(saves.encode(game.record())))
            assert copies[0].view(side) == copies[1].view(side) == game.view(side)
            assert copies[1].log(side) == game.log(side)
            random = Random(seed)
            for _ in range(15):
                assert question(copies[0]) == question(copies[1]) and copies[0].state == copies[1].state
                if not copies[0].over:
                    answer = str(random.choice(copies[0].decision.options))
                    for copy in copies:
                        copy.apply(answer)
            assert game.state == before


@every_case
@every_seed
def test_a_clone_taken_at_every_question_plays_the_same_game(case, seed):
    relay = None
    for game, option in playout(case, seed, keen=True):
        relay = (relay or game).clone()
        assert relay.state == game.state
        relay.apply(str(option))
    assert relay.record() == game.record()


@every_case
@every_seed
def test_twins_that_differ_in_the_other_sides_secrets_and_the_seed_look_alike(case, seed):
    differed = False
    for game, _ in sampled(case, seed, 0.03):
        for viewer in (*game.title.sides, None):
            twin = game.clone()
            twin.loop.seed += 1
            twin.loop.redraw(game.rules.redraw(twin.state, viewer, Random(game.loop.act.number)))
            differed |= twin.state != game.state
            with saved_on_failure(game):
                assert twin.view(viewer) == game.view(viewer)
                fair = game.fair_copy(viewer, 5)
                assert twin.fair_copy(viewer, 5).state == fair.state == fair.clone().state
                game.rules.check(fair.state)
                if viewer == game.decision.side:
                    assert question(twin) == question(game) == question(fair)
                    assert wartable.bot("staff", 1).choose(twin) == wartable.bot("staff", 1).choose(game)
                for _ in range(8):
                    if not fair.over:
                        fair.apply(fair.decision.options[0])
    assert differed


@every_case
@every_seed
def test_the_board_offers_exactly_the_options_and_explains_any_other_click(case, seed):
    random = Random(seed)
    for game, _ in sampled(case, seed, 0.03):
        with saved_on_failure(game):
            view, ids = game.view(game.decision.side), [str(option) for option in game.decision.options]
            assert [choice["id"] for choice in view["prompt"]["choices"]] == ids
            rules = {rule.id for rule in reference(game.title).rules}
            cells = random.sample(game.rules.board().sheets[0].cells, 15)
            counters = view["position"]["counters"]
            clicks = [f"hex:{cell.hex}" for cell in cells] + [f"unit:{counter['id']}" for counter in counters]
            clicks += [
                f"hex:{int(c['hex']) + step}" for c in counters if c["hex"] for step in (0, random.choice([1, 2]))
            ]
            before = game.state.copy()
            for click in [*clicks, "", "hex:", "hex:99999", "unit:", "via:x", "with:", "markers:", "hexside:-", "lay:"]:
                if click not in ids:
                    with pytest.raises(IllegalAction) as refusal:
                        game.apply(click)
                    assert refusal.value.reason and refusal.value.rule in rules
            assert game.state == before and game.view(game.decision.side) == view


@every_case
@every_seed
def test_undo_is_possible_exactly_when_the_board_said_and_restores_everything(case, seed):
    for game, option in sampled(case, seed, 0.05):
        with saved_on_failure(game):
            side, trial = game.decision.side, game.clone()
            choice = next(c for c in game.view(side)["prompt"]["choices"] if c["id"] == str(option))
            trial.apply(option)
            assert bool(trial.view(side)["undo"]["steps"]) != choice.get("final", False)
            if not choice.get("final"):
                trial.undo()
                assert (trial.state, index_of(trial.state)) == (game.state, index_of(game.state))
                assert (question(trial), trial.log(side)) == (question(game), game.log(side))


@every_case
@every_seed
def test_previews_equal_results(case, seed):
    shown, pattern, read = [], COMBAT_LINES[case[0]], 0
    for game, option in playout(case, seed, keen=True):
        with saved_on_failure(game):
            prompt = game.rules.prompt(game.state, game.decision)
            choice = next(choice for choice in prompt.choices if choice.id == str(option))
            battles = [game.rules.position(game.state, side).battle for side in game.title.sides]
            shown = [*shown, *(battle.odds for battle in battles)] if battles[0] else []
            if battles[0] or prompt.asks_for == "picks":
                shown.append(choice.odds)
            trial = game.clone()
            trial.apply(option)
            events = history.events_since(trial.loop.act, game.loop.act.number, len(game.loop.act.events))
            lines = [event.line(game.rules.kit) for event in events]
            for match in filter(None, (pattern.search(line.text) for line in lines)):
                for odds in filter(None, shown):
                    (column,) = (column for column in odds.columns if column.number == int(match[1]))
                    assert [outcome.code for outcome in column.outcomes if int(match[2]) in outcome.faces] == [match[3]]
                    assert sum(outcome.chance for outcome in column.outcomes) == pytest.approx(1)
                    read += 1
            if choice.cost and not choice.note:
                assert lines[0].path == choice.path and f" {choice.cost} MP" in lines[0].text
    sides = {counter["side"] for counter in game.view(None)["position"]["counters"]}
    assert read or len(sides) == 1


@every_case
def test_a_replay_ends_on_the_live_position(case):
    for game, _ in sampled(case, 1, 0):
        for side in (*game.title.sides, None):
            since = history.last_acted(game.loop, side, side)
            frames, live = history.frames(game.loop, side, since), game.rules.position(game.state, side)
            assert {c.id: c for frame in frames for c in frame.position.counters} == {c.id: c for c in live.counters}
            assert [line for frame in frames for line in frame.lines] == game.log(side)[since:]
            if not since:
                break


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_the_contracts_loop_and_a_resignation(title):
    game = wartable.new_game(title.id, seed=7)
    while not game.over:
        game.apply(game.decision.options[0])
    assert game.result.level
    game = wartable.new_game(title.id, seed=7)
    game.resign(title.sides[0])
    assert game.result.winner == title.sides[1]
