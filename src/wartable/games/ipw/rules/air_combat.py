"""14.1 and 14.2: air superiority, air defence and attrition."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.board import grid
from wartable.board.answers import named_hex, refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask, roll
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.events.air import AirBattleJoined, AirFireRolled, Unarmed
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import AirResult, Table
from wartable.games.ipw.rules import intervention, losses
from wartable.games.ipw.rules.questions import Default, about_unit, default, refuse_unit
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import FIRED, FOUGHT, State

TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
ALL_FIRE = default("Fire with the best unit at every hex")


class Shot(NamedTuple):
    unit: UnitNumber
    hex: Hex


def contested(state: State) -> list[Hex]:
    """10.2-g: helicopters are land units, and take no part."""
    ours, theirs = ({state.at[unit] for unit in state.airborne(side)} for side in (state.phasing, ENEMY[state.phasing]))
    return sorted((ours & theirs).difference(state.resolved))


async def fight_for_the_air(state: State) -> bool:
    """14.1: one hex's air battle. 14.1-c: both sides roll before either suffers."""
    for hex in contested(state)[:1]:
        ours, theirs = state.overhead(hex, state.phasing), state.overhead(hex, ENEMY[state.phasing])
        state.resolved += (hex,)
        state.tell(AirBattleJoined("14.1-a", hex, (*ours, *theirs)))
        table, blows = state.kit.tables.air_superiority, []
        for firers, targets in ((ours, theirs), (theirs, ours)):
            rated = tuple((unit, state.face(unit).air_superiority) for unit in firers)
            for unit in firers:
                state.status[unit] |= FOUGHT
            if total := sum(strength for _, strength in rated):
                blows.append((targets, await _fire(state, "14.1-b", hex, rated, targets, table, table.column(total))))
            else:
                state.tell(Unarmed("14.1-b", state.kit.units[firers[0]].side))
        for firers, targets in ((ours, theirs), (theirs, ours)):
            intervention.note_clash(state, [unit for unit in firers if state.face(unit).air_superiority], targets)
        for targets, result in blows:
            _strike_down(state, targets, result)
    return not contested(state)


async def _fire(
    state: State,
    rule: str,
    hex: Hex,
    firers: tuple[tuple[UnitNumber, int], ...],
    targets: Sequence[UnitNumber],
    table: Table[AirResult],
    column: int,
) -> AirResult:
    prompt = f"die against {state.kit.units[targets[0]].side}'s aircraft over {state.kit.label(hex)}"
    dice = await roll(6, rule, f"First {prompt}"), await roll(6, rule, f"Second {prompt}")
    result = table.result(column, sum(dice))
    state.tell(AirFireRolled(rule, hex, firers, tuple(targets), column, dice, result))
    return result


def _strike_down(state: State, targets: Sequence[UnitNumber], result: AirResult) -> None:
    for unit in targets:
        countermeasures = state.kit.units[unit].make.countermeasures
        if countermeasures <= result.eliminates:
            losses.eliminate(state, unit, "14.1-d")
        elif countermeasures <= result.hits:
            losses.hit(state, unit, "14.1-d")


def chances(state: State, table: Table[AirResult], column: int, unit: UnitNumber) -> tuple[float, float]:
    """That two dice in a column break an aircraft, and that they eliminate it."""
    return _chances(table, column, state.kit.units[unit].make.countermeasures, state.broken(unit))


@lru_cache(maxsize=1024)
def _chances(table: Table[AirResult], column: int, countermeasures: int, damaged: bool) -> tuple[float, float]:
    broken = lost = 0.0
    for total, chance in TWO_DICE.items():
        result = table.result(column, total)
        if countermeasures <= result.eliminates or (countermeasures <= result.hits and damaged):
            lost += chance
        elif countermeasures <= result.hits:
            broken += chance
    return broken, lost


def gunner(state: State) -> Side:
    """The side out of turn fires first."""
    return state.phasing if state.step else ENEMY[state.phasing]


def _exposed(state: State) -> list[Hex]:
    return sorted({state.at[unit] for unit in state.airborne(ENEMY[gunner(state)])}.difference(state.resolved))


def shots(state: State) -> list[Shot]:
    """14.2-b to 14.2-e."""
    kit, side = state.kit, gunner(state)
    return [
        Shot(unit, hex)
        for hex in _exposed(state)
        for near in (hex, *kit.theatre.neighbours[hex])
        for unit in state.stack(near, side)
        if kit.units[unit].make.fires_within >= (near != hex)
        and not state.broken(unit)
        and not state.status[unit] & FIRED
    ]


def column_of(state: State, unit: UnitNumber) -> int:
    group = "air_defence" if "air_defence" in state.kit.units[unit].categories else "line"
    return state.kit.tables.air_defence.column(state.face(unit).combat, group)


