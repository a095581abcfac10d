"""The scenario's counters as charts, with a key to their faces."""

from collections import Counter

from wartable.engine.layout import cells
from wartable.engine.views import Chart, ChartCell
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit, stacking_points
from wartable.games.taiwan.view import aircraft
from wartable.games.taiwan.view.chart_parts import valued
from wartable.games.taiwan.view.counters import ratings, source
from wartable.games.taiwan.view.terrain import GAIT_NAMES


def _ground_line(unit: Unit) -> tuple[str, dict[str, str]]:
    """A kind of counter, and its figures by the pack's columns."""
    front, *back = ("-".join(map(str, ratings(unit, face))) + f", {face.efficiency}" for face in unit.faces)
    traits = [trait for trait in ("reserve", "marine", "airborne") if trait in unit.traits]
    kind = " ".join([unit.nation, *traits, unit.type.replace("lar", "LAR").replace("hq", "HQ"), unit.size]).strip()
    gait, points = GAIT_NAMES[unit.gait].capitalize(), stacking_points(unit.faces[0].stack)
    return kind, {"mobility": gait, "stack": points, "attack": front, "red_attack": "".join(back)}


def _craft_line(unit: Unit) -> tuple[str, dict[str, str]]:
    face = unit.faces[0]
    reach, room = str(unit.range or ""), stacking_points(face.capacity) if face.capacity else ""
    return f"{unit.nation} {unit.type}", {"support": str(face.support), "range": reach, "capacity": room}


def _air_line(unit: Unit) -> tuple[str, dict[str, str]]:
    front, *back = (" - ".join(map(str, ratings(unit, face))) for face in unit.faces)
    figures = {"air_combat": front, "red_air_combat": "".join(back), "range": aircraft.LETTERS[unit.range]}
    return f"{unit.service} {unit.type}", figures | {"pilot": aircraft.skill(unit)}


LINES = {"ground": _ground_line, "air": _air_line, "ship": _craft_line, "helicopter": _craft_line}
AIR_NOTES = [
    "Along the foot of a counter: air combat, support and strike. One star marks stand-off missiles and two mark "
    "long-range ones. A unit whose rating is in brackets never fires (S22.6.3-h).",
    "Left of the silhouette is the range: Short, Medium, Long or Unlimited (13.2-a). Right of it is the pilots' skill, "
    "which is added to their dice, so that a minus is good.",
]


def counter_mix(kit: Kit) -> list[Chart]:
    def line(unit: Unit) -> tuple[str, tuple[ChartCell, ...]]:
        kind, figures = LINES[unit.kind](unit)
        return kind, tuple(
            cell for column, text in figures.items() for cell in valued(source(kit, unit, column), [text])
        )

    def rows(*kinds: str) -> list[list[ChartCell]]:
        alike = Counter(line(unit) for unit in kit.units if unit.kind in kinds)
        return [[*cells(kind, str(alike[kind, rest])), *rest] for kind, rest in sorted(alike, key=lambda each: each[0])]

    notes = [
        "Along the foot of a counter: attack, defence and movement. Left of its symbol are its stacking points (SP), "
        "and in the hexagon its efficiency. The symbol has its formation's colour. A pale band marks the reduced side.",
        "Movement is plain for leg units, in a diamond for light infantry, in a circle for motorized units and in a "
        "black box for mechanized ones.",
    ]
    notes += ["An HQ shows its support, its range in hexes and its movement (S18.3-a)."] * kit.advanced
    air = cells("Type", "Counters", "Full", "Reduced", "Range", "Pilots")
    ground = cells("Unit", "Counters", "Moves as", "SP", "Full, efficiency", "Reduced")
    craft = cells("Piece", "Counters", "Support", "Range", "Carries (SP)")
    return [
        Chart("Ground units", "S2.1-a", [ground], rows("ground"), notes),
        Chart("Ships and helicopters", "S7.3-a", [craft], rows("ship", "helicopter"), []),
        *[Chart("Air units", "S15.0-a", [air], rows("air"), AIR_NOTES)] * kit.advanced,
    ]
