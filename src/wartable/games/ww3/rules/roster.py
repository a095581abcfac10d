"""Enrolling an army's groups and stands, and what they are called."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, cast

from wartable.engine.armies import GroupList
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Command, Group, Stand, State, Unit
from wartable.packs.words import keyword


def group_name(group: Group) -> str:
    return f"{group.name} {group.id}"


def enrol_list(state: State, side: int, group: GroupList, makes: dict[str, Make]) -> None:
    """Its HQ becomes its first stand."""
    members = [makes[keyword(name)] for name, count in group.stands for _ in range(count)]
    members.insert(0, members.pop(members.index(makes[keyword(group.hq)])))
    enrol(state, side, group.name, group.grade, group.traits, [(None, make) for make in members], group.command_stand)


def enrol(
    state: State,
    side: int,
    name: str,
    grade: str,
    traits: tuple[str, ...],
    members: Sequence[tuple[str | None, Make]],
    command_stand: bool,
) -> None:
    """command-c, command-d: the group notes its HQ, and whether a flag or an extra model shows it."""
    id, first = f"{NAMES[side][0]}{len(state.groups_of(side)) + 1}", len(state.units)
    numbers, support = tuple(range(first, first + len(members))), all(make.supports for _, make in members)
    state.units += tuple(
        Unit(own or f"{id}-{n:02d}", side, len(state.groups), make) for n, (own, make) in enumerate(members, 1)
    )
    name, letter = " ".join(name.split()) or "Battle group", cast(Literal["A", "B", "C", "D"], grade)
    state.groups += (Group(id, side, name, letter, tuple(dict.fromkeys(traits)), numbers, support, command_stand),)
    state.stands += [Stand(n, "waiting") for n in numbers]
    state.commands.append(Command(first))
