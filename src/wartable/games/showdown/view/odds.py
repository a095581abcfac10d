"""The chances of a combat, from the same totals and table that resolve it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from wartable.engine.views import Column, Odds, Outcome, Term
from wartable.games.showdown.events.combat import result_words
from wartable.games.showdown.kit.counters import MarkerId
from wartable.games.showdown.kit.table import CODES, FACES, Code, row_name
from wartable.games.showdown.rules import sams, secrets, strengths
from wartable.games.showdown.sides import ENEMY, Side
from wartable.games.showdown.state import Combat, Placed, State


def odds(state: State, combat: Combat, viewer: str | None) -> Odds:
    """For a combat in progress or proposed. What the viewer cannot see, or is not yet committed, is a range."""
    kit, hex, ground = state.kit, combat.hex, bool(combat.attackers)
    fort = hex in kit.going.forts
    ratings = {state.id(unit): state.face(unit).attack for unit in combat.attackers}
    attack = [Term(id, rating, rating, "8.2.1-f") for id, rating in ratings.items()]
    strength = strengths.defense(state, combat.defender)
    label = state.id(combat.defender) + (", doubled in a fortification" if fort else "")
    defence = [Term(label, strength, strength, "8.2.3-a" if fort else "8.2.1-f" if ground else "8.1.2-b")]
    attack += _committed(state, combat, state.phasing, viewer)
    defence += _committed(state, combat, ENEMY[state.phasing], viewer)
    committed = _differential(attack, defence)
    attack += _to_come(state, combat, state.phasing, viewer)
    defence += _to_come(state, combat, ENEMY[state.phasing], viewer)
    low, high = _differential(attack, defence)

    worst = low - _exposed(state, combat, state.phasing, viewer)
    best = high + _exposed(state, combat, ENEMY[state.phasing], viewer)

    row = strengths.terrain_row(state, hex, combat.attackers)
    columns = range(kit.table.column(row.id, worst), kit.table.column(row.id, best) + 1)
    return Odds(
        attack=attack,
        defence=defence,
        differential=(low, high),
        terrain=f"{row_name(row.id)} row: {row.terrain}",
        terrain_rule=row.rule,
        columns=[Column(n, kit.table.heading(row.id, n), _outcomes(state, combat, n)) for n in columns],
        likely=(kit.table.column(row.id, committed[0]), kit.table.column(row.id, committed[1])),
        notes=_sam_warnings(state, combat),
    )


def _differential(attack: list[Term], defence: list[Term]) -> tuple[int, int]:
    low = sum(term.low for term in attack) - sum(term.high for term in defence)
    return low, sum(term.high for term in attack) - sum(term.low for term in defence)


def _aircraft(state: State, combat: Combat, side: Side) -> tuple[Placed, ...]:
    sheet = state.kit.markers
    return tuple(p for p in combat.placed if p.side == side and not p.shot_down and sheet[p.marker].sam_target)


def _exposed(state: State, combat: Combat, side: Side, viewer: str | None) -> int:
    """How much of a side's least total SAMs could take away. One that is marked Fired may have a shot still to roll."""
    if not sams.in_range(state, ENEMY[side], combat.hex):
        return 0
    aircraft = replace(combat, placed=_aircraft(state, combat, side))
    return sum(term.low for term in _committed(state, aircraft, side, viewer))


def _sam_warnings(state: State, combat: Combat) -> list[str]:
    undecided = bool(combat.attackers) and not combat.steps_taken
    odds_of_a_hit = f"each hitting {state.kit.numbers.sam_hits_up_to} times in 6 (11.1-a)"
    return [
        f"{', '.join(state.kit.ids(ready))} may fire at {side}'s aircraft, {odds_of_a_hit}."
        for side in (state.phasing, ENEMY[state.phasing])
        if (ready := sams.ready(state, ENEMY[side], combat.hex))
        and (_aircraft(state, combat, side) or (undecided and side == state.phasing))
    ]


def _values(state: State, combat: Combat, side: Side, markers: Sequence[MarkerId]) -> list[int]:
    if side == state.phasing:
        return [strengths.attacking_value(state, marker, combat.hex) for marker in markers]
    return [state.kit.markers[marker].value for marker in markers]


def _committed(state: State, combat: Combat, side: Side, viewer: str | None) -> list[Term]:
    sheet, terms = state.kit.markers, []
    halved = side == state.phasing and combat.hex in state.kit.going.forts
    for placed in combat.placed:
        if placed.side != side or placed.shot_down:
            continue
        type = sheet[placed.marker].type
        if combat.revealed or side == viewer:
            label, markers = f"{sheet[placed.marker]}", [placed.marker]
        else:
            label = f"Face-down {type}"
            markers = [id for id in secrets.possible(state, side) if sheet[id].type == type]
        values = _values(state, combat, side, markers)
        terms.append(
            Term(label + (", halved" if halved else ""), min(values), max(values), "8.2.3-b" if halved else "7.2-d")
        )
    return terms


def _to_come(state: State, combat: Combat, side: Side, viewer: str | None) -> list[Term]:
    """The markers that a side may still place in the four steps."""
    own_steps = (1, 3) if side == state.phasing else (2, 4)
    count = min(sum(step > combat.steps_taken for step in own_steps), len(state.hands[side]))
    if not combat.attackers or not count:
        return []
    markers = state.hands[side] if side == viewer else secrets.possible(state, side)
    best = sum(sorted(_values(state, combat, side, markers))[-count:])
    return [Term(f"{side} may add {'a marker' if count == 1 else 'two markers'}", 0, best, "8.2.1-b")]


def _outcomes(state: State, combat: Combat, column: int) -> list[Outcome]:
    ground, outcomes = bool(combat.attackers), []
    for code in CODES:
        if faces := [die for die in FACES if state.kit.table.result(column, die) == code]:
            effect = code if ground else strengths.bombardment_effect(state, combat.hex, code)
            meaning, _ = result_words(code, ground, effect == code)
            outcomes.append(Outcome(code, meaning, faces, len(faces) / len(FACES), _favours(effect)))
    return outcomes


def _favours(code: Code) -> Literal["attacker", "defender", "neither"]:
    return "attacker" if code[0] == "D" else "neither" if code in ("Ex", "NE") else "defender"
