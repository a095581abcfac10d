"""Whether a state, read from a file or corrected by hand, is one that the components allow."""

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.kit.tables import LAST_COLUMN, RATIOS, SUPREMACY
from wartable.games.taiwan.missions import NO_UNIT, POINT_DETECTED, TRACKS
from wartable.games.taiwan.places import ABOARD, ELIMINATED, LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.politics import ALL_OUT
from wartable.games.taiwan.rules.installations import site_key, sites_of
from wartable.games.taiwan.sides import SIDES, Side
from wartable.games.taiwan.state import DESTROYED, FLIPPED, State, Tally

AREAS_FOR = {
    "ground": ("box", "land"),
    "supply": ("box", "land"),
    "helicopter": ("box",),
    "ship": ("box", "sea", "inshore"),
    "air": ("box", "map", "base"),
    "sof": ("box", "map"),
}
_SURFACE = ("home", "reserve", "army", "fleet", "japan")
ENTRIES_FOR = dict.fromkeys(AREAS_FOR, _SURFACE) | {
    "ground": (*_SURFACE, "edge"),
    "air": ("home", "japan", "air", "wing", "guam", "recovery"),
}
TOP_DEFENCE = 10


def can_be(kit: Kit, unit: Unit, place: Place) -> bool:
    island, kind = kit.island, kit.display.kind.get(place)
    if place in (NOWHERE, ELIMINATED, ABOARD):
        return place != ABOARD or unit.kind != "ship"
    if place <= LAST_AREA:
        boxed = place == TAIWAN and kit.terms.air_naval_only  # 18.3.7-d
        return place in kit.options and (boxed or kind in AREAS_FOR[unit.kind])
    if unit.kind in ("air", "sof") or kit.terms.air_naval_only:
        return False
    if unit.kind == "ship":
        return place in island.sea or place in island.ports
    return place in (island.bases if unit.kind == "helicopter" else island.land)