def best_shot(state: State) -> Shot:
    """The default: whichever adds most harm to what its hex would suffer without it."""
    table, enemy = state.kit.tables.air_defence, ENEMY[gunner(state)]

    def harm(hex: Hex, column: int) -> float:
        each = [chances(state, table, column, unit) for unit in state.overhead(hex, enemy)]
        return sum(broken + 2 * lost for broken, lost in each)

    harms = {shot: harm(shot.hex, column_of(state, shot.unit)) for shot in shots(state)}

    def gain(shot: Shot) -> tuple[float, int]:
        rivals = [harms[other] for other in harms if other.hex == shot.hex and other != shot]
        without = max(rivals) if rivals else harm(shot.hex, table.column(group="others"))
        return harms[shot] - without, -sum(other.unit == shot.unit for other in harms)

    return max(harms, key=gain)


async def defend_or_end(state: State) -> bool:
    """14.2: one shot; or, when a side has done firing, attrition for the aircraft that it left alone."""
    kit, side, table = state.kit, gunner(state), state.kit.tables.air_defence
    choice: Shot | Default | None = None
    if open_shots := shots(state):
        choice = Default() if state.by_default else await _choose_shot(state, open_shots)
    if choice is not None:
        state.by_default = isinstance(choice, Default)
        unit, hex = best_shot(state) if isinstance(choice, Default) else choice
        state.status[unit] |= FIRED
        state.resolved += (hex,)
        firer, targets = ((unit, state.face(unit).combat),), state.overhead(hex, ENEMY[side])
        _strike_down(state, targets, await _fire(state, "14.2-g", hex, firer, targets, table, column_of(state, unit)))
        return False
    for hex in _exposed(state):
        targets, others = state.overhead(hex, ENEMY[side]), kit.tables.air_defence.column(group="others")
        _strike_down(state, targets, await _fire(state, "14.2-f", hex, (), targets, table, others))
    if state.step:
        return True
    state.step, state.resolved, state.by_default = 1, (), False
    return False


async def _choose_shot(state: State, open_shots: list[Shot]) -> Shot | Default | None:
    kit, side = state.kit, gunner(state)

    def choices() -> list[Option[Shot | Default | None]]:
        each = [
            Option(f"fire:{unit.id}:{grid.name(shot.hex)}", f"{unit} fires on {kit.label(shot.hex)}", shot)
            for shot in open_shots
            for unit in [kit.units[shot.unit]]
        ]
        return [ALL_FIRE, *each, END]

    def why(answer: str) -> IllegalAction | None:
        id, _, where = answer.removeprefix("fire:").partition(":")
        hex = named_hex(f"hex:{where}")
        if answer.startswith("fire:") and id in kit.unit_numbers and hex and hex in kit.theatre.ground:
            return _why_no_shot(state, kit.unit_numbers[id], hex)
        hex = named_hex(answer)
        if hex and hex in kit.theatre.ground and hex not in state.at:
            return refuse(f"No enemy aircraft is flying over {kit.label(hex)}", "14.2-b", hex)
        return about_unit(state, side, lambda unit: _why_no_shot(state, unit))(answer)

    prompt = "Fire at the enemy's aircraft: everywhere at once, or choose a hex"
    return await ask(side, "air_defence", "14.2-d", prompt, choices, why)


def _why_no_shot(state: State, unit: UnitNumber, hex: Hex | None = None) -> IllegalAction | None:
    """For a firer, at one hex or at any; or for an enemy unit as a target."""
    kit, side, counter, here = state.kit, gunner(state), state.kit.units[unit], state.at[unit]
    if counter.side != side:
        if hex:
            return refuse_unit(state, unit, f"is not {side}'s to fire", "14.2-a")
        if unit not in state.flying:
            rule = "10.2-f" if "helicopter" in counter.categories else "14.2-b"
            return refuse_unit(state, unit, "is not an aircraft in flight", rule)
        if here in state.resolved:
            return refuse(f"{kit.label(here)} has already been fired on", "14.2-d", here)
        if any(shot.hex == here for shot in shots(state)):
            return None
        return refuse_unit(state, unit, "can be fired on only by a unit in reach that has not fired", "14.2-b")
    if any(shot.unit == unit and hex in (None, shot.hex) for shot in shots(state)):
        return None
    if counter.make.fires_within < 0 or here <= LAST_BOX:
        return refuse_unit(state, unit, "cannot fire at aircraft", "14.2-b")
    rule = "14.2-c" if counter.make.fires_within else "14.2-b"
    if state.broken(unit):
        return refuse_unit(state, unit, "is broken, and cannot fire at aircraft", rule)
    if state.status[unit] & FIRED:
        return refuse_unit(state, unit, "has already fired in this impulse", "14.2-e")
    for near in grid.within(here, counter.make.fires_within).intersection(state.resolved):
        if hex in (None, near):
            return refuse(f"{kit.label(near)} has already been fired on", "14.2-d", near)
    where = "its own hex or the next" if counter.make.fires_within else "its own hex"
    return refuse_unit(state, unit, f"fires only on enemy aircraft in flight over {where}", rule)
