"""The chances of a ground combat, from the same tally that resolves it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Literal

from wartable.engine.views import Column, Odds, Outcome, Term
from wartable.engine.wording import signed
from wartable.games.taiwan.events.combat import odds_words, share_words
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import FACES, RATIOS, Result
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import combat, retreats, stacking, strengths
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import Share, State, Tally, Units
from wartable.games.taiwan.view.risks import terms_of

CROWD = 6  # units on one side


def _favours(result: Result) -> Literal["attacker", "defender", "neither"]:
    gain = result.defender + result.retreat - result.attacker
    return "attacker" if gain > 0 else "defender" if gain < 0 else "neither"


def _meaning(state: State, tally: Tally, result: Result) -> str:
    lost = result.attacker - combat.spared(state, tally, result)
    fate = [f"loses {result.defender}"] * bool(result.defender) + ["retreats"] * result.retreat
    parts = [f"attacker loses {lost}"] * bool(lost) + [f"defender {', '.join(fate)}"] * bool(fate)
    return "; ".join(parts).capitalize() or "No effect"


def _column(state: State, tally: Tally) -> Column:
    faces: dict[Result, list[int]] = {}
    for die in FACES:
        faces.setdefault(state.kit.tables.result(tally.column, die + tally.drm), []).append(die)
    outcomes = [
        Outcome(str(result), _meaning(state, tally, result), dice, len(dice) / len(FACES), _favours(result))
        for result, dice in faces.items()
    ]
    return Column(tally.column, f"die {signed(tally.drm)}" if tally.drm else "die unmodified", outcomes)


def beaten(state: State, tallies: Mapping[Tally, float]) -> float:
    """The chance of a result that destroys the defenders or calls for their retreat, given each tally's chance."""
    chance = 0.0
    for tally, weight in tallies.items():
        steps = sum(state.steps(share.unit) for share in tally.defence)
        results = Counter(state.kit.tables.result(tally.column, die + tally.drm) for die in FACES)
        chance += weight * sum(n for result, n in results.items() if result.retreat or result.defender >= steps)
    return chance / len(FACES)


def _summary(state: State, tally: Tally) -> str:
    words, place = f"{beaten(state, {tally: 1}):.0%} for retreat or destruction", tally.place
    if place <= LAST_AREA or "factory" in strengths.works(state, place):
        return f"{words}, but they ignore a retreat ({'2.5-b' if place > LAST_AREA else '5.1.4.6-b'})"
    rule = retreats.may_hold(state, place, ENEMY[state.actor])
    return f"{words}, but they may roll to hold ({rule})" if rule else words


def counted(tally: Tally) -> Units:
    return tuple(share.unit for share in tally.defence if {"excess", "retreated"}.isdisjoint(share.changes))


def revised(
    state: State, support: tuple[int, int], stack: Units | None = None, their_lead: UnitNumber | None = None
) -> Tally:
    """The battle in progress with this support, and perhaps another choice by the defender."""
    assert state.battle
    tally = state.battle.tally
    if stack is None:
        stack, their_lead = counted(tally), tally.leads[1] if their_lead is None else their_lead
    attackers = tuple(share.unit for share in tally.attack)
    return strengths.tally(state, tally.place, attackers, tally.leads[0], stack, their_lead, support, tally.hqs)


def of_tally(state: State, tally: Tally, notes: Sequence[str] = ()) -> Odds:
    kit, rules = state.kit, dict.fromkeys(tally.attack_hqs + tally.defence_hqs, "S18.3-a")

    def shares(side: Sequence[Share]) -> list[Term]:
        """In a crowd, those that count alike share a line."""
        lines: dict[Hashable, list[Share]] = {}
        for share in side:
            crowded = len(side) > CROWD and share not in rules
            lines.setdefault((share.printed, share.value, share.changes) if crowded else share, []).append(share)
        terms = []
        for first, *others in lines.values():
            words, value = share_words(kit, first), first.value * (1 + len(others))
            name = kit.units[first.unit].name
            words = words.replace(name, f"{name} and {len(others)} more", 1) if others else words
            terms.append(Term(words, value, value, rules.get(first, "")))
        return terms

    ours, theirs = (stacking.efficiency(state, unit) for unit in tally.leads)
    shifts = [
        Term(f"{term.label}, {ours} against {theirs}", term.low, term.high, term.rule) if key == "efficiency" else term
        for (key, _), term in zip(tally.shifts, terms_of(state, "shift", tally.shifts), strict=True)
    ]
    return Odds(
        attack=shares(tally.attack + tally.attack_hqs),
        defence=shares(tally.defence + tally.defence_hqs),
        differential=None,
        terrain=odds_words(kit, tally).removeprefix(f"{RATIOS[tally.ratio]} "),
        terrain_rule="S9.3-a",
        columns=[_column(state, tally)],
        likely=(tally.column, tally.column),
        notes=list(filter(None, notes)),
        ratio=RATIOS[tally.ratio],
        modifiers=list(terms_of(state, "combat", tally.modifiers)),
        shifts=shifts,
        summary=_summary(state, tally),
    )
