"""8.1.3 and 8.2.4: the die and its result."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.board.answers import refuse
from wartable.engine.decisions import ask, roll
from wartable.games.showdown.events.combat import Resolved
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import RULES, Code
from wartable.games.showdown.rules import strengths
from wartable.games.showdown.rules.advance import advance, explain_no_advance
from wartable.games.showdown.rules.losses import eliminate, lose_step
from wartable.games.showdown.rules.questions import about_unit
from wartable.games.showdown.rules.retreat import retreat_or_stand
from wartable.games.showdown.rules.support import current, through
from wartable.games.showdown.sides import ENEMY
from wartable.games.showdown.state import State, TemporaryBridge


async def resolve(state: State) -> Code:
    """8.2.1-f to 8.2.1-h, 8.1.2: totals, differential, column, die.

    7.2-d, 7.2-e, 8.2-h: ratings and markers count whole. 8.2.3-c: a fortification leaves the defender's markers alone.
    11.0-d: a SAM defends as any unit does.
    8.1.2-b: in a bombardment the defender has placed none.
    """
    combat, kit = current(state), state.kit
    hex, ground = combat.hex, bool(combat.attackers)
    units = tuple([(unit, state.face(unit).attack) for unit in combat.attackers])
    support = tuple([(id, strengths.attacking_value(state, id, hex)) for id in through(combat, state.phasing)])
    defense = strengths.defense(state, combat.defender)
    counter_support = through(combat, ENEMY[state.phasing])
    attack_total = sum([value for _, value in (*units, *support)])
    defense_total = defense + sum(map(kit.markers.values.__getitem__, counter_support))
    row = strengths.terrain_row(state, hex, combat.attackers)
    column = kit.table.column(row.id, attack_total - defense_total)
    rule = "8.2.1-h" if ground else "8.1.2-d"
    die = await roll(6, rule, f"The {'attack on' if ground else 'bombardment of'} {kit.map.label(hex)}")
    code = kit.table.result(column, die)
    effect = code if ground else strengths.bombardment_effect(state, hex, code)
    state.combat = replace(current(state), die=die, result=code)
    state.tell(
        Resolved(
            rule,
            side=state.phasing,
            hex=hex,
            attackers=units,
            support=support,
            attack=attack_total,
            defender=combat.defender,
            strength=defense,
            counter_support=counter_support,
            defense=defense_total,
            row=row,
            column=column,
            die=die,
            result=code,
            applies=effect == code,
        )
    )
    return effect


async def apply_result(state: State, code: Code) -> list[TemporaryBridge]:
    """8.2.4-a to 8.2.4-k, in a bombardment too (8.1.3-c). 8.5-g: an advance follows the retreat at once.

    Returns the temporary bridges that an advance crossed.
    """
    combat, rule = current(state), RULES[code]
    if code == "De":
        eliminate(state, combat.defender, rule)
    elif code in ("D2", "D3"):
        path = await retreat_or_stand(state, combat.defender, int(code[1]), rule)
        if combat.attackers:
            return await advance(state, combat.attackers, path)
    elif code == "Ex":
        lose_step(state, combat.defender, rule)
        await _take_loss(state, combat.attackers, rule)
    elif code == "(A)" and combat.attackers:
        await _take_loss(state, combat.attackers, rule)
    elif code == "(A)":
        await _take_loss(state, state.beside(combat.hex, state.phasing), "8.1.3-b")
    elif code == "Ae":
        for unit in combat.attackers:
            eliminate(state, unit, rule)
    elif code != "NE":
        await _retreat_attackers(state, list(combat.attackers), int(code[1]), rule)
    explain_no_advance(state)
    return []


async def _take_loss(state: State, units: Sequence[UnitNumber], rule: str) -> None:
    prompt = "Choose the unit that loses a step" + (" to friendly fire" if rule == "8.1.3-b" else "")
    lose_step(state, await _choose_among(state, units, "loss", "8.2.4-i", prompt), rule)


async def _retreat_attackers(state: State, units: list[UnitNumber], hexes: int, rule: str) -> None:
    while units:
        unit = await _choose_among(
            state, units, "retreat_order", "8.3-a", "Choose the attacker that retreats or stands next"
        )
        units = [other for other in units if other != unit]
        await retreat_or_stand(state, unit, hexes, rule)


async def _choose_among(state: State, units: Sequence[UnitNumber], kind: str, rule: str, prompt: str) -> UnitNumber:
    among = ", ".join(state.kit.ids(list(units)))
    return await ask(
        state.phasing,
        kind,
        rule,
        prompt,
        lambda: [state.kit.unit_options[unit] for unit in units],
        about_unit(state, lambda unit: refuse(f"This result falls on {among}, not on {state.id(unit)}", rule)),
    )
