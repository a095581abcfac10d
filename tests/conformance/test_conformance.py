"""One suite for every scenario of every game. Each case is played once, and every test reads that game.

WARTABLE_SOAK=N plays each case on N seeds, plays the long games out, and looks at more of their questions.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from subprocess import PIPE

import pytest

import wartable
from tests.conformance import open_table
from tests.conformance.playouts import CASES, COMBAT_LINES, SOAK, Case, fingerprint, playout
from wartable import IllegalAction
from wartable.engine import audit, history, saves
from wartable.engine.events import NO_RULE
from wartable.engine.game import Game
from wartable.engine.reference import reference

ROOT = Path(__file__).parents[2]
OPENING = 400  # decisions
BRIEF = 500  # a game that is cut shorter is there for its options, and only a few of its questions are looked at
DEFAULTS = [Case(title.id, title.scenarios[0], {}) for title in wartable.games()]
# Even seeds are played keenly, and odd ones wholly at random.
RUNS = [(case, seed) for case in CASES for seed in range(SOAK or (2 if case in DEFAULTS else 1))]


class Played:
    """A whole game: a clone at each decision with the option chosen there, and the game as it ended."""

    def __init__(self, case, seed):
        self.case, self.seed, self.moments = case, seed, []
        for game, option in playout(case, seed, keen=seed % 2 == 0):
            with saved_on_failure(game):
                ids = [str(option) for option in game.decision.options]
                assert ids and len(set(ids)) == len(ids) and game.decision.side in game.title.sides
                assert game.decision.prompt and all(option.label for option in game.decision.options)
            self.moments.append((game.clone(), str(option)))
        self.ended = game

    def stretch(self):
        """For tests that play the game over again: all of a default scenario, and the opening of a long game."""
        return self.moments if SOAK or self.case in DEFAULTS else self.moments[:OPENING]

    def sampled(self, name, more):
        """One question of each kind and some more, drawn afresh for each name."""
        moments, met = list(self.moments), Counter()
        Random(f"{name}/{self.seed}").shuffle(moments)
        if self.case.decisions and self.case.decisions < BRIEF and not SOAK:
            moments = moments[:8]
        for n, (game, answer) in enumerate(moments):
            met[game.decision.kind] += 1
            if met[game.decision.kind] <= (3 if SOAK else 1) or n < more * (4 if SOAK else 1):
                yield game.clone(), answer


@pytest.fixture(scope="module", params=RUNS, ids=lambda run: f"{run[0]}-{run[1]}")
def played(request):
    return Played(*request.param)


@contextmanager
def saved_on_failure(game):
    try:
        yield
    except Exception as error:
        (folder := ROOT / "test-output").mkdir(exist_ok=True)
        game.save(path := folder / f"{game.title.id}-{game.record().header.seed}-{game.loop.act.number}.wartable")
        error.add_note(f"The game is saved as {path}")
        raise


def index_of(state):
    return [getattr(state.index, name) for name in state.index.__slots__]


def question(game):
    return None if game.over else (game.decision.side, game.decision.rule, list(game.decision.options))


def shown(game, answer):
    """The choice that the board has for an answer, if it is a listed one."""
    return next((c for c in game.rules.prompt(game.state, game.decision).choices if c.id == answer), None)


def test_every_value_of_every_option_is_played():
    for title in wartable.games():
        for name, switch in title.options.items():
            values = {case.options.get(name, switch.values[0]) for case in CASES if case.game == title.id}
            assert len(values) > 1 if switch.span else values == set(switch.values)


def test_play_has_no_dead_end_and_ends_in_a_record_that_verifies(played):
    for game, _ in played.moments:
        with saved_on_failure(game):
            game.rules.check(game.state)
            fresh = game.rules.build_index(game.state)
            assert index_of(game.state) == [getattr(fresh, name) for name in fresh.__slots__]
    game = played.ended
    assert game.result.winner in (*game.title.sides, None) and list(game.result.scores) == list(game.title.sides)
    assert audit.verify(saves.decode(saves.encode(game.record()))).unchecked_acts == 0
    ungoverned = played.case.decisions or played.case.scenario == "meghna"  # a resignation; our own reinforcements
    rules = {rule.id for rule in reference(game.title).rules} | ({NO_RULE} if ungoverned else set())
    for side in (*game.title.sides, None):
        assert all(line.rule in rules and line.text for line in game.log(side))
        assert json.loads(json.dumps(view := game.view(side))) == view


@pytest.fixture(scope="session")
def other_process():
    """It hashes strings differently, and answers a case's number, a seed and a length with that game's fingerprint."""
    command, environment = [sys.executable, "-m", "tests.conformance.playouts"], os.environ | {"PYTHONHASHSEED": "1"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, text=True, stdin=PIPE, stdout=PIPE) as process:
        yield process


def test_the_same_seed_gives_the_same_game_in_another_process(played, other_process):
    moments = played.stretch()
    whole = len(moments) == len(played.moments)
    print(CASES.index(played.case), played.seed, len(moments) + whole, file=other_process.stdin, flush=True)
    assert other_process.stdout.readline().strip() == fingerprint(played.ended if whole else moments[-1][0])


def test_a_clone_and_a_reload_have_the_same_future(played):
    every_kind = SOAK or played.case in DEFAULTS or len(played.moments) < 500  # a long game is slow to reload
    for game, _ in islice(played.sampled("reload", 0), None if every_kind else 5):
        with saved_on_failure(game):
            before, side = game.state.copy(), game.decision.side
            copies = game.clone(), Game.resume(saves.decode(saves.encode(game.record())))
            assert copies[1].view(side) == game.view(side) and copies[1].log(side) == game.log(side)
            random = Random(played.seed)
            for _ in range(15):
                assert question(copies[0]) == question(copies[1]) and copies[0].state == copies[1].state
                if not copies[0].over:
                    answer = str(random.choice(copies[0].decision.options))
                    for copy in copies:
                        copy.apply(answer)
            assert game.state == before


def test_a_clone_taken_at_every_question_plays_the_same_game(played):
    moments = played.stretch()
    relay = moments[0][0]
    for game, answer in moments:
        relay = relay.clone()
        assert relay.state == game.state
        relay.apply(answer)
    reached = played.moments[len(moments)][0] if len(moments) < len(played.moments) else played.ended
    assert relay.record() == reached.record()


def test_twins_that_differ_in_the_other_sides_secrets_and_the_seed_look_alike(played):
    secret = differed = False
    for game, _ in played.sampled("twins", 5):
        hidden = game.rules.redraw(game.state, None, Random(0))
        for viewer in (*game.title.sides, None) if hidden else [game.decision.side]:
            twin = game.clone()
            twin.loop.seed += 1
            twin.loop.redraw(game.rules.redraw(twin.state, viewer, Random(game.loop.act.number)))
            secret, differed = secret or bool(hidden), differed or twin.state != game.state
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
    assert differed == secret


def test_a_sides_position_is_the_same_when_built_from_a_spectators(played):
    for game, _ in played.sampled("positions", 2):
        public = game.rules.position(game.state, None)
        for side in game.title.sides:
            assert game.rules.position_from(public, game.state, side) == game.rules.position(game.state, side)


def test_the_board_offers_exactly_the_options_and_explains_any_other_click(played):
    random, board = Random(played.seed), played.ended.rules.board()
    rules = {rule.id for rule in reference(played.ended.title).rules}
    for game, _ in played.sampled("clicks", 5):
        with saved_on_failure(game):
            view, ids = game.view(game.decision.side), [str(option) for option in game.decision.options]
            assert [choice["id"] for choice in view["prompt"]["choices"]] == ids
            cells = [cell for sheet in board.sheets for cell in random.sample(sheet.cells, 5)]
            counters = random.sample(view["position"]["counters"], min(15, len(view["position"]["counters"])))
            clicks = [f"hex:{cell.hex}" for cell in cells] + [f"unit:{counter['id']}" for counter in counters]
            hexes = [hex for hex in (view["prompt"]["hex"], *(c["hex"] for c in counters[:8])) if hex]
            clicks += [f"hex:{int(hex) + step:04d}" for hex in hexes for step in (0, random.choice([1, 2]))]
            clicks += [f"box:{box.name.lower().replace(' ', '_')}" for box in board.boxes]
            clicks += ["", "hex:", "hex:99999", "hex:0001", "unit:", "via:x", "with:", "markers:", "hexside:-", "lay:"]
            clicks += ["+", f"{ids[0]}+", f"{ids[0]}+nobody", "leave:", "add:", "base:0000", "end"]
            before, pointing = game.state.copy(), view["prompt"]["handling"] is not None
            for click in clicks + open_table.NONSENSE * pointing:
                if click not in ids and not (view["prompt"]["kind"] == "march" and pointing and leads(game, click)):
                    with pytest.raises(IllegalAction) as refusal:
                        game.apply(click)
                    assert refusal.value.reason and refusal.value.rule in rules
            assert game.state == before and question(game) == question(game.clone())


def leads(game, click):
    """Any stand that the board shows as fresh may lead a march, listed or not."""
    fresh = {f"unit:{c.id}" for c in game.rules.position(game.state, None).counters if not c.spent}
    return click in fresh and game.decision.find(click)


def test_whatever_else_the_board_offers_is_accepted_and_survives_a_reload(played):
    for game, answer in played.sampled("free", 10):
        prompt = game.rules.prompt(game.state, game.decision)
        choice = next((choice for choice in prompt.choices if choice.id == answer), prompt.choices[0])
        offered = [
            *([offer.answer for offer, _ in open_table.offers(game, Random(answer), 2)][:1] if prompt.handling else []),
            choice.waypoint,
            *(extra.id for extra in prompt.extras),
            *(p.answer for p in prompt.picks if not (p.on or p.barred)),
        ]
        offered += ["+".join([answer, *choice.along])] * bool(choice.along)
        for free_form in filter(None, offered):
            trial = game.clone()
            with saved_on_failure(game):
                trial.apply(free_form)
                trial.rules.check(trial.state)
                reloaded = Game.resume(trial.record())
                assert (reloaded.state, question(reloaded)) == (trial.state, question(trial))
        for id in set(prompt.companions).difference(choice.along):
            with pytest.raises(IllegalAction):
                game.apply(f"{answer}+{id}")


def test_undo_is_possible_exactly_when_the_board_said_and_restores_everything(played):
    for game, answer in played.sampled("undo", 10):
        with saved_on_failure(game):
            side, trial = game.decision.side, game.clone()
            choice = next((c for c in game.view(side)["prompt"]["choices"] if c["id"] == answer), None)
            trial.apply(answer)
            steps = trial.view(side)["undo"]["steps"]
            assert choice is None or bool(steps) != choice.get("final", False)
            if steps:
                trial.undo()
                assert (trial.state, index_of(trial.state)) == (game.state, index_of(game.state))
                assert (question(trial), trial.log(side)) == (question(game), game.log(side))


def lines_after(game, later):
    events = history.events_since(later.loop.act, game.loop.act.number, len(game.loop.act.events))
    return [event.line(game.rules.kit) for event in events]


def previews(game, answer):
    """The odds that anybody is shown at a question, once the attack is under way or its units are being picked."""
    prompt = game.rules.prompt(game.state, game.decision)
    battles = [game.rules.position(game.state, side).battle for side in game.title.sides]
    shown = [battle.odds for battle in battles if battle]
    if shown or prompt.asks_for == "picks":
        shown.append(next(choice.odds for choice in prompt.choices if choice.id == answer))
    return list(filter(None, shown))


def test_previews_equal_results(played):
    checks = {"ww3": forecasts_equal_shots, "taiwan": last_odds_equal_results_but_for_support}
    checks.get(played.case.game, odds_equal_results if played.case.game in COMBAT_LINES else no_odds_are_shown)(played)


def no_odds_are_shown(played):
    assert not any(previews(*moment) for moment in played.moments)


def last_odds_equal_results_but_for_support(played):
    """Air defence fire comes between the last question and the die, and may change the support and nothing else."""
    read = 0
    for (game, answer), (later, _) in pairwise([*played.moments, (played.ended, None)]):
        for line in lines_after(game, later):
            match = re.search(r"column (\d+)\. Die (\d)( [+-]\d+)?[^:]*: (.+?),", line.text)
            if match and line.rule == "S9.7-a":
                with saved_on_failure(game):
                    odds = previews(game, answer)[-1]
                    (column,) = (column for column in odds.columns if column.number == int(match[1]))
                    logged = re.findall(
                        r"^(?:Shift|Die) ([+-]\d+) .*\((\S+?)[,)]", "\n".join(line.detail), re.MULTILINE
                    )
                    foreseen = [(f"{term.low:+d}", term.rule) for term in odds.shifts + odds.modifiers]
                    assert [t for t in foreseen if t[1] != "S9.5-a"] == [t for t in logged if t[1] != "S9.5-a"]
                    face = int(match[2]) + int(match[3] or 0) - sum(term.low for term in odds.modifiers)
                    codes = [outcome.code for outcome in column.outcomes if face in outcome.faces]
                    assert codes == [match[4]] * (0 <= face <= 9)
                read += 1
    assert read or "lone" in played.case.scenario or played.seed % 2 or played.case.decisions


def forecasts_equal_shots(played):
    """Each stand needs the score that was forecast for it, and gets no result that was given no chance."""
    read, chances = 0, {"pinned": "pins", "repulsed": "repulses", "destroyed": "destroys"}
    for (game, answer), (later, _) in pairwise([*played.moments, (played.ended, None)]):
        choice = answer.startswith(("fire:", "shell:", "shoot:")) and (read < 20 or SOAK) and shown(game, answer)
        volleys = {v.shooter: v for v in (choice.forecast.out, choice.forecast.back) if v} if choice else {}
        for line in lines_after(game, later) if volleys else ():
            if line.tracers and (volley := volleys.pop(line.counters[0], None)):
                with saved_on_failure(game):
                    needed = re.search(r"needing (.?\d+)", line.text)[1].replace("\N{MINUS SIGN}", "-")
                    assert int(needed) == sum(part.value for part in volley.score)
                    assert getattr(volley, chances.get(line.tracers[0].result, "fires")) > 0
                read += 1
    assert read or not ("melee" in played.case.scenario or (played.case in DEFAULTS and played.seed % 2 == 0))


def odds_equal_results(played):
    pattern, moments, read = COMBAT_LINES[played.case.game], played.moments, 0
    for n, later in enumerate([*(game for game, _ in moments[1:]), played.ended]):
        game = moments[n][0]
        for match in filter(None, (pattern.search(line.text) for line in lines_after(game, later))):
            act = [
                moment
                for moment in moments[max(0, n - 30) : n + 1]
                if moment[0].loop.act.number == game.loop.act.number
            ]
            with saved_on_failure(game):
                for odds in (odds for moment in act for odds in previews(*moment)):
                    (column,) = (column for column in odds.columns if column.number == int(match[1]))
                    assert [outcome.code for outcome in column.outcomes if int(match[2]) in outcome.faces] == [match[3]]
                    assert sum(outcome.chance for outcome in column.outcomes) == pytest.approx(1)
                    read += 1
        if read > 40 and not SOAK:
            break
    assert read or "lone" in played.case.scenario or played.seed % 2


def test_a_move_takes_the_path_and_pays_the_cost_that_were_shown(played):
    for game, answer in played.sampled("moves", 40 if played.case.game in COMBAT_LINES else 10):
        choice = shown(game, answer)
        if choice and choice.cost and not (choice.note or choice.forecast or choice.cost.endswith("% risk")):
            (trial := game.clone()).apply(answer)
            line = lines_after(game, trial)[0]
            if played.case.game in COMBAT_LINES:
                assert line.path == choice.path and f" {choice.cost} MP" in line.text
            else:
                assert choice.cost.rpartition(": ")[2] in line.text
                assert [track.points[-1] for track in line.tracks[:1]] in ([choice.spot], [])


def test_a_replay_ends_on_the_live_position(played):
    for game, _ in list(played.sampled("replay", 0))[-3:]:
        for side in game.title.sides:
            since = max(history.last_acted(game.loop, side, side), len(game.log(side)) - 30)
            frames, live = history.frames(game.loop, side, since), game.rules.position(game.state, side)
            assert {c.id: c for frame in frames for c in frame.position.counters} == {c.id: c for c in live.counters}
            lines = [line for frame in frames for line in frame.lines]
            assert (
                lines == game.log(side)[lines[0].number if lines else since :]
                and len(lines) >= len(game.log(side)) - since
            )


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_the_contracts_loop_and_a_resignation(title):
    game = wartable.new_game(title.id, seed=7)
    while not game.over:
        game.apply(game.decision.options[0])
    assert game.result.level
    game = wartable.new_game(title.id, seed=7)
    game.resign(title.sides[0])
    assert game.result.winner == title.sides[1]


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_another_seed_gives_other_dice(title):
    def dice(seed):
        game, random, earlier = wartable.new_game(title.id, seed=seed), Random(0), []
        while len(rolled := earlier + [die for line in game.log() for die in line.dice]) < 10:
            if game.over:  # a short game is played again
                game, earlier = wartable.new_game(title.id, seed=seed), rolled
            for _ in range(20):
                if not game.over:
                    game.apply(random.choice(game.decision.options))
        return rolled[:10]

    assert dice(1) == dice(1) != dice(2)
