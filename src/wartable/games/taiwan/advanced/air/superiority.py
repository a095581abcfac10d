"""S22.6.2, S22.6.4: the fight for air superiority."""

from itertools import cycle
from typing import NamedTuple

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.advanced.air import bases, choices, combat
from wartable.games.taiwan.advanced.strikes import detection
from wartable.games.taiwan.events.air import SkyDecided, SortiesRevealed
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import STRAIT
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDES, Side
from wartable.games.taiwan.state import State, Units

PAIRING = "S22.6.2-a"
THE_REST: Option[None] = Option(
    "rest", "Pair off the rest: best first, each on the best enemy that it outrates or else the weakest", None
)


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


def usual_pair(state: State, ours: Units, theirs: Units) -> tuple[UnitNumber, UnitNumber]:
    """The best fighter takes on the best enemy that it outrates, or failing that the weakest."""
    unit, enemies = choices.best_first(state, ours)[0], choices.best_first(state, theirs)
    return unit, next((n for n in enemies if state.face(n).rating < state.face(unit).rating), enemies[-1])


async def _choose_pair(state: State, side: Side, free: Pairing) -> tuple[UnitNumber, UnitNumber] | None:
    """None if the side leaves this pairing, and all its later ones, to the usual method."""
    kinds = choices.unlike(state, free.ours)
    options: list[Option[UnitNumber | None]] = [state.kit.unit_options[unit] for unit in kinds]
    if len(kinds) > 1 or (len(free.ours) > 1 and len(choices.unlike(state, free.theirs)) > 1):
        options.insert(0, THE_REST)
    prompt, why = "Choose a fighter to engage the enemy", choices.no_other(state, side, PAIRING)
    if (unit := await ask(side, "engage", PAIRING, prompt, lambda: options, why, about=free)) is None:
        return None
    prompt, about = f"Choose the opponent of {state.kit.units[unit]}", free._replace(fighter=unit)
    return unit, await choices.choose(state, side, "opponent", PAIRING, prompt, free.theirs, about)


async def _pair_off(state: State) -> combat.Fight:
    """S22.6.2-a, S22.6.2-b."""
    leader = (PRC if state.awacs > 0 else ALLIES) if state.awacs else state.first
    fight, unasked = combat.Fight(state, STRAIT, leader), set[Side]()
    free = {side: choices.best_first(state, in_the_box(state, side)) for side in SIDES}
    turns = cycle([*[leader] * max(1, abs(state.awacs)), ENEMY[leader]])
    while all(free.values()):
        side = next(turns)
        ours, theirs = tuple(free[side]), tuple(free[ENEMY[side]])
        if side in unasked or not (pair := await _choose_pair(state, side, Pairing(ours, theirs))):
            unasked.add(side)
            pair = usual_pair(state, ours, theirs)
        fight.engage(*pair, PAIRING)
        free[side].remove(pair[0])
        free[ENEMY[side]].remove(pair[1])
    for side in SIDES:
        enemies = in_the_box(state, ENEMY[side])
        if side not in unasked:
            await combat.join_in(fight, side, free[side], enemies, PAIRING)
            continue
        for spare, enemy in zip(free[side], choices.best_first(state, enemies), strict=False):
            fight.engage(spare, enemy, PAIRING)
    return fight


async def reveal(state: State) -> bool:
    for side in (state.first, ENEMY[state.first]):
        units = state.sorties.pop(side, ())
        for unit in units:
            bases.put(state, unit, "superiority")
        state.tell(SortiesRevealed("S22.6.1-c", side, units))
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
