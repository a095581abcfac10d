"""Where a unit can go: a bucket-queue search over precomputed steps."""

from collections.abc import Sequence

from wartable.board.grid import Hex

Steps = Sequence[tuple[tuple[Hex, int], ...]]  # by hex: each neighbour that can be entered, and its positive cost
StepsByHex = dict[Hex, tuple[tuple[Hex, int], ...]]  # the same, and quicker to copy for a map that play often alters

BLOCKED = 128  # a hazard this high cannot be entered
MAX_BUDGET = 254  # costs are kept in bytes


def search(
    steps: Steps | StepsByHex,
    start: Hex,
    budget: int,
    hazards: bytearray,
    toll: int,
    halts: bool,
    leaving: tuple[int, int] | None = None,
) -> tuple[dict[Hex, int], dict[Hex, Hex]]:
    """The least cost of each hex within the budget, and the hex that it is entered from.

    Entering a hex with a hazard, such as an enemy zone, costs the `toll` extra and, if it `halts`, ends the move.
    If `leaving` one costs extra too, it is the price of a step out to a free hex, and of a step to another hazard.
    """
    best = bytearray((budget + 1,)) * len(hazards)
    best[start] = 0
    costs = {start: 0}
    came_from: dict[Hex, Hex] = {}
    buckets: list[list[Hex]] = [[] for _ in range(budget + 1)]
    buckets[0].append(start)
    extra = toll
    for spent in range(budget):
        for here in buckets[spent]:
            if best[here] != spent:
                continue
            base = spent
            if leaving:
                base, extra = (spent + leaving[0], leaving[1] - leaving[0]) if hazards[here] else (spent, toll)
            for there, cost in steps[here]:
                cost += base
                if cost < best[there]:
                    if hazards[there]:
                        cost += extra
                        if hazards[there] >= BLOCKED or cost >= best[there]:
                            continue
                        if not halts:
                            buckets[cost].append(there)
                    else:
                        buckets[cost].append(there)
                    costs[there] = best[there] = cost
                    came_from[there] = here
    return costs, came_from


def quick_search(
    steps: StepsByHex, start: Hex, budget: int, hazards: bytearray, toll: int, halts: bool
) -> tuple[bytearray, dict[Hex, Hex]]:
    """The same for steps that are listed cheapest first. The costs come by hex, and exceed the budget elsewhere."""
    costs = bytearray((budget + 1,)) * len(hazards)
    costs[start] = 0
    came_from: dict[Hex, Hex] = {}
    buckets: list[list[Hex]] = [[] for _ in range(budget + 1)]
    buckets[0].append(start)
    for spent in range(budget):
        left = budget - spent
        for here in buckets[spent]:
            if costs[here] == spent:
                for there, cost in steps[here]:
                    if cost > left:
                        break
                    if (cost := cost + spent) < costs[there]:
                        if not hazards[there]:
                            buckets[cost].append(there)
                        elif hazards[there] >= BLOCKED or (cost := cost + toll) >= costs[there]:
                            continue
                        elif not halts:
                            buckets[cost].append(there)
                        costs[there] = cost
                        came_from[there] = here
    return costs, came_from


def path_to(goal: Hex, came_from: dict[Hex, Hex]) -> list[Hex]:
    """The hexes from the search's start to the goal, both included."""
    path = [goal]
    while goal in came_from:
        path.append(goal := came_from[goal])
    path.reverse()
    return path
