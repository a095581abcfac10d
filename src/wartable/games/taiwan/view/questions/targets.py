"""Targets: where each lies, what damage would do to it, and their listing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from wartable.board import grid
from wartable.engine.layout import each
from wartable.engine.views import Chance, Choice, Prompt, Risk, Term
from wartable.engine.views.listings import Entry, Listing, Section
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.strikes import odds, shots, targets
from wartable.games.taiwan.missions import POINT_DETECTED, Target
from wartable.games.taiwan.places import JAPAN, LAST_AREA, PRC_BOX
from wartable.games.taiwan.rules import contacts, installations
from wartable.games.taiwan.state import DESTROYED, State
from wartable.games.taiwan.view import spots
from wartable.games.taiwan.view.laying import Asked, at_risk, say
from wartable.games.taiwan.view.questions.rows import mean, percent

Damage = Mapping[int, float]

HEADS = ("Hit", "Mean")
KEY = "The chance of any damage, and the mean damage."
LONG_SECTION = 6  # a longer one starts folded, unless it is the first
FEW_TARGETS = 6  # among more, taking one never leaves the next question without a choice

# Each sort of target, in the order of the listing, with what damage does to it.
SORTS = {
    "Air defences": "Each point lowers the track by one (S23.3-c).",
    "Missile stock": "Each point destroys a missile point (S26.1.3-a).",
    "Ships": "Each point weakens its defences and its strike, and {sinking} sink it (S7.3-a).",
    "Air bases": "Damaged bases ground aircraft next turn (S22.6.1-a), and a hit may cost an air step (S27.5-a).",
    "HQs": "Damage weakens its support, {silencing} points silence it (S18.3-b), and 3 cost it a step (S27.1-b).",
    "Troops": "Each point takes 1 from its strengths, movement and efficiency, and 3 cost it a step (S27.1-b).",
    "Helicopters": "A hit brings a roll for the loss of steps (S27.5-a).",
    "Supply": "Damage halves its range, and 3 points destroy it (S27.2-a).",
    "Beachheads": "3 points destroy it (S27.2-a).",
    "Ports": "3 points destroy it, which lowers its side's submarine level (S7.4.3-b).",
    "Factories": "3 points destroy it (S27.3-a).",
    "Bridges": "3 points bring it down (S27.3-a).",
    "Routes": "Each point adds 1 to the cost of entering, and the roads no longer help (S23.4.2-a).",
}
SITES = {"port": "Ports", "factory": "Factories", "bridge": "Bridges", "beachhead": "Beachheads"}
PIECES = {"ship": "Ships", "helicopter": "Helicopters", "supply": "Supply"}


class Appraisal(NamedTuple):
    """What going for a target would bring."""

    figures: Sequence[str]
    rank: float
    risks: Sequence[Risk | None]
    note: str = ""
    like: Hashable = ""  # whatever decides whether another question follows


def sort_of(state: State, target: Target) -> str:
    if target.kind == "unit":
        counter = state.kit.units[target.unit]
        return "HQs" if counter.hq else PIECES.get(counter.kind, "Troops")
    if target.kind == "site":
        return SITES.get(target.site.partition(" ")[0], "Air bases")
    return {"tracks": "Air defences", "missiles": "Missile stock", "hex": "Routes"}[target.kind]


def effect(state: State, target: Target) -> str:
    numbers = state.kit.numbers
    if (target.site, target.place) == ("port", PRC_BOX):
        return f"{SORTS['Ports']} It also diverts an AMPH and cuts sea transport (6.5.1.3-a)."
    return SORTS[sort_of(state, target)].format(sinking=numbers.sinking_damage, silencing=numbers.hq_damage)


def _taken(state: State, target: Target) -> int:
    if target.kind == "unit":
        return state.damage.get(target.unit, 0)
    if target.kind != "site":
        return 0
    if target.place > LAST_AREA:
        return installations.damage(state, target.place, target.site)
    return state.box_damage.get(installations.site_key(target.place, target.site), 0)


def _end(state: State, target: Target) -> tuple[int, str] | None:
    """The damage that finishes it, and the word for that."""
    sort, left = sort_of(state, target), DESTROYED - _taken(state, target) % DESTROYED
    if target.track:
        return state.defences[target.side].level(target.track), "Down to 0"
    if sort == "Ships":
        return state.kit.numbers.sinking_damage - _taken(state, target), "Sunk"
    if sort in ("HQs", "Troops"):
        return left, "A step lost"
    if sort == "Helicopters":
        return DESTROYED, f"Damage {DESTROYED} or more"
    return (left, "Destroyed") if target.kind == "site" or sort == "Supply" else None


def damage_risk(state: State, target: Target, damage: Damage, title: str, rule: str, terms: Sequence[Term]) -> Risk:
    most, word = _end(state, target) or (max(damage) + 1, "")
    found: dict[int, float] = defaultdict(float)
    for points, chance in sorted(damage.items()):
        found[min(points, max(1, most))] += chance

    def reading(points: int) -> Chance:
        label = "No damage" if not points else word if points >= most else f"Damage {points}"
        return Chance(label, round(found[points], 6), "bad" if not points else "poor" if points == 1 < most else "good")

    return Risk(title, rule, tuple(reading(points) for points in found if found[points] > 1e-9), tuple(terms))


def figures(damage: Damage) -> list[str]:
    return [percent(1 - damage.get(0, 0)), mean(odds.mean(dict(damage)))]


def _name(state: State, target: Target) -> str:
    kit = state.kit
    if target.kind == "unit":
        return kit.units[target.unit].name
    if target.site.startswith("bridge"):
        return f"{kit.label(target.place)} to {target.site[-4:]}"
    if target.kind == "site":
        return f"{kit.label(target.place)} {target.site}"
    if target.track:
        return f"{targets.TRACK_NAMES[target.track]}, now {state.defences[target.side].level(target.track)}"
    return f"{count(state.missiles[target.side], 'point')}" if target.kind == "missiles" else "The tracks"


def _condition(state: State, target: Target) -> str:
    parts = [state.kit.label(target.place)] * (target.kind == "unit")
    if targets.is_ship(state, target):
        parts.append("point detected" * (contacts.level(state, target.unit) == POINT_DETECTED))
        parts.append("loaded" * bool(state.cargo(target.unit)))
    if target.kind == "tracks" and not target.track:
        tracks = state.defences[target.side]
        parts.append(f"Detection {tracks.detection}, SAM {tracks.sam}, AAA {tracks.aaa}")
    aimed, taken = sum(order.target == target for order in state.orders), _taken(state, target)
    parts += ["hardened" * shots.hardened(state, target), f"{taken} damage" * bool(taken)]
    parts += ["marked" * bool(state.marks.get(targets.key(state, target))), f"{aimed} aimed at it" * bool(aimed)]
    return ", ".join(filter(None, parts))


def locate(state: State, choice: Choice, target: Target) -> None:
    """A unit on the map is chosen by its hex, with the other targets there."""
    if target.place > LAST_AREA:
        choice.counter, choice.hex, choice.look = None, grid.name(target.place), "target"
    elif box := spots.target(state, target).get("box"):
        choice.box, choice.look = box, "target"


def provocation(state: State, target: Target) -> str | None:
    if target.place != JAPAN or state.politics.japan_provoked:
        return None
    return "An attack on Japan brings it wholly into the war, and raises the US level (18.3.3.2-a)."


def lay_out(
    state: State,
    decision: Asked,
    shown: Prompt,
    verb: str,
    appraise: Callable[[Target], Appraisal],
    heads: Sequence[str] = HEADS,
    key: str = KEY,
) -> None:
    found: dict[str, list[tuple[float, Entry]]] = {sort: [] for sort in SORTS}
    many = len(shown.choices) > FEW_TARGETS
    for target, choice in each(decision, shown):
        if isinstance(target, str):
            say(choice, SORTS["Routes"])
            found["Routes"].append((0, Entry([choice.id], choice.label, detail="You choose the hex next")))
        elif target:
            appraisal = appraise(target)
            choice.label, choice.warning = f"{verb} {targets.name(state, target)}", provocation(state, target)
            locate(state, choice, target)
            at_risk(shown, choice, *appraisal.risks)
            say(choice, appraisal.note)
            counter = state.kit.units[target.unit].id if target.kind == "unit" else None
            choice.like = f"as {appraisal.like}" * many
            entry = Entry([choice.id], _name(state, target), [*appraisal.figures], _condition(state, target), counter)
            found[sort_of(state, target)].append((-appraisal.rank, entry))
    sections = [
        Section(sort, [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])], [*heads] * (sort != "Routes"))
        for sort, ranked in found.items()
        if ranked
    ]
    for section in sections[1:]:
        section.folded = len(section.entries) > LONG_SECTION
    shown.asks_for, shown.listing = "hex", Listing(sections, key=key) if sections else None
