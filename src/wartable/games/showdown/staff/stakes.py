"""What each unit and each objective is worth to one side, at this point of the game."""

from functools import cached_property, lru_cache
from operator import getitem
from statistics import fmean
from typing import Any

from wartable.board.grid import NOWHERE, Hex
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import FACES
from wartable.games.showdown.rules import secrets
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, Side
from wartable.games.showdown.staff.atlas import Atlas, atlas_for
from wartable.games.showdown.staff.fields import FAR, Field, Gait
from wartable.games.showdown.staff.weights import Weights
from wartable.games.showdown.state import State


def fighters(state: State, side: Side) -> list[UnitNumber]:
    """The units that can attack, and occupy an objective."""
    return list(filter(state.at.__getitem__, state.kit.fighters[side]))


def strength(state: State, unit: UnitNumber) -> float:
    face = state.kit.units[unit].faces[state.steps[unit]]
    return (face.attack + face.defense) / 2


class Stakes:
    def __init__(self, state: State, side: Side, weights: Weights) -> None:
        self.state, self.side, self.enemy, self.weights = state, side, ENEMY[side], weights
        self.atlas = atlas_for(state.kit)
        self.worths = _worths(state.kit, weights.body, weights.mobility, weights.specialist)  # by unit and steps left
        self.gaits, self.budgets = _paces(self.atlas, tuple(state.steps))  # by unit
        self.combats: dict[tuple[int, ...], Any] = {}  # the odds worked out so far, by hex and attackers
        self._marches: dict[Hex, list[float]] = {}
        self.ours, self.theirs = fighters(state, side), fighters(state, self.enemy)
        self.left = state.last_turn - state.turn  # game turns after this one
        self.horizon = self._horizon()
        left_alone = weights.chosen_city if side == INDIA else NOWHERE
        self.cities = _cities_by_ease(self.atlas, tuple(state.at), tuple(state.steps), state.irradiated, left_alone)
        self.wanted = self.cities[: state.kit.numbers.india_needs]
        self.cleared = [city for city in self.wanted if state.unit_at(city, PAKISTAN) is None]
        self.places = [hex for hex in state.kit.objectives[PAKISTAN] if hex not in state.irradiated]
        self.contested = len(self.wanted) == state.kit.numbers.india_needs and self._in_time()
        # India can still win, and has cities yet to clear: they come before its own towns.
        self.pressing = self.contested and self.left > 0 and len(self.cleared) < len(self.wanted)
        self.taken = held(state, PAKISTAN)
        self.short_of_places = len(self.taken) < state.kit.numbers.pakistan_needs
        self.prizes = self._prizes()

    def printed(self, unit: UnitNumber, goal: Hex) -> Field:
        """The unit's cost to a goal from every hex, over the printed map."""
        return self.atlas.to(goal)[self.gaits[unit]]

    def marches(self, goal: Hex) -> list[float]:
        """By unit: its `turns` to a goal, from where it stood when this was first asked."""
        if goal not in self._marches:
            fields, units = self.atlas.to(goal), zip(self.gaits, self.state.at, self.budgets, strict=True)
            self._marches[goal] = [fields[gait][at] / budget for gait, at, budget in units]
        return self._marches[goal]

    def turns(self, unit: UnitNumber, goal: Hex) -> float:
        """The turns that the unit would take to a goal over the printed map."""
        return self.atlas.to(goal)[self.gaits[unit]][self.state.at[unit]] / self.budgets[unit]

    def soonest(self, units: list[UnitNumber], goal: Hex) -> float:
        """The turns that the first of some units would take."""
        return min(map(self.marches(goal).__getitem__, units), default=FAR)

    @cached_property
    def enemy_markers(self) -> list[int]:
        """The values of those that the enemy may hold, weakest first."""
        return list(map(self.state.kit.markers.values.__getitem__, secrets.possible(self.state, self.enemy)))

    def worth(self, unit: UnitNumber) -> float:
        return self.worths[unit][self.state.steps[unit]]

    def step(self, unit: UnitNumber) -> float:
        """The loss of the unit's next step."""
        worths, steps = self.worths[unit], self.state.steps[unit]
        return worths[steps] - worths[steps - 1]

    def step_at(self, unit: UnitNumber, hex: Hex) -> float:
        """That loss, with what it does to the unit's hold on an objective."""
        worths, steps = self.worths[unit], self.state.steps[unit]
        share = 1.0 if steps == 1 else self.weights.foothold
        return worths[steps] - worths[steps - 1] + share * self.prizes.get(hex, 0.0)

    def _horizon(self) -> int:
        """The turns that can be counted on: after release Pakistan may cut the game short."""
        state = self.state
        if not state.released:
            return self.left
        stock = state.stocks[PAKISTAN] if self.side == PAKISTAN else fmean(secrets.possible_stocks(state, PAKISTAN))
        detonations = int(stock * (1 - state.kit.numbers.dud_up_to / len(FACES)))
        return min(self.left, max(1, self.left - detonations))

    def _prizes(self) -> dict[Hex, float]:
        state, weights = self.state, self.weights
        late = weights.endgame * weights.fade**self.horizon
        prizes = dict.fromkeys(self.places, weights.place + late)
        for city in self.cities:
            if self.side == PAKISTAN and not self.left and len(held(state, INDIA)) < state.kit.numbers.india_needs:
                share = 0.0 if state.phasing == PAKISTAN else 1.0  # India has had its last move, or is making it
            elif self.side == PAKISTAN:
                # Of the cities that India needs, the hardest is the one to deny it.
                hardest = (weights.chosen_city,) if weights.chosen_city in self.cities else self.wanted[-1:]
                share = 1.0 if city in hardest or state.unit_at(city, INDIA) is not None else weights.side_show
            else:
                share = 1.0 if city in self.wanted else 0.0
            prizes[city] = share * (weights.city + late if self.contested else weights.city * weights.side_show)
        prizes.update(dict.fromkeys(self.taken, weights.city + late))
        if self.side == PAKISTAN and not self.short_of_places:
            prizes.update({hex: prizes[hex] * weights.side_show for hex in self.places if hex not in self.taken})
        return prizes

    def _in_time(self) -> bool:
        """Whether India can still reach every city that it needs."""
        state = self.state
        indians, moves = self.ours if self.side == INDIA else self.theirs, self.left + (state.phasing == INDIA)
        return state.phase == "setup" or all(
            any(self.turns(unit, city) <= moves for unit in indians) for city in self.wanted
        )


