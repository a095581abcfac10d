"""S24.2, S17.4, 5.1.4.7 and 13.6: which air defences a mission meets, and the modifiers of their fire."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.advanced.strikes import targets
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.island import Island
from wartable.games.taiwan.kit.tables import Tables, Terms
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.games.taiwan.missions import TRACKS, Defences, Mission, Track
from wartable.games.taiwan.places import JAPAN, LAST_AREA, PENGHU, PRC_BOX, SENKAKUS, TAIWAN, Place
from wartable.games.taiwan.rules import contacts, voyages
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.state import State

STEALTH_WEASELS = ("F-22", "F-35")
PLUS = {"plus_1": 1, "plus_2": 2}
FAR = 999


class Cover(NamedTuple):
    name: str
    rule: str
    defences: Defences | None = None  # none: the Local columns
    navy: str = ""  # the nation of the ship whose guns fire
    overflight: bool = False


LOCAL = Cover("local defences", "S24.2-a")


def column(state: State, defences: Defences | None, track: Track) -> str:
    """S24.1-a. A column is named for the lowest value that reads it."""
    if defences is None:
        return "local"
    return _column(state.kit.tables, track, defences.level(track))


@lru_cache(maxsize=256)
def _column(tables: Tables, track: Track, level: int) -> str:
    named = [name for table, name in tables.dice if table == track and name.partition("_")[0].isdecimal()]
    lowest = {int(name.partition("_")[0]): name for name in named}
    return lowest[max(value for value in lowest if value <= level)]


def of_ship(state: State, ship: UnitNumber) -> Defences:
    return Defences(*(max(0, state.face(ship).defences.level(track) - state.damage.get(ship, 0)) for track in TRACKS))


def _afloat(state: State, side: Side, area: Place, rule: str) -> Cover | None:
    """S17.4-a."""
    ships = {ship: of_ship(state, ship) for ship in voyages.ships_in(state, side, area)}
    if not ships:
        return None
    best = Defences(*(max(each.level(track) for each in ships.values()) for track in TRACKS))
    gunner = max(ships, key=lambda ship: (ships[ship].aaa, state.kit.units[ship].nation == "US"))
    return Cover(f"the ships in {the_place(state.kit, area)}", rule, best, state.kit.units[gunner].nation)


def _tracks(state: State, side: Side, rule: str = "S24.2-a") -> Cover:
    return Cover(f"the {targets.ADJECTIVES[side]} air defences", rule, state.defences[side])


def _fixed(state: State, box: Place, rule: str = "13.6-a") -> Cover | None:
    defences = state.kit.display.areas[box].defences
    return Cover(f"the defences of {the_place(state.kit, box)}", rule, defences) if defences else None


def near_hq(state: State, side: Side, place: Place) -> bool:
    reach, hqs = state.kit.numbers.hq_cover, [state.at[hq] for hq in state.kit.hqs[side]]
    if place <= LAST_AREA:
        return place in state.kit.display.lands and place in hqs
    return any(at > LAST_AREA and grid.distance(at, place) <= reach for at in hqs)


def _troops_near(state: State, side: Side, place: Place) -> bool:
    return any(state.stack(near, side) for near in (place, *(grid.around(place) if place > LAST_AREA else ())))


def _over_land_area(state: State, side: Side, land: Place) -> Cover | None:
    """5.1.4.7-a, 5.1.4.7-b, 5.1.4.7-c: the stronger, where there is a choice."""
    covers = [_afloat(state, side, state.kit.display.waters_of(land), "5.1.4.7-a")]
    if side == ALLIES and land in (PENGHU, SENKAKUS) and near_hq(state, side, land):
        covers.append(_tracks(state, side, "5.1.4.7-b") if land == PENGHU else _fixed(state, JAPAN, "5.1.4.7-b"))
    local = LOCAL._replace(rule="5.1.4.7-c") if state.stack(land, side) or state.owner(land) == side else None
    strengths = {cover: sum(map(cover.defences.level, TRACKS)) for cover in covers if cover and cover.defences}
    return max(strengths, key=strengths.__getitem__, default=local)


def _over_hex(state: State, side: Side, hex: Hex) -> Cover | None:
    """S24.2-a."""
    troops, bridgehead = _troops_near(state, side, hex), near_hq(state, PRC, hex)
    if bridgehead if side == PRC else troops or not bridgehead:
        return _tracks(state, side)
    return LOCAL if troops else None


def low_flying(state: State, mission: Mission) -> bool:
    return mission.kind == "airmobile" or state.kit.units[mission.units[0]].kind == "helicopter"


def _must_overfly(state: State, mission: Mission) -> bool:
    """S24.3-b: whether every route within range crosses a hex that the enemy holds."""
    kit, origin, goal = state.kit, mission.origin, mission.place
    reach = kit.numbers.airmobile_range if mission.kind == "airmobile" else kit.units[mission.units[0]].range
    if origin <= LAST_AREA:
        reach = reach - kit.numbers.strait_hexes - 1 if origin == PRC_BOX else FAR
    return _hemmed_in(kit.island, origin, goal, reach, frozenset(state.held_by(ENEMY[mission.side])))


@lru_cache(maxsize=2048)
def _hemmed_in(island: Island, origin: Place, goal: Hex, reach: int, held: frozenset[Hex]) -> bool:
    def to_go(hex: Hex) -> int:
        return grid.distance(hex, origin) if origin > LAST_AREA else island.from_west_edge[hex] - 1

    frontier, seen = [(0, 0, goal)], {goal: 0}
    while frontier:
        _, _, here = heappop(frontier)
        if not to_go(here):
            return False
        for there in grid.around(here):
            flown = seen[here] + 1
            clear = there in island.terrain and there not in held
            if clear and flown < seen.get(there, FAR) and flown + (left := to_go(there)) <= reach:
                seen[there] = flown
                heappush(frontier, (flown + left, left, there))
    return True


def _against_low_flight(state: State, mission: Mission) -> Cover | None:
    """S24.3-a, S24.3-b."""
    overflight = _must_overfly(state, mission)
    met = overflight or _troops_near(state, ENEMY[mission.side], mission.place)
    return LOCAL._replace(rule="S24.3-b", overflight=overflight) if met else None


def met_by(state: State, mission: Mission) -> Cover | None:
    """None if the mission meets no air defence."""
    side, place, target, display = ENEMY[mission.side], mission.place, mission.target, state.kit.display
    if target and target.kind in ("tracks", "missiles"):
        return _tracks(state, side, "S23.3-e")
    if target and targets.is_ship(state, target) and not contacts.in_port(state, target.unit):
        return _afloat(state, side, display.waters_of(place), "S17.4-a")
    if mission.kind == "air_transport" and not near_hq(state, side, place):  # S25.0-d, 8.2.2-e
        return None
    if place in display.lands:
        return _over_land_area(state, side, place)
    if place > LAST_AREA:
        return _against_low_flight(state, mission) if low_flying(state, mission) else _over_hex(state, side, place)
    if place == TAIWAN and (side == PRC or low_flying(state, mission)):
        return LOCAL if state.stack(place, side) else None
    if targets.box_owner(state, place) != side:
        return None
    return _tracks(state, side) if place in (PRC_BOX, TAIWAN) else _fixed(state, place)


def is_weasel(state: State, unit: UnitNumber, against_tracks: bool) -> bool:
    """S23.3-a, 17.6.1-a, 17.6.2-a."""
    counter, switches = state.kit.units[unit], state.kit.switches
    stealthy = switches.stealth_weasels and counter.nation == "US" and counter.type.startswith(STEALTH_WEASELS)
    return "wild_weasel" in counter.traits or (against_tracks and (stealthy or counter.kind == "helicopter"))


def weasels(state: State, mission: Mission) -> list[UnitNumber]:
    tracks = mission.target is not None and mission.target.kind == "tracks"
    return [unit for unit in (*mission.units, *mission.weasels) if is_weasel(state, unit, tracks)]


def _skies(state: State, place: Place) -> dict[str, int]:
    return {"overcast": state.weather(place) == "overcast", "storm": state.stormy(place)}


def _stealthy(state: State, unit: UnitNumber) -> bool:
    return "stealth" in state.kit.units[unit].traits


def detection_terms(state: State, mission: Mission, cover: Cover) -> Terms:
    """S24.3-c."""
    kit, place, side = state.kit, mission.place, ENEMY[mission.side]
    lifted = kit.units[mission.units[0]].kind not in ("air", "helicopter")
    return kit.tables.terms(
        "detection",
        near_hq=not cover.navy and near_hq(state, side, place),
        overflight=cover.overflight,
        helicopter=kit.units[mission.units[0]].kind == "helicopter",
        ezoc=lifted and state.in_enemy_zone(place, mission.side),
        awacs=max(0, (state.awacs if side == PRC else -state.awacs) - 1) if cover.defences else 0,
        transport=mission.kind in ("paradrop", "air_transport"),
        mountain=kit.island.terrain.get(place) in MOUNTAINS,
        wild_weasel=len(weasels(state, mission)),
        stealth=all(_stealthy(state, unit) for unit in (*mission.units, *mission.weasels, *mission.escorts)),
        **_skies(state, place),
    )


def sam_terms(state: State, mission: Mission, cover: Cover, unit: UnitNumber, suppressing: int) -> Terms:
    return state.kit.tables.terms(
        "sam",
        near_hq=not cover.navy and near_hq(state, ENEMY[mission.side], mission.place),
        overflight=cover.overflight,
        wild_weasel=suppressing,
        stealth=_stealthy(state, unit),
        **_skies(state, mission.place),
    )


def aaa_terms(state: State, place: Place, navy: str, unit: UnitNumber | None) -> Terms:
    """There is no `unit` for a missile or a ship's strike."""
    kind = "missile" if unit is None else state.kit.units[unit].kind
    return state.kit.tables.terms(
        "aaa",
        helicopter=kind == "helicopter",
        transport=kind in ("ground", "supply"),
        ciws=navy not in ("", "US"),
        us_ciws=navy == "US",
        stealth=unit is not None and _stealthy(state, unit),
        **_skies(state, place),
    )


def stands_off(state: State, mission: Mission, unit: UnitNumber) -> bool:
    """S23.4.1-b, S24.5-a."""
    return mission.standoff and unit in mission.units and "standoff_strike" in state.kit.units[unit].traits
