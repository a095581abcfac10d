"""A position as a scenario file states it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import NOWHERE
from wartable.engine.plots import Plot
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit, UnitNumber
from wartable.games.taiwan.opening import CONTACTS, MARKS, STATUS_WORDS
from wartable.games.taiwan.places import AREA_IDS, AREAS, LAST_AREA, STRAIT, Place
from wartable.games.taiwan.politics import MINORS
from wartable.games.taiwan.scenario import Ledger, ScenarioFile, Site, Tracks, UnitEntry, Way
from wartable.games.taiwan.sides import SIDES
from wartable.games.taiwan.state import State
from wartable.packs.scenarios import Entries, HexText
from wartable.packs.words import hex_number, keyword

LAST_TURN, MOST = 99, 999
BEFORE_THE_LEVELS = ("season", "postures")


class Piece(NamedTuple):
    unit: Unit
    entry: UnitEntry  # without its place
    place: str | None = None
    ship: str | None = None
    usual: bool = False  # it is where and when `forces` has it
    implied: bool = False  # `forces` brings it into the game


def _key(place: Place) -> str:
    return grid.name(place) if place > LAST_AREA else AREA_IDS[place - 1]


def by_number(kit: Kit) -> ScenarioFile:
    """The scenario's terms, with no hex called by its name: the editor may change that."""
    file, entries = kit.terms, Entries("")

    def key(text: HexText) -> str:
        return _key(kit.place_named(entries, "", text))

    def side(word: str) -> str:
        return entries.word("", word, (*SIDES, "none"))

    return replace(
        file,
        areas=[*map(_key, kit.display.in_play)],
        control={key(place): side(word) for place, word in file.control.items()},
        clearing={key(place): number for place, number in file.clearing.items()},
        beachheads={key(hex): side(word) for hex, word in file.beachheads.items()},
        overrun=[*map(key, file.overrun)],
        sites=[replace(site, hex=key(site.hex)) for site in file.sites],
    )


def pieces(start: State, state: State) -> Iterator[Piece]:
    """All but the spare counters of the pools."""
    kit = state.kit
    settled = state != start and state.step not in BEFORE_THE_LEVELS
    for number, unit in enumerate(kit.units):
        given, due = kit.forces.stated.get(number), state.due.get(number)
        unmoved = state.at[number] == start.at[number] and due == start.due.get(number)
        unmoved &= number not in start.politics.held
        usual = (unmoved or number in state.politics.held) and not (given and (given.at is not None or given.turn))
        listed = given or number in kit.forces.setup or number in kit.forces.due
        if listed or not usual or state.status[number]:
            place = kit.arrivals.get(number, NOWHERE) if due else state.whereabouts(number)
            name = None if place == NOWHERE else grid.name(place) if place > LAST_AREA else kit.label(place)
            ship = kit.units[state.aboard[number]].id if number in state.aboard else None
            entry = replace(_entry(state, number, usual), like=given.like if given else None)
            entry.held = number in state.politics.held and settled
            yield Piece(unit, entry, name, ship, usual, not given)


def _entry(state: State, number: UnitNumber, usual: bool) -> UnitEntry:
    unit, due, status = state.kit.units[number], state.due.get(number), state.status[number]
    synonym = "reduced" if unit.kind == "ship" else "converted"
    markers = [word for word, mark in MARKS.items() if state.marks.get(unit.id) == mark]
    markers += [word for word, level in CONTACTS.items() if state.contacts.get(number) == level]
    entry = UnitEntry(
        status=[word for word, flag in STATUS_WORDS.items() if status & flag and word != synonym],
        damage=min(2, state.damage.get(number, 0)),
        missions=min(2, state.missions.get(number, 0)),
        box=state.air_box(number),
        marker=cast(Any, markers[-1] if markers else ""),
        left=state.left.get(number),
        assaults=grid.name(state.assaults[number]) if number in state.assaults else None,
    )
    if due:
        entry.turn = min(LAST_TURN, due.turn) or (None if usual else 1)
        entry.way = Way(due.entry, due.step, due.edge, due.left, due.group, due.by_india)
    return entry


