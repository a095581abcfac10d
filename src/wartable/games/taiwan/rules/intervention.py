"""18.3.2: which pieces a nation's level of intervention lets into the war."""

from typing import Any

from msgspec.structs import replace

from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.forces import US_AGGRESSIVE
from wartable.games.taiwan.kit.mix import ANY_LEVEL, JAPANESE_BRIGADE, levels_met
from wartable.games.taiwan.politics import TROOPS
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import FLIPPED, State


def record(state: State, **changes: Any) -> None:
    state.politics = replace(state.politics, **changes)


def met(state: State, needs: tuple[str, ...]) -> bool:
    """17.8-a, 17.13-b, 18.3.2.1-a, 18.3.2.3-a, 18.3.2.4-b, 18.3.2.4-d, 18.3.2.5-a."""
    if JAPANESE_BRIGADE in needs and not (state.kit.switches.japanese_brigade or state.politics.brigade_released):
        return False
    if US_AGGRESSIVE in needs and state.politics.us_posture != "aggressive":
        return False
    return ANY_LEVEL.intersection(needs) <= levels_met(state.levels)


def admitted(state: State, unit: UnitNumber) -> bool:
    counter = state.kit.units[unit]
    return met(state, counter.needs) and (counter.nation != "MA" or counter.side == state.politics.malaysia)


def hold(state: State, unit: UnitNumber) -> None:
    del state.due[unit]
    record(state, held=tuple(sorted((*state.politics.held, unit))))


def only_as_sag(state: State, unit: UnitNumber) -> bool:
    """18.3.2.3-c."""
    counter = state.kit.units[unit]
    early = state.kit.advanced and state.level("US") < TROOPS and unit in state.kit.forces.due
    return early and (counter.nation, counter.type) == ("US", "AMPH") and not state.status[unit] & FLIPPED


def send_as_sag(state: State, unit: UnitNumber) -> None:
    state.turn_over(unit)
    state.tell(News("18.3.2.3-c", "converted", ALLIES, (unit,)))


def hold_amph(state: State, unit: UnitNumber) -> None:
    hold(state, unit)
    state.tell(News("18.3.2.3-c", "amph_held", ALLIES, (unit,)))
