"""14.0: bridge demolition."""

from collections.abc import Iterable, Sequence

from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.engine.decisions import Option, ask, roll
from wartable.engine.events import Skipped
from wartable.games.showdown.events.bridges import DemolitionDeclined, DemolitionRolled, Spared, SparingRule
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.state import State

BLOW_OR_NOT = (Option("blow", "Try to blow the bridge", True), Option("leave", "Leave it standing", False))


def guarded_now(state: State) -> tuple[Hexside, ...]:
    """14.0-d: the bridges with an Indian unit on a bank."""
    held = {state.at[unit] for unit in state.kit.armies[INDIA]}
    return tuple(side for side in state.kit.going.bridges if not held.isdisjoint(side))


def within_range(state: State, unit: UnitNumber, hexes: Iterable[Hex]) -> bool:
    """A unit's movement range is its allowance counted in hexes, whatever lies between."""
    at = state.at[unit]
    return bool(at) and not grid.within(at, state.face(unit).move).isdisjoint(hexes)


def _standing_in_pakistan(state: State, hex: Hex) -> list[Hexside]:
    if hex not in state.kit.bridgeheads:
        return []
    return [side for side in state.kit.going.bridges_at[hex] if side not in state.blown]


def _sparing_rule(state: State, side: Hexside, entered: Hex) -> SparingRule | None:
    if side in state.guarded:
        return "14.0-d"
    if side in state.mended:
        return "14.1-h"
    if side in state.demolition_tried:
        return "14.0-e"
    at, near = state.at, grid.within(entered, state.kit.fastest[PAKISTAN])
    for unit in state.kit.fighters[PAKISTAN]:
        if at[unit] in near and grid.distance(at[unit], entered) <= state.face(unit).move:
            return None
    return "14.0-b"


def at_risk(state: State, hex: Hex) -> list[Hexside]:
    """14.0-a: the bridges that Pakistan may try to blow when an Indian unit enters a hex."""
    sides = _standing_in_pakistan(state, hex)
    return sides and [side for side in sides if not _sparing_rule(state, side, hex)]


def spared(state: State, entered: Sequence[Hex]) -> tuple[Spared, ...]:
    """The bridges on a path that Pakistan may not try, each with the rule that says so."""
    found = {
        side: rule
        for hex in entered
        if hex in state.kit.bridgeheads
        for side in _standing_in_pakistan(state, hex)
        if (rule := _sparing_rule(state, side, hex))
    }
    return tuple([Spared(side, rule) for side, rule in found.items()])


async def offer_demolition(state: State, entered: Hex) -> bool:
    """An Indian unit has entered a hex. True if Pakistan tried any bridge."""
    tried = False
    for side in at_risk(state, entered):
        label = state.kit.hexside_label(side)
        prompt = f"An Indian unit has reached the bridge {label}. Try to blow it?"
        if not await ask(PAKISTAN, "demolition", "14.0-c", prompt, lambda: list(BLOW_OR_NOT), about=side):
            state.tell(DemolitionDeclined("14.0-c", side))
            continue
        die = await roll(6, "14.0-g", f"Demolition of the bridge {label}")
        blown = die <= state.kit.numbers.demolition_up_to
        state.demolition_tried += (side,)
        if blown:
            state.blown = tuple(sorted((*state.blown, side)))
        state.tell(DemolitionRolled("14.0-g", side, die, blown))
        tried = True
    return tried


async def after_entering(state: State, unit: UnitNumber, hexes: Iterable[Hex]) -> None:
    """An entry by a retreat, an advance or a cease fire roll: its bridges are offered once the unit has stopped."""
    if state.side_of(unit) == INDIA:
        for hex in hexes:
            for bridge in spared(state, (hex,)):
                state.tell(Skipped(bridge.rule, PAKISTAN, f"{bridge.words(state.kit)}."))
            await offer_demolition(state, hex)
