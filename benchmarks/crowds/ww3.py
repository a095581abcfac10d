"""The crossroads, side by side as many times as is asked: each copy has its own village and its own two groups."""

import json
import tomllib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import wartable
from wartable.engine.game import Game
from wartable.games.ww3 import WW3


def crowded(times: int, seed: int) -> Game:
    return wartable.new_game("ww3", str(Path(_folder(times).name, "crowded.toml")), seed=seed)


@cache
def _folder(times: int) -> TemporaryDirectory[str]:
    file = tomllib.loads((WW3.folder / "scenarios" / "crossroads.toml").read_text(encoding="utf-8"))
    shifts = [copy * file["width"] for copy in range(times)]
    file["width"] *= times
    file["roads"] = [[[x + shift, y] for x, y in road] for shift in shifts for road in file["roads"]]
    file["features"] = [
        feature | {"at": [feature["at"][0] + shift, feature["at"][1]]}
        for shift in shifts
        for feature in file["features"]
    ]
    for side in ("blue", "red"):
        file[side]["stock"] = {group: count * times for group, count in file[side]["stock"].items()}
    folder = TemporaryDirectory()
    lines = [f"{key} = {_toml(value)}\n" for key, value in file.items()]
    Path(folder.name, "crowded.toml").write_text("".join(lines), encoding="utf-8")
    return folder


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    return "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)
