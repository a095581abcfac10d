"""The questions of land combat, air defence and strikes, laid on the board."""

from wartable.board import answers, grid
from wartable.engine.groups import lay_out_group
from wartable.engine.layout import each
from wartable.engine.views import Prompt
from wartable.engine.wording import count, faces
from wartable.games.ipw.events.wording import named
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import air_combat, bombing, combat, damage, results, standoff, strengths, strikes
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import State
from wartable.games.ipw.view import odds
from wartable.games.ipw.view.counters import printed
from wartable.games.ipw.view.moves import Asked, crowding, focus, stacking_warning, supply_warning, warn


def _group(state: State, decision: Asked, shown: Prompt) -> tuple[int, tuple[UnitNumber, ...]]:
    units = state.kit.units
    group = lay_out_group(decision, shown, lambda unit: f"{units[unit].name} {printed(units[unit], state.face(unit))}")
    shown.hex = grid.name(group.subject)
    return group.subject, group.chosen


def attack(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.supply_check = "hex", True
    for hex, choice in each(decision, shown):
        if choice.hex:
            attackers = combat.attackers_for(state, hex)
            choice.odds = odds.of_attack(state, hex, attackers, strengths.open_tables(state, attackers)[0])
            choice.note = "With everything that can join. You choose the units next."
    waiting = [unit for unit in state.airborne(state.phasing) if unit in bombing.bombers(state, state.at[unit])]
    unused = [unit for unit in waiting if state.at[unit] in combat.targets(state)]
    idle = f"{named(state.kit, unused)} flew to a hex that you can still attack." if unused else ""
    warn(shown, idle, stacking_warning(state, state.phasing), supply_warning(state) if state.resolved else "")


def attackers(state: State, decision: Asked, shown: Prompt) -> None:
    hex, chosen = _group(state, decision, shown)
    shown.tentative = True
    for crt, choice in each(decision, shown):
        if choice.id.startswith("attack"):
            choice.odds = odds.of_attack(state, hex, chosen, crt)


def excess(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.hex = "unit", grid.name(decision.about)

    def strength(unit: UnitNumber) -> int:
        face = state.face(unit)
        return face.combat + face.strike + face.air_superiority

    shown.suggested = min(decision.options, key=lambda option: strength(option.value)).id


def support(state: State, decision: Asked, shown: Prompt) -> None:
    shown.hex = grid.name(decision.about)
    for tally, choice in each(decision, shown):
        choice.odds = odds.of_tally(state, tally)
    shown.choices[0].note = "The superpowers would clash, which risks a world war (16.1-g)."


def stand(state: State, decision: Asked, shown: Prompt) -> None:
    kit, units = state.kit, decision.about
    risks = [
        f"{kit.units[unit]} is {'eliminated' if state.broken(unit) else 'broken'} "
        f"on {faces(kit.units[unit].stamina + 1, 6)}."
        for unit in units
    ]
    trapped = [unit for unit in units if not results.exits(state, unit)]
    zoned = [
        unit
        for unit in units
        if unit not in trapped and all(results.must_roll(state, unit, hex) for hex in results.exits(state, unit))
    ]
    notes = [f"Eliminated, with no way out (8.4-a): {named(kit, trapped)}."] * bool(trapped)
    notes += [f"Every exit is in an enemy zone, and needs a roll (7.5-d), for {named(kit, zoned)}."] * bool(zoned)
    shown.choices[0].note = " ".join(risks)
    shown.choices[1].note = " ".join(notes) or "No roll is needed, but the attacker may advance (8.4-d)."


def retreat(state: State, decision: Asked, shown: Prompt) -> None:
    kit, unit, companions = state.kit, decision.about.unit, decision.about.companions
    focus(state, shown, unit)
    shown.companions, stamina = kit.ids(companions), kit.units[unit].stamina
    for hex, choice in each(decision, shown):
        choice.path = grid.names((state.at[unit], hex))
        choice.along = kit.ids(other for other in companions if hex in results.exits(state, other))
        notes = [f"An enemy zone: it is hit on {faces(stamina + 1, 6)} (7.5-d)."] * results.must_roll(state, unit, hex)
        notes.append(crowding(state, kit.units[unit].side, hex, 1 + len(choice.along)))
        choice.note = " ".join(filter(None, notes)) or None


def advance(state: State, decision: Asked, shown: Prompt) -> None:
    hex, chosen = _group(state, decision, shown)
    shown.choices[0].hex = shown.hex
    if len(chosen) > state.kit.numbers.stacking:
        shown.choices[0].warning = f"{len(chosen)} units overstack the hex, and all will break (6.0-d)."
    if (objective := state.kit.objectives.get(hex)) and objective.points[state.phasing]:
        shown.choices[0].note = f"It scores {objective.points[state.phasing]} while you occupy it (11.0-b)."
    if any(state.at[unit] in state.kit.theatre.sea for unit in decision.about.members):
        shown.choices[1].note = "A unit that stays at sea sails back to its box (10.4-e)."


def air_defence(state: State, decision: Asked, shown: Prompt) -> None:
    kit, table, enemy = state.kit, state.kit.tables.air_defence, ENEMY[air_combat.gunner(state)]
    shown.asks_for, shown.suggested = "hex", air_combat.ALL_FIRE.id
    for shot, choice in each(decision, shown):
        if isinstance(shot, air_combat.Shot):
            choice.hex, choice.look, column = grid.name(shot.hex), "target", air_combat.column_of(state, shot.unit)
            risks = {unit: air_combat.chances(state, table, column, unit) for unit in state.overhead(shot.hex, enemy)}
            choice.note = f"Column {table.heading(column)}. " + " ".join(
                f"{kit.units[unit]}: {broken:.0%} broken, {lost:.0%} eliminated."
                for unit, (broken, lost) in risks.items()
            )
        elif shot is None:
            choice.label, choice.note = "Hold fire", "Aircraft that are not fired on still roll for attrition (14.2-f)."


def strike(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, attackable = "hex", combat.targets(state)
    for hex, choice in each(decision, shown):
        if hex is None:
            continue
        bombers = () if hex in state.resolved else tuple(bombing.bombers(state, hex))
        if not (bombers or damage.victims(state, hex) or damage.prize(state, hex)):
            choice.look = "range"
            continue
        blows = [strikes.Blow("strike", bombers)] if bombers else []
        blows += [
            strikes.Blow("standoff", (u,)) for u in standoff.launchers_at(state, hex) if state.kit.units[u].standoff
        ]
        choice.look = "target"
        choice.odds = odds.of_blow(state, hex, blows[0]) if blows else None
        if bombers and hex in attackable:
            choice.note = "Aircraft that strike cannot also support your attack here (14.3-a)."
    idle = [choice for choice in shown.choices if choice.odds and answers.named_hex(choice.id) not in attackable]
    over = [choice for choice in idle if bombing.bombers(state, answers.named_hex(choice.id) or 0)]
    warn(
        shown,
        f"Your aircraft can still strike {count(len(over), 'hex', 'hexes')} that no land unit can attack." * bool(over),
    )


def weapon(state: State, decision: Asked, shown: Prompt) -> None:
    hex, _ = _group(state, decision, shown)
    shown.tentative = True
    for blow, choice in each(decision, shown):
        if isinstance(blow, strikes.Blow):
            choice.odds = odds.of_blow(state, hex, blow)
            if blow.weapon == "special":
                price = count(damage.price_of_special(state), "point")
                choice.warning = f"Use special weapons on {state.kit.label(hex)}? It costs {price} (14.3-x)."
                shown.suggested = None if shown.suggested == choice.id else shown.suggested
