"""S9.9, S8.5.8-e: what the attackers do once the fight is over."""

from __future__ import annotations

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import control, entering, landings, losses, marches, stacking, strengths
from wartable.games.taiwan.rules.questions import Bar, about_place, as_many_as_fit, choose_party, party, place_options
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State, Units

HALT: Option[None] = Option("stop", "Go no farther", None)


async def follow_up(state: State, hex: Hex, attackers: Units, afloat: Units) -> None:
    if not strengths.defenders(state, hex):
        if afloat:
            await landings.land(state, afloat, hex, "S8.5.8-e")
        await _advance(state, hex, attackers)
    elif afloat:
        state.tell(News("S8.5.8-e", "thrown_back", state.actor, afloat, hex))
        for unit in afloat:
            del state.assaults[unit]
        await losses.lose_steps(state, afloat, 1, "S8.5.8-e", evenly=True)


def _ways_on(state: State, unit: UnitNumber) -> list[Hex]:
    steps = marches.steps_for(state, unit).get(state.at[unit], ())
    free = [there for there, _, _ in steps if not state.stack(there, ENEMY[state.actor])]
    return [hex for hex in free if stacking.fits(state, (unit,), hex)]


async def _advance(state: State, hex: Hex, attackers: Units) -> None:
    kit, side = state.kit, state.actor
    members = [unit for unit in attackers if hex in _ways_on(state, unit)]
    if not members:
        return

    def bar(units: Units) -> Bar:
        crowded = stacking.crowding(state, units, hex)
        return crowded and (f"{kit.label(hex)} {crowded[0]}", crowded[1])

    strongest = sorted(members, key=lambda unit: -state.face(unit).defence / state.face(unit).stack)
    advancing, units = await choose_party(
        state,
        side,
        "advance",
        "S9.9-a",
        f"Choose who advances into {kit.label(hex)}",
        party(state, hex, members, as_many_as_fit(strongest, bar)),
        lambda _: [Option("advance", "Advance", True), Option("stay", "Stay", False)],
        bar,
        lambda _: ("did not attack, or cannot enter the hex", "S9.9-a"),
    )
    open_ground = kit.island.terrain[hex] in ("flat", "rough") and not control.needs_clearing(state, side, hex)
    origins = {unit: state.at[unit] for unit in units if advancing}
    for unit, origin in origins.items():
        state.tell(Travelled("S9.9-a", "advance", (unit,), (origin, hex)))
        await entering.enter(state, (unit,), hex)
    for unit, origin in origins.items():
        if kit.units[unit].vehicle and open_ground and not state.stormy() and not kit.island.river(origin, hex):
            await _go_farther(state, unit, origin)


async def _go_farther(state: State, unit: UnitNumber, origin: Hex) -> None:
    here, hexes = state.at[unit], [hex for hex in _ways_on(state, unit) if hex != origin]

    def options() -> list[Option[Hex | None]]:
        return [HALT, *place_options(state, hexes)]

    def bar(place: Place) -> Bar:
        if place in hexes:
            return None
        found = None
        if place in grid.around(here):
            found = marches.no_ground(state, state.actor, place) or stacking.crowding(state, (unit,), place)
        return found or ("is not a hex farther on that it can enter", "S9.9-a")

    why = about_place(state, bar)
    prompt = f"{state.kit.units[unit]} may advance one hex more"
    if goal := await ask(state.actor, "exploit", "S9.9-a", prompt, options, why, about=unit):
        state.tell(Travelled("S9.9-a", "advance", (unit,), (here, goal)))
        await entering.enter(state, (unit,), goal)
