"""5.0 and 13.0: the two movement phases."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from wartable.board import answers, grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex, Hexside
from wartable.engine.decisions import END, Option, ask, roll
from wartable.errors import IllegalAction
from wartable.games.showdown.events.movement import CeaseFireRolled, Moved, Stopped, Stranded
from wartable.games.showdown.events.turn import PhaseEnded
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.terrain import points
from wartable.games.showdown.rules import bridges, engineers
from wartable.games.showdown.rules.outlets import movable
from wartable.games.showdown.rules.questions import about_hex, about_unit
from wartable.games.showdown.rules.reach import Reach, fresh_move, why_unreachable, zone_toll
from wartable.games.showdown.sides import INDIA
from wartable.games.showdown.state import ADVANCED, MOVED, PHASE_NAMES, PINNED, Move, State

STOP: Option[None] = Option("stop", "Stop here", None)


class Waypoint(Struct, frozen=True):
    """Go there and keep the move open. It is a free-form answer, so that no listed option leads in a circle."""

    hex: Hex


async def move_or_end(state: State) -> bool:
    side, options = state.phasing, state.kit.unit_options

    def choices() -> list[Option[UnitNumber | engineers.Work | None]]:
        return [*[options[unit] for unit in movable(state)], *engineers.jobs(state), END, *engineers.lifts(state)]

    choice = await ask(
        side,
        "move",
        "5.1-a" if state.phase == "movement" else "5.5-c",
        "Choose a unit to move" if state.phase == "movement" else "Choose a mobile unit to move",
        choices,
        lambda answer: engineers.why_no_job(state, answer) or about_unit(state, lambda u: _why_not(state, u))(answer),
        confirm=state.moves_begun,
        skipped=f"{side} has no unit that can move in {PHASE_NAMES[state.phase]}.",
    )
    if choice is None:
        state.tell(PhaseEnded("4.1-d", side, state.phase))
    elif isinstance(choice, engineers.Work):
        await engineers.work(state, choice)
    else:
        await move_unit(state, choice)
    return choice is None


def _why_not(state: State, unit: UnitNumber) -> IllegalAction:
    id, status, hex = state.id(unit), state.status[unit], state.at[unit]
    if not hex:
        return refuse(f"{id} is not on the map", "10.3-a")
    if state.side_of(unit) != state.phasing:
        return refuse(f"Only {state.phasing}'s units move in this phase", "5.2-a", hex)
    if state.phase == "mobile_movement" and not state.kit.units[unit].mobile:
        return refuse(f"{id} is a leg unit, and only mobile units move in this phase", "5.5-b", hex)
    if status & ADVANCED:
        return refuse(f"{id} advanced after combat and does nothing more this turn", "8.5-l", hex)
    if status & MOVED:
        return refuse(f"{id} has already moved this turn", "5.2-h" if state.phase == "movement" else "5.5-a", hex)
    if status & PINNED:
        return refuse(f"{id} tried a repair and cannot move in this phase", "14.1-g", hex)
    return refuse(f"{id} cannot afford to enter any vacant hex", "5.2-i", hex)


async def move_unit(state: State, unit: UnitNumber) -> None:
    state.move = fresh_move(state, unit)
    while await _go_on(state, state.move):
        pass
    state.move = None
    state.status[unit] |= MOVED
    state.moves_begun = True
    engineers.check_range(state, unit)


class _Leg:
    """Where a move can go next. The reach is worked out once, and only if it is wanted."""

    __slots__ = ("_reach", "move", "on_friend", "state")

    def __init__(self, state: State, move: Move) -> None:
        self.state, self.move, self.on_friend = state, move, move.hex != state.at[move.unit]
        self._reach: Reach | None = None

    def reach(self) -> Reach:
        if self._reach is None:
            self._reach = Reach(self.state, self.move)
        return self._reach

    def options(self) -> list[Option[Hex | Waypoint | None]]:
        hexes = self.state.kit.options_for(self.reach().destinations())
        return [*hexes, STOP] if self.move.begun and not self.on_friend else hexes

    def waypoint(self, answer: str) -> Option[Waypoint] | None:
        hex = answers.named_hex(answer, "via:")
        if hex is None or hex not in self.reach().destinations():
            return None
        return Option(f"via:{grid.name(hex)}", f"By way of {self.state.kit.map.label(hex)}", Waypoint(hex))

    def why(self, answer: str) -> IllegalAction | None:
        state, move = self.state, self.move
        if answer == STOP.id and self.on_friend:
            return why_unreachable(state, move, move.hex)
        return about_hex(state, lambda hex: why_unreachable(state, move, hex))(answer)


async def _go_on(state: State, move: Move) -> bool:
    """Ask where to, and go. True if the move is still open: after a waypoint, a roll or a try at a bridge."""
    unit, leg = move.unit, _Leg(state, move)
    if move.begun and not move.left and not leg.on_friend:
        return False
    if leg.on_friend and not leg.reach().destinations():
        state.tell(Stranded("5.3-c", unit, move.hex, state.at[unit]))
        return False
    goal = await ask(
        state.phasing,
        "destination",
        "5.1-b",
        f"Move {state.id(unit)}: {points(move.left)} movement points{' left' if move.begun else ''}",
        leg.options,
        leg.why,
        free_form=leg.waypoint,
        about=unit,
        confirm=not move.begun,
    )
    if goal is None:
        state.tell(Stopped("5.2-c", unit, move.hex, move.left))
        return False
    if isinstance(goal, Waypoint):
        await _follow(state, move, leg.reach(), goal.hex)
        return True
    return await _follow(state, move, leg.reach(), goal)


async def _follow(state: State, move: Move, reach: Reach, goal: Hex) -> bool:
    """5.1-b: enter each hex in turn. True if a roll, or a try at a bridge, has changed the rest of the move.

    14.0-f: the move waits while Pakistan decides.
    """
    unit, path = move.unit, reach.path(goal)
    gated = goal in state.kit.going.cease_fire
    plain = path[:-1] if gated else path
    start = 0
    if state.phasing == INDIA and not state.kit.bridgeheads.isdisjoint(plain):
        for n, hex in enumerate(plain):
            if n and hex in state.kit.bridgeheads and bridges.at_risk(state, hex):
                _walk(state, move, reach, plain[start : n + 1])
                start = n
                if await bridges.offer_demolition(state, hex):
                    return True
    if start < len(plain) - 1:
        _walk(state, move, reach, plain[start:])
    if gated:
        await _enter_cease_fire(state, unit, goal)
    return gated


def points_spent(state: State, move: Move, reach: Reach, hex: Hex) -> int:
    """The half points gone on reaching a hex. 6.1-b: a leg unit's step from zone to zone takes them all."""
    counter = state.kit.units[move.unit]
    if counter.mobile or counter.commando or reach.came_from.get(hex) != move.hex:
        return reach.costs[hex]
    zone_to_zone = state.in_enemy_zone(move.hex, counter.side) and state.in_enemy_zone(hex, counter.side)
    return move.left if zone_to_zone else reach.costs[hex]


