"""14.3: the strike segment, with its targets, the choice of weapon and the roll."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask, roll
from wartable.engine.groups import Chosen, Group, choose_group
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.events.air import StrikeLaunched, StrikeRolled, Weapon, table_of
from wartable.games.ipw.events.turn import SegmentEnded
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.masks import fixed_mask, mask_of, places_in
from wartable.games.ipw.rules import cease_fire, damage, intervention
from wartable.games.ipw.rules.bombing import armed_aircraft, bombarded, bombers, why_not_bombing
from wartable.games.ipw.rules.questions import about_hex, about_unit, refuse_unit, why_barred
from wartable.games.ipw.rules.standoff import (
    in_range,
    launcher,
    launchers,
    launchers_at,
    may_use_special,
    spans,
    why_no_launch,
)
from wartable.games.ipw.rules.strengths import bombing_strength
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import BOMBED, LAUNCHED, State

RULES: dict[Weapon, tuple[str, str]] = {  # for launching, and for the roll
    "strike": ("14.3-g", "14.3-j"),
    "standoff": ("14.3-m", "14.3-q"),
    "special": ("14.3-r", "14.3-u"),
}


class Blow(NamedTuple):
    weapon: Weapon
    firers: tuple[UnitNumber, ...]


class Aim(NamedTuple):
    """A blow, worked out as far as its die."""

    strengths: tuple[tuple[UnitNumber, int], ...]
    column: int
    drm: int
    divisor: int = 1


def targets(state: State) -> list[Hex]:
    """14.3-h, 14.3-i, 14.3-l."""
    side, theatre, firers = state.phasing, state.kit.theatre, launchers(state)
    struck = {*(state.at[unit] for unit in armed_aircraft(state)), *bombarded(state)}.difference(state.resolved)
    if not struck and not firers:
        return []
    hexes = mask_of(struck)
    for unit in firers:
        hexes |= fixed_mask(in_range(state, unit)) & theatre.map_mask[theatre.map_of[state.at[unit]]]
    worthy = theatre.works_mask & ~fixed_mask(state.destroyed) | state.index.held[ENEMY[side]]
    return places_in(hexes & worthy & ~(state.index.held[side] | state.barred_mask(side)))


def aim(state: State, hex: Hex, blow: Blow) -> Aim:
    """The preview and the roll both come from here. 10.1-f: irregulars at home are harder to hit."""
    kit, table = state.kit, table_of(state.kit, blow.weapon)
    divisor = 1 if blow.weapon == "strike" else launcher(state, blow.firers[0]).divisor
    strengths = tuple((unit, bombing_strength(state, unit) // divisor) for unit in blow.firers)
    column = table.column(sum(each for _, each in strengths), "special" if blow.weapon == "special" else "")
    there = [kit.units[unit] for unit in damage.victims(state, hex)]
    elusive = bool(there) and all(unit.irregular and hex in unit.friendly_country for unit in there)
    return Aim(strengths, column, kit.tables.modifiers["irregulars"].drm if elusive else 0, divisor)


async def strike_or_end(state: State) -> bool:
    side, options = state.phasing, state.kit.theatre.options

    def choices() -> list[Option[Hex | cease_fire.Offer | None]]:
        return [*[options[hex] for hex in targets(state)], END]

    choice = await ask(
        side,
        "strike",
        "14.3-g",
        "Choose a hex to strike. Aircraft that do not strike can support an attack on their hex",
        choices,
        cease_fire.explained(state, side, about_hex(state, lambda hex: _why_no_strike(state, hex), "12.2-p")),
        free_form=cease_fire.offer(state, side),
        skipped=f"{side} has nothing more to strike.",
    )
    if isinstance(choice, cease_fire.Offer):
        await cease_fire.propose(state, side)
    elif choice is None:
        state.tell(SegmentEnded("2.0-d", side, "strike"))
    else:
        await _deliver(state, choice, await _choose_blow(state, choice))
    return choice is None


def _why_no_strike(state: State, hex: Hex) -> IllegalAction | None:
    kit, side, label = state.kit, state.phasing, state.kit.label(hex)
    if hex in targets(state):
        return None
    if state.stack(hex, side):
        return refuse(f"{label} holds your own land units", "14.3-l", hex)
    if kit.task_force is not None and state.at[kit.task_force] == hex:
        return refuse("The Task Force cannot be attacked", "17.0-d", hex)
    if not state.stack(hex, ENEMY[side]) and not damage.has_works(state, hex):
        return refuse(f"{label} holds nothing to strike", "14.3-h", hex)
    if refusal := why_barred(state, side, hex):
        return refusal
    if hex in state.resolved:
        return refuse(f"{label} has already been struck in this impulse", "14.3-i", hex)
    if over := state.overhead(hex, side):
        return why_not_bombing(state, over[0], hex)
    fleet = kit.task_force
    if fleet is not None and kit.units[fleet].side == side and state.at[fleet] in kit.theatre.neighbours[hex]:
        return why_not_bombing(state, fleet, hex)
    armed = [unit for unit in kit.forces[side] if kit.units[unit].standoff and state.at[unit] > LAST_BOX]
    armed = [unit for unit in armed if unit in state.flying or not kit.units[unit].aircraft]
    for unit in armed:
        if spans(state, unit, hex):
            return why_no_launch(state, unit, hex, special=False)
    if armed:
        return refuse(f"Nothing of yours is over {label} or in range", "14.3-p", hex)
    return refuse(f"None of your aircraft is over {label}", "14.3-g", hex)


async def _choose_blow(state: State, hex: Hex) -> Blow:
    units = state.kit.units
    members = [] if hex in state.resolved else sorted(bombers(state, hex))

    def commits(chosen: Chosen) -> list[Option[Blow]]:
        firers = launchers_at(state, hex)
        return [
            *([Option("strike", "Strike", Blow("strike", chosen))] if chosen else []),
            *_singly(state, "standoff", "Stand-off fire", [unit for unit in firers if units[unit].standoff]),
            *_singly(state, "special", "Special weapons", [unit for unit in firers if may_use_special(state, unit)]),
        ]

    def why(answer: str) -> IllegalAction | None:
        weapon, _, id = answer.partition(":")
        if weapon == "strike" and hex in state.resolved:
            return refuse(f"{state.kit.label(hex)} has already been struck in this impulse", "14.3-i", hex)
        if weapon == "strike" and not members:
            return refuse(f"Nothing of yours over {state.kit.label(hex)} can still strike it", "14.3-g", hex)
        if weapon in ("standoff", "special") and id in state.kit.unit_numbers:
            return why_no_launch(state, state.kit.unit_numbers[id], hex, weapon == "special")
        return about_unit(state, state.phasing, why_not_in_it)(answer)

    def why_not_in_it(unit: UnitNumber) -> IllegalAction | None:
        return why_not_bombing(state, unit, hex) or (None if unit in members else why("strike"))

    blow, _ = await choose_group(
        state.phasing,
        "weapon",
        "14.3-a",
        f"Choose how to hit {state.kit.label(hex)}",
        Group(hex, {unit: units[unit].id for unit in members}, tuple(members)),
        commits,
        lambda chosen, unit: (
            None if len(chosen) > 1 else refuse_unit(state, unit, "is the last in the strike", "14.3-j")
        ),
        why,
    )
    return blow


def _singly(state: State, weapon: Weapon, words: str, firers: Sequence[UnitNumber]) -> list[Option[Blow]]:
    units = state.kit.units
    return [Option(f"{weapon}:{units[unit].id}", f"{words} by {units[unit]}", Blow(weapon, (unit,))) for unit in firers]


async def _deliver(state: State, hex: Hex, blow: Blow) -> None:
    """14.3-b: the firers risk nothing. 14.3-o: only a strike closes the hex to another."""
    (launching, rolling), aimed = RULES[blow.weapon], aim(state, hex, blow)
    if blow.firers == (state.kit.task_force,) and blow.weapon != "special":
        launching = "17.2-a" if blow.weapon == "strike" else "17.3-a"
    state.tell(StrikeLaunched(launching, hex, *blow))
    for unit in blow.firers:
        state.status[unit] |= BOMBED if blow.weapon == "strike" or state.kit.units[unit].aircraft else LAUNCHED
    if blow.weapon == "strike":
        state.resolved += (hex,)
    elif blow.weapon == "special":
        damage.pay_for_special(state)
    die = await roll(6, rolling, f"The attack on {state.kit.label(hex)}")
    result = table_of(state.kit, blow.weapon).result(aimed.column, die + aimed.drm)
    state.tell(
        StrikeRolled(rolling, hex, blow.weapon, aimed.strengths, aimed.column, die, aimed.drm, result, aimed.divisor)
    )
    intervention.note_clash(state, blow.firers, damage.victims(state, hex))
    await damage.inflict(state, hex, result)
