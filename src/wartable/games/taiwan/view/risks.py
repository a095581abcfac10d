"""The chances of every roll but that of a ground combat, from the functions that the rules roll with."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from wartable.engine.views import Chance, Risk, Term
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.strikes import denial
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import FACES, Terms, total
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import clearing, journeys, voyages
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.standard import air_defence
from wartable.games.taiwan.state import Lift, State, Units

Reading = tuple[str, Literal["good", "poor", "bad"]]


def terms_of(state: State, table: str, terms: Terms) -> tuple[Term, ...]:
    modifiers = state.kit.tables.modifiers[table]
    return tuple(Term(modifiers[key].label, value, value, modifiers[key].rule) for key, value in terms)


def read(found: Mapping[str, float], readings: Mapping[str, Reading]) -> tuple[Chance, ...]:
    """In the order of the readings, with those that read alike added up."""
    sums: dict[Reading, float] = {}
    for result, reading in readings.items():
        sums[reading] = sums.get(reading, 0) + found.get(result, 0)
    return tuple(Chance(label, round(chance, 6), tone) for (label, tone), chance in sums.items() if chance > 1e-9)


def passage(state: State, voyage: voyages.Voyage, denied: bool = False) -> Risk | None:
    terms = voyages.risk(state, voyage, denied)
    if terms is None:
        return None
    readings: dict[str, Reading] = {"-": ("Safe", "good")}
    for result, harm in voyages.HARM.items():
        price = f"lose {count(harm, 'step')}" if voyage.transport else f"take {harm} damage"
        readings.setdefault(result, (f"Turn back, or {price}", "poor" if harm == 1 else "bad"))
    chances = read(state.kit.tables.chances(voyages.TABLE, total(terms)), readings)
    title = "If the PRC spends a missile point" if denied else "Contested passage"
    return Risk(title, "S8.5.6-d", chances, terms_of(state, voyages.TABLE, terms))


def passages(state: State, voyage: voyages.Voyage) -> list[Risk | None]:
    """As the waters are, and as the PRC could make them (15.1.3.1-a)."""
    deniable = state.kit.advanced and denial.can_deny(state, voyage)
    return [passage(state, voyage), passage(state, voyage, denied=True) if deniable else None]


def flak(state: State, lift: Lift, escort: int) -> Risk | None:
    terms = air_defence.against_lift(state, lift, escort)
    if terms is None:
        return None
    readings: dict[str, Reading] = dict.fromkeys(air_defence.CANCELLED, ("Turned back", "poor"))
    readings |= {"-": ("Gets through", "good"), air_defence.LOSS: ("Turned back, and a step lost", "bad")}
    found = air_defence.chances(state, state.kit.units[lift.units[0]].side, terms)
    return Risk("Air defence fire", "S6.5-c", read(found, readings), terms_of(state, air_defence.TABLE, terms))


def drop_chances(state: State, side: Side, goal: Place, fire: int = 0) -> dict[str, float]:
    column, terms = journeys.drop_zone(state, side, goal, fire)
    return state.kit.tables.chances("paradrop", total(terms), column)


def drop(state: State, side: Side, goal: Place, found: Mapping[str, float]) -> Risk:
    column, terms = journeys.drop_zone(state, side, goal)
    readings: dict[str, Reading] = {
        "-": ("Clean", "good"),
        "disrupted": ("Disrupted: no attack this turn", "poor"),
        "loss": ("Disrupted, and a step lost", "bad"),
    }
    title = f"Each unit's drop on {column.replace('_', ' ')}"
    return Risk(title, "S8.5.2-c", read(found, readings), terms_of(state, "paradrop", terms))


def of_lift(state: State, lift: Lift, escort: int = 0) -> list[Risk | None]:
    if lift.mode == "sea_transport":
        return passages(state, journeys.voyage_of(state, lift))
    side, goal = state.kit.units[lift.units[0]].side, lift.goal
    dropping = drop(state, side, goal, drop_chances(state, side, goal)) if lift.mode == "paradrop" else None
    return [flak(state, lift, escort), dropping]


def to_clear(state: State, place: Place, units: Units, title: str, lead: UnitNumber | None = None) -> Risk:
    chance = clearing.chance(state, place, units, lead)
    failure: Reading = ("Fails, and a step lost", "bad") if clearing.short(state, place, units) else ("Fails", "poor")
    chances = read({"yes": chance, "no": 1 - chance}, {"yes": ("Cleared", "good"), "no": failure})
    return Risk(title, "S8.4.1-d", chances)


def check(title: str, rule: str, need: int, passed: Reading, failed: Reading) -> Risk:
    """A roll of `need` or less."""
    faces = Counter("yes" if die <= need else "no" for die in FACES)
    found = {result: number / len(FACES) for result, number in faces.items()}
    return Risk(f"{title}, on {need} or less", rule, read(found, {"yes": passed, "no": failed}))


def safety(risk: Risk | None) -> float:
    return sum(each.chance for each in risk.chances if each.tone == "good") if risk else 1
