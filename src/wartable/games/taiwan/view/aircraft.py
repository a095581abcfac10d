"""S15.0: the face of an air unit."""

from wartable.engine.views import Imprint
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.kit.counters import RANGES, Face, Unit, UnitNumber, stacking_points
from wartable.games.taiwan.state import State

STARS = {"none": "", "standoff": "*", "long_range": "**"}
LETTERS = {boxes: letter for letter, boxes in RANGES.items()}
REACH = {"S": "Short", "M": "Medium", "L": "Long", "U": "Unlimited"}
ARMS = {"none": "", "standoff": ", with stand-off missiles", "long_range": ", with long-range missiles"}
TRAITS = {
    "defensive_only": "It never fires in air combat (S22.6.3-h)",
    "stealth": "Stealth: it can be fired on only in a dogfight (S22.6.3-g)",
    "wild_weasel": "Wild Weasel (S23.3-a)",
    "all_weather": "All-weather (S22.2-b)",
    "standoff_strike": "It can strike from stand-off (S23.4.1-b)",
    "cruise_launcher": "It can launch cruise missiles",
}


def rating(unit: Unit, face: Face) -> str:
    return f"({face.rating})" if "defensive_only" in unit.traits else f"{face.rating}{STARS[unit.missiles]}"


def ratings(unit: Unit, face: Face) -> list[int | str]:
    return [rating(unit, face), stacking_points(face.support), face.strike]


def skill(unit: Unit) -> str:
    return f"{unit.pilot:+d}" if unit.pilot else "0"


def role(unit: Unit) -> str:
    """The name of its silhouette."""
    face = unit.faces[0]
    if "cruise_launcher" in unit.traits:
        return "flying_wing" if "stealth" in unit.traits else "strategic"
    if "stealth" in unit.traits:
        return "stealth_fighter"
    if "wild_weasel" in unit.traits:
        return "weasel"
    if "defensive_only" in unit.traits or face.rating < max(face.strike, face.support / 2):
        return "ground_attack"
    if "naval_air" in unit.traits:
        return "naval_air"
    return "advanced" if unit.range > RANGES["S"] else "tactical"


def imprint(unit: Unit) -> Imprint:
    corners = LETTERS[unit.range], skill(unit)
    return Imprint(unit.nation, unit.type, captions=["air", "support", "strike"], corners=corners)


def news(state: State, number: UnitNumber) -> list[str]:
    bar = bases.grounded(state, number) if state.in_play(number) else None
    return [f"It {bar[0]} ({bar[1]})"] if bar else []


def detail(unit: Unit, face: Face) -> list[str]:
    return [
        f"Air combat {face.rating}{ARMS[unit.missiles]}",
        f"Support {stacking_points(face.support)}, strike {face.strike}, pilot skill {skill(unit)}",
        f"{REACH[LETTERS[unit.range]]} range (13.2-a)",
        *(words for trait, words in TRAITS.items() if trait in unit.traits),
    ]
