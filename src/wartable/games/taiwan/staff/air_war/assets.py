"""What aircraft, helicopters, ships, teams and missiles are worth, and what it costs to use them now."""

from functools import cached_property

from wartable.board import grid
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.kit.counters import HALVES, Face, UnitNumber
from wartable.games.taiwan.kit.tables import FACES
from wartable.games.taiwan.places import INSHORE, LAST_AREA, STRAIT, TAIWAN, Place
from wartable.games.taiwan.rules import scoring
from wartable.games.taiwan.sides import ENEMY, SIDES, Side
from wartable.games.taiwan.staff.air_war import weights
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import FLIPPED

THROUGH = 0.7  # roughly the share of support that survives air defence fire
PLANNED_TURNS = 8  # for which missiles are kept


class Assets:
    """They hold for one position. `horizon` is the turns to come, the later ones counting for less."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.state, self.kit = stakes, stakes.state, stakes.kit
        self.side, self.enemy, self.weights = stakes.side, stakes.enemy, stakes.weights
        self.turns_left = max(0, (stakes.state.politics.last_turn or stakes.kit.terms.turns) - stakes.state.turn)
        self.horizon = sum(self.weights.tomorrow**turn for turn in range(1, self.turns_left + 1))
        self.ground_war = not stakes.kit.terms.air_naval_only
        self._costs: dict[UnitNumber, tuple[float, float, float]] = {}

    def as_fighter(self, unit: UnitNumber, face: Face | None = None) -> float:
        counter, rating = self.kit.units[unit], (face or self.state.face(unit)).rating
        skill = 1 - weights.PILOT * counter.pilot
        return 0 if "defensive_only" in counter.traits else self.weights.fighter * rating**2 * skill

    def as_bomber(self, unit: UnitNumber, face: Face | None = None) -> float:
        counter, face = self.kit.units[unit], face or self.state.face(unit)
        points = face.support / HALVES if counter.kind == "air" else face.support * self.kit.numbers.clear_missions
        support = self.weights.support * points * self.ground_war
        return max(self.weights.striker * face.strike, support) + weights.WEASEL * ("wild_weasel" in counter.traits)

    def use(self, unit: UnitNumber, face: Face | None = None) -> float:
        """What an air unit or a helicopter does in a turn."""
        return max(self.as_fighter(unit, face), self.as_bomber(unit, face))

    def costs(self, unit: UnitNumber) -> tuple[float, float, float]:
        """Of an air unit's or a helicopter's elimination, its next step, and an abort."""
        if unit not in self._costs:
            counter, use = self.kit.units[unit], self.use(unit)
            points = scoring.worth_of_unit(self.kit, counter)
            whole = step = points + self.horizon * use
            if len(counter.faces) > 1 and not self.state.status[unit] & FLIPPED:
                step -= weights.FRAILTY * (points + self.horizon * self.use(unit, counter.faces[1]))
            abort = weights.ABORT * use * (counter.kind == "air" and self.turns_left > 0)
            self._costs[unit] = whole, step, abort
        return self._costs[unit]

    def step(self, unit: UnitNumber) -> float:
        return self.costs(unit)[1]

    def troops(self, unit: UnitNumber) -> float:
        """A whole ground unit, supply unit or helicopter."""
        if self.kit.units[unit].kind == "helicopter":
            return self.costs(unit)[0]
        return sum(self.stakes.step_costs(unit))

    def ship(self, ship: UnitNumber) -> float:
        """With all that would go down in it."""
        state, face = self.state, self.state.face(ship)
        aboard = sum(map(self.troops, state.cargo(ship))) + sum(self.costs(unit)[0] for unit in state.wing(ship))
        lift = face.capacity / HALVES * self.stakes.waiting_to_cross(self.kit.units[ship].side)
        presence = 0 if face.capacity else self.sea(self.kit.display.waters_of(state.at[ship])) / 10
        use = self.weights.warship * (face.strike + face.support + lift) + presence
        return scoring.worth_of_unit(self.kit, self.kit.units[ship]) + aboard + min(self.horizon, 3) * use

    def dented(self, damage: int) -> float:
        """The share of a ship that so much damage takes."""
        return weights.DENTED[min(damage, len(weights.DENTED) - 1)] * self.weights.dents

    def sea(self, area: Place) -> float:
        """A step in its control."""
        ring = 0 if area == INSHORE else 1 if area == STRAIT else 2 if area in self.kit.display.beside[STRAIT] else 3
        if ring and area in self.kit.display.inshores:
            return weights.BACKWATER
        return weights.SEAS[ring] * self.weights.seas

    def rides_out(self, ship: UnitNumber) -> bool:
        """17.15.1-a: a sound warship takes a storm's damage to keep its weight in the rolls for the Strait."""
        state, share = self.state, 2 / len(FACES)
        keeps = state.kit.display.sea_box(state.at[ship]) == STRAIT and not state.face(ship).capacity
        worth = keeps * share * (self.sea(STRAIT) + self.sea(INSHORE))
        return ship not in state.damage and worth > self.dented(1) * self.ship(ship)

    def missile(self, side: Side) -> float:
        """A point of the stock: dearer as it runs low, and nothing when it could not be used later."""
        later = any(step.id.endswith("missiles") for step in self.stakes.steps_to_come)
        wanted = weights.RESERVE[side] * (min(self.turns_left, PLANNED_TURNS) + later / 2)
        return self.weights.missile * wanted / (wanted + max(1, self.state.missiles[side]))

    @cached_property
    def held(self) -> dict[Side, list[Place]]:
        return {side: self.state.held_by(side) for side in SIDES}

    @cached_property
    def landings(self) -> dict[Side, list[Place]]:
        """The sea hexes in which a side has troops afloat."""
        state = self.state
        return {
            side: sorted({state.at[n] for n in self.kit.ships[side] if state.at[n] > LAST_AREA and state.cargo(n)})
            for side in SIDES
        }

    def gap(self, side: Side, hex: Place) -> int:
        """The hexes to a side's nearest troops."""
        return min([grid.distance(hex, at) for at in (*self.held[side], *self.landings[side])], default=99)

    @cached_property
    def at_grips(self) -> float:
        """How sure it is that there will be ground combats in this turn."""
        if not self.ground_war:
            return 0
        few, many = sorted(SIDES, key=lambda side: len(self.held[side]))
        close = sum(self.gap(many, hex) <= 2 for hex in self.held[few])
        return min(1, 0.3 * close + 0.5 * self.stakes.waiting_to_cross(few))

    def fights(self, side: Side) -> float:
        """The attacks that a side is expected to make in the rest of this turn."""
        under_way = self.state.now.kind == "combat" and self.state.actor == side
        return weights.FIGHTS * self.at_grips * (self.stakes.segments("combat", side) + under_way / 2)

    @cached_property
    def _kept(self) -> dict[UnitNumber, float]:
        """What each air unit and helicopter would give in later combats. The best are wanted first."""
        state, numbers, ours, theirs = self.state, self.kit.numbers, self.fights(self.side), self.fights(self.enemy)
        aircraft = [unit for unit in bases.able(state, self.side, TAIWAN) if state.face(unit).support]
        aircraft.sort(key=lambda unit: (-state.face(unit).support, state.face(unit).strike))
        wanted = ours * (numbers.attack_aircraft + 1) / 2 + theirs * numbers.defence_aircraft
        kept = {
            unit: self.weights.support * THROUGH * state.face(unit).support / HALVES * max(0, min(1, wanted - rank))
            for rank, unit in enumerate(aircraft)
        }
        rotors = [unit for unit in self.kit.helicopters[self.side] if state.in_play(unit)]
        missions = sum(numbers.clear_missions - state.missions.get(unit, 0) for unit in rotors)
        need = min(1, (ours + theirs) / max(1, missions))
        return kept | {unit: self.weights.support * THROUGH * state.face(unit).support * need for unit in rotors}

    def sortie(self, unit: UnitNumber) -> float:
        """What one of our air units or helicopters gives up by flying now."""
        return self._kept.get(unit, 0)

    def patrol(self, side: Side) -> float:
        """The same for a fighter in the Air Superiority Box: little when few enemy missions are left to meet."""
        state, boxes = self.state, self.state.air_boxes
        fighters = sum(boxes.get(unit) == "superiority" for unit in self.kit.aircraft[side])
        raiders = sum(
            unit not in boxes and state.in_play(unit) and state.face(unit).strike > 0
            for unit in self.kit.aircraft[ENEMY[side]]
        )
        return self.weights.patrol * min(1, (1 + raiders) / 3 / max(1, fighters))