def position(file: ScenarioFile, state: State) -> ScenarioFile:
    """All but its units."""
    kit = state.kit
    places = {*state.control, *kit.display.in_play, *(at for at in state.at if at > LAST_AREA), *state.beachheads}
    sites = [(key[:4], key[5:], site) for key, site in state.sites.items()]
    file = replace(
        file,
        bases={},
        turn=state.turn,
        step=state.step,
        side=state.actor if state.now.who == "both" else None,
        season=state.season,
        weather=state.skies.get(STRAIT, "clear"),
        initiative=state.initiative or "contested",
        first=state.first,
        alerted=state.alerted,
        control={_key(at): state.control.get(at, "none") for at in sorted(places)},
        clearing={_key(at): marker.number for at, marker in state.clearing.items()},
        beachheads={grid.name(hex): side for hex, side in state.beachheads.items()},
        overrun=[*grid.names(state.overrun)],
        mines=state.mines,
        sites=[Site(hex, kind, site.damage, site.ruined, site.owed or "none") for hex, kind, site in sites],
        air=replace(file.air, points=state.air_points, level=state.air_level, lost=state.air_lost),
        submarines=state.submarines,
        airmobile=state.airmobile,
        replacements=state.replacements,
        worn_defences={side: Tracks(now.detection, now.sam, now.aaa) for side, now in state.defences.items()},
        awacs=state.awacs,
        missiles=state.missiles,
        supply_points=state.supply_points,
        vp={side: min(MOST, points) for side, points in state.vp.items()},
        turn_vp={side: min(MOST, points) for side, points in state.turn_vp.items()},
        ledger=_ledger(state),
    )
    if kit.advanced and state.step not in BEFORE_THE_LEVELS:
        return replace(file, us_level=state.level("US"), japan_level=state.level("JPN"), rolled_levels=[], at_war={})
    return file


def _ledger(state: State) -> Ledger:
    return replace(
        Ledger(**{name: getattr(state, name) for name in Ledger.__struct_fields__}),
        skies={place: weather for place, weather in state.skies.items() if place != STRAIT},
        second_go=state.second_go and state.now.who != "both",
        levels={nation: level for nation, level in state.levels.items() if nation in MINORS},
        politics=replace(state.politics, held=()) if state.kit.advanced else None,
        marks={key: mark for key, mark in state.marks.items() if key not in state.kit.unit_numbers},
    )


def pruned(file: ScenarioFile, plot: Plot, kit: Kit, held: Collection[str | None]) -> ScenarioFile:
    """Without what names a hex, an area, a zone or an installation that is gone. Troops stand in the places `held`."""
    land, beaches = {*plot.without("sea", "prohibited")}, {*plot.having("beach")}
    areas = {keyword(id) for id in file.areas or AREA_IDS}

    def there(text: HexText, hexes: Collection[int] = land) -> bool:
        hex = hex_number(str(text))
        return keyword(str(text)) in areas if hex is None else hex in hexes and hex in land

    def built(text: HexText, kind: str) -> bool:
        if not (hex := hex_number(str(text))) or hex <= LAST_AREA:
            return True
        if kind.startswith("bridge"):
            return "bridge" in plot.between(hex, hex_number(kind[-4:]) or NOWHERE)
        needs = "beach" if kind == "beachhead" else keyword(kind)
        return hex in land and needs in (*plot.cells[hex].features, "hex")

    def kept(texts: Iterable[HexText], hexes: Collection[int] = land) -> list[HexText]:
        return [text for text in texts if there(text, hexes)]

    def manned(key: str) -> bool:
        return (kit.label(AREAS[key]) if key in AREAS else key) in held

    zones = {keyword(plot.details.get(grid.name(hex), {}).get("zone", "")) for hex in plot.having("beach", "assault")}
    clearable = plot.having("urban", "city", "port", "airbase", "factory")
    file = replace(
        file,
        bases=_bases(file, kit),
        control={place: side for place, side in file.control.items() if there(place, land)},
        clearing={place: n for place, n in file.clearing.items() if there(place, clearable) and manned(place)},
        beachheads={hex: side for hex, side in file.beachheads.items() if there(hex, beaches)},
        overrun=kept(file.overrun, beaches),
        mines={zone: density for zone, density in file.mines.items() if keyword(zone) in zones},
        sites=[site for site in file.sites if built(site.hex, site.kind)],
    )
    if aims := file.objectives:
        file.objectives = replace(
            aims, as_urban=kept(aims.as_urban), also=kept(aims.also), as_one_port=kept(aims.as_one_port)
        )
    if ledger := file.ledger:
        file.ledger = replace(
            ledger,
            resolved=tuple(place for place in ledger.resolved if place <= LAST_AREA or place in plot.cells),
            interdicted={hex: points for hex, points in ledger.interdicted.items() if hex in land},
            marks={key: mark for key, mark in ledger.marks.items() if built(*key.partition(" ")[::2])},
        )
    return file


def _bases(file: ScenarioFile, kit: Kit) -> dict[str, dict[str, object]]:
    """A base scenario does not undo what the designer has changed."""
    same = {key for key in ScenarioFile.__struct_fields__ if getattr(file, key) == getattr(kit.terms, key)}
    return {name: {key: value for key, value in base.items() if key in same} for name, base in file.bases.items()}
