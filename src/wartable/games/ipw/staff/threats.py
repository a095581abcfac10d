"""What the enemy could do in its next turn."""

from collections.abc import Sequence

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.staff.atlas import NOW
from wartable.games.ipw.staff.odds import Exposure, odds_on
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.state import COMPLETE, State


def can_descend(state: State, unit: UnitNumber) -> bool:
    """It stands where it can drop from."""
    counter = state.kit.units[unit]
    airborne = "airborne" in counter.categories and impulses.in_play(state, unit)
    return airborne and airfields.works(state, counter.side, state.at[unit])


class Threats:
    """Every enemy unit is taken to threaten all that it could reach over empty ground."""

    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        state, kit, enemy = stakes.state, stakes.kit, stakes.enemy
        self._odds = odds_on(kit.tables.crts["combined_arms"])
        self._known: dict[Hex, tuple[float, float, int]] = {}
        self._air: dict[Hex, float] = {}
        self._sweeps: list[tuple[bytes, float, bool]] = []
        self._bombers: list[tuple[int, Hex, int]] = []
        self.descent = 0.0  # the chance of a drop on an objective that is open to one
        self.airborne = 0  # the strength of such a drop
        self._alarm = stakes.weights.closing if stakes.turns_left[enemy] == 1 else 1
        self._closed = state.barred(enemy) if state.turn + (stakes.side != kit.first) <= kit.kashmir_only_until else ()
        if not stakes.turns_left[enemy] and (state.phasing != enemy or stakes.last_impulse):
            return
        for unit in stakes.on_map(enemy):
            counter, face, hex = kit.units[unit], state.face(unit), state.at[unit]
            if face.move and not state.status[unit] & COMPLETE:
                allowance = face.move - state.in_enemy_zone(hex, enemy)
                sweep = stakes.atlas.sweep(counter.make.gait, hex, allowance, face.move * (stakes.impulses(unit) > 1))
                strength = face.combat * face.may_attack * (stakes.weights.pinned if hex in kit.objectives else 1)
                self._sweeps.append((sweep, strength / NOW, "light" in counter.categories))
        for unit in kit.aircraft[enemy]:
            base, radius = state.position_of(state.flying.get(unit, state.at[unit])), kit.units[unit].make.radius
            if (base > LAST_BOX or radius == UNLIMITED) and impulses.in_play(state, unit) and not state.broken(unit):
                self._bombers.append((state.face(unit).strike, base, radius))
        self._bombers.sort(reverse=True)
        if poised := [state.face(unit) for unit in kit.armies[enemy] if can_descend(state, unit)]:
            self.descent = stakes.weights.descent * (1 if stakes.turns_left[enemy] > 1 else 2)
            self.airborne = max(face.combat * face.may_attack for face in poised)

    def air_over(self, hex: Hex) -> float:
        """The close support to expect there. It is worked out once for each small block of hexes."""
        block = hex // 300 * 300 + hex % 100 // 3 * 3 + 101
        if block not in self._air:
            strikes = [strike for strike, base, radius in self._bombers if grid.distance(base, block) < radius]
            self._air[block] = sum(strikes[:3]) * self._stakes.weights.air_cover
        return self._air[block]

    def _at(self, hex: Hex) -> tuple[float, float, int]:
        """The land and air strength that could attack a hex, and how soon anything could march there."""
        if (known := self._known.get(hex)) is None:
            stakes = self._stakes
            strength, soonest, light = 0.0, 0, stakes.kit.theatre.terrain[hex].light_attack
            if hex not in self._closed:
                for sweep, each, is_light in self._sweeps:
                    if when := sweep[hex]:
                        strength += when * each * (light if is_light else 1)
                        soonest |= when
                strength += self.airborne * (hex in stakes.kit.objectives)
            air = self.air_over(hex) if strength else 0
            known = self._known[hex] = min(strength, stakes.weights.crowd), air, min(soonest, NOW)
        return known

    def strength(self, hex: Hex) -> float:
        return self._at(hex)[0]

    def walk_in(self, hex: Hex) -> float:
        """The chance that the enemy enters an empty hex, if it has a reason to."""
        return self._stakes.weights.walk_in * (0, 0.75, 1)[self._at(hex)[2]]

    def danger(self, hex: Hex, units: Sequence[UnitNumber], hex_worth: float) -> float:
        """What a stack expects to lose in a hex."""
        strength, air, soonest = self._at(hex)
        if not strength:
            return 0.0
        stakes = self._stakes
        weights = stakes.weights
        # An objective draws the enemy's best attack, with its aircraft, so it is feared more than any other hex.
        attack = strength + min(air, 2 * strength) * (1 if hex_worth else weights.strafing)
        theirs, ours = self._odds.guessed(attack * weights.menace / (stakes.defence(units, hex) or 0.01))
        price = (theirs.roll / 3 + theirs.hit) * strength * weights.strength * stakes.future / 3
        loss = Exposure(stakes, units).toll(ours, hex_worth * weights.dread / weights.caution, False)
        expected = weights.caution * self._alarm * (1 + weights.wariness * (ours.hit + ours.eliminated))
        return expected * max(loss - price, loss / 5) * (1 if soonest else self.descent)
