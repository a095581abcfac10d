"""S22.6.3: the chances of one air unit against another, over all three rounds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wartable.engine.views import Risk
from wartable.games.taiwan.advanced.air import combat
from wartable.games.taiwan.advanced.air.combat import Aim
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Tables, total
from wartable.games.taiwan.missions import Round
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.state import State, Units
from wartable.games.taiwan.view import risks
from wartable.games.taiwan.view.risks import Reading

ROUNDS: tuple[Round, ...] = ("long_range", "standoff", "dogfight")
ADVANTAGE = "Ad/D"


class Plight(NamedTuple):
    lost: int = 0  # steps
    out: bool = False  # aborted, or shot down


class Duellist(NamedTuple):
    ratings: tuple[int, ...]  # by the steps that it has lost
    modifiers: tuple[int | None, ...]  # by round; none where it cannot fire
    shot_down: int  # the steps that an X takes


Plights = tuple[Plight, Plight]
Ends = dict[Plights, float]


class Prospect(NamedTuple):
    """What one of the two can expect."""

    hurt: float  # it loses a step or more
    out: float
    steps: float


def _duellist(state: State, unit: UnitNumber, foe: UnitNumber, place: Place, laden: Units, troops: Units) -> Duellist:
    aims = [Aim(unit, round, place, unit in laden) for round in ROUNDS]
    modifiers = tuple(
        total(combat.modifiers(state, aim, foe)) if combat.can_fire(state, unit, foe, aim.round, aim.laden) else None
        for aim in aims
    )
    if unit in troops:
        return Duellist((0,) * sum(map(state.steps, troops)), modifiers, combat.TROOP_LOSSES["X"])
    faces = state.kit.units[unit].faces[-max(1, state.steps(unit)) :]
    return Duellist(tuple(face.rating for face in faces), modifiers, len(faces))


def _after(who: Duellist, plight: Plight, result: str, close: bool) -> Plight:
    if result == "-" or (result == ADVANTAGE and not close):
        return plight
    lost = min(len(who.ratings), plight.lost + {"A": 0, "X": who.shot_down}.get(result, 1))
    return Plight(lost, result != ADVANTAGE or lost == len(who.ratings))


@lru_cache(maxsize=4096)
def _fought(tables: Tables, pair: tuple[Duellist, Duellist]) -> Ends:
    def shot(firer: int, round: int, now: Plights) -> dict[str, float]:
        if (modifier := pair[firer].modifiers[round]) is None or any(each.out for each in now):
            return {"-": 1.0}
        gap = pair[firer].ratings[now[firer].lost] - pair[1 - firer].ratings[now[1 - firer].lost]
        return tables.chances("air_combat", modifier, combat.column(max(-combat.WIDEST, min(gap, combat.WIDEST))))

    def volleys(round: int, first: int | None, now: Plights) -> Iterator[tuple[Plights, int | None, float]]:
        """How a round can end, and who then has the advantage."""
        close, lead = ROUNDS[round] == "dogfight", first or 0
        for ours, chance in shot(lead, round, now).items():
            struck = _after(pair[1 - lead], now[1 - lead], ours, close)
            between = now if first is None else (struck, now[1]) if lead else (now[0], struck)
            for theirs, share in shot(1 - lead, round, between).items():
                back = _after(pair[lead], now[lead], theirs, close)
                gains = [firer for firer, result in ((lead, ours), (1 - lead, theirs)) if result == ADVANTAGE]
                yield (struck, back) if lead else (back, struck), gains[0] if len(gains) == 1 else None, chance * share

    def first_in_a_dogfight(ahead: int | None) -> int | None:
        ratings = [each.ratings[0] for each in pair]
        return ahead if ahead is not None or ratings[0] == ratings[1] else ratings.index(max(ratings))

    states: dict[tuple[Plights, int | None], float] = {((Plight(), Plight()), None): 1.0}
    for round, name in enumerate(ROUNDS):
        later: dict[tuple[Plights, int | None], float] = defaultdict(float)
        for (now, ahead), chance in states.items():
            for after, gained, share in volleys(
                round, first_in_a_dogfight(ahead) if name == "dogfight" else ahead, now
            ):
                later[after, gained] += chance * share
        states = later
    ends: Ends = defaultdict(float)
    for (plights, _), chance in states.items():
        ends[plights] += chance
    return ends


def duel(
    state: State, ours: UnitNumber, theirs: UnitNumber, place: Place, laden: Units = (), troops: Units = ()
) -> Ends:
    """The first of any `troops` stands for them all."""
    pair = _duellist(state, ours, theirs, place, laden, troops), _duellist(state, theirs, ours, place, laden, troops)
    return _fought(state.kit.tables, pair)


def prospects(ends: Ends) -> tuple[Prospect, Prospect]:
    ours, theirs = (
        Prospect(
            sum(chance for plights, chance in ends.items() if plights[who].lost),
            sum(chance for plights, chance in ends.items() if plights[who].out),
            sum(chance * plights[who].lost for plights, chance in ends.items()),
        )
        for who in (0, 1)
    )
    return ours, theirs


def edge(ends: Ends) -> float:
    """How much better the first fares than the second."""
    ours, theirs = prospects(ends)
    return theirs.out + theirs.steps - ours.out - ours.steps


def fate(ends: Ends, who: int, title: str, friendly: bool) -> Risk:
    found: dict[str, float] = defaultdict(float)
    for plights, chance in ends.items():
        found["hit" if plights[who].lost else "aborts" if plights[who].out else "safe"] += chance
    readings: dict[str, Reading] = {
        "safe": ("Unhurt", "good" if friendly else "bad"),
        "aborts": ("Aborts", "poor"),
        "hit": ("Loses a step or more", "bad" if friendly else "good"),
    }
    return Risk(title, "S22.6.3-b", risks.read(found, readings))


def one_shot(state: State, aim: Aim, target: UnitNumber) -> Risk:
    readings: dict[str, Reading] = {
        "X": ("Shot down", "good"),
        "DA": ("A step lost, and aborts", "good"),
        "A": ("Aborts", "good"),
        ADVANTAGE: ("A step lost", "good") if aim.round == "dogfight" else ("You fire first next round", "poor"),
        "-": ("Missed", "bad"),
    }
    title = f"The shot, on column {combat.difference(state, aim.firer, target):+d}".replace("+0", "0")
    terms = risks.terms_of(state, "air_combat", combat.modifiers(state, aim, target))
    return Risk(title, "S22.6.3-b", risks.read(combat.chances(state, aim, target), readings), terms)
