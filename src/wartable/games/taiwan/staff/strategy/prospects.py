"""How a game stands: the verdict that can be expected from a position."""

from math import exp, log
from operator import mul

from wartable.games.taiwan.kit import Aims
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import access, clearing, scoring, victory
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDES, Side
from wartable.games.taiwan.staff import atlas
from wartable.games.taiwan.state import CUT_OFF, State

NEARNESS = 0.45  # what a unit counts for at a place, for each move that it is away
MARGIN = 60  # the lead in victory points at which a campaign is three quarters won

# The log of the odds that the PRC ends a short scenario with an objective, as weights on its `signs`, while it has
# yet to enter it, is clearing it, and has it. benchmarks/taiwan_schooling.py fits them.
OPEN = (-6.78, 4.77, 0.81, -0.35, -0.05, 0.52, 0.0)
BEGUN = (-3.6, 3.02, 0.17, -0.4, 0.59, 0.1, 3.5)
TAKEN = (3.48, -2.41, 0.8, -1.0, 0.8, 0.2, 0.0)

# In a campaign, in victory points.
STRENGTH = 0.7  # a point of it on the island, while much of the war is to come
AFAR = 0.6  # the share of that for a unit that has yet to get there
QUAY = 7.0  # the PRC's first; a second adds half as much, and so on
GRIP = 0.3  # the share of a place's points that go with being the stronger near it
SHIP_DAMAGE = 1.0


def _strength(state: State, unit: int) -> float:
    face = state.face(unit)
    return (face.attack + face.defence) / 2 * (0.6 if state.status[unit] & CUT_OFF else 1)


def pressure(state: State, side: Side, place: Place) -> float:
    """The strength that a side has in a place and near it."""
    if place <= LAST_AREA:
        return sum(_strength(state, unit) for unit in state.stack(place, side))
    return sum(
        _strength(state, unit) * NEARNESS ** atlas.moves(state, unit, hex, place)
        for hex in state.held_by(side)
        for unit in state.stack(hex, side)
    )


def time_left(state: State) -> float:
    """In turns."""
    steps = state.kit.procedures.turn
    segments = [step for step in steps if step.kind != "other" and (state.initiative or not step.initiative_only)]
    done = steps.index(state.now) if state.now in steps else 0
    last = state.politics.last_turn or state.kit.terms.turns
    return max(0, last - state.turn) + sum(steps.index(step) >= done for step in segments) / len(segments)


def _to_cross(state: State, side: Side) -> float:
    boxes = state.kit.display.boxes
    waiting = [n for n in state.kit.ground[side] if state.at[n] in boxes or n in state.aboard]
    return sum(_strength(state, unit) for unit in waiting)


def _quays(state: State) -> int:
    ports = [hex for hex in access.ports(state, PRC) if not access.shut_coast(state, PRC, hex)]
    return len(ports) + len(access.beachheads(state, PRC))


def signs(state: State, hex: Place) -> tuple[float, ...]:
    """What an objective's fate is judged by: time, the strength near it, its garrison and the troops to come."""
    time = time_left(state) / state.kit.terms.turns
    root, holder = time**0.5, PRC if state.owner(hex) == PRC or hex in state.clearing else ALLIES
    garrison = sum(_strength(state, unit) for unit in state.stack(hex, holder))
    coming = _to_cross(state, PRC) * (1 if _quays(state) or not state.alerted else 0.3)
    return (
        1,
        root,
        root * log(1 + pressure(state, PRC, hex)),
        root * log(1 + pressure(state, ALLIES, hex)),
        root * log(1 + garrison),
        time * log(1 + coming),
        clearing.chance(state, hex, state.stack(hex, PRC)) if hex in state.clearing else 0,
    )


def _chance(state: State, hex: Place) -> float:
    """That the PRC has an objective at the end."""
    taken, begun = state.owner(hex) == PRC, hex in state.clearing and state.clearing[hex].side == PRC
    if not time_left(state):
        return 1 if taken else clearing.chance(state, hex, state.stack(hex, PRC)) * begun
    seen, stages = signs(state, hex), (OPEN, BEGUN, TAKEN)[: 3 if taken else 1 + begun]
    return 1 / (1 + exp(-max(sum(map(mul, weights, seen)) for weights in stages)))  # no stage is a step back


def _counts(chances: list[float]) -> list[float]:
    """The chance of each number of successes."""
    counts = [1.0]
    for chance in chances:
        counts = [same * (1 - chance) + fewer * chance for same, fewer in zip([*counts, 0], [0, *counts], strict=True)]
    return counts


def _expected_level(state: State, aims: Aims) -> float:
    ports = [_chance(state, hex) for hex in sorted(aims.ports - aims.as_one_port)]
    ports += [max([_chance(state, hex) for hex in aims.ports & aims.as_one_port], default=0)]
    urban, harbours = _counts([_chance(state, hex) for hex in sorted(aims.urban)]), _counts(ports)
    shift = victory.wiped_out(state) - bool(victory.retaken_beachheads(state))
    return sum(
        first * second * max(-victory.MAJOR, min(victory.level_for(aims, cities, others)[0] + shift, victory.MAJOR))
        for cities, first in enumerate(urban)
        for others, second in enumerate(harbours)
    )


def _expected_points(state: State, side: Side) -> float:
    """Those in hand, those that are near, and what its forces may yet win."""
    kit, future = state.kit, min(1, time_left(state) / 4)
    if kit.terms.air_naval_only:
        waiting = sum(state.steps(unit) for unit in kit.ground[side] if state.at[unit] != TAIWAN)
        return (
            state.vp[side]
            + victory.points_for_troops(state, side)
            + future * AFAR * victory.STEP_POINTS[side] * waiting
        )
    points = float(state.vp[side])
    for place, marker in state.clearing.items():
        if marker.side == side:
            chance = clearing.chance(state, place, state.stack(place, side))
            points += scoring.worth_of_place(kit, place) * (chance + (1 - chance) * chance * future)
    for hex in kit.island.clearable & kit.island.in_play:
        if state.owner(hex) != side and hex not in state.clearing and (ours := pressure(state, side, hex)) > 1:
            share = ours / (ours + pressure(state, ENEMY[side], hex) + 5)
            points += future * GRIP * share * scoring.worth_of_place(kit, hex)
    troops = [unit for unit in kit.ground[side] if state.in_play(unit)]
    forces = STRENGTH * (sum(_strength(state, unit) for unit in troops) - (1 - AFAR) * _to_cross(state, side))
    forces -= SHIP_DAMAGE * sum(state.damage.get(ship, 0) for ship in kit.ships[side])
    forces += QUAY * sum(1 / n for n in range(1, _quays(state) + 1)) * (side == PRC)
    return points + future * forces


def _on_the_scale(lead: float) -> float:
    return lead / (abs(lead) + MARGIN)


def standing(state: State) -> float:
    """The PRC's prospects, from -1 to 1."""
    aims, result = state.kit.aims, state.result
    if result:
        sign = (result.winner == PRC) - (result.winner == ALLIES)
        lead = result.scores.get(PRC, 0) - result.scores.get(ALLIES, 0)
        if sign and result != victory.verdict(state)[1]:  # it was resigned, or won outright
            return float(sign)
        return lead / victory.MAJOR if aims else _on_the_scale(lead)
    if aims:
        return max(-1, min(_expected_level(state, aims) / victory.MAJOR, 1))
    ours, theirs = (_expected_points(state, side) for side in SIDES)
    return _on_the_scale(ours - theirs)
