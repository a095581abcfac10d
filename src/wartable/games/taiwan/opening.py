"""A scenario file's position, on its kit."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from wartable.board.grid import Hex
from wartable.errors import BadFile
from wartable.games.taiwan.events.wording import at_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import stacking_points
from wartable.games.taiwan.kit.forces import JAPANESE_BRIGADE
from wartable.games.taiwan.kit.schedule import HOMES
from wartable.games.taiwan.missions import AREA_DETECTED, POINT_DETECTED, Defences
from wartable.games.taiwan.places import ABOARD, ELIMINATED, LAST_AREA, STRAIT, Place
from wartable.games.taiwan.politics import ALL_OUT, TROOPS, Politics
from wartable.games.taiwan.rules import intervention, sea_control
from wartable.games.taiwan.rules.installations import site_key, sites_of
from wartable.games.taiwan.rules.setup import only_place
from wartable.games.taiwan.scenario import Ledger, ScenarioFile, UnitEntry
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDE_OF, SIDES, Nation, Side
from wartable.games.taiwan.soundness import can_be, check
from wartable.games.taiwan.state import (
    ASSAULTING,
    DESTROYED,
    FLIPPED,
    LIFTED,
    REFITTED,
    REMOVED,
    STATUS_NAMES,
    Marker,
    Season,
    Site,
    State,
    Weather,
)
from wartable.packs.scenarios import Entries, HexText
from wartable.packs.words import keyword

KINDS = {"ground": "ground unit", "helicopter": "helicopter", "ship": "ship"}
KINDS |= {"air": "squadron", "supply": "supply unit", "sof": "special forces team"}
OFF_THE_TABLE = "nowhere"
STATUS_WORDS = STATUS_NAMES | {"lifted": LIFTED, "assaulting": ASSAULTING, "refitted": REFITTED, "removed": REMOVED}
MARKS = {"detected": 0, "target_1": 1, "target_2": 2}
CONTACTS = {"area": AREA_DETECTED, "point": POINT_DETECTED}


def opening(entries: Entries, file: ScenarioFile, kit: Kit) -> State:
    def by_nation(where: str, given: dict[str, int]) -> dict[Nation, int]:
        return {entries.word(where, nation, SIDE_OF): value for nation, value in given.items()}

    def beach(where: str, text: HexText) -> Hex:
        return _hex_among(entries, kit, where, text, kit.island.beaches, "a beach")

    if file.turn > file.turns:
        raise entries.fault("turn", f"the game ends with turn {file.turns}")
    island, numbers, fixed = kit.island, kit.numbers, kit.fixed_initiative
    initiative = fixed[file.turn - 1] if file.turn <= len(fixed) else kit.opener
    if file.initiative:
        initiative = _side(entries, "initiative", file.initiative, "contested")
    first = entries.word("first", file.first, SIDES) if file.first else initiative or kit.opener
    step = kit.procedures.steps[entries.word("step", file.step, kit.procedures.steps)]
    weather: Weather = entries.word("weather", file.weather, get_args(Weather))
    air_points = entries.by_side("air.points", file.air.points, SIDES)
    brigade_comes = kit.advanced or kit.switches.japanese_brigade  # 17.8-a
    state = State(
        turn=file.turn,
        step=step.id,
        second_go=step.who == "both" and entries.word("side", file.side or first, SIDES) != first,
        season=entries.word("season", file.season, get_args(Season)),
        skies={} if weather == "clear" else {STRAIT: weather},
        initiative=initiative,
        first=first,
        alerted=bool(file.alerted),
        vp=entries.by_side("vp", file.vp, SIDES),
        turn_vp=entries.by_side("turn_vp", file.turn_vp, SIDES),
        at=[only_place(kit, entries, unit) for unit in range(len(kit.units))],
        status=[0] * len(kit.units),
        aboard={},
        damage={},
        missions={},
        due={
            unit: due
            for unit, due in kit.forces.due.items()
            if brigade_comes or JAPANESE_BRIGADE not in kit.units[unit].needs or unit in kit.forces.stated
        },
        control=sea_control.at_the_start(kit),
        clearing={},
        beachheads={
            beach("beachheads", hex): entries.word("beachheads", side, SIDES) for hex, side in file.beachheads.items()
        },
        overrun=tuple(sorted({beach("overrun", hex) for hex in file.overrun})),
        mines={entries.word("mines", zone, sorted({*island.zones.values()})): n for zone, n in file.mines.items()},
        sites={},
        air_level=file.air.level,
        air_points=air_points,
        air_strength={side: points * file.air.scale for side, points in air_points.items()},
        air_lost=entries.by_side("air.lost", file.air.lost, SIDES),
        submarines=entries.by_side("submarines", file.submarines, SIDES),
        airmobile=by_nation("airmobile", file.airmobile),
        airmobile_used={},
        sea_lift={PRC: numbers.prc_sea_transport, ALLIES: numbers.allied_sea_transport},
        replacements=by_nation("replacements", file.replacements),
        left={},
        lifted={},
        unloaded={},
        assaults={},
        levels={"US": file.us_level, "JPN": file.japan_level},
    )
    state.kit = kit
    if kit.advanced:
        state.awacs, state.missiles = file.awacs, entries.by_side("missiles", file.missiles, SIDES)
        state.supply_points = entries.by_side("supply_points", file.supply_points, SIDES)
        state.defences = dict.fromkeys(SIDES, Defences())
        for side, tracks in (file.defences | file.worn_defences).items():
            state.defences[entries.word("defences", side, SIDES)] = Defences(tracks.detection, tracks.sam, tracks.aaa)
        _state_the_nations(state, entries, file, kit)
    if file.ledger:
        _state_the_ledger(state, file.ledger)
    if kit.advanced:
        _hold_back(state, kit)
    _state_the_units(state, entries, kit)
    _state_the_markers(state, entries, file, kit)
    if file.alerted is None:
        state.alerted = any(state.at[unit] > LAST_AREA for unit in kit.ground[PRC])
    try:
        check(state, kit)
    except ValueError as error:
        raise entries.fault("position", str(error)) from None
    _check_the_loads(state, entries, kit)
    _check_the_sides(state, entries, kit)
    return state


def _state_the_nations(state: State, entries: Entries, file: ScenarioFile, kit: Kit) -> None:
    """A position that opens in play has had its earlier groups."""
    for nation, side in file.at_war.items():
        if nation != "MA" and side == PRC:
            raise entries.fault("at_war", f"{nation} can join only the Allies (18.3.3.3-a)")
        state.levels[nation], state.control[HOMES[nation]] = ALL_OUT, side
    state.levels.update(dict.fromkeys(file.rolled_levels, 0))
    in_play = state.now not in kit.procedures.before_play
    earlier = tuple(letter for letter, group in kit.forces.groups.items() if in_play and group.turn < file.turn)
    state.politics = Politics(
        us_posture=file.us_posture or kit.diplomacy.implied("US", file.us_level, file.warning),
        japan_posture=file.japan_posture or kit.diplomacy.implied("JPN", file.japan_level, file.warning),
        malaysia=file.at_war.get("MA"),
        resolution=file.resolution,
        routed=earlier * bool(file.us_level),
        called=earlier * bool(file.us_level),
        armed=earlier * (file.us_level >= TROOPS),
    )


def _hold_back(state: State, kit: Kit) -> None:
    """A piece whose arrival the file states needs no level."""
    for unit in [*state.due]:
        entry = kit.forces.stated.get(unit, UnitEntry())
        if entry.held or not (intervention.admitted(state, unit) or entry.turn):
            intervention.hold(state, unit)


def _state_the_ledger(state: State, ledger: Ledger) -> None:
    for name in Ledger.__struct_fields__:
        if isinstance(value := getattr(ledger, name), dict):
            setattr(state, name, getattr(state, name) | value)
        elif isinstance(value, Politics):
            state.politics = replace(value, held=())
        elif value:
            setattr(state, name, value)


def _whereabouts(kit: Kit, place: Place) -> str:
    return "aboard anything" if place == ABOARD else at_place(kit, place)


def _check_the_loads(state: State, entries: Entries, kit: Kit) -> None:
    for number, ship in state.aboard.items():
        unit, carrier = kit.units[number], kit.units[ship]
        if unit.kind == "air":
            continue
        if unit.traits.isdisjoint(("marine", "amph_capable")) or unit.nation != carrier.nation:
            raise entries.fault(f"units.{unit.id}", f"{carrier.id} carries only its own nation's Marines (S7.3.2-a)")
        cargo = [each for each, at in state.aboard.items() if at == ship and kit.units[each].kind != "air"]
        troops = [each for each in cargo if not kit.units[each].hq]
        if len(cargo) - len(troops) > 1:
            raise entries.fault(f"units.{carrier.id}", "it has room for one HQ (S7.3.2-a)")
        load = sum(kit.units[each].faces[state.status[each] & FLIPPED].stack for each in troops)
        if load > (room := carrier.faces[0].capacity):
            raise entries.fault(f"units.{carrier.id}", f"it has room for {stacking_points(room)} SP (S7.3.2-a)")


def _check_the_sides(state: State, entries: Entries, kit: Kit) -> None:
    """Nothing stands in the enemy's box, or in a hex with his pieces or his beachhead."""
    holders = {box: state.owner(box) for box in kit.display.boxes}
    holders.update(state.beachheads)
    for unit, place in zip(kit.units, state.at, strict=True):
        exclusive = place > LAST_AREA or place in holders
        if exclusive and holders.setdefault(place, unit.side) == ENEMY[unit.side]:
            raise entries.fault(f"units.{unit.id}", f"it cannot be {at_place(kit, place)}, which the enemy holds")


