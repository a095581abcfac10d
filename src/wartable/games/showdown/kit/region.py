"""The play area of one of a pack's maps, with all that follows from it alone."""

from functools import lru_cache

from wartable.board import answers, grid
from wartable.board.grid import Hex
from wartable.board.hexmap import HexMap
from wartable.engine.decisions import Option
from wartable.games.showdown.kit.table import CombatTable
from wartable.games.showdown.kit.terrain import Going, Terrain, read_key
from wartable.packs.pack import Pack

FIRST_MAP = "map"


def with_sea(key: dict[str, Terrain]) -> dict[str, Terrain]:
    """5.2-f: unless terrain.csv says otherwise, the sea is closed."""
    return key | {"sea": key.get("sea", Terrain("sea", "hex", "prohibited", 0, key["clear"].row, "house", "house"))}


@lru_cache(maxsize=16)
def survey(pack: Pack, folder: str) -> tuple[CombatTable, dict[str, Terrain], HexMap]:
    """The key has the sea only if terrain.csv or the map does."""
    table = CombatTable(pack)
    key = with_sea(listed := read_key(pack, table))
    map = HexMap(
        pack,
        folder,
        terrains=[id for id in key if key[id].kind == "hex"],
        features=[id for id in key if key[id].kind != "hexside"],
        kinds=[id for id in key if key[id].kind == "hexside"],
    )
    return table, key if any("sea" in (at.terrain, *at.features) for at in map.ground.values()) else listed, map


class Region:
    def __init__(self, pack: Pack, folder: str, lines: tuple[int, int]) -> None:
        """`lines` are the first and last line of hexes in play."""
        self.table, self.key, self.map = survey(pack, folder)
        self.hexes = [hex for hex in self.map.ground if lines[0] <= hex // 100 <= lines[1]]
        self.going = Going(self.map, self.key, self.hexes)
        self.options = {hex: Option(answers.hex_answer(hex), self.map.label(hex), hex) for hex in self.hexes}
        self.bits = {hex: 1 << n for n, hex in enumerate(self.hexes)}  # a set of hexes is the sum of theirs
        self.discs = lru_cache(maxsize=8)(self._discs)

    def _discs(self, radius: int) -> dict[Hex, int]:
        """By hex: the bits of the hexes no farther off than the radius."""
        bits = self.bits
        return {hex: sum(map(bits.__getitem__, bits.keys() & grid.within(hex, radius))) for hex in bits}


region_for = lru_cache(maxsize=16)(Region)
