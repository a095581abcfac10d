"""The chances of a ground combat, from the same tally that resolves it."""

from collections.abc import Sequence
from typing import Literal

from wartable.engine.views import Column, Odds, Outcome, Term
from wartable.games.taiwan.events.combat import odds_words, result_words, share_words
from wartable.games.taiwan.kit.tables import FACES, RATIOS, Result, Terms
from wartable.games.taiwan.state import Share, State, Tally


def _favours(result: Result) -> Literal["attacker", "defender", "neither"]:
    gain = result.defender + result.retreat - result.attacker
    return "attacker" if gain > 0 else "defender" if gain < 0 else "neither"


def _column(state: State, tally: Tally) -> Column:
    faces: dict[Result, list[int]] = {}
    for die in FACES:
        faces.setdefault(state.kit.tables.result(tally.column, die + tally.drm), []).append(die)
    outcomes = [
        Outcome(str(result), result_words(result).capitalize(), dice, len(dice) / len(FACES), _favours(result))
        for result, dice in faces.items()
    ]
    return Column(tally.column, str(tally.column), outcomes)


def of_tally(state: State, tally: Tally, notes: Sequence[str] = ()) -> Odds:
    kit = state.kit

    def strengths(shares: Sequence[Share], rule: str) -> list[Term]:
        return [Term(share_words(kit, share), share.value, share.value, rule) for share in shares]

    def listed(table: str, terms: Terms) -> list[Term]:
        modifiers = kit.tables.modifiers[table]
        return [Term(modifiers[key].label, value, value, modifiers[key].rule) for key, value in terms]

    return Odds(
        attack=strengths(tally.attack, "S9.2-a"),
        defence=strengths(tally.defence, "S9.2-a"),
        differential=None,
        terrain=odds_words(kit, tally),
        terrain_rule="S9.3-a",
        columns=[_column(state, tally)],
        likely=(tally.column, tally.column),
        notes=list(notes),
        ratio=RATIOS[tally.ratio],
        modifiers=listed("combat", tally.modifiers),
        shifts=listed("shift", tally.shifts),
    )
