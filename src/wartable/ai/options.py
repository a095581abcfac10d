"""A staff thinks in the values that options carry: units, hexes and the like."""

from typing import Any

from wartable.engine.decisions import Decision, Option


def values(decision: Decision[Any], kind: type = int) -> list[Any]:
    return [option.value for option in decision.options if isinstance(option.value, kind)]


def with_value(decision: Decision[Any], value: object) -> Option[Any] | None:
    return next((option for option in decision.options if option.value == value), None)
