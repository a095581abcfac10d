"""The advanced game's charts that are not read with a die: which column to use, and how many rolls to make."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeVar

from wartable.errors import BadFile
from wartable.games.taiwan.kit.tables import LEVELS
from wartable.games.taiwan.sides import SIDE_OF, Nation
from wartable.packs.pack import Pack
from wartable.packs.tables import Row

W = TypeVar("W", bound=str)

FIRERS = (
    *(f"air_{value}" for value in range(1, 7)),
    *("helicopter_1", "helicopter_2", "us_hq", "other_hq", "cruise_missile", "wild_weasel"),
    *(f"ship_{value}" for value in range(1, 4)),
)
STRIKE_GROUNDS = (
    *("flat_marsh", "rough_or_woods", "highland", "mountain", "urban"),
    *("hardened", "air_defence_track", "naval"),
)
SOF_GROUNDS = ("flat_rough_marsh", "woods", "highland", "mountain_urban")
SOF_TARGETS = {
    "recon": ("hq", "supply_depot", "msu", "ground_unit"),
    "raid": ("hq", "supply_depot", "msu", "naval", "airfield", "helicopter", "installation", "interdiction"),
}
SKIES = ("clear", "overcast", "storm")


class AirLevel(NamedTuple):
    """S22.6.4-b, S21.2-b."""

    ratio: int
    awacs: int
    recon: int  # the holder's range
    enemy_recon: int


def _each(rows: list[Row], file: str, column: str, names: Collection[W], of: str = "") -> Iterator[tuple[W, Row]]:
    found: dict[W, Row] = {}
    for row in rows:
        if found.setdefault(row.word(column, names), row) is not row:
            raise row.fault(column, f"{row.text(column)} is listed twice")
    if missing := [name for name in names if name not in found]:
        raise BadFile(f"{file} has no row for {of}{', '.join(missing)}")
    return ((name, found[name]) for name in names)


def _columns(row: Row, grounds: tuple[str, ...], most: int) -> dict[str, str]:
    """A blank forbids the mission."""
    return {ground: str(row.number(ground, 1, most)) for ground in grounds if row.text(ground)}


class StrikeCharts:
    def __init__(self, pack: Pack) -> None:
        rows = pack.table(file := "strike_columns.csv", "firer", *STRIKE_GROUNDS)
        self.strike = {firer: _columns(row, STRIKE_GROUNDS, 9) for firer, row in _each(rows, file, "firer", FIRERS)}

        rows = pack.table(file := "sof_columns.csv", "mission", "target", *SOF_GROUNDS)
        self.sof = {
            (task, target): _columns(row, SOF_GROUNDS, 6 if task == "recon" else 7)
            for task, targets in SOF_TARGETS.items()
            for target, row in _each(
                [r for r in rows if r.word("mission", SOF_TARGETS) == task], file, "target", targets, f"{task} "
            )
        }

        columns = ("advanced_min_ratio", "awacs_change", "recon_range_holder", "recon_range_other")
        rows = pack.table(file := "air_superiority.csv", "level", *columns)
        self.air_levels: list[AirLevel] = []
        for _, row in _each(rows, file, "level", LEVELS):
            level = AirLevel(*map(row.number, columns))
            if self.air_levels and level.ratio <= self.air_levels[-1].ratio:
                raise row.fault(columns[0], "each level needs a higher ratio than the one below it")
            self.air_levels.append(level)

        rows = pack.table(file := "detection_attempts.csv", "nation", *SKIES)
        self.attempts: dict[Nation, dict[str, int]] = {
            nation: {sky: row.number(sky, most=20) for sky in SKIES}
            for nation, row in _each(rows, file, "nation", dict.fromkeys(row.word("nation", SIDE_OF) for row in rows))
        }
