"""A game through IPython's own display formatter."""

import re
import subprocess
import sys
from base64 import b64decode
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

import wartable


def displayed(thing):
    return DisplayFormatter().format(thing)[0]["text/html"]


def notes(thing):
    return unescape(re.sub("<.*?>", " ", displayed(thing).partition("</label>")[2]))


def until(game, wanted):
    random = Random(1)
    while not wanted(game):
        game.apply(random.choice(game.decision.options))
    return game


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_a_game_displays_as_its_board_with_its_question_or_result(title):
    game = wartable.new_game(title.id, seed=7)
    svg = b64decode(re.search(r'src="data:image/svg\+xml;base64,(.*?)"', displayed(game))[1]).decode()
    assert svg == game.show().svg and ElementTree.fromstring(svg).get("aria-label").startswith(title.title)
    side, before = game.decision.side, game.show(game.decision.side)
    assert f"{side} to decide" in notes(game) and "As seen by a spectator" in notes(game)
    assert game.decision.prompt in notes(before) and game.decision.options[0].id in notes(before)
    game.resign(side)
    assert f"Winner: {game.result.winner}" in notes(game) and "Winner" not in notes(before)


def test_only_a_sides_own_view_has_its_secrets():
    game = until(wartable.new_game("showdown", seed=7), lambda game: game.decision.private)
    side = game.decision.side
    other = next(each for each in game.title.sides if each != side)
    assert game.decision.prompt in notes(game.show(side))
    for viewer in None, other:
        twin = game.clone()
        twin.loop.redraw(game.rules.redraw(twin.state, viewer, Random(2)))
        assert twin.state != game.state and displayed(twin.show(viewer)) == displayed(game.show(viewer))
        assert game.decision.prompt not in notes(game.show(viewer))
    assert "a secret" in notes(game.show(side)) and "a secret" not in notes(game)


def test_a_fair_copy_and_a_roll_by_hand_display_too():
    assert "to decide" in notes(wartable.new_game("showdown", seed=7).fair_copy("India", 1))
    game = until(wartable.new_game("showdown", dice="manual"), lambda game: game.decision.side == "chance")
    assert "A roll is due" in notes(game)


def test_text_stays_text_and_a_stranger_is_refused():
    game = wartable.new_game("showdown", seed=7)
    game.notice("<img src=x>")
    assert "<img src=x>" in notes(game) and "<img src=x>" not in displayed(game)
    with pytest.raises(wartable.WartableError, match="not a side"):
        game.show("Narnia")


def test_importing_wartable_loads_no_picture():
    code = "import sys, wartable; assert not [name for name in sys.modules if 'wartable.picture' in name]"
    subprocess.run([sys.executable, "-c", code], check=True)
