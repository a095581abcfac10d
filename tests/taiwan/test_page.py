"""The game's page is true of it."""

import re
from pathlib import Path

import wartable
from wartable.games.taiwan import TAIWAN

PAGE = (Path(__file__).parents[2] / "docs" / "taiwan.md").read_text("utf-8")


def test_the_scenarios_and_options_are_those_of_the_game():
    listed = re.findall(r"^\| `([\w-]+)` \|[^|]*\| (\d+) \|", PAGE, re.MULTILINE)
    assert listed == [(name, str(wartable.new_game("taiwan", name).rules.kit.terms.turns)) for name in TAIWAN.scenarios]
    assert all(f"| `{name}` |" in PAGE for name in TAIWAN.options)