def _walk(state: State, move: Move, reach: Reach, path: list[Hex]) -> None:
    unit, end, side = move.unit, path[-1], state.phasing
    occupant, hazards, costs = state.index.occupant, state.index.hazards[side], reach.costs
    zones = tuple(filter(hazards.__getitem__, path[1:]))
    spent = points_spent(state, move, reach, end) if zones else costs[end]
    kit, entered = state.kit, path[1:]
    halted = hazards[end] > 0 and not kit.units[unit].mobile
    state.tell(
        Moved(
            "6.1-b" if spent != costs[end] else "6.1-a" if halted else "5.1-b",
            unit,
            tuple(path),
            spent - costs[path[0]],
            zones,
            zone_toll(state, unit),
            () if kit.going.bridge_banks.isdisjoint(entered) else _crossed(path, state.blown),
            _crossed(path, [bridge.side for bridge in state.temporary]) if state.temporary and side == INDIA else (),
            bridges.spared(state, entered) if side == INDIA and not kit.bridgeheads.isdisjoint(entered) else (),
        )
    )
    for hex in reversed(path):
        if occupant.get(hex, unit) == unit:
            state.place(unit, hex)
            break
    state.move = Move(unit, end, 0 if halted else move.left - spent, True)


def _crossed(path: list[Hex], sides: Sequence[Hexside]) -> tuple[Hexside, ...]:
    for a, b in sides:
        if a in path and b in path:
            return tuple([side for side in map(grid.hexside, path, path[1:]) if side in sides])
    return ()


async def _enter_cease_fire(state: State, unit: UnitNumber, hex: Hex) -> None:
    """13.0: the die is the price, and the unit enters whether or not it can pay.

    13.0-b, 13.0-d, 13.0-f: each entry in either phase has its own roll, and what is left may be spent.
    13.0-e: with nothing left, the move ends.
    """
    move = state.move
    assert move
    die = await roll(6, "13.0-a", f"Movement points for {state.id(unit)} to enter {grid.name(hex)}")
    zoned = state.in_enemy_zone(hex, state.phasing)
    toll = zone_toll(state, unit) if zoned else 0
    halted = zoned and not state.kit.units[unit].mobile
    left = 0 if halted else max(0, move.left - 2 * die - toll)
    state.place(unit, hex)
    state.move = Move(unit, hex, left, begun=True)
    state.tell(CeaseFireRolled("13.0-a", unit, move.hex, hex, die, toll, move.left, left, halted))
    await bridges.after_entering(state, unit, (hex,))