def _need(holds: object, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


def check(state: State, kit: Kit) -> None:
    _check_tracks(state, kit)
    _check_units(state, kit)
    _check_markers(state, kit)
    _check_schedule(state, kit)
    _check_war(state, kit)
    _check_air_war(state, kit)
    _check_missions(state, kit)
    if state.battle:
        _check_battle(state.battle.tally, kit)


def _check_tracks(state: State, kit: Kit) -> None:
    _need(1 <= state.turn <= kit.terms.turns, "its turn is off the turn track")
    _need(state.step in kit.procedures.steps, "it is at no step of the sequence of play")
    tracks = (state.vp, state.turn_vp, state.air_points, state.air_strength, state.air_lost, state.submarines)
    _need(all(len(track) == len(SIDES) for track in (*tracks, state.sea_lift)), "a side's track is missing")
    _need(all(0 <= value <= 9999 for track in tracks for value in track.values()), "a marker is off its track")
    stocks = (state.supply_points, state.missiles, state.replacements, state.airmobile, state.ports_lost)
    _need(all(0 <= points <= 9999 for stock in stocks for points in stock.values()), "points are off their track")
    _need(abs(state.air_level) <= SUPREMACY, "there is no such level of air superiority")


def _check_units(state: State, kit: Kit) -> None:
    units, numbers = kit.units, range(len(kit.units))
    _need(len(state.at) == len(state.status) == len(numbers), "its units are not its scenario's")
    noted = (state.aboard, state.aboard.values(), state.damage, state.missions, state.due, state.left, state.assaults)
    _need(all(unit in numbers for each in noted for unit in each), "it names a unit that is not in its scenario")
    _need(all(0 <= left <= 999 for left in state.left.values()), "a unit has impossible movement points")
    holders: dict[Place, Side] = {}
    for number, (unit, place) in enumerate(zip(units, state.at, strict=True)):
        _need(can_be(kit, unit, place), f"{unit.id} cannot be there")
        _need(state.status[number] & FLIPPED < len(unit.faces), f"{unit.id} has no other side")
        _need((place == ABOARD) == (number in state.aboard), f"{unit.id} is aboard no ship")
        _need(0 <= state.damage.get(number, 0) <= 99, f"{unit.id} has impossible damage")
        _need(place == NOWHERE or number not in state.due, f"{unit.id} is both in play and yet to arrive")
        if place > LAST_AREA and unit.kind == "ground":
            _need(holders.setdefault(place, unit.side) == unit.side, f"both sides are in {kit.label(place)} (S8.3-a)")
    for cargo, ship in state.aboard.items():
        afloat = state.at[ship] not in (NOWHERE, ELIMINATED) and not state.status[ship] & FLIPPED
        decks = ("CV", "CVN") if units[cargo].kind == "air" else ("AMPH",)
        fits = afloat and units[ship].type in decks and units[ship].side == units[cargo].side
        _need(fits, f"{units[cargo].id} cannot be aboard {units[ship].id} (S7.3.2-a)")
    _need(all(unit in state.aboard for unit in state.assaults), "a unit assaults from no ship")


def _check_markers(state: State, kit: Kit) -> None:
    island, places = kit.island, (*state.control, *state.clearing, *state.skies, *state.resolved)
    _need(all(place in kit.options for place in places), "a marker is off the map")
    _need({*state.beachheads, *state.overrun, *state.assaults.values()} <= island.beaches, "a beachhead is on no beach")
    _need({*state.interdicted} <= island.land, "an interdiction marker is on no land hex")
    _need(all(0 <= damage <= 99 for damage in state.interdicted.values()), "there is no such interdiction marker")
    _need({*state.mines} <= {*island.zones.values()}, "mines lie in no invasion zone")
    sites = {site_key(hex, kind) for hex in island.land for kind in sites_of(kit, hex)} if state.sites else set()
    _need({*state.sites} <= sites, "a damage marker is on no installation")
    _need(all(0 <= site.damage <= DESTROYED for site in state.sites.values()), "there is no such damage marker")
    for place, marker in state.clearing.items():
        where = f"the clearing marker in {kit.label(place)}"
        _need(place in island.clearable or place in kit.display.lands, f"{where} has nothing to clear (S8.4.1-a)")
        _need(any(state.at[unit] == place for unit in kit.ground[marker.side]), f"{where} is on no unit (S8.4.1-g)")


def _check_schedule(state: State, kit: Kit) -> None:
    for number, due in state.due.items():
        unit = kit.units[number]
        _need(due.entry in ENTRIES_FOR[unit.kind], f"{unit.id} cannot arrive in that way")
        _need(not due.group or due.group in kit.forces.groups, f"{unit.id} is in no group of its scenario")


def _check_war(state: State, kit: Kit) -> None:
    politics = state.politics
    _need(all(0 <= level <= ALL_OUT for level in state.levels.values()), "there is no such level of intervention")
    waits = all(unit in kit.forces.due and state.at[unit] == NOWHERE for unit in politics.held)
    _need(waits, "a piece that waits for its nation is in play, or on no schedule")
    turns = (politics.us_entry, politics.japan_entry, politics.last_turn)
    _need(all(0 <= turn <= kit.terms.turns for turn in turns), "an entry or a ceasefire is off the turn track")
    _need({*politics.invaded, *politics.tested} <= {*kit.display.lands}, "an invasion is of no land area")
    letters = {*politics.routed, *politics.diverted, *politics.called, *politics.armed}
    _need(letters <= kit.forces.groups.keys(), "it names a group that is not in its scenario")


def _check_air_war(state: State, kit: Kit) -> None:
    tracks = (state.supply_points, state.missiles, state.defences)
    _need(not kit.advanced or all(len(track) == len(SIDES) for track in tracks), "a side's track is missing")
    levels = [defences.level(track) for defences in state.defences.values() for track in TRACKS]
    _need(all(0 <= level <= TOP_DEFENCE for level in levels), "an air defence marker is off its track")
    _need(abs(state.awacs) <= max(kit.numbers.awacs_most, abs(kit.terms.awacs)), "there is no such AWACS advantage")
    aircraft = {unit for side in SIDES for unit in kit.aircraft[side]}
    _need({*state.air_boxes} <= aircraft, "something other than an air unit is in a base's boxes")
    _need(all({*units} <= {*kit.aircraft[side]} for side, units in state.sorties.items()), "a sortie is impossible")
    _need(
        all(base in kit.display.areas and lost >= 0 for base, lost in state.bases_lost.items()), "no such base is lost"
    )
    if state.box_damage:
        sites = {site_key(box, kind) for box, area in kit.display.areas.items() for kind in area.facilities}
        marked = all(key in sites and 0 <= points <= 999 for key, points in state.box_damage.items())
        _need(marked, "a box's damage marker is impossible")
    ships = {ship for side in SIDES for ship in kit.ships[side]}
    found = all(ship in ships and 0 <= level <= POINT_DETECTED for ship, level in state.contacts.items())
    _need(found, "a naval detection marker is impossible")
    _need(
        all(0 <= mark <= 2 and _markable(kit, key) for key, mark in state.marks.items()),
        "a target marker is impossible",
    )


def _markable(kit: Kit, key: str) -> bool:
    number, _, kind = key.partition(" ")
    if key in kit.unit_numbers or not number.isdecimal() or len(number) > 4:
        return key in kit.unit_numbers
    return _has_site(kit, int(number), kind) or (
        kind in ("hex", "tracks", "missiles", *TRACKS) and _is_place(kit, int(number))
    )


def _is_place(kit: Kit, place: Place) -> bool:
    return place in kit.options or place in kit.display.areas


def _has_site(kit: Kit, place: Place, kind: str) -> bool:
    if place in kit.display.areas:
        return kind in kit.display.areas[place].facilities
    return place in kit.island.land and kind in sites_of(kit, place)


def _check_missions(state: State, kit: Kit) -> None:
    mission = state.mission
    targets = [order.target for order in state.orders] + [target for target, _ in state.hits]
    units = [order.unit for order in state.orders if order.unit != NO_UNIT]
    if mission:
        _need(mission.units and _is_place(kit, mission.place), "its air mission is impossible")
        units += [*mission.units, *mission.weasels, *mission.escorts]
        targets += [mission.target] if mission.target else []
    for engagement in state.engagements:
        units += [*engagement.prc, *engagement.allied]
        units += [unit for shot in engagement.shots for unit in (shot.firer, shot.target)]
        terms = {term for shot in engagement.shots for term, _ in shot.terms}
        _need(terms <= {*kit.tables.modifiers["air_combat"]}, "a shot has no such modifier")
    for target in targets:
        there = _has_site(kit, target.place, target.site) if target.kind == "site" else _is_place(kit, target.place)
        _need(there, "a strike has no such target")
        units += [target.unit] * (target.kind == "unit")
    _need(all(0 <= unit < len(kit.units) for unit in units), "it names a unit that is not in its scenario")
    teams = [order.unit for order in state.orders if order.task != "missile"]
    _need(NO_UNIT not in teams, "a mission has no team or ship")


def _check_battle(tally: Tally, kit: Kit) -> None:
    units = (*tally.leads, *(share.unit for share in tally.attack + tally.defence), *tally.hqs[0], *tally.hqs[1])
    known = all(unit in range(len(kit.units)) for unit in units) and tally.place in kit.options
    charted = 1 <= tally.column <= LAST_COLUMN and 0 <= tally.ratio < len(RATIOS)
    _need(known and charted and tally.terrain in kit.tables.columns, "its battle is impossible")
