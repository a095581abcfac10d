"""Where the units go that no operation needs now: toward the places that will be fought for next."""

from dataclasses import dataclass

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import strengths
from wartable.games.taiwan.staff import atlas
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.muster import Muster

LEAST_NEED = 5  # the strength that any aim asks for
SATED = 0.3  # what an aim is worth once it has that


@dataclass
class Aim:
    hex: Hex
    worth: float
    need: float
    has: float = 0


class Aims:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.stakes, self.state = ground, ground.stakes, ground.state
        stakes, state, weights = self.stakes, self.state, self.stakes.weights
        self.aims: list[Aim] = []
        enemies = state.held_by(stakes.enemy)
        for hex in dict.fromkeys((*stakes.prizes, *enemies)):
            if hex <= LAST_AREA or hex not in stakes.kit.island.in_play:
                continue
            prize, garrison = stakes.prizes.get(hex, 0), state.stack(hex, stakes.enemy)
            if garrison or state.owner(hex) != stakes.side:
                defence = sum(strengths.defending(state, unit).value for unit in garrison)
                worth = prize + weights.push * sum(stakes.step_costs(unit)[0] for unit in garrison)
                self.aims.append(Aim(hex, weights.offence * worth, LEAST_NEED + weights.storming * defence))
            elif enemies:
                threat = ground.threats.to(hex)
                costs = atlas.costs_to(stakes.kit.island, "motorized", hex)
                near = weights.foresight * weights.inland ** (min(costs[there] for there in enemies) / SIXTHS)
                self.aims.append(Aim(hex, prize * max(threat.entry, near), LEAST_NEED + threat.attack / 2))
                self.aims[-1].has = sum(map(stakes.strength, state.stack(hex, stakes.side)))

    def best(self, unit: UnitNumber, start: Hex) -> tuple[Aim | None, float]:
        """A unit's aim if it set out from a hex, and how strongly that draws it."""
        stakes, best, most = self.stakes, None, 0.0
        time = stakes.moves_left(stakes.side) + 1
        for aim in self.aims:
            sated = 1 if aim.has < aim.need else SATED * aim.need / aim.has
            if (pull := sated * aim.worth / aim.need**stakes.weights.ambition) > most:
                away = atlas.moves(self.state, unit, start, aim.hex)
                if away <= time and (pull := pull * stakes.weights.patience**away) > most:
                    best, most = aim, pull
        return best, most

    def best_start(self, unit: UnitNumber, places: list[Place]) -> Place:
        """Where a unit that comes to the island does most good."""

        def worth(hex: Hex) -> float:
            weights, joining = self.stakes.weights, self.ground.joining(unit, hex)
            joining *= weights.ambush if joining < 0 else 1
            return joining + weights.draw * self.best(unit, hex)[1] - self.stakes.hunger(unit, hex)

        return max((place for place in places if place > LAST_AREA), key=worth, default=places[0])

    def march(self, muster: Muster) -> None:
        state, stakes = self.state, self.stakes
        for aim in self.aims:
            aim.has = sum(map(stakes.strength, muster.stack(aim.hex)))
        for unit in sorted(muster.free, key=lambda unit: (state.at[unit] <= LAST_AREA, -stakes.strength(unit))):
            if state.at[unit] > LAST_AREA:
                self._send(muster, unit, state.at[unit], sorted(muster.free[unit]))
            elif muster.flies(unit) and self._spare(unit) and (front := [*filter(LAST_AREA.__lt__, muster.posted)]):
                start = max(front, key=lambda hex: self.best(unit, hex)[1])
                near = grid.within(start, 2) & stakes.kit.island.land
                self._send(muster, unit, start, sorted(near))

    def _spare(self, unit: UnitNumber) -> bool:
        """A unit off the island is flown in once there is a quay to fall back on, unless it has a fight of its own."""
        stakes, state, place = self.stakes, self.state, self.state.at[unit]
        settled = state.owner(place) == stakes.side and not state.stack(place, stakes.enemy)
        return settled and bool(stakes.quays(stakes.side)) and (not stakes.kit.advanced or stakes.lines.can_keep(unit))

    def _send(self, muster: Muster, unit: UnitNumber, start: Hex, places: list[Place]) -> None:
        stakes, state = self.stakes, self.state
        aim, _ = self.best(unit, start)
        pace = stakes.weights.pace * stakes.strength(unit)
        ways = [way for place in places if (way := muster.way(unit, place))]
        if aim:
            aim.has += stakes.strength(unit)
        scores = {
            order: -cost - (pace * atlas.moves(state, unit, order.goal, aim.hex) if aim else 0) for order, cost in ways
        }
        best, most = None, -1e9
        for order in sorted(scores, key=scores.__getitem__, reverse=True):
            if scores[order] + stakes.weights.blockade < most:
                break
            if (score := scores[order] + self.ground.joining(unit, order.goal, muster.stack(order.goal))) > most:
                best, most = order, score
        if best:
            muster.give(best)
