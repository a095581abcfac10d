"""S8.5: who may be lifted by air or sea, from where, to where, and how many."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import HALVES, Unit, UnitNumber, stacking_points
from wartable.games.taiwan.kit.island import SITES
from wartable.games.taiwan.kit.tables import SUPREMACY
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.politics import MINORS
from wartable.games.taiwan.rules import access, helicopters, installations, readiness, stacking, voyages
from wartable.games.taiwan.rules.questions import OUT_OF_AREA, Bar, lands_of
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Nation, Side
from wartable.games.taiwan.state import Lift, Mode, State, Units

MODES: tuple[Mode, ...] = ("sea_transport", "air_transport", "paradrop", "airmobile")
RULES: dict[Mode, str] = {
    "airmobile": "S8.5.3-c",
    "paradrop": "S8.5.2-b",
    "air_transport": "S8.5.1-a",
    "sea_transport": "S8.5.7-a",
}
CEILINGS: dict[Mode, str] = {
    "airmobile": "S8.5.3-c",
    "paradrop": "6.3-a",
    "air_transport": "6.2-a",
    "sea_transport": "6.4-a",
}
MINOR_CEILINGS: dict[Mode, str] = {"paradrop": "6.3-c", "sea_transport": "6.4-c"}
BATTALION = 1  # halves of a stacking point


def own_lift(state: State, unit: UnitNumber, mode: Mode) -> str:
    """6.3-c, 6.4-c: the key in `State.minor_lifts` of a lift that a minor nation counts apart, and by the turn."""
    nation = state.kit.units[unit].nation
    return f"{nation} {mode}" if nation in MINORS and mode in MINOR_CEILINGS else ""


def ceiling_rule(state: State, unit: UnitNumber, mode: Mode) -> str:
    if own_lift(state, unit, mode):
        return MINOR_CEILINGS[mode]
    cut = mode == "sea_transport" and state.diversions and state.kit.units[unit].side == PRC
    return "6.5.1.3-b" if cut else CEILINGS[mode]


def capacity(state: State, unit: UnitNumber, mode: Mode) -> int:
    """6.2-a, 6.3-a, 6.3-b, 6.4-a, S8.5.3-c: what is left for a unit's nation to lift in this way, in halves."""
    counter, numbers = state.kit.units[unit], state.kit.numbers
    if mode == "airmobile":
        return HALVES * state.airmobile.get(counter.nation, 0) - state.airmobile_used.get(counter.nation, 0)
    if key := own_lift(state, unit, mode):
        most = BATTALION if mode == "paradrop" else HALVES * numbers.minor_sea_transport
        return most - state.minor_lifts.get(key, 0)
    if mode == "sea_transport":
        ceiling = max(0, state.sea_lift[counter.side] - (counter.side == PRC and bool(state.diversions)))  # 6.5.1.3-b
    elif mode == "air_transport":
        ceiling = numbers.prc_air_transport if counter.side == PRC else numbers.allied_air_transport
    else:
        ceiling = numbers.prc_paradrop if counter.side == PRC else stacking.NO_LIMIT
    return HALVES * ceiling - state.lifted.get(mode, 0)


def quay(state: State, side: Side, hex: Place) -> int:
    """2.7-a, S8.5.7.4-b: what a port or beachhead can unload in a segment, in halves."""
    kit = state.kit
    if state.beachheads.get(hex) == side:
        return HALVES * (kit.numbers.beachhead_unloading - installations.damage(state, hex, "beachhead"))
    return HALVES * (kit.island.unloading[hex] - installations.damage(state, hex, "port"))


def _no_runway(state: State, counter: Unit, hex: Place) -> Bar:
    """S8.5.1-a, S27.3-a. HQs and MSUs may use any."""
    held = [kind for kind in ("airbase", "airfield") if access.holds(state, counter.side, hex, kind)]
    if not held:
        return "has no friendly airbase or airfield", "S8.5.1-a"
    working = [kind for kind in held if installations.damage(state, hex, kind) < installations.CLOSING_DAMAGE]
    if not working:
        return "is too badly damaged for air transport", "S27.3-a"
    if counter.vehicle and not counter.advanced and "airbase" not in working:
        return "has only an airfield, which takes no vehicles", "S8.5.1-a"
    return None


