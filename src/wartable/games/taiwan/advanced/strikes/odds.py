"""What a mission or a missile can expect, worked out from the charts. Interception is left to be judged apart."""

from collections import defaultdict
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from wartable.games.taiwan.advanced.air import cover, support
from wartable.games.taiwan.advanced.air.cover import Cover
from wartable.games.taiwan.advanced.strikes import shots, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.kit.tables import Tables, Terms, total
from wartable.games.taiwan.missions import NO_UNIT, Mission, Target, Track
from wartable.games.taiwan.state import State

ROUNDING = 1e-12


class Fate(NamedTuple):
    """The chances of one unit, or of a lifted stack."""

    hit: float  # it loses a step, and aborts
    aborted: float  # unhurt
    through: dict[int, float]  # by the + results that it has gathered


class Risk(NamedTuple):
    cover: Cover | None
    detected: float
    early: float  # a part of `detected`
    fates: dict[UnitNumber, Fate]


Volley = tuple[Track, int, str]  # with its modifier and its column


def _volley(state: State, met: Cover, track: Track, terms: Terms) -> Volley:
    return track, total(terms), cover.column(state, met.defences, track)


def _volleys(state: State, mission: Mission, met: Cover, unit: UnitNumber) -> tuple[Volley, ...]:
    sams = _volley(state, met, "sam", cover.sam_terms(state, mission, met, unit, len(cover.weasels(state, mission))))
    if cover.stands_off(state, mission, unit):
        return (sams,)
    return sams, _volley(state, met, "aaa", cover.aaa_terms(state, mission.place, met.navy, unit))


@lru_cache(maxsize=4096)
def _fate(tables: Tables, volleys: tuple[Volley, ...], detected: float) -> Fate:
    hit = aborted = 0.0
    through = {0: detected}
    for results in starmap(tables.chances, volleys):
        flying, after = sum(through.values()), defaultdict[int, float](float)
        hit += flying * results.get("X", 0)
        aborted += flying * results.get("A", 0)
        for result, chance in results.items():
            for plus, before in through.items() if result not in ("A", "X") else ():
                after[plus + cover.PLUS.get(result, 0)] += before * chance
        through = after
    return Fate(hit, aborted, {**through, 0: through.get(0, 0) + 1 - detected})


def _detection(state: State, mission: Mission, met: Cover) -> dict[str, float]:
    return state.kit.tables.chances(*_volley(state, met, "detection", cover.detection_terms(state, mission, met)))


def risk(state: State, mission: Mission) -> Risk:
    lifted = mission.kind not in ("strike", "support")
    units = mission.units[:1] if lifted else (*mission.units, *mission.weasels)
    if not (met := cover.met_by(state, mission)):
        return Risk(None, 0, 0, dict.fromkeys(units, Fate(0, 0, {0: 1.0})))
    seen = _detection(state, mission, met)
    detected, early = 1 - seen.get("-", 0), 0 if cover.low_flying(state, mission) else seen.get("ED", 0)
    fates = {unit: _fate(state.kit.tables, _volleys(state, mission, met, unit), detected) for unit in units}
    return Risk(met, detected, early, fates)


def _mixed(state: State, strike: Strike, through: dict[int, float]) -> dict[int, float]:
    damage = defaultdict[int, float](float, {0: 1 - sum(through.values())})
    for plus, share in through.items():
        for points, chance in shots.chances(state, strike._replace(fire=plus)).items():
            damage[points] += share * chance
    return dict(damage)


def _summed(state: State, mission: Mission, through: dict[UnitNumber, dict[int, float]]) -> dict[int, float]:
    assert mission.target
    totals = {0: 1.0}
    for unit in mission.units:
        strike = Strike(mission.target, unit, cover.stands_off(state, mission, unit))
        summed = defaultdict[int, float](float)
        for points, chance in _mixed(state, strike, through[unit]).items():
            for before, share in totals.items():
                summed[before + points] += share * chance
        totals = summed
    return totals


def damage(state: State, mission: Mission) -> dict[int, float]:
    """The chance of each total of damage that a strike mission rolls. Its units are detected together or not at all."""
    met = cover.met_by(state, mission)
    detected = 1 - _detection(state, mission, met).get("-", 0) if met else 0
    cases = [(1 - detected, {unit: {0: 1.0} for unit in mission.units})]
    if met:
        fates = {unit: _fate(state.kit.tables, _volleys(state, mission, met, unit), 1) for unit in mission.units}
        cases.append((detected, {unit: fate.through for unit, fate in fates.items()}))
    totals = defaultdict[int, float](float)
    for share, through in cases:
        for points, chance in _summed(state, mission, through).items():
            totals[points] += share * chance
    return {points: chance for points, chance in sorted(totals.items()) if chance > ROUNDING}


def past_the_guns(state: State, target: Target, unit: UnitNumber = NO_UNIT) -> dict[int, float]:
    """The same for a ship's strike, or with no unit for a cruise missile."""
    if not targets.is_ship(state, target):
        return shots.chances(state, Strike(target, unit))
    column, terms = shots.close_in_guns(state, target.unit)
    results = state.kit.tables.chances("aaa", total(terms), column)
    through = {cover.PLUS.get(result, 0): chance for result, chance in results.items() if result not in ("A", "X")}
    return _mixed(state, Strike(target, unit), through)


def support_given(state: State, mission: Mission) -> float:
    """The points that a support mission brings, on average."""
    fates = risk(state, mission).fates
    left = [
        share * support.left_of(state, n, plus, False)
        for n in mission.units
        for plus, share in fates[n].through.items()
    ]
    return sum(left) / HALVES


def mean(chances: dict[int, float]) -> float:
    return sum(points * chance for points, chance in chances.items())
