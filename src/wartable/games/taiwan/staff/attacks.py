"""A combat segment: which place to attack next, with whom, and what to do when the dice have fallen."""

from math import floor
from typing import NamedTuple

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import combat, stacking, strengths
from wartable.games.taiwan.staff import air, command, odds
from wartable.games.taiwan.staff.aims import Aims
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Units

TRIFLE = 0.2  # the gain that is given up to keep a unit for another attack


class Attack(NamedTuple):
    gain: float
    place: Place
    units: Units
    lead: UnitNumber


def attack_on(stakes: Stakes, place: Place) -> Attack:
    """With everything, less the units that add nothing and have another use, or that do harm."""
    state, edge = stakes.state, air.expected_edge(stakes.state, place)

    def led(units: Units, leads: list[UnitNumber]) -> Attack:
        tallies = {lead: strengths.tally(state, place, units, lead) for lead in leads}
        gains = {lead: odds.gain(stakes, tally, edge) for lead, tally in tallies.items()}
        lead = max(gains, key=gains.__getitem__)
        return Attack(min(gains[lead], -1) if odds.is_rash(stakes, tallies[lead]) else gains[lead], place, units, lead)

    units = combat.all_out(state, place)
    best, others = led(units, combat.leads_among(state, units)), [at for at in combat.targets(state) if at != place]
    for unit in sorted(units, key=stakes.strength):
        if unit != best.lead and unit not in state.assaults:
            fewer = led(tuple(other for other in best.units if other != unit), [best.lead])
            wanted = any(not combat.cannot_attack(state, unit, other) for other in others)
            if fewer.gain > best.gain - TRIFLE * wanted:
                best = fewer
    return led(best.units, combat.leads_among(state, best.units))


def support(stakes: Stakes, pieces: list[UnitNumber]) -> tuple[int, Units]:
    state, battle = stakes.state, stakes.state.battle
    assert battle
    attacking = stakes.side == state.actor
    cap = stakes.kit.numbers.support_cap
    against = (
        air.usual_support(stakes, stakes.enemy, False) if attacking else air.THROUGH * min(cap, battle.committed[0])
    )
    sign = 1 if attacking else -1
    gains = [sign * odds.gain(stakes, battle.tally, sign * (n - round(against))) for n in range(cap + 2)]

    def worth(given: float) -> float:
        whole = floor(given)
        return gains[whole] + (given - whole) * (gains[whole + 1] - gains[whole])

    return air.commitment(stakes, battle.tally.place, pieces, worth)


def advancers(ground: Ground, place: Place, members: list[UnitNumber]) -> Units:
    """The party that adds most to the emptied hex, for what it takes from the hexes that it leaves."""
    stakes, state = ground.stakes, ground.state
    stacks = {at: [*state.stack(at, stakes.side)] for at in (place, *(state.at[unit] for unit in members))}
    room, party, best, total, most = stacking.room(state, place, stakes.side), list[UnitNumber](), Units(), 0.0, 0.0

    def change(unit: UnitNumber) -> float:
        leaving = ground.joining(unit, state.at[unit], stacks[state.at[unit]])
        leaving += stakes.hunger(unit, place) - stakes.hunger(unit, state.at[unit])
        return ground.joining(unit, place, stacks[place]) - leaving + stakes.weights.push * stakes.weights.offence / 2

    while able := [unit for unit in members if unit not in party and state.weight([*party, unit]) <= room]:
        unit = max(able, key=change)
        total += change(unit)
        party.append(unit)
        stacks[state.at[unit]].remove(unit)
        stacks[place].append(unit)
        if total > most:
            best, most = tuple(party), total
    return best


def best_hex(stakes: Stakes, unit: UnitNumber, hexes: list[Place]) -> Place:
    """To retreat to, arrive in, or advance to."""
    if stakes.kit.units[unit].hq:
        return command.best_post(Ground(stakes), unit, hexes)
    return Aims(Ground(stakes)).best_start(unit, hexes)