def _no_terminal(state: State, unit: UnitNumber, mode: Mode, place: Place) -> Bar:
    """5.1.4-b, S8.5.1-a, S8.5.7-a: either end of a transport. 5.1.1-a: every box has a port."""
    counter, display, rule = state.kit.units[unit], state.kit.display, RULES[mode]
    side = counter.side
    if place == TAIWAN:
        return "takes troops only from an AMPH, by helicopter or by paradrop", "18.3.7-h"
    if place <= LAST_AREA:
        friendly = place in display.boxes or (place in display.lands and state.owner(place) == side)
        return None if friendly else ("is neither a box nor a friendly land area", "5.1.4-b")
    if mode == "sea_transport":
        if state.beachheads.get(place) == side:
            return None
        if not access.holds(state, side, place, "port"):
            return "has no friendly port or beachhead", rule
    elif bar := _no_runway(state, counter, place):
        return bar
    return ("is in an enemy zone of control", rule) if state.in_enemy_zone(place, side) else None


def cannot_use(state: State, unit: UnitNumber, mode: Mode) -> Bar:
    """Why a ground unit that may move cannot be lifted in this way, wherever to."""
    counter, here, rule = state.kit.units[unit], state.at[unit], RULES[mode]
    if mode == "airmobile" and "airmobile" not in counter.traits:
        return "cannot be carried by helicopter", "S2.1-c"
    if mode == "paradrop" and "airborne" not in counter.traits:
        return "is not an airborne unit", "3.3-a"
    if mode == "air_transport" and counter.gait == "mechanized" and not counter.hq:
        return "is mechanized, and too heavy to fly", rule
    if mode != "airmobile" and state.step in (readiness.ELITE, readiness.EXPLOITATION):
        return "cannot be transported or dropped in this segment", state.now.rule
    if not readiness.fresh(state, unit) or unit in state.aboard:
        return "has already moved, boarded or been lifted", "S8.5-a"
    if (weight := state.face(unit).stack) > (left := capacity(state, unit, mode)):
        return _too_heavy(weight, left), ceiling_rule(state, unit, mode)
    if state.stormy(here):
        return "is in a storm, from which nothing is lifted", "S4.1-d"
    if mode in ("paradrop", "air_transport") and state.air(ENEMY[counter.side]) >= SUPREMACY:
        return "cannot fly under enemy air supremacy", "S8.5.1-b"
    return _no_start(state, unit, mode)


@lru_cache(maxsize=256)
def _too_heavy(weight: int, left: int) -> str:
    return f"needs {stacking_points(weight)} SP of this lift, with {stacking_points(left)} left"


def _no_start(state: State, unit: UnitNumber, mode: Mode) -> Bar:
    counter, here, rule = state.kit.units[unit], state.at[unit], RULES[mode]
    if mode == "airmobile":
        pinned = here in state.clearing or state.in_enemy_zone(here, counter.side)
        return ("is in an enemy zone or under a clearing marker", rule) if pinned else None
    if mode == "paradrop":
        based = access.holds(state, counter.side, here, "airbase") and not state.in_enemy_zone(here, counter.side)
        boxed = here in state.kit.display.boxes or (here == TAIWAN and counter.side == ALLIES)
        return None if based or boxed else ("is in no box, nor at a safe airbase", rule)
    bar = _no_terminal(state, unit, mode, here)
    return bar and (f"is in a place that {bar[0]}", bar[1])


def _no_airmobile(kit: Kit, here: Place, goal: Place) -> Bar:
    """S8.5.3-a, S8.5.3-b, 5.1.4-c."""
    if not (helicopters.in_reach(kit, here, goal, kit.numbers.airmobile_range) or kit.display.drop(here, goal)):
        return "is beyond the helicopters' reach", helicopters.reach_rule(kit, here, goal, "S8.5.3-a")
    landing = kit.tables.terrain[kit.island.terrain[goal]].airmobile if goal > LAST_AREA else "yes"
    if landing == "no" or (landing == "road" and goal not in kit.island.roads):
        return "is too rugged to land in" + " without a road" * (landing == "road"), "S8.5.3-b"
    return None


