"""What a combat asks for. The command and the page are both drawn from this. No id here may ever change."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.forms import BlankChoice
from wartable.errors import WartableError
from wartable.packs.words import not_one_of

Plain = bool | int | str
Value = Plain | list[dict[str, Plain]]
Given = Mapping[str, Any]  # every input's value by id, once it is checked

STRONGEST = 99


class OddsInput(Struct, frozen=True):
    id: str
    label: str
    kind: Literal["number", "flag", "choice", "list"]
    rule: str
    default: Plain = False
    low: int = 0  # of a number, or of a list's length
    high: int = 0
    stops: list[int] = []  # the numbers worth stepping to, if they are not all
    choices: list[BlankChoice] = []
    parts: list["OddsInput"] = []  # of each entry of a list
    help: str = ""
    group: str = ""
    seldom: bool = False
    needed: bool = False  # its default is only somewhere to start from


class OddsForm(Struct, frozen=True):
    id: str
    title: str
    help: str
    rule: str
    inputs: list[OddsInput]
    example: str  # as it is typed


def number(id: str, label: str, rule: str, default: int, low: int, high: int, help: str = "") -> OddsInput:
    return OddsInput(id, label, "number", rule, default, low, high, help=help)


def flag(id: str, label: str, rule: str, help: str = "") -> OddsInput:
    return OddsInput(id, label, "flag", rule, help=help)


def choice(id: str, label: str, rule: str, choices: Mapping[str, str], default: str = "", help: str = "") -> OddsInput:
    """The default is the first, if the pack has no such choice."""
    listed = [BlankChoice(*each) for each in choices.items()]
    return OddsInput(
        id, label, "choice", rule, default if default in choices else listed[0].id, choices=listed, help=help
    )


def entries(id: str, label: str, rule: str, low: int, high: int, *parts: OddsInput, help: str = "") -> OddsInput:
    """Units or markers. The first part is the one that each entry must give."""
    first = replace(parts[0], needed=True)
    return OddsInput(id, label, "list", rule, low=low, high=high, parts=[first, *parts[1:]], help=help, needed=low > 0)


def needed(input: OddsInput) -> OddsInput:
    return replace(input, needed=True)


def seldom(*inputs: OddsInput) -> list[OddsInput]:
    return [replace(each, seldom=True) for each in inputs]


def grouped(group: str, *inputs: OddsInput) -> list[OddsInput]:
    return [replace(each, group=group) for each in inputs]


def named(id: str) -> str:
    """A pack's keyword as a label."""
    return id.replace("_", " ").capitalize()


def checked(inputs: Sequence[OddsInput], values: Mapping[str, Value], within: str = "") -> dict[str, Any]:
    """Every input's value, with the default for those not given."""
    known = {each.id: each for each in inputs}
    for id in values:
        if id not in known:
            raise WartableError(f"{within}{not_one_of(id, known)}")
    return {id: _checked(each, values.get(id), within) for id, each in known.items()}


def _checked(input: OddsInput, value: Value | None, within: str) -> Any:
    name = f"{within}{input.id}"
    if value is None:
        if input.needed:
            raise WartableError(f"{name} is not given")
        return [] if input.kind == "list" else input.default
    if input.kind == "list":
        if not isinstance(value, list):
            raise WartableError(f"{name} is a list, not {value!r:.60}")
        if not input.low <= len(value) <= input.high:
            limit = f"at least {input.low}" if len(value) < input.low else f"at most {input.high}"
            raise WartableError(f"{name} is given {len(value)} times, and may be given {limit} (rule {input.rule})")
        return [checked(input.parts, entry, f"{name}: ") for entry in value]
    if input.kind == "flag" and not isinstance(value, bool):
        raise WartableError(f"{name} is yes or no, not {value!r:.60}")
    if input.kind == "number" and (type(value) is not int or not input.low <= value <= input.high):
        raise WartableError(f"{name} is a whole number from {input.low} to {input.high}, not {value!r:.60}")
    if input.kind == "choice" and value not in (ids := [each.id for each in input.choices]):
        raise WartableError(f"{name}: {not_one_of(str(value), ids)}")
    return value
