import csv
import json
from pathlib import Path

import pytest

import wartable
from tests.study.plans import SMALL, played, small
from wartable.ai.general import Brief, Fallback
from wartable.games.showdown.rules import sequence
from wartable.study import folder, playing
from wartable.study.crew import Hand
from wartable.study.playing import play, replay
from wartable.study.report import report
from wartable.study.worker import Job

# At its third answer of some games it does as TROUBLE says for its seed.
TROUBLED = """
import os, pathlib, sys, wartable
class Bot:
    def __init__(self, seed):
        self.trouble, self.random, self.asked = TROUBLE.get(seed), wartable.bot("random", seed), 0
    def choose(self, game):
        self.asked += 1
        if self.asked == 3 and self.trouble:
            print("In trouble")
            if answer := eval(self.trouble):
                return answer
        return self.random.choose(game)
def once():
    if not pathlib.Path("died").exists():
        pathlib.Path("died").touch()
        os._exit(1)
"""
HANGING = """
import time, wartable
def Bot(seed):
    time.sleep(999 * bool(seed))  # it is first made with the seed 0, as a check
    return wartable.bot("random")
"""
TROUBLES = {
    2: ("1 / 0", "ZeroDivisionError: division by zero (India, played by troubled:Bot)"),
    3: ("'fly'", "IllegalAction: "),
    4: ("os._exit(7)", "The worker process died twice in this game: exit status 7"),
    5: ("game.apply(game.decision.options[0])", "WartableError: choose(game) must leave the game alone"),
    6: ("sys.exit('<b>fly')", "SystemExit: <b>fly"),
    7: ("once()", None),
}


def troubled(troubles):
    by_seed = {small().seeds(row)[1]["India"]: trouble for row, trouble in troubles.items()}
    Path("troubled.py").write_text(f"TROUBLE = {by_seed}\n{TROUBLED}")


def test_a_faulting_game_is_saved_where_it_stopped_and_the_rest_are_played(command):
    troubled({row: trouble for row, (trouble, _) in TROUBLES.items()})
    flags = ["--bots", "troubled:Bot,random", "--games", 8, "--workers", 1, "--out", "study", "--format", "csv"]
    printed = command(*SMALL, *flags, "--json")
    found, study = json.loads(printed.out), Path("study")
    assert "In trouble" in printed.err
    assert (found["games"], found["unfinished"], sum(found["wins"].values()) + found["draws"]) == (8, 5, 3)
    with (study / "games.csv").open(newline="") as file:
        faults = {int(row["row"]): row["fault"] for row in csv.DictReader(file) if row["finished"] == "false"}
    assert faults == {fault["row"]: fault["error"] for fault in found["faults"]}
    for row, fault in faults.items():
        assert fault.startswith(TROUBLES[row][1])
        saved = wartable.load(study / "faults" / f"row-{row}.wartable")
        answers = [answer for act in saved.loop.act.from_start() for answer in act.answers]
        assert (saved.decision.side, sum((a.side, a.by) == ("India", "player") for a in answers)) == ("India", 2)
    assert "troubled.py" in (study / "faults" / "row-2.txt").read_text()
    assert [folder.find(study, small(8), row) for row in (1, 7, 8)] == [played(small(8))[n] for n in (0, 6, 7)]
    page = (study / folder.REPORT).read_text("utf-8")
    assert "5 did not finish" in page
    assert "&lt;b&gt;fly" in page
    assert "not finished: The worker process died" in command("replay", study, "--row", 4).err


def test_a_bot_that_hangs_is_stopped_and_shown_where():
    Path("troubled.py").write_text(HANGING)
    batch = small(2, ["troubled:Bot", "random"])
    hand = Hand(Job(batch, True, 1, str(Path.cwd()), {}))
    try:
        hung = hand.play(1)
    finally:
        hand.dismiss()
    assert hung.fault == "No answer within 1 s"
    assert "troubled.py" in hung.trace
    assert replay(batch, hung)[0].decision.side == "India"


def test_a_fault_in_the_rules_keeps_the_position_before_it(monkeypatch):
    act = sequence.act
    monkeypatch.setattr(sequence, "act", lambda state, plan: act(state, plan) if state.turn == 1 else 1 / 0)
    game = play(small(), 1, keep=True)
    again, difference = replay(small(), game)
    assert game.fault.startswith("RuleFault: The game's code failed after")
    assert "ZeroDivisionError" in game.trace
    assert (again.state.turn, again.over, difference) == (1, False, "")


def test_an_endless_game_is_unfinished_and_its_start_is_kept(monkeypatch):
    monkeypatch.setattr(playing, "MAX_DECISIONS", 5)
    monkeypatch.setattr(playing, "KEPT_OF_ENDLESS", 2)
    (game,) = played(small())
    found = report(small(), [game])
    assert (found.unfinished, found.draws, found.intervals["India"]) == (1, 0, (0, 1))
    assert (game.fault, replay(small(), game)[0].revisions["India"]) == ("No end after 5 decisions", 2)


def test_a_generals_fallbacks_are_counted_and_its_games_still_finish(monkeypatch):
    batch = small(2, ["general", "random"])
    monkeypatch.setattr(Brief, "search", lambda *_: 1 / 0)
    with pytest.warns(Fallback) as warned:
        found = report(batch, played(batch))
    assert (found.fallbacks, found.unfinished) == (len(warned), 0)
