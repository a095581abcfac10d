"""The answers that name a counter or a hex, which are spelt alike in every game so that any click can be explained."""

from collections.abc import Iterable
from typing import Any

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.errors import IllegalAction
from wartable.packs.words import hex_number


def hex_answer(hex: Hex) -> str:
    return f"hex:{grid.name(hex)}"


def unit_answer(id: str) -> str:
    return f"unit:{id}"


def refuse(reason: str, rule: str, hex: Hex | None = None) -> IllegalAction:
    return IllegalAction(reason, rule, grid.name(hex) if hex else None)


def named_hex(answer: str, prefix: str = "hex:") -> Hex | None:
    return hex_number(answer.removeprefix(prefix)) if answer.startswith(prefix) else None


def named_unit(answer: str) -> str | None:
    return answer.removeprefix("unit:") if answer.startswith("unit:") else None


class Roster:
    """For a kit whose units are numbers to the rules, and ids in answers and views."""

    units: list[Any]  # each has an `id`
    unit_numbers: dict[str, int]

    def unit_named(self, answer: str) -> int | None:
        return self.unit_numbers.get(named_unit(answer) or "")

    def ids(self, units: Iterable[int]) -> list[str]:
        return [self.units[unit].id for unit in units]
