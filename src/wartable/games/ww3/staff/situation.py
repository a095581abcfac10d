"""One side's reading of the table in one turn: what it is worth for a stand to be at a point."""

from collections.abc import Callable
from functools import lru_cache

from wartable.board.plane import Point, length
from wartable.games.ww3.advice.spots import nooks
from wartable.games.ww3.ground.terrain import AIR
from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.rules import gaits, movement, targets
from wartable.games.ww3.staff.atlas import Field
from wartable.games.ww3.staff.gunnery import Gunnery
from wartable.games.ww3.staff.outlook import View
from wartable.games.ww3.staff.stakes import Stakes
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import Stand, State

# How much a stand is wanted at the front, against a tank.
KEENNESS = {"foot": 0.35, "missiles": 0.7, "light": 0.5, "escort": 0.3, "helicopter": 0.25, "hq": 0.75, "loaded": 0.8}
COVER = {"": 0, "cover": 1, "hard": 1.3}


@lru_cache(maxsize=1024)
def _keenness(charts: Charts, make: Make) -> float:
    if make.kind != "vehicle":
        return KEENNESS[make.kind]
    if not any("HA" in charts.weapons[name].scores for name in make.weapons):
        return KEENNESS["escort"]
    return 1 if make.price_class.startswith("TANK") else KEENNESS["missiles" if len(make.weapons) == 1 else "light"]


class Situation:
    def __init__(self, state: State, side: int, weights: Weights) -> None:
        self.side, self.weights = side, weights
        self.stakes = Stakes(state, side, weights)
        self.gunnery = Gunnery(self.stakes)
        self._fields: dict[str, Field] = {}
        self._armoured: dict[int, bool] = {}  # by group
        self._slack = 0.8 * (state.kit.charts.costs["tactical_option"].step or 10**6)
        self._key = state.kit, state.units, state.layout, state.turn, state.phasing, state.turn > 0

    @property
    def state(self) -> State:
        return self.stakes.state

    def follow(self, state: State) -> bool:
        """False if the position belongs to another turn."""
        if self._key != (state.kit, state.units, state.layout, state.turn, state.phasing, state.turn > 0):
            return False
        self.stakes.follow(state)
        return True

    def field(self, gait: str) -> Field:
        """It leads to the unbroken enemy groups, sooner to those near to breaking and later to those dug in."""
        if gait not in self._fields:
            state, goals = self.state, list[tuple[Point, float]]()
            for group in state.groups_of(1 - self.side):
                if not state.commands[group].broken:
                    short = max(0, state.kit.numbers.test_repulsed - self.stakes.shaken(group)[0])
                    grounded = [s for s in state.members(group) if s.place == "table" and gaits.gait(state, s) != AIR]
                    dug_in = sum(stand.dug_in for stand in grounded) / max(1, len(grounded))
                    handicap = short * self.weights.frailty + dug_in * self.weights.works
                    handicap += self.weights.detour * (self.weights.quarry not in (None, group))
                    goals += [(stand.at, handicap) for stand in grounded]
            if self.weights.flank and goals:
                end = max(self.weights.flank * x for (x, _), _ in goals)
                goals = [
                    (at, far + min(self.weights.detour, 2 * (end - self.weights.flank * at[0]))) for at, far in goals
                ]
            everybody = [(stand.at, 0.0) for stand in state.stands_of(1 - self.side) if stand.place == "table"]
            edge = (state.layout.width // 2, state.edge(1 - self.side)), 0.0
            self._fields[gait] = Field(state.ground, gait, goals or everybody or [edge])
        return self._fields[gait]

    def keenness(self, stand: Stand) -> float:
        state = self.state
        keen = _keenness(state.kit.charts, state.make(stand))
        keen *= KEENNESS["hq"] if state.command(stand).hq == stand.n else 1
        return keen * (KEENNESS["loaded"] if stand.passenger is not None else 1)

    def quarry(self, stand: Stand, point: Point) -> Point | None:
        """For a helicopter: the nearest enemy that it may be called against."""
        state = self.state
        enemies = [enemy.at for enemy in targets.within_call(state, stand) if not state.command(enemy).broken]
        return min(enemies, key=lambda at: length(point, at), default=None)

    def nooks(self, stand: Stand, reach: int, fits: Callable[[Point], bool] = bool) -> list[Point]:
        """The nearest free places in cover, no two of them close together."""
        state, found = self.state, list[Point]()
        for spot in nooks(state.ground, stand.at, reach) if self.weights.nooks and stand.place == "table" else ():
            apart = all(length(spot, other) >= state.kit.numbers.stand_m for other in found)
            if apart and fits(spot) and not movement.no_room(state, stand, spot):
                found.append(spot)
                if len(found) == self.weights.nooks:
                    break
        return found

    def progress_of(self, stand: Stand) -> Callable[[Point], float]:
        """It grows towards the enemy."""
        if not self.stakes.boldness:
            return lambda point: 0
        metres, least = (
            self.field(gaits.gait(self.state, stand)).metres,
            self.weights.second_line * self._second_line(stand),
        )
        pull, keenness, dash = self.weights.pull, self.keenness(stand), self.stakes.dash(stand)
        return lambda point: -max(metres(point), least) / 1000 * pull * keenness * dash

    def _second_line(self, stand: Stand) -> bool:
        """Foot and escorts keep behind the armour while there is some, and until time runs short."""
        state = self.state
        if self.keenness(stand) > KEENNESS["foot"] or self.stakes.elapsed > 1 - self.weights.patience:
            return False
        group = state.units[stand.n].group
        if group not in self._armoured:
            members = (s for s in state.members(group) if s.place == "table")
            self._armoured[group] = sum(self.keenness(s) > KEENNESS["foot"] for s in members) > 1
        return self._armoured[group]

    def apart(self, point: Point, hq: Point | None) -> float:
        """The cost of being so far from the HQ that orders are dear."""
        beyond = length(point, hq) - self._slack if hq else 0
        return beyond / 1000 * self.weights.cohesion if beyond > 0 else 0

    def standing(self, stand: Stand, point: Point, view: View) -> float:
        """Apart from progress and command."""
        return self.standing_of(stand)(point, view)

    def standing_of(self, stand: Stand) -> Callable[[Point, View], float]:
        weights, boldness, place = self.weights, max(1, self.stakes.boldness), self.state.ground.place
        eager, grounded = 1 if self.stakes.boldness else weights.lurking, self.state.make(stand).kind != "helicopter"

        def standing(point: Point, view: View) -> float:
            hidden = stand.dug_in and point == stand.at
            return (
                weights.prospect * view.prospect * eager
                - weights.caution * view.danger / boldness
                + weights.cover * (COVER["hard" if hidden else place(point)[1]] * grounded) * (1 + 4 * hidden)
            )

        return standing
