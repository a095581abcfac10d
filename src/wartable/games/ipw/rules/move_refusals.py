"""5.0 to 5.5 and 10.0: why a land or naval unit cannot go where `reach.py` does not let it."""

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.board.reach import MAX_BUDGET
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import CENTRAL_INDIA, ELIMINATED, FAR_EAST, FLEET, LAST_BOX, USSR, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import airfields, impulses, lifts, marches
from wartable.games.ipw.rules.questions import refuse_unit, why_barred
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN
from wartable.games.ipw.soundness import admits
from wartable.games.ipw.state import State


def why_stuck(state: State, unit: UnitNumber) -> IllegalAction:
    """Why a land unit that may move has nowhere to go."""
    counter, here = state.kit.units[unit], state.at[unit]
    if not state.face(unit).move:
        if state.segment == "movement" and not counter.categories.isdisjoint(("airborne", "amphibious")):
            return _why_no_shift(state, unit)
        return refuse_unit(state, unit, "has no movement allowance", "9.2-d" if counter.make.role else "5.4-a")
    if here <= LAST_BOX:
        return refuse_unit(state, unit, "has nowhere to enter the map", "16.2-d" if here == FAR_EAST else "5.5-d")
    if any(marches.can_stop(state, unit, hex) for hex, _ in marches.steps_for(state, unit)[here]):
        return refuse_unit(state, unit, "cannot pay the enemy zones for any step out of its hex", "7.4-d")
    return refuse_unit(state, unit, "is shut in: every hex beside it is closed to it", "5.2-b")


def _why_no_shift(state: State, unit: UnitNumber, hex: Hex | None = None) -> IllegalAction:
    counter = state.kit.units[unit]
    kind, rule = ("hex", "9.2-e") if "airborne" in counter.categories else ("coast hex", "9.2-f")
    return refuse(f"{counter} can only be shifted to a {kind} held by a friend", rule, hex)


def why_unreachable(state: State, unit: UnitNumber, place: Place, left: int | None = None) -> IllegalAction | None:
    here, theatre = state.at[unit], state.kit.theatre
    if place in Reach(state, unit, left).modes:
        return None
    if place == here:
        return refuse_unit(state, unit, "is already there", "5.0-b")
    if unit == state.kit.task_force:
        return refuse("The Task Force keeps to all-sea hexes", "17.0-a", place if place > LAST_BOX else None)
    if place <= LAST_BOX:
        return _why_not_to_box(state, unit, place)
    refusal = why_closed(state, unit, place)
    if refusal or left is not None:
        return refusal or _why_no_march(state, unit, place, left or 0)
    counter, label = state.kit.units[unit], state.kit.label(place)
    if theatre.map_of[place] not in impulses.open_maps(state, unit):
        return refuse(f"{counter.nation}'s C-3-I level on that map does not reach this impulse", "4.0-b", place)
    airborne = "airborne" in counter.categories and state.segment == "movement"
    if here > LAST_BOX and theatre.map_of[here] != theatre.map_of[place] and not (airborne and counter.nation == "USA"):
        if not state.face(unit).move and lifts.home_box(counter):
            return _why_no_shift(state, unit, place)
        rule = "1.3-a" if not airborne else "10.3-h" if counter.side == INDIA else "10.3-i"
        return refuse(f"{counter} cannot go straight from one map to the other", rule, place)
    if airborne and airfields.works(state, counter.side, here):
        if place not in theatre.open_to[counter.make.gait]:
            return refuse(f"{counter} cannot drop into {theatre.terrain[place].name}", "10.3-b", place)
        return refuse(f"{label} holds enemy aircraft, so nothing can drop there", "10.3-k", place)
    if here <= LAST_BOX:
        return _why_not_from_box(state, unit, place)
    if not state.face(unit).move:
        return _why_no_shift(state, unit, place)
    refusal = _why_no_train(state, unit, place) or _why_no_march(state, unit, place, state.face(unit).move)
    if refusal.rule not in ("5.0-b", "5.2-b") or place not in theatre.open_to[counter.make.gait]:
        return refusal
    if airborne and here in theatre.airfields:
        return refuse(f"{refusal.reason}. It cannot drop, because a marker closes its air base", "10.3-e", place)
    if airborne:
        return refuse(f"{refusal.reason}. To drop, it must start at a working air base", "10.3-a", place)
    if "amphibious" in counter.categories and place in theatre.coast and (box := lifts.home_box(counter)):
        return refuse(f"{refusal.reason}. To go by sea, it must start in {state.kit.label(box)}", "10.4-a", place)
    return refusal


