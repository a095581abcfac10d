"""A sound first deployment: each group in two ranks at the front of its own stretch of the zone."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.board.plane import Point, distance
from wartable.games.ww3.kit.charts import GOOD
from wartable.games.ww3.rules import carriers, gaits, movement
from wartable.games.ww3.sides import SIDES
from wartable.games.ww3.state import Stand, State

INTERVAL = 1.6  # stands' widths from one centre to the next
SEARCH = 90  # metres between the places that are tried
OBSTACLE_LINE = 600  # metres in front of the zone


def army(state: State, side: int) -> None:
    fighting = []
    for group in state.groups_of(side):
        for stand in state.members(group):
            grounded = state.make(stand).kind in ("foot", "vehicle")
            state.put(replace(stand, place="waiting" if grounded else "reserve", facing=state.forward(side)))
        if state.kit.terms.defender != side:
            _mount(state, group)
        fighting += [group] * any(stand.place == "waiting" for stand in state.members(group))
    for n, group in enumerate(fighting):
        frontage = state.layout.width // len(fighting)
        _group(state, [stand for stand in state.members(group) if stand.place == "waiting"], n * frontage, frontage)
    standing = [stand for stand in state.stands_of(side) if stand.place == "table"]
    for stand in sorted(standing, key=lambda stand: state.make(stand).kind != "foot")[: state.armies[side].dug_in]:
        state.put(replace(stand, dug_in=True))


def check_room(state: State) -> None:
    """Raises a ValueError if the armies, or the obstacles, cannot all be put on the table."""
    trial = state.copy()
    trial.kit = state.kit
    trial.reindex()
    for side in SIDES:
        army(trial, side)
        obstacles(trial, side)


def _mount(state: State, group: int) -> None:
    """Riflemen take the seats first."""
    feet = [stand for stand in state.members(group) if state.make(stand).kind == "foot"]
    for foot in sorted(feet, key=lambda foot: state.make(foot).column != "INF" or bool(state.make(foot).special)):
        seats = [stand for stand in state.members(group) if not carriers.cannot_carry(state, stand, foot)]
        if seats and foot.n != state.commands[group].hq:
            carriers.board(state, seats[0].n, foot.n)


def _y(state: State, side: int, forward: int) -> int:
    return forward if side == state.south else state.layout.depth - forward


def _group(state: State, stands: Sequence[Stand], left: int, frontage: int) -> None:
    """Direct-fire stands lead, with the HQ in the middle of the second rank."""
    numbers, side = state.kit.numbers, state.side(stands[0])
    interval, hq = round(numbers.stand_m * INTERVAL), state.command(stands[0]).hq
    ranked = sorted(stands, key=lambda stand: bool(state.make(stand).special or state.make(stand).air_defence))
    ranked.sort(key=lambda stand: stand.n == hq)
    abreast = (len(ranked) + 1) // 2
    ranked.insert(min(abreast, len(ranked) - 1), ranked.pop())

    def slots(middle: int) -> list[Point]:
        files = [(n % abreast + 1) // 2 * (1 if n % abreast % 2 else -1) for n in range(len(ranked))]
        return [
            (middle + file * interval, _y(state, side, numbers.deploy_m - n // abreast * interval))
            for n, file in enumerate(files)
        ]

    def hindrance(middle: int) -> float:
        pairs = zip(ranked, slots(middle), strict=True)
        going = sum(
            state.ground.going(at, gaits.gait(state, stand))[0] if state.ground.holds(at) else 9 for stand, at in pairs
        )
        return going + abs(middle - left - frontage // 2) / 1000

    middle = min((left + frontage * n // 8 for n in range(2, 7)), key=hindrance)
    for stand, slot in zip(ranked, slots(middle), strict=True):
        state.put(replace(stand, place="table", at=_room_near(state, stand, slot)))


def _rings(centre: Point, step: int, farthest: int) -> Iterator[list[Point]]:
    for ring in range(farthest // step + 1):
        edge = range(-ring, ring + 1)
        offsets = {(a, b) for n in edge for side in (-ring, ring) for a, b in ((n, side), (side, n))}
        yield [
            (centre[0] + x * step, centre[1] + y * step)
            for x, y in sorted(offsets, key=lambda o: (o[0] ** 2 + o[1] ** 2, o))
        ]


def _room_near(state: State, stand: Stand, slot: Point) -> Point:
    """In good going if there is any close by. If the terrain has left the zone no room, as near to it as can be."""
    ground, gait, edge = state.ground, gaits.gait(state, stand), state.edge(state.side(stand))
    depth, fallback = state.kit.numbers.deploy_m, None
    for n, ring in enumerate(_rings(slot, SEARCH, max(ground.width, depth))):
        for at in ring:
            if abs(at[1] - edge) <= depth and not movement.no_room(state, stand, at):
                if ground.going(at, gait)[0] == GOOD:
                    return at
                fallback = fallback or at
        if fallback and n >= 4:
            break
    xs = sorted(range(0, ground.width + 1, SEARCH), key=lambda x: abs(x - slot[0])) if not fallback else []
    beyond = ((x, abs(edge - forward)) for forward in range(depth, ground.depth, SEARCH) for x in xs)
    if found := fallback or next((at for at in beyond if not movement.no_room(state, stand, at)), None):
        return found
    raise ValueError(f"the table has no room for {state.name(stand)} (deploy-a)")


def obstacles(state: State, side: int) -> list[Point]:
    """A line across the front of the army, with further lines behind it if one will not hold them."""
    count, size = state.armies[side].obstacles, state.kit.numbers.stand_m
    xs = [stand.at[0] for stand in state.stands_of(side) if stand.place == "table"] or [0, state.layout.width]
    forward = min(state.kit.numbers.deploy_m + OBSTACLE_LINE, state.layout.depth // 2)
    found: list[Point] = []
    for n in range(count):
        slot = min(xs) + (max(xs) - min(xs)) * (2 * n + 1) // (2 * count), _y(state, side, forward)
        spots = (at for ring in _rings(slot, size, max(state.layout.width, state.layout.depth)) for at in ring)
        free = (
            at for at in spots if state.ground.holds(at) and abs(at[1] - state.edge(side)) <= state.layout.depth // 2
        )
        if not (spot := next((at for at in free if all(distance(at, other) >= size for other in found)), None)):
            raise ValueError(f"the defender's half of the table has no room for {count} obstacles (engineering-d)")
        found.append(spot)
    return found
