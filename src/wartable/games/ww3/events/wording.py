"""Words that the log, the prompts and the previews share."""

from collections.abc import Iterable

from wartable.board.plane import Point

Mods = tuple[tuple[str, int], ...]  # each modifier's key in modifiers.csv, and what it came to

MODIFIERS = {
    "mobile": ("mobile", "command-j"),
    "cautious": ("cautious", "command-k"),
    "no_radio": ("no radios", "command-i"),
    "halted_or_fire_marker": ("option B, or the target shows FIRE", "detection-g"),
    "higher_grade": ("higher grade", "initiative-d"),
    "opponent_fire_marker": ("the enemy shows FIRE", "initiative-e"),
    "detected": ("has detected the enemy", "initiative-f"),
    "own_suppression": ("its suppression markers", "initiative-g"),
    "harmless": ("cannot harm the enemy", "initiative-h"),
    "moving_fire": ("firing on the move", "effect-d"),
    "cover": ("cover", "effect-e"),
    "shooter_pinned": ("the shooter is pinned", "effect-f"),
    "atgw_cover": ("missile against cover", "effect-g"),
    "hard_cover": ("hard cover", "effect-h"),
    "shooter_repulsed": ("the shooter is repulsed", "effect-i"),
    "flank": ("flank", "effect-j"),
    "rear": ("rear", "effect-k"),
    "flank_skirts_infantry": ("flank, with skirts against infantry", "effect-l"),
    "flank_skirts_other": ("flank, with skirts", "effect-m"),
    "shortfall": ("the effect die fell short", "results-c"),
    "excess": ("the effect die had pips to spare", "results-d"),
    "armoured_aircraft": ("armoured aircraft", "results-e"),
    "ew": ("electronic warfare", "results-f"),
    "light_mortars": ("light mortars", "results-g"),
    "target_suppression": ("the target's suppression markers", "results-h"),
    "transport": ("transport", "results-i"),
    "night_no_radar": ("night, with no radar", "results-j"),
    "suppressed": ("suppressed", "engineering-h"),
    "heavily_suppressed": ("heavily suppressed", "engineering-i"),
}
COLUMNS = {
    "INF": ("infantry", "types-k"),
    "SMT": ("soft transport", "types-l"),
    "LA": ("light armour", "types-m"),
    "MA": ("medium armour", "types-m"),
    "HA": ("heavy armour", "types-m"),
    "XA": ("advanced armour", "types-m"),
    "ART": ("artillery", "types-n"),
    "ACH": ("aircraft and helicopters", "types-o"),
    "SAM": ("SAM", "types-p"),
}
SHELTERS = {  # by the rule that gives the cover
    "ground-a": "just behind a crest",
    "ground-b": "at the edge of a wood or forest",
    "ground-c": "among trees",
    "ground-d": "at the edge of a built-up area",
    "ground-e": "among buildings",
    "ground-k": "hovering behind a feature",
    "engineering-c": "dug in",
}
VISIBILITY = {
    "night-e": "Twilight has cut the table's distances",
    "night-f": "Night limits the distance in the open",
    "night-g": "Night limits the distance in cover",
    "illumination-d": "In a lit zone the distances are those of daylight",
    "weather-b": "Adverse weather has cut the distances",
}
PHASES = {
    "muster": "Army lists",
    "climate": "Terrain",
    "dicing": "Terrain",
    "terrain": "Terrain",
    "edges": "Base edges",
    "conditions": "Deployment",
    "deploy": "Deployment",
    "command": "Command",
    "march": "Marches",
    "air": "Air cover",
    "raid": "Air attacks",
    "tactical": "Tactical moves",
}
OPTION_RULES = dict(zip("ABCDEFG", (f"tactical-{letter}" for letter in "fghijkl"), strict=True))


def id_of(name: str) -> str:
    return name.rpartition(" ")[2]


def total(mods: Mods) -> int:
    found = 0
    for _, value in mods:
        found += value
    return found


def minus(value: int) -> str:
    return str(value).replace("-", "\N{MINUS SIGN}")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "\N{MINUS SIGN}")


def explained(mods: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{signed(value)} {MODIFIERS[key][0]} ({MODIFIERS[key][1]})" for key, value in mods]


def where(point: Point) -> str:
    return f"({point[0]}, {point[1]})"


def clock(minutes: int) -> str:
    return f"{minutes // 60:02d}:{minutes % 60:02d}"


def price(command: int, tactical: int = 0) -> str:
    return ", ".join([f"{command} CP"] * bool(command) + [f"{tactical} TP"] * bool(tactical))
