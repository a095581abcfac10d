"""Choosing a group of units when there are too many groups to list.

The group starts whole and members are left out one at a time, or it starts small and grows. A change the other way is
a free-form answer, so that no listed option leads in a circle. So is `only`, which makes many changes at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.decisions import Decision, Option, Why, ask
from wartable.engine.views import Pick, Prompt
from wartable.errors import IllegalAction

T = TypeVar("T")

Chosen = tuple[int, ...]

ONLY = "only:"


class Group(Struct, frozen=True):
    """What a question about a group is `about`."""

    subject: int  # such as the hex under attack
    members: Mapping[int, str]  # each candidate's number and id
    chosen: Chosen
    growing: bool = False
    purpose: Any = None  # whatever else the view and the computer need to know
    barred: Mapping[int, str] = {}  # why each of those left out cannot join as things stand


class Regroup(Struct, frozen=True):
    chosen: Chosen


def only(ids: Iterable[str]) -> str:
    """The answer that makes the group these members and no others."""
    return ONLY + "+".join(ids)


async def choose_group(
    side: str,
    kind: str,
    rule: str,
    prompt: str,
    group: Group,
    commits: Callable[[Chosen], list[Option[T]]],
    needed: Callable[[Chosen, int], IllegalAction | None],
    why: Why,
    barred: Callable[[Chosen, int], IllegalAction | None] = lambda chosen, unit: None,
    *,
    private: bool = False,
) -> tuple[T, Chosen]:
    """`commits` lists what can be done with a group. `needed` says why one cannot leave it, and `barred` join it."""
    members, chosen = group.members, group.chosen

    def refusal(unit: int) -> IllegalAction | None:
        return (needed if unit in chosen else barred)(chosen, unit)

    def toggle(unit: int) -> Option[Regroup]:
        verb, words = ("leave", "Leave out") if unit in chosen else ("add", "Add")
        return Option(f"{verb}:{members[unit]}", f"{words} {members[unit]}", Regroup(_toggled(chosen, unit)))

    def options() -> list[Option[T | Regroup]]:
        listed = [unit for unit in members if unit not in chosen] if group.growing else chosen
        return [*commits(chosen), *[toggle(unit) for unit in listed if not refusal(unit)]]

    def named(answer: str) -> int | None:
        return next((unit for unit in members if toggle(unit).id == answer), None)

    def recast(answer: str) -> Option[Regroup] | IllegalAction:
        """It is allowed if changes of one member at a time could lead there."""
        numbers, ids = {id: unit for unit, id in members.items()}, [*filter(None, answer[len(ONLY) :].split("+"))]
        if strangers := [id for id in ids if id not in numbers]:
            return why(f"unit:{strangers[0]}") or IllegalAction(f"{strangers[0][:60]!r} is not one to choose.", rule)
        wanted, now = {numbers[id] for id in ids}, chosen
        while changes := sorted(wanted.symmetric_difference(now)):
            refusals = []
            for unit in changes:
                if found := (needed if unit in now else barred)(now, unit):
                    refusals.append(found)
                else:
                    now = _toggled(now, unit)
            if len(refusals) == len(changes):
                return refusals[0]
        return Option(only(members[unit] for unit in now), "Change the group", Regroup(now))

    def other_way(answer: str) -> Option[Regroup] | None:
        if answer.startswith(ONLY):
            return found if isinstance(found := recast(answer), Option) else None
        return None if (unit := named(answer)) is None or refusal(unit) else toggle(unit)

    def explain(answer: str) -> IllegalAction | None:
        if answer.startswith(ONLY):
            return found if isinstance(found := recast(answer), IllegalAction) else None
        return why(answer) if (unit := named(answer)) is None else refusal(unit)

    while True:
        outside = {unit: found.reason for unit in members if unit not in chosen and (found := barred(chosen, unit))}
        about = replace(group, chosen=chosen, barred=outside)
        choice = await ask(
            side, kind, rule, prompt, options, explain, free_form=other_way, about=about, confirm=True, private=private
        )
        if not isinstance(choice, Regroup):
            return choice, chosen
        chosen = choice.chosen


def _toggled(chosen: Chosen, unit: int) -> Chosen:
    return tuple(sorted({*chosen} ^ {unit}))


def lay_out_group(decision: Decision[Any], shown: Prompt, label: Callable[[int], str]) -> Group:
    group: Group = decision.about
    shown.asks_for, shown.suggested = "picks", shown.choices[0].id
    shown.picks = [
        Pick(id, label(unit), id, None, f"{'leave' if on else 'add'}:{id}", on, group.barred.get(unit))
        for unit, id in group.members.items()
        for on in [unit in group.chosen]
    ]
    for option, choice in zip(decision.options, shown.choices, strict=True):
        choice.like = "toggle" * isinstance(option.value, Regroup)
    return group
