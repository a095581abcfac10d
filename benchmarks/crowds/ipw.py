"""The war of 1965 with several copies of every counter."""

import csv
import io
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import wartable
from wartable.board import grid
from wartable.engine.game import Game
from wartable.games.ipw import IPW
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import Kit


def crowded(times: int, seed: int) -> Game:
    return wartable.new_game("ipw", seed=seed, pack=_pack(times).name)


@cache
def _pack(times: int) -> TemporaryDirectory[str]:
    """Land units spread over the nearest ground at home, within the stacking limit. Airfields grow to fit."""
    kit, folder = wartable.new_game("ipw", seed=0).state.kit, TemporaryDirectory()
    rows = list(csv.DictReader(io.StringIO((IPW.folder / "setup_1965.csv").read_text(encoding="utf-8"))))
    stacked = Counter(unit.place for unit in kit.units if unit.land)
    with (Path(folder.name) / "setup_1965.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        for copy in range(1, times):
            for row in rows:
                place = _room_for(kit, kit.unit_numbers[row["id"]], stacked)
                writer.writerow(row | {"id": f"{row['id']}-{copy}", "place": place or row["place"]})
    capacity, numbers = kit.numbers.airfield_capacity, (IPW.folder / "numbers.csv").read_text(encoding="utf-8")
    numbers = numbers.replace(f"airfield_capacity,{capacity},", f"airfield_capacity,{capacity * times},")
    (Path(folder.name) / "numbers.csv").write_text(numbers, encoding="utf-8")
    return folder


def _room_for(kit: Kit, unit: int, stacked: Counter[int]) -> str | None:
    counter = kit.units[unit]
    if not counter.land or counter.place <= LAST_BOX:
        return None
    enemies = {other.place for other in kit.units if other.side != counter.side}
    ground = kit.theatre.home[counter.side] & kit.theatre.open_to[counter.make.gait]
    roomy = [hex for hex in ground - enemies if stacked[hex] < kit.numbers.stacking]
    hex = min(roomy, key=lambda hex: (grid.distance(hex, counter.place), hex))
    stacked[hex] += 1
    return grid.name(hex)
