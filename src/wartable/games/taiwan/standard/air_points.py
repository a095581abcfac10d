"""S6.1, S6.2 and 18.2: air points, air superiority, and interdiction."""

from __future__ import annotations

from math import ceil

from msgspec.structs import replace

from wartable.engine.decisions import END, Option, ask
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.turn import AirLevelSet, AirPointsSet, News
from wartable.games.taiwan.rules import dice, scoring
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.state import State, Units


async def allot(state: State) -> bool:
    for side in (state.first, ENEMY[state.first]):
        await _allot_to(state, side)
    _set_level(state, "S6.2-a")
    return True


async def _allot_to(state: State, side: Side) -> None:
    """S6.1-a, S6.1-b, S6.1-c, S6.2-b, 18.2-k, 18.2-m, 18.2-n. 13.1-a: both sides fly in all weathers."""
    kit, lost, scale, weather = state.kit, state.air_lost[side], state.kit.terms.air.scale, state.weather()
    if kit.fixed_air and not kit.switches.rolled_air_points:
        rule, die, given = "18.2-m", None, kit.fixed_air[side][: state.turn][-1]
        strength = scale * max(0, given - lost)
    else:
        rule, die = "S6.1-a", await dice.die("S6.1-a", f"The air points of the {side}")
        given = kit.tables.air_points[side][: state.turn][-1][die]
        strength = max(0, given - scale * lost)
    points = ceil(strength / scale)
    if weather == "storm":
        points = ceil(points / 2)
    elif weather == "overcast" and die is not None:
        points = ceil(points * kit.numbers.overcast_percent / 100)
    state.air_strength[side], state.air_points[side] = strength, points
    state.tell(AirPointsSet(rule, side, given, lost, points, weather, die))


def _set_level(state: State, rule: str) -> None:
    numbers, strengths = state.kit.numbers, (state.air_strength[PRC], state.air_strength[ALLIES])
    lead = strengths[0] - strengths[1]
    thresholds = numbers.advantage_lead, numbers.superiority_lead, numbers.supremacy_lead
    level = sum(lead >= least for least in thresholds) - sum(-lead >= least for least in thresholds)
    if level != state.air_level or rule == "S6.2-a":
        state.air_level = level
        state.tell(AirLevelSet(rule, level, strengths))


def lose_point(state: State, side: Side) -> None:
    """S6.5-b, 18.2-o."""
    state.air_lost[side] += 1
    state.air_strength[side] = max(0, state.air_strength[side] - state.kit.terms.air.scale)
    state.tell(News("S6.5-b", "air_point_lost", side))
    scoring.score(state, "S12.1-a", ENEMY[side], state.kit.tables.points.destroy_air_point, "air_point")
    _set_level(state, "S6.5-b")


def interdictable(state: State) -> dict[str, Units]:
    """18.2-p, 18.2-q: by corps, the units that are to enter in one of this turn's movement segments."""
    corps: dict[str, Units] = {}
    for unit, due in sorted(state.due.items()):
        if due.step and due.turn == state.turn and state.air_points[PRC] >= state.kit.terms.air.interdiction_cost:
            formation = state.kit.units[unit].formation
            corps[formation] = (*corps.get(formation, ()), unit)
    return corps


async def interdict_or_end(state: State) -> bool:
    price = state.kit.terms.air.interdiction_cost

    def options() -> list[Option[Units | None]]:
        holding = [
            Option(f"interdict:{corps}", f"Hold back {corps.rpartition('-')[2]}th Corps", units)
            for corps, units in interdictable(state).items()
        ]
        return [END, *holding]

    def why(answer: str) -> IllegalAction | None:
        held = "That corps has no unit to enter in this turn's movement, or has been held back already"
        return IllegalAction(held, "18.2-q") if answer.startswith("interdict:") else None

    units = await ask(PRC, "interdict", "18.2-p", f"Spend {price} air points to delay a corps' arrivals?", options, why)
    if units:
        state.air_points[PRC] -= price
        state.due |= {unit: replace(state.due[unit], step="") for unit in units}
        state.tell(News("18.2-p", "interdicted", PRC, units, number=price))
    return not units