@lru_cache(maxsize=64)
def _cities_by_ease(
    atlas: Atlas, at: tuple[Hex, ...], steps: tuple[int, ...], irradiated: tuple[Hex, ...], left_alone: Hex
) -> tuple[Hex, ...]:
    """Pakistan's cities, the easiest for India first: those near its border, near its army and lightly held."""
    kit, depth = atlas.kit, atlas.from_home[INDIA]
    indians = [*filter(None, map(at.__getitem__, kit.fighters[INDIA]))]
    defenses = {at[unit]: kit.units[unit].faces[steps[unit]].defense for unit in kit.fighters[PAKISTAN]}

    def difficulty(city: Hex) -> float:
        if city in at and kit.units[at.index(city)].side == INDIA:
            return -FAR
        if city == left_alone:
            return 2 * FAR
        march = min(map(atlas.distances(city).__getitem__, indians), default=0)
        guard = sum(map(defenses.__getitem__, atlas.within_two[city].intersection(defenses))) + defenses.get(city, 0)
        return depth[city] + march + guard / 4

    return tuple(sorted((city for city in kit.objectives[INDIA] if city not in irradiated), key=difficulty))


@lru_cache(maxsize=32)
def _paces(atlas: Atlas, steps: tuple[int, ...]) -> tuple[tuple[Gait, ...], tuple[int, ...]]:
    return tuple(map(getitem, atlas.gaits, steps)), tuple(map(getitem, atlas.budgets, steps))


@lru_cache(maxsize=32)
def _worths(kit: Kit, body: float, mobility: float, specialist: float) -> list[list[float]]:
    worths = []
    for unit in kit.units:
        base = body + specialist * (unit.type in ("sam", "engineer"))
        worths.append([0.0, *(base + f.attack + f.defense + mobility * f.move * unit.mobile for f in unit.faces[1:])])
    return worths
