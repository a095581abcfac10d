"""The answers that name a counter or a hex, which are spelt alike in every game so that any click can be explained."""

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.errors import IllegalAction
from wartable.packs.tables import hex_number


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
