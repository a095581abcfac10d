import json
import os
import signal
import subprocess
from contextlib import suppress

import msgspec
import pytest

import wartable
from benchmarks.pool import spread
from tests.server.harness import PATIENCE, SKIRMISH, WARTABLE
from wartable.study.batch import Batch
from wartable.study.playing import play
from wartable.study.report import report

SMALL = ["simulate", "showdown", "--scenario", SKIRMISH, "--bots", "staff,random"]


def test_a_batch_is_the_same_on_any_number_of_workers_and_with_any_hash_seed(run):
    whole = ["simulate", "showdown", "--bots", "random,staff", "--games", 3, "--seed", 4, "--json"]
    one, two = run(*whole, "--workers", 1, PYTHONHASHSEED="1"), run(*whole, "--workers", 2, PYTHONHASHSEED="2")
    assert one.stdout == two.stdout
    found = json.loads(one.stdout)
    assert found["games"] == sum(found["wins"].values()) + found["draws"] == 3
    assert (found["unfinished"], found["seed"], found["players"]) == (0, 4, {"India": "random", "Pakistan": "staff"})
    assert set(found["intervals"]) == set(found["wins"]) == {"India", "Pakistan"}
    assert found["components"]["digest"] == wartable.new_game("showdown").loop.setup.carried.digest
    assert "house values" in found["note"]
    assert "3/3" in two.stderr
    here = Batch.planned("showdown", None, ["random", "staff"], 3, 4)  # under this process's own hash seed
    assert json.loads(msgspec.json.encode(report(here, (play(here, row) for row in (3, 1, 2))))) == found


def test_a_seed_stands_for_the_same_games_in_every_release():
    batch = Batch.planned("showdown", str(SKIRMISH), ["random", "random"], 2, 1)
    assert batch.seeds(2) == (6263438994843437, {"India": 3713022756632245530, "Pakistan": 6118908556712672870})


def test_a_batch_that_writes_nothing_needs_no_extra(run, tmp_path):
    for library in "polars", "altair", "vl_convert", "jinja2", "distributed":
        (tmp_path / f"{library}.py").write_text("raise ModuleNotFoundError")
    swept = run(*SMALL, "--games", 2, "--workers", 1, "--vary", "numbers:india_needs=0", PYTHONPATH=str(tmp_path))
    assert "numbers:india_needs=0" in swept.stdout


def test_the_printed_report_names_what_was_measured_and_the_seed_that_was_drawn(run):
    text = run(*SMALL, "--games", 2, "--workers", 1).stdout
    seed = text.splitlines()[0].rpartition(" ")[2]
    assert run(*SMALL, "--games", 2, "--workers", 1, "--seed", seed).stdout == text
    for words in ("staff", "random", "95% interval", "Unfinished: 0", "these computer players", "house values"):
        assert words in text


def test_a_benchmarks_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(wartable.WartableError, match="worker process died"):
        list(spread(os._exit, 4, 2))


@pytest.mark.parametrize(("send", "sent", "status"), [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -9)])
def test_stopping_a_batch_is_quiet_and_leaves_no_worker(send, sent, status):
    """The workers share the command's stderr, which closes only when the last of them has gone."""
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
    assert "Options: air=off, intervention=on, special_attacks=unlimited\n" in run(*short, *typed).stdout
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
