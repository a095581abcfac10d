"""A counter's figures, by their columns in the pack, which a scenario may change for one unit."""

from msgspec.structs import replace

from wartable.games.taiwan.kit.counters import Unit
from wartable.packs.scenarios import Entries

# By column: its field of a face, and its least and greatest value.
RATINGS = {
    "attack": ("attack", 0, 99),
    "defence": ("defence", 1, 99),
    "movement": ("move", 0, 20),
    "efficiency": ("efficiency", 1, 8),
    "support": ("support", 0, 9),
    "air_combat": ("rating", 0, 9),
    "strike": ("strike", 0, 6),
}
COLUMNS = {
    "ground": ("attack", "defence", "movement", "efficiency"),
    "helicopter": ("support",),
    "ship": ("support",),
    "air": ("air_combat", "strike"),
}
REDUCED = "red_"


def ratings_of(unit: Unit) -> dict[str, int]:
    sides = zip(("", REDUCED), unit.faces[: 1 if unit.kind == "ship" else 2], strict=False)
    return {side + name: getattr(face, RATINGS[name][0]) for side, face in sides for name in COLUMNS.get(unit.kind, ())}


def read_ratings(entries: Entries, where: str, unit: Unit, given: dict[str, int]) -> dict[str, int]:
    changes = {entries.word(where, name, ratings_of(unit)): figure for name, figure in given.items()}
    for name, figure in changes.items():
        _, least, most = RATINGS[name.removeprefix(REDUCED)]
        if not least <= figure <= most:
            raise entries.fault(where, f"{name} is a whole number from {least} to {most}")
    return changes


def rerated(unit: Unit, changes: dict[str, int]) -> Unit:
    faces = [*unit.faces]
    for name, figure in changes.items():
        side = name.startswith(REDUCED)
        faces[side] = replace(faces[side], **{RATINGS[name.removeprefix(REDUCED)][0]: figure})
    return replace(unit, faces=tuple(faces), provenance="owner")
