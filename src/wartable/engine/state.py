"""A game's state: a struct of scalars and flat lists or dicts of immutable records."""

import typing
from collections.abc import Callable
from functools import cache
from typing import Any, Self

import msgspec

from wartable.engine.events import Ended, Event
from wartable.engine.views import Result

Change = dict[str, Any]  # field -> new value, or for a list that kept its length {"items": {index: new item}}


class Beside:
    """What sits beside a live state and is never saved. A game narrows the first two types."""

    __slots__ = ()

    kit: Any  # the components, shared by every copy
    index: Any  # derived from the state for speed; has a `copy` method
    events: list[Event]  # of the act in progress


class GameState(msgspec.Struct, Beside, dict=True, kw_only=True, forbid_unknown_fields=True):
    result: Result | None = None

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def finish(self, rule: str, result: Result) -> None:
        self.result = result
        self.tell(Ended(rule, result))

    def copy(self) -> Self:
        """The saved fields alone, sharing the immutable records."""
        twin = self.__copy__()  # type: ignore[attr-defined]
        for name in _containers(type(self)):
            setattr(twin, name, getattr(self, name).copy())
        return twin  # type: ignore[no-any-return]

    def change_to(self, later: Self) -> Change:
        change: Change = {}
        for name in self.__struct_fields__:
            old, new = getattr(self, name), getattr(later, name)
            if old == new:
                continue
            if isinstance(new, list) and len(old) == len(new):
                new = {"items": {str(n): item for n, item in enumerate(new) if item != old[n]}}
            change[name] = msgspec.to_builtins(new, str_keys=True)
        return change

    def changed(self, change: Change) -> Self:
        """A copy with a stored change applied. Raises LookupError, ValueError or ValidationError on a bad one."""
        later = self.copy()
        readers = _readers(type(self))
        for name, value in change.items():
            old = getattr(later, name) if name in readers else None
            if isinstance(old, list) and isinstance(value, dict):
                items = msgspec.convert(value["items"], dict[int, Any], str_keys=True)
                for n, item in zip(items, readers[name](list(items.values())), strict=True):
                    old[n] = item
            else:
                setattr(later, name, readers[name](value))
        return later


@cache
def _containers(kind: type[GameState]) -> tuple[str, ...]:
    return tuple(field.name for field in msgspec.structs.fields(kind) if typing.get_origin(field.type) in (list, dict))


@cache
def _readers(kind: type[GameState]) -> dict[str, Callable[[Any], Any]]:
    def reader(shape: Any) -> Callable[[Any], Any]:
        return lambda value: msgspec.convert(value, shape, str_keys=True)

    return {field.name: reader(field.type) for field in msgspec.structs.fields(kind)}
