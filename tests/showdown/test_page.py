"""docs/showdown.md is true of the game."""

import re
from pathlib import Path

import wartable
from tests.showdown.positions import Table
from wartable.games.showdown import scenario
from wartable.games.showdown.state import PHASE_NAMES, STATUS_NAMES

PAGE = (Path(__file__).parents[2] / "docs" / "showdown.md").read_text(encoding="utf-8")


def test_the_example_scenario_opens_as_written_and_plays_to_a_verdict(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "lahore.toml").write_text(example, encoding="utf-8")
    t = Table(wartable.new_game("showdown", tmp_path / "lahore.toml", dice="manual"))
    assert (t.when, t.health("IN-ARM1", "IN-INF1"), t.counter("IN-INF1")["tags"]) == (
        (3, "India", "Combat"),
        "full depleted",
        ["Moved"],
    )
    assert (t.hand("India"), t.stock("India"), t.stock("Pakistan")) == ("artillery+2 aircraft+4", 4, 7)
    assert "Lahore" in t.declare("3219", "IN-ARM1", "IN-INF1").says("8.2.1-a")
    while not t.game.over:
        t.game.apply(t.game.decision.options[-1])
    assert t.game.result.level == "stalemate"


def test_every_key_and_keyword_of_a_scenario_file_is_described():
    tables = (scenario.ScenarioFile, scenario.UnitEntry, scenario.Holdings, scenario.Bridges)
    words = {*PHASE_NAMES, *STATUS_NAMES, *(key for table in tables for key in table.__struct_fields__)}
    assert words - set(re.findall(r"`(\w+)`", PAGE.partition("## Scenario files")[2])) == set()
