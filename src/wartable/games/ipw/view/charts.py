"""The board's fixed parts: the sheets, the boxes, the terrain key and the charts, with where each value came from."""

from typing import Any

from wartable.engine.layout import cells, house_values
from wartable.engine.views import Board, Box, Chart, ChartCell, TerrainEntry
from wartable.games.ipw import STYLES
from wartable.games.ipw.boxes import BOX_NAMES, CENTRAL_INDIA, FAR_EAST, FLEET, USSR, Place
from wartable.games.ipw.events.combat import MEANINGS
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.kit.charts import Table
from wartable.games.ipw.kit.tables import CRT_NAMES
from wartable.games.ipw.kit.terrain import GAITS, Gait, Terrain
from wartable.games.ipw.sides import INDIA, PAKISTAN, SIDES
from wartable.games.ipw.soundness import admits
from wartable.games.ipw.view.counters import printed

BOXES = {
    CENTRAL_INDIA: (INDIA, "5.5-a", "Linked to {edges}"),
    USSR: (INDIA, "5.5-f", "Linked to Central India, and by air to the west map's north edge"),
    FAR_EAST: (PAKISTAN, "5.5-i", "Americans deploy from here to a port, an airfield or a beach"),
    FLEET: (PAKISTAN, "5.5-h", "Aboard the Task Force"),
}
FEATURES = {
    "airfield": "Bases {capacity} aircraft (12.2-h), and airborne units leave from it (10.3-a).",
    "port": "Americans come ashore here if it is friendly (16.2-d).",
    "oil": "Scores for the enemy if a strike destroys it (11.0-a).",
    "installation": "Scores for the enemy if a strike destroys it (11.0-a).",
    "exit_edge": "The railway runs on to Central India (5.5-b).",
    "kashmir": "Friendly country for some irregulars (10.1-h).",
    "bridge": "Crossed as a road (5.3-a).",
    "border": "Matters for rail moves, airfields and irregulars (5.3-d, 12.2-e, 10.1-h).",
}
STRIKE_NOTES = [
    "S: each enemy land unit rolls for survival, and each parked aircraft against its maintenance level.",
    "B: each is hit. E: each is eliminated. I: Interdiction. T: Target Destroyed. C: Contaminated.",
]
AIR_NOTES = ["Two dice. En eliminates, and Bn hits, each aircraft whose countermeasures are n or lower (14.1-d)."]


def board(kit: Kit, scenario: str) -> Board:
    key = [
        TerrainEntry(id, t.name.capitalize(), _effect(t)) for id, t in kit.tables.key.items() if t.kind != "surcharge"
    ]
    names = {"oil": "Oil field", "exit_edge": "Exit"}
    key += [
        TerrainEntry(id, names.get(id, id.capitalize()), effect.format(capacity=kit.numbers.airfield_capacity))
        for id, effect in FEATURES.items()
    ]
    return Board(
        title="Indo-Pakistani Wars",
        scenario=scenario,
        sides=list(STYLES),
        sheets=[map.sheet(lambda hex: True) for map in kit.theatre.maps.values()],
        terrain=key,
        charts=[*_dice_charts(kit), _terrain_chart(kit), _doctrine_chart(kit), _points_chart(kit), _unit_chart(kit)],
        house=_house_values(kit),
        boxes=[shown for box, shown in boxes(kit).items() if any(admits(box, unit) for unit in kit.units)],
    )


def boxes(kit: Kit) -> dict[Place, Box]:
    linked = kit.theatre.linked_by
    edges = " and ".join(f"the {f'{map} ' * (len(linked) > 1)}map's {edge} edge" for map, edge in linked.items())
    return {box: Box(BOX_NAMES[box], side, rule, note.format(edges=edges)) for box, (side, rule, note) in BOXES.items()}


