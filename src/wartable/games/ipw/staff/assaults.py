"""Which attacks to move up for, from which hexes, and with what in the air."""

from heapq import heapify, heappop, heappush
from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import bombing, impulses, movers, strengths
from wartable.games.ipw.staff.attacks import fight_for
from wartable.games.ipw.staff.ground import Ground
from wartable.games.ipw.staff.odds import Fight
from wartable.games.ipw.staff.sky import Sky

MOST_ATTACKERS = 10


class Assault(NamedTuple):
    gain: float  # the battle's worth, less what its units give up
    posts: dict[UnitNumber, Hex]
    aircraft: list[UnitNumber]


class Assaults:
    """It starts from a ground on which every unit stands where it would go if there were no attack."""

    def __init__(self, ground: Ground, sky: Sky, reach: dict[UnitNumber, set[Place]]) -> None:
        self._ground, self._sky, self._stakes = ground, sky, ground.stakes
        self.committed: set[UnitNumber] = set()
        self.support: dict[Hex, list[UnitNumber]] = {}
        state = ground.stakes.state
        self._reach = {
            unit: reach[unit] if unit in reach and not impulses.at_level_zero(state, unit) else {state.at[unit]}
            for unit in state.kit.armies[state.phasing]
            if state.face(unit).may_attack and (movers.ready(state, unit) or impulses.may_fight(state, unit))
        }

    def mount(self) -> None:
        """The best attack takes its units; the rest are then worked out again with those that are left."""
        stakes, ground = self._stakes, self._ground
        state, blockers = stakes.state, ground.lines.blockers()
        fronts = {hex: self._posts(hex) for hex in state.held_by(stakes.enemy) if hex not in state.barred(stakes.side)}
        fights = {hex: fight_for(stakes, hex, blockers, ground.plan) for hex in fronts if fronts[hex]}
        queue = [(-(found := self._best(fights[hex], fronts[hex])).gain, hex, 0, found) for hex in fights]
        heapify(queue)
        while queue and -queue[0][0] > stakes.weights.assault:
            _, hex, mounted, assault = heappop(queue)
            if mounted < len(self.support):
                assault = self._best(fights[hex], fronts[hex])
                heappush(queue, (-assault.gain, hex, len(self.support), assault))
                continue
            for unit, post in assault.posts.items():
                ground.put(unit, post)
            self.committed.update(assault.posts)
            self.support[hex] = assault.aircraft
            self._sky.commit(assault.aircraft)

    def _posts(self, hex: Hex) -> dict[UnitNumber, list[Hex]]:
        """The units that could attack a hex, each with the hexes that it could attack from."""
        stakes, found = self._stakes, {}
        state, theatre = stakes.state, stakes.kit.theatre
        around, defenders = theatre.neighbours[hex], state.index.stacks[hex]
        for unit, reach in self._reach.items():
            if reach.isdisjoint(around) or stakes.provokes([unit], defenders):
                continue
            gait = stakes.kit.units[unit].make.gait
            if gait == "helicopter" and hex in stakes.parked[stakes.enemy]:
                continue
            if posts := [post for post in stakes.atlas.ways_in(gait, hex) if post in reach]:
                found[unit] = posts
        return found

    def _best(self, fight: Fight, front: dict[UnitNumber, list[Hex]]) -> Assault:
        """Units join in order of what they give up for their strength, and the best of those parties is kept."""
        stakes, ground = self._stakes, self._ground
        state, detour = stakes.state, stakes.weights.detour
        before = {unit: ground.where[unit] for unit in front if unit not in self.committed}
        best, posts, cost = Assault(0, {}, []), dict[UnitNumber, Hex](), 0.0
        overhead = [n for n in bombing.bombers(state, fight.hex) if strengths.gives_support(state, n)]
        given = sum(strengths.bombing_strength(state, unit) for unit in overhead)
        most = given + sum(
            sorted(state.face(unit).strike for unit in self._sky.free)[-stakes.kit.numbers.air_stacking :]
        )
        if not before or fight.value({unit: front[unit][0] for unit in before}, most) < stakes.weights.assault / 2:
            return best
        flight = self._sky.supporters(fight.hex)
        supports = [given + package.strength for package in flight]
        cover = stakes.weights.cover and stakes.weights.cover * ground.threats.air_over(fight.hex)

        def standing(unit: UnitNumber, place: Place) -> float:
            return ground.value(unit, place) - (1 - detour) * ground.progress(unit, place)

        def sacrifice(unit: UnitNumber) -> float:
            least = standing(unit, before[unit]) - max([standing(unit, post) for post in front[unit]])
            return (least + 0.1) / (stakes.faces[unit].combat or 0.1)

        for unit in sorted(before, key=sacrifice)[:MOST_ATTACKERS]:
            held = standing(unit, before[unit])
            costs = {post: held - standing(unit, post) for post in front[unit]}
            cheap = [post for post in sorted(costs, key=costs.__getitem__)[:3] if cost + costs[post] < fight.ceiling]
            if not cheap:
                continue
            trials = {post: fight.values(posts | {unit: post}, supports, cover=cover) for post in cheap}
            post = max(cheap, key=lambda post: trials[post][-1] - costs[post])
            posts[unit], cost = post, cost + costs[post]
            ground.put(unit, post)
            for package, value in zip(flight, trials[post], strict=True):
                if value - cost - package.cost > best.gain:
                    best = Assault(value - cost - package.cost, posts.copy(), package.aircraft)
        for unit in posts:
            ground.put(unit, before[unit])
        return best