def overstacked(entries: Entries, kit: Kit, state: State) -> Iterator[BadFile]:
    """Before play, when no move can have brought it about."""
    weights: Counter[Place] = Counter()
    for number, (unit, hex) in enumerate(zip(kit.units, state.at, strict=True)):
        if hex > LAST_AREA and unit.kind == "ground" and state.now in kit.procedures.before_play:
            weights[hex] += state.face(number).stack
            if weights[hex] > (most := kit.island.stacking[hex]):
                problem = f"it overstacks {kit.label(hex)}, whose limit is {stacking_points(most)} SP (S8.1-a)"
                yield entries.fault(f"units.{unit.id}", problem)


def _hex_among(entries: Entries, kit: Kit, where: str, text: HexText, hexes: frozenset[Hex], kind: str) -> Hex:
    if (hex := kit.place_named(entries, where, text)) not in hexes:
        raise entries.fault(where, f"{kit.label(hex)} is not {kind}")
    return hex


def _side(entries: Entries, where: str, text: str, neither: str) -> Side | None:
    word = entries.word(where, text, (*SIDES, neither))
    return next((side for side in SIDES if side == word), None)


def _state_the_units(state: State, entries: Entries, kit: Kit) -> None:
    for number, entry in kit.forces.stated.items():
        unit = kit.units[number]
        where = f"units.{unit.id}"
        ship = kit.unit_numbers.get(str(entry.at), kit.unit_numbers.get(str(entry.at).upper()))
        if ship is not None:
            state.at[number], state.aboard[number] = ABOARD, ship
        elif kit.forces.in_the_pack(str(entry.at).upper()):
            raise entries.fault(where, f"{entry.at} is not in this scenario: list it among the units too")
        elif entry.at is not None and keyword(str(entry.at)) != OFF_THE_TABLE:
            state.at[number] = kit.place_named(entries, where, entry.at)
        if not can_be(kit, unit, state.at[number]):
            raise entries.fault(where, f"a {KINDS[unit.kind]} cannot be {_whereabouts(kit, state.at[number])}")
        if (meant := kit.arrivals.get(number)) and (meant == ELIMINATED or not can_be(kit, unit, meant)):
            raise entries.fault(where, f"a {KINDS[unit.kind]} cannot arrive {_whereabouts(kit, meant)}")
        for word in entry.status:
            state.status[number] |= STATUS_WORDS[entries.word(where, word, STATUS_WORDS)]
        if entry.left is not None:
            state.left[number] = entry.left
        if entry.assaults is not None:
            state.assaults[number] = _hex_among(entries, kit, where, entry.assaults, kit.island.beaches, "a beach")
        if entry.damage:
            state.damage[number] = entry.damage
        if entry.missions:
            state.missions[number] = entry.missions
        if entry.box != "ready":
            state.air_boxes[number] = entry.box
        if entry.marker in MARKS:
            state.marks[unit.id] = MARKS[entry.marker]
        elif entry.marker:
            state.contacts[number] = CONTACTS[entry.marker]