def _price(terrain: Terrain, gait: Gait) -> str:
    cost = terrain.costs[gait]
    if cost is None:
        return "-" if terrain.kind == "route" else "No"
    return (
        f"+{cost}"
        if terrain.kind not in ("hex", "route")
        else f"{cost} at most"
        if terrain.id == "track"
        else str(cost)
    )


def _effect(terrain: Terrain) -> str:
    prices = [_price(terrain, gait) for gait in GAITS[:3]]
    if len(set(prices)) > 1:
        each = (
            f"{gait} {'prohibited' if price == 'No' else price}" for gait, price in zip(GAITS, prices, strict=False)
        )
        parts = [f"MP: {', '.join(each)}"]
    else:
        parts = ["Prohibited" if prices[0] == "No" else "No extra MP" if prices[0] == "+0" else f"MP {prices[0]}"]
    if terrain.defence > 1:
        mounted = "" if terrain.defence_mounted == terrain.defence else f" (mechanized x{terrain.defence_mounted})"
        parts.append(f"Defence x{terrain.defence}{mounted}")
    parts += [f"Light attack x{terrain.light_attack}"] * (terrain.light_attack > 1)
    parts += ["Supply only by a route"] * (terrain.supply == "no")
    parts += [f"Recovery {terrain.land_recovery:+d}"] * bool(terrain.land_recovery)
    return ". ".join(parts) + "."


def _table(title: str, rule: str, table: Table[Any], notes: list[str]) -> Chart:
    numbers = range(1, len(table.columns) + 1)
    rows = [
        [ChartCell(str(roll)), *(ChartCell(str(table.result(number, roll)), provenance) for number in numbers)]
        for roll, provenance in zip(table.rolls, table.provenances, strict=True)
    ]
    return Chart(title, rule, [cells("Roll", *map(table.heading, numbers))], rows, notes)


def _dice_charts(kit: Kit) -> list[Chart]:
    tables = kit.tables
    notes = [
        "Results are the attacker's, then the defender's. A hit breaks an effective unit and eliminates a broken one.",
        *(f"{code}: the side {meaning}." for code, meaning in MEANINGS.items()),
        f"Combined arms in the open adds {tables.modifiers['combined_arms'].drm} (CRT-d), "
        f"and envelopment {tables.modifiers['envelopment'].drm} (CRT-e).",
    ]
    charts = [_table(CRT_NAMES["combined_arms"], "8.2-c", tables.crts["combined_arms"], notes)]
    if kit.modern:
        charts.append(_table(CRT_NAMES["air_ground"], "8.2-b", tables.crts["air_ground"], notes))
    if kit.switches.air:
        charts.append(_table("Air superiority", "14.1-b", tables.air_superiority, AIR_NOTES))
        charts.append(_table("Air defence", "14.2-g", tables.air_defence, AIR_NOTES))
    if kit.switches.air or kit.task_force is not None:
        charts.append(_table("Strike", "14.3-j", tables.strike, STRIKE_NOTES))
    if kit.switches.air and (kit.modern or kit.switches.intervention):
        ranges = ", ".join(f"{id.replace('_', ' ')} {each.range}" for id, each in tables.launchers.items())
        charts.append(_table("Stand-off", "14.3-q", tables.standoff, [*STRIKE_NOTES, f"Ranges in hexes: {ranges}."]))
    return charts


def _terrain_chart(kit: Kit) -> Chart:
    head = cells("Terrain", "Foot", "Light", "Mech.", "Heli.", "Air", "Defence", "Mech. def.", "Light att.", "Supply")
    rows = []
    for t in kit.tables.key.values():
        values = [*(_price(t, gait) for gait in GAITS), str(t.radius or "No") if t.kind == "hex" else ""]
        values += [f"x{each}" if each > 1 else "" for each in (t.defence, t.defence_mounted, t.light_attack)]
        values.append({"yes": "", "no": "By route", "never": "No"}[t.supply])
        name = t.name.capitalize().replace("zoc", "zone").replace("Zoc", "Zone")
        rows.append([ChartCell(name), *(ChartCell(value, t.provenance if value else None) for value in values)])
    notes = [
        f"Two or more benefits make a defender x{kit.numbers.greatest_multiplier} (8.2-e).",
        "A river counts only if every attacker crosses one (8.2-d). Helicopters pay for air defence zones (10.2-e).",
    ]
    return Chart("Terrain effects", "5.1-a", [head], rows, notes)


