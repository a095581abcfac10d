"""What a mission risks on its way: detection, interception, SAMs and AAA."""

from collections import defaultdict
from collections.abc import Hashable

from wartable.engine.views import Risk
from wartable.games.taiwan.advanced.air import cover, flights, lifts
from wartable.games.taiwan.advanced.air.cover import Cover
from wartable.games.taiwan.advanced.strikes import odds
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Mission
from wartable.games.taiwan.rules import journeys
from wartable.games.taiwan.state import Lift, State, Units
from wartable.games.taiwan.view import risks
from wartable.games.taiwan.view.laying import names, some
from wartable.games.taiwan.view.questions import duels, rows
from wartable.games.taiwan.view.risks import Reading

FATES: dict[str, Reading] = {
    "clean": ("Untouched", "good"),
    "shaken": ("Aim spoiled", "poor"),
    "aborted": ("Aborts", "poor"),
    "hit": ("Loses a step", "bad"),
}


def _lifted(mission: Mission) -> Units:
    return mission.units if mission.kind not in ("strike", "support") else ()


def likeness(state: State, mission: Mission) -> Hashable:
    """The same units run the same risk on any missions that share this."""
    if not (met := cover.met_by(state, mission)):
        return None
    return met, cover.detection_terms(state, mission, met), state.kit.display.sea_box(mission.place)


def defences(met: Cover) -> str:
    if not (tracks := met.defences):
        return met.name
    return f"{met.name} (Detection {tracks.detection}, SAM {tracks.sam}, AAA {tracks.aaa})"


def interceptors(state: State, mission: Mission, risk: odds.Risk) -> list[UnitNumber]:
    return flights.interceptors_for(state, mission) if risk.early else []


def detection(state: State, mission: Mission, risk: odds.Risk) -> Risk | None:
    if not risk.cover:
        return None
    early = risk.early if interceptors(state, mission, risk) else 0
    found = {"-": 1 - risk.detected, "D": risk.detected - early, "ED": early}
    readings: dict[str, Reading] = {
        "-": ("Unseen", "good"),
        "D": ("Fired on", "poor"),
        "ED": ("Open to interception too", "bad"),
    }
    terms = risks.terms_of(state, "detection", cover.detection_terms(state, mission, risk.cover))
    return Risk(f"Detection by {defences(risk.cover)}", risk.cover.rule, risks.read(found, readings), terms)


def ground_fire(state: State, mission: Mission, risk: odds.Risk) -> list[Risk]:
    """One for all the units that fare alike."""
    fared: dict[Hashable, list[UnitNumber]] = {}
    for unit, fate in risk.fates.items() if risk.cover else ():
        fared.setdefault((fate.hit, fate.aborted, *sorted(fate.through.items())), []).append(unit)
    shown = []
    for units in fared.values():
        assert risk.cover
        fate, afar = risk.fates[units[0]], cover.stands_off(state, mission, units[0])
        found = {"clean": fate.through[0], "aborted": fate.aborted, "hit": fate.hit}
        found["shaken"] = 1 - sum(found.values())
        terms = cover.sam_terms(state, mission, risk.cover, units[0], len(cover.weasels(state, mission)))
        title = f"{'SAMs' if afar else 'SAMs and AAA'}: {names(state, units)}{', each' * (len(units) > 1)}"
        shown.append(Risk(title, "S24.5-a", risks.read(found, FATES), risks.terms_of(state, "sam", terms)))
    return shown


def pairings(mission: Mission, attackers: Units) -> list[tuple[UnitNumber, UnitNumber]]:
    """Each interceptor with one opponent. The escorts must be met first (S24.4-c)."""
    laden = _lifted(mission)[:1] or (*mission.units, *mission.weasels)
    return [*zip(attackers, (*mission.escorts, *laden), strict=False)]


def fight(state: State, mission: Mission, interceptor: UnitNumber, prey: UnitNumber) -> duels.Ends:
    return duels.duel(state, interceptor, prey, mission.place, (*mission.units, *mission.weasels), _lifted(mission))


def interception(state: State, mission: Mission, risk: odds.Risk) -> list[Risk]:
    best, units = tuple(interceptors(state, mission, risk)[: state.kit.numbers.interceptors]), state.kit.units
    return [
        duels.fate(fight(state, mission, foe, ours), 1, f"If {rows.model(state, foe)} meets {units[ours]}", True)
        for foe, ours in pairings(mission, best)
    ]


def threat(state: State, mission: Mission, risk: odds.Risk) -> str:
    if not risk.cover:
        return "No air defence covers it."
    if not (foes := interceptors(state, mission, risk)):
        return "Nothing can intercept."
    most = min(len(foes), state.kit.numbers.interceptors)
    return f"Up to {most} of {len(foes)} fighters may intercept ({some(state.kit.units[foe].type for foe in foes)})."


def of_mission(state: State, mission: Mission, risk: odds.Risk) -> list[Risk | None]:
    return [detection(state, mission, risk), *ground_fire(state, mission, risk), *interception(state, mission, risk)]


def lift_fire(state: State, mission: Mission, risk: odds.Risk) -> Risk | None:
    """S25.0-a, S25.0-b."""
    if not risk.cover:
        return None
    fate, limit = risk.fates[mission.units[0]], state.kit.numbers.lift_disruption
    shaken = sum(chance for plus, chance in fate.through.items() if plus >= limit and mission.kind != "paradrop")
    found = {"-": sum(fate.through.values()) - shaken, "shaken": shaken, "A": fate.aborted, "X": fate.hit}
    readings: dict[str, Reading] = {
        "-": ("Gets through", "good"),
        "shaken": ("Gets through, disrupted", "poor"),
        "A": ("Turned back", "poor"),
        "X": ("Turned back, and a step lost", "bad"),
    }
    return Risk(f"Fire from {defences(risk.cover)}", "S25.0-a", risks.read(found, readings))


def _drop(state: State, mission: Mission, risk: odds.Risk) -> Risk:
    """For a stack that gets through, with whatever fire it has met (S25.0-b)."""
    through, found = risk.fates[mission.units[0]].through, defaultdict[str, float](float)
    for plus, share in through.items():
        for result, chance in risks.drop_chances(state, mission.side, mission.place, plus).items():
            found[result] += chance * share / sum(through.values())
    return risks.drop(state, mission.side, mission.place, found)


class Lifts:
    """The risks of one party's flight to each of many places."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._known: dict[Hashable, tuple[list[Risk | None], str]] = {}

    def to(self, lift: Lift) -> tuple[list[Risk | None], str]:
        """With a word on interception."""
        state, mission = self.state, lifts.mission_of(self.state, lift)
        dropping = lift.mode == "paradrop"
        key = likeness(state, mission), dropping and journeys.drop_zone(state, mission.side, lift.goal)
        if key not in self._known:
            risk = odds.risk(state, mission)
            shown = [lift_fire(state, mission, risk), _drop(state, mission, risk) if dropping else None]
            words = f"Besides, {risk.early:.0%} for early detection. {threat(state, mission, risk)}"
            self._known[key] = shown, words * bool(interceptors(state, mission, risk))
        return self._known[key]
