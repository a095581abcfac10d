"""What the enemy could bring against each place in its next move or two."""

from typing import NamedTuple

from wartable.board import grid
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import LAST_COLUMN, SUPREMACY, total
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import control, marches, strengths
from wartable.games.taiwan.staff import air, atlas, odds
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import CUT_OFF, Units

GUNS = 2  # the most warships that are expected to support one attack
GUESSES = 0.7, 1, 1.4  # at the strength of an attack: with one alone, a defender who moves no column seems useless


class Threat(NamedTuple):
    entry: float  # the chance that the enemy enters the place if it is left empty
    attack: float = 0
    armor: float = 0  # what open ground would add to that, against a stack with none
    lead: UnitNumber | None = None


class _Siege(NamedTuple):
    """What is the same in an attack on a place, whoever defends it."""

    terrain: str
    held: bool  # it is not still being cleared
    dug_in: bool
    shift: int  # for its works
    efficiency: int  # of the enemy's lead
    toll: odds.Toll


class Threats:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes, state, kit = stakes, stakes.state, stakes.kit
        self._over = stakes.last_turn and not stakes.segments("movement", stakes.enemy)
        self._reach = {} if self._over else marches.reaches(state, stakes.ashore(stakes.enemy))
        coming = [unit for unit in stakes.to_come(stakes.enemy) if state.due[unit].turn <= state.turn]
        flying = [unit for unit in (*stakes.in_the_rear(stakes.enemy), *coming) if "airborne" in kit.units[unit].traits]
        self._airborne = flying * (state.air(stakes.side) < SUPREMACY and not self._over)
        self._rounds = 1 + stakes.weights.onrush * (state.initiative == stakes.enemy)
        self._ending, self._moves = stakes.moves_left(stakes.enemy) <= 2, min(2, stakes.moves_left(stakes.enemy))
        self._held = state.held_by(stakes.enemy)
        self._known: dict[Place, Threat] = {}
        self._sieges: dict[Place, _Siege] = {}
        self._support = air.usual_support(stakes, stakes.enemy, True) - air.usual_support(stakes, stakes.side, False)
        if stakes.weights.shrewd:
            self._support += min(GUNS, len(air.warships(state, stakes.enemy)))

    def to(self, place: Place) -> Threat:
        if place not in self._known:
            self._known[place] = self._assess(place)
        return self._known[place]

    def _shares(self, place: Place) -> dict[UnitNumber, float]:
        """How much each enemy unit counts for against a place."""
        stakes, state, weights = self.stakes, self.stakes.state, self.stakes.weights
        prized, shares = place in stakes.prizes, dict[UnitNumber, float]()
        if prized and self._airborne:
            remote = self._held and all(grid.distance(place, hex) > weights.link_up for hex in self._held)
            descent = weights.last_drop if self._ending else weights.descent * (weights.raid if remote else 1)
            shares = dict.fromkeys(self._airborne[:3], descent)
        if place <= LAST_AREA:
            return shares | dict.fromkeys(state.stack(place, stakes.enemy), 1.0)
        island = stakes.kit.island
        near = [hex for hex in island.neighbours[place] if not island.severed(hex, place)]
        for unit, reach in self._reach.items():
            if not reach.isdisjoint(near):
                shares[unit] = 1
            elif prized and atlas.moves(state, unit, state.at[unit], place) <= self._moves:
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
        """To the enemy's very next move. Only a shrewd staff fears a drop."""
        weights = self.stakes.weights
        return self.danger(place, stack, 100) / 100 * (weights.shrewd or self.to(place).entry >= weights.walk_in)

    def _siege(self, place: Place, lead: UnitNumber) -> _Siege:
        stakes, state, kit = self.stakes, self.stakes.state, self.stakes.kit
        held = not control.needs_clearing(state, stakes.side, place)
        works, cost = strengths.works(state, place) if held else frozenset(), stakes.step_costs(lead)[0]
        shift = total(kit.tables.terms("shift", city="city" in works, factory="factory" in works))
        terrain, dug_in = strengths.terrain_of(state, place), held and place in kit.island.urban
        return _Siege(terrain, held, dug_in, shift, state.face(lead).efficiency, (0, cost, 2 * cost, 3 * cost))

    def _outcome(self, place: Place, stack: Units, threat: Threat, siege: _Siege) -> odds.Forecast:
        stakes, state, tables = self.stakes, self.stakes.state, self.stakes.kit.tables
        defence, armored, nations, lead, best = 0, False, set(), stack[0], (0, 0)
        for unit in stack:
            counter, face = stakes.kit.units[unit], state.face(unit)
            defence += face.defence * (2 if siege.dug_in and not counter.vehicle else 1)
            armored |= counter.armored
            nations.add(counter.nation)
            if (rank := (face.efficiency, state.steps(unit))) > best:
                lead, best = unit, rank
        edge = siege.efficiency - best[0] + (len(nations) > 1)
        shift = siege.shift + edge * tables.modifiers["shift"]["efficiency"].value
        stay, toll = odds.staying_power(stakes, place, lead) if siege.held else 0, odds.toll(stakes, stack, lead)
        attack, seen = threat.attack + threat.armor * (not armored), []
        for guess in GUESSES if stakes.weights.shrewd else (1,):
            ratio, _ = strengths.odds(state, siege.terrain, round(attack * guess), defence)
            column = max(1, min(tables.columns[siege.terrain][ratio] + shift, LAST_COLUMN))
            seen.append(odds.forecast(tables, column, -round(self._support), siege.toll, toll, stay))
        return odds.average(tuple(seen))

    def danger(self, place: Place, stack: Units, prize: float) -> float:
        """What a stack in a place can expect to lose, with the prize for which it stands there."""
        stakes, state, kit, threat = self.stakes, self.stakes.state, self.stakes.kit, self.to(place)
        if not stack or threat.lead is None:
            return prize * threat.entry
        if kit.advanced and not state.troops(stack):
            return threat.entry * (prize + sum(sum(stakes.step_costs(hq)) for hq in stack) / 2)
        if place not in self._sieges:
            self._sieges[place] = self._siege(place, threat.lead)
        seen, weights = self._outcome(place, stack, threat, self._sieges[place]), stakes.weights
        blood = self._rounds * weights.caution * max(0, seen.defenders_lose - seen.attackers_lose / 2)
        ground = weights.dread * prize * min(1, seen.vacated + seen.worn * weights.foothold * weights.siege)
        return threat.entry * (blood + ground)
