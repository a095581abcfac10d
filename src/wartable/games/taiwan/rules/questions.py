"""What several chapters' questions share. A rule that forbids something returns a bar, from which a refusal is made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from wartable.board import answers, grid
from wartable.board.answers import refuse
from wartable.engine.decisions import Option, Why, ask
from wartable.engine.groups import Chosen, Group, choose_group
from wartable.engine.wording import capital
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import CUT_OFF, DISRUPTED, DROPPED, FLIPPED, STALLED, State, Units

T = TypeVar("T")

Bar = tuple[str, str] | None  # the reason, to follow the name of a unit or a place, and the rule

OUT_OF_AREA = "is outside this scenario's play area", "18.2-b"
LASTING = FLIPPED | CUT_OFF | DISRUPTED | DROPPED | STALLED


def lands_of(kit: Kit) -> tuple[Place, ...]:
    """The land areas, and Taiwan where it has no hexes (18.3.7-d)."""
    return (TAIWAN, *kit.display.lands) if kit.terms.air_naval_only else kit.display.lands


def refuse_unit(state: State, unit: UnitNumber, bar: Bar) -> IllegalAction | None:
    place = state.whereabouts(unit)
    return bar and refuse(f"{state.kit.units[unit]} {bar[0]}", bar[1], place if place > LAST_AREA else None)


def refuse_place(state: State, place: Place, bar: Bar) -> IllegalAction | None:
    name = the_place(state.kit, place)
    return bar and refuse(f"{capital(name)} {bar[0]}", bar[1], place if place > LAST_AREA else None)


def named_place(state: State, answer: str) -> Place | None:
    """The hex or area that an answer names, or that holds the counter which it names."""
    kit, unit = state.kit, state.kit.unit_named(answer)
    place = kit.places.get(answer.replace("via:", "hex:", 1)) if unit is None else state.whereabouts(unit)
    return place if place in kit.options else None


def about_place(state: State, bar: Callable[[Place], Bar]) -> Why:
    def explain(answer: str) -> IllegalAction | None:
        if place := named_place(state, answer):
            return refuse_place(state, place, bar(place))
        hex = answers.named_hex(answer) or answers.named_hex(answer, "via:")
        return refuse(f"{grid.name(hex)} is not on the map", "S8.3-a") if hex else None

    return explain


def about_unit(state: State, side: Side, bar: Callable[[UnitNumber], Bar]) -> Why:
    """Explain an answer that names a counter, or a place that holds one: the side's own for preference."""

    def explain(answer: str) -> IllegalAction | None:
        kit, unit = state.kit, state.kit.unit_named(answer)
        if unit is None and (place := kit.places.get(answer)):
            there = [n for n in range(len(kit.units)) if state.at[n] == place]
            unit = min(there, key=lambda n: kit.units[n].side != side, default=None)
        return None if unit is None else refuse_unit(state, unit, bar(unit))

    return explain


def place_options(state: State, places: Iterable[Place]) -> list[Option[Place]]:
    return [*map(state.kit.options.__getitem__, places)]


async def choose_place(
    state: State, unit: UnitNumber, kind: str, rule: str, prompt: str, places: Sequence[Place], otherwise: str
) -> Place:
    """Where one unit goes. `otherwise` says what is wrong with any other place."""
    why = about_place(state, lambda place: None if place in places else (otherwise, rule))
    side = state.kit.units[unit].side
    return await ask(side, kind, rule, prompt, lambda: place_options(state, places), why, about=unit)


def unlike(state: State, units: Sequence[UnitNumber]) -> Sequence[UnitNumber]:
    """The units to choose among: only the first, if nothing tells them apart."""

    def looks(unit: UnitNumber) -> tuple[Any, ...]:
        counter = state.kit.units[unit]
        printed = counter.nation, counter.type, counter.size, counter.gait, counter.faces, counter.traits
        condition = state.status[unit] & LASTING, state.damage.get(unit), state.missions.get(unit)
        return printed, condition, state.at[unit], state.aboard.get(unit), state.cargo(unit)

    return units if len(units) > 1 and len({*map(looks, units)}) > 1 else units[:1]


async def choose_unit(
    state: State, kind: str, rule: str, prompt: str, units: Sequence[UnitNumber], otherwise: str, about: Any = None
) -> UnitNumber:
    """One of a side's units. `otherwise` says what is wrong with any other."""
    side, options = state.kit.units[units[0]].side, [state.kit.unit_options[unit] for unit in unlike(state, units)]
    why = about_unit(state, side, lambda unit: None if unit in units else (otherwise, rule))
    return await ask(side, kind, rule, prompt, lambda: options, why, about=about)


def as_many_as_fit(units: Iterable[UnitNumber], bar: Callable[[Units], Bar], begun: Units = ()) -> Units:
    chosen = begun
    for unit in units:
        if unit not in chosen and not bar(larger := tuple(sorted((*chosen, unit)))):
            chosen = larger
    return chosen


def party(state: State, place: Place, members: Iterable[UnitNumber], chosen: Units, **more: Any) -> Group:
    return Group(place, {unit: state.kit.units[unit].id for unit in members}, chosen, **more)


async def choose_party(
    state: State,
    side: Side,
    kind: str,
    rule: str,
    prompt: str,
    group: Group,
    commits: Callable[[Units], list[Option[T]]],
    bar: Callable[[Units], Bar],
    outsider: Callable[[UnitNumber], Bar],
    *,
    may_be_empty: bool = False,
    confirm: bool = True,
) -> tuple[T, Units]:
    """Some of a side's units. `bar` judges a whole party, in a full sentence, and `outsider` one that is no member."""
    if not confirm and len(group.members) == len(group.chosen) == len(only := commits(group.chosen)) == 1:
        return only[0].value, group.chosen

    def judge(chosen: Chosen, unit: UnitNumber) -> IllegalAction | None:
        other = tuple(sorted({*chosen} ^ {unit}))
        if not other:
            return None if may_be_empty else refuse_unit(state, unit, ("is the only one left", rule))
        found = bar(other)
        return found and refuse(*found)

    why = about_unit(state, side, lambda unit: None if unit in group.members else outsider(unit))
    return await choose_group(side, kind, rule, prompt, group, commits, judge, why, judge)
