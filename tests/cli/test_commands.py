import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.server.harness import PATIENCE, WARTABLE, Process, frame, until
from wartable.engine import registry
from wartable.engine.reference import reference


def test_games_lists_each_game_with_its_sides_and_scenarios(run):
    listed = {game["id"]: game for game in json.loads(run("games", "--json").stdout)}
    assert (listed["showdown"]["sides"], listed["showdown"]["scenarios"][0]) == (["India", "Pakistan"], "invasion")
    assert "India, Pakistan" in run("games").stdout


@pytest.mark.parametrize("start", [["-c", "import wartable; wartable.games()"], ["-m", "wartable", "games"]])
def test_no_server_library_is_loaded_until_it_is_needed(start):
    trace = subprocess.run([sys.executable, "-X", "importtime", *start], capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in trace.stderr.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {"litestar", "uvicorn", "sqlalchemy", "alembic", "websockets", "sqlite3"}


def test_rules_prints_the_whole_reference_a_section_or_one_rule(run):
    whole = reference(registry.title("showdown"))
    text = run("rules", "showdown").stdout
    assert all(each.text in text for each in [*whole.rules, *whole.rulings])

    def ids(id):
        return [rule["id"] for rule in json.loads(run("rules", "showdown", id, "--json").stdout)["rules"]]

    assert ids("17.0-B") == ["17.0-b"]
    assert ids("8.2") == [rule.id for rule in whole.rules if rule.section.startswith("8.2")]
    assert ids("12.0") == [rule.id for rule in whole.rules if rule.section.startswith("12.")]
    one = run("rules", "showdown", "17.0-b").stdout
    assert [ruling.text in one for ruling in whole.rulings] == ["17.0-b" in ruling.rules for ruling in whole.rulings]


def test_a_rule_that_is_not_the_publishers_says_so(run):
    assert "[House rule]" in run("rules", "taiwan", "S8.1-a").stdout
    assert "[Our reconstruction, from public sources]" in run("rules", "taiwan", "s9.2-d").stdout
    assert "[" not in run("rules", "taiwan", "7.1-a").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rules", "showdwn"], "Did you mean 'showdown'?"),
        (["rules", "showdown", "1"], "rule or section '1'"),
        (["rules", "showdown", "[/bold]"], "'[/bold]'"),
        (["simulate", "showdown", "--bots", "staff"], "two computer players"),
        (["simulate", "showdown", "--bots", "staff,[red]"], "'[red]'"),
        (["simulate", "showdown", "--games", "0"], "--games"),
        (["simulate", "showdown", "--workers", "[/x]"], "--workers"),
        (["simulate", "showdown", "--scenario", "absent.toml"], "Cannot read absent.toml"),
        (["replay", "[/b]absent.wartable"], "Cannot read [/b]absent.wartable"),
        (["replay", "."], "is not a file"),
        (["play", "--port", "70000"], "--port"),
        (["conquer"], "conquer"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, cause):
    done = run(*arguments, fails=True)
    assert cause in done.stderr
    assert not done.stdout


@pytest.mark.parametrize("arguments", [["rules", "showdown"], ["rules", "showdown", "--json"], ["games", "--json"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*WARTABLE, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_play_refuses_a_busy_port_and_an_unusable_data_folder(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port}: it is in use" in run("play", "--port", port, "--no-browser", fails=True).stderr
    (tmp_path / "home").write_text("a file")
    assert "Cannot keep games in" in run("play", "--port", 0, "--no-browser", fails=True).stderr


def test_play_opens_the_browser_and_stops_quietly_on_ctrl_c(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    with Process(tmp_path, env={**os.environ, "BROWSER": str(browser)}, arguments=()) as server:
        assert until(lambda: opened.exists() and opened.read_text()) == f"http://127.0.0.1:{server.port}/\n"
        with server.live(server.start("random", "random")) as watching:
            frame(watching)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 0
        assert server.process.stdout.read() == f"Games are kept in {tmp_path}. Ctrl-C stops it and loses nothing.\n"
