"""From a draft to the text of a scenario file."""

from typing import Any

import msgspec
from msgspec.structs import replace

from wartable.board.plane import Point
from wartable.engine.wording import capital
from wartable.errors import WartableError
from wartable.games.ww3.advice import line_up
from wartable.games.ww3.drafting.details import STATUS
from wartable.games.ww3.drafting.sketching import Sketch
from wartable.games.ww3.ground.features import Layout
from wartable.games.ww3.opening import PLACES
from wartable.games.ww3.rules import carriers, movement
from wartable.games.ww3.ruleset import Ww3Rules
from wartable.games.ww3.scenario import FeatureEntry, GroupEntry, ObstacleEntry, ScenarioFile, SideEntry, StandEntry
from wartable.games.ww3.sides import NAMES, SIDES
from wartable.games.ww3.state import NOWHERE, Stand, State
from wartable.packs.scenarios import FORMAT
from wartable.packs.toml_writer import inline

ONE_IN = 3  # obstacles is anti-personnel, as the die would have it (engineering-d)


def text(rules: Ww3Rules, sketch: Sketch) -> str:
    if fault := next((fault for fault in sketch.faults() if not fault.warning), None):
        raise WartableError(fault.text)
    keys = {"format": FORMAT} | msgspec.to_builtins(_file(rules, sketch))
    sides = {name: keys.pop(name, {}) for name in ("blue", "red")}
    blocks = [_lines(keys)]
    for name, side in sides.items():
        groups = side.pop("groups", [])
        blocks += [f"[{name}]\n{_lines(side)}"] * bool(side)
        blocks += [f"[[{name}.groups]]\n{_lines(group)}" for group in groups]
    return "\n".join(blocks)


def _lines(keys: dict[str, Any]) -> str:
    """A feature, a road or a stand to a line, where tomli-w would give one to each coordinate."""
    lines = []
    for key, value in keys.items():
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            lines += [f"{key} = [", *(f"  {inline(each)}," for each in value), "]"]
        else:
            lines.append(f"{key} = {inline(value)}")
    return "".join(f"{line}\n" for line in lines)


def _file(rules: Ww3Rules, sketch: Sketch) -> ScenarioFile:
    state, settings, weather = sketch.state, sketch.settings, sketch.settings.choice("adverse")
    file = ScenarioFile(
        game="ww3",
        title=settings.text("title"),
        description=settings.text("description"),
        optional=settings.many("optional"),
        defender=settings.choice("defender"),
        wins_at_limit=settings.choice("wins_at_limit"),
        zone=settings.choice("zone"),
        season=settings.choice("season"),
        start=settings.text("start") or None,
        adverse=weather == "adverse" if weather else None,
        south=NAMES[state.south],
        first=NAMES[state.first],
    )
    if sketch.is_pick_up:
        return replace(file, pick_up=True)
    file.rounds, file.width, file.depth = settings.number("turns", file.rounds), state.layout.width, state.layout.depth
    file.short_groups = any(len(group.members) < state.kit.numbers.group_size for group in state.groups)
    if not sketch.is_diced:
        _write_table(rules, file, state.layout)
    if sketch.is_position:
        _write_position(sketch, file)
    file.blue, file.red = (_side(sketch, side, bool(file.phase)) for side in SIDES)
    return file


def _write_table(rules: Ww3Rules, file: ScenarioFile, layout: Layout) -> None:
    """A diced table that is still as it was diced keeps its seed."""
    terms = rules.kit.terms
    alike = terms.river == ("river" in file.optional) and terms.jungle == ("jungle" in file.optional)
    if rules.file.terrain_seed is not None and alike and layout == rules.start().layout:
        file.terrain_seed = rules.file.terrain_seed
        return
    file.features = [
        FeatureEntry(each.kind, each.at, each.width, each.depth, each.angle, each.levels or None, each.form)
        for each in layout.features
    ]
    file.roads, file.river = [list(road) for road in layout.roads], list(layout.river)


