"""The game's page is true of it."""

import re
from pathlib import Path

import wartable
from wartable.games.ww3 import WW3

PAGE = (Path(__file__).parents[2] / "docs" / "ww3.md").read_text("utf-8")


def test_the_scenarios_and_options_are_those_of_the_game():
    row = r"^\| `(\w+)` \|.*\| (\d+) by (\d+) km \| (\d+) \| \w+, (\d+).*\| \w+, (\d+).*\|$"
    listed = {name: tuple(map(int, figures)) for name, *figures in re.findall(row, PAGE, re.MULTILINE)}
    assert [*listed, "pick-up"] == list(WW3.scenarios)
    for name, figures in listed.items():
        game = wartable.new_game("ww3", name)
        table, seen = game.rules.board_in(game.state).tabletop, game.view(None)["position"]
        groups = [sum(group["side"] == side for group in seen["field"]["groups"]) for side in WW3.sides]
        assert figures == (table.width // 1000, table.depth // 1000, seen["last_turn"], *groups)
    assert all(f"`{name}`" in PAGE for name in WW3.options)
