"""A counter's figures, by their columns in the pack, which a scenario may change for one unit."""

from msgspec.structs import replace

from wartable.games.ipw.kit.counters import UNLIMITED, Make

LAND = ("combat", "survival", "move", "broken_combat", "broken_move")
AIR = ("air_superiority", "strike", "countermeasures", "radius", "broken_air_superiority", "broken_strike")
NAVAL = ("combat", "survival")
OF_BOTH_SIDES = ("survival", "countermeasures", "radius")


def ratings_of(make: Make) -> dict[str, int]:
    def rating(name: str) -> int:
        holder = make if name in OF_BOTH_SIDES else make.faces[name.startswith("broken_")]
        return int(getattr(holder, name.removeprefix("broken_")))

    names = {"land": LAND, "air": AIR, "naval": NAVAL}[make.domain]
    return {name: figure for name in names if (figure := rating(name)) != UNLIMITED}


def rerated(make: Make, changes: dict[str, int]) -> Make:
    shared = {name: figure for name, figure in changes.items() if name in OF_BOTH_SIDES}
    backs = {name.removeprefix("broken_"): figure for name, figure in changes.items() if name.startswith("broken_")}
    fronts = {name: figure for name, figure in changes.items() if name not in shared and not name.startswith("broken_")}
    front = replace(make.faces[0], **fronts)
    back = front if make.domain == "naval" else replace(make.faces[1], **backs)
    return replace(make, faces=(front, back), provenance="owner", **shared)
