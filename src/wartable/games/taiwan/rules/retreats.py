"""S9.8: retreats."""

from __future__ import annotations

from itertools import pairwise
from operator import le

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import access, control, dice, entering, losses, marches, stacking, strengths, supply
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.rules.questions import Bar, about_place, place_options
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import RETREATED, State

Path = tuple[Hex, ...]
Faults = tuple[int, bool, bool]  # enemy zones entered, overstacking, and going toward no haven


def _havens(state: State, unit: UnitNumber) -> list[Hex]:
    """2.3-a, 2.3-b."""
    counter, island = state.kit.units[unit], state.kit.island
    hexes = supply.sources(state, counter.nation)
    if state.kit.advanced:
        hexes += [depot.hex for depot in Network(state, counter.side).depots(counter.nation)]
    if counter.nation == "ROC":
        hexes += [hex for hex in island.clearable & island.in_play if state.owner(hex) == counter.side]
    hexes = hexes or access.ports(state, counter.side) + access.beachheads(state, counter.side)
    return [hex for hex in hexes if not state.stack(hex, ENEMY[counter.side])]


def _no_step(state: State, unit: UnitNumber, here: Hex, there: Hex) -> Bar:
    """S9.8-c, S9.8-d."""
    side, island = state.kit.units[unit].side, state.kit.island
    if bar := marches.no_ground(state, side, there):
        return bar
    if island.river(here, there) and not island.bridged(here, there, state.index.fallen):
        return "lies across a river with no bridge", "S9.8-d"
    if all(to != there for to, _, _ in marches.steps_for(state, unit)[here]):
        return "is ground that the unit could not move into", "S9.8-c"
    return ("would have to be cleared", "S9.8-c") if control.needs_clearing(state, side, there) else None


def _routes(state: State, unit: UnitNumber) -> dict[Path, Faults]:
    """Every retreat that the unit can make, the shorter first."""
    counter, start, havens = state.kit.units[unit], state.at[unit], _havens(state, unit)

    def exits(here: Hex) -> list[Hex]:
        return [there for there in state.kit.island.neighbours[here] if not _no_step(state, unit, here, there)]

    def faults(path: Path) -> Faults:
        zones = sum(state.bare_zone(hex, counter.side) for hex in path)
        homeward = any(grid.distance(path[-1], haven) < grid.distance(start, haven) for haven in havens)
        return zones, not stacking.fits(state, (unit,), path[-1]), not homeward

    paths: list[Path] = [(hex,) for hex in exits(start)]
    if counter.vehicle:
        paths += [(first, hex) for (first,) in paths for hex in exits(first) if grid.distance(start, hex) == 2]
    return {path: faults(path) for path in paths}


def ways_back(state: State, unit: UnitNumber) -> dict[Hex, Path]:
    """S9.8-c: the hexes in which a retreat may end, each with the hexes that it enters."""
    routes, ways = _routes(state, unit), dict[Hex, Path]()
    least = min(routes.values(), default=None)
    for path, faults in routes.items():
        if faults == least:
            ways.setdefault(path[-1], path)
    return dict(sorted(ways.items()))


def no_way_back(state: State, unit: UnitNumber, place: Place) -> Bar:
    """Why a retreat may not end in a place."""
    start, routes = state.at[unit], _routes(state, unit)
    there = [faults for path, faults in routes.items() if path[-1] == place]
    if not there:
        bar = _no_step(state, unit, start, place) if place in grid.around(start) else None
        return bar or ("is beyond the reach of the retreat", "S9.8-c")
    reasons = (
        ("takes the retreat into an enemy zone that it can avoid", "S9.8-c"),
        ("would be overstacked, which the retreat can avoid", "S9.8-c"),
        ("is toward no friendly base", "2.3-a" if state.kit.units[unit].nation == "ROC" else "2.3-b"),
    )
    compared = zip(reasons, min(there), min(routes.values()), strict=True)
    return next((reason for reason, fault, least in compared if fault != least), None)


def may_hold(state: State, hex: Hex, side: Side) -> str | None:
    """The rule under which defenders may check to stand."""
    island = state.kit.island
    if "fortification" in strengths.works(state, hex):
        return "S9.8-a"
    built = (hex in island.urban or hex in island.cities) and state.owner(hex) == side
    return "S9.8-b" if built or island.terrain[hex] in MOUNTAINS else None


async def retreat(state: State, place: Place, lead: UnitNumber) -> None:
    side, units = ENEMY[state.actor], strengths.defenders(state, place)
    if place <= LAST_AREA or "factory" in strengths.works(state, place):
        state.tell(News("2.5-b" if place > LAST_AREA else "5.1.4.6-b", "no_retreat", side, place=place))
        return
    rule = may_hold(state, place, side)
    if rule and await _stand(state, place, lead if lead in units else strengths.best_lead(state, units), rule):
        return
    for unit in units:
        if path := await _fall_back(state, unit):
            await _take_msus(state, side, place, path)


async def _take_msus(state: State, side: Side, start: Hex, path: Path) -> None:
    """S19.4-d: MSUs go with the first unit whose way they can follow."""
    for msu in state.supply_units(start, side):
        drivable = not any(_no_step(state, msu, *step) for step in pairwise((start, *path)))
        if state.kit.units[msu].type == "msu" and drivable:
            state.tell(Travelled("S19.4-d", "retreat", (msu,), (start, *path)))
            await entering.enter(state, (msu,), *path)


async def _stand(state: State, hex: Hex, lead: UnitNumber, rule: str) -> bool:
    side, prompt = state.kit.units[lead].side, f"Try to hold {state.kit.label(hex)}?"
    options = [Option("stand", "Try to hold", True), Option("retreat", "Retreat", False)]
    if not await ask(side, "stand", rule, prompt, lambda: options, about=lead):
        return False
    return await _check(state, lead, rule, "hold", hex)


async def _check(state: State, unit: UnitNumber, rule: str, table: str, hex: Hex) -> bool:
    """S1.0-b."""
    side, need = state.kit.units[unit].side, stacking.tell_efficiency(state, unit)
    return await dice.against(state, rule, table, side, le, need, units=(unit,), place=hex)


async def _fall_back(state: State, unit: UnitNumber) -> Path:
    """S9.8-e. The hexes that it went through, if it lived."""
    counter, start, ways = state.kit.units[unit], state.at[unit], ways_back(state, unit)
    if not ways:
        state.tell(News("S9.8-e", "trapped", counter.side, (unit,), start))
        losses.eliminate(state, unit, "S9.8-e")
        return ()
    prompt, why = f"Choose where {counter} retreats", about_place(state, lambda place: no_way_back(state, unit, place))
    goal = await ask(counter.side, "retreat", "S9.8-c", prompt, lambda: place_options(state, ways), why, about=unit)
    state.tell(Travelled("S9.8-c", "retreat", (unit,), (start, *ways[goal])))
    state.status[unit] |= RETREATED
    for hex in ways[goal]:
        exposed = counter.gait != "light" and state.bare_zone(hex, counter.side)
        if exposed and not await _check(state, unit, "S9.8-e", "zone", hex):
            losses.lose_step(state, unit, "S9.8-e")
        if not state.in_play(unit):
            return ()
        await entering.enter(state, (unit,), hex)
    return ways[goal]
