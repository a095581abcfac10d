"""5.1 to 5.3, 7.4 and 10.2: where a land unit can go across a map, by its own legs, tracks or rotors, or by rail."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED, Steps, path_to, search
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.going import land_steps, rail_steps
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import State


def steps_for(state: State, unit: UnitNumber) -> Steps:
    counter = state.kit.units[unit]
    return land_steps(state.kit.theatre, counter.make.gait, state.barred(counter.side), state.damage)


def hazards_for(state: State, unit: UnitNumber) -> bytearray:
    """The enemy zones that the unit pays for, and the enemy stacks that bar its way.

    7.3-b: aircraft and the Task Force do not march, and so feel none.
    """
    kit = state.kit
    counter, theatre = kit.units[unit], kit.theatre
    hazards = state.index.hazards[counter.side]
    if counter.make.gait == "helicopter":
        hazards = bytearray(theatre.size)
        for gun in kit.air_defence[ENEMY[counter.side]]:
            if state.at[gun] > LAST_BOX and state.has_zone(gun):
                for hex in theatre.standard_zone[state.at[gun]]:
                    hazards[hex] = 1
    elif counter.irregular:
        felt = int.from_bytes(hazards) & _felt_by_irregular(kit, unit)
        hazards = bytearray(felt.to_bytes(theatre.size))
    return hazards


@lru_cache(maxsize=128)
def _felt_by_irregular(kit: Kit, unit: UnitNumber) -> int:
    """A filter for a whole table of hazards at once. In its own country it lets only the enemy's stacks through.

    That is 10.1-b.
    """
    friendly = kit.units[unit].friendly_country
    return int.from_bytes(bytes([BLOCKED if hex in friendly else 255 for hex in range(kit.theatre.size)]))


def tolls(state: State, unit: UnitNumber) -> tuple[int, ...]:
    """7.4-a to 7.4-c: for entering a zone, leaving one, and going from one to another.

    10.2-e: a helicopter's are a walker's.
    """
    gait = state.kit.units[unit].make.gait
    return state.kit.tables.tolls["foot" if gait == "helicopter" else gait]


def under_aircraft(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """10.2-h: whether enemy aircraft keep a reacting helicopter from stopping in a hex."""
    counter = state.kit.units[unit]
    reacting = state.segment == "reaction" and counter.make.gait == "helicopter"
    return reacting and bool(state.overhead(hex, state.phasing))


def can_stop(state: State, unit: UnitNumber, hex: Hex) -> bool:
    return bool(_stops(state, unit, (hex,)))


def _stops(state: State, unit: UnitNumber, hexes: Iterable[Hex]) -> list[Hex]:
    """5.2-a, 10.2-d, 10.2-h: of the hexes that a unit's steps lead to, those where it may stop."""
    counter = state.kit.units[unit]
    hazards = state.index.hazards[counter.side]
    if counter.make.gait != "helicopter":
        return [hex for hex in hexes if hazards[hex] < BLOCKED]
    sea, contaminated = state.kit.theatre.sea, state.contaminated
    open = [hex for hex in hexes if hazards[hex] < BLOCKED and hex not in sea and hex not in contaminated]
    watched = {state.at[aircraft] for aircraft in state.flying}
    return [hex for hex in open if hex not in watched or not under_aircraft(state, unit, hex)] if watched else open


class March:
    """`costs` and `came_from` cover the hexes passed through too; `ends` are those where the move can stop."""

    __slots__ = ("came_from", "costs", "ends", "hazards", "steps")

    def __init__(self, state: State, unit: UnitNumber, allowance: int) -> None:
        gait, start = state.kit.units[unit].make.gait, state.at[unit]
        enter, leave, through = tolls(state, unit)
        self.steps, self.hazards = steps_for(state, unit), hazards_for(state, unit)
        self.costs, self.came_from = search(self.steps, start, allowance, self.hazards, enter, False, (leave, through))
        self.ends = _stops(state, unit, self.came_from) if gait == "helicopter" else [*self.came_from]

    def path(self, hex: Hex) -> list[Hex]:
        return path_to(hex, self.came_from)


def minimum_moves(state: State, unit: UnitNumber, march: March) -> list[Hex]:
    """5.1-c, 7.4-d: any one hex, whatever it costs, so long as no zone has to be paid for."""
    hazards, start = march.hazards, state.at[unit]
    if hazards[start]:
        return []
    return _stops(state, unit, [hex for hex, _ in march.steps[start] if not hazards[hex]])


def _obstacles(state: State, side: Side) -> list[Hex]:
    """The markers, and parked enemy aircraft."""
    parked = [state.at[unit] for unit in state.kit.aircraft[ENEMY[side]] if unit not in state.flying]
    return [*parked, *state.interdicted, *state.destroyed, *state.contaminated]


def rail_blocked(state: State, side: Side, hex: Hex) -> bool:
    """5.3-e."""
    return bool(state.index.hazards[side][hex]) or hex in _obstacles(state, side)


@lru_cache(maxsize=32)
def _rail_links(theatre: Theatre, side: Side) -> tuple[tuple[Hex, ...], ...]:
    return tuple([tuple([hex for hex, _ in row]) for row in rail_steps(theatre, side)])


def by_rail(state: State, unit: UnitNumber) -> dict[Hex, Hex]:
    """5.3-c: each hex that the unit can reach by rail, and the hex before it."""
    side, start, most = state.kit.units[unit].side, state.at[unit], state.kit.numbers.rail_hexes
    steps = _rail_links(state.kit.theatre, side)
    if not steps[start] or state.index.hazards[side][start] or start in (obstacles := _obstacles(state, side)):
        return {}
    shut, came_from, ring = state.index.hazards[side].copy(), {}, [start]
    for hex in (start, *obstacles):
        shut[hex] = BLOCKED
    for _ in range(most):
        ring, last = [], ring
        for here in last:
            for there in steps[here]:
                if not shut[there]:
                    shut[there] = BLOCKED
                    came_from[there] = here
                    ring.append(there)
    return came_from
