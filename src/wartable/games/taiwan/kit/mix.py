"""Which of the pack's counters a scenario uses, under its options."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.politics import ALL_OUT, MINORS, POWERS
from wartable.games.taiwan.scenario import ScenarioFile
from wartable.games.taiwan.sides import ALLIES, SIDE_OF, Nation

JAPANESE_BRIGADE = "japanese_brigade"
CARRIED = ("marine", "airborne", "airmobile")  # 18.3.7-c
SUBSTITUTES = {"f22": ("F-15C", "F-15C"), "f35b": ("AV-8B", "F-35B")}  # 17.1-a, 17.4-a: the old type, and the new


def levels_met(levels: Mapping[Nation, int]) -> set[str]:
    """18.3.2-a: the words of `needs` that hold, such as us2 and vn."""
    met = {f"{nation.lower()}{n}" for nation in POWERS for n in range(levels.get(nation, 0) + 1)}
    return met | {nation.lower() for nation in MINORS if levels.get(nation)}


ANY_LEVEL = frozenset(levels_met(dict.fromkeys(SIDE_OF, ALL_OUT)))


def with_allied_malaysia(counters: dict[str, Unit]) -> dict[str, Unit]:
    """18.3.3.3-e: MA-SAG fights for the PRC, and its twin MA-ALLIED-SAG for the Allies."""
    malaysian = [unit for unit in counters.values() if unit.nation == "MA"]
    twins = [replace(unit, id=re.sub("^(MA-)?", "MA-ALLIED-", unit.id, count=1), side=ALLIES) for unit in malaysian]
    return {**counters, **{unit.id: unit for unit in twins if unit.id not in counters}}


def takes_part(unit: Unit, file: ScenarioFile, options: frozenset[str]) -> bool:
    """1.4-a, 18.2.4-d, 18.1.4.3-a, 18.3.3.1-d. In the advanced game any level may yet be reached."""
    if file.rules != "advanced":
        met = levels_met({"US": file.us_level, "JPN": file.japan_level})
        return {*unit.needs} <= {*met, JAPANESE_BRIGADE} and not unit.advanced
    if file.air_naval_only and unit.kind in ("ground", "helicopter", "supply"):
        able = ("marine",) if unit.nation == "ROC" else CARRIED
        if unit.kind != "ground" or unit.traits.isdisjoint(able) or "task_force" in unit.traits:
            return False
    return {*unit.needs} <= {*ANY_LEVEL, *options, JAPANESE_BRIGADE}


def substitutes(counters: dict[str, Unit], options: frozenset[str]) -> dict[str, str]:
    """The optional counter that stands in for each ordinary one, in the order of their numbers."""
    found: dict[str, str] = {}
    for option, (old, new) in SUBSTITUTES.items():
        if option in options:
            ordinary = [id for id, unit in counters.items() if unit.type == old and option not in unit.needs]
            optional = [id for id, unit in counters.items() if unit.type == new and option in unit.needs]
            found.update(zip(ordinary, optional, strict=False))
    return found
