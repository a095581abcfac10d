"""S9.8: retreats."""

from operator import le

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import access, control, dice, entering, losses, marches, stacking, strengths
from wartable.games.taiwan.rules.questions import choose_place
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import RETREATED, State

Path = tuple[Hex, ...]


def dangerous(state: State, side: Side, hex: Hex) -> bool:
    """S8.2-c: an enemy zone that no friendly unit cancels."""
    return state.in_enemy_zone(hex, side) and not state.stack(hex, side)


def _havens(state: State, unit: UnitNumber) -> list[Hex]:
    """2.3-a, 2.3-b."""
    counter, island = state.kit.units[unit], state.kit.island
    if counter.nation == "ROC":
        hexes = [hex for hex in island.clearable & island.in_play if state.owner(hex) == counter.side]
    else:
        hexes = [*access.ports(state, counter.side), *access.beachheads(state, counter.side)]
    return [hex for hex in hexes if hex != state.at[unit] and not state.stack(hex, ENEMY[counter.side])]


def ways_back(state: State, unit: UnitNumber) -> dict[Hex, Path]:
    """S9.8-c, S9.8-d: the hexes in which a retreat may end, each with the hexes that it enters."""
    counter, island, start = state.kit.units[unit], state.kit.island, state.at[unit]
    side, steps, havens = counter.side, marches.steps_for(state, unit), _havens(state, unit)

    def exits(here: Hex) -> list[Hex]:
        return [
            there
            for there, _, _ in steps[here]
            if not state.stack(there, ENEMY[side])
            and not control.needs_clearing(state, side, there)
            and (island.bridged(here, there) or not island.river(here, there))
        ]

    def gap(hex: Hex) -> int:
        return min((grid.distance(hex, haven) for haven in havens), default=0)

    def faults(path: Path) -> tuple[int, bool, bool]:
        zones = sum(dangerous(state, side, hex) for hex in path)
        return zones, not stacking.fits(state, (unit,), path[-1]), gap(path[-1]) >= gap(start)

    paths: list[Path] = [(hex,) for hex in exits(start)]
    if counter.vehicle:
        paths += [(first, hex) for (first,) in paths for hex in exits(first) if grid.distance(start, hex) == 2]
    least = min(map(faults, paths), default=None)
    return dict(sorted({path[-1]: path for path in reversed(paths) if faults(path) == least}.items()))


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
    if rule := may_hold(state, place, side):
        leader = lead if lead in units else strengths.best_lead(state, units)
        options = [Option("stand", "Try to hold", True), Option("retreat", "Retreat", False)]
        prompt, need = f"Try to hold {state.kit.label(place)}?", stacking.efficiency(state, leader)
        if await ask(side, "stand", rule, prompt, lambda: options, about=leader) and await dice.against(
            state, rule, "hold", side, le, need, units=(leader,), place=place
        ):
            return
    for unit in units:
        await _fall_back(state, unit)


async def _fall_back(state: State, unit: UnitNumber) -> None:
    """S9.8-e."""
    counter, start, ways = state.kit.units[unit], state.at[unit], ways_back(state, unit)
    if not ways:
        state.tell(News("S9.8-e", "trapped", counter.side, (unit,), start))
        losses.eliminate(state, unit, "S9.8-e")
        return
    otherwise = (
        "is not open to the retreat, which must avoid enemy zones, then overstacking, and go toward its own side"
    )
    goal = await choose_place(state, unit, "retreat", "S9.8-c", f"Choose where {counter} retreats", [*ways], otherwise)
    state.tell(Travelled("S9.8-c", "retreat", (unit,), (start, *ways[goal])))
    state.status[unit] |= RETREATED
    for hex in ways[goal]:
        if counter.gait != "light" and dangerous(state, counter.side, hex):
            need = stacking.efficiency(state, unit)
            if not await dice.against(state, "S9.8-e", "zone", counter.side, le, need, units=(unit,), place=hex):
                losses.lose_step(state, unit, "S9.8-e")
        if state.in_play(unit):
            await entering.enter(state, (unit,), hex)
