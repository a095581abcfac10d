"""12.0 and 12.1: the landing segment. The phasing side lands first."""

from __future__ import annotations

from collections import Counter
from operator import countOf

from wartable.engine.decisions import Option, ask
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.masks import has
from wartable.games.ipw.rules import airfields, flight, flight_refusals, losses
from wartable.games.ipw.rules.questions import Default, about_place, about_unit, default, refuse_unit
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import State

ALL_HOME = default("Land all aircraft")


def bases(state: State, unit: UnitNumber) -> dict[Place, int]:
    return flight.bases_from(state, unit, flight.costs_for(state, unit))


def homes(state: State, side: Side) -> dict[UnitNumber, Place]:
    """The default: each aircraft goes back where it came from, or else to the nearest base that has room.

    One gives up its place if that alone lets another land without overstacking.
    """
    parked = Counter([state.at[unit] for unit in state.kit.aircraft[side] if unit not in state.flying])
    working = airfields.working_mask(state, side)
    plan: dict[UnitNumber, Place] = {}

    def has_room(place: Place) -> bool:
        return place <= LAST_BOX or parked[place] + countOf(plan.values(), place) < state.kit.numbers.airfield_capacity

    def can_go_back(unit: UnitNumber, home: Place) -> bool:
        return has(working & flight.costs_for(state, unit).places, home) if home > LAST_BOX else home in liked(unit)

    def liked(unit: UnitNumber) -> list[Place]:
        found = bases(state, unit)
        return sorted(found, key=lambda place: (place != state.flying[unit], found[place], place))

    def fit(unit: UnitNumber, tried: set[Place]) -> bool:
        places = [place for place in liked(unit) if place not in tried]
        tried.update(places)
        found = next(filter(has_room, places), None) or next(
            (place for place in places if any(fit(n, tried) for n in list(plan) if plan[n] == place)), None
        )
        if found:
            plan[unit] = found
        return bool(found)

    units = state.airborne(side)
    for unit in units:
        if has_room(home := state.flying[unit]) and can_go_back(unit, home):
            plan[unit] = home
    crowding = [unit for unit in units if unit not in plan and not fit(unit, set())]
    return plan | {unit: place for unit in crowding for place in liked(unit)[:1]}


async def land_or_end(state: State) -> bool:
    side = state.phasing if state.airborne(state.phasing) else ENEMY[state.phasing]
    units = state.airborne(side)
    counts = dict(zip(units, flight.count_bases(state, units), strict=True))
    for unit in units:
        if not counts[unit]:
            losses.eliminate(state, unit, "12.1-b")
    if units := state.airborne(side):

        def choices() -> list[Option[UnitNumber | Default]]:
            return [ALL_HOME, *[state.kit.unit_options[unit] for unit in units if counts[unit] > 1]]

        def why(unit: UnitNumber) -> IllegalAction | None:
            if unit in units and counts[unit] > 1:
                return None
            reason = "has only one base in reach" if unit in units else f"is not one of {side}'s aircraft in the air"
            return refuse_unit(state, unit, reason, "12.0-b")

        prompt = "Land your aircraft: all at once, or choose one to send elsewhere"
        choice = await ask(side, "landing", "12.0-b", prompt, choices, about_unit(state, side, why))
        if isinstance(choice, Default):
            for unit, base in homes(state, side).items():
                flight.touch_down(state, unit, base, "12.0-b")
        else:
            await bring_home(state, choice, "12.0-d")
    return not state.flying


async def bring_home(state: State, unit: UnitNumber, rule: str) -> None:
    counter, found = state.kit.units[unit], bases(state, unit)
    if not found:
        losses.eliminate(state, unit, "12.1-b")
        return
    order = sorted(found, key=lambda place: (not airfields.has_room(state, counter.side, place), found[place], place))
    base = await ask(
        counter.side,
        "base",
        rule,
        f"Choose a base for {counter}",
        lambda: [state.kit.theatre.base_options[place] for place in order],
        about_place(state, lambda place: flight_refusals.why_no_flight(state, unit, place, lands=True)),
        about=unit,
    )
    flight.touch_down(state, unit, base.place, rule)
