"""A game's state: a struct of scalars and flat lists or dicts of immutable records."""

import typing
from collections.abc import Callable
from functools import cache
from types import GenericAlias
from typing import Any, Self

import msgspec

from wartable.engine.events import Ended, Event
from wartable.engine.views import Result

# By field: its new value; or for a list that kept its length, {"items": {index: new item}}; or for a dict, the pair
# [{key: new item}, {key that has gone: null}].
Change = dict[str, Any]

SHORT_DICT = 4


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
        return _copier(type(self))(self)  # type: ignore[no-any-return]

    def checkpoint_after(self, last: Self) -> Self:
        """A copy that nobody will change, so it shares with the last checkpoint what is still the same."""
        return _copier(type(self), True)(self, last)  # type: ignore[no-any-return]

    def change_to(self, later: Self) -> Change:
        change: Change = {}
        for name in self.__struct_fields__:
            old, new = getattr(self, name), getattr(later, name)
            if old is new or (old == new and not (isinstance(new, dict) and list(old) != list(new))):
                continue
            if isinstance(new, list) and len(old) == len(new):
                new = {"items": {str(n): item for n, item in enumerate(new) if item != old[n]}}
            elif isinstance(new, dict) and name in _containers(type(self)):
                new = _dict_change(old, new)
            change[name] = msgspec.to_builtins(new, str_keys=True)
        return change

    def changed(self, change: Change) -> Self:
        """The next checkpoint, which shares with this one every container that a stored change leaves alone.

        Raises LookupError, ValueError or ValidationError on a bad change.
        """
        later: Self = self.__copy__()  # type: ignore[attr-defined]
        readers = _readers(type(self))
        for name, value in change.items():
            old = getattr(later, name) if name in readers else None
            if isinstance(old, list) and isinstance(value, dict):
                items, new = _read_items(value["items"]), old.copy()
                for n, item in zip(items, readers[name](list(items.values())), strict=True):
                    new[n] = item
            elif isinstance(old, dict) and isinstance(value, list) and name in _containers(type(self)):
                put, gone = value
                new = old | readers[name](put)
                for key in _key_reader(type(self), name)(gone):
                    del new[key]
            else:
                new = readers[name](value)
            setattr(later, name, new)
        return later


def _dict_change(old: dict[Any, Any], new: dict[Any, Any]) -> Any:
    """The whole dict if that is no longer, or if its order could not be restored otherwise."""
    put = {key: item for key, item in new.items() if key not in old or old[key] != item}
    gone = {key: None for key in old if key not in new}
    in_order = [key for key in old | put if key not in gone] == list(new)
    return [put, gone] if in_order and len(put) + len(gone) < len(new) else new


def reader(name: str, shape: Any) -> Callable[[Any], Any]:
    """Converts plain data to a type. msgspec studies a struct only once, but any other type at every call."""
    holder: Any = msgspec.defstruct("Holder", [(name, shape)])
    return lambda value: getattr(msgspec.convert({name: value}, holder, str_keys=True), name)


_read_items = reader("items", dict[int, Any])


@cache
def _containers(kind: type[GameState]) -> tuple[str, ...]:
    return tuple(field.name for field in msgspec.structs.fields(kind) if typing.get_origin(field.type) in (list, dict))


@cache
def _copier(kind: type[GameState], sharing: bool = False) -> Callable[..., Any]:
    """Every act begins with a copy. Spelt out field by field, as a dataclass's methods are, it takes half the time."""
    copies = []
    for field in msgspec.structs.fields(kind):
        if field.name in _containers(kind):
            now, then = f"state.{field.name}", f"last.{field.name}"
            same = f"{now} == {then}"
            if typing.get_origin(field.type) is dict:  # order counts, and is dear to compare in a long one
                same = f"(len({now}) <= {SHORT_DICT} and {same} and [*{now}] == [*{then}] if {now} else not {then})"
            copies.append(f"{field.name}={f'{then} if {same} else ' * sharing}{now}.copy()")
    lines = [f"twin = replace(state, {', '.join(copies)})"]
    if not sharing:  # Python reads `kit` and `index` thrice as fast from a plain dict as from the one that it makes
        lines.append("twin.__dict__ = {}")
    made: dict[str, Callable[..., Any]] = {}
    exec(f"def copy(state, last=None): {'; '.join(lines)}; return twin", {"replace": msgspec.structs.replace}, made)
    return made["copy"]


@cache
def _readers(kind: type[GameState]) -> dict[str, Callable[[Any], Any]]:
    return {field.name: reader(field.name, field.type) for field in msgspec.structs.fields(kind)}


@cache
def _key_reader(kind: type[GameState], name: str) -> Callable[[Any], Any]:
    shape = next(field.type for field in msgspec.structs.fields(kind) if field.name == name)
    return reader(name, GenericAlias(dict, (typing.get_args(shape)[0], None)))
