"""Choosing air units, one's own or the enemy's."""

from collections.abc import Iterable, Sequence
from typing import Any

from wartable.engine.decisions import Option, Why, ask
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.rules.questions import Bar, about_unit
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import FLIPPED, State


def unlike(state: State, units: Sequence[UnitNumber]) -> Sequence[UnitNumber]:
    def looks(unit: UnitNumber) -> tuple[Any, ...]:
        counter = state.kit.units[unit]
        printed = counter.nation, counter.type, counter.faces, counter.pilot, counter.missiles
        return printed, state.status[unit] & FLIPPED, state.air_box(unit), state.at[unit], state.aboard.get(unit)

    return units if len({*map(looks, units)}) > 1 else units[:1]


def best_first(state: State, units: Iterable[UnitNumber]) -> list[UnitNumber]:
    return sorted(units, key=lambda unit: (-state.face(unit).rating, state.kit.units[unit].pilot))


def no_other(state: State, side: Side, rule: str) -> Why:
    return about_unit(state, side, lambda _: ("is not among the units to choose from", rule))


async def choose(
    state: State, side: Side, kind: str, rule: str, prompt: str, units: Sequence[UnitNumber], about: Any = None
) -> UnitNumber:
    """Nothing is asked if they are all alike."""
    options = [state.kit.unit_options[unit] for unit in unlike(state, units)]
    return await ask(side, kind, rule, prompt, lambda: options, no_other(state, side, rule), about=about)


async def choose_or_not(
    state: State,
    side: Side,
    kind: str,
    rule: str,
    prompt: str,
    units: Sequence[UnitNumber],
    decline: str,
    about: Any = None,
) -> UnitNumber | None:
    options: list[Option[UnitNumber | None]] = [state.kit.unit_options[unit] for unit in units]
    options.append(Option("none", decline, None))
    return await ask(side, kind, rule, prompt, lambda: options, no_other(state, side, rule), about=about)


def uncoordinated(state: State, aircraft: Iterable[UnitNumber]) -> Bar:
    """13.3-a, 13.3-b, 13.3-c, in a full sentence."""
    nations = {state.kit.units[unit].nation for unit in aircraft}
    if len(nations - {"US"}) < 2:
        return None
    if "PRC" in nations:
        return "The PRC's aircraft fly with no other nation's", "13.3-c"
    return "Only US aircraft fly with another nation's", "13.3-a"
