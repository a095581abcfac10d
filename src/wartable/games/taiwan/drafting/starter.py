"""A first scenario for any map: the game's first short scenario, with the defenders placed on the new ground."""

from math import ceil

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine import registry
from wartable.engine.plots import FAR, Plot, spread
from wartable.engine.rules import Title
from wartable.games.taiwan.drafting import ground
from wartable.games.taiwan.drafting.positions import Piece
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.kit.forces import Forces
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.games.taiwan.places import AREAS
from wartable.games.taiwan.scenario import Objectives, ScenarioFile, UnitEntry, Way
from wartable.packs.scenarios import Entries, parse_scenario

MOST_NEEDED = 5  # objectives, for a major victory
WITHIN_REACH = 8  # hexes from a beach


def begin(plot: Plot, kit: Kit, title: Title) -> tuple[ScenarioFile, list[Piece]]:
    model = registry.scenario(title, None)
    file = parse_scenario(model.name, model.text, "taiwan", ScenarioFile)
    land, prizes = ground.mainland(plot), plot.having("urban", "port")
    danger = plot.gaps(ground.landings(plot))
    major = max(1, min(MOST_NEEDED, ceil(0.7 * sum(danger.get(hex, FAR) <= WITHIN_REACH for hex in prizes))))
    file = replace(
        file,
        title=plot.sheet().sheet.subtitle or "A new scenario",
        description="Fiction. The PRC lands, and has two weeks to take the ports and cities.",
        rows=(1, 99),
        corps_rows={},
        objectives=Objectives(major, ceil(0.6 * major)),
    )
    worth = dict.fromkeys(plot.having("city", "airbase"), 3) | dict.fromkeys(prizes, 6)
    unfit = {*plot.having("beach", *MOUNTAINS)}
    costs = {hex: danger.get(hex, FAR) / 2 - worth.get(hex, 0) for hex in land if hex not in unfit}
    forces = Forces(kit.pack, Entries(model.name), file, frozenset())
    posts = spread(costs, min(len(forces.setup), ceil(len(land) / 3)), 2)
    bases = sorted(plot.having("airbase", "airfield"), key=lambda hex: -danger.get(hex, FAR))
    pieces = []
    for number, where in forces.setup.items():
        unit = forces.units[number]
        if where[0] in AREAS:
            pieces.append(Piece(unit, UnitEntry(), kit.label(AREAS[where[0]]), usual=len(where) == 1, implied=True))
        elif hex := _post(unit, posts, bases):
            pieces.append(Piece(unit, UnitEntry(), grid.name(hex)))
        else:
            file.without.append(unit.id)
    for number, due in forces.due.items():
        entry = UnitEntry(turn=due.turn, way=Way(due.entry, due.step, due.edge, due.left))
        pieces.append(Piece(forces.units[number], entry, usual=True, implied=True))
    return file, pieces


def _post(unit: Unit, posts: list[Hex], bases: list[Hex]) -> Hex | None:
    if unit.kind == "helicopter":
        return bases[0]
    return posts.pop(0) if posts and unit.kind == "ground" else None
