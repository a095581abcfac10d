"""S22.6.2, S22.6.4: the fight for air superiority."""

from itertools import cycle
from typing import NamedTuple

from wartable.games.taiwan.advanced.air import bases, choices, combat
from wartable.games.taiwan.advanced.strikes import detection
from wartable.games.taiwan.events.air import SkyDecided
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import STRAIT
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDES, Side
from wartable.games.taiwan.state import State, Units


class Pairing(NamedTuple):
    """What the choice of an engagement is about: the units that have no opponent yet."""

    ours: Units
    theirs: Units
    fighter: UnitNumber | None = None


def in_the_box(state: State, side: Side) -> list[UnitNumber]:
    return [unit for unit in state.kit.aircraft[side] if state.air_box(unit) == "superiority"]


def awacs_words(awacs: int) -> str:
    return f"{abs(awacs)} for the {PRC if awacs > 0 else ALLIES}" if awacs else "0"


def level_of(state: State, prc: float, allied: float) -> int:
    """S22.6.4-a, S22.6.4-b: the PRC's level, for the units that each side has left."""
    fewer, more = sorted((prc or 0.5, allied or 0.5))
    level = sum(more >= fewer * each.ratio for each in state.kit.charts.air_levels[1:]) if more > fewer else 0
    return level if prc > allied else -level


async def _pair_off(state: State) -> combat.Fight:
    """S22.6.2-a, S22.6.2-b."""
    leader, rule = (PRC if state.awacs > 0 else ALLIES) if state.awacs else state.first, "S22.6.2-a"
    fight = combat.Fight(state, STRAIT, leader)
    free = {side: choices.best_first(state, in_the_box(state, side)) for side in SIDES}
    turns = cycle([*[leader] * max(1, abs(state.awacs)), ENEMY[leader]])
    while all(free.values()):
        side = next(turns)
        ours, theirs = free[side], free[ENEMY[side]]
        about = Pairing(tuple(ours), tuple(theirs))
        unit = await choices.choose(state, side, "engage", rule, "Choose a fighter to engage the enemy", ours, about)
        prompt, about = f"Choose the opponent of {state.kit.units[unit]}", about._replace(fighter=unit)
        opponent = await choices.choose(state, side, "opponent", rule, prompt, theirs, about)
        fight.engage(unit, opponent, rule)
        ours.remove(unit)
        theirs.remove(opponent)
    for side in SIDES:
        await combat.join_in(fight, side, free[side], in_the_box(state, ENEMY[side]), rule)
    return fight


async def reveal(state: State) -> bool:
    for side in (state.first, ENEMY[state.first]):
        units = state.sorties.pop(side, ())
        for unit in units:
            bases.put(state, unit, "superiority")
        state.tell(News("S22.6.1-c", "sorties" if units else "no_sorties", side, units))
    return True


async def contest(state: State) -> bool:
    """S16.1-a, 21.6-a."""
    fight = await _pair_off(state)
    await fight.missiles("long_range")
    await fight.missiles("standoff")
    await fight.dogfight()
    prc, allied = (len(in_the_box(state, side)) for side in SIDES)
    state.air_level = level = level_of(state, prc, allied)
    recon = detection.recon_range(state, PRC), detection.recon_range(state, ALLIES)
    state.tell(SkyDecided("S22.6.4-a", level, (prc, allied), recon))
    _move_awacs(state)
    return True


def _move_awacs(state: State) -> None:
    """S22.6.4-c."""
    most, change = state.kit.numbers.awacs_most, state.kit.charts.air_levels[abs(state.air_level)].awacs
    awacs = max(-most, min(state.awacs + (change if state.air_level > 0 else -change), most))
    if awacs != state.awacs:
        state.awacs = awacs
        state.tell(News("S22.6.4-c", "awacs", word=awacs_words(awacs)))
