import csv
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import polars as pl
import pytest
from msgspec.structs import replace

import wartable
from tests.server.harness import PATIENCE, WARTABLE, until
from tests.study.plans import SMALL, kept, played, small
from wartable.study import folder, rows
from wartable.study.playing import Played, replay
from wartable.study.sweeps import swept

STUDY = Path("study")
FIRST_FORMAT = Path(__file__).parents[1] / "fixtures" / "study-1"
RANDOM = [*SMALL, "--bots", "random,random", "--out", STUDY]
# It stalls in its fourth game for as long as there is a file named stall, and notes each game that it begins.
STALLING = """
import pathlib, time, wartable
begun = []
class Bot:
    def __init__(self, seed):
        self.seed, self.random = seed, wartable.bot("random", seed)
    def choose(self, game):
        if self.seed not in begun:
            begun.append(self.seed)
            with open("begun", "a") as file:
                print(self.seed, file=file)
        while len(begun) > 3 and pathlib.Path("stall").exists():
            time.sleep(0.05)
        return self.random.choose(game)
"""


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def journal_rows():
    with suppress(FileNotFoundError):
        return [json.loads(line)["row"] for line in (STUDY / folder.JOURNAL).read_bytes().split(b"\n")[:-1]]
    return []


def test_a_study_that_is_killed_and_then_interrupted_resumes_with_no_game_lost_or_repeated(command, no_page):
    Path("stalling.py").write_text(STALLING)
    Path("stall").touch()
    arguments = [*map(str, SMALL), "--bots", "stalling:Bot,random", "--out", "study", "--workers", "1"]
    for sent, status, done in (signal.SIGKILL, -9, 3), (signal.SIGINT, 130, 6):
        process = subprocess.Popen([*WARTABLE, *arguments, "--games", "9"], stderr=subprocess.PIPE, process_group=0)
        try:
            until(lambda done=done: len(journal_rows()) == done)
            with pytest.raises(wartable.WartableError, match="Another command is playing"):
                command(*arguments)
            os.killpg(process.pid, sent)
            _, error = process.communicate(timeout=PATIENCE)  # the pipe closes only when the worker has gone too
        finally:
            process.kill()
        assert (process.returncode, b"Traceback" in error) == (status, False)
        with (STUDY / folder.JOURNAL).open("ab") as journal:
            journal.write(b'{"row":9,"result":{"winn')
    assert b"Stopped with 6 of 9 games" in error
    Path("stall").unlink()
    Path("begun").unlink()
    assert "holds 6 of the 9 games" in command(*arguments).err
    assert sorted(journal_rows()) == list(range(1, 10))  # games that end together are written in any order
    assert Path("begun").read_text().split() == [str(small().seeds(row)[1]["India"]) for row in (7, 8, 9)]
    assert [folder.find(STUDY, small(9), row) for row in range(1, 10)] == played(small(9))
    assert pl.read_parquet(STUDY / "games.parquet")["row"].to_list() == list(range(1, 10))


def test_a_damaged_line_is_played_again_and_a_study_can_be_cut_short_without_loss(command, no_page):
    kept(STUDY, small(4))
    lines = (STUDY / folder.JOURNAL).read_bytes().splitlines(keepends=True)
    (STUDY / folder.JOURNAL).write_bytes(b"".join([lines[3], b"\0\0\xff\n", lines[0], lines[0], lines[2]]))
    with folder.opened(STUDY, small(4)) as (_, journal):
        assert ([game.row for game in journal], journal.done, 2 in journal) == ([1, 3, 4], 3, False)
    command(*RANDOM, "--games", 1)
    assert pl.read_parquet(STUDY / "games.parquet")["row"].to_list() == [1]
    assert folder.find(STUDY, small(4), 4).result


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (lambda: small(seed=2), "its seed"),
        (lambda: small(players=["staff", "random"]), "its players"),
        (lambda: replace(small(), pack=small().pack | {"crt.csv": ""}), "its pack"),
        (lambda: replace(small(), code="other"), "its bots' code"),
        (lambda: swept(small(), ["numbers:india_needs=3"]), "its varied values"),
        (lambda: replace(small(2), release="wartable 99"), "cannot be mixed"),
    ],
)
def test_another_study_is_refused_and_nothing_is_touched(other, words):
    kept(STUDY, small())
    before = contents(STUDY)
    with pytest.raises(wartable.WartableError, match=words):
        kept(STUDY, other(), [])
    assert contents(STUDY) == before


