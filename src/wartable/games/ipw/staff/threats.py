"""What the enemy could do in its next turn."""

from collections.abc import Sequence

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.staff.atlas import NOW
from wartable.games.ipw.staff.odds import odds_on, toll
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.state import State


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
        self._known: dict[Hex, tuple[float, int]] = {}
        self._sweeps: list[tuple[bytes, float, bool]] = []
        self._air = self.descent = 0.0
        self._closed = state.barred(enemy) if state.turn + (stakes.side != kit.first) <= kit.kashmir_only_until else ()
        if not stakes.turns_left[enemy] and (state.phasing != enemy or stakes.last_impulse):
            return
        for unit in stakes.on_map(enemy):
            counter, face, hex = kit.units[unit], state.face(unit), state.at[unit]
            if face.move:
                allowance = face.move - state.in_enemy_zone(hex, enemy)
                sweep = stakes.atlas.sweep(counter.make.gait, hex, allowance, face.move * (stakes.impulses(unit) > 1))
                self._sweeps.append((sweep, face.combat * face.may_attack / NOW, "light" in counter.categories))
        strikes = sorted(state.face(unit).strike for unit in kit.aircraft[enemy] if impulses.in_play(state, unit))
        self._air = sum(strikes[-2:]) / 2
        if any(can_descend(state, unit) for unit in kit.armies[enemy]):
            self.descent = stakes.weights.descent if stakes.turns_left[enemy] > 1 else stakes.weights.walk_in / 2

    def _at(self, hex: Hex) -> tuple[float, int]:
        """The strength that could attack a hex, and how soon anything could get there."""
        if hex not in self._known:
            strength, soonest, light = 0.0, 0, self._stakes.kit.theatre.terrain[hex].light_attack
            for sweep, each, is_light in self._sweeps if hex not in self._closed else ():
                if when := sweep[hex]:
                    strength += when * each * (light if is_light else 1)
                    soonest |= when
            self._known[hex] = strength, min(soonest, NOW)
        return self._known[hex]

    def walk_in(self, hex: Hex) -> float:
        """The chance that the enemy enters an empty hex, if it has a reason to."""
        return self._stakes.weights.walk_in * (0, 0.75, 1)[self._at(hex)[1]]

    def danger(self, hex: Hex, units: Sequence[UnitNumber], hex_worth: float) -> float:
        """What a stack expects to lose in a hex."""
        strength = self._at(hex)[0]
        if not strength:
            return 0.0
        stakes = self._stakes
        state, weights = stakes.state, stakes.weights
        strength = min(strength, weights.crowd)
        defence = sum([state.face(unit).combat * stakes.atlas.cover(state, unit, hex) for unit in units])
        theirs, ours = self._odds.guessed((strength + min(strength, self._air)) / (defence or 0.01))
        price = (theirs.roll / 3 + theirs.hit) * strength * weights.strength * stakes.future / 3
        # An objective draws the enemy's best attack, so it is feared more than any other hex.
        loss = toll(stakes, units, ours, hex_worth * weights.walk_in / weights.caution, False)
        return weights.caution * max(loss - price, loss / 5)
