"""The board's fixed parts: the sheet, the boxes, the terrain key and the charts, with where each value came from."""

from wartable.engine.layout import cells, house_values
from wartable.engine.views import Board, Box, Chart, ChartCell, SideStyle, TerrainEntry
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import LAST_COLUMN
from wartable.games.taiwan.kit.terrain import GAITS, points
from wartable.games.taiwan.sides import ALLIES, PRC

TITLE = "Next War: Taiwan"
STYLES = (SideStyle(PRC, "P", "#c8453a"), SideStyle(ALLIES, "A", "#3f6fb5"))


def board(kit: Kit, scenario: str) -> Board:
    key = [
        TerrainEntry(
            name, name.replace("_", " ").capitalize(), "/".join("P" if c is None else points(c) for c in costs)
        )
        for name, terrain in kit.tables.terrain.items()
        for costs in [[terrain.costs[gait, False] for gait in GAITS]]
    ]
    crt = Chart(
        "Ground combat",
        "S9.7-a",
        [cells("Roll", *map(str, range(1, LAST_COLUMN + 1)))],
        [[ChartCell(str(roll)), *cells(*map(str, row))] for roll, row in kit.tables.crt.items()],
        [],
    )
    return Board(
        title=TITLE,
        scenario=scenario,
        sides=list(STYLES),
        sheets=[kit.island.map.sheet(kit.island.in_play.__contains__)],
        terrain=key,
        charts=[crt],
        house=house_values(kit.island.map.provenances, {"counters": [unit.provenance for unit in kit.units]}),
        boxes=[Box(kit.label(area), kit.display.areas[area].owner or PRC, "5.1-a", "") for area in kit.display.in_play],
    )
