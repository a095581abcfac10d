"""What a combat is worth, from the combat results table."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import FACES, Result, Tables
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import control, retreats, stacking, strengths
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Tally

Toll = tuple[float, ...]


class Forecast(NamedTuple):
    """Averages over the die."""

    attackers_lose: float
    defenders_lose: float
    vacated: float  # the chance that no defender is left in the place
    worn: float  # the share of the defenders' steps that are lost where some do stay


def toll(stakes: Stakes, units: Sequence[UnitNumber], lead: UnitNumber) -> Toll:
    """What a stack loses with no step, with one, and so on: the lead's first, and then the cheapest."""
    return _toll(stakes.step_costs(lead), tuple([stakes.step_costs(unit) for unit in units if unit != lead]))


@lru_cache(maxsize=8192)
def _toll(lead: tuple[float, ...], others: tuple[tuple[float, ...], ...]) -> Toll:
    costs = lead[1:], *others
    spare, last = sorted(each[0] for each in costs if len(each) > 1), sorted(each[-1] for each in costs if each)
    return 0, *accumulate([lead[0], *spare, *last])


def is_rash(stakes: Stakes, tally: Tally) -> bool:
    """At very long odds, unless it is the last chance at a prize."""
    attack, defence = tally.totals
    return attack < stakes.weights.least_odds * defence and not (stakes.last_turn and tally.place in stakes.prizes)


def staying_power(stakes: Stakes, place: Place, lead: UnitNumber) -> float:
    """The chance that defenders stay in spite of a retreat result."""
    state = stakes.state
    if place <= LAST_AREA or "factory" in strengths.works(state, place):
        return 1
    if retreats.may_hold(state, place, stakes.kit.units[lead].side):
        return (stacking.efficiency(state, lead) + 1) / len(FACES)
    return 0


@lru_cache(maxsize=2048)
def _results(tables: Tables, column: int, drm: int) -> tuple[Result, ...]:
    return tuple(tables.result(column, die + drm) for die in FACES)


@lru_cache(maxsize=32768)
def forecast(tables: Tables, column: int, drm: int, ours: Toll, theirs: Toll, stay: float) -> Forecast:
    """`ours` and `theirs` are the tolls of the attackers and the defenders."""
    lost = killed = vacated = worn = 0.0
    steps, most = len(theirs) - 1, len(ours) - 1
    for result in _results(tables, column, drm):
        lost += ours[result.attacker if result.attacker < most else most]
        killed += theirs[result.defender if result.defender < steps else steps]
        gone = 1 if result.defender >= steps else result.retreat * (1 - stay)
        vacated += gone
        worn += (1 - gone) * result.defender / steps
    return Forecast(*[each / len(FACES) for each in (lost, killed, vacated, worn)])


@lru_cache(maxsize=32768)
def average(forecasts: tuple[Forecast, ...]) -> Forecast:
    return Forecast(*[sum(each) / len(forecasts) for each in zip(*forecasts, strict=True)])


def outlook(stakes: Stakes, tally: Tally, support: int) -> Forecast:
    """With so much more support than the defender."""
    lead, their_lead = tally.leads
    ours = toll(stakes, [share.unit for share in tally.attack], lead)
    theirs = toll(stakes, [share.unit for share in tally.defence], their_lead)
    stay = staying_power(stakes, tally.place, their_lead)
    return forecast(stakes.kit.tables, tally.column, tally.drm - support, ours, theirs, stay)


def gain(stakes: Stakes, tally: Tally, support: int = 0) -> float:
    """To the attacker, with so much more support than the defender."""
    weights, place, lead, seen = stakes.weights, tally.place, tally.leads[0], outlook(stakes, tally, support)
    side = stakes.kit.units[lead].side
    prize, again = stakes.prizes.get(place, 0), not stakes.last_turn or stakes.segments("combat", side) > 1
    if control.needs_clearing(stakes.state, side, place):
        prize *= (1 + weights.second_try) / 2
    ground = seen.vacated * (prize + weights.push) + again * seen.worn * prize * weights.foothold
    if side == stakes.side:
        return ground + weights.aggression * seen.defenders_lose - seen.attackers_lose
    return ground + seen.defenders_lose - weights.aggression * seen.attackers_lose
