"""The worth of a strike, of stand-off fire and of a special weapon, and the strike segment."""

from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.events.air import Weapon, table_of
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import bombing, combat, damage, standoff, strengths
from wartable.games.ipw.rules.strikes import Blow
from wartable.games.ipw.staff.attacks import best_attack_on, fight_for
from wartable.games.ipw.staff.odds import FACES
from wartable.games.ipw.staff.stakes import Stakes

LOSSES = {"S": 0, "B": 1, "E": 2}  # each result's place among a unit's prices


class Target:
    """What each result of the strike tables would be worth in one hex."""

    def __init__(self, stakes: Stakes, hex: Hex) -> None:
        self._stakes, self.hex = stakes, hex
        state, kit, weights = stakes.state, stakes.kit, stakes.weights
        parked = stakes.parked[stakes.enemy].get(hex, [])
        self.victims = [*state.stack(hex, stakes.enemy), *parked]
        # A unit that is broken far from any attacker has time to recover.
        engaged = any(state.stack(near, stakes.side) for near in kit.theatre.neighbours[hex])
        shares = [weights.aggression * (1 if engaged or state.broken(unit) else 0.5) for unit in self.victims]
        self._losses = [
            sum(share * stakes.prices(unit)[n] for unit, share in zip(self.victims, shares, strict=True))
            for n in LOSSES.values()
        ]
        works, grounded = damage.has_works(state, hex), stakes.grounded(hex, stakes.enemy)
        own = hex in kit.theatre.home[stakes.side]
        self._markers = {
            "": 0.0,
            "I": works * (hex not in state.interdicted) * (0.1 * grounded * stakes.future),
            "T": works * (damage.prize(state, hex) + grounded - 0.5 * own * stakes.future),
        }
        self._contamination = stakes.points(hex, stakes.enemy) * bool(state.holder(hex))
        self._contamination -= stakes.points(hex, stakes.side) * stakes.future / 2
        self._contamination += sum(
            stakes.prices(n)[2] for n in state.stack(hex, stakes.enemy) if not state.face(n).move
        )
        elusive = self.victims and all(
            kit.units[n].irregular and hex in kit.units[n].friendly_country for n in self.victims
        )
        self._drm = kit.tables.modifiers["irregulars"].drm if elusive else 0
        self._values: dict[tuple[Weapon, int], float] = {}

    def value(self, weapon: Weapon, strength: int) -> float:
        if (weapon, strength) not in self._values:
            table, total = table_of(self._stakes.kit, weapon), 0.0
            column = table.column(strength, "special" if weapon == "special" else "")
            for die in FACES:
                result = table.result(column, die + self._drm)
                total += self._markers[result.marker] + self._contamination * result.contaminates
                total += self._losses[LOSSES[result.losses]] if result.losses else 0
            self._values[weapon, strength] = total / len(FACES)
        return self._values[weapon, strength]


def targets(stakes: Stakes) -> list[Target]:
    """Enemy units, parked aircraft, and the works that score."""
    state = stakes.state
    prizes = [hex for hex in stakes.atlas.prizes if damage.prize(state, hex)]
    hexes = {*state.held_by(stakes.enemy), *stakes.parked[stakes.enemy], *prizes}
    hexes.difference_update(state.barred(stakes.side), state.held_by(stakes.side))
    return [Target(stakes, hex) for hex in sorted(hexes) if state.holder(hex) or damage.has_works(state, hex)]


def special_price(stakes: Stakes) -> float:
    """Its points, and for a first use the free reply that it hands the enemy."""
    state, limit = stakes.state, stakes.kit.switches.special_attacks
    replies = min(limit or 5, 3 * stakes.turns_left[stakes.enemy]) * (state.first_special is None)
    saved = 2 * stakes.future * (limit is not None)  # for a better target
    return damage.price_of_special(state) + stakes.weights.reply * replies + saved


class Choice(NamedTuple):
    gain: float
    hex: Hex
    blow: Blow


def best_blow(stakes: Stakes, hexes: list[Hex]) -> Choice | None:
    """Aircraft that would do more in support of an attack on their hex are kept for that."""
    state, units = stakes.state, stakes.kit.units
    launchers, price, choices = standoff.launchers(state), special_price(stakes), []
    support = _support(stakes)
    wanted = {*state.held_by(stakes.enemy), *stakes.parked[stakes.enemy], *stakes.atlas.prizes}
    ranges = {unit: standoff.in_range(state, unit) for unit in launchers}
    flown = {state.at[unit] for unit in state.flying}
    for hex in hexes if len(hexes) == 1 else wanted.intersection(hexes):
        target = Target(stakes, hex)
        if hex not in state.resolved and (hex in flown or stakes.kit.task_force is not None):
            party = tuple(sorted(n for n in bombing.bombers(state, hex) if not stakes.provokes([n], target.victims)))
            for firers in {party, tuple(unit for unit in party if unit not in support)} - {()}:
                gain = target.value("strike", sum(strengths.bombing_strength(state, unit) for unit in firers))
                gain -= max(support.get(unit, 0) for unit in firers)
                choices.append(Choice(gain, hex, Blow("strike", firers)))
        for unit in launchers:
            same_map = stakes.kit.theatre.map_of[state.at[unit]] == stakes.kit.theatre.map_of[hex]
            if hex not in ranges[unit] or not same_map or stakes.provokes([unit], target.victims):
                continue
            if units[unit].standoff:
                strength = strengths.bombing_strength(state, unit) // standoff.launcher(state, unit).divisor
                choices.append(
                    Choice(target.value("standoff", strength) - support.get(unit, 0), hex, Blow("standoff", (unit,)))
                )
            if standoff.may_use_special(state, unit):
                choices.append(
                    Choice(target.value("special", 0) - price - support.get(unit, 0), hex, Blow("special", (unit,)))
                )
    return max(choices, default=None)


def _support(stakes: Stakes) -> dict[UnitNumber, float]:
    """For each aircraft over a hex that is worth attacking, what the attack would lose without its support."""
    state, found = stakes.state, dict[UnitNumber, float]()
    for hex in {state.at[unit] for unit in state.airborne(stakes.side)}:
        if state.holder(hex) == stakes.enemy and any(state.kit.units[n].land for n in combat.attackers_for(state, hex)):
            fight = fight_for(stakes, hex, {}, {})
            attack = best_attack_on(fight)
            posts = {unit: state.at[unit] for unit in attack.units if state.kit.units[unit].land}
            if attack.gain > 0:
                worth = attack.gain - max(0, fight.value(posts))
                found |= {unit: worth for unit in attack.units if unit not in posts}
    return found
