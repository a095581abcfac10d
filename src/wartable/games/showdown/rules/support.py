"""7.0 and 8.2.1-b: support fire markers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from wartable.board.answers import refuse
from wartable.engine.decisions import Option, ask
from wartable.errors import IllegalAction
from wartable.games.showdown.events.support import Allotted, MarkerPlaced, MarkersRevealed, SupportPassed
from wartable.games.showdown.kit.counters import MarkerId, MarkerSheet
from wartable.games.showdown.sides import ENEMY, SIDES, Side
from wartable.games.showdown.state import Combat, Placed, State

PASS: Option[None] = Option("pass", "No marker", None)


def without(markers: Iterable[MarkerId], taken: Iterable[MarkerId]) -> tuple[MarkerId, ...]:
    left = list(markers)
    for marker in taken:
        left.remove(marker)
    return tuple(left)


def groups(markers: Sequence[MarkerId], size: int) -> list[tuple[MarkerId, ...]]:
    """Every different way to take some of the markers, which are in order."""
    if size <= 2:
        return list(dict.fromkeys(combinations(markers, size)))
    if size > len(markers):
        return []
    alike = markers.count(markers[0])
    rest = markers[alike:]
    return [(markers[0],) * n + more for n in range(min(alike, size), -1, -1) for more in groups(rest, size - n)]


@lru_cache(maxsize=1024)
def group_option(sheet: MarkerSheet, markers: tuple[MarkerId, ...]) -> Option[tuple[MarkerId, ...]]:
    return Option(f"markers:{','.join(markers)}", sheet.words(markers), markers)


def return_markers(state: State) -> None:
    """7.2-b, 7.2-c: spent and unspent markers alike go back to the pool."""
    for side in SIDES:
        state.hands[side] = state.spent[side] = ()
    state.handpicked = ()


async def allot_markers(state: State) -> bool:
    return_markers(state)
    for side in SIDES:
        await _allot(state, side)
    return True


async def _allot(state: State, side: Side) -> None:
    """7.1-c: the weakest first. The owner settles a tie at the cut-off.

    7.2-f: the number due is the turn track's alone.
    """
    sheet, pool = state.kit.markers, state.pools[side]
    due = state.kit.turns[state.turn - 1].markers[side]
    hand = pool[:due]
    if hand:
        cut_off = sheet[hand[-1]].value
        weaker = tuple(marker for marker in pool if sheet[marker].value < cut_off)
        ways = groups([marker for marker in pool if sheet[marker].value == cut_off], len(hand) - len(weaker))
        if len(ways) > 1:
            prompt = f"You draw your {len(hand)} weakest markers. Choose which +{cut_off} markers complete them"
            hand = weaker + await ask(
                side, "allotment", "7.1-c", prompt, lambda: [group_option(sheet, way) for way in ways], private=True
            )
    state.hands[side] = hand
    state.tell(Allotted("7.1-b", side, due, len(hand), hand))


def current(state: State) -> Combat:
    assert state.combat
    return state.combat


async def commit_support(state: State) -> None:
    """8.2.1-b: attacker, defender, attacker, defender; one marker each time, face down.

    15.1-a, 8.2.1-d: the owner picks each, and cannot take it back.
    """
    for step, side in enumerate((state.phasing, ENEMY[state.phasing]) * 2, 1):
        marker = await _ask_marker(state, side, step)
        combat = current(state)
        state.combat = replace(
            combat, steps_taken=step, placed=combat.placed + ((Placed(side, marker),) if marker else ())
        )
        if marker:
            state.hands[side] = without(state.hands[side], (marker,))
            state.tell(MarkerPlaced("8.2.1-b", side, step, state.kit.markers[marker].type, marker))
        else:
            state.tell(SupportPassed("8.2.1-c", side, step, bool(state.hands[side])))


async def _ask_marker(state: State, side: Side, step: int) -> MarkerId | None:
    if not state.hands[side]:  # how many markers a side holds is no secret
        return None
    sheet, place = state.kit.markers, state.kit.map.label(current(state).hex)
    aim = f"the attack on {place}" if side == state.phasing else f"the defense of {place}"

    def options() -> list[Option[MarkerId | None]]:
        return [*(Option(f"marker:{id}", str(sheet[id]), id) for id in dict.fromkeys(state.hands[side])), PASS]

    def why(answer: str) -> IllegalAction:
        if answer.startswith("marker:"):
            return refuse("You have no such marker unspent in this game turn", "7.2-a")
        return refuse("The attack is declared and must be settled first: place one marker or pass", "8.2.1-a")

    prompt = f"Support step {step} of 4: place a marker face down for {aim}, or pass"
    return await ask(side, "support", "8.2.1-b", prompt, options, why, about=step, private=True)


def reveal(state: State) -> None:
    """8.2.1-e, 7.2-a: the markers on the table are turned over, and are spent for this game turn."""
    combat = state.combat = replace(current(state), revealed=True)
    for side in SIDES:
        if markers := through(combat, side):
            state.spent[side] = state.kit.markers.ordered(state.spent[side] + markers)
            if combat.attackers:
                state.tell(MarkersRevealed("8.2.1-e", side, markers))


def through(combat: Combat, side: Side) -> tuple[MarkerId, ...]:
    """11.1-e: a side's markers that have not been shot down."""
    return tuple([placed.marker for placed in combat.placed if placed.side == side and not placed.shot_down])
