"""S3.1, S8.5: which pieces may act in a movement segment, and with how many movement points."""

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.places import LAST_AREA, TAIWAN
from wartable.games.taiwan.rules import control, stacking
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import CUT_OFF, LIFTED, MOVED, OUT_OF_PLAY, State

ELITE, EXPLOITATION = "elite_reaction", "exploitation_movement"
BASIC = ("basic_movement", "second_movement")


def ships_move(state: State) -> bool:
    return state.step != ELITE


def fresh(state: State, unit: UnitNumber) -> bool:
    """S8.5-a: it has neither moved nor been lifted in this segment."""
    return not state.status[unit] & (MOVED | LIFTED) and unit not in state.left


def allowance(state: State, unit: UnitNumber) -> int:
    """S8.3-a, S19.5-b, S27.1-b: its whole allowance, in whole points."""
    move = state.face(unit).move
    if state.kit.units[unit].kind == "ground":
        move = stacking.less_damage(state, unit, move)
    return stacking.halved(move) if state.status[unit] & CUT_OFF else move


def points_left(state: State, unit: UnitNumber) -> int:
    return state.left[unit] if unit in state.left else SIXTHS * allowance(state, unit)


def keep_half(state: State, unit: UnitNumber) -> None:
    """S8.5.1-b, S8.5.7-b, S8.5.8-g: it has been set down, and may go on if that was on the map.

    S8.4.1-a: a hex that must be cleared stops it, as it does any unit.
    """
    place = state.at[unit]
    state.status[unit] |= LIFTED
    if place > LAST_AREA and not control.needs_clearing(state, state.kit.units[unit].side, place):
        state.left[unit] = SIXTHS * stacking.halved(allowance(state, unit))
    else:
        state.status[unit] |= MOVED


def idle(state: State, unit: UnitNumber) -> Bar:
    """Why a piece can do nothing in this movement segment, wherever it might go."""
    counter, status, place, step = state.kit.units[unit], state.status[unit], state.at[unit], state.step
    if counter.side != state.actor:
        return "is not yours to move", "S3.0-b"
    if place in OUT_OF_PLAY:
        return "is not in play", "S10.0-a"
    if status & MOVED:
        return "has finished moving in this segment", "S8.3-a"
    if state.turn == state.kit.terms.urban_freeze_turn and _frozen(state, unit):
        return "is in an urban hex, and must stay there in this turn's basic phase", "18.2-r"
    if counter.type == "depot":
        return "is a depot, which never moves", "S19.4-c"
    if counter.kind not in ("ground", "supply"):
        return ("cannot move in Elite Reaction, which is for ground units", "S3.1-b") if step == ELITE else None
    if place == TAIWAN and counter.nation == "ROC":
        return "must stay on Taiwan", "18.3.7-i"
    if counter.side == ALLIES and place > LAST_AREA and not state.alerted:
        return "must hold its hex until the PRC lands on the island, or tries to by air", "18.1.2.5-a"
    return _not_free(state, unit) if step in (ELITE, EXPLOITATION) and unit not in state.left else None


def _frozen(state: State, unit: UnitNumber) -> bool:
    """18.2-r."""
    kit = state.kit
    due = state.step in BASIC and kit.units[unit].nation == "ROC"
    return due and state.at[unit] in kit.island.urban and unit not in state.left


def _not_free(state: State, unit: UnitNumber) -> Bar:
    """Elite Reaction and Exploitation are for units that begin them unengaged."""
    rule = "S3.1-b" if state.step == ELITE else "S3.1-c"
    if state.in_enemy_zone(state.at[unit], state.actor):
        return "starts this segment in an enemy zone of control", rule
    if state.status[unit] & CUT_OFF:
        return "is out of supply, and cannot move in this segment", "S19.5-b"
    if state.step == ELITE and stacking.efficiency(state, unit) < state.kit.numbers.elite_efficiency:
        return f"needs an efficiency of {state.kit.numbers.elite_efficiency} for Elite Reaction", rule
    return None