def why_closed(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction | None:
    """Why a land unit could not stop in a hex, however it came."""
    counter, theatre, label = state.kit.units[unit], state.kit.theatre, state.kit.label(hex)
    flies = counter.make.gait == "helicopter"
    if hex in theatre.neutral:
        return refuse(f"{label} is in a neutral country", "5.2-b", hex)
    if state.stack(hex, ENEMY[counter.side]):
        return refuse(f"{label} holds enemy land units", "10.2-d" if flies else "5.2-a", hex)
    if hex in state.contaminated:
        return refuse(f"{label} is contaminated", "10.2-d" if flies else "5.3-i", hex)
    if hex in theatre.sea:
        if "amphibious" in counter.categories and state.at[unit] == lifts.home_box(counter):
            return refuse("Only a unit that can attack may stop at sea, beside an enemy-held coast hex", "10.4-b", hex)
        return refuse(f"{counter} cannot stop at sea", "10.2-d" if flies else "5.2-b", hex)
    if marches.under_aircraft(state, unit, hex):
        return refuse(f"A reacting helicopter cannot stop under the enemy aircraft over {label}", "10.2-h", hex)
    return why_barred(state, counter.side, hex)


def _why_not_to_box(state: State, unit: UnitNumber, box: Place) -> IllegalAction:
    counter, name, here = state.kit.units[unit], state.kit.label(box), state.at[unit]
    if not admits(box, counter):
        rules = {CENTRAL_INDIA: "5.5-a", USSR: "5.5-f", FAR_EAST: "5.5-i", FLEET: "5.5-h", ELIMINATED: "5.5-j"}
        return refuse(f"{counter} can never move to the {name} box", rules[box])
    if box == CENTRAL_INDIA:
        if state.face(unit).move and here > LAST_BOX and "exit_edge" in state.kit.theatre.ground[here].features:
            if here in state.destroyed:
                return refuse_unit(state, unit, "cannot leave the map, because the route is destroyed", "5.3-g")
            if here in state.interdicted:
                return refuse_unit(state, unit, "cannot leave the map, because the route is interdicted", "5.3-f")
        if "airborne" in counter.categories:
            return refuse_unit(state, unit, "must start at a working air base to fly there", "5.5-e")
        reason = "must start on the linking map edge"
        reason += ", where a road or railway leaves it" * (counter.make.gait != "helicopter")
        return refuse_unit(state, unit, reason, "5.5-b")
    if box == USSR:
        return refuse_unit(state, unit, "can reach the USSR only from Central India", "5.5-g")
    return refuse_unit(state, unit, "must start at a friendly port, airfield or amphibious supply unit", "16.2-g")


def _why_not_from_box(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction:
    counter, box = state.kit.units[unit], state.at[unit]
    if hex not in state.kit.theatre.open_to[counter.make.gait]:
        return refuse(f"{counter} cannot be put down in {state.kit.theatre.terrain[hex].name}", "5.2-b", hex)
    if box == USSR:
        return refuse(f"{counter} must go to Central India first", "5.5-g", hex)
    coast = ", or on a coast" if "amphibious" in counter.categories and state.segment == "movement" else ""
    if counter.side == PAKISTAN:
        return refuse(f"{counter} arrives at a friendly port, airfield or amphibious supply unit{coast}", "16.2-d", hex)
    return refuse(f"{counter} enters on the west map's east edge or the east map's west edge{coast}", "5.5-c", hex)


def _why_no_train(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction | None:
    """Only for a hex on a railway that is too far off to have been meant as a march."""
    side, here, theatre = state.kit.units[unit].side, state.at[unit], state.kit.theatre

    def on_rails(end: Hex) -> bool:
        return any("railway" in theatre.between(end, near) for near in theatre.routes[end])

    if not on_rails(here) or not on_rails(hex) or grid.distance(here, hex) <= state.face(unit).move:
        return None
    if state.segment == "reaction":
        return refuse("A reaction cannot go by rail", "5.6-c", hex)
    if not {here, hex} <= theatre.home[side]:
        return refuse(f"Only the railways inside {side} carry its units", "5.3-d", hex)
    if blocked := [end for end in (here, hex) if marches.rail_blocked(state, side, end)]:
        return refuse(
            f"An enemy zone or a marker closes the railway at {state.kit.label(blocked[0])}", "5.3-e", blocked[0]
        )
    most = state.kit.numbers.rail_hexes
    return refuse(f"No railway free of enemy zones and markers gets there within {most} hexes", "5.3-c", hex)


def _why_no_march(state: State, unit: UnitNumber, hex: Hex, allowance: int) -> IllegalAction:
    counter, here, theatre = state.kit.units[unit], state.at[unit], state.kit.theatre
    label, cost = state.kit.label(hex), marches.March(state, unit, MAX_BUDGET).costs.get(hex)
    if cost is None:
        if hex not in theatre.open_to[counter.make.gait]:
            return refuse(f"{counter} can enter {theatre.terrain[hex].name} only along an open route", "5.2-b", hex)
        return refuse(f"{counter} has no way through to {label}", "5.2-b", hex)
    hazards = marches.hazards_for(state, unit)
    if hex in dict(marches.steps_for(state, unit)[here]) and (hazards[here] or hazards[hex]):
        rule = "5.1-d" if hazards[here] and hazards[hex] else "7.4-d"
        return refuse(f"With enemy zones {label} costs {cost} MP, and {counter} has {allowance}", rule, hex)
    return refuse(f"{label} costs {cost} MP, and {counter} has {allowance}", "5.0-b", hex)
