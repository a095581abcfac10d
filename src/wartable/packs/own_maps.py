"""Telling a pack's own map from a corrected copy of the game's."""

from collections.abc import Mapping
from typing import Any

from wartable.errors import BadFile
from wartable.packs.edited import Edited
from wartable.packs.files import parse_toml
from wartable.packs.names import MAP_SETTINGS

FRAME = "km_per_hex", "grid", "picture"
REPAINTED = 0.1  # of its hexes, past which a map is another


def is_elsewhere(map: str, files: Mapping[str, str], own: Mapping[str, str]) -> bool:
    """Whether it has another scale, grid or extent, so that its hexes are not ours even where their numbers are."""
    name = f"{map}/{MAP_SETTINGS}"
    if name not in files:
        return False
    try:
        new, old = (parse_toml(name, texts[name], dict[str, Any]) for texts in (files, own))
    except BadFile:
        return False  # its reader will say why
    return any(new.get(key) != old.get(key) for key in FRAME)


def is_own(map: str, files: Mapping[str, str], own: Mapping[str, str]) -> bool:
    """Whether the game's relief and coast would misrepresent it."""
    name = f"{map}/hexes.csv"
    if (elsewhere := is_elsewhere(map, files, own)) or name not in files:
        return elsewhere
    try:
        pairs = Edited(name, files[name], own[name]).pairs
    except BadFile:
        return False
    return sum(not ours or bool({"hex", "terrain"} & {*changed}) for _, ours, changed in pairs) > REPAINTED * len(pairs)
