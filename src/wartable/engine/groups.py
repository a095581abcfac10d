"""Choosing a group of units when there are too many groups to list.

The group starts whole, and members are left out one at a time. Putting one back is a free-form answer, so that no
listed option leads in a circle.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec import Struct

from wartable.engine.decisions import Decision, Option, Why, ask
from wartable.engine.views import Pick, Prompt
from wartable.errors import IllegalAction

T = TypeVar("T")

Chosen = tuple[int, ...]


class Group(Struct, frozen=True):
    """What a question about a group is `about`."""

    subject: int  # such as the hex under attack
    members: Mapping[int, str]  # each candidate's number and id
    chosen: Chosen


class Regroup(Struct, frozen=True):
    chosen: Chosen


async def choose_group(
    side: str,
    kind: str,
    rule: str,
    prompt: str,
    group: Group,
    commits: Callable[[Chosen], list[Option[T]]],
    needed: Callable[[Chosen, int], IllegalAction | None],
    why: Why,
) -> tuple[T, Chosen]:
    """`commits` lists what can be done with a group, and `needed` says why a member cannot be left out of it."""
    members, chosen = group.members, group.chosen

    def options() -> list[Option[T | Regroup]]:
        spare = [unit for unit in chosen if not needed(chosen, unit)]
        return [
            *commits(chosen),
            *[
                Option(f"leave:{members[unit]}", f"Leave out {members[unit]}", Regroup(_toggled(chosen, unit)))
                for unit in spare
            ],
        ]

    def put_back(answer: str) -> Option[Regroup] | None:
        unit = next((unit for unit, id in members.items() if answer == f"add:{id}" and unit not in chosen), None)
        return None if unit is None else Option(answer, f"Add {members[unit]}", Regroup(_toggled(chosen, unit)))

    def explain(answer: str) -> IllegalAction | None:
        unit = next((unit for unit in chosen if answer == f"leave:{members[unit]}"), None)
        return why(answer) if unit is None else needed(chosen, unit)

    while True:
        about = Group(group.subject, members, chosen)
        choice = await ask(side, kind, rule, prompt, options, explain, free_form=put_back, about=about, confirm=True)
        if not isinstance(choice, Regroup):
            return choice, chosen
        chosen = choice.chosen


def _toggled(chosen: Chosen, unit: int) -> Chosen:
    return tuple(sorted({*chosen} ^ {unit}))


def lay_out_group(decision: Decision[Any], shown: Prompt, label: Callable[[int], str]) -> Group:
    group: Group = decision.about
    shown.asks_for, shown.suggested = "picks", shown.choices[0].id
    shown.picks = [
        Pick(id, label(unit), id, answer=f"{'leave' if unit in group.chosen else 'add'}:{id}", on=unit in group.chosen)
        for unit, id in group.members.items()
    ]
    return group
