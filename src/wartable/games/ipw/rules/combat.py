"""8.0 and 10.4: the land combat segment."""

from __future__ import annotations

from functools import lru_cache

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.engine.decisions import END, Option, ask, roll
from wartable.engine.groups import Chosen, Group, choose_group
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.events.combat import Attacked, BattleRolled, SupportWithheld
from wartable.games.ipw.events.turn import SegmentEnded
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.going import Damage, step
from wartable.games.ipw.kit.masks import places_in
from wartable.games.ipw.kit.tables import CRT_NAMES, Crt
from wartable.games.ipw.kit.terrain import Gait
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.rules import (
    assaults,
    bombing,
    cease_fire,
    impulses,
    intervention,
    results,
    stacking,
    strengths,
)
from wartable.games.ipw.rules.questions import about_hex, about_unit, refuse_unit, why_barred
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import ATTACKED, BOMBED, Battle, State, Tally


def able(state: State, unit: UnitNumber) -> bool:
    return state.face(unit).may_attack and not state.status[unit] & ATTACKED and impulses.may_fight(state, unit)


def can_reach(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """8.3-a to 8.3-c, 10.2-i, for an adjacent hex. Interdiction slows a route but leaves it there."""
    counter, theatre = state.kit.units[unit], state.kit.theatre
    if "helicopter" in counter.categories and _has_aircraft(state, hex):
        return False
    return _passable(theatre, counter.make.gait, state.at[unit], hex, state.destroyed)


@lru_cache(maxsize=8192)
def _passable(theatre: Theatre, gait: Gait, start: Hex, hex: Hex, destroyed: tuple[Hex, ...]) -> bool:
    return hex not in theatre.sea and step(theatre, gait, start, hex, Damage(destroyed=destroyed)) is not None


def _has_aircraft(state: State, hex: Hex) -> bool:
    return any(state.at[unit] == hex for unit in state.kit.aircraft[ENEMY[state.phasing]])


def targets_of(state: State, unit: UnitNumber) -> list[Hex]:
    here, hazards = state.at[unit], state.index.hazards[state.phasing]
    near = [hex for hex in state.kit.theatre.neighbours[here] if hazards[hex] >= BLOCKED] if here > LAST_BOX else ()
    if not near or not able(state, unit):
        return []
    barred = state.barred(state.phasing)
    return [hex for hex in near if hex not in state.resolved and hex not in barred and can_reach(state, unit, hex)]


def targets(state: State) -> list[Hex]:
    side, stacks, neighbours = state.phasing, state.index.stacks, state.kit.theatre.neighbours
    ours, barred = state.index.hazards[ENEMY[side]], state.barred(side)

    def assailable(hex: Hex) -> bool:
        for near in neighbours[hex]:
            if ours[near] >= BLOCKED:
                for unit in stacks[near]:
                    if able(state, unit) and can_reach(state, unit, hex):
                        return True
        return False

    front = places_in(state.facing(ENEMY[side]))
    return [hex for hex in front if hex not in state.resolved and hex not in barred and assailable(hex)]


def attackers_for(state: State, hex: Hex) -> list[UnitNumber]:
    """The land units that can attack a hex, then the aircraft and the Task Force that can support them."""
    beside = sorted(unit for near in state.kit.theatre.neighbours[hex] for unit in state.stack(near, state.phasing))
    support = [unit for unit in bombing.bombers(state, hex) if strengths.gives_support(state, unit)]
    if not state.stack(hex, ENEMY[state.phasing]) or hex in state.resolved or hex in state.barred(state.phasing):
        return support
    return [*[unit for unit in beside if able(state, unit) and can_reach(state, unit, hex)], *support]


def bound_to_assault(state: State) -> list[UnitNumber]:
    """10.4-d."""
    return [unit for unit in assaults.afloat(state) if targets_of(state, unit)]


async def attack_or_end(state: State) -> bool:
    side, options = state.phasing, state.kit.theatre.options

    def choices() -> list[Option[Hex | cease_fire.Offer | None]]:
        return [*[options[hex] for hex in targets(state)], *([] if bound_to_assault(state) else [END])]

    def why(answer: str) -> IllegalAction | None:
        if answer == END.id:
            return refuse_unit(state, bound_to_assault(state)[0], "is at sea, and must attack the coast", "10.4-d")
        unit = state.kit.unit_named(answer)
        if unit is not None and state.kit.units[unit].side == side and (refusal := why_not_attacking(state, unit)):
            return refusal
        return about_hex(state, lambda hex: _why_no_attack(state, hex), "12.2-p")(answer)

    choice = await ask(
        side,
        "attack",
        "8.0-a",
        "Choose a hex to attack",
        choices,
        cease_fire.explained(state, side, why),
        free_form=cease_fire.offer(state, side),
        confirm=bool(bound_to_assault(state)),
        skipped=f"{side} has no {'more attacks' if state.resolved else 'attack'} to make.",
    )
    if isinstance(choice, cease_fire.Offer):
        await cease_fire.propose(state, side)
    elif choice is None:
        await assaults.leave_the_sea(state)
        state.tell(SegmentEnded("2.0-c", side, "combat"))
    else:
        await _attack(state, choice)
    return choice is None


def _why_no_attack(state: State, hex: Hex) -> IllegalAction | None:
    kit, side, label = state.kit, state.phasing, state.kit.label(hex)
    if not state.stack(hex, ENEMY[side]):
        if kit.task_force is not None and state.at[kit.task_force] == hex:
            return refuse("The Task Force cannot be attacked", "17.0-d", hex)
        return refuse(f"{label} holds no enemy land unit", "8.0-a", hex)
    if hex in state.resolved:
        return refuse(f"{label} has already been attacked in this segment", "8.1-d", hex)
    beside = [unit for near in kit.theatre.neighbours[hex] for unit in state.stack(near, side)]
    if not beside:
        return refuse(f"No unit of yours is next to {label}", "7.5-b", hex)
    return why_barred(state, side, hex) or why_not_attacking(state, max(beside, key=lambda u: able(state, u)), hex)


def why_not_attacking(state: State, unit: UnitNumber, hex: Hex | None = None) -> IllegalAction | None:
    counter = state.kit.units[unit]
    if refusal := impulses.why_no_fight(state, unit):
        return refusal
    if not counter.land:
        if hex and unit in bombing.bombers(state, hex) and not strengths.gives_support(state, unit):
            return refuse_unit(state, unit, "is a strategic bomber, and gives no close support", "14.3-f")
        return bombing.why_not_bombing(state, unit, hex) if hex else None
    if not state.face(unit).may_attack:
        return refuse_unit(state, unit, "has its strength in brackets, and only defends", "1.4-b")
    if state.status[unit] & ATTACKED:
        return refuse_unit(state, unit, "has already attacked in this impulse", "8.0-a")
    if hex is None or (hex in state.kit.theatre.neighbours[state.at[unit]] and can_reach(state, unit, hex)):
        return None
    if hex not in state.kit.theatre.neighbours[state.at[unit]]:
        return refuse_unit(state, unit, f"is not next to {state.kit.label(hex)}", "8.1-a")
    if "helicopter" in counter.categories and _has_aircraft(state, hex):
        return refuse_unit(
            state, unit, "is a helicopter unit, and cannot attack where there are enemy aircraft", "10.2-i"
        )
    return refuse_unit(state, unit, f"could not enter {state.kit.label(hex)} from there, so cannot attack it", "8.3-a")


async def _choose_attackers(state: State, hex: Hex) -> tuple[Crt, Chosen]:
    """7.5-a, 8.1-b: no zone and no stack obliges a unit to join."""
    units, members = state.kit.units, attackers_for(state, hex)

    def commits(chosen: Chosen) -> list[Option[Crt]]:
        tables = strengths.open_tables(state, chosen)
        return [
            Option("attack", "Attack", crt)
            if len(tables) == 1
            else Option(f"attack:{crt}" if n else "attack", f"Attack on the {CRT_NAMES[crt].lower()} table", crt)
            for n, crt in enumerate(tables)
        ]

    def needed(chosen: Chosen, unit: UnitNumber) -> IllegalAction | None:
        if unit in assaults.afloat(state) and targets_of(state, unit) == [hex]:
            return refuse_unit(state, unit, "is at sea with no other hex to attack, so it must join", "10.4-d")
        if [each for each in chosen if units[each].land] == [unit]:
            return refuse_unit(state, unit, "is the last land unit in the attack", "8.0-a")
        return None

    return await choose_group(
        state.phasing,
        "attackers",
        "8.1-a",
        f"Choose who attacks {state.kit.label(hex)}",
        Group(hex, {unit: units[unit].id for unit in members}, tuple(sorted(members))),
        commits,
        needed,
        about_unit(state, state.phasing, lambda unit: why_not_attacking(state, unit, hex)),
    )


async def _support_or_withhold(state: State, supported: Tally, unsupported: Tally) -> Tally:
    """14.3-c: the defender is asked only when support has a price, which is the risk of a world war."""
    side = ENEMY[state.phasing]
    options = [Option("support", "Give support", supported), Option("withhold", "Hold the aircraft back", unsupported)]
    prompt = f"Support {state.kit.label(supported.hex)} against the other superpower?"
    tally = await ask(side, "support", "14.3-c", prompt, lambda: options, about=supported.hex)
    if tally == unsupported:
        state.tell(SupportWithheld("14.3-c", side))
    return tally


async def _attack(state: State, hex: Hex) -> None:
    """8.2: choose the units, total them, roll, and apply the result.

    8.2-a: all of it is one act. 1.5-a: the modified die may pass 6.
    """
    kit, side = state.kit, state.phasing
    origins = sorted({state.at[unit] for unit in attackers_for(state, hex) if kit.units[unit].land})
    for origin in origins:
        await stacking.settle_excess(state, origin)
    crt, attackers = await _choose_attackers(state, hex)
    state.tell(Attacked("8.1-a", side, hex, attackers))
    state.resolved += (hex,)
    for unit in attackers:
        state.status[unit] |= ATTACKED if kit.units[unit].land else BOMBED
    await stacking.settle_excess(state, hex)
    tally = strengths.tally(state, hex, attackers, crt)
    if aircraft := strengths.provocative(state, hex, attackers):
        tally = await _support_or_withhold(state, tally, strengths.tally(state, hex, attackers, crt, aircraft))
    state.battle = Battle(tally)
    die = await roll(6, "8.2-j", f"The attack on {kit.label(hex)}")
    state.battle = Battle(tally, die)
    result = kit.tables.crts[crt].result(tally.column, die + tally.drm)
    state.tell(BattleRolled("8.2-j", side, tally, die, *result))
    intervention.note_clash(state, attackers, [share.unit for share in tally.defence])
    on_land = [unit for unit in attackers if kit.units[unit].land]
    await results.apply(state, state.index.stacks[hex], result.defender)
    await results.apply(state, on_land, result.attacker)
    cleared = not state.stack(hex, ENEMY[side])
    if cleared:
        await results.advance(state, on_land, hex)
    assaults.end_assault(state, on_land, cleared)
    for place in (hex, *origins):
        stacking.release_excess(state, place)
    state.battle = None
