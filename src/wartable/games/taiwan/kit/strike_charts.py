"""The advanced game's charts that are not read with a die: which column to use, and how many rolls to make."""

from typing import NamedTuple

from wartable.games.taiwan.kit.tables import LEVELS
from wartable.games.taiwan.sides import SIDE_OF, Nation
from wartable.packs.keys import keyed, one_each
from wartable.packs.pack import Pack
from wartable.packs.tables import Row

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


def _columns(row: Row, grounds: tuple[str, ...], most: int) -> dict[str, str]:
    """A blank forbids the mission."""
    return {ground: str(row.number(ground, 1, most)) for ground in grounds if row.text(ground)}


class StrikeCharts:
    def __init__(self, pack: Pack) -> None:
        rows = pack.table(file := "strike_columns.csv", "firer", *STRIKE_GROUNDS)
        self.strike = {
            firer: _columns(row, STRIKE_GROUNDS, 9) for firer, row in one_each(file, rows, "firer", FIRERS).items()
        }

        rows = pack.table(file := "sof_columns.csv", "mission", "target", *SOF_GROUNDS)
        self.sof = {
            (task, target): _columns(row, SOF_GROUNDS, 6 if task == "recon" else 7)
            for task, targets in SOF_TARGETS.items()
            for target, row in one_each(
                file, [r for r in rows if r.word("mission", SOF_TARGETS) == task], "target", targets, f"{task} "
            ).items()
        }

        columns = ("advanced_min_ratio", "awacs_change", "recon_range_holder", "recon_range_other")
        rows = pack.table(file := "air_superiority.csv", "level", *columns)
        self.air_levels: list[AirLevel] = []
        for row in one_each(file, rows, "level", LEVELS).values():
            level = AirLevel(*map(row.number, columns))
            if self.air_levels and level.ratio <= self.air_levels[-1].ratio:
                raise row.fault(columns[0], "each level needs a higher ratio than the one below it")
            self.air_levels.append(level)

        rows = pack.table("detection_attempts.csv", "nation", *SKIES)
        self.attempts: dict[Nation, dict[str, int]] = {
            nation: {sky: row.number(sky, most=20) for sky in SKIES}
            for nation, row in keyed(rows, "nation", lambda row: row.word("nation", SIDE_OF)).items()
        }
