"""The general in a seat. It searches in a worker process."""

import os
import signal

import psutil
import pytest

import wartable
from tests.server.harness import PATIENCE, Process, frame, seeded, skirmish, until
from tests.server.people import melee
from wartable.ai.general import Brief, Fallback, General
from wartable.ai.players import StaffPlayer
from wartable.engine import audit
from wartable.server import planner
from wartable.server.computer import Opponents

ENDLESS = 1e9


def generals(effort, seconds=PATIENCE, **limits):
    return Opponents(lambda name: General(1, StaffPlayer(1), effort, seconds), **limits)


def workers(pid=None):
    return [child for child in psutil.Process(pid).children() if is_worker(child)]


def is_worker(process):
    try:
        return planner.__name__ in process.cmdline()
    except psutil.NoSuchProcess:
        return False


def searching(server, id):
    return until(lambda: (server.snapshot(id)["thinking"] or {}).get("planning") is not None and workers())


def apologies(server, id):
    shown = server.snapshot(id)
    return [line["text"] for line in shown["log"] if line["text"].startswith(("The general", "The computer"))]


def test_it_plays_as_it_would_in_python_with_no_search_in_the_servers_process(server, monkeypatch):
    game, players = skirmish(), {"India": seeded("general"), "Pakistan": seeded("general")}
    while not game.over:
        game.apply(players[game.decision.side].choose(game))
    monkeypatch.setattr(Brief, "search", None)
    over = server.asked(id := server.bring(skirmish(), "general,general"))
    assert [line["text"] for line in over["log"]] == [line.text for line in game.log()]
    assert over["summary"]["fallbacks"] == audit.verify(server.export(id)).unchecked_acts == 0
    assert len(workers()) == 1
    server.stop()
    assert not workers()


def test_its_progress_is_shown_and_other_games_go_on_meanwhile(launch):
    server = launch(opponents=generals(1000, decision_seconds=PATIENCE))
    [worker] = searching(server, id := server.bring(melee("showdown"), "general,general"))
    worker.suspend()
    assert server.act(server.asked(server.bring(skirmish())), "end")["view"]["revision"] > 0
    with server.live(id) as socket:
        shown = [frame(socket)["thinking"]["planning"]]
        worker.resume()
        while len(set(shown)) < 2:
            shown += filter(None, [frame(socket)["thinking"].get("planning")])
    assert all(0 <= percent <= 100 for percent in shown)


@pytest.mark.parametrize("trouble", ["ran out of time", "met an error"])
def test_a_fallback_is_told_in_the_log_and_counted(launch, trouble):
    server = launch(opponents=generals(ENDLESS, 0 if "time" in trouble else PATIENCE))
    with pytest.warns(Fallback):
        id = server.bring(melee("showdown"), "general,human")
        if "error" in trouble:
            os.kill(searching(server, id)[0].pid, signal.SIGKILL)
        told = until(lambda: apologies(server, id))
        counted = server.snapshot(id)["summary"]["fallbacks"]
        server.stop()
    assert told[0] == f"The general {trouble}, and the staff stands in for India." and counted > 0
    assert all(each.startswith("The general") for each in told)


def test_a_shorter_turn_shortens_the_search_to_fit():
    brief = Brief("stage", None, 1, 4000, 24)
    assert Opponents(turn_seconds=15).fitted(brief) == Brief("stage", None, 1, 2000, 12)
    assert Opponents(turn_seconds=300).fitted(brief) == brief


def test_deleting_a_game_ends_its_search(launch):
    server = launch(opponents=generals(ENDLESS))
    searching(server, id := server.bring(melee("showdown"), "general,general"))
    server.call("DELETE", f"/games/{id}")
    assert not workers()


def test_a_worker_does_not_outlive_a_server_that_is_killed(tmp_path):
    with Process(tmp_path) as server:
        server.bring(wartable.new_game("ipw", seed=1), "general,general")
        [worker] = until(lambda: workers(server.process.pid))
    until(lambda: not is_worker(worker))
