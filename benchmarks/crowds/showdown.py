"""The invasion with several copies of every counter."""

import csv
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import wartable
from wartable.engine.game import Game
from wartable.games.showdown import SHOWDOWN

PLAY_AREA = "lines = [23, 46]\n"


def crowded(times: int, seed: int) -> Game:
    folder = Path(_pack(times).name)
    return wartable.new_game("showdown", folder / "crowd.toml", seed=seed, pack=folder)


@cache
def _pack(times: int) -> TemporaryDirectory[str]:
    """The copies are set up by the players. They get the whole sheet, since the usual play area cannot hold them."""
    folder = TemporaryDirectory()
    rows = list(csv.DictReader((SHOWDOWN.folder / "counters.csv").read_text(encoding="utf-8").splitlines()))
    with (Path(folder.name) / "counters.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        writer.writerows(row | {"id": f"{row['id']}-{n}", "setup_hex": ""} for n in range(1, times) for row in rows)
    scenario = (SHOWDOWN.folder / "scenarios" / "invasion.toml").read_text(encoding="utf-8")
    assert PLAY_AREA in scenario
    (Path(folder.name) / "crowd.toml").write_text(scenario.replace(PLAY_AREA, "") if times > 1 else scenario, "utf-8")
    return folder
