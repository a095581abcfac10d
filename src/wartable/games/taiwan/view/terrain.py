"""The map sheet, with what the rules add to it, and its key."""

from itertools import groupby

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.sheet import Hexside, Label, Sheet
from wartable.engine.views import TerrainEntry
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.terrain import GAITS, MOUNTAINS, Gait, Terrain, points

GAIT_NAMES: dict[Gait, str] = {
    "leg": "leg",
    "mountain_inf": "mountain infantry",
    "light": "light",
    "motorized": "motorized",
    "mechanized": "mechanized",
}
ABOVE = {"primary_road": 1, "highway": 2, "tunnel": 3}  # routes are drawn in order
DRAWN_AS = {"prohibited": "unplayable"}


def name_of(id: str) -> str:
    return id.replace("_", " ").capitalize()


def multiplier(times: float) -> str:
    return "×" + f"{times:g}".replace("0.5", "½").replace(".5", "½")  # noqa: RUF001


def gaits(kit: Kit) -> list[Gait]:
    """The movement classes of the scenario's counters."""
    return [gait for gait in GAITS if gait != "mountain_inf" or any(unit.gait == gait for unit in kit.units)]


def price(terrain: Terrain, gait: Gait, storm: bool = False) -> str:
    cost = terrain.costs[gait, storm]
    return "No" if cost is None else "+" * (terrain.kind in ("hexside", "feature")) + points(cost)


def sheet(kit: Kit) -> Sheet:
    island = kit.island
    plain = island.map.sheet(island.in_play.__contains__)
    corps = {hex: name for hex in island.land for name, rows in kit.corps_rows.items() if hex // 100 in rows}
    boundaries = [
        Hexside(grid.name(hex), grid.name(near), "corps_boundary", "")
        for hex in sorted(corps)
        for near in island.neighbours[hex]
        if near > hex and corps.get(near) != corps[hex]
    ]
    return replace(
        plain,
        cells=tuple(replace(cell, features=tuple(DRAWN_AS.get(f, f) for f in cell.features)) for cell in plain.cells),
        hexsides=(*sorted(plain.hexsides, key=lambda side: ABOVE.get(side.kind, 0)), *boundaries),
        places=tuple(replace(place, capacity=island.unloading.get(int(place.hex))) for place in plain.places),
        labels=(*plain.labels, *_corps_names(kit, corps)),
    )


def _corps_names(kit: Kit, corps: dict[int, str]) -> list[Label]:
    """Offshore, at the eastern end of each boundary."""
    labels = []
    for hex, name in sorted(corps.items()):
        row = [each for each in corps if each // 100 == hex // 100]
        borders = any(corps.get(near, name) != name for each in row for near in kit.island.neighbours[each])
        if hex == max(row) and borders:
            x, y = kit.island.map.settings.grid.centre(hex)
            labels.append(Label(f"{name.partition('-')[2]}th Corps", "corps", x + 1.5, y, 0))
    return labels


def _movement(kit: Kit, terrain: Terrain) -> str:
    runs = [(cost, [*run]) for cost, run in groupby(gaits(kit), lambda gait: price(terrain, gait))]
    barred = "only by road" if terrain.kind == "hex" else "only by a bridge"
    if len(runs) == 1:
        return {"No": barred.capitalize(), "+0": ""}.get(runs[0][0], f"MP {runs[0][0]}")
    each = (f"{' or '.join(map(GAIT_NAMES.__getitem__, run))} {cost.replace('No', barred)}" for cost, run in runs)
    return f"MP: {', '.join(each)}"


def _ground(kit: Kit, id: str, terrain: Terrain) -> list[str]:
    parts = []
    if (terrain.armor, terrain.mechanized) != (1, 1):
        parts.append(f"Armor attacks {multiplier(terrain.armor)}, mechanized {multiplier(terrain.mechanized)}")
    parts += ["Favours light infantry (S9.6-c)"] * terrain.favours_light
    parts += [f"Holds {kit.numbers.stacking_mountain} SP (S8.1-a)"] * (id in MOUNTAINS)
    parts += ["No paradrop"] * (not terrain.paradrop)
    return parts + {"no": ["No airmobile landing"], "road": ["Airmobile landing only on a road"]}.get(
        terrain.airmobile, []
    )


def _effects(kit: Kit) -> dict[str, str]:
    """What the chart's figures do not say."""
    numbers, shifts = kit.numbers, kit.tables.modifiers["shift"]
    cover = f"{kit.tables.modifiers['combat']['built_up'].value:+d} to an attacker's die (S9.6-e)"
    cleared = "Must be cleared, safely by {} SP (S8.4.1-c)".format
    halved = "Attacks across it are halved (S9.2-d)"

    def shift(key: str) -> str:
        return f"Column shift {shifts[key].value:+d} ({shifts[key].rule})"

    advanced = {
        "tunnel": "The highway runs through it. It is hard to strike or raid",
        "hardened": "Strikes on it read the Hardened column (S23.4.3-a)",
        "bridge": "Cancels the river's cost (S8.3.1-c), until it is destroyed (S27.3-a)",
    }
    return {
        "urban": f"Infantry on foot defends doubled (S9.2-e). {cleared(numbers.safe_urban)}",
        "sea": "Ships only. It shares the control of the Strait's inshore box (S7.1-b)",
        "minor_river": halved,
        "major_river": halved,
        "bridge": "Cancels the river's cost (S8.3.1-c)",
        "water_hexside": "No move, attack or zone of control crosses it (S8.2-b)",
        "impassable": "No move goes straight across it (2.8-c)",
        "tunnel": "The highway runs through it. It has no other effect in the standard game",
        "city": f"{shift('city')}. No paradrop. {cleared(numbers.safe_city)}",
        "town": cover,
        "port": f"Unloads the SP shown beside it in a segment (2.7-a). {cover}. {cleared(numbers.safe_installation)}",
        "airbase": f"A base for helicopters and air lifts. {cover}. {cleared(numbers.safe_installation)}",
        "hardened": "In the standard game it is like any other airbase",
        "airfield": f"A base for helicopters, and taken without clearing (2.2-a). {cover}",
        "factory": f"{shift('factory')}. Defenders ignore retreats (2.5-b). Either side must clear it (2.5-c)",
        "fortification": shift("fortification"),
        "beach": "Marines can land here from an assault hex (2.1-a)",
        "assault": "An AMPH here can land its Marines on a beach beside it (S8.5.8-a)",
        "unplayable": "No unit enters it (2.8-a)",
        "corps_boundary": "Each ROC corps sets up in its own part of the island (18.1.2.1-a)",
    } | (advanced if kit.advanced else {})


def key(kit: Kit, drawn: Sheet) -> list[TerrainEntry]:
    """A line for each thing that is on the map."""
    on_map = {each for cell in drawn.cells for each in (cell.terrain, *cell.features)}
    on_map |= {side.kind for side in drawn.hexsides}
    chart, effects = kit.tables.terrain, _effects(kit)
    names = {"assault": "Assault hex", "hardened": "Hardened base", "water_hexside": "Water"}
    entries = []
    for id in dict.fromkeys([*(id for id in chart if chart[id].kind in ("hex", "road")), *effects]):
        terrain, parts = chart.get(id), [effects.get(id, "")]
        if terrain and id not in ("sea", "water_hexside"):
            parts = [_movement(kit, terrain), *parts, *(_ground(kit, id, terrain) if terrain.kind == "hex" else ())]
        if id in on_map:
            entries.append(TerrainEntry(id, names.get(id, name_of(id)), ". ".join(filter(None, parts)) + "."))
    return entries
