"""Whether a state, read from a file or corrected by hand, is one that the components allow."""

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.kit.tables import LAST_COLUMN, RATIOS, SUPREMACY
from wartable.games.taiwan.places import ABOARD, ELIMINATED, LAST_AREA, TAIWAN, Place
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
    if state.battle:
        _check_battle(state.battle.tally, kit)


def _check_tracks(state: State, kit: Kit) -> None:
    _need(1 <= state.turn <= kit.terms.turns, "its turn is off the turn track")
    _need(state.step in kit.procedures.steps, "it is at no step of the sequence of play")
    tracks = (state.vp, state.turn_vp, state.air_points, state.air_strength, state.air_lost, state.submarines)
    _need(all(len(track) == len(SIDES) for track in (*tracks, state.sea_lift)), "a side's track is missing")
    _need(all(0 <= value <= 9999 for track in tracks for value in track.values()), "a marker is off its track")
    _need(all(0 <= points <= 9999 for points in state.supply_points.values()), "supply points are off their track")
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


def _check_battle(tally: Tally, kit: Kit) -> None:
    units = (*tally.leads, *(share.unit for share in tally.attack + tally.defence), *tally.hqs[0], *tally.hqs[1])
    known = all(unit in range(len(kit.units)) for unit in units) and tally.place in kit.options
    charted = 1 <= tally.column <= LAST_COLUMN and 0 <= tally.ratio < len(RATIOS)
    _need(known and charted and tally.terrain in kit.tables.columns, "its battle is impossible")
