"""What has changed from one snapshot to another, as a JSON Patch. Structs compare in C, so only differences cost."""

from functools import cache
from typing import Any

from msgspec import Struct

from wartable.server.messages import Change, Delta, Snapshot

UNTAGGED = "summary", "claim_from"  # they hold ids and clocks, so the tag does not vouch for them
FEW = 4  # changes that are always worth listing


def delta(old: Snapshot, new: Snapshot) -> Delta:
    patch = [Change("replace", f"/{name}", getattr(new, name)) for name in UNTAGGED]
    for name in Snapshot.__struct_fields__:
        if name not in UNTAGGED and (before := getattr(old, name)) != (after := getattr(new, name)):
            patch += _changes(before, after, f"/{name}")
    return Delta(old.tag, patch)


def _changes(old: Any, new: Any, path: str) -> list[Change]:
    if type(old) is type(new):
        if isinstance(new, list) and (changes := _list_changes(old, new, path)):
            return changes
        if isinstance(new, Struct) and (fields := _written(type(new))):
            return [
                change
                for name, key in fields
                if (before := getattr(old, name)) != (after := getattr(new, name))
                for change in _changes(before, after, f"{path}/{key}")
            ]
    return [Change("replace", path, new)]


@cache
def _written(kind: type[Struct]) -> tuple[tuple[str, str], ...]:
    """Each field with its key, or none if the struct is not always written as an object with all of them."""
    config = kind.__struct_config__
    if config.omit_defaults or config.array_like:
        return ()
    return tuple(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True))


def _list_changes(old: list[Any], new: list[Any], path: str) -> list[Change]:
    """Empty if the whole list is better sent."""
    shorter, tail = min(len(old), len(new)), 0
    if len(old) != len(new):
        while tail < shorter and old[-1 - tail] == new[-1 - tail]:
            tail += 1
    paired = shorter - tail
    altered = [n for n in range(paired) if old[n] != new[n]]
    touched = len(altered) + abs(len(old) - len(new))
    if touched > FEW and touched * 2 > len(new) and not _alike(old, new, altered):
        return []
    changes = [change for n in altered for change in _changes(old[n], new[n], f"{path}/{n}")]
    changes += [Change("remove", f"{path}/{paired}", None)] * (len(old) - shorter)
    return changes + [Change("add", f"{path}/{n}", new[n]) for n in range(paired, len(new) - tail)]


def _alike(old: list[Any], new: list[Any], altered: list[int]) -> bool:
    """The same things in the same places, such as counters that have all lost a tag."""
    return len(old) == len(new) and all(getattr(old[n], "id", 0) == getattr(new[n], "id", 1) for n in altered)
