"""What it is worth to have a unit in a hex, given where its friends stand or are to stand."""

from collections.abc import Sequence

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import impulses
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.plans import Plan, way_to
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.threats import Threats, can_descend

Stack = tuple[UnitNumber, ...]

FORBIDDEN = -1000.0
SHORTLIST = 40  # of the open hexes that a unit can reach


class Ground:
    """`where` and `stacks` start as the position, and `put` changes them as a plan is made."""

    def __init__(self, stakes: Stakes, plan: Plan) -> None:
        self.stakes, self.plan = stakes, plan
        state, kit = stakes.state, stakes.kit
        self.threats, self.lines = Threats(stakes), Lines(stakes, stakes.side)
        self.where: dict[UnitNumber, Place] = {unit: state.at[unit] for unit in kit.armies[stakes.side]}
        self.stacks: dict[Place, Stack] = {hex: state.index.stacks[hex] for hex in state.held_by(stakes.side)}
        self.chokes: dict[Hex, float] = {}  # where a zone of ours cuts the enemy's supply
        self._abroad = kit.theatre.home[stakes.enemy]
        self._stack_values: dict[tuple[Hex, Stack], float] = {}
        self._alone: dict[tuple[UnitNumber, Place], float] = {}
        self._marches: dict[UnitNumber, tuple[bytes, float]] = {}
        sources = [kit.units[n] for n in kit.suppliers[stakes.side] if impulses.in_play(state, n)]
        self._lifted = {each.supplier for each in sources if each.make.role == "source" and each.make.type != "depot"}

    def put(self, unit: UnitNumber, place: Place) -> None:
        was, self.where[unit] = self.where[unit], place
        self.stacks[was] = tuple([other for other in self.stacks.get(was, ()) if other != unit])
        self.stacks[place] = tuple(sorted((*self.stacks.get(place, ()), unit)))

    def value(self, unit: UnitNumber, place: Place) -> float:
        if (alone := self._alone.get((unit, place))) is None:
            alone = self._alone[unit, place] = self._value_alone(unit, place)
        if place <= LAST_BOX:
            return alone
        others = self.stacks.get(place, ())
        if unit in others:
            together, others = others, tuple([other for other in others if other != unit])
        else:
            together = tuple(sorted((*others, unit))) if others else (unit,)
        if len(others) >= self.stakes.kit.numbers.stacking:
            return FORBIDDEN
        return alone + self._stack_value(place, together) - self._stack_value(place, others)

    def _value_alone(self, unit: UnitNumber, place: Place) -> float:
        """The part that does not depend on the unit's friends: its progress, its supply and its rest."""
        stakes = self.stakes
        value = self.progress(unit, place) + (self._staying(unit) if place == stakes.state.at[unit] else 0)
        if not self.lines.feeds(unit, place):
            lifted = stakes.kit.units[unit].supplier in self._lifted
            value -= stakes.breakage(unit) * stakes.weights.hunger * (0.6 if lifted else 1)
        elif stakes.state.broken(unit) and place > LAST_BOX:
            value -= stakes.breakage(unit) * stakes.kit.theatre.terrain[place].land_recovery / 6
        elif stakes.weights.overreach and place in self._abroad and self.lines.needs_line(unit, place):
            value -= (
                stakes.breakage(unit) * stakes.weights.overreach * self.threats.strength(place) / stakes.weights.crowd
            )
        return value

    def best(self, unit: UnitNumber, places: Sequence[Place]) -> Place:
        """Of many places, only those that could beat the best so far are worked out."""
        stakes, best, most = self.stakes, self.where[unit], FORBIDDEN - 1
        landmarks = {*self.stacks, *stakes.kit.objectives, *self.chokes, stakes.state.at[unit]}
        landmarks.update(*stakes.parked.values())
        way, rate = self._march(unit)
        for place in sorted(landmarks.intersection(places)):
            if (value := self.value(unit, place)) > most:
                best, most = place, value
        for place in sorted(
            [each for each in places if each not in landmarks and each > LAST_BOX], key=way.__getitem__
        )[:SHORTLIST]:
            if -rate * way[place] <= most:
                break
            if (value := self.value(unit, place)) > most:
                best, most = place, value
        return best

    def progress(self, unit: UnitNumber, place: Place) -> float:
        """Never above nothing, which it is at the unit's aim."""
        way, rate = self._marches.get(unit) or self._march(unit)
        if place > LAST_BOX:
            return -rate * way[place]
        return -rate * (2 * POINT if self._poised(unit) else NO_WAY)

    def _march(self, unit: UnitNumber) -> tuple[bytes, float]:
        """The way to the unit's aim, and what each step of it is worth."""
        if unit not in self._marches:
            stakes, weights = self.stakes, self.stakes.weights
            if task := self.plan.get(unit):
                pace = min(weights.haste, weights.pace + task.gain / 2)
                pace *= weights.limp if stakes.state.broken(unit) else 1
                speed = stakes.kit.units[unit].make.faces[0].move * POINT
                self._marches[unit] = way_to(stakes, unit, task.aim), pace / speed
            else:
                self._marches[unit] = bytes(stakes.kit.theatre.size), 0.0
        return self._marches[unit]

    def _poised(self, unit: UnitNumber) -> bool:
        """It can drop or land from where it is, and is too weak to be better used in the line."""
        state, counter = self.stakes.state, self.stakes.kit.units[unit]
        if counter.make.size == "division":
            return False
        return can_descend(state, unit) or (state.at[unit] <= LAST_BOX and "amphibious" in counter.categories)

    def _staying(self, unit: UnitNumber) -> float:
        stakes = self.stakes
        waits = (
            stakes.kit.units[unit].make.faces[0].combat < 3 and stakes.turns_left[stakes.side] and self._poised(unit)
        )
        return stakes.weights.readiness if waits else stakes.weights.inertia

    def _stack_value(self, hex: Hex, units: Stack) -> float:
        if (value := self._stack_values.get((hex, units))) is None:
            stakes = self.stakes
            aircraft = stakes.grounded(hex, stakes.side) / 2
            if units:
                value = stakes.points(hex, stakes.side) + stakes.grounded(hex, stakes.enemy)
                value -= self.threats.danger(hex, units, stakes.swing(hex) + aircraft)
                # A unit that is itself cut off breaks, and loses its zone, before the enemy's supply is checked.
                if hex in self.chokes and any(stakes.state.has_zone(n) and self.lines.feeds(n, hex) for n in units):
                    value += self.chokes[hex]
            elif theirs := stakes.points(hex, stakes.enemy) + aircraft:
                value = -theirs * max(self.threats.walk_in(hex), self.threats.descent)
            else:
                value = 0.0
            self._stack_values[hex, units] = value
        return value
