"""Distance fields: what it costs to get from every hex to a goal."""

from collections.abc import Collection, Iterable

from wartable.board.grid import Hex
from wartable.board.reach import Steps

FAR = 400  # the cost of a hex that has no way to the goal

Field = list[int]  # by hex


def backwards(steps: Steps) -> Steps:
    """The same steps, each from the hex that it enters to the one that it leaves."""
    rows: list[list[tuple[Hex, int]]] = [[] for _ in steps]
    for here, row in enumerate(steps):
        for there, cost in row:
            rows[there].append((here, cost))
    return [tuple(row) for row in rows]


def flood(
    steps: Steps, sources: Iterable[Hex], tolls: bytearray | None = None, until: Collection[Hex] = (), limit: int = FAR
) -> Field:
    """The least cost of every hex from the nearest source. Going on from any other hex costs its toll as well.

    Given steps that run backwards, this is the cost to the sources. The flood stops once it has passed every hex
    of `until`, or the `limit`, and leaves FAR in what it has not reached.
    """
    costs = [FAR] * len(steps)
    buckets: dict[int, list[Hex]] = {0: list(sources)}
    for source in buckets[0]:
        costs[source] = 0
    waiting = list(until)
    for spent in range(min(limit, FAR)):
        for here in buckets.pop(spent, ()):
            if costs[here] == spent:
                onward = spent + tolls[here] if tolls and spent else spent
                for there, cost in steps[here]:
                    cost += onward
                    if cost < costs[there]:
                        costs[there] = cost
                        if cost in buckets:
                            buckets[cost].append(there)
                        else:
                            buckets[cost] = [there]
        while waiting and costs[waiting[-1]] < spent:
            waiting.pop()
        if not buckets or (until and not waiting):
            break
    return costs
