"""What a scenario of Showdown is edited with."""

from collections.abc import Iterable

from wartable.board import grid
from wartable.board.edges import EDGES
from wartable.board.grid import NOWHERE
from wartable.engine.drafts import Brush, Detail, Palette, Template
from wartable.engine.scenario_drafts import HEADLINE, POSITION, choices, words
from wartable.engine.views import Box
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import Unit
from wartable.games.showdown.kit.region import with_sea
from wartable.games.showdown.kit.terrain import Terrain
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES
from wartable.games.showdown.state import PHASE_NAMES, STATUS_NAMES
from wartable.games.showdown.terms import RATINGS, ratings_of
from wartable.games.showdown.view.position import drawn

ELIMINATED = Box("Eliminated", "", "10.3-a", "Units that are out of the game")
MADE_IN_PLAY = ("irradiated", "demolished_bridge", "temporary_bridge")
AREA, NUCLEAR = "The play area", "Nuclear weapons"


def palette(kit: Kit, kinds: Iterable[Unit]) -> Palette:
    key = with_sea(kit.key)
    grounds = [key["clear"], *(key[id] for id in key if id not in ("clear", "bridge", "border", "city", "town"))]
    places = [Brush("town", "Town", "place", feature="town")] * ("town" in key)
    if city := key.get("city"):
        as_terrain = city.kind == "hex"
        places.append(Brush("city", "City", "place", "city" if as_terrain else None, None if as_terrain else "city"))
    return Palette(
        settings=_settings(kit),
        brushes=[*(_brush(terrain) for terrain in grounds if terrain.id not in MADE_IN_PLAY), *places],
        templates=[_template(unit) for unit in kinds],
        unit_details=[
            *(Detail(name, words(name), "number", heading="Ratings") for name in RATINGS),
            Detail("depleted", "Depleted", "flag"),
            Detail("status", "In this turn", "many", choices(STATUS_NAMES.keys()), heading=POSITION),
        ],
        countries=[PAKISTAN, INDIA],
        boxes=[ELIMINATED],
        unplaced="Set up by its player",
        bridge="bridge",
        border="border" if "border" in key else None,
    )


def _brush(terrain: Terrain) -> Brush:
    id, name = terrain.id, words(terrain.id)
    if terrain.kind != "hexside":
        return Brush(id, name, "terrain" if terrain.kind == "hex" else "feature")
    return Brush(id, name, "river" if id == "river" else "route" if terrain.price == "flat" else "line")


def _template(unit: Unit) -> Template:
    ratings = ratings_of(unit)
    return Template(
        unit.id,
        unit.side,
        drawn(unit, NOWHERE, 0, unit.steps, False),
        prefix=unit.id.rstrip("0123456789")[:12],
        values={**ratings},
        details=[*ratings, *["depleted"] * (unit.steps > 1), "status"],
    )


def _settings(kit: Kit) -> list[Detail]:
    bridges = {grid.hexside_name(side): kit.hexside_label(side) for side in kit.going.bridges}
    return [
        *HEADLINE,
        Detail("turn", "Turn", "number", low=1),
        Detail("turns", "Last turn", "number", low=1),
        Detail("india_needs", "Pakistani cities that India needs", "number", low=1),
        Detail("pakistan_needs", "Indian towns or cities that Pakistan needs", "number", low=1),
        Detail("lines.0", "First line in play", "number", low=1, help="Hex 3219 is on line 32.", heading=AREA),
        Detail("lines.1", "Last line in play", "number", low=1, heading=AREA),
        Detail(
            "india_edge",
            "India's map edge",
            "choice",
            choices(EDGES),
            help="Its units retreat toward it, and Pakistan's toward the opposite one (8.3-d).",
            heading=AREA,
        ),
        Detail("phasing", "Player turn", "choice", choices(SIDES), heading=POSITION),
        Detail(
            "phase",
            "Phase",
            "choice",
            choices({str(id): name for id, name in PHASE_NAMES.items()}),
            optional=True,
            help="If none: the set-up while a unit has no hex, or else the top of the turn.",
            heading=POSITION,
        ),
        Detail("bridges.blown", "Blown bridges", "many", choices(bridges), heading="Bridges"),
        Detail("released", "Pakistan has release", "flag", heading=NUCLEAR),
        *(
            Detail(
                f"{side.lower()}.stock",
                f"{side}'s stock",
                "number",
                optional=True,
                help="If none, it is rolled.",
                heading=NUCLEAR,
            )
            for side in SIDES
        ),
        Detail("irradiated", "Irradiated hexes", "hexes", heading=NUCLEAR),
    ]
