"""A scenario under check. After a fault it is mended, in memory, so that it can be read again for the next."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import tomli_w

from wartable.packs.faults import Fault
from wartable.packs.words import keyword

Slot = tuple[Any, Any]  # a table or a list, and a key in it


def mended(document: dict[str, Any], faults: Iterable[Fault], basic: Collection[str]) -> str | None:
    """The text with each fault put right or left out. None if the rest cannot be judged without a `basic` key."""
    for fault, slot in [(fault, _slot(document, fault.column)) for fault in faults]:
        if not (_respelt(document, slot, fault) or (slot and _left_out(document, slot, fault, basic))):
            return None
    return tomli_w.dumps(document)


def states(document: dict[str, Any], where: str) -> bool:
    return _slot(document, where) is not None


def _slot(holder: Any, where: str) -> Slot | None:
    """`units.IN-ARM1`, `blue.groups.2` or `blue group 2`."""
    keys = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ()
    for cut in [len(where), *(found.start() for found in re.finditer(r"[. ]", where))]:
        head = keyword(where[:cut])
        for key in keys:
            if (keyword(key) in (head, f"{head}s")) if isinstance(key, str) else str(key + 1) == head:
                return _slot(holder[key], where[cut + 1 :]) if where[cut:] else (holder, key)
    return None


def _within(holder: Any, key: Any) -> Iterator[Slot]:
    yield holder, key
    value = holder[key]
    for inner in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from _within(value, inner)


def _respelt(document: dict[str, Any], slot: Slot | None, fault: Fault) -> bool:
    if not fault.misspelling or (slot and isinstance(slot[0], dict) and slot[1] not in slot[0]):
        return False
    wrong, right = fault.misspelling
    for holder, key in _within(*slot) if slot else _within([document], 0):
        if holder[key] == wrong:
            holder[key] = right
            return True
        if key == wrong:
            holder.setdefault(right, holder.pop(key))
            return True
    return False


def _left_out(document: dict[str, Any], slot: Slot, fault: Fault, basic: Collection[str]) -> bool:
    """Nothing leaves a list of tables, since those after it would be misnumbered."""
    holder, key = slot
    if isinstance(holder, list):
        return False
    if isinstance(value := holder.get(key), dict | list):
        for entry in value:
            if isinstance(entry, str | int) and repr(str(entry)) in fault.problem:
                (value.pop if isinstance(value, dict) else value.remove)(entry)
                return True
    if holder is document and keyword(key) in basic:
        return False
    holder.pop(key, None)
    return True
