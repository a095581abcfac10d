"""What the enemy could bring against each place in its next move or two."""

from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import LAST_COLUMN, SUPREMACY, total
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import control, strengths
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.staff import air, atlas, odds
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import CUT_OFF, Units


class Threat(NamedTuple):
    entry: float  # the chance that the enemy enters the place if it is left empty
    attack: float = 0
    armor: float = 0  # what open ground would add to that, against a stack with none
    lead: UnitNumber | None = None


class Threats:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, state, kit = stakes, stakes.state, stakes.kit
        self._over = stakes.last_turn and not stakes.segments("movement", stakes.enemy)
        self._reach: dict[UnitNumber, set[Hex]] = {
            unit: {state.at[unit], *March(state, unit).costs} for unit in stakes.ashore(stakes.enemy) if not self._over
        }
        coming = [unit for unit in stakes.to_come(stakes.enemy) if state.due[unit].turn <= state.turn]
        flying = [unit for unit in (*stakes.in_the_rear(stakes.enemy), *coming) if "airborne" in kit.units[unit].traits]
        self._airborne = flying * (state.air(stakes.side) < SUPREMACY and not self._over)
        self._rounds = 1 + stakes.weights.onrush * (state.initiative == stakes.enemy)
        self._ending = stakes.moves_left(stakes.enemy) <= 2
        self._held = state.held_by(stakes.enemy)
        self._known: dict[Place, Threat] = {}
        self._support = air.usual_support(stakes, stakes.enemy, True) - air.usual_support(stakes, stakes.side, False)

    def to(self, place: Place) -> Threat:
        if place not in self._known:
            self._known[place] = self._assess(place)
        return self._known[place]

    def _shares(self, place: Place) -> dict[UnitNumber, float]:
        """How much each enemy unit counts for against a place."""
        stakes, state, weights = self.stakes, self.stakes.state, self.stakes.weights
        prized = place in stakes.prizes
        remote = self._held and all(grid.distance(place, hex) > weights.link_up for hex in self._held)
        descent = weights.last_drop if self._ending else weights.descent * (weights.raid if remote else 1)
        shares = dict.fromkeys(self._airborne[:3], descent) if prized else {}
        if place <= LAST_AREA:
            return shares | dict.fromkeys(state.stack(place, stakes.enemy), 1.0)
        island = stakes.kit.island
        near = [hex for hex in island.neighbours[place] if not island.severed(hex, place)]
        for unit, reach in self._reach.items():
            if not reach.isdisjoint(near):
                shares[unit] = 1
            elif prized and atlas.moves(state, unit, state.at[unit], place) <= min(2, stakes.moves_left(stakes.enemy)):
                shares[unit] = weights.foresight if state.initiative == stakes.enemy else weights.warning
        return shares

    def _assess(self, place: Place) -> Threat:
        stakes, state, kit, shares = self.stakes, self.stakes.state, self.stakes.kit, self._shares(place)
        if not shares:
            return Threat(0)
        terrain, attack, armor = kit.tables.terrain[strengths.terrain_of(state, place)], 0.0, 0.0
        for unit, share in shares.items():
            counter = kit.units[unit]
            value = state.face(unit).attack * share * (stakes.weights.pinned if state.at[unit] in stakes.prizes else 1)
            value *= 0.5 if kit.advanced and state.status[unit] & CUT_OFF else 1
            factor = terrain.armor if counter.type == "armor" else terrain.mechanized if counter.armored else 1
            attack += value * min(1, factor)
            armor += value * max(0, factor - 1)
        scale = min(1, stakes.weights.crowd / max(1, attack)) * ("city" not in strengths.works(state, place))
        lead = max(shares, key=lambda unit: (shares[unit], state.face(unit).efficiency, state.steps(unit)))
        entry = min(stakes.weights.walk_in, max(shares.values()))
        return Threat(entry, min(attack, stakes.weights.crowd), armor * scale, lead)

    def chance_of_losing(self, place: Place, stack: Units) -> float:
        """To the enemy's very next move."""
        return self.danger(place, stack, 100) / 100 * (self.to(place).entry >= self.stakes.weights.walk_in)

    def danger(self, place: Place, stack: Units, prize: float) -> float:
        """What a stack in a place can expect to lose, with the prize for which it stands there."""
        stakes, state, kit, threat = self.stakes, self.stakes.state, self.stakes.kit, self.to(place)
        if not stack or threat.lead is None:
            return prize * threat.entry
        if kit.advanced and not state.troops(stack):
            return threat.entry * (prize + sum(sum(stakes.step_costs(hq)) for hq in stack) / 2)
        held = not control.needs_clearing(state, stakes.side, place)
        dug_in, works = held and place in kit.island.urban, strengths.works(state, place) if held else frozenset()
        defence = sum(state.face(unit).defence * (2 if dug_in and not kit.units[unit].vehicle else 1) for unit in stack)
        attack = threat.attack + threat.armor * (not any(kit.units[unit].armored for unit in stack))
        lead = max(stack, key=lambda unit: (state.face(unit).efficiency, state.steps(unit)))
        edge = state.face(threat.lead).efficiency - state.face(lead).efficiency
        edge += len({kit.units[unit].nation for unit in stack}) > 1
        shifts = kit.tables.terms("shift", efficiency=edge, city="city" in works, factory="factory" in works)
        terrain = strengths.terrain_of(state, place)
        ratio, _ = strengths.odds(state, terrain, round(attack), defence)
        column = max(1, min(kit.tables.columns[terrain][ratio] + total(shifts), LAST_COLUMN))
        cost = stakes.step_costs(threat.lead)[0]
        theirs, stay = [0, cost, 2 * cost, 3 * cost], odds.staying_power(stakes, place, lead) * held
        seen = odds.forecast(stakes, column, -round(self._support), theirs, odds.toll(stakes, stack, lead), stay)
        weights = stakes.weights
        blood = self._rounds * weights.caution * max(0, seen.defenders_lose - seen.attackers_lose / 2)
        ground = weights.dread * prize * min(1, seen.vacated + seen.worn * weights.foothold)
        return threat.entry * (blood + ground)