def _write_position(sketch: Sketch, file: ScenarioFile) -> None:
    state, settings, kept = sketch.state, sketch.settings, sketch.kept
    file.phase, file.phasing = settings.choice("phase") or "command", settings.choice("phasing")
    file.round = settings.number("turn", 1)
    if file.round > file.rounds:
        raise WartableError(f"The first round, {file.round}, is after the last, {file.rounds}.")
    file.screens = [screen for screen in kept.screens if state.ground.holds(screen.at)]
    try:
        _line_up(sketch)
        if file.defender:
            file.obstacles = _obstacles(sketch, NAMES.index(file.defender))
    except ValueError as error:
        raise WartableError(f"{capital(str(error))}.") from error


def _obstacles(sketch: Sketch, side: int) -> list[ObstacleEntry]:
    """Those that have been laid, or else a line across the army's front."""
    if sketch.kept.obstacles is not None:
        return [each for each in sketch.kept.obstacles if sketch.state.ground.holds(each.at)]
    line = enumerate(line_up.obstacles(sketch.state, side), 1)
    return [ObstacleEntry(at, "anti-tank" if n % ONE_IN else "anti-personnel") for n, at in line]


def _line_up(sketch: Sketch) -> None:
    """A stand with no place goes where the game would have offered to deploy it, or as near as there is room."""
    state = sketch.state
    if not (unplaced := sketch.unplaced()):
        return
    trial = state.copy()
    trial.kit, trial.stands = state.kit, [Stand(stand.n, "waiting") for stand in state.stands]
    trial.reindex()
    for side in SIDES:
        line_up.army(trial, side)
    defender = sketch.settings.choice("defender")  # whose foot begin on their feet
    for n in sorted((stand.n for stand in unplaced), key=lambda n: trial.stands[n].place == "carried"):
        stand, usual = state.stands[n], trial.stands[n]
        seat = None if usual.carrier is None or defender == NAMES[state.side(stand)] else state.stands[usual.carrier]
        if seat and seat.place == "table" and seat.passenger is None:
            carriers.board(state, seat.n, n)
        else:
            at = _room(state, stand, trial.point_of(usual) or (0, 0))
            state.put(replace(stand, place="table", at=at, facing=usual.facing, dug_in=stand.dug_in or usual.dug_in))


def _room(state: State, stand: Stand, near: Point) -> Point:
    step, inward = state.kit.numbers.stand_m, 1 if state.side(stand) == state.south else -1
    across = sorted(range(near[0] % step, state.layout.width + 1, step), key=lambda x: abs(x - near[0]))
    spots = ((x, near[1] + inward * forward) for forward in range(0, state.layout.depth, step) for x in across)
    if found := next((at for at in spots if not movement.no_room(state, stand, at)), None):
        return found
    raise ValueError(f"the table has no room for {state.name(stand)}")


def _side(sketch: Sketch, side: int, in_play: bool) -> SideEntry:
    state, army = sketch.state, sketch.state.armies[side]
    groups = []
    for n in state.groups_of(side):
        group, command = state.groups[n], state.commands[n]
        stands = [_stand(state, stand, in_play) for stand in state.members(n)]
        entry = GroupEntry(stands, group.name, group.grade, list(group.traits), state.units[command.hq].id)
        entry.command_stand, entry.command_points, entry.broken = group.command_stand, command.points, command.broken
        entry.finished, entry.acting = command.finished, state.acting == n
        groups.append(entry)
    designs = sketch.kept.designs[side]
    return SideEntry(army.name, army.zone, army.insignia, {}, groups, designs, army.dug_in, army.obstacles)


def _stand(state: State, stand: Stand, in_play: bool) -> StandEntry:
    unit, asks = state.units[stand.n], state.picks_retreat.get(stand.n)
    entry = StandEntry(unit.make.id, unit.id, order=state.orders.get(stand.n))
    entry.retreat = None if asks is None else "ask" if asks else "auto"
    if in_play:
        entry.at = None if stand.at == NOWHERE else stand.at
        entry.facing = None if stand.place == "waiting" else stand.facing
        entry.carrier = None if stand.carrier is None else state.units[stand.carrier].id
        entry.status = [flag for flag in STATUS if getattr(stand, flag)] + [stand.place] * (stand.place in PLACES)
        entry.markers, entry.spent, entry.sorties = stand.markers, stand.spent, stand.sorties
        entry.smoke, entry.light = list(stand.smoke), list(stand.light)
    return entry
