"""14.3-a, 14.3-g and 17.2: who can strike a hex or support an attack on it."""

from __future__ import annotations

from wartable.board.grid import Hex
from wartable.errors import IllegalAction
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import impulses
from wartable.games.ipw.rules.questions import refuse_unit
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import BOMBED, State


def armed_aircraft(state: State) -> list[UnitNumber]:
    """14.3-a, 14.3-g: the phasing aircraft in flight that have their bombing mission still to fly.

    14.0-a: a fight for the air does not use it up.
    """
    return [
        unit for unit in state.airborne(state.phasing) if not state.status[unit] & BOMBED and state.face(unit).strike
    ]


def bombarded(state: State) -> list[Hex]:
    """17.2-a: the hexes that the Task Force can still bombard."""
    fleet, side = state.kit.task_force, state.phasing
    if fleet is None or state.kit.units[fleet].side != side:
        return []
    if state.status[fleet] & BOMBED or not impulses.may_fight(state, fleet):
        return []
    return [hex for hex in state.kit.theatre.neighbours[state.at[fleet]] if state.stack(hex, ENEMY[side])]


def bombers(state: State, hex: Hex) -> list[UnitNumber]:
    """Whatever can strike a hex, or support an attack on it."""
    units, fleet = [unit for unit in armed_aircraft(state) if state.at[unit] == hex], state.kit.task_force
    return [*units, fleet] if fleet is not None and hex in bombarded(state) else units


def why_not_bombing(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction | None:
    counter, label = state.kit.units[unit], state.kit.label(hex)
    if unit in bombers(state, hex):
        return None
    if counter.side != state.phasing:
        return refuse_unit(state, unit, f"is not {state.phasing}'s", "13.2-b" if unit in state.flying else "14.3-g")
    if counter.land:
        return refuse_unit(state, unit, "is a land unit, and flies no strike", "14.3-g")
    if state.status[unit] & BOMBED:
        return refuse_unit(state, unit, "has made its one bombing attack in this impulse", "14.3-a")
    if not counter.aircraft:
        reason = "bombards only a coast hex next to it that holds enemy land units"
        return impulses.why_no_fight(state, unit) or refuse_unit(state, unit, reason, "17.2-a")
    if unit not in state.flying:
        return refuse_unit(state, unit, "is not in the air", "12.2-n" if state.segment == "combat" else "14.3-g")
    if state.at[unit] != hex:
        return refuse_unit(state, unit, f"is not over {label}", "14.3-g")
    return refuse_unit(state, unit, "has no strike rating", "14.3-a")
