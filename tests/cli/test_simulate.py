import json
import os
import signal
import subprocess
from contextlib import suppress

import pytest

import wartable
from tests.server.harness import PATIENCE, SKIRMISH, WARTABLE
from wartable.ai import players
from wartable.ai.general import Brief, Fallback
from wartable.study import batch
from wartable.study.batch import Batch
from wartable.study.pool import spread
from wartable.study.report import report, wilson

SMALL = ["simulate", "showdown", "--scenario", SKIRMISH, "--bots", "staff,random"]


def small(games, seed=1):
    return Batch.planned("showdown", str(SKIRMISH), ["random", "random"], games, seed)


def test_a_batch_is_the_same_on_any_number_of_workers_and_with_any_hash_seed(run):
    whole = ["simulate", "showdown", "--bots", "random,staff", "--games", 3, "--seed", 4, "--json"]
    one, two = run(*whole, "--workers", 1, PYTHONHASHSEED="1"), run(*whole, "--workers", 2, PYTHONHASHSEED="2")
    assert one.stdout == two.stdout
    found = json.loads(one.stdout)
    assert found["games"] == sum(found["wins"].values()) + found["draws"] == 3
    assert (found["unfinished"], found["seed"], found["players"]) == (0, 4, {"India": "random", "Pakistan": "staff"})
    assert set(found["intervals"]) == set(found["wins"]) == {"India", "Pakistan"}
    assert found["components"]["digest"] == wartable.games()[0].pack.digest
    assert "house values" in found["note"]
    assert "3/3" in two.stderr


def test_every_game_of_a_batch_comes_out_the_same_in_a_worker():
    planned = small(20)
    alone, pooled = (sorted(spread(planned.play, 20, workers), key=lambda game: game.number) for workers in (1, 2))
    assert alone == pooled
    assert [game.number for game in alone] == list(range(1, 21))
    assert len({game.seed for game in [*alone, small(1, seed=2).play(1)]}) == 21


def test_the_printed_report_names_what_was_measured_and_the_seed_that_was_drawn(run):
    text = run(*SMALL, "--games", 2, "--workers", 1).stdout
    seed = text.splitlines()[0].rpartition(" ")[2]
    assert run(*SMALL, "--games", 2, "--workers", 1, "--seed", seed).stdout == text
    for words in ("staff", "random", "95% interval", "Unfinished: 0", "these computer players", "house values"):
        assert words in text


def test_a_generals_fallbacks_are_counted_and_its_games_still_finish(monkeypatch):
    planned = Batch.planned("showdown", str(SKIRMISH), ["general", "random"], 2, 1)
    monkeypatch.setattr(Brief, "search", lambda *_: 1 / 0)
    with pytest.warns(Fallback) as warned:
        found = report(planned, map(planned.play, (1, 2)))
    assert (found.fallbacks, found.unfinished) == (len(warned), 0)


def test_a_game_that_faults_is_unfinished_and_the_rest_are_played(monkeypatch):
    made = []

    def sometimes_broken(seed):
        made.append(seed)
        return None if len(made) in (3, 4) else players.RandomPlayer(seed)

    planned = small(4)
    monkeypatch.setitem(players.PLAYERS, "random", sometimes_broken)
    found = report(planned, spread(planned.play, 4, 1))
    assert (found.games, found.unfinished, sum(found.wins.values()) + found.draws) == (4, 1, 3)
    assert [(fault.number, fault.error.partition(":")[0]) for fault in found.faults] == [(2, "AttributeError")]


def test_an_endless_game_is_unfinished(monkeypatch):
    monkeypatch.setattr(batch, "MAX_DECISIONS", 2)
    found = report(small(1), [small(1).play(1)])
    assert (found.unfinished, found.draws, found.intervals["India"]) == (1, 0, (0, 1))


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(wartable.WartableError, match="worker process died"):
        list(spread(os._exit, 4, 2))


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1))]
)
def test_intervals_are_wilsons(wins, games, interval):
    assert wilson(wins, games) == interval


@pytest.mark.parametrize(("send", "sent", "status"), [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -9)])
def test_stopping_a_batch_is_quiet_and_leaves_no_worker(send, sent, status):
    """The workers share the command's pipes, which close only when the last of them has gone."""
    process = subprocess.Popen(
        [*WARTABLE, *SMALL, "--games", "1000000", "--workers", "2"],
        env={**os.environ, "FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    try:
        shown = b""
        while not any(b"%d/1000000" % digit in shown for digit in range(1, 10)):
            more = os.read(process.stderr.fileno(), 4096)
            assert more, shown
            shown += more
        send(process.pid, sent)
        out, error = process.communicate(timeout=PATIENCE)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, out) == (status, b"")
    assert b"Traceback" not in error


def test_options_reach_the_games_and_the_report(run):
    short = ["simulate", "ipw", "--scenario", "1971-east", "--bots", "random,random", "--games", 1, "--workers", 1]
    typed = ["--option", "Air=No", "--option", "intervention", "--option", "special-attacks = Unlimited"]
    options = json.loads(run(*short, *typed, "--json").stdout)["options"]
    assert options == {"air": False, "intervention": True, "air_campaign": False, "special_attacks": "unlimited"}
    assert not Batch.planned("ipw", None, ["random"] * 2, 1, 1, ["air=off"]).setup.rules.kit.aircraft["India"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("ayr=off", "Did you mean 'air'"),
        ("air=maybe", "one of: on, off"),
        ("special_attacks", "one of: 3, 0, 1, 2, 5, unlimited"),
        ("air_campaign=on", "offered only in 1990c"),
    ],
)
def test_a_bad_option_is_refused_before_any_game(typed, message):
    with pytest.raises(wartable.WartableError, match=message):
        Batch.planned("ipw", None, ["random", "random"], 1, 1, [typed])