def _no_drop(kit: Kit, here: Place, goal: Place) -> Bar:
    if goal == TAIWAN:  # 18.3.7-h
        return None
    if goal <= LAST_AREA:
        return None if kit.display.drop(here, goal) else ("cannot be dropped on from there", "5.1.4.4-b")
    chart, features = kit.tables.terrain, kit.island.features[goal]
    if not chart[kit.island.terrain[goal]].paradrop or any(f in chart and not chart[f].paradrop for f in features):
        built = goal in kit.island.urban or goal in kit.island.cities
        return ("is too built up for a drop", "S8.5.2-b") if built else ("is too rugged for a drop", "S8.5.2-a")
    return None


def _no_air_transport(state: State, unit: UnitNumber, goal: Place) -> Bar:
    return _no_terminal(state, unit, "air_transport", goal)


def _no_sea_transport(state: State, unit: UnitNumber, goal: Place) -> Bar:
    side = state.kit.units[unit].side
    bar = _no_terminal(state, unit, "sea_transport", goal)
    if not bar and goal > LAST_AREA:
        bar = access.shut_coast(state, side, goal) or _no_berth(state, (unit,), goal)
    if not bar and not voyages.has_chain(state, side, state.at[unit], goal):
        return "has no sea route open to you: an inshore box is the enemy's, or a sea is stormy or barred", "S8.5.7-a"
    return bar


def _no_berth(state: State, units: Units, hex: Place) -> Bar:
    """S8.5.7.4-b: one unit that is too large for a working port may unload there alone."""
    most, done = quay(state, state.kit.units[units[0]].side, hex), state.unloaded.get(hex, 0)
    if state.weight(units) + done <= most or (len(units) == 1 and not done and most > 0):
        return None
    rule = "S8.5.7.4-b" if hex in state.beachheads else "2.7-a"
    return f"can unload only {stacking_points(max(0, most - done))} more stacking points in this segment", rule


_FLIGHTS: dict[Mode, Callable[[Kit, Place, Place], Bar]] = {"airmobile": _no_airmobile, "paradrop": _no_drop}
_TRANSPORTS: dict[Mode, Callable[[State, UnitNumber, Place], Bar]] = {
    "air_transport": _no_air_transport,
    "sea_transport": _no_sea_transport,
}


def no_goal(state: State, unit: UnitNumber, mode: Mode, goal: Place) -> Bar:
    kit, side = state.kit, state.kit.units[unit].side
    if goal == state.at[unit]:
        return "is where the unit already is", RULES[mode]
    if goal > LAST_AREA and kit.terms.air_naval_only:
        return "is on the map, which this scenario does not use", "18.3.7-d"
    if goal not in kit.island.land and goal not in kit.display.boxes and goal not in lands_of(kit):
        return "is not land", RULES[mode]
    if goal in kit.display.lands and kit.units[unit].kind == "supply":
        return "is supplied through its inshore box, and takes no MSU", "5.1.4.9-a"
    if goal > LAST_AREA and goal not in kit.island.in_play:
        return OUT_OF_AREA
    if goal > LAST_AREA and state.stack(goal, ENEMY[side]):
        return "holds enemy units", RULES[mode]
    if state.stormy(goal):
        return "is in a storm, into which nothing is lifted", "S4.1-d"
    if bar := access.closed_to(state, unit, goal) or stacking.crowding(state, (unit,), goal):
        return bar
    return _FLIGHTS[mode](kit, state.at[unit], goal) if mode in _FLIGHTS else _TRANSPORTS[mode](state, unit, goal)


@lru_cache(maxsize=4096)
def _landing_grounds(kit: Kit, mode: Mode, here: Place, off_the_map: bool) -> tuple[Place, ...]:
    """Where the map itself lets a flight come down."""
    hexes = () if off_the_map else kit.island.open_land
    return tuple(goal for goal in (*lands_of(kit), *hexes, *kit.display.boxes) if not _FLIGHTS[mode](kit, here, goal))


