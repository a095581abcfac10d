"""8.0 and 8.2: the two combat phases."""

from __future__ import annotations

from itertools import combinations

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask
from wartable.errors import IllegalAction
from wartable.games.showdown.events.combat import AttackDeclared
from wartable.games.showdown.events.turn import PhaseEnded
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import engineers, nuclear, results, sams, support
from wartable.games.showdown.rules.questions import about_hex, name_the_hex
from wartable.games.showdown.sides import ENEMY, PAKISTAN
from wartable.games.showdown.state import ADVANCED, ATTACKED, DISPLACED, PHASE_NAMES, TARGETED, Combat, State


def may_attack(state: State, unit: UnitNumber) -> bool:
    counter = state.kit.units[unit]
    fresh = not state.status[unit] & (ATTACKED | ADVANCED | DISPLACED)
    return fresh and counter.type != "sam" and (counter.mobile or state.phase == "combat")


def attackers_for(state: State, hex: Hex) -> list[UnitNumber]:
    """8.2-a, 8.2-f: the units that may join an attack on a hex.

    8.2-e, 8.2-g: only having attacked uses a unit up, and its own terrain is no bar.
    """
    beside = state.beside(hex, state.phasing)
    return [unit for unit in beside if may_attack(state, unit) and state.passable(state.at[unit], hex)]


def targets(state: State) -> list[Hex]:
    kit, at, status = state.kit, state.at, state.status
    attackers = kit.fighters[state.phasing] if state.phase == "combat" else kit.mobiles[state.phasing]
    enemy, around = ENEMY[state.phasing], kit.discs(1)
    enemies, found = state.index.held[enemy], set()
    for unit in attackers:
        if (hex := at[unit]) and around[hex] & enemies and may_attack(state, unit):
            for other in state.beside(hex, enemy):
                if not status[other] & TARGETED and state.passable(hex, at[other]):
                    found.add(at[other])
    return sorted(found)


async def attack_or_end(state: State) -> bool:
    """8.0-b: the phase may always be ended, and the defender is not asked."""
    side = state.phasing
    armed = nuclear.may_strike(state, side)

    def choices() -> list[Option[Hex | nuclear.Strike | engineers.Work | None]]:
        strike = [nuclear.STRIKE] if armed and state.stocks[side] else []
        return [*[state.kit.hex_options[hex] for hex in targets(state)], *strike, END, *engineers.lifts(state)]

    def why(answer: str) -> IllegalAction | None:
        if answer == nuclear.STRIKE.id:
            return nuclear.why_no_strike(state, side)
        return about_hex(state, lambda hex: _why_not_target(state, hex))(answer)

    choice = await ask(
        side,
        "attack",
        "8.0-e" if state.phase == "combat" else "4.1-e",
        "Choose an enemy unit to attack" + ("" if state.phase == "combat" else " with mobile units"),
        choices,
        why,
        private=armed,  # 12.0-c: to skip the question would show that the stock is empty
        skipped=f"{side} has no attack to make in {PHASE_NAMES[state.phase]}.",
    )
    if choice is None:
        state.tell(PhaseEnded("4.1-d", side, state.phase))
    elif isinstance(choice, nuclear.Strike):
        await nuclear.strike(state)
    elif isinstance(choice, engineers.Work):
        await engineers.work(state, choice)
    else:
        await ground_attack(state, choice, await _choose_attackers(state, choice))
    return choice is None


