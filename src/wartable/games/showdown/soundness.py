"""Whether a state, read from a file or corrected by hand, is one that the components allow."""

from wartable.games.showdown.kit import Kit
from wartable.games.showdown.rules.support import without
from wartable.games.showdown.sides import SIDES
from wartable.games.showdown.state import State


def check(state: State, kit: Kit) -> None:
    def need(holds: bool, problem: str) -> None:
        if not holds:
            raise ValueError(problem)

    units, going = range(len(kit.units)), kit.going
    need(len(state.at) == len(state.steps) == len(state.status) == len(units), "its units are not those of its pack")
    need(1 <= state.turn <= len(kit.turns) and 0 <= state.last_turn <= len(kit.turns), "its turn is off the turn track")
    occupied = [hex for hex in state.at if hex]
    need(len(set(occupied)) == len(occupied), "two units share a hex")
    hexes = {*occupied, *state.irradiated, *state.bombarded, *([state.strike] if state.strike else [])}
    need(hexes <= kit.neighbours.keys(), "a unit or marker is off the map")
    for unit, hex, steps in zip(kit.units, state.at, state.steps, strict=True):
        if not bool(hex) <= steps < len(unit.faces) or (steps and not hex and state.phase != "setup"):
            raise ValueError(f"{unit.id} cannot have {steps} steps where it is")
    for by_side in (state.pools, state.hands, state.spent, state.strikes):
        need(len(by_side) == len(SIDES), "a side's markers are missing")
    for side in SIDES:
        try:
            without(kit.markers.pools[side], state.pools[side])
            without(state.pools[side], state.hands[side] + state.spent[side])
        except ValueError:
            raise ValueError(f"{side} holds markers that its pool does not have") from None
        need(0 <= state.stocks.get(side, 0) < 200 and state.strikes[side] >= 0, f"{side}'s nuclear stock is impossible")
    need(all(side in going.bridges for side in state.blown), "a blown bridge is not on the map")
    need(all(b.engineer in kit.engineers and b.side in going.rivers for b in state.temporary), "a bridge has no river")
    if move := state.move:
        need(move.unit in units and move.hex in kit.neighbours, "the moving unit is off the map")
    if combat := state.combat:
        known = all(unit in units for unit in (combat.defender, *combat.attackers)) and combat.hex in kit.neighbours
        need(known and all(placed.marker in kit.markers.kinds for placed in combat.placed), "its combat is impossible")
