"""S17.1, S21 and 12.0: finding ships, HQs and troops."""

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import ask
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.strikes import special_rules
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import ADVANTAGE, SUPREMACY, Terms
from wartable.games.taiwan.missions import AREA_DETECTED, POINT_DETECTED
from wartable.games.taiwan.places import INSHORE, LAST_AREA, Place
from wartable.games.taiwan.rules import access, contacts, dice, voyages
from wartable.games.taiwan.rules.questions import about_unit
from wartable.games.taiwan.sides import ENEMY, PRC, SIDE_OF, Side
from wartable.games.taiwan.state import State

OPEN_GROUND = ("flat", "rough", "marsh")
CONTACTS = {"none": 0, "area": AREA_DETECTED, "point": POINT_DETECTED}


def in_the_field(state: State, unit: UnitNumber) -> bool:
    return state.at[unit] > LAST_AREA or state.at[unit] in state.kit.display.lands


def recon_range(state: State, side: Side) -> int:
    """S21.2-a, S21.2-b."""
    level = state.kit.charts.air_levels[abs(state.air_level)]
    hexes = level.recon if state.air(side) >= 0 else level.enemy_recon
    return {"clear": hexes, "overcast": hexes // 2, "storm": 0}[state.weather()]


def overflown(state: State, side: Side, hex: Hex) -> bool:
    """S21.2-a, 12.2-a, 12.2-b: a hex is within the range of a side's air reconnaissance."""
    kit, reach = state.kit, recon_range(state, side)
    if side == PRC and kit.numbers.strait_hexes + kit.island.from_west_edge[hex] <= reach:
        return True
    return bool(reach) and any(grid.distance(base, hex) <= reach for base in access.air_bases(state, side))


def exposed(state: State, side: Side, hex: Hex) -> bool:
    """S21.2-b: a side's air reconnaissance would see any unit but an HQ in a hex."""
    island = state.kit.island
    bare = island.terrain[hex] in OPEN_GROUND and hex not in island.cities
    return (bare or (hex in island.roads and state.air(side) >= SUPREMACY)) and overflown(state, side, hex)


def how_detected(state: State, unit: UnitNumber) -> str | None:
    """S21.1-a: the rule by which the enemy has detected a ground or supply unit, if he has."""
    kit, place, counter = state.kit, state.at[unit], state.kit.units[unit]
    if not in_the_field(state, unit):
        return None
    if counter.id in state.marks:
        return "S21.4-a"
    enemy, around = ENEMY[counter.side], kit.island.neighbours[place] if place > LAST_AREA else (place,)
    if any(not kit.units[other].hq for near in around for other in state.stack(near, enemy)):
        return "S21.1-a"
    return "S21.2-b" if place > LAST_AREA and not counter.hq and exposed(state, enemy, place) else None


def attempts(state: State, side: Side) -> int:
    """12.1-a, 12.1-b, 12.1-c, S21.3-b, 18.3.2.2-b."""
    chart = state.kit.charts.attempts
    return sum(chart[nation][state.weather()] for nation in chart if SIDE_OF[nation] == side and state.level(nation))


async def listen(state: State) -> bool:
    """S21.3-a. Nothing is asked while there are attempts enough for every HQ."""
    kit, side, rule = state.kit, state.actor, "S21.3-a"
    hqs = [hq for hq in kit.hqs[ENEMY[side]] if in_the_field(state, hq) and kit.units[hq].id not in state.marks]
    why = about_unit(state, ENEMY[side], lambda _: ("is not an enemy HQ that is still to be tried", "S21.3-b"))
    for left in range(min(attempts(state, side), len(hqs)), 0, -1):
        options = [kit.unit_options[hq] for hq in hqs[: 1 if left == len(hqs) else None]]
        prompt = f"Choose an enemy HQ to listen for: {count(left, 'attempt')} left"
        hqs.remove(hq := await ask(side, "listen", rule, prompt, options.copy, why))
        column = "prc" if side == PRC else "allied"
        if await dice.on_chart(state, rule, "electronic", side, units=(hq,), place=state.at[hq], column=column) == "D":
            state.marks[kit.units[hq].id] = 0
    return True


def search_terms(state: State, side: Side, area: Place) -> Terms:
    ships = voyages.ships_in(state, side, area)
    return state.kit.tables.terms(
        "naval_detection",
        own_ship=len(ships),
        own_cvn=any(state.kit.units[ship].type == "CVN" for ship in ships),
        own_control=state.owner(area) == side,
        air_level=state.air(side) >= ADVANTAGE,
        awacs=max(0, state.awacs if side == PRC else -state.awacs),
        overcast=state.weather(area) == "overcast",
        storm=state.stormy(area),
    )


async def search(state: State, side: Side, area: Place, rule: str) -> None:
    """S17.1-a, S17.1-b."""
    if ships := tuple(voyages.ships_in(state, ENEMY[side], area)):
        terms = search_terms(state, side, area)
        found = await dice.on_chart(state, rule, "naval_detection", side, terms, units=ships, place=area)
        for ship in ships:
            contacts.mark(state, ship, CONTACTS[found])


async def search_the_seas(state: State) -> bool:
    for area in (*state.kit.display.seas, *state.kit.display.inshores):
        await search(state, state.actor, area, "S17.1-b")
    return True


async def search_before_play(state: State) -> bool:
    """18.1.2.3-b, 18.3.4-j, 18.3.5-i, 18.3.6-i."""
    everywhere, allies = state.kit.terms.surprise.ships_detected, ENEMY[PRC]
    rule = special_rules.number(state, "search") if everywhere else "18.1.2.3-b"
    known = tuple(ship for ship in voyages.ships_in(state, allies, INSHORE) if everywhere or state.at[ship] == INSHORE)
    if known:
        state.tell(News(rule, "area_detected", allies, known))
    for side in (PRC, allies):
        await search(state, side, INSHORE, special_rules.number(state, "search"))
    if lost := tuple(ship for ship in known if ship not in state.contacts):
        state.tell(News(rule, "contact_kept", allies, lost))
        for ship in lost:
            contacts.reveal(state, ship)
    return True


async def lift_markers(state: State) -> bool:
    """S21.4-a."""
    if state.marks:
        state.marks = {}
        state.tell(News("S21.4-a", "markers_off"))
    return True