def _doctrine_chart(kit: Kit) -> Chart:
    rows = [
        [
            *cells(nation, map.capitalize()),
            *(ChartCell(text, doctrine.provenance) for text in (str(doctrine), str(doctrine.reactions))),
            ChartCell("Yes" if nation in kit.awacs else "No", doctrine.provenance),
            ChartCell(str(kit.nations.maintenance.get(nation, "")), kit.nations.maintenance_provenance.get(nation)),
        ]
        for (nation, map), doctrine in kit.doctrine.items()
        if map in kit.theatre.maps
    ]
    reacting = sorted({f"{unit.nation} {unit.make.type}" for unit in kit.units if unit.land and unit.may_react})
    notes = [f"All aircraft may react (5.6-b). Land units that may: {', '.join(reacting) or 'none'}."]
    return Chart(
        "Doctrine", "4.0-a", [cells("Nation", "Map", "C-3-I", "Reactions", "AWACS", "Maintenance")], rows, notes
    )


def _points_chart(kit: Kit) -> Chart:
    points = kit.tables.points
    rows = [
        [ChartCell(kit.label(hex)), *(ChartCell(str(each.points[side] or ""), each.provenance) for side in SIDES)]
        for hex, each in kit.objectives.items()
    ]
    notes = [
        f"An eliminated division scores {points.division}, an aircraft {points.aircraft} and any other unit "
        f"{points.brigade}, with {points.superpower} more for a superpower's. A destroyed oil field or installation "
        f"scores {points.works}.",
        f"Intervention costs {points.intervention}. The first use of special weapons costs {points.first_special}, "
        f"each later one by that side {points.later_special}, and one by the other side {points.answering_special}.",
    ]
    return Chart("Victory points", "11.0-a", [cells("While occupied", *SIDES)], rows, notes)


def _unit_chart(kit: Kit) -> Chart:
    rows = [
        [
            ChartCell(
                unit.name if unit.aircraft else f"{unit.make.type.replace('_', ' ').capitalize()}, {unit.make.size}"
            ),
            *(ChartCell(printed(unit, face), unit.make.provenance) for face in unit.make.faces),
        ]
        for unit in sorted({unit.make.id: unit for unit in kit.units}.values(), key=lambda u: (u.aircraft, u.make.type))
    ]
    notes = [
        "Land units: combat, survival, movement (1.4-c). A strength in brackets only defends (1.4-b).",
        "Aircraft: air superiority, strike, countermeasures, radius (1.4-d).",
    ]
    return Chart("Units", "1.4-a", [cells("Unit", "Effective", "Broken")], rows, notes)


def _house_values(kit: Kit) -> list[str]:
    tables = kit.tables
    dice: list[Table[Any]] = [*tables.crts.values(), tables.air_superiority, tables.air_defence]
    dice += [tables.strike, tables.standoff]
    parts = {
        "units' ratings": [unit.make.provenance for unit in kit.units],
        "units' places in the order of battle": [unit.provenance for unit in kit.units],
        "rows of the combat, air and strike tables": [each for table in dice for each in table.provenances],
        "terrain effects": [terrain.provenance for terrain in tables.key.values()],
        "C-3-I levels": [doctrine.provenance for (_, map), doctrine in kit.doctrine.items() if map in kit.theatre.maps],
        "objectives' values": [objective.provenance for objective in kit.objectives.values()],
    }
    return house_values({each for map in kit.theatre.maps.values() for each in map.provenances}, parts)
