"""The attack on Kaohsiung with several copies of every counter that is set up or scheduled."""

from collections import Counter
from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import wartable
from wartable.board import grid
from wartable.engine.game import Game
from wartable.games.taiwan import TAIWAN
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.sides import PRC

FILE = "crowded.toml"


def crowded(times: int, seed: int) -> Game:
    return wartable.new_game("taiwan", Path(_folder(times).name, FILE), seed=seed)


@cache
def _folder(times: int) -> TemporaryDirectory[str]:
    """The PRC's copies wait in its box, and the ROC's spread over the open country."""
    kit, folder = wartable.new_game("taiwan", seed=0).state.kit, TemporaryDirectory()
    lines = [(TAIWAN.folder / "scenarios" / f"{TAIWAN.scenarios[0]}.toml").read_text(encoding="utf-8"), "[units]"]
    stacked, airbases = Counter[int](), cycle(hex for hex in kit.island.airbases if hex in kit.island.in_play)
    for copy in range(1, times):
        for unit in (*kit.forces.setup, *kit.forces.due):
            counter = kit.units[unit]
            if unit in kit.forces.due:
                start = f"turn = {kit.forces.due[unit].turn}"
            elif counter.side == PRC:
                start = 'at = "prc-box"'
            else:
                hex = _room_for(kit, counter, stacked) if counter.kind == "ground" else next(airbases)
                start = f'at = "{grid.name(hex)}"'
            lines.append(f'"{counter.id}-X{copy}" = {{ like = "{counter.id}", {start} }}')
    Path(folder.name, FILE).write_text("\n".join(lines), encoding="utf-8")
    return folder


def _room_for(kit: Kit, counter: Unit, stacked: Counter[int]) -> int:
    island, size = kit.island, counter.faces[0].stack
    country = [hex for hex in island.open_land if hex not in island.clearable and hex not in island.beaches]
    roomy = [
        hex for hex in country if island.can_stand(counter.gait, hex) and stacked[hex] + size <= island.stacking[hex]
    ]
    hex = min(roomy, key=stacked.__getitem__)
    stacked[hex] += size
    return hex
