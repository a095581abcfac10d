"""An author's slips, which would otherwise show only as a wrong undo or a save that cannot be opened."""

import inspect
import re
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec

from wartable.engine.state import Beside, GameState
from wartable.toolkit.game import HexGame

BESIDE = frozenset(Beside.__annotations__)
RESERVED = BESIDE | {name for name in vars(GameState) if not name.startswith("_")}


def faults(kind: type[HexGame]) -> Iterable[str]:
    """Of the class. Only the first is sure to make sense."""
    for name in ("id", "title", "sides", "scenarios", "phases"):
        if not isinstance(value := getattr(kind, name, None), str if name in ("id", "title") else tuple) or not value:
            yield f"needs `{name}`, {'a string' if name in ('id', 'title') else 'a tuple of strings'}"
    for name in ("ratings", "effects"):
        if not isinstance(getattr(kind, name), tuple | list):
            yield f"needs `{name}`, a tuple of strings"
    if not re.fullmatch("[a-z][a-z0-9_]*", kind.id):
        yield "needs an `id` of small letters, digits and underscores"
    if len(kind.sides) != 2 or len({*kind.sides} - {"", "chance"}) != 2:
        yield "needs two `sides` with different names"
    if len(kind.colours) != 2 or not all(re.fullmatch("#[0-9a-fA-F]{6}", colour) for colour in kind.colours):
        yield "needs two `colours`, each written #rrggbb"
    own = {name for each in kind.__mro__ if each not in HexGame.__mro__ for name in vars(each)}
    for name in (*sorted(own & RESERVED), *(phase for phase in kind.phases if hasattr(HexGame, phase))):
        yield f"needs another name for `{name}`, which the toolkit uses"
    for phase in kind.phases:
        if not inspect.iscoroutinefunction(getattr(kind, phase, None)):
            yield f"needs an `async def {phase}` for that phase"
        if kind.phases.count(phase) > 1:
            yield f"needs another name for its second `{phase}` phase"
    if kind.score is HexGame.score:
        yield "needs a `score` method"
    for field in msgspec.structs.fields(kind):
        if field.required:
            yield f"needs a default for `{field.name}`"
        if field.name not in RESERVED and not _flat(field.type):
            yield f"needs `{field.name}` to be int, float, str or bool, or flat, such as list[str] or dict[str, int]"


def _flat(shape: Any) -> bool:
    """A copy of a position copies its lists and dictionaries, but shares what they hold."""
    parts = get_args(shape) if get_origin(shape) in (list, dict) else (shape,)
    return bool(parts) and all(map(_scalar, parts))


def _scalar(shape: Any) -> bool:
    if get_origin(shape) in (Union, UnionType):
        return all(map(_scalar, get_args(shape)))
    return shape in (int, float, str, bool, NoneType)


def check_attributes(game: HexGame) -> None:
    """After a call of a phase: that a save would hold everything, and could be read again."""
    if undeclared := sorted(vars(game).keys() - BESIDE):
        raise ValueError(f"`{undeclared[0]}` would not be saved. Declare it in the class, with a type and a default")
    try:
        msgspec.convert(msgspec.structs.asdict(game), type(game))
    except msgspec.ValidationError as error:
        raise ValueError(f"an attribute no longer has the type that was declared: {error}") from None
