import json
import re
import signal
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace

import wartable
from tests.server.harness import PATIENCE, WARTABLE, Client
from tests.study.plans import kept, played, small
from wartable.study.playing import packed

STUDY = Path("study")


def test_a_row_opens_on_the_board_without_its_bot_and_leaves_the_users_games_alone(monkeypatch):
    Path("first.py").write_text("def choose(game): return game.decision.options[0]")
    batch = small(2, ["first:choose", "staff"])
    kept(STUDY, batch, games := played(batch))
    Path("first.py").unlink()
    monkeypatch.setenv("WARTABLE_HOME", "home")
    arguments = [*WARTABLE, "replay", "study", "--row", "2", "--board", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            port, id = re.search(r"http://127\.0\.0\.1:(\d+)/#/replay/(\w+)", process.stdout.readline()).groups()
            client = Client(int(port))
            snapshot, record = client.snapshot(id), client.export(id)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
    assert snapshot["view"]["result"]["reason"] == games[1].result.reason
    assert (snapshot["summary"]["name"], record.header.seed) == ("Row 2 of study", str(batch.seeds(2)[0]))
    assert not Path("home").exists()


@pytest.mark.parametrize(
    ("spoilt", "words"),
    [
        (lambda game: replace(game, answers=packed(["fly"])), "Answer 1 of 1 is now refused"),
        (lambda game: replace(game, answers=b"junk"), "and the replay no end"),
        (lambda game: replace(game, result=replace(game.result, winner="India")), "The row has stalemate for India"),
        (
            lambda game: replace(game, course=replace(game.course, turns=game.course.turns[:1])),
            "has come out otherwise",
        ),
    ],
)
def test_a_replay_that_no_longer_matches_its_row_says_so(command, spoilt, words):
    first, second = played(small(2))
    kept(STUDY, small(2), [first, spoilt(second)])
    assert command("replay", STUDY, "--row", 1, "--verify").err == ""
    printed = command("replay", STUDY, "--row", 2, "--json")
    assert "no longer matches row 2" in printed.err
    assert words in printed.err
    assert json.loads(printed.out)["players"] == {"India": "random", "Pakistan": "random"}
    with pytest.raises(wartable.WartableError, match=words):
        command("replay", STUDY, "--row", 2, "--verify")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([STUDY], "with --row N"),
        ([STUDY, "--row", 12], "rows 1 to 11"),
        ([STUDY, "--row", 1], "yet to be played"),
        ([".", "--row", 1], "is not a study"),
        ([STUDY, "--row", 11, "--board", "--json"], "printed log"),
    ],
)
def test_a_row_that_is_not_there_is_refused(command, arguments, words):
    kept(STUDY, small(11), [replace(played(small())[0], row=11)])
    with pytest.raises(wartable.WartableError, match=words):
        command("replay", *arguments)
