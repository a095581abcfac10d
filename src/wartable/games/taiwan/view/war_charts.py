"""The charts that the advanced game adds."""

from collections.abc import Iterable
from typing import get_args

from wartable.engine.layout import cells
from wartable.engine.views import Chart, ChartCell
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.strike_charts import SKIES, SOF_GROUNDS, STRIKE_GROUNDS
from wartable.games.taiwan.politics import Notice
from wartable.games.taiwan.sides import SIDES
from wartable.games.taiwan.view.chart_parts import Die, die_chart, valued, worded
from wartable.packs.tables import Provenance, Row

# The columns of each plain table: first those that name a row, and then its figures.
TABLES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "air_superiority.csv": (
        ("level",),
        ("advanced_min_ratio", "awacs_change", "recon_range_holder", "recon_range_other"),
    ),
    "strike_columns.csv": (("firer",), STRIKE_GROUNDS),
    "sof_columns.csv": (("mission", "target"), SOF_GROUNDS),
    "detection_attempts.csv": (("nation",), SKIES),
    "postures.csv": (("nation", "posture"), (*get_args(Notice), "un_drm")),
    "prices.csv": (("option",), ("points", "paid_to", "rule")),
}
DAMAGE = {"1": "1 damage", "2": "2 damage", "X": "Destroyed (X)"}
FIRE = {"X": "Hit (X)", "A": "Abort (A)", "plus_2": "+2", "plus_1": "+1"}
SEVERAL = ("air_airmobile", "picked_airmobile", "picked_air_airmobile")
AIR = {
    "air_combat": Die(
        "Air combat",
        "S22.6.3-b",
        "Firer less target",
        (
            "Long-range missiles fire first, then stand-off missiles, and then comes the dogfight (S22.6.3-a).",
            "X destroys, DA takes a step and aborts, and A aborts. Ad/D gives the advantage at range, and takes a step "
            "in a dogfight (S22.6.3-c, S22.6.3-d).",
        ),
    ),
    "detection": Die(
        "Detection of a mission",
        "S24.3-c",
        "Detection track",
        ("SAMs and AAA fire at a mission that is detected. One that is detected early may be intercepted first.",),
        {"ED": "Early", "D": "Detected", "-": "Undetected"},
    ),
    "sam": Die("SAM fire", "S24.5-a", "SAM track", ("A plus is added to the unit's strike roll (S24.5-b).",), FIRE),
    "aaa": Die("AAA fire", "S24.5-a", "AAA track", ("A hit takes a step, and aborts the unit (S24.5-c).",), FIRE),
    "aborted_recovery": Die("Recovery of aborted aircraft", "S16.3-a", words={"stays": "Stays aborted"}),
}
STRIKES = {
    "strike": Die("Strikes", "S23.4.1-a", "Column", ("Damage adds up, and 3 destroys (S27.0-a).",), DAMAGE),
    "collateral": Die(
        "Collateral damage",
        "S27.5-a",
        "Target and damage",
        (
            "Air: the owner takes a step from an air unit there. Picked: the striker chooses the unit. Airmobile: a "
            "point is lost for good (S27.5-c).",
        ),
        {"step": "A step", "elim": "Destroyed"} | {result: result.replace("_", " + ") for result in SEVERAL},
        by_roll=True,
    ),
    "naval_detection": Die("Naval detection", "S17.1-a", words={"none": "Undetected"}),
}
TEAMS = {
    "raid": Die("Raids", "S20.2.3-a", "Column", words=DAMAGE),
    "raid_track": Die("Raids on a track", "S20.2.3-b", words={"1": "One level", "2": "Two levels"}),
    "recon": Die("Reconnaissance", "S20.2.1-a", "Column", words={"D": "Detected"}),
    "targeting": Die("Targeting", "S20.2.2-a", words={"T": "Target marker"}),
    "survival": Die("Survival of special forces", "S20.2.4-a"),
}
ON_LAND = {
    "electronic": Die("Electronic detection", "S21.3-a", "Listener", words={"D": "Detected"}),
    "emergency_resupply": Die("Emergency resupply", "S19.6-a", "For"),
    "un_resolution": Die("UN resolution", "S28.0-b"),
}
NATIONS = {
    "faction": Die("Factions", "18.3.1.1-a", "Faction"),
    "posture": Die("Posture", "18.3.1.1-a", notes=("The roll is the factions' sum: 1 for hawks, and -1 for doves.",)),
}


def _rows(kit: Kit, file: str) -> list[Row]:
    names, figures = TABLES[file]
    return kit.pack.table(file, *names, *figures)


def provenances(kit: Kit) -> list[Provenance]:
    return [row.provenance() for file in TABLES for row in _rows(kit, file)]


def _cell(row: Row, column: str) -> str | int:
    text = row.text(column)
    if not text or column == "rule":
        return text
    return row.word(column, SIDES) if column == "paid_to" else row.number(column, -99, 999)


def _table(kit: Kit, file: str, title: str, rule: str, head: str, *notes: str) -> Chart:
    names, figures = TABLES[file]
    rows = [
        [
            ChartCell(worded(" ".join(map(row.name, names)))),
            *valued(row.provenance(), [_cell(row, column) for column in figures]),
        ]
        for row in _rows(kit, file)
    ]
    return Chart(title, rule, [cells(*head.split("|"))], rows, [*notes])


def _dice(kit: Kit, dice: dict[str, Die]) -> Iterable[Chart]:
    return (chart for table, die in dice.items() for chart in die_chart(kit, table, die))


def of_the_air(kit: Kit) -> list[Chart]:
    return [
        _table(
            kit,
            "air_superiority.csv",
            "Air superiority",
            "S22.6.4-b",
            "Level|From odds of|AWACS gain|Holder's recon range|Enemy's",
            "The odds are those of the units left in the Air Superiority Box. A side with none counts as half a unit.",
            "A range of 99 hexes covers the island. Overcast halves a range, and a storm ends it (S21.2-b).",
        ),
        *_dice(kit, AIR),
        _table(
            kit,
            "strike_columns.csv",
            "Strike columns",
            "S23.4.1-a",
            "Striker and its value|Flat, marsh|Rough, woods|Highland|Mountain|Urban|Hardened|Track|Ship",
            "A blank forbids the strike.",
        ),
        *_dice(kit, STRIKES),
        _table(
            kit,
            "sof_columns.csv",
            "Special forces columns",
            "S20.2.1-a",
            "Mission and target|Flat, rough, marsh|Woods|Highland|Mountain, urban",
        ),
        *_dice(kit, TEAMS),
    ]


def of_the_war(kit: Kit) -> list[Chart]:
    head = "Nation|Clear|Overcast|Storm"
    on_land = [_table(kit, "detection_attempts.csv", "Detection attempts", "S21.3-b", head), *_dice(kit, ON_LAND)]
    head = "Nation and posture|Strategic Surprise|Tactical Surprise|Extended Reinforcements|UN die"
    return [
        *on_land * (not kit.terms.air_naval_only),
        *_dice(kit, NATIONS),
        _table(kit, "postures.csv", "Intervention levels", "18.3.1.2-a", head),
        _table(kit, "prices.csv", "Prices of the options", "18.3-a", "Option|Victory points|Paid to|Rule"),
    ]
