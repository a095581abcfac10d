"""9.0 and 15.0: the logistics phase."""

from __future__ import annotations

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask, roll
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.events.logistics import AllSupplied, InterdictionLifted, Readied, RecoveryRolled, StillCutOff
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import impulses, intervention, losses
from wartable.games.ipw.rules.questions import Default, about_hex, default
from wartable.games.ipw.rules.supply import Supply
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import COMPLETE, State

LIFT_OURS = default("Lift those on your own ground")


async def administer_or_end(state: State) -> bool:
    """9.0-a: administration, supply, recovery.

    9.0-b: supply is tested here alone. 9.2-h, 9.2-n: a broken unit that is cut off stays as it is, and any other rolls
    to recover.
    """
    if not state.step:
        state.step = 1
        await intervention.risk_world_war(state)
        if not state.result:
            _ready_units(state)
        return False
    if liftable(state) and not await _lift(state):
        return False
    supply, side = Supply(state), state.phasing
    units = [unit for unit in state.kit.forces[side] if impulses.in_play(state, unit)]
    cut_off = [unit for unit in units if not supply.has(unit)]
    resting = [unit for unit in units if state.broken(unit) and unit not in cut_off]
    for unit in cut_off:
        flies = state.kit.units[unit].aircraft
        if state.broken(unit):
            state.tell(StillCutOff("15.0-b" if flies else "9.2-i", unit, state.at[unit]))
        losses.break_down(state, unit, "15.0-b" if flies else "9.2-g")
    if not cut_off:
        state.tell(AllSupplied("9.2-g", side))
    for unit in resting:
        await _recover(state, unit)
    return True


def _ready_units(state: State) -> None:
    if units := tuple(unit for unit in state.kit.forces[state.phasing] if state.status[unit] & COMPLETE):
        state.clear_status(COMPLETE, state.phasing)
        state.tell(Readied("9.1-a", state.phasing, units))


def liftable(state: State) -> list[Hex]:
    """9.1-b."""
    if not state.interdicted:
        return []
    kit, side, supply = state.kit, state.phasing, Supply(state)
    networks = [supply.network(nation) for nation in dict.fromkeys(kit.units[n].supplier for n in kit.armies[side])]
    unheld = [hex for hex in state.interdicted if not state.stack(hex, ENEMY[side])]
    return [hex for hex in unheld if any(network.would_reach(hex) for network in networks)]


def on_our_ground(state: State) -> list[Hex]:
    """The default: the markers that can be lifted in the side's own country or under its units."""
    side = state.phasing
    return [hex for hex in liftable(state) if hex in state.kit.theatre.home[side] or state.stack(hex, side)]


async def _lift(state: State) -> bool:
    """True when the side has done."""
    side, options = state.phasing, state.kit.theatre.options

    def choices() -> list[Option[Hex | Default | None]]:
        return [*([LIFT_OURS] if on_our_ground(state) else []), *[options[hex] for hex in liftable(state)], END]

    def why(hex: Hex) -> IllegalAction:
        label = state.kit.label(hex)
        if hex in state.destroyed:
            return refuse("Target Destroyed is never removed", "5.3-h", hex)
        if hex not in state.interdicted:
            return refuse(f"{label} is not interdicted", "9.1-b", hex)
        reason = "is held by the enemy" if state.stack(hex, ENEMY[side]) else "has no supply line"
        return refuse(f"{label} {reason}", "9.1-b", hex)

    prompt = "Choose an Interdiction marker to lift"
    choice = await ask(side, "lift", "9.1-b", prompt, choices, about_hex(state, why, "9.1-b"))
    if isinstance(choice, Default):
        while hexes := on_our_ground(state):
            _lift_one(state, hexes[0])
    elif choice is not None:
        _lift_one(state, choice)
    return not isinstance(choice, int)


def _lift_one(state: State, hex: Hex) -> None:
    state.interdicted = tuple(other for other in state.interdicted if other != hex)
    state.tell(InterdictionLifted("9.1-b", state.phasing, hex))


def recovery_modifier(state: State, unit: UnitNumber) -> int:
    """9.3-b, 15.0-d."""
    if state.at[unit] <= LAST_BOX:
        return 0
    terrain = state.kit.theatre.terrain[state.at[unit]]
    return terrain.air_recovery if state.kit.units[unit].aircraft else terrain.land_recovery


async def _recover(state: State, unit: UnitNumber) -> None:
    counter, drm = state.kit.units[unit], recovery_modifier(state, unit)
    rule = "15.0-c" if counter.aircraft else "9.3-a"
    die = await roll(6, rule, f"Recovery of {counter}")
    state.tell(RecoveryRolled(rule, unit, state.at[unit], die, drm))
    if die + drm <= counter.stamina:
        state.turn_over(unit)
