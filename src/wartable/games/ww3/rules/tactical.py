"""Phase 5: which stand takes the next option."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from wartable.engine.decisions import END, Option
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import carriers, command, options, rout, screens, targets
from wartable.games.ww3.rules.questions import Reading, pick, picking, put
from wartable.games.ww3.rules.roster import group_name
from wartable.games.ww3.state import Stand, State

Next = Stand | Literal["done"] | None


async def act(state: State) -> bool:
    """sequence-t, sequence-u. False when the player has finished."""
    if state.acting is not None and not any_ready(state, state.acting):
        _finish_group(state)
    acting = state.acting
    done: list[Option[Next]] = []
    if acting is not None and any(
        any_ready(state, group) for group in state.groups_of(state.phasing) if group != acting
    ):
        done.append(Option("done", f"Finish {group_name(state.groups[acting])}", "done"))

    def listed() -> list[Option[Next]]:
        groups = state.groups_of(state.phasing) if acting is None else [acting]
        return [*(pick(state, stand) for group in groups for stand in ready(state, group)), *done, END]

    def read(id: str) -> Reading[Next]:
        button = next((option for option in (*done, END) if option.id == id), None)
        return button or picking(state, id, lambda stand: _out_of_turn(state, stand) or cannot_act(state, stand))

    chosen = await put(state, state.phasing, "order", "sequence-t", "Pick a stand to move or fire", listed, read)
    if chosen is None:
        await rout.retreat_the_rest(state)
        state.acting = None
    elif isinstance(chosen, Stand):
        await options.take(state, chosen)
    else:
        _finish_group(state)
    return chosen is not None


def _finish_group(state: State) -> None:
    assert state.acting is not None
    state.commands[state.acting] = replace(state.commands[state.acting], finished=True)
    state.acting = None


def _out_of_turn(state: State, stand: Stand) -> Bar | None:
    if state.acting in (None, state.units[stand.n].group) or state.acting is None:
        return None
    return Bar(f"{group_name(state.groups[state.acting])} must finish its moves first.", "sequence-u")


def ready(state: State, group: int) -> list[Stand]:
    return list(_ready(state, group))


def any_ready(state: State, group: int) -> bool:
    return next(_ready(state, group), None) is not None


def _ready(state: State, group: int) -> Iterator[Stand]:
    orders = state.commands[group]
    if not orders.finished and (orders.points or orders.broken):
        for n in state.groups[group].members:
            stand = state.stands[n]
            if stand.place in ("table", "reserve") and not stand.done and not cannot_act(state, stand):
                yield stand


def cannot_act(state: State, stand: Stand) -> Bar | None:
    unit = state.units[stand.n]
    make, orders = unit.make, state.commands[unit.group]
    if stand.place == "carried":
        return Bar(f"{state.name(stand)} can do nothing until it is unloaded.", "tactical-n")
    if make.kind == "aircraft":
        return Bar("Aircraft fly in phases 3 and 4.", "sequence-a")
    if orders.finished:
        return Bar(f"{group_name(state.group(stand))} has finished its moves.", "sequence-u")
    if stand.done:
        return Bar(f"{state.name(stand)} has finished for this turn.", "tactical-p" if stand.unloaded else "tactical-c")
    if orders.broken:
        return (
            None
            if stand.place == "table"
            else Bar("A broken group's stands off the table have ceased fire.", "morale-g")
        )
    extra = command.surcharge(state, [stand], "tactical_option")
    price = state.kit.charts.costs["tactical_option"].points + extra
    if price > orders.points:
        return command.too_dear(state, stand, price, "tactical-d" if extra else "tactical-a")
    tactics, left = state.kit.charts.tactics, command.tactical_points(state, stand)
    if left < tactics["A"].points and left < tactics["B"].points:
        buses = (stand.passenger is not None and stand.place == "table") or carriers.candidates(state, stand)
        return None if buses and left >= tactics["G"].points else command.cannot_afford(state, stand, "A")
    return _idle(state, stand) if stand.place == "reserve" and make.kind != "helicopter" else None


def _idle(state: State, stand: Stand) -> Bar | None:
    """A quick test, for a stand off the table: one that passes may still find no target that it can detect."""
    name, make = state.name(stand), state.make(stand)
    if make.kind != "battery":
        return None if targets.direct_targets(state, stand, "B") else Bar(f"{name} has no target.", "effect-b")
    if "C_BATTERY" in make.weapons:
        return (
            None
            if targets.indirect_targets(state, stand)
            else Bar(f"No battery that {name} may engage has fired.", "types-s")
        )
    if targets.within_call(state, stand) or (screens.useful(state, stand) and targets.hqs(state, stand)):
        return None
    rule = "army-h" if state.group(stand).support else "army-g"
    return Bar(f"No enemy is within {state.kit.numbers.call_m:,} m of an HQ that may call on {name}.", rule)
