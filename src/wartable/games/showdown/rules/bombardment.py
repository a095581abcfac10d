"""8.1 and 15.1: the Bombardment Phase."""

from __future__ import annotations

from functools import lru_cache

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask
from wartable.engine.events import Skipped
from wartable.errors import IllegalAction
from wartable.games.showdown.events.combat import BombardmentDeclared
from wartable.games.showdown.events.turn import PhaseEnded
from wartable.games.showdown.kit.counters import MarkerId, MarkerSheet
from wartable.games.showdown.rules import engineers, results, sams, support
from wartable.games.showdown.rules.questions import about_hex, name_the_hex
from wartable.games.showdown.sides import ENEMY
from wartable.games.showdown.state import TARGETED, Combat, Placed, State

MARKERS_TO_A_HEX = 2  # 8.1-e


def usable(state: State, hex: Hex) -> list[MarkerId]:
    """15.1-b, 15.1-c: aircraft reach anywhere; other markers need a friendly unit near the target.

    8.1-b, 8.1.1-a, 8.1.4-a: nothing else limits a marker's reach.
    """
    sheet, markers = state.kit.markers, list(state.hands[state.phasing])
    for reach in sheet.limits:
        if not state.any_within(hex, reach, state.phasing):
            markers = [marker for marker in markers if sheet.ranges[marker] != reach]
    return markers


def targets(state: State) -> list[Hex]:
    kit, at, status, hand = state.kit, state.at, state.status, state.hands[state.phasing]
    if not hand:
        return []
    hexes = [at[unit] for unit in kit.armies[ENEMY[state.phasing]] if at[unit] and not status[unit] & TARGETED]
    if (longest := _longest_range(kit.markers, hand)) is not None:
        friends, discs = state.index.held[state.phasing], kit.discs(longest)
        hexes = [hex for hex in hexes if discs[hex] & friends]
    for hex in state.bombarded:
        if hex in hexes and state.bombarded.count(hex) >= MARKERS_TO_A_HEX:
            hexes.remove(hex)
    hexes.sort()
    return hexes


@lru_cache(maxsize=1024)
def _longest_range(sheet: MarkerSheet, hand: tuple[MarkerId, ...]) -> int | None:
    ranges = [sheet.ranges[marker] for marker in hand]
    return None if None in ranges else max(filter(None, ranges), default=0)


async def bombard_or_end(state: State) -> bool:
    side = state.phasing

    def choices() -> list[Option[Hex | engineers.Work | None]]:
        return [*state.kit.options_for(targets(state)), END, *engineers.lifts(state)]

    choice = await ask(
        side,
        "bombard",
        "8.1-a",
        "Choose an enemy unit to bombard. Markers spent now are gone for this game turn",
        choices,
        about_hex(state, lambda hex: _why_not_target(state, hex)),
        private=bool(state.hands[side]),  # the targets depend on which markers are left
        skipped=f"{side} has no support markers left to bombard with.",
    )
    if choice is None:
        state.tell(PhaseEnded("4.1-d", side, state.phase))
    elif isinstance(choice, engineers.Work):
        await engineers.work(state, choice)
    else:
        await bombard(state, choice, await _choose_markers(state, choice))
    return choice is None


async def _choose_markers(state: State, hex: Hex) -> tuple[MarkerId, ...]:
    room = MARKERS_TO_A_HEX - state.bombarded.count(hex)

    def options() -> list[Option[tuple[MarkerId, ...]]]:
        return list(_volleys(state.kit.markers, tuple(usable(state, hex)), room))

    def named(answer: str) -> list[str]:
        return sorted(answer.removeprefix("markers:").split(",")) if answer.startswith("markers:") else []

    def in_any_order(answer: str) -> Option[tuple[MarkerId, ...]] | None:
        return next((option for option in options() if sorted(option.value) == named(answer)), None)

    def why(answer: str) -> IllegalAction:
        markers, hand = named(answer), state.hands[state.phasing]
        if not 0 < len(markers) <= room:
            return refuse("A bombardment is by markers alone, and at most two fall on a hex in a player turn", "8.1-e")
        if any(markers.count(marker) > hand.count(marker) for marker in markers):
            return refuse("You have no such markers unspent in this game turn", "7.2-a")
        return refuse(f"{state.kit.map.label(hex)} is too far from your units for artillery", "15.1-c", hex)

    prompt = f"Choose {'one or two markers' if room > 1 else 'one marker'} to bombard {state.kit.map.label(hex)}"
    return await ask(
        state.phasing,
        "bombard_markers",
        "8.1.2-a",
        prompt,
        options,
        why,
        free_form=in_any_order,
        about=hex,
        private=True,
    )


@lru_cache(maxsize=1024)
def _volleys(sheet: MarkerSheet, markers: tuple[MarkerId, ...], room: int) -> list[Option[tuple[MarkerId, ...]]]:
    return [support.group_option(sheet, group) for n in range(1, room + 1) for group in support.groups(markers, n)]


async def bombard(state: State, hex: Hex, markers: tuple[MarkerId, ...]) -> None:
    """8.1.2: the markers are shown, SAMs fire, and one die is read on the hex's own row. 8.1-c: no unit joins in."""
    side, defender = state.phasing, state.index.occupant[hex]
    state.hands[side] = support.without(state.hands[side], markers)
    state.combat = Combat(hex, defender, (), tuple([Placed(side, marker) for marker in markers]))
    support.reveal(state)
    state.status[defender] |= TARGETED
    state.bombarded += (hex,) * len(markers)
    state.tell(BombardmentDeclared("8.1.2-a", side, hex, defender, markers))
    await sams.fire_at_support(state)
    if support.through(support.current(state), side):
        await results.apply_result(state, await results.resolve(state))
    else:
        state.tell(Skipped("11.1-e", side, "No marker got through, so the bombardment is not rolled."))
    state.combat = None


def _why_not_target(state: State, hex: Hex) -> IllegalAction:
    label, defender = state.kit.map.label(hex), state.unit_at(hex, ENEMY[state.phasing])
    if hex in targets(state):
        return name_the_hex(state, hex, "8.1-a")
    if defender is None:
        return refuse(f"{label} holds no enemy unit", "8.1-d", hex)
    if state.status[defender] & TARGETED:
        return refuse(f"{state.id(defender)} has already been bombarded in this phase", "8.0-c", hex)
    if state.bombarded.count(hex) >= MARKERS_TO_A_HEX:
        return refuse(f"Two markers have already fallen on {label} in this player turn", "8.1-e", hex)
    return refuse(f"You have only artillery left, and {label} is too far from your units", "15.1-c", hex)
