"""Before the first turn: the edge, the first move, and changes to the army's first line-up.

Each change leaves less to change, so deployment ends whoever is asked next.
"""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from wartable.board.plane import Point, bearing, distance, step
from wartable.games.ww3.advice.spots import cover_near
from wartable.games.ww3.rules import deployment, gaits, movement
from wartable.games.ww3.rules.questions import spell
from wartable.games.ww3.staff.atlas import Field
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.state import Stand, State

SHIFT = 900  # metres that a stand will go for cover
WIRE = 700  # metres in front of the defenders, where their guns bear
LANES = 7  # the ways in that are traced


def better_edge(state: State, side: int) -> str:
    """A defender wants cover in its zone, and anybody else wants room to move."""
    layout, ground, deep = state.layout, state.ground, state.kit.numbers.deploy_m

    def merit(ys: range) -> int:
        points = [(x, y) for x in range(0, layout.width, max(250, layout.width // 60)) for y in ys]
        covered = sum(bool(ground.place(point)[1]) for point in points if ground.passable(point, "tracked"))
        hindered = sum(ground.going(point, "tracked")[0] for point in points)
        return 2 * covered if state.kit.terms.defender == side else covered - hindered

    south, north = range(deep // 2, deep + 1, 250), range(layout.depth - deep // 2, layout.depth - deep - 1, -250)
    return "edge:south" if merit(south) >= merit(north) else "edge:north"


class Deploying:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._settled: set[Stand] = set()  # with nowhere better to go

    def changes(self) -> Iterator[str]:
        """Answers to try, in order."""
        state, side, numbers = self.situation.state, self.situation.side, self.situation.state.kit.numbers
        defending = state.kit.terms.defender == side
        standing = [stand for stand in state.stands_of(side) if stand.place == "table"]
        if defending or state.layout.depth - 2 * numbers.deploy_m <= numbers.march_ban_m:
            for stand in standing:
                if stand.passenger is not None and state.first != side:  # the enemy will shoot first
                    yield from self._placings(replace(state.stands[stand.passenger], at=stand.at), -math.inf)
                if stand not in self._settled:
                    yield from self._placings(stand, self._worth(stand, stand.at) + self.situation.weights.least)
                    self._settled.add(stand)
        if deployment.dug_in_left(state, side) > 0:
            yield from (f"dig:{state.units[stand.n].id}" for stand in standing if not stand.dug_in)
        if defending and state.obstacles:
            yield from _obstacles(state, side, standing)

    def _worth(self, stand: Stand, at: Point) -> float:
        """As in battle, against whoever has deployed. Cover counts for more, since nobody has moved yet."""
        situation, state, weights = self.situation, self.situation.state, self.situation.weights
        placed = replace(stand, place="table", at=at, carrier=None)
        _, cover, deep = state.ground.place(at)
        forward = abs(at[1] - state.edge(situation.side)) / 1000
        return (
            situation.standing(placed, at, Outlook(situation.stakes, placed, at).at(at, False))
            + weights.ambush * bool(cover and not deep and not stand.dug_in)
            + weights.pull * weights.standoff * situation.keenness(stand) * forward
        )

    def _placings(self, stand: Stand, to_beat: float) -> Iterator[str]:
        """The best of the cover that is near, and of the ground behind."""
        state, side = self.situation.state, self.situation.side
        size, ahead, edge = state.kit.numbers.stand_m, state.forward(side), state.edge(side)
        covers = cover_near(state.ground, stand.at, SHIFT, (stand.at[0], state.edge(1 - side)))
        spots = [at for spot in covers for at in (spot, step(spot, 90, size + 5), step(spot, 270, size + 5))]
        spots += [step(stand.at, ahead + 180 + off, metres) for metres in (SHIFT / 3, SHIFT) for off in (0, 45, -45)]
        deep = state.kit.numbers.deploy_m
        spots += self.situation.nooks(stand, self.situation.weights.shift, lambda at: abs(at[1] - edge) <= deep)
        free = (at for at in spots if not movement.no_room(state, stand, at))
        valued = ((self._worth(stand, at), at) for at in free if abs(at[1] - edge) <= deep)
        worth, at = max(valued, default=(to_beat, stand.at))
        if worth > to_beat:
            yield f"place:{spell([at], ahead)}+{state.units[stand.n].id}"


def _obstacles(state: State, side: int, standing: list[Stand]) -> Iterator[str]:
    """Across the ways by which tracks would come, and of the type that stops most of the enemy."""
    enemies = [s for s in state.stands_of(1 - side) if state.make(s).kind in ("foot", "vehicle")]
    armour = sum(gaits.gait(state, stand) == "tracked" for stand in enemies)
    kind = deployment.KINDS[3 * armour < len(enemies)]
    yield from (f"obstacle:{n}:{kind}" for n, laid in enumerate(state.obstacle_kinds) if laid != kind)
    wanted = _sites(state, side, standing)[: len(state.obstacles)]
    laid = {obstacle.at for obstacle in state.obstacles}
    for n, obstacle in enumerate(state.obstacles):
        if obstacle.at not in wanted:
            yield from (f"obstacle:{n}:{spell([at])}" for at in wanted if at not in laid)


def _sites(state: State, side: int, standing: list[Stand]) -> list[Point]:
    layout, size, edge = state.layout, state.kit.numbers.stand_m, state.edge(side)
    field, gates = Field(state.ground, "tracked", [(stand.at, 0) for stand in standing]), []
    lanes, y = max(LANES, len(state.groups_of(side)) * 2), (layout.depth + state.edge(1 - side)) // 3
    for lane in sorted(range(lanes), key=lambda lane: abs(2 * lane + 1 - lanes)):
        trail = field.trail((layout.width * (2 * lane + 1) // (2 * lanes), y), layout.depth * 3)
        near = [at for at in trail if distance(at, trail[-1]) <= WIRE + size and abs(at[1] - edge) <= layout.depth // 2]
        gates += [(near[0], bearing(near[0], trail[-1]))] if len(near) > 1 else []
    sites: list[Point] = []
    for files in (0, 1, -1, 2, -2):
        for gate, heading in gates:
            at = step(gate, heading + 90, files * 1.8 * size)
            room = state.ground.passable(at, "tracked") and abs(at[1] - edge) <= layout.depth // 2
            if room and all(distance(at, other) >= 1.5 * size for other in sites):
                sites.append(at)
    return sites
