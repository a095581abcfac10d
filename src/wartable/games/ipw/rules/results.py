"""8.4 and 7.5: a battle's result, retreats and the advance."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from wartable.board import answers
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, Why, ask
from wartable.engine.groups import Group, choose_group
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import ELIMINATED, LAST_BOX
from wartable.games.ipw.events.combat import Advanced, Retreated, Stayed, StoodOrFell
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import losses, marches
from wartable.games.ipw.rules.move_refusals import why_closed
from wartable.games.ipw.rules.questions import Together, about_hex, about_unit, refuse_unit, together, why_not_together
from wartable.games.ipw.state import State

STAND_OR_RETREAT = (Option("stand", "Stand, and roll for survival", True), Option("retreat", "Retreat one hex", False))
ADVANCE_OR_STAY = (Option("advance", "Advance", True), Option("stay", "Do not advance", False))


class Retreating(Struct, frozen=True):
    """What a question about a retreat is `about`."""

    unit: UnitNumber
    companions: tuple[UnitNumber, ...]


async def apply(state: State, units: Sequence[UnitNumber], code: str) -> None:
    """One side's half of a result."""
    if code == "O":
        side, about = state.kit.units[units[0]].side, tuple(units)
        stands = await ask(side, "stand", "CRT-b", "Stand or retreat?", lambda: list(STAND_OR_RETREAT), about=about)
        state.tell(StoodOrFell("CRT-b", side, stands))
        code = "S" if stands else "R"
    await losses.suffer(state, units, code[0], "CRT-a" if code[0] == "S" else "CRT-c")
    if code.endswith("R"):
        await retreat(state, units, "8.4-a")


def exits(state: State, unit: UnitNumber) -> list[Hex]:
    """7.5-c, 8.4-e: for a retreat or an advance, any hex that the unit could enter, whatever the cost or the zones."""
    if not state.face(unit).move:
        return []
    return [hex for hex, _ in marches.steps_for(state, unit)[state.at[unit]] if marches.can_stop(state, unit, hex)]


def must_roll(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """7.5-d, 10.1-e."""
    counter = state.kit.units[unit]
    return state.in_enemy_zone(hex, counter.side) and not (counter.irregular and hex in counter.friendly_country)


async def retreat(state: State, units: Sequence[UnitNumber], rule: str) -> None:
    waiting = []
    for unit in units:
        if state.at[unit] > LAST_BOX:
            if exits(state, unit):
                waiting.append(unit)
            else:
                losses.eliminate(state, unit, "8.4-a" if state.face(unit).move else "8.4-b")
    while waiting:
        unit = waiting[0]
        hex, along = await _choose_exit(state, unit, [n for n in waiting[1:] if state.at[n] == state.at[unit]], rule)
        for each in (unit, *along):
            waiting.remove(each)
            zoned, rolls = state.in_enemy_zone(hex, state.kit.units[each].side), must_roll(state, each, hex)
            state.tell(Retreated(rule, each, (state.at[each], hex), spared=zoned and not rolls))
            losses.enter(state, each, hex)
            if rolls:
                await losses.roll_for_survival(state, each, "7.5-d")


async def _choose_exit(
    state: State, unit: UnitNumber, companions: list[UnitNumber], rule: str
) -> tuple[Hex, tuple[UnitNumber, ...]]:
    kit = state.kit

    def can_go(each: UnitNumber, answer: str) -> bool:
        return answers.named_hex(answer) in exits(state, each)

    def why(each: UnitNumber) -> Why:
        return about_hex(state, lambda hex: _why_no_exit(state, each, hex), "8.4-a")

    choice: Hex | Together = await ask(
        kit.units[unit].side,
        "retreat",
        rule,
        f"Retreat {kit.units[unit]} one hex",
        lambda: [kit.theatre.options[hex] for hex in exits(state, unit)],
        lambda answer: why_not_together(state, answer, companions, why, unit, rule),
        free_form=lambda answer: together(state, answer, companions, can_go, unit),
        about=Retreating(unit, tuple(companions)),
    )
    return (answers.named_hex(choice.answer) or 0, choice.units) if isinstance(choice, Together) else (choice, ())


def _why_no_exit(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction | None:
    if hex in exits(state, unit):
        return None
    if hex not in state.kit.theatre.neighbours[state.at[unit]]:
        return refuse_unit(state, unit, "retreats exactly one hex", "8.4-a")
    return why_closed(state, unit, hex) or refuse_unit(state, unit, f"cannot enter {state.kit.label(hex)}", "5.2-b")


async def advance(state: State, attackers: Sequence[UnitNumber], hex: Hex) -> None:
    kit, side = state.kit, state.phasing
    able = [unit for unit in attackers if state.at[unit] > LAST_BOX and hex in exits(state, unit)]
    if not able:
        return

    def why(unit: UnitNumber) -> IllegalAction | None:
        reason = f"cannot enter {kit.label(hex)}" if unit in attackers else "is not a land unit that attacked"
        reason = "has been eliminated" if state.at[unit] == ELIMINATED else reason
        return None if unit in able else refuse_unit(state, unit, reason, "8.4-d")

    strongest = sorted(able, key=lambda unit: -state.face(unit).combat)[: kit.numbers.stacking]
    advances, units = await choose_group(
        side,
        "advance",
        "8.4-d",
        f"{kit.label(hex)} is clear. Choose who advances",
        Group(hex, {unit: kit.units[unit].id for unit in able}, tuple(sorted(strongest))),
        lambda chosen: list(ADVANCE_OR_STAY),
        lambda chosen, unit: None if len(chosen) > 1 else refuse_unit(state, unit, "is the last one chosen", "8.4-d"),
        about_unit(state, side, why),
    )
    if not advances:
        state.tell(Stayed("8.4-d", side))
        return
    for unit in units:
        state.tell(Advanced("10.4-e" if state.at[unit] in kit.theatre.sea else "8.4-d", unit, (state.at[unit], hex)))
        losses.enter(state, unit, hex)
