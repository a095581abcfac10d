"""Calling in a superpower, and answering an offer of a cease-fire."""

from wartable.games.ipw.rules import impulses, victory
from wartable.games.ipw.sides import Side
from wartable.games.ipw.staff.stakes import Stakes


def _intervention_worth(stakes: Stakes, side: Side) -> float:
    """Of a side's intervention force if it were called now, by its strength and the turns that it would have."""
    state, worth = stakes.state, 0.0
    for unit in stakes.kit.forces[side]:
        counter = stakes.kit.units[unit]
        if counter.intervenes and not counter.make.role:
            face, due = counter.make.faces[0], max(state.turn, (state.d_day or state.turn) + counter.turn)
            worth += (face.combat + face.strike) * stakes.impulses(unit) * max(0, stakes.kit.turns + 1 - due)
    return worth * stakes.weights.ally


def should_call(stakes: Stakes) -> bool:
    """When the force should win back its price, and what the enemy's answer would gain over its own."""
    price = stakes.kit.tables.points.intervention
    answer = 0 if stakes.state.intervened else max(0, _intervention_worth(stakes, stakes.enemy) - price)
    return _intervention_worth(stakes, stakes.side) > price + answer


def is_losing(stakes: Stakes) -> bool:
    """Only then is a roll for world war, which both sides lose, worth risking."""
    return victory.lead(stakes.state, stakes.enemy) >= stakes.kit.tables.levels[1][0]


def _strength(stakes: Stakes, side: Side) -> float:
    state, kit = stakes.state, stakes.kit
    coming = [
        unit
        for unit in kit.forces[side]
        if not state.at[unit] and (side in state.intervened or not kit.units[unit].intervenes)
    ]
    units = [*coming, *(unit for unit in kit.forces[side] if impulses.in_play(state, unit))]
    return sum((state.face(n).combat * state.face(n).may_attack + state.face(n).strike / 2) for n in units) + 1


def accepts_cease_fire(stakes: Stakes) -> bool:
    """When the verdict now is at least the one that it expects, and is no defeat. A loser has nothing to sign for."""
    kit, side = stakes.kit, stakes.side
    lead, ours, theirs = victory.lead(stakes.state, side), _strength(stakes, side), _strength(stakes, stakes.enemy)
    at_stake = sum(sum(objective.points.values()) for objective in kit.objectives.values()) / 2
    expected = lead + at_stake * (ours - theirs) / ((ours + theirs) or 1) * (stakes.turns_left[side] + 1) / kit.turns

    def verdict(margin: float) -> int:
        level = sum(abs(margin) >= least for least, _ in kit.tables.levels[1:])
        return level if margin > 0 else -level

    return verdict(lead) > verdict(expected) or verdict(lead) == verdict(expected) > 0
