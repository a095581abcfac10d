"""From a scenario file and the chosen options to the terms of the game and its first state."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.rules import Setting
from wartable.games.ww3 import lists, soundness
from wartable.games.ww3.advice import line_up
from wartable.games.ww3.ground import laying
from wartable.games.ww3.ground.features import HIGH, Feature, FeatureKind, Layout
from wartable.games.ww3.kit import Kit, Terms
from wartable.games.ww3.kit.charts import GRADES, SEASONS, ZONES
from wartable.games.ww3.kit.makes import TRAITS, Make
from wartable.games.ww3.rules import conditions, muster, roster
from wartable.games.ww3.scenario import GroupEntry, ScenarioFile, SideEntry, StandEntry
from wartable.games.ww3.sides import NAMES, SIDES
from wartable.games.ww3.state import NOWHERE, TURN, Army, Command, Obstacle, Place, Screen, Stand, State
from wartable.packs.scenarios import Entries
from wartable.packs.words import keyword

OPTIONAL = ("river", "jungle", "smoke", "illumination", "time_of_day", "weather")
FLAGS = ("pinned", "repulsed", "hit", "fire", "has_fired", "dug_in", "moved", "marched", "unloaded", "done")
PLACES: tuple[Place, ...] = ("station", "destroyed", "gone")
TERRAIN = ("features", "roads", "river")
GROUP_IN_PLAY = ("command_points", "broken", "finished", "acting")
STAND_IN_PLAY = ("at", "facing", "carrier", "status", "markers", "spent", "sorties", "smoke", "light")


def terms(entries: Entries, file: ScenarioFile, options: Mapping[str, Setting]) -> Terms:
    def side(where: str, name: str | None) -> int | None:
        return None if name is None else NAMES.index(entries.word(where, name, NAMES))

    def chosen(option: str) -> int | None:
        return NAMES.index(name) if (name := str(options[option])) in NAMES else None

    listed = {entries.word("optional", name, OPTIONAL) for name in file.optional}
    printed = bool(options["as_printed"])
    return Terms(
        rounds=int(options["rounds"]) if file.pick_up else file.rounds,
        points=int(options["points"]),
        traits=bool(options["traits"]),
        defender=side("defender", file.defender) if file.defender else chosen("defender"),
        wins_at_limit=side("wins_at_limit", file.wins_at_limit),
        lays_out=chosen("terrain"),
        best_of_three=options["grade_a_dice"] == "best two of three" and not printed,
        points_refill=options["tactical_points"] == "per command point" or printed,
        losses_count=bool(options["losses_in_morale"]) and not printed,
        ask=options["orders"] == "ask",
        **{name: name in listed or bool(options[name]) for name in OPTIONAL},
    )


def opening(entries: Entries, file: ScenarioFile, kit: Kit, options: Mapping[str, Setting]) -> State:
    def side(where: str, name: str) -> int:
        return NAMES.index(entries.word(where, name, NAMES))

    zone = entries.word("zone", file.zone, ZONES) if file.zone else ""
    state = State(phase="muster", layout=Layout(zone=zone), first=side("first", file.first))
    state.kit, state.south = kit, side("south", file.south)
    state.adverse = file.adverse
    _refuse_idle_keys(entries, file)
    season = entries.word("season", file.season, SEASONS) if file.season else ""
    if file.phase or "time_of_day" in map(keyword, file.optional) or not kit.terms.time_of_day:
        state.season = season
        state.start = int(file.start[:-3]) * 60 + int(file.start[-2:]) if file.start else None
    if file.pick_up:
        return state

    placings = [
        pair
        for side, entry in zip(SIDES, (file.blue, file.red), strict=True)
        for pair in _army(entries, file, state, side, entry)
    ]
    id, uses = Counter(unit.id for unit in state.units).most_common(1)[0]
    if uses > 1:
        raise entries.fault("stands", f"{uses} stands have the id {id!r}")
    width, depth = muster.standard_size(state)
    state.layout = replace(state.layout, width=file.width or width, depth=file.depth or depth)
    diced = options["terrain"] != "scenario" or (file.features is None and file.terrain_seed is None)
    if diced and not file.phase:
        state.phase = "climate"
    else:
        state.layout = _layout(entries, file, kit, replace(state.layout, zone=zone or "temperate"))
        state.phase = "conditions"
    if file.phase:
        state.phase, state.turn = entries.word("phase", file.phase, TURN), file.round
        state.phasing = side("phasing", file.phasing or file.first)
        _position(entries, file, state, placings)
    try:
        soundness.check(state, kit)
        soundness.check_ground(state)
        if not file.phase and (file.features or file.width or file.depth):
            line_up.check_room(state)
    except ValueError as error:
        raise entries.fault("the position", str(error)) from error
    return state


def _refuse_idle_keys(entries: Entries, file: ScenarioFile) -> None:
    """A key that could have no effect is a mistake."""

    def refuse(entry: Struct, blank: Struct, keys: Iterable[str], why: str, where: str = "") -> None:
        for key in keys:
            if getattr(entry, key) != getattr(blank, key):
                raise entries.fault(where + key, why)

    blank = ScenarioFile(file.game)
    if file.pick_up:
        keys = ("blue", "red", "phase", "width", "depth", "terrain_seed", *TERRAIN)
        refuse(file, blank, keys, "in a pick-up battle the players bring the armies, and the table is diced")
        refuse(file, blank, ["rounds"], "in a pick-up battle the players agree on it, as the option rounds")
    if file.terrain_seed is not None:
        refuse(file, blank, TERRAIN, "the table is diced from terrain_seed, so leave out one or the other")
    if file.phase:
        return
    if file.features is None:
        refuse(file, blank, TERRAIN, "with no features the table is diced; for open ground, add features = []")
    why = "this belongs to a position, and the file must then say which phase it is"
    refuse(file, blank, ("round", "phasing", "obstacles", "screens"), why)
    for name, side in (("blue", file.blue), ("red", file.red)):
        for n, group in enumerate(side.groups, 1):
            refuse(group, GroupEntry([]), GROUP_IN_PLAY, why, f"{name} group {n}, ")
            for stand in group.stands:
                refuse(stand, StandEntry(""), STAND_IN_PLAY, why, f"{name} group {n}, {stand.id or stand.type}, ")


def _layout(entries: Entries, file: ScenarioFile, kit: Kit, bare: Layout) -> Layout:
    if file.terrain_seed is not None:
        dice = laying.seeded_dice(bare, kit.charts, file.terrain_seed)
        return laying.lay_out(bare, kit.charts, dice, kit.terms.river, kit.terms.jungle)
    features = []
    for n, entry in enumerate(file.features or (), 1):
        kind = entries.word(f"feature {n}", entry.kind, get_args(FeatureKind))
        if entry.levels and kind not in HIGH:
            raise entries.fault(f"feature {n}", "only high ground has levels")
        if entry.at[0] > bare.width or entry.at[1] > bare.depth:
            raise entries.fault(f"feature {n}", f"it is off a table of {bare.width:,} by {bare.depth:,} m")
        levels = (entry.levels or laying.levels_of(kind, kit.charts)) if kind in HIGH else 0
        features.append(Feature(kind, entry.at, entry.width, entry.depth, entry.angle % 360, levels, entry.form))
    ways = {f"road {n}": road for n, road in enumerate(file.roads, 1)} | ({"river": file.river} if file.river else {})
    for where, way in ways.items():
        if len({*way}) < 2 or any(x > bare.width or y > bare.depth for x, y in way):
            raise entries.fault(where, f"it needs two or more points, all within {bare.width:,} by {bare.depth:,} m")
    return replace(bare, features=tuple(features), roads=tuple(map(tuple, file.roads)), river=tuple(file.river))


def _army(
    entries: Entries, file: ScenarioFile, state: State, side: int, entry: SideEntry
) -> list[tuple[int, StandEntry]]:
    where, armoury = NAMES[side].lower(), state.kit.armoury
    zone = entries.word(f"{where}.zone", entry.zone, ZONES) if entry.zone else ""
    if (entry.dug_in or entry.obstacles) and state.kit.terms.defender != side:
        raise entries.fault(where, "only the defender has field works (engineering-a)")
    state.armies += (Army(entry.name or NAMES[side], zone, "", entry.insignia, entry.dug_in, entry.obstacles),)
    makes = dict(armoury.makes)
    for design in entry.designs:
        for text, rule in lists.design_faults(armoury, design):
            raise entries.fault(f"{where}.designs", f"{design.name}: {text} ({rule})")
        makes[keyword(design.name)] = lists.designed(armoury, design)
    if not 0 < sum(entry.stock.values()) + len(entry.groups) <= lists.MOST_GROUPS:
        raise entries.fault(where, f"a side has from 1 to {lists.MOST_GROUPS} battle groups (army-a)")
    for name, count in entry.stock.items():
        for _ in range(count):
            roster.enrol_list(state, side, armoury.stock[entries.word(f"{where}.stock", name, armoury.stock)], makes)
    return [
        pair
        for n, group in enumerate(entry.groups, 1)
        for pair in _group(entries, f"{where} group {n}", file, state, side, group, makes)
    ]


def _group(
    entries: Entries, where: str, file: ScenarioFile, state: State, side: int, entry: GroupEntry, makes: dict[str, Make]
) -> list[tuple[int, StandEntry]]:
    size, ids = state.kit.numbers.group_size, [stand.id for stand in entry.stands]
    if len(ids) > size or (len(ids) < size and not file.short_groups):
        raise entries.fault(where, f"a battle group has {size} stands, not {len(ids)} (army-b)")
    if entry.hq and entry.hq not in ids:
        raise entries.fault(where, f"its HQ {entry.hq!r} is not one of its stands (army-c)")
    traits = tuple(entries.word(where, trait, TRAITS) for trait in entry.traits)
    if "mobile" in traits and "cautious" in traits:
        raise entries.fault(where, "a group cannot be both mobile and cautious (command-k)")
    members = [(stand.id, makes[entries.word(where, stand.type, makes)]) for stand in entry.stands]
    grade, first = entries.word(where, entry.grade, GRADES), len(state.units)
    roster.enrol(state, side, entry.name, grade, traits, members, entry.command_stand)
    hq = first + (ids.index(entry.hq) if entry.hq else 0)
    grounded = [make.kind in ("foot", "vehicle") for _, make in members]
    if any(grounded) and not (file.phase or grounded[hq - first]):
        raise entries.fault(where, "a group that fights on the ground needs its HQ there (army-c)")
    state.commands[-1] = Command(hq, entry.command_points, entry.broken, entry.finished)
    if entry.acting:
        if state.acting is not None:
            raise entries.fault(where, "only one group acts at a time (sequence-u)")
        state.acting = len(state.groups) - 1
    for n, stand in enumerate(entry.stands, first):
        state.orders |= {n: stand.order} if stand.order else {}
        state.picks_retreat |= {n: stand.retreat == "ask"} if stand.retreat else {}
    return list(enumerate(entry.stands, first))


def _position(entries: Entries, file: ScenarioFile, state: State, placings: list[tuple[int, StandEntry]]) -> None:
    if len(placings) < len(state.units):
        raise entries.fault("phase", "a position must list its stands one by one, not as stock groups")
    numbers = {unit.id: n for n, unit in enumerate(state.units)}
    for n, entry in placings:
        unit = state.units[n]
        status = [entries.word(unit.id, word, (*FLAGS, *PLACES)) for word in entry.status]
        carrier = numbers[entries.word(unit.id, entry.carrier, numbers)] if entry.carrier else None
        usual = "table" if entry.at else "reserve" if carrier is None else "carried"
        state.stands[n] = Stand(
            n,
            cast(Place, next((word for word in status if word in PLACES), usual)),
            entry.at or NOWHERE,
            state.forward(unit.side) if entry.facing is None else entry.facing % 360,
            carrier,
            markers=entry.markers,
            spent=entry.spent,
            sorties=entry.sorties,
            smoke=tuple(entry.smoke),
            light=tuple(entry.light),
            **{flag: flag in status for flag in FLAGS} | {"has_fired": "fire" in status or "has_fired" in status},
        )
    for stand in state.stands:
        if stand.place == "carried" and stand.carrier is not None:
            state.stands[stand.carrier] = replace(state.stands[stand.carrier], passenger=stand.n)
    state.stations = [stand.n for stand in state.stands if stand.place == "station"]
    state.obstacles = [Obstacle(entry.at, entry.known) for entry in file.obstacles]
    state.obstacle_kinds = [entry.kind for entry in file.obstacles]
    state.screens = [
        Screen(s.kind, s.at, s.width, s.depth or s.width, s.angle % 360, s.lingering) for s in file.screens
    ]
    if state.kit.terms.time_of_day and not (state.season and state.start is not None):
        raise entries.fault("start", "a position that uses the time of day must give its season and start")
    state.light = conditions.light(state)