async def _choose_attackers(state: State, hex: Hex) -> tuple[UnitNumber, ...]:
    def options() -> list[Option[tuple[UnitNumber, ...]]]:
        units = attackers_for(state, hex)
        return [
            Option(f"with:{','.join(state.kit.ids(group))}", f"Attack with {', '.join(state.kit.ids(group))}", group)
            for size in range(len(units), 0, -1)
            for group in combinations(units, size)
        ]

    def named(answer: str) -> list[UnitNumber | None]:
        return [state.kit.unit_numbers.get(id) for id in answer.partition(":")[2].split(",")]

    def in_any_order(answer: str) -> Option[tuple[UnitNumber, ...]] | None:
        wanted = set(named(answer)) if answer.startswith("with:") else None
        return next((option for option in options() if set(option.value) == wanted), None)

    def why(answer: str) -> IllegalAction | None:
        refusals = (_why_not_attacker(state, unit, hex) for unit in named(answer) if unit is not None)
        return next((refusal for refusal in refusals if refusal), None)

    prompt = f"Choose the units that attack {state.kit.map.label(hex)}"
    return await ask(
        state.phasing, "attackers", "8.2-b", prompt, options, why, free_form=in_any_order, about=hex, confirm=True
    )


async def ground_attack(state: State, hex: Hex, attackers: tuple[UnitNumber, ...]) -> None:
    """8.2.1: declaration, support, SAM fire, the die, the result. 8.0-f: all of it is one act."""
    defender = state.index.occupant[hex]
    state.combat = Combat(hex, defender, attackers)
    state.status[defender] |= TARGETED
    for unit in attackers:
        state.status[unit] |= ATTACKED
    used = [bridge for unit in attackers if (bridge := state.temporary_over(state.at[unit], hex))]
    state.tell(AttackDeclared("8.2.1-a", state.phasing, hex, defender, attackers))
    await support.commit_support(state)
    await sams.fire_at_support(state)
    support.reveal(state)
    used += await results.apply_result(state, await results.resolve(state))
    if state.phasing == PAKISTAN:
        engineers.remove_used(state, used)
    state.combat = None


def _why_not_target(state: State, hex: Hex) -> IllegalAction:
    label, defender = state.kit.map.label(hex), state.unit_at(hex, ENEMY[state.phasing])
    if hex in targets(state):
        return name_the_hex(state, hex, "8.0-d")
    if (own := state.unit_at(hex, state.phasing)) is not None:
        first = refuse("Choose the enemy unit to attack first, and then the attackers", "8.0-d", hex)
        return first if may_attack(state, own) else _why_not_attacker(state, own, hex) or first
    if defender is None:
        return refuse(f"{label} holds no enemy unit", "8.0-d", hex)
    if state.status[defender] & TARGETED:
        return refuse(f"{state.id(defender)} has already been attacked in this phase", "8.0-c", hex)
    refusals = (_why_not_attacker(state, unit, hex) for unit in state.beside(hex, state.phasing))
    return next(refusals, None) or refuse(f"None of your units is next to {label}", "8.2-a", hex)


def _why_not_attacker(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction | None:
    counter, status, at = state.kit.units[unit], state.status[unit], state.at[unit]
    if counter.side != state.phasing:
        return refuse(f"Only {state.phasing}'s units attack in this phase", "8.0-a", at)
    if counter.type == "sam":
        return refuse(f"{counter.id} is a SAM unit and never attacks", "11.0-c", at)
    if not counter.mobile and state.phase == "mobile_combat":
        return refuse(f"{counter.id} is a leg unit, and only mobile units attack in this phase", "4.1-e", at)
    if status & ADVANCED:
        return refuse(f"{counter.id} advanced after combat and does nothing more this turn", "8.5-l", at)
    if status & ATTACKED:
        return refuse(
            f"{counter.id} has already attacked this turn", "8.2-c" if state.phase == "combat" else "8.2-d", at
        )
    if status & DISPLACED:
        return refuse(f"{counter.id} was displaced and cannot attack this turn", "8.3.1-h", at)
    if at not in state.kit.neighbours[hex]:
        return refuse(f"{counter.id} is not next to {state.kit.map.label(hex)}", "8.2-a", at)
    if not state.passable(at, hex):
        return refuse(f"{counter.id} cannot attack over a prohibited hexside or into a prohibited hex", "8.2-f", at)
    return None