def test_a_finished_study_keeps_the_release_that_played_it():
    kept(STUDY, small())
    with folder.opened(STUDY, replace(small(), release="wartable 99")) as (batch, _):
        assert batch.release == folder.read_plan(STUDY).release == small().release


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("study/report.html", "mine", "holds other files, such as report.html"),
        ("study/journal.jsonl", "mine", "holds other files"),
        ("study/study.json", "{}", "not a Wartable study"),
        ("study/study.json", '{"wartable_study": 2}', "needs a newer Wartable"),
        ("study", "mine", "is a file"),
    ],
)
def test_somebodys_files_are_never_overwritten(command, file, text, words):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(text)
    with pytest.raises(wartable.WartableError, match=words):
        command(*RANDOM)
    assert contents(Path()) == {Path(file): text.encode()}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--out", "runs/rows.csv"], "Give --out runs/rows --format csv, which writes runs/rows/games.csv"),
        (["--out", "results.parquet"], "Give --out results, which writes results/games.parquet"),
        (["--format", "csv"], "only with --out"),
        (["--only", "crt.csv"], "narrow --sensitivity"),
        (["--sensitivity", "--vary", "a=b"], "two studies"),
        (["--scheduler", "x", "--workers", 2], "Leave out --workers"),
        (["--vary", "numbers:india_needs=3", "--games", 10**6], "the most is 1,000,000"),
        (["--pack", "absent"], "is not a folder"),
    ],
)
def test_flags_that_do_not_fit_are_refused(command, flags, words):
    with pytest.raises(wartable.WartableError, match=words):
        command(*SMALL, *flags)
    assert contents(Path()) == {}


@pytest.mark.parametrize(
    ("library", "flags", "extra"),
    [("polars", ["--out", STUDY], "study"), ("distributed", ["--scheduler", "x"], "cluster")],
)
def test_a_missing_extra_names_its_command_before_any_game(command, monkeypatch, library, flags, extra):
    monkeypatch.setitem(sys.modules, library, None)
    for name in "writing", "rows", "cluster":
        monkeypatch.delitem(sys.modules, f"wartable.study.{name}", raising=False)
        monkeypatch.delattr(wartable.study, name, raising=False)
    with pytest.raises(wartable.WartableError, match=rf'pip install "\.\[{extra}\]"'):
        command(*SMALL, *flags)
    assert contents(Path()) == {}


def test_both_tables_hold_the_games_and_no_text_is_a_formula():
    batch = small(3)
    games = [*played(batch)[:2], Played(3, fault='=HYPERLINK("x")\n2')]
    rows.write_csv(Path("games.csv"), batch, games)
    rows.write_parquet(Path("games.parquet"), batch, games)
    table = pl.read_parquet("games.parquet")
    assert pl.read_csv("games.csv", schema=table.schema).drop("fault").equals(table.drop("fault"))
    assert table["fault"].to_list() == [None, None, games[2].fault]
    with Path("games.csv").open(newline="") as file:
        assert list(csv.DictReader(file))[2]["fault"] == f"'{games[2].fault}"
    first, game = table.row(0, named=True), replay(batch, games[0])[0]
    assert (first["seed"], first["winner"], first["turns"]) == (game.loop.seed, game.result.winner, game.state.turn)
    assert first["margin"] == first["score_india"] - first["score_pakistan"]
    assert table["finished"].to_list() == [True, True, False]


def test_a_study_of_the_first_format_still_opens(command):
    shown = json.loads(command("replay", FIRST_FORMAT, "--row", 2, "--verify", "--json").out)
    assert shown["verified"]["rolls"] > 0
    assert folder.read_plan(FIRST_FORMAT).label(1) == "scenario:last_turn=1"


def test_a_journal_that_another_program_has_rewritten_loses_no_game():
    batch, study = small(3), Path(STUDY)
    games = played(batch)
    kept(study, batch, games[:2])
    lines = (study / folder.JOURNAL).read_text().splitlines()
    (study / folder.JOURNAL).write_text("\r\n".join(json.dumps(json.loads(line), sort_keys=True) for line in lines))
    with folder.opened(study, batch) as (_, journal):
        journal.add(games[2])
        assert list(journal) == games
    assert [folder.find(study, batch, row) for row in (1, 2, 3)] == games


def test_a_journal_whose_lines_cannot_be_told_apart_is_refused_and_kept():
    batch, study = small(2), Path(STUDY)
    kept(study, batch, played(batch))
    spoilt = (study / folder.JOURNAL).read_bytes().replace(b"\n", b"\r")
    (study / folder.JOURNAL).write_bytes(spoilt)
    with pytest.raises(wartable.WartableError, match="end in CR alone"), folder.opened(study, batch):
        pass
    assert (study / folder.JOURNAL).read_bytes() == spoilt


def test_a_replay_of_one_of_a_studys_files_names_the_folder(command):
    kept(STUDY, small())
    for file, row in ("games.parquet", ["--row", 1]), ("study.json", []):
        with pytest.raises(wartable.WartableError, match=r"wartable replay study --row [1N]"):
            command("replay", STUDY / file, *row)
