"""S8.4.1: clearing operations."""

from collections import Counter
from math import ceil
from operator import ge

from wartable.engine.decisions import Option, draw
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.kit.tables import FACES, Terms, total
from wartable.games.taiwan.kit.terrain import INSTALLATIONS
from wartable.games.taiwan.places import LAST_AREA, PENGHU, Place
from wartable.games.taiwan.rules import combat, control, dice, losses, stacking
from wartable.games.taiwan.rules.questions import choose_unit
from wartable.games.taiwan.state import DROPPED, Marker, State, Units


def safe_stack(kit: Kit, place: Place) -> int:
    """S8.4.1-c, 5.1.4.8-d: in stacking points."""
    numbers = kit.numbers
    if place <= LAST_AREA:
        return numbers.safe_land_area
    if place in kit.island.urban:
        return numbers.safe_urban
    return numbers.safe_city if place in kit.island.cities else numbers.safe_installation


def short(state: State, place: Place, units: Units) -> int:
    """The stacking points that are lacking, a half counting as one."""
    return max(0, ceil(safe_stack(state.kit, place) - state.weight(state.troops(units)) / HALVES))


def unseen(state: State) -> dict[int, int]:
    """S8.4.1-b, S1.0-f: how many markers of each number a face-down one could be."""
    mix = state.kit.tables.clearing_markers
    sets = max(1, ceil(len(state.clearing) / sum(mix.values())))
    shown = Counter(marker.number for marker in state.clearing.values())
    left = {number: sets * markers - shown[number] for number, markers in mix.items()}
    return {number: markers for number, markers in left.items() if markers > 0} or mix


def modifiers(state: State, place: Place, units: Units, efficiency: int, number: int) -> Terms:
    """S8.4.1-d, 6.6-a."""
    kit = state.kit
    types, built = {kit.units[unit].type for unit in units}, place in kit.island.urban or place in kit.island.cities
    on_foot = any(not kit.units[unit].vehicle for unit in units)
    return kit.tables.terms(
        "clearing",
        efficiency=efficiency - number,
        short=short(state, place, units),
        mechanized_infantry="mechanized" in types,
        combined_arms="armor" in types and on_foot and "mechanized" not in types,
        installation=len(kit.island.features[place].intersection(INSTALLATIONS)) if built else 0,
        paradrop=all(state.status[unit] & DROPPED for unit in units),
        roc=place > LAST_AREA or place == PENGHU,
    )


def chance(state: State, place: Place, units: Units, lead: UnitNumber | None = None) -> float:
    """That these units would clear a place at the next attempt, with their best lead unless one is given."""
    if not (units := state.troops(units)):
        return 0
    efficiency = max(stacking.efficiency(state, unit) for unit in (units if lead is None else (lead,)))
    marker = state.clearing.get(place)
    numbers = {marker.number: 1} if marker and marker.number else unseen(state)
    rest = total(modifiers(state, place, units, 0, 0))
    wins, edge = 0, state.kit.tables.modifiers["clearing"]["efficiency"].value
    for number, markers in numbers.items():
        need = number - rest - edge * (efficiency - number)
        wins += markers * max(0, min(len(FACES) - need, len(FACES)))
    return wins / len(FACES) / sum(numbers.values())


async def clear_next(state: State) -> bool:
    """S3.3-a: one operation an act."""
    side = state.actor
    waiting = [place for place, marker in state.clearing.items() if marker.side == side and place not in state.resolved]
    waiting = [place for place in waiting if state.troops(state.stack(place, side))]  # S18.5-a
    if waiting:
        state.resolved += (min(waiting),)
        await _operate(state, min(waiting))
    return len(waiting) <= 1


async def _operate(state: State, place: Place) -> None:
    """S8.4.1-e, S8.4.1-f, 21.3-a."""
    side, label = state.actor, the_place(state.kit, place)
    if not state.clearing[place].number:
        outcomes = [(Option(str(number), str(number), number), n) for number, n in sorted(unseen(state).items())]
        state.clearing[place] = Marker(side, await draw(outcomes, "S8.4.1-b", f"The clearing marker in {label}"))
        state.tell(News("S8.4.1-b", "marker_revealed", side, place=place, number=state.clearing[place].number))
    number, units = state.clearing[place].number, state.troops(state.stack(place, side))  # S18.5-a
    prompt, leads = f"Choose the unit that leads the clearing of {label}", combat.leads_among(state, units)
    lead = await choose_unit(state, "clearing", "S8.4.1-d", prompt, leads, "is not among those clearing it", place)
    terms = modifiers(state, place, units, stacking.tell_efficiency(state, lead), number)
    if await dice.against(state, "S8.4.1-d", "clearing", side, ge, number, terms, units=(lead,), place=place):
        control.take(state, side, place, "S8.4.1-e")
    elif short(state, place, units):
        losses.lose_step(state, lead, "S8.4.1-f")
