"""The board's fixed parts: the map sheet, the terrain key and the charts, with where each value came from."""

from collections import Counter

from wartable.engine.layout import cells, house_values
from wartable.engine.views import Board, Chart, ChartCell, TerrainEntry
from wartable.games.showdown import STYLES
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.table import FACES, MEANINGS, row_name
from wartable.games.showdown.kit.terrain import Terrain, points
from wartable.games.showdown.sides import SIDES

_REMARKS = {
    "mountain": "Mountain units treat it as clear to move and attack (10.4.1)",
    "city": "Counts for victory and nuclear release (17.0, 12.1)",
    "town": "An Indian town counts for Pakistan's victory (17.0)",
    "cease_fire": "No set-up here (16.0-d)",
    "irradiated": "No zone of control reaches in (12.3-e)",
    "river": "Its row needs every attacker across it (8.2.2-b); no retreat across",
    "bridge": "Its row needs every attacker across the river, one by a bridge (8.2.2-c)",
    "demolished_bridge": "A plain river until it is mended (14.0-i)",
    "temporary_bridge": "Indian units only; as a road if either bank has one (14.2-j)",
    "border": "Matters for set-up, strikes and demolition (16.0-e, 12.2-b, 14.0-a)",
    "fortification": "Doubles the defense and halves attacking markers (8.2.3)",
    "minefield": "No step across it from zone to zone (6.1-h)",
}


def board(kit: Kit, scenario: str) -> Board:
    return Board(
        title="Showdown",
        scenario=scenario,
        sides=list(STYLES),
        sheets=[kit.map.sheet(kit.neighbours.__contains__)],
        terrain=[TerrainEntry(id, terrain.name.capitalize(), _effect(terrain)) for id, terrain in kit.key.items()],
        charts=[_combat_table(kit), _terrain_chart(kit), _turn_track(kit), _marker_chart(kit), _unit_chart(kit)],
        house=_house_values(kit),
    )


def _price(terrain: Terrain) -> str:
    cost = points(terrain.cost)
    prices = {"flat": f"{cost} MP", "plus": f"+{cost} MP" if terrain.cost else "No extra MP", "die": "One die in MP"}
    return prices.get(terrain.price, "Prohibited")


def _effect(terrain: Terrain) -> str:
    parts = _price(terrain), f"{row_name(terrain.row)} row" if terrain.row else "", _REMARKS.get(terrain.id, "")
    return ". ".join(part for part in parts if part) + "."


def _combat_table(kit: Kit) -> Chart:
    table, columns = kit.table, range(1, kit.table.width + 1)
    head = [cells("Column", *map(str, columns))]
    for row in sorted(table.tops, key=lambda row: -kit.shelter[row]):
        headings = [
            ChartCell(table.heading(row, n), table.column_provenance[row, n])
            if (row, n) in table.column_provenance
            else ChartCell("")
            for n in columns
        ]
        head.append([ChartCell(row_name(row)), *headings])
    rows = [
        [ChartCell(f"Die {die}"), *(ChartCell(table.result(n, die), table.result_provenance[n, die]) for n in columns)]
        for die in FACES
    ]
    notes = [f"{code}: {meaning}." for code, meaning in MEANINGS.items()]
    notes += [
        "A unit may stand and lose a step instead of retreating (8.4-a).",
        "In a bombardment Ae, A1, A2, A3 and Ex do nothing, and (A) hits only a friend next to the target (8.1.3).",
    ]
    return Chart("Combat results", "CRT-a", head, rows, notes)


def _terrain_chart(kit: Kit) -> Chart:
    rows = [
        [
            ChartCell(terrain.name.capitalize()),
            ChartCell(_price(terrain), terrain.move_provenance),
            ChartCell(row_name(terrain.row), terrain.row_provenance if terrain.row else None),
            ChartCell(_REMARKS.get(id, "")),
        ]
        for id, terrain in kit.key.items()
    ]
    notes = ["A leg unit halts in an enemy zone. A mobile unit pays half its allowance for each such hex (6.1)."]
    return Chart("Terrain effects", "5.4-b", [cells("Terrain", "Movement", "Combat row", "Notes")], rows, notes)


def _turn_track(kit: Kit) -> Chart:
    head = [cells("Turn", *(str(turn) for turn in range(1, len(kit.turns) + 1)))]
    rows = [
        [ChartCell(side), *(ChartCell(str(box.markers[side]), box.provenance) for box in kit.turns)] for side in SIDES
    ]
    return Chart("Markers by turn", "7.1-b", head, rows, ["Each side takes that many of its weakest markers (7.1-c)."])


def _marker_chart(kit: Kit) -> Chart:
    sheet = kit.markers
    rows = [
        [
            ChartCell(side),
            ChartCell(str(sheet[id]), sheet.provenances[side, id]),
            ChartCell(str(count), sheet.provenances[side, id]),
            ChartCell("Anywhere" if sheet[id].range is None else f"{sheet[id].range} hexes from a friend"),
            ChartCell("Yes" if sheet[id].sam_target else "No"),
        ]
        for side in SIDES
        for id, count in Counter(sheet.pools[side]).items()
    ]
    return Chart("Support markers", "7.1-a", [cells("Side", "Marker", "Count", "Bombards", "SAMs fire")], rows, [])


def _unit_chart(kit: Kit) -> Chart:
    kinds = Counter((unit.name, unit.mobile, unit.faces, unit.provenance) for unit in kit.units)
    rows = [
        [
            *cells(name, str(count), "Mobile" if mobile else "Leg"),
            ChartCell(str(faces[-1]), provenance),
            ChartCell(
                str(faces[1]) if len(faces) > 2 else "One step", "house" if provenance == "printed" else provenance
            ),
        ]
        for (name, mobile, faces, provenance), count in kinds.items()
    ]
    notes = ["Ratings are attack, defense and movement (2.3-a)."]
    return Chart("Units", "2.3-a", [cells("Unit", "Count", "Class", "Full", "Depleted")], rows, notes)


def _house_values(kit: Kit) -> list[str]:
    table = kit.table
    terrain = [p for t in kit.key.values() for p in (t.move_provenance, *([t.row_provenance] if t.row else []))]
    parts = {
        "units' ratings": [unit.provenance for unit in kit.units],
        "results on the combat table": list(table.result_provenance.values()),
        "column headings on the combat table": list(table.column_provenance.values()),
        "terrain effects": terrain,
        "kinds of support marker": list(kit.markers.provenances.values()),
        "turns on the turn track": [box.provenance for box in kit.turns],
    }
    return house_values(kit.map.provenances, parts)
