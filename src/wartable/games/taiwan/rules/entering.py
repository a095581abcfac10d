"""What follows when ground units come into a place, by whatever means."""

from collections.abc import Sequence
from operator import le

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import beachheads, control, dice, helicopters, losses
from wartable.games.taiwan.rules.questions import choose_place
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import CUT_OFF, ISOLATED, State


async def enter(state: State, units: Sequence[UnitNumber], *path: Place) -> None:
    """The units go through each place in turn, and stay in the last."""
    kit = state.kit
    side = kit.units[units[0]].side
    for place in path:
        origins = sorted({state.at[unit] for unit in units})
        for unit in units:
            state.place(unit, place)
        for origin in origins:
            control.review(state, origin)
        if place <= LAST_AREA:
            for unit in units:  # 10.0-a, 10.5.2-a
                state.status[unit] &= ~(CUT_OFF if place in kit.display.boxes else ISOLATED)
            control.review(state, place)
            continue
        if not state.stack(place, side):  # an MSU by itself
            continue
        _overrun(state, side, place)
        if state.owner(place) != side:
            control.claim(state, side, place)
            for piece in (*kit.helicopters[ENEMY[side]], *kit.ships[ENEMY[side]]):
                if state.at[piece] == place:
                    await _flee(state, piece, place)


def is_eventful(state: State, side: Side, hex: Hex) -> bool:
    """Whether anything could follow from passing through a hex."""
    if state.owner(hex) != side or hex in state.beachheads or hex in state.clearing:
        return True
    return bool(state.kit.supply[ENEMY[side]] and state.supply_units(hex, ENEMY[side]))


def _overrun(state: State, side: Side, hex: Hex) -> None:
    """S8.5.8-f, S19.4-d."""
    beachheads.overrun(state, side, hex)
    for unit in state.supply_units(hex, ENEMY[side]):
        losses.eliminate(state, unit, "S19.4-d")


async def _flee(state: State, piece: UnitNumber, hex: Hex) -> None:
    """S2.3-b."""
    kit, counter, rule = state.kit, state.kit.units[piece], "S2.3-b"
    if await dice.against(state, rule, "flight", counter.side, le, kit.numbers.flight_loss, units=(piece,), place=hex):
        if counter.kind == "ship":
            await losses.damage_ship(state, piece, 1, rule)
        else:
            losses.lose_step(state, piece, rule)
    if state.at[piece] == hex:
        await take_refuge(state, piece, hex)


async def take_refuge(state: State, piece: UnitNumber, hex: Hex) -> None:
    """S2.3-b: a helicopter or a ship leaves a base that it has lost."""
    kit, counter, rule = state.kit, state.kit.units[piece], "S2.3-b"
    if counter.kind == "ship":
        offshore = [near for near in grid.around(hex) if near in kit.island.sea and near in kit.island.in_play]
        refuges = [near for near in offshore if not state.ships_at(near, ENEMY[counter.side])]
    else:
        refuges = helicopters.bases(state, piece, counter.range)
    if refuges:
        goal = await choose_place(state, piece, "flee", rule, f"Choose where {counter} flees", refuges, "is no refuge")
        state.tell(Travelled(rule, "flee", (piece,), (hex, goal)))
        state.place(piece, goal)
        return
    state.tell(News(rule, "trapped", counter.side, (piece,), hex))
    if counter.kind == "ship":
        await losses.sink(state, piece, rule)
    else:
        losses.eliminate(state, piece, rule)
