"""The land combat segment: which hex to attack next, with whom, and on which table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.tables import Crt
from wartable.games.ipw.rules import combat, strengths
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.odds import Fight
from wartable.games.ipw.staff.plans import Plan, way_to
from wartable.games.ipw.staff.stakes import Stakes


class Attack(NamedTuple):
    gain: float
    hex: Hex
    units: tuple[UnitNumber, ...]  # with their support
    crt: Crt


def fight_for(stakes: Stakes, hex: Hex, blockers: Mapping[Hex, float], plan: Plan) -> Fight:
    """A hex is worth its points, the aircraft parked in it, the supply that it blocks and the way that it bars."""
    state, weights = stakes.state, stakes.weights
    prize = stakes.swing(hex) + stakes.grounded(hex, stakes.enemy) + blockers.get(hex, 0) + weights.push * stakes.future
    for near in stakes.kit.theatre.neighbours[hex]:
        for unit in state.stack(near, stakes.side):
            if (task := plan.get(unit)) and task.aim.hex != hex:
                way = way_to(stakes, unit, task.aim)
                prize += min(weights.haste, task.gain) / 2 * (way[hex] < way[near])
    return Fight(stakes, hex, state.index.stacks[hex], prize)


def best_attack(stakes: Stakes, plan: Plan, hexes: Sequence[Hex]) -> Attack:
    blockers = Lines(stakes, stakes.side).blockers()
    return max(best_attack_on(fight_for(stakes, hex, blockers, plan)) for hex in hexes)


def best_attack_on(fight: Fight) -> Attack:
    """All who can, less any that add nothing but risk. Those left out are free for another battle."""
    stakes, hex = fight.stakes, fight.hex
    state, units = stakes.state, stakes.kit.units
    members = combat.attackers_for(state, hex)
    peaceable = [unit for unit in members if not stakes.provokes([unit], fight.defenders)]
    posts = {unit: state.at[unit] for unit in peaceable if units[unit].land}
    if not posts:
        return Attack(-1, hex, tuple(members), "combined_arms")
    aircraft = [unit for unit in peaceable if not units[unit].land]
    support = sum(strengths.bombing_strength(state, unit) for unit in aircraft)
    gain = fight.value(posts, support)
    while len(posts) > 1:
        spare = [unit for unit in posts if posts[unit] not in stakes.kit.theatre.sea]
        trials = [(fight.value({n: posts[n] for n in posts if n != unit}, support), unit) for unit in spare]
        if not trials or max(trials)[0] < gain:
            break
        gain, unit = max(trials)
        del posts[unit]
    tables = strengths.open_tables(state, [*posts])
    crt = max(tables, key=lambda crt: fight.value(posts, support, crt)) if len(tables) > 1 else tables[0]
    return Attack(gain, hex, (*posts, *aircraft), crt)