def _candidates(state: State, unit: UnitNumber, mode: Mode) -> Iterable[Place]:
    """No other place could be a goal."""
    kit, side, here = state.kit, state.kit.units[unit].side, state.at[unit]
    off_the_map = kit.terms.air_naval_only or state.stormy()
    if mode in _FLIGHTS:
        return _landing_grounds(kit, mode, here, off_the_map)
    places = [land for land in kit.display.lands if state.owner(land) == side]
    if not off_the_map:
        hexes = access.owned(state, side, kit.island.bases if mode == "air_transport" else kit.island.ports)
        if mode == "sea_transport" and state.beachheads:
            hexes = [hex for hex in kit.island.ports if hex in hexes or hex in state.beachheads]
            hexes += sorted(state.beachheads.keys() - hexes)
        places += hexes
    return places + _boxes_for(kit, kit.units[unit].nation, here)


@lru_cache(maxsize=4096)
def _boxes_for(kit: Kit, nation: Nation, here: Place) -> list[Place]:
    return [
        box for box in kit.display.boxes if box != here and (box not in access.BOXES or nation in access.BOXES[box][0])
    ]


def modes_for(state: State, unit: UnitNumber) -> list[Mode]:
    """Those worth asking about: a transport starts only in an area, or at a quay or a runway."""
    counter, here = state.kit.units[unit], state.at[unit]
    modes: list[Mode] = []
    if state.step not in (readiness.ELITE, readiness.EXPLOITATION):
        sites = state.kit.island.sites.get(here, SITES)
        if "port" in sites or here in state.beachheads:
            modes.append("sea_transport")
        if "airbase" in sites or "airfield" in sites:
            modes.append("air_transport")
        if "airborne" in counter.traits:
            modes.append("paradrop")
    if "airmobile" in counter.traits:
        modes.append("airmobile")
    return modes


def goals(state: State, unit: UnitNumber, mode: Mode) -> list[Place]:
    """The empty hexes that a flight can reach differ only in their stacking limits, so one speaks for its like."""
    limits, stacks, found = state.kit.island.stacking, state.index.stacks, []
    barred: dict[int, Bar] = {}
    for goal in _candidates(state, unit, mode):
        if mode not in _FLIGHTS or goal <= LAST_AREA or goal in stacks or goal == state.at[unit]:
            bar = no_goal(state, unit, mode, goal)
        elif (limit := limits[goal]) in barred:
            bar = barred[limit]
        else:
            bar = barred[limit] = no_goal(state, unit, mode, goal)
        if not bar:
            found.append(goal)
    return found


def open_to(state: State, unit: UnitNumber, mode: Mode) -> bool:
    if not cannot_use(state, unit, mode):
        for goal in _candidates(state, unit, mode):
            if not no_goal(state, unit, mode, goal):
                return True
    return False


def fellows(state: State, unit: UnitNumber, mode: Mode, goal: Place) -> list[UnitNumber]:
    """The units of its stack that could each make the same journey, itself among them."""
    units, here, side = state.kit.units, state.at[unit], state.kit.units[unit].side
    known: dict[object, bool] = {}

    def may_go(other: UnitNumber) -> bool:
        if (case := (state.kit.likeness[other], state.status[other], other in state.left)) not in known:
            known[case] = not (cannot_use(state, other, mode) or no_goal(state, other, mode, goal))
        return known[case] and not readiness.idle(state, other)

    return [
        other
        for other in sorted(state.stack(here, side) + state.supply_units(here, side))
        if (mode != "airmobile" or units[other].nation == units[unit].nation)
        and may_go(other)
        and own_lift(state, other, mode) == own_lift(state, unit, mode)
    ]


def overloaded(state: State, lift: Lift) -> Bar:
    """Why units that could each go cannot all go together, in a full sentence."""
    left = capacity(state, lift.units[0], lift.mode)
    if state.weight(lift.units) > left:
        rule = ceiling_rule(state, lift.units[0], lift.mode)
        return f"Only {stacking_points(left)} more stacking points can be lifted in this way", rule
    bar = stacking.crowding(state, lift.units, lift.goal)
    if lift.mode == "sea_transport" and lift.goal > LAST_AREA:
        bar = bar or _no_berth(state, lift.units, lift.goal)
    return bar and (f"{state.kit.label(lift.goal)} {bar[0]}", bar[1])