def _state_the_markers(state: State, entries: Entries, file: ScenarioFile, kit: Kit) -> None:
    """A hex that holds PRC units is theirs unless the file says otherwise, or puts a clearing marker there."""
    holders: dict[Place, Side] = {state.at[unit]: side for side in SIDES for unit in kit.ground[side]}
    for text, number in file.clearing.items():
        place = kit.place_named(entries, "clearing", text)
        if place not in kit.island.clearable and place not in kit.display.lands:
            raise entries.fault(
                "clearing", f"{kit.label(place)} is no urban, city or installation hex, nor a land area"
            )
        if place not in holders:
            raise entries.fault("clearing", f"no unit is in {kit.label(place)}")
        state.clearing[place] = Marker(holders[place], number)
    for place, side in holders.items():
        if place > LAST_AREA and (side == PRC) != (place in state.clearing):
            state.control[place] = PRC
    state.control |= {hex: PRC for hex, side in state.beachheads.items() if side == PRC}
    for text, word in file.control.items():
        place = kit.place_named(entries, "control", text)
        state.control.pop(place, None)
        if owner := _side(entries, "control", word, "none"):
            state.control[place] = owner
    for site in file.sites:
        if (box := kit.place_named(entries, "sites", site.hex)) in kit.display.areas:
            kind = entries.word("sites", site.kind, kit.display.areas[box].facilities)
            state.box_damage[site_key(box, kind)] = site.damage
            continue
        built = frozenset(hex for hex in kit.island.land if kit.island.sites[hex] or hex in state.beachheads)
        hex = _hex_among(entries, kit, "sites", site.hex, built, "an installation")
        key = site_key(hex, entries.word("sites", site.kind, sites_of(kit, hex)))
        state.sites[key] = Site(
            site.damage, site.ruined or site.damage == DESTROYED, _side(entries, "sites", site.owed, "none")
        )
