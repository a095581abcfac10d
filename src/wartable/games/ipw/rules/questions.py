"""What several chapters' questions share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from wartable.board import answers, grid
from wartable.board.answers import refuse
from wartable.board.grid import NOWHERE
from wartable.engine.decisions import Option, Why
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import BOX_NAMES, LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.sides import Side
from wartable.games.ipw.state import State


class Default(Struct, frozen=True):
    """The answer that leaves the rest of a step to its plain default."""


class Together(Struct, frozen=True):
    """An answer with "+ID" added for each unit that goes along. It is free-form: each could go there by itself."""

    answer: str
    units: tuple[UnitNumber, ...]


def default(label: str) -> Option[Default]:
    return Option("default", label, Default())


def together(
    state: State,
    answer: str,
    companions: Sequence[UnitNumber],
    can_go: Callable[[UnitNumber, str], bool],
    lead: UnitNumber,
) -> Option[Together] | None:
    first, *ids = answer.split("+", len(companions) + 1)
    units = tuple(unit for unit in companions if state.kit.units[unit].id in ids)
    if not ids or len(units) != len(ids) or not all(can_go(unit, first) for unit in (lead, *units)):
        return None
    return Option(answer, f"Together with {', '.join(ids)}", Together(first, units))


def why_not_together(
    state: State,
    answer: str,
    companions: Collection[UnitNumber],
    why: Callable[[UnitNumber], Why],
    lead: UnitNumber,
    rule: str,
) -> IllegalAction | None:
    first, *ids = answer.split("+", len(companions) + 1)
    refusal = why(lead)(first)
    for id in ids:
        unit = state.kit.unit_numbers.get(id)
        if unit is None or unit not in companions:
            return refusal or refuse(f"{id[:60]!r} cannot go along with {state.kit.units[lead]}", rule)
        refusal = refusal or why(unit)(first)
    return refusal


def about_place(state: State, why: Callable[[Place], IllegalAction | None]) -> Why:
    """Explain a refused answer that names a hex or a box, or a counter that is in one."""

    def explain(answer: str) -> IllegalAction | None:
        options, unit = state.kit.theatre.options, state.kit.unit_named(answer)
        named = [answers.named_hex(answer, prefix) for prefix in ("hex:", "via:", "base:")]
        named += [state.at[unit]] if unit is not None else [box for box in BOX_NAMES if options[box].id == answer]
        place = next(filter(None, named), NOWHERE)
        if place and (place not in options or (place <= LAST_BOX and any(named[:3]))):
            return refuse(f"{grid.name(place)} is not on a map of this scenario", "1.3-a")
        return why(place) if place else None

    return explain


def about_hex(state: State, why: Callable[[Place], IllegalAction | None], box_rule: str) -> Why:
    def explain(place: Place) -> IllegalAction | None:
        return why(place) if place > LAST_BOX else refuse(f"{BOX_NAMES[place]} is a box, not a hex", box_rule)

    return about_place(state, explain)


def about_unit(state: State, side: Side, why: Callable[[UnitNumber], IllegalAction | None]) -> Why:
    """Explain a refused answer that names a counter, or a hex that holds one: the side's own for preference."""

    def explain(answer: str) -> IllegalAction | None:
        unit, hex = state.kit.unit_named(answer), answers.named_hex(answer)
        if unit is None and hex and hex > LAST_BOX:
            there = [n for n, place in enumerate(state.at) if place == hex]
            unit = min(there, key=lambda n: state.kit.units[n].side != side, default=None)
        return None if unit is None else why(unit)

    return explain


def refuse_unit(state: State, unit: UnitNumber, reason: str, rule: str) -> IllegalAction:
    place = state.at[unit]
    return refuse(f"{state.kit.units[unit]} {reason}", rule, place if place > LAST_BOX else None)


def why_barred(state: State, side: Side, hex: Place) -> IllegalAction | None:
    if hex not in state.barred(side):
        return None
    until = state.kit.kashmir_only_until
    return refuse(f"Until the end of turn {until} the war is confined to Kashmir", "SCN-a", hex)
