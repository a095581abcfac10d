"""Second thoughts on who holds what. Operations take units one place at a time, so the first takes the best."""

from collections.abc import Container, Iterator
from itertools import combinations

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import stacking
from wartable.games.taiwan.staff.muster import Muster

MOST = 6  # changes to one plan

Change = dict[UnitNumber, Place]


def relieve(muster: Muster, engaged: Container[UnitNumber]) -> None:
    """While it pays, a unit that is to stand in a prize marches to another instead, or two change places."""
    stakes, flown = muster.stakes, {order.unit for order in muster.orders if order.mode}
    places = [place for place in stakes.prizes if place > LAST_AREA and not muster.state.stack(place, stakes.enemy)]
    posts = {
        unit: place
        for place in places
        for unit in muster.stack(place)
        if unit in muster.reach and unit not in engaged and unit not in flown
    }
    for _ in range(MOST):
        gains = [(_gain(muster, posts, change), change) for change in _changes(muster, posts, places)]
        gain, change = max(gains, key=lambda each: each[0], default=(0, {}))
        if gain <= stakes.weights.worthwhile:
            return
        for unit, place in change.items():
            muster.redirect(unit, posts[unit], place)
        posts |= change


def _changes(muster: Muster, posts: Change, places: list[Place]) -> Iterator[Change]:
    for unit, post in posts.items():
        yield from ({unit: place} for place in places if place != post and place in muster.reach[unit])
    for (one, here), (other, there) in combinations(posts.items(), 2):
        if here != there and there in muster.reach[one] and here in muster.reach[other]:
            yield {one: there, other: here}


def _gain(muster: Muster, posts: Change, change: Change) -> float:
    state, value = muster.state, muster.ground.value
    gain = sum(muster.march_cost(unit, posts[unit]) - muster.march_cost(unit, goal) for unit, goal in change.items())
    for place in dict.fromkeys((*change.values(), *map(posts.__getitem__, change))):
        before = muster.stack(place)
        after = [unit for unit in (*before, *change) if change.get(unit, place) == place]
        if state.weight(after) > stacking.limit(state, place):
            return 0
        gain += value(place, after) - value(place, before)
    return gain
