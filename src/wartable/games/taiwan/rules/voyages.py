"""S8.5.6: the waters that a move at sea goes through, and the risk of them. Ships and sea transport share it."""

from functools import partial
from heapq import heappop, heappush

from msgspec import Struct

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.display import Waters
from wartable.games.taiwan.kit.tables import SUPREMACY, Terms
from wartable.games.taiwan.places import INSHORE, LAST_AREA, PENGHU, PRC_BOX, Place
from wartable.games.taiwan.rules import access, dice
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.state import State, Units

TABLE = "contested_sea_movement"
HARM = {"-": 0, "abort_or_1": 1, "abort_or_2": 2}


class Voyage(Struct, frozen=True):
    side: Side
    units: Units  # ships, or the troops of a sea transport
    origin: Place
    goal: Place
    waters: Waters
    transport: bool = False


class Mishap(Struct, frozen=True):
    voyage: Voyage
    harm: int


def ships_in(state: State, side: Side, area: Place) -> list[UnitNumber]:
    """S7.1-b: ships in the map's sea hexes count as in its inshore box, and ships in port nowhere."""
    sea, at = state.kit.island.sea if area == INSHORE else (), state.at
    return [ship for ship in state.kit.ships[side] if at[ship] == area or at[ship] in sea]


def warship(state: State, ship: UnitNumber) -> bool:
    return not state.face(ship).capacity


def open_to(state: State, ship: UnitNumber, area: Place) -> bool:
    """5.3-a binds the PRC's own ships, and not Malaysia's."""
    return state.kit.units[ship].nation != "PRC" or access.may_sail(state, PRC, area)


def mines(state: State, side: Side, goal: Place) -> int:
    """S7.4.4-a: the density in the way of a ship that enters an assault hex, or of a transport to a beachhead."""
    island = state.kit.island
    exposed = side == PRC and (goal in island.assault_hexes or goal in state.beachheads)
    return state.mines.get(island.zones[goal], 0) if exposed else 0


def _overlooked(state: State, voyage: Voyage, area: Place) -> bool:
    """5.1.4.8.1-a, 5.1.4.8.1-b: an enemy land area lies in these waters."""
    home, far_end = sorted((voyage.origin, voyage.goal))
    penghu_counts = not voyage.transport or (home == PRC_BOX and far_end > LAST_AREA)
    lands = [land for land in state.kit.display.lands_in(area) if land != PENGHU or penghu_counts]
    return any(state.owner(land) == ENEMY[voyage.side] for land in lands)


def _unsafe(state: State, voyage: Voyage, area: Place) -> bool:
    hostile = state.owner(area) != voyage.side or ships_in(state, ENEMY[voyage.side], area)
    return bool(hostile) or _overlooked(state, voyage, area)


def risk(state: State, voyage: Voyage, denied: bool = False) -> Terms | None:
    """S8.5.6-c, S8.5.6-d: the modifiers of the roll, or None if the move is not contested."""
    kit, side, waters, enemy = state.kit, voyage.side, voyage.waters, ENEMY[voyage.side]
    mined = mines(state, side, voyage.goal)
    if not mined and not denied and not any(_unsafe(state, voyage, area) for area in waters):
        return None
    waiting = [] if voyage.goal in kit.display.boxes else ships_in(state, side, kit.display.waters_of(voyage.goal))
    friends = {*waiting, *(() if voyage.transport else voyage.units)}
    inshore = {state.owner(area) for area in waters if area in kit.display.inshores}
    return kit.tables.terms(
        TABLE,
        own_warship=sum(warship(state, ship) for ship in friends),
        enemy_warship=sum(warship(state, ship) for area in waters for ship in ships_in(state, enemy, area)),
        own_inshore=side in inshore,
        enemy_inshore=enemy in inshore,
        own_supremacy=state.air(side) >= SUPREMACY,
        enemy_supremacy=state.air(enemy) >= SUPREMACY,
        own_submarines=state.submarines[side] > state.submarines[enemy],
        enemy_submarines=state.submarines[side] < state.submarines[enemy],
        mines=mined,
        enemy_land_area=any(_overlooked(state, voyage, area) for area in waters),
        denial=denied,
    )


def _usable(state: State, side: Side, area: Place) -> bool:
    """For sea transport."""
    display = state.kit.display
    shut = area in display.inshores and state.owner(area) == ENEMY[side]
    return area not in display.boxes and not shut and not state.stormy(area) and access.may_sail(state, side, area)


def has_chain(state: State, side: Side, origin: Place, goal: Place) -> bool:
    """S8.5.7-a: whether there is a `safest_chain`."""
    display = state.kit.display
    start, end = display.waters_of(origin), display.waters_of(goal)
    ends = display.beside[end] if end in display.boxes else (end,)
    frontier = [*display.beside[start]] if start in display.boxes else [start]
    for area in frontier:
        if _usable(state, side, area):
            if area in ends:
                return True
            frontier += [near for near in display.beside[area] if near not in frontier]
    return False


def safest_chain(state: State, side: Side, origin: Place, goal: Place) -> Waters | None:
    """S8.5.7-a: a chain of sea areas of any length, for sea transport. None if there is none that the side may use."""
    display, probe = state.kit.display, Voyage(side, (), origin, goal, (), transport=True)
    start, end = display.waters_of(origin), display.waters_of(goal)

    usable = partial(_usable, state, side)

    def danger(area: Place) -> int:
        threats = sum(warship(state, ship) for ship in ships_in(state, ENEMY[side], area))
        return 1 + 20 * _unsafe(state, probe, area) + 200 * (threats + _overlooked(state, probe, area))

    firsts = display.beside[start] if start in display.boxes else (start,)
    frontier: list[tuple[int, Waters]] = sorted((danger(area), (area,)) for area in firsts if usable(area))
    seen = set()
    while frontier:
        cost, waters = heappop(frontier)
        if (last := waters[-1]) == end or (end in display.boxes and end in display.beside[last]):
            return waters
        if last not in seen:
            seen.add(last)
            for area in display.beside[last]:
                if area not in seen and usable(area):
                    heappush(frontier, (cost + danger(area), (*waters, area)))
    return None


async def brave(state: State, voyage: Voyage) -> int | None:
    """S8.5.6-e, 21.4-a: the harm that the movers accept, or None if they turn back."""
    terms = risk(state, voyage, await state.kit.procedures.deny_passage(state, voyage))
    if terms is None:
        return 0
    result = await dice.on_chart(state, "S8.5.6-d", TABLE, voyage.side, terms, units=voyage.units, place=voyage.goal)
    if not (harm := HARM[result]):
        return 0
    options = [Option("press_on", "Press on", True), Option("abort", "Turn back", False)]
    prompt = f"The passage to {the_place(state.kit, voyage.goal)} is under attack"
    if await ask(voyage.side, "abort", "S8.5.6-e", prompt, lambda: options, about=Mishap(voyage, harm)):
        return harm
    state.tell(News("S8.5.6-e", "turned_back", voyage.side, voyage.units, voyage.origin))
    return None
