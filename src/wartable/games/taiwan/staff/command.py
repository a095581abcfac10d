"""HQs: where they stand, when they cross, and which combats they join."""

from collections.abc import Iterable

from wartable.board import grid
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import control, headquarters
from wartable.games.taiwan.staff import air, odds
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.muster import Muster
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Tally, Units

ENGAGED = 2  # hexes from the enemy
RESERVE = 0.25  # what a subordinate counts for when it is farther off than that
SHELTERED = 0.2  # the share of the danger to an HQ that is left when troops stand with it
NEARER = 0.9  # what a subordinate out of range counts for, for each hex too far


def subordinates(stakes: Stakes, hq: UnitNumber) -> list[UnitNumber]:
    above = headquarters.commanders(stakes.kit)
    return [unit for unit in stakes.troops(stakes.side) if hq in above[unit] and stakes.state.in_play(unit)]


def is_wanted(stakes: Stakes, hq: UnitNumber) -> bool:
    """On the island: most of its formation is there. A Marine HQ goes ahead, since it is their supply."""
    state, units = stakes.state, subordinates(stakes, hq)
    landed = sum(state.at[unit] > LAST_AREA for unit in units)
    if "usmc" in stakes.kit.units[hq].traits:
        kin = [other for other in stakes.kit.hqs[stakes.side] if "usmc" in stakes.kit.units[other].traits]
        return bool(units) and sum(state.at[other] > LAST_AREA for other in kin) <= landed / 3
    return landed > 0 and 2 * landed >= len(units)


class Post:
    """The merit of each place for one HQ."""

    def __init__(self, ground: Ground, hq: UnitNumber, posted: dict[Place, list[UnitNumber]] | None = None) -> None:
        self.ground, self.hq = ground, hq
        stakes, state = ground.stakes, ground.state
        self._stacks = posted or {hex: [*state.stack(hex, stakes.side)] for hex in state.held_by(stakes.side)}
        own, enemies = {*subordinates(stakes, hq)}, state.held_by(stakes.enemy)
        shares = {
            hex: len(own.intersection(stack))
            * (1 if any(grid.distance(hex, at) <= ENGAGED for at in enemies) else RESERVE)
            for hex, stack in self._stacks.items()
            if hex > LAST_AREA and not own.isdisjoint(stack)
        }
        if not shares and "usmc" in stakes.kit.units[hq].traits:  # it goes ahead, to where its troops will be wanted
            shares = dict.fromkeys(enemies, 1)
        self._shares = {hex: share / max(1, sum(shares.values())) for hex, share in shares.items()}

    def guarded(self, hex: Place) -> bool:
        return bool(self.ground.state.troops(tuple(self._stacks.get(hex, ()))))

    def worth(self, hex: Place) -> float:
        ground, hq = self.ground, self.hq
        stakes, state, reach = ground.stakes, ground.state, headquarters.reach(ground.state, hq)
        if hex <= LAST_AREA:
            return 0
        near = sum(
            share * (1 if (beyond := grid.distance(hex, at) - reach) <= 0 else NEARER**beyond / 2)
            for at, share in self._shares.items()
        )
        exposed = ground.exposure(hex) * (SHELTERED if self.guarded(hex) else 1)
        exposed += SHELTERED * (state.in_enemy_zone(hex, stakes.side) + control.needs_clearing(state, stakes.side, hex))
        beach = "usmc" in stakes.kit.units[hq].traits and stakes.kit.island.coastal(hex)  # where it is a source
        fed = beach or not stakes.hunger(hq, hex)
        use = stakes.weights.command * (near * (1 if fed else RESERVE) + beach / 2)
        return use - exposed * sum(stakes.step_costs(hq)) - ground.crowding(hex, [*self._stacks.get(hex, ()), hq])


def best_post(ground: Ground, hq: UnitNumber, places: Iterable[Place]) -> Place:
    return max(places, key=Post(ground, hq).worth)


def post_hqs(muster: Muster) -> None:
    """Once the troops have their orders. One that is off the island flies only to its own troops."""
    stakes, state = muster.stakes, muster.state
    for hq in muster.release_hqs():
        post, here = Post(muster.ground, hq, muster.posted), state.at[hq]
        places = sorted(muster.free[hq])
        if here <= LAST_AREA and muster.flies(hq):
            own = {*subordinates(stakes, hq)}
            places += sorted(hex for hex, stack in muster.posted.items() if hex > LAST_AREA and own & {*stack})
        ways = dict(way for place in places if (way := muster.way(hq, place)))
        if ways:
            muster.give(max(ways, key=lambda order: post.worth(order.goal) - ways[order]))


def support(stakes: Stakes, offers: dict[Units, Tally]) -> Units:
    """The HQs that add more than a use is worth: it may be wanted later, and it gives their position away."""
    state = stakes.state
    sign, edge = 1 if stakes.side == state.actor else -1, air.expected_edge(state, offers[()].place)

    def price(hq: UnitNumber) -> float:
        last = stakes.kit.units[hq].uses - state.missions.get(hq, 0) == 1 and stakes.more_combat
        return stakes.weights.signal * (1 + last + (stakes.kit.units[hq].id not in state.marks))

    return max(offers, key=lambda hqs: sign * odds.gain(stakes, offers[hqs], edge) - sum(map(price, hqs)))
