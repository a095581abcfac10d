"""11.0: the hexes that score in a scenario."""

from contextlib import suppress

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit.forces import OFF_THE_MAPS, Gazetteer
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.scenario import ScenarioFile
from wartable.games.ipw.sides import SIDES, Side
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import hex_number, keyword, likeness


class Objective(Struct, frozen=True):
    points: dict[Side, int]
    provenance: Provenance


def read_objectives(
    pack: Pack, theatre: Theatre, gazetteer: Gazetteer, entries: Entries, file: ScenarioFile
) -> dict[Hex, Objective]:
    """11.0-c: each has points for either side, so a side's own ground may score."""
    rows = pack.table("objectives.csv", "group", "place", "vp_india", "vp_pakistan")
    known = list(dict.fromkeys(_group(row) for row in rows))
    groups = {entries.word("objectives", str(group), known) for group in file.objectives}
    objectives: dict[Hex, Objective] = {}
    for row in rows:
        if _group(row) in groups and (hex := gazetteer.in_row(row)) != OFF_THE_MAPS:
            if hex <= LAST_BOX or hex in objectives:
                raise row.fault("place", f"{row.text('place')} is off the map, or listed twice")
            points = {side: row.number(f"vp_{side.lower()}") for side in SIDES}
            objectives[hex] = Objective(points, row.provenance())
    for text, given in file.objective_points.items():
        where = f"objective_points.{text[:60]}"
        if (hex := gazetteer.in_play(entries, where, text)) not in theatre.land:
            raise entries.fault(where, "an objective is a land hex outside the neutral countries")
        points = dict.fromkeys(SIDES, 0) | {entries.word(where, side, SIDES): n for side, n in given.items()}
        objectives[hex] = Objective(points, _whose(gazetteer, rows, hex, points))
    return objectives


def _whose(gazetteer: Gazetteer, rows: list[Row], hex: Hex, points: dict[Side, int]) -> Provenance:
    """A scenario that repeats a row of objectives.csv does not make it the owner's."""
    for row in rows:
        if all(likeness(row.text(f"vp_{side.lower()}")) == str(points[side]) for side in SIDES):
            with suppress(ValueError):  # a place on another map
                if gazetteer.find(row.text("place")) == hex:
                    return row.provenance()
    return "owner"


def _group(row: Row) -> str:
    return str(hex_number(row.name("group")) or keyword(row.name("group")))
