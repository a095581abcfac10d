import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import wartable
from tests.study.plans import played, small
from wartable.study import bots
from wartable.study.crew import Hand
from wartable.study.worker import Job

BOTS = """
import random
def choose(game):
    return str(random.choice(game.decision.options))
class Plain:
    choose = staticmethod(choose)
def make(seed):
    return Plain()
one = Plain()
class Mute:
    pass
class Fussy:
    def __init__(self, seed, depth):
        pass
"""


@pytest.fixture(autouse=True)
def _bots():
    Path("mine.py").write_text(BOTS)
    Path("broken.py").write_text("import absent_library")


def test_a_function_a_class_and_a_maker_all_play_and_the_shared_generator_is_seeded():
    games = [played(small(3, [name, "staff"])) for name in ("mine:choose", "mine.Plain", "mine:make")]
    assert games[0] == games[1] == games[2]
    assert len({game.answers for game in games[0] if game.result}) == 3


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("stuff", "Did you mean 'staff'"),
        ("mine.py", "Give mine:NAME"),
        ("./mine.py:Plain", "Give mine:Plain"),
        ("../bots/mine.py::Plain", r"With \.\./bots on PYTHONPATH, give mine:Plain"),
        (r"C:\bots\mine.py", "bots on PYTHONPATH, give mine:NAME"),
        ("mine:Plain()", "is not MODULE:NAME"),
        ("mine.Bot", r"mine\.py has no Bot"),
        ("yours:Plain", "No module named 'yours'"),
        ("broken:Bot", "No module named 'absent_library'"),
        ("mine:Bot", r"mine\.py has no Bot"),
        ("mine:one", "so that each game has a new one"),
        ("mine:Mute", "a method choose"),
        ("mine:Fussy", "cannot be made.*depth"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_any_game(name, words):
    with pytest.raises(wartable.WartableError, match=words):
        small(1, [name, "random"])


def test_a_worker_without_the_folder_is_sent_the_bots_code_and_a_change_to_it_is_noticed():
    Path("army").mkdir()
    Path("army/__init__.py").write_text("")
    Path("army/staff.py").write_text("from mine import Plain")
    batch = small(1, ["army.staff.Plain", "random"])
    hand = Hand(Job(batch, True, 60, "absent", bots.sources(["army.staff.Plain"])))
    Path("mine.py").write_text(BOTS + "# changed")
    assert small(1, ["army.staff:Plain", "random"]).code != batch.code
    shutil.rmtree("army")
    try:
        assert [hand.play(1)] == played(batch)
    finally:
        hand.dismiss()


@pytest.mark.parametrize(("field", "words"), [("release", "the study needs other"), ("code", "other code for one")])
def test_a_worker_with_other_code_refuses(field, words):
    hand = Hand(Job(replace(small(), **{field: "other"}), True, 60, ".", {}))
    with pytest.raises(wartable.WartableError, match=words):
        hand.play(1)
    hand.dismiss()
