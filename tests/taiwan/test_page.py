"""The game's pages are true of it."""

import re
from pathlib import Path

import wartable
from wartable.games.taiwan import TAIWAN

DOCS = Path(__file__).parents[2] / "docs"
PAGES = "\n".join((DOCS / name).read_text("utf-8") for name in ("taiwan.md", "taiwan-advanced.md"))


def test_the_scenarios_and_options_are_those_of_the_game():
    listed = re.findall(r"^\| `([\w-]+)` \|[^|]*\| (\d+) \|", PAGES, re.MULTILINE)
    assert listed == [(name, str(wartable.new_game("taiwan", name).rules.kit.terms.turns)) for name in TAIWAN.scenarios]
    assert [name for name in TAIWAN.options if f"`{name}`" not in PAGES] == []


def test_the_prices_are_those_of_the_lobby():
    listed = re.findall(r"^\| `(\w+)`[^|]*\|[^|]*\| (\d+) to the (\w+) \|", PAGES, re.MULTILINE)
    prices = {name: switch.price for name, switch in TAIWAN.options.items() if switch.price}
    assert sorted(listed) == sorted((name, str(price.points), price.side) for name, price in prices.items())
