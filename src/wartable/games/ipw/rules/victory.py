"""11.0: the score, and the verdict."""

from wartable.engine.views import Result
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side
from wartable.games.ipw.state import State


def scores(state: State) -> dict[str, int]:
    """11.0-b: an objective counts only while a land unit stands in it. 11.1-a: a score may be negative."""
    totals: dict[str, int] = {side: state.points[side] for side in SIDES}
    for hex, objective in state.kit.objectives.items():
        if holder := state.holder(hex):
            totals[holder] += objective.points[holder]
    return totals


def lead(state: State, side: Side) -> int:
    """11.1-b."""
    totals = scores(state)
    return totals[side] - totals[ENEMY[side]]


def level(kit: Kit, margin: int) -> str:
    return next(name for least, name in reversed(kit.tables.levels) if margin >= least)


def verdict(state: State, cause: str = "") -> Result:
    totals, margin = scores(state), lead(state, INDIA)
    name = level(state.kit, abs(margin))
    winner = None if abs(margin) < state.kit.tables.levels[1][0] else INDIA if margin > 0 else PAKISTAN
    outcome = f"A margin of {abs(margin)} is " + (f"victory at the {name} level." if winner else f"a {name}.")
    reason = f"{cause} India has {totals[INDIA]} points and Pakistan {totals[PAKISTAN]}. {outcome}".strip()
    return Result(winner, name, totals, reason)


def surrender(state: State, side: Side) -> Result:
    """2.0-h: it is scored as it stands, but the side that gives up does no better than the least of defeats."""
    result, (_, least) = verdict(state, f"{side} surrendered."), state.kit.tables.levels[1]
    if result.winner == ENEMY[side]:
        return result
    return Result(ENEMY[side], least, result.scores, f"{side} surrendered, which is defeat at the {least} level.")
