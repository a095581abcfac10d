"""What a combat is worth, from the combat results table."""

from itertools import accumulate
from typing import NamedTuple

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import FACES
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import control, retreats, stacking, strengths
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Tally, Units


class Forecast(NamedTuple):
    """Averages over the die."""

    attackers_lose: float
    defenders_lose: float
    vacated: float  # the chance that no defender is left in the place
    worn: float  # the share of the defenders' steps that are lost where some do stay


def toll(stakes: Stakes, units: Units, lead: UnitNumber) -> list[float]:
    """What a stack loses with no step, with one, and so on: the lead's first, and then the cheapest."""
    costs = {unit: stakes.step_costs(unit) for unit in units}
    first = costs[lead].pop(0)
    spare, last = sorted(each[0] for each in costs.values() if len(each) > 1), [e[-1] for e in costs.values() if e]
    return [0, *accumulate([first, *spare, *sorted(last)])]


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


def forecast(stakes: Stakes, column: int, drm: int, ours: list[float], theirs: list[float], stay: float) -> Forecast:
    """`ours` and `theirs` are the tolls of the attackers and the defenders."""
    lost = killed = vacated = worn = 0.0
    steps, read = len(theirs) - 1, stakes.kit.tables.result
    for die in FACES:
        result = read(column, die + drm)
        lost += ours[min(result.attacker, len(ours) - 1)]
        killed += theirs[min(result.defender, steps)]
        gone = 1 if result.defender >= steps else result.retreat * (1 - stay)
        vacated += gone
        worn += (1 - gone) * result.defender / steps
    return Forecast(*(each / len(FACES) for each in (lost, killed, vacated, worn)))


def outlook(stakes: Stakes, tally: Tally, support: int) -> Forecast:
    """With so much more support than the defender."""
    lead, their_lead = tally.leads
    ours = toll(stakes, tuple([share.unit for share in tally.attack]), lead)
    theirs = toll(stakes, tuple([share.unit for share in tally.defence]), their_lead)
    stay = staying_power(stakes, tally.place, their_lead)
    return forecast(stakes, tally.column, tally.drm - support, ours, theirs, stay)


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
