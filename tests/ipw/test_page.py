"""The game's pages are true of it."""

import re
from pathlib import Path

import wartable
from tests.ipw.positions import Table
from wartable.games.ipw import IPW, scenario
from wartable.games.ipw.state import SEGMENT_NAMES, STATUS_NAMES

PAGE, FORMAT = (
    (Path(__file__).parents[2] / "docs" / name).read_text("utf-8") for name in ("ipw.md", "ipw-scenarios.md")
)


def test_the_example_scenario_opens_as_written_and_plays_to_a_verdict(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", FORMAT, re.DOTALL)
    (tmp_path / "canal.toml").write_text(example, encoding="utf-8")
    t = Table(wartable.new_game("ipw", tmp_path / "canal.toml", dice="manual"))
    assert (t.when, t.health("P1"), t.at("P2")) == ((1, "India", "Land Combat"), "broken", "Arrives on turn 2")
    assert "Lahore" in t.attack(t.at("P1")).says("8.1-a") and "I2, close support" in t.says("8.2-j")
    while not t.game.over:
        t.game.apply(t.game.decision.options[-1])
    assert t.when[0] == 3


def test_every_key_and_keyword_of_a_scenario_file_is_described():
    keys = (key for table in (scenario.ScenarioFile, scenario.UnitEntry) for key in table.__struct_encode_fields__)
    assert {*SEGMENT_NAMES, *STATUS_NAMES, *keys} - set(re.findall(r"`(\w+)`", FORMAT)) == set()


def test_the_scenarios_and_options_are_those_of_the_game():
    listed = re.findall(r"^\| `([\w-]+)` \|.*\| (\d+) \| (India|Pakistan) \|$", PAGE, re.MULTILINE)
    opened = {name: wartable.new_game("ipw", name).view(None)["position"] for name in IPW.scenarios}
    assert listed == [(name, str(seen["last_turn"]), seen["phasing"]) for name, seen in opened.items()]
    assert all(f"| `{name}` |" in PAGE for name in IPW.options)
