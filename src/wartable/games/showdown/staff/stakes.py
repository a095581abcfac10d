"""What each unit and each objective is worth to one side, at this point of the game."""

from statistics import fmean

from wartable.ai.fields import FAR, Field
from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import FACES
from wartable.games.showdown.rules import secrets
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, Side
from wartable.games.showdown.staff.atlas import atlas_for
from wartable.games.showdown.staff.weights import Weights
from wartable.games.showdown.state import State


def fighters(state: State, side: Side) -> list[UnitNumber]:
    """The units that can attack, and occupy an objective."""
    return [unit for unit in state.on_map(side) if state.kit.units[unit].type != "sam"]


def strength(state: State, unit: UnitNumber) -> float:
    face = state.face(unit)
    return (face.attack + face.defense) / 2


class Stakes:
    def __init__(self, state: State, side: Side, weights: Weights) -> None:
        self.state, self.side, self.enemy, self.weights = state, side, ENEMY[side], weights
        self.atlas = atlas_for(state.kit)
        self.ours, self.theirs = fighters(state, side), fighters(state, self.enemy)
        self.left = state.last_turn - state.turn  # game turns after this one
        self.horizon = self._horizon()
        self.cities = self._cities_by_ease()
        self.wanted = self.cities[: state.kit.numbers.india_needs]
        self.places = [hex for hex in state.kit.objectives[PAKISTAN] if hex not in state.irradiated]
        self.contested = len(self.wanted) == state.kit.numbers.india_needs and self._in_time()
        # India can still win, and has cities yet to clear: they come before its own towns.
        self.pressing = (
            self.contested and self.left > 0 and any(state.unit_at(city, PAKISTAN) is not None for city in self.wanted)
        )
        self.short_of_places = len(held(state, PAKISTAN)) < state.kit.numbers.pakistan_needs
        self.prizes = self._prizes()

    def printed(self, unit: UnitNumber, goal: Hex) -> Field:
        """The unit's cost to a goal from every hex, over the printed map."""
        return self.atlas.to(goal, self.atlas.gaits[unit][self.state.steps[unit]])

    def turns(self, unit: UnitNumber, goal: Hex) -> float:
        """The turns that the unit would take to a goal over the printed map."""
        state, atlas = self.state, self.atlas
        steps = state.steps[unit]
        return atlas.to(goal, atlas.gaits[unit][steps])[state.at[unit]] / atlas.budgets[unit][steps]

    def worth(self, unit: UnitNumber, steps: int | None = None) -> float:
        counter, weights = self.state.kit.units[unit], self.weights
        steps = self.state.steps[unit] if steps is None else steps
        if not steps:
            return 0.0
        face = counter.faces[steps]
        extras = weights.mobility * face.move * counter.mobile
        return weights.body + face.attack + face.defense + extras + weights.specialist * (counter.type in _SPECIALISTS)

    def step(self, unit: UnitNumber) -> float:
        """The loss of the unit's next step."""
        return self.worth(unit) - self.worth(unit, self.state.steps[unit] - 1)

    def step_at(self, unit: UnitNumber, hex: Hex) -> float:
        """That loss, with what it does to the unit's hold on an objective."""
        share = 1.0 if self.state.steps[unit] == 1 else self.weights.foothold
        return self.step(unit) + share * self.prizes.get(hex, 0.0)

    def _horizon(self) -> int:
        """The turns that can be counted on: after release Pakistan may cut the game short."""
        state = self.state
        if not state.released:
            return self.left
        stock = state.stocks[PAKISTAN] if self.side == PAKISTAN else fmean(secrets.possible_stocks(state, PAKISTAN))
        detonations = int(stock * (1 - state.kit.numbers.dud_up_to / len(FACES)))
        return min(self.left, max(1, self.left - detonations))

    def _cities_by_ease(self) -> list[Hex]:
        """Pakistan's cities, the easiest for India first: those near its border, near its army and lightly held."""
        state, depth = self.state, self.atlas.from_home[INDIA]
        indians, defenders = fighters(state, INDIA), fighters(state, PAKISTAN)

        def difficulty(city: Hex) -> float:
            if state.unit_at(city, INDIA) is not None:
                return -FAR
            if self.side == INDIA and city == self.weights.chosen_city:
                return FAR
            march = min((grid.distance(state.at[unit], city) for unit in indians), default=0)
            near = self.atlas.within_two[city]
            guard = sum(state.face(u).defense for u in defenders if state.at[u] in near or state.at[u] == city)
            return depth[city] + march + guard / 4

        return sorted((city for city in state.kit.objectives[INDIA] if city not in state.irradiated), key=difficulty)

    def _prizes(self) -> dict[Hex, float]:
        state, weights = self.state, self.weights
        late = weights.endgame * weights.fade**self.horizon
        prizes = dict.fromkeys(self.places, weights.place + late)
        for city in self.cities:
            if self.side == PAKISTAN and not self.left and len(held(state, INDIA)) < state.kit.numbers.india_needs:
                share = 0.0 if state.phasing == PAKISTAN else 1.0  # India has had its last move, or is making it
            elif self.side == PAKISTAN:
                # Of the cities that India needs, the hardest is the one to deny it.
                hardest = [weights.chosen_city] if weights.chosen_city in self.cities else self.wanted[-1:]
                share = 1.0 if city in hardest or state.unit_at(city, INDIA) is not None else weights.side_show
            else:
                share = 1.0 if city in self.wanted else 0.0
            prizes[city] = share * (weights.city + late if self.contested else weights.city * weights.side_show)
        taken = held(state, PAKISTAN)
        prizes.update(dict.fromkeys(taken, weights.city + late))
        if self.side == PAKISTAN and not self.short_of_places:
            prizes.update({hex: prizes[hex] * weights.side_show for hex in self.places if hex not in taken})
        return prizes

    def _in_time(self) -> bool:
        """Whether India can still reach every city that it needs."""
        state = self.state
        indians, moves = fighters(state, INDIA), self.left + (state.phasing == INDIA)
        return state.phase == "setup" or all(
            any(self.turns(unit, city) <= moves for unit in indians) for city in self.wanted
        )


_SPECIALISTS = ("sam", "engineer")
