"""12.0 to 12.4 and 13.1: why an aircraft cannot make a flight that `flight.py` does not offer."""

from wartable.board.answers import refuse
from wartable.board.reach import MAX_BUDGET
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import CENTRAL_INDIA, ELIMINATED, FAR_EAST, FLEET, LAST_BOX, USSR, Place
from wartable.games.ipw.events.air import WARNINGS, route_words
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.kit.masks import has
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.rules.awacs import warning_of
from wartable.games.ipw.rules.flight import calls, costs_for, intercepts, radius_of, route_to, suppressed, too_far_east
from wartable.games.ipw.rules.questions import refuse_unit, why_barred
from wartable.games.ipw.sides import INDIA
from wartable.games.ipw.soundness import admits
from wartable.games.ipw.state import State


def why_grounded(state: State, unit: UnitNumber) -> IllegalAction:
    counter, base, radius = state.kit.units[unit], state.at[unit], radius_of(state, unit)
    if refusal := airfields.why_not_working(state, counter.side, base):
        return refuse_unit(state, unit, f"cannot take off. {refusal.reason}", refusal.rule or "12.2-c")
    if base == FAR_EAST and radius != UNLIMITED:
        if counter.side == state.phasing:
            return refuse_unit(state, unit, "has no working base to deploy to", "12.4-i")
        return refuse_unit(state, unit, "needs unlimited range to intercept from the Far East", "12.4-a")
    if counter.side == state.phasing:
        return refuse_unit(state, unit, f"can reach nowhere with its {radius} radius points", "12.1-a")
    wanted = calls(state)
    if not wanted:
        return refuse_unit(state, unit, "has no enemy aircraft or threatened friend to fly to", "5.6-d")
    if wanted & costs_for(state, unit).places:
        return refuse_unit(state, unit, "has made all the interceptions that its level on that map allows", "13.1-a")
    reason = f"has no enemy aircraft or threatened friend within {radius} radius points"
    if radius == counter.make.radius:
        return refuse_unit(state, unit, reason, "12.1-a")
    rule = warning_of(state, counter.side)
    return refuse_unit(state, unit, f"{reason}. {WARNINGS[rule]}", rule)


def why_no_flight(state: State, unit: UnitNumber, place: Place, lands: bool) -> IllegalAction | None:
    counter, theatre, label = state.kit.units[unit], state.kit.theatre, state.kit.label(place)
    hex, base = place if place > LAST_BOX else None, state.at[unit]
    if not hex and (refusal := _why_not_based(state, unit, place)):
        return refusal
    if hex in theatre.neutral:
        return refuse(f"{label} is in a neutral country", "12.1-f", hex)
    if refusal := why_barred(state, counter.side, place):
        return refusal
    if intercepts(state, unit):
        if suppressed(state, unit) and place != base:
            return refuse_unit(state, unit, "has enemy aircraft overhead, and can intercept only there", "12.3-e")
        if lands or not has(calls(state), place):
            return refuse(
                "An interceptor flies to enemy aircraft, or to a friend beside enemy land units", "5.6-d", hex
            )
    elif lands or not hex:
        if hex and hex == state.position_of(FLEET):
            boarding = refuse("To land on the Task Force, choose the 5th Fleet box", "17.1-b", hex)
            return _why_not_based(state, unit, FLEET) or boarding
        if place == base and unit not in state.flying:
            return refuse_unit(state, unit, "is already based there", "12.0-c")
        if hex and (refusal := airfields.why_not_working(state, counter.side, hex)):
            return refusal
    elif refusal := airfields.why_not_working(state, counter.side, base):
        return refuse_unit(state, unit, f"can only fly to another base. {refusal.reason}", "12.2-c")
    if hex and theatre.map_of[hex] not in impulses.open_maps(state, unit):
        return refuse(f"{counter.nation}'s C-3-I level on that map does not reach this impulse", "4.0-b", hex)
    return _why_too_far(state, unit, place)


def _why_not_based(state: State, unit: UnitNumber, box: Place) -> IllegalAction | None:
    counter, label = state.kit.units[unit], state.kit.label(box)
    if box == ELIMINATED:
        return refuse(f"The {label} box is not a base", "12.2-a")
    if (box in (CENTRAL_INDIA, USSR)) != (counter.side == INDIA):
        return refuse(f"The {label} box is the enemy's", "12.4-b")
    if not admits(box, counter):
        whose, rule = {
            USSR: ("Soviet or Russian", "12.4-f"),
            FAR_EAST: ("American", "12.4-i"),
            FLEET: ("American naval", "17.0-e"),
        }[box]
        return refuse(f"The {label} box takes only {whose} aircraft", rule)
    if box == FLEET and state.position_of(FLEET) <= LAST_BOX:
        return refuse("The Task Force is not on the map", "17.1-a")
    return None


def _why_too_far(state: State, unit: UnitNumber, place: Place) -> IllegalAction | None:
    kit, here, goal = state.kit, state.position_of(state.at[unit]), state.position_of(place)
    counter, radius, hex = kit.units[unit], radius_of(state, unit), place if place > LAST_BOX else None
    if goal in costs_for(state, unit) and not (goal == USSR and too_far_east(state, unit)):
        return None
    if route := route_to(state, unit, place, MAX_BUDGET):
        words = [f"{kit.label(place)} is {route.cost} radius points away, and {counter} has {radius}."]
        rule = warning_of(state, counter.side) if radius < counter.make.radius else "12.1-a"
        words += [*route_words(kit, route), *([WARNINGS[rule]] if rule in WARNINGS else [])]
        return refuse(" ".join(words).removesuffix("."), rule, hex)
    if FAR_EAST in (here, goal):
        return refuse(f"{counter} needs unlimited range for a mission to or from the Far East", "12.4-a", hex)
    maps = {kit.theatre.map_of.get(end, "west" if end == USSR else None) for end in (here, goal)} - {None}
    if len(maps) > 1 and USSR in (here, goal):
        return refuse(f"{counter} can fly between the USSR and the western map only", "12.4-h", hex)
    if len(maps) > 1:
        return refuse(f"{counter} needs unlimited range to fly straight from one map to the other", "12.4-e", hex)
    return refuse(f"{counter} has no way to {kit.label(place)} that keeps out of closed countries", "12.1-f", hex)
