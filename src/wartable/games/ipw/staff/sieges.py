"""Closing a ring: spare units take the one or two posts that, with those planned already, cut the enemy off."""

from collections.abc import Collection, Iterator
from math import inf

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.masks import Mask, around, has, mask_of
from wartable.games.ipw.rules import supply
from wartable.games.ipw.staff.ground import Ground
from wartable.games.ipw.staff.lines import Lines

MOST_RINGS = 3
TRIALS = 8  # for each
LOOSE = 0.5  # what a unit counts for outside an objective, since it may walk back into supply

Posts = dict[UnitNumber, Hex]
Fed = dict[UnitNumber, supply.Network]  # the enemy units that are in supply


class Sieges:
    """It starts from a ground on which the attacks are mounted and every other unit has its place."""

    def __init__(self, ground: Ground, reach: dict[UnitNumber, set[Place]], committed: Collection[UnitNumber]) -> None:
        self._ground, self._stakes = ground, ground.stakes
        stakes = ground.stakes
        state, lines = stakes.state, Lines(stakes, stakes.enemy)
        self._free = {unit: reach[unit] for unit in reach if unit not in committed and state.has_zone(unit)}
        self._harm = {n: self._starving(n) for n in stakes.on_map(stakes.enemy) if lines.needs_line(n, state.at[n])}
        self._fixed = mask_of((*stakes.parked[stakes.side], *state.contaminated))
        self._offers: dict[Hex, list[tuple[float, UnitNumber]]] = {}

    def lay(self) -> None:
        for _ in range(MOST_RINGS):
            if not (posts := self._best()):
                break
            for unit, post in posts.items():
                self._ground.put(unit, post)
                del self._free[unit]
            self._offers.clear()

    def _best(self) -> Posts:
        """Of the few that promise most, the ring whose harm most exceeds what its units give up."""
        closed = self._closed({})
        fed, most, best = self._fed(closed), 0.0, Posts()
        rings = [(hope, *self._party(hexes)) for hexes, hope in self._rings(closed, fed)]
        for hope, cost, posts in sorted(rings, key=lambda ring: ring[1] - ring[0])[:TRIALS]:
            if (
                hope - cost > most
                and (gain := self._worth(fed) - self._worth(self._fed(self._closed(posts))) - cost) > most
            ):
                most, best = gain, posts
        return best

    def _starving(self, unit: UnitNumber) -> float:
        """What we gain by its being cut off: it breaks or stays broken, and its objective is the easier to take."""
        stakes = self._stakes
        hex, weights = stakes.state.at[unit], stakes.weights
        foothold = weights.foothold * stakes.future * stakes.swing(hex) / len(stakes.state.index.stacks[hex])
        return weights.investment * (stakes.breakage(unit) + foothold) * (1 if stakes.swing(hex) else LOOSE)

    def _worth(self, fed: Fed) -> float:
        return sum([self._harm[unit] for unit in fed])

    def _closed(self, posts: Posts) -> Mask:
        """To the enemy's supply. A unit of ours that is itself cut off will have lost its zone."""
        ground, state = self._ground, self._stakes.state
        where = {unit: place for unit, place in (ground.where | posts).items() if place > LAST_BOX}
        zoned = [hex for unit, hex in where.items() if state.has_zone(unit) and ground.lines.feeds(unit, hex)]
        return mask_of(where.values()) | around(mask_of(zoned)) | self._fixed

    def _fed(self, closed: Mask) -> Fed:
        state, units = self._stakes.state, self._stakes.kit.units
        networks = {nation: supply.network(state, nation, closed) for nation in {units[n].supplier for n in self._harm}}
        return {n: network for n in self._harm if (network := networks[units[n].supplier]).reaches(state.at[n])}

    def _rings(self, closed: Mask, fed: Fed) -> Iterator[tuple[tuple[Hex, ...], float]]:
        """Posts that might cut units off, and the harm to hope for: around a stack, or by the line of one in a zone."""
        state, neighbours = self._stakes.state, self._stakes.kit.theatre.neighbours
        stacks, single = dict[Hex, float](), dict[Hex, float]()
        for unit, network in fed.items():
            if (hex := state.at[unit]) not in network.sources:
                stacks[hex] = stacks.get(hex, 0) + self._harm[unit]
            if has(closed, hex):
                for near in {near for step in network.line(hex)[1:4] for near in neighbours[step]}:
                    single[near] = single.get(near, 0) + self._harm[unit] / 2
        for hex, harm in stacks.items():
            posts = [post for post in neighbours[hex] if self._offered(post)]
            for post in posts:
                if all(has(closed, near) or near == post or near in neighbours[post] for near in neighbours[hex]):
                    single[post] = single.get(post, 0) + harm
                yield from (((post, far), harm) for far in posts if post < far and grid.opposite(hex, post, far))
        yield from (((hex,), single[hex]) for hex in sorted(single) if self._offered(hex))

    def _offered(self, hex: Hex) -> list[tuple[float, UnitNumber]]:
        """The units that would be in supply at a post, each with what it gives up by going, the cheapest first."""
        if hex not in self._offers:
            ground, ashore = self._ground, hex not in self._stakes.kit.theatre.sea
            able = [n for n, reach in self._free.items() if ashore and hex in reach and ground.lines.feeds(n, hex)]
            self._offers[hex] = sorted((ground.value(n, ground.where[n]) - ground.value(n, hex), n) for n in able)
        return self._offers[hex]

    def _party(self, hexes: tuple[Hex, ...]) -> tuple[float, Posts]:
        """Each comes from a different hex, so that what they give up adds up."""
        total, posts, where = 0.0, Posts(), self._ground.where
        for hex in hexes:
            offers = [(cost, n) for cost, n in self._offered(hex) if all(where[n] != where[other] for other in posts)]
            if not offers:
                return inf, {}
            total, posts[offers[0][1]] = total + offers[0][0], hex
        return total, posts
