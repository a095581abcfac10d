"""What a scenario file settles about the components: its map, counters, reinforcements and objectives."""

import re
from functools import cache, lru_cache
from pathlib import Path

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.edges import EDGES
from wartable.board.grid import NOWHERE
from wartable.engine.rules import Scenario
from wartable.games.showdown.kit import Arrival, Terms
from wartable.games.showdown.kit.counters import MAX_UNITS, Face, Unit, read_units
from wartable.games.showdown.kit.region import FIRST_MAP, region_for, survey
from wartable.games.showdown.scenario import ScenarioFile, UnitEntry
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, parse_scenario
from wartable.packs.words import keyword

FOLDER = Path(__file__).parent / "pack"
SCENARIOS = ("invasion", "meghna")
RATINGS = ("attack", "defense", "move", "depleted_attack", "depleted_defense", "depleted_move")
ID = re.compile(r"[\w./-]{1,16}")


def map_folders(pack: Pack) -> list[str]:
    return [name.partition("/")[0] for name in pack.files if name.endswith("/map.toml")]


@lru_cache(maxsize=16)
def counter_sheet(pack: Pack) -> tuple[Unit, ...]:
    """A counter's set-up hex is checked only by a scenario that uses it."""
    return tuple(read_units(pack, range(10_000)))


@cache
def _own_ids() -> frozenset[str]:
    return frozenset(row.text("id") for row in Pack.read(FOLDER, ["counters.csv"]).table("counters.csv", "id"))


def read_scenario(pack: Pack, scenario: Scenario) -> ScenarioFile:
    """The game's own scenarios go without those of our stand-in counters that the owner's box does not have."""
    file = parse_scenario(scenario.name, scenario.text, "showdown", ScenarioFile)
    if scenario.name not in SCENARIOS:
        return file
    pack.check_game("showdown")
    gone = _own_ids() - {unit.id for unit in counter_sheet(pack)}
    plan = {id: hex for id, hex in file.plan.items() if id not in gone}
    return replace(file, plan=plan, units=file.units and {id: u for id, u in file.units.items() if id not in gone})


def ratings_of(unit: Unit) -> dict[str, int]:
    figures = [figure for face in unit.faces[:0:-1] for figure in (face.attack, face.defense, face.move)]
    return dict(zip(RATINGS, figures, strict=False))


def read_terms(pack: Pack, entries: Entries, file: ScenarioFile) -> Terms:
    pack.check_game("showdown")
    folder = entries.word("map", file.map, map_folders(pack))
    if not any(file.lines[0] <= hex // 100 <= file.lines[1] for hex in survey(pack, folder)[2].ground):
        raise entries.fault("lines", f"the map has no hexes on lines {file.lines[0]} to {file.lines[1]}")
    sheet = {unit.id: unit for unit in counter_sheet(pack)}
    units = sheet.copy() if folder == FIRST_MAP else {id: replace(u, setup_hex=NOWHERE) for id, u in sheet.items()}
    ids, due = {keyword(id): id for id in units}, {}
    for given, entry in (file.units or {}).items():
        if not isinstance(entry, UnitEntry):
            continue
        where, id = f"units.{given[:60]}", ids.get(keyword(given), given.upper())
        if entry.like is not None:
            if not ID.fullmatch(id):
                raise entries.fault(where, "an id is up to 16 letters, digits, dots, slashes or hyphens")
            units[id] = replace(sheet[entries.word(f"{where}.like", entry.like, sheet)], id=id, setup_hex=NOWHERE)
            if len(units) > MAX_UNITS:
                raise entries.fault(where, f"a scenario has at most {MAX_UNITS} units")
        if entry.ratings:
            id = entries.word("units", given, units)
            known = ratings_of(units[id])
            changes = {entries.word(f"{where}.ratings", name, known): value for name, value in entry.ratings.items()}
            units[id] = rerated(units[id], changes)
        if entry.turn is not None:
            due[entries.word("units", given, units)] = entry
    going, arrivals = region_for(pack, folder, file.lines).going, []
    for number, (id, unit) in enumerate(units.items()):
        if (late := due.get(id)) and late.turn:
            if late.hex is None or late.eliminated:
                raise entries.fault(f"units.{id}", "a reinforcement needs the hex where it arrives")
            if (hex := entries.hex(f"units.{id}", late.hex, going.neighbours)) in going.closed:
                raise entries.fault(f"units.{id}", f"no unit can stand in {grid.name(hex)}")
            arrivals.append((number, Arrival(late.turn, hex, unit.steps - late.depleted)))
    edge = entries.word("india_edge", file.india_edge, EDGES)
    turns = file.last_turn if file.last_turn and file.last_turn > len(pack.table("turn_track.csv", "turn")) else 0
    return Terms(
        folder, file.lines, tuple(units.values()), tuple(arrivals), edge, file.india_needs, file.pakistan_needs, turns
    )


def rerated(unit: Unit, changes: dict[str, int]) -> Unit:
    figures = [*(ratings_of(unit) | changes).values()]
    faces = [Face(*figures[first : first + 3]) for first in range(0, len(figures), 3)][::-1]
    return replace(unit, faces=(faces[0], *faces), provenance="owner")
